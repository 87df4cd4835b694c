/* Depth encodings, each arranged as a ratio of sums of like sign, or as one exact sum. */
#include "real.h"

/* (1 - t) a + t b, rounded once. */
static real mix(real_pool *p, real a, real b, real t) {
    const real terms[] = {a, real_neg(p, real_product(p, t, a)), real_product(p, t, b)};
    return real_sum(p, terms, 3);
}

/* ln(a / b), for a >= b. */
static real log_ratio(real_pool *p, real a, real b) {
    return real_log1p(p, real_div(p, real_sub(p, a, b), b));
}

/* 1 / z is the mean of 1 / n and 1 / f, with these weights. */
static real perspective(real_pool *p, real n, real f, real near_weight, real far_weight) {
    return real_div(p, real_add(p, near_weight, far_weight),
                    real_add(p, real_div(p, near_weight, n), real_div(p, far_weight, f)));
}

static real view_depth_of(real_pool *p, fog_exact_depth_range range, real stored) {
    const real n = range.near_plane, f = range.far_plane, one = real_of(p, 1);
    const real d = range.encoding == FOG_DEPTH_ENCODING_NDC
                       ? real_clamp(p, stored, -1, 1)
                       : real_positive_part(p, real_min(stored, one));
    switch (range.encoding) {
    case FOG_DEPTH_ENCODING_STANDARD:
        return perspective(p, n, f, real_sub(p, one, d), d);
    case FOG_DEPTH_ENCODING_REVERSED:
        return perspective(p, n, f, d, real_sub(p, one, d));
    case FOG_DEPTH_ENCODING_NDC:
        return perspective(p, n, f, real_sub(p, one, d), real_add(p, one, d));
    case FOG_DEPTH_ENCODING_ORTHOGRAPHIC:
        return mix(p, n, f, d);
    case FOG_DEPTH_ENCODING_ORTHOGRAPHIC_REVERSED:
        return mix(p, f, n, d);
    case FOG_DEPTH_ENCODING_LOG:
        return real_expm1(p, real_mul(p, d, real_log1p(p, f)));
    case FOG_DEPTH_ENCODING_LOG_RATIO:
        return real_mul(p, n, real_exp(p, real_mul(p, d, log_ratio(p, f, n))));
    case FOG_DEPTH_ENCODING_LOG_OFFSET:
        return real_add(p, n, real_expm1(p, real_mul(p, d, real_log1p(p, real_sub(p, f, n)))));
    default:
        return stored;
    }
}

/* f (z - n) / (z (f - n)), n (f - z) / (z (f - n)) or their difference, for z in [n, f]. */
static real stored_perspective(real_pool *p, fog_exact_depth_range range, real z) {
    const real n = range.near_plane, f = range.far_plane;
    const bool reversed = range.encoding == FOG_DEPTH_ENCODING_REVERSED;
    const bool ndc = range.encoding == FOG_DEPTH_ENCODING_NDC;
    if (mpfr_inf_p(z)) {
        return real_of(p, reversed ? 0 : 1);
    }
    if (mpfr_inf_p(f)) {
        return real_div(
            p, reversed ? n : real_sub(p, z, ndc ? real_product(p, n, real_of(p, 2)) : n), z);
    }
    const real nf = real_product(p, n, f), nz = real_product(p, n, z);
    const real terms[] = {real_product(p, f, z), real_neg(p, nf), nz, real_neg(p, nf)};
    const real numerator = reversed ? real_sub(p, nf, nz) : real_sum(p, terms, ndc ? 4 : 2);
    return real_div(p, numerator, real_mul(p, z, real_sub(p, f, n)));
}

static real stored_depth_of(real_pool *p, fog_exact_depth_range range, real view_depth) {
    const real n = range.encoding == FOG_DEPTH_ENCODING_LOG ? real_of(p, 0) : range.near_plane;
    const real f = range.far_plane, z = real_min(real_max(view_depth, n), f);
    switch (range.encoding) {
    case FOG_DEPTH_ENCODING_STANDARD:
    case FOG_DEPTH_ENCODING_REVERSED:
    case FOG_DEPTH_ENCODING_NDC:
        return stored_perspective(p, range, z);
    case FOG_DEPTH_ENCODING_ORTHOGRAPHIC:
        return real_div(p, real_sub(p, z, n), real_sub(p, f, n));
    case FOG_DEPTH_ENCODING_ORTHOGRAPHIC_REVERSED:
        return real_div(p, real_sub(p, f, z), real_sub(p, f, n));
    case FOG_DEPTH_ENCODING_LOG:
    case FOG_DEPTH_ENCODING_LOG_OFFSET:
        return real_div(p, real_log1p(p, real_sub(p, z, n)), real_log1p(p, real_sub(p, f, n)));
    case FOG_DEPTH_ENCODING_LOG_RATIO:
        return real_div(p, log_ratio(p, z, n), log_ratio(p, f, n));
    default:
        return view_depth;
    }
}

void fog_exact_view_depth_mpfr(mpfr_ptr result, fog_exact_depth_range range, mpfr_srcptr stored) {
    real_pool p = real_open(mpfr_get_prec(result));
    real_close_into(&p, result, view_depth_of(&p, range, stored));
}

void fog_exact_stored_depth_mpfr(mpfr_ptr result, fog_exact_depth_range range,
                                 mpfr_srcptr view_depth) {
    real_pool p = real_open(mpfr_get_prec(result));
    real_close_into(&p, result, stored_depth_of(&p, range, view_depth));
}
