/* The flags that choose the fog under test, which `check` and `plot` share. */
#ifndef FOGMATH_CLI_SUBJECT_H
#define FOGMATH_CLI_SUBJECT_H

#include "check/target.h"
#include "cli/cli.h"

/* --c, --glsl and --samples, the flags that go with them, and --range. */
extern const cli_flag cli_subject_flags[];

/* Fails on a flag that belongs to a kind of subject which was not given. */
bool cli_refuse_stray_flags(const cli_arguments *arguments, io_error *error);

typedef enum {
    CLI_SUBJECT_ENGINE,
    CLI_SUBJECT_C,
    CLI_SUBJECT_GLSL,
    CLI_SUBJECT_NONE /* only the reference and the ranges, as samples need */
} cli_subject_kind;

/* `name` is the engine's name or the file's path. Call check_target_close whatever this returns. */
cli_status cli_open_target(const cli_arguments *arguments, cli_subject_kind kind, const char *name,
                           check_target *target, io_error *error);

#endif
