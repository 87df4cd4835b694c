/* MPFR as expressions, so that a formula reads as it does on paper. Each operation returns a new
 * number that lives until its pool is closed. Private to the reference and its tests. */
#ifndef FOGMATH_EXACT_REAL_H
#define FOGMATH_EXACT_REAL_H

#include "fog_exact.h"

#include <float.h>
#include <stdlib.h>

/* An exponential multiplies the rounding error of its argument by up to 2^30, beyond which MPFR
 * overflows; the other bits absorb a few dozen roundings. */
enum { REAL_GUARD_BITS = 48 };

typedef mpfr_srcptr real;

typedef struct real_block {
    struct real_block *next;
    size_t room; /* how many of the first `bytes` elements are still free */
    max_align_t bytes[];
} real_block;

typedef struct {
    mpfr_prec_t precision;
    real_block *blocks;
    uint64_t branches; /* a hash of the branches taken, which changes across a kink */
} real_pool;

static inline void real_note_branch(real_pool *pool, uint64_t branch) {
    pool->branches = pool->branches * 1000003 + branch + 1;
}

/* A pool for working out a result of `precision` bits. */
static inline real_pool real_open(mpfr_prec_t precision) {
    return (real_pool){.precision = precision + REAL_GUARD_BITS};
}

static inline void real_close(real_pool *pool) {
    while (pool->blocks != NULL) {
        real_block *const block = pool->blocks;
        pool->blocks = block->next;
        free(block);
    }
}

static inline void real_close_into(real_pool *pool, mpfr_ptr result, real value) {
    mpfr_set(result, value, MPFR_RNDN);
    real_close(pool);
}

static inline double real_close_as_double(real_pool *pool, real value) {
    const double result = mpfr_get_d(value, MPFR_RNDN);
    real_close(pool);
    return result;
}

/* Numbers are small and many, so they share blocks. Aborts when memory runs out, as MPFR does. */
static inline void *real_allocate(real_pool *pool, size_t size) {
    const size_t units = size / sizeof(max_align_t) + 1;
    if (pool->blocks == NULL || pool->blocks->room < units) {
        const size_t room = units + (pool->blocks == NULL ? 24 : 256);
        real_block *const block = malloc(sizeof *block + room * sizeof(max_align_t));
        if (block == NULL) {
            abort();
        }
        block->next = pool->blocks;
        block->room = room;
        pool->blocks = block;
    }
    pool->blocks->room -= units;
    return pool->blocks->bytes + pool->blocks->room;
}

/* A new zero. */
static inline mpfr_ptr real_with_precision(real_pool *pool, mpfr_prec_t precision) {
    mpfr_ptr number = real_allocate(pool, sizeof(mpfr_t) + mpfr_custom_get_size(precision));
    mpfr_custom_init(number + 1, precision);
    mpfr_custom_init_set(number, MPFR_ZERO_KIND, 0, precision, number + 1);
    return number;
}

static inline mpfr_ptr real_new(real_pool *pool) {
    return real_with_precision(pool, pool->precision);
}

static inline real real_of(real_pool *pool, double value) {
    mpfr_ptr number = real_with_precision(pool, DBL_MANT_DIG);
    mpfr_set_d(number, value, MPFR_RNDN);
    return number;
}

static inline real real_unary(real_pool *pool, int (*operation)(mpfr_ptr, real, mpfr_rnd_t),
                              real a) {
    mpfr_ptr result = real_new(pool);
    operation(result, a, MPFR_RNDN);
    return result;
}

static inline real real_binary(real_pool *pool, int (*operation)(mpfr_ptr, real, real, mpfr_rnd_t),
                               real a, real b) {
    mpfr_ptr result = real_new(pool);
    operation(result, a, b, MPFR_RNDN);
    return result;
}

static inline real real_add(real_pool *pool, real a, real b) {
    return real_binary(pool, mpfr_add, a, b);
}

static inline real real_sub(real_pool *pool, real a, real b) {
    return real_binary(pool, mpfr_sub, a, b);
}

static inline real real_mul(real_pool *pool, real a, real b) {
    return real_binary(pool, mpfr_mul, a, b);
}

static inline real real_div(real_pool *pool, real a, real b) {
    return real_binary(pool, mpfr_div, a, b);
}

static inline real real_pow(real_pool *pool, real a, real b) {
    return real_binary(pool, mpfr_pow, a, b);
}

/* a * 2^exponent */
static inline real real_ldexp(real_pool *pool, real a, long exponent) {
    mpfr_ptr result = real_new(pool);
    mpfr_mul_2si(result, a, exponent, MPFR_RNDN);
    return result;
}

static inline real real_abs(real_pool *pool, real a) {
    return real_unary(pool, mpfr_abs, a);
}

static inline real real_exp(real_pool *pool, real a) {
    return real_unary(pool, mpfr_exp, a);
}

static inline real real_expm1(real_pool *pool, real a) {
    return real_unary(pool, mpfr_expm1, a);
}

static inline real real_log(real_pool *pool, real a) {
    return real_unary(pool, mpfr_log, a);
}

static inline real real_log1p(real_pool *pool, real a) {
    return real_unary(pool, mpfr_log1p, a);
}

/* -a, with no rounding. */
static inline real real_neg(real_pool *pool, real a) {
    mpfr_ptr result = real_with_precision(pool, mpfr_get_prec(a));
    mpfr_neg(result, a, MPFR_RNDN);
    return result;
}

/* a * b, with no rounding. */
static inline real real_product(real_pool *pool, real a, real b) {
    mpfr_ptr result = real_with_precision(pool, mpfr_get_prec(a) + mpfr_get_prec(b));
    mpfr_mul(result, a, b, MPFR_RNDN);
    return result;
}

/* The sum of the terms, rounded once, however they cancel. */
static inline real real_sum(real_pool *pool, const real *terms, size_t count) {
    mpfr_ptr result = real_new(pool);
    mpfr_sum(result, (const mpfr_ptr *)terms, count, MPFR_RNDN);
    return result;
}

/* These four keep a NaN in `a`, and do not round. */
static inline real real_max(real a, real b) {
    return mpfr_less_p(a, b) ? b : a;
}

static inline real real_min(real a, real b) {
    return mpfr_greater_p(a, b) ? b : a;
}

static inline real real_clamp(real_pool *pool, real a, double low, double high) {
    const real raised = real_max(a, real_of(pool, low));
    const real clamped = real_min(raised, real_of(pool, high));
    real_note_branch(pool, raised != a ? 1 : clamped != a ? 2 : 0);
    return clamped;
}

static inline real real_positive_part(real_pool *pool, real a) {
    return mpfr_nan_p(a) || mpfr_sgn(a) > 0 ? a : real_of(pool, 0);
}

/* The public settings, from doubles. */
static inline fog_exact_layer real_layer(real_pool *pool, fog_layer_d layer) {
    return (fog_exact_layer){real_of(pool, layer.density), real_of(pool, layer.falloff),
                             real_of(pool, layer.base), layer.profile};
}

static inline const fog_exact_layer *real_layers(real_pool *pool, const fog_layer_d *layers,
                                                 size_t count) {
    fog_exact_layer *const result = real_allocate(pool, count * sizeof *result);
    for (size_t i = 0; i < count; i++) {
        result[i] = real_layer(pool, layers[i]);
    }
    return result;
}

static inline fog_exact_fade real_fade(real_pool *pool, fog_fade_d fade) {
    return (fog_exact_fade){real_of(pool, fade.density), real_of(pool, fade.start),
                            real_of(pool, fade.end), real_of(pool, fade.max_opacity), fade.law};
}

static inline fog_exact_depth_range real_depth_range(real_pool *pool, fog_depth_range_d range) {
    return (fog_exact_depth_range){real_of(pool, range.near_plane), real_of(pool, range.far_plane),
                                   range.encoding};
}

#endif
