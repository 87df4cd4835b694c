/* Babylon.js. Its PBR materials decode the fog factor as if it were a colour. */
#ifndef ENGINE_FILE
#include "engines/laws.h"

enum { MATERIAL = ENGINE_LAW_SETTINGS, EXACT_SRGB };
enum { MATERIAL_STANDARD, MATERIAL_PBR };

#define ENGINE_FILE "engines/babylon.c"
#include "engines/instantiate.h"

static const char *const modes[] = {"FOGMODE_EXP exp exponential", "FOGMODE_EXP2 exp2",
                                    "FOGMODE_LINEAR linear", NULL};
static const char *const materials[] = {"Standard StandardMaterial", "PBR PBRMaterial", NULL};

static const engine_parameter parameters[] = {
    [ENGINE_LAW] = {"fogMode", "", FOG_LAW_EXP, 0, 2, 0, 2, modes},
    [ENGINE_DENSITY] = {"fogDensity", "1/length", 0.1, 0, INFINITY, 1e-4, 0.2, NULL},
    [ENGINE_START] = {"fogStart", "length", 0, -INFINITY, INFINITY, 0, 100, NULL},
    [ENGINE_END] = {"fogEnd", "length", 1000, -INFINITY, INFINITY, 100, 5000, NULL},
    [MATERIAL] = {"material", "", MATERIAL_STANDARD, 0, 1, 0, 1, materials},
    [EXACT_SRGB] = {"useExactSrgbConversions", "", 0, 0, 1, 0, 1, engine_booleans},
};

static engine_medium medium(const engine_settings *settings) {
    engine_medium result = engine_law_medium(settings);
    if (settings->values[MATERIAL] == MATERIAL_PBR && result.fade.law != FOG_LAW_LINEAR) {
        result.density_scale = result.fade.law == FOG_LAW_EXP ? 2.2 : sqrt(2.2);
    }
    return result;
}

static uint32_t traits(const engine_settings *settings) {
    const uint32_t pbr = settings->values[EXACT_SRGB] == 0 ? ENGINE_TRAIT_GAMMA_BLEND : 0;
    return settings->values[MATERIAL] == MATERIAL_STANDARD ? ENGINE_TRAIT_ENCODED_BLEND : pbr;
}

const engine_model engine_babylon = {
    .name = "babylon",
    .title = "Babylon.js",
    .aliases = "babylonjs",
    .source = "@babylonjs/core 9.37.1, fogFragmentDeclaration.js and fogFragment.js",
    .run = "9.37.1",
    .units_per_metre = 1,
    .up_axis = 'Y',
    .distance = "radial",
    .height_fog = "none",
    .departure = "PBR raises transmittance to the power 2.2; Standard blends encoded colours",
    ENGINE_FORMULA_FIELDS,
    .fitted = ENGINE_LAW_FITTED,
    .color_name = "fogColor",
    .color_is_srgb = true,
    .initial_color = {0.2, 0.2, 0.3},
    .medium = medium,
    .adopt = engine_law_adopt,
    .traits = ENGINE_TRAIT_CLEAR_SKY,
    .mode_traits = traits,
};

#else

static real REAL(fog_factor)(const real *setting, real distance) {
    if (setting[ENGINE_LAW] == FOG_LAW_LINEAR) {
        return REAL(classic_law)(setting, distance);
    }
    const real depth = setting[ENGINE_DENSITY] * distance;
    return 1 / pow(R(2.71828), setting[ENGINE_LAW] == FOG_LAW_EXP ? depth : depth * depth);
}

static real REAL(formula)(const real *setting, real_ray ray) {
    const real factor = REAL(fog_factor)(setting, ray.ray_length);
    if (setting[MATERIAL] == MATERIAL_STANDARD) {
        return factor;
    }
    if (setting[EXACT_SRGB] == 0) {
        return pow(factor, R(2.2));
    }
    return factor <= R(0.04045) ? factor / R(12.92) : pow((factor + R(0.055)) / R(1.055), R(2.4));
}

#endif
