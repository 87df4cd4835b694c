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

/* The part of `bounds` for which p + t * d, in that space, is in a bounded shape. */
FOG_IMPL_INLINE fog_impl_interval fog_impl_unit_span(const fog_shape shape, const fog_impl_vector p,
                                                     const fog_impl_vector d,
                                                     const fog_impl_interval bounds) {
    const fog_impl_interval line =
        shape == FOG_SHAPE_BOX         ? fog_impl_wide_box_span(p.x, p.y, p.z, d.x, d.y, d.z)
        : shape == FOG_SHAPE_ELLIPSOID ? fog_impl_wide_ellipsoid_span(p.x, p.y, p.z, d.x, d.y, d.z)
        : shape == FOG_SHAPE_CYLINDER  ? fog_impl_wide_cylinder_span(p.x, p.y, p.z, d.x, d.y, d.z)
                                       : fog_impl_wide_cone_span(p.x, p.y, p.z, d.x, d.y, d.z);
    return fog_impl_wide_span_overlap(line, bounds);
}

static inline fog_impl_interval
fog_impl_bounded_span(const fog_shape shape, const fog_impl_vector h, const fog_impl_vector origin,
                      const fog_impl_vector direction, const fog_impl_interval bounds) {
    return fog_impl_unit_span(shape, fog_impl_shrink(origin, h), fog_impl_shrink(direction, h),
                              bounds);
}

FOG_IMPL_INLINE fog_impl_interval fog_impl_shape_span(const fog_shape shape, const fog_vec3 size,
                                                      const fog_impl_vector origin,
                                                      const fog_impl_vector direction,
                                                      const fog_impl_interval bounds) {
    return fog_impl_shape_is_bounded(shape, size)
               ? fog_impl_bounded_span(shape, fog_impl_half_size(size), origin, direction, bounds)
               : fog_impl_wide_span_if(shape == FOG_SHAPE_WORLD, bounds.enter, bounds.leave);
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
