/* Unity's High Definition Render Pipeline, without its volumetric fog. */
#ifndef ENGINE_FILE
#include "engines/laws.h"

#include <float.h>

enum { MEAN_FREE_PATH, BASE_HEIGHT, MAXIMUM_HEIGHT, MAX_FOG_DISTANCE, COLOR_MODE };
enum { CONSTANT_COLOR, SKY_COLOR };

/* The scale height as a share of the layer's thickness: 1 / ln 1000, as HDRP rounds it. */
#define SCALE_HEIGHT_SHARE 0.144765

#define ENGINE_FILE "engines/unity_hdrp.c"
#include "engines/instantiate.h"

static const char *const color_modes[] = {"ConstantColor constant 0", "SkyColor sky 1", NULL};

static const engine_parameter parameters[] = {
    [MEAN_FREE_PATH] = {"meanFreePath", "m", 400, 1, FLT_MAX, 5, 5000, NULL},
    [BASE_HEIGHT] = {"baseHeight", "m", 0, -INFINITY, INFINITY, -100, 100, NULL},
    [MAXIMUM_HEIGHT] = {"maximumHeight", "m", 50, -INFINITY, INFINITY, 10, 1000, NULL},
    [MAX_FOG_DISTANCE] = {"maxFogDistance", "m", 5000, 0, INFINITY, 100, 1e4, NULL},
    [COLOR_MODE] = {"colorMode", "", SKY_COLOR, 0, 1, 0, 1, color_modes},
};

static engine_medium medium(const engine_settings *settings) {
    const double *value = settings->values;
    const double thickness = fmax(value[MAXIMUM_HEIGHT] - value[BASE_HEIGHT], 0.01);
    return engine_medium_of_layer(
        (fog_layer_d){1 / value[MEAN_FREE_PATH], 1 / (SCALE_HEIGHT_SHARE * thickness),
                      value[BASE_HEIGHT], FOG_PROFILE_CAPPED},
        "capped height fog of extinction 1 / meanFreePath, falling to 0.1% at maximumHeight");
}

/* Fog that does not thin with height becomes a layer whose base is far overhead. */
static void adopt(engine_settings *settings, const engine_medium *wanted) {
    const fog_layer_d layer = engine_medium_main_layer(wanted);
    const bool thins = layer.falloff > 0;
    double *value = settings->values;
    value[MEAN_FREE_PATH] = 1 / layer.density;
    value[BASE_HEIGHT] = thins ? layer.base : ENGINE_OVERHEAD;
    value[MAXIMUM_HEIGHT] =
        value[BASE_HEIGHT] + (thins ? 1 / (SCALE_HEIGHT_SHARE * layer.falloff) : 50);
}

static uint32_t traits(const engine_settings *settings) {
    return settings->values[COLOR_MODE] == SKY_COLOR ? ENGINE_TRAIT_SKY_COLOR : 0;
}

static float sky_transmittance(const engine_settings *settings, const engine_ray *ray) {
    engine_ray to_sky = *ray;
    to_sky.ray_length = settings->values[MAX_FOG_DISTANCE];
    return transmittance(settings, &to_sky);
}

const engine_model engine_unity_hdrp = {
    .name = "unity-hdrp",
    .title = "Unity HDRP",
    .aliases = "hdrp",
    .source = "Unity-Technologies/Graphics, VolumeRendering.hlsl at commit da3d70c7",
    .caveat = "The commit is not a release tag. Unity's manual gives the colour modes, but not the "
              "default mode or colour.",
    .unit = "m",
    .units_per_metre = 1,
    .up_axis = 'Y',
    .distance = "radial",
    .height_fog = "capped, integrated",
    .departure = "slope is floored at 0.001, so long level rays get too little fog",
    ENGINE_FORMULA_FIELDS,
    .fitted = ENGINE_BIT(MEAN_FREE_PATH) | ENGINE_BIT(BASE_HEIGHT) | ENGINE_BIT(MAXIMUM_HEIGHT),
    .unmodelled = "albedo anisotropy depthExtent tint",
    .sky_setting = "maxFogDistance",
    .color_name = "color",
    .color_mode = "colorMode",
    .initial_color = {0.5, 0.5, 0.5},
    .medium = medium,
    .adopt = adopt,
    .traits = ENGINE_TRAIT_SLOPE_FLOOR,
    .mode_traits = traits,
    .sky_transmittance = sky_transmittance,
};

#else

static real REAL(formula)(const real *setting, real_ray ray) {
    const real base = setting[BASE_HEIGHT];
    const real scale_height =
        (real)SCALE_HEIGHT_SHARE * fmax(setting[MAXIMUM_HEIGHT] - base, R(0.01));
    const real slope = fmax(fabs(ray.slope), R(0.001));
    const real lowest = fmin(ray.height, ray.height + ray.slope * ray.ray_length);
    const real below_base = fmin(fmax((base - lowest) / slope, R(0.0)), ray.ray_length);
    const real above_base =
        exp(-fmax(lowest - base, R(0.0)) / scale_height) * (scale_height / slope) *
        REAL(one_minus_exp)((ray.ray_length - below_base) * slope / scale_height);
    return exp(-(below_base + above_base) / setting[MEAN_FREE_PATH]);
}

#endif
