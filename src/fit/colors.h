/* The colour in what code answers: its three channels, the light that it adds, and where it blends.
 * Those are measured first, so that one transmittance is left to be diagnosed. */
#ifndef FOGMATH_FIT_COLORS_H
#define FOGMATH_FIT_COLORS_H

#include "fit/findings.h"
#include "runners/types.h"

/* What an answer should be. The light added is (1 - transmittance) * color. */
typedef struct {
    double transmittance[3];
    fit_color color;
    bool has_color; /* or else any constant colour is right */
    bool is_grey;   /* `medium` is the whole of the fog, and not the equivalent of its green */
    check_medium medium;
    fog_blend_space blend;
} check_truth;

/* What the first answers showed. */
typedef struct {
    int32_t look;    /* for fit_look_at */
    int32_t channel; /* the one nearest to right */
    fit_color color; /* the light added for each unit of opacity, in linear light */
    fog_blend_space meant_blend;
} check_palette;

check_palette check_palette_of(const check_answer *answers, const check_truth *truths,
                               size_t count);

/* A set of these has a bit for each. */
typedef enum {
    CHECK_TINT_CHANNELS,
    CHECK_TINT_UNFOGGED_LIGHT,
    CHECK_TINT_VARIES,
    CHECK_TINT_OTHER,
    CHECK_TINT_CURVED,
    CHECK_TINTS
} check_tint;

typedef struct {
    check_sample sample; /* of the palette's channel */
    double error;        /* the largest in any finite channel, of transmittance or of light */
    bool has_nan;
    uint32_t tints; /* what is wrong, by more than `tolerance`, that the sample does not show */
} check_reading;

check_reading check_read(const check_palette *palette, const check_answer *answer,
                         const check_truth *truth, check_ray ray, double tolerance);

/* The reading of a bare transmittance. */
check_reading check_reading_of(const check_medium *medium, check_ray ray, double transmittance);

void check_findings_add_colors(check_findings *findings, const check_palette *palette,
                               uint32_t tints);

#endif
