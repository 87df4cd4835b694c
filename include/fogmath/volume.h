/* One volume in the world: placing it, and asking what it holds at a point or along a ray.
 * A bounded volume whose transform cannot be inverted is empty. */
#ifndef FOGMATH_VOLUME_H
#define FOGMATH_VOLUME_H

#include "impl/lanes/support.h"

FOG_IMPL_BEGIN

#include "impl/trace/validate.h"
#include "shape.h"
#include "texture.h"

/* A white box of density 1 and size (2, 2, 2) at the origin, with hard edges and no glow. */
static inline void fog_volume_defaults(fog_volume *volume) {
    const fog_volume defaults = {FOG_SHAPE_BOX,
                                 {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
                                 {2, 2, 2},
                                 {1, {1, 1, 1}, {1, 1, 1}, {0, 0, 0}},
                                 FOG_PROFILE_EXPONENTIAL,
                                 0,
                                 0,
                                 0,
                                 0,
                                 {NULL, 0, 0, 0},
                                 NULL,
                                 NULL,
                                 false,
                                 {1, 1, 1},
                                 {0, 0, 0}};
    *volume = defaults;
}

/* Sets a volume's transform from its centre and three angles in radians.
 *
 *     transform = translation * turn about y * turn about x * turn about z
 *
 * The turns are right-handed, and their order is that of Godot's and Unity's inspectors. */
static inline void fog_volume_place(fog_volume *volume, const fog_vec3 center,
                                    const fog_vec3 angles) {
    const double sx = sin((double)angles.x), cx = cos((double)angles.x);
    const double sy = sin((double)angles.y), cy = cos((double)angles.y);
    const double sz = sin((double)angles.z), cz = cos((double)angles.z);
    const fog_impl_vector columns[4] = {{cy * cz + sy * sx * sz, cx * sz, cy * sx * sz - sy * cz},
                                        {sy * sx * cz - cy * sz, cx * cz, sy * sz + cy * sx * cz},
                                        {sy * cx, -sx, cy * cx},
                                        fog_impl_widen_vector(center)};
    for (size_t i = 0; i < 4; i++) {
        volume->transform[4 * i] = (float)columns[i].x;
        volume->transform[4 * i + 1] = (float)columns[i].y;
        volume->transform[4 * i + 2] = (float)columns[i].z;
        volume->transform[4 * i + 3] = i == 3 ? 1.0f : 0.0f;
    }
}

/* NULL if a volume's settings make sense, or else what is wrong with them. Reads every texel. */
static inline const char *fog_volume_validate(const fog_volume *volume) {
    return fog_impl_volume_validate(volume);
}

/* A world position in a volume's own space, for the functions of shape.h. */
static inline fog_vec3 fog_volume_local(const fog_volume *volume, const fog_vec3 position) {
    const fog_impl_frame frame = fog_impl_frame_of(volume);
    return fog_impl_finite_vector(fog_impl_frame_point(&frame, fog_impl_widen_vector(position)));
}

/* fog_shape_uvw of a world position. */
static inline fog_vec3 fog_volume_uvw(const fog_volume *volume, const fog_vec3 position) {
    const fog_impl_frame frame = fog_impl_frame_of(volume);
    return fog_impl_finite_vector(fog_impl_shape_uvw(
        volume->size, fog_impl_frame_point(&frame, fog_impl_widen_vector(position))));
}

/* fog_shape_signed_distance of a world position. It is in local units, which are the world's unless
 * the transform scales. */
static inline float fog_volume_signed_distance(const fog_volume *volume, const fog_vec3 position) {
    const fog_impl_frame frame = fog_impl_frame_of(volume);
    return fog_impl_finite_float(
        fog_impl_shape_distance(fog_impl_volume_shape(volume, &frame), volume->size,
                                fog_impl_volume_point(&frame, fog_impl_widen_vector(position))));
}

/* fog_shape_chord of a world ray, in world units. */
static inline fog_chord fog_volume_chord(const fog_volume *volume, const fog_ray ray) {
    const fog_impl_frame frame = fog_impl_frame_of(volume);
    const fog_impl_vector offset = fog_impl_minus(fog_impl_widen_vector(ray.origin), frame.center);
    const fog_impl_approach approach = fog_impl_approach_of(
        offset, fog_impl_frame_direction(&frame, offset), volume->size, ray.direction);
    return fog_impl_interval_chord(
        fog_impl_shape_span(fog_impl_volume_shape(volume, &frame), volume->size,
                            fog_impl_frame_direction(&frame, approach.origin),
                            fog_impl_frame_direction(&frame, fog_impl_direction(ray.direction)),
                            approach.skipped, fog_impl_ray_bounds(0.0f, ray.ray_length)));
}

/* What a volume is made of at a world position, after its profile, edge, texture and callback.
 *
 * `up` is the world's height axis. Outside the shape the density is 0 and no callback is made. */
static inline fog_material fog_volume_material(const fog_volume *volume, const fog_vec3 up,
                                               const float time, const fog_vec3 position) {
    fog_material material;
    fog_impl_volume_at(&material, volume, fog_impl_direction(up), time,
                       fog_impl_widen_vector(position));
    return material;
}

FOG_IMPL_END

#endif
