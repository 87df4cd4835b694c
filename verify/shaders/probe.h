/* Evaluates expressions in a shader, on the file that ships for each language. A call reads the
 * same in all of them, so one text serves. */
#ifndef FOGMATH_VERIFY_SHADERS_PROBE_H
#define FOGMATH_VERIFY_SHADERS_PROBE_H

#include "base/error.h"

#include <fogmath/types.h>

typedef enum { PROBE_GLSL_ES, PROBE_GLSL, PROBE_HLSL, PROBE_GODOT, PROBE_WGSL } probe_language;

/* A shader's fog_camera. */
typedef struct {
    float inverse_view[16], inverse_projection[16];
    int32_t clip, origin;
} probe_camera;

/* The variables that an expression may use: the type in C, the type in a shader, and the name. */
#define PROBE_VARIABLES(X)                                                                         \
    X(fog_layer, fog_layer, layer)                                                                 \
    X(fog_fade, fog_fade, fade)                                                                    \
    X(fog_depth_range, fog_depth_range, range)                                                     \
    X(probe_camera, fog_camera, camera)                                                            \
    X(fog_segment, fog_segment, front)                                                             \
    X(fog_segment, fog_segment, back)                                                              \
    X(fog_ray, fog_ray, ray)                                                                       \
    X(fog_vec3, vec3, size)                                                                        \
    X(fog_rgb, vec3, color)                                                                        \
    X(float, float, height)                                                                        \
    X(float, float, slope)                                                                         \
    X(float, float, ray_length)                                                                    \
    X(float, float, sun_slope)                                                                     \
    X(float, float, u)                                                                             \
    X(float, float, v)                                                                             \
    X(float, float, stored)                                                                        \
    X(int32_t, int, shape)                                                                         \
    X(int32_t, int, choice)

#define PROBE_FIELD(c_type, shader_type, name) c_type name;
typedef struct {
    PROBE_VARIABLES(PROBE_FIELD)
} probe_input;

/* Each expression is a float. `results` gets those of the first input, then of the second, and so
 * on. The shader is kept for the next call, so the expressions at one address must not change. */
bool probe_run(probe_language language, const char *const *expressions, size_t expression_count,
               const probe_input *inputs, size_t input_count, float *results, io_error *error);

/* A shader on text that `fogmath shader` wrote, in place of the shipped file. Its `call` reads the
 * floats of its input with load_float(i) and load_vec3(i), and may name the 3D textures `depths`
 * and `lights`. It gives a float, or with `gives_segment` the six of a fog_segment. */
typedef struct {
    const char *library, *call;
    bool gives_segment;
    const float *numbers; /* for the uniform fog_numbers, or NULL */
    size_t number_count;
    const float *grids[2]; /* RGBA for the two textures, or NULL */
    int32_t grid_size[3];
} probe_shader;

typedef struct {
    float at[8];
} probe_floats;

bool probe_run_shader(probe_language language, const probe_shader *shader,
                      const probe_floats *inputs, size_t input_count, float *results,
                      io_error *error);

/* The language as `fogmath shader --language` takes it. */
const char *probe_language_name(probe_language language);

#endif
