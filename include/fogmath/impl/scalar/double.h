/* The back end of the double functions: libm, with compensated exponents. */
#ifndef FOGMATH_SCALAR_DOUBLE_H
#define FOGMATH_SCALAR_DOUBLE_H

#include "../dispatch/settings.h"

#define FOG_FN(name) fog_impl_double_##name
#define FOG_INLINE static inline
#define fog_real double
#define fog_scalar double
#define fog_mask bool
#define FOG_LARGEST FOG_LIMIT(DBL_MAX)

#include "../lanes/begin.inc"

#include "../lanes/scalar.inc"
#include "../lanes/two_sum.inc"

/* Some compilers split an fma into a product and a sum under -ffast-math, unless they cannot see
 * which function is called. */
FOG_INLINE double FOG_FN(mul_add)(const double a, const double b, const double c) {
#if defined(FOG_IMPL_FAST_MATH)
    double (*const volatile fused)(double, double, double) = fma;
    return fused(a, b, c);
#else
    return fma(a, b, c);
#endif
}

FOG_INLINE double FOG_FN(exp)(const double x) {
    return exp(x);
}
FOG_INLINE double FOG_FN(expm1)(const double x) {
    return expm1(x);
}

/* exp(high + low) = exp(high) (1 + low), once low is below the last bit of high. Toward either
 * end of the range, exp(128) is set aside until the factor is in, so that no part of a normal
 * result overflows, loses digits or is flushed. */
FOG_INLINE double FOG_FN(exp_pair)(const double factor, const FOG_FN(pair) exponent) {
    if (!(fabs(exponent.high) < 800.0)) {
        return exponent.high > 0.0 ? fog_impl_infinity() : 0.0;
    }
    const FOG_FN(pair) x = FOG_FN(two_sum)(exponent.high, exponent.low);
    const bool is_far_out = fabs(x.high) > 600.0;
    const double value = exp(is_far_out ? x.high - copysign(128.0, x.high) : x.high);
    const double scaled = fog_mul_add(factor, value, fog_min(factor * value, FOG_LARGEST) * x.low);
    const double set_aside = x.high > 0.0 ? 3.8877084059945951e55 : 2.5722093726424148e-56;
    return is_far_out ? scaled * set_aside : scaled;
}

/* For an exponent that does not overflow. */
FOG_INLINE double FOG_FN(expm1_pair)(const FOG_FN(pair) exponent) {
    const double value = expm1(exponent.high);
    return fog_mul_add(value + 1.0, exponent.low, value);
}

/* Neither exponent is a double. The second term restores what rounding it takes from the power. */
FOG_INLINE double FOG_FN(pow_5_12)(const double x) {
    const double power = pow(x, 5.0 / 12.0);
    return fog_mul_add(power * -1.8503717077085943e-17, log(fog_max(x, DBL_MIN)), power);
}

FOG_INLINE double FOG_FN(pow_12_5)(const double x) {
    const double power = pow(x, 2.4);
    return fog_mul_add(power * 8.8817841970012528e-17, log(x), power);
}

#include "../lanes/compensated.inc"
#include "../lanes/sphere.inc"

#include "../formula/all.inc"

#include "../dispatch/fog.inc"

#include "../dispatch/depth.inc"

#include "../lanes/end.inc"

#endif
