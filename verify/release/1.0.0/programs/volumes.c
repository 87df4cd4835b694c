/* A ray through a soft ball of smoke and a flickering flame: exactly, and from a froxel grid. */
#include <fogmath/batch.h>

#include <stdio.h>
#include <stdlib.h>

static void flicker(fog_material *material, const fog_volume_point *point, void *user) {
    const float *speed = (const float *)user;
    material->density *= 1.0f + 0.5f * sinf(point->position.y - *speed * point->time);
    material->emission.g *= 1.0f - point->uvw.y;
}

static fog_segment through_froxels(const fog_scene *scene, const fog_camera *camera) {
    fog_froxel_grid grid;
    fog_froxel_defaults(&grid);
    const size_t count = fog_froxel_float_count(&grid);
    float *cells = count > 0 ? (float *)malloc(2 * count * sizeof(float)) : NULL;
    if (cells == NULL) {
        exit(EXIT_FAILURE);
    }
    grid.optical_depth = cells;
    grid.in_scatter = cells + count;

    fog_froxel_fill(&grid, scene, camera, 0, grid.height);
    fog_batch_froxel_integrate(&grid);
    const fog_segment fog = fog_froxel_lookup(&grid, 0.5f, 0.5f, 20.0f);
    free(cells);
    return fog;
}

int main(void) {
    float speed = 3.0f;
    fog_volume volumes[2];
    fog_volume_defaults(&volumes[0]);
    fog_volume_place(&volumes[0], (fog_vec3){0, 0, -6}, (fog_vec3){0, 0, 0});
    volumes[0].shape = FOG_SHAPE_ELLIPSOID;
    volumes[0].size = (fog_vec3){4, 4, 4};
    volumes[0].material.density = 0.4f;
    volumes[0].soft_edge = 1.0f;

    volumes[1] = volumes[0];
    volumes[1].shape = FOG_SHAPE_CONE;
    volumes[1].material.emission = (fog_rgb){4, 2, 0};
    volumes[1].callback = flicker;
    volumes[1].user = &speed;

    fog_scene scene;
    fog_scene_defaults(&scene);
    scene.volumes = volumes;
    scene.volume_count = 2;
    scene.ambient = (fog_rgb){0.2f, 0.3f, 0.4f};

    const fog_ray ray = {{0, 0, 0}, {0, 0, -1}, 20, 20};
    const fog_segment fog = fog_scene_segment(&scene, ray);
    const fog_rgb seen = fog_blend(FOG_SURFACE_OPAQUE, (fog_rgb){1, 1, 1}, 1, fog);

    fog_pass pass;
    fog_pass_defaults(&pass);
    const fog_segment coarse = through_froxels(&scene, &pass.camera);
    printf("transmittance %.4f, or %.4f from the grid; red %.4f\n", (double)fog.transmittance.r,
           (double)coarse.transmittance.r, (double)seen.r);
    return fabsf(fog.transmittance.r - coarse.transmittance.r) < 0.01f ? EXIT_SUCCESS
                                                                       : EXIT_FAILURE;
}
