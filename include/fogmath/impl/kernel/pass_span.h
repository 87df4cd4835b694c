/* The post pass takes a row in spans, each in stages that hand over through small arrays: rays,
 * then transmittance, then colour. This is a span, and how it is read from and written to any
 * layout. */
#ifndef FOGMATH_KERNEL_PASS_SPAN_H
#define FOGMATH_KERNEL_PASS_SPAN_H

#include "../scalar/pass.h"
#include "../scalar/srgb8.h"

#define FOG_IMPL_SPAN 256 /* pixels; a multiple of every lane count */
#define FOG_IMPL_MOST_LANES 16

/* A stretch of one row, and the arrays that its stages hand over through. A length of -1 marks sky
 * that is left clear. Heights are above that of the row's centre. */
typedef struct {
    float height[FOG_IMPL_SPAN], slope[FOG_IMPL_SPAN], ray_length[FOG_IMPL_SPAN];
    float transmittance[FOG_IMPL_SPAN];

    float values[4 * FOG_IMPL_SPAN], noise[4 * FOG_IMPL_SPAN];
    float through[3][FOG_IMPL_SPAN], light[3][FOG_IMPL_SPAN]; /* fog that differs by channel */
    uint8_t codes[FOG_IMPL_SPAN];
    size_t column, row, count;
    bool streams; /* its output begins on a cache line, and is written past the cache */
} fog_impl_span;

static inline unsigned char *fog_impl_span_address(const fog_image *image, const size_t channel,
                                                   const fog_impl_span *span) {
    return (unsigned char *)image->channels[channel] + (ptrdiff_t)span->row * image->row_stride +
           (ptrdiff_t)span->column * image->pixel_stride;
}

static inline bool fog_impl_is_float_planes(const fog_image *image) {
    return image->format != FOG_FORMAT_SRGB8 && image->pixel_stride == (ptrdiff_t)sizeof(float);
}

/* One channel of a span as consecutive linear floats: in place if it can be, or else in `values`.
 */
static inline const void *fog_impl_read_channel(fog_impl_span *span, const fog_image *image,
                                                const size_t channel) {
    const unsigned char *from = fog_impl_span_address(image, channel, span);
    const ptrdiff_t stride = image->pixel_stride;
    const ptrdiff_t count = (ptrdiff_t)span->count;
    if (image->format == FOG_FORMAT_SRGB8) {
        for (ptrdiff_t i = 0; i < count; i++) {
            span->values[i] = channel < 3 ? fog_impl_srgb8_values[from[i * stride]]
                                          : (float)from[i * stride] / 255.0f;
        }
    } else if (fog_impl_is_float_planes(image)) {
        return from;
    } else {
        for (ptrdiff_t i = 0; i < count; i++) {
            memcpy(&span->values[i], from + i * stride, sizeof(float));
        }
    }
    return span->values;
}

FOG_IMPL_INLINE bool fog_impl_has_color_image(const fog_pass *pass) {
    return pass->color_image.channels[0] != NULL;
}

/* The span's fog colours, from the pass's image. Each is made finite and no less than `least`. */
static inline void fog_impl_read_colors(float (*colors)[FOG_IMPL_SPAN], fog_impl_span *span,
                                        const fog_pass *pass, const float least) {
    for (size_t c = 0; c < 3; c++) {
        memcpy(colors[c], fog_impl_read_channel(span, &pass->color_image, c),
               span->count * sizeof(float));
        for (size_t i = 0; i < FOG_IMPL_SPAN; i++) {
            const float color = i < span->count ? colors[c][i] : 0.0f;
            colors[c][i] = color > least ? (color < FLT_MAX ? color : FLT_MAX) : least;
        }
    }
}

/* Writes one channel of a span from `codes` or `values`, whichever the image's format takes. */
static inline void fog_impl_write_channel(const fog_impl_span *span, const fog_image *image,
                                          const size_t channel) {
    unsigned char *to = fog_impl_span_address(image, channel, span);
    const ptrdiff_t stride = image->pixel_stride;
    const ptrdiff_t count = (ptrdiff_t)span->count;
    if (image->format == FOG_FORMAT_SRGB8) {
        for (ptrdiff_t i = 0; i < count; i++) {
            to[i * stride] = span->codes[i];
        }
    } else if (fog_impl_is_float_planes(image)) {
        memcpy(to, span->values, span->count * sizeof(float));
    } else {
        for (ptrdiff_t i = 0; i < count; i++) {
            memcpy(to + i * stride, &span->values[i], sizeof(float));
        }
    }
}

static inline uint8_t fog_impl_alpha_code(const float alpha) {
    return (uint8_t)floor(fog_impl_clamp((double)alpha, 0.0, 1.0) * 255.0 + 0.5);
}

static inline void fog_impl_copy_alpha(fog_impl_span *span, const fog_pass *pass) {
    const unsigned char *from =
        pass->input.channels[3] != NULL
            ? (const unsigned char *)fog_impl_read_channel(span, &pass->input, 3)
            : NULL;
    for (size_t i = 0; i < span->count; i++) {
        float alpha = 1.0f;
        if (from != NULL) {
            memcpy(&alpha, from + i * sizeof alpha, sizeof alpha);
        }
        span->values[i] = alpha;
        span->codes[i] = pass->output.format == FOG_FORMAT_SRGB8 ? fog_impl_alpha_code(alpha) : 0;
    }
    fog_impl_write_channel(span, &pass->output, 3);
}

/* Fills `noise` with each pixel's dither, `repeats` times over. */
static inline void fog_impl_fill_noise(fog_impl_span *span, const size_t repeats) {
    for (size_t i = 0; i < span->count; i++) {
        const float noise =
            fog_impl_dither_noise((uint32_t)(span->column + i), (uint32_t)span->row);
        for (size_t j = 0; j < repeats; j++) {
            span->noise[i * repeats + j] = noise;
        }
    }
}

/* One channel of a span as consecutive floats, to a whole number of vectors. */
static inline const unsigned char *fog_impl_read_padded(fog_impl_span *span, const fog_image *image,
                                                        const size_t channel, const size_t lanes) {
    const void *values = fog_impl_read_channel(span, image, channel);
    if (span->count % lanes == 0) {
        return (const unsigned char *)values;
    }
    memmove(span->values, values, span->count * sizeof(float));
    memset(span->values + span->count, 0, lanes * sizeof(float));
    return (const unsigned char *)span->values;
}

/* Where an image's next span will be, if its rows follow one another. Sixteen pixels touch up to
 * four cache lines: one in each plane, or four in a row. These are integers because they may lie
 * past the image's end, which is harmless to a prefetch. */
typedef struct {
    uintptr_t lines[4], stride;
} fog_impl_lines;

typedef struct {
    fog_impl_lines depth, input, output;
    bool reads_output;
} fog_impl_lookahead;

static inline fog_impl_lines fog_impl_next_lines(const fog_image *image,
                                                 const fog_impl_span *span) {
    const bool is_planar = image->pixel_stride <= (ptrdiff_t)sizeof(float);
    fog_impl_lines next;
    next.stride = (uintptr_t)image->pixel_stride;
    for (size_t i = 0; i < 4; i++) {
        const size_t channel = is_planar && image->channels[i] != NULL ? i : 0;
        next.lines[i] = (uintptr_t)fog_impl_span_address(image, channel, span) +
                        FOG_IMPL_SPAN * next.stride + (is_planar ? 0 : 64 * i);
    }
    return next;
}

FOG_IMPL_INLINE fog_impl_lookahead fog_impl_look_ahead(const fog_pass *pass,
                                                       const fog_impl_span *span) {
    const fog_impl_lookahead ahead = {fog_impl_next_lines(&pass->depth, span),
                                      fog_impl_next_lines(&pass->input, span),
                                      fog_impl_next_lines(&pass->output, span), !span->streams};
    return ahead;
}

FOG_IMPL_INLINE void fog_impl_prefetch_lines(const fog_impl_lines *next, const size_t line_count,
                                             const size_t pixel) {
#if defined(__GNUC__)
#pragma GCC unroll 4
    for (size_t i = 0; i < line_count; i++) {
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        __builtin_prefetch((const void *)(next->lines[i] + pixel * next->stride));
    }
#else
    (void)next, (void)line_count, (void)pixel;
#endif
}

/* Called for each vector of one span, this asks for the next, so that memory and arithmetic
 * overlap. Depth is wanted first, so it runs a span further ahead. */
FOG_IMPL_INLINE void fog_impl_prefetch_pixels(const fog_impl_lookahead *ahead, const size_t pixel) {
    if (pixel % FOG_IMPL_MOST_LANES == 0) {
        fog_impl_prefetch_lines(&ahead->depth, 1, pixel + FOG_IMPL_SPAN);
        fog_impl_prefetch_lines(&ahead->input, 4, pixel);
        if (ahead->reads_output) {
            fog_impl_prefetch_lines(&ahead->output, 4, pixel);
        }
    }
}

#endif
