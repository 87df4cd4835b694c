/* How a froxel grid spreads its slices over view depth. */
#ifndef FOGMATH_SLICES_H
#define FOGMATH_SLICES_H

#include "impl/lanes/support.h"

FOG_IMPL_BEGIN

#include "impl/trace/slices.h"

/* NULL if the slices make sense, or else what is wrong with them. */
static inline const char *fog_slices_validate(const fog_slices slices) {
    const bool is_power = slices.slicing == FOG_SLICING_POWER;
    if (!is_power && slices.slicing != FOG_SLICING_EXPONENTIAL) {
        return "the slicing is unknown";
    }
    if (!fog_impl_is_finite((double)slices.near_plane + (double)slices.far_plane) ||
        slices.near_plane < 0.0f || slices.far_plane <= slices.near_plane) {
        return "the slices need finite planes, with 0 <= near < far";
    }
    if (is_power) {
        return fog_impl_is_finite((double)slices.spread) && slices.spread > 0.0f
                   ? NULL
                   : "the slices' spread must be finite and above 0";
    }
    return slices.near_plane > 0.0f ? NULL : "exponential slices need a near plane above 0";
}

/* The view depth at a slice coordinate, which is clamped to 0..1. Of n slices, slice i runs from
 * i / n to (i + 1) / n. Within 1 ULP. */
static inline float fog_slice_depth(const fog_slices slices, const float coordinate) {
    return (float)fog_impl_slice_depth(slices, (double)coordinate);
}

/* The inverse of fog_slice_depth: 0 up to the near plane, and 1 from the far one. Within 1 ULP. */
static inline float fog_slice_coordinate(const fog_slices slices, const float view_depth) {
    return (float)fog_impl_slice_coordinate(slices, (double)view_depth);
}

FOG_IMPL_END

#endif
