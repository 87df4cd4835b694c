/* What a volume holds at a point. */
#ifndef FOGMATH_TRACE_VOLUME_H
#define FOGMATH_TRACE_VOLUME_H

#include "../scalar/double.h"
#include "shape.h"
#include "texture.h"

/* The volume's shape, or an unknown one if its transform flattens it. */
FOG_IMPL_INLINE fog_shape fog_impl_volume_shape(const fog_volume *volume,
                                                const fog_impl_frame *frame) {
    return frame->is_invertible || volume->shape == FOG_SHAPE_WORLD ? volume->shape : -1;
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

/* A volume's density and height profile, as a layer whose density may be negative. */
FOG_IMPL_INLINE fog_layer fog_impl_volume_layer(const fog_volume *volume) {
    const fog_layer layer = {volume->material.density, volume->falloff, volume->base,
                             volume->profile};
    return layer;
}

/* Where fog is carved, what is left is a difference, which needs all of a double's digits. */
FOG_IMPL_INLINE double fog_impl_signed_density(const fog_layer layer, const double height,
                                               const bool is_carved) {
    if (layer.falloff == 0.0f && layer.profile == FOG_PROFILE_EXPONENTIAL) {
        return (double)layer.density;
    }
    const fog_layer_d unit = {1.0, (double)layer.falloff, (double)layer.base, layer.profile};
    const double factor = is_carved ? fog_impl_double_layer_extinction(unit, height)
                                    : fog_impl_wide_layer_extinction(unit, height);
    return (double)layer.density * fog_impl_least(factor, FOG_IMPL_ENDLESS);
}

FOG_IMPL_INLINE bool fog_impl_volume_has_edge(const fog_volume *volume) {
    return volume->shape != FOG_SHAPE_WORLD &&
           (volume->soft_edge > 0.0f || volume->edge_fade > 0.0f);
}

/* What a layer is made of, whether or not the scene gives each its own material. */
FOG_IMPL_INLINE fog_layer_material fog_impl_layer_material(const fog_scene *scene,
                                                           const size_t index) {
    const fog_layer_material shared = {scene->layer_extinction,
                                       scene->layer_albedo,
                                       {0, 0, 0},
                                       FOG_PHASE_HENYEY_GREENSTEIN,
                                       scene->anisotropy};
    return scene->layer_materials != NULL ? scene->layer_materials[index] : shared;
}

FOG_IMPL_INLINE double fog_impl_edge_factor(const fog_volume *volume, const double inset) {
    return fog_impl_volume_has_edge(volume)
               ? fog_impl_wide_edge_factor(volume->soft_edge, volume->edge_fade,
                                           fog_impl_as_triple(fog_impl_half_size(volume->size)),
                                           inset)
               : 1.0;
}

/* From the world to where a volume's size fills [-1, 1]^3. An axis with no size stays at 0. */
FOG_IMPL_INLINE fog_impl_frame fog_impl_unit_frame(const fog_volume *volume) {
    const float sizes[3] = {volume->size.x, volume->size.y, volume->size.z};
    fog_impl_frame frame = fog_impl_frame_of(volume);
    for (size_t i = 0; i < 3; i++) {
        frame.rows[i] =
            fog_impl_scale(frame.rows[i], sizes[i] > 0.0f ? 2.0 / (double)sizes[i] : 0.0);
    }
    return frame;
}

/* A texture's coordinate along one axis, from that of the unit frame. Repeats go on through all of
 * a world volume. */
FOG_IMPL_INLINE double fog_impl_texture_coordinate(const fog_volume *volume, const double unit,
                                                   const float scale, const float offset) {
    const double kept = volume->texture_repeats ? unit : fog_impl_clamp(unit, -1.0, 1.0);
    return (0.5 + 0.5 * kept) * (double)scale + (double)offset;
}

/* The most texels that a volume's size holds along an axis, or would if they repeated. */
static inline double fog_impl_texels_across(const fog_volume *volume) {
    const fog_vec3 scale = volume->texture_scale;
    const fog_texture t = volume->texture;
    const double most = fog_impl_greatest(
        fog_impl_greatest(fabs((double)scale.x) * t.width, fabs((double)scale.y) * t.height),
        fabs((double)scale.z) * t.depth);
    return fog_impl_has_texture(t) ? most : 0.0;
}

FOG_IMPL_INLINE double fog_impl_texture_factor(const fog_volume *volume,
                                               const fog_impl_wide_triple p) {
    if (!fog_impl_has_texture(volume->texture)) {
        return 1.0;
    }
    const fog_vec3 scale = volume->texture_scale, offset = volume->texture_offset;
    return fog_impl_texture_sample(
        volume->texture,
        fog_impl_make_vector(fog_impl_texture_coordinate(volume, p.x, scale.x, offset.x),
                             fog_impl_texture_coordinate(volume, p.y, scale.y, offset.y),
                             fog_impl_texture_coordinate(volume, p.z, scale.z, offset.z)),
        volume->texture_repeats);
}

/* The material that a volume's callback makes of a density, at `p` in the unit frame. */
static inline fog_material fog_impl_volume_ask(const fog_volume *volume, const double density,
                                               const fog_impl_wide_triple p, const double inset,
                                               const fog_impl_vector position, const float time) {
    const fog_vec3 unit_size = {2.0f, 2.0f, 2.0f};
    const fog_volume_point point = {
        fog_impl_finite_vector(position),
        fog_impl_finite_vector(fog_impl_shape_uvw(unit_size, fog_impl_make_vector(p.x, p.y, p.z))),
        volume->size,
        fog_impl_finite_vector(fog_impl_transform_column(volume, 3)),
        fog_impl_finite_float(-fog_impl_greatest(inset, 0.0)),
        time};
    fog_material material = volume->material;
    material.density = fog_impl_finite_float(density);
    volume->callback(&material, &point, volume->user);
    return material;
}

/* Returns the density, which stays a double unless a callback has to see it. */
static inline double fog_impl_volume_at(fog_material *material, const fog_volume *volume,
                                        const fog_impl_vector up, const float time,
                                        const fog_impl_vector position) {
    const fog_impl_frame frame = fog_impl_frame_of(volume), unit = fog_impl_unit_frame(volume);
    const double inset =
        -fog_impl_shape_distance(fog_impl_volume_shape(volume, &frame), volume->size,
                                 fog_impl_volume_point(&frame, position));
    *material = volume->material;
    if (inset < 0.0) {
        material->density = 0.0f;
        return 0.0;
    }
    const fog_impl_wide_triple p = fog_impl_as_triple(fog_impl_frame_point(&unit, position));
    const double height = fog_impl_dot(up, fog_impl_minus(position, frame.center));
    const double density = fog_impl_signed_density(fog_impl_volume_layer(volume), height, true) *
                           fog_impl_edge_factor(volume, inset) * fog_impl_texture_factor(volume, p);
    if (volume->callback != NULL) {
        *material = fog_impl_volume_ask(volume, density, p, inset, position, time);
        return (double)material->density;
    }
    material->density = fog_impl_finite_float(density);
    return density;
}

#endif
