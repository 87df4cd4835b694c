/* The diagnosis, in words. */
#ifndef FOGMATH_FIT_FINDINGS_H
#define FOGMATH_FIT_FINDINGS_H

#include "fit/hypothesis.h"

#include <jansson.h>
#include <stdio.h>

typedef struct {
    const char *id;
    char cause[256];
    const char *fix;
    double factor; /* of density-scale, and 0 in the others */
} check_finding;

/* Room for `nan`, `level-ray`, three mistakes and `unexplained`. */
typedef struct {
    check_finding items[6];
    size_t count;
} check_findings;

void check_findings_add_nan(check_findings *findings, const char *cause);

/* One finding for each mistake. */
void check_findings_add_mistakes(check_findings *findings, const check_hypothesis *hypothesis);

/* What can be said of an error that is no known mistake. `cause` is NULL if nothing is known of
 * it, and both are if there is no such error. */
typedef struct {
    const char *cause, *fix;
} check_advice;

/* `unexplained`, for all of the error or for what the mistakes in `partial` leave. */
void check_findings_add_unexplained(check_findings *findings, const check_hypothesis *partial,
                                    check_advice advice);

/* A report's first line: "fog.c: FAIL (nan, level-ray)". */
void check_findings_print_verdict(FILE *out, const char *subject, bool passes,
                                  const check_findings *findings);

/* Under a heading, or nothing if there are none. */
void check_findings_print(FILE *out, const check_findings *findings);

json_t *check_findings_json(const check_findings *findings);

#endif
