#include "include/scenes.h"
#include "support/compiled.h"

static const fog_layer haze = {0.02f, 0.05f, 0, FOG_PROFILE_EXPONENTIAL};

Test(light, marched_fog_is_the_same_at_any_step_count) {
    for (int32_t steps = 1; steps <= 64; steps *= 2) {
        fog_segment fog = {grey(1), grey(0)};
        for (int32_t i = 0; i < steps; i++) {
            fog = fog_march_step(fog, grey(0.0975f), grey(0.0975f), 60 / (float)steps);
        }
        ASSERT_ABSOLUTE(fog.in_scatter.g, 0.9971201, 1e-6);
    }
}

Test(light, a_step_with_no_extinction_still_glows_and_an_endless_one_is_opaque) {
    const fog_segment clear = {grey(1), grey(0)};
    cr_assert_eq(fog_march_step(clear, grey(0), grey(2), 3).in_scatter.r, 6);
    cr_assert_eq(fog_march_step(clear, grey(0), grey(0), INFINITY).transmittance.r, 1);
    const fog_segment endless = fog_march_step(clear, grey(4), grey(2), INFINITY);
    cr_assert(endless.transmittance.r == 0 && endless.in_scatter.r == 0.5f);
}

Test(light, the_phase_function_sums_to_one_and_its_mean_cosine_is_the_anisotropy) {
    enum { STEPS = 20000 };
    for (int32_t tenths = -8; tenths <= 8; tenths += 4) {
        double total = 0, mean = 0;
        for (int32_t i = 0; i < STEPS; i++) {
            const double cosine = (2 * i + 1.0) / STEPS - 1;
            const double share =
                4 * M_PI / STEPS * fog_henyey_greenstein(0.1f * (float)tenths, (float)cosine);
            total += share;
            mean += share * cosine;
        }
        ASSERT_ABSOLUTE(total, 1, 1e-4);
        ASSERT_ABSOLUTE(mean, 0.1 * tenths, 1e-4);
    }
    cr_assert(isfinite(fog_henyey_greenstein(1, 1)));
}

Test(light, the_sun_is_dimmed_by_the_fog_it_lights) {
    ASSERT_RELATIVE(fog_sun_in_scatter(haze, 0, 0.2f, 100, 0.5f), 0.3981447551, 1e-6);
    ASSERT_RELATIVE(fog_sun_in_scatter(haze, 0, 0.5f, INFINITY, 0.5f), 0.8 * exp(-0.8), 1e-6);
    ASSERT_RELATIVE(fog_sun_in_scatter(haze, 0, -0.5f, INFINITY, 0.5f), exp(-0.8) / 2, 1e-6);
}

Test(light, a_sun_on_or_below_the_horizon_lights_no_height_fog) {
    const float sun_slopes[] = {1e-30f, 0, -0.0f, -0.3f}, slopes[] = {-1, 0, 0.3f};
    for (size_t i = 0; i < 12; i++) {
        cr_assert_eq(fog_sun_in_scatter(haze, 5, slopes[i % 3], 100, sun_slopes[i / 3]), 0);
    }
}

/* A volume that is there, but too thin to matter, takes a ray off the closed form. */
Test(light, quadrature_finds_the_thin_lit_skin_of_fog_under_a_grazing_sun) {
    const fog_layer pool = {1, 0.5f, 0, FOG_PROFILE_RAMP};
    const fog_volume trace = volume_at(FOG_SHAPE_WORLD, 0, 1, 1e-20f);
    fog_scene scene = scene_of(&trace, 1);
    scene.layers = &pool;
    scene.layer_count = 1;
    scene.ambient = grey(0);
    scene.sun = (fog_sun){{1, 1e-5f, 0}, grey(4e5f * (float)M_PI)};
    ASSERT_ABSOLUTE(fog_scene_segment(&scene, (fog_ray){{0, 3, 0}, {0, -1, 0}, 9, 9}).in_scatter.r,
                    1e5 * fog_sun_in_scatter(pool, 3, -1, 9, 1e-5f), 1e-4);
}

Test(light, a_point_lights_glow_is_the_airlight_integral) {
    const fog_point_light light = {{2, 0, -5}, grey(1), 0};
    ASSERT_RELATIVE(fog_point_light_in_scatter(light, grey(0.1f), 0, ray_ahead(20)).b,
                    0.1 * 0.5759021052 / (4 * M_PI), 1e-6);
}

Test(light, a_scene_agrees_with_that_for_lights_on_beside_and_behind_the_ray) {
    const fog_layer fog = {0.1f, 0, 0, FOG_PROFILE_EXPONENTIAL};
    const fog_point_light lights[] = {{{0, 0, -5}, grey(9), 0},     {{0, 0, -5}, grey(9), 0.01f},
                                      {{1e-5f, 0, -5}, grey(9), 0}, {{0, 0, 5}, grey(900), 0},
                                      {{0, 0, 0}, grey(9), 0},      {{30, 0, -80}, grey(1e9f), 0}};
    fog_scene scene = scene_of(NULL, 0);
    scene.layers = &fog;
    scene.layer_count = scene.light_count = 1;
    scene.layer_extinction = (fog_rgb){0.5f, 1, 2};
    scene.ambient = grey(0);
    scene.anisotropy = 0.6f;
    for (size_t i = 0; i < 2 * sizeof lights / sizeof lights[0]; i++) {
        const fog_ray ray = ray_ahead(i % 2 == 0 ? 20 : INFINITY);
        scene.lights = &lights[i / 2];
        const fog_segment got = fog_scene_segment(&scene, ray);
        const fog_segment alone = {
            got.transmittance,
            fog_point_light_in_scatter(*scene.lights, (fog_rgb){0.05f, 0.1f, 0.2f}, 0.6f, ray)};
        cr_assert_lt(alone.in_scatter.r, FLT_MAX);
        ASSERT_ABSOLUTE(segment_difference(got, alone), 0, 1e-4);
    }
}
