/* Statistics of a stream of answers, in constant memory, with a fair sample kept for diagnosis. */
#ifndef FOGMATH_FIT_TALLY_H
#define FOGMATH_FIT_TALLY_H

#include "base/random.h"
#include "fit/colors.h"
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

/* Errors in a class of rays. */
typedef struct {
    uint64_t count, nan_count;
    double max_error, max_code_error;
} check_class;

/* An infinite answer counts as NaN. Errors are over the other answers. Several megabytes. */
typedef struct {
    double tolerance, units_per_metre;
    check_random random;
    uint64_t count, nan_count, wrong_count, measured_count;
    double error_sum, code_error_sum, max_error, max_code_error;
    check_nan_share level, sloping; /* by whether falloff times the rise is 0 */
    check_example worst, first_nan;
    check_class ordinary; /* see check_sample_is_ordinary */
    bool leaves_range;
    check_reservoir wrong, right; /* by their samples' transmittance alone */

    /* For code, which can be asked more: its colours, and a bit for each input that was changed and
     * for each that the answers then followed. */
    check_palette palette;
    uint32_t tints, inputs_tried, inputs_read;
} check_tally;

/* Release it with free(). NULL if memory is short. */
check_tally *check_tally_create(double tolerance, uint64_t seed, io_error *error);

/* Whether a game's everyday view could hold the ray: fog no denser than 0.1 anywhere on it, a
 * camera within 100 of the base, and a length up to 1000, all in metres. */
bool check_sample_is_ordinary(const check_sample *sample, double units_per_metre);

/* Answers from a search count toward the extremes, and would bias the shares. */
void check_tally_add(check_tally *tally, const check_probe *probe, const check_reading *reading,
                     bool is_searched);

static inline size_t check_reservoir_size(const check_reservoir *reservoir) {
    return reservoir->seen < CHECK_KEPT ? (size_t)reservoir->seen : CHECK_KEPT;
}

static inline double check_sample_error(const check_sample *sample) {
    return fabs(sample->observed - sample->exact);
}

#endif
