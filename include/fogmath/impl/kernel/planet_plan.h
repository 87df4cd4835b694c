/* A layer or a scene on a planet, made ready for lanes of floats. */
#ifndef FOGMATH_KERNEL_PLANET_PLAN_H
#define FOGMATH_KERNEL_PLANET_PLAN_H

#include "../trace/planet.h"
#include "base2_plan.h"
#include "pass_span.h"

enum { FOG_IMPL_PLANET_BLOCK = 8 }; /* vectors */

typedef struct {
    fog_layer_d layer;
    double radius, start;
    double range; /* the greatest |height| of a ray that lanes can serve, or -1 for none */
} fog_impl_planet_plan;

/* The change of height that can change optical depth by its own size: a scale height or, in a dense
 * ramp, the dip that makes a grazing ray opaque. */
static inline double fog_impl_planet_detail(const fog_layer_d layer, const double radius) {
    const double steepness = layer.density * layer.falloff;
    return layer.profile == FOG_PROFILE_RAMP
               ? fmin(0.5 / cbrt(steepness * steepness * radius), 1.0 / layer.falloff)
               : 1.0 / layer.falloff;
}

/* Pairs of floats place a ray to 2e-14 of height * (1 + height / radius), which must stay below
 * 1e-6 of the layer's detail. */
static inline fog_impl_planet_plan fog_impl_plan_planet(const fog_layer layer, const double radius,
                                                        const float start) {
    fog_impl_planet_plan plan = {fog_impl_widen_layer(layer), radius, (double)start, -1.0};
    const double density = plan.layer.density, falloff = plan.layer.falloff;
    if (plan.radius >= 1e-6 && plan.radius <= 1e15 && density >= 1e-18 && density <= 1e9 &&
        falloff >= 1e-15 && falloff <= 1e9) {
        const double size = 5e7 * fog_impl_planet_detail(plan.layer, plan.radius);
        const double range = fmin(fmin(size, sqrt(size * plan.radius)), 1e15);
        plan.range = fabs(plan.layer.base) <= range ? range : -1.0;
    }
    return plan;
}

static inline float fog_impl_planet_ray_depth(const fog_impl_planet_plan *plan,
                                              const fog_impl_ray_arrays *rays, const size_t i) {
    return (float)fog_impl_planet_layer_depth(plan->layer, plan->radius, (double)rays->height[i],
                                              (double)rays->slope[i], plan->start,
                                              (double)rays->ray_length[i]);
}

/* Sets the heights and slopes of `count` pixels from the span's first. */
static inline void fog_impl_place_span(double *heights, fog_impl_span *span, const fog_pass *pass,
                                       const size_t count) {
    const fog_impl_vector up = fog_impl_unit(fog_impl_widen_vector(pass->up));
    const double y = fog_impl_pixel_centre(span->row, pass->height);
    fog_impl_planet_place place = {0.0, up};
    for (size_t i = 0; i < count; i++) {
        const fog_impl_vector pixel =
            fog_impl_make_vector(fog_impl_pixel_centre(span->column + i, pass->width), y, 1.0);
        if (i == 0 || pass->camera.impl.is_orthographic) {
            place = fog_impl_place_on_planet((double)pass->planet_radius, up,
                                             fog_impl_transform(&pass->camera.impl.origin, pixel));
        }
        const fog_impl_vector step = fog_impl_transform(&pass->camera.impl.step, pixel);
        heights[i] = place.height;
        span->slope[i] = (float)(fog_impl_dot(step, place.up) / fog_impl_norm(step));
    }
}

typedef struct {
    fog_impl_sky sky;
    double range; /* the greatest |height| at which lanes can enter, or -1 for none */
    double floor; /* the least height at which they can, before a density leaves their range */
    double core;  /* the least distance from the centre that their one rule allows */
} fog_impl_sky_plan;

/* Lanes hold a height to 5e-7 of the one at which its ray entered. That must stay below the
 * tolerance times each layer's detail. */
static inline void fog_impl_plan_sky(fog_impl_sky_plan *plan, const fog_scene *scene) {
    const fog_impl_sky *sky = &plan->sky;
    fog_impl_sky_open(&plan->sky, scene);
    bool fits = sky->tolerance > 9e-5 && sky->brightest < 1e10 && sky->radius >= 1e-6 &&
                sky->radius <= 1e15;
    plan->range = 1e15;
    plan->floor = -1e15;
    plan->core = 0.0;
    for (size_t i = 0; i < scene->layer_count; i++) {
        const fog_layer_d layer = fog_impl_sky_layer(sky, i);
        const fog_rgb factors = fog_impl_layer_material(scene, i).extinction;
        fits = fits && layer.density <= 1e9 && fog_impl_rgb_within(factors, 1e6f);
        if (layer.falloff > 0.0 && layer.density > 0.0) {
            fog_layer_d seen = layer; /* bright light shows a shallower dip */
            seen.density *= sky->brightest * (double)fmaxf(factors.r, fmaxf(factors.g, factors.b));
            const double range = 2e6 * sky->tolerance * fog_impl_planet_detail(seen, sky->radius);
            plan->range = fog_impl_least(range, plan->range);
            if (layer.profile == FOG_PROFILE_EXPONENTIAL) {
                plan->floor = fog_impl_greatest(layer.base - 18.0 / layer.falloff, plan->floor);
            }
            plan->core = fog_impl_greatest(9.0 / layer.falloff, plan->core);
            fits = fits && fabs(layer.base) <= range && layer.falloff <= 1e9;
        }
    }
    plan->range = fits && plan->core <= sky->radius ? plan->range : -1.0;
}

static inline bool fog_impl_sky_fits_lanes(const fog_impl_sky_plan *plan,
                                           const fog_impl_wide_sky_ray *ray, const double span) {
    const double radius = ray->planet_radius + ray->height;
    const double to_lowest = fog_impl_clamp(-ray->along, 0.0, span);
    const double lowest2 = radius * radius + to_lowest * (2.0 * ray->along + to_lowest);
    return fabs(ray->height) <= plan->range && ray->height >= plan->floor &&
           lowest2 >= plan->core * plan->core;
}

#endif
