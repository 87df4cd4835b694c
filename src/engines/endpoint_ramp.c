/* A shortcut for ground mist: exp2 distance fog, faded by a ramp at the fragment's own height. */
#ifndef ENGINE_FILE
#include "engines/laws.h"

enum { DENSITY, FALLOFF, BASE };

#define ENGINE_FILE "engines/endpoint_ramp.c"
#include "engines/instantiate.h"

static const engine_parameter parameters[] = {
    [DENSITY] = {"density", "1/length", 0.02, 0, INFINITY, 1e-4, 0.2, NULL},
    [FALLOFF] = {"falloff", "1/length", 0.1, -INFINITY, INFINITY, 0, 1, NULL},
    [BASE] = {"base", "length", 0, -INFINITY, INFINITY, -100, 100, NULL},
};

static engine_medium medium(const engine_settings *settings) {
    const double *value = settings->values;
    return engine_medium_of_layer(
        (fog_layer_d){value[DENSITY], value[FALLOFF], value[BASE], FOG_PROFILE_RAMP},
        "the true integral of the ramp profile");
}

static void adopt(engine_settings *settings, const engine_medium *wanted) {
    engine_ramp_adopt(&settings->values[DENSITY], engine_medium_main_layer(wanted));
}

const engine_model engine_endpoint_ramp = {
    .name = "endpoint-ramp",
    .title = "Shortcut: exp2 fog times a height ramp",
    .aliases = "ramp exp2-ramp height-ramp",
    .distance = "radial",
    .height_fog = "a ramp, at the end point",
    .departure = "ignores the fog that a ray passes through on its way",
    .follows_flags = true,
    ENGINE_SHORTCUT_FIELDS,
    ENGINE_FORMULA_FIELDS,
    .fitted = ENGINE_BIT(DENSITY) | ENGINE_BIT(FALLOFF) | ENGINE_BIT(BASE),
    .medium = medium,
    .adopt = adopt,
    .traits = ENGINE_TRAIT_ENDPOINT_HEIGHT,
};

#else

static real REAL(formula)(const real *setting, real_ray ray) {
    const real depth = setting[DENSITY] * ray.ray_length;
    const real height = ray.height + ray.slope * ray.ray_length;
    const real ramp = REAL(saturate)(setting[FALLOFF] * (setting[BASE] - height));
    return 1 - ramp * REAL(one_minus_exp)(depth * depth);
}

#endif
