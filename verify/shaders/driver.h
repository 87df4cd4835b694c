/* Builds shaders of every language but WGSL on the OpenGL driver. */
#ifndef FOGMATH_VERIFY_SHADERS_DRIVER_H
#define FOGMATH_VERIFY_SHADERS_DRIVER_H

#include "runners/gl.h"

#include <jansson.h>

/* Text is held in JSON strings, which the browser takes too. A function that is given one releases
 * it, and passes a NULL on, so that calls nest. */
json_t *driver_read(const char *path, io_error *error);

/* Runs to-glsl.sh, whose argument `language` is. */
json_t *driver_to_glsl(const char *language, json_t *source, io_error *error);

/* `text`, with `part` put before its comment `marker`. */
json_t *driver_insert(json_t *text, const char *marker, json_t *part);

/* The file at `path`, with `body` at its line `// body`. */
json_t *driver_in_harness(const char *path, json_t *body, io_error *error);

/* A program in use on the current context, or 0. `vertex` may be NULL, as for check_gl_program. */
GLuint driver_program(json_t *vertex, json_t *fragment, io_error *error);

#endif
