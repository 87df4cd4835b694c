/* The post pass's set-up work, which needs no lanes. */
#ifndef FOGMATH_KERNEL_PASS_PLAN_H
#define FOGMATH_KERNEL_PASS_PLAN_H

#include "base2_plan.h"
#include "pass_row.h"
#include "pass_span.h"

#define FOG_IMPL_STREAM_PIXELS ((size_t)1 << 20)

/* Where both images interleave the same channels in the same order with no padding, a span is one
 * run of floats. These say, for each float of a vector of pixels, what it belongs to. */
typedef struct {
    uint32_t pixel[4 * FOG_IMPL_MOST_LANES];
    float color[4 * FOG_IMPL_MOST_LANES];
    float is_alpha[4 * FOG_IMPL_MOST_LANES];
    float channel[4 * FOG_IMPL_MOST_LANES];
    size_t channel_count; /* 0 if the images are not like that */
    size_t first_channel, alpha_place;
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
            packing->channel[pixel * count + place] = (float)channel;
            packing->is_alpha[pixel * count + place] = channel == 3 ? 1.0f : 0.0f;
        }
    }
    packing->first_channel = first;
    packing->channel_count = count;
}

/* Where a packed span's floats go: to the output, or to `values` on their way to 8 bits. */
static inline unsigned char *fog_impl_packed_target(fog_impl_span *span, const fog_pass *pass,
                                                    const fog_impl_packing *packing) {
    return pass->output.format == FOG_FORMAT_SRGB8
               ? (unsigned char *)span->values
               : fog_impl_span_address(&pass->output, packing->first_channel, span);
}

static inline bool fog_impl_blends_planes(const fog_pass *pass) {
    return fog_impl_is_float_planes(&pass->input) && fog_impl_is_float_planes(&pass->output) &&
           pass->blend_space != FOG_BLEND_SPACE_SRGB;
}

/* Whether the fade adds fog of its own, or limits that of the layers. */
static inline bool fog_impl_has_fade(const fog_pass *pass) {
    return pass->fade.law != FOG_LAW_EXP || pass->fade.density > 0.0f ||
           pass->fade.max_opacity < 1.0f;
}

typedef struct {
    fog_impl_packing packing;
    const fog_pass *pass;
    float eye_height;
    bool has_usual_rays; /* radial distance from a perspective depth buffer */
    bool has_fade, uses_base2, may_stream;
    fog_impl_base2_layer base2;
    fog_impl_row_rays rays; /* of the row in hand */
} fog_impl_pass_plan;

static inline void fog_impl_plan_pass(fog_impl_pass_plan *plan, const fog_pass *pass) {
    const double eye_height =
        fog_impl_dot(pass->camera.impl.origin.z, fog_impl_unit(fog_impl_widen_vector(pass->up)));
    memset(plan, 0, sizeof *plan);
    plan->pass = pass;
    fog_impl_plan_packing(&plan->packing, pass);
    plan->eye_height = fog_impl_finite_float(eye_height);
    /* A separate output that is too large to stay in the cache is better not read into it. */
    plan->may_stream = pass->output.format == FOG_FORMAT_FLOAT &&
                       pass->output.channels[0] != pass->input.channels[0] &&
                       pass->width * pass->height >= FOG_IMPL_STREAM_PIXELS &&
                       (plan->packing.channel_count > 0 || fog_impl_blends_planes(pass));
    plan->has_usual_rays = pass->camera.impl.depth_is_projected &&
                           !pass->camera.impl.is_orthographic &&
                           pass->distance == FOG_DISTANCE_RADIAL;
    plan->has_fade = fog_impl_has_fade(pass);
    plan->uses_base2 = pass->layer_count == 1 && pass->fade.start <= 0.0f &&
                       fog_impl_is_plain_exponential(pass->layers[0]);
    if (plan->uses_base2) {
        plan->base2 = fog_impl_make_base2_layer(
            pass->layers[0], pass->camera.impl.is_orthographic ? NULL : &plan->eye_height);
    }
}

/* Whether the output begins on a cache line once the span's first `skipped` pixels are passed. */
static inline bool fog_impl_can_stream(const fog_impl_pass_plan *plan, const fog_impl_span *span,
                                       const size_t skipped) {
    const fog_image *output = &plan->pass->output;
    const ptrdiff_t offset = (ptrdiff_t)skipped * output->pixel_stride;
    uintptr_t addresses =
        (uintptr_t)(fog_impl_span_address(output, plan->packing.first_channel, span) + offset);
    for (size_t channel = 1; plan->packing.channel_count == 0 && channel < 3; channel++) {
        addresses |= (uintptr_t)(fog_impl_span_address(output, channel, span) + offset);
    }
    return addresses % 64 == 0;
}

/* Sizes the span that starts at its column. A row's first span is cut short if that lets the others
 * stream. */
static inline void fog_impl_plan_span(const fog_impl_pass_plan *plan, fog_impl_span *span) {
    const size_t remaining = plan->pass->width - span->column;
    span->count = remaining < FOG_IMPL_SPAN ? remaining : FOG_IMPL_SPAN;
    span->streams = plan->may_stream && fog_impl_can_stream(plan, span, 0);
    if (plan->may_stream && !span->streams && span->column == 0) {
        for (size_t count = 1; count < span->count && count < FOG_IMPL_MOST_LANES; count++) {
            if (fog_impl_can_stream(plan, span, count)) {
                span->count = count;
                return;
            }
        }
    }
}

#endif
