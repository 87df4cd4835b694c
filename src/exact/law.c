/* Beer-Lambert, the distance laws, and their product with height fog. */
#include "real.h"

/* Both are kept, because neither can be had from the other where that is near 1. */
typedef struct {
    real transmittance, opacity;
} coverage;

static real transmittance_of(real_pool *p, real optical_depth) {
    return real_exp(p, real_neg(p, real_positive_part(p, optical_depth)));
}

static real opacity_of(real_pool *p, real optical_depth) {
    return real_neg(p, real_expm1(p, real_neg(p, real_positive_part(p, optical_depth))));
}

/* t^2 (3 - 2t), whose value at 1 - t is 1 minus its value at t. */
static real smoothstep(real_pool *p, real t) {
    return real_mul(p, real_mul(p, t, t), real_sub(p, real_of(p, 3), real_add(p, t, t)));
}

static coverage interpolated_coverage(real_pool *p, fog_exact_fade fade, real distance) {
    if (mpfr_lessequal_p(distance, fade.start)) {
        return (coverage){real_of(p, 1), real_of(p, 0)};
    }
    if (mpfr_greaterequal_p(distance, fade.end)) {
        return (coverage){real_of(p, 0), real_of(p, 1)};
    }
    const real span = real_sub(p, fade.end, fade.start);
    const real left = real_div(p, real_sub(p, fade.end, distance), span);
    const real gone = real_div(p, real_sub(p, distance, fade.start), span);
    return fade.law == FOG_LAW_LINEAR ? (coverage){left, gone}
                                      : (coverage){smoothstep(p, left), smoothstep(p, gone)};
}

/* -ln of the law's transmittance, before max_opacity. */
static real law_optical_depth(real_pool *p, fog_exact_fade fade, real ray_length) {
    const real distance = real_positive_part(p, ray_length);
    if (fade.law == FOG_LAW_LINEAR || fade.law == FOG_LAW_SMOOTHSTEP) {
        const coverage c = interpolated_coverage(p, fade, distance);
        return real_log1p(p, real_div(p, c.opacity, c.transmittance));
    }
    const real density = real_positive_part(p, fade.density);
    const real start = real_positive_part(p, fade.start);
    if ((fade.law != FOG_LAW_EXP && fade.law != FOG_LAW_EXP2) || mpfr_zero_p(density) ||
        mpfr_lessequal_p(distance, start)) {
        return real_of(p, 0);
    }
    const real depth = real_mul(p, density, real_sub(p, distance, start));
    return fade.law == FOG_LAW_EXP ? depth : real_mul(p, depth, depth);
}

static real combined_optical_depth(real_pool *p, fog_exact_fade fade, const fog_exact_layer *layers,
                                   size_t count, real height, real slope, real ray_length) {
    mpfr_ptr in_layers = real_new(p);
    fog_exact_layers_optical_depth_mpfr(in_layers, layers, count, height, slope, fade.start,
                                        ray_length);
    const real most =
        real_neg(p, real_log1p(p, real_neg(p, real_clamp(p, fade.max_opacity, 0, 1))));
    const real total = real_add(p, law_optical_depth(p, fade, ray_length), in_layers);
    return mpfr_nan_p(most) ? most : real_min(total, most);
}

void fog_exact_transmittance_mpfr(mpfr_ptr result, mpfr_srcptr optical_depth) {
    real_pool p = real_open(mpfr_get_prec(result));
    real_close_into(&p, result, transmittance_of(&p, optical_depth));
}

void fog_exact_opacity_mpfr(mpfr_ptr result, mpfr_srcptr optical_depth) {
    real_pool p = real_open(mpfr_get_prec(result));
    real_close_into(&p, result, opacity_of(&p, optical_depth));
}

void fog_exact_fade_transmittance_mpfr(mpfr_ptr result, fog_exact_fade fade, mpfr_srcptr distance) {
    fog_exact_combined_transmittance_mpfr(result, fade, NULL, 0, NULL, NULL, distance);
}

void fog_exact_fade_opacity_mpfr(mpfr_ptr result, fog_exact_fade fade, mpfr_srcptr distance) {
    real_pool p = real_open(mpfr_get_prec(result));
    real_close_into(
        &p, result,
        opacity_of(&p, combined_optical_depth(&p, fade, NULL, 0, NULL, NULL, distance)));
}

void fog_exact_combined_optical_depth_mpfr(mpfr_ptr result, fog_exact_fade fade,
                                           const fog_exact_layer *layers, size_t count,
                                           mpfr_srcptr height, mpfr_srcptr slope,
                                           mpfr_srcptr ray_length) {
    real_pool p = real_open(mpfr_get_prec(result));
    real_close_into(&p, result,
                    combined_optical_depth(&p, fade, layers, count, height, slope, ray_length));
}

void fog_exact_combined_transmittance_mpfr(mpfr_ptr result, fog_exact_fade fade,
                                           const fog_exact_layer *layers, size_t count,
                                           mpfr_srcptr height, mpfr_srcptr slope,
                                           mpfr_srcptr ray_length) {
    real_pool p = real_open(mpfr_get_prec(result));
    real_close_into(&p, result,
                    transmittance_of(&p, combined_optical_depth(&p, fade, layers, count, height,
                                                                slope, ray_length)));
}
