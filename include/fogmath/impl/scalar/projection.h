/* Takes a renderer's matrices apart into a fog_camera. */
#ifndef FOGMATH_SCALAR_PROJECTION_H
#define FOGMATH_SCALAR_PROJECTION_H

#include "../dispatch/vector3.h"
#include "depth.h"
#include "wide.h"

#define FOG_IMPL_SKY_DEPTH 1e10

/* One row of a 4x4 matrix, as the function p -> dot(normal, p) + offset. */
typedef struct {
    fog_impl_vector normal;
    double offset;
} fog_impl_row;

static inline fog_impl_row fog_impl_matrix_row(const float matrix[16], const size_t i,
                                               const double factor) {
    const fog_impl_row row = {{factor * (double)matrix[i], factor * (double)matrix[i + 4],
                               factor * (double)matrix[i + 8]},
                              factor * (double)matrix[i + 12]};
    return row;
}

/* dot(normal, basis * pixel) as a function of the pixel. */
static inline fog_impl_vector fog_impl_pull_back(const fog_impl_basis *basis,
                                                 const fog_impl_vector normal) {
    return fog_impl_make_vector(fog_impl_dot(normal, basis->x), fog_impl_dot(normal, basis->y),
                                fog_impl_dot(normal, basis->z));
}

/* Sets the depth fields from stored = zero(pixel) + gain * q, where q is the view depth of an
 * orthographic camera and its reciprocal for a perspective one. */
static inline const char *fog_impl_set_matrix_depth(fog_camera *camera, const fog_impl_vector zero,
                                                    const double gain) {
    if (fabs(gain) < 1e-37 || fabs(gain) > 1e37 || fabs(zero.z) > 1e37) {
        return "the projection's depth does not change with distance";
    }
    const bool is_orthographic = camera->impl.is_orthographic;
    const bool is_reversed = (gain < 0.0) == is_orthographic;
    const double at_near = ((is_reversed ? 1.0 : 0.0) - zero.z) / gain;
    const double at_far = ((is_reversed ? 0.0 : 1.0) - zero.z) / gain;
    if (is_orthographic) {
        camera->depth.near_plane = (float)at_near;
        camera->depth.far_plane = (float)at_far;
        camera->depth.encoding = is_reversed ? FOG_DEPTH_ENCODING_ORTHOGRAPHIC_REVERSED
                                             : FOG_DEPTH_ENCODING_ORTHOGRAPHIC;
    } else {
        camera->depth.near_plane = (float)(at_near > 0.0 ? 1.0 / at_near : 0.0);
        camera->depth.far_plane = (float)(at_far > 0.0 ? 1.0 / at_far : fog_impl_infinity());
        camera->depth.encoding =
            is_reversed ? FOG_DEPTH_ENCODING_REVERSED : FOG_DEPTH_ENCODING_STANDARD;
    }
    camera->impl.depth_zero = (double)(float)zero.z;
    camera->impl.depth_tilt =
        fog_impl_make_vector(zero.x, zero.y, zero.z - camera->impl.depth_zero);
    camera->impl.depth_scale = 1.0 / gain;
    camera->impl.depth_is_projected = true;
    return NULL;
}

/* Sets the depth fields from an encoding. The two usual perspective ones take the projected form
 * too, so that the post pass has one fast loop. */
static inline void fog_impl_set_encoded_depth(fog_camera *camera, const fog_depth_range depth) {
    const bool is_reversed = depth.encoding == FOG_DEPTH_ENCODING_REVERSED;
    const double near_plane = (double)depth.near_plane;
    camera->depth = depth;
    camera->impl.depth_is_projected =
        (is_reversed || depth.encoding == FOG_DEPTH_ENCODING_STANDARD) &&
        !camera->impl.is_orthographic && near_plane > 1e-20 && near_plane < 1e20;
    if (camera->impl.depth_is_projected) {
        /* How far the stored value of infinity lies beyond the far plane's. */
        const double beyond = near_plane / ((double)depth.far_plane - near_plane);
        const double at_far = is_reversed ? 0.0 : 1.0;
        const double inward = is_reversed ? 1.0 : -1.0;
        camera->impl.depth_zero = fog_impl_keep((double)(float)(at_far - inward * beyond));
        camera->impl.depth_tilt = fog_impl_make_vector(
            0.0, 0.0, fog_impl_keep(at_far - camera->impl.depth_zero) - inward * beyond);
        camera->impl.depth_scale = inward / (near_plane * (1.0 + beyond));
    }
}

/* Fills in a camera in view space. A pixel's ray is where clip x and y keep their ratio to w, so
 * the inverse of those three rows gives it. An orthographic w is constant, and the direction that
 * changes neither x nor y stands in for its row. */
static inline const char *fog_impl_read_projection(fog_camera *camera, const float projection[16],
                                                   const bool depth_is_signed, const bool flips_y) {
    const double w_norm = fog_impl_norm(fog_impl_matrix_row(projection, 3, 1.0).normal);
    const bool is_orthographic = w_norm == 0.0;
    const double w_unit = is_orthographic ? (double)projection[15] : w_norm;
    if (w_unit == 0.0) {
        return "the projection is singular; is it column-major?";
    }
    const fog_impl_row x = fog_impl_matrix_row(projection, 0, 1.0 / w_unit);
    const fog_impl_row y = fog_impl_matrix_row(projection, 1, (flips_y ? -1.0 : 1.0) / w_unit);
    const fog_impl_row w = fog_impl_matrix_row(projection, 3, 1.0 / w_unit);
    fog_impl_row z = fog_impl_matrix_row(projection, 2, (depth_is_signed ? 0.5 : 1.0) / w_unit);
    if (depth_is_signed) {
        z.normal = fog_impl_advance(z.normal, 0.5, w.normal);
        z.offset += 0.5 * w.offset;
    }

    fog_impl_vector axis = w.normal;
    if (is_orthographic) {
        axis = fog_impl_unit(fog_impl_cross(x.normal, y.normal));
        const bool eye_is_deep = z.offset > 0.5001;
        axis =
            fog_impl_scale(axis, (fog_impl_dot(z.normal, axis) < 0.0) == eye_is_deep ? 1.0 : -1.0);
    }
    fog_impl_basis inverse;
    if (!fog_impl_invert_rows(&inverse, x.normal, y.normal, axis)) {
        return "the projection is singular; is it column-major?";
    }

    memset(camera, 0, sizeof *camera);
    camera->impl.is_orthographic = is_orthographic;
    const fog_impl_vector eye = fog_impl_transform(
        &inverse, fog_impl_make_vector(-x.offset, -y.offset, is_orthographic ? 0.0 : -w.offset));
    if (is_orthographic) {
        camera->impl.origin = inverse;
        camera->impl.origin.z = eye;
        camera->impl.step.z = axis;
        fog_impl_vector zero = fog_impl_pull_back(&camera->impl.origin, z.normal);
        zero.z += z.offset;
        return fog_impl_set_matrix_depth(camera, zero, fog_impl_dot(z.normal, axis));
    }
    camera->impl.origin.z = eye;
    camera->impl.step = inverse;
    return fog_impl_set_matrix_depth(camera, fog_impl_pull_back(&inverse, z.normal),
                                     fog_impl_dot(z.normal, eye) + z.offset);
}

/* Moves a camera from view space to the world. */
static inline const char *fog_impl_place_camera(fog_camera *camera, const float view[16]) {
    const fog_impl_row x = fog_impl_matrix_row(view, 0, 1.0);
    const fog_impl_row y = fog_impl_matrix_row(view, 1, 1.0);
    const fog_impl_row z = fog_impl_matrix_row(view, 2, 1.0);
    const fog_impl_row w = fog_impl_matrix_row(view, 3, 1.0);
    if (fog_impl_norm(w.normal) > 1e-5 || fabs(w.offset - 1.0) > 1e-5) {
        return "the view matrix's last row must be 0, 0, 0, 1; is it column-major?";
    }
    fog_impl_basis to_world;
    if (!fog_impl_invert_rows(&to_world, x.normal, y.normal, z.normal)) {
        return "the view matrix is singular";
    }
    camera->impl.origin.z = fog_impl_advance(camera->impl.origin.z, -1.0,
                                             fog_impl_make_vector(x.offset, y.offset, z.offset));
    fog_impl_basis *const bases[2] = {&camera->impl.origin, &camera->impl.step};
    for (size_t i = 0; i < 2; i++) {
        bases[i]->x = fog_impl_transform(&to_world, bases[i]->x);
        bases[i]->y = fog_impl_transform(&to_world, bases[i]->y);
        bases[i]->z = fog_impl_transform(&to_world, bases[i]->z);
    }
    return NULL;
}

#endif
