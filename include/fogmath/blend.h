/* Putting fog over a surface. All colours are in linear light: encode after blending, not before.
 */
#ifndef FOGMATH_BLEND_H
#define FOGMATH_BLEND_H

#include "impl/lanes/support.h"

FOG_IMPL_BEGIN

#include "impl/scalar/blend.h"

/* The segment of fog that fades toward `color`: in_scatter = (1 - transmittance) * color.
 * That is exact for any density profile, as long as the fog is evenly lit. */
static inline fog_segment fog_segment_from_color(const float transmittance, const fog_rgb color) {
    return fog_impl_segment_from_color(transmittance, color);
}

/* Two stretches of one ray as one, where `front` is the one nearer the eye. Light too bright for a
 * float is FLT_MAX. */
static inline fog_segment fog_segment_compose(const fog_segment front, const fog_segment back) {
    return fog_impl_segment_compose(front, back);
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

FOG_IMPL_END

#endif
