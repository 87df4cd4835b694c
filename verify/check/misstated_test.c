/* Frames from `apply`, checked and fitted against settings that are not quite theirs. */
#include "fit/finding_ids.h"
#include "fit/renderer.h"
#include "image/image.h"
#include "support/run.h"

#include <stb_image_write.h>

#define FILES "--depth depth.pfm --depth-encoding standard --eye 0,3,0 " RENDER_LENS

static void draw(const char *flags, const char *name) {
    const renderer r = renderer_plain();
    rendering_save(&r, renderer_draw(&r), "pfm");
    run_ok("fogmath apply clear.pfm " FILES "%s -o %s", flags, name);
}

static const json_t *check(const char *name, const char *flags, const char *ids) {
    const run_result result =
        run_shell("fogmath check --json --frame %s --clear clear.pfm " FILES "%s", name, flags);
    cr_assert_eq(result.status, *ids != '\0', "%s: %s%s", flags, result.err, result.out);
    const json_t *report = run_json(result);
    expect_finding_ids(report, ids, flags);
    return json_array_get(json_object_get(report, "findings"), 0);
}

static void expect_cause(const json_t *finding, const char *words) {
    const char *cause = json_string_value(json_object_get(finding, "cause"));
    cr_expect(cause != NULL && strstr(cause, words) != NULL, "no '%s' in '%s'", words, cause);
}

Test(misstated, an_engines_factors_are_those_of_its_settings) {
    draw("--engine threejs --set density=0.02 --set color=0.5,0.5,0.5", "a.pfm");
    const json_t *finding =
        check("a.pfm", "threejs --set density=0.04 --set color=0.5,0.5,0.5", "density-scale");
    cr_expect_float_eq(run_number(finding, "factor"), 0.5, 0.005);
    draw("--engine godot --set fog_density=0.02 --color-linear 0.4,0.2,0.5", "a.pfm");
    expect_cause(check("a.pfm", "godot --set fog_density=0.02 --color-linear 0.8,0.8,0.5", "color"),
                 "0.5, 0.25 and 1 times");
}

Test(misstated, a_layer_that_is_missing_or_too_dense_is_named) {
    static const char meant[] = "--color-linear 1,1,1 --density 0.02 --layer density=0.1,falloff=1";
    draw("--density 0.02", "a.pfm");
    check("a.pfm", meant, "height-ignored");
    draw("--density 0.02 --layer density=0.3,falloff=1", "a.pfm");
    expect_cause(check("a.pfm", meant, "density-scale"), "have 3 times");
}

Test(misstated, a_ramps_ends_are_named_and_its_law_is_not) {
    draw("--law linear --start 5 --end 60", "a.pfm");
    expect_cause(check("a.pfm", "--law linear --start 5 --end 40", "end-distance"), "of 60.");
    check("a.pfm", "--law linear --start 15 --end 40", "end-distance start-distance");
}

Test(misstated, flat_ground_shows_in_a_planets_frame) {
    draw("--density 0.05 --falloff 0.3", "a.pfm");
    check("a.pfm", "--density 0.05 --falloff 0.3 --planet-radius 1000", "flat-ground");
}

Test(misstated, a_colour_that_clips_is_measured_where_it_does_not) {
    draw("--density 0.05 --color-linear 1.6,1.2,0.8", "a.png");
    check("a.png", "--density 0.05", "");
}

Test(misstated, a_jpeg_passes_if_it_is_right_and_only_then) {
    draw("--density 0.02 --color-linear 0.5,0.6,0.7", "a.pfm");
    io_image image;
    io_error error;
    cr_assert(image_read_color(scratch_path("a.pfm"), NULL, &image, &error), "%s", error.text);
    static uint8_t codes[3 * RENDER_WIDTH * RENDER_HEIGHT];
    for (size_t i = 0; i < sizeof codes; i++) {
        codes[i] = fog_srgb8_encode(image.pixels[i]);
    }
    image_free(&image);
    cr_assert(stbi_write_jpg(scratch_path("a.jpg"), RENDER_WIDTH, RENDER_HEIGHT, 3, codes, 75));
    check("a.jpg", "--density 0.02 --color-linear 0.5,0.6,0.7", "");
    check("a.jpg", "--density 0.08 --color-linear 0.5,0.6,0.7", "density-scale");
}

Test(misstated, fit_blames_a_setting_that_cannot_be_and_not_the_frame) {
    draw("--density 0.05 --color-linear 0,0.3,0.6", "a.png");
    run_refused("none with the given settings",
                "fogmath fit --frame a.png --clear clear.pfm " FILES "--color-linear 1,0,0");
}
