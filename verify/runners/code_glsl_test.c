#include "runner_support.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FUNCTION(body)                                                                             \
    "float transmittance(fog_probe p) {\n" body "\nreturn exp(-p.density * p.ray_length);\n}\n"

#define APPLY_FOG(density, eye)                                                                    \
    "vec3 applyFog(in vec3 color, in vec3 position) {\n"                                           \
    "    return mix(vec3(0.3), color, exp(-" density " * distance(position, " eye ")));\n}\n"

#define USUAL_CALL CALL("applyFog(color, position)", "uDensity=density", "uEye=eye")

Test(code_glsl, every_field_of_the_probe_arrives) {
    runner_expect_uniform_fog(
        "fog.glsl",
        FUNCTION("if (p.falloff != 0.25 || p.base != 3 || p.start != 5 || p.end != 7 ||"
                 "    p.view_depth != p.ray_length / 2 || p.eye != vec3(1, 2, -4) ||"
                 "    p.direction != vec3(0, 0.6, -0.8)) return 9;"),
        PLAIN);
}

Test(code_glsl, a_whole_shader_runs_in_desktop_and_es_versions) {
    const char *const heads[] = {
        "#version 100\nprecision highp float;\nvarying vec3 v;\n#define result gl_FragColor",
        "#version 120\nvarying vec3 v;\nvec4 result;",
        "#version 300 es\nprecision highp float;\nin vec3 v;\nout vec4 result;",
        "// A comment.\n#version 460 core\n#extension GL_ARB_gpu_shader5 : enable\n"
        "layout(early_fragment_tests) in;\nlayout(location = 0) flat in vec3 v;\n"
        "layout(location = 0) out vec4 result;"};
    for (size_t i = 0; i < sizeof heads / sizeof *heads; i++) {
        char text[1024];
        snprintf(text, sizeof text, "%s\n%s", heads[i],
                 "uniform float uDensity, uOther;\nuniform vec3 uEye;\nuniform sampler2D uMap;\n" //
                 APPLY_FOG("uDensity", "uEye")                                                    //
                 "void main() { result = vec4(applyFog(vec3(uOther), v), 1.0); }\n");
        runner_expect_uniform_fog("fog.frag", text, USUAL_CALL);
    }
}

Test(code_glsl, the_rest_of_a_vertex_compute_or_vulkan_shader_is_no_obstacle) {
    const char *const parts[][2] = {
        {"#version 330 core\nlayout(location = 0) in vec3 a;\nout float f;",
         "gl_Position = vec4(a, gl_VertexID); gl_PointSize = 1.0; f = gl_Position.w;"},
        {"#version 100\nattribute vec3 a;", "gl_Position = vec4(a, 1.0);"},
        {"#version 430\nlayout(local_size_x = 8) in;\nshared float s[8];\n"
         "layout(rgba16f, binding = 0) uniform restrict image2D image;\n"
         "layout(std430, binding = 1) readonly buffer B { float q[]; };",
         "ivec2 at = ivec2(gl_GlobalInvocationID.xy); s[gl_LocalInvocationIndex] = q[0];"
         "barrier(); imageStore(image, at, imageLoad(image, at) * s[0]);"},
        {"#version 450\nlayout(set = 1, binding = 0) uniform texture2D map;\n"
         "layout(set = 1, binding = 1) uniform sampler linear;\n"
         "layout(push_constant) uniform P { vec2 uv; } p;\n"
         "layout(constant_id = 0) const bool FOG = true;\nlayout(location = 0) out vec4 result;",
         "result = FOG ? texture(sampler2D(map, linear), p.uv) : vec4(0);"}};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        char text[1024];
        snprintf(text, sizeof text, "%s\n%s\nvoid main() { %s }\n", parts[i][0],
                 "uniform float uDensity;\nuniform vec4 uEye;\n" APPLY_FOG("uDensity", "uEye.xyz"),
                 parts[i][1]);
        runner_expect_uniform_fog("fog.glsl", text, USUAL_CALL);
    }
}

Test(code_glsl, members_of_blocks_are_bound_by_any_of_their_names) {
    const char *const text =
        "#version 450\n"
        "layout(std140, set = 0, binding = 1) uniform Camera {\n"
        "    layout(row_major) mat4 uView;\n    vec3 uEye;\n};\n"
        "layout(push_constant) uniform Fog { vec4 spare[3]; float density; } fog;\n"
        "layout(rgba8) uniform readonly image2D picture;\n"
        "layout(std430) buffer Lights { vec4 lights[]; };\n"
        "struct Material { sampler2D map; };\nuniform Material material;\n"
        "in Vertex { flat int id; vec3 at; } vertex;\n" APPLY_FOG("fog.density", "uEye");
    const char *const call = "applyFog(color, position)";
    runner_expect_uniform_fog("fog.frag", text, CALL(call, "fog.density=density", "uEye=eye"));
    runner_expect_uniform_fog("fog.frag", text, CALL(call, "density=density", "Camera.uEye=eye"));
    runner_expect_failure(runner_try("fog.frag", text, CALL(call, "uEye=eye")),
                          CHECK_STATUS_BAD_INPUT, "unbound: fog.density (float);");
}

Test(code_glsl, values_may_be_expressions_lists_and_parts) {
    runner_expect_uniform_fog(
        "fog.frag",
        "#version 330\nuniform vec4 uFog;\nuniform vec2 uScale[2];\nuniform bool uOn;\n"
        "uniform float uOne = 1.0, uZero = 0.0;\n"
        "float seen(vec3 at) {\n"
        "    return uOn ? uOne * exp(-uFog.y * uScale[1].y * length(at)) + uZero : 1.0;\n}\n",
        CALL("seen(view_position)", "uFog.y=density / 4.0", "uScale[1]=1,4", "uOn=1"));
}

Test(code_glsl, the_call_may_be_main_or_change_its_colour_in_place) {
    const char *const text =
        "layout(std140) uniform B { float k; };\nvarying float range;\nvarying vec3 lit;\n"
        "void fog(inout vec4 c, float d) { c.rgb *= exp(-k * d); }\n"
        "void main() {\n"
        "    gl_FragColor = vec4(lit, 1.0);\n    fog(gl_FragColor, range);\n}\n";
    runner_expect_uniform_fog("fog.frag", text, CALL("fog(color, ray_length)", "k=density"));
    runner_expect_uniform_fog(
        "fog.frag", text,
        CALL("main(), gl_FragColor", "k=density", "range=ray_length", "lit=color"));
}

Test(code_glsl, unbound_uniforms_are_named_and_fail_only_if_they_matter) {
    const char *const text = "uniform float uDensity;\nuniform vec3 uEye, uTint, uOther;\n"
                             "vec3 applyFog(vec3 c, vec3 at) {\n"
                             "    return mix(uTint, c, exp(-uDensity * distance(at, uEye)));\n}\n";
    const runner_outcome tint = runner_try("fog.frag", text, USUAL_CALL);
    runner_expect_failure(tint, CHECK_STATUS_OK, "no effect on transmittance: uTint\n");
    cr_assert_lt(tint.worst, 2e-6);
    runner_expect_failure(
        runner_try("fog.frag", text, CALL("applyFog(color, position)", "uOther=1")),
        CHECK_STATUS_BAD_INPUT,
        "unbound: uDensity (float), uEye (vec3); fill in the values and run: fogmath --uniform "
        "'uDensity=<float>' --uniform 'uEye=<vec3>'");
}

Test(code_glsl, what_cannot_be_bound_is_refused_by_name) {
    const char *const text = "uniform float k;\nuniform sampler2D uRamp;\n"
                             "float b(float d) { return texture(uRamp, vec2(d)).r; }\n"
                             "uniform float j;\nfloat c(float d) { return exp(-j * d); }\n";
    const struct {
        const char *call, *binding, *cause;
    } cases[] = {{"b(ray_length)", "k=density", "uRamp (texture)"},
                 {"c(ray_length)", "jay=density", "no uniform or input named jay"},
                 {"c(ray_length)", "j", "NAME=VALUE"},
                 {"c(ray_length)", "j=densty", "--uniform 'j=densty': error"},
                 {"d(ray_length)", "j=density", "--call 'd(ray_length)': error"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        runner_expect_failure(runner_try("fog.frag", text, CALL(cases[i].call, cases[i].binding)),
                              CHECK_STATUS_BAD_INPUT, cases[i].cause);
    }
}

Test(code_glsl, includes_and_definitions_work) {
    run_ok("mkdir lib");
    scratch_write("lib/one.glsl", "#pragma once\n#include \"two.glsl\"\nconst float one = 1.0;");
    scratch_write("lib/two.glsl", "#ifndef TWO\n#define TWO 2.0\n#include <one.glsl>\n#endif\n");
    runner_expect_uniform_fog(
        "fog.glsl",
        "\xef\xbb\xbf#version 330\r\n#extension GL_GOOGLE_include_directive : require\r\n"
        "/* caf\xe9\n#include \"gone.glsl\" */\n#ifndef SET\n#include \"gone.glsl\"\n#endif\n"
        "#include <one.glsl>\n#include \"lib/one.glsl\"\n" FUNCTION(
            "p.density *= THREE - TWO * one;"),
        (check_code){.include_folders = WORDS(scratch_path("lib")),
                     .definitions = WORDS("SET", "THREE=3.0")});
}

Test(code_glsl, the_shipped_shader_can_be_included_without_being_installed) {
    runner_expect_uniform_fog("fog.glsl",
                              "#include \"fogmath.glsl\"\n"
                              "float transmittance(fog_probe p) {\n"
                              "    return fog_transmittance(p.density * p.ray_length);\n}\n",
                              PLAIN);
}

Test(code_glsl, a_compile_error_has_the_users_file_and_line) {
    scratch_write("good.glsl", "/* one\n   two */\nfloat a;\n");
    scratch_write("bad.glsl", "\n\nfloat b = oops;\n");
    const char *const cases[][2] = {
        {"#version 100\n#include \"good.glsl\"\n" FUNCTION("oops;"), "fog.glsl:4: error"},
        {"#define A \\\n 1\nuniform B {\nfloat b;\n};\n" FUNCTION("1 2"), "fog.glsl:7: error"},
        {"#include \"good.glsl\"\n#include \"bad.glsl\"\n" FUNCTION("p.end = b;"),
         "bad.glsl:3: error"},
        {"\n#include \"gone.glsl\"\n" FUNCTION("gone();"),
         "passed over: #include \"gone.glsl\" (not found)"},
        {"\n#ifdef D\n#error stop\n#endif\n" FUNCTION(""), "fog.glsl:3: error"},
        {"#version 120\n#include \"good.glsl\"\n" FUNCTION("oops;"), "fog.glsl:4: error"},
        {"", "does not define float transmittance"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        runner_expect_failure(
            runner_try("fog.glsl", cases[i][0], (check_code){.definitions = WORDS("D")}),
            CHECK_STATUS_BAD_INPUT, cases[i][1]);
    }
}

/* At a density of 0.002, a point 300 away should keep 0.55, but its square overflows. */
Test(code_glsl, mediump_has_16_bits_or_the_driver_is_named) {
    const char *const text =
        "precision mediump float;\n" FUNCTION("p.ray_length = length(p.direction * p.ray_length);");
    runner_expect_uniform_fog("fog.glsl", text, (check_code){.precision = CHECK_PRECISION_HIGHP});
    char desktop[256];
    snprintf(desktop, sizeof desktop, "#version 330 core\n%s", strchr(text, '\n'));
    const runner_outcome outcomes[] = {
        runner_try("fog.glsl", text, PLAIN),
        runner_try("fog.glsl", desktop, (check_code){.precision = CHECK_PRECISION_MEDIUMP})};
    if (strstr(outcomes[0].log, "more than 16 bits") != NULL) {
        cr_assert_lt(outcomes[0].worst, 1e-5);
        runner_expect_failure(outcomes[1], CHECK_STATUS_BAD_INPUT, "more than 16 bits");
    } else {
        cr_assert_gt(outcomes[0].worst, 0.55);
        cr_assert_gt(outcomes[1].worst, 0.55);
    }
}

Test(code_glsl, a_driver_without_16_bit_floats_does_not_pass_for_one) {
    setenv("GALLIUM_DRIVER", "softpipe", 1);
    runner_expect_failure(
        runner_try("fog.glsl", FUNCTION(""), (check_code){.precision = CHECK_PRECISION_MEDIUMP}),
        CHECK_STATUS_BAD_INPUT, "more than 16 bits");
}

Test(code_glsl, an_endless_loop_ends_in_a_message) {
    runner_expect_failure(
        runner_try("fog.glsl", FUNCTION("while (p.base > 0.0) { p.density *= 0.999; }"), PLAIN),
        CHECK_STATUS_BROKEN, "hung");
}
