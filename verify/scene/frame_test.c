/* What `fogmath apply` keeps of a file. The fog is white, and lets 1/e through at a depth of 10. */
#include "support/exr_fixture.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

#define APPLY "fogmath apply --distance planar --density "

static float pixels[2][5]; /* R, G, B, A and Z of the first column, and of the others */

static float from_pixels(int32_t channel, int32_t x, int32_t y) {
    (void)y;
    return pixels[x > 0][channel];
}

static void write_columns(const float first[3], const float others[3]) {
    for (size_t c = 0; c < 5; c++) {
        pixels[0][c] = first[c < 3 ? 0 : c - 2];
        pixels[1][c] = others[c < 3 ? 0 : c - 2];
    }
    exr_fixture_write(scratch_path("a.exr"), &(exr_fixture_part){"R G B A Z", .value = from_pixels},
                      1);
}

static void expect_pixel(const char *name, int32_t x, double color, double alpha) {
    io_image image;
    io_error error;
    cr_assert(image_read_color(scratch_path(name), NULL, &image, &error), "%s", error.text);
    const float *pixel = image_pixel(&image, x, 2);
    cr_expect_leq(fabs(pixel[1] - color), 1e-6 * color, "%s has %g, not %g", name, pixel[1], color);
    cr_expect_leq(fabs((image.channels == 4 ? pixel[3] : 1.0) - alpha), 1e-7);
    image_free(&image);
}

static void expect_warning(run_result result, const char *words) {
    cr_expect_not_null(strstr(result.err, words), "no '%s' in: %s", words, result.err);
}

static const float clear_film[] = {0.0f, 0.0f, 1e10f};

Test(frame, premultiplied_colour_takes_its_share_of_the_fog_and_film_stays_clear) {
    write_columns((const float[]){0.25f, 0.5f, 10.0f}, clear_film);
    cr_assert_str_empty(run_ok(APPLY "0.1 a.exr -o b.exr").err);
    expect_pixel("b.exr", 0, 0.40803014, 0.5);
    expect_pixel("b.exr", 1, 0.0, 0.0);
    run_ok(APPLY "0.1 a.exr -o b.exr --alpha straight");
    expect_pixel("b.exr", 0, 0.72409042, 0.5);
    run_refused("--alpha", APPLY "0.1 a.exr -o b.exr --alpha opaque");
}

Test(frame, light_with_no_coverage_is_only_dimmed) {
    write_columns((const float[]){2.0f, 0.0f, 10.0f}, clear_film);
    cr_assert_str_empty(run_ok(APPLY "0.1 a.exr -o b.exr --alpha premultiplied").err);
    expect_pixel("b.exr", 0, 0.73575888, 0.0);
}

Test(frame, alpha_is_converted_between_exr_and_png) {
    write_columns((const float[]){0.5f, 0.5f, 10.0f}, clear_film);
    run_ok(APPLY "0 a.exr -o b.png && " APPLY "0 b.png --depth a.exr -o c.exr");
    expect_pixel("b.png", 0, 1.0, 128.0 / 255.0);
    expect_pixel("c.exr", 0, 128.0 / 255.0, 128.0 / 255.0);
    run_ok(APPLY "0.1 a.exr -o b.png && " APPLY "0 b.png --depth a.exr -o c.exr");
    expect_pixel("c.exr", 1, 0.0, 0.0);
}

Test(frame, alpha_that_is_not_coverage_is_carried_through) {
    static const float alphas[] = {0.0f, 3.0f, -1.0f};
    for (size_t i = 0; i < 3; i++) {
        write_columns((const float[]){0.25f, alphas[i], 10.0f},
                      (const float[]){0.25f, 0.5f, 10.0f});
        expect_warning(run_ok(APPLY "0.1 a.exr -o b.exr"), "not coverage");
        expect_pixel("b.exr", 0, 0.72409042, alphas[i]);
        expect_pixel("b.exr", 1, 0.72409042, 0.5);
        cr_assert_str_empty(run_ok(APPLY "0.1 a.exr -o b.exr --alpha data").err);
    }
    write_columns((const float[]){0.25f, 0.5f, 0.0f}, (const float[]){0.25f, 0.5f, 0.0f});
    run_ok(APPLY "0.1 a.exr -o b.exr --depth-channel A --depth-scale 20");
    expect_pixel("b.exr", 0, 0.72409042, 0.5);
}

Test(frame, depth_that_is_negative_throughout_is_view_space_z) {
    static const float skies[] = {0.0f, 1e10f, -1e10f, NAN};
    for (size_t i = 0; i < 4; i++) {
        write_columns((const float[]){0.25f, 1.0f, -10.0f}, (const float[]){0.25f, 1.0f, skies[i]});
        expect_warning(run_ok(APPLY "0.1 a.exr -o b.pfm"), "view-space z");
        expect_pixel("b.pfm", 0, 0.72409042, 1.0);
        expect_pixel("b.pfm", 1, 1.0, 1.0);
    }
}

Test(frame, depth_of_both_signs_gets_a_warning) {
    write_columns((const float[]){0.25f, 1.0f, 10.0f}, (const float[]){0.25f, 1.0f, -1.0f});
    expect_warning(run_ok(APPLY "0.1 a.exr -o b.pfm"), "negative and others are not");
}

static const char *changes(const exr_fixture_part *parts, size_t count, const char *flags) {
    exr_fixture_list(exr_fixture_write(scratch_path("a.exr"), parts, count),
                     scratch_path("before"));
    run_ok(APPLY "0.1 a.exr -o a.exr %s", flags);
    exr_fixture_list(scratch_path("a.exr"), scratch_path("after"));
    return run_ok("diff before after | sed -n 's/^[<>] //p' | cut -d' ' -f1,2 | LC_ALL=C sort -u | "
                  "xargs")
        .out;
}

Test(frame, exr_to_exr_changes_the_colour_and_nothing_else) {
    for (int32_t form = 0; form < 8; form++) {
        const bool half = form & 4;
        const exr_fixture_part parts[] = {
            {"U V", "motion", .display = {0, 0, 9, 9}, .tiled = !(form & 1), .compression = 8,
             .is_wide_gamut = true},
            {"L.Combined.R L.Combined.G L.Combined.B L.Combined.A L.Depth.Z L.N.X L.N.Y L.N.Z", "L",
             .data = {-2, -7, 21, 300}, .display = {0, 0, 9, 9}, .half = half, .tiled = form & 1,
             .bottom_up = form & 2, .compression = 4, .attribute = "Camera", .text = "main",
             .is_wide_gamut = true}};
        cr_assert_str_eq(changes(parts, 2, half ? "--bits 16" : ""),
                         "1 L.Combined.B 1 L.Combined.G 1 L.Combined.R\n");
    }
    expect_warning(run_ok(APPLY "0 a.exr -o b.exr"), "colour profile");
}

Test(frame, other_channels_do_not_go_through_a_lossy_compression_twice) {
    cr_assert_str_eq(changes(&(exr_fixture_part){"R G B Z N.R N.G N.B", .compression = 8}, 1, ""),
                     "0 B 0 G 0 R 0 compression\n");
}

Test(frame, a_grey_layer_takes_the_fogs_colour) {
    cr_assert_str_eq(changes(&(exr_fixture_part){.channels = "Y Z id"}, 1, ""),
                     "0 B 0 G 0 R 0 Y 0 channels\n");
}

Test(frame, what_a_format_cannot_hold_is_named_and_json_gives_the_size_written) {
    exr_fixture_write(scratch_path("a.exr"),
                      &(exr_fixture_part){"R G B A Z id", .display = {1, 0, 30, 20}}, 1);
    const run_result pfm = run_ok(APPLY "0 a.exr -o b.pfm --json");
    expect_warning(pfm, "cannot hold alpha");
    expect_warning(pfm, "2 are left out");
    expect_warning(pfm, "outside the display window");
    expect_warning(run_ok(APPLY "0 a.exr -o b.png"), "clipped");
    cr_assert(run_number(run_json(pfm), "width") == 30 &&
              run_number(run_json(pfm), "height") == 20);
    cr_assert_eq(run_number(run_json(run_ok(APPLY "0 a.exr -o b.exr --json")), "width"), 8);
}
