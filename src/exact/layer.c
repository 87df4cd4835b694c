/* Height fog in closed form. Along a ray, x = falloff * (base - height) is linear in distance, so
 * each integral is one over x, from its `low` to its `high` end, divided by |dx/dt|. */
#include "real.h"

#include <math.h>

/* x at one end of the ray, and x - 1, each rounded once from its exact value. */
typedef struct {
    real x, past_one;
} ray_end;

typedef struct {
    ray_end low, high;
    real rate, length;
} stretch;

static ray_end end_at(real_pool *p, fog_exact_layer layer, real height, real rate, real distance) {
    const real terms[] = {
        real_product(p, layer.falloff, layer.base),
        real_neg(p, real_product(p, layer.falloff, height)),
        mpfr_zero_p(rate) ? rate : real_neg(p, real_product(p, rate, distance)),
        real_of(p, -1),
    };
    return (ray_end){real_sum(p, terms, 3), real_sum(p, terms, 4)};
}

static real profile_at(real_pool *p, fog_profile profile, real x) {
    switch (profile) {
    case FOG_PROFILE_EXPONENTIAL:
        return real_exp(p, x);
    case FOG_PROFILE_CAPPED:
        return real_exp(p, real_min(x, real_of(p, 0)));
    case FOG_PROFILE_RAMP:
        return real_clamp(p, x, 0, 1);
    default:
        return real_of(p, 0);
    }
}

static real level_integral(real_pool *p, fog_profile profile, stretch s) {
    if (profile == FOG_PROFILE_RAMP && mpfr_sgn(s.high.x) <= 0) {
        return real_of(p, 0);
    }
    /* exp(x) may underflow, but is never 0. */
    return mpfr_inf_p(s.length) ? s.length
                                : real_mul(p, profile_at(p, profile, s.high.x), s.length);
}

/* e^high - e^low = e^high (1 - e^-(high - low)) */
static real exponential_integral(real_pool *p, stretch s) {
    const real kept = real_neg(p, real_expm1(p, real_neg(p, real_mul(p, s.rate, s.length))));
    return real_div(p, real_mul(p, real_exp(p, s.high.x), kept), s.rate);
}

static real capped_integral(real_pool *p, stretch s) {
    if (mpfr_sgn(s.high.x) <= 0) {
        return exponential_integral(p, s);
    }
    if (mpfr_sgn(s.low.x) >= 0) {
        return s.length;
    }
    /* high + (1 - e^low), both positive */
    return real_div(p, real_sub(p, s.high.x, real_expm1(p, s.low.x)), s.rate);
}

/* A trapezoid over the part of [low, high] inside [0, 1], and a rectangle beyond 1. */
static real ramp_integral(real_pool *p, stretch s) {
    if (mpfr_sgn(s.high.x) <= 0) {
        return real_of(p, 0);
    }
    if (mpfr_sgn(s.low.past_one) >= 0) {
        return s.length;
    }
    const bool leaves_clear = mpfr_sgn(s.low.x) < 0;
    const real top = real_clamp(p, s.high.x, 0, 1);
    const real mean =
        real_mul(p, real_add(p, top, real_positive_part(p, s.low.x)), real_of(p, 0.5));
    if (!leaves_clear && mpfr_sgn(s.high.past_one) <= 0) {
        return real_mul(p, mean, s.length);
    }
    const real width = leaves_clear ? top : real_neg(p, s.low.past_one);
    const real area = real_add(p, real_mul(p, mean, width), real_positive_part(p, s.high.past_one));
    return real_div(p, area, s.rate);
}

static real optical_depth(real_pool *p, fog_exact_layer layer, real height, real slope, real from,
                          real to) {
    const real density = real_positive_part(p, layer.density);
    const bool known =
        layer.profile >= FOG_PROFILE_EXPONENTIAL && layer.profile <= FOG_PROFILE_RAMP;
    if (!known || mpfr_zero_p(density) || mpfr_lessequal_p(to, from)) {
        return real_of(p, 0);
    }
    const real rate = real_product(p, layer.falloff, slope);
    const ray_end first = end_at(p, layer, height, rate, from);
    const ray_end last = end_at(p, layer, height, rate, to);
    const bool thins = mpfr_sgn(rate) > 0;
    const stretch s = {thins ? last : first, thins ? first : last, real_abs(p, rate),
                       real_sub(p, to, from)};
    if (mpfr_nan_p(first.x) || mpfr_nan_p(s.length) || mpfr_nan_p(density)) {
        return real_of(p, NAN);
    }
    const real integral = mpfr_zero_p(rate) ? level_integral(p, layer.profile, s)
                          : layer.profile == FOG_PROFILE_EXPONENTIAL ? exponential_integral(p, s)
                          : layer.profile == FOG_PROFILE_CAPPED      ? capped_integral(p, s)
                                                                     : ramp_integral(p, s);
    return real_mul(p, density, integral);
}

void fog_exact_extinction_mpfr(mpfr_ptr result, fog_exact_layer layer, mpfr_srcptr height) {
    real_pool p = real_open(mpfr_get_prec(result));
    const real density = real_positive_part(&p, layer.density);
    const real x = real_mul(&p, layer.falloff, real_sub(&p, layer.base, height));
    real_close_into(&p, result,
                    mpfr_zero_p(density) ? density
                                         : real_mul(&p, density, profile_at(&p, layer.profile, x)));
}

void fog_exact_layers_optical_depth_mpfr(mpfr_ptr result, const fog_exact_layer *layers,
                                         size_t count, mpfr_srcptr height, mpfr_srcptr slope,
                                         mpfr_srcptr start, mpfr_srcptr ray_length) {
    real_pool p = real_open(mpfr_get_prec(result));
    const real from = real_positive_part(&p, start);
    real total = real_of(&p, 0);
    for (size_t i = 0; i < count; i++) {
        total = real_add(&p, total, optical_depth(&p, layers[i], height, slope, from, ray_length));
    }
    real_close_into(&p, result, total);
}
