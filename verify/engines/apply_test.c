/* fogmath apply --engine, on a frame of three black pixels: off the axis, on it, and sky. */
#include "image/image.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <fogmath/srgb.h>
#include <math.h>
#include <string.h>

enum { OFF_AXIS, ON_AXIS, SKY, PIXELS };

typedef struct {
    float red[PIXELS];
    const char *warnings;
} painted;

/* Depth is 50, and the first pixel's ray is 45 degrees off the axis. */
static painted paint(const char *arguments) {
    io_image image;
    io_error error;
    cr_assert(image_create(&image, PIXELS, 1, 3, &error));
    cr_assert(image_write(scratch_path("clear.pfm"), &image, &error), "%s", error.text);
    for (int32_t channel = 0; channel < 3 * PIXELS; channel++) {
        image.pixels[channel] = channel / 3 == SKY ? 1e10F : 50;
    }
    cr_assert(image_write(scratch_path("depth.pfm"), &image, &error), "%s", error.text);
    image_free(&image);
    painted result = {
        .warnings = run_ok("fogmath apply clear.pfm --depth depth.pfm -o out.pfm --fovy 53.130102 "
                           "--color '#ffffff' %s",
                           arguments)
                        .err};
    cr_assert(image_read_color(scratch_path("out.pfm"), NULL, &image, &error), "%s", error.text);
    for (int32_t x = 0; x < PIXELS; x++) {
        result.red[x] = *image_pixel(&image, x, 0);
    }
    image_free(&image);
    return result;
}

Test(apply_engine, each_engine_measures_its_own_distance) {
    const painted godot = paint("--engine godot --set fog_density=0.02");
    cr_expect_float_eq(godot.red[ON_AXIS], 1 - exp(-1), 1e-6);
    cr_expect_float_eq(godot.red[OFF_AXIS], 1 - exp(-M_SQRT2), 1e-6);
    const painted three = paint("--engine three --density 0.02 --set target=render-target");
    cr_expect_float_eq(three.red[OFF_AXIS], 1 - exp(-1), 1e-6);
}

Test(apply_engine, the_canvas_blends_encoded_colours_unless_told_otherwise) {
    cr_expect_float_eq(paint("--engine three --set near=0 --set far=100").red[ON_AXIS], 0.2140411,
                       1e-6);
    cr_expect_float_eq(
        paint("--engine three --set near=0 --set far=100 --blend linear").red[ON_AXIS], 0.5, 1e-6);
}

Test(apply_engine, the_sky_follows_the_engine_unless_told_otherwise) {
    cr_expect_float_eq(paint("--engine godot --set fog_sky_affect=0.25").red[SKY], 0.25, 1e-6);
    cr_expect_eq(paint("--engine godot --sky clear").red[SKY], 0);
    cr_expect_float_eq(paint("--engine hdrp --set baseHeight=99 --set maxFogDistance=400").red[SKY],
                       1 - exp(-1), 1e-6);
    cr_expect_eq(paint("--engine babylon").red[SKY], 0);
    cr_expect_eq(paint("--engine bevy").red[SKY], 0);
    cr_expect_eq(paint("--engine bevy --sky fog").red[SKY], 1);
}

/* Density 0.002 at depth 50 is as thick as 0.01 at 10. */
Test(apply_engine, node_fog_blends_in_linear_light) {
    const painted nodes = paint("--engine three --set height=5 --set density=0.002");
    cr_expect_eq(fog_srgb8_encode(nodes.red[ON_AXIS]), 129);
}

Test(apply_engine, linear_fog_that_starts_at_its_end_is_a_step) {
    const painted step = paint("--engine bevy --set start=60 --set end=60");
    cr_expect(step.red[ON_AXIS] == 0 && step.red[OFF_AXIS] == 1);
}

Test(apply_engine, a_colour_that_hdrp_ignores_is_reported) {
    cr_expect(strstr(paint("--engine hdrp --set colorMode=SkyColor").warnings, "its sky") != NULL);
    cr_expect_str_empty(paint("--engine hdrp").warnings);
}

Test(apply_engine, heights_follow_the_up_axis) {
    const painted unreal =
        paint("--engine unreal --set FogDensity=40 --eye 0,0,200 --target 1,0,200 --up 0,0,1");
    cr_expect_float_eq(unreal.red[ON_AXIS], 1 - 0.3927311484, 1e-6);
    cr_expect(strstr(paint("--engine unreal").warnings, "--up 0,0,1") != NULL);
}

Test(apply_engine, nan_and_flags_without_effect_are_reported) {
    const painted textbook = paint("--engine textbook --density 0.02 --falloff 0.1");
    cr_expect(isnan(textbook.red[ON_AXIS]));
    cr_expect(strstr(textbook.warnings, "NaN at 3 pixels") != NULL, "%s", textbook.warnings);
    cr_expect(strstr(paint("--engine unity --falloff 0.1").warnings, "with height") != NULL);
    cr_expect(strstr(paint("--engine godot --distance planar").warnings, "--distance") != NULL);
    run_refused(
        "--set needs --engine",
        "fogmath apply clear.pfm --depth depth.pfm -o out.pfm --fovy 60 --density 1 --set a=1");
}
