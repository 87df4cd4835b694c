/* Series are in T_k(y), with y = 1 - 2x running from 1 to -1. */
#include "chebyshev.h"

exact_chebyshev exact_chebyshev_open(real_pool *p, size_t n, mpfr_prec_t precision) {
    real *const cosines = real_allocate(p, 2 * n * sizeof(real));
    for (size_t j = 0; j < 2 * n; j++) {
        mpfr_ptr cosine = real_with_precision(p, precision);
        mpfr_cosu(cosine, real_of(p, (double)j), 2 * n, MPFR_RNDN);
        cosines[j] = cosine;
    }
    return (exact_chebyshev){n, cosines};
}

real exact_chebyshev_point(real_pool *p, exact_chebyshev rule, size_t j) {
    return real_mul(p, real_sub(p, real_of(p, 1), rule.cosines[j]), real_of(p, 0.5));
}

/* The sum of terms[k] cos(j k pi / n). */
static mpfr_ptr cosine_sum(real_pool *p, exact_chebyshev rule, const real *terms, size_t count,
                           size_t j) {
    mpfr_ptr sum = real_new(p), product = real_new(p);
    for (size_t k = 0, angle = 0; k < count; k++, angle = (angle + j) % (2 * rule.n)) {
        mpfr_mul(product, terms[k], rule.cosines[angle], MPFR_RNDN);
        mpfr_add(sum, sum, product, MPFR_RNDN);
    }
    return sum;
}

exact_series exact_chebyshev_fit(real_pool *p, exact_chebyshev rule, const real *values) {
    const size_t n = rule.n;
    real *const weighted = real_allocate(p, (n + 1) * sizeof(real));
    real *const terms = real_allocate(p, (n + 1) * sizeof(real));
    real tail = real_of(p, 0);
    for (size_t j = 0; j <= n; j++) {
        weighted[j] = j == 0 || j == n ? values[j] : real_add(p, values[j], values[j]);
    }
    for (size_t k = 0; k <= n; k++) {
        mpfr_ptr term = cosine_sum(p, rule, weighted, n + 1, k);
        mpfr_div_ui(term, term, k == 0 || k == n ? 2 * n : n, MPFR_RNDN);
        terms[k] = term;
        tail = k + 4 > n ? real_add(p, tail, real_abs(p, term)) : tail;
    }
    return (exact_series){terms, tail};
}

/* Term k of the integral over y is (c[k - 1] - c[k + 1]) / 2k, with c[0] doubled; dx = -dy / 2. */
exact_series exact_chebyshev_integral(real_pool *p, exact_chebyshev rule, exact_series series) {
    real *const terms = real_allocate(p, (rule.n + 2) * sizeof(real));
    const real *const c = series.terms;
    terms[0] = real_of(p, 0);
    for (size_t k = 1; k <= rule.n + 1; k++) {
        const real before = k == 1 ? real_add(p, c[0], c[0]) : c[k - 1];
        const real after = k < rule.n ? c[k + 1] : real_of(p, 0);
        terms[k] = real_div(p, real_sub(p, after, before), real_of(p, 4.0 * (double)k));
        terms[0] = real_sub(p, terms[0], terms[k]);
    }
    return (exact_series){terms, series.tail};
}

real exact_chebyshev_at(real_pool *p, exact_chebyshev rule, exact_series integral, size_t j) {
    return cosine_sum(p, rule, integral.terms, rule.n + 2, j);
}
