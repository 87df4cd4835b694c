/* Godot 4's Environment fog: exponential or depth fog, and height fog. */
#ifndef ENGINE_FILE
#include "engines/laws.h"

enum { MODE, DENSITY, BEGIN, END, CURVE, HEIGHT, HEIGHT_DENSITY, ENERGY, SKY_AFFECT };
enum { MODE_EXPONENTIAL, MODE_DEPTH };

#define ENGINE_FILE "engines/godot.c"
#include "engines/instantiate.h"

static const char *const modes[] = {"Exponential exp 0", "Depth 1", NULL};

static const engine_parameter parameters[] = {
    [MODE] = {"fog_mode", "", MODE_EXPONENTIAL, 0, 1, 0, 1, modes},
    [DENSITY] = {"fog_density", "1/m (opacity in Depth mode)", 0.01, 0, INFINITY, 1e-4, 0.2, NULL},
    [BEGIN] = {"fog_depth_begin", "m", 10, 0, INFINITY, 0, 100, NULL},
    [END] = {"fog_depth_end", "m", 100, 0, INFINITY, 50, 4000, NULL},
    [CURVE] = {"fog_depth_curve", "", 1, 1e-3, INFINITY, 0.25, 4, NULL},
    [HEIGHT] = {"fog_height", "m", 0, -INFINITY, INFINITY, -100, 100, NULL},
    [HEIGHT_DENSITY] = {"fog_height_density", "1/m", 0, -INFINITY, INFINITY, 0, 1, NULL},
    [ENERGY] = {"fog_light_energy", "", 1, 0, INFINITY, 0, 16, NULL},
    [SKY_AFFECT] = {"fog_sky_affect", "", 1, 0, 1, 0, 1, NULL},
};

/* A ramp this steep, a micrometre from clear to full, is a layer with a sharp edge. */
static const double sharp_edge = 1e6;

static engine_medium distance_medium(const engine_settings *settings) {
    const double *value = settings->values;
    if (value[MODE] == MODE_EXPONENTIAL) {
        return engine_medium_of_law(FOG_LAW_EXP, value[DENSITY], 0, 0,
                                    "uniform fog of extinction fog_density");
    }
    const double end = value[END] > 0 ? value[END] : settings->far_plane;
    engine_medium result = engine_medium_of_law(
        FOG_LAW_SMOOTHSTEP, 0, fmin(value[BEGIN], end - 0.001), end,
        "the smoothstep law on radial distance, shaped by fog_density and fog_depth_curve");
    result.strength = value[DENSITY];
    result.curve = value[CURVE];
    return result;
}

/* The height term is exact for a uniform layer that is seen from straight above. */
static engine_medium medium(const engine_settings *settings) {
    const double height_density = settings->values[HEIGHT_DENSITY];
    engine_medium result = distance_medium(settings);
    if (height_density != 0) {
        result.layers[result.layer_count++] =
            (fog_layer_d){fabs(height_density), copysign(sharp_edge, height_density),
                          settings->values[HEIGHT], FOG_PROFILE_RAMP};
        result.layers_from_camera = result.fade.law != FOG_LAW_EXP;
        result.words = "the distance fog, and a uniform layer of extinction fog_height_density "
                       "that ends at fog_height";
    }
    return result;
}

/* The sharp layer that holds as much fog as the given one does. */
static void adopt_height_fog(double *value, fog_layer_d layer) {
    const double reach = layer.profile == FOG_PROFILE_RAMP ? -0.5 : 1;
    value[HEIGHT] = layer.base + (fabs(layer.falloff) < sharp_edge ? reach / layer.falloff : 0);
    value[HEIGHT_DENSITY] = copysign(layer.density, layer.falloff);
}

static void adopt(engine_settings *settings, const engine_medium *wanted) {
    double *value = settings->values;
    const fog_fade_d fade =
        engine_nearest_law(wanted, ENGINE_BIT(FOG_LAW_EXP) | ENGINE_BIT(FOG_LAW_SMOOTHSTEP));
    if (fade.law == FOG_LAW_EXP) {
        value[MODE] = MODE_EXPONENTIAL;
        value[DENSITY] = wanted->fade.density;
    } else {
        value[MODE] = MODE_DEPTH;
        value[DENSITY] = wanted->strength * fade.max_opacity;
        value[BEGIN] = fade.start;
        value[END] = fade.end;
        value[CURVE] = wanted->curve;
    }
    value[HEIGHT_DENSITY] = 0;
    for (size_t i = wanted->layer_count; i-- > 0;) {
        if (wanted->layers[i].falloff != 0) {
            adopt_height_fog(value, wanted->layers[i]);
        } else if (fade.law == FOG_LAW_EXP) {
            value[DENSITY] += wanted->layers[i].density;
        }
    }
}

static uint32_t traits(const engine_settings *settings) {
    return settings->values[HEIGHT_DENSITY] != 0 ? ENGINE_TRAIT_ENDPOINT_HEIGHT : 0;
}

static float sky_transmittance(const engine_settings *settings, const engine_ray *ray) {
    (void)ray;
    return 1 - (float)settings->values[SKY_AFFECT];
}

/* Godot overwrites fog_density when the mode changes. */
static void settle(engine_settings *settings, const bool *is_set) {
    if (!is_set[DENSITY]) {
        settings->values[DENSITY] =
            settings->values[MODE] == MODE_DEPTH ? 1 : parameters[DENSITY].initial;
    }
}

const engine_model engine_godot = {
    .name = "godot",
    .title = "Godot 4",
    .aliases = "godot4",
    .source = "godotengine/godot, scene_forward_clustered.glsl at commit 000ae031",
    .caveat = "The commit is not a release tag. Forward+ also rounds opacity to 16 bits.",
    .unit = "m",
    .units_per_metre = 1,
    .up_axis = 'Y',
    .distance = "radial",
    .height_fog = "at the end point",
    .departure = "height fog ignores the path and the camera, and is combined by maximum",
    ENGINE_FORMULA_FIELDS,
    .fitted = ENGINE_BIT(DENSITY) | ENGINE_BIT(BEGIN) | ENGINE_BIT(END) | ENGINE_BIT(CURVE) |
              ENGINE_BIT(HEIGHT) | ENGINE_BIT(HEIGHT_DENSITY),
    .unmodelled = "fog_sun_scatter fog_aerial_perspective",
    .sky_setting = "fog_sky_affect",
    .color_name = "fog_light_color",
    .color_gain = "fog_light_energy",
    .color_is_srgb = true,
    .initial_color = {0.518, 0.553, 0.608},
    .medium = medium,
    .adopt = adopt,
    .mode_traits = traits,
    .sky_transmittance = sky_transmittance,
    .settle = settle,
};

#else

static real REAL(distance_opacity)(const real *setting, real_ray ray) {
    if (setting[MODE] == MODE_EXPONENTIAL) {
        return 1 - exp(-fmax(setting[DENSITY] * ray.ray_length, R(0.0)));
    }
    const real end = setting[END] > 0 ? setting[END] : ray.far_plane;
    const real begin = fmin(setting[BEGIN], end - R(0.001));
    return setting[DENSITY] * pow(REAL(smoothstep)(begin, end, ray.ray_length), setting[CURVE]);
}

static real REAL(formula)(const real *setting, real_ray ray) {
    const real opacity = REAL(distance_opacity)(setting, ray);
    if (fabs(setting[HEIGHT_DENSITY]) < (real)1e-4) {
        return 1 - opacity;
    }
    const real depth_in_fog = setting[HEIGHT] - (ray.height + ray.slope * ray.ray_length);
    return 1 - fmax(opacity, 1 - exp(-fmax(setting[HEIGHT_DENSITY] * depth_in_fog, R(0.0))));
}

#endif
