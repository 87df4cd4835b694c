#include "runners/dialect.h"

#define GLSL_SHAPES "(1D|2D|3D|Cube|Buffer|External(OES)?)(Rect|MS)?(Array)?"
#define GLSL_DIALECT(file)                                                                         \
    {                                                                                              \
        .builtins = {"probe.glsl", (file)}, .harness = "harness.glsl",                             \
        .device = &check_device_glsl, .vectors = {NULL, "float", "vec2", "vec3", "vec4"},          \
        .matrix = "mat4", .from_columns = "", .global = "", .constant = "const ",                  \
        .counter = "int", .integer = "int", .results = {{"vec3(", ")"}, {"vec3(float(", "))"}},    \
        .textures = "^[iu]?((sampler|texture|image)" GLSL_SHAPES "(Shadow)?|subpassInput(MS)?)$",  \
        .reads = "^((texture|shadow)(1D|2D|3D|Cube)?(Rect|Array)?(Proj)?(Lod|Grad|Gather)?"        \
                 "(Offset)?(EXT)?|texelFetch(Offset)?|imageLoad|subpassLoad|"                      \
                 "[iu]?sampler" GLSL_SHAPES "(Shadow)?)$",                                         \
    }

static const check_dialect dialects[CHECK_LANGUAGE_COUNT] = {
    [CHECK_LANGUAGE_GLSL] = GLSL_DIALECT("glsl.glsl"),
    [CHECK_LANGUAGE_GDSHADER] = GLSL_DIALECT("godot.glsl"),
    [CHECK_LANGUAGE_HLSL] =
        {
            .builtins = {"hlsl.hlsl"},
            .harness = "harness.hlsl",
            .device = &check_device_hlsl,
            .vectors = {NULL, "float", "float2", "float3", "float4"},
            .matrix = "float4x4",
            .from_columns = "transpose",
            .global = "static ",
            .constant = "static const ",
            .counter = "int",
            .integer = "int",
            .results = {{"(float3)(", ")"}},
            .textures =
                "^((RW)?([Tt]exture|sampler)(1D|2D|3D|Cube|CUBE)(MS)?(Array)?(_half|_float)?|"
                "(RW)?(Structured|Constant)?Buffer|Sampler(Comparison)?State|sampler)$",
            .reads = "^(tex(1D|2D|3D|CUBE)(lod|proj|grad|bias|fetch)?|"
                     "(SAMPLE|LOAD)_(RAW_)?(DEPTH_)?TEXTURE[0-9A-Z_]*)$",
        },
    [CHECK_LANGUAGE_WGSL] =
        {
            .builtins = {"wgsl.wgsl"},
            .harness = "harness.wgsl",
            .device = &check_device_wgsl,
            .is_type_last = true,
            .vectors = {NULL, "f32", "vec2f", "vec3f", "vec4f"},
            .matrix = "mat4x4f",
            .from_columns = "",
            .global = "var<private> ",
            .constant = "const ",
            .counter = "var",
            .integer = "i32",
            .results = {{"vec3f(", ")"}, {"vec3f((", ").xyz)"}},
            .textures =
                "^texture_(depth_|storage_)?(multisampled_)?(1d|2d|3d|cube|external)(_array)?$",
            .reads = "^texture(Load|Gather|Sample(Level|Bias|Grad|Compare|CompareLevel|"
                     "BaseClampToEdge)?)$",
        },
};

const check_dialect *check_dialect_of(check_language language) {
    return &dialects[language];
}
