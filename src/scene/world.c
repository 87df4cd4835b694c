#include "scene/world.h"

#include "scene/scene_pass.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static fog_rgb scaled(fog_rgb color, float strength) {
    return (fog_rgb){color.r * strength, color.g * strength, color.b * strength};
}

static float radians(float degrees) {
    return (float)(degrees * M_PI / 180);
}

/* Three floats of a record, from the anchor. They are rounded only after that is taken off. */
static void locate(const io_scene *scene, const scene_record *record, const void *position,
                   double place[3]) {
    for (size_t i = 0; i < 3; i++) {
        const char *text = scene_decimal(record, (const float *)position + i);
        place[i] = strtod(text, NULL) - scene->anchor[i];
    }
}

static fog_volume volume_of(const io_scene *scene, const scene_volume *item) {
    fog_volume volume = item->volume;
    double center[3];
    locate(scene, &item->record, &item->volume.transform[12], center);
    if (scene->is_centered && volume.shape == FOG_SHAPE_WORLD && volume.texture.values == NULL) {
        /* Its centre matters only as a height, which a far base may cancel. */
        const double base = strtod(scene_decimal(&item->record, &item->volume.base), NULL);
        volume.base = (float)(base + scene_dot(center, scene->vertical));
        center[0] = center[1] = center[2] = 0;
    }
    const fog_vec3 place = scene_narrow(center), turn = item->rotation;
    memcpy(&volume.transform[12], &place, sizeof place);
    if (turn.x != 0 || turn.y != 0 || turn.z != 0) {
        fog_volume_place(&volume, place,
                         (fog_vec3){radians(turn.x), radians(turn.y), radians(turn.z)});
    }
    volume.falloff = (float)(volume.falloff * (item->has_fog_material ? M_LN2 : 1));
    return volume;
}

static fog_spot_light light_of(const io_scene *scene, const scene_light *item) {
    fog_spot_light spot = item->spot;
    double position[3];
    locate(scene, &item->record, &item->spot.light.position, position);
    spot.light.position = scene_narrow(position);
    spot.light.intensity = scaled(spot.light.intensity, item->strength);
    spot.angle = radians(spot.angle);
    spot.inner_angle = radians(spot.inner_angle);
    return spot;
}

static bool put_items(fog_scene *out, const io_scene *scene, io_error *error) {
    fog_volume *volumes = calloc(scene->volumes.count + 1, sizeof *volumes);
    fog_point_light *lights = calloc(scene->lights.count + 1, sizeof *lights);
    fog_spot_light *spots = calloc(scene->lights.count + 1, sizeof *spots);
    out->volumes = volumes;
    out->lights = lights;
    out->spots = spots;
    if (volumes == NULL || lights == NULL || spots == NULL) {
        return io_fail(error, "out of memory");
    }
    for (size_t i = 0; i < scene->volumes.count; i++) {
        volumes[out->volume_count++] = volume_of(scene, scene->volumes.items[i]);
    }
    for (size_t i = 0; i < scene->lights.count; i++) {
        const scene_light *item = scene->lights.items[i];
        if (item->is_spot) {
            spots[out->spot_count++] = light_of(scene, item);
        } else {
            lights[out->light_count++] = light_of(scene, item).light;
        }
    }
    return true;
}

/* The header is given materials only where a layer has its own. Those of --layer start at `first`.
 */
static void put_materials(scene_world *world, const io_scene *scene, size_t first) {
    const fog_layer_material shared = {.extinction = scene->lighting.layer_extinction,
                                       .albedo = scene->lighting.layer_albedo,
                                       .anisotropy = scene->lighting.anisotropy};
    for (size_t i = 0; i < world->scene.layer_count; i++) {
        const bool is_item = i - first < scene->layer_count && i - first < scene->layer_items.count;
        const scene_layer *item = is_item ? scene->layer_items.items[i - first] : NULL;
        world->materials[i] = item != NULL ? item->material : shared;
        /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): -0 may count as its own */
        if (memcmp(&world->materials[i], &shared, sizeof shared) != 0) {
            world->scene.layer_materials = world->materials;
        }
    }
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
    put_materials(world, scene, fog->layer_count - scene->layer_count);
}

bool scene_world_open(scene_world *world, const io_scene *scene, io_error *error) {
    fog_scene *out = &world->scene;
    *out = scene->lighting;
    out->up = scene_vertical(scene);
    out->planet_radius = (float)scene->planet_radius;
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
    free((void *)world->scene.spots);
}
