/* A scene on a planet: what its rays share, and the scalar tracer. Volumes and lamps are left out.
 */
#ifndef FOGMATH_TRACE_PLANET_H
#define FOGMATH_TRACE_PLANET_H

#include "../scalar/planet.h"
#include "mixture.h"
#include "volume.h"

enum { FOG_IMPL_SKY_KEPT_TOPS = 8 };

typedef struct {
    const fog_scene *scene;
    fog_impl_vector up, sun;
    double radius, tolerance;
    double brightest; /* no source exceeds its extinction times this, nor is it below 1 */
    double faintest;  /* the optical depth or transmittance that may be left out */
    double top;       /* of all the layers */
    double tops[FOG_IMPL_SKY_KEPT_TOPS];
    bool has_sun, is_clear[3];
} fog_impl_sky;

static inline fog_layer_d fog_impl_sky_layer(const fog_impl_sky *sky, const size_t index) {
    fog_layer_d layer = fog_impl_widen_layer(sky->scene->layers[index]);
    layer.falloff = fog_impl_greatest(layer.falloff, 0.0);
    return layer;
}

/* The colour of a thick layer without the sun. */
FOG_IMPL_INLINE double fog_impl_sky_glow(const fog_scene *scene, const fog_layer_material *material,
                                         const size_t c) {
    return (double)fog_impl_rgb_channel(&material->albedo, c) *
               (double)fog_impl_rgb_channel(&scene->ambient, c) +
           (double)fog_impl_rgb_channel(&material->emission, c);
}

#include "../lanes/wide.inc"

#define FOG_KERNEL static inline

#include "../formula/sky_panel.inc"
#include "../formula/sky_ray.inc"

#include "../dispatch/sky.inc"

static inline double fog_impl_sky_find_top(const fog_impl_sky *sky, const size_t index) {
    const fog_rgb factors = fog_impl_layer_material(sky->scene, index).extinction;
    const float factor = fmaxf(fabsf(factors.r), fmaxf(fabsf(factors.g), fabsf(factors.b)));
    fog_layer_d layer = fog_impl_sky_layer(sky, index);
    layer.density *= (double)factor;
    return layer.density > 0.0 ? fog_impl_wide_sky_layer_top(layer, sky->radius, sky->faintest)
                               : -sky->radius;
}

static inline double fog_impl_sky_top(const fog_impl_sky *sky, const size_t index) {
    return index < FOG_IMPL_SKY_KEPT_TOPS ? sky->tops[index] : fog_impl_sky_find_top(sky, index);
}

static inline void FOG_FN(planet_block_depths)(double *depths, const fog_layer_d layer,
                                               const FOG_FN(planet_legs) *legs, const double lift,
                                               const size_t count) {
    for (size_t i = 0; i < count; i++) {
        FOG_FN(planet_legs) lifted = legs[i];
        lifted.longer.gap = lifted.shorter.gap = lifted.longer.gap + lift;
        depths[i] = layer.falloff > 0.0 && layer.density > 0.0
                        ? fog_impl_planet_legs_depth(layer, lifted)
                        : fog_impl_wide_planet_legs_depth(layer, lifted);
    }
}

#include "sky.inc"

#include "../lanes/end.inc"

static inline void fog_impl_sky_open(fog_impl_sky *sky, const fog_scene *scene) {
    memset(sky, 0, sizeof *sky);
    sky->scene = scene;
    sky->up = fog_impl_unit(fog_impl_widen_vector(scene->up));
    sky->sun = fog_impl_unit(fog_impl_widen_vector(scene->sun.direction));
    sky->radius = fog_impl_greatest((double)scene->planet_radius, 0.0);
    sky->tolerance = fog_impl_clamp((double)scene->tolerance, 1e-6, 0.1);
    sky->brightest = 1.0;
    for (size_t c = 0; c < 3; c++) {
        const double irradiance = (double)fog_impl_rgb_channel(&scene->sun.irradiance, c);
        sky->has_sun = sky->has_sun || irradiance > 0.0;
        sky->is_clear[c] = true;
        for (size_t i = 0; i < scene->layer_count; i++) {
            const fog_layer_material material = fog_impl_layer_material(scene, i);
            const double peak =
                fog_impl_wide_phase(material.phase, fabsf(material.anisotropy), 1.0);
            sky->brightest = fog_impl_greatest(
                fog_impl_sky_glow(scene, &material, c) + peak * irradiance, sky->brightest);
            sky->is_clear[c] =
                sky->is_clear[c] && fog_impl_rgb_channel(&material.extinction, c) == 0.0f;
        }
    }
    sky->faintest = 0.05 * sky->tolerance / sky->brightest;
    sky->top = -sky->radius;
    for (size_t i = 0; i < scene->layer_count; i++) {
        const double top = fog_impl_sky_find_top(sky, i);
        sky->top = fog_impl_greatest(top, sky->top);
        if (i < FOG_IMPL_SKY_KEPT_TOPS) {
            sky->tops[i] = top;
        }
    }
}

static inline fog_impl_wide_sky_ray fog_impl_sky_aim(const fog_impl_sky *sky,
                                                     const fog_impl_vector origin,
                                                     const fog_impl_vector direction) {
    const fog_impl_vector position = fog_impl_advance(origin, sky->radius, sky->up);
    const double cosine = fog_impl_clamp(fog_impl_dot(direction, sky->sun), -1.0, 1.0);
    const fog_impl_wide_sky_ray ray = {sky->radius,
                                       fog_impl_planet_height(sky->radius, sky->up, origin),
                                       fog_impl_dot(position, direction),
                                       fog_impl_dot(position, sky->sun),
                                       1.0 - cosine,
                                       1.0 + cosine};
    return ray;
}

static inline fog_impl_wide_sky_walk fog_impl_sky_start(const fog_impl_sky *sky) {
    const fog_rgb ambient = sky->scene->ambient;
    const fog_impl_wide_sky_walk walk = {
        {(double)ambient.r, (double)ambient.g, (double)ambient.b}, 0.0, {0.0}, {0.0}};
    return walk;
}

/* The extinction at a point, and the light that it sends against `direction` per unit length. */
static inline void fog_impl_sky_at(double *extinction, double *source, const fog_impl_sky *sky,
                                   const fog_impl_vector point, const fog_impl_vector direction) {
    const fog_impl_wide_sky_ray ray = fog_impl_sky_aim(sky, point, direction);
    const fog_impl_wide_sky_night night = fog_impl_wide_sky_find_night(&ray);
    const fog_impl_wide_sky_walk walk = fog_impl_sky_start(sky);
    fog_impl_wide_sky_samples samples[3];
    fog_impl_wide_sky_sample(samples, sky, &walk, &ray, night, 0.0,
                             fog_impl_wide_sky_is_lit(night, 0.0));
    for (size_t c = 0; c < 3; c++) {
        extinction[c] = samples[c].extinction[0];
        source[c] = samples[c].source[0];
    }
}

/* Moves a ray's origin to where its fog begins, and returns the length of that fog. */
static inline double fog_impl_sky_enter(fog_impl_wide_sky_ray *entered, const fog_impl_sky *sky,
                                        const fog_impl_vector anchor, const fog_ray *ray) {
    const fog_impl_vector origin =
        fog_impl_advance(anchor, 1.0, fog_impl_widen_vector(ray->origin));
    const fog_impl_vector direction = fog_impl_unit(fog_impl_widen_vector(ray->direction));
    const fog_impl_wide_sky_ray whole = fog_impl_sky_aim(sky, origin, direction);
    const fog_impl_wide_sky_roots edges = fog_impl_wide_sky_crossings(&whole, sky->top);
    const double start = fog_impl_greatest((double)sky->scene->start, 0.0);
    const double enter = fog_impl_greatest(fog_impl_least(edges.one, edges.other), start);
    const double leave =
        fog_impl_least((double)ray->ray_length, fog_impl_greatest(edges.one, edges.other));
    *entered = enter > 0.0
                   ? fog_impl_sky_aim(sky, fog_impl_advance(origin, enter, direction), direction)
                   : whole;
    return fog_impl_greatest(leave - enter, 0.0);
}

static inline fog_segment fog_impl_sky_segment(const fog_impl_sky *sky,
                                               const fog_impl_vector anchor, const fog_ray *ray) {
    fog_impl_wide_sky_ray entered;
    const double span = fog_impl_sky_enter(&entered, sky, anchor, ray);
    fog_impl_wide_sky_walk walk = fog_impl_sky_start(sky);
    fog_impl_wide_sky_trace(&walk, sky, &entered, fog_impl_wide_sky_find_night(&entered), span,
                            4096 + 64 * sky->scene->layer_count);
    const fog_segment segment = {fog_impl_finite_rgb(walk.through),
                                 fog_impl_finite_rgb(walk.light)};
    return segment;
}

/* The rays' origins are measured from `anchor`. */
static inline void fog_impl_planet_segments(fog_segment *out, const fog_scene *scene,
                                            const fog_impl_vector anchor, const fog_ray *rays,
                                            const size_t count) {
    fog_impl_sky sky;
    fog_impl_sky_open(&sky, scene);
    for (size_t i = 0; i < count; i++) {
        out[i] = fog_impl_sky_segment(&sky, anchor, &rays[i]);
    }
}

/* What a planet asks of a scene that is valid over flat ground. */
static inline const char *fog_impl_planet_scene_validate(const fog_scene *scene) {
    if (fog_impl_is_finite((double)scene->planet_radius)) {
        if (scene->volume_count > 0) {
            return "a scene on a planet cannot have volumes";
        }
        if (scene->light_count > 0 || scene->spot_count > 0) {
            return "a scene on a planet cannot have point or spot lights";
        }
    }
    return fog_impl_planet_validate(scene->layers, scene->layer_count, scene->planet_radius);
}

#endif
