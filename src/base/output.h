/* Writing a file so that it is either complete or as it was before. */
#ifndef FOGMATH_BASE_OUTPUT_H
#define FOGMATH_BASE_OUTPUT_H

#include "base/error.h"

#include <limits.h>
#include <stdio.h>

typedef struct {
    FILE *stream;
    const char *path;         /* as the user gave it */
    char target[PATH_MAX];    /* the file that `path` leads to, through any links */
    char temporary[PATH_MAX]; /* beside the target; empty when writing straight to a stream */
} output_file;

bool output_is_standard(const char *path);

/* Opens `file->stream` on a temporary file that will replace `path`, keeping its permissions and
 * any symbolic link to it. "-", /dev/stdout, a device or a pipe is written directly. */
bool output_open(output_file *file, const char *path, io_error *error);

/* Closes the stream and puts the file in place. Any earlier write error is reported here. */
bool output_commit(output_file *file, io_error *error);

/* Closes the stream and leaves `path` as it was. */
void output_discard(output_file *file);

#endif
