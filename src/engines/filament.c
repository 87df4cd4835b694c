/* Filament's height fog, and the cheaper form that linearFog materials get. */
#ifndef ENGINE_FILE
#include "engines/laws.h"

#include <float.h>

enum { DENSITY, HEIGHT, FALLOFF, START, CUTOFF, MAX_OPACITY, LINEAR_FOG };

#define ENGINE_FILE "engines/filament.c"
#include "engines/instantiate.h"

static const engine_parameter parameters[] = {
    [DENSITY] = {"density", "1/m", 0.1, 0, INFINITY, 1e-4, 0.2, NULL},
    [HEIGHT] = {"height", "m", 0, -INFINITY, INFINITY, -100, 100, NULL},
    [FALLOFF] = {"heightFalloff", "1/m", 1, 0, INFINITY, 0, 1, NULL},
    [START] = {"distance", "m", 0, 0, INFINITY, 0, 100, NULL},
    [CUTOFF] = {"cutOffDistance", "m", INFINITY, 0, INFINITY, 100, 1e5, NULL},
    [MAX_OPACITY] = {"maximumOpacity", "", 1, 0, 1, 0, 1, NULL},
    [LINEAR_FOG] = {"linearFog", "", 0, 0, 1, 0, 1, engine_booleans},
};

static engine_medium medium(const engine_settings *settings) {
    const double *value = settings->values;
    engine_medium result = engine_medium_of_layer(
        (fog_layer_d){value[DENSITY], value[FALLOFF], value[HEIGHT], FOG_PROFILE_EXPONENTIAL},
        "the exact integral of exponential height fog, from the start distance on");
    result.fade.start = value[START];
    result.fade.max_opacity = value[MAX_OPACITY];
    if (value[LINEAR_FOG] != 0) {
        result =
            engine_medium_of_law(FOG_LAW_LINEAR, 0, value[START],
                                 value[START] + fmin(1 / value[DENSITY], (double)FLT_MAX),
                                 "the linear law on radial distance, with density as its slope");
    }
    result.cutoff = value[CUTOFF];
    return result;
}

static void adopt(engine_settings *settings, const engine_medium *wanted) {
    const fog_layer_d layer = engine_medium_main_layer(wanted);
    const fog_fade_d fade = wanted->fade;
    double *value = settings->values;
    value[LINEAR_FOG] = fade.law == FOG_LAW_LINEAR;
    value[DENSITY] = fade.law == FOG_LAW_LINEAR ? 1 / (fade.end - fade.start) : layer.density;
    value[HEIGHT] = layer.base;
    value[FALLOFF] = layer.falloff;
    value[START] = fade.start;
    value[CUTOFF] = wanted->cutoff;
    value[MAX_OPACITY] = fade.max_opacity * wanted->strength;
}

static uint32_t traits(const engine_settings *settings) {
    const double *value = settings->values;
    return value[START] > 0 && value[FALLOFF] > 0 ? ENGINE_TRAIT_START_RESCALES : 0;
}

const engine_model engine_filament = {
    .name = "filament",
    .title = "Filament",
    .source = "google/filament, surface_fog.fs at commit 9a66f13a",
    .caveat = "The slope of linearFog was read in an unidentified copy of the source.",
    .unit = "m",
    .units_per_metre = 1,
    .up_axis = 'Y',
    .distance = "radial",
    .height_fog = "exponential, integrated",
    .departure = "the start distance rescales the integral; overflows deep in the fog",
    ENGINE_FORMULA_FIELDS,
    .fitted = ENGINE_BIT(DENSITY) | ENGINE_BIT(FALLOFF) | ENGINE_BIT(START),
    .unmodelled = "inScatteringStart inScatteringSize",
    .color_name = "color",
    .initial_color = {1, 1, 1},
    .medium = medium,
    .adopt = adopt,
    .mode_traits = traits,
};

#else

/* 0/0 when the camera is at the fog's height. The shader's saturate turns that into no fog. */
static real REAL(linear_slope)(const real *setting, real exponent) {
    if (setting[FALLOFF] <= FLT_EPSILON) {
        return setting[DENSITY];
    }
    return setting[DENSITY] * (exp(exponent) - exp(2 * exponent)) / -exponent;
}

static real REAL(formula)(const real *setting, real_ray ray) {
    if (ray.ray_length < setting[START] || ray.ray_length > setting[CUTOFF]) {
        return 1;
    }
    const real span = ray.ray_length - setting[START];
    const real exponent = -setting[FALLOFF] * (ray.height - setting[HEIGHT]);
    if (setting[LINEAR_FOG] != 0) {
        return 1 - REAL(saturate)(REAL(linear_slope)(setting, exponent) * span);
    }
    const real at_camera = setting[DENSITY] * exp(exponent);
    const real climb = setting[FALLOFF] * (ray.slope * ray.ray_length);
    const real mean = fabs(climb) > R(0.00125)
                          ? (at_camera - setting[DENSITY] * exp(exponent - climb)) / climb
                          : at_camera;
    const real opacity = 1 - exp(-mean * span);
    return 1 - (opacity > setting[MAX_OPACITY] ? setting[MAX_OPACITY] : opacity);
}

#endif
