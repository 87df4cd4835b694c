/* Three shortcuts for fog on a planet: two approximations of the Chapman function, and flat fog. */
#ifndef ENGINE_FILE
#include "engines/laws.h"

enum { DENSITY, FALLOFF, BASE, PLANET_RADIUS };

#define ENGINE_FILE "engines/planet.c"
#include "engines/instantiate.h"

static const engine_parameter parameters[] = {
    [DENSITY] = {"density", "1/length", 1.35e-5, 0, INFINITY, 1e-6, 0.2, NULL},
    [FALLOFF] = {"falloff", "1/length", 1.25e-4, 0, INFINITY, 1e-5, 1, NULL},
    [BASE] = {"base", "length", 0, -INFINITY, INFINITY, -100, 100, NULL},
    [PLANET_RADIUS] = {"planet_radius", "length", 6371000, 1e-6, 1e15, 1e3, 1e8, NULL},
};

static engine_medium medium(const engine_settings *settings) {
    const double *value = settings->values;
    engine_medium result = engine_medium_of_layer(
        (fog_layer_d){value[DENSITY], value[FALLOFF], value[BASE], FOG_PROFILE_EXPONENTIAL},
        "the exact integral of exponential height fog on a planet");
    result.planet_radius = value[PLANET_RADIUS];
    return result;
}

static void adopt(engine_settings *settings, const engine_medium *wanted) {
    const fog_layer_d layer = engine_medium_main_layer(wanted);
    settings->values[DENSITY] = layer.density;
    settings->values[FALLOFF] = layer.falloff;
    settings->values[BASE] = layer.base;
    if (engine_is_planet(wanted->planet_radius)) {
        settings->values[PLANET_RADIUS] = wanted->planet_radius;
    }
}

#define DEFINE_FORMS(name)                                                                         \
    static float name##_transmittance(const engine_settings *settings, const engine_ray *ray) {    \
        return run_float(name##_float, settings, ray);                                             \
    }                                                                                              \
    static double name##_precisely(const engine_settings *settings, const engine_ray *ray) {       \
        return (double)run_precise(name##_precise, settings, ray);                                 \
    }
DEFINE_FORMS(schueler)
DEFINE_FORMS(huestis)

#define PLANET_FIELDS                                                                              \
    .distance = "radial", .follows_flags = true,                                                   \
    .fitted = ENGINE_BIT(DENSITY) | ENGINE_BIT(FALLOFF), .medium = medium, .adopt = adopt
#define CHAPMAN_FIELDS(name)                                                                       \
    PLANET_FIELDS,                                                                                 \
        .units_per_metre = 1, .up_axis = 'Y', .color_name = "color", .initial_color = {1, 1, 1},   \
        .parameters = parameters, .parameter_count = ENGINE_COUNT(parameters),                     \
        .height_fog = "exponential on a planet, as a difference of columns",                       \
        .source = "a published summary of approximations to the Chapman function",                 \
        .caveat = "Second-hand: the original was not read.",                                       \
        .transmittance = name##_transmittance, .precise_transmittance = name##_precisely

const engine_model engine_schueler = {
    .name = "schueler",
    .title = "Schüler's Chapman approximation",
    .aliases = "schuler",
    .departure = "a column is off by up to 15%; the difference cancels on short rays",
    .fault_id = "chapman-approximation",
    .fault = "Schüler's quotient is right only straight up and level, and a finite ray is the "
             "difference of two such columns.",
    .remedy = "Use fog_planet_transmittance, which integrates the ray itself.",
    CHAPMAN_FIELDS(schueler),
};

const engine_model engine_huestis = {
    .name = "huestis",
    .title = "Huestis's Chapman series, two terms",
    .departure =
        "in float, heights are rounded to the planet's last bit, and the difference cancels",
    CHAPMAN_FIELDS(huestis),
};

const engine_model engine_flat_planet = {
    .name = "flat-planet",
    .title = "Shortcut: flat fog on a planet",
    .height_fog = "exponential, integrated over flat ground",
    .departure = "the ground never falls away, so long and low rays gather too much",
    .fault_id = "flat-ground",
    .fault = "The fog is integrated over flat ground, but the ground falls away by "
             "distance^2 / (2 radius).",
    .remedy = "Use fog_planet_transmittance where that is not small beside 1 / falloff.",
    PLANET_FIELDS,
    ENGINE_SHORTCUT_FIELDS,
    ENGINE_FORMULA_FIELDS,
};

#else

/* Flat fog, from the ray's denser end, so that its only fault is the missing curve. */
static real REAL(formula)(const real *setting, real_ray ray) {
    const real rise = setting[FALLOFF] * ray.slope * ray.ray_length;
    const real peak = exp(setting[FALLOFF] * (setting[BASE] - ray.height) - fmin(rise, R(0.0)));
    const real mean = rise != 0 ? -expm1(-fabs(rise)) / fabs(rise) : 1;
    return exp(-fmax(setting[DENSITY] * ray.ray_length * mean * peak, R(0.0)));
}

/* The Chapman function is the column above a point, for a ray that does not fall, over the vertical
 * one. The point is x scale heights from the centre. */
typedef real REAL(chapman)(real x, real cosine);

static real REAL(schueler_column)(real x, real cosine) {
    const real level = sqrt(R(1.5707963267948966192) * x);
    return level / ((level - 1) * cosine + 1);
}

/* exp(y^2) erfc(y), by Laplace's continued fraction where the product would lose its digits. */
static real REAL(erfcx)(real y) {
    if (y < 3) {
        return exp(y * y) * erfc(y);
    }
    real fraction = y;
    for (int32_t n = 60; n > 0; n--) {
        fraction = y + R(0.5) * (real)n / fraction;
    }
    return R(0.56418958354775628695) / fraction;
}

static real REAL(huestis_column)(real x, real cosine) {
    const real sine = sqrt((1 - cosine) * (1 + cosine)), share = 1 / (1 + sine);
    return cosine * share * (1 - share / 2) +
           sqrt(R(3.1415926535897932385) * x * share) * REAL(erfcx)(cosine * sqrt(x * share)) *
               (sine - R(0.5) + share + (1 + 2 * sine) * share / (4 * x));
}

/* The optical depth to infinity, the way that climbs, from a point `along` past the lowest. */
static real REAL(column)(REAL(chapman) * chapman, const real *setting, real from_centre,
                         real along) {
    const real falloff = setting[FALLOFF];
    const real extinction =
        setting[DENSITY] * exp(falloff * (setting[PLANET_RADIUS] + setting[BASE] - from_centre));
    return extinction / falloff *
           chapman(falloff * from_centre, fmin(fabs(along) / from_centre, R(1.0)));
}

/* The difference of the columns at the ray's ends or, if it passes its lowest point, what they
 * leave of the whole line. */
static real REAL(by_columns)(REAL(chapman) * chapman, const real *setting, real_ray ray) {
    const real origin = setting[PLANET_RADIUS] + ray.height;
    const real lowest = origin * sqrt((1 - ray.slope) * (1 + ray.slope));
    const real first = origin * ray.slope, last = first + ray.ray_length;
    const real near = REAL(column)(chapman, setting, origin, first);
    const real far = REAL(column)(chapman, setting, hypot(lowest, last), last);
    return exp(first < 0 && last > 0 ? near + far - 2 * REAL(column)(chapman, setting, lowest, 0)
                                     : -fabs(near - far));
}

static real REAL(schueler)(const real *setting, real_ray ray) {
    return REAL(by_columns)(REAL(schueler_column), setting, ray);
}

static real REAL(huestis)(const real *setting, real_ray ray) {
    return REAL(by_columns)(REAL(huestis_column), setting, ray);
}

#endif
