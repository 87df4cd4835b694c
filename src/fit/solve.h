/* Nonlinear least squares, through GSL. */
#ifndef FOGMATH_FIT_SOLVE_H
#define FOGMATH_FIT_SOLVE_H

#include <stddef.h>

enum { FIT_MOST_UNKNOWNS = 8 };

/* `residuals` writes `count` numbers for the `unknowns` numbers in `x`. */
typedef struct {
    void (*residuals)(void *context, const double *x, double *out);
    void *context;
    size_t count, unknowns;
} fit_problem;

/* Moves `x` to the nearest least sum of squares. The unknowns should be of the order of 1. Unless
 * it is NULL, `covariance` gets the inverse of J^T J there, row by row, which is huge for what the
 * residuals do not depend on. */
void fit_solve(fit_problem problem, double *x, double *covariance);

#endif
