/* One ray in a scene, and the light that falls on each point of it. */
#ifndef FOGMATH_TRACE_VIEW_H
#define FOGMATH_TRACE_VIEW_H

#include "light.h"
#include "mixture.h"

typedef struct {
    const fog_scene *scene;
    fog_material layer_material;
    fog_impl_vector anchor; /* what the rays' origins are measured from */
    fog_impl_vector up, sun_direction;
    double ambient[3], sun_slope;
    size_t shadow_count; /* how many of the layers dim light: all or none */
    bool has_sun;

    fog_impl_vector origin, direction;
    fog_impl_interval bounds;
    double height, slope;
    double sunlight[3]; /* irradiance * phase */
} fog_impl_view;

/* Sets what all rays share. */
static inline void fog_impl_view_open(fog_impl_view *view, const fog_scene *scene) {
    const fog_material material = {1.0f, scene->layer_extinction, scene->layer_albedo, {0, 0, 0}};
    const fog_rgb sun = scene->sun.irradiance;
    view->scene = scene;
    view->anchor = fog_impl_make_vector(0.0, 0.0, 0.0);
    view->layer_material = material;
    view->up = fog_impl_direction(scene->up);
    view->sun_direction = fog_impl_direction(scene->sun.direction);
    view->sun_slope = fog_impl_dot(view->up, view->sun_direction);
    view->shadow_count = scene->shadows ? scene->layer_count : 0;
    view->has_sun = sun.r != 0.0f || sun.g != 0.0f || sun.b != 0.0f;
    fog_impl_widen_rgb(view->ambient, scene->ambient);
}

FOG_IMPL_INLINE void fog_impl_view_aim(fog_impl_view *view, const fog_ray *ray) {
    view->origin = fog_impl_advance(fog_impl_widen_vector(ray->origin), 1.0, view->anchor);
    view->direction = fog_impl_direction(ray->direction);
    view->bounds = fog_impl_ray_bounds(view->scene->start, ray->ray_length);
    view->height = fog_impl_dot(view->up, view->origin);
    view->slope = fog_impl_dot(view->up, view->direction);
    const double phase =
        view->has_sun
            ? fog_impl_wide_henyey_greenstein((double)view->scene->anisotropy,
                                              fog_impl_dot(view->direction, view->sun_direction))
            : 0.0;
    view->sunlight[0] = phase * (double)view->scene->sun.irradiance.r;
    view->sunlight[1] = phase * (double)view->scene->sun.irradiance.g;
    view->sunlight[2] = phase * (double)view->scene->sun.irradiance.b;
}

FOG_IMPL_INLINE bool fog_impl_view_sun_varies(const fog_impl_view *view) {
    return view->has_sun && view->shadow_count > 0 && view->slope != 0.0;
}

FOG_IMPL_INLINE bool fog_impl_view_light_varies(const fog_impl_view *view) {
    return view->scene->light_count > 0 || fog_impl_view_sun_varies(view);
}

/* The layers' optical depth from the point at `t` to the sun, before their colour. */
static inline double fog_impl_view_sun_shadow(const fog_impl_view *view, const double t) {
    return fog_impl_layers_depth(view->scene->layers, view->shadow_count,
                                 view->height + view->slope * t, view->sun_slope,
                                 fog_impl_infinity());
}

FOG_IMPL_INLINE void fog_impl_view_layer_tint(double *tint, const fog_impl_view *view) {
    fog_impl_widen_rgb(tint, view->scene->layer_extinction);
    for (size_t c = 0; c < 3; c++) {
        tint[c] = fabs(tint[c]);
    }
}

static inline void fog_impl_view_add_light(double *light, const fog_impl_view *view,
                                           const double *color, const double scale,
                                           const double shadow) {
    double tint[3], known = 0.0, through = 1.0;
    fog_impl_view_layer_tint(tint, view);
    for (size_t c = 0; c < 3; c++) {
        if (tint[c] * shadow != known) {
            known = tint[c] * shadow;
            through = fog_impl_wide_exp(-known);
        }
        light[c] += color[c] * scale * through;
    }
}

static inline void fog_impl_view_add_point_light(double *light, const fog_impl_view *view,
                                                 const fog_point_light *source, const double t) {
    const fog_impl_flyby flyby = fog_impl_flyby_of(source, view->origin, view->direction);
    const double ahead = flyby.closest - t;
    const double nearness = 1.0 / sqrt(ahead * ahead + flyby.miss * flyby.miss);
    const double height = view->height + view->slope * t;
    const double rise = fog_impl_dot(view->up, fog_impl_widen_vector(source->position)) - height;
    const double shadow = fog_impl_layers_depth(view->scene->layers, view->shadow_count, height,
                                                rise * nearness, 1.0 / nearness);
    const double phase =
        fog_impl_wide_henyey_greenstein((double)view->scene->anisotropy, ahead * nearness);
    double intensity[3];
    fog_impl_widen_rgb(intensity, source->intensity);
    fog_impl_view_add_light(light, view, intensity, phase * nearness * nearness, shadow);
}

/* The light at `t`, weighted by the phase function. Returns fog_impl_view_sun_shadow, or 0. */
FOG_IMPL_INLINE double fog_impl_view_light(double *light, const fog_impl_view *view,
                                           const double t) {
    double shadow = 0.0;
    memcpy(light, view->ambient, sizeof view->ambient);
    if (view->has_sun) {
        shadow = fog_impl_view_sun_shadow(view, t);
        fog_impl_view_add_light(light, view, view->sunlight, 1.0, shadow);
    }
    for (size_t i = 0; i < view->scene->light_count; i++) {
        fog_impl_view_add_point_light(light, view, &view->scene->lights[i], t);
    }
    return shadow;
}

#endif
