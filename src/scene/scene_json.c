/* The scene file. Each value is spelled out as its flag would be typed, and then read as one. */
#include "scene/scene.h"

#include "base/json.h"
#include "base/number.h"

#include <stdlib.h>
#include <string.h>

/* Keys that stay in the document, for the readers of volumes and lights. */
static const char *const volume_keys[] = {
    "volumes", "lights",     "sun",     "extinction",
    "albedo",  "anisotropy", "shadows", "quadrature_tolerance"};
enum { VOLUME_KEY_COUNT = sizeof volume_keys / sizeof volume_keys[0] };

bool scene_has_volumes(const io_scene *scene) {
    for (size_t i = 0; i < VOLUME_KEY_COUNT; i++) {
        if (json_object_get(scene->document, volume_keys[i]) != NULL) {
            return true;
        }
    }
    return false;
}

static bool is_volume_key(const char *name) {
    for (size_t i = 0; i < VOLUME_KEY_COUNT; i++) {
        if (strcmp(name, volume_keys[i]) == 0) {
            return true;
        }
    }
    return false;
}

static void spell_scalar(FILE *text, const json_t *value) {
    if (json_is_string(value)) {
        fputs(json_string_value(value), text);
    } else if (json_is_number(value)) {
        fputs(number_format(json_number_value(value)).text, text);
    } else {
        json_dumpf(value, text, JSON_ENCODE_ANY);
    }
}

/* A list becomes "1,2,3", and an object "a=1,b=2". */
static void spell(FILE *text, json_t *value) {
    size_t index = 0;
    const char *name = NULL;
    json_t *item = NULL;
    if (json_is_array(value)) {
        json_array_foreach(value, index, item) {
            fputs(index > 0 ? "," : "", text);
            spell_scalar(text, item);
        }
    } else if (json_is_object(value)) {
        json_object_foreach(value, name, item) {
            fprintf(text, "%s%s=", index++ > 0 ? "," : "", name);
            spell_scalar(text, item);
        }
    } else {
        spell_scalar(text, value);
    }
}

/* With a `name`, the text reads NAME=VALUE. */
static bool set_spelled(io_scene *scene, scene_key key, const char *name, json_t *value,
                        io_error *error) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (stream == NULL) {
        return io_fail(error, "out of memory");
    }
    if (name != NULL) {
        fprintf(stream, "%s=", name);
    }
    spell(stream, value);
    const bool valid =
        fclose(stream) == 0 ? scene_set(scene, key, text, error) : io_fail(error, "out of memory");
    free(text);
    return valid;
}

static bool read_value(io_scene *scene, scene_key key, json_t *value, io_error *error) {
    size_t index = 0;
    const char *name = NULL;
    json_t *item = NULL;
    if (key == SCENE_SET && json_is_object(value)) {
        json_object_foreach(value, name, item) {
            if (!set_spelled(scene, key, name, item, error)) {
                return false;
            }
        }
        return true;
    }
    if ((key == SCENE_LAYER || key == SCENE_SET) && json_is_array(value)) {
        json_array_foreach(value, index, item) {
            if (!read_value(scene, key, item, error)) {
                return io_fail(error, "item %zu: %s", index + 1, error->text);
            }
        }
        return true;
    }
    return set_spelled(scene, key, NULL, value, error);
}

/* JSON's habit is `max_opacity`, and `layers` for a list; both mean what the flag does. */
static bool names_key(const char *name, scene_key key) {
    if (key == SCENE_LAYER && strcmp(name, "layers") == 0) {
        return true;
    }
    const char *word = scene_words[key].name;
    while (*word != '\0' && (*name == *word || (*name == '_' && *word == '-'))) {
        name++;
        word++;
    }
    return *name == '\0' && *word == '\0';
}

static bool read_member(io_scene *scene, const char *name, json_t *value, io_error *error) {
    if (strcmp(name, "version") == 0) {
        const char *text = json_string_value(value);
        return json_number_value(value) == 1.0 || (text != NULL && strcmp(text, "1") == 0) ||
               io_fail(error, "\"version\" must be 1, the only one that this fogmath reads");
    }
    for (scene_key key = 0; key < SCENE_KEY_COUNT; key++) {
        if (!names_key(name, key)) {
            continue;
        }
        if (scene->given[key] && key != SCENE_LAYER) {
            return io_fail(error, "\"%s\" is given twice", scene_words[key].name);
        }
        return read_value(scene, key, value, error) ||
               io_fail(error, "\"%s\": %s", name, error->text);
    }
    return is_volume_key(name) || io_fail(error, "unknown key \"%s\"", name);
}

bool scene_read(io_scene *scene, const char *path, io_error *error) {
    scene->path = path;
    scene->document = io_json_read(path, error);
    if (scene->document == NULL) {
        return false;
    }
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(scene->document, name, value) {
        if (!read_member(scene, name, value, error)) {
            return io_fail(error, "%s: %s", path, error->text);
        }
    }
    if (scene->given[SCENE_COLOR] && scene->given[SCENE_COLOR_LINEAR]) {
        return io_fail(error, "%s: give \"color\" or \"color-linear\", not both", path);
    }
    return true;
}
