/* Rows for transmittance, the distance laws and visibility. */
#include "accuracy/domains.h"
#include "accuracy/exact.h"

static void draw_optical_depth(accuracy_draw *d, double *in) {
    const double underflow = d->is_double ? 750 : 110;
    switch (draw_choice(d, 5)) {
    case 0:
        in[0] = draw_signed(d, 0, INFINITY);
        return;
    case 1:
        /* Where the reduction of an exponential's argument passes from one step to the next. */
        in[0] = draw_near(d, log(2) / 128 * round(draw_bits(d, 1, 185 * underflow)));
        return;
    case 2:
        in[0] = draw_chance(d, 0.01) ? INFINITY : draw_uniform(d, 0, underflow);
        return;
    default:
        in[0] = draw_bits(d, draw_chance(d, 0.5) ? 1e-2 : 1e-20, 20);
    }
}

static const accuracy_domain optical_depths = {"every optical depth", "optical_depth",
                                               draw_optical_depth, domain_has_everything};

static long double exact_transmittance(const double *in) {
    return exact_unary(fog_exact_transmittance_mpfr, in[0]);
}

static long double exact_opacity(const double *in) {
    return exact_unary(fog_exact_opacity_mpfr, in[0]);
}

static bool contains_fade(const double *in) {
    return domain_zero_or_within(in[FADE_DENSITY], 1e-12, 1e6) &&
           domain_zero_or_within(fabs(in[FADE_START]), 1e-5, 1e9) &&
           domain_zero_or_within(fabs(in[FADE_END]), 1e-5, 1e9) &&
           domain_within(in[FADE_MAX_OPACITY], 0, 1) &&
           (domain_zero_or_within(in[FADE_WIDTH], 1e-5, 1e9) || in[FADE_WIDTH] == INFINITY);
}

static void draw_fade(accuracy_draw *d, double *in) {
    const bool has_end = d->variant >= FOG_LAW_LINEAR;
    const double start = draw_chance(d, 0.3) ? 0
                                             : draw_bits(d, 1e-5, 1e9) *
                                                   (draw_chance(d, has_end ? 0.3 : 0.1) ? -1 : 1);
    const double span = draw_chance(d, 0.5) && start != 0 ? fabs(start) * draw_bits(d, 1e-7, 100)
                                                          : draw_bits(d, 1e-5, 1e9);
    const double end =
        draw_round(d, start + span * (draw_chance(d, 0.04) ? -draw_choice(d, 2) : 1));
    in[FADE_DENSITY] = has_end || draw_chance(d, 0.01)
                           ? 0
                           : draw_bits(d, draw_chance(d, 0.8) ? 0.1 : 1e-9, 12) / span;
    in[FADE_START] = start;
    in[FADE_END] = has_end ? end : 0;
    in[FADE_MAX_OPACITY] = draw_chance(d, 0.8) ? 1 : draw_uniform(d, 0, 1);
    in[FADE_LAW] = d->variant;
    const double lengths[] = {draw_near(d, start), draw_near(d, end), draw_bits(d, 1e-5, 1e9),
                              draw_chance(d, 0.5) ? 0 : INFINITY};
    in[FADE_WIDTH] = draw_chance(d, 0.5) ? draw_uniform(d, start, end) : lengths[draw_choice(d, 4)];
}

const accuracy_domain fade_domain = {"density 0 or 1e-12 to 1e6; start, end and length 0 or 1e-5 "
                                     "to 1e9 in size; infinite lengths too",
                                     FADE_INPUTS " ray_length", draw_fade, contains_fade};

static long double exact_fade(void (*function)(mpfr_ptr, fog_exact_fade, mpfr_srcptr),
                              const double *in) {
    exact_work w = exact_begin();
    function(w.result, real_fade(&w.pool, input_fade_d(in)), real_of(&w.pool, in[FADE_WIDTH]));
    return exact_end(&w);
}

static long double exact_fade_transmittance(const double *in) {
    return exact_fade(fog_exact_fade_transmittance_mpfr, in);
}

static long double exact_fade_opacity(const double *in) {
    return exact_fade(fog_exact_fade_opacity_mpfr, in);
}

static bool contains_visibility(const double *in) {
    return domain_within(in[1], 1e-20, 1e20) && in[2] >= 1e-20 && in[2] < 1;
}

static void draw_visibility(accuracy_draw *d, double *in) {
    in[0] = draw_chance(d, 0.5) ? FOG_LAW_EXP : FOG_LAW_EXP2;
    in[1] = draw_bits(d, 1e-20, 1e20);
    in[2] =
        draw_chance(d, 0.2) ? draw_near(d, 1) : draw_bits(d, draw_chance(d, 0.2) ? 1e-20 : 1e-3, 1);
}

static const accuracy_domain visibilities = {
    "both exponential laws; density or visibility 1e-20 to 1e20; contrast 1e-20 to 1",
    "#law given contrast", draw_visibility, contains_visibility};

/* Density times visibility is a constant, so one quotient serves both ways. */
static long double exact_visibility(const double *in) {
    exact_work w = exact_begin();
    real_pool *const p = &w.pool;
    const real depth = real_neg(p, real_log(p, real_of(p, in[2])));
    mpfr_div(w.result, in[0] == FOG_LAW_EXP2 ? real_unary(p, mpfr_sqrt, depth) : depth,
             real_of(p, in[1]), MPFR_RNDN);
    return exact_end(&w);
}

#define FADE_TRANSMITTANCE(law, word, ...)                                                         \
    {                                                                                              \
        .name = "fade-transmittance-" word, .quantity = "`fog_fade_transmittance`, " word,         \
        .domain = &fade_domain, .variant = (law), .exact = exact_fade_transmittance,               \
        .call = "fade_transmittance", __VA_ARGS__                                                  \
    }
#define FADE_OPACITY(law, word, ...)                                                               \
    {                                                                                              \
        .name = "fade-opacity-" word, .quantity = "`fog_fade_opacity`, " word,                     \
        .domain = &fade_domain, .variant = (law), .exact = exact_fade_opacity,                     \
        .call = "fade_opacity", __VA_ARGS__                                                        \
    }

static const accuracy_row rows[] = {
    {.name = "transmittance",
     .quantity = "`fog_transmittance`",
     .domain = &optical_depths,
     .bounds = {1, 2, 2},
     .exact = exact_transmittance,
     .call = "transmittance"},
    {.name = "opacity",
     .quantity = "`fog_opacity`",
     .domain = &optical_depths,
     .bounds = {1, 2, 2},
     .exact = exact_opacity,
     .call = "opacity"},
    FADE_TRANSMITTANCE(FOG_LAW_EXP, "exp", .unit = ACCURACY_ABSOLUTE,
                       .bounds = {4e-8, 1e-7, 2e-16}),
    FADE_TRANSMITTANCE(FOG_LAW_EXP2, "exp2", .unit = ACCURACY_ABSOLUTE,
                       .bounds = {4e-8, 1.5e-7, 3e-16}),
    FADE_TRANSMITTANCE(FOG_LAW_LINEAR, "linear", .bounds = {1, 3, 3}),
    FADE_TRANSMITTANCE(FOG_LAW_SMOOTHSTEP, "smoothstep", .bounds = {1, 6, 6}),
    FADE_OPACITY(FOG_LAW_EXP, "exp", .bounds = {1, 3, 3}),
    FADE_OPACITY(FOG_LAW_EXP2, "exp2", .bounds = {1, 5, 6}),
    FADE_OPACITY(FOG_LAW_LINEAR, "linear", .bounds = {1, 3, 3}),
    FADE_OPACITY(FOG_LAW_SMOOTHSTEP, "smoothstep", .bounds = {1, 7, 7}),
    {.name = "density-from-visibility",
     .quantity = "`fog_density_from_visibility`",
     .domain = &visibilities,
     .bounds = {1, 0, 2},
     .exact = exact_visibility,
     .call = "density_from_visibility",
     .slowness = 4},
    {.name = "visibility-from-density",
     .quantity = "`fog_visibility_from_density`",
     .domain = &visibilities,
     .bounds = {1, 0, 2},
     .exact = exact_visibility,
     .call = "visibility_from_density",
     .slowness = 4},
};

const accuracy_group law_rows = {
    .title = "Transmittance and the laws",
    .note = "An exponential law's transmittance has an absolute bound, because rounding the "
            "optical depth costs more ULP the thicker the fog is.",
    ACCURACY_ROWS(rows)};
