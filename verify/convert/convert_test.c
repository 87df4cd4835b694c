/* fogmath convert, as a user runs it. */
#include "convert/convert.h"
#include "engines/helpers.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <fogmath/srgb.h>
#include <math.h>
#include <string.h>

static json_t *convert(const char *arguments) {
    return run_json(run_ok("fogmath convert %s --json", arguments));
}

static void expect_setting(const json_t *result, const char *name, double wanted) {
    const double got = run_number(json_object_get(result, "settings"), name);
    cr_expect_float_eq(got, wanted, 1e-6 * fabs(wanted), "%s is %.9g, not %.9g", name, got, wanted);
}

static const char *text_of(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static bool explains(const json_t *result, const char *id) {
    const json_t *differences = json_object_get(result, "differences");
    for (size_t i = 0; i < json_array_size(differences); i++) {
        if (strcmp(text_of(json_array_get(differences, i), "id"), id) == 0) {
            return true;
        }
    }
    return false;
}

Test(convert, unreal_becomes_physical_units_and_says_why_the_numbers_differ) {
    const json_t *result =
        convert("--from unreal --set Location.Z=300 --set StartDistance=500 --to physical");
    expect_setting(result, "density", 9.60906e-4);
    expect_setting(result, "falloff", M_LN2 / 50);
    expect_setting(result, "base", 3);
    expect_setting(result, "start", 5);
    cr_expect_str_eq(text_of(result, "match"), "exact");
    cr_expect(explains(result, "units") && explains(result, "up-axis") &&
              explains(result, "base-2"));
    cr_expect_not(explains(convert("--from unreal --to flax"), "base-2"));
}

Test(convert, a_cutoff_changes_its_unit_too) {
    expect_setting(convert("--from unreal --set FogCutoffDistance=2e5 --to filament"),
                   "cutOffDistance", 2000);
}

/* With s = 1.857, exp(-x^2) - exp(-(s x)^2) is greatest at x^2 = 2 ln s / (s^2 - 1). */
Test(convert, view_depth_shows_in_the_corner) {
    const double square = 1.857 * 1.857, depth = log(square) / (square - 1);
    cr_expect_float_eq(run_number(convert("--from threejs --to babylon"), "corner_max_error"),
                       exp(-depth) - exp(-square * depth), 2e-3);
}

Test(convert, values_stay_in_the_makers_range) {
    const json_t *steep = convert("--density 0.05 --falloff 0.3 --to unreal");
    expect_setting(steep, "FogHeightFalloff", 2);
    cr_expect_leq(run_number(json_object_get(steep, "settings"), "SecondFogData.FogHeightFalloff"),
                  2);
    cr_expect_str_eq(text_of(steep, "match"), "fitted");
    cr_expect(explains(steep, "range") && run_number(steep, "max_code_error") > 10);
    expect_setting(convert("--density 0.05 --to unreal"), "FogHeightFalloff", 0.001);
    expect_setting(convert("--from filament --set cutOffDistance=500 --to unreal"),
                   "FogCutoffDistance", 1e5);
    expect_setting(convert("--density 0.05 --to unreal --to-set FogHeightFalloff=0"),
                   "FogHeightFalloff", 0);
}

Test(convert, visibility_is_the_results_and_the_changed_values_come_first) {
    const json_t *result = convert("--from unreal --to godot");
    cr_expect_float_eq(run_number(result, "visibility"), 4109, 0.5);
    cr_expect_float_eq(run_number(result, "source_visibility"), 3118, 0.5);
    const char *text = run_ok("fogmath convert --from unreal --to godot").out;
    cr_expect(strstr(text, "Godot 4\n  fog_density ") != NULL, "%s", text);
    cr_expect(strstr(text, "for Unreal Engine it is 3117.6") != NULL, "%s", text);
}

Test(convert, exact_means_that_the_pictures_match) {
    const char *const rows[][2] = {
        {"--from unreal --to flax", "exact"},
        {"--from godot --set fog_sky_affect=0.3 --to godot", "exact"},
        {"--from bevy --set density=0.02 --to godot", "exact"},
        {"--from bevy --set density=0.02 --to godot --to-set fog_sky_affect=1", "nominal"},
        {"--from babylon --to godot", "nominal"},
        {"--from threejs --to babylon", "nominal"},
        {"--density 0.1 --to babylon", "nominal"},
        {"--density 0.1 --blend srgb --sky clear --to babylon", "exact"},
        {"--from unreal --set DirectionalInscatteringExponent=8 --to flax", "nominal"},
    };
    for (size_t i = 0; i < ENGINE_COUNT(rows); i++) {
        cr_expect_str_eq(text_of(convert(rows[i][0]), "match"), rows[i][1], "%s", rows[i][0]);
    }
}

/* White fog over black: the encoded blend shows its opacity, and the linear one that encoded. */
Test(convert, a_difference_in_blending_or_sky_is_given_in_codes) {
    const json_t *result =
        convert("--from babylon --set color=1,1,1 --to godot --to-set fog_sky_affect=1");
    double most = 0;
    for (int step = 0; step < 1000; step++) {
        most = fmax(most, 255 * (fog_srgb_encode_d(step / 1000.0) - step / 1000.0));
    }
    cr_expect_float_eq(run_number(result, "max_code_error"), most, 0.5);
    cr_expect_float_eq(run_number(result, "sky_code_error"), 255, 1e-3);
    cr_expect(explains(result, "srgb-blend") && explains(result, "sky"));
}

Test(convert, physical_fog_keeps_its_distance_blend_and_sky) {
    const char *const look = "--law exp2 --density 0.04 --distance planar --blend srgb --sky clear";
    const run_result same = run_ok("fogmath convert %s --to threejs --json", look);
    cr_expect_str_empty(same.err);
    cr_expect_str_eq(text_of(run_json(same), "match"), "exact");
    cr_expect(!explains(run_json(same), "planar-distance") &&
              !explains(run_json(same), "srgb-blend") && !explains(run_json(same), "sky"));

    /* The gap between exp(-x) and exp(-1.857 x) is widest at x = ln(1.857) / 0.857. */
    const json_t *radial = convert("--density 0.04 --distance planar --to godot");
    cr_expect(explains(radial, "planar-distance"));
    cr_expect_float_eq(run_number(radial, "corner_max_error"), 0.2241, 2e-3);
    cr_expect_gt(
        run_number(convert("--density 0.04 --distance horizontal --to godot"), "max_error"), 0.1);
}

Test(convert, colours_have_each_engines_name_and_mode) {
    const json_t *hdrp = json_object_get(convert("--density 0.1 --to hdrp"), "settings");
    cr_expect_str_eq(text_of(hdrp, "colorMode"), "ConstantColor");
    const json_t *from_sky = convert("--from hdrp --to physical");
    cr_expect_str_eq(text_of(from_sky, "color"), "#bcbcbc");
    cr_expect(explains(from_sky, "sky-color"));
    const json_t *unreal = json_object_get(convert("--from flax --to unreal"), "settings");
    cr_expect(json_equal(json_object_get(unreal, "FogInscatteringLuminance"),
                         json_object_get(unreal, "FogInscatteringColor")));
}

Test(convert, physical_layers_become_unreals_two) {
    const json_t *result = convert("--density 0.01 --falloff 0.1 --base 2 --layer "
                                   "density=0.02,falloff=0.05,base=5 --to unreal");
    expect_setting(result, "FogDensity", 0.01 / 0.04804530139);
    expect_setting(result, "SecondFogData.FogHeightFalloff", 0.05 / 0.06931471806);
    expect_setting(result, "SecondFogData.FogHeightOffset", 300);
    cr_expect_lt(run_number(result, "max_error"), 1e-5);
}

Test(convert, visibility_is_kept_at_the_stated_contrast) {
    expect_setting(convert("--visibility 100 --to godot"), "fog_density", 0.02995732);
    expect_setting(convert("--visibility 100 --law exp2 --to physical"), "density", 0.01730818);
    cr_expect_lt(run_number(convert("--from unity --to visibility"), "max_error"), 1e-12);
    expect_setting(convert("--visibility 100 --contrast 0.02 --to physical"), "density",
                   0.03912023);
    expect_setting(convert("--from visibility --visibility 100 --to threejs"), "density",
                   0.01730818);
    expect_setting(convert("--visibility 100 --to unity --to-set fogMode=Linear"), "fogEndDistance",
                   100 / 0.95);
    cr_expect_float_eq(run_number(convert("--from hdrp --to visibility"), "visibility"), 1198.2929,
                       1e-3);
    cr_expect_float_eq(
        run_number(convert("--visibility 80 --falloff 0.1 --height 9 --start 5 --to filament"),
                   "source_visibility"),
        80, 1e-6);
    cr_expect(isinf(run_number(convert("--density 0 --to bevy"), "visibility")));
}

Test(convert, a_scaled_density_is_allowed_for) {
    expect_setting(convert("--from godot --to urp"), "fogDensity", 0.01 / 0.8325546);
    expect_setting(convert("--from babylon --set material=PBR --to godot"), "fog_density", 0.22);
}

Test(convert, colour_keeps_its_light) {
    const json_t *result = convert(
        "--from godot --set fog_light_color=0.5,1,0 --set fog_light_energy=2 --to filament");
    const json_t *color = json_object_get(json_object_get(result, "settings"), "color");
    cr_expect_float_eq(json_number_value(json_array_get(color, 0)), 2 * 0.2140411, 1e-6);
    expect_setting(convert("--density 1 --color-linear 4,1,0 --to godot"), "fog_light_energy", 4);
    cr_expect_str_eq(text_of(convert("--density 1 --color '#c7cfdb' --to unreal"), "color"),
                     "#c7cfdb");
    cr_expect(strstr(run_ok("fogmath convert --density 1 --color-linear 4,1,0 --to bevy").out,
                     "brighter than white") != NULL);
}

Test(convert, what_has_no_counterpart_is_listed) {
    const run_result result =
        run_ok("fogmath convert --from unreal --set FogCutoffDistance=2e5 --set FogMaxOpacity=0.5 "
               "--set DirectionalInscatteringExponent=8 --to unity");
    const char *const losses[] = {"with height", "cutoff", "limit on opacity",
                                  "DirectionalInscatteringExponent"};
    for (size_t i = 0; i < ENGINE_COUNT(losses); i++) {
        cr_expect(strstr(result.out, losses[i]) != NULL, "%s", losses[i]);
    }
}

Test(convert, a_fit_reports_the_error_that_its_values_have) {
    const json_t *result = convert(
        "--from threejs --set density=0.02 --to hdrp --range length=0:150 --range height=1:2");
    cr_expect_str_eq(text_of(result, "match"), "fitted");
    const double free_path = run_number(json_object_get(result, "settings"), "meanFreePath");
    double worst = 0;
    for (int distance = 0; distance <= 150; distance++) {
        worst = fmax(worst, fabs(exp(-pow(0.02 * distance, 2)) - exp(-distance / free_path)));
    }
    cr_expect_float_eq(run_number(result, "max_error"), worst, 0.02 * worst);
}

Test(convert, a_fit_finds_a_match_that_holds_only_within_the_range) {
    const json_t *result = convert(
        "--density 0.01 --falloff 0.05 --to hdrp --range height=-10:40 --range length=0:20");
    cr_expect_lt(run_number(result, "max_error"), 2e-4);
    cr_expect_leq(run_number(json_object_get(result, "settings"), "baseHeight"), -9.9);
}

Test(convert, end_point_height_fog_is_fitted_and_explained) {
    const char *mist =
        "--density 0.05 --falloff 0.3 --to godot --range height=-10:10 --range length=0:60";
    const json_t *result = convert(mist);
    cr_expect(explains(result, "endpoint-height"));
    const json_t *flat =
        run_json(run_ok("fogmath convert %s --to-set fog_height_density=0 --json", mist));
    cr_expect_lt(run_number(result, "rms_error"), 0.9 * run_number(flat, "rms_error"));
    cr_expect_str_eq(
        text_of(convert("--from godot --set fog_height_density=0.2 --to physical"), "match"),
        "nominal");
    cr_expect_str_eq(
        text_of(convert("--from godot --set fog_height_density=0.2 --to godot"), "match"), "exact");
}

Test(convert, every_engine_is_a_source_and_a_target_within_its_limits) {
    const engine_setup clear_air = engine_with("fogmath", "density=0");
    const size_t strides[] = {0, 1, 7};
    for (size_t pair = 0; pair < engine_count() * ENGINE_COUNT(strides); pair++) {
        const engine_model *from = engine_at(pair % engine_count());
        const engine_model *to =
            engine_at((pair + strides[pair / engine_count()]) % engine_count());
        engine_conversion conversion = {.from = engine_with(from->name, ""),
                                        .to = engine_with(to->name, ""),
                                        .range = {NAN, NAN, NAN, NAN},
                                        .to_name = to->name,
                                        .contrast = 0.05,
                                        .height = NAN};
        io_error error;
        cr_assert(engine_convert(&conversion, &error), "%s", error.text);
        for (size_t i = 0; i < to->parameter_count; i++) {
            const double value = conversion.to.settings.values[i];
            cr_expect(value >= to->parameters[i].minimum && value <= to->parameters[i].maximum,
                      "%s to %s: %s is %g", from->name, to->name, to->parameters[i].name, value);
        }
        const double unfogged =
            engine_compare(&conversion.from, &clear_air, conversion.range, 1).rms;
        cr_expect_lt(conversion.centre.rms, from == to ? 1e-9 : unfogged, "%s to %s", from->name,
                     to->name);
    }
}

Test(convert, fog_that_leaves_nothing_to_fit_still_converts) {
    cr_expect_str_eq(text_of(convert("--density 1 --falloff 1000 --to godot"), "match"), "fitted");
    cr_expect_eq(
        run_number(convert("--from filament --set cutOffDistance=0 --to unity"), "max_error"), 0);
}

Test(convert, bad_input_is_refused_with_its_cause) {
    run_refused("--to is required", "fogmath convert --from godot");
    run_refused("unknown engine 'quake'", "fogmath convert --from quake --to godot");
    run_refused("--density is required", "fogmath convert --to godot");
    run_refused("--set needs --from", "fogmath convert --set fog_density=1 --to godot");
    run_refused("takes the place", "fogmath convert --visibility 9 --density 1 --to godot");
    run_refused("--visibility is required", "fogmath convert --from visibility --to godot");
    run_refused("must run upward", "fogmath convert --from godot --to unity --range height=9:1");
    run_refused("range of lengths", "fogmath convert --from godot --to unity --range length=-1:1");
    run_refused("less than its end", "fogmath convert --from bevy --set start=200 --to unity");
}
