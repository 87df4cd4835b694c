/* Plain C on settings, shared by every back end. */
#ifndef FOGMATH_DISPATCH_SETTINGS_H
#define FOGMATH_DISPATCH_SETTINGS_H

#include "../lanes/support.h"

/* A NaN gives `low`. */
static inline double fog_impl_clamp(const double x, const double low, const double high) {
    const double raised = x > low ? x : low;
    return raised < high ? raised : high;
}

/* The nearest finite float. */
FOG_IMPL_INLINE float fog_impl_finite_float(const double x) {
    return (float)fog_impl_clamp(x, -(double)FLT_MAX, (double)FLT_MAX);
}

static inline fog_layer_d fog_impl_widen_layer(const fog_layer layer) {
    const fog_layer_d wide = {(double)layer.density, (double)layer.falloff, (double)layer.base,
                              layer.profile};
    return wide;
}

static inline fog_fade_d fog_impl_widen_fade(const fog_fade fade) {
    const fog_fade_d wide = {(double)fade.density, (double)fade.start, (double)fade.end,
                             (double)fade.max_opacity, fade.law};
    return wide;
}

static inline fog_depth_range_d fog_impl_widen_range(const fog_depth_range range) {
    const fog_depth_range_d wide = {(double)range.near_plane, (double)range.far_plane,
                                    range.encoding};
    return wide;
}

static inline bool fog_impl_needs_positive_near(const fog_depth_encoding encoding) {
    return encoding == FOG_DEPTH_ENCODING_STANDARD || encoding == FOG_DEPTH_ENCODING_REVERSED ||
           encoding == FOG_DEPTH_ENCODING_NDC || encoding == FOG_DEPTH_ENCODING_LOG_RATIO;
}

static inline bool fog_impl_needs_finite_far(const fog_depth_encoding encoding) {
    return encoding >= FOG_DEPTH_ENCODING_ORTHOGRAPHIC && encoding <= FOG_DEPTH_ENCODING_LOG_OFFSET;
}

#endif
