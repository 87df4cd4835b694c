/* The shader files themselves. WGSL is held to the same promises in verify/browser. */
#include "shaders/agreement.h"
#include "shaders/driver.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <string.h>

#define LANGUAGE_TESTS(name, language)                                                             \
    Test(shaders, name##_agrees_with_the_header) {                                                 \
        agreement_assert_functions(language);                                                      \
    }                                                                                              \
    Test(shaders, name##_has_no_seam_and_no_nan_on_hard_rays) {                                    \
        agreement_assert_hard_rays(language);                                                      \
    }

LANGUAGE_TESTS(glsl_es, PROBE_GLSL_ES)
LANGUAGE_TESTS(desktop_glsl, PROBE_GLSL)
LANGUAGE_TESTS(hlsl, PROBE_HLSL)
LANGUAGE_TESTS(godot_include, PROBE_GODOT)

Test(shaders, committed_files_are_not_stale) {
    const run_result result =
        run_shell("for fresh in \"$FOGMATH_BUILD\"/shaders/fogmath.*; do "
                  "cmp \"$fresh\" \"$ROOT/include/fogmath/shaders/${fresh##*/}\" || exit; done");
    cr_assert_eq(result.status, 0, "run `make shaders`: %s%s", result.out, result.err);
}

/* Babylon breaks every line at its semicolons, and adds a default precision only if the text lacks
 * those words. Other preprocessors look for directives anywhere. */
Test(shaders, comments_hold_nothing_that_a_preprocessor_reads) {
    const run_result found =
        run_shell("grep -E '//.*([;#]|precision +(high|medium|low)p|void +main)' "
                  "\"$ROOT\"/include/fogmath/shaders/*");
    cr_expect_eq(found.status, 1, "%s%s", found.out, found.err);
}

/* Godot 4.3 drops the `..` from a path. */
Test(shaders, godot_examples_include_only_what_lies_beside_them) {
    const run_result found = run_ok("grep -rh '#include' \"$ROOT/docs/examples/godot\" | sort -u");
    cr_expect_str_eq(found.out, "#include \"fogmath.gdshaderinc\"\n");
}

/* WebGL refuses a uniform whose precision differs between the stages, and so does glslang. */
Test(shaders, uniform_structs_link_across_stages_with_the_default_precision_of_integers) {
    static const char stage[] =
        "#version 300 es\nprecision highp float;\n%s\n"
        "uniform fog_layer layer; uniform fog_fade fade; uniform fog_depth_range range;\n"
        "uniform fog_camera camera; %s\n"
        "void main() { %s = vec4(layer.profile, fade.law, range.encoding, camera.clip); }\n";
    io_error error;
    json_t *const library = driver_read("include/fogmath/shaders/fogmath.glsl", &error);
    cr_assert(check_gl_open(CHECK_GL_ES, &error), "%s", error.text);
    const char *const text = json_string_value(library);
    cr_expect_neq(driver_program(json_sprintf(stage, text, "", "gl_Position"),
                                 json_sprintf(stage, text, "out vec4 color;", "color"), &error),
                  0, "%s", error.text);
    json_decref(library);
}

static const char check[] = "fogmath check --glsl \"$ROOT/docs/examples/shaders/checked.glsl\" "
                            "-I \"$ROOT/include/fogmath/shaders\" --rays 10000";

/* Status 0 means no NaN, and no error beyond the tolerance. */
Test(shaders, glsl_passes_fogmath_check_over_its_whole_default_range) {
    run_ok("%s --tolerance 1e-5", check);
    run_ok("%s --tolerance 1e-5 -D PROFILE=FOG_PROFILE_CAPPED --profile capped", check);
    run_ok("%s --tolerance 1e-5 -D PROFILE=FOG_PROFILE_RAMP --profile ramp --range start=0:100",
           check);
}

Test(shaders, mediump_is_visibly_wrong_but_never_nan) {
    const json_t *const report = run_json(run_shell("%s --precision mediump --json", check));
    cr_expect_gt(run_number(report, "max_error"), 1.0 / 255);
    cr_expect_eq(run_number(report, "nan_count"), 0);
}

/* GLSL allows exp to be off by 3 + 2 |x| ULP, which is far looser than this driver's. */
Test(shaders, glsl_keeps_its_bound_with_the_loosest_exp_allowed) {
    scratch_write("loose.glsl", "float loose_exp(float x) {\n"
                                "    float ulps = 3.0 + 2.0 * min(abs(x), 100.0);\n"
                                "    return exp(x) * (1.0 - ulps * 1.2e-7);\n"
                                "}\n"
                                "vec3 loose_exp(vec3 x) { return exp(x); } // not reached\n"
                                "#define exp loose_exp\n"
                                "#include \"checked.glsl\"\n");
    run_ok("fogmath check --glsl loose.glsl -I \"$ROOT/docs/examples/shaders\" "
           "-I \"$ROOT/include/fogmath/shaders\" --rays 10000 --tolerance 1e-5");
}
