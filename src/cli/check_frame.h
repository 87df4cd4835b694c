/* fogmath check --frame: a captured frame against its clear frame and depth. */
#ifndef FOGMATH_CLI_CHECK_FRAME_H
#define FOGMATH_CLI_CHECK_FRAME_H

#include "cli/cli.h"

cli_status cli_check_frame(const cli_arguments *arguments, double tolerance, io_error *error);

#endif
