/* What the table of keys and its reader share. */
#ifndef FOGMATH_SCENE_KEYS_H
#define FOGMATH_SCENE_KEYS_H

#include "scene/scene.h"

typedef enum {
    SCENE_FORM_NUMBERS, /* `count` floats or doubles, whichever fill the field */
    SCENE_FORM_SRGB,    /* three of them, from "#rrggbb" */
    SCENE_FORM_COLOR,   /* the same, or three numbers, or one for all */
    SCENE_FORM_CHOICE,  /* an int32_t */
    SCENE_FORM_SWITCH,  /* a bool */
    SCENE_FORM_TEXT,
    SCENE_FORM_PATH,     /* text; in a file, relative to that file */
    SCENE_FORM_JSON,     /* a json_t *, for `finish` to read */
    SCENE_FORM_OBJECT,   /* more `keys` of the same record */
    SCENE_FORM_ITEMS,    /* any number of objects, each with a record of `record_size` */
    SCENE_FORM_SETTINGS, /* any number of NAME=VALUE */
} scene_form;

/* Completes a record, once a value, or all the keys of an object, are in it. */
typedef bool scene_finisher(io_scene *scene, void *record, io_error *error);

typedef struct scene_kind {
    scene_form form;
    size_t count;
    double least, most;
    const char *rule; /* the range, in words */
    const scene_word *keys;
    size_t record_size;
    scene_finisher *finish; /* or NULL */
} scene_kind;

scene_finisher scene_add_layer, scene_add_light, scene_add_volume;
scene_finisher scene_color_layer, scene_mark_spot, scene_mark_fog_material, scene_load_texture;

/* Zeros that last as long as the scene. Aborts when memory runs out. */
void *scene_allocate(const io_scene *scene, size_t size);

#endif
