/* Why the answers to rays are wrong. */
#ifndef FOGMATH_FIT_DIAGNOSE_H
#define FOGMATH_FIT_DIAGNOSE_H

#include "fit/findings.h"
#include "fit/tally.h"

/* The largest error of the formula in exact arithmetic, and the largest that rounding adds. */
typedef struct {
    double model, rounding;
} check_error_split;

typedef struct {
    check_findings findings;
    check_error_split split; /* estimated: what rounding can account for is put down to it */
} check_diagnosis;

/* `known` is an engine's own fault, to be named for an error that fits nothing; or NULL. */
check_diagnosis check_diagnose(const check_tally *tally, const check_finding *known);

#endif
