/* A froxel grid: fog sampled in cells that line up with a camera's pixels and depth.
 *
 * Each frame, fill the grid, integrate it once, and then look up any number of points. */
#ifndef FOGMATH_FROXEL_H
#define FOGMATH_FROXEL_H

#include "impl/lanes/support.h"

FOG_IMPL_BEGIN

#include "camera.h"
#include "impl/trace/froxel.h"
#include "slices.h"
#include "texture.h"

/* 160 x 90 x 64 cells out to a view depth of 64, in slices of spread 2, with no memory. */
static inline void fog_froxel_defaults(fog_froxel_grid *grid) {
    const fog_froxel_grid defaults = {160,  90,  64, {0.0f, 64.0f, 2.0f, FOG_SLICING_POWER},
                                      NULL, NULL};
    *grid = defaults;
}

/* The length of each of the grid's arrays, or 0 if a side is 0 or above 65536, or if an array's
 * size in bytes would not fit a size_t. */
static inline size_t fog_froxel_float_count(const fog_froxel_grid *grid) {
    return fog_impl_froxel_float_count(grid);
}

/* NULL if the grid can be used, or else what is wrong with it. */
static inline const char *fog_froxel_validate(const fog_froxel_grid *grid) {
    if (fog_froxel_float_count(grid) == 0) {
        return "the grid needs 1 to 65536 cells each way, and must fit in memory";
    }
    if (!fog_impl_froxel_has_cells(grid) || grid->optical_depth == grid->in_scatter) {
        return "the grid needs an array for optical depth and another for in-scatter";
    }
    return fog_slices_validate(grid->slices);
}

/* Fills `row_count` rows of every slice from `first_row` on, so that threads can share a grid.
 *
 * A cell takes the scene's fog and light at its middle, as engines do, and so misses detail that is
 * smaller than itself. Its length is measured along its own ray, not along the view axis. */
static inline void fog_froxel_fill(const fog_froxel_grid *grid, const fog_scene *scene,
                                   const fog_camera *camera, const size_t first_row,
                                   const size_t row_count) {
    fog_impl_froxel_fill(grid, scene, camera, first_row, row_count);
}

/* Integrates a filled grid in place, front to back, as fog_march_step would.
 * fog_batch_froxel_integrate, in batch.h, does the same on the vector back ends. */
static inline void fog_froxel_integrate(const fog_froxel_grid *grid) {
    fog_impl_froxel_integrate(grid);
}

/* The fog from the eye to a view depth at the pixel (u, v), from an integrated grid.
 *
 * Bilinear across columns, and clamped to the edge. Within a slice it follows the decay through a
 * uniform cell, so uniform fog is exact at every depth. There is no fog outside the two planes. */
static inline fog_segment fog_froxel_lookup(const fog_froxel_grid *grid, const float u,
                                            const float v, const float view_depth) {
    return fog_impl_froxel_lookup(grid, u, v, view_depth);
}

FOG_IMPL_END

#endif
