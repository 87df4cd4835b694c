#include "support/exr_fixture.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

static const char *one_part(exr_fixture_part part) {
    return exr_fixture_write(scratch_path("a.exr"), &part, 1);
}

/* Channel c of the image must be the fixture's channel first + c * step. */
static void expect_channels(io_image image, int32_t first, int32_t step, float tolerance) {
    for (int32_t row = 0; row < image.height; row++) {
        for (int32_t x = 0; x < image.width; x++) {
            for (int32_t c = 0; c < image.channels; c++) {
                const float want = exr_fixture_value(first + c * step, image.x + x, image.y + row);
                const float got = image_pixel(&image, x, row)[c];
                if (!(fabsf(got - want) <= tolerance * want)) {
                    cr_assert_fail("(%d, %d) channel %d is %g, not %g", x, row, c, got, want);
                }
            }
        }
    }
    image_free(&image);
}

static io_image color_of(const char *path, const char *layer) {
    io_image image;
    io_error error;
    cr_assert(image_read_color(path, layer, &image, &error), "%s", error.text);
    return image;
}

static io_image depth_of(const char *path, image_depth_choice choice) {
    io_image image;
    io_error error;
    cr_assert(image_read_depth(path, choice, &image, &error), "%s", error.text);
    cr_assert_eq(image.channels, 1);
    return image;
}

static void expect_no_color(const char *path, const char *layer, const char *cause) {
    io_image image;
    io_error error;
    cr_assert_not(image_read_color(path, layer, &image, &error));
    cr_assert_not_null(strstr(error.text, cause), "%s", error.text);
}

static void expect_no_depth(const char *path, image_depth_choice choice, const char *cause) {
    io_image image;
    io_error error;
    cr_assert_not(image_read_depth(path, choice, &image, &error));
    cr_assert_not_null(strstr(error.text, cause), "%s", error.text);
}

static const image_depth_choice with_color = {.shares_file = true};
static const image_depth_choice alone = {.shares_file = false};

Test(exr, every_compression_loads_as_half_and_float_in_lines_and_tiles) {
    for (int32_t compression = 0; compression < EXR_FIXTURE_COMPRESSIONS; compression++) {
        for (int32_t form = 0; form < 8; form++) {
            const char *path = one_part((exr_fixture_part){
                "R G B A Z", .data = {-3, 5, 37, 41}, .half = form & 1, .tiled = form & 2,
                .bottom_up = form & 4, .compression = compression});
            const float tolerance = compression < EXR_FIXTURE_FIRST_LOSSY ? 0.0f : 0.03f;
            const io_image color = color_of(path, NULL);
            cr_assert(color.width == 37 && color.height == 41 && color.channels == 4);
            cr_assert_eq(color.storage, form & 1 ? IMAGE_HALF : IMAGE_FLOAT);
            expect_channels(color, 0, 1, tolerance);
            expect_channels(depth_of(path, with_color), 4, 0, tolerance);
        }
    }
}

Test(exr, blender_layers_give_the_combined_pass_and_true_depth) {
    const char *path = one_part((exr_fixture_part){
        .channels =
            "L.Albedo.R L.Albedo.G L.Albedo.B L.Combined.R L.Combined.G L.Combined.B L.Depth.Z "
            "L.Mist.Z L.Normal.X L.Normal.Y L.Normal.Z"});
    expect_channels(color_of(path, NULL), 3, 1, 0.0f);
    expect_channels(color_of(path, "L.Albedo"), 0, 1, 0.0f);
    expect_channels(depth_of(path, with_color), 6, 0, 0.0f);
}

Test(exr, mist_and_normals_are_not_taken_for_depth) {
    const char *path = one_part((exr_fixture_part){.channels = "R G B Mist.Z N.X N.Y N.Z"});
    expect_no_depth(path, with_color, "no depth channel");
}

Test(exr, ambiguous_channels_are_listed_and_a_name_picks_one) {
    const char *path =
        one_part((exr_fixture_part){.channels = "a.R a.G a.B b.R b.G b.B a.Depth.Z b.Depth.Z"});
    expect_no_color(path, NULL, "--color-layer from a, b");
    expect_no_color(path, "c", "no colour layer 'c'");
    expect_no_depth(path, with_color, "--depth-channel from a.Depth.Z, b.Depth.Z");
    expect_channels(color_of(path, "b"), 3, 1, 0.0f);
    expect_channels(depth_of(path, (image_depth_choice){.channel = "b.Depth.Z"}), 7, 0, 0.0f);
}

Test(exr, the_compositors_picture_comes_first_and_depth_follows_its_view_layer) {
    const char *path = one_part((exr_fixture_part){
        .channels = "Composite.Combined.R Composite.Combined.G Composite.Combined.B V.Combined.R "
                    "V.Combined.G V.Combined.B V.Depth.Z V2.Combined.R V2.Combined.G V2.Combined.B "
                    "V2.Depth.Z"});
    expect_channels(color_of(path, NULL), 0, 1, 0.0f);
    cr_assert_not_null(strstr(io_warnings(), "Composite.Combined is taken"));
    for (int32_t i = 0; i < 2; i++) {
        const io_image color = color_of(path, i == 0 ? "V.Combined" : "V2.Combined");
        expect_channels(depth_of(path, (image_depth_choice){NULL, &color, true}), 6 + 4 * i, 0,
                        0.0f);
        expect_channels(color, 3 + 4 * i, 1, 0.0f);
    }
}

Test(exr, cryptomatte_is_never_colour) {
    const char *path =
        one_part((exr_fixture_part){"V.CryptoObject00.r V.CryptoObject00.g V.CryptoObject00.b "
                                    "id00.R id00.G id00.B V.Light.R V.Light.G V.Light.B",
                                    .attribute = "cryptomatte/1f/name", .text = "id"});
    expect_channels(color_of(path, NULL), 6, 1, 0.0f);
    expect_no_color(path, "id00", "takes one of V.Light");
}

static void expect_views_to_pair(const char *path, const char *left_layer) {
    const io_image right = color_of(path, NULL);
    const io_image left = color_of(path, left_layer);
    expect_channels(depth_of(path, (image_depth_choice){NULL, &right, true}), 3, 0, 0.0f);
    expect_channels(depth_of(path, (image_depth_choice){NULL, &left, true}), 7, 0, 0.0f);
    expect_channels(right, 0, 1, 0.0f);
    expect_channels(left, 4, 1, 0.0f);
}

Test(exr, stereo_depth_comes_from_the_colours_own_view) {
    expect_views_to_pair(
        one_part((exr_fixture_part){"R G B Z left.R left.G left.B left.Z", .views = "right left"}),
        "left");
    const exr_fixture_part parts[] = {{"R G B", "rgb_right", "right", .first = 0},
                                      {"Z", "depth_left", "left", .first = 7},
                                      {"R G B", "rgb_left", "left", .first = 4, .tiled = true},
                                      {"Z", "depth_right", "right", .first = 3}};
    expect_views_to_pair(exr_fixture_write(scratch_path("b.exr"), parts, 4), "rgb_left");
}

static float red_only(int32_t channel, int32_t x, int32_t y) {
    return channel == 0 ? exr_fixture_value(0, x, y) : (float)(channel == 3);
}

static float grey(int32_t channel, int32_t x, int32_t y) {
    (void)channel;
    return exr_fixture_value(0, x, y);
}

Test(exr, depth_alone_loads_as_frame_debuggers_save_it) {
    const exr_fixture_part forms[] = {{.channels = "R"},
                                      {.channels = "Y"},
                                      {.channels = "Y A"},
                                      {.channels = "D"},
                                      {"R G B A", .value = red_only},
                                      {"R G B", .value = grey}};
    for (size_t i = 0; i < sizeof forms / sizeof forms[0]; i++) {
        expect_channels(depth_of(one_part(forms[i]), alone), 0, 0, 0.0f);
    }
}

Test(exr, a_colour_picture_is_not_taken_for_depth) {
    const char *path = one_part((exr_fixture_part){.channels = "R G B"});
    expect_no_depth(path, alone, "any of R, G, B");
    expect_no_depth(path, with_color, "--depth FILE");
    expect_channels(depth_of(path, (image_depth_choice){.channel = "G"}), 1, 0, 0.0f);
}

Test(exr, luminance_becomes_grey) {
    const io_image image = color_of(one_part((exr_fixture_part){.channels = "Y"}), NULL);
    cr_assert_eq(image.channels, 3);
    expect_channels(image, 0, 0, 0.0f);
    expect_no_color(one_part((exr_fixture_part){.channels = "Y RY BY"}), NULL, "chroma");
}

Test(exr, writing_keeps_alpha_depth_and_both_windows) {
    const image_window display = {1, 2, 20, 400};
    const char *path =
        one_part((exr_fixture_part){"R G B A Z", .data = {-2, 3, 9, 300}, .display = display});
    io_image color = color_of(path, NULL);
    io_image depth = depth_of(path, with_color);
    for (image_storage storage = IMAGE_FLOAT; storage <= IMAGE_HALF; storage++) {
        io_error error;
        cr_assert(image_write_as(
            path, &color, (image_encoding){IMAGE_EXR, storage, false, &depth, NULL}, &error));
        const io_image again = color_of(path, NULL);
        cr_assert(again.x == -2 && again.y == 3 && again.channels == 4 && again.storage == storage);
        cr_assert_arr_eq(&again.display, &display, sizeof display);
        expect_channels(again, 0, 1, 0.0f);
        expect_channels(depth_of(path, with_color), 4, 0, 0.0f);
    }
    image_free(&color);
    image_free(&depth);
}

Test(exr, a_file_cut_anywhere_is_refused) {
    for (int32_t tiled = 0; tiled < 2; tiled++) {
        one_part(
            (exr_fixture_part){"R G B", .data = {0, 0, 40, 40}, .tiled = tiled, .compression = 3});
        for (int32_t percent = 1; percent < 100; percent += 14) {
            run_ok("head -c $(($(wc -c < a.exr) * %d / 100)) a.exr > cut.exr", percent);
            expect_no_color(scratch_path("cut.exr"), NULL, "truncated");
        }
    }
}

Test(exr, a_cut_in_a_part_that_is_not_read_is_noticed) {
    for (int tiled = 0; tiled <= 1; tiled++) {
        const exr_fixture_part parts[] = {{"R G B", "rgba", .tiled = tiled},
                                          {"U V", "motion", .tiled = tiled}};
        exr_fixture_write(scratch_path("a.exr"), parts, 2);
        run_ok("head -c -1 a.exr > cut.exr");
        expect_no_color(scratch_path("cut.exr"), NULL, "truncated");
    }
}

/* Only the header claims the size: the far corner of the data window is patched to 20000, 20000. */
Test(exr, a_size_past_the_limit_is_refused) {
    one_part((exr_fixture_part){"R G B", .compression = 9});
    run_ok("at=$(grep -abo dataWindow a.exr | cut -d: -f1) && "
           "printf '\\040N\\0\\0\\040N\\0\\0' | dd of=a.exr bs=1 seek=$((at + 29)) conv=notrunc");
    expect_no_color(scratch_path("a.exr"), NULL, "20001x20001 is too large");
}
