/* What a volume, a light and a scene must satisfy. */
#ifndef FOGMATH_TRACE_VALIDATE_H
#define FOGMATH_TRACE_VALIDATE_H

#include "../scalar/layers.h"
#include "planet.h"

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

static inline const char *fog_impl_colors_validate(const fog_rgb extinction, const fog_rgb albedo,
                                                   const fog_rgb emission) {
    if (!fog_impl_rgb_within(extinction, FLT_MAX)) {
        return "extinction must be finite and not negative";
    }
    if (!fog_impl_rgb_within(albedo, 1.0f)) {
        return "albedo must be from 0 to 1";
    }
    return fog_impl_rgb_within(emission, FLT_MAX) ? NULL
                                                  : "emission must be finite and not negative";
}

static inline const char *fog_impl_anisotropy_validate(const float anisotropy) {
    return fog_impl_is_finite((double)anisotropy) && fabsf(anisotropy) < 1.0f
               ? NULL
               : "anisotropy must be between -1 and 1";
}

static inline const char *fog_impl_layer_material_validate(const fog_layer_material m) {
    if (m.phase != FOG_PHASE_HENYEY_GREENSTEIN && m.phase != FOG_PHASE_RAYLEIGH) {
        return "the phase function is unknown";
    }
    const char *const problem = fog_impl_colors_validate(m.extinction, m.albedo, m.emission);
    return problem != NULL ? problem : fog_impl_anisotropy_validate(m.anisotropy);
}

static inline const char *fog_impl_volume_medium_validate(const fog_volume *volume) {
    const fog_material *const m = &volume->material;
    if (!fog_impl_is_finite((double)m->density)) {
        return "density must be finite";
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
    if (!fog_impl_is_finite_vector(volume->texture_scale) ||
        !fog_impl_is_finite_vector(volume->texture_offset)) {
        return "a texture's scale and offset must be finite";
    }
    if (volume->texture_repeats && fog_impl_texels_across(volume) > 16384.0) {
        return "a texture's scale may put at most 16384 texels across its volume";
    }
    return fog_impl_colors_validate(m->extinction, m->albedo, m->emission);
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

static inline const char *fog_impl_volume_validate(const fog_volume *volume) {
    if (volume->shape < FOG_SHAPE_BOX || volume->shape > FOG_SHAPE_WORLD) {
        return "the shape is unknown";
    }
    const char *problem = fog_impl_volume_place_validate(volume);
    problem = problem != NULL ? problem : fog_impl_volume_medium_validate(volume);
    return problem != NULL ? problem : fog_impl_texture_validate(volume->texture);
}

static inline bool fog_impl_is_direction(const fog_vec3 v) {
    const fog_impl_vector p = fog_impl_widen_vector(v);
    return fog_impl_is_finite_point(p) && fog_impl_dot(p, p) > 0.0;
}

static inline const char *fog_impl_point_light_validate(const fog_point_light light) {
    if (!fog_impl_is_finite_point(fog_impl_widen_vector(light.position))) {
        return "a light's position must be finite";
    }
    if (!fog_impl_rgb_within(light.intensity, FLT_MAX)) {
        return "a light's intensity must be finite and not negative";
    }
    return fog_impl_is_finite((double)light.radius) && light.radius >= 0.0f
               ? NULL
               : "a light's radius must be finite and not negative";
}

static inline const char *fog_impl_spot_light_validate(const fog_spot_light spot) {
    const float straight = 3.14159274f;
    if (!fog_impl_is_direction(spot.direction)) {
        return "a spot's direction must be finite and not zero";
    }
    if (!fog_impl_all_within((double)spot.angle, 0.0, 0.0, 0.0, (double)straight) ||
        spot.angle == 0.0f) {
        return "a spot's angle must be above 0 and at most pi radians, which is 180 degrees";
    }
    return fog_impl_all_within((double)spot.inner_angle, 0.0, 0.0, 0.0, (double)spot.angle)
               ? fog_impl_point_light_validate(spot.light)
               : "a spot's inner angle must be from 0 to its angle";
}

static inline const char *fog_impl_scene_settings_validate(const fog_scene *scene) {
    if (!fog_impl_rgb_within(scene->layer_extinction, FLT_MAX)) {
        return "the layers' extinction must be finite and not negative";
    }
    if (!fog_impl_rgb_within(scene->layer_albedo, 1.0f)) {
        return "the layers' albedo must be from 0 to 1";
    }
    if (!fog_impl_is_direction(scene->up)) {
        return "up must be finite and not zero";
    }
    if (!fog_impl_rgb_within(scene->ambient, FLT_MAX)) {
        return "ambient light must be finite and not negative";
    }
    if (!fog_impl_is_direction(scene->sun.direction)) {
        return "the sun's direction must be finite and not zero";
    }
    if (!fog_impl_rgb_within(scene->sun.irradiance, FLT_MAX)) {
        return "the sun's irradiance must be finite and not negative";
    }
    if (!fog_impl_is_finite((double)scene->start + (double)scene->time) || scene->start < 0.0f) {
        return "start and time must be finite, and start not negative";
    }
    /* Variables, because on x87 a float literal may keep more than a float's precision. */
    const float least = 1e-6f, most = 0.1f;
    return fog_impl_all_within((double)scene->tolerance, 0.1, 0.1, (double)least, (double)most)
               ? fog_impl_anisotropy_validate(scene->anisotropy)
               : "tolerance must be from 1e-6 to 0.1";
}

static inline const char *fog_impl_scene_validate(const fog_scene *scene) {
    if ((scene->volumes == NULL && scene->volume_count > 0) ||
        (scene->layers == NULL && scene->layer_count > 0) ||
        (scene->lights == NULL && scene->light_count > 0) ||
        (scene->spots == NULL && scene->spot_count > 0)) {
        return "a list of volumes, layers, lights or spots has a count but is NULL";
    }
    const char *problem = fog_impl_scene_settings_validate(scene);
    for (size_t i = 0; problem == NULL && i < scene->volume_count; i++) {
        problem = fog_impl_volume_validate(&scene->volumes[i]);
    }
    for (size_t i = 0; problem == NULL && i < scene->layer_count; i++) {
        problem = fog_impl_layer_validate_d(fog_impl_widen_layer(scene->layers[i]));
    }
    for (size_t i = 0; problem == NULL && i < scene->light_count; i++) {
        problem = fog_impl_point_light_validate(scene->lights[i]);
    }
    for (size_t i = 0; problem == NULL && i < scene->spot_count; i++) {
        problem = fog_impl_spot_light_validate(scene->spots[i]);
    }
    for (size_t i = 0; problem == NULL && scene->layer_materials != NULL && i < scene->layer_count;
         i++) {
        problem = fog_impl_layer_material_validate(scene->layer_materials[i]);
    }
    return problem != NULL ? problem : fog_impl_planet_scene_validate(scene);
}

#endif
