/* Builds the program that runs the user's shader, on the device that suits it. */
#ifndef FOGMATH_RUNNERS_SHADER_PROGRAM_H
#define FOGMATH_RUNNERS_SHADER_PROGRAM_H

#include "runners/shader_harness.h"

typedef struct {
    check_shader shader;
    check_harness harness;
    bool is_mediump;
    bool takes_color; /* the result is a fogged colour, and not a transmittance */
} check_program;

/* Start from zeros. It opens a device, so it belongs in a worker. */
bool check_program_build(check_program *program, const check_code *code, const char *folder,
                         io_error *error);

#endif
