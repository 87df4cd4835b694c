/* Everything that the header is measured as: each back end, in each build. */
#ifndef FOGMATH_VERIFY_ACCURACY_TARGET_H
#define FOGMATH_VERIFY_ACCURACY_TARGET_H

#include "accuracy/row.h"

typedef struct {
    const char *name;   /* of its runner, and NULL for this program itself */
    bool is_arm;        /* runs under qemu on other hosts */
    bool is_contracted; /* the compiler fuses products and sums as it likes */
    bool has_fast_math; /* has the looser bound, for input of moderate size */
} target_build;

typedef struct {
    const target_build *build;
    const char *backend; /* "scalar", "double" or the name of a fog_backend */
    accuracy_form form;
} accuracy_target;

enum { TARGET_COUNT = 29 };
extern const accuracy_target targets[TARGET_COUNT];

typedef struct {
    char text[64];
} target_name;

/* "avx2", or "neon (arm)" in another build. */
target_name target_name_of(const accuracy_target *where);

/* Runs the named call on `count` inputs of `width` numbers each. Returns false if this machine
 * lacks the back end, or FOGMATH_RUNNERS is set and leaves out the build. Ends the program if a
 * runner is missing or dies. */
bool target_evaluate(const accuracy_target *where, const char *call, double *results,
                     const double *inputs, size_t width, size_t count);

#endif
