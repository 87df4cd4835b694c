/* The back end of the scalar float functions: one double for each float. The 29 spare bits do the
 * work of compensation, and an exponential good to 2^-29 is enough to round well. */
#ifndef FOGMATH_SCALAR_WIDE_H
#define FOGMATH_SCALAR_WIDE_H

#include "../dispatch/settings.h"

#include "../lanes/tables/scalar.inc"

#include "../lanes/wide.inc"

#include "../lanes/scalar.inc"
#include "../lanes/two_sum.inc"

FOG_INLINE double FOG_FN(mul_add)(const double a, const double b, const double c) {
    return a * b + c;
}

/* Splits exp(x) into step * (1 + excess), where step is 2^(n/64), for |x| <= 700. */
FOG_INLINE double FOG_FN(exp_excess)(const double x, double *step) {
    const double whole_numbers =
        6755399441055744.0; /* 1.5 * 2^52: adding it rounds to an integer */
    const double steps = x * (64.0 * FOG_IMPL_LOG2E);
    const double shifted = fog_impl_keep(steps + whole_numbers);
    const uint64_t n = fog_impl_double_bits(shifted);
    const double r = steps - fog_impl_keep(shifted - whole_numbers);
    const double *c = fog_impl_exp_between_steps;
    *step = fog_impl_double_from_bits(fog_impl_double_bits(fog_impl_exp_steps[n & 63U]) +
                                      ((n >> 6) << 52));
    return r * c[0] + (r * r) * (c[1] + r * c[2]);
}

FOG_INLINE double FOG_FN(exp)(const double x) {
    if (!(fabs(x) <= 700.0)) {
        return x > 0.0 ? fog_impl_infinity() : 0.0;
    }
    double step;
    const double excess = FOG_FN(exp_excess)(x, &step);
    return step + step * excess;
}

FOG_INLINE double FOG_FN(expm1)(const double x) {
    if (!(fabs(x) <= 700.0)) {
        return x > 0.0 ? fog_impl_infinity() : -1.0;
    }
    double step;
    const double excess = FOG_FN(exp_excess)(x, &step);
    return fog_impl_keep(step - 1.0) + step * excess;
}

FOG_INLINE double FOG_FN(pow_5_12)(const double x) {
    return pow(x, 5.0 / 12.0);
}
FOG_INLINE double FOG_FN(pow_12_5)(const double x) {
    return pow(x, 2.4);
}

/* The product of two floats is exact here, but their difference need not be, and a ray that barely
 * dips into a ramp depends on its last bits. */
FOG_INLINE double FOG_FN(gap)(const double base, const double height, const double slope,
                              const double t) {
    const FOG_FN(pair) below = FOG_FN(two_sum)(base, -height);
    return fog_impl_keep(below.high - slope * t) + below.low;
}

FOG_INLINE double FOG_FN(exp_gap)(const double falloff, const double base, const double height,
                                  const double slope, const double t) {
    return fog_exp(falloff * (fog_impl_keep(base - height) - slope * t));
}

FOG_INLINE double FOG_FN(scaled_exp_gap)(const double factor, const double falloff,
                                         const double base, const double height, const double slope,
                                         const double t) {
    return factor * fog_exp_gap(falloff, base, height, slope, t);
}

FOG_INLINE double FOG_FN(share)(const double part, const double from, const double to) {
    return part / (to - from);
}

/* Each product is exact, and so is the first sum where the result passes through 0. */
FOG_INLINE double FOG_FN(mix)(const double a, const double b, const double t) {
    const FOG_FN(pair) rest = FOG_FN(two_sum)(a, -t * a);
    return fog_impl_keep(rest.high + t * b) + rest.low;
}

FOG_INLINE double FOG_FN(exp_product)(const double a, const double b, const double b_low) {
    return fog_exp(a * (b + b_low));
}

FOG_INLINE double FOG_FN(expm1_product)(const double a, const double b, const double b_low) {
    return fog_expm1(a * (b + b_low));
}

#include "../formula/all.inc"
#include "../formula/lite.inc"

#include "../dispatch/fog.inc"

#include "../dispatch/depth.inc"

#include "../lanes/end.inc"

#endif
