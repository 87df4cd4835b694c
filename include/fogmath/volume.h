/* One volume in the world: placing it, and asking what it holds at a point or along a ray.
 * A bounded volume whose transform cannot be inverted is empty. */
#ifndef FOGMATH_VOLUME_H
#define FOGMATH_VOLUME_H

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
                                 NULL};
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

static inline const char *fog_impl_volume_place_validate(const fog_volume *volume) {
    const float *const m = volume->transform;
    for (size_t i = 0; i < 4; i++) {
        if (!fog_impl_is_finite_point(fog_impl_transform_column(volume, i))) {
            return "the transform must be finite";
        }
        if (m[4 * i + 3] != (i == 3 ? 1.0f : 0.0f)) {
            return "the transform must be affine and column-major, with a last row of 0, 0, 0, 1";
        }
    }
    if (!fog_impl_frame_of(volume).is_invertible) {
        return "the transform must be invertible";
    }
    const bool has_size = fog_impl_is_finite_point(fog_impl_widen_vector(volume->size)) &&
                          fog_impl_shape_is_bounded(FOG_SHAPE_BOX, volume->size);
    return has_size ? NULL : "size must be finite and positive";
}

static inline const char *fog_impl_volume_medium_validate(const fog_volume *volume) {
    if (!fog_impl_is_finite((double)volume->material.density)) {
        return "density must be finite";
    }
    if (!fog_impl_rgb_within(volume->material.extinction, FLT_MAX)) {
        return "extinction must be finite and not negative";
    }
    if (!fog_impl_rgb_within(volume->material.albedo, 1.0f)) {
        return "albedo must be from 0 to 1";
    }
    if (!fog_impl_rgb_within(volume->material.emission, FLT_MAX)) {
        return "emission must be finite and not negative";
    }
    if (volume->profile < FOG_PROFILE_EXPONENTIAL || volume->profile > FOG_PROFILE_RAMP) {
        return "the profile is unknown";
    }
    if (!fog_impl_is_finite((double)volume->falloff + (double)volume->base)) {
        return "falloff and base must be finite";
    }
    if (!fog_impl_all_within((double)volume->soft_edge, (double)volume->edge_fade, 0.0, 0.0,
                             (double)FLT_MAX)) {
        return "the soft edge and the edge fade must be finite and not negative";
    }
    return NULL;
}

static inline const char *fog_impl_texture_validate(const fog_texture texture) {
    if (texture.values == NULL) {
        return NULL;
    }
    if (!fog_impl_has_texture(texture)) {
        return "a texture needs at least one texel each way";
    }
    for (size_t i = 0; i < (size_t)texture.width * texture.height * texture.depth; i++) {
        if (!fog_impl_is_finite((double)texture.values[i])) {
            return "a texture's values must be finite";
        }
    }
    return NULL;
}

/* NULL if a volume's settings make sense, or else what is wrong with them. Reads every texel. */
static inline const char *fog_volume_validate(const fog_volume *volume) {
    if (volume->shape < FOG_SHAPE_BOX || volume->shape > FOG_SHAPE_WORLD) {
        return "the shape is unknown";
    }
    const char *problem = fog_impl_volume_place_validate(volume);
    problem = problem != NULL ? problem : fog_impl_volume_medium_validate(volume);
    return problem != NULL ? problem : fog_impl_texture_validate(volume->texture);
}

/* The volume's shape, or an unknown one if its transform flattens it. */
FOG_IMPL_INLINE fog_shape fog_impl_volume_shape(const fog_volume *volume,
                                                const fog_impl_frame *frame) {
    return frame->is_invertible || volume->shape == FOG_SHAPE_WORLD ? volume->shape : -1;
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

/* A point's local coordinates, kept within the range of a float so that no square overflows. */
FOG_IMPL_INLINE fog_impl_vector fog_impl_volume_point(const fog_impl_frame *frame,
                                                      const fog_impl_vector position) {
    const fog_impl_vector p = fog_impl_frame_point(frame, position);
    const double limit = (double)FLT_MAX;
    return fog_impl_make_vector(fog_impl_clamp(p.x, -limit, limit),
                                fog_impl_clamp(p.y, -limit, limit),
                                fog_impl_clamp(p.z, -limit, limit));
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
    return fog_impl_interval_chord(
        fog_impl_shape_span(fog_impl_volume_shape(volume, &frame), volume->size,
                            fog_impl_frame_point(&frame, fog_impl_widen_vector(ray.origin)),
                            fog_impl_frame_direction(&frame, fog_impl_direction(ray.direction)),
                            fog_impl_ray_bounds(0.0f, ray.ray_length)));
}

/* A volume's density and height profile, as a layer whose density may be negative. */
FOG_IMPL_INLINE fog_layer fog_impl_volume_layer(const fog_volume *volume) {
    const fog_layer layer = {volume->material.density, volume->falloff, volume->base,
                             volume->profile};
    return layer;
}

FOG_IMPL_INLINE double fog_impl_signed_density(const fog_layer layer, const double height) {
    if (layer.falloff == 0.0f && layer.profile == FOG_PROFILE_EXPONENTIAL) {
        return (double)layer.density;
    }
    const fog_layer_d unit = {1.0, (double)layer.falloff, (double)layer.base, layer.profile};
    const double factor = fog_impl_wide_layer_extinction(unit, height);
    return (double)layer.density * fog_impl_least(factor, FOG_IMPL_ENDLESS);
}

FOG_IMPL_INLINE bool fog_impl_volume_has_edge(const fog_volume *volume) {
    return volume->shape != FOG_SHAPE_WORLD &&
           (volume->soft_edge > 0.0f || volume->edge_fade > 0.0f);
}

static inline double fog_impl_edge_factor(const fog_volume *volume, const double signed_distance) {
    const double soft = fog_impl_wide_soft_edge(signed_distance, (double)volume->soft_edge);
    if (!(volume->edge_fade > 0.0f)) {
        return soft;
    }
    const fog_impl_vector h = fog_impl_half_size(volume->size);
    const double inset = -signed_distance / fog_impl_least(h.x, fog_impl_least(h.y, h.z));
    return soft * pow(fog_impl_clamp(inset, 0.0, 1.0), (double)volume->edge_fade);
}

/* The density at a point known to be inside, which is `height` above the centre. The colours go to
 * `material`. The density stays a double unless a callback has to see it. */
static inline double fog_impl_volume_shade(fog_material *material, const fog_volume *volume,
                                           const fog_impl_vector local,
                                           const fog_impl_vector position, const double height,
                                           const float time) {
    const bool has_edge = fog_impl_volume_has_edge(volume);
    const double signed_distance =
        has_edge || volume->callback != NULL
            ? fog_impl_least(fog_impl_shape_distance(volume->shape, volume->size, local), 0.0)
            : 0.0;
    double density = fog_impl_signed_density(fog_impl_volume_layer(volume), height);
    if (has_edge) {
        density *= fog_impl_edge_factor(volume, signed_distance);
    }
    if (fog_impl_has_texture(volume->texture)) {
        density *=
            fog_impl_texture_sample(volume->texture, fog_impl_shape_uvw(volume->size, local));
    }
    *material = volume->material;
    material->density = fog_impl_finite_float(density);
    if (volume->callback != NULL) {
        const fog_volume_point point = {
            fog_impl_finite_vector(position),
            fog_impl_finite_vector(fog_impl_shape_uvw(volume->size, local)),
            volume->size,
            fog_impl_finite_vector(fog_impl_transform_column(volume, 3)),
            fog_impl_finite_float(signed_distance),
            time};
        volume->callback(material, &point, volume->user);
        density = (double)material->density;
    }
    return fog_impl_clamp(density, -FOG_IMPL_CAP, FOG_IMPL_CAP);
}

static inline double fog_impl_volume_at(fog_material *material, const fog_volume *volume,
                                        const fog_impl_vector up, const float time,
                                        const fog_impl_vector position) {
    const fog_impl_frame frame = fog_impl_frame_of(volume);
    const fog_impl_vector local = fog_impl_volume_point(&frame, position);
    if (fog_impl_shape_distance(fog_impl_volume_shape(volume, &frame), volume->size, local) > 0.0) {
        *material = volume->material;
        material->density = 0.0f;
        return 0.0;
    }
    const double height = fog_impl_dot(up, fog_impl_minus(position, frame.center));
    return fog_impl_volume_shade(material, volume, local, position, height, time);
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

#endif
