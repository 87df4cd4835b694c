/* Faults from public reports and from code that ships, as a user would bring them. */
#include "fit/finding_ids.h"
#include "fit/renderer.h"
#include "support/run.h"

#include <criterion/criterion.h>

static const char *finding(const json_t *report, size_t index, const char *key) {
    const char *text = json_string_value(
        json_object_get(json_array_get(json_object_get(report, "findings"), index), key));
    return text != NULL ? text : "";
}

static void expect_said(const json_t *report, size_t index, const char *key, const char *words) {
    cr_expect_not_null(strstr(finding(report, index, key), words), "no '%s' in '%s'", words,
                       finding(report, index, key));
}

static json_t *expect_of_code(const char *type, const char *body, const char *flags,
                              const char *ids) {
    char text[2048];
    snprintf(text, sizeof text,
             "#include <fogmath/fogmath.h>\n"
             "static float depth(fog_probe p) { return fog_optical_depth((fog_layer){p.density, "
             "p.falloff, p.base, 0}, p.eye.y, p.direction.y, p.ray_length); }\n"
             "%s transmittance(fog_probe p) { %s }\n",
             type, body);
    scratch_write("fog.c", text);
    const run_result result =
        run_shell("CFLAGS=-O0 fogmath check --c fog.c --rays 5000 --timeout 300 --json %s", flags);
    cr_assert_eq(result.status, *ids != '\0', "%s: %s%s", body, result.err, result.out);
    json_t *report = run_json(result);
    expect_finding_ids(report, ids, body);
    return report;
}

Test(reported_faults, of_colour_are_named_in_code) {
    expect_of_code(
        "fog_segment",
        "float t = expf(-depth(p)); return (fog_segment){{t, t * t, NAN}, {0.5f, 0.6f, 0.7f}};", "",
        "nan color");
    static const char right[] =
        "return fog_segment_from_color(expf(-depth(p)), (fog_rgb){0.5f, 0.6f, 0.7f});";
    expect_of_code("fog_segment", right, "", "");
    expect_said(expect_of_code("fog_segment", right, "--color-linear 0.5,0.6,0.8", "color"), 0,
                "cause", "0.5,0.6,0.7");
    expect_of_code("fog_rgb", "float t = expf(-depth(p)); return (fog_rgb){t * t, t, t};", "",
                   "color");
}

Test(reported_faults, constants_in_the_code_are_not_taken_for_another_formula) {
    static const char uniform[] = "return expf(-0.03f * p.ray_length);";
    expect_of_code("float", uniform, "--falloff 0", "settings-ignored");
    expect_of_code("float", uniform, "--falloff 0 --density 0.03", "");
    expect_said(expect_of_code("float", "p.falloff = 0.1f; return expf(-depth(p));", "",
                               "settings-ignored"),
                0, "cause", "when the falloff is changed");
}

Test(reported_faults, lengths_in_another_unit_than_heights_are_named) {
    expect_said(expect_of_code("float", "p.ray_length *= 100; return expf(-depth(p));", "",
                               "distance-scale"),
                0, "cause", "100 times");
    expect_of_code("float", "p.ray_length *= 0.3048f; return expf(-depth(p));", "--falloff 0",
                   "density-scale");
    expect_said(expect_of_code("float", "return expf(-depth(p) * p.falloff);", "", "unexplained"),
                0, "cause", "follows the falloff alone");
}

Test(reported_faults, height_fog_that_reads_the_slope_alone_lacks_both_heights) {
    expect_of_code("float", "p.eye.y = p.base; return expf(-depth(p));", "",
                   "camera-height base-height");
}

Test(reported_faults, the_harness_owns_up_to_its_depth_and_keeps_its_names) {
    scratch_write("fog.c",
                  "float linear(float d, float n, float f) { return n * f / (f - d * (f - n)); }");
    static const char check[] =
        "fogmath check --c fog.c --rays 500 --timeout 300 --falloff 0 --distance planar --call "
        "'expf(-%s * linear(stored_depth, near_plane, far_plane))' %s";
    cr_expect_not_null(strstr(run_shell(check, "density", "").err, "give your camera's --near"));
    cr_expect_str_empty(run_ok(check, "density", "--near 1 --far 100").err);
    cr_expect_not_null(strstr(run_shell(check, "k", "").err, "--prelude: k;"));
}

Test(reported_faults, under_a_ramp_a_cut_and_a_ceiling_are_rivals) {
    expect_said(expect_of_code("float", "return 1 - fminf(p.ray_length, 88) / p.end;",
                               "--law linear --end 100", "max-opacity"),
                1, "id", "sky-distance");
}

Test(reported_faults, a_factor_near_that_of_base_2_is_a_factor) {
    expect_of_code("float", "return expf(-1.435f * depth(p));", "", "density-scale");
    expect_of_code("float", "return expf(-1.442695f * depth(p));", "", "base-2");
}

Test(reported_faults, a_blend_on_encoded_values_shows_in_code) {
    scratch_write("fog.glsl",
                  "vec3 fog(vec3 c, float t) { vec3 e = mix(vec3(0.7), 1.055 * pow(max(c, 1e-3), "
                  "vec3(1. / 2.4)) - 0.055, t);\n"
                  "  e -= t * vec3(equal(c, vec3(0))) * (1.055 * pow(1e-3, 1. / 2.4) - 0.055);\n"
                  "  return mix(pow((e + 0.055) / 1.055, vec3(2.4)), e / 12.92, step(e, "
                  "vec3(0.04045))); }\n");
    static const char check[] = "fogmath check --glsl fog.glsl --call 'fog(color, exp(-density * "
                                "ray_length))' --falloff 0 --rays 3000 --timeout 300 --json";
    expect_finding_ids(run_json(run_shell(check)), "srgb-blend", "linear");
    run_ok("%s --blend srgb", check);
    scratch_write("fog.glsl", "vec3 fog(vec3 c, float t) { return pow(mix(vec3(.5, .6, .7), pow(c, "
                              "vec3(1. / 2.2)), t), vec3(2.2)); }");
    const json_t *by_power = run_json(run_shell(check));
    expect_finding_ids(by_power, "srgb-blend", "power");
    expect_said(by_power, 0, "cause", "1/2.2");
}

Test(reported_faults, a_power_is_named_and_under_exp_both_readings_are_given) {
    expect_of_code(
        "float",
        "return powf(fog_fade_transmittance(fog_fade_linear(p.start, p.end), p.ray_length), 2.2f);",
        "--law linear --start 10 --end 100", "transmittance-power");
    const json_t *report =
        expect_of_code("float", "return powf(expf(-depth(p)), 2.2f);", "", "density-scale");
    expect_said(report, 1, "id", "transmittance-power");
    expect_said(report, 1, "instead_of", "density-scale");
    expect_said(report, 1, "test", "another law");
}

static float offset_base;

static float with_other_base(fog_input in) {
    in.base += offset_base;
    return expf(-stable_depth(in));
}

static float from_offset(fog_input in) {
    in.slope *= in.length;
    return expf(-stable_depth(in));
}

static float clamped_textbook(fog_input in) {
    const float rate = in.falloff * in.slope;
    const float quotient = fminf(fmaxf((1 - expf(-rate * in.length)) / rate, 0), in.length);
    return expf(-in.density * expf(-in.falloff * (in.height - in.base)) * quotient);
}

static float summed_in_8_steps(fog_input in) {
    float opacity = 0;
    for (int32_t i = 0; i < 8; i++) {
        opacity += expf(-in.density * in.length * (float)i / 8) * in.density * in.length / 8;
    }
    return 1 - opacity;
}

static float with_negative_density(fog_input in) {
    return expf(-in.density * in.length + 1.5f * in.density * fminf(in.length, 6));
}

/* A floor of squares, 50 across, whose corners' distances are mixed as a rasteriser would. */
static float from_a_grid_of_vertices(fog_input in) {
    const float rise = in.slope * in.length,
                run = sqrtf(fmaxf(in.length * in.length - rise * rise, 0)) + 20;
    const float first = 50 * floorf(run / 50), share = (run - first) / 50;
    return expf(-in.density * ((1 - share) * hypotf(hypotf(first - 20, 25), rise) +
                               share * hypotf(hypotf(first + 30, 25), rise)));
}

Test(reported_faults, of_height_and_range_are_named_in_code) {
    static const float offsets[] = {5, -20, 250};
    for (size_t i = 0; i < 3; i++) {
        offset_base = offsets[i];
        expect_findings(with_other_base, "", "base-height");
    }
    offset_base = 5;
    const opinion fixed = opinion_of(with_other_base, "falloff=0.1");
    cr_expect(strcmp(fixed.ids, "density-scale") == 0 && strcmp(fixed.rivals, "base-height") == 0);
    cr_expect_not_null(strstr(fixed.diagnosis.findings.items[0].test, "another falloff"));
    expect_findings(from_offset, "", "direction-not-unit");
    expect_findings(clamped_textbook, "", "level-ray");
    expect_findings(summed_in_8_steps, "falloff=0", "out-of-range");
    expect_findings(with_negative_density, "falloff=0", "out-of-range");
    expect_findings(from_a_grid_of_vertices, "falloff=0", "vertex-distance");
}

static float by_distance_alone(fog_input in) {
    return expf(-in.density * in.length);
}

Test(reported_faults, the_inputs_that_code_ignores_are_found) {
    cr_expect_eq(opinion_of(by_distance_alone, "").ignored,
                 1U << CHECK_INPUT_FALLOFF | 1U << CHECK_INPUT_BASE | 1U << CHECK_INPUT_HEIGHT |
                     1U << CHECK_INPUT_SLOPE | 1U << CHECK_INPUT_VIEW_DEPTH);
}

Test(reported_faults, an_ordinary_scene_is_reported_apart_from_the_extremes) {
    const json_t *report = run_json(run_shell("fogmath check unreal --json"));
    cr_expect(run_number(report, "ordinary_max_error_codes") < 1 &&
              run_number(report, "max_error_codes") > 100);
    cr_expect_gt(run_number(report, "ordinary_count"), 10000);
}

#define MEANT RENDER_LENS "--density 0.02 --color-linear 0.5,0.6,0.7 "

static json_t *expect_of_frames(const renderer *r, rendering frames, const char *flags, int status,
                                const char *ids) {
    const run_result result =
        run_shell("fogmath check --json %s%s", rendering_save(r, frames, "pfm"), flags);
    cr_assert_eq(result.status, status, "%s: %s%s", ids, result.err, result.out);
    json_t *report = run_json(result);
    expect_finding_ids(report, ids, flags);
    return report;
}

static json_t *expect_of_fault(fault which, double amount, const char *ids) {
    renderer r = renderer_plain();
    r.amounts[which] = amount;
    return expect_of_frames(&r, renderer_draw(&r), MEANT, 1, ids);
}

/* The depth sample's distance, along the pixel's middle ray, ends under the floor. */
Test(reported_faults, antialiased_floor_in_steep_fog_is_no_fault) {
    renderer r = renderer_plain();
    r.fog = (fog_input){.density = 0.0483f, .falloff = 0.2414f, .height = 5.843f};
    r.pitch = -0.1228;
    r.samples = 4;
    expect_of_frames(&r, renderer_draw(&r),
                     RENDER_LENS "--density 0.0483 --falloff 0.2414 --color-linear 0.5,0.6,0.7", 0,
                     "");
}

Test(reported_faults, a_gap_that_one_sample_sees_through_is_no_fault) {
    renderer r = renderer_plain();
    r.law = FOG_LAW_LINEAR;
    r.fog = (fog_input){.end = 134.261612f, .height = 3.37833905f};
    r.pitch = -0.137220875;
    r.samples = 4;
    r.seed = UINT64_C(13532589114395668270);
    expect_of_frames(&r, renderer_draw(&r),
                     RENDER_LENS "--law linear --end 134.261612 --color-linear 0.5,0.6,0.7", 0, "");
}

Test(reported_faults, a_ceiling_that_shows_only_where_the_fog_bends_is_named) {
    renderer r = renderer_plain();
    r.fog = (fog_input){.density = 0.016f, .falloff = 0.075f, .height = 4.475f};
    r.pitch = -0.2354;
    r.amounts[FAULT_CEILING] = 0.206;
    expect_of_frames(&r, renderer_draw(&r),
                     RENDER_LENS "--density 0.016 --falloff 0.075 --color-linear 0.5,0.6,0.7", 1,
                     "max-opacity");
}

Test(reported_faults, a_second_fault_may_show_only_beside_the_first) {
    renderer r = renderer_plain();
    r.fog.falloff = 0.2f;
    r.amounts[FAULT_FLIP] = 1;
    r.amounts[FAULT_CEILING] = 0.15;
    expect_of_frames(&r, renderer_draw(&r), MEANT "--falloff 0.2", 1, "flipped-y max-opacity");
    r.amounts[FAULT_FLIP] = r.amounts[FAULT_CEILING] = 0;
    r.amounts[FAULT_ENDPOINT] = r.amounts[FAULT_CAMERA_HEIGHT] = 1;
    expect_of_frames(&r, renderer_draw(&r), MEANT "--falloff 0.2", 1,
                     "endpoint-height camera-height");
}

Test(reported_faults, of_depth_and_camera_are_named_in_frames) {
    expect_of_fault(FAULT_OPENGL_DEPTH, 1, "depth-encoding");
    expect_of_fault(FAULT_PLANES, 100, "depth-encoding");
    expect_said(expect_of_fault(FAULT_DEPTH_BITS, 10, "half-precision"), 0, "cause", "10 bits");
    expect_of_fault(FAULT_DEPTH_BITS, 8, "half-precision");
    expect_of_fault(FAULT_FRUSTUM, 0.27, "projection");
    expect_of_fault(FAULT_CYLINDER, 1, "planar-distance");
    expect_said(expect_of_fault(FAULT_REINHARD, 1, "tone-mapping"), 0, "cause", "reinhard");
}

Test(reported_faults, ray_lengths_read_as_view_depths_are_told_from_planar_fog) {
    renderer r = renderer_plain();
    r.stores_ray_lengths = true;
    const json_t *report = expect_of_frames(&r, renderer_draw(&r), MEANT, 1, "depth-encoding");
    expect_said(report, 0, "fix", "--depth-encoding radial");
    cr_expect_str_empty(finding(report, 1, "id"));
    expect_of_frames(&r, renderer_draw(&r), MEANT "--depth-encoding radial", 0, "");
}

Test(reported_faults, a_colour_that_is_off_or_not_given_loses_no_diagnosis) {
    renderer r = renderer_plain();
    r.amounts[FAULT_COLOR] = 0.04;
    expect_of_frames(&r, renderer_draw(&r), RENDER_LENS "--density 0.02", 0, "");
    r.amounts[FAULT_PLANAR] = r.amounts[FAULT_ENCODED_BLEND] = 1;
    expect_of_frames(&r, renderer_draw(&r), MEANT, 1, "planar-distance srgb-blend color");
    expect_of_frames(&r, renderer_draw(&r), RENDER_LENS "--density 0.02", 1,
                     "planar-distance srgb-blend");
}

Test(reported_faults, antialiasing_does_not_bias_the_colour_into_a_second_cause) {
    renderer r = renderer_plain();
    r.samples = 4;
    r.fog.height = 3.7f;
    r.pitch = -0.04;
    r.amounts[FAULT_COLOR] = -0.435;
    expect_of_frames(&r, renderer_draw(&r), MEANT, 1, "color");
}

Test(reported_faults, solid_fog_of_another_colour_is_no_fault_of_depth) {
    renderer r = renderer_plain();
    r.amounts[FAULT_SCALE] = 1000;
    r.amounts[FAULT_COLOR] = 0.4;
    expect_of_frames(&r, renderer_draw(&r), MEANT, 1, "color solid-fog");
}

Test(reported_faults, a_cut_just_short_of_the_end_is_a_rival_of_a_ceiling) {
    renderer r = renderer_plain();
    r.law = FOG_LAW_LINEAR;
    r.fog = (fog_input){.end = 150, .height = 6};
    r.amounts[FAULT_CUT] = 138;
    const json_t *report = expect_of_frames(
        &r, renderer_draw(&r), RENDER_LENS "--law linear --end 150 --color-linear 0.5,0.6,0.7", 1,
        "max-opacity");
    expect_said(report, 1, "cause", "cut off at 138");
}

Test(reported_faults, a_rival_follows_the_cause_that_it_would_replace) {
    renderer r = renderer_plain();
    r.fog.falloff = 0.1f;
    r.amounts[FAULT_SCALE] = 3;
    r.amounts[FAULT_START] = 15;
    const json_t *report = expect_of_frames(&r, renderer_draw(&r), MEANT "--falloff 0.1", 1,
                                            "density-scale start-distance");
    expect_said(report, 1, "id", "base-height");
    expect_said(report, 1, "instead_of", "density-scale");
}

Test(reported_faults, eight_linear_bits_get_a_warning_of_banding) {
    renderer r = renderer_plain();
    r.color[0] = r.color[1] = r.color[2] = 0.01;
    rendering frames = renderer_draw(&r);
    for (int32_t i = 0; i < 3 * RENDER_WIDTH * RENDER_HEIGHT; i++) {
        frames.fogged.pixels[i] = rintf(255 * frames.fogged.pixels[i]) / 255;
    }
    expect_of_frames(&r, frames, RENDER_LENS "--density 0.02 --color-linear 0.01,0.01,0.01", 0,
                     "banding");
}

Test(reported_faults, msaa_passes_and_fog_after_the_resolve_is_reported) {
    renderer r = renderer_plain();
    r.samples = 4;
    for (r.seed = 0; r.seed < 12; r.seed++) {
        r.pitch = -0.05 * (double)r.seed; /* brings the balls and the horizon to the top row */
        expect_of_frames(&r, renderer_draw(&r), MEANT, 0, "");
    }
    r.pitch = -0.1;
    r.fogs_after_resolve = true;
    expect_of_frames(&r, renderer_draw(&r), MEANT, 0, "outline");
}

Test(reported_faults, any_scene_that_apply_takes_can_be_checked) {
    static const char *const scenes[] = {
        "\"density\": 0.03, \"extinction\": [1, 0.4, 0.2], \"color\": \"#206080\"",
        "\"density\": 0.01, \"volumes\": [{\"shape\": \"box\", \"position\": [1, 2, -12], "
        "\"size\": [6, 4, 4], \"density\": 0.3}],"
        "\"lights\": [{\"position\": [-2, 3, -9], \"intensity\": 20, \"radius\": 0.5}]",
        "\"density\": 0.02, \"falloff\": 0.1, \"planet_radius\": 500"};
    const renderer r = renderer_plain();
    const char *files = rendering_save(&r, renderer_draw(&r), "pfm");
    for (size_t i = 0; i < 3; i++) {
        run_ok("echo '{%s}' > a.json && fogmath apply clear.pfm -o fogged.pfm --scene "
               "a.json " RENDER_LENS "%s",
               scenes[i], strstr(files, "--depth "));
        run_ok("fogmath check --scene a.json " RENDER_LENS "%s", files);
        const run_result wrong = run_shell(
            "fogmath check --scene a.json --density 0.06 --json " RENDER_LENS "%s", files);
        cr_assert_eq(wrong.status, 1, "%s", wrong.err);
        if (i != 1) {
            expect_finding_ids(run_json(wrong), "density-scale", scenes[i]);
        }
    }
}

Test(reported_faults, code_is_checked_against_a_scene_on_rays_that_meet_its_volumes) {
    scratch_write("a.json",
                  "{\"volumes\": [{\"shape\": \"box\", \"position\": [300, 2, -120], \"size\": [2, "
                  "2, 2], \"density\": 1, \"extinction\": [1, 0.5, 0.2]}]}");
    static const char format[] = "fog_volume v; fog_volume_defaults(&v); fog_volume_place(&v, "
                                 "(fog_vec3){300, 2, -120}, (fog_vec3){0, 0, 0});"
                                 "float d = %g * fog_volume_chord(&v, (fog_ray){p.eye, "
                                 "p.direction, p.ray_length, 0}).chord_length;"
                                 "return (fog_rgb){expf(-d), expf(-0.5f * d), expf(-0.2f * d)};";
    char body[512];
    snprintf(body, sizeof body, format, 1.0);
    expect_of_code("fog_rgb", body, "--scene a.json", "");
    snprintf(body, sizeof body, format, 3.0);
    const json_t *worst = json_object_get(
        expect_of_code("fog_rgb", body, "--scene a.json", "density-scale"), "worst");
    run_ok("%s", json_string_value(json_object_get(worst, "command")));
}

Test(reported_faults, a_frame_is_compared_with_an_engines_model) {
    const renderer r = renderer_plain();
    const char *files = rendering_save(&r, renderer_draw(&r), "pfm");
    run_ok("fogmath apply clear.pfm -o fogged.pfm --engine threejs --density 0.02 --law "
           "exp2 " RENDER_LENS "%s",
           strstr(files, "--depth "));
    run_ok("fogmath check threejs --density 0.02 --law exp2 " RENDER_LENS "%s", files);
    expect_finding_ids(
        run_json(run_shell(
            "fogmath check threejs --density 0.03 --law exp2 --json " RENDER_LENS "%s", files)),
        "density-scale", "threejs");
}
