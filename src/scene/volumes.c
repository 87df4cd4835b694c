#include "scene/volumes.h"

#include "scene/density_texture.h"
#include "scene/fields.h"

#include <fogmath/scene.h>

#include <stdlib.h>

typedef struct {
    volumes_numbers numbers;
    fog_shape shape;
    fog_profile profile;
    bool visible;
    const char *name;
    json_t *texture, *fog_material;
} volume_entry;

#define NUMBERS(key, member, count)                                                                \
    { key, FIELD_NUMBERS, offsetof(ENTRY, member), count, NULL }
#define OTHER(key, kind, member, choices)                                                          \
    { key, FIELD_##kind, offsetof(ENTRY, member), 0, choices }

#define ENTRY volume_entry
static const field volume_fields[] = {
    OTHER("shape", CHOICE, shape, "box|ellipsoid|cylinder|cone|world"),
    OTHER("name", TEXT, name, NULL),
    OTHER("visible", FLAG, visible, NULL),
    NUMBERS("position", numbers.position, 3),
    NUMBERS("rotation", numbers.rotation, 3),
    NUMBERS("transform", numbers.transform, 16),
    NUMBERS("size", numbers.size, 3),
    OTHER("fog_material", NESTED, fog_material, NULL),
    /* From here on, what a FogMaterial replaces. */
    NUMBERS("density", numbers.density, 1),
    OTHER("extinction", COLOR, numbers.extinction, NULL),
    OTHER("albedo", COLOR, numbers.albedo, NULL),
    OTHER("emission", COLOR, numbers.emission, NULL),
    OTHER("profile", CHOICE, profile, "exponential|capped|ramp"),
    NUMBERS("falloff", numbers.falloff, 1),
    NUMBERS("base", numbers.base, 1),
    NUMBERS("soft_edge", numbers.soft_edge, 1),
    NUMBERS("edge_fade", numbers.edge_fade, 1),
    OTHER("density_texture", NESTED, texture, NULL),
    {0},
};
enum { FIRST_MEDIUM_FIELD = 8 };

static const field fog_material_fields[] = {
    NUMBERS("density", numbers.density, 1),
    OTHER("albedo", COLOR, numbers.albedo, NULL),
    OTHER("emission", COLOR, numbers.emission, NULL),
    NUMBERS("height_falloff", numbers.falloff, 1),
    NUMBERS("edge_fade", numbers.edge_fade, 1),
    OTHER("density_texture", NESTED, texture, NULL),
    {0},
};
#undef ENTRY

#define ENTRY volumes_light
static const field light_fields[] = {
    NUMBERS("position", place, 3),
    OTHER("color", COLOR, color, NULL),
    NUMBERS("intensity", strength, 1),
    NUMBERS("radius", radius, 1),
    {0},
};

static const field sun_fields[] = {
    NUMBERS("direction", place, 3),
    OTHER("color", COLOR, color, NULL),
    NUMBERS("irradiance", strength, 1),
    {0},
};
#undef ENTRY

/* scene_json.c lists these keys too, to let them by. */
#define ENTRY io_volumes
static const field scene_fields[] = {
    OTHER("extinction", COLOR, layer_extinction, NULL),
    OTHER("albedo", COLOR, layer_albedo, NULL),
    NUMBERS("anisotropy", anisotropy, 1),
    OTHER("shadows", FLAG, scene.shadows, NULL),
    NUMBERS("quadrature_tolerance", tolerance, 1),
    {0},
};
#undef ENTRY

static fog_vec3 to_vec3(const double v[3], double scale) {
    return (fog_vec3){(float)(v[0] * scale), (float)(v[1] * scale), (float)(v[2] * scale)};
}

static fog_rgb to_rgb(const double color[3], double scale) {
    const fog_vec3 v = to_vec3(color, scale);
    return (fog_rgb){v.x, v.y, v.z};
}

static bool require(const json_t *object, const char *key, io_error *error) {
    return json_object_get(object, key) != NULL || io_fail(error, "\"%s\" is required", key);
}

static bool is_sound(const char *problem, io_error *error) {
    return problem == NULL || io_fail(error, "%s", problem);
}

/* Godot's height term is the capped profile in base 2, from the volume's centre. */
static bool read_fog_material(const json_t *object, volume_entry *entry, io_error *error) {
    for (const field *each = volume_fields + FIRST_MEDIUM_FIELD; each->key != NULL; each++) {
        if (json_object_get(object, each->key) != NULL) {
            return io_fail(error, "\"%s\" cannot stand beside \"fog_material\"", each->key);
        }
    }
    entry->numbers.edge_fade = 0.1;
    entry->profile = FOG_PROFILE_CAPPED;
    if (!fields_read(fog_material_fields, entry->fog_material, entry, error)) {
        return io_fail(error, "\"fog_material\": %s", error->text);
    }
    return entry->numbers.falloff >= 0 ||
           io_fail(error, "\"fog_material\": \"height_falloff\" must not be negative");
}

static void build_volume(const volume_entry *entry, bool has_transform, fog_volume *volume) {
    const volumes_numbers *n = &entry->numbers;
    fog_volume_defaults(volume);
    fog_volume_place(volume, to_vec3(n->position, 1), to_vec3(n->rotation, M_PI / 180));
    for (size_t i = 0; has_transform && i < 16; i++) {
        volume->transform[i] = (float)n->transform[i];
    }
    volume->shape = entry->shape;
    volume->size = to_vec3(n->size, 1);
    volume->material = (fog_material){(float)n->density, to_rgb(n->extinction, 1),
                                      to_rgb(n->albedo, 1), to_rgb(n->emission, 1)};
    volume->profile = entry->profile;
    volume->falloff = (float)(entry->fog_material != NULL ? M_LN2 * n->falloff : n->falloff);
    volume->base = (float)n->base;
    volume->soft_edge = (float)n->soft_edge;
    volume->edge_fade = (float)n->edge_fade;
}

/* A hidden volume is checked like any other, but its texture is not opened. */
static bool read_volume(json_t *object, const char *path, io_volumes *volumes, io_error *error) {
    volume_entry entry = {.numbers = {.transform = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                                      .size = {2, 2, 2},
                                      .density = 1,
                                      .extinction = {1, 1, 1},
                                      .albedo = {1, 1, 1}},
                          .visible = true};
    if (!fields_read(volume_fields, object, &entry, error) || !require(object, "shape", error) ||
        (entry.fog_material != NULL && !read_fog_material(object, &entry, error))) {
        return false;
    }
    const bool has_transform = json_object_get(object, "transform") != NULL;
    if (has_transform && (json_object_get(object, "position") != NULL ||
                          json_object_get(object, "rotation") != NULL)) {
        return io_fail(error, "give \"transform\", or \"position\" and \"rotation\", not both");
    }
    const size_t index = volumes->scene.volume_count;
    fog_volume *volume = &volumes->volumes[index];
    build_volume(&entry, has_transform, volume);
    volumes->volume_numbers[index] = entry.numbers;
    volumes->has_fog_material[index] = entry.fog_material != NULL;
    volumes->scene.volume_count += entry.visible;
    if (entry.visible && entry.texture != NULL &&
        !density_texture_read(entry.texture, path, &volume->texture, error)) {
        return io_fail(error, "\"density_texture\": %s", error->text);
    }
    return is_sound(fog_volume_validate(volume), error);
}

static bool read_light(json_t *object, io_volumes *volumes, io_error *error) {
    volumes_light *n = &volumes->light_numbers[volumes->scene.light_count];
    *n = (volumes_light){.color = {1, 1, 1}, .strength = 1};
    if (!fields_read(light_fields, object, n, error) || !require(object, "position", error)) {
        return false;
    }
    const fog_point_light light = {to_vec3(n->place, 1), to_rgb(n->color, n->strength),
                                   (float)n->radius};
    volumes->lights[volumes->scene.light_count++] = light;
    return is_sound(fog_point_light_validate(light), error);
}

static bool read_lists(const io_scene *scene, io_volumes *v, io_error *error) {
    json_t *volumes = json_object_get(scene->document, "volumes");
    json_t *lights = json_object_get(scene->document, "lights");
    const bool volumes_listed = volumes == NULL || json_is_array(volumes);
    if (!volumes_listed || (lights != NULL && !json_is_array(lights))) {
        return io_fail(error, "\"%s\" must be a list", volumes_listed ? "lights" : "volumes");
    }
    const size_t volume_count = json_array_size(volumes), light_count = json_array_size(lights);
    v->scene.volumes = v->volumes = calloc(volume_count + 1, sizeof *v->volumes);
    v->volume_numbers = calloc(volume_count + 1, sizeof *v->volume_numbers);
    v->has_fog_material = calloc(volume_count + 1, sizeof *v->has_fog_material);
    v->scene.lights = v->lights = calloc(light_count + 1, sizeof *v->lights);
    v->light_numbers = calloc(light_count + 1, sizeof *v->light_numbers);
    if (v->volumes == NULL || v->volume_numbers == NULL || v->has_fog_material == NULL ||
        v->lights == NULL || v->light_numbers == NULL) {
        return io_fail(error, "out of memory");
    }
    for (size_t i = 0; i < volume_count; i++) {
        if (!read_volume(json_array_get(volumes, i), scene->path, v, error)) {
            return io_fail(error, "volumes[%zu]: %s", i, error->text);
        }
    }
    for (size_t i = 0; i < light_count; i++) {
        if (!read_light(json_array_get(lights, i), v, error)) {
            return io_fail(error, "lights[%zu]: %s", i, error->text);
        }
    }
    return true;
}

static bool read_settings(const io_scene *scene, io_volumes *v, io_error *error) {
    json_t *sun = json_object_get(scene->document, "sun");
    v->sun = (volumes_light){.place = {0, 1, 0}, .color = {1, 1, 1}, .strength = sun != NULL};
    if (sun != NULL &&
        !(fields_read(sun_fields, sun, &v->sun, error) && require(sun, "direction", error))) {
        return io_fail(error, "\"sun\": %s", error->text);
    }
    v->tolerance = v->scene.tolerance;
    for (const field *each = scene_fields; each->key != NULL; each++) {
        if (!field_read(each, scene->document, v, error)) {
            return false;
        }
    }
    v->scene.layer_extinction = to_rgb(v->layer_extinction, 1);
    v->scene.layer_albedo = to_rgb(v->layer_albedo, 1);
    v->scene.up = to_vec3(scene->up, 1);
    v->scene.ambient = to_rgb(scene->color, 1);
    v->scene.sun = (fog_sun){to_vec3(v->sun.place, 1), to_rgb(v->sun.color, v->sun.strength)};
    v->scene.anisotropy = (float)v->anisotropy;
    v->scene.start = (float)fmax(scene->start, 0);
    v->scene.tolerance = (float)v->tolerance;
    return is_sound(fog_scene_validate(&v->scene), error);
}

bool volumes_read(const io_scene *scene, io_volumes *volumes, io_error *error) {
    *volumes = (io_volumes){.layer_extinction = {1, 1, 1}, .layer_albedo = {1, 1, 1}};
    fog_scene_defaults(&volumes->scene);
    return (read_settings(scene, volumes, error) && read_lists(scene, volumes, error)) ||
           (scene->path != NULL && io_fail(error, "%s: %s", scene->path, error->text));
}

void volumes_free(io_volumes *volumes) {
    for (size_t i = 0; i < volumes->scene.volume_count; i++) {
        free((void *)volumes->volumes[i].texture.values);
    }
    free(volumes->volumes);
    free(volumes->volume_numbers);
    free(volumes->has_fog_material);
    free(volumes->lights);
    free(volumes->light_numbers);
}

void volumes_take_layers(io_volumes *volumes, fog_pass *pass) {
    size_t count = 0;
    for (; count < pass->layer_count; count++) {
        volumes->layers[count] = pass->layers[count];
    }
    if (pass->fade.law == FOG_LAW_EXP && pass->fade.density > 0) {
        volumes->layers[count++] = (fog_layer){pass->fade.density, 0, 0, FOG_PROFILE_EXPONENTIAL};
        pass->fade.density = 0;
    }
    volumes->scene.layers = volumes->layers;
    volumes->scene.layer_count = count;
}

bool volumes_hide_sun(const io_scene *scene, const io_volumes *volumes) {
    bool is_uniform = scene->law == FOG_LAW_EXP && scene->density > 0 && scene->falloff == 0;
    for (size_t i = 0; i < scene->layer_count; i++) {
        is_uniform = is_uniform || (scene->layers[i].density > 0 && scene->layers[i].falloff == 0);
    }
    return is_uniform && volumes->scene.shadows && volumes->sun.strength > 0;
}
