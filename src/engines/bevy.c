/* Bevy's DistanceFog. Where Atmospheric fog needs one transmittance, it is the green channel's. */
#ifndef ENGINE_FILE
#include "engines/laws.h"

enum { ALPHA = ENGINE_LAW_SETTINGS, EXTINCTION, INSCATTERING = EXTINCTION + 3 };
enum { FALLOFF_ATMOSPHERIC = FOG_LAW_LINEAR + 1, GREEN = 1 };

#define ENGINE_FILE "engines/bevy.c"
#include "engines/instantiate.h"

static const char *const falloffs[] = {"Exponential exp", "ExponentialSquared exp2", "Linear",
                                       "Atmospheric", NULL};

static const engine_parameter parameters[] = {
    [ENGINE_LAW] = {"falloff", "", FOG_LAW_LINEAR, 0, 3, 0, 3, falloffs},
    [ENGINE_DENSITY] = {"density", "1/m", 0.01, 0, INFINITY, 1e-4, 0.2, NULL},
    [ENGINE_START] = {"start", "m", 0, -INFINITY, INFINITY, 0, 100, NULL},
    [ENGINE_END] = {"end", "m", 100, -INFINITY, INFINITY, 100, 5000, NULL},
    [ALPHA] = {"color.alpha", "", 1, 0, 1, 0, 1, NULL},
    [EXTINCTION] = {"extinction.x", "1/m", 0.01, 0, INFINITY, 1e-4, 0.2, NULL},
    {"extinction.y", "1/m", 0.01, 0, INFINITY, 1e-4, 0.2, NULL},
    {"extinction.z", "1/m", 0.01, 0, INFINITY, 1e-4, 0.2, NULL},
    [INSCATTERING] = {"inscattering.x", "1/m", 0.01, 0, INFINITY, 1e-4, 0.2, NULL},
    {"inscattering.y", "1/m", 0.01, 0, INFINITY, 1e-4, 0.2, NULL},
    {"inscattering.z", "1/m", 0.01, 0, INFINITY, 1e-4, 0.2, NULL},
};

static bool is_atmospheric(const engine_settings *settings) {
    return settings->values[ENGINE_LAW] == FALLOFF_ATMOSPHERIC;
}

static engine_medium medium(const engine_settings *settings) {
    engine_medium result =
        is_atmospheric(settings)
            ? engine_medium_of_law(FOG_LAW_EXP, settings->values[EXTINCTION + GREEN], 0, 0,
                                   "uniform fog with the green channel's extinction")
            : engine_law_medium(settings);
    result.strength = settings->values[ALPHA];
    return result;
}

static void adopt(engine_settings *settings, const engine_medium *wanted) {
    engine_law_adopt(settings, wanted);
    settings->values[ALPHA] = wanted->strength * wanted->fade.max_opacity;
}

static uint32_t traits(const engine_settings *settings) {
    return is_atmospheric(settings) ? ENGINE_TRAIT_PER_CHANNEL : 0;
}

static fog_rgb channel_opacities(const engine_settings *settings, size_t first, double distance) {
    float opacity[3];
    for (size_t i = 0; i < 3; i++) {
        opacity[i] = (float)settings->values[ALPHA] *
                     (1 - 1 / expf((float)settings->values[first + i] * (float)distance));
    }
    return (fog_rgb){opacity[0], opacity[1], opacity[2]};
}

static void segment(const engine_settings *settings, const engine_ray *ray, fog_segment *fog) {
    if (is_atmospheric(settings)) {
        const fog_rgb color = settings->color;
        const fog_rgb lost = channel_opacities(settings, EXTINCTION, ray->ray_length);
        const fog_rgb gained = channel_opacities(settings, INSCATTERING, ray->ray_length);
        *fog = (fog_segment){{1 - lost.r, 1 - lost.g, 1 - lost.b},
                             {color.r * gained.r, color.g * gained.g, color.b * gained.b}};
    }
}

/* Each variant of FogFalloff has its own fields, so those tell which one is meant. */
static void settle(engine_settings *settings, const bool *is_set) {
    if (!is_set[ENGINE_LAW] && (is_set[EXTINCTION + GREEN] || is_set[INSCATTERING + GREEN])) {
        settings->values[ENGINE_LAW] = FALLOFF_ATMOSPHERIC;
    } else if (!is_set[ENGINE_LAW] && is_set[ENGINE_DENSITY]) {
        settings->values[ENGINE_LAW] = FOG_LAW_EXP;
    }
}

const engine_model engine_bevy = {
    .name = "bevy",
    .title = "Bevy",
    .source = "bevyengine/bevy 0.20.0-dev, fog.wesl at commit 4805ca79",
    .caveat = "Bevy has defaults for Linear fog only; those of the other variants are fogmath's.",
    .unit = "m",
    .units_per_metre = 1,
    .up_axis = 'Y',
    .distance = "radial",
    .height_fog = "none",
    .departure = "Atmospheric mode sets the light lost and the light gained apart",
    ENGINE_FORMULA_FIELDS,
    .fitted = ENGINE_LAW_FITTED,
    .unmodelled = "directional_light_color directional_light_exponent",
    .color_name = "color",
    .color_is_srgb = true,
    .initial_color = {1, 1, 1},
    .medium = medium,
    .adopt = adopt,
    .traits = ENGINE_TRAIT_CLEAR_SKY,
    .mode_traits = traits,
    .segment = segment,
    .settle = settle,
};

#else

static real REAL(falloff)(const real *setting, real distance) {
    if (setting[ENGINE_LAW] == FOG_LAW_LINEAR) {
        return REAL(classic_law)(setting, distance);
    }
    const bool per_channel = setting[ENGINE_LAW] == FALLOFF_ATMOSPHERIC;
    const real depth = setting[per_channel ? EXTINCTION + GREEN : ENGINE_DENSITY] * distance;
    return 1 / exp(setting[ENGINE_LAW] == FOG_LAW_EXP2 ? depth * depth : depth);
}

static real REAL(formula)(const real *setting, real_ray ray) {
    return 1 - setting[ALPHA] * (1 - REAL(falloff)(setting, ray.ray_length));
}

#endif
