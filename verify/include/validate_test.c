/* Validators accept what makes sense, and name what does not. */
#include <criterion/criterion.h>
#include <fogmath/fogmath.h>

static bool names(const char *problem, const char *word) {
    return problem != NULL && strstr(problem, word) != NULL;
}

Test(validate, layer_names_its_fault) {
    cr_expect_null(fog_layer_validate((fog_layer){0, -1, -5, FOG_PROFILE_RAMP}));
    cr_expect(names(fog_layer_validate((fog_layer){-1, 0, 0, 0}), "density"));
    cr_expect(names(fog_layer_validate((fog_layer){NAN, 0, 0, 0}), "density"));
    cr_expect(names(fog_layer_validate((fog_layer){1, INFINITY, 0, 0}), "falloff"));
    cr_expect(names(fog_layer_validate_d((fog_layer_d){1, 0, NAN, 0}), "base"));
    cr_expect(names(fog_layer_validate((fog_layer){1, 0, 0, 3}), "profile"));
}

Test(validate, fade_names_its_fault) {
    cr_expect_null(fog_fade_validate(fog_fade_exp(0)));
    cr_expect_null(fog_fade_validate(fog_fade_linear(-5, 10)));
    cr_expect(names(fog_fade_validate(fog_fade_exp2(-1)), "density"));
    cr_expect(names(fog_fade_validate(fog_fade_smoothstep(5, 4.9F)), "end"));
    cr_expect(names(fog_fade_validate_d(fog_fade_linear_d(NAN, 5)), "start"));
    cr_expect(names(fog_fade_validate((fog_fade){1, -1, 0, 1, FOG_LAW_EXP}), "start"));
    cr_expect(names(fog_fade_validate((fog_fade){1, 0, 0, 1.5F, FOG_LAW_EXP}), "opacity"));
    cr_expect(names(fog_fade_validate((fog_fade){1, 0, 0, -0.5F, FOG_LAW_EXP}), "opacity"));
    cr_expect(names(fog_fade_validate((fog_fade){1, 0, 0, 1, -1}), "law"));
}

Test(validate, fade_whose_start_is_its_end_is_a_step) {
    const fog_fade steps[] = {fog_fade_linear(5, 5), fog_fade_smoothstep(5, 5)};
    for (size_t i = 0; i < 2; i++) {
        cr_expect_null(fog_fade_validate(steps[i]));
        cr_expect_eq(fog_fade_transmittance(steps[i], 5), 1);
        cr_expect_eq(fog_fade_transmittance(steps[i], nextafterf(5, 6)), 0);
    }
}

Test(validate, each_constructor_gives_its_own_law_at_full_opacity) {
    const fog_fade fades[] = {fog_fade_exp(0.25F), fog_fade_exp2(0.25F), fog_fade_linear(1, 5),
                              fog_fade_smoothstep(1, 5)};
    const fog_fade_d wide[] = {fog_fade_exp_d(0.25), fog_fade_exp2_d(0.25), fog_fade_linear_d(1, 5),
                               fog_fade_smoothstep_d(1, 5)};
    const double at_2[] = {exp(-0.5), exp(-0.25), 0.75, 0.84375};
    for (size_t i = 0; i < 4; i++) {
        cr_expect_float_eq(fog_fade_transmittance(fades[i], 2), at_2[i], 1e-7);
        cr_expect_float_eq(fog_fade_transmittance_d(wide[i], 2), at_2[i], 1e-15);
        cr_expect(fog_fade_opacity(fades[i], INFINITY) == 1 &&
                  fog_fade_opacity_d(wide[i], INFINITY) == 1);
    }
}

Test(validate, unknown_choices_and_negative_amounts_give_no_fog) {
    cr_expect_eq(fog_optical_depth((fog_layer){1, 0, 0, 99}, 0, 0, INFINITY), 0);
    cr_expect_eq(fog_optical_depth((fog_layer){-1, 0, 0, 0}, 0, 0, 10), 0);
    cr_expect_eq(fog_optical_depth((fog_layer){1, 0, 0, 0}, 0, 0, -10), 0);
    cr_expect_eq(fog_fade_transmittance((fog_fade){1, 0, 1, 1, 99}, 10), 1);
    cr_expect_eq(fog_lite_transmittance(-1, 0, 0, 0, 0, 10), 1);
    cr_expect_eq(fog_lite_transmittance(-1, 0, 0, 0, 0, -10), 1);
    cr_expect_eq(fog_fade_transmittance(fog_fade_exp(-1), 10), 1);
    cr_expect_eq(fog_layers_transmittance(NULL, 0, 0, 0, 0, INFINITY), 1);
}

Test(validate, depth_range_names_its_fault) {
    cr_expect_null(
        fog_depth_range_validate((fog_depth_range){0.1F, INFINITY, FOG_DEPTH_ENCODING_REVERSED}));
    cr_expect_null(
        fog_depth_range_validate((fog_depth_range){-5, 5, FOG_DEPTH_ENCODING_ORTHOGRAPHIC}));
    cr_expect(names(fog_depth_range_validate((fog_depth_range){5, 5, FOG_DEPTH_ENCODING_STANDARD}),
                    "less than"));
    cr_expect(names(
        fog_depth_range_validate((fog_depth_range){1, NAN, FOG_DEPTH_ENCODING_STANDARD}), "far"));
    cr_expect(names(fog_depth_range_validate((fog_depth_range){0, 5, FOG_DEPTH_ENCODING_NDC}),
                    "above 0"));
    cr_expect(
        names(fog_depth_range_validate_d((fog_depth_range_d){1, INFINITY, FOG_DEPTH_ENCODING_LOG}),
              "finite far"));
    cr_expect(
        names(fog_depth_range_validate((fog_depth_range){-2, -1, FOG_DEPTH_ENCODING_LOG}), "far"));
    cr_expect(names(fog_depth_range_validate((fog_depth_range){1, 5, 99}), "encoding"));
}

Test(validate, camera_names_the_fault_and_stays_as_it_was) {
    const fog_vec3 eye = {0, 0, 0}, ahead = {0, 0, -1}, up = {0, 1, 0};
    const fog_depth_range depth = {1, 9, FOG_DEPTH_ENCODING_STANDARD};
    const float identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1}, zero[16] = {0},
                broken[16] = {NAN};
    const float row_major[16] = {[0] = 1, [3] = 5, [5] = 1, [10] = 1, [15] = 1};
    fog_camera camera = {.depth.near_plane = 42};
    cr_expect(names(fog_camera_look_at(&camera, eye, eye, up, 1, 1, depth, 0), "target"));
    cr_expect(names(fog_camera_look_at(&camera, eye, up, up, 1, 1, depth, 0), "up"));
    cr_expect(names(fog_camera_look_at(&camera, eye, ahead, up, 60, 1, depth, 0), "field of view"));
    cr_expect(names(fog_camera_look_at(&camera, eye, ahead, up, 1, 0, depth, 0), "aspect"));
    cr_expect(names(fog_camera_look_at(&camera, eye, ahead, up, 1, 1, depth, 7), "origin"));
    cr_expect(names(fog_camera_from_matrices(&camera, identity, zero, 0, 0), "singular"));
    cr_expect(names(fog_camera_from_matrices(&camera, row_major, identity, 0, 0), "column-major"));
    cr_expect(names(fog_camera_from_matrices(&camera, broken, identity, 0, 0), "finite"));
    cr_expect(names(fog_camera_from_matrices(&camera, identity, identity, 7, 0), "clip"));
    cr_expect(names(fog_camera_set_depth(&camera, (fog_depth_range){2, 1, 0}), "near"));
    cr_expect_eq(camera.depth.near_plane, 42);
}

#define EXPECT_PASS_NAMES(change, word)                                                            \
    do {                                                                                           \
        fog_pass pass = good;                                                                      \
        pass.change;                                                                               \
        cr_expect(names(fog_pass_validate(&pass), word), #change);                                 \
    } while (0)

Test(validate, pass_names_its_fault) {
    const float pixel[3] = {0};
    const fog_layer layers[] = {{1, 0, 0, 0}, {-1, 0, 0, 0}};
    fog_pass good;
    fog_pass_defaults(&good);
    cr_expect(names(fog_pass_validate(&good), "input"));
    good.input = good.output = good.depth = fog_image_interleaved(pixel, FOG_FORMAT_FLOAT, 3, 1);
    good.layers = layers;
    good.layer_count = 1;
    cr_expect_null(fog_pass_validate(&good));
    EXPECT_PASS_NAMES(output.channels[2] = NULL, "output");
    EXPECT_PASS_NAMES(depth.format = FOG_FORMAT_SRGB8, "depth");
    EXPECT_PASS_NAMES(up.y = 0, "up");
    EXPECT_PASS_NAMES(color.g = NAN, "colour");
    EXPECT_PASS_NAMES(distance = 3, "distance");
    EXPECT_PASS_NAMES(sky = 3, "sky");
    EXPECT_PASS_NAMES(blend_space = 2, "blend");
    EXPECT_PASS_NAMES(layers = NULL, "layers");
    EXPECT_PASS_NAMES(layer_count = 2, "density");
    EXPECT_PASS_NAMES(fade.max_opacity = 2, "opacity");
}
