/* Makes a shader callable from another main(), without moving a line or touching its arithmetic.
 *
 * Every ray has its own settings, and one draw answers thousands of rays, so the uniforms and
 * inputs that the call reads become plain variables, which the new main() assigns. The others
 * become loose uniforms, a block with an instance name becomes a struct, and outputs become
 * variables. */
#ifndef FOGMATH_RUNNERS_GLSL_REWRITE_H
#define FOGMATH_RUNNERS_GLSL_REWRITE_H

#include "runners/glsl_token.h"

#include <stdio.h>

/* The shader's own words that the new main() needs for itself. They take the prefix fog_check_. */
#define CHECK_GLSL_RENAMED "main gl_FragColor gl_FragData"

/* `variables` lists the names to be made variables, with a space between them. `precision`, unless
 * it is NULL, replaces the shader's default precision for floats. */
void check_glsl_rewrite(FILE *out, const char *text, const char *variables, const char *precision);

/* The qualifier in the first `precision ... float` statement from `token` on, or the end. */
check_token check_glsl_default_precision(check_token token);

/* Whether the uniform is declared with a value. */
bool check_glsl_has_default(const char *text, check_token name);

/* The first of `variables` that the initial value of a global depends on, or the end. */
check_token check_glsl_read_before_main(const char *text, const char *variables);

#endif
