/* The one reader of flags and files. A flag's value is a JSON string, so whatever may be typed as a
 * flag may be quoted in a file, at any depth. */
#include "scene/keys.h"

#include "base/json.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    io_scene *scene;
    scene_record *record;
    const char *file; /* NULL for a flag */
    io_error *error;
} reading;

struct scene_block {
    struct scene_block *next;
    max_align_t bytes[];
};

static void *surely(void *memory) {
    if (memory == NULL) {
        abort();
    }
    return memory;
}

void *scene_allocate(const io_scene *scene, size_t size) {
    struct scene_block *block = surely(calloc(1, sizeof *block + size));
    block->next = scene->memory->next;
    scene->memory->next = block;
    return block->bytes;
}

/* Releases a JSON string, and gives a copy of its text that lasts as long as the scene. */
static const char *keep(const io_scene *scene, json_t *string) {
    const size_t length = json_string_length(string);
    const char *copy = memcpy(scene_allocate(scene, length + 1), json_string_value(string), length);
    json_decref(string);
    return copy;
}

/* A value as it would be typed: "0.1", "true" or "1,2,3". */
static const char *text_of(const io_scene *scene, const json_t *value) {
    char *text = NULL;
    size_t length = 0;
    FILE *stream = surely(open_memstream(&text, &length));
    for (size_t i = 0; i < (json_is_array(value) ? json_array_size(value) : 1); i++) {
        const json_t *item = json_is_array(value) ? json_array_get(value, i) : value;
        fputs(i > 0 ? "," : "", stream);
        if (json_is_number(item)) {
            fputs(number_format(json_number_value(item)).text, stream);
        } else if (json_is_string(item)) {
            fputs(json_string_value(item), stream);
        } else {
            json_dumpf(item, stream, JSON_ENCODE_ANY);
        }
    }
    fclose(stream);
    json_t *string = json_stringn_nocheck(text, length);
    free(text);
    return keep(scene, string);
}

static bool read_numbers(reading r, const scene_word *word, const char *text) {
    const scene_kind *kind = word->kind;
    const size_t size = word->size / kind->count;
    double numbers[16];
    if (kind->count == 1 ? !number_parse(text, numbers, r.error)
                         : !number_parse_list(text, numbers, kind->count, r.error)) {
        return false;
    }
    r.scene->typed_length += strlen(text);
    for (size_t i = 0; i < kind->count; i++, text += strcspn(text, ",") + 1) {
        const float rounded = (float)numbers[i];
        const bool in_range = numbers[i] >= kind->least && numbers[i] <= kind->most;
        if (!in_range || (size == sizeof rounded && isinf(rounded))) {
            return io_fail(r.error, "'%.*s' must be %s", (int)strcspn(text, ","), text,
                           in_range ? "within the range of a float" : kind->rule);
        }
        const size_t offset = word->offset + i * size;
        memcpy((char *)r.record + offset,
               size == sizeof rounded ? (const void *)&rounded : &numbers[i], size);
        r.record->texts[offset / sizeof rounded] = text;
    }
    return true;
}

static bool read_color(reading r, const scene_word *word, const json_t *value, const char *text) {
    double linear[3];
    const bool is_srgb = word->kind->form == SCENE_FORM_SRGB || text[0] == '#';
    if ((is_srgb || json_is_string(value)) && number_parse_color(text, linear, r.error)) {
        json_t *list = json_pack("[fff]", linear[0], linear[1], linear[2]);
        text = text_of(r.scene, list);
        json_decref(list);
    } else if (is_srgb) {
        return false;
    } else if (strchr(text, ',') == NULL) {
        if (!number_parse(text, linear, r.error)) {
            return io_fail(r.error, "%s; a colour is '#rrggbb', three numbers or one",
                           r.error->text);
        }
        text = keep(r.scene, json_sprintf("%s,%s,%s", text, text, text));
    }
    return read_numbers(r, word, text);
}

static const char *beside_file(reading r, const char *name) {
    const char *slash = r.file != NULL && name[0] != '/' ? strrchr(r.file, '/') : NULL;
    const size_t length = slash != NULL ? (size_t)(slash + 1 - r.file) : 0;
    char *path = scene_allocate(r.scene, length + strlen(name) + 1);
    sprintf(path, "%.*s%s", (int)length, slash != NULL ? r.file : "", name);
    return path;
}

static bool read_leaf(reading r, const scene_word *word, json_t *value) {
    void *field = (char *)r.record + word->offset;
    const scene_form form = word->kind->form;
    const char *text = form == SCENE_FORM_JSON ? NULL : text_of(r.scene, value);
    int32_t position = 0;
    switch (form) {
    case SCENE_FORM_NUMBERS:
        return read_numbers(r, word, text);
    case SCENE_FORM_SRGB:
    case SCENE_FORM_COLOR:
        return read_color(r, word, value, text);
    case SCENE_FORM_CHOICE:
        r.record->texts[word->offset / sizeof(float)] = text;
        return number_parse_choice(text, word->value, field, r.error);
    case SCENE_FORM_SWITCH: {
        const bool valid = number_parse_choice(text, word->value, &position, r.error);
        *(bool *)field = position == 1;
        return valid;
    }
    case SCENE_FORM_JSON:
        *(json_t **)field = value;
        return true;
    default:
        *(const char **)field = form == SCENE_FORM_PATH ? beside_file(r, text) : text;
        return json_is_string(value) || io_fail(r.error, "expected text, in quotes");
    }
}

/* The object that "a=1,b=2,3" stands for. A comma ends a value only `in_list`, and only where
 * another NAME= follows. */
static json_t *pairs_of(const char *text, bool in_list, io_error *error) {
    json_t *object = json_object();
    do {
        text += strspn(text, " ");
        const size_t equals = strcspn(text, in_list ? "=," : "=");
        if (equals == 0 || text[equals] != '=') {
            io_fail(error, "'%s' is not of the form NAME=VALUE", text);
            json_decref(object);
            return NULL;
        }
        const char *value = text + equals + 1, *end = value + strcspn(value, in_list ? "," : "");
        while (*end == ',' && end[1] != '\0' && end[1 + strcspn(end + 1, ",=")] != '=') {
            end += 1 + strcspn(end + 1, ",");
        }
        json_object_setn_new_nocheck(object, text, equals,
                                     json_stringn_nocheck(value, (size_t)(end - value)));
        text = end + (*end == ',');
    } while (*text != '\0');
    return object;
}

static bool read_settings(reading r, json_t *object) {
    io_scene *scene = r.scene;
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(object, name, value) {
        size_t index = 0;
        while (index < scene->setting_count && strcmp(scene->settings[index].name, name) != 0) {
            index++;
        }
        if (index == SCENE_MOST_SETTINGS) {
            return io_fail(r.error, "more than %d settings", SCENE_MOST_SETTINGS);
        }
        scene->settings[index] =
            (scene_setting){keep(scene, json_string_nocheck(name)), text_of(scene, value)};
        scene->setting_count += index == scene->setting_count;
    }
    return true;
}

/* JSON's habit is `max_opacity`, and `layers` for a list; both mean what the flag does. */
static bool is_named(const char *name, const char *key) {
    const char *rest = strcmp(key, "layer") == 0 ? "s " : " ";
    while (*key != '\0' && (tolower((unsigned char)*name) == *key ||
                            (strchr("-_", *key) != NULL && strspn(name, "-_") > 0))) {
        name++;
        key++;
    }
    return *key == '\0' && name[strspn(name, rest)] == '\0';
}

static size_t uses_of(json_t *object, const char *key) {
    size_t uses = 0;
    for (void *at = json_object_iter(object); at != NULL; at = json_object_iter_next(object, at)) {
        uses += is_named(json_object_iter_key(at), key);
    }
    return uses;
}

static bool check_names(const scene_word *keys, json_t *object, io_error *error) {
    for (void *at = json_object_iter(object); at != NULL; at = json_object_iter_next(object, at)) {
        const scene_word *word = keys;
        while (word->name != NULL && !is_named(json_object_iter_key(at), word->name)) {
            word++;
        }
        if (word->name == NULL) {
            io_fail(error, "unknown key \"%s\"; the keys are", json_object_iter_key(at));
            for (word = keys; word->name != NULL; word++) {
                io_fail(error, "%s%s %s", error->text, word == keys ? "" : ",", word->name);
            }
            return false;
        }
    }
    return true;
}

static bool check_company(const scene_word *word, json_t *object, io_error *error) {
    const size_t uses = uses_of(object, word->name);
    if (uses == 0) {
        return !word->required || io_fail(error, "\"%s\" is required", word->name);
    }
    if (uses > 1 && word->kind->form != SCENE_FORM_ITEMS) {
        return io_fail(error, "\"%s\" is given twice", word->name);
    }
    if (word->without != NULL && uses_of(object, word->without) > 0) {
        return io_fail(error, "give \"%s\" or \"%s\", not both", word->name, word->without);
    }
    return word->with == NULL || uses_of(object, word->with) > 0 ||
           io_fail(error, "\"%s\" needs \"%s\"", word->name, word->with);
}

static bool read_value(reading r, const scene_word *word, json_t *value);

static bool read_member(reading r, const scene_word *word, const char *name, json_t *value) {
    const scene_form form = word->kind->form;
    if (!json_is_array(value) || (form != SCENE_FORM_ITEMS && form != SCENE_FORM_SETTINGS)) {
        return read_value(r, word, value) || io_fail(r.error, "\"%s\": %s", name, r.error->text);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (!read_value(r, word, json_array_get(value, i))) {
            return io_fail(r.error, "%s[%zu]: %s", name, i, r.error->text);
        }
    }
    return true;
}

static json_t *member_named(json_t *object, const char *key) {
    void *at = key != NULL ? json_object_iter(object) : NULL;
    while (at != NULL && !is_named(json_object_iter_key(at), key)) {
        at = json_object_iter_next(object, at);
    }
    return json_object_iter_value(at);
}

/* Keys are read in the table's order, whatever the file's. */
static bool read_members(reading r, const scene_word *keys, json_t *object) {
    const char *name = NULL;
    json_t *value = NULL;
    for (const scene_word *word = keys; word->name != NULL; word++) {
        value = member_named(object, word->inherits);
        value = value != NULL ? value : member_named(r.scene->document, word->inherits);
        if (value != NULL) {
            read_leaf(r, word, value); /* its own row reports a bad value */
        }
        json_object_foreach(object, name, value) {
            if (is_named(name, word->name) && !read_member(r, word, name, value)) {
                return false;
            }
        }
    }
    bool valid = check_names(keys, object, r.error);
    for (const scene_word *word = keys; valid && word->name != NULL; word++) {
        valid = check_company(word, object, r.error);
    }
    return valid;
}

/* With a `record_size`, this also starts the record. */
static void read_defaults(reading r, const scene_word *keys, size_t record_size) {
    if (record_size > 0) {
        r.record->texts = scene_allocate(r.scene, record_size / sizeof(float) * sizeof(char *));
    }
    for (const scene_word *word = keys; word->name != NULL; word++) {
        if (word->fallback != NULL) {
            json_t *value = json_string(word->fallback);
            read_leaf(r, word, value);
            json_decref(value);
        }
    }
}

static bool read_object(reading r, const scene_kind *kind, json_t *object) {
    if (kind->form == SCENE_FORM_ITEMS) {
        r.record = scene_allocate(r.scene, kind->record_size);
    }
    read_defaults(r, kind->keys, kind->record_size);
    return read_members(r, kind->keys, object) &&
           (kind->finish == NULL || kind->finish(r.scene, r.record, r.error));
}

static bool read_value(reading r, const scene_word *word, json_t *value) {
    const scene_kind *kind = word->kind;
    r.scene->has_volumes |= word->group == SCENE_GROUP_FILE && word != &scene_words[SCENE_VERSION];
    if (kind->keys == NULL && kind->form != SCENE_FORM_SETTINGS) {
        return read_leaf(r, word, value) &&
               (kind->finish == NULL || kind->finish(r.scene, r.record, r.error));
    }
    if (!json_is_object(value) && !json_is_string(value)) {
        return io_fail(r.error, "expected an object, in braces");
    }
    json_t *object = json_is_object(value)
                         ? json_incref(value)
                         : pairs_of(json_string_value(value), kind->keys != NULL, r.error);
    const bool valid = object != NULL && (kind->keys != NULL ? read_object(r, kind, object)
                                                             : read_settings(r, object));
    json_decref(object);
    return valid;
}

static void note_texts(io_scene *scene) {
    for (scene_key key = 0; key < SCENE_KEY_COUNT; key++) {
        scene->typed[key] = scene->record.texts[scene_words[key].offset / sizeof(float)];
    }
}

void scene_init(io_scene *scene) {
    io_error unused;
    *scene = (io_scene){.far_plane = INFINITY,
                        .depth_scale = 1.0,
                        .memory = surely(calloc(1, sizeof *scene->memory))};
    fog_scene_defaults(&scene->lighting);
    read_defaults((reading){scene, &scene->record, NULL, &unused}, scene_words, sizeof *scene);
    note_texts(scene);
}

void scene_free(io_scene *scene) {
    json_decref(scene->document);
    for (struct scene_block *block = scene->memory, *next; block != NULL; block = next) {
        next = block->next;
        free(block);
    }
}

bool scene_set(io_scene *scene, scene_key key, const char *text, io_error *error) {
    json_t *value = json_string_nocheck(text);
    const bool valid =
        read_value((reading){scene, &scene->record, NULL, error}, &scene_words[key], value);
    json_decref(value);
    scene->given[key] = true;
    note_texts(scene);
    return valid;
}

bool scene_set_flag(io_scene *scene, scene_key key, const char *text, io_error *error) {
    scene->flagged[key] = true;
    if ((key == SCENE_COLOR || key == SCENE_COLOR_LINEAR) && !scene->flagged[SCENE_COLOR_IMAGE]) {
        scene->color_image = NULL;
    }
    return scene_set(scene, key, text, error) ||
           io_fail(error, "--%s: %s", scene_words[key].name, error->text);
}

bool scene_read(io_scene *scene, const char *path, io_error *error) {
    scene->path = path;
    scene->document = io_json_read(path, error);
    if (scene->document == NULL) {
        return false;
    }
    if (!read_members((reading){scene, &scene->record, path, error}, scene_words,
                      scene->document)) {
        return io_fail(error, "%s: %s", path, error->text);
    }
    for (scene_key key = 0; key < SCENE_KEY_COUNT; key++) {
        scene->given[key] = uses_of(scene->document, scene_words[key].name) > 0;
    }
    note_texts(scene);
    const char *problem = fog_scene_validate(&scene->lighting);
    return problem == NULL || io_fail(error, "%s: %s", path, problem);
}
