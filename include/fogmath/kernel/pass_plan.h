/* The post pass's set-up work, which needs no lanes. The pass takes a row in spans, each in stages
 * that hand over through small arrays: rays, then transmittance, then colour. */
#ifndef FOGMATH_KERNEL_PASS_PLAN_H
#define FOGMATH_KERNEL_PASS_PLAN_H

#include "../pass.h"
#include "../srgb.h"

#define FOG_IMPL_SPAN 256 /* pixels; a multiple of every lane count */
#define FOG_IMPL_MOST_LANES 16

/* A quantity that is linear along a row: at_centre + per_step * (2 * column + 1 - width). */
typedef struct {
    double at_centre, per_step;
} fog_impl_line;

/* The squared length of a vector that is linear along a row, as least + line^2. That form has no
 * cancellation, even where the length nears 0. */
typedef struct {
    double least;
    fog_impl_line line;
} fog_impl_square;

static inline fog_impl_line fog_impl_make_line(const double at_centre, const double per_step) {
    const fog_impl_line line = {at_centre, per_step};
    return line;
}

static inline fog_impl_square fog_impl_make_square(const fog_impl_vector at_centre,
                                                   const fog_impl_vector per_step) {
    const fog_impl_vector along = fog_impl_unit(per_step);
    const double offset = fog_impl_dot(at_centre, along);
    const fog_impl_vector across = fog_impl_advance(at_centre, -offset, along);
    const fog_impl_square square = {fog_impl_dot(across, across),
                                    {offset, fog_impl_norm(per_step)}};
    return square;
}

/* A row's rays, for each unit of view depth. */
typedef struct {
    fog_impl_square stretch, level_stretch; /* the whole length, and its horizontal part */
    fog_impl_line rise, height, tilt;
} fog_impl_row_rays;

static inline fog_impl_row_rays fog_impl_plan_row(const fog_pass *pass, const size_t row) {
    const fog_camera *camera = &pass->camera;
    const fog_impl_vector up = fog_impl_unit(fog_impl_widen_vector(pass->up));
    const fog_impl_vector centre =
        fog_impl_make_vector(0.0, fog_impl_pixel_centre(row, pass->height), 1.0);
    const double x_per_step = 1.0 / (double)pass->width;
    const fog_impl_vector step = fog_impl_transform(&camera->impl.step, centre);
    const fog_impl_vector step_change = fog_impl_scale(camera->impl.step.x, x_per_step);
    fog_impl_row_rays rays;
    rays.stretch = fog_impl_make_square(step, step_change);
    rays.level_stretch =
        pass->distance == FOG_DISTANCE_HORIZONTAL
            ? fog_impl_make_square(fog_impl_cross(step, up), fog_impl_cross(step_change, up))
            : rays.stretch;
    rays.rise = fog_impl_make_line(fog_impl_dot(step, up), fog_impl_dot(step_change, up));
    rays.height =
        fog_impl_make_line(fog_impl_dot(fog_impl_transform(&camera->impl.origin, centre), up),
                           fog_impl_dot(camera->impl.origin.x, up) * x_per_step);
    rays.tilt = fog_impl_make_line(fog_impl_dot(camera->impl.depth_tilt, centre),
                                   camera->impl.depth_tilt.x * x_per_step);
    return rays;
}

/* A stretch of one row, and the arrays that its stages hand over through. A length of -1 marks sky
 * that is left clear. */
typedef struct {
    size_t column, row, count;
    float height[FOG_IMPL_SPAN], slope[FOG_IMPL_SPAN], ray_length[FOG_IMPL_SPAN];
    float transmittance[FOG_IMPL_SPAN];
    float values[4 * FOG_IMPL_SPAN], noise[4 * FOG_IMPL_SPAN];
    uint8_t codes[FOG_IMPL_SPAN];
} fog_impl_span;

static inline unsigned char *fog_impl_span_address(const fog_image *image, const size_t channel,
                                                   const fog_impl_span *span) {
    return (unsigned char *)image->channels[channel] + (ptrdiff_t)span->row * image->row_stride +
           (ptrdiff_t)span->column * image->pixel_stride;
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
            span->values[i] =
                channel < 3 ? fog_srgb8_decode(from[i * stride]) : (float)from[i * stride] / 255.0f;
        }
    } else if (stride == (ptrdiff_t)sizeof(float)) {
        return from;
    } else {
        for (ptrdiff_t i = 0; i < count; i++) {
            memcpy(&span->values[i], from + i * stride, sizeof(float));
        }
    }
    return span->values;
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
        const float noise = fog_dither_noise((uint32_t)(span->column + i), (uint32_t)span->row);
        for (size_t j = 0; j < repeats; j++) {
            span->noise[i * repeats + j] = noise;
        }
    }
}

/* Where both images interleave the same channels in the same order with no padding, a span is one
 * run of floats. These say, for each float of a vector of pixels, what it belongs to. */
typedef struct {
    size_t channel_count; /* 0 if the images are not like that */
    size_t first_channel, alpha_place;
    uint32_t pixel[4 * FOG_IMPL_MOST_LANES];
    float color[4 * FOG_IMPL_MOST_LANES];
    float is_alpha[4 * FOG_IMPL_MOST_LANES];
} fog_impl_packing;

/* The channel at a place in a pixel that begins with channel `first`, or 4 if there is none. */
static inline size_t fog_impl_channel_at(const fog_image *image, const size_t first,
                                         const size_t place) {
    const size_t size = image->format == FOG_FORMAT_SRGB8 ? 1 : sizeof(float);
    size_t channel = 0;
    while (channel < 4 && (uintptr_t)image->channels[channel] !=
                              (uintptr_t)image->channels[first] + place * size) {
        channel++;
    }
    return channel;
}

static inline void fog_impl_plan_packing(fog_impl_packing *packing, const fog_pass *pass) {
    const fog_image *input = &pass->input;
    const fog_image *output = &pass->output;
    const size_t count = input->channels[3] != NULL ? 4 : 3;
    const size_t output_size = output->format == FOG_FORMAT_SRGB8 ? 1 : sizeof(float);
    memset(packing, 0, sizeof *packing);
    if (input->format != FOG_FORMAT_FLOAT || pass->blend_space == FOG_BLEND_SPACE_SRGB ||
        (output->channels[3] != NULL) != (count == 4) ||
        input->pixel_stride != (ptrdiff_t)(count * sizeof(float)) ||
        output->pixel_stride != (ptrdiff_t)(count * output_size)) {
        return;
    }
    size_t first = 0;
    for (size_t channel = 1; channel < count; channel++) {
        first = (uintptr_t)input->channels[channel] < (uintptr_t)input->channels[first] ? channel
                                                                                        : first;
    }
    const float colors[4] = {pass->color.r, pass->color.g, pass->color.b, 0.0f};
    for (size_t place = 0; place < count; place++) {
        const size_t channel = fog_impl_channel_at(input, first, place);
        if (channel >= count || channel != fog_impl_channel_at(output, first, place)) {
            return;
        }
        packing->alpha_place = channel == 3 ? place : packing->alpha_place;
        for (size_t pixel = 0; pixel < FOG_IMPL_MOST_LANES; pixel++) {
            packing->pixel[pixel * count + place] = (uint32_t)pixel;
            packing->color[pixel * count + place] = colors[channel];
            packing->is_alpha[pixel * count + place] = channel == 3 ? 1.0f : 0.0f;
        }
    }
    packing->first_channel = first;
    packing->channel_count = count;
}

#endif
