/* The result of a check on rays, for people and for programs. */
#ifndef FOGMATH_CHECK_REPORT_H
#define FOGMATH_CHECK_REPORT_H

#include "check/target.h"
#include "fit/diagnose.h"

typedef struct {
    const char *subject;
    const check_target *target;
    const check_tally *tally;
    check_diagnosis diagnosis;
    bool split_is_measured; /* against the same formula in higher precision */
    bool is_recorded;       /* the rays came from a file, and not from the target's ranges */
    uint64_t seed;
    uint64_t rows_left_out; /* of a file, by --range */
} check_report;

/* Whether no answer was NaN or past the tolerance. */
bool check_report_passes(const check_report *report);

void check_report_print(FILE *out, const check_report *report);
json_t *check_report_json(const check_report *report);

/* A ray and its fog, with the exact transmittance and the `fogmath eval` line for it. */
json_t *check_sample_json(const check_sample *sample);

#endif
