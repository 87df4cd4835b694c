#include "scene/scene_pass.h"

#include <float.h>
#include <math.h>

static bool accept(const char *what, const char *problem, io_error *error) {
    return problem == NULL || io_fail(error, "%s: %s", what, problem);
}

/* Flags for one kind of camera override a file's keys for the other. */
bool scene_uses_matrices(const io_scene *scene) {
    return scene->flagged[SCENE_VIEW] || scene->flagged[SCENE_PROJECTION] ||
           ((scene->given[SCENE_VIEW] || scene->given[SCENE_PROJECTION]) &&
            !scene->flagged[SCENE_FOVY]);
}

static bool require_planes(const io_scene *scene, io_error *error) {
    const fog_depth_encoding encoding = scene->depth_encoding;
    if (encoding == FOG_DEPTH_ENCODING_LINEAR || encoding == FOG_DEPTH_ENCODING_RADIAL) {
        return scene->sky != FOG_SKY_FAR || scene_require(scene, SCENE_FAR, "by --sky far", error);
    }
    return (encoding == FOG_DEPTH_ENCODING_LOG ||
            scene_require(scene, SCENE_NEAR, "by this --depth-encoding", error)) &&
           scene_require(scene, SCENE_FAR, "by this --depth-encoding", error);
}

static bool camera_from_view_angle(const io_scene *scene, double aspect, fog_camera *camera,
                                   io_error *error) {
    if (!scene_require(scene, SCENE_FOVY, "(or --view and --projection)", error) ||
        !require_planes(scene, error)) {
        return false;
    }
    /* The target is moved far enough along its line for floats to hold the direction. */
    const fog_vec3 eye = scene_narrow(scene->eye);
    double ahead[3] = {0, 0, -1};
    for (size_t i = 0; i < 3 && scene->given[SCENE_TARGET]; i++) {
        ahead[i] = scene->target[i] - scene->eye[i];
    }
    const double reach =
        1 + 4 * sqrt(scene_dot(scene->eye, scene->eye) / fmax(scene_dot(ahead, ahead), DBL_MIN));
    const double target[3] = {eye.x + reach * ahead[0], eye.y + reach * ahead[1],
                              eye.z + reach * ahead[2]};
    const fog_depth_range range = {(float)scene->near_plane, (float)scene->far_plane,
                                   scene->depth_encoding};
    const char *problem = fog_camera_look_at(
        camera, eye, scene_narrow(target), scene_narrow(scene->up),
        (float)(scene->fovy * M_PI / 180.0), (float)aspect, range, scene->origin);
    return accept("camera", problem, error);
}

/* 1 for a depth buffer that grows with distance, -1 for one that shrinks, and 0 for the encodings
 * that no projection matrix gives. */
static int buffer_direction(fog_depth_encoding encoding) {
    if (encoding == FOG_DEPTH_ENCODING_REVERSED ||
        encoding == FOG_DEPTH_ENCODING_ORTHOGRAPHIC_REVERSED) {
        return -1;
    }
    return encoding == FOG_DEPTH_ENCODING_STANDARD || encoding == FOG_DEPTH_ENCODING_NDC ||
           encoding == FOG_DEPTH_ENCODING_ORTHOGRAPHIC;
}

static bool read_depth_with_matrices(const io_scene *scene, fog_camera *camera, io_error *error) {
    const int direction = buffer_direction(scene->depth_encoding);
    if (direction != 0) {
        return scene->depth_encoding == FOG_DEPTH_ENCODING_NDC ||
               direction == buffer_direction(camera->depth.encoding) ||
               io_fail(error, "--projection gives %s depth, but --depth-encoding is %s",
                       direction > 0 ? "reversed" : "standard", scene->typed[SCENE_DEPTH_ENCODING]);
    }
    const fog_depth_range range = {
        scene->given[SCENE_NEAR] ? (float)scene->near_plane : camera->depth.near_plane,
        scene->given[SCENE_FAR] ? (float)scene->far_plane : camera->depth.far_plane,
        scene->depth_encoding};
    return accept("camera", fog_camera_set_depth(camera, range), error);
}

static bool camera_from_matrices(const io_scene *scene, fog_camera *camera, io_error *error) {
    static const scene_key rivals[] = {SCENE_FOVY, SCENE_EYE, SCENE_TARGET};
    const bool by_flag = scene->flagged[SCENE_VIEW] || scene->flagged[SCENE_PROJECTION];
    for (size_t i = 0; i < sizeof rivals / sizeof rivals[0]; i++) {
        if (by_flag ? scene->flagged[rivals[i]] : scene->given[rivals[i]]) {
            return io_fail(error, "give the camera by --%s or by --view and --projection, not both",
                           scene_words[rivals[i]].name);
        }
    }
    if (!scene_require(scene, SCENE_PROJECTION, "with --view", error)) {
        return false;
    }
    float view[16];
    float projection[16];
    for (size_t i = 0; i < 16; i++) {
        view[i] = scene->given[SCENE_VIEW] ? (float)scene->view[i] : (float)(i % 5 == 0);
        projection[i] = (float)scene->projection[i];
    }
    const char *problem =
        fog_camera_from_matrices(camera, view, projection, scene->clip, scene->origin);
    return accept("camera", problem, error) && read_depth_with_matrices(scene, camera, error);
}

bool scene_get_camera(const io_scene *scene, double aspect, fog_camera *camera, io_error *error) {
    return scene_uses_matrices(scene) ? camera_from_matrices(scene, camera, error)
                                      : camera_from_view_angle(scene, aspect, camera, error);
}

bool scene_get_pass(const io_scene *scene, double aspect, fog_pass *pass, io_error *error) {
    fog_pass_defaults(pass);
    pass->up = scene_vertical(scene);
    pass->planet_radius = (float)scene->planet_radius;
    pass->color = (fog_rgb){(float)scene->color[0], (float)scene->color[1], (float)scene->color[2]};
    pass->distance = scene->distance;
    pass->sky = scene->sky;
    pass->blend_space = scene->blend;
    return scene_get_camera(scene, aspect, &pass->camera, error);
}
