/* The shapes of volumes, in their own space: centred on the origin, with `size` their full extent.
 * A shape with a size that is not positive is empty, unless it is the world. */
#ifndef FOGMATH_SHAPE_H
#define FOGMATH_SHAPE_H

#include "impl/lanes/support.h"

FOG_IMPL_BEGIN

#include "impl/trace/shape.h"

/* Distance from a point to a shape's surface, negative inside, and continuous everywhere.
 *
 * Exact for a box, a sphere, and a round cylinder or cone. The distance to an ellipse has no closed
 * form, so for the other shapes it is an estimate with the right sign, which inside never exceeds
 * the true depth. -FLT_MAX in the world, and FLT_MAX for an empty shape. */
static inline float fog_shape_signed_distance(const fog_shape shape, const fog_vec3 size,
                                              const fog_vec3 local) {
    return fog_impl_finite_float(
        fog_impl_shape_distance(shape, size, fog_impl_widen_vector(local)));
}

/* Coordinates that run from 0 to 1 across a shape's size, and stay there beyond it.
 *
 *     uvw = clamp(1/2 + local / size, 0, 1) */
static inline fog_vec3 fog_shape_uvw(const fog_vec3 size, const fog_vec3 local) {
    return fog_impl_finite_vector(fog_impl_shape_uvw(size, fog_impl_widen_vector(local)));
}

/* The part of a ray that lies in a shape.
 *
 * The ray may start inside, and may be infinite. One that runs along a face is inside, and one that
 * touches at a single point misses. */
static inline fog_chord fog_shape_chord(const fog_shape shape, const fog_vec3 size,
                                        const fog_ray ray) {
    const fog_impl_vector origin = fog_impl_widen_vector(ray.origin);
    const fog_impl_approach approach = fog_impl_approach_of(origin, origin, size, ray.direction);
    return fog_impl_interval_chord(
        fog_impl_shape_span(shape, size, approach.origin, fog_impl_direction(ray.direction),
                            approach.skipped, fog_impl_ray_bounds(0.0f, ray.ray_length)));
}

/* The factor on density that softens a shape's edge, inward from its surface.
 *
 *     factor = smoothstep(0, width, -signed_distance)
 *
 * A width of 0 or less gives a hard edge: 1 on the surface and inside. */
static inline float fog_soft_edge(const float signed_distance, const float width) {
    return (float)fog_impl_wide_soft_edge((double)signed_distance, (double)width);
}

FOG_IMPL_END

#endif
