#include "godot_grid/godot_column.h"

#include <fogmath/light.h>
#include <fogmath/volume.h>
#include <math.h>
#include <string.h>

/* The points origin + step * view depth. */
typedef struct {
    fog_vec3 origin, step;
} line;

static fog_vec3 plus(fog_vec3 a, fog_vec3 b, float scale) {
    return (fog_vec3){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

static fog_vec3 times(fog_vec3 a, float scale) {
    return (fog_vec3){a.x * scale, a.y * scale, a.z * scale};
}

static float dot(fog_vec3 a, fog_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static fog_vec3 unit(fog_vec3 a) {
    return times(a, 1 / sqrtf(fmaxf(dot(a, a), 1e-30F)));
}

static line pixel_line(const fog_camera *camera, float u, float v) {
    const fog_ray ray = fog_camera_ray(camera, u, v, 1);
    return (line){ray.origin, times(ray.direction, ray.ray_length / ray.view_depth)};
}

/* The grid is as wide at depth 0 as the near plane is, so its columns lie outside the pixels' rays.
 */
static line column_line(const godot_grid *grid, float u, float v) {
    const line pixel = pixel_line(&grid->camera, u, v);
    const fog_vec3 aside = plus(pixel.step, pixel_line(&grid->camera, 0.5F, 0.5F).step, -1);
    const float near_plane = grid->camera.depth.near_plane;
    const float length = (float)grid->settings.values[GODOT_LENGTH];
    return (line){plus(pixel.origin, aside, near_plane),
                  plus(pixel.step, aside, -near_plane / length)};
}

/* Narrows a span of depths to where one local coordinate is within the volume's size. */
static void clip(float origin, float step, float size, float span[2]) {
    const float first = (-size / 2 - origin) / step;
    const float second = (size / 2 - origin) / step;
    span[0] = fmaxf(span[0], fminf(first, second));
    span[1] = fminf(span[1], fmaxf(first, second));
}

static void inject(const godot_grid *grid, size_t index, line world, fog_vec3 screen,
                   const float *depths, godot_cell *cells) {
    const fog_volume *volume = &grid->scene->volumes[index];
    const float length = (float)grid->settings.values[GODOT_LENGTH];
    const fog_vec3 origin = fog_volume_local(volume, world.origin);
    const fog_vec3 end = fog_volume_local(volume, plus(world.origin, world.step, length));
    const fog_vec3 step = times(plus(end, origin, -1), 1 / length);
    float span[2] = {0, length};
    if (volume->shape != FOG_SHAPE_WORLD) {
        clip(origin.x, step.x, volume->size.x, span);
        clip(origin.y, step.y, volume->size.y, span);
        clip(origin.z, step.z, volume->size.z, span);
    }
    if (span[0] > span[1]) {
        return;
    }
    const fog_vec3 up = grid->scene->up;
    const fog_vec3 center = {volume->transform[12], volume->transform[13], volume->transform[14]};
    const float height = (float)engine_height_along(up, plus(world.origin, center, -1));
    const float rise = (float)engine_height_along(up, world.step);
    for (int32_t i = 0; i < grid->slices && depths[i] <= span[1]; i++) {
        if (depths[i] >= span[0]) {
            const godot_point point = {plus(origin, step, depths[i]),
                                       {screen.x, screen.y, depths[i] / length},
                                       height + rise * depths[i]};
            godot_cell_add(&cells[i], &volume->material, godot_volume_density(grid, index, &point));
        }
    }
}

static fog_rgb plus_light(fog_rgb sum, fog_rgb light, float scale) {
    return (fog_rgb){sum.r + light.r * scale, sum.g + light.g * scale, sum.b + light.b * scale};
}

/* Fog does not dim the light on its way to a cell. */
static fog_rgb plus_point_lights(const fog_scene *scene, fog_rgb sum, fog_vec3 position,
                                 fog_vec3 view) {
    for (size_t i = 0; i < scene->light_count; i++) {
        const fog_point_light light = scene->lights[i];
        const fog_vec3 toward = plus(light.position, position, -1);
        const float square = fmaxf(dot(toward, toward) + light.radius * light.radius, 1e-8F);
        sum =
            plus_light(sum, light.intensity,
                       fog_henyey_greenstein(scene->anisotropy, dot(view, unit(toward))) / square);
    }
    return sum;
}

static void add_light(const godot_grid *grid, line world, const float *depths,
                      const godot_cell *cells, const fog_material *global, godot_column *column) {
    const fog_scene *scene = grid->scene;
    const fog_vec3 view = unit(world.step);
    const float phase =
        fog_henyey_greenstein(scene->anisotropy, dot(view, unit(scene->sun.direction)));
    const fog_rgb distant = plus_light(scene->ambient, scene->sun.irradiance, phase);
    const double weight = 1.0 / grid->frames;
    for (int32_t i = 0; i < grid->slices; i++) {
        const fog_medium fog = godot_cell_medium(cells[i], global);
        const fog_rgb light =
            fog.extinction.g > 5e-5F
                ? plus_point_lights(scene, distant, plus(world.origin, world.step, depths[i]), view)
                : (fog_rgb){0, 0, 0};
        column->cells[i][0] += weight * (fog.scattering.r * light.r + fog.emission.r);
        column->cells[i][1] += weight * (fog.scattering.g * light.g + fog.emission.g);
        column->cells[i][2] += weight * (fog.scattering.b * light.b + fog.emission.b);
    }
}

void godot_column_fill(const godot_grid *grid, int32_t x, int32_t y, bool with_light,
                       godot_column *column) {
    const size_t slices = (size_t)grid->slices;
    const fog_material global = godot_global_material(&grid->settings);
    memset(column->cells, 0, slices * sizeof column->cells[0]);
    for (int32_t frame = 0; frame < grid->frames; frame++) {
        const fog_vec3 screen = {((float)x + grid->jitter[frame][0]) / (float)grid->width,
                                 ((float)y + grid->jitter[frame][1]) / (float)grid->height, 0};
        const line world = column_line(grid, screen.x, screen.y);
        godot_cell cells[GODOT_MOST_SLICES];
        memset(cells, 0, slices * sizeof cells[0]);
        for (size_t volume = 0; volume < grid->scene->volume_count; volume++) {
            inject(grid, volume, world, screen, grid->depths[frame], cells);
        }
        const double weight = 1.0 / grid->frames;
        for (size_t i = 0; i < slices; i++) {
            column->cells[i][GODOT_EXTINCTION] += weight * godot_cell_extinction(cells[i], &global);
        }
        if (with_light) {
            add_light(grid, world, grid->depths[frame], cells, &global, column);
        }
    }
}
