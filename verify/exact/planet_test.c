/* The reference on a planet, against two other quadratures and a Bessel function. */
#include "base/random.h"
#include "exact/real.h"
#include "support/second_opinion.h"

#include <criterion/criterion.h>
#include <gsl/gsl_sf_bessel.h>
#include <math.h>

typedef struct {
    fog_layer_d layer;
    double radius, height, slope;
} flight;

static double depth_of(const flight *f, double start, double ray_length) {
    return fog_exact_planet_optical_depth(&f->layer, 1, f->radius, f->height, f->slope, start,
                                          ray_length);
}

/* Straight from the definition. */
static void extinction_along(mpfr_ptr extinction, mpfr_srcptr t, void *user) {
    const flight *f = user;
    real_pool pool = real_open(mpfr_get_prec(extinction) + 32);
    real_pool *const p = &pool;
    const real origin = real_add(p, real_of(p, f->radius), real_of(p, f->height));
    const real across = real_add(p, real_mul(p, origin, real_of(p, 2 * f->slope)), t);
    const real square = real_add(p, real_mul(p, origin, origin), real_mul(p, t, across));
    fog_exact_extinction_mpfr(extinction, real_layer(p, f->layer),
                              real_sub(p, real_unary(p, mpfr_sqrt, square), real_of(p, f->radius)));
    real_close(p);
}

static double extinction_in_double(double t, void *user) {
    real_pool p = {.precision = DBL_MANT_DIG};
    mpfr_ptr extinction = real_new(&p);
    extinction_along(extinction, real_of(&p, t), user);
    return real_close_as_double(&p, extinction);
}

Test(exact_planet, a_level_ray_gathers_x_exp_x_k1_of_x) {
    for (int32_t power = -6; power <= 14; power++) {
        const double x = pow(10, 0.5 * power);
        const flight f = {{1, 1, 0, FOG_PROFILE_EXPONENTIAL}, x, 0, 0};
        const double expected = x * gsl_sf_bessel_K1_scaled(x);
        cr_expect_float_eq(depth_of(&f, 0, INFINITY), expected, 2e-15 * expected, "x = %g", x);
    }
}

Test(exact_planet, gsl_agrees_for_every_profile) {
    check_random random = {13};
    for (int32_t i = 0; i < 90; i++) {
        const double radius = check_random_log(&random, 10, 1e7);
        flight f = {{0.01, 1, check_random_uniform(&random, -2, 4), i % 3},
                    radius,
                    check_random_uniform(&random, -3, 6),
                    fmax(fmin(check_random_uniform(&random, -5, 3) / sqrt(radius), 1), -1)};
        const double origin = radius + f.height, lowest = -origin * f.slope;
        const double start = i % 2 * check_random_uniform(&random, 0, sqrt(radius));
        const double ray_length = start + check_random_log(&random, 0.1, 30) * sqrt(radius);
        /* The ray is cut at its lowest point, and where it meets the profile's corners. */
        double points[7] = {start, 0, 0, lowest, 0, 0, ray_length};
        for (size_t j = 1; j <= 2; j++) {
            const double rise = f.layer.base + 1 - (double)j - f.height;
            const double half_chord = sqrt(fmax(lowest * lowest + rise * (2 * origin + rise), 0));
            points[j] = lowest - half_chord;
            points[6 - j] = lowest + half_chord;
        }
        for (size_t j = 0; j < 7; j++) {
            points[j] = fmin(fmax(points[j], start), ray_length);
        }
        const double expected = second_opinion(extinction_in_double, &f, points, 7);
        cr_expect(fabs(depth_of(&f, start, ray_length) - expected) <= 1e-11 * expected, "ray %d",
                  i);
    }
}

Test(exact_planet, more_bits_are_right_too) {
    const flight flights[] = {{{0.005, 0.01, 0, FOG_PROFILE_EXPONENTIAL}, 1000, 300, -0.6},
                              {{0.005, 0.01, 0, FOG_PROFILE_EXPONENTIAL}, 100, 30, -0.9999}};
    for (size_t i = 0; i < 2; i++) {
        flight f = flights[i];
        real_pool pool = {.precision = 160};
        real_pool *const p = &pool;
        const fog_exact_layer layer = real_layer(p, f.layer);
        const real zero = real_of(p, 0), endless = real_of(p, INFINITY);
        const real lowest = real_of(p, -(f.radius + f.height) * f.slope);
        mpfr_ptr got = real_new(p), expected = real_new(p);
        fog_exact_planet_optical_depth_mpfr(got, &layer, 1, real_of(p, f.radius),
                                            real_of(p, f.height), real_of(p, f.slope), zero,
                                            endless);
        cr_assert(
            fog_exact_integrate_mpfr(expected, extinction_along, &f, zero, endless, &lowest, 1));
        const real error = real_div(p, real_sub(p, got, expected), expected);
        cr_expect_lt(fabs(real_close_as_double(p, error)), ldexp(1, -157));
    }
}

Test(exact_planet, an_infinite_radius_is_flat_and_a_nan_stays_one) {
    flight f = {{0.02, -0.1, 1, FOG_PROFILE_CAPPED}, INFINITY, 2, 0.3};
    cr_expect_eq(depth_of(&f, 0, 50), fog_exact_optical_depth(f.layer, 2, 0.3, 50));
    cr_expect_eq(fog_exact_planet_ground_distance(INFINITY, 3, -0.5), 6);
    f.radius = NAN;
    cr_expect(isnan(depth_of(&f, 0, 50)));
}
