/* The sRGB curves, with the standard's decimal constants as ratios of integers. */
#include "real.h"

static real ratio(real_pool *p, double numerator, double denominator) {
    return real_div(p, real_of(p, numerator), real_of(p, denominator));
}

static bool at_most(real_pool *p, real value, double numerator, double denominator) {
    return mpfr_lessequal_p(real_product(p, value, real_of(p, denominator)), real_of(p, numerator));
}

void fog_exact_srgb_encode_mpfr(mpfr_ptr result, mpfr_srcptr linear_value) {
    real_pool p = real_open(mpfr_get_prec(result));
    const real x = real_clamp(&p, linear_value, 0, 1);
    if (at_most(&p, x, 31308, 1e7)) {
        real_close_into(&p, result, real_mul(&p, x, ratio(&p, 1292, 100)));
        return;
    }
    const real power = real_pow(&p, x, ratio(&p, 10, 24));
    real_close_into(&p, result,
                    real_sub(&p, real_mul(&p, power, ratio(&p, 1055, 1000)), ratio(&p, 55, 1000)));
}

void fog_exact_srgb_decode_mpfr(mpfr_ptr result, mpfr_srcptr encoded) {
    real_pool p = real_open(mpfr_get_prec(result));
    const real x = real_clamp(&p, encoded, 0, 1);
    if (at_most(&p, x, 4045, 1e5)) {
        real_close_into(&p, result, real_div(&p, x, ratio(&p, 1292, 100)));
        return;
    }
    const real base = real_div(&p, real_add(&p, x, ratio(&p, 55, 1000)), ratio(&p, 1055, 1000));
    real_close_into(&p, result, real_pow(&p, base, ratio(&p, 24, 10)));
}
