#include "fit/colors.h"

#include <math.h>

/* An answer where it was blended. `bend` is how far the result on grey is from the straight line
 * between those on black and white. */
typedef struct {
    double through[3], light[3], bend[3];
} blended;

/* One more look, for code alone: it blends colours that were raised to the power 1/2.2. */
enum { POWER_BLEND = FIT_LOOKS + 1 };

static double encoded(int32_t look, double value) {
    return look == POWER_BLEND            ? pow(fmax(value, 0), 1 / 2.2)
           : look == FOG_BLEND_SPACE_SRGB ? fit_encode(fmin(value, 1))
                                          : value;
}

static double decoded(int32_t look, double value) {
    return look == POWER_BLEND            ? pow(fmax(value, 0), 2.2)
           : look == FOG_BLEND_SPACE_SRGB ? fit_decode(value)
                                          : value;
}

static blended undo(int32_t index, const check_answer *answer) {
    const bool has_curves = index >= FIT_PLAIN_LOOKS && index < FIT_LOOKS;
    fit_color shades[3];
    for (int c = 0; c < 3; c++) {
        shades[0].c[c] = answer->light[c];
        shades[1].c[c] = answer->on_grey[c];
        shades[2].c[c] = answer->light[c] + answer->transmittance[c];
    }
    for (int i = 0; i < 3; i++) {
        for (int c = 0; c < 3; c++) {
            shades[i].c[c] = encoded(index, shades[i].c[c]);
        }
        shades[i] = has_curves ? fit_look_undo(fit_look_at(index), shades[i]) : shades[i];
    }
    const double grey = encoded(index, CHECK_GREY);
    blended b;
    for (int c = 0; c < 3; c++) {
        const bool is_plain = index == 0 || !isfinite(answer->transmittance[c]);
        b.light[c] = shades[0].c[c];
        b.through[c] = is_plain ? answer->transmittance[c] : shades[2].c[c] - shades[0].c[c];
        b.bend[c] = answer->light_kind == CHECK_LIGHT_NONE
                        ? 0
                        : fabs(shades[1].c[c] - b.light[c] - grey * b.through[c]) /
                              fmax(fabs(b.light[c]), 1);
    }
    return b;
}

/* Code is given colours that have been through no curve. */
static int32_t straightest_look(const check_answer *answers, size_t count) {
    int32_t best = 0;
    double least = INFINITY;
    for (int32_t look = 0; look <= POWER_BLEND && least > 1e-4; look += look == 0 ? 1 : 2) {
        double sum = 0, telling = 1e-9;
        for (const check_answer *answer = answers; answer < answers + count; answer++) {
            const blended b = undo(look, answer);
            const bool is_telling =
                answer->transmittance[1] > 0.1 && answer->transmittance[1] < 0.9;
            sum += is_telling ? fmin(fmax(b.bend[0], fmax(b.bend[1], b.bend[2])), 1) : 0;
            telling += is_telling;
        }
        if (sum / telling < least / 10) {
            best = look;
            least = sum / telling;
        }
    }
    return least < 2e-3 ? best : 0;
}

check_palette check_palette_of(const check_answer *answers, const check_truth *truths,
                               size_t count) {
    check_palette palette = {.look = straightest_look(answers, count),
                             .meant_blend = truths[0].blend};
    double errors[3] = {0}, along[3] = {0}, square[3] = {0};
    for (size_t i = 0; i < count; i++) {
        const blended b = undo(palette.look, &answers[i]);
        for (int c = 0; c < 3; c++) {
            const double opacity = 1 - b.through[c];
            errors[c] += fmin(fabs(b.through[c] - truths[i].transmittance[c]), 1);
            if (opacity >= 0 && opacity <= 1 && isfinite(b.light[c])) {
                along[c] += opacity * b.light[c];
                square[c] += opacity * opacity;
            }
        }
    }
    for (int c = 0; c < 3; c++) {
        const double color = along[c] / (square[c] + 1e-30);
        palette.color.c[c] = decoded(palette.look, color);
        palette.channel = errors[c] < errors[palette.channel] ? c : palette.channel;
    }
    palette.meant_blend =
        answers[0].light_kind == CHECK_LIGHT_NONE ? palette.look : palette.meant_blend;
    return palette;
}

/* How far light is from what this much fog of this colour adds. */
static double light_error(int32_t look, double light, double through, double color) {
    const double added = (1 - through) * encoded(look, color);
    return fabs(light - added) / fmax(fabs(added), 1);
}

check_reading check_read(const check_palette *palette, const check_answer *answer,
                         const check_truth *truth, check_ray ray, double tolerance) {
    const blended seen = undo(palette->look, answer);
    const blended meant = undo(palette->meant_blend, answer);
    const double observed = seen.through[palette->channel];
    const double exact = truth->transmittance[palette->channel];
    check_reading reading = {.sample = {ray, observed, exact, truth->medium}};
    if (!truth->is_grey) {
        reading.sample.medium = check_equivalent_medium(exact, &reading.sample.ray);
    }
    /* In a scene, wrong transmittance says nothing certain of the other channels or of the light.
     */
    const bool can_tell = truth->is_grey || fabs(observed - exact) <= tolerance;
    const bool has_light = answer->light_kind != CHECK_LIGHT_NONE;
    const bool has_color = truth->has_color && answer->light_kind == CHECK_LIGHT_OWN;
    for (int c = 0; c < 3; c++) {
        if (!isfinite(answer->transmittance[c] + answer->light[c] + answer->on_grey[c])) {
            reading.has_nan = true;
            continue;
        }
        const double color = has_color ? truth->color.c[c] : palette->color.c[c];
        const double through = seen.through[c];
        reading.error = fmax(reading.error,
                             fmax(fabs(meant.through[c] - truth->transmittance[c]), meant.bend[c]));
        if (has_light && (has_color || truth->is_grey)) {
            reading.error = fmax(reading.error, light_error(palette->meant_blend, meant.light[c],
                                                            truth->transmittance[c], color));
        }
        const bool is_off = has_light && (has_color || truth->is_grey) &&
                            light_error(palette->look, seen.light[c], through, color) > tolerance;
        const bool varies = truth->is_grey && light_error(palette->look, seen.light[c], through,
                                                          palette->color.c[c]) > tolerance;
        const bool in_range = through >= -tolerance && through <= 1 + tolerance;
        const bool tints[CHECK_TINTS] = {
            fabs(through - (truth->is_grey ? observed : truth->transmittance[c])) > tolerance,
            is_off && truth->is_grey && fabs(through - 1) < 1e-4,
            is_off && in_range && (varies || !truth->is_grey),
            is_off && in_range && !varies && truth->is_grey, in_range && seen.bend[c] > tolerance};
        for (check_tint tint = 0; can_tell && tint < CHECK_TINTS; tint++) {
            reading.tints |= (uint32_t)tints[tint] << tint;
        }
    }
    return reading;
}

check_reading check_reading_of(const check_medium *medium, check_ray ray, double transmittance) {
    const double exact = check_medium_transmittance(medium, ray);
    return (check_reading){{ray, transmittance, exact, *medium},
                           isfinite(transmittance) ? fabs(transmittance - exact) : 0,
                           !isfinite(transmittance),
                           0};
}

static check_finding finding_of_form(check_form form, const check_palette *palette) {
    check_hypothesis hypothesis = check_hypothesis_with(CHECK_NO_MISTAKE, form);
    hypothesis.terms[0].numbers[0] = palette->look;
    hypothesis.color = palette->color;
    return check_finding_of_term(&hypothesis, 0);
}

void check_findings_add_colors(check_findings *findings, const check_palette *palette,
                               uint32_t tints) {
    if (palette->look == POWER_BLEND) {
        check_findings_add(
            findings, check_finding_of("srgb-blend", check_mistakes[CHECK_FORM_ENCODED_BLEND].fix,
                                       "Fog is blended after encoding with a power of 1/2.2."));
    } else if (palette->look != palette->meant_blend) {
        check_findings_add(findings,
                           finding_of_form(palette->look >= FIT_PLAIN_LOOKS ? CHECK_FORM_TONE
                                           : palette->look == 0 ? CHECK_FORM_LINEAR_BLEND
                                                                : CHECK_FORM_ENCODED_BLEND,
                                           palette));
    }
    if (tints == 1U << CHECK_TINT_OTHER) {
        check_findings_add(findings, finding_of_form(CHECK_FORM_COLOR, palette));
    } else if (tints != 0) {
        check_findings_add(
            findings, check_finding_of(
                          "color",
                          "Give each channel transmittance * surface + (1 - transmittance) * "
                          "colour, as fog_blend does.",
                          "%s%s%s",
                          tints >> CHECK_TINT_CHANNELS & 1
                              ? "The channels are not dimmed as they should be beside one another. "
                              : "",
                          tints >> CHECK_TINT_CURVED & 1
                              ? "The result is not a blend: it bends with the surface's colour. "
                              : "",
                          tints >> CHECK_TINT_UNFOGGED_LIGHT & 1
                              ? "The fog's colour is added even where there is no fog."
                          : tints >> CHECK_TINT_VARIES & 1
                              ? "The light that the fog adds is not that of the fog that was meant."
                              : "The light that it adds goes with that."));
    }
}
