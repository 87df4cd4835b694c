/* The height-fog quotient that tutorials print. It is the exact integral, and 0/0 on level rays. */
#ifndef ENGINE_FILE
#include "engines/laws.h"

enum { DENSITY, FALLOFF, BASE, START };

#define ENGINE_FILE "engines/textbook.c"
#include "engines/instantiate.h"

static const engine_parameter parameters[] = {
    [DENSITY] = {"density", "1/length", 0.02, 0, INFINITY, 1e-4, 0.2, NULL},
    [FALLOFF] = {"falloff", "1/length", 0.1, -INFINITY, INFINITY, 0, 1, NULL},
    [BASE] = {"base", "length", 0, -INFINITY, INFINITY, -100, 100, NULL},
    [START] = {"start", "length", 0, 0, INFINITY, 0, 100, NULL},
};

static engine_medium medium(const engine_settings *settings) {
    const double *value = settings->values;
    engine_medium result = engine_medium_of_layer(
        (fog_layer_d){value[DENSITY], value[FALLOFF], value[BASE], FOG_PROFILE_EXPONENTIAL},
        "the exact integral of exponential height fog");
    result.fade.start = value[START];
    return result;
}

static void adopt(engine_settings *settings, const engine_medium *wanted) {
    const fog_layer_d layer = engine_medium_main_layer(wanted);
    settings->values[DENSITY] = layer.density;
    settings->values[FALLOFF] = layer.falloff;
    settings->values[BASE] = layer.base;
    settings->values[START] = wanted->fade.start;
}

const engine_model engine_textbook = {
    .name = "textbook",
    .title = "The textbook height formula",
    .aliases = "quilez",
    .source =
        "public reproductions of Inigo Quilez's \"Better fog\", with the optical depth passed "
        "through an exponential",
    .caveat = "Second-hand: the article itself was not read.",
    .units_per_metre = 1,
    .up_axis = 'Y',
    .distance = "radial",
    .height_fog = "exponential, integrated",
    .departure = "0/0 on level rays and at zero falloff; overflows far above the fog",
    .follows_flags = true,
    .fitted = ENGINE_BIT(DENSITY) | ENGINE_BIT(FALLOFF),
    .color_name = "color",
    .initial_color = {1, 1, 1},
    ENGINE_FORMULA_FIELDS,
    .medium = medium,
    .adopt = adopt,
    .traits = ENGINE_TRAIT_LEVEL_NAN,
};

#else

static real REAL(formula)(const real *setting, real_ray ray) {
    const real falloff = setting[FALLOFF];
    const real span = fmax(ray.ray_length - setting[START], R(0.0));
    const real height = ray.height + ray.slope * setting[START];
    const real column = setting[DENSITY] / falloff * exp(-falloff * (height - setting[BASE]));
    return exp(-column * REAL(one_minus_exp)(falloff * ray.slope * span) / ray.slope);
}

#endif
