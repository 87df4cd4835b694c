/* Gathering what a frame, samples, code or an engine shows of its fog, for `fogmath fit`. */
#ifndef FOGMATH_CHECK_SIGHTS_H
#define FOGMATH_CHECK_SIGHTS_H

#include "check/request.h"
#include "fit/model.h"

check_status check_gather_sights(const check_request *request, fit_data *data, io_error *error);

#endif
