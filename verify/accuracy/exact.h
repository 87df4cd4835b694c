/* The reference with long double results, which resolve a double's error to 0.001 ULP. */
#ifndef FOGMATH_VERIFY_ACCURACY_EXACT_H
#define FOGMATH_VERIFY_ACCURACY_EXACT_H

#include "accuracy/inputs.h"
#include "exact/real.h"

/* A pool, and the number in it that takes a result. */
typedef struct {
    real_pool pool;
    mpfr_ptr result;
} exact_work;

static inline exact_work exact_begin(void) {
    exact_work work = {.pool.precision = LDBL_MANT_DIG};
    work.result = real_new(&work.pool);
    return work;
}

static inline long double exact_end(exact_work *work) {
    const long double result = mpfr_get_ld(work->result, MPFR_RNDN);
    real_close(&work->pool);
    return result;
}

static inline long double exact_unary(void (*function)(mpfr_ptr, mpfr_srcptr), double argument) {
    exact_work w = exact_begin();
    function(w.result, real_of(&w.pool, argument));
    return exact_end(&w);
}

static inline long double exact_optical_depth(const fog_layer_d *layers, size_t count,
                                              const double *ray, double start, double ray_length) {
    exact_work w = exact_begin();
    real_pool *const p = &w.pool;
    fog_exact_layers_optical_depth_mpfr(w.result, real_layers(p, layers, count), count,
                                        real_of(p, ray[RAY_HEIGHT]), real_of(p, ray[RAY_SLOPE]),
                                        real_of(p, start), real_of(p, ray_length));
    return exact_end(&w);
}

#endif
