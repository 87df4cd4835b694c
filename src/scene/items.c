/* What happens to a layer, light, volume or texture once its keys are read. */
#include "scene/keys.h"

#include "image/image.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

static bool append(const io_scene *scene, scene_list *list, const void *item) {
    if ((list->count & (list->count + 1)) == 0) {
        const void **grown = scene_allocate(scene, (2 * list->count + 1) * sizeof *grown);
        for (size_t i = 0; i < list->count; i++) {
            grown[i] = list->items[i];
        }
        list->items = grown;
    }
    list->items[list->count++] = item;
    return true;
}

bool scene_add_layer(io_scene *scene, void *record, io_error *error) {
    const scene_layer *item = record;
    if (scene->layer_count == SCENE_MOST_LAYERS) {
        return io_fail(error, "more than %d layers", SCENE_MOST_LAYERS);
    }
    scene->layers[scene->layer_count++] = item->layer;
    return append(scene, &scene->layer_items, item);
}

bool scene_color_layer(io_scene *scene, void *record, io_error *error) {
    (void)scene, (void)error;
    scene_layer *item = record;
    item->material.albedo = (fog_rgb){0, 0, 0};
    memset(item->record.texts + offsetof(scene_layer, material.albedo) / sizeof(float), 0,
           3 * sizeof *item->record.texts);
    return true;
}

bool scene_mark_spot(io_scene *scene, void *record, io_error *error) {
    (void)scene;
    scene_light *item = record;
    const fog_vec3 axis = item->spot.direction;
    item->is_spot = true;
    return axis.x != 0 || axis.y != 0 || axis.z != 0 || io_fail(error, "it must not be zero");
}

bool scene_add_light(io_scene *scene, void *record, io_error *error) {
    const scene_light *item = record;
    return item->spot.inner_angle <= item->spot.angle
               ? append(scene, &scene->lights, item)
               : io_fail(error, "\"inner_angle\" must not be wider than \"angle\"");
}

bool scene_add_volume(io_scene *scene, void *record, io_error *error) {
    scene_volume *item = record;
    if (item->volume.texture.values == NULL) {
        item->volume.texture_scale = (fog_vec3){1, 1, 1};
    }
    const char *problem = fog_volume_validate(&item->volume);
    return problem != NULL ? io_fail(error, "%s", problem)
                           : !item->visible || append(scene, &scene->volumes, item);
}

/* Godot's height term is the capped profile in base 2, from the volume's centre. */
bool scene_mark_fog_material(io_scene *scene, void *record, io_error *error) {
    (void)scene, (void)error;
    scene_volume *item = record;
    item->volume.profile = FOG_PROFILE_CAPPED;
    item->has_fog_material = true;
    return true;
}

static bool list_texels(const io_scene *scene, scene_volume *item, io_error *error) {
    const float *size = item->texture_size;
    const size_t count = json_array_size(item->texture_values);
    const double wanted = (double)size[0] * size[1] * size[2];
    if ((double)count != wanted) {
        return io_fail(error, "\"values\" must list %.0f numbers, not %zu", wanted, count);
    }
    float *values = scene_allocate(scene, count * sizeof *values);
    item->volume.texture =
        (fog_texture){values, (uint32_t)size[0], (uint32_t)size[1], (uint32_t)size[2]};
    for (size_t i = 0; i < count; i++) {
        const json_t *value = json_array_get(item->texture_values, i);
        double number = json_number_value(value);
        if (!json_is_number(value) &&
            !(json_is_string(value) && number_parse(json_string_value(value), &number, error))) {
            return io_fail(error, "values[%zu]: expected a number", i);
        }
        values[i] = (float)number;
    }
    return true;
}

/* The slices are tiles in reading order. */
static bool cut_slices(const io_scene *scene, const io_image *image, scene_volume *item,
                       io_error *error) {
    const uint32_t across = (uint32_t)item->texture_slices[0];
    const uint32_t down = (uint32_t)item->texture_slices[1];
    const uint32_t width = (uint32_t)image->width / across, height = (uint32_t)image->height / down;
    if (width * across != (uint32_t)image->width || height * down != (uint32_t)image->height) {
        return io_fail(error, "a %d x %d image does not divide into %u x %u slices", image->width,
                       image->height, across, down);
    }
    float *values =
        scene_allocate(scene, (size_t)image->width * (size_t)image->height * sizeof *values);
    item->volume.texture = (fog_texture){values, width, height, across * down};
    for (uint32_t row = 0; row < height * across * down; row++) {
        const uint32_t slice = row / height;
        memcpy(values + (size_t)row * width,
               image_pixel(image, (int32_t)(slice % across * width),
                           (int32_t)(slice / across * height + row % height)),
               width * sizeof *values);
    }
    return true;
}

static bool is_whole(const float *counts, size_t count) {
    return count == 0 || (counts[0] == floorf(counts[0]) && is_whole(counts + 1, count - 1));
}

/* A hidden volume's texture is not opened. */
bool scene_load_texture(io_scene *scene, void *record, io_error *error) {
    scene_volume *item = record;
    if (!item->visible) {
        return true;
    }
    if (!is_whole(item->texture_slices, 2) || !is_whole(item->texture_size, 3)) {
        return io_fail(error, "\"slices\" and \"size\" are whole numbers");
    }
    if (item->texture_file == NULL) {
        return item->texture_values != NULL
                   ? list_texels(scene, item, error)
                   : io_fail(error, "give \"file\" and \"slices\", or \"values\" and \"size\"");
    }
    io_image image;
    const image_depth_choice choice = {.channel = item->texture_channel};
    const bool valid = image_read_depth(item->texture_file, choice, &image, error) &&
                       cut_slices(scene, &image, item, error);
    if (!valid && strstr(error->text, "--depth-channel") != NULL) {
        io_fail(error, "%s (for a texture, that is the key \"channel\")", error->text);
    }
    image_free(&image);
    return valid;
}
