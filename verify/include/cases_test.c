/* Small inputs that have broken fog in public renderers, with their right values. */
#include "accuracy/draw.h"
#include "accuracy/inputs.h"
#include "accuracy/measure.h"
#include "exact/fog_exact.h"
#include "support/near.h"

#include <fogmath/fogmath.h>

static const double TOLERANCE = 1e-6;
static const fog_vec3 ORIGIN = {0, 0, 0}, AHEAD = {0, 0, -1}, UP = {0, 1, 0};
static const float IDENTITY[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};

/* On every back end and build. -ffast-math has no infinity. */
static void assert_everywhere(const char *call, const double *input, size_t width, double wanted,
                              double tolerance) {
    bool is_finite = isfinite(wanted);
    for (size_t i = 0; i < width; i++) {
        is_finite = is_finite && isfinite(input[i]);
    }
    for (const accuracy_target *where = targets; where < targets + TARGET_COUNT; where++) {
        double result;
        if ((is_finite || !where->build->has_fast_math) &&
            target_evaluate(where, call, &result, input, width, 1)) {
            near_check(result, wanted, tolerance, 0, call, target_name_of(where).text, 0);
        }
    }
}

static void assert_ray(fog_layer_d layer, double height, double slope, double length,
                       double optical_depth) {
    const double ray[] = {layer.density, layer.falloff, layer.base, layer.profile,
                          height,        slope,         length};
    ASSERT_RELATIVE(fog_exact_optical_depth(layer, height, slope, length), optical_depth,
                    TOLERANCE);
    assert_everywhere("optical_depth", ray, RAY_WIDTH, optical_depth, 2 * TOLERANCE);
    assert_everywhere("ray_transmittance", ray, RAY_WIDTH, exp(-optical_depth), 2 * TOLERANCE);
}

static fog_layer_d exponential(double density, double falloff) {
    return (fog_layer_d){density, falloff, 0, FOG_PROFILE_EXPONENTIAL};
}

Test(cases, level_ray_matches_uniform_fog) {
    assert_ray(exponential(0.02, 0.1), 2, 0, 100, 1.6374615);
    assert_ray(exponential(0.02, 0.1), 2, 1e-8, 100, 1.6374614);
}

Test(cases, nearly_level_ray_has_no_step) {
    assert_ray(exponential(0.02, 0.1), 2, 0.001, 100, 1.6293014);
}

Test(cases, zero_falloff_is_uniform_fog) {
    assert_ray(exponential(0.02, 0), 50, -0.5, 100, 2);
}

Test(cases, camera_far_above_sees_the_fog_below) {
    assert_ray(exponential(0.02, 0.55), 200, -1, 200, 0.03636364);
}

Test(cases, fog_may_thicken_upward) {
    assert_ray(exponential(0.02, -0.1), 2, 0.5, 30, 1.7010179);
}

Test(cases, sky_is_the_limit_of_an_infinite_ray) {
    assert_ray(exponential(0.02, 0.1), 2, 0.1, INFINITY, 1.6374615);
    assert_ray(exponential(0.02, 0.1), 2, 0, INFINITY, INFINITY);
    assert_ray(exponential(0.02, 0.1), 2, -0.1, INFINITY, INFINITY);
    assert_ray(exponential(0, 0.1), 2, -0.1, INFINITY, 0);
}

Test(cases, start_distance_clips_the_integral) {
    const fog_layer layer = {0.02F, 0.1F, 0, FOG_PROFILE_EXPONENTIAL};
    const fog_layer_d wide = exponential(0.02, 0.1);
    ASSERT_RELATIVE(fog_layers_optical_depth(&layer, 1, 0, 0.5F, 50, 100), 0.03013882, TOLERANCE);
    ASSERT_RELATIVE(fog_layers_optical_depth_d(&wide, 1, 0, 0.5, 50, 100), 0.03013882, TOLERANCE);
}

Test(cases, capped_profile_is_constant_below_the_base) {
    assert_ray((fog_layer_d){0.02, 0.1, 0, FOG_PROFILE_CAPPED}, -20, 1, 40, 0.5729329);
}

Test(cases, ramp_is_integrated_along_the_ray) {
    assert_ray((fog_layer_d){0.5, 1 / 0.9, 0.9, FOG_PROFILE_RAMP}, 1.4, -0.28, 5, 0.8035714);
}

static fog_pass pass_from(fog_vec3 eye, fog_vec3 target, float fovy, fog_depth_range depth) {
    fog_pass pass;
    fog_pass_defaults(&pass);
    pass.width = pass.height = 1;
    pass.fade = fog_fade_exp(0.02F);
    cr_assert_null(
        fog_camera_look_at(&pass.camera, eye, target, UP, fovy, 1, depth, FOG_ORIGIN_TOP_LEFT));
    return pass;
}

static const fog_depth_range LINEAR = {0.1F, 1000, FOG_DEPTH_ENCODING_LINEAR},
                             RADIAL = {0.1F, 1000, FOG_DEPTH_ENCODING_RADIAL};

/* The two rows' centres are 30 degrees above and below the horizon. */
Test(cases, top_row_looks_up) {
    const fog_layer layer = {0.02F, 0.1F, 0, FOG_PROFILE_EXPONENTIAL};
    fog_pass pass =
        pass_from((fog_vec3){0, 30, 0}, (fog_vec3){0, 30, -1}, 2 * atanf(2 / sqrtf(3)), RADIAL);
    pass.height = 2;
    pass.fade.density = 0;
    pass.layers = &layer;
    pass.layer_count = 1;
    ASSERT_RELATIVE(fog_pass_transmittance(&pass, 0, 0, 50), 0.9818859, TOLERANCE);
    ASSERT_RELATIVE(fog_pass_transmittance(&pass, 0, 1, 50), 0.8003570, TOLERANCE);
}

Test(cases, fog_stays_put_as_the_camera_turns) {
    fog_pass pass = pass_from(ORIGIN, AHEAD, 2 * atanf(2), LINEAR);
    ASSERT_RELATIVE(fog_pass_transmittance(&pass, 0, 0, 100), 0.1353353, TOLERANCE);
    pass.width = 2; /* each column's centre is now 45 degrees off axis */
    ASSERT_RELATIVE(fog_pass_transmittance(&pass, 0, 0, 100 / sqrtf(2)), 0.1353353, TOLERANCE);
    pass.distance = FOG_DISTANCE_PLANAR;
    ASSERT_RELATIVE(fog_pass_transmittance(&pass, 0, 0, 100 / sqrtf(2)), 0.2431167, TOLERANCE);
}

Test(cases, floor_below_the_eye_is_fogged_by_its_own_distance) {
    fog_pass pass = pass_from(ORIGIN, AHEAD, 1, LINEAR);
    cr_assert_null(fog_camera_look_at(&pass.camera, (fog_vec3){0, 2, 0}, ORIGIN, AHEAD, 1, 1,
                                      LINEAR, FOG_ORIGIN_TOP_LEFT));
    ASSERT_RELATIVE(fog_pass_transmittance(&pass, 0, 0, 2), 0.9607894, TOLERANCE);
}

Test(cases, distance_is_a_sphere_or_a_cylinder) {
    const fog_ray ray = {.direction = {0.6F, -0.8F, 0}, .ray_length = 50};
    ASSERT_RELATIVE(fog_ray_distance(ray, FOG_DISTANCE_RADIAL, UP), 50, TOLERANCE);
    ASSERT_RELATIVE(fog_ray_distance(ray, FOG_DISTANCE_HORIZONTAL, UP), 30, TOLERANCE);
}

static fog_camera camera_from(const float projection[16]) {
    fog_camera camera = {0};
    cr_assert_null(fog_camera_from_matrices(&camera, IDENTITY, projection, FOG_CLIP_DIRECT3D,
                                            FOG_ORIGIN_BOTTOM_LEFT));
    return camera;
}

Test(cases, orthographic_rays_are_parallel) {
    const fog_camera camera =
        camera_from((const float[16]){[0] = 0.01F, [5] = 0.01F, [10] = -0.01F, [15] = 1});
    const fog_ray ray = fog_camera_ray(&camera, 0.75F, 0.5F, 0.1F);
    ASSERT_RELATIVE(ray.origin.x, 50, TOLERANCE);
    ASSERT_RELATIVE(fog_fade_transmittance(fog_fade_exp(0.02F), ray.ray_length), 0.8187308,
                    TOLERANCE);
}

/* A float resolves standard depth at 10 only to 6e-6. */
Test(cases, standard_depth_runs_from_0_to_1) {
    assert_everywhere("view_depth",
                      (const double[]){0.1, 1000, FOG_DEPTH_ENCODING_STANDARD, 0.99009901},
                      DEPTH_WIDTH, 10, 6e-6);
}

Test(cases, reversed_depth_is_1_at_the_near_plane) {
    assert_everywhere("view_depth", (const double[]){0.1, 1000, FOG_DEPTH_ENCODING_REVERSED, 0.01},
                      DEPTH_WIDTH, 9.9019705, TOLERANCE);
}

Test(cases, infinite_reversed_depth_ends_in_sky_with_a_direction) {
    assert_everywhere("view_depth",
                      (const double[]){0.1, INFINITY, FOG_DEPTH_ENCODING_REVERSED, 1e-4},
                      DEPTH_WIDTH, 1000, TOLERANCE);
    const fog_camera camera =
        camera_from((const float[16]){[0] = 1, [5] = 1, [11] = -1, [14] = 0.1F});
    ASSERT_RELATIVE(fog_camera_ray(&camera, 0.5F, 0.5F, 1e-4F).view_depth, 1000, TOLERANCE);
    const fog_ray sky = fog_camera_ray(&camera, 0.5F, 1, 0);
    cr_assert(fog_camera_is_sky(&camera, 0.5F, 1, 0) && sky.ray_length == INFINITY);
    ASSERT_RELATIVE(sky.direction.y, sqrt(0.5), TOLERANCE);
    ASSERT_RELATIVE(sky.direction.z, -sqrt(0.5), TOLERANCE);
}

/* Stored depth is (y + z - 5) / (2z). */
Test(cases, oblique_near_plane_keeps_view_depth) {
    const fog_camera camera = camera_from(
        (const float[16]){[0] = 1, [5] = 1, [6] = 0.5F, [10] = 0.5F, [11] = 1, [14] = -2.5F});
    ASSERT_RELATIVE(fog_camera_ray(&camera, 0.5F, 0.5F, 0.25F).view_depth, 10, TOLERANCE);
    ASSERT_RELATIVE(fog_camera_ray(&camera, 0.5F, 0.75F, 0.5F).view_depth, 10, TOLERANCE);
}

/* The point (3, 0, -10), with the image moved half of one of its 1920 pixels to the right. */
Test(cases, jitter_is_undone) {
    const fog_camera camera = camera_from(
        (const float[16]){[0] = 1, [5] = 1, [8] = -1.0F / 1920, [11] = -1, [14] = 0.1F});
    const fog_ray ray = fog_camera_ray(&camera, 0.65F + 0.5F / 1920, 0.5F, 0.01F);
    ASSERT_RELATIVE(ray.direction.x * ray.ray_length, 3, TOLERANCE);
    ASSERT_RELATIVE(ray.direction.z * ray.ray_length, -10, TOLERANCE);
}

Test(cases, distance_is_never_squared) {
    ASSERT_RELATIVE(fog_fade_transmittance(fog_fade_exp(0.002F), fog_radial_distance(300, 0, 0)),
                    0.5488116, TOLERANCE);
    ASSERT_RELATIVE(fog_radial_distance(4e30F, 0.75F, 0), 5e30, TOLERANCE);
}

Test(cases, fog_is_blended_in_linear_light) {
    const fog_segment fog = fog_segment_from_color(0.5F, (fog_rgb){1, 1, 1});
    cr_assert_eq(fog_srgb8_encode(fog_blend(FOG_SURFACE_OPAQUE, (fog_rgb){0, 0, 0}, 1, fog).g),
                 188);
}

Test(cases, white_and_black_are_exact) {
    for (int32_t i = 0; i <= 1; i++) {
        const double value = i;
        assert_everywhere("srgb_encode", &value, 1, value, 0);
        assert_everywhere("srgb_decode", &value, 1, value, 0);
    }
}

Test(cases, every_code_survives_a_round_trip) {
    for (int32_t i = 0; i < 256; i++) {
        const double value = fog_srgb8_decode((uint8_t)i);
        assert_everywhere("srgb8_encode", &value, 1, i, 0);
    }
}

Test(cases, dither_keeps_the_local_mean_of_a_dark_ramp) {
    enum { WIDTH = 4096, BLOCK = 16 };
    for (uint32_t left = 0; left < WIDTH; left += BLOCK) {
        double surplus = 0;
        for (uint32_t p = 0; p < BLOCK * BLOCK; p++) {
            const uint32_t x = left + p % BLOCK;
            const float value = 0.01F * (float)x / WIDTH;
            surplus += fog_srgb8_encode_dithered(value, fog_dither_noise(x, p / BLOCK)) -
                       255 * fog_srgb_encode_d(value);
        }
        ASSERT_ABSOLUTE(surplus / (BLOCK * BLOCK), 0, 0.03);
    }
}

Test(cases, black_additive_surface_adds_nothing) {
    const fog_segment fog = fog_segment_from_color(0.5F, (fog_rgb){0.5F, 0.5F, 0.5F});
    cr_assert_eq(fog_blend(FOG_SURFACE_ADDITIVE, (fog_rgb){0, 0, 0}, 1, fog).r, 0);
}

Test(cases, marched_fog_is_the_same_at_any_step_count) {
    for (int32_t steps = 1; steps <= 64; steps *= 2) {
        const fog_rgb white = {1, 1, 1};
        const fog_segment step =
            fog_segment_from_color(fog_transmittance(0.0975F * 60 / (float)steps), white);
        fog_segment total = fog_segment_from_color(1, white);
        for (int32_t i = 0; i < steps; i++) {
            total = fog_segment_compose(total, step);
        }
        ASSERT_RELATIVE(total.in_scatter.b, 0.9971201, TOLERANCE);
    }
}

Test(cases, visibility_states_its_contrast) {
    ASSERT_RELATIVE(fog_density_from_visibility(FOG_LAW_EXP, 100, 0.05F), 0.02995732, TOLERANCE);
    ASSERT_RELATIVE(fog_density_from_visibility(FOG_LAW_EXP, 100, 0.02F), 0.03912023, TOLERANCE);
    ASSERT_RELATIVE(fog_density_from_visibility(FOG_LAW_EXP2, 100, 0.05F), 0.01730818, TOLERANCE);
}

/* Each row is within its bound at an input where it once was not. */
static void assert_row_holds(const char *name, const double *input, double wanted) {
    const accuracy_row *const row = accuracy_row_named(name);
    ASSERT_RELATIVE((double)row->exact(input), wanted, TOLERANCE);
    for (const accuracy_target *where = targets; where < targets + TARGET_COUNT; where++) {
        double result;
        if (target_evaluate(where, row->call, &result, input, draw_width(row->domain), 1)) {
            cr_expect_leq(measure_error(row, input, result, where->form == ACCURACY_DOUBLE),
                          measure_bound(row, where), "%s on %s", name, target_name_of(where).text);
        }
    }
}

Test(cases, roundings_that_all_fall_one_way_stay_within_the_bound) {
    const double ray[] = {0x1.454f42p+5, 0x1.62c75ap-4, 0, FOG_PROFILE_EXPONENTIAL, 0x1.6b8e8ap+3,
                          0x1.63b958p-1, 0x1.0e0346p-4};
    assert_row_holds("optical-depth-exponential", ray, 0.9999999091);
    const double fade[] = {0x1.f94fb6p-10, 0x1.2c377ap+5, 0, 1, FOG_LAW_EXP2, 0x1.99f548p+6};
    assert_row_holds("fade-opacity-exp2", fade, 0.01555831145);
}

Test(cases, orthographic_depth_passes_through_zero) {
    const double stored[] = {-0x1.cf4f04p-6, 0x1.ef54ep+24, FOG_DEPTH_ENCODING_ORTHOGRAPHIC,
                             0x1.dee646p-31};
    assert_row_holds("view-depth-orthographic", stored, 6.97856e-16);
}

Test(cases, tiny_ray_in_the_densest_fog_is_opaque) {
    const double ray[] = {8.69739597e-5F, -0.0969384313F,  1.29459763F,    FOG_PROFILE_EXPONENTIAL,
                          883.089783F,    -5.03728865e-4F, 1.07312222e-19F};
    assert_everywhere("ray_transmittance", ray, RAY_WIDTH, 0, 0);
}

Test(cases, level_ray_of_the_largest_length_is_not_endless) {
    const double ray[] = {0.02F, 1, 0, FOG_PROFILE_EXPONENTIAL, 200, 0, 1e30F};
    assert_everywhere("ray_transmittance", ray, RAY_WIDTH, 1, 0);
}
