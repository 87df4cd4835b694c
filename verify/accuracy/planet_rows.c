/* Rows for height fog on a planet. */
#include "accuracy/domains.h"
#include "accuracy/draw.h"
#include "accuracy/planets.h"
#include "exact/real.h"

#include <math.h>

static bool holds_ray(const double *in, double least_scales, double most_scales) {
    const double radius = in[PLANET_RADIUS];
    return domain_within(radius, 1e-3, 1e30) && domain_within(in[RAY_DENSITY], 1e-15, 1e6) &&
           domain_within(in[RAY_FALLOFF], 1e-12, 1e6) &&
           domain_within(radius * in[RAY_FALLOFF], least_scales, most_scales) &&
           fabs(in[RAY_BASE]) <= radius && domain_within(in[RAY_HEIGHT], -radius, 1e4 * radius) &&
           fabs(in[RAY_SLOPE]) <= 1 && in[RAY_LENGTH] >= 0;
}

/* A height within a few scale heights of the base, or at one of the profile's corners. */
static double draw_level(accuracy_draw *d, const double *in) {
    const double scales[] = {draw_uniform(d, -3, 14), draw_signed(d, 1e-9, 1), -1, 0};
    return draw_chance(d, 0.1) ? 0 : in[RAY_BASE] + scales[draw_choice(d, 4)] / in[RAY_FALLOFF];
}

/* The ray is level, steep, or aimed to graze a level; it ends at a level, at its lowest point, or
 * anywhere. The density then makes its optical depth about 1, where transmittance is most tender.
 */
static void draw_ray(accuracy_draw *d, double *in, double least_scales, double most_scales) {
    const double scales = draw_bits(d, least_scales, most_scales);
    in[RAY_FALLOFF] = draw_round(d, draw_bits(d, 1e-6, 10));
    const double radius = in[PLANET_RADIUS] = draw_round(d, scales / in[RAY_FALLOFF]);
    in[RAY_PROFILE] = d->variant == RAY_ANY_PROFILE ? draw_choice(d, 3) : d->variant;
    const double bases[] = {0, draw_uniform(d, -3, 3) / in[RAY_FALLOFF],
                            radius * draw_signed(d, 1e-6, 1)};
    in[RAY_BASE] = draw_round(d, bases[draw_choice(d, 3)]);
    const double height = in[RAY_HEIGHT] =
        draw_round(d, draw_chance(d, 0.6)   ? draw_level(d, in)
                      : draw_chance(d, 0.8) ? radius * draw_bits(d, 1e-6, 1e4)
                                            : radius * draw_uniform(d, -1, 0));
    const double origin = radius + height, drop = height - draw_level(d, in);
    const double slopes[] = {0, draw_uniform(d, -1, 1), draw_signed(d, 1e-9, 1),
                             draw_near(d, draw_chance(d, 0.5) ? 1 : -1)};
    const double grazing = -sqrt(drop * (2 * origin - drop)) / origin;
    const double slope = in[RAY_SLOPE] =
        draw_round(d, drop > 0 && draw_chance(d, 0.6) ? grazing : slopes[draw_choice(d, 4)]);
    const double rise = draw_level(d, in) - height, lowest = -origin * slope;
    const double half_chord = sqrt(fmax(lowest * lowest + rise * (2 * origin + rise), 0));
    const double lengths[] = {INFINITY,
                              INFINITY,
                              draw_near(d, lowest),
                              lowest - half_chord,
                              lowest + half_chord,
                              radius * draw_bits(d, 1e-9, 4)};
    in[RAY_LENGTH] = draw_round(d, fabs(lengths[draw_choice(d, 6)]));
    const double starts[] = {0, draw_near(d, lowest), draw_near(d, in[RAY_LENGTH])};
    in[PLANET_START] = starts[draw_choice(d, 3)];
    in[PLANET_START] = domain_within(in[PLANET_START], 0, 1e30) ? in[PLANET_START] : 0;
    in[RAY_DENSITY] = 1;
    const double weight = fog_planet_optical_depth(input_layer(in), (float)radius, (float)height,
                                                   (float)slope, (float)in[RAY_LENGTH]);
    in[RAY_DENSITY] = fmin(fmax(draw_bits(d, 0.3, 3) / weight, 1e-14), 1e5);
}

#define PLANET_TEXT                                                                                \
    "density 1e-15 to 1e6; base within a radius of the ground; height from the centre to 10,000 "  \
    "radii; any slope and length"
#define DEFINE_DOMAIN(name, least, most)                                                           \
    static void draw_##name(accuracy_draw *d, double *in) {                                        \
        draw_ray(d, in, least, most);                                                              \
    }                                                                                              \
    static bool contains_##name(const double *in) {                                                \
        return holds_ray(in, least, most);                                                         \
    }                                                                                              \
    static const accuracy_domain name##_domain = {                                                 \
        "radius × falloff " #least " to " #most "; " PLANET_TEXT, RAY_INPUTS " radius start",      \
        draw_##name, contains_##name}

DEFINE_DOMAIN(usual, 10, 1e7);
DEFINE_DOMAIN(small, 1e-6, 10);
DEFINE_DOMAIN(large, 1e7, 1e24);

/* 40 bits resolve a float's error well enough, in half the time of 64. */
static double exact_depth(const double *in, double start, double ray_length) {
    real_pool pool = {.precision = 40};
    real_pool *const p = &pool;
    const fog_exact_layer layer = real_layer(p, input_layer_d(in));
    mpfr_ptr result = real_new(p);
    fog_exact_planet_optical_depth_mpfr(result, &layer, 1, real_of(p, in[PLANET_RADIUS]),
                                        real_of(p, in[RAY_HEIGHT]), real_of(p, in[RAY_SLOPE]),
                                        real_of(p, start), real_of(p, ray_length));
    return real_close_as_double(p, result);
}

static long double exact_optical_depth(const double *in) {
    return exact_depth(in, in[PLANET_START], in[RAY_LENGTH]);
}

static long double exact_transmittance(const double *in) {
    return exp(-exact_depth(in, 0, in[RAY_LENGTH]));
}

static long double exact_ground_distance(const double *in) {
    return fog_exact_planet_ground_distance(in[PLANET_RADIUS], in[RAY_HEIGHT], in[RAY_SLOPE]);
}

static long double exact_sunlight(const double *in) {
    return isinf(exact_ground_distance(in)) ? exp(-exact_depth(in, 0, INFINITY)) : 0;
}

static void draw_inverse(accuracy_draw *d, double *in) {
    draw_usual(d, in);
    const double limit = exact_depth(in, 0, INFINITY);
    in[RAY_LENGTH] = draw_chance(d, 0.3) ? draw_near(d, limit) : draw_bits(d, 1e-3, 4);
}

static bool contains_inverse(const double *in) {
    return contains_usual(in) && domain_within(in[RAY_LENGTH], 1e-6, 100);
}

static const accuracy_domain inverse_domain = {
    "radius × falloff 10 to 1e7, as above; optical depth 1e-6 to 100",
    "density falloff base #profile height slope optical_depth radius start", draw_inverse,
    contains_inverse};

/* How far the optical depth lies outside what the result's two neighbours gather. */
static double inverse_error(const double *in, double result, bool is_double) {
    (void)is_double;
    const double least = exact_depth(in, 0, nextafterf((float)result, 0));
    const double most =
        isinf(result) ? INFINITY : exact_depth(in, 0, nextafterf((float)result, INFINITY));
    return fmax(fmax(least - in[RAY_LENGTH], in[RAY_LENGTH] - most), 0) / in[RAY_LENGTH];
}

#define OPTICAL_DEPTH(word, planets, profile)                                                      \
    {                                                                                              \
        .name = "planet-optical-depth-" word, .quantity = "`fog_planet_optical_depth`, " word,     \
        .domain = &planets##_domain, .variant = (profile), .bounds = {2}, .least = 1e-20,          \
        .most = 1e20, .exact = exact_optical_depth, .call = "planet_optical_depth",                \
        .slowness = 120                                                                            \
    }
#define TRANSMITTANCE(word, planets, profile, on_vectors)                                          \
    {                                                                                              \
        .name = "planet-transmittance-" word, .quantity = "`fog_planet_transmittance`, " word,     \
        .domain = &planets##_domain, .variant = (profile), .unit = ACCURACY_ABSOLUTE,              \
        .bounds = {1e-7, on_vectors}, .exact = exact_transmittance,                                \
        .call = "planet_transmittance", .slowness = 120                                            \
    }

static const accuracy_row rows[] = {
    OPTICAL_DEPTH("exponential", usual, FOG_PROFILE_EXPONENTIAL),
    OPTICAL_DEPTH("capped", usual, FOG_PROFILE_CAPPED),
    OPTICAL_DEPTH("ramp", usual, FOG_PROFILE_RAMP),
    OPTICAL_DEPTH("small", small, RAY_ANY_PROFILE),
    OPTICAL_DEPTH("large", large, RAY_ANY_PROFILE),
    TRANSMITTANCE("exponential", usual, FOG_PROFILE_EXPONENTIAL, 1e-5),
    TRANSMITTANCE("capped", usual, FOG_PROFILE_CAPPED, 1e-5),
    TRANSMITTANCE("ramp", usual, FOG_PROFILE_RAMP, 5e-6),
    TRANSMITTANCE("small", small, RAY_ANY_PROFILE, 1e-5),
    TRANSMITTANCE("large", large, RAY_ANY_PROFILE, 1e-5),
    {.name = "planet-ground-distance",
     .quantity = "`fog_planet_ground_distance`",
     .domain = &usual_domain,
     .bounds = {1},
     .least = 1e-20,
     .most = 1e20,
     .exact = exact_ground_distance,
     .call = "planet_ground_distance",
     .slowness = 5},
    {.name = "planet-sunlight",
     .quantity = "`fog_planet_sunlight`",
     .domain = &usual_domain,
     .variant = RAY_ANY_PROFILE,
     .unit = ACCURACY_ABSOLUTE,
     .bounds = {1e-7},
     .exact = exact_sunlight,
     .call = "planet_sunlight",
     .slowness = 160},
    {.name = "planet-distance",
     .quantity =
         "`fog_planet_distance_at_optical_depth`, in optical depth, to within 1 ULP of distance",
     .domain = &inverse_domain,
     .variant = RAY_ANY_PROFILE,
     .unit = ACCURACY_RELATIVE,
     .bounds = {5e-9},
     .error = inverse_error,
     .call = "planet_distance",
     .slowness = 160},
};

const accuracy_group planet_rows = {
    .title = "Height fog on a planet",
    .note =
        "The optical depths run from any start. Small and large planets take all three profiles.",
    ACCURACY_ROWS(rows)};
