/* What a volume holds at a point. */
#ifndef FOGMATH_TRACE_VOLUME_H
#define FOGMATH_TRACE_VOLUME_H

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

#endif
