/* Rows for sunlit scenes on a planet. */
#include "accuracy/domains.h"
#include "accuracy/draw.h"
#include "accuracy/planets.h"
#include "exact/volume.h"

#include <math.h>

/* `entry` is the height at which the ray starts. */
static bool holds_layer(const double *layer, double radius, double entry) {
    return (layer[RAY_BASE] - entry) * layer[RAY_FALLOFF] <= 100 &&
           domain_zero_or_within(layer[RAY_DENSITY], 1e-12, 1e3) &&
           domain_zero_or_within(layer[RAY_FALLOFF] * radius, 1, 1e7) &&
           fabs(layer[RAY_BASE]) <= 0.5 * radius;
}

static bool contains_sky(const double *in) {
    const double radius = in[PLANET_RADIUS];
    const double origin = radius + in[RAY_HEIGHT], t = in[PLANET_START];
    const double entry = sqrt(origin * origin + t * (2 * origin * in[RAY_SLOPE] + t)) - radius;
    return domain_within(radius, 10, 1e8) && holds_layer(in, radius, entry) &&
           holds_layer(in + SKY_SECOND, radius, entry) &&
           domain_within(in[RAY_HEIGHT], -0.5 * radius, 100 * radius) && fabs(in[RAY_SLOPE]) <= 1 &&
           in[RAY_LENGTH] >= 0 && domain_within(in[PLANET_START], 0, 100 * radius) &&
           fabs(in[SKY_ANISOTROPY]) <= 0.95 && fabs(in[SKY_SUN_SLOPE]) <= 1 &&
           fabs(in[SKY_SUN_BEARING]) <= 4 && domain_within(in[SKY_IRRADIANCE], 0, 1e3) &&
           domain_within(in[SKY_AMBIENT], 0, 10);
}

/* Its optical depth is from 0.01 to 300 along a level ray. */
static void draw_layer(accuracy_draw *d, double *layer, double radius, double scales) {
    const double scale_height = radius / scales;
    layer[RAY_FALLOFF] = draw_chance(d, 0.02) ? 0 : 1 / scale_height;
    layer[RAY_DENSITY] = draw_bits(d, 0.01, 300) / sqrt(radius * scale_height);
    layer[RAY_PROFILE] = draw_chance(d, 0.5) ? FOG_PROFILE_EXPONENTIAL : draw_choice(d, 3);
    layer[RAY_BASE] = draw_chance(d, 0.3) ? 0 : scale_height * draw_bits(d, 0.1, 10);
}

/* The slope at which a ray from `height` grazes a height in one of the layers, or the ground. */
static double draw_grazing(accuracy_draw *d, const double *in) {
    const double *const layer = in + (draw_chance(d, 0.5) ? 0 : SKY_SECOND);
    const double level = draw_chance(d, 0.2) || layer[RAY_FALLOFF] == 0
                             ? 0
                             : layer[RAY_BASE] + draw_uniform(d, -2, 5) / layer[RAY_FALLOFF];
    const double origin = in[PLANET_RADIUS] + in[RAY_HEIGHT], drop = in[RAY_HEIGHT] - level;
    return -copysign(sqrt(fabs(drop * (2 * origin - drop))) / origin, drop);
}

/* Rays and the sun both favour the horizon. */
static void draw_sky(accuracy_draw *d, double *in) {
    const double radius = in[PLANET_RADIUS] = draw_chance(d, 0.5) ? 6371e3 : draw_bits(d, 10, 1e8);
    const double scales = draw_bits(d, 3, 1e4);
    draw_layer(d, in, radius, scales);
    draw_layer(d, in + SKY_SECOND, radius, scales * draw_bits(d, 1, 300));
    in[RAY_HEIGHT] = radius / scales *
                     (draw_chance(d, 0.1) ? draw_uniform(d, -0.1, 0) : draw_bits(d, 1e-4, 300));
    in[RAY_SLOPE] = draw_chance(d, 0.7) ? draw_grazing(d, in) : draw_uniform(d, -1, 1);
    const double ground =
        fog_planet_ground_distance((float)radius, (float)in[RAY_HEIGHT], (float)in[RAY_SLOPE]);
    const double lengths[] = {INFINITY, ground, ground, radius * draw_bits(d, 1e-4, 1)};
    in[RAY_LENGTH] = lengths[draw_choice(d, 4)];
    in[PLANET_START] = draw_chance(d, 0.8) ? 0 : radius * draw_bits(d, 1e-5, 0.1);
    in[SKY_ANISOTROPY] = draw_uniform(d, -0.5, 0.9);
    const double suns[] = {draw_grazing(d, in), draw_signed(d, 1e-3, 1), in[RAY_SLOPE]};
    in[SKY_SUN_SLOPE] = suns[draw_choice(d, 3)];
    in[SKY_SUN_BEARING] = draw_chance(d, 0.3) ? draw_signed(d, 1e-3, 1) : draw_uniform(d, -4, 4);
    in[SKY_IRRADIANCE] = draw_bits(d, 1, 100);
    in[SKY_AMBIENT] = draw_chance(d, 0.6) ? 0 : draw_bits(d, 0.01, 2);
    in[SKY_TOLERANCE] = pow(10, -d->variant);
    in[SKY_SHADOWS] = draw_chance(d, 0.9);
    in[SKY_CHANNEL] = draw_choice(d, 3);
}

static const accuracy_domain sky_domain = {
    "two coloured layers of any profile, with radius × falloff 0 or 1 to 1e7; anisotropy to 0.95; "
    "irradiance to 1000, from any direction; rays from 100 scale heights below a base to 100 radii",
    SKY_INPUTS, draw_sky, contains_sky};

/* One channel's light against MPFR's, as a share of the tolerance. */
static double light_error(const double *in, double result, bool is_double) {
    (void)is_double;
    sky_case sky;
    sky_case_of(&sky, in);
    real_pool pool = real_open(100);
    const exact_scene scene = exact_scene_of(&pool, &sky.scene);
    exact_segment segment;
    const bool settled = exact_scene_segment(&pool, &segment, &scene,
                                             exact_ray_of(&pool, sky.ray, sky.scene.start), 24);
    const double right =
        real_close_as_double(&pool, segment.in_scatter.at[(size_t)in[SKY_CHANNEL]]);
    return settled ? fabs(result - right) / fmax(right, 1) / in[SKY_TOLERANCE] : NAN;
}

static double departure(const double *in, double result, bool is_double) {
    (void)in;
    (void)is_double;
    return result;
}

#define DEPARTURE(digits)                                                                          \
    {                                                                                              \
        .name = "planet-sky-1e-" #digits,                                                          \
        .quantity = "a segment at tolerance 1e-" #digits ", against the scalar tracer at 1e-6",    \
        .domain = &sky_domain, .variant = (digits), .unit = ACCURACY_ABSOLUTE, .bounds = {1, 1},   \
        .error = departure, .call = "planet_sky_departure", .slowness = 100                        \
    }

static const accuracy_row rows[] = {
    {.name = "planet-sky-light",
     .quantity = "a segment's light at tolerance 1e-6, against MPFR",
     .domain = &sky_domain,
     .variant = 6,
     .unit = ACCURACY_ABSOLUTE,
     .bounds = {1},
     .error = light_error,
     .call = "planet_sky",
     .slowness = 2000},
    DEPARTURE(2),
    DEPARTURE(3),
    DEPARTURE(4)};

const accuracy_group sky_rows = {
    .title = "Scenes on a planet",
    .note = "Errors are shares of the scene's tolerance, which for light above 1 is relative.",
    ACCURACY_ROWS(rows)};
