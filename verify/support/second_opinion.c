#include "support/second_opinion.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_integration.h>
#include <math.h>

enum { MOST_INTERVALS = 2000 };

double second_opinion(fog_exact_extinction_function extinction, void *user, const double *points,
                      size_t count) {
    const double tolerance = 1e-11;
    gsl_set_error_handler_off();
    gsl_integration_workspace *const space = gsl_integration_workspace_alloc(MOST_INTERVALS);
    gsl_function function = {extinction, user};
    double total = 0, total_error = 0, magnitude = 0;
    for (size_t i = 1; i < count; i++) {
        double part, error;
        if (isinf(points[i])) {
            gsl_integration_qagiu(&function, points[i - 1], 0, tolerance, MOST_INTERVALS, space,
                                  &part, &error);
        } else {
            gsl_integration_qag(&function, points[i - 1], points[i], 0, tolerance, MOST_INTERVALS,
                                GSL_INTEG_GAUSS31, space, &part, &error);
        }
        total += part;
        total_error += error;
        magnitude += fabs(part);
    }
    gsl_integration_workspace_free(space);
    return total_error <= tolerance * magnitude ? total : NAN;
}
