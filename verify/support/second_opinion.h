/* GSL's Gauss-Kronrod quadrature: an integral that owes nothing to MPFR or to this project. */
#ifndef FOGMATH_VERIFY_SECOND_OPINION_H
#define FOGMATH_VERIFY_SECOND_OPINION_H

#include "exact/fog_exact.h"

/* The integral from the first of `points` to the last, which may be infinite, split at the others.
 * They ascend. Aims at a relative error of 1e-11, and gives NaN if GSL says that it missed. */
double second_opinion(fog_exact_extinction_function extinction, void *user, const double *points,
                      size_t count);

#endif
