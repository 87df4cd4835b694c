/* Finding the simplest departure from the fog that was meant that accounts for a set of answers. */
#ifndef FOGMATH_FIT_EXPLAIN_H
#define FOGMATH_FIT_EXPLAIN_H

#include "fit/hypothesis.h"

enum { CHECK_MOST_RESIDUALS = 144, CHECK_MOST_RIVALS = 3 };

/* Answers, from rays or from pixels. The first `wrong_count` are past the tolerance. */
typedef struct {
    const void *context;
    size_t count, wrong_count;
    size_t spared;       /* how many answers a full explanation may miss */
    double noise;        /* the mean residual that even the true cause may leave */
    uint32_t seen_in;    /* CHECK_IN_RAYS or CHECK_IN_FRAMES */
    uint32_t swept;      /* inputs that were changed on purpose */
    uint32_t ignored;    /* inputs that the answers were measured not to depend on */
    bool suspects_level; /* try that before any other mistake */

    bool (*fits)(const void *context, const check_hypothesis *hypothesis, size_t index);
    /* Prediction less answer, for the few answers that say most. It also sets the fog's colour, if
     * that is to be measured. Returns how many there are. */
    size_t (*residuals)(const void *context, check_hypothesis *hypothesis, double *out);
    /* An answer as a transmittance, which is NaN if it shows none. */
    check_sample (*sample)(const void *context, const check_hypothesis *hypothesis, size_t index);
    /* Whether there are grounds for a hypothesis that fits, beyond the leeway that it grants. */
    bool (*has_grounds)(const void *context, const check_hypothesis *hypothesis);
} check_evidence;

/* `rivals` are as simple as `best`, fit as well, and name another cause. */
typedef struct {
    check_hypothesis best, rivals[CHECK_MOST_RIVALS];
    size_t rival_count;
} check_explanation;

/* Whether a hypothesis fits every answer but those spared. */
bool check_explains(const check_evidence *evidence, const check_hypothesis *hypothesis);

/* The simplest hypothesis, of up to three mistakes, that fits every answer. */
bool check_explain_all(const check_evidence *evidence, check_explanation *found);

/* Failing that: one or two plain mistakes that account for most of the wrong
 * answers, or no mistake. */
check_hypothesis check_explain_most(const check_evidence *evidence);

/* How near a prediction must come to an answer that is off by `error`. It must be within the
 * tolerance, and leave less than half of an error that is past it. */
double check_fit_limit(double error, double tolerance);

/* Fits a hypothesis's numbers to the evidence, unless they show no promise of a misfit below
 * `to_beat`. Returns the mean size of the residuals, which is infinite if a number runs to the end
 * of its range. */
double check_measure(const check_evidence *evidence, check_hypothesis *hypothesis, double to_beat);

/* The inputs that a hypothesis's answers depend on. */
uint32_t check_inputs_read(const check_evidence *evidence, const check_hypothesis *hypothesis);

/* The input whose change would best tell two hypotheses apart, or CHECK_INPUT_COUNT if none would.
 */
check_input check_input_that_tells(const check_evidence *evidence, const check_hypothesis *a,
                                   const check_hypothesis *b);

#endif
