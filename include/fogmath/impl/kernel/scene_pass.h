/* The post pass with a scene's fog, on the scalar tracer. */
#ifndef FOGMATH_KERNEL_SCENE_PASS_H
#define FOGMATH_KERNEL_SCENE_PASS_H

#include "../scalar/blend.h"
#include "../trace/scene.h"
#include "pass_plan.h"

FOG_IMPL_INLINE void fog_impl_limit_opacity(float *transmittance, float *in_scatter,
                                            const double max_opacity) {
    const double opacity = 1.0 - (double)*transmittance;
    if (opacity > max_opacity) {
        *transmittance = (float)(1.0 - max_opacity);
        *in_scatter = (float)((double)*in_scatter * (max_opacity / opacity));
    }
}

static inline fog_segment fog_impl_segment_fade(const fog_segment segment, const fog_pass *pass,
                                                const fog_rgb color, const float ray_length) {
    const double limit = fog_impl_clamp((double)pass->fade.max_opacity, 0.0, 1.0);
    fog_fade_d law = fog_impl_widen_fade(pass->fade);
    law.max_opacity = 1.0;
    const float through = (float)fog_impl_wide_fade_transmittance(law, (double)ray_length);
    fog_segment s = fog_impl_segment_compose(segment, fog_impl_segment_from_color(through, color));
    fog_impl_limit_opacity(&s.transmittance.r, &s.in_scatter.r, limit);
    fog_impl_limit_opacity(&s.transmittance.g, &s.in_scatter.g, limit);
    fog_impl_limit_opacity(&s.transmittance.b, &s.in_scatter.b, limit);
    return s;
}

/* Blending after encoding needs a fog colour, which is the light for each unit of opacity. Light
 * that comes with no opacity at all is added as it is. */
static inline float fog_impl_blend_in_srgb(const float surface, const float transmittance,
                                           const float in_scatter) {
    const float opacity = 1.0f - transmittance;
    if (!(opacity > 0.0f)) {
        return surface + in_scatter;
    }
    const float color = fog_impl_finite_float((double)in_scatter / (double)opacity);
    return (float)fog_impl_wide_srgb_decode(
        (double)(transmittance * (float)fog_impl_wide_srgb_encode((double)surface) +
                 opacity * (float)fog_impl_wide_srgb_encode((double)color)));
}

static inline void fog_impl_scene_pass_blend(fog_impl_span *span, const fog_pass *pass,
                                             const fog_segment *segments, const size_t count,
                                             const size_t channel) {
    const unsigned char *from =
        (const unsigned char *)fog_impl_read_channel(span, &pass->input, channel);
    for (size_t i = 0; i < count; i++) {
        const float through = fog_impl_rgb_channel(&segments[i].transmittance, channel);
        const float light = fog_impl_rgb_channel(&segments[i].in_scatter, channel);
        float surface;
        memcpy(&surface, from + i * sizeof surface, sizeof surface);
        span->values[i] = pass->blend_space == FOG_BLEND_SPACE_SRGB
                              ? fog_impl_blend_in_srgb(surface, through, light)
                              : (float)fog_impl_wide_blend_channel((double)surface, (double)through,
                                                                   (double)light);
    }
    for (size_t i = 0; pass->output.format == FOG_FORMAT_SRGB8 && i < count; i++) {
        span->codes[i] = pass->dither ? (uint8_t)fog_impl_wide_srgb8_dithered(
                                            (double)span->values[i], (double)span->noise[i])
                                      : fog_impl_srgb8_encode(span->values[i]);
    }
    fog_impl_write_channel(span, &pass->output, channel);
}

/* The ray of one of a span's pixels. Its origin is measured from the eye, which stays a double. */
static inline fog_ray fog_impl_ray_from_eye(const fog_pass *pass, const fog_impl_span *span,
                                            const size_t i) {
    const fog_impl_vector across =
        fog_impl_make_vector(fog_impl_pixel_centre(span->column + i, pass->width),
                             fog_impl_pixel_centre(span->row, pass->height), 0.0);
    float stored;
    memcpy(&stored,
           fog_impl_span_address(&pass->depth, 0, span) + (ptrdiff_t)i * pass->depth.pixel_stride,
           sizeof stored);
    fog_ray ray;
    fog_impl_pass_ray(&ray, pass, span->column + i, span->row, stored);
    ray.origin = fog_impl_narrow_vector(fog_impl_transform(&pass->camera.impl.origin, across));
    return ray;
}

FOG_IMPL_INLINE fog_rgb fog_impl_color_at(float (*colors)[FOG_IMPL_SPAN], const size_t i) {
    const fog_rgb color = {colors[0][i], colors[1][i], colors[2][i]};
    return color;
}

/* One ray, under ambient light of its own. */
static inline fog_segment fog_impl_segment_under(const fog_scene *scene, const fog_rgb ambient,
                                                 const fog_impl_vector anchor, const fog_ray *ray) {
    fog_scene lit = *scene;
    fog_segment segment;
    lit.ambient = ambient;
    fog_impl_scene_segments(&segment, &lit, anchor, ray, 1);
    return segment;
}

static inline void fog_impl_scene_pass_span(fog_impl_span *span, const fog_pass *pass,
                                            const fog_scene *scene) {
    const size_t count = span->count;
    const fog_impl_vector eye = pass->camera.impl.origin.z;
    const bool has_image = fog_impl_has_color_image(pass), has_fade = fog_impl_has_fade(pass);
    fog_ray rays[FOG_IMPL_SPAN];
    fog_segment segments[FOG_IMPL_SPAN];
    for (size_t i = 0; i < count; i++) {
        rays[i] = fog_impl_ray_from_eye(pass, span, i);
    }
    if (has_image) {
        fog_impl_read_colors(span->light, span, pass, 0.0f);
    } else {
        fog_impl_scene_segments(segments, scene, eye, rays, count);
    }
    for (size_t i = 0; i < count; i++) {
        const fog_rgb color = has_image ? fog_impl_color_at(span->light, i) : pass->color;
        if (has_image) {
            segments[i] = fog_impl_segment_under(scene, color, eye, &rays[i]);
        }
        if (has_fade && rays[i].ray_length > 0.0f) {
            segments[i] = fog_impl_segment_fade(segments[i], pass, color, rays[i].ray_length);
        }
    }
    if (pass->dither) {
        fog_impl_fill_noise(span, 1);
    }
    for (size_t channel = 0; channel < 3; channel++) {
        fog_impl_scene_pass_blend(span, pass, segments, count, channel);
    }
    if (pass->output.channels[3] != NULL) {
        fog_impl_copy_alpha(span, pass);
    }
}

#endif
