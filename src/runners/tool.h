/* Runs a compiler, and keeps what it prints. */
#ifndef FOGMATH_RUNNERS_TOOL_H
#define FOGMATH_RUNNERS_TOOL_H

#include "base/error.h"

/* Gives it `input`. Returns its exit status, or -1 if it could not be started. Either way `*output`
 * is what it wrote on both its streams, for the caller to free. */
int check_run_tool(const char *const *arguments, const char *input, char **output, io_error *error);

#endif
