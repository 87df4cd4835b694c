/* Blending and composing segments, a channel at a time. */
#ifndef FOGMATH_SCALAR_BLEND_H
#define FOGMATH_SCALAR_BLEND_H

#include "wide.h"

static inline fog_segment fog_impl_segment_from_color(const float transmittance,
                                                      const fog_rgb color) {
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

static inline fog_segment fog_impl_segment_compose(const fog_segment front,
                                                   const fog_segment back) {
    const fog_rgb light = fog_impl_blend(back.in_scatter, front, 1.0);
    const fog_segment both = {fog_impl_blend(back.transmittance, front, 0.0),
                              {fog_impl_finite_float((double)light.r),
                               fog_impl_finite_float((double)light.g),
                               fog_impl_finite_float((double)light.b)}};
    return both;
}

#endif
