/* Points in double, and the way from the world into a volume's own space. */
#ifndef FOGMATH_TRACE_SPACE_H
#define FOGMATH_TRACE_SPACE_H

#include "../../volume_types.h"
#include "../dispatch/vector3.h"
#include "../scalar/wide.h"

#include "../lanes/wide.inc"

#include "../dispatch/scene.inc"

#include "../lanes/end.inc"

/* An infinite ray is traced to this length, and no density or optical depth passes this cap. Both
 * are infinite to a float, and neither overflows a double when multiplied by a few floats. */
#define FOG_IMPL_ENDLESS 1e100
#define FOG_IMPL_CAP 1e140

FOG_IMPL_INLINE double fog_impl_least(const double a, const double b) {
    return fog_impl_wide_least(a, b);
}

FOG_IMPL_INLINE double fog_impl_greatest(const double a, const double b) {
    return fog_impl_wide_greatest(a, b);
}

FOG_IMPL_INLINE fog_vec3 fog_impl_finite_vector(const fog_impl_vector p) {
    const fog_vec3 v = {fog_impl_finite_float(p.x), fog_impl_finite_float(p.y),
                        fog_impl_finite_float(p.z)};
    return v;
}

FOG_IMPL_INLINE fog_impl_vector fog_impl_minus(const fog_impl_vector a, const fog_impl_vector b) {
    return fog_impl_make_vector(a.x - b.x, a.y - b.y, a.z - b.z);
}

FOG_IMPL_INLINE fog_impl_wide_triple fog_impl_as_triple(const fog_impl_vector v) {
    const fog_impl_wide_triple triple = {v.x, v.y, v.z};
    return triple;
}

/* A zero vector stays zero. */
FOG_IMPL_INLINE fog_impl_vector fog_impl_direction(const fog_vec3 v) {
    const fog_impl_vector p = fog_impl_widen_vector(v);
    const double length2 = fog_impl_dot(p, p);
    return fog_impl_scale(p, length2 > 0.0 ? 1.0 / sqrt(length2) : 0.0);
}

FOG_IMPL_INLINE fog_impl_vector fog_impl_transform_column(const fog_volume *volume,
                                                          const size_t column) {
    const float *const c = volume->transform + 4 * column;
    return fog_impl_make_vector((double)c[0], (double)c[1], (double)c[2]);
}

/* The inverse of a volume's transform. One that has none takes every point to the local origin. */
typedef struct {
    fog_impl_vector center, rows[3];
    bool is_invertible;
} fog_impl_frame;

static inline fog_impl_frame fog_impl_frame_of(const fog_volume *volume) {
    const fog_impl_vector x = fog_impl_transform_column(volume, 0);
    const fog_impl_vector y = fog_impl_transform_column(volume, 1);
    const fog_impl_vector z = fog_impl_transform_column(volume, 2);
    const double determinant = fog_impl_dot(x, fog_impl_cross(y, z));
    const bool is_invertible = fabs(determinant) > 0.0;
    const double scale = is_invertible ? 1.0 / determinant : 0.0;
    const fog_impl_frame frame = {fog_impl_transform_column(volume, 3),
                                  {fog_impl_scale(fog_impl_cross(y, z), scale),
                                   fog_impl_scale(fog_impl_cross(z, x), scale),
                                   fog_impl_scale(fog_impl_cross(x, y), scale)},
                                  is_invertible};
    return frame;
}

FOG_IMPL_INLINE fog_impl_vector fog_impl_frame_direction(const fog_impl_frame *frame,
                                                         const fog_impl_vector direction) {
    return fog_impl_make_vector(fog_impl_dot(frame->rows[0], direction),
                                fog_impl_dot(frame->rows[1], direction),
                                fog_impl_dot(frame->rows[2], direction));
}

FOG_IMPL_INLINE fog_impl_vector fog_impl_frame_point(const fog_impl_frame *frame,
                                                     const fog_impl_vector position) {
    return fog_impl_frame_direction(frame, fog_impl_minus(position, frame->center));
}

/* For the validators: whether each number is finite and in [low, high]. */
static inline bool fog_impl_all_within(const double a, const double b, const double c,
                                       const double low, const double high) {
    return fog_impl_is_finite(a + b + c) && fog_impl_least(a, fog_impl_least(b, c)) >= low &&
           fog_impl_greatest(a, fog_impl_greatest(b, c)) <= high;
}

static inline bool fog_impl_rgb_within(const fog_rgb color, const float high) {
    return fog_impl_all_within((double)color.r, (double)color.g, (double)color.b, 0.0,
                               (double)high);
}

static inline bool fog_impl_is_finite_point(const fog_impl_vector p) {
    return fog_impl_is_finite(p.x + p.y + p.z);
}

#endif
