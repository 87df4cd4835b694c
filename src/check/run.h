/* The whole of one check. */
#ifndef FOGMATH_CHECK_RUN_H
#define FOGMATH_CHECK_RUN_H

#include "check/request.h"

#include <jansson.h>

/* The report, both ways. Code that crashed or hung has `json` alone. The caller frees both. */
typedef struct {
    char *text;
    json_t *json;
    bool passes;
} check_result;

/* Checks the request's frame, and writes the heat map; or else sweeps its first choice. */
check_status check_run(const check_request *request, check_result *result, io_error *error);

#endif
