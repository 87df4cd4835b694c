/* Flax's exponential height fog, as its full-screen pass applies it. */
#ifndef ENGINE_FILE
#include "engines/base2.h"
#include "engines/laws.h"

enum { DENSITY, FALLOFF, HEIGHT, MAX_OPACITY, START, CUTOFF };

#define ENGINE_FILE "engines/flax.c"
#include "engines/instantiate.h"

static const engine_parameter parameters[] = {
    [DENSITY] = {"FogDensity", "1/(1000 cm)", 0.02, 1e-7, 100, 1e-3, 0.05, NULL},
    [FALLOFF] = {"FogHeightFalloff", "1/(1000 cm)", 0.2, 1e-4, 10, 1e-3, 2, NULL},
    [HEIGHT] = {"Position.Y", "cm", 0, -INFINITY, INFINITY, -1e4, 1e4, NULL},
    [MAX_OPACITY] = {"FogMaxOpacity", "", 1, 0, 1, 0, 1, NULL},
    [START] = {"StartDistance", "cm", 0, 0, INFINITY, 0, 5000, NULL},
    [CUTOFF] = {"FogCutoffDistance", "cm", 0, -INFINITY, INFINITY, 1e5, 2e7, NULL},
};

static engine_medium medium(const engine_settings *settings) {
    const double *value = settings->values;
    engine_medium result = engine_medium_of_layer(
        engine_base2_layer(value[DENSITY], value[FALLOFF], value[HEIGHT]), ENGINE_BASE2_WORDS);
    result.fade.start = value[START];
    result.fade.max_opacity = value[MAX_OPACITY];
    const double cutoff = value[CUTOFF] + (value[CUTOFF] < 0 ? settings->far_plane : 0);
    result.cutoff = cutoff > 0 ? cutoff : INFINITY;
    return result;
}

static void adopt(engine_settings *settings, const engine_medium *wanted) {
    double *value = settings->values;
    engine_base2_adopt(&value[DENSITY], engine_medium_main_layer(wanted));
    value[START] = wanted->fade.start;
    value[MAX_OPACITY] = wanted->fade.max_opacity * wanted->strength;
    value[CUTOFF] = isinf(wanted->cutoff) ? 0 : wanted->cutoff;
}

const engine_model engine_flax = {
    .name = "flax",
    .title = "Flax",
    .aliases = "flax-engine",
    .source = "FlaxEngine/FlaxEngine 1.12, ExponentialHeightFog.hlsl at commit 1146620d",
    .unit = "cm",
    .units_per_metre = 100,
    .up_axis = 'Y',
    .distance = "radial",
    .height_fog = "exponential, integrated",
    .departure = "extinction is 0.48 of nominal; exponents are clamped; the cutoff is planar",
    ENGINE_BASE2_FAULT,
    ENGINE_FORMULA_FIELDS,
    .fitted = ENGINE_BIT(DENSITY) | ENGINE_BIT(FALLOFF) | ENGINE_BIT(START),
    .unmodelled = "DirectionalInscatteringColor DirectionalInscatteringExponent "
                  "DirectionalInscatteringStartDistance",
    .color_name = "FogInscatteringColor",
    .initial_color = {0.448, 0.634, 1},
    .medium = medium,
    .adopt = adopt,
    .traits = ENGINE_TRAIT_BASE_2,
};

#else

static real REAL(formula)(const real *setting, real_ray ray) {
    const real cutoff = setting[CUTOFF] + (setting[CUTOFF] < 0 ? ray.far_plane : 0);
    if (cutoff > 0 && ray.view_depth > cutoff) {
        return 1;
    }
    const real falloff = setting[FALLOFF] / 1000;
    const real span = ray.ray_length - setting[START];
    const real exponent = -falloff * (ray.height + ray.slope * setting[START] - setting[HEIGHT]);
    const real clamped = setting[START] > 0 ? exponent : fmin(fmax(exponent, R(-125.0)), R(126.0));
    const real density =
        setting[DENSITY] / 1000 * exp2(clamped) * REAL(base2_mean)(falloff * (ray.slope * span));
    return fmax(REAL(saturate)(exp2(-density * span)), 1 - setting[MAX_OPACITY]);
}

#endif
