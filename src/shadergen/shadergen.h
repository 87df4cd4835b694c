/* Writes fogmath in a shading language, from the C headers that are built into the command. */
#ifndef FOGMATH_SHADERGEN_SHADERGEN_H
#define FOGMATH_SHADERGEN_SHADERGEN_H

#include "base/error.h"

#include <stddef.h>

/* With no functions and no source, it asks for the whole library. */
typedef struct {
    const char *language; /* glsl, hlsl, wgsl or godot */
    const char *const *functions;
    size_t function_count;
    const char *source; /* NULL, or the declarations that fog_baked_segment needs, to add it */
    const char *known;  /* what is known of its enumerators; see tidy_declaration */
} shadergen_request;

/* The text, which the caller frees, or NULL. */
char *shadergen_write(const shadergen_request *request, io_error *error);

#endif
