/* What only a browser can run: WGSL, and the WebGL 2 example with its host code. */
#include "accuracy/measure.h"
#include "shaders/agreement.h"
#include "shaders/browser.h"
#include "shaders/driver.h"
#include "shaders/frame.h"
#include "shaders/looks.h"

#include <criterion/criterion.h>

Test(wgsl, agrees_with_the_header) {
    agreement_assert_functions(PROBE_WGSL);
}

Test(wgsl, has_no_seam_and_no_nan_on_hard_rays) {
    agreement_assert_hard_rays(PROBE_WGSL);
}

Test(wgsl, holds_the_example_scenes) {
    looks_expect_scenes(PROBE_WGSL, "docs/examples/scenes/*.json", "");
}

Test(wgsl, holds_a_scene_as_uniforms) {
    looks_expect_scenes(PROBE_WGSL, "verify/shaders/scenes/spots-in-colors.json", "--uniforms");
}

Test(wgsl, follows_its_uniforms) {
    looks_expect_moving_fog(PROBE_WGSL);
}

/* Some of its rays meet no fog, where a compiler that regroups sums can make 0 / 0. */
Test(wgsl, holds_a_scene_with_a_law_behind_it) {
    looks_expect_scenes(PROBE_WGSL, "verify/shaders/scenes/hard-shapes.json", "");
}

Test(wgsl, holds_planets_and_froxels) {
    looks_expect_planets(PROBE_WGSL);
    looks_expect_froxels(PROBE_WGSL);
}

Test(wgsl, holds_its_row_of_the_accuracy_table) {
    const accuracy_row *const row = accuracy_row_named("shader-wgsl");
    measurement found[TARGET_COUNT];
    measure_row(found, row, 1);
    cr_expect(found->count > 0 && found->worst.error <= row->bounds[0], "off by %g",
              found->worst.error);
}

static json_t *numbers(const float *const values, const size_t count) {
    json_t *const array = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(array, json_real(values[i]));
    }
    return array;
}

static json_t *pass_arguments(const frame *const scene) {
    static const char *const profiles[] = {"exponential", "capped", "ramp"};
    static const char *const skies[] = {"fog", "clear", "far"};
    const probe_camera *const camera = &scene->view.inverses;
    json_t *const images = json_pack(
        "{s:i, s:i, s:o, s:o, s:o, s:o}", "width", FRAME_WIDTH, "height", FRAME_HEIGHT, "color",
        numbers((const float *)scene->color, (size_t)4 * FRAME_PIXELS), "depth",
        numbers(scene->depth, FRAME_PIXELS), "inverseView", numbers(camera->inverse_view, 16),
        "inverseProjection", numbers(camera->inverse_projection, 16));
    json_object_update_new(
        images, json_pack("{s:f, s:f, s:f, s:s, s:f, s:s, s:o}", "density", scene->layer.density,
                          "falloff", scene->layer.falloff, "base", scene->layer.base, "profile",
                          profiles[scene->layer.profile], "start", scene->start, "sky",
                          skies[scene->sky], "fogColor", numbers(scene->fog_color, 3)));
    return images;
}

Test(webgl, pass_matches_the_c_pass_within_one_code) {
    io_error error;
    cr_assert(browser_open("verify/browser/gpu.html", &error), "%s", error.text);
    json_t *const sources = json_pack(
        "{s:o, s:o, s:o}", "library", driver_read("include/fogmath/shaders/fogmath.glsl", &error),
        "vertex", driver_read("docs/examples/shaders/webgl2-pass.vert", &error), "fragment",
        driver_read("docs/examples/shaders/webgl2-pass.frag", &error));
    const json_t *const built = browser_call("buildPass", sources, &error);
    cr_assert(json_is_true(built), "%s", error.text);

    const frame_lens lens = {0.1, 1000, .clip = FOG_CLIP_OPENGL, .origin = FOG_ORIGIN_BOTTOM_LEFT};
    for (int32_t variant = 0; variant <= FRAME_VARIANTS; variant++) {
        const frame *const scene = frame_make(lens, variant % FRAME_VARIANTS);
        json_t *const arguments = pass_arguments(scene);
        if (variant == FRAME_VARIANTS) {
            json_object_set_new(arguments, "viewDepthChannel", json_string("a"));
            json_object_set_new(arguments, "depth",
                                numbers(frame_normal_buffer(scene, 3), (size_t)4 * FRAME_PIXELS));
        }
        json_t *const codes = browser_call("runPass", arguments, &error);
        cr_assert_eq(json_array_size(codes), (size_t)4 * FRAME_PIXELS, "%s", error.text);
        for (size_t i = 0; i < json_array_size(codes); i++) {
            frame_assert_code(scene, i / 4, i % 4,
                              (int32_t)json_integer_value(json_array_get(codes, i)));
        }
        json_decref(codes);
    }
}
