/* From a pixel and its depth to a ray in the world.
 *
 * A pixel is given as (u, v) in [0, 1]: u = (column + 0.5) / width and v = (row + 0.5) / height. */
#ifndef FOGMATH_CAMERA_H
#define FOGMATH_CAMERA_H

#include "impl/lanes/support.h"

FOG_IMPL_BEGIN

#include "depth.h"
#include "impl/scalar/camera.h"

/* A right-handed perspective camera at `eye` that looks at `target`. `fovy` is the full vertical
 * field of view in radians, and `aspect` is width / height.
 *
 * Returns NULL, or a constant string that says what is wrong, and then leaves `camera` as it was.
 */
static inline const char *fog_camera_look_at(fog_camera *camera, const fog_vec3 eye,
                                             const fog_vec3 target, const fog_vec3 up,
                                             const float fovy, const float aspect,
                                             const fog_depth_range depth, const fog_origin origin) {
    return fog_impl_camera_look_at(camera, eye, target, up, fovy, aspect, depth, origin);
}

/* A camera from the renderer's own matrices, each 16 column-major floats that multiply column
 * vectors. They may be off-centre, jittered, oblique, orthographic, reversed or infinite, and of
 * either handedness. The depth image is taken to be the 0..1 depth buffer that they produce.
 * If the view matrix scales, view depth is in view space's units and ray length in the world's.
 *
 * An orthographic matrix does not say which way it looks, so it is taken to look from the eye
 * toward the middle of its depth range, or toward greater depth if that middle is at the eye.
 * Returns as fog_camera_look_at does. */
static inline const char *fog_camera_from_matrices(fog_camera *camera, const float view[16],
                                                   const float projection[16], const fog_clip clip,
                                                   const fog_origin origin) {
    return fog_impl_camera_from_matrices(camera, view, projection, clip, origin);
}

/* Says that the depth image holds something else, such as linear or logarithmic depth. The rays'
 * directions stay as they are. Returns as fog_camera_look_at does. */
static inline const char *fog_camera_set_depth(fog_camera *camera, const fog_depth_range depth) {
    const char *problem = fog_depth_range_validate(depth);
    if (problem == NULL) {
        fog_impl_set_encoded_depth(camera, depth);
    }
    return problem;
}

/* Narrows the camera to the rectangle from (u0, v0) to (u1, v1), for a tile or an EXR data window.
 * The rectangle may reach outside the image, and may run backward to mirror it. */
static inline void fog_camera_crop(fog_camera *camera, const float u0, const float v0,
                                   const float u1, const float v1) {
    fog_impl_camera_crop(camera, u0, v0, u1, v1);
}

/* The ray from the camera to the surface at a pixel, whose depth image holds `stored` there.
 *
 * An orthographic camera's rays start on the plane through its eye, so a surface behind that plane
 * has a negative length and no fog. A sky pixel's ray ends at the far plane, so it may be infinite;
 * its direction is always valid. The depth of a camera's own matrices is unprojected, and so is a
 * perspective camera's standard or reversed depth: unlike in fog_view_depth, a value may then lie
 * before the near plane. */
static inline fog_ray fog_camera_ray(const fog_camera *camera, const float u, const float v,
                                     const float stored) {
    fog_ray ray;
    fog_impl_trace_pixel(&ray, camera, 2.0 * (double)u - 1.0, 2.0 * (double)v - 1.0, stored);
    return ray;
}

/* Whether nothing was drawn at a pixel: its depth is at or beyond the far plane, 1e10 or more, NaN,
 * or exactly 0 in a linear or radial image. */
static inline bool fog_camera_is_sky(const fog_camera *camera, const float u, const float v,
                                     const float stored) {
    fog_ray ray;
    return !fog_impl_trace_pixel(&ray, camera, 2.0 * (double)u - 1.0, 2.0 * (double)v - 1.0,
                                 stored);
}

/* One measure of a ray's length (see fog_distance). Only the horizontal one reads `up`, which need
 * not have unit length; it is 0 for a vertical ray, even an infinite one. */
static inline float fog_ray_distance(const fog_ray ray, const fog_distance measure,
                                     const fog_vec3 up) {
    return fog_impl_ray_distance(ray, measure, up);
}

FOG_IMPL_END

#endif
