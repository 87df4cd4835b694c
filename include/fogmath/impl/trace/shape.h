/* Distances and chords of the shapes, in double. */
#ifndef FOGMATH_TRACE_SHAPE_H
#define FOGMATH_TRACE_SHAPE_H

#include "space.h"

typedef fog_impl_wide_span fog_impl_interval;

FOG_IMPL_INLINE fog_impl_vector fog_impl_half_size(const fog_vec3 size) {
    return fog_impl_scale(fog_impl_widen_vector(size), 0.5);
}

FOG_IMPL_INLINE bool fog_impl_shape_is_bounded(const fog_shape shape, const fog_vec3 size) {
    return shape >= FOG_SHAPE_BOX && shape <= FOG_SHAPE_CONE && size.x > 0.0f && size.y > 0.0f &&
           size.z > 0.0f;
}

static inline double fog_impl_shape_distance(const fog_shape shape, const fog_vec3 size,
                                             const fog_impl_vector p) {
    if (!fog_impl_shape_is_bounded(shape, size)) {
        return shape == FOG_SHAPE_WORLD ? -FOG_IMPL_ENDLESS : FOG_IMPL_ENDLESS;
    }
    const fog_impl_vector h = fog_impl_half_size(size);
    switch (shape) {
    case FOG_SHAPE_BOX:
        return fog_impl_wide_box_distance(p.x, p.y, p.z, h.x, h.y, h.z);
    case FOG_SHAPE_ELLIPSOID:
        return fog_impl_wide_ellipsoid_distance(p.x, p.y, p.z, h.x, h.y, h.z);
    case FOG_SHAPE_CYLINDER:
        return fog_impl_wide_cylinder_distance(p.x, p.y, p.z, h.x, h.y, h.z);
    case FOG_SHAPE_CONE:
        return fog_impl_wide_cone_distance(p.x, p.y, p.z, h.x, h.y, h.z);
    default:
        return FOG_IMPL_ENDLESS;
    }
}

/* Into the space where a shape of half size `h` fills [-1, 1]^3. */
FOG_IMPL_INLINE fog_impl_vector fog_impl_shrink(const fog_impl_vector v, const fog_impl_vector h) {
    return fog_impl_make_vector(v.x / h.x, v.y / h.y, v.z / h.z);
}

/* A ray's origin, `skipped` further along it. */
typedef struct {
    fog_impl_vector origin;
    double skipped;
} fog_impl_approach;

/* From far away, a grazing chord is lost in the rounding of the ray's direction. So an origin that
 * is `local` in the space of a shape of this size, and `offset` from it in the ray's, is brought up
 * first. It moves by a float times the direction as given, which in double is exact. */
static inline fog_impl_approach fog_impl_approach_of(const fog_impl_vector offset,
                                                     const fog_impl_vector local,
                                                     const fog_vec3 size,
                                                     const fog_vec3 direction) {
    const fog_impl_vector d = fog_impl_widen_vector(direction), h = fog_impl_half_size(size);
    const double speed2 = fog_impl_dot(d, d);
    const bool is_far = fog_impl_dot(local, local) > 1024.0 * fog_impl_dot(h, h) && speed2 > 0.0;
    const double t =
        is_far ? (double)fog_impl_finite_float(-fog_impl_dot(offset, d) / speed2) : 0.0;
    const fog_impl_approach approach = {fog_impl_advance(offset, t, d), t * sqrt(speed2)};
    return approach;
}

/* The part of `bounds` that is in a shape, for a ray that has come `skipped` to `origin`. */
FOG_IMPL_INLINE fog_impl_interval fog_impl_shape_span(const fog_shape shape, const fog_vec3 size,
                                                      const fog_impl_vector origin,
                                                      const fog_impl_vector direction,
                                                      const double skipped,
                                                      const fog_impl_interval bounds) {
    if (!fog_impl_shape_is_bounded(shape, size)) {
        return fog_impl_wide_span_if(shape == FOG_SHAPE_WORLD, bounds.enter, bounds.leave);
    }
    const fog_impl_vector h = fog_impl_half_size(size);
    const fog_impl_wide_path path = {fog_impl_as_triple(fog_impl_shrink(origin, h)),
                                     fog_impl_as_triple(fog_impl_shrink(direction, h))};
    const fog_impl_interval near_by = fog_impl_wide_shape_span(shape, path);
    const fog_impl_interval whole = {skipped + near_by.enter, skipped + near_by.leave};
    return fog_impl_wide_span_overlap(whole, bounds);
}

FOG_IMPL_INLINE fog_impl_interval fog_impl_ray_bounds(const float start, const float ray_length) {
    const fog_impl_interval bounds = {fog_impl_clamp((double)start, 0.0, FOG_IMPL_ENDLESS),
                                      fog_impl_clamp((double)ray_length, 0.0, FOG_IMPL_ENDLESS)};
    return bounds;
}

static inline float fog_impl_chord_distance(const double t) {
    return (float)(t > (double)FLT_MAX ? fog_impl_infinity() : t);
}

static inline fog_chord fog_impl_interval_chord(const fog_impl_interval span) {
    fog_chord chord = {0.0f, 0.0f, 0.0f};
    if (span.enter < span.leave) {
        chord.enter = fog_impl_chord_distance(span.enter);
        chord.leave = fog_impl_chord_distance(span.leave);
        chord.chord_length = fog_impl_chord_distance(span.leave - span.enter);
    }
    return chord;
}

FOG_IMPL_INLINE double fog_impl_unit_coordinate(const double local, const float size) {
    return size > 0.0f ? fog_impl_clamp(0.5 + local / (double)size, 0.0, 1.0) : 0.5;
}

FOG_IMPL_INLINE fog_impl_vector fog_impl_shape_uvw(const fog_vec3 size, const fog_impl_vector p) {
    return fog_impl_make_vector(fog_impl_unit_coordinate(p.x, size.x),
                                fog_impl_unit_coordinate(p.y, size.y),
                                fog_impl_unit_coordinate(p.z, size.z));
}

#endif
