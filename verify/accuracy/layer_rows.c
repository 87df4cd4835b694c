/* Rows for height fog. */
#include "accuracy/domains.h"
#include "accuracy/exact.h"

#include <string.h>

static bool has_two_rays(const double *in) {
    double second[RAY_WIDTH];
    memcpy(second, in, sizeof second);
    memcpy(second, in + PAIR_SECOND, RAY_HEIGHT * sizeof *in);
    return rays_domain.contains(in) && rays_domain.contains(second);
}

static bool contains_pair(const double *in) {
    return has_two_rays(in) && domain_zero_or_within(in[PAIR_START], 1e-5, 1e9);
}

/* The start is at the eye, anywhere, next to the end, or next to where the ray meets the base. */
static void draw_pair(accuracy_draw *d, double *in) {
    draw_input(d, &rays_domain, in);
    double *const second = in + PAIR_SECOND;
    second[RAY_DENSITY] = draw_chance(d, 0.3) ? 0 : in[RAY_DENSITY] * draw_bits(d, 0.01, 4);
    second[RAY_FALLOFF] = in[RAY_FALLOFF] * draw_bits(d, 0.25, 4) * (draw_chance(d, 0.1) ? -1 : 1);
    second[RAY_BASE] =
        in[RAY_BASE] + (in[RAY_FALLOFF] == 0 ? 0 : draw_uniform(d, -3, 3) / in[RAY_FALLOFF]);
    second[RAY_PROFILE] = draw_choice(d, 3);
    const double to_base = (in[RAY_BASE] - in[RAY_HEIGHT]) / in[RAY_SLOPE];
    const double starts[] = {0, draw_uniform(d, 0, in[RAY_LENGTH]), draw_near(d, in[RAY_LENGTH]),
                             draw_near(d, to_base), draw_bits(d, 1e-5, 1e9)};
    const double start = starts[draw_choice(d, 5)];
    in[PAIR_START] = domain_within(start, 1e-5, 1e9) ? start : 0;
}

const accuracy_domain pair_domain = {"two layers, each in the ray domain; start 0 or 1e-5 to 1e9",
                                     RAY_INPUTS PAIR_SECOND_INPUTS " start", draw_pair,
                                     contains_pair};

static bool contains_combined(const double *in) {
    double fade[FADE_WIDTH + 1];
    memcpy(fade, in + PAIR_FADE, FADE_WIDTH * sizeof *in);
    fade[FADE_WIDTH] = in[RAY_LENGTH];
    return has_two_rays(in) && fade_domain.contains(fade);
}

static void draw_combined(accuracy_draw *d, double *in) {
    draw_pair(d, in);
    double *const fade = in + PAIR_FADE;
    const double start = in[PAIR_START];
    const double span = isinf(in[RAY_LENGTH]) ? 1000 : fabs(in[RAY_LENGTH] - start);
    fade[FADE_START] = start;
    fade[FADE_DENSITY] = draw_chance(d, 0.2) || span == 0 ? 0 : draw_bits(d, 0.01, 3) / span;
    fade[FADE_END] = start + span * draw_bits(d, 0.9, 20);
    fade[FADE_MAX_OPACITY] = draw_chance(d, 0.8) ? 1 : draw_uniform(d, 0, 1);
    fade[FADE_LAW] = draw_choice(d, 4);
}

static const accuracy_domain combined_domain = {
    "two layers in the ray domain, and any law in its own",
    RAY_INPUTS PAIR_SECOND_INPUTS " " FADE_INPUTS, draw_combined, contains_combined};

static long double extinction_of(const double *layer, double height) {
    exact_work w = exact_begin();
    fog_exact_extinction_mpfr(w.result, real_layer(&w.pool, input_layer_d(layer)),
                              real_of(&w.pool, height));
    return exact_end(&w);
}

static long double exact_extinction(const double *in) {
    return extinction_of(in, in[RAY_HEIGHT]);
}

static long double exact_pair_extinction(const double *in) {
    return exact_extinction(in) + extinction_of(in + PAIR_SECOND, in[RAY_HEIGHT]);
}

static long double exact_pair_depth(const double *in) {
    const fog_layer_d layers[] = {input_layer_d(in), input_layer_d(in + PAIR_SECOND)};
    return exact_optical_depth(layers, 2, in, in[PAIR_START], in[RAY_LENGTH]);
}

static long double exact_pair_transmittance(const double *in) {
    return expl(-exact_pair_depth(in));
}

static long double exact_combined(const double *in) {
    const fog_layer_d layers[] = {input_layer_d(in), input_layer_d(in + PAIR_SECOND)};
    exact_work w = exact_begin();
    real_pool *const p = &w.pool;
    fog_exact_combined_transmittance_mpfr(w.result, real_fade(p, input_fade_d(in + PAIR_FADE)),
                                          real_layers(p, layers, 2), 2, real_of(p, in[RAY_HEIGHT]),
                                          real_of(p, in[RAY_SLOPE]), real_of(p, in[RAY_LENGTH]));
    return exact_end(&w);
}

#define IN_RANGE .least = 1e-20, .most = 1e20
#define OPTICAL_DEPTH(profile, word, ...)                                                          \
    {                                                                                              \
        .name = "optical-depth-" word, .quantity = "`fog_optical_depth`, " word,                   \
        .domain = &rays_domain, .variant = (profile), .bounds = {__VA_ARGS__}, IN_RANGE,           \
        .exact = rays_exact_optical_depth, .call = "optical_depth"                                 \
    }
#define TRANSMITTANCE(profile, word)                                                               \
    {                                                                                              \
        .name = "ray-transmittance-" word, .quantity = "`fog_ray_transmittance`, " word,           \
        .domain = &rays_domain, .variant = (profile), .unit = ACCURACY_ABSOLUTE,                   \
        .bounds = {1e-7, 2e-7, 5e-16}, .exact = rays_exact_transmittance,                          \
        .call = "ray_transmittance"                                                                \
    }

static const accuracy_row rows[] = {
    OPTICAL_DEPTH(FOG_PROFILE_EXPONENTIAL, "exponential", 1, 5, 6),
    OPTICAL_DEPTH(FOG_PROFILE_CAPPED, "capped", 1, 8, 8),
    OPTICAL_DEPTH(FOG_PROFILE_RAMP, "ramp", 1, 8, 8),
    TRANSMITTANCE(FOG_PROFILE_EXPONENTIAL, "exponential"),
    TRANSMITTANCE(FOG_PROFILE_CAPPED, "capped"),
    TRANSMITTANCE(FOG_PROFILE_RAMP, "ramp"),
    {.name = "lite-transmittance",
     .quantity = "`fog_lite_transmittance`",
     .domain = &lite_rays_domain,
     .unit = ACCURACY_ABSOLUTE,
     .bounds = {1e-5},
     .exact = rays_exact_transmittance,
     .call = "lite_transmittance"},
    {.name = "extinction",
     .quantity = "`fog_extinction`",
     .domain = &rays_domain,
     .variant = RAY_ANY_PROFILE,
     .bounds = {1, 0, 3},
     IN_RANGE,
     .exact = exact_extinction,
     .call = "extinction",
     .slowness = 2},
    {.name = "layers-extinction",
     .quantity = "`fog_layers_extinction`",
     .domain = &pair_domain,
     .variant = RAY_ANY_PROFILE,
     .bounds = {1, 0, 3},
     IN_RANGE,
     .exact = exact_pair_extinction,
     .call = "layers_extinction",
     .slowness = 4},
    {.name = "layers-optical-depth",
     .quantity = "`fog_layers_optical_depth`",
     .domain = &pair_domain,
     .variant = RAY_ANY_PROFILE,
     .bounds = {1, 0, 8},
     IN_RANGE,
     .exact = exact_pair_depth,
     .call = "layers_optical_depth"},
    {.name = "layers-transmittance",
     .quantity = "`fog_layers_transmittance`",
     .domain = &pair_domain,
     .variant = RAY_ANY_PROFILE,
     .unit = ACCURACY_ABSOLUTE,
     .bounds = {1e-7, 0, 5e-16},
     .exact = exact_pair_transmittance,
     .call = "layers_transmittance",
     .slowness = 2},
    {.name = "combined-transmittance",
     .quantity = "`fog_combined_transmittance`",
     .domain = &combined_domain,
     .variant = RAY_ANY_PROFILE,
     .unit = ACCURACY_ABSOLUTE,
     .bounds = {1e-7, 0, 5e-16},
     .exact = exact_combined,
     .call = "combined_transmittance",
     .slowness = 2},
};

const accuracy_group layer_rows = {
    .title = "Height fog",
    .note = "ULP bounds apply where the result is between 1e-20 and 1e20. Beyond that range, the "
            "result is held to lie beyond it too, within the same bound.",
    ACCURACY_ROWS(rows)};
