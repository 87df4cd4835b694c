#include "shaders/probe.h"

#include "shaders/browser.h"
#include "shaders/driver.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 2048 };

#define ES_OPENING "#version 300 es\nprecision highp float;\n"

static const struct {
    const char *name, *opening, *shipped, *harness;
    check_gl_api api;
} languages[] = {
    [PROBE_GLSL_ES] = {"glsl", ES_OPENING, "glsl", "glsl", CHECK_GL_ES},
    [PROBE_GLSL] = {"glsl", "#version 330 core\n", "glsl", "glsl", CHECK_GL_DESKTOP},
    [PROBE_HLSL] = {"hlsl", "", "hlsl", "hlsl", CHECK_GL_DESKTOP},
    [PROBE_GODOT] = {"godot", ES_OPENING "precision highp int;\nprecision highp sampler3D;\n",
                     "gdshaderinc", "glsl", CHECK_GL_ES},
    [PROBE_WGSL] = {.name = "wgsl", .opening = "", .shipped = "wgsl", .harness = "wgsl"},
};

/* Inputs, as rows of 32-bit words, and room for their results. */
typedef struct {
    const char *inputs;
    int32_t words, rows, columns;
    float *results;
} batch;

/* The expressions that the shader in use was built from, or NULL. */
static _Thread_local struct {
    probe_language language;
    const char *const *expressions;
} built;

const char *probe_language_name(const probe_language language) {
    return languages[language].name;
}

static json_t *read_file(const char *const stem, const char *const ending, io_error *const error) {
    char path[128];
    snprintf(path, sizeof path, "%s.%s", stem, ending);
    return driver_read(path, error);
}

/* Takes over the three texts. */
static bool build(const probe_language language, json_t *const library, json_t *const structs,
                  json_t *const body, io_error *const error) {
    json_t *const harness = driver_insert(
        driver_insert(read_file("verify/shaders/probe", languages[language].harness, error),
                      "// structs", structs),
        "// body", body);
    json_t *const source =
        library && harness ? json_sprintf("%s%s\n%s", languages[language].opening,
                                          json_string_value(library), json_string_value(harness))
                           : NULL;
    json_decref(library);
    json_decref(harness);
    built.expressions = NULL;
    if (language == PROBE_WGSL) {
        json_t *const done = source && browser_open("verify/browser/gpu.html", error)
                                 ? browser_call("buildProbe", json_incref(source), error)
                                 : NULL;
        json_decref(source);
        json_decref(done);
        return done != NULL;
    }
    json_t *const glsl = driver_to_glsl(languages[language].name, source, error);
    if (!check_gl_open(languages[language].api, error)) {
        json_decref(glsl);
        return false;
    }
    return driver_program(NULL, glsl, error) != 0;
}

/* Numbers cross as their bits, so that NaN and infinity survive JSON. */
static json_t *bits_of(const void *const numbers, const size_t count) {
    json_t *const words = numbers ? json_array() : NULL;
    for (size_t i = 0; numbers && i < count; i++) {
        int32_t word;
        memcpy(&word, (const char *)numbers + i * sizeof word, sizeof word);
        json_array_append_new(words, json_integer(word));
    }
    return words;
}

static bool run_in_browser(const probe_shader *const shader, const batch part,
                           io_error *const error) {
    const int32_t *const size = shader->grid_size;
    const size_t cells = 4 * (size_t)size[0] * (size_t)size[1] * (size_t)size[2];
    json_t *const bits =
        browser_call("runProbe",
                     json_pack("{s:o, s:i, s:i, s:o*, s:[o*o*], s:[iii]}", "words",
                               bits_of(part.inputs, (size_t)part.rows * (size_t)part.words), "rows",
                               part.rows, "columns", part.columns, "numbers",
                               bits_of(shader->numbers, shader->number_count), "grids",
                               bits_of(shader->grids[0], cells), bits_of(shader->grids[1], cells),
                               "gridSize", size[0], size[1], size[2]),
                     error);
    for (size_t i = 0; i < json_array_size(bits); i++) {
        const int32_t word = (int32_t)json_integer_value(json_array_get(bits, i));
        memcpy(&part.results[i], &word, sizeof word);
    }
    json_decref(bits);
    return bits != NULL;
}

static void set_unfiltered(const GLenum target) {
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

/* SPIRV-Cross lengthens the names of HLSL's textures, and keeps its numbers in a block. */
static void bind_resources(const probe_shader *const shader) {
    GLint program, count;
    glGetIntegerv(GL_CURRENT_PROGRAM, &program);
    glGetProgramiv((GLuint)program, GL_ACTIVE_UNIFORMS, &count);
    for (GLuint i = 0; i < (GLuint)count; i++) {
        char name[128];
        GLint length;
        GLenum type;
        glGetActiveUniform((GLuint)program, i, sizeof name, NULL, &length, &type, name);
        const GLint location = glGetUniformLocation((GLuint)program, name);
        GLuint object;
        if (type == GL_SAMPLER_3D) {
            const int32_t grid = strstr(name, "lights") != NULL, *const size = shader->grid_size;
            glUniform1i(location, 1 + grid);
            glActiveTexture(GL_TEXTURE1 + (GLenum)grid);
            glGenTextures(1, &object);
            glBindTexture(GL_TEXTURE_3D, object);
            glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA32F, size[0], size[1], size[2], 0, GL_RGBA,
                         GL_FLOAT, shader->grids[grid]);
            set_unfiltered(GL_TEXTURE_3D);
            glActiveTexture(GL_TEXTURE0);
        } else if (type == GL_FLOAT_VEC4 && location >= 0) {
            glUniform4fv(location, length, shader->numbers);
        } else if (type == GL_FLOAT_VEC4) {
            glGenBuffers(1, &object);
            glBindBufferBase(GL_UNIFORM_BUFFER, 0, object);
            glBufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)(sizeof(float) * shader->number_count),
                         shader->numbers, GL_STATIC_DRAW);
        }
    }
}

/* Each row of the target is an input, and each column an expression. */
static bool run_on_driver(const probe_shader *const shader, const batch part,
                          io_error *const error) {
    bind_resources(shader);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32I, part.words, part.rows, 0, GL_RED_INTEGER, GL_INT,
                 part.inputs);
    set_unfiltered(GL_TEXTURE_2D);
    const size_t count = (size_t)part.rows * (size_t)part.columns;
    assert(count > 0);
    float *const rgba = calloc(count, 4 * sizeof *rgba);
    const check_gl_target target = check_gl_target_bind(part.columns, part.rows);
    check_gl_cover(0, 0, part.columns, part.rows);
    const bool drawn = check_gl_target_read(target, rgba, error);
    for (size_t i = 0; i < count; i++) {
        part.results[i] = rgba[4 * i];
    }
    free(rgba);
    return drawn;
}

static bool run(const probe_language language, const probe_shader *const shader, batch part,
                size_t input_count, io_error *const error) {
    for (; input_count > 0; input_count -= (size_t)part.rows) {
        part.rows = (int32_t)fmin((double)input_count, MOST_ROWS);
        if (!(language == PROBE_WGSL ? run_in_browser : run_on_driver)(shader, part, error)) {
            return false;
        }
        part.inputs += (size_t)part.rows * (size_t)part.words * 4;
        part.results += (size_t)part.rows * (size_t)part.columns;
    }
    return true;
}

static json_t *body_of(const probe_language language, const char *const *const expressions,
                       const size_t count) {
    char *text = NULL;
    size_t size = 0;
    FILE *const out = open_memstream(&text, &size);
#define DECLARE(c_type, shader_type, name)                                                         \
    fprintf(out, "%s " #name " = load_" #shader_type "(%zu);\n",                                   \
            language == PROBE_WGSL ? "let" : #shader_type, offsetof(probe_input, name) / 4);
    PROBE_VARIABLES(DECLARE)
    for (size_t i = 0; i < count; i++) {
        fprintf(out, "if (which == %zu) { return %s; }\n", i, expressions[i]);
    }
    fclose(out);
    json_t *const body = json_string(text);
    free(text);
    return body;
}

bool probe_run(const probe_language language, const char *const *const expressions,
               const size_t expression_count, const probe_input *const inputs,
               const size_t input_count, float *const results, io_error *const error) {
    if ((built.language != language || built.expressions != expressions) &&
        !build(language,
               read_file("include/fogmath/shaders/fogmath", languages[language].shipped, error),
               read_file("verify/shaders/structs", languages[language].harness, error),
               body_of(language, expressions, expression_count), error)) {
        return false;
    }
    built.language = language;
    built.expressions = expressions;
    batch all = {(const char *)inputs, sizeof *inputs / 4, .columns = (int32_t)expression_count};
    all.results = results;
    return run(language, &(probe_shader){0}, all, input_count, error);
}

bool probe_run_shader(const probe_language language, const probe_shader *const shader,
                      const probe_floats *const inputs, const size_t input_count,
                      float *const results, io_error *const error) {
    json_t *const body =
        shader->gives_segment
            ? json_sprintf("%s fog = %s;\nif (which < 3) { return fog.transmittance[which]; }\n"
                           "if (which < 6) { return fog.in_scatter[which - 3]; }\n",
                           language == PROBE_WGSL ? "let" : "fog_segment", shader->call)
            : json_sprintf("if (which == 0) { return %s; }\n", shader->call);
    batch all = {(const char *)inputs, sizeof *inputs / 4,
                 .columns = shader->gives_segment ? 6 : 1};
    all.results = results;
    return build(language, json_string(shader->library), json_string(""), body, error) &&
           run(language, shader, all, input_count, error);
}
