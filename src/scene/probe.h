/* One question put to the fog under test: a ray, and the settings that may vary from ray to ray. */
#ifndef FOGMATH_SCENE_PROBE_H
#define FOGMATH_SCENE_PROBE_H

#include <fogmath/types.h>

enum { CHECK_MAX_SETTINGS = 8 };

/* In a probe that the checker makes, every number is exactly a float, so the code under test and
 * the reference see the same input. A row of samples keeps the digits that it was given. */
typedef struct {
    double density, falloff, base;
    double start, end;
    double height, slope; /* the parts of `eye` and `direction` along the up axis */
    double ray_length;
    double view_depth; /* at most `ray_length`; NaN in a row of samples that does not give it */
    fog_vec3 eye, direction;             /* not set in a row of samples */
    double settings[CHECK_MAX_SETTINGS]; /* those of an engine's own settings that are swept */
    double planet_radius;                /* infinite for flat ground */
} check_probe;

#endif
