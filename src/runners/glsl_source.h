/* A shader file as one text: includes expanded, comments removed, each line's origin kept. */
#ifndef FOGMATH_RUNNERS_GLSL_SOURCE_H
#define FOGMATH_RUNNERS_GLSL_SOURCE_H

#include "runners/code.h"

enum { CHECK_GLSL_MAX_FILES = 256 };

typedef struct {
    size_t file, line;
} check_glsl_origin;

typedef struct {
    char *text;       /* without its #version line */
    char version[64]; /* what followed #version, or empty */
    char *files[CHECK_GLSL_MAX_FILES];
    size_t file_count;
    check_glsl_origin *origins; /* one for each line of `text` */
    size_t line_count;
} check_glsl_source;

/* An #include is sought beside the file that names it, in the include folders, and then among the
 * shipped shaders. Free the source whether or not this succeeds. */
bool check_glsl_source_load(check_glsl_source *source, const char *path, check_words folders,
                            io_error *error);
void check_glsl_source_free(check_glsl_source *source);

/* Prints a driver's log on stderr with the user's own file names and line numbers. `shader` is what
 * was compiled: `lines_before` lines, the source's lines, and more. A line that is not the source's
 * goes by the // comment that it ends with. */
void check_glsl_source_print_log(const check_glsl_source *source, const char *shader,
                                 size_t lines_before, const char *log);

#endif
