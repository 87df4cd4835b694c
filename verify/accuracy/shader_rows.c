/* The shader files, each run on a driver. WGSL needs a browser, and is skipped without one. */
#include "accuracy/rays.h"
#include "shaders/browser.h"
#include "shaders/probe.h"

#include <err.h>
#include <stdlib.h>

static const char *const FULL[] = {"fog_ray_transmittance(layer, height, slope, ray_length)"};
static const char *const LITE[] = {
    "fog_lite_transmittance(layer.density, layer.falloff, layer.base, height, slope, ray_length)"};

static bool evaluate(const probe_language language, const char *const *const expression,
                     double *const results, const double *const numbers, const size_t count) {
    if (language == PROBE_WGSL && !browser_is_enabled()) {
        return false;
    }
    probe_input *const inputs = calloc(count, sizeof *inputs);
    float *const values = calloc(count, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        const double *const ray = numbers + i * RAY_WIDTH;
        inputs[i].layer = (fog_layer){(float)ray[RAY_DENSITY], (float)ray[RAY_FALLOFF],
                                      (float)ray[RAY_BASE], (fog_profile)ray[RAY_PROFILE]};
        inputs[i].height = (float)ray[RAY_HEIGHT];
        inputs[i].slope = (float)ray[RAY_SLOPE];
        inputs[i].ray_length = (float)ray[RAY_LENGTH];
    }
    io_error error;
    if (!probe_run(language, expression, 1, inputs, count, values, &error)) {
        errx(EXIT_FAILURE, "%s", error.text);
    }
    for (size_t i = 0; i < count; i++) {
        results[i] = values[i];
    }
    free(inputs);
    free(values);
    return true;
}

#define EVALUATOR(name, language, expression)                                                      \
    static bool evaluate_##name(double *const results, const double *const numbers,                \
                                const size_t count) {                                              \
        return evaluate(PROBE_##language, expression, results, numbers, count);                    \
    }

EVALUATOR(GLSL_ES, GLSL_ES, FULL)
EVALUATOR(GLSL, GLSL, FULL)
EVALUATOR(HLSL, HLSL, FULL)
EVALUATOR(GODOT, GODOT, FULL)
EVALUATOR(WGSL, WGSL, FULL)
EVALUATOR(lite, GLSL_ES, LITE)

/* The bound is what the GLSL and Vulkan specifications allow a GPU, with every operation rounded
 * either way. As shares of the optical depth: 7e-6 for an exp of 3 + 2|x| ULP with |x| up to 28,
 * 4e-6 for rounding that x, 7e-6 for the low parts of a gap of 2e4, and 2e-6 for the rest. An error
 * of 2e-5 there is at most 2e-5 / e in transmittance, whose own exp adds 3e-7. */
#define ROW(id, language, title)                                                                   \
    {                                                                                              \
        .name = "shader-" id, .quantity = (title), .domain = &world_rays_domain,                   \
        .variant = RAY_ANY_PROFILE, .unit = ACCURACY_ABSOLUTE, .bounds = {1e-5},                   \
        .exact = rays_exact_transmittance, .evaluate = evaluate_##language, .slowness = 2,         \
        .start_up = 8                                                                              \
    }

static const accuracy_row rows[] = {
    ROW("glsl-es", GLSL_ES, "GLSL ES 3.00, highp"),
    ROW("glsl", GLSL, "GLSL 3.30"),
    ROW("hlsl", HLSL, "HLSL, through glslang and SPIRV-Cross"),
    ROW("godot", GODOT, "Godot include, through a GLSL shim"),
    ROW("wgsl", WGSL, "WGSL, in Chromium"),
    {.name = "shader-lite",
     .quantity = "`fog_lite_transmittance`, in GLSL ES 3.00",
     .domain = &lite_rays_domain,
     .unit = ACCURACY_ABSOLUTE,
     .bounds = {5e-4},
     .exact = rays_exact_transmittance,
     .evaluate = evaluate_lite,
     .slowness = 2,
     .start_up = 8},
};

const accuracy_group shader_rows = {
    .title = "Shaders",
    .note =
        "`fog_ray_transmittance` in each language. The bound allows for the least accuracy that "
        "the GLSL and Vulkan specifications permit. [shaders.md](shaders.md) names the drivers.",
    .subject = "Shader",
    ACCURACY_ROWS(rows),
};
