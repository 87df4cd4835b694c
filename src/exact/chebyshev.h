/* The running integral of a function that is known at the n + 1 points (1 - cos(j pi / n)) / 2. */
#ifndef FOGMATH_EXACT_CHEBYSHEV_H
#define FOGMATH_EXACT_CHEBYSHEV_H

#include "real.h"

typedef struct {
    size_t n;
    const real *cosines; /* cos(j pi / n), for j below 2 n */
} exact_chebyshev;

exact_chebyshev exact_chebyshev_open(real_pool *p, size_t n, mpfr_prec_t precision);
real exact_chebyshev_point(real_pool *p, exact_chebyshev rule, size_t j);

/* The polynomial through the values, as a series. `tail` is the size of its last four terms. */
typedef struct {
    const real *terms;
    real tail;
} exact_series;

exact_series exact_chebyshev_fit(real_pool *p, exact_chebyshev rule, const real *values);

/* The series of the integral from 0, which has one term more. */
exact_series exact_chebyshev_integral(real_pool *p, exact_chebyshev rule, exact_series series);

/* An integral's value at point j. */
real exact_chebyshev_at(real_pool *p, exact_chebyshev rule, exact_series integral, size_t j);

#endif
