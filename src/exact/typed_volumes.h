/* typed_ray.h for a scene with volumes or lights. A number in the file is taken as the shortest
 * decimal that gives its double, which is what was typed unless that had over 15 digits. */
#ifndef FOGMATH_EXACT_TYPED_VOLUMES_H
#define FOGMATH_EXACT_TYPED_VOLUMES_H

#include "exact/typed_ray.h"
#include "scene/volumes.h"

typedef struct {
    exact_triple transmittance, in_scatter;
    bool is_grey; /* the three transmittances are one */
} typed_volumes_colors;

typedef struct {
    typed_ray_fog grey; /* from the mean of the channels' transmittances */
    typed_volumes_colors colors;
    real_pool pool;
} typed_volumes_fog;

/* Free the result only if this succeeds. */
bool typed_volumes_evaluate(const io_scene *scene, const scene_fog *fog, const io_volumes *volumes,
                            int32_t digits, typed_volumes_fog *result, io_error *error);
void typed_volumes_free(typed_volumes_fog *result);

#endif
