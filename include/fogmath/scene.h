/* The fog of a whole scene: volumes and layers together, and the light that they scatter.
 *
 * Extinction is the sum over all of them, clamped at 0 at each point. Its albedo is the mean of
 * those with positive density, by weight. Emission is their sum, which carving leaves alone. */
#ifndef FOGMATH_SCENE_H
#define FOGMATH_SCENE_H

#include "impl/trace/sweep.h"
#include "layer.h"

/* No fog, y up, and white ambient light alone. Layers are white and grey in extinction, and shadow
 * the lights. The tolerance is 1e-4. */
static inline void fog_scene_defaults(fog_scene *scene) {
    const fog_scene defaults = {
        NULL, 0, NULL, 0,    {1, 1, 1}, {1, 1, 1}, {0, 1, 0}, {1, 1, 1}, {{0, 1, 0}, {0, 0, 0}},
        NULL, 0, 0,    true, 0,         0,         1e-4f};
    *scene = defaults;
}

static inline bool fog_impl_is_direction(const fog_vec3 v) {
    const fog_impl_vector p = fog_impl_widen_vector(v);
    return fog_impl_is_finite_point(p) && fog_impl_dot(p, p) > 0.0;
}

/* NULL if a light's settings make sense, or else what is wrong with them. */
static inline const char *fog_point_light_validate(const fog_point_light light) {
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
    if (!fog_impl_is_finite((double)scene->anisotropy) || fabsf(scene->anisotropy) >= 1.0f) {
        return "anisotropy must be between -1 and 1";
    }
    if (!fog_impl_is_finite((double)scene->start + (double)scene->time) || scene->start < 0.0f) {
        return "start and time must be finite, and start not negative";
    }
    /* Variables, because on x87 a float literal may keep more than a float's precision. */
    const float least = 1e-6f, most = 0.1f;
    return fog_impl_all_within((double)scene->tolerance, 0.1, 0.1, (double)least, (double)most)
               ? NULL
               : "tolerance must be from 1e-6 to 0.1";
}

/* NULL if a scene and everything in it make sense, or else the first thing that is wrong. */
static inline const char *fog_scene_validate(const fog_scene *scene) {
    if ((scene->volumes == NULL && scene->volume_count > 0) ||
        (scene->layers == NULL && scene->layer_count > 0) ||
        (scene->lights == NULL && scene->light_count > 0)) {
        return "a list of volumes, layers or lights has a count but is NULL";
    }
    const char *problem = fog_impl_scene_settings_validate(scene);
    for (size_t i = 0; problem == NULL && i < scene->volume_count; i++) {
        problem = fog_volume_validate(&scene->volumes[i]);
    }
    for (size_t i = 0; problem == NULL && i < scene->layer_count; i++) {
        problem = fog_layer_validate(scene->layers[i]);
    }
    for (size_t i = 0; problem == NULL && i < scene->light_count; i++) {
        problem = fog_point_light_validate(scene->lights[i]);
    }
    return problem;
}

/* The fog at a world position. */
static inline fog_medium fog_scene_medium(const fog_scene *scene, const fog_vec3 position) {
    const fog_impl_vector point = fog_impl_widen_vector(position);
    fog_impl_mixture mixture = fog_impl_mixture_empty();
    fog_impl_view view;
    fog_impl_view_open(&view, scene);
    for (size_t i = 0; i < scene->volume_count; i++) {
        fog_material material;
        const double density =
            fog_impl_volume_at(&material, &scene->volumes[i], view.up, scene->time, point);
        fog_impl_mixture_add(&mixture, &material, density);
    }
    for (size_t i = 0; i < scene->layer_count; i++) {
        const double density =
            fog_impl_signed_density(scene->layers[i], fog_impl_dot(view.up, point));
        fog_impl_mixture_add(&mixture, &view.layer_material, fog_impl_greatest(density, 0.0));
    }
    double extinction[3], scattering[3];
    for (size_t c = 0; c < 3; c++) {
        extinction[c] = fog_impl_mixture_extinction(&mixture, c);
        scattering[c] = fog_impl_mixture_scattering(&mixture, c);
    }
    const fog_medium medium = {fog_impl_finite_rgb(extinction), fog_impl_finite_rgb(scattering),
                               fog_impl_finite_rgb(mixture.emission)};
    return medium;
}

/* fog_scene_segment for `count` rays, with the same results. Each run of 32 shares the search for
 * volumes, so pass neighbours in order, such as a row of pixels. */
static inline void fog_scene_segments(fog_segment *out, const fog_scene *scene, const fog_ray *rays,
                                      const size_t count) {
    fog_impl_shortlist list;
    fog_impl_trace trace;
    fog_impl_order order;
    order.count = 0;
    fog_impl_view_open(&trace.view, scene);
    for (size_t first = 0; first < count; first += FOG_IMPL_BUNDLE_RAYS) {
        const size_t end =
            count - first < FOG_IMPL_BUNDLE_RAYS ? count : first + FOG_IMPL_BUNDLE_RAYS;
        fog_impl_shortlist_fill(&list, &trace.view, rays + first, end - first);
        for (size_t i = first; i < end; i++) {
            out[i] = fog_impl_sweep_ray(&trace, &list, &order, &rays[i]);
        }
    }
}

/* The transmittance and in-scattered light of a ray, from scene->start to its length.
 *
 * The ray is split wherever it crosses a boundary. Each piece is integrated in closed form if it
 * has one, and otherwise by quadrature, which holds
 *
 *     |error of transmittance| <= tolerance      |error of in_scatter| <= tolerance * max(1, it)
 *
 * unless a callback has detail finer than about 1/32 of its volume's diagonal or, in a world
 * volume, 1/16 of its distance. The ray may be infinite, and the scene may have any number of
 * volumes. Light too bright for a float is FLT_MAX. Uses about 55 KiB of stack. */
static inline fog_segment fog_scene_segment(const fog_scene *scene, const fog_ray ray) {
    fog_segment segment;
    fog_scene_segments(&segment, scene, &ray, 1);
    return segment;
}

#endif
