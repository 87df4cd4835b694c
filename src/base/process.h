/* Runs another program, never through a shell. */
#ifndef FOGMATH_BASE_PROCESS_H
#define FOGMATH_BASE_PROCESS_H

#include "base/error.h"

#include <stdio.h>

/* Runs `arguments`, which end with NULL, and waits for it. It reads `input` from its start, or
 * nothing if that is NULL, and what it prints is copied to `output`, where a failed write shows
 * whether or not the program would notice one. Returns its exit status, or -1 with the cause if it
 * could not be started. */
int io_process_run(const char *const *arguments, FILE *input, FILE *output, io_error *error);

#endif
