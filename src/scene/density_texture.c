#include "scene/density_texture.h"

#include "image/image.h"
#include "scene/fields.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *file, *channel;
    double slices[2], size[3];
    json_t *values;
} texture_entry;

static const field in_file[] = {
    {"file", FIELD_TEXT, offsetof(texture_entry, file), 0, NULL},
    {"slices", FIELD_NUMBERS, offsetof(texture_entry, slices), 2, NULL},
    {"channel", FIELD_TEXT, offsetof(texture_entry, channel), 0, NULL},
    {0},
};

static const field in_line[] = {
    {"size", FIELD_NUMBERS, offsetof(texture_entry, size), 3, NULL},
    {"values", FIELD_NESTED, offsetof(texture_entry, values), 0, NULL},
    {0},
};

static bool are_counts(const double *numbers, size_t count) {
    bool whole = true;
    for (size_t i = 0; i < count; i++) {
        whole = whole && numbers[i] >= 1 && numbers[i] <= IMAGE_MOST_SIDE &&
                numbers[i] == floor(numbers[i]);
    }
    return whole;
}

static bool read_values(const texture_entry *entry, fog_texture *texture, io_error *error) {
    if (!are_counts(entry->size, 3)) {
        return io_fail(error, "give \"file\" and \"slices\", or \"values\" and a \"size\" of three "
                              "whole numbers from 1");
    }
    const size_t count = json_array_size(entry->values);
    const double wanted = entry->size[0] * entry->size[1] * entry->size[2];
    if ((double)count != wanted) {
        return io_fail(error, "\"values\" must list %.0f numbers, not %zu", wanted, count);
    }
    float *values = reallocarray(NULL, count, sizeof *values);
    *texture = (fog_texture){values, (uint32_t)entry->size[0], (uint32_t)entry->size[1],
                             (uint32_t)entry->size[2]};
    for (size_t i = 0; values != NULL && i < count; i++) {
        const json_t *value = json_array_get(entry->values, i);
        if (!json_is_number(value)) {
            return io_fail(error, "values[%zu]: expected a number", i);
        }
        values[i] = (float)json_number_value(value);
    }
    return values != NULL || io_fail(error, "out of memory");
}

/* The slices are tiles in reading order. */
static bool cut_slices(const io_image *image, uint32_t across, uint32_t down, fog_texture *texture,
                       io_error *error) {
    const uint32_t width = (uint32_t)image->width / across, height = (uint32_t)image->height / down;
    if (width * across != (uint32_t)image->width || height * down != (uint32_t)image->height) {
        return io_fail(error, "a %d x %d image does not divide into %u x %u slices", image->width,
                       image->height, across, down);
    }
    float *values =
        reallocarray(NULL, (size_t)image->width * (size_t)image->height, sizeof *values);
    *texture = (fog_texture){values, width, height, across * down};
    for (uint32_t row = 0; values != NULL && row < height * texture->depth; row++) {
        const uint32_t slice = row / height;
        memcpy(values + (size_t)row * width,
               image_pixel(image, (int32_t)(slice % across * width),
                           (int32_t)(slice / across * height + row % height)),
               width * sizeof *values);
    }
    return values != NULL || io_fail(error, "out of memory");
}

static bool read_file(const texture_entry *entry, const char *scene_path, fog_texture *texture,
                      io_error *error) {
    if (!are_counts(entry->slices, 2)) {
        return io_fail(error, "\"slices\" must give how many lie across and down the image");
    }
    const char *slash = entry->file[0] == '/' ? NULL : strrchr(scene_path, '/');
    char *path = NULL;
    if (asprintf(&path, "%.*s%s", slash != NULL ? (int)(slash + 1 - scene_path) : 0, scene_path,
                 entry->file) < 0) {
        return io_fail(error, "out of memory");
    }
    io_image image;
    const bool valid =
        image_read_depth(path, (image_depth_choice){.channel = entry->channel}, &image, error) &&
        cut_slices(&image, (uint32_t)entry->slices[0], (uint32_t)entry->slices[1], texture, error);
    if (!valid && strstr(error->text, "--depth-channel") != NULL) {
        io_fail(error, "%s (for a texture, that is the key \"channel\")", error->text);
    }
    image_free(&image);
    free(path);
    return valid;
}

bool density_texture_read(json_t *entry, const char *scene_path, fog_texture *texture,
                          io_error *error) {
    texture_entry read = {0};
    if (!fields_read(json_object_get(entry, "file") != NULL ? in_file : in_line, entry, &read,
                     error)) {
        return false;
    }
    return read.file != NULL ? read_file(&read, scene_path, texture, error)
                             : read_values(&read, texture, error);
}
