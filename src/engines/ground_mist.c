/* The usual shortcut for ground mist: exp2 distance fog, times exp fog of a second density that a
 * ramp at the fragment's own height scales. */
#ifndef ENGINE_FILE
enum { DENSITY, MIST_DENSITY, FALLOFF, BASE };

#define ENGINE_FILE "engines/ground_mist.c"
#include "engines/instantiate.h"

static const engine_parameter parameters[] = {
    [DENSITY] = {"density", "1/length", 0.13, 0, INFINITY, 1e-4, 0.2, NULL},
    [MIST_DENSITY] = {"mist_density", "1/length", 0.5, 0, INFINITY, 1e-4, 1, NULL},
    [FALLOFF] = {"falloff", "1/length", 1, -INFINITY, INFINITY, 0, 1, NULL},
    [BASE] = {"base", "length", 1, -INFINITY, INFINITY, -100, 100, NULL},
};

static engine_medium medium(const engine_settings *settings) {
    const double *value = settings->values;
    engine_medium result = engine_medium_of_layer(
        (fog_layer_d){value[MIST_DENSITY], value[FALLOFF], value[BASE], FOG_PROFILE_RAMP},
        "the exp2 law, times the true integral of the mist's ramp");
    if (value[DENSITY] > 0) {
        result.fade.law = FOG_LAW_EXP2;
        result.fade.density = value[DENSITY];
    }
    return result;
}

/* The first layer is the mist. */
static void adopt(engine_settings *settings, const engine_medium *wanted) {
    double *value = settings->values;
    const bool has_law = wanted->fade.law != FOG_LAW_EXP;
    value[DENSITY] = has_law ? engine_medium_main_layer(wanted).density : 0;
    value[MIST_DENSITY] = 0;
    if (wanted->layer_count > 0) {
        engine_ramp_adopt(&value[MIST_DENSITY], wanted->layers[0]);
    }
}

const engine_model engine_ground_mist = {
    .name = "ground-mist",
    .title = "Shortcut: exp2 fog and a ramp of mist",
    .aliases = "mist",
    .distance = "radial",
    .height_fog = "a ramp with its own density, at the end point",
    .departure = "the mist at the surface stands for the whole ray's",
    ENGINE_SHORTCUT_FIELDS,
    ENGINE_FORMULA_FIELDS,
    .fitted =
        ENGINE_BIT(DENSITY) | ENGINE_BIT(MIST_DENSITY) | ENGINE_BIT(FALLOFF) | ENGINE_BIT(BASE),
    .traits = ENGINE_TRAIT_ENDPOINT_HEIGHT,
    .medium = medium,
    .adopt = adopt,
};

#else

static real REAL(formula)(const real *setting, real_ray ray) {
    const real depth = setting[DENSITY] * ray.ray_length;
    const real height = ray.height + ray.slope * ray.ray_length;
    const real ramp = REAL(saturate)(setting[FALLOFF] * (setting[BASE] - height));
    return exp(-depth * depth) * exp(-setting[MIST_DENSITY] * ramp * ray.ray_length);
}

#endif
