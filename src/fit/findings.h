/* The diagnosis, in words. */
#ifndef FOGMATH_FIT_FINDINGS_H
#define FOGMATH_FIT_FINDINGS_H

#include "fit/explain.h"

#include <jansson.h>
#include <stdio.h>

typedef struct {
    const char *id;
    char cause[384], fix[256];
    double factor;          /* of density-scale, and 0 in the others */
    const char *instead_of; /* the id of a finding that gives the same answers, or NULL */
    char test[128];         /* and what would tell the two apart */
    const char *with;       /* the id of another that it needs to give those answers, or NULL */
    bool is_warning;        /* it does not fail the check */
} check_finding;

typedef struct {
    check_finding items[12];
    size_t count;
} check_findings;

check_finding check_finding_of(const char *id, const char *fix, const char *cause, ...)
    __attribute__((format(printf, 3, 4)));
check_finding check_finding_nan(const char *cause);
check_finding check_finding_out_of_range(void);
check_finding check_finding_of_term(const check_hypothesis *hypothesis, int32_t index);

/* Unless there is one with its id already. */
void check_findings_add(check_findings *findings, check_finding finding);

/* One finding for each mistake, and one for each other cause that a rival names. */
void check_findings_add_explanation(check_findings *findings, const check_evidence *evidence,
                                    const check_explanation *explanation);

/* A report's first line: "fog.c: FAIL (nan, level-ray)". */
void check_findings_print_verdict(FILE *out, const char *subject, bool passes,
                                  const check_findings *findings);

/* Each with its cause and its fix. */
void check_findings_print(FILE *out, const check_findings *findings);

json_t *check_findings_json(const check_findings *findings);

#endif
