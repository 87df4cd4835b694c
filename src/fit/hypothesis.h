/* The known mistakes, each in the forms in which people make it, and what fog would give if it
 * made some of them. */
#ifndef FOGMATH_FIT_HYPOTHESIS_H
#define FOGMATH_FIT_HYPOTHESIS_H

#include "fit/medium.h"

/* In order of preference where two fit alike: exact predictions, then those with a fitted number,
 * then those that only say how far off an answer may be. */
typedef enum {
    CHECK_FORM_PLANAR,
    CHECK_FORM_PLANAR_TO_SURFACE,
    CHECK_FORM_RADIAL,
    CHECK_FORM_HORIZONTAL,
    CHECK_FORM_BASE_2_DEPTH,
    CHECK_FORM_BASE_2_FALLOFF,
    CHECK_FORM_BASE_2_BOTH,
    CHECK_FORM_BASE_2_THRICE,
    CHECK_FORM_BASE_2_CONVERTED,
    CHECK_FORM_BASE_2_FOR_SQUARE,
    CHECK_FORM_OPACITY,
    CHECK_FORM_START_FROM_EYE,
    CHECK_FORM_START_RESCALES,
    CHECK_FORM_START_IGNORED,
    CHECK_FORM_START_SWITCHES,
    CHECK_FORM_AT_SURFACE,
    CHECK_FORM_AT_SURFACE_CAPPED,
    CHECK_FORM_AT_SURFACE_SQUARED,
    CHECK_FORM_SURFACE_WEIGHT,
    CHECK_FORM_SURFACE_WEIGHT_SQUARED,
    CHECK_FORM_SURFACE_COLUMN,
    CHECK_FORM_SURFACE_BELOW_BASE,
    CHECK_FORM_AT_CAMERA,
    CHECK_FORM_AT_MIDDLE,
    CHECK_FORM_FLIPPED_SLOPE,
    CHECK_FORM_FLIPPED_FALLOFF,
    CHECK_FORM_FLIPPED_WORLD,
    CHECK_FORM_FLIPPED_RAYS,
    CHECK_FORM_FLIPPED_DEPTH,
    CHECK_FORM_FLIPPED_FRAME,
    CHECK_FORM_ENCODED_BLEND,
    CHECK_FORM_LINEAR_BLEND,
    CHECK_FORM_COLOR_NOT_DECODED,
    CHECK_FORM_ENCODED_WHITE_FOG,
    CHECK_FORM_ENCODED_BLACK_FOG,
    CHECK_FORM_ENCODING, /* one for each fog_depth_encoding, in that order */
    CHECK_FORM_SCALE = CHECK_FORM_ENCODING + FOG_DEPTH_ENCODING_LOG_OFFSET + 1,
    CHECK_FORM_PLANAR_FROM_NEAR,
    CHECK_FORM_HALF_SQUARE,
    CHECK_FORM_LEVEL,
    CHECK_FORM_HALF,

    /* Other fog than the flags describe. That may be meant, so it is reported as `unexplained`,
     * with what the answers do fit. */
    CHECK_FORM_SOLID,
    CHECK_FORM_NO_FOG,
    CHECK_FORM_INVERTED,
    CHECK_FORM_UNIFORM,
    CHECK_FORM_UNIFORM_EXP2,
    CHECK_FORM_BASE_IGNORED,
    CHECK_FORM_OTHER_PROFILE,
    CHECK_FORM_OTHER_POWER,
    CHECK_FORM_OTHER_EASING,
    CHECK_FORM_OTHER_FALLOFF, /* from here on, with a fitted `setting` */
    CHECK_FORM_OTHER_START,
    CHECK_FORM_OTHER_MAX_OPACITY,
    CHECK_FORM_COUNT,
    CHECK_FORM_MISTAKE_COUNT = CHECK_FORM_SOLID
} check_form;

_Static_assert(CHECK_FORM_COUNT < 64, "a hypothesis has one bit for each form");

static inline uint64_t check_form_bit(check_form form) {
    return UINT64_C(1) << form;
}

enum { CHECK_IN_RAYS = 1, CHECK_IN_FRAMES = 2 };

/* Forms with one id exclude each other. */
typedef struct {
    const char *id;
    uint32_t seen_in;
    const char *cause, *fix; /* the cause is empty, or unfinished, where it names a fitted value */
} check_mistake;

check_mistake check_mistake_of(check_form form);

typedef struct {
    uint64_t forms;    /* one bit for each */
    double scale;      /* multiplies every density */
    double near_plane; /* where CHECK_FORM_PLANAR_FROM_NEAR measures from */
    double setting;    /* a factor on falloff, a start distance or a maximum opacity */
} check_hypothesis;

#define CHECK_NO_MISTAKE ((check_hypothesis){0, 1, 0, 0})

static inline bool check_assumes(const check_hypothesis *hypothesis, check_form form) {
    return (hypothesis->forms >> form & 1) != 0;
}

/* The transmittance that fog with these mistakes would give, in exact arithmetic. Forms that are
 * about pixels or rounding change nothing here. */
double check_predict(const check_hypothesis *hypothesis, const check_medium *medium, check_ray ray);

/* Whether the fog is taken to be other than the flags describe. */
static inline bool check_assumes_other_fog(const check_hypothesis *hypothesis) {
    return hypothesis->forms >> CHECK_FORM_MISTAKE_COUNT != 0;
}

/* Whether the fog is taken to have another falloff, start or maximum opacity than stated. */
static inline bool check_assumes_setting(const check_hypothesis *hypothesis) {
    return hypothesis->forms >> CHECK_FORM_OTHER_FALLOFF != 0;
}

#endif
