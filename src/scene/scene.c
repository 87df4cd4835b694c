/* The rules that tie a scene's settings together. */
#include "scene/scene.h"

#include <string.h>

bool scene_validate(const io_scene *scene, io_error *error) {
    if (scene->flagged[SCENE_COLOR] && scene->flagged[SCENE_COLOR_LINEAR]) {
        return io_fail(error, "give --color or --color-linear, not both");
    }
    return scene->near_plane < scene->far_plane ||
           io_fail(error, "--near (%g) must be less than --far (%g)", scene->near_plane,
                   scene->far_plane);
}

bool scene_require(const io_scene *scene, scene_key key, const char *purpose, io_error *error) {
    return scene->given[key] ||
           io_fail(error, "--%s is required %s", scene_words[key].name, purpose);
}

static bool check_law(const io_scene *scene, io_error *error) {
    if (scene->law == FOG_LAW_LINEAR || scene->law == FOG_LAW_SMOOTHSTEP) {
        if (!scene_require(scene, SCENE_END, "by the linear and smoothstep laws", error)) {
            return false;
        }
        return scene->start <= scene->end ||
               io_fail(error, "--start (%g) must not be past --end (%g)", scene->start, scene->end);
    }
    if (scene->start < 0.0) {
        return io_fail(error, "--start may be negative only with the linear and smoothstep laws");
    }
    return scene->layer_count > 0 || scene_has_volumes(scene) ||
           scene_require(scene, SCENE_DENSITY, "by the exp and exp2 laws", error);
}

bool scene_check_planet(const io_scene *scene, io_error *error) {
    if (isinf(scene->planet_radius)) {
        return true;
    }
    bool thickens = scene->falloff < 0;
    for (size_t i = 0; i < scene->layer_count; i++) {
        thickens = thickens || scene->layers[i].falloff < 0;
    }
    if (thickens) {
        return io_fail(error, "falloff must not be negative on a planet");
    }
    return (scene->volumes.count == 0 && scene->lights.count == 0) ||
           io_fail(error, "a scene on a planet cannot have %s",
                   scene->volumes.count > 0 ? "volumes" : "point or spot lights");
}

bool scene_get_fog(const io_scene *scene, scene_fog *fog, io_error *error) {
    const bool by_height = scene->falloff != 0.0 || scene->profile != FOG_PROFILE_EXPONENTIAL;
    if (by_height && scene->law != FOG_LAW_EXP) {
        return io_fail(error, "--%s needs the exp law; with another law, use --layer",
                       scene->falloff != 0.0 ? "falloff" : "profile");
    }
    if (!check_law(scene, error) || !scene_check_planet(scene, error)) {
        return false;
    }
    fog->fade = (fog_fade_d){by_height ? 0.0 : scene->density, scene->start, scene->end,
                             scene->max_opacity, scene->law};
    fog->layers[0] = (fog_layer_d){scene->density, scene->falloff, scene->base, scene->profile};
    memcpy(&fog->layers[by_height], scene->layers, scene->layer_count * sizeof scene->layers[0]);
    fog->layer_count = scene->layer_count + by_height;
    return true;
}

bool scene_hides_sun(const io_scene *scene, io_error *warning) {
    bool is_uniform = scene->law == FOG_LAW_EXP && scene->density > 0 && scene->falloff == 0;
    for (size_t i = 0; i < scene->layer_count; i++) {
        is_uniform = is_uniform || (scene->layers[i].density > 0 && scene->layers[i].falloff == 0);
    }
    io_fail(warning, "uniform fog has no top, so no sunlight gets in; give it a falloff, or set "
                     "\"shadows\" to false");
    return is_uniform && scene->lighting.shadows && scene->sun_strength > 0;
}
