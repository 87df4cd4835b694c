/* `fogmath check --wgsl`, which runs in Chromium. */
#include "support/run.h"

#include <criterion/criterion.h>
#include <string.h>

#define CHECK "mkdir -p tmp; TMPDIR=$PWD/tmp fogmath check --rays 4000 --wgsl fog.wgsl "

static void expect(run_result result, int status, const char *text) {
    cr_assert(result.status == status && (strstr(result.out, text) || strstr(result.err, text)),
              "wanted %d with '%s', got %d: %s%s", status, text, result.status, result.out,
              result.err);
    run_ok("rmdir tmp");
}

Test(wgsl_check, the_shipped_shader_passes) {
    scratch_write(
        "fog.wgsl",
        "#include \"fogmath.wgsl\"\nfn transmittance(p: fog_probe) -> f32 {\n"
        "    let layer = fog_layer(p.density, p.falloff, p.base, FOG_PROFILE_EXPONENTIAL);\n"
        "    return fog_ray_transmittance(layer, p.eye.y, p.direction.y, p.ray_length);\n}\n");
    expect(run_shell(CHECK), 0, "PASS");
}

Test(wgsl_check, a_shader_runs_out_of_its_engine) {
    scratch_write(
        "fog.wgsl",
        "enable f16;\n#define_import_path game::fog\n#import game::{\n    view::View,\n    "
        "lights,\n}\n/* a /* "
        "nested */ comment */\n"
        "struct Fog { tint: vec4<f32>, @align(16) rates: array<vec2f, 2>, steps: u32 }\n"
        "struct Input { @builtin(position) pixel: vec4<f32>, @location(0) world: vec3f }\n"
        "@group(#{GROUP}) @binding(0) var<uniform> fog: Fog;\n"
        "@group(1) @binding(1) var scene: texture_2d<f32>;\n@group(1) @binding(2) var nearest: "
        "sampler;\n"
        "const ones = array<f32, 2>(0x1p0, 1f);\noverride one = ones[1];\nfn unused(v: View) -> "
        "Missing { return lights::all(v); }\n"
        "@fragment fn main(in: Input) -> @location(0) vec4<f32> {\n#ifdef PLANAR\n    let d = "
        "f32(vec2h(f16(1.0h)).x) / "
        "in.pixel.w;\n"
        "#else ifdef RADIAL\n    let d = distance(in.world, bindings::view.eye) * f32(#{RADIAL} >> "
        "1u);\n#endif\n"
        "    return mix(fog.tint, textureSample(scene, nearest, in.pixel.xy), exp(-fog.rates[1].x "
        "* d * one));\n}\n");
#define CALL                                                                                       \
    "--falloff 0 --call 'main(in)' --uniform scene=color --uniform in.world=position --uniform "   \
    "view.eye=eye "
    expect(run_shell(CHECK CALL "-D RADIAL=2u --uniform 'fog.rates[1].x=density'"), 0,
           "passed over: #define_import_path game::fog, #import game::");
    expect(run_shell(CHECK CALL "-D PLANAR --uniform 'fog.rates[1]=density,0'"), 1,
           "FAIL (planar-distance)");
    expect(run_shell(CHECK CALL "-D PLANAR"), 2, "unbound: fog.rates[0] (vec2f);");
}

Test(wgsl_check, a_signal_leaves_nothing_of_the_browser) {
    scratch_write("fog.wgsl", "fn transmittance(p: fog_probe) -> f32 { return p.base; }\n");
    run_ok("mkdir tmp; TMPDIR=$PWD/tmp fogmath check --rays 1000000000 --wgsl fog.wgsl & "
           "until [ -d tmp/*/profile/Default ] || ! kill -0 $!; do sleep 0.02; done; "
           "kill $!; wait $!; [ $? = 143 ] && sleep 1 && rmdir tmp");
}

Test(wgsl_check, errors_and_hangs_end_in_messages) {
    scratch_write("fog.wgsl", "\nfn transmittance(p: fog_probe) -> f32 {\n\n    return oops;\n}\n");
    expect(run_shell(CHECK), 2, "fog.wgsl:4: error");
    scratch_write("fog.wgsl", "fn transmittance(p: fog_probe) -> f32 {\n    var t = 1.0;\n"
                              "    while p.density > 0.0 { t = sin(t); }\n    return t;\n}\n");
    expect(run_shell(CHECK "--timeout 1"), 1, "hung");
}
