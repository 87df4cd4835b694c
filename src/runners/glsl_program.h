/* Builds the program that runs the user's GLSL, on a context that suits it. */
#ifndef FOGMATH_RUNNERS_GLSL_PROGRAM_H
#define FOGMATH_RUNNERS_GLSL_PROGRAM_H

#include "runners/glsl_harness.h"

typedef struct {
    GLuint program;
    check_glsl_inputs inputs;
    bool is_mediump;
    bool takes_color; /* the result is a fogged colour, not a transmittance */
} check_glsl_program;

/* Changes the environment and opens a context, so it belongs in a worker. */
bool check_glsl_program_build(check_glsl_program *built, const check_code *code,
                              const check_glsl_source *source, io_error *error);

#endif
