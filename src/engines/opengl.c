/* Fixed-function OpenGL, evaluated per fragment. */
#ifndef ENGINE_FILE
#include "engines/laws.h"

enum { DISTANCE_MODE = ENGINE_LAW_SETTINGS };
enum { DISTANCE_PLANAR, DISTANCE_RADIAL };

#define ENGINE_FILE "engines/opengl.c"
#include "engines/instantiate.h"

static const char *const modes[] = {"GL_EXP exp exponential", "GL_EXP2 exp2", "GL_LINEAR linear",
                                    NULL};
static const char *const distances[] = {"GL_EYE_PLANE_ABSOLUTE_NV planar",
                                        "GL_EYE_RADIAL_NV radial", NULL};

static const engine_parameter parameters[] = {
    [ENGINE_LAW] = {"GL_FOG_MODE", "", FOG_LAW_EXP, 0, 2, 0, 2, modes},
    [ENGINE_DENSITY] = {"GL_FOG_DENSITY", "1/length", 1, 0, INFINITY, 1e-4, 1, NULL},
    [ENGINE_START] = {"GL_FOG_START", "length", 0, -INFINITY, INFINITY, 0, 100, NULL},
    [ENGINE_END] = {"GL_FOG_END", "length", 1, -INFINITY, INFINITY, 100, 5000, NULL},
    [DISTANCE_MODE] = {"GL_FOG_DISTANCE_MODE_NV", "", DISTANCE_PLANAR, 0, 1, 0, 1, distances},
};

static uint32_t traits(const engine_settings *settings) {
    const bool is_planar = settings->values[DISTANCE_MODE] == DISTANCE_PLANAR;
    return ENGINE_TRAIT_ENCODED_BLEND | (is_planar ? ENGINE_TRAIT_PLANAR : 0);
}

const engine_model engine_opengl = {
    .name = "opengl",
    .title = "Fixed-function OpenGL",
    .aliases = "gl glfog fixed-function",
    .source = "the OpenGL 2.1 reference page for glFog",
    .caveat = "A driver may use planar or radial distance, per vertex or per fragment. The model "
              "assumes a framebuffer that holds sRGB-encoded values.",
    .units_per_metre = 1,
    .up_axis = 'Y',
    .distance = "planar or radial",
    .height_fog = "none",
    .departure = "planar distance is allowed; blends whatever values the framebuffer holds",
    ENGINE_FORMULA_FIELDS,
    .fitted = ENGINE_LAW_FITTED,
    .color_name = "GL_FOG_COLOR",
    .color_is_srgb = true,
    .medium = engine_law_medium,
    .adopt = engine_law_adopt,
    .mode_traits = traits,
};

#else

static real REAL(formula)(const real *setting, real_ray ray) {
    const bool is_planar = setting[DISTANCE_MODE] == DISTANCE_PLANAR;
    return REAL(classic_law)(setting, is_planar ? ray.view_depth : ray.ray_length);
}

#endif
