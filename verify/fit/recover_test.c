/* fogmath fit, as a user runs it. */
#include "fit/look.h"
#include "fit/renderer.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <string.h>

static const char *choice(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text != NULL ? text : "";
}

static void expect_near(const json_t *scene, const char *key, double value) {
    cr_expect_leq(fabs(run_number(scene, key) - value), 0.03 * value, "%s is %g, not %g", key,
                  run_number(scene, key), value);
}

static const json_t *scene_of(run_result result) {
    return json_object_get(run_json(result), "scene");
}

Test(fit, finds_every_choice_and_number_that_apply_was_given_from_8_bits) {
    static const struct {
        const char *flags, *choices, *keys[3];
        double values[3];
    } cases[] = {
        {"--density 0.03 --sky clear --blend srgb", "exp radial srgb clear ", {"density"}, {0.03}},
        {"--law exp2 --density 0.02 --distance planar",
         "exp2 planar linear fog ",
         {"density"},
         {0.02}},
        {"--law linear --start 8 --end 70", "linear radial linear fog ", {"start", "end"}, {8, 70}},
        {"--law smoothstep --start 10 --end 90 --distance planar --blend srgb",
         "smoothstep planar srgb fog ",
         {"start", "end"},
         {10, 90}},
        {"--density 0.06 --start 10 --max-opacity 0.7",
         "exp radial linear fog ",
         {"density", "start", "max_opacity"},
         {0.06, 10, 0.7}},
        {"--density 0.05 --falloff 0.2",
         "exp radial linear fog exponential",
         {"density", "falloff"},
         {0.05, 0.2}},
        {"--density 0.03 --falloff 0.3 --base 5 --profile capped",
         "exp radial linear fog capped",
         {"density", "falloff", "base"},
         {0.03, 0.3, 5}},
        {"--density 0.04 --falloff 0.125 --base 10 --profile ramp",
         "exp radial linear fog ramp",
         {"density", "falloff", "base"},
         {0.04, 0.125, 10}},
    };
    const renderer r = renderer_plain();
    const char *files = rendering_save(&r, renderer_draw(&r), "png");
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        run_ok("fogmath apply clear.png -o fogged.png --color '#99b3cc' " RENDER_LENS "%s%s",
               strstr(files, "--depth "), cases[i].flags);
        const json_t *report =
            run_json(run_ok("fogmath fit --json -o fit.json " RENDER_LENS "%s", files));
        const json_t *scene = json_object_get(report, "scene");
        char choices[128];
        snprintf(choices, sizeof choices, "%s %s %s %s %s", choice(scene, "law"),
                 choice(scene, "distance"), choice(scene, "blend"), choice(scene, "sky"),
                 choice(scene, "profile"));
        cr_expect_str_eq(choices, cases[i].choices, "%s gave %s", cases[i].flags, choices);
        for (size_t k = 0; k < 3 && cases[i].keys[k] != NULL; k++) {
            expect_near(scene, cases[i].keys[k], cases[i].values[k]);
        }
        cr_expect_lt(run_number(report, "max_error_codes"), 1.5, "%s", cases[i].flags);
        run_ok("fogmath apply clear.png --depth depth.pfm --scene fit.json -o again.png && "
               "fogmath check --frame again.png --clear clear.png --color '#99b3cc' --tolerance "
               "0.01 " RENDER_LENS "%s%s",
               strstr(files, "--depth "), cases[i].flags);
    }
}

Test(fit, finds_the_lens_and_undoes_a_tone_curve) {
    renderer r = renderer_plain();
    r.amounts[FAULT_REINHARD] = 1;
    const char *files = rendering_save(&r, renderer_draw(&r), "pfm");
    const json_t *report = run_json(run_ok("fogmath fit --json --near 0.1 --far 1000 %s", files));
    cr_expect_str_eq(choice(report, "tone_curve"), "reinhard");
    expect_near(json_object_get(report, "scene"), "fovy", 60);
    expect_near(json_object_get(report, "scene"), "density", 0.02);
    cr_expect_gt(run_number(run_json(run_ok(
                                "fogmath fit --json --tone-curve none " RENDER_LENS "%s", files)),
                            "max_error"),
                 10 * run_number(report, "max_error"));
}

Test(fit, each_look_is_undone_by_its_inverse) {
    const fit_color color = {{0.3, 0.45, 0.6}};
    for (int32_t i = 0; i < FIT_LOOKS; i++) {
        const fit_color back = fit_look_undo(fit_look_at(i), fit_look_apply(fit_look_at(i), color));
        cr_expect_lt(fabs(back.c[0] - 0.3) + fabs(back.c[1] - 0.45) + fabs(back.c[2] - 0.6), 1e-5);
    }
    /* At mid-grey: 0.18 / 1.18, and the two fits of ACES worked out apart. */
    static const double toned[] = {0.152542, 0.105591, 0.266899};
    for (int32_t tone = FIT_TONE_REINHARD; tone <= FIT_TONE_ACES_FIT; tone++) {
        cr_expect_float_eq(
            fit_look_apply((fit_look){.tone = (fit_tone)tone}, (fit_color){{0.18, 0.18, 0.18}})
                .c[1],
            toned[tone - 1], 1e-5);
    }
}

Test(fit, says_that_density_and_base_are_one_and_a_flag_settles_it) {
    renderer r = renderer_plain();
    r.fog.falloff = 0.1f;
    r.fog.base = 4;
    const char *files = rendering_save(&r, renderer_draw(&r), "pfm");
    const run_result open = run_ok("fogmath fit --json " RENDER_LENS "%s", files);
    cr_expect_not_null(strstr(open.out, "Density and base cannot be told apart"));
    cr_expect_gt(json_array_size(json_object_get(run_json(open), "alternatives")), 0);
    expect_near(scene_of(open), "density", 0.02 * exp(0.4));
    expect_near(scene_of(run_ok("fogmath fit --json --base 4 " RENDER_LENS "%s", files)), "density",
                0.02);
    expect_near(scene_of(run_ok("fogmath fit --json --density 0.02 " RENDER_LENS "%s", files)),
                "base", 4);
    cr_expect_str_eq(
        choice(scene_of(run_ok("fogmath fit --json --law exp2 " RENDER_LENS "%s", files)), "law"),
        "exp2");
}

Test(fit, takes_code_samples_and_engines_and_gives_an_engines_settings_and_a_plot) {
    scratch_write("fog.c", "#include <math.h>\nfloat transmittance(fog_probe p) { return "
                           "expf(-powf(0.007f * p.view_depth, 2)); }\n");
    const json_t *scene = scene_of(run_ok("fogmath fit --c fog.c --timeout 300 --json"));
    cr_expect(strcmp(choice(scene, "law"), "exp2") == 0 &&
              strcmp(choice(scene, "distance"), "planar") == 0);
    expect_near(scene, "density", 0.007);
    run_ok("fogmath check --emit-samples --density 0.04 --falloff 0.25 --base 0 --rays 500 -o "
           "rays.csv && "
           "sed '1s/transmittance/blank/; 1s/exact/transmittance/' rays.csv > a.csv");
    expect_near(scene_of(run_ok("fogmath fit --samples a.csv --json --plot a.svg")), "falloff",
                0.25);
    cr_expect_not_null(strstr(scratch_read("a.svg"), "measured"));
    const run_result engine = run_ok("fogmath fit godot --set fog_density=0.05 --to bevy");
    cr_expect(strstr(engine.out, "--density 0.05 ") != NULL &&
                  strstr(engine.out, "Settings for Bevy") != NULL,
              "%s", engine.out);
    run_ok("fogmath check --emit-samples --rays 500 | sed '1s/transmittance/blank/; "
           "1s/exact/transmittance/' > many.csv");
    run_refused("many fogs", "fogmath fit --samples many.csv");
}

Test(fit, refuses_too_little_fog_or_depth) {
    renderer r = renderer_plain();
    r.fog.density = 1e-5f;
    run_refused("too little fog", "fogmath fit " RENDER_LENS "%s",
                rendering_save(&r, renderer_draw(&r), "png"));
    r.fog.density = 5;
    run_refused("too much fog", "fogmath fit " RENDER_LENS "%s",
                rendering_save(&r, renderer_draw(&r), "png"));
    r = renderer_plain();
    rendering wall = renderer_draw(&r);
    for (int32_t i = 0; i < RENDER_WIDTH * RENDER_HEIGHT; i++) {
        wall.depth.pixels[i] = 0.99f;
    }
    const char *files = rendering_save(&r, wall, "png");
    run_refused("too little depth", "fogmath fit " RENDER_LENS "%s", files);
    run_refused("would replace", "fogmath fit -o fogged.png " RENDER_LENS "%s", files);
    run_refused("one thing", "fogmath fit");
}

Test(fit, an_engine_comes_back_in_its_own_unit_with_its_colour_and_blend) {
    const json_t *unreal =
        run_json(run_ok("fogmath fit unreal --set FogDensity=0.03 --to unreal --json"));
    const json_t *settings = json_object_get(json_object_get(unreal, "conversion"), "settings");
    expect_near(settings, "FogDensity", 0.03);
    expect_near(settings, "FogHeightFalloff", 0.2);
    const run_result three = run_ok("fogmath fit threejs --set density=0.02 --set color='#ff0000'");
    cr_expect_not_null(strstr(three.out, "--color-linear 1,0,0 --distance planar --blend srgb"),
                       "%s", three.out);
}

Test(fit, a_setting_of_the_target_can_be_fixed) {
    const json_t *report = run_json(run_ok(
        "fogmath fit godot --set fog_density=0.066 --to babylon --to-set material=PBR --json"));
    expect_near(json_object_get(json_object_get(report, "conversion"), "settings"), "fogDensity",
                0.03);
    run_refused("needs --to", "fogmath fit godot --to-set material=PBR");
}
