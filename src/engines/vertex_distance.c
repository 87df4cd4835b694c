/* A shortcut: radial distance computed per vertex and interpolated across the triangle.
 *
 * The fragment is at the centre of a level square floor, on the diagonal that its two triangles
 * share. Distance is convex, so its interpolation is never too short: the fog is too thick. */
#ifndef ENGINE_FILE
#include "engines/laws.h"

enum { SIZE = ENGINE_LAW_SETTINGS };

#define ENGINE_FILE "engines/vertex_distance.c"
#include "engines/instantiate.h"

static const char *const laws[] = {"exp", "exp2", "linear", NULL};

static const engine_parameter parameters[] = {
    [ENGINE_LAW] = {"law", "", FOG_LAW_EXP, 0, 2, 0, 2, laws},
    [ENGINE_DENSITY] = {"density", "1/length", 0.02, 0, INFINITY, 1e-4, 0.2, NULL},
    [ENGINE_START] = {"start", "length", 0, -INFINITY, INFINITY, 0, 100, NULL},
    [ENGINE_END] = {"end", "length", 100, -INFINITY, INFINITY, 100, 5000, NULL},
    [SIZE] = {"size", "length", 200, 0, INFINITY, 1, 200, NULL},
};

const engine_model engine_vertex_distance = {
    .name = "vertex-distance",
    .title = "Shortcut: distance interpolated from vertices",
    .aliases = "vertex per-vertex",
    .distance = "radial, per vertex",
    .height_fog = "none",
    .departure = "too much fog in the middle of large, near triangles",
    .fault_id = "vertex-distance",
    .fault =
        "Distance is interpolated between vertices, which makes it too long inside a triangle.",
    .remedy = "Interpolate the position, and take its length for each fragment.",
    .follows_flags = true,
    ENGINE_SHORTCUT_FIELDS,
    ENGINE_FORMULA_FIELDS,
    .fitted = ENGINE_LAW_FITTED,
    .medium = engine_law_medium,
    .adopt = engine_law_adopt,
};

#else

static real REAL(formula)(const real *setting, real_ray ray) {
    const real reach = setting[SIZE] / 2;
    const real rise = ray.slope * ray.ray_length;
    const real ahead = sqrt(1 - ray.slope * ray.slope) * ray.ray_length;
    const real aside = hypot(reach, rise);
    return REAL(classic_law)(setting,
                             (hypot(ahead + reach, aside) + hypot(ahead - reach, aside)) / 2);
}

#endif
