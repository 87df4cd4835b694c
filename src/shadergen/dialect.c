#include "dialect.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_call(const node *const value, const char *const name) {
    return value->kind == NODE_CALL && text_is(value->text, name);
}

/* The sources write mul(matrix, vector), since HLSL cannot say it with an operator. */
static node *multiply_with_operator(node *const copy, const void *const context) {
    (void)context;
    if (is_call(copy, "mul")) {
        copy->kind = NODE_BINARY;
        copy->text = "*";
    }
    return copy;
}

static node *rewrite_wgsl(node *const copy, const void *const context) {
    if (copy->kind != NODE_CHOICE) {
        return multiply_with_operator(copy, context);
    }
    node *const condition = copy->operands;
    return tree_node(NODE_CALL, "select", condition->next->next, condition->next, condition);
}

/* Our types have no verb in their names, so the declared type tells a constructor from a call. */
static bool constructs(const node *const value, const char *const type) {
    return is_call(value, type) && strncmp(type, "fog_", 4) == 0;
}

/* HLSL builds a struct only from braces in a declaration, so `return T(...)` takes a local. */
static void name_returned_structs(node **statements, const char *const type) {
    for (; *statements; statements = &(*statements)->next) {
        node *const statement = *statements;
        name_returned_structs(&statement->body, type);
        if (statement->kind == NODE_RETURN && constructs(statement->operands, type)) {
            node *const result = tree_node(NODE_NAME, "result", NULL, NULL, NULL);
            *statement = (node){.kind = NODE_LOCAL,
                                .text = result->text,
                                .type = type,
                                .comment = statement->comment,
                                .follows_blank_line = statement->follows_blank_line,
                                .operands = statement->operands,
                                .next = tree_node(NODE_RETURN, NULL, result, NULL, NULL)};
        }
        if (statement->kind == NODE_LOCAL && constructs(statement->operands, statement->type)) {
            statement->operands->text = NULL;
        }
    }
}

static node *rewrite_hlsl(node *const copy, const void *const context) {
    (void)context;
    if (copy->kind == NODE_FUNCTION) {
        name_returned_structs(&copy->body, copy->type);
    }
    if (is_call(copy, "vec3") && !copy->operands->next) {
        copy->text = "(float3)";
    }
    return copy;
}

/* Godot confuses a parameter or a local with an including shader's uniform of the same name, so
 * they all get a leading underscore. It also passes a constant on to the driver with as few as 14
 * decimals, so a tiny one is written as a quotient. */
static node *rewrite_godot(node *const copy, const void *const context) {
    if (copy->kind == NODE_FUNCTION) {
        for (node *parameter = copy->operands; parameter; parameter = parameter->next) {
            parameter->text = tree_format("_%s", parameter->text);
        }
    }
    const bool is_variable = copy->kind == NODE_NAME && strncmp(copy->text, "FOG_", 4) != 0 &&
                             !text_among(copy->text, "true false");
    if (is_variable || copy->kind == NODE_LOCAL) {
        copy->text = tree_format("_%s", copy->text);
    }
    const double value = copy->kind == NODE_NUMBER ? strtod(copy->text, NULL) : 0;
    if (value > 0 && value < 1e-7) {
        const double exponent = ceil(-log10(value) - 1e-9);
        const char *const digits = tree_format("%.9g", value * pow(10, exponent));
        const char *const numerator = strchr(digits, '.') ? digits : tree_format("%s.0", digits);
        return tree_node(NODE_BINARY, "/", tree_node(NODE_NUMBER, numerator, NULL, NULL, NULL),
                         tree_node(NODE_NUMBER, tree_format("1e%.0f", exponent), NULL, NULL, NULL),
                         NULL);
    }
    return multiply_with_operator(copy, context);
}

static const char *const no_words[] = {NULL};
static const char *const hlsl_words[] = {
    "vec2",           "float2",  "vec3", "float3", "vec4", "float4",         "mat4",
    "float4x4",       "mix",     "lerp", "fract",  "frac", "floatBitsToInt", "asint",
    "intBitsToFloat", "asfloat", NULL};
static const char *const wgsl_words[] = {
    "float",          "f32",          "int",   "i32",  "vec2",    "vec2f",          "vec3",
    "vec3f",          "vec4",         "vec4f", "mat4", "mat4x4f", "floatBitsToInt", "bitcast<i32>",
    "intBitsToFloat", "bitcast<f32>", NULL};

#define C_LIKE_SYNTAX                                                                              \
    .parameter = "$t $n", .field = "$t $n;", .function = "$t $n(", .function_end = ") {",          \
    .struct_end = "};", .condition = "if (", .condition_end = ") {"

static const dialect dialects[] = {
    {.extension = "glsl",
     .title = "GLSL ES 3.00 and GLSL 3.30 or later",
     .usage =
         "Put it after your #version line. In GLSL ES, put `precision highp float;` before it.",
     .guard = "FOGMATH_GLSL",
     .words = no_words,
     .rewrite = multiply_with_operator,
     .constant = "const $t $n",
     .local = "$t $n",
     C_LIKE_SYNTAX},
    {.extension = "hlsl",
     .title = "HLSL",
     .usage = "Build a struct with braces: fog_layer layer = {0.02, 0.1, 0.0, FOG_PROFILE_CAPPED};",
     .guard = "FOGMATH_HLSL",
     .words = hlsl_words,
     .rewrite = rewrite_hlsl,
     .constant = "static const $t $n",
     .local = "const $t $n",
     C_LIKE_SYNTAX},
    {.extension = "wgsl",
     .title = "WGSL",
     .usage = "Join it to the text of your own shader, before or after.",
     .words = wgsl_words,
     .rewrite = rewrite_wgsl,
     .constant = "const $n: $t",
     .local = "let $n",
     .parameter = "$n: $t",
     .field = "$n: $t,",
     .function = "fn $n(",
     .function_end = ") -> $t {",
     .struct_end = "}",
     .condition = "if ",
     .condition_end = " {"},
    {.extension = "gdshaderinc",
     .title = "Godot 4",
     .usage =
         "#include it right after shader_type. Parameters and locals start with an underscore, "
         "so that\nnone can meet a uniform of yours. It has been run as GLSL, but not in Godot.",
     .guard = "FOGMATH_GDSHADERINC",
     .words = no_words,
     .rewrite = rewrite_godot,
     .constant = "const $t $n",
     .local = "$t $n",
     C_LIKE_SYNTAX},
};

const dialect *dialect_for_extension(const char *const extension) {
    for (size_t i = 0; i < sizeof dialects / sizeof *dialects; i++) {
        if (text_is(dialects[i].extension, extension)) {
            return &dialects[i];
        }
    }
    return NULL;
}

static const char *translate_word(const dialect *const language, const char *const word) {
    for (const char *const *pair = language->words; *pair; pair += 2) {
        if (text_is(pair[0], word)) {
            return pair[1];
        }
    }
    return word;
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
