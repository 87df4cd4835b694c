/* Where a study looks: the rays, and the depths along them. */
#include "godot_grid/volumetric.h"

#include <math.h>

static fog_vec3 minus(fog_vec3 a, fog_vec3 b) {
    return (fog_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static float dot(fog_vec3 a, fog_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

fog_vec3 volumetric_point_on(fog_ray ray, double view_depth) {
    const float distance = (float)(view_depth * ray.ray_length / ray.view_depth);
    return (fog_vec3){ray.origin.x + ray.direction.x * distance,
                      ray.origin.y + ray.direction.y * distance,
                      ray.origin.z + ray.direction.z * distance};
}

static fog_vec3 point_at(const fog_camera *camera, float u, float v, double view_depth) {
    return volumetric_point_on(fog_camera_ray(camera, u, v, 1), view_depth);
}

/* The view plane's axes are at right angles, so each is one projection. */
fog_vec3 volumetric_project(const fog_camera *camera, fog_vec3 position) {
    const fog_ray corner = fog_camera_ray(camera, 0, 0, 1);
    const fog_vec3 right = minus(point_at(camera, 1, 0, 1), volumetric_point_on(corner, 1));
    const fog_vec3 down = minus(point_at(camera, 0, 1, 1), volumetric_point_on(corner, 1));
    const fog_vec3 normal = {right.y * down.z - right.z * down.y,
                             right.z * down.x - right.x * down.z,
                             right.x * down.y - right.y * down.x};
    const float depth = dot(minus(position, corner.origin), normal) /
                        dot(minus(volumetric_point_on(corner, 1), corner.origin), normal);
    const fog_vec3 start = volumetric_point_on(corner, depth);
    const fog_vec3 across = minus(point_at(camera, 1, 0, depth), start);
    const fog_vec3 along = minus(point_at(camera, 0, 1, depth), start);
    const fog_vec3 offset = minus(position, start);
    return (fog_vec3){dot(offset, across) / fmaxf(dot(across, across), 1e-30F),
                      dot(offset, along) / fmaxf(dot(along, along), 1e-30F), depth};
}

/* `offset` is from the centre, in units of the volume's size. */
static fog_vec3 in_world(const fog_volume *volume, const float offset[3]) {
    const float *m = volume->transform;
    const fog_vec3 p = {offset[0] * volume->size.x, offset[1] * volume->size.y,
                        offset[2] * volume->size.z};
    return (fog_vec3){m[12] + dot((fog_vec3){m[0], m[4], m[8]}, p),
                      m[13] + dot((fog_vec3){m[1], m[5], m[9]}, p),
                      m[14] + dot((fog_vec3){m[2], m[6], m[10]}, p)};
}

/* The view depth of a volume's farthest corner. */
static double reach_of(const fog_camera *camera, const fog_volume *volume) {
    double reach = 0;
    for (unsigned corner = 0; corner < 8; corner++) {
        const float offset[3] = {corner & 1U ? 0.5F : -0.5F, corner & 2U ? 0.5F : -0.5F,
                                 corner & 4U ? 0.5F : -0.5F};
        reach = fmax(reach, volumetric_project(camera, in_world(volume, offset)).z);
    }
    return reach;
}

/* Past the last volume, and as far as one can see in fog that has no end, up to 1024. */
static double default_reach(const volumetric_study *study) {
    const double global = study->grid.settings.values[GODOT_DENSITY];
    double farthest = global > 0 ? fmin(7 / global, 1024) : 1;
    for (size_t i = 0; i < study->scene.volume_count; i++) {
        const fog_volume *volume = &study->scene.volumes[i];
        const bool is_world = volume->shape == FOG_SHAPE_WORLD;
        const bool is_uniform = volume->falloff == 0 && volume->material.density > 0 && global == 0;
        const double sight = is_uniform ? fmin(7 / volume->material.density, 1024) : 1024;
        farthest = fmax(farthest, is_world ? sight : 1.25 * reach_of(&study->grid.camera, volume));
    }
    return fmin(farthest, 1e6);
}

/* Each ray's depths are staggered from the others', and crowd toward the camera. */
static void add_ray(volumetric_study *study, double u, double v) {
    const double stagger = fmod(0.6180339887 * (double)study->ray_count, 1);
    volumetric_ray *ray = &study->rays[study->ray_count++];
    ray->u = u;
    ray->v = v;
    ray->ray = fog_camera_ray(&study->grid.camera, (float)u, (float)v, 1);
    for (size_t i = 0; i < VOLUMETRIC_DEPTHS; i++) {
        const double share = fmin(((double)i + 1 - stagger) / (VOLUMETRIC_DEPTHS - 1), 1);
        ray->depths[i] = study->farthest * share * share;
    }
}

/* The centre, and then points that spread evenly through the volume's box. */
static fog_vec3 point_in(const fog_volume *volume, size_t index) {
    static const double strides[3] = {0.8191725134, 0.6710436067, 0.5497004779};
    float offset[3];
    for (size_t axis = 0; axis < 3; axis++) {
        offset[axis] = (float)(fmod(0.5 + strides[axis] * (double)index, 1) - 0.5);
    }
    return in_world(volume, offset);
}

void volumetric_choose_rays(volumetric_study *study) {
    study->farthest = isnan(study->farthest) ? default_reach(study) : study->farthest;
    for (int row = 0; row < VOLUMETRIC_ROWS; row++) {
        for (int column = 0; column < VOLUMETRIC_COLUMNS; column++) {
            add_ray(study, column / (VOLUMETRIC_COLUMNS - 1.0), row / (VOLUMETRIC_ROWS - 1.0));
        }
    }
    const size_t tries = study->scene.volume_count > 0 ? 16 * (size_t)VOLUMETRIC_MOST_RAYS : 0;
    for (size_t i = 0; i < tries && study->ray_count < VOLUMETRIC_MOST_RAYS; i++) {
        const fog_volume *volume = &study->scene.volumes[i % study->scene.volume_count];
        const fog_vec3 place = volumetric_project(&study->grid.camera,
                                                  point_in(volume, i / study->scene.volume_count));
        if (volume->shape != FOG_SHAPE_WORLD && place.z > 0 && fabs(place.x - 0.5) < 0.5 &&
            fabs(place.y - 0.5) < 0.5) {
            add_ray(study, place.x, place.y);
        }
    }
}
