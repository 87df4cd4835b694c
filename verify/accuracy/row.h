/* The accuracy table. A row is a promise: this quantity, over this domain, is within this bound of
 * the exact result. The same rows drive the tests and write docs/accuracy.md.
 *
 * To add rows, define `const accuracy_group NAME_rows` in this folder's NAME_rows.c, and run
 * `make accuracy ROWS='name*'`. Only files named *_test.c may use Criterion, because the others
 * also link into the tools. */
#ifndef FOGMATH_VERIFY_ACCURACY_ROW_H
#define FOGMATH_VERIFY_ACCURACY_ROW_H

#include "base/random.h"

#include <stddef.h>

/* One input is an array of up to this many numbers. */
enum { ACCURACY_MOST_INPUTS = 40 };

typedef struct {
    check_random random;
    bool is_double;  /* otherwise whatever is drawn is then rounded to float */
    int32_t variant; /* the row's */
} accuracy_draw;

typedef struct {
    const char *text; /* for the page */

    /* The numbers' names, as in "density falloff #profile". The search around the worst cases
     * leaves those marked # alone. */
    const char *inputs;

    /* Fills one input, favouring the hard cases. It may stray: `contains` has the last word. */
    void (*draw)(accuracy_draw *draw, double *input);
    bool (*contains)(const double *input);
} accuracy_domain;

typedef enum { ACCURACY_ULP, ACCURACY_ABSOLUTE, ACCURACY_RELATIVE } accuracy_unit;

/* The header's forms of a function. The portable back end counts as a vector one. */
typedef enum { ACCURACY_SCALAR, ACCURACY_VECTOR, ACCURACY_DOUBLE, ACCURACY_FORMS } accuracy_form;

typedef struct {
    const char *name;     /* a short identifier: "optical-depth-ramp" */
    const char *quantity; /* for the page: "`fog_optical_depth`, ramp" */
    const accuracy_domain *domain;
    int32_t variant; /* lets rows share a domain: a profile, a law, a shape */

    accuracy_unit unit;
    double bounds[ACCURACY_FORMS]; /* 0 where the function has no such form */

    /* If `most` is set, a result beyond these limits counts as lying on them. */
    double least, most;

    /* The exact result. A row that needs more than a difference, such as a round trip, gives
     * `error` instead, in the row's unit. */
    long double (*exact)(const double *input);
    double (*error)(const double *input, double result, bool is_double);

    /* What is measured. Either `call` names a function of calls.h, which is then run on every back
     * end and build; or `evaluate` runs `count` inputs, laid end to end, and is held to the first
     * bound. It returns false if its subject cannot run here, which is reported as skipped. */
    const char *call;
    bool (*evaluate)(double *results, const double *inputs, size_t count);

    /* For a slow reference: the row takes this many times fewer samples than the usual 20,000. */
    uint32_t slowness;

    /* For an `evaluate` that is slow to start: the climb calls it this many times less often. */
    uint32_t start_up;
} accuracy_row;

/* A section of the page. */
typedef struct {
    const char *title;
    const char *note;    /* a paragraph under the title, or NULL */
    const char *subject; /* what `evaluate` runs: "Scalar float", "GLSL on llvmpipe" */
    const accuracy_row *rows;
    size_t count;
} accuracy_group;

#define ACCURACY_ROWS(array) .rows = (array), .count = sizeof(array) / sizeof((array)[0])

/* The table: groups up to a NULL, and their rows in order. */
extern const accuracy_group *const accuracy_groups[];
size_t accuracy_row_count(void);
const accuracy_row *accuracy_row_at(size_t index);
const accuracy_row *accuracy_row_named(const char *name);

#endif
