/* The transmittance that was measured, against distance, under the fitted curve. */
#ifndef FOGMATH_PLOT_PLOT_FIT_H
#define FOGMATH_PLOT_PLOT_FIT_H

#include "fit/model.h"

bool check_plot_fit(const char *path, const char *subject, const fit_model *model,
                    const fit_data *data, io_error *error);

#endif
