/* The exact fog on the one ray that a scene describes, with each number taken as it was typed:
 * 0.1 is a tenth, not the double nearest to it. */
#ifndef FOGMATH_EXACT_TYPED_RAY_H
#define FOGMATH_EXACT_TYPED_RAY_H

#include "exact/volume.h"
#include "scene/scene.h"

/* Numbers of a record, and a whole scene. The exp law is the scene's first layer. */
real exact_typed(real_pool *p, const scene_record *record, const double *value);
exact_triple exact_typed_triple(real_pool *p, const scene_record *record, const double values[3]);
exact_scene exact_typed_scene(real_pool *p, const io_scene *scene);

typedef struct {
    real optical_depth, transmittance, opacity; /* from the mean of the channels' transmittances */
    exact_triple transmittance_rgb, in_scatter;
    bool is_grey; /* the three transmittances are one */
    real_pool pool;
} typed_ray_fog;

/* exact_scene_has_slow_shadows, for which it is wise to ask for few digits. */
bool typed_ray_is_slow(const io_scene *scene);

/* The fog along the ray, to `digits` significant digits; the last three fields only `in_color`.
 * The ray is given by height, slope and length, or runs from the eye to the target. With no target
 * it heads towards -Z, or towards +Y if Z is up. Close the pool whether or not it succeeds. */
bool typed_ray_evaluate(const io_scene *scene, int32_t digits, bool in_color, typed_ray_fog *result,
                        io_error *error);

#endif
