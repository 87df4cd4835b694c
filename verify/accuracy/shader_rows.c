/* The shader files, each run on a driver. WGSL needs a browser, and is skipped without one. */
#include "accuracy/draw.h"
#include "accuracy/rays.h"
#include "shaders/browser.h"
#include "shaders/probe.h"

#include <fogmath/fogmath.h>

#include <err.h>
#include <stdlib.h>

/* A ray that starts at the eye and ends where the fog does something, or runs for any length. Its
 * density mostly puts the optical depth near 1, where transmittance shows an error best. */
static void draw_ray(accuracy_draw *const draw, double *const ray) {
    const double highest = draw_chance(draw, 0.5) ? 100 : 1e4;
    ray[RAY_PROFILE] = draw_choice(draw, 3);
    ray[RAY_FALLOFF] =
        draw_chance(draw, 0.05) ? 0 : draw_bits(draw, draw_chance(draw, 0.5) ? 1e-6 : 0.1, 1);
    ray[RAY_BASE] = draw_round(draw, draw_uniform(draw, -highest, highest));
    ray[RAY_HEIGHT] =
        draw_round(draw, draw_chance(draw, 0.5) ? draw_uniform(draw, -highest, highest)
                                                : ray[RAY_BASE] + draw_signed(draw, 1e-3, 30));
    ray[RAY_SLOPE] = draw_round(
        draw,
        draw_chance(draw, 0.05) ? 0 : draw_signed(draw, draw_chance(draw, 0.3) ? 1e-12 : 1e-3, 1));
    ray[RAY_LENGTH] = draw_chance(draw, 0.05) ? INFINITY : draw_bits(draw, 0.1, 1e5);
    if (draw_chance(draw, 0.5) && ray[RAY_SLOPE] != 0) {
        const double rise = ray[RAY_BASE] + draw_signed(draw, 1e-3, 20) - ray[RAY_HEIGHT];
        ray[RAY_SLOPE] = copysign(ray[RAY_SLOPE], rise);
        ray[RAY_LENGTH] = rise / ray[RAY_SLOPE];
    }
    const fog_layer_d unit = {1, ray[RAY_FALLOFF], ray[RAY_BASE], (fog_profile)ray[RAY_PROFILE]};
    const double telling =
        draw_bits(draw, 0.2, 3) /
        fog_optical_depth_d(unit, ray[RAY_HEIGHT], ray[RAY_SLOPE], ray[RAY_LENGTH]);
    ray[RAY_DENSITY] = telling >= 1e-12 && telling <= 1 ? telling : draw_bits(draw, 1e-4, 1);
}

static bool contains_ray(const double *const ray) {
    return rays_domain.contains(ray) && ray[RAY_DENSITY] <= 1 && ray[RAY_FALLOFF] >= 0 &&
           ray[RAY_FALLOFF] <= 1 && fabs(ray[RAY_HEIGHT]) <= 1e4 && fabs(ray[RAY_BASE]) <= 1e4 &&
           (ray[RAY_LENGTH] <= 1e5 || isinf(ray[RAY_LENGTH]));
}

static const accuracy_domain rays = {"every profile; density and falloff to 1; eye and base to 1e4 "
                                     "in size; lengths to 1e5 or infinite",
                                     RAY_INPUTS, draw_ray, contains_ray};

static bool evaluate(const probe_language language, double *const results,
                     const double *const numbers, const size_t count) {
    static const char *const expression[] = {
        "fog_ray_transmittance(layer, height, slope, ray_length)"};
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

#define EVALUATOR(language)                                                                        \
    static bool evaluate_##language(double *const results, const double *const numbers,            \
                                    const size_t count) {                                          \
        return evaluate(PROBE_##language, results, numbers, count);                                \
    }

EVALUATOR(GLSL_ES)
EVALUATOR(GLSL)
EVALUATOR(HLSL)
EVALUATOR(GODOT)
EVALUATOR(WGSL)

/* The bound is what the GLSL and Vulkan specifications allow a GPU, with every operation rounded
 * either way. As shares of the optical depth: 7e-6 for an exp of 3 + 2|x| ULP with |x| up to 28,
 * 4e-6 for rounding that x, 7e-6 for the low parts of a gap of 2e4, and 2e-6 for the rest. An error
 * of 2e-5 there is at most 2e-5 / e in transmittance, whose own exp adds 3e-7. */
#define ROW(id, language, title)                                                                   \
    {                                                                                              \
        .name = "shader-" id, .quantity = (title), .domain = &rays, .unit = ACCURACY_ABSOLUTE,     \
        .bounds = {1e-5}, .exact = rays_exact_transmittance, .evaluate = evaluate_##language,      \
        .slowness = 2, .start_up = 8                                                               \
    }

static const accuracy_row rows[] = {
    ROW("glsl-es", GLSL_ES, "GLSL ES 3.00, highp"),
    ROW("glsl", GLSL, "GLSL 3.30"),
    ROW("hlsl", HLSL, "HLSL, through glslang and SPIRV-Cross"),
    ROW("godot", GODOT, "Godot include, through a GLSL shim"),
    ROW("wgsl", WGSL, "WGSL, in Chromium"),
};

const accuracy_group shader_rows = {
    .title = "Shaders",
    .note =
        "`fog_ray_transmittance` in each language. The bound allows for the least accuracy that "
        "the GLSL and Vulkan specifications permit. [shaders.md](shaders.md) names the drivers.",
    .subject = "Shader",
    ACCURACY_ROWS(rows),
};
