/* Unity's Universal Render Pipeline. */
#ifndef ENGINE_FILE
#include "engines/unity.h"

#define ENGINE_FILE "engines/unity_urp.c"
#include "engines/instantiate.h"

static const engine_parameter parameters[] = {
    UNITY_PARAMETERS,
};

static engine_medium medium(const engine_settings *settings) {
    engine_medium result = engine_law_medium(settings);
    result.density_scale = result.fade.law == FOG_LAW_EXP ? sqrt(M_LN2) : 1;
    return result;
}

const engine_model engine_unity_urp = {
    .name = "unity-urp",
    .title = "Unity URP",
    .aliases = "urp",
    .source = "Unity-Technologies/Graphics, DistanceFog.hlsl at commit 01597b33",
    .caveat = "The factor 0.8326 in Exponential mode is unconfirmed: it follows from the shader's "
              "text and Unity's comments, and has not been measured. So are the defaults.",
    .departure = "planar; Exponential mode appears to give 0.83 of the nominal density",
    UNITY_FIELDS,
    ENGINE_FORMULA_FIELDS,
    .medium = medium,
    .traits = ENGINE_TRAIT_PLANAR,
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
