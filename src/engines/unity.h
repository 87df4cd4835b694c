/* The scene fog settings, which Unity's built-in pipeline and URP share. */
#ifndef FOGMATH_ENGINES_UNITY_H
#define FOGMATH_ENGINES_UNITY_H

#include "engines/laws.h"

#include <math.h>

static const char *const unity_modes[] = {"Exponential exp", "ExponentialSquared exp2", "Linear",
                                          NULL};

// clang-format off
#define UNITY_PARAMETERS \
    [ENGINE_LAW] = {"fogMode", "", FOG_LAW_EXP2, 0, 2, 0, 2, unity_modes}, \
    [ENGINE_DENSITY] = {"fogDensity", "1/m", 0.01, 0, INFINITY, 1e-4, 0.2, NULL}, \
    [ENGINE_START] = {"fogStartDistance", "m", 0, -INFINITY, INFINITY, 0, 100, NULL}, \
    [ENGINE_END] = {"fogEndDistance", "m", 300, -INFINITY, INFINITY, 100, 5000, NULL}
// clang-format on

#define UNITY_FIELDS                                                                               \
    .unit = "m", .units_per_metre = 1, .up_axis = 'Y', .distance = "planar, from the near plane",  \
    .height_fog = "none", .fitted = ENGINE_LAW_FITTED, .color_name = "fogColor",                   \
    .color_is_srgb = true, .initial_color = {0.5, 0.5, 0.5}, .adopt = engine_law_adopt

#endif
