/* Volumes and lights in scene files, through eval and apply. */
#include "image/image.h"
#include "include/scenes.h"
#include "support/run.h"

#define BALL "\"shape\": \"ellipsoid\", \"position\": [0, 0, -4], \"size\": [4, 4, 4]"
#define SLAB "\"shape\": \"box\", \"position\": [0, 0, -4], \"size\": [2, 2, 4]"
#define ONE(volume) "{\"version\": 1, \"volumes\": [{" volume "}]}"

static json_t *eval(const char *scene, const char *flags) {
    scratch_write("scene.json", scene);
    return run_json(run_ok("fogmath eval --scene scene.json --json %s", flags));
}

static double optical_depth(const char *scene, const char *flags) {
    return run_number(eval(scene, flags), "optical_depth");
}

static double channel(const json_t *result, const char *key, size_t index) {
    return json_number_value(json_array_get(json_object_get(result, key), index));
}

Test(volume_command, eval_takes_decimals_as_typed) {
    scratch_write("scene.json", ONE(BALL ", \"density\": 0.4"));
    cr_assert_not_null(
        strstr(run_ok("fogmath eval --scene scene.json --target 0,0,-10 --digits 30").out,
               "1.6\ntransmittance  0.201896517994655408485179267643\n"));
}

Test(volume_command, fog_flags_add_to_the_volumes_and_start_clips_them) {
    ASSERT_RELATIVE(optical_depth(ONE(BALL), "--length 10 --density 0.1 --start 3"), 3.7, 1e-15);
    ASSERT_RELATIVE(optical_depth(ONE(BALL), "--length 10 --law linear --end 20"), 4 + M_LN2,
                    1e-15);
    ASSERT_RELATIVE(optical_depth(ONE(BALL), "--length 10 --max-opacity 0.5"), M_LN2, 1e-15);
    ASSERT_RELATIVE(optical_depth(ONE(BALL ", \"density\": -1"), "--length 10 --density 0.1"), 0.6,
                    1e-15);
    cr_assert_eq(optical_depth(ONE("\"shape\": \"world\""), "--length inf"), INFINITY);
}

Test(volume_command, a_volume_can_be_hidden_turned_and_transformed) {
    cr_assert_eq(optical_depth(ONE(BALL ", \"visible\": false"), "--length 10"), 0);
    cr_assert_eq(optical_depth(ONE(SLAB ", \"rotation\": [90, 0, 0]"), "--length 10"), 2);
    cr_assert_eq(optical_depth(ONE("\"shape\": \"box\", \"transform\": "
                                   "[1,0,0,0, 0,1,0,0, 0,0,3,0, 0,0,-8,1]"),
                               "--length 10"),
                 5);
}

Test(volume_command, godots_material_is_read_under_its_own_names) {
    ASSERT_RELATIVE(optical_depth(ONE(BALL ", \"fog_material\": {}"), "--length 10"), 4 / 1.1,
                    1e-15);
    ASSERT_RELATIVE(
        optical_depth(ONE(SLAB ", \"fog_material\": {\"height_falloff\": 2, \"edge_fade\": 0}"),
                      "--length 10 --height 0.5"),
        2, 1e-15);
}

Test(volume_command, eval_reports_colour) {
    const json_t *fog = eval(ONE(BALL ", \"density\": 0.25, \"extinction\": [1, 2, 0], "
                                      "\"albedo\": \"#ff0000\", \"emission\": 3"),
                             "--length 10 --color-linear 2,2,2");
    ASSERT_RELATIVE(channel(fog, "transmittance_rgb", 1), exp(-2), 1e-15);
    ASSERT_RELATIVE(run_number(fog, "transmittance"), (exp(-1) + exp(-2) + 1) / 3, 1e-15);
    ASSERT_RELATIVE(channel(fog, "in_scatter", 0), -5 * expm1(-1), 1e-15);
    ASSERT_RELATIVE(channel(fog, "in_scatter", 1), -3 * expm1(-2), 1e-15);
}

Test(volume_command, eval_lights_the_fog) {
    const json_t *sunlit =
        eval("{\"sun\": {\"direction\": [1, 1, 1.4142135623730951], \"irradiance\": 2}}",
             "--density 0.02 --falloff 0.05 --slope 0.2 --length 100 --color '#000000'");
    ASSERT_RELATIVE(channel(sunlit, "in_scatter", 0), 0.3981447551 / (2 * M_PI), 1e-9);
    const json_t *glow = eval("{\"lights\": [{\"position\": [2, 0, -5], \"intensity\": 10}]}",
                              "--density 0.1 --length 20 --color '#000000'");
    ASSERT_RELATIVE(channel(glow, "in_scatter", 2), 0.5759021052 / (4 * M_PI), 1e-9);
}

Test(volume_command, a_bare_light_on_the_ray_is_infinite_only_where_fog_scatters_it) {
    const char *scene = "{\"lights\": [{\"position\": [1, 2, -2], \"color\": [1, 0, 0]}]}";
    const json_t *fog = eval(scene, "--density 0.1 --target 2,4,-4");
    cr_assert_str_eq(json_string_value(json_array_get(json_object_get(fog, "in_scatter"), 0)),
                     "inf");
    ASSERT_RELATIVE(channel(fog, "in_scatter", 1), -expm1(-0.6), 1e-15);
    cr_assert_eq(channel(eval(scene, "--target 2,4,-4"), "in_scatter", 0), 0);
}

Test(volume_command, a_ray_may_dive_far_into_ever_thicker_fog) {
    ASSERT_RELATIVE(
        optical_depth(ONE(BALL), "--density 1 --falloff 1 --height -9 --slope -1 --length 600"),
        exp(609), 1e-15);
    cr_assert_eq(optical_depth(ONE(BALL), "--density 1 --falloff 1 --slope -1 --length 1e12"),
                 INFINITY);
}

Test(volume_command, a_sun_that_cannot_get_in_is_warned_of) {
    scratch_write("scene.json", "{\"sun\": {\"direction\": [0, 1, 0]}}");
    cr_assert_not_null(strstr(run_ok("fogmath eval --scene scene.json --density 1 --length 1").err,
                              "no sunlight"));
    cr_assert_str_empty(
        run_ok("fogmath eval --scene scene.json --density 1 --falloff 1 --length 1").err);
}

static void write_image(const char *name, int32_t width, int32_t height, float first, float step) {
    io_image image;
    io_error error;
    cr_assert(image_create(&image, width, height, 3, &error));
    for (int32_t i = 0; i < 3 * width * height; i++) {
        const int32_t pixel = i / 3;
        image.pixels[i] = first + step * (float)pixel;
    }
    cr_assert(image_write(scratch_path(name), &image, &error));
    image_free(&image);
}

Test(volume_command, a_texture_is_slices_in_reading_order_beside_the_scene_file) {
    run_ok("mkdir folder");
    write_image("folder/tiles.pfm", 4, 4, 0, 1);
    scratch_write("folder/scene.json",
                  ONE(SLAB ", \"density_texture\": {\"file\": \"tiles.pfm\", \"slices\": [2, 2]}"));
    const char *listed = ONE(SLAB ", \"density_texture\": {\"size\": [2, 2, 4], \"values\": "
                                  "[0,1,4,5, 2,3,6,7, 8,9,12,13, 10,11,14,15]}");
    const char *ray = "--eye 0.5,-0.5,0 --length 3.5";
    const json_t *tiled = run_json(run_ok("fogmath eval --scene folder/scene.json --json %s", ray));
    ASSERT_RELATIVE(run_number(tiled, "optical_depth"), 11 * 0.5 + (11 + 9) / 2.0, 1e-15);
    cr_assert_eq(run_number(tiled, "optical_depth"), optical_depth(listed, ray));
}

Test(volume_command, a_mistake_names_its_place) {
    static const char *const cases[][2] = {
        {"{\"volumes\": [{" BALL "}, {\"shape\": \"torus\"}]}", "volumes[1]: \"shape\": 'torus'"},
        {ONE(BALL ", \"densty\": 1"), "scene.json: volumes[0]: unknown key \"densty\""},
        {ONE("\"density\": 1"), "\"shape\" is required"},
        {ONE("\"shape\": \"box\", \"size\": [1, 2]"), "\"size\": '1,2' is not 3 numbers"},
        {ONE("\"shape\": \"box\", \"size\": [1, 0, 2]"),
         "volumes[0]: \"size\": '0' must be above 0"},
        {ONE(BALL ", \"density\": 1e39"),
         "\"density\": '1e+39' must be within the range of a float"},
        {ONE(BALL ", \"albedo\": 2"), "\"albedo\": '2' must be from 0 to 1"},
        {ONE(BALL ", \"visible\": \"no\""), "\"visible\": 'no' is not one of false|true"},
        {ONE(BALL ", \"albedo\": 1, \"fog_material\": {}"), "give \"albedo\" or \"fog_material\""},
        {ONE(BALL ", \"fog_material\": {\"falloff\": 1}"), "\"fog_material\": unknown key"},
        {ONE(BALL ", \"density_texture\": {\"size\": [2, 1, 1], \"values\": [1]}"),
         "list 2 numbers"},
        {ONE(BALL ", \"density_texture\": {\"file\": \"no.png\", \"slices\": [1, 1]}"), "no.png"},
        {ONE(BALL ", \"density_texture\": {\"file\": \"odd.pfm\", \"slices\": [2, 1]}"), "divide"},
        {"{\"volumes\": 3}", "\"volumes\": expected an object"},
        {"{\"version\": 2, \"volumes\": []}", "\"version\": '2' must be 1"},
        {"{\"lights\": [{\"position\": [0, 0, 0], \"radius\": -1}]}", "lights[0]: \"radius\""},
        {"{\"sun\": {\"irradiance\": 1}}", "\"sun\": \"direction\" is required"},
        {"{\"anisotropy\": 1}", "\"anisotropy\": '1' must be"},
    };
    write_image("odd.pfm", 3, 1, 0, 1);
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        scratch_write("scene.json", cases[i][0]);
        run_refused(cases[i][1], "fogmath eval --scene scene.json --length 1");
    }
}

static io_image apply(const char *flags) {
    io_image image;
    io_error error;
    write_image("grey.pfm", 9, 7, 0.5f, 0);
    write_image("depth.pfm", 9, 7, 20, 0);
    run_ok("fogmath apply grey.pfm --depth depth.pfm -o out.pfm %s", flags);
    cr_assert(image_read_color(scratch_path("out.pfm"), NULL, &image, &error), "%s", error.text);
    return image;
}

Test(volume_command, a_white_world_volume_fogs_a_frame_as_uniform_fog_does) {
    scratch_write("scene.json", ONE("\"shape\": \"world\", \"density\": 0.03"));
    io_image plain = apply("--fovy 80 --color '#4080c0' --density 0.05");
    io_image world = apply("--fovy 80 --color '#4080c0' --density 0.02 --scene scene.json");
    for (int32_t i = 0; i < 3 * 9 * 7; i++) {
        ASSERT_ABSOLUTE(world.pixels[i], plain.pixels[i], 3e-7);
    }
    image_free(&plain);
    image_free(&world);
}

Test(volume_command, apply_agrees_with_eval_on_every_example) {
    static const char *const names[] = {"glowing-box",    "soft-ellipsoid", "carved-hole",
                                        "rotated-colors", "ground-mist",    "low-sun",
                                        "two-layers",     "under-water",    "street-lamps"};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        char flags[128];
        snprintf(flags, sizeof flags,
                 "--scene \"$ROOT\"/docs/examples/scenes/%s.json --target 2.5,3,-8", names[i]);
        io_image frame = apply(flags);
        const json_t *fog =
            run_json(run_ok("fogmath eval %s --length 20 --json --digits 8", flags));
        cr_assert_lt(run_number(fog, "transmittance"), 0.99, "%s", names[i]);
        for (size_t c = 0; c < 3; c++) {
            ASSERT_ABSOLUTE(
                image_pixel(&frame, 4, 3)[c],
                0.5 * channel(fog, "transmittance_rgb", c) + channel(fog, "in_scatter", c), 1e-4);
        }
        image_free(&frame);
    }
}
