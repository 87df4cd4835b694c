/* The reference's closed forms against numerical integration of the density. */
#include "accuracy/domains.h"
#include "exact/real.h"
#include "support/near.h"
#include "support/second_opinion.h"

enum { RESULT_BITS = 104, DENSITY_BITS = 2400 /* no sum of doubles cancels that far */ };

/* The definition of a layer, and nothing of its integral. */
static void density_along(mpfr_ptr extinction, mpfr_srcptr distance, void *user) {
    const double *const ray = user;
    MPFR_DECL_INIT(x, DENSITY_BITS);
    mpfr_mul_d(x, distance, ray[RAY_SLOPE], MPFR_RNDN);
    mpfr_add_d(x, x, ray[RAY_HEIGHT], MPFR_RNDN);
    mpfr_d_sub(x, ray[RAY_BASE], x, MPFR_RNDN);
    mpfr_mul_d(extinction, x, ray[RAY_FALLOFF], MPFR_RNDN);
    if (ray[RAY_PROFILE] != FOG_PROFILE_RAMP) {
        mpfr_exp(extinction, extinction, MPFR_RNDN);
    }
    if (ray[RAY_PROFILE] != FOG_PROFILE_EXPONENTIAL && mpfr_cmp_ui(extinction, 1) > 0) {
        mpfr_set_ui(extinction, 1, MPFR_RNDN);
    }
    if (mpfr_sgn(extinction) < 0) {
        mpfr_set_zero(extinction, 1);
    }
    mpfr_mul_d(extinction, extinction, ray[RAY_DENSITY], MPFR_RNDN);
}

/* The distance at which falloff * (base - height) is x. */
static real distance_to(real_pool *p, const double *ray, double x) {
    const real below = real_div(p, real_of(p, x), real_of(p, ray[RAY_FALLOFF]));
    const real rise =
        real_sub(p, real_sub(p, real_of(p, ray[RAY_BASE]), real_of(p, ray[RAY_HEIGHT])), below);
    return real_div(p, rise, real_of(p, ray[RAY_SLOPE]));
}

static void confirm_to_30_digits(double *ray) {
    real_pool p = real_open(DENSITY_BITS);
    const fog_exact_layer layer = real_layer(&p, input_layer_d(ray));
    const real start = real_of(&p, fmin(ray[PAIR_START], ray[RAY_LENGTH])),
               end = real_of(&p, ray[RAY_LENGTH]);
    const real kinks[] = {distance_to(&p, ray, 0), distance_to(&p, ray, 1)};
    MPFR_DECL_INIT(closed, RESULT_BITS);
    MPFR_DECL_INIT(summed, RESULT_BITS);
    fog_exact_layers_optical_depth_mpfr(closed, &layer, 1, real_of(&p, ray[RAY_HEIGHT]),
                                        real_of(&p, ray[RAY_SLOPE]), start, end);
    const bool converged =
        fog_exact_integrate_mpfr(summed, density_along, ray, start, end, kinks, 2);
    const double ratio =
        mpfr_equal_p(closed, summed)
            ? 0
            : mpfr_get_d(real_div(&p, real_sub(&p, summed, closed), closed), MPFR_RNDN);
    cr_assert(converged && fabs(ratio) < 1e-30,
              "off by %g for {%a, %a, %a, %g} from %a at %a over %a to %a", ratio, ray[RAY_DENSITY],
              ray[RAY_FALLOFF], ray[RAY_BASE], ray[RAY_PROFILE], ray[RAY_HEIGHT], ray[RAY_SLOPE],
              ray[PAIR_START], ray[RAY_LENGTH]);
    real_close(&p);
}

/* Hard rays in both types, whose integral is finite. */
static void confirm_profile(fog_profile profile) {
    accuracy_draw draw = {.random = {7}, .variant = profile};
    for (int32_t done = 0; done < 150;) {
        double ray[ACCURACY_MOST_INPUTS];
        draw.is_double = done % 2 == 0;
        draw_input(&draw, &pair_domain, ray);
        if (rays_exact_optical_depth(ray) < 1e300) {
            confirm_to_30_digits(ray);
            done++;
        }
    }
}

Test(exact, exponential_agrees_with_quadrature_to_30_digits) {
    confirm_profile(FOG_PROFILE_EXPONENTIAL);
}

Test(exact, capped_agrees_with_quadrature_to_30_digits) {
    confirm_profile(FOG_PROFILE_CAPPED);
}

Test(exact, ramp_agrees_with_quadrature_to_30_digits) {
    confirm_profile(FOG_PROFILE_RAMP);
}

static double density_in_double(double distance, void *user) {
    const double *const ray = user;
    const double x =
        ray[RAY_FALLOFF] * (ray[RAY_BASE] - ray[RAY_HEIGHT] - ray[RAY_SLOPE] * distance);
    const double shapes[] = {exp(x), fmin(1, exp(x)), fmin(1, fmax(0, x))};
    return ray[RAY_DENSITY] * shapes[(size_t)ray[RAY_PROFILE]];
}

/* Double precision cannot follow a cancellation, so these rays are ordinary ones. */
Test(exact, closed_forms_agree_with_gsl) {
    check_random random = {11};
    for (int32_t i = 0; i < 3000; i++) {
        double ray[RAY_WIDTH] = {[RAY_PROFILE] = i % 3};
        ray[RAY_DENSITY] = check_random_log(&random, 1e-3, 1);
        ray[RAY_FALLOFF] = check_random_log(&random, 0.01, 1) * (i % 5 == 0 ? -1 : 1);
        ray[RAY_BASE] = check_random_uniform(&random, -20, 20);
        ray[RAY_HEIGHT] = check_random_uniform(&random, -20, 20);
        ray[RAY_SLOPE] = check_random_uniform(&random, -1, 1);
        const bool is_sky = i % 4 == 0 && ray[RAY_FALLOFF] * ray[RAY_SLOPE] > 1e-3;
        const double start = check_random_uniform(&random, 0, 5);
        const double end = is_sky ? INFINITY : start + check_random_log(&random, 0.1, 200);
        const double to_base = (ray[RAY_BASE] - ray[RAY_HEIGHT]) / ray[RAY_SLOPE];
        const double to_foot = to_base - 1 / (ray[RAY_FALLOFF] * ray[RAY_SLOPE]);
        const double points[] = {start, fmin(fmax(fmin(to_base, to_foot), start), end),
                                 fmin(fmax(fmax(to_base, to_foot), start), end), end};
        const fog_layer_d layer = input_layer_d(ray);
        ASSERT_RELATIVE(
            second_opinion(density_in_double, ray, points, 4),
            fog_exact_layers_optical_depth(&layer, 1, ray[RAY_HEIGHT], ray[RAY_SLOPE], start, end),
            1e-10);
    }
}

/* A result that cancellation had damaged would change with the working precision. */
Test(exact, result_is_within_an_ulp_of_one_with_far_more_bits) {
    accuracy_draw draw = {.random = {3}, .is_double = true, .variant = RAY_ANY_PROFILE};
    for (int32_t i = 0; i < 5000; i++) {
        double ray[ACCURACY_MOST_INPUTS];
        draw_input(&draw, &pair_domain, ray);
        real_pool p = real_open(1000);
        const fog_exact_layer layer = real_layer(&p, input_layer_d(ray));
        mpfr_ptr results[] = {real_with_precision(&p, 40), real_new(&p)};
        for (size_t j = 0; j < 2; j++) {
            fog_exact_layers_optical_depth_mpfr(
                results[j], &layer, 1, real_of(&p, ray[RAY_HEIGHT]), real_of(&p, ray[RAY_SLOPE]),
                real_of(&p, ray[PAIR_START]), real_of(&p, ray[RAY_LENGTH]));
        }
        ASSERT_RELATIVE(mpfr_equal_p(results[0], results[1])
                            ? 1
                            : mpfr_get_d(real_div(&p, results[0], results[1]), MPFR_RNDN),
                        1, 0x1p-39);
        real_close(&p);
    }
}

Test(exact, ray_that_dips_in_by_one_part_in_1e300_is_measured) {
    const fog_layer_d ramp = {1e300, 1, 1e-300, FOG_PROFILE_RAMP};
    ASSERT_RELATIVE(fog_exact_optical_depth(ramp, 1, -1, 1), 0.5e-300, 1e-15);
}

Test(exact, endless_fog_is_opaque_however_thin) {
    const fog_layer_d layer = {1e-300, 1e300, 0, FOG_PROFILE_EXPONENTIAL};
    cr_assert_eq(fog_exact_optical_depth(layer, 1e300, 0, INFINITY), INFINITY);
    cr_assert_eq(fog_exact_optical_depth(layer, 1e300, -1e-300, INFINITY), INFINITY);
    cr_assert_eq(fog_exact_optical_depth((fog_layer_d){0}, 0, 0, INFINITY), 0);
}

Test(exact, nan_is_passed_on) {
    for (size_t i = 0; i < (size_t)3 * RAY_WIDTH; i++) {
        double ray[RAY_WIDTH] = {0.02, 0.1, 5, floor((double)i / RAY_WIDTH), 2, 0.5, 10};
        if (i % RAY_WIDTH != RAY_PROFILE) {
            ray[i % RAY_WIDTH] = NAN;
            cr_assert(isnan(fog_exact_ray_transmittance(input_layer_d(ray), ray[RAY_HEIGHT],
                                                        ray[RAY_SLOPE], ray[RAY_LENGTH])),
                      "input %zu", i);
        }
    }
}
