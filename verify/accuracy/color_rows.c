/* Rows for sRGB and blending. */
#include "accuracy/domains.h"
#include "accuracy/exact.h"

#include <fogmath/blend.h>

/* Both knees, both ends, and the thresholds between 8-bit codes. */
static void draw_color(accuracy_draw *d, double *in) {
    const double edges[] = {0.0031308, 0.04045, 1};
    switch (draw_choice(d, 8)) {
    case 0:
        in[0] = draw_signed(d, 0, INFINITY);
        return;
    case 1:
        in[0] = draw_near(d, edges[draw_choice(d, 3)]);
        return;
    case 2:
        in[0] = draw_near(d, fog_exact_srgb_decode((draw_choice(d, 255) + 0.5) / 255));
        return;
    case 3:
        in[0] = draw_bits(d, 0, 1);
        return;
    default:
        in[0] = draw_bits(d, 1e-3, 1);
    }
}

static const accuracy_domain colors = {"every value, clamped to 0..1", "value", draw_color,
                                       domain_has_everything};

static long double exact_encode(const double *in) {
    return exact_unary(fog_exact_srgb_encode_mpfr, in[0]);
}

static long double exact_decode(const double *in) {
    return exact_unary(fog_exact_srgb_decode_mpfr, in[0]);
}

static long double exact_code(const double *in) {
    return 255 * exact_encode(in);
}

static void draw_code(accuracy_draw *d, double *in) {
    in[0] = draw_choice(d, 256);
}

static const accuracy_domain codes = {"every code", "#code", draw_code, domain_has_everything};

static long double exact_code_value(const double *in) {
    exact_work w = exact_begin();
    fog_exact_srgb_decode_mpfr(w.result,
                               real_div(&w.pool, real_of(&w.pool, in[0]), real_of(&w.pool, 255)));
    return exact_end(&w);
}

static bool contains_dither(const double *in) {
    return in[1] >= 0 && in[1] < 1;
}

/* Half of the noise puts the sum next to a whole number. */
static void draw_dither(accuracy_draw *d, double *in) {
    draw_input(d, &colors, in);
    const long double code = exact_code(in);
    in[1] = draw_chance(d, 0.5) ? draw_uniform(d, 0, 1)
                                : draw_near(d, (double)(floorl(code) + 1 - code));
}

static const accuracy_domain dithers = {"every value; noise 0 to 1", "value noise", draw_dither,
                                        contains_dither};

/* How far the sum lies outside the interval that rounds down to the code. */
static double dither_error(const double *in, double result, bool is_double) {
    (void)is_double;
    const long double sum = exact_code(in) + in[1];
    return (double)fmaxl(0, fmaxl(result - sum, sum - (result + 1)));
}

enum { BLEND_TRANSMITTANCE, BLEND_IN_SCATTER, BLEND_COLOR, BLEND_ALPHA, BLEND_SURFACE };

static bool contains_blend(const double *in) {
    return domain_within(in[BLEND_TRANSMITTANCE], 0, 1) &&
           domain_within(in[BLEND_IN_SCATTER], 0, 1e30) &&
           domain_within(in[BLEND_COLOR], 0, 1e30) && domain_within(in[BLEND_ALPHA], 0, 1);
}

static void draw_blend(accuracy_draw *d, double *in) {
    for (size_t i = 0; i < BLEND_SURFACE; i++) {
        const double values[] = {draw_choice(d, 2), draw_near(d, 1),
                                 draw_bits(d, 0, i == BLEND_COLOR ? 1e30 : 1)};
        in[i] = draw_chance(d, 0.6) ? draw_uniform(d, 0, 1) : values[draw_choice(d, 3)];
    }
    in[BLEND_SURFACE] = draw_choice(d, 4);
}

static const accuracy_domain blends = {"transmittance and alpha 0 to 1; colours 0 to 1e30",
                                       "transmittance in_scatter color alpha #surface", draw_blend,
                                       contains_blend};

static long double exact_compose(const double *in) {
    return (long double)in[BLEND_TRANSMITTANCE] * in[BLEND_COLOR] + in[BLEND_IN_SCATTER];
}

static long double exact_blend(const double *in) {
    const long double share = in[BLEND_SURFACE] == FOG_SURFACE_PREMULTIPLIED
                                  ? in[BLEND_ALPHA]
                                  : in[BLEND_SURFACE] != FOG_SURFACE_ADDITIVE;
    return (long double)in[BLEND_TRANSMITTANCE] * in[BLEND_COLOR] + share * in[BLEND_IN_SCATTER];
}

static long double exact_in_scatter(const double *in) {
    return (1.0L - in[BLEND_TRANSMITTANCE]) * in[BLEND_COLOR];
}

static const accuracy_row rows[] = {
    {.name = "srgb-encode",
     .quantity = "`fog_srgb_encode`",
     .domain = &colors,
     .bounds = {1, 6, 6},
     .exact = exact_encode,
     .call = "srgb_encode"},
    {.name = "srgb-decode",
     .quantity = "`fog_srgb_decode`",
     .domain = &colors,
     .bounds = {1, 6, 6},
     .exact = exact_decode,
     .call = "srgb_decode"},
    {.name = "srgb8-encode",
     .quantity = "`fog_srgb8_encode`, in codes",
     .domain = &colors,
     .unit = ACCURACY_ABSOLUTE,
     .bounds = {0.5, 0.5},
     .exact = exact_code,
     .call = "srgb8_encode",
     .slowness = 2},
    {.name = "srgb8-decode",
     .quantity = "`fog_srgb8_decode`",
     .domain = &codes,
     .bounds = {0.5, 0.5},
     .exact = exact_code_value,
     .call = "srgb8_decode",
     .slowness = 4},
    {.name = "srgb8-dither",
     .quantity = "`fog_srgb8_encode_dithered`, in codes before rounding down",
     .domain = &dithers,
     .unit = ACCURACY_ABSOLUTE,
     .bounds = {2e-5, 5e-5},
     .error = dither_error,
     .call = "srgb8_encode_dithered",
     .slowness = 4},
    {.name = "blend",
     .quantity = "`fog_blend`",
     .domain = &blends,
     .bounds = {1},
     .exact = exact_blend,
     .call = "blend"},
    {.name = "blend-compose",
     .quantity = "`fog_segment_compose`",
     .domain = &blends,
     .bounds = {1},
     .exact = exact_compose,
     .call = "segment_compose"},
    {.name = "blend-from-color",
     .quantity = "`fog_segment_from_color`",
     .domain = &blends,
     .bounds = {1},
     .exact = exact_in_scatter,
     .call = "segment_from_color"},
};

const accuracy_group color_rows = {.title = "sRGB and blending",
                                   .note = "A bound of 0.5 means correctly rounded.",
                                   ACCURACY_ROWS(rows)};
