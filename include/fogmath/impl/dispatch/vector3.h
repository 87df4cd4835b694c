/* Three-component geometry in double, for set-up work and single rays. */
#ifndef FOGMATH_DISPATCH_VECTOR3_H
#define FOGMATH_DISPATCH_VECTOR3_H

#include "../../pass_types.h"
#include "../lanes/support.h"

static inline fog_impl_vector fog_impl_make_vector(const double x, const double y, const double z) {
    const fog_impl_vector v = {x, y, z};
    return v;
}

static inline fog_impl_vector fog_impl_widen_vector(const fog_vec3 v) {
    return fog_impl_make_vector((double)v.x, (double)v.y, (double)v.z);
}

static inline fog_vec3 fog_impl_narrow_vector(const fog_impl_vector v) {
    const fog_vec3 narrow = {(float)v.x, (float)v.y, (float)v.z};
    return narrow;
}

static inline fog_impl_vector fog_impl_scale(const fog_impl_vector v, const double factor) {
    return fog_impl_make_vector(v.x * factor, v.y * factor, v.z * factor);
}

/* a + factor * b */
static inline fog_impl_vector fog_impl_advance(const fog_impl_vector a, const double factor,
                                               const fog_impl_vector b) {
    return fog_impl_make_vector(a.x + factor * b.x, a.y + factor * b.y, a.z + factor * b.z);
}

static inline double fog_impl_dot(const fog_impl_vector a, const fog_impl_vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline fog_impl_vector fog_impl_cross(const fog_impl_vector a, const fog_impl_vector b) {
    return fog_impl_make_vector(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z,
                                a.x * b.y - a.y * b.x);
}

static inline double fog_impl_norm(const fog_impl_vector v) {
    return sqrt(fog_impl_dot(v, v));
}

/* The zero vector stays zero. */
static inline fog_impl_vector fog_impl_unit(const fog_impl_vector v) {
    const double norm = fog_impl_norm(v);
    return norm > 0.0 ? fog_impl_make_vector(v.x / norm, v.y / norm, v.z / norm) : v;
}

static inline bool fog_impl_is_finite_vector(const fog_vec3 v) {
    return fog_impl_is_finite((double)v.x) && fog_impl_is_finite((double)v.y) &&
           fog_impl_is_finite((double)v.z);
}

static inline fog_impl_vector fog_impl_transform(const fog_impl_basis *m, const fog_impl_vector v) {
    return fog_impl_advance(fog_impl_advance(fog_impl_scale(m->x, v.x), v.y, m->y), v.z, m->z);
}

/* Inverts the matrix with rows a, b and c. False, with nothing written, if it is singular. */
static inline bool fog_impl_invert_rows(fog_impl_basis *inverse, const fog_impl_vector a,
                                        const fog_impl_vector b, const fog_impl_vector c) {
    const double determinant = fog_impl_dot(a, fog_impl_cross(b, c));
    if (fabs(determinant) <= 1e-12 * fog_impl_norm(a) * fog_impl_norm(b) * fog_impl_norm(c)) {
        return false;
    }
    inverse->x = fog_impl_scale(fog_impl_cross(b, c), 1.0 / determinant);
    inverse->y = fog_impl_scale(fog_impl_cross(c, a), 1.0 / determinant);
    inverse->z = fog_impl_scale(fog_impl_cross(a, b), 1.0 / determinant);
    return true;
}

#endif
