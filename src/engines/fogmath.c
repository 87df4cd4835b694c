/* This library's own header, so that it can be checked, plotted and converted like any engine. */
#include "engines/laws.h"

#include <fogmath/fogmath.h>
#include <math.h>

/* The first four repeat for each layer. */
enum { DENSITY, FALLOFF, BASE, PROFILE, PER_LAYER, LAYERS = 3 };
enum { LAW = LAYERS * PER_LAYER, START, END, MAX_OPACITY, PLANET_RADIUS };

static const char *const profiles[] = {"exponential", "capped", "ramp", NULL};
static const char *const laws[] = {"exp", "exp2", "linear", "smoothstep", NULL};

// clang-format off
#define LAYER(prefix, density, falloff) \
    {prefix "density", "1/length", density, 0, INFINITY, 1e-4, 0.2, NULL}, \
    {prefix "falloff", "1/length", falloff, -INFINITY, INFINITY, 0, 1, NULL}, \
    {prefix "base", "length", 0, -INFINITY, INFINITY, -100, 100, NULL}, \
    {prefix "profile", "", FOG_PROFILE_EXPONENTIAL, 0, 2, 0, 2, profiles}
// clang-format on

static const engine_parameter parameters[] = {
    LAYER("", 0.02, 0),
    LAYER("layer2.", 0, 0),
    LAYER("layer3.", 0, 0),
    [LAW] = {"law", "", FOG_LAW_EXP, 0, 3, 0, 3, laws},
    [START] = {"start", "length", 0, 0, INFINITY, 0, 100, NULL},
    [END] = {"end", "length", 100, 0, INFINITY, 100, 5000, NULL},
    [MAX_OPACITY] = {"max_opacity", "", 1, 0, 1, 0, 1, NULL},
    [PLANET_RADIUS] = {"planet_radius", "length", INFINITY, 1e-30, INFINITY, INFINITY, INFINITY,
                       NULL},
};

static fog_layer_d layer_at(const double *value) {
    return (fog_layer_d){value[DENSITY], value[FALLOFF], value[BASE], (fog_profile)value[PROFILE]};
}

static engine_medium medium(const engine_settings *settings) {
    const double *value = settings->values;
    engine_medium result = engine_medium_of_law((fog_law)value[LAW], value[DENSITY], value[START],
                                                value[END], "the exact result for the same fog");
    if (value[LAW] == FOG_LAW_EXP) {
        result.layers[0] = layer_at(value);
    }
    for (size_t first = PER_LAYER; first < LAW; first += PER_LAYER) {
        if (value[first + DENSITY] > 0) {
            result.layers[result.layer_count++] = layer_at(&value[first]);
        }
    }
    result.fade.start = value[START];
    result.fade.max_opacity = value[MAX_OPACITY];
    result.planet_radius = value[PLANET_RADIUS];
    return result;
}

static void adopt(engine_settings *settings, const engine_medium *wanted) {
    double *value = settings->values;
    size_t next = wanted->fade.law == FOG_LAW_EXP ? 1 : 0;
    fog_layer_d layer = engine_medium_main_layer(wanted);
    for (size_t first = 0; first < LAW; first += PER_LAYER) {
        value[first + DENSITY] = layer.density;
        value[first + FALLOFF] = layer.falloff;
        value[first + BASE] = layer.base;
        value[first + PROFILE] = layer.profile;
        layer = next < wanted->layer_count ? wanted->layers[next++] : (fog_layer_d){.density = 0};
    }
    value[LAW] = wanted->fade.law;
    value[START] = wanted->fade.start;
    if (engine_law_has_end(wanted->fade.law)) {
        value[END] = wanted->fade.end;
    }
    value[MAX_OPACITY] = wanted->fade.max_opacity * wanted->strength;
    value[PLANET_RADIUS] =
        engine_is_planet(wanted->planet_radius) ? wanted->planet_radius : INFINITY;
}

static float transmittance(const engine_settings *settings, const engine_ray *ray) {
    const engine_medium fog = medium(settings);
    const fog_fade fade = {(float)fog.fade.density, (float)fog.fade.start, (float)fog.fade.end,
                           (float)fog.fade.max_opacity, fog.fade.law};
    fog_layer layers[ENGINE_MAX_LAYERS] = {0};
    for (size_t i = 0; i < fog.layer_count; i++) {
        layers[i] = (fog_layer){(float)fog.layers[i].density, (float)fog.layers[i].falloff,
                                (float)fog.layers[i].base, fog.layers[i].profile};
    }
    if (engine_is_planet(fog.planet_radius)) {
        const float of_layers = fog_planet_layers_transmittance(
            layers, fog.layer_count, (float)fog.planet_radius, (float)ray->height,
            (float)ray->slope, fade.start, (float)ray->ray_length);
        return fmaxf(of_layers * fog_fade_transmittance(fade, (float)ray->ray_length),
                     1 - fade.max_opacity);
    }
    return fog_combined_transmittance(fade, layers, fog.layer_count, (float)ray->height,
                                      (float)ray->slope, (float)ray->ray_length);
}

static double precise_transmittance(const engine_settings *settings, const engine_ray *ray) {
    const engine_medium fog = medium(settings);
    return engine_fog_transmittance(fog.fade, fog.layers, fog.layer_count, fog.planet_radius,
                                    ray->height, ray->slope, ray->ray_length);
}

const engine_model engine_fogmath = {
    .name = "fogmath",
    .title = "fogmath",
    .source = "this library's header, called directly",
    .units_per_metre = 1,
    .up_axis = 'Y',
    .distance = "radial",
    .height_fog = "exponential, capped or ramp, integrated",
    .departure = "rounding only",
    .follows_flags = true,
    .parameters = parameters,
    .parameter_count = ENGINE_COUNT(parameters),
    .transmittance = transmittance,
    .precise_transmittance = precise_transmittance,
    .fitted = ENGINE_BIT(DENSITY) | ENGINE_BIT(FALLOFF) | ENGINE_BIT(PER_LAYER + DENSITY) |
              ENGINE_BIT(PER_LAYER + FALLOFF) | ENGINE_BIT(START) | ENGINE_BIT(END),
    .color_name = "color",
    .initial_color = {1, 1, 1},
    .medium = medium,
    .adopt = adopt,
};
