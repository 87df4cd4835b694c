#include "fit/look.h"

#include "base/number.h"

#include <math.h>
#include <stdio.h>

fit_look fit_look_at(int32_t index) {
    if (index < FIT_PLAIN_LOOKS) {
        return (fit_look){.blend = index};
    }
    const int32_t curves = index / 2;
    return (fit_look){FOG_BLEND_SPACE_LINEAR, (fit_tone)(curves / 2), curves % 2 == 1,
                      index % 2 == 1};
}

double fit_encode(double linear) {
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

double fit_decode(double encoded) {
    return encoded <= 0.04045 ? encoded / 12.92 : pow((encoded + 0.055) / 1.055, 2.4);
}

/* Each tone curve is a ratio of quadratics, with the highest power first. `aces` is Stephen Hill's
 * fit, which works in the ACES primaries, and `aces-fit` is Krzysztof Narkowicz's. */
typedef struct {
    double above[3], below[3];
} ratio;

static const ratio ratios[] = {
    [FIT_TONE_REINHARD] = {{0, 1, 0}, {0, 1, 1}},
    [FIT_TONE_ACES] = {{1, 0.0245786, -0.000090537}, {0.983729, 0.432951, 0.238081}},
    [FIT_TONE_ACES_FIT] = {{2.51, 0.03, 0}, {2.43, 0.59, 0.14}}};

static double tone_of(const ratio *r, double x) {
    return ((r->above[0] * x + r->above[1]) * x + r->above[2]) /
           ((r->below[0] * x + r->below[1]) * x + r->below[2]);
}

/* The root at or above 0 of above(x) - y below(x). White has none, or one that says nothing. */
static double light_of(const ratio *r, double y) {
    y = fmax(0, fmin(y, 0.998));
    const double a = r->above[0] - y * r->below[0];
    const double b = r->above[1] - y * r->below[1];
    const double c = r->above[2] - y * r->below[2];
    return -2 * c / (b + sqrt(b * b - 4 * a * c));
}

/* From sRGB's primaries to ACES's AP1, and back. */
static const double to_ap1[3][3] = {
    {0.613097, 0.339523, 0.047379}, {0.070194, 0.916354, 0.013452}, {0.020616, 0.109570, 0.869815}};
static const double from_ap1[3][3] = {{1.705051, -0.621792, -0.083259},
                                      {-0.130256, 1.140805, -0.010548},
                                      {-0.024003, -0.128969, 1.152972}};

static fit_color transform(const double m[3][3], fit_color v) {
    fit_color out;
    for (int i = 0; i < 3; i++) {
        out.c[i] = m[i][0] * v.c[0] + m[i][1] * v.c[1] + m[i][2] * v.c[2];
    }
    return out;
}

static fit_color saturate_ap1(fit_color v, double saturation) {
    const double luminance = 0.272229 * v.c[0] + 0.674082 * v.c[1] + 0.053689 * v.c[2];
    for (int i = 0; i < 3; i++) {
        v.c[i] = luminance + saturation * (v.c[i] - luminance);
    }
    return v;
}

/* ACES takes some saturation out before its curve, and some after. */
static fit_color through_tone(fit_tone tone, fit_color v, bool backward) {
    if (tone == FIT_TONE_ACES) {
        v = saturate_ap1(transform(to_ap1, v), backward ? 1 / 0.93 : 0.96);
    }
    for (int i = 0; tone != FIT_TONE_NONE && i < 3; i++) {
        v.c[i] = (backward ? light_of : tone_of)(&ratios[tone], v.c[i]);
    }
    return tone == FIT_TONE_ACES ? transform(from_ap1, saturate_ap1(v, backward ? 1 / 0.96 : 0.93))
                                 : v;
}

fit_color fit_look_undo(fit_look look, fit_color seen) {
    for (int i = 0; i < 3; i++) {
        seen.c[i] = look.blend == FOG_BLEND_SPACE_SRGB ? fit_encode(fmin(seen.c[i], 1))
                    : look.has_gamma                   ? pow(fmax(fit_encode(seen.c[i]), 0), 2.2)
                                                       : seen.c[i];
    }
    return through_tone(look.tone, seen, true);
}

fit_color fit_look_apply(fit_look look, fit_color blended) {
    fit_color seen = through_tone(look.tone, blended, false);
    for (int i = 0; i < 3; i++) {
        seen.c[i] = look.blend == FOG_BLEND_SPACE_SRGB ? fit_decode(seen.c[i])
                    : look.has_gamma ? fit_decode(pow(fmax(seen.c[i], 0), 1 / 2.2))
                                     : seen.c[i];
    }
    return seen;
}

fit_color fit_look_undo_clear(fit_look look, fit_color clear) {
    return look.clear_is_raw ? clear : fit_look_undo(look, clear);
}

fit_phrase fit_look_curves(fit_look look) {
    const bool has_tone = look.tone != FIT_TONE_NONE;
    fit_phrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "%s%.16s%s%s%s", has_tone ? "the " : "",
             has_tone ? number_format_choice(FIT_TONES, (int32_t)look.tone).text : "",
             has_tone ? " tone curve" : "", has_tone && look.has_gamma ? " and " : "",
             look.has_gamma ? "a power of 1/2.2 in place of sRGB's curve" : "");
    return phrase;
}
