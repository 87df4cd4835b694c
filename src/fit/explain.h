/* Finding the fewest known mistakes that account for a set of answers. */
#ifndef FOGMATH_FIT_EXPLAIN_H
#define FOGMATH_FIT_EXPLAIN_H

#include "fit/hypothesis.h"

/* Answers, from rays or from pixels. The first `wrong_count` are past the tolerance. */
typedef struct {
    const void *context;
    size_t count, wrong_count;
    size_t spared;    /* how many answers a full explanation may miss */
    uint32_t seen_in; /* CHECK_IN_RAYS or CHECK_IN_FRAMES */
    uint64_t suspect; /* forms to try before any other mistake, or 0 */

    bool (*fits)(const void *context, const check_hypothesis *hypothesis, size_t index);
    /* Prediction less answer, signed so that more fog in the prediction lowers it. */
    double (*residual)(const void *context, const check_hypothesis *hypothesis, size_t index);
    /* Whether there are grounds for a hypothesis that fits, beyond the leeway that it grants. */
    bool (*has_grounds)(const void *context, const check_hypothesis *hypothesis);
} check_evidence;

/* Whether a hypothesis fits every answer but those spared. */
bool check_explains(const check_evidence *evidence, const check_hypothesis *hypothesis);

/* The simplest hypothesis, of up to three mistakes or of another fog, that fits every answer. */
bool check_explain_all(const check_evidence *evidence, check_hypothesis *found);

/* Failing that: one or two exactly predicted mistakes that account for most of the wrong answers,
 * or no mistake. */
check_hypothesis check_explain_most(const check_evidence *evidence);

/* How near a prediction must come to an answer that is off by `error`. It must be within the
 * tolerance, and leave less than half of an error that is past it. */
double check_fit_limit(double error, double tolerance);

#endif
