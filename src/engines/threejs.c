/* three.js: Fog, FogExp2, and the height fog of its node materials. */
#ifndef ENGINE_FILE
#include "engines/laws.h"

enum { TYPE, DENSITY, NEAR, FAR, HEIGHT, TARGET, RENDERER };
enum { TYPE_EXP2, TYPE_RANGE, TYPE_HEIGHT, TYPE_EXP2_NODE, TYPE_RANGE_NODE };
enum { TARGET_CANVAS, TARGET_LINEAR };
enum { RENDERER_WEBGL, RENDERER_NODES };

#define ENGINE_FILE "engines/threejs.c"
#include "engines/instantiate.h"

static const char *const types[] = {
    "FogExp2 exp2",     "Fog linear smoothstep", "exponentialHeightFogFactor height",
    "densityFogFactor", "rangeFogFactor",        NULL};
static const char *const renderers[] = {"WebGLRenderer webgl", "WebGPURenderer webgpu node", NULL};
static const char *const targets[] = {"canvas", "render-target linear", NULL};

static const engine_parameter parameters[] = {
    [TYPE] = {"type", "", TYPE_EXP2, 0, 4, 0, 4, types},
    [DENSITY] = {"density", "1/length", 0.00025, 0, INFINITY, 1e-4, 0.2, NULL},
    [NEAR] = {"near", "length", 1, -INFINITY, INFINITY, 0, 100, NULL},
    [FAR] = {"far", "length", 1000, -INFINITY, INFINITY, 100, 5000, NULL},
    [HEIGHT] = {"height", "length", 0, -INFINITY, INFINITY, -100, 100, NULL},
    [TARGET] = {"target", "", TARGET_CANVAS, 0, 1, 0, 1, targets},
    [RENDERER] = {"renderer", "", RENDERER_WEBGL, 0, 1, 0, 1, renderers},
};

/* The height factor's density grows with depth without limit: a ramp deeper than any scene. */
static const double ramp_depth = 1e6;

static engine_medium medium(const engine_settings *settings) {
    const double *value = settings->values;
    if (value[TYPE] == TYPE_HEIGHT) {
        return engine_medium_of_layer(
            (fog_layer_d){value[DENSITY] * ramp_depth, 1 / ramp_depth, value[HEIGHT],
                          FOG_PROFILE_RAMP},
            "the integral of an extinction that is density times the depth below height");
    }
    if (value[TYPE] == TYPE_EXP2 || value[TYPE] == TYPE_EXP2_NODE) {
        return engine_medium_of_law(FOG_LAW_EXP2, value[DENSITY], 0, 0,
                                    "the exp2 law on radial distance");
    }
    return engine_medium_of_law(FOG_LAW_SMOOTHSTEP, 0, value[NEAR], value[FAR],
                                "the smoothstep law on radial distance");
}

/* Only node materials have the height factor, so it is kept where chosen but never picked. */
static void adopt(engine_settings *settings, const engine_medium *wanted) {
    double *value = settings->values;
    const fog_layer_d layer = engine_medium_main_layer(wanted);
    const fog_fade_d fade =
        engine_nearest_law(wanted, ENGINE_BIT(FOG_LAW_EXP2) | ENGINE_BIT(FOG_LAW_SMOOTHSTEP));
    if (value[TYPE] == TYPE_HEIGHT && layer.falloff > 0) {
        const bool is_ramp = layer.profile == FOG_PROFILE_RAMP;
        value[DENSITY] = layer.density * layer.falloff * (is_ramp ? 1 : 0.5);
        value[HEIGHT] = layer.base + (is_ramp ? 0 : 2 / layer.falloff);
    } else if (fade.law == FOG_LAW_EXP2) {
        value[TYPE] = TYPE_EXP2;
        value[DENSITY] = fade.density;
    } else {
        value[TYPE] = TYPE_RANGE;
        value[NEAR] = fade.start;
        value[FAR] = fade.end;
    }
}

/* Node materials fog their output before it is encoded, wherever they draw. */
static uint32_t traits(const engine_settings *settings) {
    const double *value = settings->values;
    const bool is_node = value[TYPE] >= TYPE_HEIGHT || value[RENDERER] == RENDERER_NODES;
    return (value[TYPE] == TYPE_HEIGHT ? ENGINE_TRAIT_ENDPOINT_HEIGHT : 0) |
           (value[TARGET] == TARGET_CANVAS && !is_node ? ENGINE_TRAIT_ENCODED_BLEND : 0);
}

/* Each class has its own arguments, so those tell which one is meant. */
static void settle(engine_settings *settings, const bool *is_set) {
    if (!is_set[TYPE] && is_set[HEIGHT]) {
        settings->values[TYPE] = TYPE_HEIGHT;
    } else if (!is_set[TYPE] && (is_set[NEAR] || is_set[FAR])) {
        settings->values[TYPE] = TYPE_RANGE;
    }
}

const engine_model engine_threejs = {
    .name = "threejs",
    .title = "three.js",
    .aliases = "three",
    .source = "three 0.188.0, fog_fragment.glsl.js and nodes/fog/Fog.js",
    .run = "0.188.0",
    .units_per_metre = 1,
    .up_axis = 'Y',
    .distance = "planar",
    .height_fog = "at the end point (node materials)",
    .departure =
        "planar; \"linear\" is a smoothstep; WebGLRenderer's canvas blends encoded colours",
    ENGINE_FORMULA_FIELDS,
    .fitted = ENGINE_BIT(DENSITY) | ENGINE_BIT(NEAR) | ENGINE_BIT(FAR) | ENGINE_BIT(HEIGHT),
    .color_name = "color",
    .color_is_srgb = true,
    .initial_color = {1, 1, 1},
    .medium = medium,
    .adopt = adopt,
    .traits = ENGINE_TRAIT_PLANAR | ENGINE_TRAIT_CLEAR_SKY,
    .mode_traits = traits,
    .settle = settle,
};

#else

static real REAL(formula)(const real *setting, real_ray ray) {
    if (setting[TYPE] == TYPE_RANGE || setting[TYPE] == TYPE_RANGE_NODE) {
        return 1 - REAL(smoothstep)(setting[NEAR], setting[FAR], ray.view_depth);
    }
    const real below = fmax(setting[HEIGHT] - (ray.height + ray.slope * ray.ray_length), R(0.0));
    const real depth =
        setting[DENSITY] * ray.view_depth * (setting[TYPE] == TYPE_HEIGHT ? below : 1);
    return exp(-depth * depth);
}

#endif
