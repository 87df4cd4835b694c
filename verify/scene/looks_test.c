/* Coloured layers, spots, shadows and large worlds, through eval and apply. */
#include "scene/pixel.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

#define DARK "'color': '#000000', "
#define BOX "'shape': 'box', 'size': [8, 8, 8], 'position': [0, 0, -10]"
#define SPOT "{'position': [0, 4, -10], 'intensity': 100, 'direction': [0, -1, 0], 'angle': 30"
#define SUNLIT_BOX DARK "'volumes': [{" BOX ", 'density': 0.5}], 'sun': {'direction': [0, 1, 0]}"

static void expect_same(pixel got, pixel expected, double bound, const char *context) {
    for (size_t c = 0; c < 3; c++) {
        cr_expect_leq(fabs(got.at[c] - expected.at[c]), bound, "%s: %.9g, not %.9g", context,
                      got.at[c], expected.at[c]);
    }
}

static pixel applied(const char *text, const char *flags) {
    json_t *scene = pixel_scene(text);
    const pixel result = pixel_applied(scene, flags, 1);
    json_decref(scene);
    return result;
}

static pixel evaluated(const char *text, const char *flags) {
    json_t *scene = pixel_scene(text);
    const pixel result = pixel_evaluated(scene, flags);
    json_decref(scene);
    return result;
}

Test(looks, known_rays_get_their_known_light) {
    const struct {
        const char *scene;
        double length, transmittance, light[3];
    } cases[] = {
        {"{'layers': [{'density': 0.2, 'falloff': 0.5, 'albedo': [1, 0.5, 0.1]}, {'density': 0.01, "
         "'falloff': 0.01, 'albedo': [0.1, 0.3, 1]}], 'eye': [0, 20, 0], 'target': [0, 19, "
         "-4.898979485566]}",
         100,
         0.0546801,
         {0.46182346, 0.3652163, 0.57802843}},
        {"{" DARK "'density': 0.05, 'lights': [" SPOT "}]}", 20, exp(-1), {0.051328626}},
        {"{" DARK "'density': 0.05, 'lights': [" SPOT ", 'inner_angle': 15}]}",
         20,
         exp(-1),
         {0.040221472}},
        {"{" SUNLIT_BOX ", 'volume_shadows': true}", 20, exp(-4), {0.010572387}},
        {"{" SUNLIT_BOX "}", 20, exp(-4), {0.078119959}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        char flags[2][32];
        pixel expected;
        for (size_t c = 0; c < 3; c++) {
            expected.at[c] = 0.5 * cases[i].transmittance + cases[i].light[i == 0 ? c : 0];
        }
        snprintf(flags[0], sizeof flags[0], "--length %g", cases[i].length);
        snprintf(flags[1], sizeof flags[1], "--depth-scale %g", cases[i].length / 10);
        expect_same(evaluated(cases[i].scene, flags[0]), expected, 3e-8, cases[i].scene);
        expect_same(applied(cases[i].scene, flags[1]), expected, 1e-4, cases[i].scene);
    }
}

Test(looks, a_layer_takes_from_the_scene_what_it_does_not_give) {
    const char *shared =
        "{'layer': {'density': 0.1, 'falloff': 0.2, 'emission': 0.1}, 'albedo': [0.2, 0.4, 0.6], "
        "'extinction': [1, 2, 3], 'anisotropy': 0.5, 'sun': {'direction': [0, 1, -2]}}";
    const char *bare = "{'sun': {'direction': [0, 1, -2]}}";
    const char *own = "--layer density=0.1,albedo=0.2,0.4,0.6,falloff=0.2,extinction=1,2,3,"
                      "emission=0.1,anisotropy=0.5,phase=henyey-greenstein";
    expect_same(evaluated(shared, ""), evaluated(bare, own), 0, "eval");
    expect_same(applied(shared, ""), applied(bare, own), 0, "apply");
}

Test(looks, a_layer_with_a_colour_is_fog_of_that_colour) {
    const pixel plain = applied("{}", "--density 0.1 --color '#4080c0'");
    expect_same(applied("{}", "--layer 'density=0.1,color=#4080c0' --color '#ff0000'"), plain, 1e-6,
                "apply");
    expect_same(evaluated("{'albedo': 0.5}", "--layer 'density=0.1,color=#4080c0'"), plain, 1e-6,
                "eval");
}

Test(looks, each_layer_keeps_its_material_beside_the_fog_of_the_flags) {
    const char *scene = "{'density': 0.1, 'falloff': 1, 'layers': [{'density': 0.2, 'color': [1, "
                        "0, 0]}, {'density': 0.7, 'color': [0, 1, 0]}]}";
    const double rest = 0.5 * exp(-10), opacity = 1 - exp(-10);
    const pixel expected = {{rest + 0.3 * opacity, rest + 0.8 * opacity, rest + 0.1 * opacity}};
    expect_same(applied(scene, ""), expected, 1e-4, "apply");
    expect_same(evaluated(scene, ""), expected, 1e-8, "eval");
}

Test(looks, a_quoted_number_works_at_any_depth_and_keeps_its_digits) {
    const char *bare =
        "{'volumes': [{'shape': 'box', 'position': [0, 0, -5], 'density': 0.5, 'albedo': 0.5, "
        "'emission': [0, 1, 2], 'density_texture': {'size': [1, 1, 1], 'values': [2]}}], "
        "'lights': [{'position': [0, 2, -5], 'intensity': 9}], 'anisotropy': 0.5}";
    const char *quoted =
        "{'volumes': [{'shape': 'box', 'position': '0, 0, -5', 'density': '0.5', 'albedo': '0.5', "
        "'emission': [0, '1', 2], 'density_texture': {'size': '1,1,1', 'values': ['2']}}], "
        "'lights': [{'position': [0, '2', -5], 'intensity': '9'}], 'anisotropy': '0.5'}";
    expect_same(evaluated(quoted, ""), evaluated(bare, ""), 0, "eval");
    expect_same(applied(quoted, ""), applied(bare, ""), 0, "apply");
    scratch_write(
        "a.json",
        "{\"volumes\": [{\"shape\": \"box\", \"density\": \"0.1234567890123456789012345\"}]}");
    cr_expect(strstr(run_ok("fogmath eval --scene a.json --length 1 --digits 30").out,
                     " 0.1234567890123456789012345\n"));
}

Test(looks, six_digits_are_a_colour_only_in_quotes) {
    expect_same(evaluated("{'layer': {'density': 1e-6, 'color': 100000}}", ""),
                (pixel){{1.49999, 1.49999, 1.49999}}, 1e-7, "bare");
    expect_same(evaluated("{'layer': {'density': 99, 'color': 'ff0000'}}", ""), (pixel){{1, 0, 0}},
                0, "quoted");
}

/* The scene has an eye, a target, a base, a layer, two volumes, a lamp and a spot, all moved. */
static pixel moved(const char *camera, double x, double y, bool with_volumes) {
    char text[1024];
    const int length = snprintf(text, sizeof text,
                                "{%s, 'density': 0.05, 'falloff': 0.2, 'base': %.3f, "
                                "'layer': {'density': 0.05, 'falloff': 1, 'base': %.3f}}",
                                camera, y + 0.1, y + 0.3);
    if (with_volumes) {
        snprintf(
            text + length - 1, sizeof text - (size_t)length,
            ", 'volumes': [{'shape': 'ellipsoid', 'position': [%.3f, %.3f, -4], 'density': 0.3}, "
            "{'shape': 'world', 'density': 0.1, 'falloff': 2, 'base': %.3f}], "
            "'lights': [{'position': [%.3f, %.3f, -3], 'intensity': 9}, "
            "{'position': [%.3f, %.3f, -6], 'intensity': 50, 'direction': [0, -1, 0], 'angle': "
            "40}]}",
            x + 0.6, y + 1.6, y + 0.7, x + 1.1, y + 1.4, x + 0.3, y + 3.2);
    }
    return applied(text, "");
}

Test(looks, a_large_world_gives_the_frame_at_the_origin) {
    static const char *const cameras[][2] = {
        {"'eye': [0.2, 1.7, 0], 'target': [0.21, 1.69, -0.1]",
         "'eye': [30000000.2, 6378138.7, 0], 'target': [30000000.21, 6378138.69, -0.1]"},
#define LENS                                                                                       \
    "'projection': [1,0,0,0, 0,1,0,0, 0,0,-1,-1, 0,0,-1,0], 'view': [0.8,0.6,0,0, -0.6,0.8,0,0, "  \
    "0,0,1,0, "
        {LENS "0.86,-1.48,0,1]", LENS "-20173116.94,-23102511.08,0,1]"},
    };
    for (size_t i = 0; i < 4; i++) {
        expect_same(moved(cameras[i / 2][1], 3e7, 6378137, i % 2),
                    moved(cameras[i / 2][0], 0, 0, i % 2), 3e-7, cameras[i / 2][1]);
    }
}

Test(looks, the_far_side_of_a_planet_is_like_its_top) {
    const char *air = "{'planet_radius': 6371000, 'density': 0.2, 'falloff': 0.5}";
    const pixel top = applied(air, "--eye 0,2.3,0 --target 0,2.4,-1");
    const char *side = "--eye 3822601.38,-11467801.84,0 --target 3822601.44,-11467801.92,-1";
    expect_same(applied(air, side), top, 3e-7, "apply");
    char ray[128];
    snprintf(ray, sizeof ray, "%s --length 10", side);
    expect_same(evaluated(air, ray), top, 3e-7, "eval");
}

Test(looks, an_image_colours_a_scene_as_the_flag_would) {
    const char *scene = "{'density': 0.05, 'volumes': [{" BOX ", 'density': 0.2, 'albedo': 0.5}]}";
    pixel_write_image("sky.pfm", 1, 3, 0.125f, 0.125f, true);
    expect_same(applied(scene, "--color-image sky.pfm"),
                applied(scene, "--color-linear 0.25,0.5,0.75"), 1e-7, "image");
    expect_same(applied("{'density': 9, 'color_image': 'sky.pfm'}", "--color '#ff0000'"),
                (pixel){{1, 0, 0}}, 1e-7, "a flag overrides it");
    pixel_write_image("wide.pfm", 2, 3, 0, 0, false);
#define APPLY "fogmath apply grey.pfm --depth depth.pfm -o out.pfm --fovy 60 --density 1 "
    run_refused("wide.pfm is 2x3, but the frame is 1x3", APPLY "--color-image wide.pfm");
    run_refused("--color-image: absent.png", APPLY "--color-image absent.png");
}

Test(looks, a_mistake_in_a_new_key_names_its_cause) {
    static const char *const cases[][2] = {
        {"{'lights': [{'position': [0, 0, 0], 'angle': 9}]}",
         "lights[0]: \"angle\" needs \"direction\""},
        {"{'lights': [{'position': [0, 0, 0], 'direction': [0, 1, 0]}]}", "needs \"angle\""},
        {"{'lights': [" SPOT ", 'inner_angle': 31}]}", "must not be wider"},
        {"{'lights': [{'position': [0, 0, 0], 'direction': [0, 0, 0], 'angle': 9}]}",
         "\"direction\": it must not be zero"},
        {"{'lights': [{'position': [0, 0, 0], 'direction': [0, 1, 0], 'angle': 181}]}",
         "\"angle\": '181' must be above 0"},
        {"{'layers': [{'density': 1, 'color': 1, 'albedo': 1}]}",
         "layers[0]: give \"albedo\" or \"color\""},
        {"{'layers': [{'density': 1, 'phase': 'mie'}]}", "henyey-greenstein|rayleigh"},
        {"{'layers': [{'density': 1, 'color': 'red'}]}", "a colour is"},
        {"{'layers': [{'density': 1}], 'albedo': 2}", "json: \"albedo\": '2' must be"},
        {"{'planet_radius': 0}", "\"planet_radius\": '0' must be above 0"},
        {"{'volumes': [{" BOX ", 'density_texture': {'repeat': true}}]}", "give \"file\""},
        {"{'volumes': [{" BOX ", 'density_texture': {'size': [1.5, 2, 1], 'values': [1, 1, 1]}}]}",
         "whole"},
        {"{'sun': {'direction': [0, 0, 0]}}", "the sun's direction"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        json_t *scene = pixel_scene(cases[i][0]);
        json_dump_file(scene, scratch_path("a.json"), 0);
        json_decref(scene);
        run_refused(cases[i][1], "fogmath eval --scene a.json --length 1");
    }
}
