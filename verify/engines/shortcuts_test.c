/* How the three shortcuts err. docs/engines.md states these figures. */
#include "engines/helpers.h"

#include <criterion/criterion.h>
#include <fogmath/fogmath.h>
#include <math.h>

Test(engine_shortcuts, planar_depth_thins_the_fog_as_the_camera_turns) {
    const engine_setup planar = engine_with("planar-depth", "density=0.02");
    const engine_ray off_axis = {0, 0, 100, 100 * M_SQRT1_2, 0.1, 1000};
    cr_expect_float_eq(float_transmittance(&planar, off_axis), 0.2431167, 1e-6);
    cr_expect_float_eq(reference_transmittance(&planar, off_axis), 0.1353353, 1e-6);
}

Test(engine_shortcuts, vertex_distance_buries_the_floor_under_the_camera) {
    const engine_setup floor = engine_with("vertex-distance", "density=0.02 size=200");
    cr_expect_float_eq(float_transmittance(&floor, ray_on_axis(2, -1, 2)), 0.0590890, 1e-6);
    cr_expect_float_eq(reference_transmittance(&floor, ray_on_axis(2, -1, 2)), 0.9607894, 1e-6);
}

Test(engine_shortcuts, vertex_distance_always_gives_too_much_fog) {
    const char *const sizes[] = {"size=0.5", "size=4", "size=30", "size=200"};
    for (size_t i = 0; i < ENGINE_COUNT(sizes); i++) {
        const engine_setup floor = engine_with("vertex-distance", sizes[i]);
        for (int slope = -10; slope <= 10; slope++) {
            for (int step = 0; step < 50; step++) {
                const engine_ray ray = ray_on_axis(0, slope / 10.0, 0.1 * pow(1.2, step));
                cr_assert_lt(model_transmittance(&floor, ray),
                             reference_transmittance(&floor, ray));
            }
        }
    }
}

Test(engine_shortcuts, vertex_distance_needs_squares_under_1_3_below_the_camera) {
    const engine_ray down = ray_on_axis(2, -1, 2);
    const engine_setup small = engine_with("vertex-distance", "size=1.3");
    const engine_setup large = engine_with("vertex-distance", "size=1.4");
    cr_expect_lt(reference_transmittance(&small, down) - model_transmittance(&small, down),
                 1.0 / 255);
    cr_expect_gt(reference_transmittance(&large, down) - model_transmittance(&large, down),
                 1.0 / 255);
}

typedef double reference_function(const engine_setup *setup, engine_ray ray);

/* The shortcut's own exp2 law, times the ramp's mean along the ray instead of its last value. */
static double exp2_with_mean_ramp(const engine_setup *setup, engine_ray ray) {
    const fog_layer_d ramp = setup->engine->medium(&setup->settings).layers[0];
    const double depth = ramp.density * ray.ray_length;
    const double mean = fog_optical_depth_d(ramp, ray.height, ray.slope, ray.ray_length) / depth;
    return 1 + mean * expm1(-depth * depth);
}

/* The first distance, in steps of 1%, at which a ray between heights 0 and 2 is over 1/255 off. */
static double visible_size(const char *settings, reference_function *reference) {
    const engine_setup mist = engine_with("endpoint-ramp", settings);
    for (int step = 0; step < 1500; step++) {
        const double size = 1e-3 * pow(1.01, step);
        for (int camera = 0; camera <= 20; camera++) {
            for (int surface = 0; surface <= 20; surface++) {
                const double slope = fmin(fmax(0.1 * (surface - camera) / size, -1), 1);
                const engine_ray ray = ray_on_axis(0.1 * camera, slope, size);
                if (fabs(model_transmittance(&mist, ray) - reference(&mist, ray)) > 1.0 / 255) {
                    return size;
                }
            }
        }
    }
    return INFINITY;
}

Test(engine_shortcuts, endpoint_ramp_shows_from_these_scene_sizes) {
    const struct {
        const char *settings;
        double against_integral, height_term_alone;
    } rows[] = {
        {"density=0.005 falloff=1 base=1", 0.79, 14.5},
        {"density=0.02 falloff=1 base=1", 0.20, 3.6},
        {"density=0.1 falloff=1 base=1", 0.040, 0.93},
    };
    for (size_t i = 0; i < ENGINE_COUNT(rows); i++) {
        const double whole = visible_size(rows[i].settings, reference_transmittance);
        const double alone = visible_size(rows[i].settings, exp2_with_mean_ramp);
        cr_expect_float_eq(whole / rows[i].against_integral, 1, 0.02, "%g", whole);
        cr_expect_float_eq(alone / rows[i].height_term_alone, 1, 0.02, "%g", alone);
    }
}

Test(engine_shortcuts, ground_mist_has_a_second_density) {
    const engine_setup mist = engine_with("ground-mist", "");
    cr_expect_float_eq(model_transmittance(&mist, ray_on_axis(0, 0.5, 6)), 0.5442209, 1e-7);
    cr_expect_float_eq(model_transmittance(&mist, ray_on_axis(3, -0.5, 6)), 0.0270952, 1e-7);
    /* Either way the ray has 2 of its 6 in the ramp, whose mean there is a half. */
    cr_expect_float_eq(reference_transmittance(&mist, ray_on_axis(0, 0.5, 6)),
                       0.5442209 * exp(-0.5), 1e-7);
    cr_expect_float_eq(reference_transmittance(&mist, ray_on_axis(3, -0.5, 6)),
                       0.5442209 * exp(-0.5), 1e-7);
}

Test(engine_shortcuts, endpoint_ramp_ignores_the_path) {
    const engine_setup mist =
        engine_with("endpoint-ramp", "density=0.5 falloff=1.1111111111 base=0.9");
    const engine_ray to_ground = ray_on_axis(1.4, -0.28, 5);
    cr_expect_float_eq(-log(reference_transmittance(&mist, to_ground)), 0.8035714, 1e-6);
    cr_expect_float_eq(-log(model_transmittance(&mist, to_ground)), 2.5 * 2.5, 1e-6);
    cr_expect_eq(model_transmittance(&mist, ray_on_axis(0, 0.28, 5)), 1);
}
