/* Error in units in the last place (ULP) of the exact result. */
#ifndef FOGMATH_VERIFY_ULP_H
#define FOGMATH_VERIFY_ULP_H

#include <float.h>
#include <math.h>
#include <stdbool.h>

/* The gap between neighbouring floats, or doubles, at `exact`. */
static inline long double ulp_size(long double exact, bool is_double) {
    const long double least = is_double ? DBL_MIN : FLT_MIN;
    const long double most = is_double ? DBL_MAX : FLT_MAX;
    const int exponent = ilogbl(fminl(fmaxl(fabsl(exact), least), most));
    return ldexpl(is_double ? DBL_EPSILON : FLT_EPSILON, exponent);
}

/* NaN is infinitely wrong. A result below the least normal number may be flushed to zero, and
 * infinity stands one step beyond the largest finite number. */
static inline double ulp_error(long double got, long double exact, bool is_double) {
    if (isnan(got) || isnan(exact)) {
        return INFINITY;
    }
    if (got == 0 && fabsl(exact) < (is_double ? DBL_MIN : FLT_MIN)) {
        return 0;
    }
    const long double beyond = ldexpl(1, is_double ? DBL_MAX_EXP : FLT_MAX_EXP);
    const long double apart =
        fminl(fmaxl(got, -beyond), beyond) - fminl(fmaxl(exact, -beyond), beyond);
    return (double)(fabsl(apart) / ulp_size(exact, is_double));
}

static inline double ulp_error_float(float got, long double exact) {
    return ulp_error(got, exact, false);
}

static inline double ulp_error_double(double got, long double exact) {
    return ulp_error(got, exact, true);
}

#endif
