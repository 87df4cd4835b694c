/* Unreal Engine's exponential height fog. */
#ifndef ENGINE_FILE
#include "engines/base2.h"
#include "engines/laws.h"

enum { DENSITY, FALLOFF, HEIGHT, DENSITY_2, FALLOFF_2, OFFSET_2, MAX_OPACITY, START, CUTOFF };

#define ENGINE_FILE "engines/unreal.c"
#include "engines/instantiate.h"

static const engine_parameter parameters[] = {
    [DENSITY] = {"FogDensity", "1/(1000 cm)", 0.02, 0, INFINITY, 1e-3, 0.05, NULL},
    [FALLOFF] = {"FogHeightFalloff", "1/(1000 cm)", 0.2, 0, INFINITY, 1e-3, 2, NULL},
    [HEIGHT] = {"Location.Z", "cm", 0, -INFINITY, INFINITY, -1e4, 1e4, NULL},
    [DENSITY_2] = {"SecondFogData.FogDensity", "1/(1000 cm)", 0, 0, INFINITY, 0, 0.05, NULL},
    [FALLOFF_2] = {"SecondFogData.FogHeightFalloff", "1/(1000 cm)", 0.2, 0, INFINITY, 1e-3, 2,
                   NULL},
    [OFFSET_2] = {"SecondFogData.FogHeightOffset", "cm", 0, -INFINITY, INFINITY, -1e4, 1e4, NULL},
    [MAX_OPACITY] = {"FogMaxOpacity", "", 1, 0, 1, 0, 1, NULL},
    [START] = {"StartDistance", "cm", 0, 0, INFINITY, 0, 5000, NULL},
    [CUTOFF] = {"FogCutoffDistance", "cm", 0, 0, INFINITY, 1e5, 2e7, NULL},
};

static engine_medium medium(const engine_settings *settings) {
    const double *value = settings->values;
    engine_medium result = engine_medium_of_layer(
        engine_base2_layer(value[DENSITY], value[FALLOFF], value[HEIGHT]), ENGINE_BASE2_WORDS);
    if (value[DENSITY_2] > 0) {
        result.layers[result.layer_count++] =
            engine_base2_layer(value[DENSITY_2], value[FALLOFF_2], value[HEIGHT] + value[OFFSET_2]);
    }
    result.fade.start = value[START];
    result.fade.max_opacity = value[MAX_OPACITY];
    result.cutoff = value[CUTOFF] > 0 ? value[CUTOFF] : INFINITY;
    return result;
}

static void adopt(engine_settings *settings, const engine_medium *wanted) {
    double *value = settings->values;
    engine_base2_adopt(&value[DENSITY], engine_medium_main_layer(wanted));
    const size_t second = wanted->fade.law == FOG_LAW_EXP ? 1 : 0;
    value[DENSITY_2] = 0;
    if (second < wanted->layer_count) {
        engine_base2_adopt(&value[DENSITY_2], wanted->layers[second]);
        value[OFFSET_2] -= value[HEIGHT];
    }
    value[START] = wanted->fade.start;
    value[MAX_OPACITY] = wanted->fade.max_opacity * wanted->strength;
    value[CUTOFF] = isinf(wanted->cutoff) ? 0 : wanted->cutoff;
}

const engine_model engine_unreal = {
    .name = "unreal",
    .title = "Unreal Engine",
    .aliases = "ue ue4 ue5 unreal-engine unreal4 unreal5",
    .source = "Epic's documentation for names and ranges; Ubpa/ExponentialHeightFog, a public port "
              "of 4.22, for the formula",
    .caveat = "Second-hand, and of version 4.22. The division of density and falloff by 1000 is "
              "unconfirmed: it is taken from Flax.",
    .unit = "cm",
    .units_per_metre = 100,
    .up_axis = 'Z',
    .distance = "radial",
    .height_fog = "two exponential layers, integrated",
    .departure = "extinction is 0.48 of nominal; the exponent is clamped on long descents",
    ENGINE_BASE2_FAULT,
    ENGINE_FORMULA_FIELDS,
    .fitted = ENGINE_BIT(DENSITY) | ENGINE_BIT(FALLOFF) | ENGINE_BIT(DENSITY_2) |
              ENGINE_BIT(FALLOFF_2) | ENGINE_BIT(START),
    .documented = ENGINE_BIT(FALLOFF) | ENGINE_BIT(FALLOFF_2) | ENGINE_BIT(CUTOFF),
    .unmodelled = "DirectionalInscatteringLuminance DirectionalInscatteringColor "
                  "DirectionalInscatteringExponent "
                  "DirectionalInscatteringStartDistance EndDistance",
    .color_name = "FogInscatteringLuminance",
    .color_alias = "FogInscatteringColor",
    .initial_color = {0.447, 0.639, 1},
    .medium = medium,
    .adopt = adopt,
    .traits = ENGINE_TRAIT_BASE_2,
};

#else

/* A layer's mean density over the part of the ray that starts `above` its height and then rises. */
static real REAL(mean_density)(const real *layer, real above, real rise, bool has_start) {
    const real falloff = layer[FALLOFF] / 1000;
    const real exponent = has_start ? fmax(falloff * above, R(-127.0)) : falloff * above;
    return layer[DENSITY] / 1000 * exp2(-exponent) * REAL(base2_mean)(falloff * rise);
}

static real REAL(formula)(const real *setting, real_ray ray) {
    if (setting[CUTOFF] > 0 && ray.ray_length > setting[CUTOFF]) {
        return 1;
    }
    const bool has_start = setting[START] > 0;
    const real span = ray.ray_length - setting[START];
    const real above = ray.height + ray.slope * setting[START] - setting[HEIGHT];
    const real rise = ray.slope * span;
    real density = REAL(mean_density)(&setting[DENSITY], above, rise, has_start);
    if (setting[DENSITY_2] > 0) {
        density +=
            REAL(mean_density)(&setting[DENSITY_2], above - setting[OFFSET_2], rise, has_start);
    }
    return fmax(REAL(saturate)(exp2(-density * span)), 1 - setting[MAX_OPACITY]);
}

#endif
