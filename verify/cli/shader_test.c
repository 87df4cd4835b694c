/* fogmath shader, as text. verify/shaders runs what it writes. */
#include "support/run.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#define SHADER "fogmath shader --language "
#define SCENES "\"$ROOT\"/docs/examples/scenes/"
#define COUNT " | sh \"$ROOT/verify/shaders/operations.sh\" "

static long number_from(const char *const command) {
    return strtol(run_ok("%s", command).out, NULL, 10);
}

/* Each word of `names` is in the text, or after a `!` is not. */
static void expect_names(const char *const command, const char *names) {
    const char *const text = run_ok("%s | sed 's|//.*||'", command).out;
    for (; *names; names += strspn(names, " ")) {
        const bool is_wanted = *names != '!';
        names += !is_wanted;
        char *const name = strndup(names, strcspn(names, " "));
        cr_expect((strstr(text, name) != NULL) == is_wanted, "%s: %s", command, name);
        names += strlen(name);
        free(name);
    }
}

Test(shader, writes_only_the_named_functions_and_what_they_call) {
    expect_names(SHADER "wgsl --function fog_ray_transmittance --function fog_soft_edge",
                 "fog_ray_transmittance( fog_soft_edge( FOG_PROFILE_RAMP fog_impl_expm1( "
                 "!fog_optical_depth( !fog_fade !fog_camera !fog_baked_segment");
}

Test(shader, lite_transmittance_is_ten_lines_and_25_operations_where_the_textbook_has_13) {
#define LITE SHADER "glsl --function fog_lite_transmittance"
    cr_expect_leq(number_from(LITE " | grep -cv '^//\\|^$'"), 10);
    const long operations = number_from(LITE COUNT "fog_lite_transmittance");
    cr_expect(operations > 13 && operations <= 25, "%ld operations", operations);
    scratch_write("textbook.glsl",
                  "float textbook(float s, float k, float base, float h, float c, float l) {\n"
                  "    float rate = k * c, at_eye = s * exp(k * (base - h));\n"
                  "    return exp(-at_eye * (1.0 - exp(-rate * l)) / rate);\n}\n");
    cr_expect_eq(number_from("cat textbook.glsl" COUNT "textbook"), 13);
}

Test(shader, lite_transmittance_passes_check_as_pasted) {
    scratch_write("use.glsl", "float transmittance(fog_probe p) {\n"
                              "    return fog_lite_transmittance(p.density, p.falloff, p.base, "
                              "p.eye.y, p.direction.y, p.ray_length);\n}\n");
    run_ok(LITE " | cat - use.glsl >all.glsl && "
                "fogmath check --glsl all.glsl --rays 10000 --tolerance 5e-4");
}

Test(shader, bakes_only_the_code_that_a_scene_needs) {
    expect_names(SHADER "hlsl --scene " SCENES "low-sun.json",
                 "fog_baked_segment( sun_in_scatter !marched !_lamp !shape !planet_leg !capped "
                 "!ramp !rayleigh !fog_fade !cbuffer");
    expect_names(SHADER "glsl --scene " SCENES "glowing-box.json",
                 "box_span !marched !ellipsoid_span !cone_span !inset !fog_texels !phase");
    expect_names(SHADER "godot --uniforms --scene " SCENES "soft-ellipsoid.json",
                 "marched ellipsoid_span !box_span !cone_span !_lamp !fog_texels uniform");
}

Test(shader, a_named_function_keeps_the_choices_that_the_scene_does_not_make) {
    expect_names(SHADER "glsl --density 0.1 --falloff 0.2 --function fog_optical_depth",
                 "fog_baked_segment( ramp_optical_depth capped_optical_depth");
}

Test(shader, json_says_where_each_number_is) {
    const json_t *const baked =
        run_json(run_ok(SHADER "wgsl --json --uniforms --scene " SCENES "ground-mist.json "
                               "--density 0.125 --falloff 0.5 --start 3"));
    const struct {
        const char *name;
        size_t size;
        double last;
    } fields[] = {{"start", 1, 3},
                  {"layers[0].falloff", 1, 0.5},
                  {"lights[0].position", 3, -7},
                  {"lights[0].cos_angle", 1, -1},
                  {"volumes[0].density", 1, 0.25},
                  {"volumes[0].axis_z", 3, 1}};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++) {
        const json_t *const field =
            json_object_get(json_object_get(baked, "fields"), fields[i].name);
        const size_t last = (size_t)run_number(field, "offset") + fields[i].size - 1;
        cr_expect_eq(run_number(field, "size"), (double)fields[i].size, "%s", fields[i].name);
        cr_expect_eq(json_number_value(json_array_get(json_object_get(baked, "numbers"), last)),
                     fields[i].last, "%s", fields[i].name);
    }
    cr_expect(strstr(json_string_value(json_object_get(baked, "source")),
                     "var<uniform> fog_numbers: array<vec4f, 20>;"));
}

Test(shader, a_users_text_never_reaches_the_shader) {
    scratch_write("*evil.json", "{\"volumes\": [{\"shape\": \"box\", \"name\": \"*/ evil\"}]}");
    cr_expect_null(strstr(run_ok(SHADER "glsl --scene '*evil.json'").out, "evil"));
}

Test(shader, warns_of_a_sun_that_uniform_fog_puts_out) {
    scratch_write("dark.json", "{\"density\": 0.1, \"sun\": {\"direction\": [0, 1, 0]}}");
    cr_expect(strstr(run_ok(SHADER "glsl --scene dark.json").err, "no sunlight"));
}

Test(shader, tolerance_reaches_the_march) {
    expect_names(SHADER "glsl --tolerance 0.02 --scene " SCENES "ground-mist.json", "2.000e-02");
}

static void expect_list_refused(const char *const key, const char *const item) {
    run_ok("{ printf '{\"%s\": [%s'; for i in $(seq 32); do printf ', %s'; done; echo ']}'; } "
           ">33.json",
           key, item, item);
    run_refused(key, SHADER "glsl --scene 33.json");
}

Test(shader, refuses_by_name_and_keeps_the_old_file) {
    scratch_write("old.glsl", "kept");
    run_refused("--language", "fogmath shader");
    run_refused("metal", SHADER "metal");
    run_refused("'fog_impl_gap'", SHADER "glsl --function fog_impl_gap -o old.glsl");
    run_refused("fog_blend", SHADER "glsl --function fog_bend");
    run_refused("--uniforms", SHADER "glsl --uniforms");
    run_refused("\"distance\": \"planar\"", SHADER "glsl --density 1 --distance planar");
    run_refused("\"sky\"", SHADER "glsl --density 1 --sky clear");
    run_refused("\"blend\"", SHADER "glsl --density 1 --blend srgb -o old.glsl");
    run_refused("color", SHADER "glsl --density 1 --color-image sky.exr");
    scratch_write("carved.json", "{\"volume_shadows\": true, \"sun\": {\"direction\": [0, 1, 0]}, "
                                 "\"volumes\": [{\"shape\": \"box\", \"density\": -1}]}");
    run_refused("volume_shadows", SHADER "glsl --scene carved.json");
    expect_list_refused("volumes", "{\"shape\": \"box\"}");
    expect_list_refused("lights", "{\"position\": [0, 0, 0]}");
    run_ok(
        "echo '{\"volumes\": [{\"shape\": \"box\", \"density_texture\": {\"size\": [4097, 1, 1], "
        "\"values\": ['$(seq -s, 4097)']}}]}' >large.json");
    run_refused("density_texture", SHADER "glsl --scene large.json");
    cr_expect_str_eq(scratch_read("old.glsl"), "kept");
}
