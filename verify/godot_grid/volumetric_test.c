/* fogmath check godot-volumetric, as a user runs it. */
#include "godot_grid/volumetric.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

static const char ball[] =
    "{\"shape\": \"ellipsoid\", \"position\": [0, 0, -12], \"size\": [6, 6, 6], "
    "\"density\": 0.2, \"soft_edge\": 2}";

static void write_scene(const char *volume) {
    run_ok("echo '{\"version\": 1, \"volumes\": [%s]}' > scene.json", volume);
}

static json_t *check(int status, const char *arguments) {
    const run_result result = run_shell("fogmath check godot-volumetric %s --json", arguments);
    cr_assert_eq(result.status, status, "%s", result.err);
    return run_json(result);
}

static double cause(const json_t *report, const char *id) {
    return run_number(json_object_get(report, "causes"), id);
}

/* With s = 1.857 in the corner, exp(-x) - exp(-s x) is greatest at x = ln s / (s - 1). */
Test(volumetric, the_default_fog_is_too_thin_in_the_corners_on_any_grid) {
    const json_t *report = check(1, "");
    const double depth = log(1.857) / 0.857;
    cr_expect_float_eq(run_number(report, "max_error"), exp(-depth) - exp(-1.857 * depth), 1e-3);
    cr_expect_float_eq(cause(report, "length"), exp(-3.2) - exp(-7), 1e-4);
    cr_expect(json_is_null(json_object_get(report, "advice")));
    cr_expect_gt(run_number(json_object_get(report, "advice_for_grid"), "volumetric_fog_length"),
                 110);
    const json_t *finding = json_array_get(json_object_get(report, "findings"), 0);
    cr_expect_str_eq(json_string_value(json_object_get(finding, "id")), "planar-distance");
}

Test(volumetric, a_narrow_or_orthographic_view_of_uniform_fog_passes) {
    cr_expect_lt(run_number(check(0, "--density 0.02 --fovy 4 --length 60"), "max_light_error"),
                 1.0 / 255);
    check(0, "--length 60 --view 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 "
             "--projection 0.1,0,0,0,0,0.1,0,0,0,0,-0.01,0,0,0,-1,1");
}

Test(volumetric, the_advised_grid_meets_the_tolerance) {
    write_scene(ball);
    const json_t *advice =
        json_object_get(check(1, "--scene scene.json --tolerance 0.02"), "advice");
    const json_t *again =
        run_json(run_ok("fogmath check godot-volumetric --scene scene.json --tolerance 0.02 --json "
                        "--set volume_size=%g "
                        "--set volume_depth=%g --set volumetric_fog_length=%g",
                        run_number(advice, "volume_size"), run_number(advice, "volume_depth"),
                        run_number(advice, "volumetric_fog_length")));
    cr_expect_float_eq(run_number(again, "max_error"), run_number(advice, "max_error"), 1e-6);
}

static double grid_error(int size, int depth) {
    const json_t *report = run_json(
        run_shell("fogmath check godot-volumetric --scene scene.json --tolerance 1 --json "
                  "--set volume_size=%d --set volume_depth=%d --set volumetric_fog_length=16",
                  size, depth));
    return run_number(json_object_get(report, "causes"), "grid");
}

Test(volumetric, finer_grids_approach_the_result_with_no_grid) {
    write_scene("{\"shape\": \"cone\", \"position\": [3, 1, -9], \"rotation\": [20, 0, 40], "
                "\"size\": [8, 6, 5], "
                "\"fog_material\": {\"density\": 0.4, \"edge_fade\": 1, \"height_falloff\": 0.5}}");
    const double coarse = grid_error(64, 32), fine = grid_error(512, 256);
    cr_expect(fine < 0.01 && fine < coarse / 6, "%g, then %g", coarse, fine);
}

Test(volumetric, thin_fog_in_a_volume_is_cut_and_fog_material_thins_the_world) {
    const char *arguments =
        "--scene scene.json --fovy 1 --length 60 --set temporal_reprojection_enabled=false";
    write_scene("{\"shape\": \"world\", \"density\": 0.0019}");
    const json_t *thin = check(1, arguments);
    cr_expect_float_eq(cause(thin, "quantised-density"), exp(-60.0 / 1024) - exp(-60 * 0.0019),
                       1e-4);
    cr_expect_lt(cause(thin, "shape") + cause(thin, "grid"), 1e-3);
    cr_expect_eq(run_number(thin, "trail_frames"), 0);
    write_scene("{\"shape\": \"world\", \"fog_material\": {\"density\": 0.01}}");
    cr_expect_float_eq(cause(check(1, arguments), "shape"), exp(-0.6 * 0.676) - exp(-0.6), 5e-4);
}

Test(volumetric, the_trail_lasts_until_the_history_has_decayed) {
    write_scene("{\"shape\": \"world\", \"density\": 0.125}");
    const json_t *report =
        check(0, "--scene scene.json --fovy 1 --length 16 --set temporal_reprojection_amount=0.8");
    cr_expect_eq(run_number(report, "trail_frames"), ceil(log(-log1p(-1.0 / 255) / 2) / log(0.8)));
    cr_expect_float_eq(run_number(report, "lag_frames"), 4, 1e-9);
}

Test(volumetric, the_anisotropy_setting_shapes_the_suns_light) {
    io_scene scene;
    io_error error;
    scene_init(&scene);
    cr_assert(scene_set_flag(&scene, SCENE_SET, "anisotropy=-0.6", &error), "%s", error.text);
    volumetric_study *study = volumetric_open(&scene, &error);
    cr_assert_not_null(study, "%s", error.text);
    cr_expect_eq(study->grid.scene->anisotropy, -0.6F);
    volumetric_close(study);
    scene_free(&scene);
}

Test(volumetric, its_settings_are_listed_and_bad_ones_refused) {
    cr_expect(strstr(run_ok("fogmath check --list").out, "volumetric_fog_detail_spread") != NULL);
    run_refused("whole number", "fogmath check godot-volumetric --set volume_depth=20.5");
    run_refused("above the limit of 512", "fogmath check godot-volumetric --set volume_size=513");
    run_refused("no --law", "fogmath check godot-volumetric --law exp2 --density 1");
    run_refused("for fogmath check alone", "fogmath convert --from godot-volumetric --to godot");
}
