/* fogmath check --frame: a captured frame against its clear frame and depth. */
#ifndef FOGMATH_CLI_CHECK_FRAME_H
#define FOGMATH_CLI_CHECK_FRAME_H

#include "check/comparison.h"
#include "cli/cli.h"

/* Reads and compares the frames that the flags name, and passes the result to `use`. */
typedef cli_status cli_comparison_use(const cli_arguments *arguments,
                                      const check_comparison *comparison, void *context,
                                      io_error *error);
cli_status cli_compare_frame(const cli_arguments *arguments, double tolerance,
                             cli_comparison_use *use, void *context, io_error *error);

cli_status cli_check_frame(const cli_arguments *arguments, double tolerance, io_error *error);

#endif
