/* Putting fog over a surface. All colours are in linear light: encode after blending, not before.
 */
#ifndef FOGMATH_BLEND_H
#define FOGMATH_BLEND_H

#include "impl/backends/wide.h"

/* How a surface will be drawn over what lies behind it. An unknown value reads as opaque. */
typedef int32_t fog_surface;
enum {
    FOG_SURFACE_OPAQUE,        /* takes all of the in-scattered light */
    FOG_SURFACE_ALPHA,         /* the same: the blend that follows scales it by alpha */
    FOG_SURFACE_PREMULTIPLIED, /* takes alpha times the in-scattered light */
    FOG_SURFACE_ADDITIVE       /* takes none: what lies behind already has it */
};

/* The segment of fog that fades toward `color`: in_scatter = (1 - transmittance) * color.
 * That is exact for any density profile, as long as the fog is evenly lit. */
static inline fog_segment fog_segment_from_color(const float transmittance, const fog_rgb color) {
    const float t = (float)fog_impl_clamp((double)transmittance, 0.0, 1.0);
    const double opacity = 1.0 - (double)t;
    const fog_segment segment = {{t, t, t},
                                 {(float)(opacity * (double)color.r),
                                  (float)(opacity * (double)color.g),
                                  (float)(opacity * (double)color.b)}};
    return segment;
}

static inline fog_rgb fog_impl_blend(const fog_rgb behind, const fog_segment segment,
                                     const double share) {
    const fog_rgb t = segment.transmittance;
    const fog_rgb light = segment.in_scatter;
    const fog_rgb seen = {
        (float)fog_impl_wide_blend_channel((double)behind.r, (double)t.r, share * (double)light.r),
        (float)fog_impl_wide_blend_channel((double)behind.g, (double)t.g, share * (double)light.g),
        (float)fog_impl_wide_blend_channel((double)behind.b, (double)t.b, share * (double)light.b)};
    return seen;
}

/* Two stretches of one ray as one, where `front` is the one nearer the eye. Light too bright for a
 * float is FLT_MAX. */
static inline fog_segment fog_segment_compose(const fog_segment front, const fog_segment back) {
    const fog_rgb light = fog_impl_blend(back.in_scatter, front, 1.0);
    const fog_segment both = {fog_impl_blend(back.transmittance, front, 0.0),
                              {fog_impl_finite_float((double)light.r),
                               fog_impl_finite_float((double)light.g),
                               fog_impl_finite_float((double)light.b)}};
    return both;
}

/* The colour that a surface's shader should write, given the fog between it and the eye.
 *
 *     result = transmittance * color + share * in_scatter
 *
 * fog_surface gives the share; only premultiplied surfaces read `alpha`. Within 1 ULP. */
static inline fog_rgb fog_blend(const fog_surface surface, const fog_rgb color, const float alpha,
                                const fog_segment segment) {
    const double share =
        surface == FOG_SURFACE_PREMULTIPLIED ? fog_impl_clamp((double)alpha, 0.0, 1.0) : 1.0;
    return fog_impl_blend(color, segment, surface == FOG_SURFACE_ADDITIVE ? 0.0 : share);
}

#endif
