/* What `make exhaustive` sweeps. */
#ifndef FOGMATH_VERIFY_ACCURACY_SWEEPS_H
#define FOGMATH_VERIFY_ACCURACY_SWEEPS_H

#include <fogmath/batch.h>

enum { SWEEP_BLOCK = 2048 };

typedef struct {
    const char *row;
    fog_depth_range range; /* for stored depth */

    /* Runs SWEEP_BLOCK inputs: the scalar function if `backend` is NULL. */
    void (*run)(float *out, const fog_backend *backend, fog_depth_range range, const float *in);

    /* The exact result in double precision, which MPFR is too slow for. */
    double (*screen)(fog_depth_range range, double in);

    /* The bit patterns from 0 to this, and their negatives too if `is_signed`. */
    float most;
    bool is_signed;
} sweep;

extern const sweep sweeps[];
extern const size_t sweep_count;

#endif
