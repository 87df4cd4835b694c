/* --planet-radius in each subcommand, and the example of Earth. */
#include "image/image.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define AIR "--planet-radius 6371000 --density 1.35e-5 --falloff 0.000125 "
#define TOY "--planet-radius 1000 --density 0.005 --falloff 0.01 "
#define EARTH "--scene \"$ROOT\"/docs/examples/scenes/earth.json "

static json_t *eval(const char *flags) {
    return run_json(run_ok("fogmath eval --json --digits 9 %s", flags));
}

static double channel(const json_t *fog, const char *key, size_t c) {
    return json_number_value(json_array_get(json_object_get(fog, key), c));
}

Test(planet_command, eval_gives_the_known_optical_depths) {
    static const struct {
        const char *flags;
        double expected;
    } examples[] = {
        {AIR "--height 10000 --length inf", 1.095769},
        {AIR "--height 400000 --slope -0.33 --length inf", 0.57613044},
        {"--planet-radius 6371000 --density 0.02 --falloff 0.1 --height 2 --length 100", 1.6374187},
        {TOY "--height 300 --slope -0.6 --length inf", 2.7664919},
        {TOY "--height 300 --slope -0.6 --length inf --profile capped --base 100", 5.6864966},
        {TOY "--height 300 --slope -0.6 --length inf --color '#808080'", 2.7664919},
        {TOY "--eye 1300,-1000,0 --target 1297,-996,0 --length inf", 2.7664919},
        {TOY "--eye 500,200,0 --slope -0.6 --length inf", 2.7664919},
        {TOY "--height 300 --slope -0.6 --length inf --max-opacity 0.5", M_LN2},
        {TOY "--height 0 --slope 1 --length inf --start 100", 0.5 / M_E},
    };
    for (size_t i = 0; i < sizeof examples / sizeof examples[0]; i++) {
        const double got = run_number(eval(examples[i].flags), "optical_depth");
        cr_expect_float_eq(got / examples[i].expected, 1, 1e-7, "%s: %.9g", examples[i].flags, got);
    }
}

Test(planet_command, eval_gives_the_zenith_by_day_and_at_dusk) {
    const double degrees[] = {10, -2}, expected[] = {0.00609468, 0.000746492};
    for (size_t i = 0; i < 2; i++) {
        char scene[256];
        snprintf(scene, sizeof scene,
                 "{\"version\": 1, \"color\": \"#000000\", \"sun\": {\"direction\": [1, %.17g, 0], "
                 "\"irradiance\": 1}}",
                 tan(degrees[i] * M_PI / 180));
        scratch_write("sun.json", scene);
        const json_t *fog = eval(AIR "--scene sun.json --height 0 --slope 1 --length inf");
        cr_expect_float_eq(channel(fog, "in_scatter", 1) / expected[i], 1, 1e-6);
    }
}

/* The one pixel of a grey frame whose depth is `depth`, after apply. */
static io_image applied(const char *flags, float grey, float depth) {
    io_error error;
    io_image color, depths, fogged;
    cr_assert(image_create(&color, 1, 1, 3, &error) && image_create(&depths, 1, 1, 1, &error));
    color.pixels[0] = color.pixels[1] = color.pixels[2] = grey;
    depths.pixels[0] = depth;
    const image_encoding encoding = {.format = IMAGE_EXR, .depth = &depths};
    cr_assert(image_write_as(scratch_path("clear.exr"), &color, encoding, &error));
    run_ok("fogmath apply clear.exr -o fogged.exr --fovy 10 %s", flags);
    cr_assert(image_read_color(scratch_path("fogged.exr"), NULL, &fogged, &error));
    image_free(&color);
    image_free(&depths);
    return fogged;
}

/* The second eye is a quarter of the way round the planet, 1.3 above mist that is 1 deep. */
Test(planet_command, apply_agrees_with_eval) {
    static const struct {
        const char *flags;
        float depth;
        double tolerance;
    } views[] = {
        {AIR "--color '#4080c0' --eye 0,10000,0 --target 0,9700,-10000", INFINITY, 1e-5},
        {"--planet-radius 6371000 --density 0.01 --falloff 1 --color '#4080c0' "
         "--eye 6371001.3,-6371000,0 --target 6371001.3,-6371000,-1",
         4096, 1e-5},
        {EARTH "--target 0.3,2.02,-1", INFINITY, 1e-3},
        {EARTH "--eye 0,400000,0 --target 0,50000,-1000000", INFINITY, 1e-3},
    };
    for (size_t i = 0; i < sizeof views / sizeof views[0]; i++) {
        io_image frame = applied(views[i].flags, 0.5f, views[i].depth);
        const json_t *fog = run_json(run_ok("fogmath eval --json --digits 6 %s --length %g",
                                            views[i].flags, (double)views[i].depth));
        cr_expect_lt(run_number(fog, "transmittance"), 0.9, "view %zu", i);
        for (size_t c = 0; c < 3; c++) {
            const double seen =
                0.5 * channel(fog, "transmittance_rgb", c) + channel(fog, "in_scatter", c);
            cr_expect_float_eq(frame.pixels[c], seen, views[i].tolerance * fmax(seen, 1),
                               "view %zu", i);
        }
        image_free(&frame);
    }
}

Test(planet_command, earth_is_blue_overhead_and_red_at_the_horizon) {
    io_image overhead = applied(EARTH "--target 0,12,1", 0.0f, INFINITY);
    io_image horizon = applied(EARTH "--target 0.35,2,-1", 0.0f, INFINITY);
    cr_expect_gt(overhead.pixels[2], 1.5 * overhead.pixels[0]);
    cr_expect_gt(horizon.pixels[0], 10 * horizon.pixels[2]);
    image_free(&overhead);
    image_free(&horizon);
}

Test(planet_command, what_a_planet_cannot_have_is_refused_by_name) {
    scratch_write("lamp.json",
                  "{\"version\": 1, \"lights\": [{\"position\": [0, 1, 0], \"intensity\": 1}]}");
    run_refused("lights", "fogmath eval " AIR "--scene lamp.json --length 1");
    run_refused("volumes", "fogmath eval " AIR
                           "--scene \"$ROOT\"/docs/examples/scenes/glowing-box.json --length 1");
    run_refused("falloff", "fogmath eval " AIR "--layer density=1,falloff=-1 --length 1");
    run_refused("falloff", "fogmath check fogmath --planet-radius 10 --falloff -1");
    run_refused("falloff", "fogmath check fogmath --planet-radius 10 --range falloff=-1:1");
    run_refused("planet-radius", "fogmath eval --density 1 --length 1 --planet-radius 0");
}

Test(planet_command, check_passes_the_curve_and_fails_what_ignores_it) {
    cr_expect_eq(run_shell("fogmath check fogmath " AIR).status, 0);
    cr_expect_eq(run_shell("fogmath check flat-planet " AIR "--range length=1:3000").status, 0);
    const run_result flat = run_shell("fogmath check flat-planet " AIR);
    cr_expect_eq(flat.status, 1);
    cr_expect_not_null(strstr(flat.out, "--planet-radius 6371000"), "%s", flat.out);
    cr_expect_eq(run_shell("fogmath check schueler " AIR).status, 1);
}

Test(planet_command, the_probe_carries_the_radius) {
    scratch_write("fog.c", "#include <fogmath/planet.h>\n"
                           "float transmittance(fog_probe p) {\n"
                           "    const fog_layer layer = {p.density, p.falloff, p.base, 0};\n"
                           "    return fog_planet_transmittance(layer, p.planet_radius, p.eye.y,\n"
                           "                                    p.direction.y, p.ray_length);\n"
                           "}\n");
    run_ok("CFLAGS=-I\"$ROOT\"/include fogmath check --c fog.c --planet-radius 5000");
    run_ok("CFLAGS=-I\"$ROOT\"/include fogmath check --c fog.c");
    scratch_write("fog.glsl",
                  "float transmittance(fog_probe p) {\n"
                  "    return exp(-p.density * p.ray_length * p.planet_radius / 64.0);\n"
                  "}\n");
    run_ok("fogmath check --glsl fog.glsl --falloff 0 --planet-radius 64");
}

Test(planet_command, plot_compares_with_the_planet) {
    run_ok("fogmath plot flat-planet " AIR "--height 10000 --slope 0 --x length=1e3:2e6 "
           "-o curve.csv");
    const char *data = scratch_read("curve.csv");
    cr_expect_not_null(strstr(data, "0.33428"), "%s", data + strlen(data) - 200);
}
