#include "dialect.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_call(const node *const value, const char *const name) {
    return value->kind == NODE_CALL && text_is(value->text, name);
}

/* The sources write mul(matrix, vector), since HLSL cannot say it with an operator. */
static node *multiply_with_operator(node *const copy) {
    if (is_call(copy, "mul")) {
        copy->kind = NODE_BINARY;
        copy->text = "*";
    }
    return copy;
}

static node *size_array(node *const copy) {
    if (copy->kind == NODE_CALL && copy->length) {
        copy->text = tree_format("%s[%s]", copy->type, copy->length->text);
    }
    return copy;
}

/* In GLSL ES an integer is highp in a vertex shader and mediump in a fragment shader, and a uniform
 * struct does not link unless the two agree. A sampler3D has no precision until it is given one. */
static node *rewrite_glsl(node *const copy, const void *const context) {
    (void)context;
    const bool is_declared = copy->kind == NODE_FIELD || copy->kind == NODE_LOCAL;
    if (is_declared && text_among(copy->type, "uint sampler3D")) {
        copy->type = tree_format(DIALECT_HIGHP " %s", copy->type);
    }
    for (node *field = copy->kind == NODE_STRUCT ? copy->body : NULL; field; field = field->next) {
        field->type = text_is(field->type, "int") ? DIALECT_HIGHP " int" : field->type;
    }
    return multiply_with_operator(size_array(copy));
}

static const char *translate_word(const dialect *const language, const char *const word) {
    for (const char *const *pair = language->words; *pair; pair += 2) {
        if (text_is(pair[0], word)) {
            return pair[1];
        }
    }
    return word;
}

static node *rewrite_wgsl(node *const copy, const void *const context) {
    if (copy->length) {
        copy->type =
            tree_format("array<%s, %s>", translate_word(context, copy->type), copy->length->text);
        copy->text = copy->kind == NODE_CALL ? copy->type : copy->text;
    }
    if (copy->kind != NODE_CHOICE) {
        return multiply_with_operator(copy);
    }
    node *const condition = copy->operands;
    return tree_node(NODE_CALL, "select", condition->next->next, condition->next, condition);
}

static bool builds(const node *const value) {
    return value && value->kind == NODE_CALL && value->type;
}

/* HLSL builds a struct or an array only from braces in a declaration, so `return T(...)` takes a
 * local. It fills a vector from one number by a cast, and a texture has a method for a texel. */
static node *rewrite_hlsl(node *const copy, const void *const context) {
    (void)context;
    if (builds(copy)) {
        copy->text = NULL;
    } else if (is_call(copy, "vec3") && !copy->operands->next) {
        copy->text = "(float3)";
    } else if (is_call(copy, "texelFetch")) {
        node *const place = copy->operands->next;
        return tree_node(NODE_CALL, tree_format("%s.Load", copy->operands->text),
                         tree_node(NODE_CALL, "int4", place, place->next, NULL), NULL, NULL);
    } else if (copy->kind == NODE_JUMP || copy->kind == NODE_ASSIGN) {
        node **const value = copy->kind == NODE_JUMP ? &copy->operands : &copy->operands->next;
        if (builds(*value)) {
            node *const local = tree_node(NODE_LOCAL, "built", *value, NULL, NULL);
            local->type = (*value)->type;
            local->next = copy;
            *value = tree_leaf(NODE_NAME, local->text);
            return local;
        }
    }
    return copy;
}

/* Godot confuses a parameter or a local with an including shader's uniform of the same name, so
 * they all get a leading underscore. It also passes a constant on to the driver with as few as 14
 * decimals, so a tiny one is written as a quotient. */
static node *rewrite_godot(node *const copy, const void *const context) {
    (void)context;
    if (copy->kind == NODE_FUNCTION) {
        for (node *parameter = copy->operands; parameter; parameter = parameter->next) {
            parameter->text = tree_format("_%s", parameter->text);
        }
    }
    const bool is_variable = copy->kind == NODE_NAME && strncasecmp(copy->text, "fog_", 4) != 0 &&
                             !text_among(copy->text, "true false");
    if (is_variable || copy->kind == NODE_LOCAL || copy->kind == NODE_FOR) {
        copy->text = tree_format("_%s", copy->text);
    }
    const double value = copy->kind == NODE_NUMBER ? strtod(copy->text, NULL) : 0;
    if (value > 0 && value < 1e-7) {
        const double exponent = ceil(-log10(value) - 1e-9);
        const char *const digits = tree_format("%.9g", value * pow(10, exponent));
        const char *const numerator = strchr(digits, '.') ? digits : tree_format("%s.0", digits);
        return tree_node(NODE_BINARY, "/", tree_leaf(NODE_NUMBER, numerator),
                         tree_leaf(NODE_NUMBER, tree_format("1e%.0f", exponent)), NULL);
    }
    return multiply_with_operator(size_array(copy));
}

static const char *const no_words[] = {NULL};
static const char *const hlsl_words[] = {
    "vec2",    "float2", "vec3",           "float3",    "vec4",
    "float4",  "mat4",   "float4x4",       "mix",       "lerp",
    "fract",   "frac",   "floatBitsToInt", "asint",     "intBitsToFloat",
    "asfloat", "ivec3",  "int3",           "sampler3D", "Texture3D<float4>",
    NULL};
static const char *const wgsl_words[] = {"float",
                                         "f32",
                                         "int",
                                         "i32",
                                         "vec2",
                                         "vec2f",
                                         "vec3",
                                         "vec3f",
                                         "vec4",
                                         "vec4f",
                                         "mat4",
                                         "mat4x4f",
                                         "floatBitsToInt",
                                         "bitcast<i32>",
                                         "intBitsToFloat",
                                         "bitcast<f32>",
                                         "uint",
                                         "u32",
                                         "ivec3",
                                         "vec3i",
                                         "sampler3D",
                                         "texture_3d<f32>",
                                         "texelFetch",
                                         "textureLoad",
                                         NULL};

#define C_LIKE_SYNTAX                                                                              \
    .variable = "$t $n$l", .parameter = "$t $n$l", .field = "$t $n$l;", .function = "$t $n(",      \
    .function_end = ") {", .struct_end = "};", .condition = "if (", .condition_end = ") {"

static const dialect dialects[] = {
    {.name = "glsl",
     .title = "GLSL ES 3.00 and GLSL 3.30 or later",
     .usage =
         "Put it after your version line. In GLSL ES, make highp the default for floats first.",
     .guard = "FOGMATH_GLSL",
     .words = no_words,
     .rewrite = rewrite_glsl,
     .constant = "const $t $n$l",
     .uniform = "uniform $t $n$l;",
     .local = "$t $n$l",
     C_LIKE_SYNTAX},
    {.name = "hlsl",
     .title = "HLSL",
     .usage = "Build a struct with braces: fog_layer layer = {0.02, 0.1, 0.0, FOG_PROFILE_CAPPED}.",
     .guard = "FOGMATH_HLSL",
     .words = hlsl_words,
     .rewrite = rewrite_hlsl,
     .constant = "static const $t $n$l",
     .uniform = "cbuffer fog_uniforms { $t $n$l; };",
     .local = "const $t $n$l",
     C_LIKE_SYNTAX},
    {.name = "wgsl",
     .title = "WGSL",
     .usage = "Join it to the text of your own shader, before or after.",
     .words = wgsl_words,
     .rewrite = rewrite_wgsl,
     .constant = "const $n: $t",
     .uniform = "@group(0) @binding(0) var<uniform> $n: $t;",
     .local = "let $n",
     .variable = "var $n: $t",
     .parameter = "$n: $t",
     .field = "$n: $t,",
     .function = "fn $n(",
     .function_end = ") -> $t {",
     .struct_end = "}",
     .condition = "if ",
     .condition_end = " {"},
    {.name = "godot",
     .title = "Godot 4",
     .usage = "Include it right after shader_type. Parameters and locals start with an underscore, "
              "so that\nnone can meet a uniform of yours.",
     .guard = "FOGMATH_GDSHADERINC",
     .words = no_words,
     .rewrite = rewrite_godot,
     .constant = "const $t $n$l",
     .uniform = "uniform $t $n$l;",
     .local = "$t $n$l",
     C_LIKE_SYNTAX},
};

const dialect *dialect_named(const char *const name) {
    for (size_t i = 0; i < sizeof dialects / sizeof *dialects; i++) {
        if (text_is(dialects[i].name, name)) {
            return &dialects[i];
        }
    }
    tree_fail("there is no language called '%s'", name);
}

static node *translate(node *const copy, const void *const context) {
    const dialect *const language = context;
    node *const changed = language->rewrite(copy, language);
    changed->type = translate_word(language, changed->type);
    if (changed->kind == NODE_CALL) {
        changed->text = translate_word(language, changed->text);
    }
    return changed;
}

node *dialect_translate(const dialect *const language, const node *const declaration) {
    return tree_rewrite(declaration, translate, language);
}
