/* Finding a row's worst error: seeded samples, then a climb from the worst of them. */
#ifndef FOGMATH_VERIFY_ACCURACY_MEASURE_H
#define FOGMATH_VERIFY_ACCURACY_MEASURE_H

#include "accuracy/target.h"

typedef struct {
    double error, result;
    double input[ACCURACY_MOST_INPUTS];
} measure_case;

typedef struct {
    measure_case worst;
    uint64_t count; /* 0 if the target was skipped, or the row has no such form */
} measurement;

/* Fills one measurement for each of `targets`. A row with its own `evaluate` fills the first.
 * The tests use an effort of 1; time grows in proportion. */
void measure_row(measurement results[TARGET_COUNT], const accuracy_row *row, double effort);

/* 0 if the row does not apply to the target. */
double measure_bound(const accuracy_row *row, const accuracy_target *where);

/* The error of one result, in the row's unit. NaN is infinitely wrong. */
double measure_error(const accuracy_row *row, const double *input, double result, bool is_double);

#endif
