/* A layer on a planet, made ready for lanes of floats. */
#ifndef FOGMATH_KERNEL_PLANET_PLAN_H
#define FOGMATH_KERNEL_PLANET_PLAN_H

#include "../scalar/planet.h"
#include "base2_plan.h"

enum { FOG_IMPL_PLANET_BLOCK = 8 }; /* vectors */

typedef struct {
    fog_layer_d layer;
    double radius, start;
    double range; /* the greatest |height| of a ray that lanes can serve, or -1 for none */
} fog_impl_planet_plan;

/* Pairs of floats place a ray to 2e-14 of height * (1 + height / radius). That must stay below 1e-6
 * of the height over which optical depth changes by its own size: a scale height or, in a dense
 * ramp, the dip that makes a grazing ray opaque. */
static inline fog_impl_planet_plan fog_impl_plan_planet(const fog_layer layer, const float radius,
                                                        const float start) {
    fog_impl_planet_plan plan = {fog_impl_widen_layer(layer), (double)radius, (double)start, -1.0};
    const double density = plan.layer.density, falloff = plan.layer.falloff;
    if (plan.radius >= 1e-6 && plan.radius <= 1e15 && density >= 1e-18 && density <= 1e9 &&
        falloff >= 1e-15 && falloff <= 1e9) {
        const double dip = layer.profile == FOG_PROFILE_RAMP
                               ? 0.5 / cbrt(density * density * falloff * falloff * plan.radius)
                               : 1.0 / falloff;
        const double size = 5e7 * fmin(dip, 1.0 / falloff);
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

#endif
