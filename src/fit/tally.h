/* Statistics of a stream of answers, in constant memory, with a fair sample kept for diagnosis. */
#ifndef FOGMATH_FIT_TALLY_H
#define FOGMATH_FIT_TALLY_H

#include "base/random.h"
#include "fit/leeway.h"

enum { CHECK_KEPT = 4096 };

/* Of `seen` samples, up to CHECK_KEPT, each as likely as any other. */
typedef struct {
    uint64_t seen;
    check_sample samples[CHECK_KEPT];
} check_reservoir;

typedef struct {
    uint64_t count, nan_count;
} check_nan_share;

/* A sample that the report shows, with the engine's settings that gave it. */
typedef struct {
    bool exists;
    check_probe probe;
    check_sample sample;
} check_example;

/* An infinite answer counts as NaN. Errors are over the other answers. Several megabytes. */
typedef struct {
    double tolerance;
    check_random random;
    uint64_t count, nan_count, wrong_count;
    double error_sum, code_error_sum, max_error, max_code_error;
    check_nan_share level, sloping; /* by whether falloff times the rise is 0 */
    check_example worst, first_nan;
    check_reservoir wrong, right;
} check_tally;

/* Release it with free(). NULL if memory is short. */
check_tally *check_tally_create(double tolerance, uint64_t seed, io_error *error);

check_sample check_sample_of(const check_medium *medium, const check_probe *probe, double observed);

void check_tally_add(check_tally *tally, const check_probe *probe, const check_sample *sample);

/* For answers from a search, which count toward the extremes and would bias the shares. */
void check_tally_add_extreme(check_tally *tally, const check_probe *probe,
                             const check_sample *sample);

static inline size_t check_reservoir_size(const check_reservoir *reservoir) {
    return reservoir->seen < CHECK_KEPT ? (size_t)reservoir->seen : CHECK_KEPT;
}

static inline double check_sample_error(const check_sample *sample) {
    return fabs(sample->observed - sample->exact);
}

#endif
