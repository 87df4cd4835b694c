/* The exact results of a study's rays, as the scene is changed step by step into Godot's.
 */
#include "godot_grid/volumetric.h"
#include "scene/kernels.h"

#include "base/progress.h"

#include <fogmath/scene.h>
#include <math.h>
#include <stdlib.h>

typedef struct {
    const godot_grid *grid;
    size_t volume;
    bool quantises;
} shader;

static void run_shader(fog_material *material, const fog_volume_point *at, void *user) {
    const shader *self = user;
    const godot_grid *grid = self->grid;
    const fog_volume *volume = &grid->scene->volumes[self->volume];
    const fog_vec3 up = grid->scene->up;
    godot_point point = {.local = fog_volume_local(volume, at->position),
                         .height = (float)engine_height_along(up, at->position) -
                                   (float)engine_height_along(up, at->center)};
    if (volume->shape == FOG_SHAPE_WORLD && volume->texture.values != NULL) {
        point.screen = volumetric_project(&grid->camera, at->position);
        point.screen.z /= (float)grid->settings.values[GODOT_LENGTH];
    }
    material->density = godot_volume_density(grid, self->volume, &point);
    material->extinction = (fog_rgb){1, 1, 1};
    if (self->quantises) {
        godot_cell cell = {0};
        godot_cell_add(&cell, material, material->density);
        material->density = (float)cell.density / 1024;
    }
}

static fog_segment between(const fog_scene *scene, fog_ray ray, double from_depth,
                           double to_depth) {
    const float length = (float)(fmax(to_depth - from_depth, 0) * ray.ray_length);
    return kernel_scene_segment(scene, (fog_ray){volumetric_point_on(ray, from_depth),
                                                 ray.direction, length, length / ray.ray_length});
}

static void trace_ray(const fog_scene *scene, volumetric_ray *ray, fog_segment *results) {
    fog_segment so_far = {{1, 1, 1}, {0, 0, 0}};
    for (size_t i = 0; i < VOLUMETRIC_DEPTHS; i++) {
        const double from = i > 0 ? ray->depths[i - 1] : 0;
        so_far = fog_segment_compose(so_far, between(scene, ray->ray, from, ray->depths[i]));
        results[i] = so_far;
    }
}

/* Every step of a ray is shorter in view depth by the same ratio, and so is its optical depth. */
static fog_segment flattened(fog_segment segment, const volumetric_ray *ray) {
    const float ratio = 1 / ray->ray.ray_length;
    const fog_rgb t = segment.transmittance;
    return (fog_segment){{powf(t.r, ratio), powf(t.g, ratio), powf(t.b, ratio)}, {0, 0, 0}};
}

static void trace_stages(const fog_scene *exact, const fog_scene shaded[2], double length,
                         volumetric_ray *ray) {
    trace_ray(exact, ray, ray->stages[VOLUMETRIC_EXACT]);
    trace_ray(&shaded[0], ray, ray->stages[VOLUMETRIC_SHAPED]);
    trace_ray(&shaded[1], ray, ray->stages[VOLUMETRIC_QUANTISED]);
    const fog_segment at_end = flattened(
        between(&shaded[1], ray->ray, 0, fmin(length, ray->depths[VOLUMETRIC_DEPTHS - 1])), ray);
    for (size_t i = 0; i < VOLUMETRIC_DEPTHS; i++) {
        ray->stages[VOLUMETRIC_PLANAR][i] = flattened(ray->stages[VOLUMETRIC_EXACT][i], ray);
        ray->stages[VOLUMETRIC_SHAPED][i] = flattened(ray->stages[VOLUMETRIC_SHAPED][i], ray);
        ray->stages[VOLUMETRIC_QUANTISED][i] = flattened(ray->stages[VOLUMETRIC_QUANTISED][i], ray);
        ray->stages[VOLUMETRIC_CLIPPED][i] =
            ray->depths[i] < length ? ray->stages[VOLUMETRIC_QUANTISED][i] : at_end;
    }
}

/* The exact scene, unlit, with Godot's shader run at every point of every volume but the first. */
static fog_scene shaded_scene(const godot_grid *grid, fog_scene scene, bool quantises,
                              fog_volume *volumes, shader *shaders) {
    for (size_t i = 0; i < scene.volume_count; i++) {
        volumes[i] = scene.volumes[i];
        if (i > 0) {
            shaders[i] = (shader){grid, i - 1, quantises};
            volumes[i].callback = run_shader;
            volumes[i].user = &shaders[i];
            volumes[i].soft_edge =
                volumes[i].soft_edge > 0 ? volumes[i].soft_edge : GODOT_MASK_WIDTH;
        }
    }
    scene.volumes = volumes;
    scene.light_count = 0;
    scene.sun.irradiance = (fog_rgb){0, 0, 0};
    scene.tolerance = 1e-4F;
    return scene;
}

bool volumetric_trace(volumetric_study *study, io_error *error) {
    fog_scene exact = study->file.scene;
    exact.volumes = study->volumes;
    exact.volume_count++;
    fog_scene whole = study->scene;
    whole.volumes = study->volumes;
    const size_t count = ++whole.volume_count;
    fog_volume *volumes = calloc(2 * count, sizeof *volumes);
    shader *shaders = calloc(2 * count, sizeof *shaders);
    const bool allocated = volumes != NULL && shaders != NULL;
    if (allocated) {
        const fog_scene shaded[2] = {
            shaded_scene(&study->grid, whole, false, volumes, shaders),
            shaded_scene(&study->grid, whole, true, volumes + count, shaders + count)};
        progress meter = progress_start("tracing the scene");
        for (size_t i = 0; i < study->ray_count; i++) {
            trace_stages(&exact, shaded, study->grid.settings.values[GODOT_LENGTH],
                         &study->rays[i]);
            progress_update(&meter, (double)i / (double)study->ray_count);
        }
        progress_finish(&meter);
    }
    free(volumes);
    free(shaders);
    return allocated || io_fail(error, "out of memory");
}
