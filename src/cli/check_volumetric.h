/* fogmath check godot-volumetric. */
#ifndef FOGMATH_CLI_CHECK_VOLUMETRIC_H
#define FOGMATH_CLI_CHECK_VOLUMETRIC_H

#include "cli/cli.h"

bool cli_names_volumetric(const cli_arguments *arguments);

/* Also answers --list for it. */
cli_status cli_check_volumetric(const cli_arguments *arguments, double tolerance, io_error *error);

#endif
