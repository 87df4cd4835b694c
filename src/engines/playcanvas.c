/* PlayCanvas. Its distance is window depth times clip w, so it runs from the near plane. */
#ifndef ENGINE_FILE
#define ENGINE_FILE "engines/playcanvas.c"
#include "engines/instantiate.h"

static const char *const types[] = {"FOG_EXP exp", "FOG_EXP2 exp2", "FOG_LINEAR linear", NULL};

static const engine_parameter parameters[] = {
    [ENGINE_LAW] = {"type", "", FOG_LAW_LINEAR, 0, 2, 0, 2, types},
    [ENGINE_DENSITY] = {"density", "1/length", 0, 0, INFINITY, 1e-4, 0.2, NULL},
    [ENGINE_START] = {"start", "length", 1, -INFINITY, INFINITY, 0, 100, NULL},
    [ENGINE_END] = {"end", "length", 1000, -INFINITY, INFINITY, 100, 5000, NULL},
};

/* Linear fog has no density, so one that is given tells that it is not meant. */
static void settle(engine_settings *settings, const bool *is_set) {
    if (!is_set[ENGINE_LAW] && is_set[ENGINE_DENSITY]) {
        settings->values[ENGINE_LAW] = FOG_LAW_EXP;
    }
}

const engine_model engine_playcanvas = {
    .name = "playcanvas",
    .title = "PlayCanvas",
    .source = "playcanvas 2.24.3, the shader chunk fogPS and FogParams",
    .caveat =
        "For a perspective camera and the default gamma correction. The default type is no fog.",
    .run = "2.24.3",
    .units_per_metre = 1,
    .up_axis = 'Y',
    .distance = "planar, from the near plane",
    .height_fog = "none",
    .departure = "planar; takes the power 2.2 for sRGB",
    ENGINE_FORMULA_FIELDS,
    .fitted = ENGINE_LAW_FITTED,
    .traits = ENGINE_TRAIT_PLANAR | ENGINE_TRAIT_GAMMA_BLEND | ENGINE_TRAIT_CLEAR_SKY,
    .color_name = "color",
    .color_is_srgb = true,
    .medium = engine_law_medium,
    .adopt = engine_law_adopt,
    .settle = settle,
};

#else

static real REAL(formula)(const real *setting, real_ray ray) {
    const real beyond_near = fmax(ray.view_depth - ray.near_plane, R(0.0));
    return REAL(classic_law)(setting, beyond_near / (1 - ray.near_plane / ray.far_plane));
}

#endif
