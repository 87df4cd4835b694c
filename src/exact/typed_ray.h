/* The exact fog on the one ray that a scene describes, with each number taken as it was typed:
 * 0.1 is a tenth, not the double nearest to it. */
#ifndef FOGMATH_EXACT_TYPED_RAY_H
#define FOGMATH_EXACT_TYPED_RAY_H

#include "exact/volume.h"
#include "scene/scene.h"

typedef struct {
    mpfr_t optical_depth, transmittance, opacity;
} typed_ray_fog;

/* The ray is given by height, slope and length, or runs from the eye to the target. Fails if it is
 * incomplete or given both ways. */
bool typed_ray_validate(const io_scene *scene, io_error *error);

/* A valid ray in the world, from --start on, and the unit vector that is up. With no target it
 * heads towards -Z, or towards +Y if Z is up. Its length follows --distance. */
exact_ray typed_ray_locate(real_pool *pool, const io_scene *scene, exact_triple *up);

/* The law, and in `layers` each of the fog's layers. */
fog_exact_fade typed_ray_read_fog(real_pool *pool, const io_scene *scene, const scene_fog *fog,
                                  fog_exact_layer *layers);

/* The law and the layers along a valid ray, to `digits` significant digits. */
void typed_ray_evaluate(const io_scene *scene, const scene_fog *fog, int32_t digits,
                        typed_ray_fog *result);

/* The same three numbers from an optical depth that was found in some other way. */
void typed_ray_from_optical_depth(real optical_depth, typed_ray_fog *result);

void typed_ray_free(typed_ray_fog *result);

#endif
