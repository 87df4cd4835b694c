/* A seeded column of filled froxels, which a row and its call both need. */
#ifndef FOGMATH_VERIFY_ACCURACY_FROXEL_COLUMN_H
#define FOGMATH_VERIFY_ACCURACY_FROXEL_COLUMN_H

#include "base/random.h"

#include <stddef.h>

enum { COLUMN_SEED, COLUMN_DEPTH, COLUMN_SOURCE };
enum { COLUMN_SLICES = 64, COLUMN_FLOATS = 3 * COLUMN_SLICES };

/* Each value is a whole number of sixteenths of its input, which every build rounds alike. */
static inline void column_fill(float *optical_depth, float *source, const double *in) {
    check_random random = {(uint64_t)in[COLUMN_SEED]};
    for (size_t i = 0; i < COLUMN_FLOATS; i++) {
        optical_depth[i] = (float)(in[COLUMN_DEPTH] * (double)check_random_below(&random, 17) / 16);
        source[i] = (float)(in[COLUMN_SOURCE] * (double)(1 + check_random_below(&random, 16)) / 16);
    }
}

#endif
