/* Fog functions as people write them, in float, and the checker's opinion of one. They share no
 * code with the checker's hypotheses. */
#ifndef FOGMATH_VERIFY_FIT_MISTAKEN_FOG_H
#define FOGMATH_VERIFY_FIT_MISTAKEN_FOG_H

#include "fit/diagnose.h"

/* What the C and GLSL contract gives, with Y up. */
typedef struct {
    float density, falloff, base, start, end, height, slope, length, view_depth;
} fog_input;

typedef float fog_function(fog_input in);

/* (1 - exp(-x)) / x, and the optical depth of exponential fog from the start distance on. */
float stable_mean(float x);
float stable_depth(fog_input in);

float rounded_to_half(float value);

typedef struct {
    char ids[128], rivals[128]; /* sorted, with spaces between them */
    uint32_t ignored;           /* inputs */
    check_diagnosis diagnosis;
    double max_error;
} opinion;

opinion opinion_from(check_findings findings);

/* `flags` reads "law=exp2 start=50 slope=-0.1:0.1", and may include seed= and tolerance=. */
opinion opinion_of(fog_function *function, const char *flags);

#define expect_findings(function, flags, expected)                                                 \
    do {                                                                                           \
        const opinion got = opinion_of(function, flags);                                           \
        cr_expect_str_eq(got.ids, expected, "%s with '%s': found '%s', not '%s'", #function,       \
                         flags, got.ids, expected);                                                \
    } while (0)

#endif
