/* The reference's quadrature, on integrals whose values are known. */
#include "exact/real.h"
#include "support/near.h"

static double step_at_pi(double distance, void *user) {
    (void)user;
    return distance < M_PI ? 2 : 0;
}

static double narrow_peak(double distance, void *user) {
    const double offset = (distance - *(const double *)user) / 0.01;
    return exp(-offset * offset);
}

static double sine(double distance, void *user) {
    (void)user;
    return sin(distance);
}

static double constant(double distance, void *user) {
    (void)distance;
    return *(const double *)user;
}

Test(exact, quadrature_finds_a_jump_that_it_was_not_told_of) {
    double result;
    cr_assert(fog_exact_integrate(&result, step_at_pi, NULL, 0, 10, NULL, 0));
    ASSERT_RELATIVE(result, 2 * M_PI, 1e-12);
}

Test(exact, quadrature_takes_breaks_in_any_order_and_outside_the_interval) {
    double centre = 12.25, result;
    const double breaks[] = {1e9, centre, -5, NAN, centre, 3};
    cr_assert(fog_exact_integrate(&result, narrow_peak, &centre, 0, 1e6, breaks, 6));
    ASSERT_RELATIVE(result, 0.01 * sqrt(M_PI), 1e-12);
}

Test(exact, quadrature_converges_where_the_integrand_cancels) {
    double result;
    cr_assert(fog_exact_integrate(&result, sine, NULL, 0, 20 * M_PI, NULL, 0));
    ASSERT_ABSOLUTE(result, 0, 1e-12);
}

Test(exact, quadrature_of_an_empty_interval_is_zero) {
    double density = 1, result;
    cr_assert(fog_exact_integrate(&result, constant, &density, 5, 2, NULL, 0));
    cr_assert_eq(result, 0);
}

Test(exact, quadrature_says_when_it_fails) {
    double density = 1, result;
    cr_assert_not(fog_exact_integrate(&result, constant, &density, 0, INFINITY, NULL, 0));
    cr_assert_not(fog_exact_integrate(&result, constant, &density, 0, NAN, NULL, 0));
    density = NAN;
    cr_assert_not(fog_exact_integrate(&result, constant, &density, 0, 1, NULL, 0));
}

static void circle(mpfr_ptr height, mpfr_srcptr x, void *user) {
    (void)user;
    mpfr_sqr(height, x, MPFR_RNDN);
    mpfr_ui_sub(height, 1, height, MPFR_RNDN);
    mpfr_sqrt(height, height, MPFR_RNDN);
}

static void lorentzian(mpfr_ptr height, mpfr_srcptr x, void *user) {
    (void)user;
    mpfr_sqr(height, x, MPFR_RNDN);
    mpfr_add_ui(height, height, 1, MPFR_RNDN);
    mpfr_ui_div(height, 1, height, MPFR_RNDN);
}

static void assert_half_pi(fog_exact_extinction_function_mpfr function, double from, double to) {
    real_pool p = real_open(340);
    MPFR_DECL_INIT(area, 340);
    cr_assert(fog_exact_integrate_mpfr(area, function, NULL, real_of(&p, from), real_of(&p, to),
                                       NULL, 0));
    const real half_pi = real_unary(&p, mpfr_acos, real_of(&p, 0));
    ASSERT_ABSOLUTE(mpfr_get_d(real_sub(&p, area, half_pi), MPFR_RNDN), 0, 1e-100);
    real_close(&p);
}

Test(exact, quadrature_reaches_100_digits_at_square_root_edges) {
    assert_half_pi(circle, -1, 1);
}

Test(exact, quadrature_reaches_100_digits_on_a_slow_infinite_tail) {
    assert_half_pi(lorentzian, 0, INFINITY);
}
