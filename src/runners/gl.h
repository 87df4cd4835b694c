/* Runs fragment shaders with no display, through surfaceless EGL. */
#ifndef FOGMATH_RUNNERS_GL_H
#define FOGMATH_RUNNERS_GL_H

#include "base/error.h"

#include <epoxy/gl.h>

typedef enum {
    CHECK_GL_DESKTOP, /* a compatibility profile, which takes every desktop #version */
    CHECK_GL_ES       /* OpenGL ES 3, which also takes #version 100 */
} check_gl_api;

/* Makes a new context current on this thread. It lasts until the process ends. */
bool check_gl_open(check_gl_api api, io_error *error);

/* Compiles and links a program. On failure returns 0, and `*log` is the driver's log, which the
 * caller frees. A NULL `vertex` stands for one that covers the target and has no outputs, in the
 * #version that `fragment` starts with. A vertex shader of the caller's gets the corners of that
 * triangle, in clip space, as `vec2 fog_corner`. */
GLuint check_gl_program(const char *vertex, const char *fragment, char **log);

/* Uploads RGBA floats as an unfiltered texture, bound to texture unit `unit`. */
GLuint check_gl_texture(int unit, int width, int height, const float *rgba);

/* Draws `program` over a float target and reads back width * height RGBA pixels, bottom row first.
 * Set its uniforms beforehand, after glUseProgram. A discarded pixel reads as NaN. */
bool check_gl_draw(GLuint program, int width, int height, float *rgba, io_error *error);

/* The same in steps, for many draws to one target: bind a new target, draw the current program at
 * will, then read the target back, which also deletes it. */
typedef struct {
    GLuint framebuffer, color;
    int width, height;
} check_gl_target;

check_gl_target check_gl_target_bind(int width, int height);
void check_gl_cover(int x, int y, int width, int height);
bool check_gl_target_read(check_gl_target target, float *rgba, io_error *error);

#endif
