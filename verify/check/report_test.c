/* `fogmath check` on rays, as a user runs it. */
#include "fit/finding_ids.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

static json_t *check(int status, const char *flags) {
    const run_result result = run_shell("fogmath check --json --rays 8000 %s", flags);
    cr_assert_eq(result.status, status, "%s: status %d: %s", flags, result.status, result.err);
    return run_json(result);
}

static void expect_ids(const char *flags, const char *expected) {
    expect_finding_ids(check(*expected != '\0', flags), expected, flags);
}

Test(check, each_engine_is_found_to_depart_as_it_is_known_to) {
    expect_ids("fogmath", "");
    expect_ids("godot", "");
    expect_ids("godot --set fog_height_density=0.2", "endpoint-height");
    expect_ids("godot --range fog_height_density=0:1 --range fog_height=-5:5", "endpoint-height");
    expect_ids("unreal --range height=0:1e5", "");
    expect_ids("unreal", "clamped-exponent");
    expect_ids("unity --set fogMode=Exponential --density 0.3 --near 0.3", "planar-distance");
    expect_ids("unity-urp --set fogMode=Exponential", "planar-distance density-scale");
    expect_ids("unity-hdrp", "level-ray");
    expect_ids("filament --set distance=50 --set heightFalloff=0.1 --range height=0:30",
               "start-not-clipped");
    expect_ids("threejs", "planar-distance");
    expect_ids("threejs --distance planar", "");
    expect_ids("babylon --set material=PBR", "density-scale");
    expect_ids("textbook", "nan level-ray");
    expect_ids("endpoint-ramp", "endpoint-height");
}

Test(check, the_eval_line_reproduces_the_worst_ray) {
    static const char *const subjects[] = {
        "textbook",
        "unreal --set StartDistance=500 --set SecondFogData.FogDensity=0.1 --set FogMaxOpacity=0.9",
        "unity-hdrp",
        "threejs --set type=Fog",
        "godot --set fog_height_density=0.2",
        "endpoint-ramp",
        "fogmath --distance horizontal",
        "textbook --falloff 1 --range height=9000:10000 --slope -0.7"};
    for (size_t i = 0; i < sizeof subjects / sizeof subjects[0]; i++) {
        const json_t *report = check(1, subjects[i]);
        const json_t *worst = json_object_get(report, "worst");
        const char *command = json_string_value(json_object_get(worst, "command"));
        const double exact = run_number(run_json(run_ok("%s --json", command)), "transmittance");
        cr_expect_float_eq(exact, run_number(worst, "exact"), 1e-7, "%s", command);
        cr_expect_float_eq(fabs(run_number(worst, "transmittance") - exact),
                           run_number(report, "max_error"), 2e-7, "%s", command);
    }
}

/* exp(-c x) - exp(-x) peaks at x = -ln c / (1 - c), for c the cosine of the widest angle. */
Test(check, the_search_finds_a_known_maximum_that_a_short_sweep_misses) {
    const double c = cos(50 * M_PI / 180);
    const double x = -log(c) / (1 - c);
    cr_expect_float_eq(run_number(check(1, "planar-depth --rays 20"), "max_error"),
                       exp(-c * x) - exp(-x), 1e-5);
}

Test(check, a_camera_that_turns_45_degrees_sees_the_known_error) {
    const json_t *report = check(1, "planar-depth --density 0.02 --length 100 --range angle=45:45");
    const json_t *worst = json_object_get(report, "worst");
    cr_expect_float_eq(run_number(worst, "exact"), 0.1353353, 1e-6);
    cr_expect_float_eq(run_number(worst, "transmittance"), 0.2431167, 1e-6);
    cr_expect_float_eq(run_number(report, "mean_error"), 0.2431167 - 0.1353353, 1e-6);
    cr_expect_float_eq(run_number(report, "max_error_codes"), 13.66, 0.01);
    cr_expect_eq(run_number(report, "wrong_share"), 1);
}

Test(check, an_engines_model_error_is_kept_apart_from_its_rounding) {
    const json_t *textbook = check(1, "textbook");
    cr_expect(run_number(textbook, "model_error") < 1e-9 &&
              run_number(textbook, "rounding_error") > 0.5);
    cr_expect_eq(run_number(textbook, "nan_count"),
                 round(8000 * run_number(textbook, "nan_share")));
    cr_expect_gt(run_number(textbook, "nan_count"), 100);
    const json_t *planar = check(1, "planar-depth");
    cr_expect(run_number(planar, "model_error") > 0.1 &&
              run_number(planar, "rounding_error") < 1e-6);
}

Test(check, flags_fix_parameters_and_ranges_bound_them) {
    const json_t *worst = json_object_get(
        check(1, "textbook --density 0.5 --range height=3:4 --range length=7:9"), "worst");
    cr_expect_eq(run_number(worst, "density"), 0.5);
    cr_expect(run_number(worst, "height") >= 3 && run_number(worst, "height") <= 4);
    cr_expect(run_number(worst, "length") >= 7 && run_number(worst, "length") <= 9);
    check(0, "textbook --falloff 0.1 --base 0 --eye 5,2,5 --range slope=0.1:1");
    check(0, "planar-depth --fovy 4");
    const json_t *ranges = json_object_get(check(1, "planar-depth --set density=0.5"), "ranges");
    cr_expect(json_object_get(ranges, "density") == NULL &&
                  json_object_get(ranges, "falloff") == NULL,
              "neither a setting that is fixed nor one that the engine lacks is swept");
}

Test(check, the_tolerance_decides_the_status_and_nan_always_fails) {
    check(0, "planar-depth --tolerance 0.17");
    check(1, "planar-depth --tolerance 0.16");
    check(1, "textbook --tolerance 2");
    cr_expect_not_null(
        strstr(run_shell("fogmath check fogmath --rays 100 --tolerance 0").out, "rounding alone"));
}

Test(check, a_seed_repeats_exactly_and_another_differs) {
    const char *line = "fogmath check unity-hdrp --rays 2000 --seed";
    cr_expect_str_eq(run_shell("%s 7", line).out, run_shell("%s 7", line).out);
    cr_expect_neq(run_number(check(1, "unity-hdrp --seed 7"), "mean_error"),
                  run_number(check(1, "unity-hdrp --seed 8"), "mean_error"));
}

Test(check, a_users_c_function_is_diagnosed_about_its_own_up_axis) {
    scratch_write("fog.c", "#include <math.h>\n"
                           "float transmittance(fog_probe p) {\n"
                           "    double x = p.falloff * (double)p.direction.z * p.ray_length;\n"
                           "    double mean = x == 0 ? 1 : -expm1(-x) / x;\n"
                           "    double at_eye = p.density * exp(p.falloff * (p.base - p.eye.z));\n"
                           "    return (float)exp(-at_eye * mean * p.view_depth);\n"
                           "}\n");
    expect_ids("--c fog.c --up 0,0,1 --range length=1:300 --range height=0:99 --range base=0:9",
               "planar-distance");
    expect_ids("--c fog.c --range length=1:300 --range height=0:99 --range base=0:9",
               "unexplained");
}

static void answer_samples(const char *formula) {
    run_ok("awk -F, -v OFS=, 'NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; print; next }"
           "{ t = $at[\"exact\"]; $at[\"transmittance\"] = %s; print }' rays.csv > answers.csv",
           formula);
}

Test(check, emitted_samples_come_back_as_a_diagnosis) {
    run_ok("fogmath check --emit-samples --rays 500 --profile capped -o rays.csv");
    run_refused("line 2", "fogmath check --samples rays.csv");
    answer_samples("t");
    expect_ids("--samples answers.csv --profile capped", "");
    cr_expect_eq(run_number(check(1, "--samples answers.csv"), "count"), 500);
    answer_samples("t ^ 0.693147");
    expect_ids("--samples answers.csv --profile capped", "base-2");
    answer_samples("($at[\"slope\"] + 0 < 0 ? \"nan\" : t)");
    check(1, "--samples answers.csv --profile capped");
    cr_expect_lt(
        run_number(check(0, "--samples answers.csv --profile capped --range slope=0:1"), "count"),
        400);
    run_refused("no row lies", "fogmath check --samples answers.csv --range density=5:6");
    run_refused("needs the exp law", "fogmath check --samples answers.csv --law exp2");
}

Test(check, one_wrong_row_among_many_more_than_are_kept_is_found) {
    run_ok("awk 'BEGIN { print \"density,length,transmittance\"; for (i = 1; i <= 30000; i++)"
           "print \"0.01,\" i / 100 \",\" (i == 20000 ? 0.5 : exp(-i / 10000)) }' > many.csv");
    const json_t *report = check(1, "--samples many.csv");
    cr_expect_eq(run_number(json_object_get(report, "worst"), "length"), 200);
    cr_expect_float_eq(run_number(report, "wrong_share"), 1.0 / 30000, 1e-12);
    expect_ids("--samples many.csv", "unexplained");
}

Test(check, the_list_shows_every_engine_or_one) {
    cr_expect_not_null(strstr(run_ok("fogmath check --list").out, "meanFreePath"));
    cr_expect_null(strstr(run_ok("fogmath check --list godot").out, "meanFreePath"));
}

Test(check, the_report_on_an_engine_says_how_it_is_known_to_depart) {
    cr_expect_not_null(
        strstr(run_shell("fogmath check vertex-distance --rays 100").out, "triangles"));
}

Test(check, a_flag_that_cannot_matter_is_pointed_out) {
    cr_expect_not_null(
        strstr(run_ok("fogmath check bevy --rays 10 --blend srgb").err, "--blend has no effect"));
}

Test(check, bad_input_is_refused_with_its_cause) {
    run_refused("nothing to check", "fogmath check");
    run_refused("unknown engine", "fogmath check quake");
    run_refused("cannot be used together", "fogmath check godot --c fog.c");
    run_refused("cannot be used together", "fogmath check --glsl a --samples b");
    run_refused("given twice", "fogmath check --c a.c --c b.c");
    run_refused("--call needs --c, --glsl", "fogmath check godot --call 'f()'");
    run_refused("--set is for an engine", "fogmath check --c fog.c --set density=1");
    run_refused("NAME=LO:HI", "fogmath check textbook --range slope=1");
    run_refused("unknown parameter 'tilt'", "fogmath check textbook --range tilt=0:1");
    run_refused("runs backward", "fogmath check textbook --range height=2:1");
    run_refused("slope must be from -1 to 1", "fogmath check textbook --range slope=0:2");
    run_refused("must be finite", "fogmath check textbook --range length=1:inf");
    run_refused("is a choice", "fogmath check godot --range fog_mode=0:1");
    run_refused("needs --end", "fogmath check --emit-samples --law linear");
    run_refused("beyond --start", "fogmath check --emit-samples --law linear --end 5 --start 9");
    run_refused("needs the exp law", "fogmath check --emit-samples --law exp2 --falloff 0.1");
    run_refused("along one axis", "fogmath check textbook --up 0,1,1");
    run_refused("--tolerance", "fogmath check textbook --tolerance -1");
}

Test(check, code_that_crashes_still_gives_one_json_object) {
    scratch_write("fog.c", "float transmittance(fog_probe p) { __builtin_trap(); }");
    const run_result result = run_shell("fogmath check --c fog.c --json");
    const json_t *report = run_json(result);
    cr_expect(result.status == 1 && json_is_false(json_object_get(report, "passed")));
    cr_expect_not_null(strstr(json_string_value(json_object_get(report, "error")), "crashed"));
    run_refused("give a file with --c", "fogmath check fog.c");
}

Test(check, an_engines_own_fault_is_named_though_it_has_no_id) {
    cr_expect_not_null(strstr(run_shell("fogmath check vertex-distance --rays 2000").out,
                              "Fix: Interpolate the position"));
    cr_expect_not_null(
        strstr(run_shell("fogmath check unreal --rays 20000").out, "only where an exponent"));
}

Test(check, the_tolerance_may_be_a_fraction) {
    const json_t *report =
        run_json(run_ok("fogmath check godot --rays 100 --tolerance 2/255 --json"));
    cr_expect_float_eq(run_number(report, "tolerance"), 2.0 / 255, 1e-15);
    run_refused("divides by zero", "fogmath check godot --tolerance 1/0");
}
