#include "fit/solve.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_linalg.h>
#include <gsl/gsl_multifit_nlinear.h>
#include <math.h>

enum { MOST_STEPS = 30 };

/* GSL's differences step in proportion to an unknown, which fails near 0, so it sees them offset.
 */
static const double offset = 32;

typedef struct {
    fit_problem problem;
    gsl_vector *residuals; /* GSL's own may be a column of a matrix */
} solving;

static int evaluate(const gsl_vector *shifted, void *context, gsl_vector *out) {
    const solving *state = context;
    const fit_problem *problem = &state->problem;
    double *const residuals = state->residuals->data;
    double x[FIT_MOST_UNKNOWNS];
    for (size_t i = 0; i < problem->unknowns; i++) {
        x[i] = gsl_vector_get(shifted, i) - offset;
    }
    problem->residuals(problem->context, x, residuals);
    for (size_t i = 0; i < problem->count; i++) {
        gsl_vector_set(out, i, isfinite(residuals[i]) ? residuals[i] : 1);
    }
    return GSL_SUCCESS;
}

static void invert_normal_matrix(const gsl_matrix *jacobian, double *covariance) {
    gsl_matrix_view normal = gsl_matrix_view_array(covariance, jacobian->size2, jacobian->size2);
    gsl_blas_dgemm(CblasTrans, CblasNoTrans, 1, jacobian, jacobian, 0, &normal.matrix);
    for (size_t i = 0; i < jacobian->size2; i++) {
        double *diagonal = gsl_matrix_ptr(&normal.matrix, i, i);
        *diagonal += 1e-12 * *diagonal + 1e-20;
    }
    gsl_linalg_cholesky_decomp1(&normal.matrix);
    gsl_linalg_cholesky_invert(&normal.matrix);
}

void fit_solve(fit_problem problem, double *x, double *covariance) {
    if (problem.unknowns == 0 || problem.count < problem.unknowns) {
        return;
    }
    gsl_set_error_handler_off();
    gsl_multifit_nlinear_parameters method = gsl_multifit_nlinear_default_parameters();
    method.scale = gsl_multifit_nlinear_scale_levenberg;
    method.solver = gsl_multifit_nlinear_solver_cholesky;
    method.h_df = 1e-6; /* some residuals come through floats */
    solving state = {problem, gsl_vector_alloc(problem.count)};
    gsl_multifit_nlinear_fdf function = {
        .f = evaluate, .n = problem.count, .p = problem.unknowns, .params = &state};
    gsl_multifit_nlinear_workspace *work = gsl_multifit_nlinear_alloc(
        gsl_multifit_nlinear_trust, &method, problem.count, problem.unknowns);
    gsl_vector_view start = gsl_vector_view_array(x, problem.unknowns);
    gsl_vector_add_constant(&start.vector, offset);
    gsl_multifit_nlinear_init(&start.vector, &function, work);
    double before = INFINITY;
    for (int step = 0; step < MOST_STEPS && gsl_blas_dnrm2(work->f) < 0.9999 * before; step++) {
        before = gsl_blas_dnrm2(work->f);
        if (before < 1e-9 || gsl_multifit_nlinear_iterate(work) != GSL_SUCCESS) {
            break;
        }
    }
    gsl_vector_memcpy(&start.vector, work->x);
    gsl_vector_add_constant(&start.vector, -offset);
    if (covariance != NULL) {
        invert_normal_matrix(work->J, covariance);
    }
    gsl_multifit_nlinear_free(work);
    gsl_vector_free(state.residuals);
}
