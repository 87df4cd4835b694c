/* The flags that choose the fog under test, which `check` and `plot` share. */
#ifndef FOGMATH_CLI_SUBJECT_H
#define FOGMATH_CLI_SUBJECT_H

#include "check/request.h"
#include "cli/cli.h"

/* The languages, --samples and --frame, the flags that go with them, and --range. */
extern const cli_flag cli_subject_flags[];

/* Takes those flags, --tolerance, --rays, --seed and -o, and each operand as an engine. Fails on a
 * flag that belongs to a kind of subject which was not given. */
bool cli_read_request(const cli_arguments *arguments, check_request *request, io_error *error);

/* Fixes each --to-set in the target of a conversion. */
bool cli_read_to_set(const cli_arguments *arguments, engine_setup *target, io_error *error);

#endif
