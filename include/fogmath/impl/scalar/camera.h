/* Making a camera, and the ray of one of its pixels. */
#ifndef FOGMATH_SCALAR_CAMERA_H
#define FOGMATH_SCALAR_CAMERA_H

#include "projection.h"
#include "wide.h"

#include "../lanes/wide.inc"

#include "../dispatch/camera.inc"

#include "../lanes/end.inc"

static inline const char *fog_impl_camera_look_at(fog_camera *camera, const fog_vec3 eye,
                                                  const fog_vec3 target, const fog_vec3 up,
                                                  const float fovy, const float aspect,
                                                  const fog_depth_range depth,
                                                  const fog_origin origin) {
    const char *problem = fog_impl_depth_range_validate_d(fog_impl_widen_range(depth));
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

static inline const char *fog_impl_camera_from_matrices(fog_camera *camera, const float view[16],
                                                        const float projection[16],
                                                        const fog_clip clip,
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

static inline void fog_impl_camera_crop(fog_camera *camera, const float u0, const float v0,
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

static inline float fog_impl_ray_distance(const fog_ray ray, const fog_distance measure,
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
