/* Unity's Universal Render Pipeline. */
#ifndef ENGINE_FILE
#define ENGINE_FILE "engines/unity_urp.c"
#include "engines/instantiate.h"

static const char *const modes[] = {"Exponential exp", "ExponentialSquared exp2", "Linear", NULL};

static const engine_parameter parameters[] = {
    [ENGINE_LAW] = {"fogMode", "", FOG_LAW_EXP2, 0, 2, 0, 2, modes},
    [ENGINE_DENSITY] = {"fogDensity", "1/m", 0.01, 0, INFINITY, 1e-4, 0.2, NULL},
    [ENGINE_START] = {"fogStartDistance", "m", 0, -INFINITY, INFINITY, 0, 100, NULL},
    [ENGINE_END] = {"fogEndDistance", "m", 300, -INFINITY, INFINITY, 100, 5000, NULL},
};

static engine_medium medium(const engine_settings *settings) {
    engine_medium result = engine_law_medium(settings);
    result.density_scale = result.fade.law == FOG_LAW_EXP ? sqrt(M_LN2) : 1;
    return result;
}

static uint32_t traits(const engine_settings *settings) {
    (void)settings;
    return ENGINE_TRAIT_PLANAR;
}

const engine_model engine_unity_urp = {
    .name = "unity-urp",
    .title = "Unity URP",
    .aliases = "urp",
    .source = "Unity-Technologies/Graphics, DistanceFog.hlsl at commit 01597b33",
    .caveat = "The factor 0.8326 in Exponential mode is unconfirmed: it follows from the shader's "
              "text and Unity's comments, and has not been measured. So are the defaults.",
    .unit = "m",
    .units_per_metre = 1,
    .up_axis = 'Y',
    .distance = "planar, from the near plane",
    .height_fog = "none",
    .departure = "planar; Exponential mode appears to give 0.83 of the nominal density",
    .parameters = parameters,
    .parameter_count = ENGINE_COUNT(parameters),
    .transmittance = transmittance,
    .precise_transmittance = precise_transmittance,
    .fitted = ENGINE_LAW_FITTED,
    .color_name = "fogColor",
    .color_is_srgb = true,
    .initial_color = {0.5, 0.5, 0.5},
    .medium = medium,
    .adopt = engine_law_adopt,
    .traits = traits,
};

#else

/* Both exponential modes take the constant that is meant for the squared one. */
static real REAL(formula)(const real *setting, real_ray ray) {
    const real coordinate = fmax(ray.view_depth - ray.near_plane, R(0.0));
    if (setting[ENGINE_LAW] == FOG_LAW_LINEAR) {
        return REAL(classic_law)(setting, coordinate);
    }
    const real scaled = setting[ENGINE_DENSITY] / sqrt(log(R(2.0))) * coordinate;
    return exp2(setting[ENGINE_LAW] == FOG_LAW_EXP ? -scaled : -scaled * scaled);
}

#endif
