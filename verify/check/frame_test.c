/* `fogmath check --frame`, on frames from a small renderer that can make each mistake. */
#include "base/random.h"
#include "fit/finding_ids.h"
#include "image/image.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <string.h>

enum { WIDTH = 96, HEIGHT = 54 };

enum {
    PLANAR = 1 << 0,
    ENCODED_BLEND = 1 << 1,
    DENSER = 1 << 2,
    FLIPPED = 1 << 3,
    WRONG_DEPTH = 1 << 4,
    BASE_2 = 1 << 5,
    ENDPOINT = 1 << 6,
    HORIZON_LINE = 1 << 7,
    VIGNETTE = 1 << 8,
    CLEAR_SKY = 1 << 9,
    ANTIALIASED = 1 << 10,
    ROUGH = 1 << 11, /* every pixel at a depth of its own */
    FOGLESS = 1 << 12
};

static const double eye_height = 4, near_plane = 0.5, far_plane = 400;
static const double fog_color[3] = {0.6, 0.7, 0.8};
static const char scene_flags[] =
    "--depth depth.pfm --depth-encoding standard --near 0.5 --far 400 --fovy 60 --eye 0,4,0 "
    "--target 0,4,-1 --density 0.03 --falloff 0.15 --color-linear 0.6,0.7,0.8";

static double encoded(double value) {
    return value <= 0.0031308 ? 12.92 * value : 1.055 * pow(value, 1 / 2.4) - 0.055;
}

static double decoded(double value) {
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

/* A level camera sees the ground, a dark pillar, a bright wall and the sky. */
typedef struct {
    double right, up, view_depth, shade;
} hit;

static hit trace(double x, double row, uint32_t faults) {
    const double reach = tan(M_PI / 6) * 2 / HEIGHT;
    hit seen = {(x - WIDTH / 2.0) * reach, (HEIGHT / 2.0 - row) * reach, INFINITY, 0.3};
    if (seen.up < -eye_height / far_plane) {
        seen.view_depth = -eye_height / seen.up;
        seen.shade = 0.1;
    }
    const bool on_pillar = fabs(seen.right + 0.4 + 0.1 * seen.up) < 0.15;
    if ((on_pillar || seen.right > 0.33) && seen.view_depth > (on_pillar ? 9 : 45)) {
        seen.view_depth = on_pillar ? 9 : 45;
        seen.shade = on_pillar ? 0.02 : 1;
    }
    if ((faults & ROUGH) != 0) {
        check_random random = {(uint64_t)(row * WIDTH + x)};
        seen.view_depth = check_random_uniform(&random, 2, 60);
    }
    return seen;
}

static double stored_depth(double view_depth) {
    return fmin(far_plane * (1 - near_plane / view_depth) / (far_plane - near_plane), 1);
}

static double transmittance_of(hit seen, uint32_t faults) {
    if (isinf(seen.view_depth) && (faults & CLEAR_SKY) != 0) {
        return 1;
    }
    if (isfinite(seen.view_depth) && (faults & WRONG_DEPTH) != 0) {
        const double as_ndc = (stored_depth(seen.view_depth) + 1) / 2;
        seen.view_depth = far_plane * near_plane / (far_plane - as_ndc * (far_plane - near_plane));
    }
    const double stretch = sqrt(1 + seen.right * seen.right + seen.up * seen.up);
    const double length = seen.view_depth * ((faults & PLANAR) != 0 ? 1 : stretch);
    double rate = 0.15 * seen.up / stretch * ((faults & FLIPPED) != 0 ? -1 : 1);
    if ((faults & HORIZON_LINE) != 0 && fabs(rate) < 0.0015) {
        return 1;
    }
    const double at_eye = ((faults & DENSER) != 0 ? 0.045 : 0.03) * exp(-0.15 * eye_height);
    const double depth = (faults & ENDPOINT) != 0
                             ? at_eye * exp(-rate * fmin(length, 1e9)) * fmin(length, 1e9)
                             : at_eye * -expm1(-rate * length) / rate;
    return (faults & BASE_2) != 0 ? exp2(-depth) : exp(-depth);
}

static double shade(hit seen, int channel, uint32_t faults) {
    const double clear = seen.shade * (1 - 0.2 * channel);
    const double t = (faults & FOGLESS) != 0 ? 1 : transmittance_of(seen, faults);
    if ((faults & ENCODED_BLEND) != 0) {
        return decoded(t * encoded(clear) + (1 - t) * encoded(fog_color[channel]));
    }
    const double dimming = (faults & VIGNETTE) != 0 ? 1 - 0.2 * seen.right * seen.right : 1;
    return dimming * (t * clear + (1 - t) * fog_color[channel]);
}

static io_image render(uint32_t faults) {
    io_image image;
    io_error error;
    cr_assert(image_create(&image, WIDTH, HEIGHT, 3, &error));
    const int side = (faults & ANTIALIASED) != 0 ? 4 : 1;
    for (int i = 0; i < WIDTH * HEIGHT * 3; i++) {
        const int x = i / 3 % WIDTH;
        const int row = i / 3 / WIDTH;
        double sum = 0;
        for (int down = 0; down < side; down++) {
            for (int across = 0; across < side; across++) {
                sum += shade(trace(x + (across + 0.5) / side, row + (down + 0.5) / side, faults),
                             i % 3, faults);
            }
        }
        image.pixels[i] = (float)(sum / (side * side));
    }
    return image;
}

static void save(const char *name, io_image image, bool dither) {
    io_error error;
    image_encoding encoding = {.storage = strstr(name, ".png") != NULL ? IMAGE_8_BIT : IMAGE_HALF,
                               .dither = dither};
    cr_assert(image_format_of(name, &encoding.format, &error));
    cr_assert(image_write_as(scratch_path(name), &image, encoding, &error), "%s", error.text);
    image_free(&image);
}

static void save_inputs(const char *clear, uint32_t faults) {
    io_image depth = render(FOGLESS);
    for (int32_t row = 0; row < HEIGHT; row++) {
        for (int32_t i = 0; i < 3 * WIDTH; i++) {
            const int32_t x = i / 3;
            image_pixel(&depth, 0, row)[i] =
                (float)stored_depth(trace(x + 0.5, row + 0.5, faults).view_depth);
        }
    }
    save("depth.pfm", depth, false);
    save(clear, render(FOGLESS | (faults & ANTIALIASED)), false);
}

static json_t *expect_ids(const char *files, const char *expected) {
    const run_result result = run_shell("fogmath check --json %s %s", scene_flags, files);
    cr_assert_eq(result.status, *expected != '\0', "expected '%s': %s%s", expected, result.err,
                 result.out);
    json_t *report = run_json(result);
    expect_finding_ids(report, expected, files);
    return report;
}

static json_t *expect_named(uint32_t faults, const char *expected) {
    save_inputs("clear.pfm", faults);
    save("fogged.png", render(faults), false);
    expect_ids("--frame fogged.png --clear clear.pfm", expected);
    save("fogged.pfm", render(faults), false);
    return expect_ids("--frame fogged.pfm --clear clear.pfm", expected);
}

Test(frame_check, a_correct_frame_passes) {
    cr_expect_lt(run_number(expect_named(0, ""), "max_error"), 1e-4);
}

Test(frame_check, antialiased_silhouettes_raise_no_alarm) {
    cr_expect_gt(run_number(expect_named(ANTIALIASED, ""), "silhouette_share"), 0.005);
}

Test(frame_check, rounding_to_8_bits_or_half_raises_no_alarm) {
    save_inputs("clear.png", 0);
    save("fogged.png", render(0), true);
    expect_ids("--frame fogged.png --clear clear.png --tolerance 5e-4", "");
    save_inputs("clear.exr", 0);
    save("fogged.exr", render(0), false);
    expect_ids("--frame fogged.exr --clear clear.exr --tolerance 1e-4", "");
}

Test(frame_check, each_mistake_and_pair_is_named) {
    static const struct {
        uint32_t fault;
        const char *id;
    } mistakes[] = {{PLANAR, "planar-distance"},     {BASE_2, "base-2"},
                    {FLIPPED, "flipped-y"},          {ENCODED_BLEND, "srgb-blend"},
                    {WRONG_DEPTH, "depth-encoding"}, {DENSER, "density-scale"}};
    const size_t count = sizeof mistakes / sizeof mistakes[0];
    for (size_t i = 0; i < count; i++) {
        expect_named(mistakes[i].fault | ANTIALIASED, mistakes[i].id);
        for (size_t j = i + 1; j < count; j++) {
            char both[64];
            snprintf(both, sizeof both, "%s %s", mistakes[i].id, mistakes[j].id);
            const uint32_t faults = mistakes[i].fault | mistakes[j].fault;
            /* A scale on top of base 2 is just another scale. */
            expect_named(faults, faults == (BASE_2 | DENSER) ? "density-scale" : both);
        }
    }
    expect_named(ENDPOINT, "endpoint-height");
    expect_named(HORIZON_LINE, "level-ray");
}

Test(frame_check, an_error_that_is_not_fogs_is_unexplained) {
    expect_named(VIGNETTE, "unexplained");
    expect_named(FOGLESS, "no-fog");
}

Test(frame_check, a_wrong_flag_is_not_taken_for_a_mistake_that_nearly_fits) {
    expect_named(0, "");
    static const char *const cases[][2] = {{"--falloff 0.225", "multiplied by 0.667"},
                                           {"--start 5", "The start distance is ignored"}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const run_result result = run_shell(
            "fogmath check --frame fogged.pfm --clear clear.pfm %s %s", scene_flags, cases[i][0]);
        cr_expect_not_null(strstr(result.out, cases[i][1]), "%s", result.out);
    }
}

Test(frame_check, another_treatment_of_the_sky_is_pointed_out) {
    const json_t *findings = json_object_get(
        expect_named(CLEAR_SKY | PLANAR, "planar-distance sky-distance"), "findings");
    cr_expect_not_null(strstr(
        json_string_value(json_object_get(json_array_get(findings, 1), "fix")), "--sky clear"));
    expect_ids("--frame fogged.pfm --clear clear.pfm --sky clear --distance planar", "");
}

Test(frame_check, a_frame_that_is_all_silhouettes_cannot_pass_by_being_excused) {
    expect_named(ROUGH, "");
    expect_named(ROUGH | PLANAR, "planar-distance");
}

Test(frame_check, nan_pixels_are_counted) {
    save_inputs("clear.pfm", 0);
    io_image fogged = render(0);
    image_pixel(&fogged, 7, 9)[1] = NAN;
    save("fogged.pfm", fogged, false);
    cr_expect_eq(run_number(expect_ids("--frame fogged.pfm --clear clear.pfm", "nan"), "nan_count"),
                 1);
}

Test(frame_check, the_heat_map_and_the_report_point_at_the_wrong_pixel) {
    save_inputs("clear.pfm", 0);
    io_image fogged = render(0);
    image_pixel(&fogged, 50, 48)[0] += 0.25f;
    save("fogged.pfm", fogged, false);
    const json_t *report =
        expect_ids("--frame fogged.pfm --clear clear.pfm -o map.png", "unexplained");
    const json_t *worst = json_object_get(report, "worst");
    cr_expect(run_number(worst, "x") == 50 && run_number(worst, "y") == 48);
    cr_expect_float_eq(run_number(report, "max_error"), 0.25, 1e-5);
    const run_result exact =
        run_ok("%s --json", json_string_value(json_object_get(worst, "command")));
    cr_expect_float_eq(run_number(run_json(exact), "transmittance"),
                       transmittance_of(trace(50.5, 48.5, 0), 0), 1e-5);

    io_image map;
    io_error error;
    cr_assert(image_read_color(scratch_path("map.png"), NULL, &map, &error), "%s", error.text);
    const int32_t zoom = map.width / WIDTH;
    cr_expect_eq(map.height, zoom * HEIGHT);
    cr_expect_lt(image_pixel(&map, 50 * zoom, 48 * zoom)[2], 0.05);
    cr_expect_gt(image_pixel(&map, 52 * zoom, 48 * zoom)[2], 0.6);
    image_free(&map);
}

Test(frame_check, bad_input_is_refused_and_no_input_is_overwritten) {
    save_inputs("clear.pfm", 0);
    save("fogged.pfm", render(0), false);
    io_image small;
    io_error error;
    cr_assert(image_create(&small, 4, 4, 3, &error));
    save("small.pfm", small, false);
    run_refused("needs --clear", "fogmath check --frame fogged.pfm %s", scene_flags);
    run_refused("sizes differ", "fogmath check --frame small.pfm --clear clear.pfm %s",
                scene_flags);
    run_refused("missing.pfm", "fogmath check --frame missing.pfm --clear clear.pfm %s",
                scene_flags);
    run_refused("--density",
                "fogmath check --frame fogged.pfm --clear clear.pfm --depth depth.pfm --fovy 60");
    run_refused("would replace",
                "fogmath check --frame fogged.pfm --clear clear.pfm -o ./fogged.pfm %s",
                scene_flags);
}
