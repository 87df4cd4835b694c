/* The slow functions that the command has no copy of. */
#include "support/compiled.h"

#undef fog_batch_pass
#undef fog_batch_froxel_integrate
#undef fog_scene_pass
#undef fog_froxel_fill

void compiled_batch_pass(const fog_pass *pass, size_t first_row, size_t row_count) {
    fog_batch_pass(pass, first_row, row_count);
}

void compiled_batch_froxel_integrate(const fog_froxel_grid *grid) {
    fog_batch_froxel_integrate(grid);
}

void compiled_scene_pass(const fog_pass *pass, const fog_scene *scene, size_t first_row,
                         size_t row_count) {
    fog_scene_pass(pass, scene, first_row, row_count);
}

void compiled_froxel_fill(const fog_froxel_grid *grid, const fog_scene *scene,
                          const fog_camera *camera, size_t first_row, size_t row_count) {
    fog_froxel_fill(grid, scene, camera, first_row, row_count);
}
