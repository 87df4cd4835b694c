/* The post pass's set-up work, which needs no lanes. */
#ifndef FOGMATH_KERNEL_PASS_PLAN_H
#define FOGMATH_KERNEL_PASS_PLAN_H

#include "base2_plan.h"
#include "pass_row.h"
#include "pass_span.h"
#include "usual.h"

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

/* Whether float lanes are enough for a pass. The portable back end takes the others. */
static inline bool fog_impl_is_usual_pass(const fog_pass *pass) {
    bool is_usual = fog_impl_is_usual_fade(pass->fade);
    for (size_t i = 0; is_usual && i < pass->layer_count; i++) {
        is_usual = fog_impl_is_usual_layer(pass->layers[i]);
    }
    return is_usual;
}

/* An exponential or capped layer in base 2, as the eye sees it. A capped one is full on one side of
 * its base, and its constants are for the base if the eye is on that side. */
typedef struct {
    fog_impl_base2_layer base2;
    bool is_capped, starts_full;
    float to_base; /* the height from the eye to it, or its opposite: never negative */
    float toward;  /* 1 if a ray must rise to cross it, and otherwise -1 */
    float full;    /* log2 of the transmittance of a unit length at full density */
} fog_impl_eye_layer;

enum { FOG_IMPL_EYE_LAYERS = 4 };

/* Returns whether the base-2 form covers it. */
static inline bool fog_impl_plan_eye_layer(fog_impl_eye_layer *planned, const fog_layer layer,
                                           const double eye_height, const float start) {
    fog_impl_sighting seen = fog_impl_sight_layer(layer, eye_height);
    planned->is_capped = layer.profile == FOG_PROFILE_CAPPED && layer.falloff != 0.0f;
    seen.layer.profile =
        layer.profile == FOG_PROFILE_CAPPED ? (fog_profile)FOG_PROFILE_EXPONENTIAL : layer.profile;
    if (!fog_impl_is_plain_exponential(seen.layer) ||
        !(fabs((double)layer.falloff * (double)start) <= 1e4) || !(start <= 1e10f)) {
        return false;
    }
    planned->starts_full = planned->is_capped && (double)layer.falloff * (double)seen.height < 0.0;
    planned->to_base = fabsf(seen.height);
    planned->toward = (layer.falloff > 0.0f) == planned->starts_full ? 1.0f : -1.0f;
    planned->full = fog_impl_finite_float(-FOG_IMPL_LOG2E * (double)layer.density);
    if (planned->starts_full) {
        seen.height = seen.layer.base = 0.0f;
    }
    planned->base2 = fog_impl_make_base2_layer(seen.layer, &seen.height);
    return planned->base2.range >= 0.0f;
}

typedef struct {
    fog_impl_packing packing;
    const fog_pass *pass;

    bool has_usual_rays;                      /* radial distance, in perspective, from view depth */
    bool may_have_eye_layers, has_eye_layers; /* these are all of its layers */
    fog_impl_eye_layer eye_layers[FOG_IMPL_EYE_LAYERS];
    bool has_fade, may_stream;
    fog_impl_row_rays rays; /* of the row in hand */
} fog_impl_pass_plan;

/* The rays start within `spread` of the eye's height. */
static inline void fog_impl_plan_eye_layers(fog_impl_pass_plan *plan, const double eye_height,
                                            const double spread) {
    const fog_pass *pass = plan->pass;
    plan->has_eye_layers = plan->may_have_eye_layers;
    for (size_t i = 0; plan->has_eye_layers && i < pass->layer_count; i++) {
        plan->has_eye_layers =
            fog_impl_plan_eye_layer(&plan->eye_layers[i], pass->layers[i], eye_height,
                                    pass->fade.start) &&
            (spread == 0.0 || (!plan->eye_layers[i].is_capped &&
                               spread * fabs((double)pass->layers[i].falloff) <= 1e4));
    }
}

static inline void fog_impl_plan_pass(fog_impl_pass_plan *plan, const fog_pass *pass,
                                      const size_t lanes) {
    const double eye_height =
        fog_impl_dot(pass->camera.impl.origin.z, fog_impl_unit(fog_impl_widen_vector(pass->up)));
    memset(plan, 0, sizeof *plan);
    plan->pass = pass;
    fog_impl_plan_packing(&plan->packing, pass);

    /* A separate output that is too large to stay in the cache is better not read into it. */
    plan->may_stream = pass->output.format == FOG_FORMAT_FLOAT &&
                       pass->output.channels[0] != pass->input.channels[0] &&
                       pass->width * pass->height >= FOG_IMPL_STREAM_PIXELS &&
                       (plan->packing.channel_count > 0 || fog_impl_blends_planes(pass));
    plan->has_usual_rays = pass->camera.depth.encoding != FOG_DEPTH_ENCODING_RADIAL &&
                           !pass->camera.impl.is_orthographic &&
                           pass->distance == FOG_DISTANCE_RADIAL;
    plan->has_fade = fog_impl_has_fade(pass);
    plan->may_have_eye_layers = lanes > 1 && pass->layer_count > 0 &&
                                pass->layer_count <= FOG_IMPL_EYE_LAYERS &&
                                !fog_impl_is_finite((double)pass->planet_radius);

    fog_impl_plan_eye_layers(plan, eye_height, 0.0);
}

/* An orthographic camera has an eye for each row. */
static inline void fog_impl_start_row(fog_impl_pass_plan *plan, const size_t row) {
    const fog_pass *pass = plan->pass;
    plan->rays = fog_impl_plan_row(pass, row);
    if (pass->camera.impl.is_orthographic) {
        fog_impl_plan_eye_layers(plan, plan->rays.height.at_centre,
                                 fabs(plan->rays.height.per_step) * (double)pass->width);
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
