/* Wraps the user's shader in a main() that answers one probe in each pixel. */
#ifndef FOGMATH_RUNNERS_GLSL_HARNESS_H
#define FOGMATH_RUNNERS_GLSL_HARNESS_H

#include "runners/glsl_inputs.h"
#include "runners/glsl_source.h"

/* The probes lie in a texture as CHECK_GLSL_PLANES images, one above the other. */
enum { CHECK_GLSL_WIDTH = 128, CHECK_GLSL_HEIGHT = 64, CHECK_GLSL_PLANES = 5 };
typedef float check_glsl_texels[CHECK_GLSL_PLANES][CHECK_GLSL_WIDTH * CHECK_GLSL_HEIGHT][4];

void check_glsl_pack(check_glsl_texels texels, size_t index, const check_probe *probe);

/* The shader's own uniforms are fog_check_probes, the texture; fog_check_shade, the value of
 * `color`; fog_check_steps, the count of a loop that runs after the call; and fog_check_unbound_N,
 * the value of input N where no binding replaces it. Red is the call's result, and green the number
 * of steps that the loop took. */
typedef struct {
    const check_code *code;
    const check_glsl_source *source;
    const check_glsl_inputs *inputs;  /* NULL leaves them uniforms, for the driver to list */
    const check_glsl_target *targets; /* one for each of the code's bindings */
    const char *version;
    const char *precision; /* the default for floats */
    bool color_has_alpha;  /* `color` is a vec4 */
    bool result_in_color;  /* the call changes `color` and returns nothing */
} check_glsl_harness;

/* Returns the text, for the caller to free. `*lines_before` lines precede the user's. */
char *check_glsl_harness_write(const check_glsl_harness *harness, size_t *lines_before);

#endif
