/* A scene's settings as the library's camera and post pass. */
#ifndef FOGMATH_SCENE_SCENE_PASS_H
#define FOGMATH_SCENE_SCENE_PASS_H

#include "scene/scene.h"

/* Whether the camera comes from --view and --projection, and not from --fovy. */
bool scene_uses_matrices(const io_scene *scene);

/* `aspect` is the frame's width over its height. With matrices, a depth buffer is read through the
 * projection, and `ndc` depth must have been moved to 0..1 first, as frame_read does. */
bool scene_get_camera(const io_scene *scene, double aspect, fog_camera *camera, io_error *error);

/* A pass with the scene's camera and look, but no images and no fog. */
bool scene_get_pass(const io_scene *scene, double aspect, fog_pass *pass, io_error *error);

#endif
