/* Wraps a shader in an entry point that answers one ray in each pixel.
 *
 * The first texel of the planes holds four settings: the shade of `color`; a factor on the values
 * that unbound inputs are given; the index of the one input to apply that to, or -1 for all; and
 * the count of a loop that runs after the call. A pixel is the call's result, and that loop's
 * steps.
 */
#ifndef FOGMATH_RUNNERS_SHADER_HARNESS_H
#define FOGMATH_RUNNERS_SHADER_HARNESS_H

#include "runners/shader.h"
#include "runners/words.h"

enum { CHECK_MAX_UNBOUND = 512 };

typedef struct {
    char name[256], type[64];
    bool is_partly_bound;
} check_unbound;

typedef struct {
    /* Given. The forms that a call can have are found by trying them. */
    const char *precision; /* GLSL's default for floats */
    int32_t color_width;
    int32_t result; /* which of the dialect's */

    /* Written. */
    int32_t places[CHECK_WORD_COUNT]; /* of each word among a ray's floats; 0 if it is not used */
    int32_t plane_count;
    check_unbound unbound[CHECK_MAX_UNBOUND];
    size_t unbound_count; /* may be past the limit, which is an error */
} check_harness;

/* Returns the text, for the caller to free. */
char *check_harness_write(check_harness *harness, const check_shader *shader);

#endif
