/* How far an answer may lie from a prediction because of rounding, or because of a shortcut near
 * level. These mistakes have no one value, so each is an interval. */
#ifndef FOGMATH_FIT_LEEWAY_H
#define FOGMATH_FIT_LEEWAY_H

#include "fit/hypothesis.h"

static inline bool check_errs_on_level(const check_hypothesis *hypothesis) {
    return check_assumes(hypothesis, CHECK_FORM_LEVEL) ||
           check_assumes(hypothesis, CHECK_FORM_CLAMPED_QUOTIENT);
}

/* Whether the answer is within `limit` of what the hypothesis's arithmetic may give: rounding of
 * float or half, and with CHECK_FORM_LEVEL the cancellation in 1 - exp(-x). */
bool check_rounding_explains(const check_hypothesis *hypothesis, const check_sample *sample,
                             double limit);

/* Whether a near-level ray was treated as level, or had its slope nudged away from 0. */
bool check_level_shortcut_explains(const check_hypothesis *hypothesis, const check_sample *sample,
                                   double limit);

/* The least, over the layers, of falloff times the ray's rise: the x of (1 - exp(-x)) / x. */
double check_sample_rise(const check_sample *sample);

/* Whether the ray is one on which a guard against dividing by zero may do anything at all. */
bool check_sample_is_level(const check_sample *sample);

/* The largest exponent that a height formula meets on the ray. */
double check_sample_exponent(const check_sample *sample);

/* Whether some step on the way to the answer is too large or too small for a 16-bit float. */
bool check_sample_leaves_half(const check_sample *sample);

#endif
