/* The ways in which fog departs from what was meant, and what it would give if it did. */
#ifndef FOGMATH_FIT_HYPOTHESIS_H
#define FOGMATH_FIT_HYPOTHESIS_H

#include "fit/look.h"
#include "fit/medium.h"

/* In order of preference where two fit alike. */
typedef enum {
    CHECK_FORM_PLANAR,
    CHECK_FORM_PLANAR_TO_SURFACE,
    CHECK_FORM_RADIAL,
    CHECK_FORM_HORIZONTAL,
    CHECK_FORM_CYLINDER,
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
    CHECK_FORM_LAYERS_IGNORED,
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
    CHECK_FORM_CAMERA_AT_ZERO,
    CHECK_FORM_CAMERA_NEGATED,
    CHECK_FORM_BASE_IGNORED,
    CHECK_FORM_BASE_NEGATED,
    CHECK_FORM_SLOPE_OF_OFFSET,
    CHECK_FORM_SLOPE_OF_VIEW_RAY,
    CHECK_FORM_CLAMPED_QUOTIENT,
    CHECK_FORM_FLAT_GROUND,
    CHECK_FORM_UNIFORM,
    CHECK_FORM_OTHER_PROFILE,
    CHECK_FORM_OTHER_POWER,
    CHECK_FORM_OTHER_EASING,
    CHECK_FORM_ENCODED_BLEND,
    CHECK_FORM_LINEAR_BLEND,
    CHECK_FORM_COLOR_NOT_DECODED,
    CHECK_FORM_ENCODED_WHITE_FOG,
    CHECK_FORM_ENCODED_BLACK_FOG,
    CHECK_FORM_TONE,
    CHECK_FORM_ENCODING,
    CHECK_FORM_DEPTH_RANGE,
    CHECK_FORM_DEPTH_BITS,
    CHECK_FORM_DEPTH_HALF,
    CHECK_FORM_SKY_CLEAR,
    CHECK_FORM_SKY_FAR,
    CHECK_FORM_SKY_FOG,
    CHECK_FORM_INVERTED,
    CHECK_FORM_COLOR,

    /* These have numbers to fit. */
    CHECK_FORM_FITTED,
    CHECK_FORM_END = CHECK_FORM_FITTED,
    CHECK_FORM_SCALE,
    CHECK_FORM_LAYERS_SCALE,
    CHECK_FORM_POWER,
    CHECK_FORM_BASE,
    CHECK_FORM_FALLOFF,
    CHECK_FORM_START,
    CHECK_FORM_MAX_OPACITY,
    CHECK_FORM_CUT,
    CHECK_FORM_SLOPE,
    CHECK_FORM_LENGTH,
    CHECK_FORM_PLANAR_FROM_NEAR,
    CHECK_FORM_VERTEX,
    CHECK_FORM_LENS,
    CHECK_FORM_FRUSTUM,
    CHECK_FORM_FAR_PLANE,
    CHECK_FORM_PLANES,
    CHECK_FORM_LAW_EXP,
    CHECK_FORM_LAW_EXP2,
    CHECK_FORM_LAW_LINEAR,
    CHECK_FORM_LAW_SMOOTHSTEP,

    /* These only say how far off an answer may be. */
    CHECK_FORM_HALF_SQUARE,
    CHECK_FORM_LEVEL,
    CHECK_FORM_HALF,

    /* These leave nothing else to be seen. */
    CHECK_FORM_SOLID,
    CHECK_FORM_NO_FOG,
    CHECK_FORM_COUNT
} check_form;

enum { CHECK_IN_RAYS = 1, CHECK_IN_FRAMES = 2 };

/* What an answer may depend on. A set of them has a bit for each. */
typedef enum {
    CHECK_INPUT_DENSITY,
    CHECK_INPUT_FALLOFF,
    CHECK_INPUT_BASE,
    CHECK_INPUT_HEIGHT,
    CHECK_INPUT_SLOPE,
    CHECK_INPUT_LENGTH,
    CHECK_INPUT_VIEW_DEPTH,
    CHECK_INPUT_COUNT
} check_input;
#define CHECK_INPUTS "density|falloff|base|height|slope|length|view depth"

/* A number that is measured. It is looked for at `steps` places from `low` to `high`, spaced by the
 * logarithm if `low` is positive and else by asinh, and then refined. A choice is one of the whole
 * numbers from `low` to `high`, and has 0 steps. */
typedef struct {
    double first, low, high;
    int32_t steps;
} check_range;

enum { CHECK_MOST_NUMBERS = 4, CHECK_MOST_MISTAKES = 3 };

/* Forms with one id exclude each other. */
typedef struct {
    const char *id;
    uint32_t seen_in, needs; /* the inputs that fog must read to make this mistake */
    const char *cause, *fix; /* each # in the cause stands for the next number */
    check_range numbers[CHECK_MOST_NUMBERS];
} check_mistake;

extern const check_mistake check_mistakes[CHECK_FORM_COUNT];

static inline int32_t check_number_count(check_form form) {
    int32_t count = 0;
    while (count < CHECK_MOST_NUMBERS && check_mistakes[form].numbers[count].high != 0) {
        count++;
    }
    return count;
}

typedef struct {
    check_form form;
    double numbers[CHECK_MOST_NUMBERS];
} check_term;

/* All zeros is no mistake. */
typedef struct {
    check_term terms[CHECK_MOST_MISTAKES + 1];
    int32_t count;
    uint8_t places[CHECK_FORM_COUNT]; /* of each form in `terms`, from 1 */
    double excess;                    /* all of the fog is 1 + this times as thick */
    bool has_color;                   /* a frame's fog has the next, in place of the stated one */
    fit_color color;
} check_hypothesis;

#define CHECK_NO_MISTAKE ((check_hypothesis){.count = 0})

static inline bool check_assumes(const check_hypothesis *hypothesis, check_form form) {
    return hypothesis->places[form] != 0;
}

/* One of a form's numbers, or its `first` value if the form is not assumed. */
static inline double check_number(const check_hypothesis *hypothesis, check_form form,
                                  int32_t index) {
    return check_assumes(hypothesis, form)
               ? hypothesis->terms[hypothesis->places[form] - 1].numbers[index]
               : check_mistakes[form].numbers[index].first;
}

/* Whether any of its mistakes has this id. */
bool check_names(const check_hypothesis *hypothesis, const char *id);

check_hypothesis check_hypothesis_with(check_hypothesis hypothesis, check_form form);

/* The transmittance that fog with these mistakes would give, in exact arithmetic. Forms that are
 * about pixels or rounding change nothing here. */
double check_predict(const check_hypothesis *hypothesis, const check_medium *medium, check_ray ray);

/* One answer, with the question. */
typedef struct {
    check_ray ray;
    double observed, exact;
    check_medium medium;
} check_sample;

/* Light with no opacity at all is counted as having this much, so that it has a colour. */
#define CHECK_LEAST_OPACITY 1e-6
#define CHECK_SCENE_NAME "the scene's fog and light, scattered once"

/* Uniform fog that has this transmittance on the ray, whose lengths are made finite. It stands in
 * for a scene or a planet, so that what does not concern height can be diagnosed there too. */
check_medium check_equivalent_medium(double transmittance, check_ray *ray);

#endif
