/* Sends a test's calls of the functions that are slow to compile to one copy of each. */
#ifndef FOGMATH_VERIFY_COMPILED_H
#define FOGMATH_VERIFY_COMPILED_H

#include "scene/kernels.h"

void compiled_batch_pass(const fog_pass *pass, size_t first_row, size_t row_count);
void compiled_batch_froxel_integrate(const fog_froxel_grid *grid);
void compiled_scene_pass(const fog_pass *pass, const fog_scene *scene, size_t first_row,
                         size_t row_count);
void compiled_froxel_fill(const fog_froxel_grid *grid, const fog_scene *scene,
                          const fog_camera *camera, size_t first_row, size_t row_count);

#define fog_backend_count kernel_backend_count
#define fog_backend_at kernel_backend_at
#define fog_backend_named kernel_backend_named
#define fog_backend_best kernel_backend_best
#define fog_backend_scenes kernel_backend_scenes
#define fog_scene_segment kernel_scene_segment
#define fog_scene_segments kernel_scene_segments
#define fog_batch_pass compiled_batch_pass
#define fog_batch_froxel_integrate compiled_batch_froxel_integrate
#define fog_scene_pass compiled_scene_pass
#define fog_froxel_fill compiled_froxel_fill

#endif
