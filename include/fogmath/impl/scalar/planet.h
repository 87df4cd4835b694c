/* Layers on a planet, in double: the lanes' rule on several panels of each leg, and its inverse. */
#ifndef FOGMATH_SCALAR_PLANET_H
#define FOGMATH_SCALAR_PLANET_H

#include "../dispatch/vector3.h"
#include "double.h"
#include "layers.h"

#include "../lanes/tables/planet.inc"

#include "../lanes/wide.inc"

FOG_INLINE double FOG_FN(along)(const double radius, const double height, const double slope,
                                const double t) {
    return fog_impl_double_along(radius, height, slope, t);
}

FOG_INLINE double FOG_FN(shell)(const double radius, const double base, const double height,
                                const double slope, const double t) {
    return fog_impl_double_shell(radius, base, height, slope, t);
}

FOG_INLINE double FOG_FN(quick_exp)(const double x) {
    return fog_exp(x);
}

#include "../formula/planet.inc"

#include "../dispatch/planet.inc"

/* The first panel climbs 3 scale heights into the fog that thins, and later ones, which count for
 * less, climb more, up to 24 in all. None is longer than its distance from the centre, where height
 * has a kink. */
static inline double fog_impl_planet_leg_weight(const fog_layer_d layer,
                                                fog_impl_wide_planet_leg leg) {
    const double scale_height = 1.0 / layer.falloff;
    const double thick = layer.profile == FOG_PROFILE_EXPONENTIAL ? 0.0 : fmax(leg.gap, 0.0);
    const double thin = layer.profile == FOG_PROFILE_RAMP ? 0.0 : 24.0 * scale_height;
    leg.span = fog_impl_wide_planet_reach(leg, thick + thin);
    const double shortest = 1e-6 * leg.span;
    double weight = 0.0, risen = 0.0;
    for (int32_t i = 0; i < 64 && leg.span > 0.0; i++) {
        fog_impl_wide_planet_leg panel = leg;
        panel.span = fmin(fog_impl_wide_planet_reach(leg, 3.0 * scale_height + fabs(thick - risen)),
                          fmax(leg.radius, shortest));
        weight += fog_impl_wide_planet_leg_total(layer, fog_impl_wide_planet_leg_sum(layer, panel));
        const double rise = fog_impl_wide_planet_rise(leg.radius, leg.along, panel.span);
        leg = fog_impl_wide_planet_rest(leg, panel.span, rise);
        risen += rise;
    }
    return weight;
}

/* For a positive density and falloff. */
static inline double fog_impl_planet_legs_depth(const fog_layer_d layer,
                                                const fog_impl_wide_planet_legs legs) {
    return layer.density * (fog_impl_planet_leg_weight(layer, legs.longer) +
                            fog_impl_planet_leg_weight(layer, legs.shorter));
}

/* Flat ground and uniform fog have their closed form. */
static inline double fog_impl_planet_layer_depth(fog_layer_d layer, const double radius,
                                                 const double height, const double slope,
                                                 const double start, const double ray_length) {
    const bool is_flat = !fog_impl_is_finite(radius);
    if (is_flat || !(layer.falloff > 0.0) || !(layer.density > 0.0)) {
        layer.falloff = is_flat ? layer.falloff : 0.0;
        return fog_impl_wide_layer_optical_depth(layer, height, slope, start, ray_length);
    }
    const fog_impl_wide_planet_legs legs =
        fog_impl_wide_planet_split(fmax(radius, 0.0), layer.base, height, slope, start, ray_length);
    return fog_impl_planet_legs_depth(layer, legs);
}

static inline double fog_impl_planet_ground_distance(const double radius, const double height,
                                                     const double slope) {
    if (!(slope < 0.0)) {
        return fog_impl_infinity();
    }
    return fog_impl_is_finite(radius)
               ? fog_impl_wide_planet_ground_distance(fmax(radius, 0.0), height, slope)
               : fmax(height, 0.0) / -slope;
}

/* A ray through a list of layers, from `start` on. */
typedef struct {
    const fog_layer *layers;
    size_t count;
    double radius, height, slope, start;
} fog_impl_planet_flight;

static inline fog_impl_planet_flight
fog_impl_make_planet_flight(const fog_layer *layers, const size_t count, const float radius,
                            const float height, const float slope, const float start) {
    const fog_impl_planet_flight flight = {layers,         count,         (double)radius,
                                           (double)height, (double)slope, fmax((double)start, 0.0)};
    return flight;
}

static inline double fog_impl_planet_depth(const fog_impl_planet_flight *flight, const double t) {
    double sum = 0.0;
    for (size_t i = 0; i < flight->count; i++) {
        sum += fog_impl_planet_layer_depth(fog_impl_widen_layer(flight->layers[i]), flight->radius,
                                           flight->height, flight->slope, flight->start, t);
    }
    return sum;
}

/* For a finite radius. */
static inline double fog_impl_planet_extinction(const fog_impl_planet_flight *flight,
                                                const double t) {
    double sum = 0.0;
    for (size_t i = 0; i < flight->count; i++) {
        fog_layer_d layer = fog_impl_widen_layer(flight->layers[i]);
        layer.falloff = fmax(layer.falloff, 0.0);
        layer.base = fog_impl_wide_planet_split(fmax(flight->radius, 0.0), layer.base,
                                                flight->height, flight->slope, t, t)
                         .longer.gap;
        sum += fog_impl_wide_layer_extinction(layer, 0.0);
    }
    return sum;
}

/* For a finite radius. Newton's method on the logarithms of optical depth and of distance past the
 * start, inside a bracket. When a step leaves that, or after 24 steps, the bracket is halved. */
static inline double fog_impl_planet_distance(const fog_impl_planet_flight *flight,
                                              const double optical_depth) {
    if (!(optical_depth > 0.0)) {
        return flight->start;
    }
    double low = 1e-50, high = 1e50; /* past both ends of the floats */
    if (!(fog_impl_planet_depth(flight, flight->start + high) > optical_depth)) {
        return fog_impl_infinity();
    }
    const double first_guess = optical_depth / fog_impl_planet_extinction(flight, flight->start);
    double past = fog_impl_clamp(first_guess, low, fmax(flight->radius + flight->height, 1.0));
    for (int32_t i = 0; i < 24 + 48 && high > low * (1.0 + 1e-10); i++) {
        const double gathered = fog_impl_planet_depth(flight, flight->start + past);
        *(gathered < optical_depth ? &low : &high) = past;
        const double extinction = fog_impl_planet_extinction(flight, flight->start + past);
        const double shortfall = log(optical_depth / gathered);
        const double next = past * exp(shortfall * gathered / (extinction * past));
        if (fabs(shortfall) < 1e-9) {
            break;
        }
        past = i < 24 && next > low && next < high ? next : sqrt(low * high);
    }
    return flight->start + past;
}

#include "../lanes/end.inc"

/* For a finite radius. A `uniform` of exactly 0 would stop the photon in clear air, and one of
 * exactly 1 would give a pdf of 0. */
static inline fog_distance_sample fog_impl_planet_sample(const fog_impl_planet_flight *flight,
                                                         const float ray_length,
                                                         const float uniform) {
    const double opacity = fog_impl_clamp((double)uniform, 1e-30, 1.0 - DBL_EPSILON / 2.0);
    const double wanted = -log1p(-opacity);
    const double whole = fog_impl_planet_depth(flight, fmin((double)ray_length, (double)FLT_MAX));
    fog_distance_sample result;
    result.escaped = !(wanted < whole);
    if (result.escaped) {
        result.distance = ray_length > 0.0f ? ray_length : 0.0f;
        result.transmittance = (float)fog_impl_wide_transmittance(whole);
        result.pdf = result.transmittance;
    } else {
        const double distance = fmin(fog_impl_planet_distance(flight, wanted), (double)ray_length);
        result.distance = (float)distance;
        result.transmittance = (float)(1.0 - opacity);
        result.pdf = (float)(fog_impl_planet_extinction(flight, distance) * (1.0 - opacity));
    }
    return result;
}

/* The height of a point, where the centre is `radius` below the origin along the unit vector `up`.
 * It never passes through the distance from the centre, which would round it. */
static inline double fog_impl_planet_height(const double radius, const fog_impl_vector up,
                                            const fog_impl_vector point) {
    if (!fog_impl_is_finite(radius)) {
        return fog_impl_dot(point, up);
    }
    const double excess = 2.0 * radius * fog_impl_dot(point, up) + fog_impl_dot(point, point);
    return excess / fmax(sqrt(fabs(radius * radius + excess)) + radius, DBL_MIN);
}

typedef struct {
    double height;
    fog_impl_vector up;
} fog_impl_planet_place;

/* For a finite radius. */
static inline fog_impl_planet_place fog_impl_place_on_planet(const double radius,
                                                             const fog_impl_vector up,
                                                             const fog_impl_vector point) {
    const fog_impl_planet_place place = {fog_impl_planet_height(radius, up, point),
                                         fog_impl_unit(fog_impl_advance(point, radius, up))};
    return place;
}

/* What a radius asks of itself and of layers that are valid over flat ground. */
static inline const char *fog_impl_planet_validate(const fog_layer *layers, const size_t count,
                                                   const float radius) {
    if (fog_impl_is_nan((double)radius) || radius <= 0.0f) {
        return "the planet's radius must be positive, or infinite for flat ground";
    }
    for (size_t i = 0; i < count && fog_impl_is_finite((double)radius); i++) {
        if (layers[i].falloff < 0.0f) {
            return "falloff must not be negative on a planet";
        }
    }
    return NULL;
}

#endif
