/* Files and folders that do not outlive the command, even if SIGINT, SIGTERM or SIGHUP ends it. */
#ifndef FOGMATH_BASE_TEMPORARY_H
#define FOGMATH_BASE_TEMPORARY_H

#include "base/error.h"

#include <limits.h>

/* As mkstemp: `path` ends in XXXXXX, and the result is a descriptor, or -1 with errno set. */
int temporary_file(char path[PATH_MAX]);

/* Makes an empty folder in $TMPDIR, or else /tmp, and writes its name to `path`. */
bool temporary_folder(char path[PATH_MAX], io_error *error);

/* Removes one of those with all that it holds, unless it has been renamed. */
void temporary_remove(const char *path);

#endif
