#include "runners/glsl_inputs.h"

#include "runners/glsl_rewrite.h"

#include <string.h>

static const struct {
    GLenum code;
    const char *name;
} types[] = {
    {GL_FLOAT, "float"},
    {GL_FLOAT_VEC2, "vec2"},
    {GL_FLOAT_VEC3, "vec3"},
    {GL_FLOAT_VEC4, "vec4"},
    {GL_DOUBLE, "double"},
    {GL_DOUBLE_VEC2, "dvec2"},
    {GL_DOUBLE_VEC3, "dvec3"},
    {GL_DOUBLE_VEC4, "dvec4"},
    {GL_INT, "int"},
    {GL_INT_VEC2, "ivec2"},
    {GL_INT_VEC3, "ivec3"},
    {GL_INT_VEC4, "ivec4"},
    {GL_UNSIGNED_INT, "uint"},
    {GL_UNSIGNED_INT_VEC2, "uvec2"},
    {GL_UNSIGNED_INT_VEC3, "uvec3"},
    {GL_UNSIGNED_INT_VEC4, "uvec4"},
    {GL_BOOL, "bool"},
    {GL_BOOL_VEC2, "bvec2"},
    {GL_BOOL_VEC3, "bvec3"},
    {GL_BOOL_VEC4, "bvec4"},
    {GL_FLOAT_MAT2, "mat2"},
    {GL_FLOAT_MAT3, "mat3"},
    {GL_FLOAT_MAT4, "mat4"},
    {GL_FLOAT_MAT2x3, "mat2x3"},
    {GL_FLOAT_MAT2x4, "mat2x4"},
    {GL_FLOAT_MAT3x2, "mat3x2"},
    {GL_FLOAT_MAT3x4, "mat3x4"},
    {GL_FLOAT_MAT4x2, "mat4x2"},
    {GL_FLOAT_MAT4x3, "mat4x3"},
};

static const char *type_name(GLenum code) {
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        if (types[i].code == code) {
            return types[i].name;
        }
    }
    return NULL;
}

/* Cuts off a last [INDEX], and says whether there was one. */
static bool cut_index(char *name) {
    char *bracket = strrchr(name, '[');
    const bool has_index = bracket != NULL && name[strlen(name) - 1] == ']';
    if (has_index) {
        *bracket = '\0';
    }
    return has_index;
}

bool check_glsl_inputs_list(check_glsl_inputs *inputs, GLuint program, const char *text,
                            io_error *error) {
    GLint count = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &count);
    if (count > CHECK_GLSL_MAX_INPUTS) {
        return io_fail(error, "the call reads more than %d uniforms", CHECK_GLSL_MAX_INPUTS);
    }
    char *variables_end = inputs->variables;
    for (GLint i = 0; i < count; i++) {
        check_glsl_input *input = &inputs->items[inputs->count];
        GLenum type;
        glGetActiveUniform(program, (GLuint)i, sizeof input->name, NULL, &input->length, &type,
                           input->name);
        if (strstr(input->name, "fog_check_") == input->name) {
            continue;
        }
        input->type = type_name(type);
        if (input->type == NULL || strstr(input->name, "gl_") == input->name) {
            return io_fail(error,
                           "the call reads the uniform %s, which is a texture or built in and "
                           "cannot be bound; call a function that does without it",
                           input->name);
        }
        input->length = cut_index(input->name) ? input->length : 0;
        const check_token variable = check_token_first(input->name);
        input->has_default = check_glsl_has_default(text, variable);
        variables_end += sprintf(variables_end, "%.*s ", (int)variable.size, variable.text);
        inputs->count++;
    }
    return true;
}

static void choose_type(const check_glsl_inputs *inputs, check_glsl_target *target) {
    char name[sizeof target->place];
    memcpy(name, target->place, sizeof name);
    const bool has_index = cut_index(name);
    for (size_t i = 0; i < inputs->count; i++) {
        if (strcmp(inputs->items[i].name, name) == 0 &&
            has_index == (inputs->items[i].length > 0)) {
            target->type = inputs->items[i].type;
        }
    }
}

/* Writes `name`, after the name of its block's instance if it needs that. */
static void choose_place(const check_glsl_inputs *inputs, const char *name,
                         check_glsl_target *target) {
    const check_token first = check_token_first(name);
    if (check_token_is(first, inputs->variables)) {
        snprintf(target->place, sizeof target->place, "%s", name);
        return;
    }
    for (size_t i = 0; i < inputs->count; i++) {
        const char *full = inputs->items[i].name, *dot = strchr(full, '.');
        if (dot != NULL && check_token_equal(check_token_first(dot + 1), first)) {
            snprintf(target->place, sizeof target->place, "%.*s.%s", (int)(dot - full), full, name);
        }
    }
}

bool check_glsl_inputs_find(const check_glsl_inputs *inputs, const char *text, const char *binding,
                            check_glsl_target *target, io_error *error) {
    *target = (check_glsl_target){.type = ""};
    char name[CHECK_GLSL_MAX_NAME], first[CHECK_GLSL_MAX_NAME], value;
    if (sscanf(binding, " %127[^= ] = %c", name, &value) != 2) {
        return io_fail(error, "--uniform '%s' is not NAME=VALUE, such as uDensity=density",
                       binding);
    }
    snprintf(first, sizeof first, "%.*s", (int)strcspn(name, ".["), name);
    const check_token declared = check_token_find(check_token_first(text), first);
    if (declared.size == 0) {
        return io_fail(error, "--uniform %s: the shader has no uniform or input named %s", binding,
                       first);
    }
    const bool names_block = check_token_is(check_token_next(declared), "{") && strchr(name, '.');
    choose_place(inputs, names_block ? strchr(name, '.') + 1 : name, target);
    choose_type(inputs, target);
    return true;
}
