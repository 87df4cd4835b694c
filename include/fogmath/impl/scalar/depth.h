/* What a depth range must satisfy. */
#ifndef FOGMATH_SCALAR_DEPTH_H
#define FOGMATH_SCALAR_DEPTH_H

#include "../dispatch/settings.h"

static inline const char *fog_impl_depth_range_validate_d(const fog_depth_range_d range) {
    if (range.encoding < FOG_DEPTH_ENCODING_LINEAR ||
        range.encoding > FOG_DEPTH_ENCODING_LOG_OFFSET) {
        return "the depth encoding is unknown";
    }
    if (!fog_impl_is_finite(range.near_plane)) {
        return "the near plane must be finite";
    }
    if (fog_impl_is_nan(range.far_plane) || range.near_plane >= range.far_plane) {
        return "the near plane must be less than the far plane";
    }
    if (fog_impl_needs_positive_near(range.encoding) && range.near_plane <= 0.0) {
        return "this depth encoding needs a near plane above 0";
    }
    if (range.encoding == FOG_DEPTH_ENCODING_LOG && range.far_plane <= 0.0) {
        return "this depth encoding needs a far plane above 0";
    }
    if (fog_impl_needs_finite_far(range.encoding) && !fog_impl_is_finite(range.far_plane)) {
        return "this depth encoding needs a finite far plane";
    }
    return NULL;
}

#endif
