/* Unity's built-in render pipeline. */
#ifndef ENGINE_FILE
#include "engines/unity.h"

enum { CLIP_DEPTH = ENGINE_LAW_SETTINGS, COLOR_SPACE };
enum { CLIP_ZERO_TO_ONE, CLIP_OPENGL, CLIP_OPENGL_REVERSED };
enum { COLOR_SPACE_LINEAR, COLOR_SPACE_GAMMA };

#define ENGINE_FILE "engines/unity.c"
#include "engines/instantiate.h"

static const char *const platforms[] = {"direct3d d3d metal vulkan", "opengl gl", "opengl-reversed",
                                        NULL};
static const char *const color_spaces[] = {"Linear", "Gamma", NULL};

static const engine_parameter parameters[] = {
    UNITY_PARAMETERS,
    [CLIP_DEPTH] = {"platform", "", CLIP_ZERO_TO_ONE, 0, 2, 0, 2, platforms},
    [COLOR_SPACE] = {"colorSpace", "", COLOR_SPACE_LINEAR, 0, 1, 0, 1, color_spaces},
};

static uint32_t traits(const engine_settings *settings) {
    const bool is_gamma = settings->values[COLOR_SPACE] == COLOR_SPACE_GAMMA;
    return ENGINE_TRAIT_PLANAR | (is_gamma ? ENGINE_TRAIT_ENCODED_BLEND : 0);
}

const engine_model engine_unity = {
    .name = "unity",
    .title = "Unity built-in pipeline",
    .aliases = "unity-builtin unity-birp birp",
    .source = "Unity's built-in shaders 2019.4.1, UnityCG.cginc",
    .caveat = "The defaults are unconfirmed, and so are the constants that Unity's closed code "
              "passes to the shader, which are taken from the shader's comments.",
    .departure = "fog thins toward the edge of the screen",
    UNITY_FIELDS,
    ENGINE_FORMULA_FIELDS,
    .medium = engine_law_medium,
    .mode_traits = traits,
};

#else

/* Clip-space z, written with near / far so that an infinite far plane gives its limit. */
static real REAL(fog_coordinate)(const real *setting, real_ray ray) {
    const real ratio = ray.near_plane / ray.far_plane;
    if (setting[CLIP_DEPTH] == CLIP_ZERO_TO_ONE) {
        return (ray.view_depth - ray.near_plane) / (1 - ratio);
    }
    const real clip_z = ((1 + ratio) * ray.view_depth - 2 * ray.near_plane) / (1 - ratio);
    return setting[CLIP_DEPTH] == CLIP_OPENGL ? clip_z : fmax(clip_z, R(0.0));
}

static real REAL(formula)(const real *setting, real_ray ray) {
    const real coordinate = REAL(fog_coordinate)(setting, ray);
    if (setting[ENGINE_LAW] == FOG_LAW_LINEAR) {
        return REAL(classic_law)(setting, coordinate);
    }
    if (setting[ENGINE_LAW] == FOG_LAW_EXP) {
        return REAL(saturate)(exp2(-setting[ENGINE_DENSITY] / log(R(2.0)) * coordinate));
    }
    const real scaled = setting[ENGINE_DENSITY] / sqrt(log(R(2.0))) * coordinate;
    return exp2(-scaled * scaled);
}

#endif
