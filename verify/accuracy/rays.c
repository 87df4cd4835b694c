#include "accuracy/rays.h"

#include "accuracy/domains.h"
#include "accuracy/exact.h"

#include <fogmath/layer.h>

static bool contains_ray(const double *ray) {
    const double falloff = ray[RAY_FALLOFF], slope = ray[RAY_SLOPE];
    const double rise = fabs(ray[RAY_HEIGHT] - ray[RAY_BASE]);
    if (!domain_zero_or_within(ray[RAY_DENSITY], 1e-12, 1e6) ||
        !domain_zero_or_within(fabs(falloff), 1e-12, 1e3) || fabs(ray[RAY_HEIGHT]) > 1e7 ||
        fabs(ray[RAY_BASE]) > 1e7 || fabs(falloff) * rise > 1e5 || fabs(slope) > 1) {
        return false;
    }
    if (ray[RAY_LENGTH] != INFINITY) {
        return domain_zero_or_within(ray[RAY_LENGTH], 1e-5, 1e9);
    }
    const bool ramp_is_clear_cut = domain_zero_or_within(fabs(slope), 1e-20, 1) &&
                                   domain_zero_or_within(rise, 1e-20, INFINITY);
    return (falloff == 0 || slope == 0 || fabs(falloff * slope) >= 1e-10) &&
           (ray[RAY_PROFILE] != FOG_PROFILE_RAMP || ramp_is_clear_cut);
}

static double draw_slope(accuracy_draw *d) {
    switch (draw_choice(d, 12)) {
    case 0:
        return draw_chance(d, 0.5) ? 0.0 : -0.0;
    case 1:
        return check_random_sign(&d->random);
    case 2:
        return draw_signed(d, 0, 1);
    case 3:
        return draw_signed(d, 0, d->is_double ? DBL_MIN : FLT_MIN);
    case 4:
    case 5:
    case 6:
        return draw_signed(d, 1e-12, 1);
    default:
        return draw_uniform(d, -1, 1);
    }
}

/* A value of x = falloff * (base - height) at which something happens: the base, the ramp's foot,
 * the body of the exponential, or the limits of float. */
static double draw_exponent(accuracy_draw *d) {
    switch (draw_choice(d, 7)) {
    case 0:
        return 0;
    case 1:
        return draw_near(d, 1);
    case 2:
        return draw_signed(d, 1e-14, 1);
    case 3:
        return draw_uniform(d, -110, 100);
    case 4:
        return draw_uniform(d, 0, 1);
    default:
        return draw_uniform(d, -12, 6);
    }
}

static void draw_game_ray(accuracy_draw *d, double *ray) {
    ray[RAY_DENSITY] = draw_bits(d, 1e-4, 1);
    ray[RAY_FALLOFF] = draw_bits(d, 1e-3, 2);
    ray[RAY_BASE] = draw_chance(d, 0.5) ? 0 : draw_uniform(d, -100, 100);
    ray[RAY_HEIGHT] = ray[RAY_BASE] + draw_signed(d, 0.1, 500);
    ray[RAY_LENGTH] = draw_bits(d, 0.1, 1e4);
}

static void draw_any_ray(accuracy_draw *d, double *ray) {
    ray[RAY_DENSITY] = draw_chance(d, 0.01) ? 0 : draw_bits(d, 1e-12, 1e6);
    ray[RAY_FALLOFF] =
        draw_chance(d, 0.03) ? 0 : draw_signed(d, draw_chance(d, 0.5) ? 1e-12 : 1e-4, 1e3);
    ray[RAY_BASE] = draw_chance(d, 0.25) ? 0 : draw_signed(d, draw_chance(d, 0.2) ? 0 : 1e-6, 1e7);
    ray[RAY_HEIGHT] = draw_signed(d, draw_chance(d, 0.2) ? 0 : 1e-6, 1e7);
    ray[RAY_LENGTH] = draw_chance(d, 0.01) ? 0 : draw_bits(d, 1e-5, 1e9);
}

static void start_at(accuracy_draw *d, double *ray, double exponent) {
    ray[RAY_HEIGHT] = draw_round(d, ray[RAY_BASE] - exponent / ray[RAY_FALLOFF]);
}

/* Where the ray starts far off, the height that it gains cancels nearly all of its distance from
 * the base. Sometimes the base then takes up the rounding error too, for a deeper cancellation. */
static void end_at(accuracy_draw *d, double *ray, double exponent) {
    const long double below = exponent / ray[RAY_FALLOFF];
    const long double rise = (long double)ray[RAY_BASE] - ray[RAY_HEIGHT] - below;
    ray[RAY_SLOPE] = copysign(ray[RAY_SLOPE], (double)rise);
    ray[RAY_LENGTH] = draw_round(d, (double)(rise / ray[RAY_SLOPE]));
    if (draw_chance(d, 0.3)) {
        ray[RAY_BASE] =
            draw_near(d, (double)(fma(ray[RAY_SLOPE], ray[RAY_LENGTH], ray[RAY_HEIGHT]) + below));
    }
}

static void place_ends(accuracy_draw *d, double *ray) {
    switch (draw_choice(d, 6)) {
    case 0:
        return;
    case 1:
        start_at(d, ray, draw_exponent(d));
        return;
    case 2:
        /* The exponent changes by about 1 along the ray: where expm1 changes path. */
        start_at(d, ray, draw_exponent(d));
        ray[RAY_LENGTH] = draw_bits(d, 1e-3, 30) / fabs(ray[RAY_FALLOFF] * ray[RAY_SLOPE]);
        return;
    case 3:
        start_at(d, ray, draw_exponent(d));
        end_at(d, ray, draw_exponent(d));
        return;
    default:
        start_at(d, ray, -draw_bits(d, 1, 1e5));
        end_at(d, ray, draw_exponent(d));
    }
}

static void draw_ray(accuracy_draw *d, double *ray) {
    ray[RAY_PROFILE] = d->variant == RAY_ANY_PROFILE ? draw_choice(d, 3) : d->variant;
    ray[RAY_SLOPE] = draw_slope(d);
    if (draw_chance(d, 0.1)) {
        draw_game_ray(d, ray);
    } else {
        draw_any_ray(d, ray);
        if (ray[RAY_FALLOFF] != 0) {
            place_ends(d, ray);
        }
    }
    if (draw_chance(d, 0.07)) {
        ray[RAY_LENGTH] = INFINITY;
    }
    /* Transmittance shows an error only where the optical depth is near 1. */
    if (draw_chance(d, 0.4) && contains_ray(ray)) {
        const fog_layer_d unit = {1, ray[RAY_FALLOFF], ray[RAY_BASE],
                                  (fog_profile)ray[RAY_PROFILE]};
        const double depth =
            fog_exact_optical_depth(unit, ray[RAY_HEIGHT], ray[RAY_SLOPE], ray[RAY_LENGTH]);
        const double density = draw_bits(d, 0.05, 4) / depth;
        ray[RAY_DENSITY] = density >= 1e-12 && density <= 1e6 ? density : ray[RAY_DENSITY];
    }
}

const accuracy_domain rays_domain = {
    .text = "the ray domain", .inputs = RAY_INPUTS, .draw = draw_ray, .contains = contains_ray};

/* A ray that starts at the eye and ends where the fog does something, or runs for any length. Its
 * density mostly puts the optical depth near 1, where transmittance shows an error best. */
static void draw_world_ray(accuracy_draw *const draw, double *const ray) {
    const double highest = draw_chance(draw, 0.5) ? 100 : 1e4;
    ray[RAY_PROFILE] = draw->variant == RAY_ANY_PROFILE ? draw_choice(draw, 3) : draw->variant;
    ray[RAY_FALLOFF] =
        draw_chance(draw, 0.05) ? 0 : draw_bits(draw, draw_chance(draw, 0.5) ? 1e-6 : 0.1, 1);
    ray[RAY_BASE] = draw_round(draw, draw_uniform(draw, -highest, highest));
    ray[RAY_HEIGHT] =
        draw_round(draw, draw_chance(draw, 0.5) ? draw_uniform(draw, -highest, highest)
                                                : ray[RAY_BASE] + draw_signed(draw, 1e-3, 30));
    ray[RAY_SLOPE] = draw_round(
        draw,
        draw_chance(draw, 0.05) ? 0 : draw_signed(draw, draw_chance(draw, 0.3) ? 1e-12 : 1e-3, 1));
    ray[RAY_LENGTH] = draw_chance(draw, 0.05) ? INFINITY : draw_bits(draw, 0.1, 1e5);
    if (draw_chance(draw, 0.5) && ray[RAY_SLOPE] != 0) {
        const double rise = ray[RAY_BASE] + draw_signed(draw, 1e-3, 20) - ray[RAY_HEIGHT];
        ray[RAY_SLOPE] = copysign(ray[RAY_SLOPE], rise);
        ray[RAY_LENGTH] = rise / ray[RAY_SLOPE];
    }
    const fog_layer_d unit = {1, ray[RAY_FALLOFF], ray[RAY_BASE], (fog_profile)ray[RAY_PROFILE]};
    const double telling =
        draw_bits(draw, 0.2, 3) /
        fog_optical_depth_d(unit, ray[RAY_HEIGHT], ray[RAY_SLOPE], ray[RAY_LENGTH]);
    ray[RAY_DENSITY] = telling >= 1e-12 && telling <= 1 ? telling : draw_bits(draw, 1e-4, 1);
}

static bool contains_world_ray(const double *const ray) {
    return contains_ray(ray) && ray[RAY_DENSITY] <= 1 && ray[RAY_FALLOFF] >= 0 &&
           ray[RAY_FALLOFF] <= 1 && fabs(ray[RAY_HEIGHT]) <= 1e4 && fabs(ray[RAY_BASE]) <= 1e4 &&
           (ray[RAY_LENGTH] <= 1e5 || isinf(ray[RAY_LENGTH]));
}

const accuracy_domain world_rays_domain = {
    "every profile; density and falloff to 1; eye and base to 1e4 "
    "in size; lengths to 1e5 or infinite",
    RAY_INPUTS, draw_world_ray, contains_world_ray};

static bool contains_lite_ray(const double *ray) {
    return contains_world_ray(ray) && ray[RAY_DENSITY] >= 1e-5 && fabs(ray[RAY_BASE]) <= 1e3;
}

const accuracy_domain lite_rays_domain = {"density 1e-5 to 1; falloff 0 to 1; eye to 1e4 and base "
                                          "to 1e3 in size; lengths to 1e5 or infinite",
                                          RAY_INPUTS, draw_world_ray, contains_lite_ray};

long double rays_exact_optical_depth(const double *ray) {
    const fog_layer_d layer = input_layer_d(ray);
    return exact_optical_depth(&layer, 1, ray, 0, ray[RAY_LENGTH]);
}

/* Long double's 64 bits are ample for an absolute bound. */
long double rays_exact_transmittance(const double *ray) {
    return expl(-rays_exact_optical_depth(ray));
}
