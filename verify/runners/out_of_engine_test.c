/* Shaders that lean on an engine which is not there. */
#include "runner_support.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#define ONLY(expression) ((check_code){.call = (expression)})

Test(out_of_engine, what_the_call_does_not_reach_need_not_compile_or_exist) {
    const char *const text =
        "#version 330\n#include <engine/lighting.glsl>\n#engine_import <x>\nENGINE_BLOCK(a, b)\n"
        "uniform Lights { Light lights[MAX_LIGHTS]; float k; } all;\nENGINE_PRELUDE\n"
        "float seen(float d) { return exp(-all.k * d); }\n"
        "vec3 d(Surface s) { this is not GLSL; return lit(s); }\nvoid main() { d(); }\n";
    const runner_outcome outcome =
        runner_try("fog.frag", text, CALL("seen(ray_length)", "k=density"));
    runner_expect_failure(outcome, CHECK_STATUS_OK,
                          "#engine_import <x>, #include \"engine/lighting.glsl\" (not found)");
    cr_assert_lt(outcome.worst, 2e-6);
}

Test(out_of_engine, a_name_that_the_engine_supplies_is_declared_by_its_value_or_a_prelude) {
    const char *const text =
        "vec3 fogged(vec3 c, vec3 at) {\n    float d = length(at - view.camera.eye) * scale[1];\n"
        "    return isOn ? mix(tint.rgb, c, exp(-view.k * d * float(count))) : c * "
        "toView[0].xyz;\n}\n";
    check_code code =
        CALL("fogged(color, position)", "view.camera.eye=eye", "view.k=density / 6.0", "isOn=true",
             "scale=vec2(1, 2)", "tint=normalize(eye).zy, 0.5, dot(eye, eye)", "count=int(3)",
             "toView=view_matrix * inverse_view_matrix");
    runner_expect_uniform_fog("fog.frag", text, code);
    code = CALL("seen(fog, ray_length)", "fog.k=density");
    runner_expect_uniform_fog("fog.frag", "float seen(Fog f, float d) { return exp(-f.k * d); }",
                              code);
    code.prelude = scratch_write("engine.glsl", "struct Fog { float k; };\n#define EXP exp\n");
    runner_expect_uniform_fog("fog.frag", "float seen(Fog f, float d) { return EXP(-f.k * d); }",
                              code);
    runner_expect_failure(runner_try("fog.frag", text, CALL("fogged(color, position)", "view=1")),
                          CHECK_STATUS_BAD_INPUT,
                          "--uniform 'scale=<value>' --uniform 'isOn=<value>'");
}

Test(out_of_engine, constants_can_be_bound_and_globals_follow_their_uniforms) {
    runner_expect_uniform_fog(
        "fog.frag",
        "#version 300 es\nconst float k = 0.007, third = k / 3.0;\nuniform float j;\n"
        "float rate = third * j;\nfloat seen(float d) { return exp(-rate * d); }\n",
        CALL("seen(ray_length)", "j=3.0", "k=density"));
}

Test(out_of_engine, a_post_pass_reads_its_textures_and_unprojects) {
    const char *const text =
        "#version 450\nlayout(binding = 0) uniform sampler2D scene;\nuniform texture2D depths[2];\n"
        "uniform sampler nearest;\nuniform mat4 toView, toWorld;\nuniform vec3 camera;\nuniform "
        "float k;\n"
        "in vec2 uv;\nout vec4 result;\n"
        "float at(sampler2D map) { return texelFetch(map, ivec2(uv * textureSize(map, 0)), 0).g; "
        "}\n"
        "void main() {\n    float z = texture(sampler2D(depths[1], nearest), uv).r;\n"
        "    vec4 view = toView * vec4(uv * 2.0 - 1.0, z, 1.0);\n"
        "    vec3 world = (toWorld * (view / view.w)).xyz;\n"
        "    result = texture(scene, uv) * exp(-k * at(noise) * distance(world, camera));\n}\n";
    check_code code =
        CALL("main(), result", "scene=color", "depths=reversed_depth", "noise=vec4(1)",
             "uv=screen_uv", "k=density", "toView=inverse_projection_matrix",
             "toWorld=inverse_view_matrix", "camera=eye");
    code.lens = (check_lens){0.25, 3000, .is_reversed = true};
    runner_expect_uniform_fog("fog.frag", text, code);
}

/* The test's rays have half their length as view depth. */
Test(out_of_engine, each_encoding_of_depth_has_its_word) {
    check_code code = ONLY(
        "all(lessThan(abs(vec4(standard_depth - far_plane * (1.0 - near_plane / view_depth) / "
        "(far_plane - near_plane),"
        " ndc_depth - (2.0 * stored_depth - 1.0), log_depth - log(1.0 + view_depth) / log(3001.0),"
        " orthographic_depth + orthographic_reversed_depth - 1.0)), vec4(1e-6))) &&"
        " abs((projection_matrix * view_matrix * vec4(position, 1)).z / view_depth - ndc_depth) < "
        "1e-5 &&"
        " abs(log_ratio_depth - log(view_depth * 4.0) / log(12000.0)) < 1e-6 &&"
        " abs(log_offset_depth - log(view_depth + 0.75) / log(3000.75)) < 1e-6"
        " ? exp(-density * ray_length) : 9.0");
    code.lens = (check_lens){0.25, 3000, .is_symmetric = true};
    runner_expect_uniform_fog("fog.frag", "", code);
}

Test(out_of_engine, built_ins_hold_what_they_would_for_the_ray) {
    runner_expect_uniform_fog(
        "fog.frag",
        "#version 120\nvoid main() {\n    float d = 1.0 / gl_FragCoord.w + gl_FogFragCoord;\n"
        "    float one = gl_Fog.scale * (gl_Fog.end - gl_Fog.start) * gl_Fog.start / 5.0;\n"
        "    gl_FragColor = mix(gl_Fog.color, gl_Color, exp(-gl_Fog.density * d * one));\n}\n",
        ONLY("main(), gl_FragColor"));
}

Test(out_of_engine, a_compute_pass_may_stand_in_javascript) {
    const check_code code =
        CALL("main(), picture", "picture=color", "lengths=ray_length", "k=density");
    runner_expect_uniform_fog(
        "fog.js",
        "import {common} from './it\\'s.js';\nexport default /* glsl */ `#version 430\n${common}\n"
        "layout(local_size_x = 8) in;\nlayout(rgba16f) uniform image2D picture;\nvoid main() {\n"
        "    ivec2 at = ivec2(gl_GlobalInvocationID.xy);\n"
        "    imageStore(picture, ivec2(at.x, at.y), imageLoad(picture, at) * exp(-k * "
        "texelFetch(lengths, at, 0).b));\n}`;\n",
        code);
}

Test(out_of_engine, nothing_leaks_between_the_harness_and_the_shader) {
    check_code code = CALL("SEEN(color, ray_length)", "k=density", "lit=color");
    code.definitions = WORDS("texture(a,b)=vec4(0)", "ray_length=oops", "highp=", "x=y");
    runner_expect_uniform_fog(
        "fog.frag",
        "#version 330\n#define density oops\n#define SEEN seen\nstruct fog_probe { int other; };\n"
        "uniform float k;\nin vec4 lit;\nconst float fog_check_result = 1.0, fog_check_plane = "
        "1.0;\n"
        "vec3 seen(vec3 c, float d) {\n    fog_probe p = fog_probe(1);\n"
        "    return (c + lit.rgb * lit.a) / 2.0 * exp(-k * d * fog_check_plane * p.other) + "
        "texture(none, none).rgb;\n}\n",
        code);
}

Test(out_of_engine, the_answer_has_each_channel_and_the_light_added) {
    const char *const text = "uniform vec3 tint;\nvec3 fogged(vec3 c, float t) {\n"
                             "    return c * c * vec3(t, t * t, 1.0) + tint * (1.0 - t);\n}\n";
    const char *const call = "fogged(color, exp(-density * ray_length))";
    const runner_outcome outcome = runner_try("fog.frag", text, CALL(call, "tint=0.5,0.25,0"));
    const double t = outcome.last_exact;
    cr_assert_eq(outcome.last.light_kind, CHECK_LIGHT_OWN);
    cr_assert_float_eq(outcome.last.transmittance[1], t * t, 1e-6);
    cr_assert_float_eq(outcome.last.transmittance[2], 1, 1e-6);
    cr_assert_float_eq(outcome.last.light[1], 0.25 * (1 - t), 1e-6);
    cr_assert_float_eq(outcome.last.on_grey[2], CHECK_GREY * CHECK_GREY, 1e-6);
    cr_assert_eq(runner_try("fog.frag", text, ONLY(call)).last.light_kind, CHECK_LIGHT_ARBITRARY);
}

Test(hlsl, every_field_of_the_probe_arrives) {
    runner_expect_uniform_fog("fog.hlsl",
                              "#include \"fogmath.hlsl\"\nfloat transmittance(fog_probe p) {\n"
                              "    if (p.falloff != 0.25 || p.base != 3 || p.start != 5 || p.end "
                              "!= 7 || p.view_depth != p.ray_length / 2 ||\n"
                              "        any(p.eye != float3(1, 2, -4)) || any(p.direction != "
                              "float3(0, 0.6, -0.8))) return 9;\n"
                              "    return fog_transmittance(p.density * p.ray_length);\n}\n",
                              PLAIN);
}

Test(hlsl, buffers_structs_small_floats_textures_and_semantics_work) {
    scratch_write("types.hlsl", "#pragma once\nstruct Fog { half density; real3 tint; };\n");
    const char *const text =
        "Shader \"Fog\" { Properties { _Tint (\"Tint\", Color) = (1, 1, 1, 1) } SubShader { Pass "
        "{\nHLSLPROGRAM\n"
        "#pragma fragment frag\n#include \"Packages/Core.hlsl\"\n#include \"types.hlsl\"\n#include "
        "\"types.hlsl\"\n"
        "cbuffer Frame : register(b0) {\n    row_major float4x4 toView : packoffset(c0);\n    Fog "
        "fog[2];\n}\n"
        "CBUFFER_START(Material)\nfixed4 _Tint < string ui = \"tint\"; >;\nCBUFFER_END\n"
        "TEXTURE2D(_Scene); SAMPLER(sampler_Scene);\nTexture2D<float> ones : "
        "register(t1);\nSamplerState linearClamp;\n"
        "static const float rate = fog[1].density;\n"
        "struct Varyings {\n    float4 pixel : SV_POSITION;\n    float3 world : TEXCOORD0;\n    "
        "ENGINE_STEREO\n};\n"
        "[earlydepthstencil] fixed4 frag(Varyings i) : SV_Target {\n"
        "    real d = i.pixel.w - mul(toView, float4(i.world, 1.0f)).z * ones.Sample(linearClamp, "
        "i.pixel.xy) * ones[int2(0, 0)];\n"
        "    return lerp(_Tint, SAMPLE_TEXTURE2D(_Scene, sampler_Scene, uv), real4(exp(-rate * "
        "d).xxxx));\n}\n"
        "ENDHLSL\n} } }\n";
    runner_expect_uniform_fog("fog.hlsl", text,
                              CALL("frag(i)", "i.world=position", "toView=view_matrix",
                                   "fog[1].density=density", "_Scene=color", "ones=1"));
    runner_expect_failure(
        runner_try("fog.hlsl", text,
                   CALL("frag(i)", "toView=view_matrix", "_Scene=color", "ones=1")),
        CHECK_STATUS_BAD_INPUT, "fog[0].density (half), i.world (float3);");
}

Test(hlsl, errors_hangs_and_a_missing_compiler_end_in_messages) {
    runner_expect_failure(
        runner_try("fog.hlsl", "\nfloat transmittance(fog_probe p) {\n\nreturn oops;\n}", PLAIN),
        CHECK_STATUS_BAD_INPUT, "fog.hlsl:4: error");
    const char *const endless =
        "float transmittance(fog_probe p) { while (p.base > 0) { p.end *= 0.999; } return p.end; }";
    runner_expect_failure(runner_try("fog.hlsl", endless, PLAIN), CHECK_STATUS_BROKEN, "hung");
    setenv("PATH", scratch_path("empty"), 1);
    runner_expect_failure(runner_try("fog.hlsl", endless, PLAIN), CHECK_STATUS_BAD_INPUT,
                          "install glslang-tools");
    runner_expect_failure(runner_try("fog.wgsl", "", ONLY("1.0")), CHECK_STATUS_BAD_INPUT,
                          "on Debian: chromium");
}

Test(gdshader, hints_includes_and_built_ins_work) {
    run_ok("mkdir -p fog/pass");
    scratch_write("fog/seen.gdshaderinc",
                  "float seen(float k, float d) { return exp(-k * d * TAU / (2.0 * PI)); }");
    const char *const text =
        "shader_type spatial;\nrender_mode unshaded, fog_disabled;\n#include "
        "\"res://fog/seen.gdshaderinc\"\n"
        "group_uniforms fog;\nglobal uniform float k : hint_range(0.0, 1.0, 0.01) = 0.1;\n"
        "instance uniform vec4 tint : source_color = vec4(0.5);\n"
        "uniform sampler2D screen : hint_screen_texture, filter_nearest;\nuniform sampler2D depth "
        ": hint_depth_texture;\n"
        "varying vec3 at;\nvoid vertex() { at = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz; }\n"
        "void fragment() {\n    vec4 view = INV_PROJECTION_MATRIX * vec4(SCREEN_UV * 2.0 - 1.0, "
        "texture(depth, SCREEN_UV).r, 1.0);\n"
        "    vec3 world = (INV_VIEW_MATRIX * vec4(view.xyz / view.w, 1.0)).xyz;\n"
        "    float d = distance(mix(world, at, 0.5), CAMERA_POSITION_WORLD) + dot(VERTEX, -VIEW);\n"
        "    ALBEDO = mix(tint.rgb, texture(screen, SCREEN_UV).rgb, seen(k, d / 2.0));\n}\n";
    const runner_outcome outcome = runner_try("fog/pass/fog.gdshader", text,
                                              CALL("vertex(), fragment(), ALBEDO", "k=density"));
    cr_assert_eq(outcome.status, CHECK_STATUS_OK, "%s\n%s", outcome.error.text, outcome.log);
    cr_assert_lt(outcome.worst, 2e-6);
    cr_assert_float_eq(outcome.last.light[0], 0.21404114 * (1 - outcome.last_exact), 1e-6);
}

Test(out_of_engine, a_point_and_a_direction_are_padded_for_a_matrix) {
    runner_expect_uniform_fog(
        "fog.frag", "uniform vec4 at, along;\n",
        CALL("exp(-density * ray_length * at.w) + along.w", "at=position", "along=direction"));
}

Test(out_of_engine, the_cameras_flags_reach_the_code_and_no_surface_is_nearer_than_its_plane) {
    scratch_write("fog.glsl", "");
    run_ok("fogmath check --glsl fog.glsl --depth-encoding reversed --near 0.5 --far 400 --falloff "
           "0 --distance planar --rays 2000 "
           "--call 'exp(-density * 0.5 * 400.0 / (0.5 + 399.5 * stored_depth)) + "
           "float(projection_matrix[2][2] > 0.01)'");
}
