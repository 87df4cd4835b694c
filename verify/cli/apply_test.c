/* The frames here are black and the fog is white, so a fogged pixel is its ray's opacity. */
#include "exact/fog_exact.h"
#include "support/compiled.h"
#include "support/exr_fixture.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <fogmath/batch.h>
#include <math.h>
#include <string.h>

enum { WIDTH = 19, HEIGHT = 11 };

#define APPLY "fogmath apply black.pfm --depth depth.pfm "
#define HAZE "--density 0.02 --falloff 0.1 "
#define LENS "--eye 0,3,0 --fovy 90 "
#define VIEW "--view 1,0,0,0,0,1,0,0,0,0,1,0,0,-3,0,1 "

static void write_flat(const char *name, int32_t width, float value) {
    io_image image;
    io_error error;
    cr_assert(image_create(&image, width, HEIGHT, 3, &error));
    for (int32_t i = 0; i < width * HEIGHT * 3; i++) {
        image.pixels[i] = value;
    }
    cr_assert(image_write(scratch_path(name), &image, &error));
    image_free(&image);
}

static void write_frame(double depth) {
    write_flat("black.pfm", WIDTH, 0.0f);
    write_flat("depth.pfm", WIDTH, (float)depth);
}

static io_image load(const char *name) {
    io_image image;
    io_error error;
    cr_assert(image_read_color(scratch_path(name), NULL, &image, &error), "%s", error.text);
    return image;
}

static double middle_of(const char *name) {
    io_image image = load(name);
    const double value = *image_pixel(&image, WIDTH / 2, HEIGHT / 2);
    image_free(&image);
    return value;
}

static double fogged_middle(const char *flags) {
    run_ok(APPLY "-o out.pfm %s", flags);
    return middle_of("out.pfm");
}

/* HAZE seen through LENS, on a wall 10 ahead; or with `rise` -1, upside down. */
static void expect_wall(const char *name, double rise, const char *context) {
    io_image image = load(name);
    double worst = 0.0;
    for (int32_t i = 0; i < image.width * image.height; i++) {
        const int32_t x = i % image.width;
        const int32_t row = i / image.width;
        const double right = (2.0 * (image.x + x) + 1.0 - WIDTH) / HEIGHT;
        const double up = rise * (HEIGHT - 2.0 * (image.y + row) - 1.0) / HEIGHT;
        const double stretch = sqrt(1.0 + right * right + up * up);
        const double exact =
            fog_exact_ray_transmittance((fog_layer_d){0.02, 0.1, 0.0, FOG_PROFILE_EXPONENTIAL}, 3.0,
                                        up / stretch, 10.0 * stretch);
        const double error = fabs(1.0 - *image_pixel(&image, x, row) - exact);
        worst = error <= worst ? worst : isnan(error) ? INFINITY : error;
    }
    cr_expect_lt(worst, 1e-6, "%s is off by %g", context, worst);
    image_free(&image);
}

Test(apply, every_back_end_and_thread_count_gives_the_exact_integral) {
    write_frame(10.0);
    for (size_t i = 0; i < fog_backend_count(); i++) {
        const char *name = fog_backend_at(i)->name;
        if (fog_backend_at(i)->is_supported()) {
            const json_t *report = run_json(run_ok(
                APPLY HAZE LENS "-o out.pfm --json --backend %s --threads %zu", name, i + 1));
            cr_assert_str_eq(json_string_value(json_object_get(report, "backend")), name);
            expect_wall("out.pfm", 1.0, name);
        }
    }
}

Test(apply, every_depth_encoding_finds_the_same_wall) {
    const struct {
        const char *flags;
        double stored;
    } cases[] = {
        {"linear --depth-scale 0.01", 1000.0},
        {"standard --near 2 --far 18", 0.9},
        {"standard --near 2 --far inf", 0.8},
        {"reversed --near 2 --far 18", 0.1},
        {"reversed --near 2 --far inf", 0.2},
        {"ndc --near 2 --far 18", 0.8},
        {"orthographic --near 6 --far 22", 0.25},
        {"orthographic-reversed --near 6 --far 22", 0.75},
        {"log --far 120", 0.5},
        {"log-ratio --near 2 --far 50", 0.5},
        {"log-offset --near 2 --far 82", 0.5},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        write_frame(cases[i].stored);
        cr_assert_str_empty(
            run_ok(APPLY HAZE LENS "-o out.pfm --depth-encoding %s", cases[i].flags).err);
        expect_wall("out.pfm", 1.0, cases[i].flags);
    }
}

/* The planes are at 2 and 18. */
Test(apply, matrices_of_every_clip_space_find_the_same_wall) {
    static const struct {
        const char *flags;
        double y_scale, z_scale, z_offset, stored, rise;
    } cases[] = {
        {"--depth-encoding standard", 1.0, -1.25, -4.5, 0.9, 1.0},
        {"--depth-encoding ndc", 1.0, -1.25, -4.5, 0.8, 1.0},
        {"", 1.0, -1.25, -4.5, 10.0, 1.0},
        {"--origin bottom-left", 1.0, -1.25, -4.5, 10.0, -1.0},
        {"--clip direct3d --depth-encoding standard", 1.0, -1.125, -2.25, 0.9, 1.0},
        {"--clip vulkan --depth-encoding reversed", -1.0, 0.0, 2.0, 0.2, 1.0},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        write_frame(cases[i].stored);
        run_ok(APPLY HAZE VIEW "-o out.pfm --projection %.9g,0,0,0,0,%g,0,0,0,0,%g,-1,0,0,%g,0 %s",
               (double)HEIGHT / WIDTH, cases[i].y_scale, cases[i].z_scale, cases[i].z_offset,
               cases[i].flags);
        expect_wall("out.pfm", cases[i].rise, cases[i].flags);
    }
}

static float black_wall(int32_t channel, int32_t x, int32_t y) {
    (void)x, (void)y;
    return channel < 3 ? 0.0f : channel == 3 ? 0.25f : 10.0f;
}

Test(apply, rays_come_from_the_display_window_and_alpha_is_kept) {
    const exr_fixture_part part = {"R G B A Z", .data = {12, -2, 9, 6},
                                   .display = {0, 0, WIDTH, HEIGHT}, .value = black_wall};
    exr_fixture_write(scratch_path("a.exr"), &part, 1);
    run_ok("fogmath apply a.exr -o a.exr --density 0 --fovy 90 && fogmath apply a.exr -o a.exr "
           "--alpha straight " HAZE LENS);
    expect_wall("a.exr", 1.0, "an offset window");
    io_image image = load("a.exr");
    cr_assert(image.x == 12 && image.y == -2 && image.channels == 4 && image.pixels[3] == 0.25f);
    image_free(&image);
}

Test(apply, colour_outside_the_depths_window_is_sky) {
    const image_window whole = {0, 0, WIDTH, HEIGHT};
    const exr_fixture_part parts[] = {
        {"R G B", "color", .data = whole, .value = black_wall},
        {"Z", "depth", .data = {4, 2, 30, 3}, .display = whole, .first = 4, .value = black_wall}};
    exr_fixture_write(scratch_path("a.exr"), parts, 2);
    run_ok("fogmath apply a.exr -o out.pfm --law linear --end 20 --distance planar");
    io_image image = load("out.pfm");
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        const bool drawn = i % WIDTH >= 4 && i / WIDTH >= 2 && i / WIDTH < 5;
        cr_assert_float_eq(*image_pixel(&image, i % WIDTH, i / WIDTH), drawn ? 0.5 : 1.0, 1e-6);
    }
    image_free(&image);
}

Test(apply, missing_and_far_depth_is_sky) {
    const double skies[] = {NAN, 0.0, 1e10, INFINITY, 50.0};
    for (size_t i = 0; i < sizeof skies / sizeof skies[0]; i++) {
        write_frame(skies[i]);
        cr_assert_eq(fogged_middle(LENS "--density 0.01 --far 50"), 1.0);
        cr_assert_eq(fogged_middle(LENS "--density 0.01 --far 50 --sky clear"), 0.0);
        cr_assert_float_eq(fogged_middle(LENS "--density 0.01 --far 50 --sky far"), 1.0 - exp(-0.5),
                           1e-6);
    }
}

Test(apply, half_fog_is_code_188_in_linear_light_and_128_after_encoding) {
    write_frame(10.0);
    run_ok(APPLY LENS "-o a.png --law linear --end 19.99 && " APPLY LENS
                      "-o b.png --law linear --end 19.99 --blend srgb");
    cr_assert_eq(middle_of("a.png"), fog_srgb8_decode(188));
    cr_assert_eq(middle_of("b.png"), fog_srgb8_decode(128));
    cr_assert_float_eq(fogged_middle(LENS "--density 9 --color '#bc0000'"), fog_srgb8_decode(188),
                       1e-7);
    cr_assert_float_eq(fogged_middle(LENS "--density 9 --color-linear 4,0,0"), 4.0, 1e-6);
}

Test(apply, distances_in_a_png_need_a_scale) {
    write_frame(10.0);
    write_flat("depth.png", WIDTH, fog_srgb8_decode(51));
    run_refused("--depth-scale is required",
                "fogmath apply black.pfm --depth depth.png -o out.pfm " HAZE LENS);
    run_ok("fogmath apply black.pfm --depth depth.png --depth-scale 50 -o out.pfm " HAZE LENS);
    expect_wall("out.pfm", 1.0, "PNG depth");
}

Test(apply, the_output_takes_the_bits_asked_for_and_a_16_bit_png_stays_one) {
    write_frame(10.0);
    run_ok(APPLY HAZE LENS
           "-o a.exr --bits 16 && " APPLY HAZE LENS "-o - --format png --bits 16 | cat > a.png && "
           "fogmath apply a.png --depth depth.pfm -o b.png --density 0 " LENS "&& cmp a.png b.png");
    io_image half = load("a.exr");
    io_image wide = load("b.png");
    cr_assert(half.storage == IMAGE_HALF && wide.storage == IMAGE_16_BIT);
    cr_assert_float_eq(half.pixels[0], wide.pixels[0], 2e-4);
    image_free(&half);
    image_free(&wide);
}

static float near_one(int32_t channel, int32_t x, int32_t y) {
    (void)channel, (void)x, (void)y;
    return 0.99f;
}

Test(apply, depth_that_is_too_coarse_or_misread_gets_a_warning) {
    exr_fixture_write(scratch_path("a.exr"),
                      &(exr_fixture_part){"R G B Z", .half = true, .value = near_one}, 1);
    const char *apply = "fogmath apply a.exr -o out.pfm " HAZE LENS "--near 0.1 --far 1000";
    cr_assert(strstr(run_ok("%s --depth-encoding standard", apply).err,
                     "nothing between 170 and 1000 survives"));
    cr_assert_str_empty(run_ok("%s --depth-encoding reversed", apply).err);
    cr_assert(strstr(run_ok("%s", apply).err, "if it is a depth buffer"));
    write_frame(10.0);
    cr_assert(strstr(run_ok(APPLY HAZE LENS "-o out.pfm --depth-encoding log --far 9").err,
                     "depth reaches 10"));
}

Test(apply, bad_input_gets_one_line_and_leaves_the_output_alone) {
    static const char *const cases[][2] = {
        {LENS "--depth narrow.pfm", "black.pfm is 19x11, but the depth in narrow.pfm is 18x11"},
        {LENS "--depth cut.pfm", "cut.pfm: the file is truncated"},
        {"", "--fovy is required"},
        {LENS "--depth-encoding standard --far 9", "--near is required"},
        {LENS "--depth-encoding standard --near 9 --far 1", "less than --far"},
        {LENS "--depth-encoding standard --near 0 --far 1", "near"},
        {LENS "--sky far", "--far is required"},
        {LENS "--target 0,9,0", "along the view direction"},
        {LENS "--density 1e300", "density"},
        {LENS VIEW, "not both"},
        {VIEW, "--projection is required"},
        {VIEW "--projection 1,0,0,0,0,1,0,0,0,0,-1,-1,0,0,-2,0 --depth-encoding reversed",
         "gives standard depth"},
        {LENS "--backend abacus", "portable"},
        {LENS "--bits 16", "--bits"},
        {LENS "--dither", "8-bit PNG"},
        {LENS "--color-layer a", "only EXR"},
        {LENS "-o out.jpg", "must end in"},
        {LENS "-o absent/out.png", "cannot write absent/out.png"},
    };
    write_frame(10.0);
    write_flat("narrow.pfm", WIDTH - 1, 1.0f);
    run_ok("head -c 100 depth.pfm > cut.pfm && printf old > out.pfm");
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        run_refused(cases[i][1], APPLY HAZE "-o out.pfm %s", cases[i][0]);
    }
    run_refused("--depth FILE", "fogmath apply black.pfm -o out.pfm " HAZE LENS);
    run_ok(APPLY HAZE LENS "-o a.exr");
    run_refused("from a pipe", "cat a.exr | fogmath apply /dev/stdin -o out.pfm " HAZE LENS);
    run_refused("-o FILE is required", APPLY HAZE LENS);
    cr_assert_str_eq(scratch_read("out.pfm"), "old");
}

Test(apply, a_write_that_fails_part_way_leaves_the_old_file_and_no_other) {
    exr_fixture_write(scratch_path("a.exr"),
                      &(exr_fixture_part){"R G B Z", .data = {0, 0, 200, 200}}, 1);
    for (size_t i = 0; i < 3; i++) {
        const char *type = (const char *[]){"exr", "pfm", "png"}[i];
        run_refused(
            "File too large",
            "printf old > out.%s; ulimit -f 2; fogmath apply a.exr -o out.%s --bits %d " HAZE LENS
            "--color-linear 0,0,0 --density 1",
            type, type, i < 2 ? 32 : 16);
    }
    cr_assert_str_eq(run_ok("ls -A; cat out.*").out, "a.exr\nout.exr\nout.pfm\nout.png\noldoldold");
}

Test(apply, the_demo_shows_planar_depth_wrong_and_the_other_ways_right) {
    const char *report = run_ok("cat \"$FOGMATH_BUILD/demo/report.txt\"").out;
    static const char *const ways[] = {"Planar depth", "Radial distance",
                                       "Radial, with height fog"};
    for (size_t i = 0; i < 3; i++) {
        const char *line = strstr(report, ways[i]);
        cr_assert_not_null(line);
        const double worst = strtod(line + strlen(ways[i]), NULL);
        cr_assert(i == 0 ? worst > 0.1 : worst > 0.0 && worst < 1e-6, "%s", line);
    }
}
