/* The models of fog on a planet. */
#include "engines/helpers.h"

#include <criterion/criterion.h>
#include <fogmath/planet.h>

/* A column from the ground over the vertical one, 800 scale heights from the centre. */
static double chapman(const char *name, double degrees) {
    const engine_setup setup = engine_with(name, "density=0.01 falloff=1 planet_radius=800");
    return -100 * log(model_transmittance(&setup, ray_on_axis(0, cos(degrees * M_PI / 180), 1e5)));
}

Test(planet_models, huestis_is_close_to_the_chapman_function_and_schueler_is_not) {
    cr_expect_float_eq(chapman("huestis", 60), 1.99260991249, 2e-6);
    cr_expect_float_eq(chapman("huestis", 90), 35.4656872891, 2e-5);
    cr_expect_float_eq(chapman("schueler", 0), 1, 1e-12);
    cr_expect_float_eq(chapman("schueler", 90), sqrt(400 * M_PI), 1e-9);
    double worst[2] = {0, 0};
    for (int32_t degrees = 0; degrees <= 90; degrees++) {
        const double exact = fog_planet_optical_depth((fog_layer){1, 1, 0, 0}, 800, 0,
                                                      (float)cos(degrees * M_PI / 180), INFINITY);
        worst[0] = fmax(worst[0], fabs(chapman("huestis", degrees) / exact - 1));
        worst[1] = fmax(worst[1], fabs(chapman("schueler", degrees) / exact - 1));
    }
    cr_expect_lt(worst[0], 7e-7);
    cr_expect_float_eq(worst[1], 0.14, 0.005);
}

Test(planet_models, columns_add_up_to_rays_that_fall_dip_or_climb) {
    const engine_setup huestis = engine_with("huestis", "base=500");
    const engine_ray rays[] = {ray_on_axis(9000, -0.04, 1e5), ray_on_axis(9000, -0.04, 4e5),
                               ray_on_axis(100, 0.01, 5e4)};
    for (size_t i = 0; i < 3; i++) {
        cr_expect_float_eq(model_transmittance(&huestis, rays[i]),
                           reference_transmittance(&huestis, rays[i]), 1e-6);
    }
}

Test(planet_models, flat_fog_is_right_near_by_and_hides_the_horizon) {
    const engine_setup flat = engine_with("flat-planet", "");
    const engine_ray near = ray_on_axis(1e4, 0, 1e3), far = ray_on_axis(1e4, 0, 2e6);
    cr_expect_float_eq(float_transmittance(&flat, near), reference_transmittance(&flat, near),
                       1e-7);
    cr_expect_float_eq(-log(reference_transmittance(&flat, far)), 1.095769, 1e-6);
    cr_expect_float_eq(-log(model_transmittance(&flat, far)), 27 * exp(-1.25), 1e-9);
}
