/* The ray marcher that a user would write in place of the scene functions. */
#ifndef FOGMATH_BENCH_MARCH_H
#define FOGMATH_BENCH_MARCH_H

#include <fogmath/volume_types.h>

enum { MARCH_RAYS = 64, MARCH_VOLUMES = 16 };

/* Neighbouring rays from one eye, of finite length, and their fog. */
typedef struct {
    float direction[3][MARCH_RAYS], ray_length[MARCH_RAYS];
    float through[3][MARCH_RAYS], light[3][MARCH_RAYS];
} march_block;

/* The scene has one exponential layer, point lights, and up to MARCH_VOLUMES grey, unscaled volumes
 * with at most a soft edge. Its up axis is y. */
typedef void march_function(march_block *block, const fog_scene *scene, fog_vec3 eye,
                            int32_t steps);

#endif
