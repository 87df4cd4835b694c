/* One ray in a scene, and the light that falls evenly along it. */
#ifndef FOGMATH_TRACE_VIEW_H
#define FOGMATH_TRACE_VIEW_H

#include "light.h"
#include "mixture.h"
#include "volume.h"

/* `direction` has unit length, except toward a lamp with a radius. */
typedef struct {
    fog_impl_vector origin, direction;
    double ray_length;
} fog_impl_ray;

typedef struct fog_impl_view fog_impl_view;

/* The volumes' and layers' optical depth along the way to a light, for each channel. It is a ray of
 * its own, so this stands for what sweep.h defines. Returns the cuts and panels that it took. */
typedef uint32_t (*fog_impl_shadow_tracer)(double *optical_depth, const fog_impl_view *view,
                                           const fog_impl_ray *ray);

struct fog_impl_view {
    const fog_scene *scene;
    double tolerance;
    fog_impl_vector up, sun_direction;
    double sun_slope;
    double phase_peak;                   /* the greatest value of any phase function in the scene */
    size_t shadow_count;                 /* how many of the layers dim light: all or none */
    fog_impl_shadow_tracer trace_shadow; /* NULL unless volumes do */
    bool is_shadow;                      /* if so only transmittance is wanted */

    fog_impl_vector origin, direction;
    fog_impl_interval bounds;
    double height, slope;
    bool is_carved;
    double light[3];     /* ambient, and the sun's if that is the same for all of the ray's fog */
    size_t first_source; /* 0 if the sun is left as a source of its own, and 1 if not */
};

/* Sets what all rays share. */
static inline void fog_impl_view_open(fog_impl_view *view, const fog_scene *scene,
                                      const fog_impl_shadow_tracer trace_shadow) {
    view->scene = scene;
    view->tolerance = fog_impl_clamp((double)scene->tolerance, 1e-6, 0.1);
    view->up = fog_impl_direction(scene->up);
    view->sun_direction = fog_impl_direction(scene->sun.direction);
    view->sun_slope = fog_impl_dot(view->up, view->sun_direction);
    view->shadow_count = scene->shadows ? scene->layer_count : 0;
    view->trace_shadow = scene->volume_shadows && scene->volume_count > 0 ? trace_shadow : NULL;
    view->is_shadow = false;
    view->phase_peak = fog_impl_wide_phase_lobe((double)scene->anisotropy, 0.0);
    for (size_t i = 0; scene->layer_materials != NULL && i < scene->layer_count; i++) {
        const fog_layer_material *const own = &scene->layer_materials[i];
        view->phase_peak = fog_impl_greatest(
            fog_impl_wide_phase_of_turns(own->phase, own->anisotropy, 0.0, 0.0), view->phase_peak);
    }
}

/* The sun is source 0, then come the point lights, and then the spots. */
FOG_IMPL_INLINE size_t fog_impl_source_count(const fog_impl_view *view) {
    return 1 + view->scene->light_count + view->scene->spot_count;
}

/* The layers' optical depth along the way to a light, for each channel. */
static inline void fog_impl_layers_shadow(double *optical_depth, const fog_impl_view *view,
                                          const double height, const double slope,
                                          const double distance) {
    optical_depth[0] = optical_depth[1] = optical_depth[2] = 0.0;
    for (size_t i = 0; i < view->shadow_count; i++) {
        const fog_rgb tint = fog_impl_layer_material(view->scene, i).extinction;
        const double own =
            fog_impl_layer_depth(view->scene->layers[i], height, slope, 0.0, distance);
        optical_depth[0] += own * (double)fabsf(tint.r);
        optical_depth[1] += own * (double)fabsf(tint.g);
        optical_depth[2] += own * (double)fabsf(tint.b);
    }
}

static inline void fog_impl_view_add_sun(fog_impl_view *view) {
    const double phase = fog_impl_wide_henyey_greenstein(
        (double)view->scene->anisotropy, fog_impl_dot(view->direction, view->sun_direction));
    double shadow[3], irradiance[3];
    fog_impl_layers_shadow(shadow, view, view->height, view->sun_slope, fog_impl_infinity());
    fog_impl_widen_rgb(irradiance, view->scene->sun.irradiance);
    for (size_t c = 0; c < 3; c++) {
        view->light[c] += irradiance[c] * phase * fog_impl_wide_exp(-shadow[c]);
    }
}

/* At the part of a ray that is within a window of distances. */
FOG_IMPL_INLINE void fog_impl_view_aim(fog_impl_view *view, const fog_impl_ray *ray,
                                       const fog_impl_interval window) {
    const fog_scene *const scene = view->scene;
    view->origin = ray->origin;
    view->direction = ray->direction;
    view->bounds.enter = fog_impl_greatest((double)scene->start, window.enter);
    view->bounds.leave = fog_impl_least(ray->ray_length, window.leave);
    view->height = fog_impl_dot(view->up, view->origin);
    view->slope = fog_impl_dot(view->up, view->direction);
    fog_impl_widen_rgb(view->light, scene->ambient);
    const bool has_sun = fog_impl_rgb_peak(scene->sun.irradiance) > 0.0;
    const bool is_even = scene->layer_materials == NULL && view->trace_shadow == NULL &&
                         (view->shadow_count == 0 || view->slope == 0.0);
    view->first_source = has_sun && !is_even ? 0 : 1;
    if (has_sun && is_even) {
        fog_impl_view_add_sun(view);
    }
}

#endif
