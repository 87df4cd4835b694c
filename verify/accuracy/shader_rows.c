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
static void draw_ray(accuracy_draw *const draw, double *const ray, const double highest) {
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

static bool contains_ray(const double *const ray, const double highest) {
    return rays_domain.contains(ray) && ray[RAY_DENSITY] <= 1 && ray[RAY_FALLOFF] >= 0 &&
           ray[RAY_FALLOFF] <= 1 && fabs(ray[RAY_HEIGHT]) <= highest &&
           fabs(ray[RAY_BASE]) <= highest && (ray[RAY_LENGTH] <= 1e5 || isinf(ray[RAY_LENGTH]));
}

#define DOMAIN(name, highest)                                                                      \
    static void draw_##name(accuracy_draw *const draw, double *const ray) {                        \
        draw_ray(draw, ray, highest);                                                              \
    }                                                                                              \
    static bool contains_##name(const double *const ray) {                                         \
        return contains_ray(ray, highest);                                                         \
    }                                                                                              \
    static const accuracy_domain name = {"heights to " #highest, RAY_INPUTS, draw_##name,          \
                                         contains_##name};

DOMAIN(low_rays, 100)
DOMAIN(high_rays, 1e4)

static bool evaluate(const probe_language language, double *const results, const double *const rays,
                     const size_t count) {
    static const char *const expression[] = {
        "fog_ray_transmittance(layer, height, slope, ray_length)"};
    if (language == PROBE_WGSL && !browser_is_enabled()) {
        return false;
    }
    probe_input *const inputs = calloc(count, sizeof *inputs);
    float *const values = calloc(count, sizeof *values);
    for (size_t i = 0; i < count; i++) {
        const double *const ray = rays + i * RAY_WIDTH;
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
    static bool evaluate_##language(double *const results, const double *const rays,               \
                                    const size_t count) {                                          \
        return evaluate(PROBE_##language, results, rays, count);                                   \
    }

EVALUATOR(GLSL_ES)
EVALUATOR(GLSL)
EVALUATOR(HLSL)
EVALUATOR(GODOT)
EVALUATOR(WGSL)

#define ROW(id, language, title, rays, bound)                                                      \
    {                                                                                              \
        .name = "shader-" id, .quantity = (title), .domain = &(rays), .unit = ACCURACY_ABSOLUTE,   \
        .bounds = {bound}, .exact = rays_exact_transmittance, .evaluate = evaluate_##language,     \
        .slowness = 4                                                                              \
    }
#define ROWS(id, language, title)                                                                  \
    ROW(id "-low", language, title, low_rays, 2e-5),                                               \
        ROW(id "-high", language, title, high_rays, 1.0 / 255)

static const accuracy_row rows[] = {
    ROWS("glsl-es", GLSL_ES, "GLSL ES 3.00, highp"),
    ROWS("glsl", GLSL, "GLSL 3.30"),
    ROWS("hlsl", HLSL, "HLSL, through glslang and SPIRV-Cross"),
    ROWS("godot", GODOT, "Godot include, through a GLSL shim (not run in Godot)"),
    ROWS("wgsl", WGSL, "WGSL, in Chromium"),
};

const accuracy_group shader_rows = {
    .title = "Shaders",
    .note = "`fog_ray_transmittance` for all three profiles, with density and falloff to 1, and "
            "lengths to 1e5 or infinite. The limit on heights holds for the eye and for the base. "
            "WGSL runs on SwiftShader and the rest on Mesa's llvmpipe. Both are software drivers: "
            "no GPU has been measured.",
    .subject = "Shader",
    ACCURACY_ROWS(rows),
};
