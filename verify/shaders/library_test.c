/* The shader files themselves. WGSL is held to the same promises in verify/browser. */
#include "shaders/agreement.h"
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
                  "cmp \"$fresh\" \"$ROOT/include/fogmath/shaders/${fresh##*/}\" || exit; done; "
                  "cmp \"$FOGMATH_BUILD/shaders/fogmath-glsl.js\" "
                  "\"$ROOT/docs/playground/fogmath-glsl.js\"");
    cr_assert_eq(result.status, 0, "run `make shaders`: %s%s", result.out, result.err);
}

Test(shaders, generator_names_what_it_cannot_translate) {
    scratch_write("loop.glsl", "/* A loop. */\nfloat f(float x) {\n    for (;;) {}\n}\n");
    const run_result loop = run_shell("\"$FOGMATH_BUILD/shadergen\" wgsl loop.glsl");
    cr_expect(loop.status != 0 && strstr(loop.err, "loop.glsl:3"), "%s", loop.err);

    scratch_write("call.glsl", "/* A call. */\nfloat f(float x) {\n    return fog_erf(x);\n}\n");
    const run_result call = run_shell("\"$FOGMATH_BUILD/shadergen\" hlsl call.glsl");
    cr_expect(call.status != 0 && strstr(call.err, "fog_erf has no shader form"), "%s", call.err);
}

static const char check[] = "fogmath check --glsl \"$ROOT/docs/examples/shaders/checked.glsl\" "
                            "-I \"$ROOT/include/fogmath/shaders\" --rays 10000";

/* Status 0 means no NaN, and no error beyond the tolerance. */
Test(shaders, glsl_passes_fogmath_check_over_its_whole_default_range) {
    run_ok("%s --tolerance 2e-5", check);
    run_ok("%s --tolerance 2e-5 -D PROFILE=FOG_PROFILE_CAPPED --profile capped", check);
    run_ok("%s --tolerance 2e-5 -D PROFILE=FOG_PROFILE_RAMP --profile ramp --range start=0:100",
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
           "-I \"$ROOT/include/fogmath/shaders\" --rays 10000 --tolerance 2e-5");
}
