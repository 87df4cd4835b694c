#include "scene/world.h"

#include <math.h>
#include <stdlib.h>

static fog_rgb scaled(fog_rgb color, float strength) {
    return (fog_rgb){color.r * strength, color.g * strength, color.b * strength};
}

static float radians(float degrees) {
    return (float)(degrees * M_PI / 180);
}

static fog_volume volume_of(const scene_volume *item) {
    fog_volume volume = item->volume;
    const float *center = &item->volume.transform[12];
    const fog_vec3 turn = item->rotation;
    if (turn.x != 0 || turn.y != 0 || turn.z != 0) {
        fog_volume_place(&volume, (fog_vec3){center[0], center[1], center[2]},
                         (fog_vec3){radians(turn.x), radians(turn.y), radians(turn.z)});
    }
    volume.falloff = (float)(volume.falloff * (item->has_fog_material ? M_LN2 : 1));
    return volume;
}

static bool put_items(fog_scene *out, const io_scene *scene, io_error *error) {
    fog_volume *volumes = calloc(scene->volumes.count + 1, sizeof *volumes);
    fog_point_light *lights = calloc(scene->lights.count + 1, sizeof *lights);
    out->volumes = volumes;
    out->lights = lights;
    if (volumes == NULL || lights == NULL) {
        return io_fail(error, "out of memory");
    }
    for (size_t i = 0; i < scene->volumes.count; i++) {
        volumes[out->volume_count++] = volume_of(scene->volumes.items[i]);
    }
    for (size_t i = 0; i < scene->lights.count; i++) {
        const scene_light *item = scene->lights.items[i];
        fog_point_light light = item->light;
        light.intensity = scaled(light.intensity, item->strength);
        lights[out->light_count++] = light;
    }
    return true;
}

static void put_layers(scene_world *world, const io_scene *scene, const scene_fog *fog) {
    const fog_fade_d fade = fog->fade;
    world->fade = (fog_fade){(float)fade.density, (float)fade.start, (float)fade.end,
                             (float)fade.max_opacity, fade.law};
    size_t count = 0;
    for (; count < fog->layer_count; count++) {
        const fog_layer_d layer = fog->layers[count];
        world->layers[count] = (fog_layer){(float)layer.density, (float)layer.falloff,
                                           (float)layer.base, layer.profile};
    }
    if (scene_has_volumes(scene) && fade.law == FOG_LAW_EXP && fade.density > 0) {
        world->layers[count++] = (fog_layer){world->fade.density, 0, 0, FOG_PROFILE_EXPONENTIAL};
        world->fade.density = 0;
    }
    world->scene.layers = world->layers;
    world->scene.layer_count = count;
}

bool scene_world_open(scene_world *world, const io_scene *scene, io_error *error) {
    fog_scene *out = &world->scene;
    *out = scene->lighting;
    out->up = (fog_vec3){(float)scene->up[0], (float)scene->up[1], (float)scene->up[2]};
    out->ambient =
        (fog_rgb){(float)scene->color[0], (float)scene->color[1], (float)scene->color[2]};
    out->sun.irradiance = scaled(out->sun.irradiance, scene->sun_strength);
    out->start = (float)fmax(scene->start, 0);
    scene_fog fog;
    if (!scene_get_fog(scene, &fog, error) || !put_items(out, scene, error)) {
        return false;
    }
    put_layers(world, scene, &fog);
    const char *problem = fog_fade_validate(world->fade);
    problem = problem != NULL ? problem : fog_scene_validate(out);
    return problem == NULL || io_fail(error, "as floats: %s", problem);
}

void scene_world_close(scene_world *world) {
    free((void *)world->scene.volumes);
    free((void *)world->scene.lights);
}
