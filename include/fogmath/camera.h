/* From a pixel and its depth to a ray in the world.
 *
 * A pixel is given as (u, v) in [0, 1]: u = (column + 0.5) / width and v = (row + 0.5) / height. */
#ifndef FOGMATH_CAMERA_H
#define FOGMATH_CAMERA_H

#include "depth.h"
#include "impl/dispatch/vector3.h"

/* Where row 0 of an image is. */
typedef int32_t fog_origin;
enum {
    FOG_ORIGIN_TOP_LEFT,   /* image files, Direct3D, Vulkan, Metal, WebGPU */
    FOG_ORIGIN_BOTTOM_LEFT /* OpenGL's glReadPixels and gl_FragCoord */
};

/* The clip space that a projection matrix maps to. */
typedef int32_t fog_clip;
enum {
    FOG_CLIP_OPENGL,   /* depth -1..1, Y up */
    FOG_CLIP_DIRECT3D, /* depth 0..1, Y up; also Metal, WebGPU, and OpenGL with glClipControl */
    FOG_CLIP_VULKAN    /* depth 0..1, Y down */
};

/* A camera. Make one with fog_camera_look_at or fog_camera_from_matrices. You may read `depth`;
 * `impl` may change in any release. */
typedef struct {
    fog_depth_range depth;
    struct {
        /* Each basis maps (2u - 1, 2v - 1, 1) to the pixel's value. `step` is how far its ray moves
         * for each unit of view depth. */
        fog_impl_basis origin, step;
        /* For projected depth, (stored - depth_zero - tilt) * depth_scale is the view depth of an
         * orthographic camera and its reciprocal for a perspective one. depth_zero is a float, and
         * the rest of that offset is in the tilt, which varies if a plane is oblique. */
        fog_impl_vector depth_tilt;
        double depth_zero, depth_scale;
        bool depth_is_projected, is_orthographic;
    } impl;
} fog_camera;

#define FOG_IMPL_SKY_DEPTH 1e10

#include "impl/dispatch/projection.inc"

#include "impl/lanes/wide.inc"

#include "impl/dispatch/camera.inc"

#include "impl/lanes/end.inc"

/* A right-handed perspective camera at `eye` that looks at `target`. `fovy` is the full vertical
 * field of view in radians, and `aspect` is width / height.
 *
 * Returns NULL, or a constant string that says what is wrong, and then leaves `camera` as it was.
 */
static inline const char *fog_camera_look_at(fog_camera *camera, const fog_vec3 eye,
                                             const fog_vec3 target, const fog_vec3 up,
                                             const float fovy, const float aspect,
                                             const fog_depth_range depth, const fog_origin origin) {
    const char *problem = fog_depth_range_validate(depth);
    if (problem != NULL) {
        return problem;
    }
    if (!fog_impl_is_finite_vector(eye) || !fog_impl_is_finite_vector(target) ||
        !fog_impl_is_finite_vector(up)) {
        return "eye, target and up must be finite";
    }
    if (!fog_impl_is_finite((double)fovy) || fovy <= 0.0f || fovy >= 3.1415926f) {
        return "the field of view must be between 0 and 180 degrees";
    }
    if (!fog_impl_is_finite((double)aspect) || aspect <= 0.0f) {
        return "the aspect ratio must be finite and above 0";
    }
    if (origin != FOG_ORIGIN_TOP_LEFT && origin != FOG_ORIGIN_BOTTOM_LEFT) {
        return "the image's origin is unknown";
    }
    const fog_impl_vector forward = fog_impl_unit(
        fog_impl_advance(fog_impl_widen_vector(target), -1.0, fog_impl_widen_vector(eye)));
    if (fog_impl_norm(forward) == 0.0) {
        return "the target must differ from the eye";
    }
    const fog_impl_vector side = fog_impl_cross(forward, fog_impl_unit(fog_impl_widen_vector(up)));
    if (fog_impl_norm(side) < 1e-12) {
        return "up must not be zero or lie along the view direction";
    }
    const fog_impl_vector right = fog_impl_unit(side);
    const double tan_y = tan(0.5 * (double)fovy);
    memset(camera, 0, sizeof *camera);
    fog_impl_set_encoded_depth(camera, depth);
    camera->impl.origin.z = fog_impl_widen_vector(eye);
    camera->impl.step.x = fog_impl_scale(right, tan_y * (double)aspect);
    camera->impl.step.y = fog_impl_scale(fog_impl_cross(right, forward),
                                         origin == FOG_ORIGIN_TOP_LEFT ? -tan_y : tan_y);
    camera->impl.step.z = forward;
    return NULL;
}

/* Whether a projection has the marks of a transposed one. The +-1 that makes a perspective w is
 * then in the last column, and an orthographic projection's offsets are in the last row. */
static inline bool fog_impl_is_transposed(const float projection[16]) {
    const double w_norm = fog_impl_norm(fog_impl_matrix_row(projection, 3, 1.0).normal);
    if (projection[12] != 0.0f || projection[13] != 0.0f || w_norm == 0.0) {
        return false;
    }
    return projection[15] == 0.0f ? fabsf(projection[14]) == 1.0f && fabs(w_norm - 1.0) > 1e-5
                                  : projection[15] == 1.0f && projection[14] == 0.0f;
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
    if (clip < FOG_CLIP_OPENGL || clip > FOG_CLIP_VULKAN) {
        return "the clip convention is unknown";
    }
    if (origin != FOG_ORIGIN_TOP_LEFT && origin != FOG_ORIGIN_BOTTOM_LEFT) {
        return "the image's origin is unknown";
    }
    for (size_t i = 0; i < 16; i++) {
        if (!fog_impl_is_finite((double)view[i]) || !fog_impl_is_finite((double)projection[i])) {
            return "the matrices must be finite";
        }
    }
    if (fog_impl_is_transposed(projection)) {
        return "the projection is transposed; it must be column-major and multiply column vectors";
    }
    fog_camera result;
    const bool flips_y = (clip == FOG_CLIP_VULKAN) != (origin == FOG_ORIGIN_TOP_LEFT);
    const char *problem =
        fog_impl_read_projection(&result, projection, clip == FOG_CLIP_OPENGL, flips_y);
    if (problem == NULL) {
        problem = fog_impl_place_camera(&result, view);
    }
    if (problem == NULL) {
        *camera = result;
    }
    return problem;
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
    const fog_impl_vector centre =
        fog_impl_make_vector((double)u0 + (double)u1 - 1.0, (double)v0 + (double)v1 - 1.0, 1.0);
    const double width = (double)u1 - (double)u0;
    const double height = (double)v1 - (double)v0;
    fog_impl_basis *const bases[2] = {&camera->impl.origin, &camera->impl.step};
    for (size_t i = 0; i < 2; i++) {
        bases[i]->z = fog_impl_transform(bases[i], centre);
        bases[i]->x = fog_impl_scale(bases[i]->x, width);
        bases[i]->y = fog_impl_scale(bases[i]->y, height);
    }
    const fog_impl_vector tilt = camera->impl.depth_tilt;
    camera->impl.depth_tilt =
        fog_impl_make_vector(tilt.x * width, tilt.y * height, fog_impl_dot(tilt, centre));
}

/* Fills in the ray at (x, y) = (2u - 1, 2v - 1), and returns whether it ends on a surface. */
static inline bool fog_impl_trace_pixel(fog_ray *ray, const fog_camera *camera, const double x,
                                        const double y, const float stored) {
    const fog_impl_vector pixel = fog_impl_make_vector(x, y, 1.0);
    const fog_impl_vector step = fog_impl_transform(&camera->impl.step, pixel);
    const double stretch = fog_impl_norm(step);
    const fog_impl_wide_depth_reader reader = fog_impl_wide_prepare_depth_reader(camera);
    const fog_impl_wide_depth_reading reading = fog_impl_wide_read_depth(
        &reader, (double)stored, fog_impl_dot(camera->impl.depth_tilt, pixel), stretch);
    ray->origin = fog_impl_narrow_vector(fog_impl_transform(&camera->impl.origin, pixel));
    ray->direction = fog_impl_narrow_vector(fog_impl_unit(step));
    ray->ray_length = (float)(reading.view_depth * stretch);
    ray->view_depth = (float)reading.view_depth;
    return reading.is_surface;
}

/* The ray from the camera to the surface at a pixel, whose depth image holds `stored` there.
 *
 * An orthographic camera's rays start on the plane through its eye, so a surface behind that plane
 * has a negative length and no fog. A sky pixel's ray ends at the far plane, so it may be infinite;
 * its direction is always valid. */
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
    if (measure == FOG_DISTANCE_HORIZONTAL) {
        const fog_impl_vector axis = fog_impl_widen_vector(up);
        const double across =
            fog_impl_norm(fog_impl_cross(fog_impl_widen_vector(ray.direction), axis));
        return across > 0.0 ? (float)(across / fog_impl_norm(axis) * (double)ray.ray_length) : 0.0f;
    }
    return measure == FOG_DISTANCE_PLANAR ? ray.view_depth : ray.ray_length;
}

#endif
