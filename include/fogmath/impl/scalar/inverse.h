/* Solves optical depth for distance, in double. The float functions round its result. */
#ifndef FOGMATH_SCALAR_INVERSE_H
#define FOGMATH_SCALAR_INVERSE_H

#include "double.h"

/* Each profile is solved at unit density, for the `weight` optical depth / density, on a ray whose
 * x = falloff * (base - height) starts at `x` and falls by `thinning` per unit length.
 * `clearness` is exp(-x), from an exponent that has not been rounded. */

/*     distance = -ln(1 - y) / thinning,   y = weight * thinning * exp(-x)
 *
 * For a ray from far above, y overflows while its logarithm does not. */
static inline double fog_impl_exponential_distance(const double x, const double clearness,
                                                   const double thinning, const double weight) {
    const double level_distance = weight * clearness;
    if (thinning == 0.0) {
        return level_distance;
    }
    const double y = level_distance * thinning;
    if (y >= 1.0) {
        return fog_impl_infinity();
    }
    if (y < -1e18) {
        const double log_y = log(weight) + log(-thinning) - x;
        return (log_y > 40.0 ? log_y : log1p(exp(log_y))) / -thinning;
    }
    return fabs(y) < 1e-18 ? level_distance : -log1p(-y) / thinning;
}

static inline double fog_impl_capped_distance(const double x, const double clearness,
                                              const double thinning, const double weight) {
    if (x >= 0.0) {
        const double to_base = thinning > 0.0 ? x / thinning : fog_impl_infinity();
        return weight <= to_base
                   ? weight
                   : to_base + fog_impl_exponential_distance(0.0, 1.0, thinning, weight - to_base);
    }
    const double above_base = thinning < 0.0 ? expm1(x) / thinning : fog_impl_infinity();
    return weight <= above_base ? fog_impl_exponential_distance(x, clearness, thinning, weight)
                                : x / thinning + (weight - above_base);
}

/* On the ramp itself weight = x t - thinning t^2 / 2. This form of its root does not cancel. */
static inline double fog_impl_ramp_root(const double x, const double thinning,
                                        const double weight) {
    const double discriminant = x * x - 2.0 * thinning * weight;
    const double divisor = discriminant >= 0.0 ? x + sqrt(discriminant) : 0.0;
    return divisor > 0.0 ? 2.0 * weight / divisor : fog_impl_infinity();
}

static inline double fog_impl_ramp_distance(const double x, const double thinning,
                                            const double weight) {
    const double level = fog_impl_clamp(x, 0.0, 1.0);
    if (thinning == 0.0) {
        return level > 0.0 ? weight / level : fog_impl_infinity();
    }
    if (thinning > 0.0) {
        const double full = x > 1.0 ? (x - 1.0) / thinning : 0.0;
        return weight <= full ? weight : full + fog_impl_ramp_root(level, thinning, weight - full);
    }
    const double clear = x < 0.0 ? x / thinning : 0.0;
    const double on_ramp = (level - 1.0) / thinning;
    const double ramp_weight = on_ramp * 0.5 * (1.0 + level);
    return clear + (weight <= ramp_weight ? fog_impl_ramp_root(level, thinning, weight)
                                          : on_ramp + (weight - ramp_weight));
}

/* For a positive optical depth, gathered from `start` on. */
static inline double fog_impl_layer_distance(const fog_layer_d layer, const double height,
                                             const double slope, const double start,
                                             const double optical_depth) {
    if (layer.density <= 0.0 || optical_depth > DBL_MAX) {
        return fog_impl_infinity();
    }
    const double gap =
        fog_impl_clamp(fog_impl_double_gap(layer.base, height, slope, start), -DBL_MAX, DBL_MAX);
    const double x = fog_impl_clamp(layer.falloff * gap, -DBL_MAX, DBL_MAX);
    const double thinning = fog_impl_clamp(layer.falloff * slope, -1e300, 1e300);
    const double weight = fog_impl_clamp(optical_depth / layer.density, DBL_MIN, 1e300);
    if (layer.profile == FOG_PROFILE_RAMP) {
        return start + fog_impl_ramp_distance(x, thinning, weight);
    }
    const double clearness =
        fog_impl_double_exp_gap(-layer.falloff, layer.base, height, slope, start);
    switch (layer.profile) {
    case FOG_PROFILE_EXPONENTIAL:
        return start + fog_impl_exponential_distance(x, clearness, thinning, weight);
    case FOG_PROFILE_CAPPED:
        return start + fog_impl_capped_distance(x, clearness, thinning, weight);
    default:
        return fog_impl_infinity();
    }
}

/* A ray through a list of layers of either precision: one of the two pointers is NULL. */
typedef struct {
    const fog_layer *floats;
    const fog_layer_d *doubles;
    size_t count;
    double height, slope, start;
} fog_impl_flight;

static inline fog_impl_flight fog_impl_make_flight(const fog_layer *floats,
                                                   const fog_layer_d *doubles, const size_t count,
                                                   const double height, const double slope,
                                                   const double start) {
    const fog_impl_flight flight = {floats, doubles, count,
                                    height, slope,   fog_impl_clamp(start, 0.0, DBL_MAX)};
    return flight;
}

static inline fog_layer_d fog_impl_flight_layer(const fog_impl_flight *flight, const size_t i) {
    return flight->doubles != NULL ? flight->doubles[i] : fog_impl_widen_layer(flight->floats[i]);
}

static inline double fog_impl_flight_depth(const fog_impl_flight *flight, const double distance) {
    double sum = 0.0;
    for (size_t i = 0; i < flight->count; i++) {
        sum += fog_impl_double_layer_optical_depth(fog_impl_flight_layer(flight, i), flight->height,
                                                   flight->slope, flight->start, distance);
    }
    return sum;
}

static inline double fog_impl_flight_extinction(const fog_impl_flight *flight,
                                                const double distance) {
    double sum = 0.0;
    for (size_t i = 0; i < flight->count; i++) {
        fog_layer_d layer = fog_impl_flight_layer(flight, i);
        layer.base =
            fog_impl_clamp(fog_impl_double_gap(layer.base, flight->height, flight->slope, distance),
                           -DBL_MAX, DBL_MAX);
        sum += fog_impl_double_layer_extinction(layer, 0.0);
    }
    return sum;
}

/* Where the first layer, taken alone, reaches the optical depth. */
static inline double fog_impl_flight_earliest(const fog_impl_flight *flight,
                                              const double optical_depth) {
    double earliest = fog_impl_infinity();
    for (size_t i = 0; i < flight->count; i++) {
        const double distance =
            fog_impl_layer_distance(fog_impl_flight_layer(flight, i), flight->height, flight->slope,
                                    flight->start, optical_depth);
        earliest = distance < earliest ? distance : earliest;
    }
    return earliest;
}

/* A sum of layers has no closed inverse. It arrives no later than its first layer alone, and no
 * sooner than its first layer reaches an equal share. Newton's method runs inside that bracket.
 * When a step leaves it, or after 16 steps, the bracket's bit patterns are halved instead. */
static inline double fog_impl_flight_distance(const fog_impl_flight *flight,
                                              const double optical_depth) {
    if (optical_depth <= 0.0) {
        return flight->start;
    }
    double high = fog_impl_flight_earliest(flight, optical_depth);
    if (flight->count < 2 ||
        (high > DBL_MAX && fog_impl_flight_depth(flight, DBL_MAX) <= optical_depth)) {
        return high;
    }
    double low = fog_impl_flight_earliest(flight, optical_depth / (double)flight->count);
    double distance = high > DBL_MAX ? low : high;
    for (int step = 0; step < 16 + 64 && low < high; step++) {
        const double surplus = fog_impl_flight_depth(flight, distance) - optical_depth;
        if (fabs(surplus) <= DBL_EPSILON * optical_depth) {
            break;
        }
        *(surplus < 0.0 ? &low : &high) = distance;
        const double extinction = fog_impl_flight_extinction(flight, distance);
        double next =
            extinction > 0.0 && extinction <= DBL_MAX ? distance - surplus / extinction : -1.0;
        if (next != distance && (step >= 16 || !(next > low && next < high))) {
            next = fog_impl_double_from_bits(
                (fog_impl_double_bits(low) + fog_impl_double_bits(high)) / 2);
        }
        if (next == distance) {
            break;
        }
        distance = next;
    }
    return distance;
}

/* A photon that outruns `largest`, the result's range, has escaped too. */
static inline fog_distance_sample_d fog_impl_sample_flight(const fog_impl_flight *flight,
                                                           const double ray_length,
                                                           const double uniform,
                                                           const double largest) {
    /* Exactly 0 would stop the photon in clear air, and exactly 1 would give a pdf of 0. */
    const double opacity = fog_impl_clamp(uniform, 1e-30, 1.0 - DBL_EPSILON / 2.0);
    fog_distance_sample_d result;
    result.distance = fog_impl_flight_distance(flight, -log1p(-opacity));
    result.escaped = result.distance >= ray_length || result.distance > largest;
    if (result.escaped) {
        result.distance = ray_length > 0.0 ? ray_length : 0.0;
        const double at_end =
            fog_impl_double_transmittance(fog_impl_flight_depth(flight, ray_length));
        result.transmittance = fog_impl_clamp(at_end, 1.0 - opacity, 1.0);
        result.pdf = result.transmittance;
    } else {
        result.transmittance = 1.0 - opacity;
        result.pdf = fog_impl_flight_extinction(flight, result.distance) * result.transmittance;
    }
    return result;
}

#endif
