/* A scene's fog and light in the header's floats. */
#ifndef FOGMATH_SCENE_WORLD_H
#define FOGMATH_SCENE_WORLD_H

#include "scene/scene.h"

/* `scene` points into the struct, so it may not be copied. Its volumes are those of the io_scene,
 * in order, and its ambient light is --color. `fade` goes behind it, as in fog_scene_pass. Where
 * there are volumes or lights the exp law is a medium like any other, so it leaves the fade and
 * becomes the last layer. */
typedef struct {
    fog_scene scene;
    fog_fade fade;
    fog_layer layers[SCENE_MOST_LAYERS + 2];
    fog_layer_material materials[SCENE_MOST_LAYERS + 2];
} scene_world;

/* Gives a valid scene and fade, which last no longer than `scene` does. Call scene_world_close
 * whether or not it succeeds. */
bool scene_world_open(scene_world *world, const io_scene *scene, io_error *error);
void scene_world_close(scene_world *world);

#endif
