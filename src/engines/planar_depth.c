/* A shortcut: the post pass that takes the linearised depth buffer for distance. */
#ifndef ENGINE_FILE
#define ENGINE_FILE "engines/planar_depth.c"
#include "engines/instantiate.h"

static const char *const laws[] = {"exp", "exp2", "linear", NULL};

static const engine_parameter parameters[] = {
    [ENGINE_LAW] = {"law", "", FOG_LAW_EXP, 0, 2, 0, 2, laws},
    [ENGINE_DENSITY] = {"density", "1/length", 0.02, 0, INFINITY, 1e-4, 0.2, NULL},
    [ENGINE_START] = {"start", "length", 0, -INFINITY, INFINITY, 0, 100, NULL},
    [ENGINE_END] = {"end", "length", 100, -INFINITY, INFINITY, 100, 5000, NULL},
};

static engine_medium medium(const engine_settings *settings) {
    engine_medium result = engine_law_medium(settings);
    result.fade.start = settings->values[ENGINE_START];
    return result;
}

static void adopt(engine_settings *settings, const engine_medium *wanted) {
    engine_law_adopt(settings, wanted);
    settings->values[ENGINE_START] = wanted->fade.start;
}

const engine_model engine_planar_depth = {
    .name = "planar-depth",
    .title = "Shortcut: a post pass on planar depth",
    .aliases = "planar post-pass planar-post-pass",
    .distance = "planar",
    .height_fog = "none",
    .departure = "too little fog off the view axis, so fog swims as the camera turns",
    .follows_flags = true,
    ENGINE_SHORTCUT_FIELDS,
    ENGINE_FORMULA_FIELDS,
    .fitted = ENGINE_LAW_FITTED,
    .medium = medium,
    .adopt = adopt,
    .traits = ENGINE_TRAIT_PLANAR,
};

#else

static real REAL(formula)(const real *setting, real_ray ray) {
    const real start = setting[ENGINE_LAW] == FOG_LAW_LINEAR ? 0 : setting[ENGINE_START];
    return REAL(classic_law)(setting, fmax(ray.view_depth - start, R(0.0)));
}

#endif
