/* The rays of one row of a post pass, as functions of the column. */
#ifndef FOGMATH_KERNEL_PASS_ROW_H
#define FOGMATH_KERNEL_PASS_ROW_H

#include "../scalar/pass.h"

/* A quantity that is linear along a row: at_centre + per_step * (2 * column + 1 - width). */
typedef struct {
    double at_centre, per_step;
} fog_impl_line;

/* The squared length of a vector that is linear along a row, as least + line^2. That form has no
 * cancellation, even where the length nears 0. */
typedef struct {
    double least;
    fog_impl_line line;
} fog_impl_square;

static inline fog_impl_line fog_impl_make_line(const double at_centre, const double per_step) {
    const fog_impl_line line = {at_centre, per_step};
    return line;
}

static inline fog_impl_square fog_impl_make_square(const fog_impl_vector at_centre,
                                                   const fog_impl_vector per_step) {
    const fog_impl_vector along = fog_impl_unit(per_step);
    const double offset = fog_impl_dot(at_centre, along);
    const fog_impl_vector across = fog_impl_advance(at_centre, -offset, along);
    const fog_impl_square square = {fog_impl_dot(across, across),
                                    {offset, fog_impl_norm(per_step)}};
    return square;
}

/* A row's rays, for each unit of view depth. */
typedef struct {
    fog_impl_square stretch, level_stretch; /* the whole length, and its horizontal part */
    fog_impl_line rise, height, tilt;
} fog_impl_row_rays;

static inline fog_impl_row_rays fog_impl_plan_row(const fog_pass *pass, const size_t row) {
    const fog_camera *camera = &pass->camera;
    const fog_impl_vector up = fog_impl_unit(fog_impl_widen_vector(pass->up));
    const fog_impl_vector centre =
        fog_impl_make_vector(0.0, fog_impl_pixel_centre(row, pass->height), 1.0);
    const double x_per_step = 1.0 / (double)pass->width;
    const fog_impl_vector step = fog_impl_transform(&camera->impl.step, centre);
    const fog_impl_vector step_change = fog_impl_scale(camera->impl.step.x, x_per_step);
    fog_impl_row_rays rays;
    rays.stretch = fog_impl_make_square(step, step_change);
    rays.level_stretch =
        pass->distance == FOG_DISTANCE_HORIZONTAL
            ? fog_impl_make_square(fog_impl_cross(step, up), fog_impl_cross(step_change, up))
            : rays.stretch;
    rays.rise = fog_impl_make_line(fog_impl_dot(step, up), fog_impl_dot(step_change, up));
    rays.height =
        fog_impl_make_line(fog_impl_dot(fog_impl_transform(&camera->impl.origin, centre), up),
                           fog_impl_dot(camera->impl.origin.x, up) * x_per_step);
    rays.tilt = fog_impl_make_line(fog_impl_dot(camera->impl.depth_tilt, centre),
                                   camera->impl.depth_tilt.x * x_per_step);
    return rays;
}

#endif
