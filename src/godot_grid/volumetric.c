/* Setting up a study of Godot's volumetric fog from a scene. */
#include "godot_grid/volumetric.h"

#include "scene/scene_pass.h"

#include <fogmath/volume.h>
#include <math.h>
#include <stdlib.h>

static bool read_settings(const io_scene *scene, engine_settings *settings, io_error *error) {
    engine_setup setup = {.engine = &engine_godot_volumetric,
                          .settings = engine_defaults(&engine_godot_volumetric)};
    if (!engine_setup_set_all(&setup, scene, error)) {
        return false;
    }
    double *value = setup.settings.values;
    if (!setup.is_set[GODOT_DENSITY] &&
        (scene->given[SCENE_DENSITY] || scene->volumes.count + scene->layer_count > 0)) {
        const bool is_uniform = scene->falloff == 0 && scene->profile == FOG_PROFILE_EXPONENTIAL;
        value[GODOT_DENSITY] = is_uniform ? fmin(scene->density, 65504) : 0;
    }
    if (!setup.is_set[GODOT_ANISOTROPY] && scene->lighting.anisotropy != 0) {
        value[GODOT_ANISOTROPY] = scene->lighting.anisotropy;
    }
    for (size_t i = GODOT_VOLUME_SIZE; i <= GODOT_VIEWPORT_HEIGHT; i++) {
        if (value[i] != floor(value[i])) {
            return io_fail(error, "%s: %g is not a whole number", setup.engine->parameters[i].name,
                           value[i]);
        }
    }
    *settings = setup.settings;
    return true;
}

/* Godot's own camera, unless the scene has one. */
static bool read_camera(io_scene scene, godot_grid *grid, io_error *error) {
    if (!scene.given[SCENE_FOVY] && !scene_uses_matrices(&scene)) {
        scene.fovy = 75;
        scene.given[SCENE_FOVY] = true;
    }
    const double *value = grid->settings.values;
    if (!scene_get_camera(&scene, value[GODOT_VIEWPORT_WIDTH] / value[GODOT_VIEWPORT_HEIGHT],
                          &grid->camera, error)) {
        return false;
    }
    const bool has_near = scene.given[SCENE_NEAR] || scene_uses_matrices(&scene);
    const fog_depth_range linear = {has_near ? fmaxf(grid->camera.depth.near_plane, 0) : 0.05F,
                                    INFINITY, FOG_DEPTH_ENCODING_LINEAR};
    const char *problem = fog_camera_set_depth(&grid->camera, linear);
    return problem == NULL || io_fail(error, "camera: %s", problem);
}

/* Every layer but uniform --density, which is the Environment's own fog. */
static bool read_layers(io_scene scene, volumetric_study *study, io_error *error) {
    if (scene.law != FOG_LAW_EXP || scene.start != 0 || scene.max_opacity != 1) {
        return io_fail(
            error, "godot-volumetric is a medium, so it has no --law, --start or --max-opacity");
    }
    if (scene.falloff == 0 && scene.profile == FOG_PROFILE_EXPONENTIAL) {
        scene.given[SCENE_DENSITY] = true;
        scene.density = 0;
    }
    return scene_world_open(&study->file, &scene, error);
}

static fog_volume world_volume(fog_material material, fog_layer layer) {
    fog_volume volume;
    fog_volume_defaults(&volume);
    volume.shape = FOG_SHAPE_WORLD;
    volume.material = material;
    volume.profile = layer.profile;
    volume.falloff = layer.falloff;
    volume.base = layer.base;
    return volume;
}

static bool gather_volumes(const io_scene *scene, volumetric_study *study, io_error *error) {
    fog_scene *file = &study->file.scene;
    const size_t count = file->volume_count + file->layer_count;
    study->volumes = calloc(count + 1, sizeof *study->volumes);
    study->has_fog_material = calloc(count + 1, sizeof *study->has_fog_material);
    if (study->volumes == NULL || study->has_fog_material == NULL) {
        return io_fail(error, "out of memory");
    }
    study->volumes[0] =
        world_volume(godot_global_material(&study->grid.settings), (fog_layer){.falloff = 0});
    for (size_t i = 0; i < file->volume_count; i++) {
        study->volumes[1 + i] = file->volumes[i];
        const scene_volume *item = scene->volumes.items[i];
        study->has_fog_material[i] = item->has_fog_material;
    }
    for (size_t i = 0; i < file->layer_count; i++) {
        const fog_material material = {
            file->layers[i].density, file->layer_extinction, file->layer_albedo, {0, 0, 0}};
        study->volumes[1 + file->volume_count + i] = world_volume(material, file->layers[i]);
    }
    file->anisotropy = (float)study->grid.settings.values[GODOT_ANISOTROPY];
    study->scene = *file;
    study->scene.volumes = study->volumes + 1;
    study->scene.volume_count = count;
    study->scene.layer_count = 0;
    study->grid.scene = &study->scene;
    study->grid.has_fog_material = study->has_fog_material;
    godot_grid_prepare(&study->grid);
    return true;
}

static bool read_reach(const io_scene *scene, volumetric_study *study, io_error *error) {
    const double reach =
        fmin(scene->given[SCENE_LENGTH] ? scene->length : INFINITY, scene->far_plane);
    study->farthest = isinf(reach) ? NAN : reach;
    return isinf(reach) || (reach > 0 && reach <= 1e6) ||
           io_fail(error, "--length or --far must be above 0, and at most 1e6");
}

volumetric_study *volumetric_open(const io_scene *scene, io_error *error) {
    volumetric_study *study = calloc(1, sizeof *study);
    if (study == NULL) {
        io_fail(error, "out of memory");
        return NULL;
    }
    if (read_settings(scene, &study->grid.settings, error) &&
        read_camera(*scene, &study->grid, error) && read_layers(*scene, study, error) &&
        read_reach(scene, study, error) && gather_volumes(scene, study, error)) {
        volumetric_choose_rays(study);
        if (volumetric_trace(study, error)) {
            return study;
        }
    }
    volumetric_close(study);
    return NULL;
}

void volumetric_close(volumetric_study *study) {
    scene_world_close(&study->file);
    free(study->volumes);
    free(study->has_fog_material);
    free(study);
}
