#include "shaders/probe.h"

#include "shaders/browser.h"
#include "shaders/driver.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORDS = sizeof(probe_input) / 4, MOST_ROWS = 2048 };

static const struct {
    const char *preamble, *harness, *translation;
    check_gl_api api;
} languages[] = {
    [PROBE_GLSL_ES] = {"#version 300 es\nprecision highp float;\n#include \"fogmath.glsl\"",
                       "verify/shaders/probe.glsl", "glsl", CHECK_GL_ES},
    [PROBE_GLSL] = {"#version 330 core\n#include \"fogmath.glsl\"", "verify/shaders/probe.glsl",
                    "glsl", CHECK_GL_DESKTOP},
    [PROBE_HLSL] = {"#include \"fogmath.hlsl\"", "verify/shaders/probe.hlsl", "hlsl",
                    CHECK_GL_DESKTOP},
    [PROBE_GODOT] = {"#version 300 es\nprecision highp float;\n#include \"fogmath.gdshaderinc\"",
                     "verify/shaders/probe.glsl", "godot", CHECK_GL_ES},
    [PROBE_WGSL] = {.preamble = "", .harness = "verify/shaders/probe.wgsl"},
};

/* The harness, with the variables and the expressions in place of its marker. */
static json_t *compose(const probe_language language, const char *const *const expressions,
                       const size_t count, io_error *const error) {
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
    json_t *const harness =
        driver_in_harness(languages[language].harness, json_string(text), error);
    json_t *const source =
        harness ? json_sprintf("%s\n%s", languages[language].preamble, json_string_value(harness))
                : NULL;
    free(text);
    json_decref(harness);
    return source;
}

static bool build_in_browser(json_t *const harness, io_error *const error) {
    json_t *const parts =
        json_pack("[oo]", driver_read("include/fogmath/shaders/fogmath.wgsl", error), harness);
    json_t *const built = parts && browser_open("verify/browser/gpu.html", error)
                              ? browser_call("buildProbe", json_incref(parts), error)
                              : NULL;
    json_decref(parts);
    json_decref(built);
    return built != NULL;
}

static bool build(const probe_language language, json_t *const source, io_error *const error) {
    if (language == PROBE_WGSL) {
        return build_in_browser(source, error);
    }
    json_t *const glsl = driver_to_glsl(languages[language].translation, source, error);
    if (!check_gl_open(languages[language].api, error)) {
        json_decref(glsl);
        return false;
    }
    return driver_program(NULL, glsl, error) != 0;
}

/* Numbers cross as their bits, so that NaN and infinity survive JSON. */
static bool run_in_browser(const probe_input *const inputs, const int32_t rows,
                           const int32_t columns, float *const results, io_error *const error) {
    json_t *const words = json_array();
    for (size_t i = 0; i < (size_t)rows * WORDS; i++) {
        int32_t word;
        memcpy(&word, (const char *)inputs + i * sizeof word, sizeof word);
        json_array_append_new(words, json_integer(word));
    }
    json_t *const bits = browser_call(
        "runProbe", json_pack("{s:o, s:i, s:i}", "words", words, "rows", rows, "columns", columns),
        error);
    for (size_t i = 0; i < json_array_size(bits); i++) {
        const int32_t word = (int32_t)json_integer_value(json_array_get(bits, i));
        memcpy(&results[i], &word, sizeof word);
    }
    json_decref(bits);
    return bits != NULL;
}

/* Each row of the target is an input, and each column an expression. */
static bool run_on_driver(const probe_input *const inputs, const int32_t rows,
                          const int32_t columns, float *const results, io_error *const error) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R32I, WORDS, rows, 0, GL_RED_INTEGER, GL_INT, inputs);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    const size_t count = (size_t)rows * (size_t)columns;
    assert(count > 0);
    float *const rgba = calloc(count, 4 * sizeof *rgba);
    const check_gl_target target = check_gl_target_bind(columns, rows);
    check_gl_cover(0, 0, columns, rows);
    const bool drawn = check_gl_target_read(target, rgba, error);
    for (size_t i = 0; i < count; i++) {
        results[i] = rgba[4 * i];
    }
    free(rgba);
    return drawn;
}

bool probe_run(const probe_language language, const char *const *const expressions,
               const size_t expression_count, const probe_input *const inputs,
               const size_t input_count, float *const results, io_error *const error) {
    static _Thread_local struct {
        probe_language language;
        const char *const *expressions;
    } built;
    if (built.language != language || built.expressions != expressions) {
        built.expressions = NULL;
        if (!build(language, compose(language, expressions, expression_count, error), error)) {
            return false;
        }
        built.language = language;
        built.expressions = expressions;
    }
    for (size_t done = 0; done < input_count; done += MOST_ROWS) {
        const int32_t rows = (int32_t)fmin((double)(input_count - done), MOST_ROWS);
        if (!(language == PROBE_WGSL ? run_in_browser : run_on_driver)(
                inputs + done, rows, (int32_t)expression_count, results + done * expression_count,
                error)) {
            return false;
        }
    }
    return true;
}
