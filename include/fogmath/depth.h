/* Depth buffers. View depth is the distance along the view axis, positive in front of the camera.
 */
#ifndef FOGMATH_DEPTH_H
#define FOGMATH_DEPTH_H

#include "impl/lanes/support.h"

FOG_IMPL_BEGIN

#include "impl/scalar/depth.h"
#include "impl/scalar/double.h"
#include "impl/scalar/wide.h"

/* The view depth that a stored value stands for (see fog_depth_encoding).
 *
 * A value beyond a plane counts as lying on it, so the result is infinite only at an infinite far
 * plane or by overflow. Linear and radial values come back unchanged. Within 1 ULP. */
static inline float fog_view_depth(const fog_depth_range range, const float stored) {
    const fog_impl_wide_planes planes = fog_impl_wide_prepare_planes(fog_impl_widen_range(range));
    return (float)fog_impl_wide_view_depth(&planes, (double)stored);
}

static inline double fog_view_depth_d(const fog_depth_range_d range, const double stored) {
    const fog_impl_double_planes planes = fog_impl_double_prepare_planes(range);
    return fog_impl_double_view_depth(&planes, stored);
}

/* The inverse, with the same rules. Within 1 ULP; for the -1..1 encoding, 1 ULP of 1. */
static inline float fog_stored_depth(const fog_depth_range range, const float view_depth) {
    const fog_impl_wide_planes planes = fog_impl_wide_prepare_planes(fog_impl_widen_range(range));
    return (float)fog_impl_wide_stored_depth(&planes, (double)view_depth);
}

static inline double fog_stored_depth_d(const fog_depth_range_d range, const double view_depth) {
    const fog_impl_double_planes planes = fog_impl_double_prepare_planes(range);
    return fog_impl_double_stored_depth(&planes, view_depth);
}

/* The true distance from a perspective camera to a pixel's surface.
 *
 *     distance = view_depth * sqrt(1 + tan_x^2 + tan_y^2)
 *
 * For a centred projection tan_y is the pixel's -1..1 coordinate times tan(fovy / 2), and likewise
 * tan_x. A negative view depth counts as 0. Within 1 ULP. */
static inline float fog_radial_distance(const float view_depth, const float tan_x,
                                        const float tan_y) {
    return (float)fog_impl_wide_radial_distance((double)view_depth, (double)tan_x, (double)tan_y);
}

/* NULL if the range makes sense, or else a constant string that says what is wrong with it. */
static inline const char *fog_depth_range_validate_d(const fog_depth_range_d range) {
    return fog_impl_depth_range_validate_d(range);
}

static inline const char *fog_depth_range_validate(const fog_depth_range range) {
    return fog_depth_range_validate_d(fog_impl_widen_range(range));
}

FOG_IMPL_END

#endif
