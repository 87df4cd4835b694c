#include "peers.h"

#include "march.inc"
#include "textbook.h"

#define STB_IMAGE_RESIZE_STATIC
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#include <stb/stb_image_resize.h>

#if defined(PEERS_SCALAR)
#define PEERS peers_portable
#define BACKEND "portable"
#elif defined(__AVX512F__)
#define PEERS peers_avx512
#define BACKEND "avx512"
#define SLEEF(name) Sleef_##name##16_u10avx512f
#define LANES 16
#elif defined(__AVX2__)
#define PEERS peers_avx2
#define BACKEND "avx2"
#define SLEEF(name) Sleef_##name##8_u10avx2
#define LANES 8
#else
#define PEERS peers_neon
#define BACKEND "neon"
#define SLEEF(name) Sleef_##name##4_u10advsimd
#define LANES 4
#endif

static void textbook_rays(float *restrict out, const fog_layer layer, const float *height,
                          const float *slope, const float *ray_length, const size_t count) {
    for (size_t i = 0; i < count; i++) {
        out[i] = textbook_transmittance(layer, height[i], slope[i], ray_length[i]);
    }
}

#if defined(PEERS_SLEEF) && defined(LANES)
#include <sleef.h>

typedef float lanes __attribute__((vector_size(4 * LANES), aligned(4), may_alias));
typedef int32_t lane_bits __attribute__((vector_size(4 * LANES)));

/* The form from the dense end, without compensation. `count` is a multiple of LANES. */
static void sleef_rays(float *restrict out, const fog_layer layer, const float *height,
                       const float *slope, const float *ray_length, const size_t count) {
    for (size_t i = 0; i < count; i += LANES) {
        const lanes span = *(const lanes *)(ray_length + i);
        const lanes rise = layer.falloff * *(const lanes *)(slope + i) * span;
        const lanes descent = (lanes)((lane_bits)rise & (rise < 0.0f));
        const lanes peak =
            SLEEF(expf)(layer.falloff * (layer.base - *(const lanes *)(height + i)) - descent);
        const lanes decay = (lanes)((lane_bits)rise | INT32_MIN) - 1e-30f;
        *(lanes *)(out + i) =
            SLEEF(expf)(-layer.density * peak * span * SLEEF(expm1f)(decay) / decay);
    }
}
#endif

static inline float textbook_pixel(const peer_frame *frame, const fog_vec3 row_start,
                                   const int32_t column, const float stored) {
    const float x = row_start.x + (float)column * frame->per_column.x;
    const float y = row_start.y + (float)column * frame->per_column.y;
    const float z = row_start.z + (float)column * frame->per_column.z;
    const float stretch = sqrtf(x * x + y * y + z * z);
    const float view_depth = frame->near_plane * frame->far_plane /
                             (frame->far_plane - stored * (frame->far_plane - frame->near_plane));
    return textbook_transmittance(frame->layer, frame->eye_height, y / stretch,
                                  view_depth * stretch);
}

enum { BLOCK = 128 };

/* As two loops, which the compiler vectorises better than one. */
static inline void textbook_interleaved_row(const peer_frame *frame, const fog_vec3 row_start,
                                            float *out, const float *in, const float *depth) {
    typedef float rgba __attribute__((vector_size(16), aligned(4), may_alias));
    typedef int32_t rgba_bits __attribute__((vector_size(16)));
    const rgba fog = {frame->fog_color.r, frame->fog_color.g, frame->fog_color.b, 0.0f};
    const rgba_bits is_color = {-1, -1, -1, 0};
    float transmittance[BLOCK];
    for (int32_t first = 0; first < frame->width; first += BLOCK) {
        const int32_t count = frame->width - first < BLOCK ? frame->width - first : BLOCK;
#pragma omp simd
        for (int32_t i = 0; i < count; i++) {
            transmittance[i] = textbook_pixel(frame, row_start, first + i, depth[first + i]);
        }
        for (int32_t i = 0; i < count; i++) {
            const rgba surface = ((const rgba *)in)[first + i];
            ((rgba *)out)[first + i] =
                surface + (1.0f - transmittance[i]) * (rgba)((rgba_bits)(fog - surface) & is_color);
        }
    }
}

static void textbook_frame(const peer_frame *shared) {
    const peer_frame frame = *shared;
    const fog_rgb fog = frame.fog_color;
    const ptrdiff_t plane = (ptrdiff_t)frame.width * frame.height;
    for (int32_t row = 0; row < frame.height; row++) {
        const fog_vec3 start = {frame.corner.x + (float)row * frame.per_row.x,
                                frame.corner.y + (float)row * frame.per_row.y,
                                frame.corner.z + (float)row * frame.per_row.z};
        const ptrdiff_t first = (ptrdiff_t)row * frame.width;
        const float *depth = frame.depth + first;
        const float *in = frame.color + (frame.is_planar ? first : 4 * first);
        float *out = frame.out + (frame.is_planar ? first : 4 * first);
        if (frame.is_planar) {
#pragma omp simd
            for (int32_t i = 0; i < frame.width; i++) {
                const float t = textbook_pixel(&frame, start, i, depth[i]);
                out[i] = fog.r + t * (in[i] - fog.r);
                out[i + plane] = fog.g + t * (in[i + plane] - fog.g);
                out[i + 2 * plane] = fog.b + t * (in[i + 2 * plane] - fog.b);
            }
        } else {
            textbook_interleaved_row(&frame, start, out, in, depth);
        }
    }
}

/* Both pieces are computed before the choice, or the compiler would not vectorise the call. */
static void powf_encode(float *restrict out, const float *in, const size_t count) {
    for (size_t i = 0; i < count; i++) {
        const float curve = 1.055f * powf(in[i], 1.0f / 2.4f) - 0.055f;
        const float on_curve = in[i] > 0.0031308f ? 1.0f : 0.0f;
        out[i] = on_curve * curve + (1.0f - on_curve) * 12.92f * in[i];
    }
}

static void powf_decode(float *restrict out, const float *in, const size_t count) {
    for (size_t i = 0; i < count; i++) {
        const float curve = powf((in[i] + 0.055f) / 1.055f, 2.4f);
        const float on_curve = in[i] > 0.04045f ? 1.0f : 0.0f;
        out[i] = on_curve * curve + (1.0f - on_curve) * in[i] / 12.92f;
    }
}

static void stb_encode(uint8_t *restrict out, const float *in, const size_t count) {
    for (size_t i = 0; i < count; i++) {
        out[i] = stbir__linear_to_srgb_uchar(in[i]);
    }
}

static void plain_view_depth(float *restrict out, const fog_depth_range range, const float *stored,
                             const size_t count) {
    for (size_t i = 0; i < count; i++) {
        out[i] = range.near_plane * range.far_plane /
                 (range.far_plane - stored[i] * (range.far_plane - range.near_plane));
    }
}

static void plain_radial_distance(float *restrict out, const float *view_depth, const float *tan_x,
                                  const float *tan_y, const size_t count) {
    for (size_t i = 0; i < count; i++) {
        out[i] = view_depth[i] * sqrtf(1.0f + tan_x[i] * tan_x[i] + tan_y[i] * tan_y[i]);
    }
}

static void stream_three(float *restrict out, const float *a, const float *b, const float *c,
                         const size_t count) {
    for (size_t i = 0; i < count; i++) {
        out[i] = a[i] + b[i] + c[i];
    }
}

static void stream_rays(float *out, const fog_layer layer, const float *height, const float *slope,
                        const float *ray_length, const size_t count) {
    (void)layer;
    stream_three(out, height, slope, ray_length, count);
}

static void stream_frame(const peer_frame *frame) {
    const ptrdiff_t plane = (ptrdiff_t)frame->width * frame->height;
    const float *in = frame->color;
    const float *depth = frame->depth;
    float *out = frame->out;
    if (frame->is_planar) {
#pragma omp simd
        for (ptrdiff_t i = 0; i < plane; i++) {
            out[i] = in[i] + depth[i];
            out[i + plane] = in[i + plane] + depth[i];
            out[i + 2 * plane] = in[i + 2 * plane] + depth[i];
        }
    } else {
        /* Sixteen pixels at a time, so that no float changes lanes. */
        for (ptrdiff_t i = 0; i < plane; i += 16) {
            for (ptrdiff_t part = 4 * i; part < 4 * i + 64; part += 16) {
#pragma omp simd
                for (ptrdiff_t j = 0; j < 16; j++) {
                    out[part + j] = in[part + j] + depth[i + j];
                }
            }
        }
    }
}

static void stream_floats(float *restrict out, const float *in, const size_t count) {
    for (size_t i = 0; i < count; i++) {
        out[i] = in[i] + in[i];
    }
}

static void stream_bytes(uint8_t *restrict out, const float *in, const size_t count) {
    for (size_t i = 0; i < count; i++) {
        out[i] = (uint8_t)(int32_t)in[i];
    }
}

const peer_set PEERS = {
    .backend = BACKEND,
#if defined(LANES) && (defined(__x86_64__) || __GLIBC__ * 100 + __GLIBC_MINOR__ >= 238)
    .has_libmvec = true,
#endif
    .textbook_rays = textbook_rays,
#if defined(PEERS_SLEEF) && defined(LANES)
    .sleef_rays = sleef_rays,
#endif
    .textbook_frame = textbook_frame,
    .march = march_rays,
    .powf_encode = powf_encode,
    .powf_decode = powf_decode,
    .stb_encode = stb_encode,
    .plain_view_depth = plain_view_depth,
    .plain_radial_distance = plain_radial_distance,
    .stream_rays = stream_rays,
    .stream_frame = stream_frame,
    .stream_floats = stream_floats,
    .stream_bytes = stream_bytes,
    .stream_three = stream_three,
};
