/* What compiles and runs a shader that answers one ray in each pixel. A process has one device, and
 * its functions change the environment, so they belong in a worker. */
#ifndef FOGMATH_RUNNERS_DEVICE_H
#define FOGMATH_RUNNERS_DEVICE_H

#include "runners/code.h"

/* The shader reads one texture of planes, each above the last. The files in builtins/ repeat these
 * numbers. */
enum { CHECK_PLANE_WIDTH = 128, CHECK_PLANE_HEIGHT = 64, CHECK_MAX_PLANES = 32 };
enum { CHECK_PLANE_SIZE = CHECK_PLANE_WIDTH * CHECK_PLANE_HEIGHT };
typedef float check_plane[CHECK_PLANE_SIZE][4];

typedef struct {
    const char *version; /* of GLSL */
    bool is_mediump;
    bool needs_16_bits; /* a wider mediump is an error, and not a warning */
    const char *folder; /* for the device's own files */
} check_device_needs;

typedef struct {
    bool (*open)(check_device_needs needs, io_error *error);
    /* If the text is at fault, sets `*log`, for the caller to free. */
    bool (*build)(const char *text, char **log, io_error *error);
    /* Replaces the first `rows` rows of each plane after the first. */
    bool (*load)(check_plane *planes, int32_t count, int32_t rows, io_error *error);
    /* `settings` is what the shader finds in the first texel. */
    bool (*draw)(const float settings[4], int32_t rows, check_plane pixels, io_error *error);
} check_device;

extern const check_device check_device_glsl, check_device_hlsl, check_device_wgsl;

#endif
