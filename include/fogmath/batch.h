/* Arrays and whole frames, on AVX-512, AVX2, NEON or portable code, chosen at run time. No compiler
 * flag is needed.
 *
 * fog_batch_X is the array form of fog_X, with the same rules and, on vectors, the slightly wider
 * bounds of docs/accuracy.md. Arrays may have any count and alignment. An output may be one of the
 * inputs, but must not otherwise overlap them. */
#ifndef FOGMATH_BATCH_H
#define FOGMATH_BATCH_H

#include "impl/lanes/support.h"

FOG_IMPL_BEGIN

#include "fogmath.h"
#include "impl/backends/all.h"

static inline void fog_batch_transmittance(float *out, const float *optical_depth,
                                           const size_t count) {
    FOG_IMPL_BEST(batch_transmittance)(out, optical_depth, count);
}

static inline void fog_batch_opacity(float *out, const float *optical_depth, const size_t count) {
    FOG_IMPL_BEST(batch_opacity)(out, optical_depth, count);
}

static inline void fog_batch_optical_depth(float *out, const fog_layer layer, const float *height,
                                           const float *slope, const float *ray_length,
                                           const size_t count) {
    FOG_IMPL_BEST(batch_optical_depth)(out, layer, height, slope, ray_length, count);
}

static inline void fog_batch_ray_transmittance(float *out, const fog_layer layer,
                                               const float *height, const float *slope,
                                               const float *ray_length, const size_t count) {
    FOG_IMPL_BEST(batch_ray_transmittance)(out, layer, height, slope, ray_length, count);
}

/* Within 1e-5. */
static inline void fog_batch_planet_transmittance(float *out, const fog_layer layer,
                                                  const float radius, const float *height,
                                                  const float *slope, const float *ray_length,
                                                  const size_t count) {
    FOG_IMPL_BEST(batch_planet_transmittance)(out, layer, radius, height, slope, ray_length, count);
}

static inline void fog_batch_fade_transmittance(float *out, const fog_fade fade,
                                                const float *ray_length, const size_t count) {
    FOG_IMPL_BEST(batch_fade_transmittance)(out, fade, ray_length, count);
}

static inline void fog_batch_fade_opacity(float *out, const fog_fade fade, const float *ray_length,
                                          const size_t count) {
    FOG_IMPL_BEST(batch_fade_opacity)(out, fade, ray_length, count);
}

static inline void fog_batch_view_depth(float *out, const fog_depth_range range,
                                        const float *stored, const size_t count) {
    FOG_IMPL_BEST(batch_view_depth)(out, range, stored, count);
}

static inline void fog_batch_stored_depth(float *out, const fog_depth_range range,
                                          const float *view_depth, const size_t count) {
    FOG_IMPL_BEST(batch_stored_depth)(out, range, view_depth, count);
}

static inline void fog_batch_radial_distance(float *out, const float *view_depth,
                                             const float *tan_x, const float *tan_y,
                                             const size_t count) {
    FOG_IMPL_BEST(batch_radial_distance)(out, view_depth, tan_x, tan_y, count);
}

static inline void fog_batch_srgb_encode(float *out, const float *linear_value,
                                         const size_t count) {
    FOG_IMPL_BEST(batch_srgb_encode)(out, linear_value, count);
}

static inline void fog_batch_srgb_decode(float *out, const float *encoded, const size_t count) {
    FOG_IMPL_BEST(batch_srgb_decode)(out, encoded, count);
}

static inline void fog_batch_srgb8_encode(uint8_t *out, const float *linear_value,
                                          const size_t count) {
    FOG_IMPL_BEST(batch_srgb8_encode)(out, linear_value, count);
}

static inline void fog_batch_srgb8_encode_dithered(uint8_t *out, const float *linear_value,
                                                   const float *noise, const size_t count) {
    FOG_IMPL_BEST(batch_srgb8_encode_dithered)(out, linear_value, noise, count);
}

/* One lookup for each code, on every back end. It runs backward, so that it works in place. */
static inline void fog_batch_srgb8_decode(float *out, const uint8_t *code, const size_t count) {
    for (size_t i = count; i-- > 0;) {
        memcpy(out + i, &fog_impl_srgb8_values[code[i]], sizeof *out);
    }
}

/* Runs a post pass (see pass.h) on up to `row_count` rows from `first_row`; rows past the image's
 * end are left out. Threads may run different rows of one pass at once. It uses 42 KiB of stack. */
static inline void fog_batch_pass(const fog_pass *pass, const size_t first_row,
                                  const size_t row_count) {
    FOG_IMPL_BEST(batch_pass)(pass, first_row, row_count);
}

/* fog_scene_segments on vectors, to the same bound: see fog_scene_segment. Each run of 256 rays
 * shares the work that depends on the scene, so pass neighbours in order, such as a row of pixels.
 *
 * The scalar tracer takes over where floats could not hold the tolerance: for one below 1e-4, and
 * for rays that meet a callback, graze something dense or pass through a bare lamp. The rest of
 * those cases are in docs/api-batch.md. Nothing is allocated, and 128 KiB of stack is enough. */
static inline void fog_batch_scene_segments(fog_segment *out, const fog_scene *scene,
                                            const fog_ray *rays, const size_t count) {
    FOG_IMPL_BEST(batch_scene_segments)(out, scene, rays, count);
}

/* fog_scene_pass on vectors, as fog_batch_scene_segments traces them. */
static inline void fog_batch_scene_pass(const fog_pass *pass, const fog_scene *scene,
                                        const size_t first_row, const size_t row_count) {
    FOG_IMPL_BEST(batch_scene_pass)(pass, scene, first_row, row_count);
}

static inline void fog_batch_froxel_integrate(const fog_froxel_grid *grid) {
    FOG_IMPL_BEST(batch_froxel_integrate)(grid);
}

/* One back end, for tests and benchmarks. Each function is its own fog_batch_X, and may be called
 * only if is_supported() is true. A later release may add fields at the end. */
typedef struct {
    const char *name; /* "avx512", "avx2", "neon" or "portable" */
    bool (*is_supported)(void);
    void (*transmittance)(float *, const float *, size_t);
    void (*opacity)(float *, const float *, size_t);
    void (*optical_depth)(float *, fog_layer, const float *, const float *, const float *, size_t);
    void (*ray_transmittance)(float *, fog_layer, const float *, const float *, const float *,
                              size_t);
    void (*fade_transmittance)(float *, fog_fade, const float *, size_t);
    void (*fade_opacity)(float *, fog_fade, const float *, size_t);
    void (*view_depth)(float *, fog_depth_range, const float *, size_t);
    void (*stored_depth)(float *, fog_depth_range, const float *, size_t);
    void (*radial_distance)(float *, const float *, const float *, const float *, size_t);
    void (*srgb_encode)(float *, const float *, size_t);
    void (*srgb_decode)(float *, const float *, size_t);
    void (*srgb8_encode)(uint8_t *, const float *, size_t);
    void (*srgb8_encode_dithered)(uint8_t *, const float *, const float *, size_t);
    void (*srgb8_decode)(float *, const uint8_t *, size_t);
    void (*pass)(const fog_pass *, size_t, size_t);
    void (*froxel_integrate)(const fog_froxel_grid *);
} fog_backend;

#define FOG_IMPL_BACKEND(lanes, name)                                                              \
    {                                                                                              \
        name, fog_impl_##lanes##_is_supported, fog_impl_##lanes##_batch_transmittance,             \
            fog_impl_##lanes##_batch_opacity, fog_impl_##lanes##_batch_optical_depth,              \
            fog_impl_##lanes##_batch_ray_transmittance,                                            \
            fog_impl_##lanes##_batch_fade_transmittance, fog_impl_##lanes##_batch_fade_opacity,    \
            fog_impl_##lanes##_batch_view_depth, fog_impl_##lanes##_batch_stored_depth,            \
            fog_impl_##lanes##_batch_radial_distance, fog_impl_##lanes##_batch_srgb_encode,        \
            fog_impl_##lanes##_batch_srgb_decode, fog_impl_##lanes##_batch_srgb8_encode,           \
            fog_impl_##lanes##_batch_srgb8_encode_dithered, fog_batch_srgb8_decode,                \
            fog_impl_##lanes##_batch_pass, fog_impl_##lanes##_batch_froxel_integrate               \
    }

/* The back ends that were compiled in, fastest first and "portable" last. NULL past the end. */
static inline const fog_backend *fog_backend_at(const size_t index) {
    static const fog_backend table[] = {FOG_IMPL_VECTOR_BACKENDS(FOG_IMPL_BACKEND)
                                            FOG_IMPL_BACKEND(wide, "portable")};
    return index < sizeof table / sizeof table[0] ? &table[index] : NULL;
}

static inline size_t fog_backend_count(void) {
    size_t count = 0;
    while (fog_backend_at(count) != NULL) {
        count++;
    }
    return count;
}

/* NULL if no back end of that name was compiled in. */
static inline const fog_backend *fog_backend_named(const char *name) {
    size_t index = 0;
    while (fog_backend_at(index) != NULL && strcmp(fog_backend_at(index)->name, name) != 0) {
        index++;
    }
    return fog_backend_at(index);
}

/* The one that the fog_batch functions use on this processor. */
static inline const fog_backend *fog_backend_best(void) {
    size_t index = 0;
    while (!fog_backend_at(index)->is_supported()) {
        index++;
    }
    return fog_backend_at(index);
}

/* A back end's scene functions. They stand apart, so that a program which names a back end need not
 * compile them. */
typedef struct {
    void (*segments)(fog_segment *, const fog_scene *, const fog_ray *, size_t);
    void (*pass)(const fog_pass *, const fog_scene *, size_t, size_t);
} fog_scene_backend;

#define FOG_IMPL_SCENE_BACKEND(lanes, name)                                                        \
    { fog_impl_##lanes##_batch_scene_segments, fog_impl_##lanes##_batch_scene_pass }

/* Those of a back end that one of the functions above returned. */
static inline fog_scene_backend fog_backend_scenes(const fog_backend *backend) {
    const fog_scene_backend table[] = {FOG_IMPL_VECTOR_BACKENDS(FOG_IMPL_SCENE_BACKEND)
                                           FOG_IMPL_SCENE_BACKEND(wide, "portable")};
    size_t index = 0;
    while (index + 1 < sizeof table / sizeof table[0] &&
           strcmp(fog_backend_at(index)->name, backend->name) != 0) {
        index++;
    }
    return table[index];
}

FOG_IMPL_END

#endif
