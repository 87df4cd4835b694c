/* Solves one layer's optical depth for distance, in double. The float functions round its result.
 */
#ifndef FOGMATH_SCALAR_INVERSE_H
#define FOGMATH_SCALAR_INVERSE_H

#include "double.h"

/* Each profile is solved at unit density, for the `weight` optical depth / density, on a ray whose
 * x = falloff * (base - height) starts at `x` and falls by `thinning` per unit length.
 * `level_distance` is weight * exp(-x), from an exponent that has not been rounded. */

/*     distance = -ln(1 - y) / thinning,   y = weight * thinning * exp(-x)
 *
 * For a ray from far above, y overflows while its logarithm does not. */
static inline double fog_impl_exponential_distance(const double x, const double level_distance,
                                                   const double thinning, const double weight) {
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

static inline double fog_impl_capped_distance(const double x, const double level_distance,
                                              const double thinning, const double weight) {
    if (x >= 0.0) {
        const double to_base = thinning > 0.0 ? x / thinning : fog_impl_infinity();
        const double rest = weight - to_base;
        return rest <= 0.0 ? weight
                           : to_base + fog_impl_exponential_distance(0.0, rest, thinning, rest);
    }
    const double above_base = thinning < 0.0 ? expm1(x) / thinning : fog_impl_infinity();
    return weight <= above_base ? fog_impl_exponential_distance(x, level_distance, thinning, weight)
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
    const double level_distance =
        fog_impl_double_scaled_exp_gap(weight, -layer.falloff, layer.base, height, slope, start);
    switch (layer.profile) {
    case FOG_PROFILE_EXPONENTIAL:
        return start + fog_impl_exponential_distance(x, level_distance, thinning, weight);
    case FOG_PROFILE_CAPPED:
        return start + fog_impl_capped_distance(x, level_distance, thinning, weight);
    default:
        return fog_impl_infinity();
    }
}

#endif
