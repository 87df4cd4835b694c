/* A scene's settings as the library's camera and post pass. */
#ifndef FOGMATH_SCENE_SCENE_PASS_H
#define FOGMATH_SCENE_SCENE_PASS_H

#include "scene/scene.h"

static inline fog_vec3 scene_narrow(const double vector[3]) {
    return (fog_vec3){(float)vector[0], (float)vector[1], (float)vector[2]};
}

static inline double scene_dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* A copy that gives the same picture, with its origin moved to the eye, so that floats lose nothing
 * however large the world is. On a planet the origin is the ground below the eye. */
io_scene scene_centered(const io_scene *scene);

/* The axis of height at the origin. */
static inline fog_vec3 scene_vertical(const io_scene *scene) {
    return scene_narrow(scene->is_centered ? scene->vertical : scene->up);
}

/* Whether the camera comes from --view and --projection, and not from --fovy. */
bool scene_uses_matrices(const io_scene *scene);

/* `aspect` is the frame's width over its height. With matrices, a depth buffer is read through the
 * projection, and `ndc` depth must have been moved to 0..1 first, as frame_read does. */
bool scene_get_camera(const io_scene *scene, double aspect, fog_camera *camera, io_error *error);

/* A pass with the scene's camera and look, but no images and no fog. */
bool scene_get_pass(const io_scene *scene, double aspect, fog_pass *pass, io_error *error);

#endif
