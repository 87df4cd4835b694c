/* Reading a JSON object into a struct, by a table of its keys. */
#ifndef FOGMATH_SCENE_FIELDS_H
#define FOGMATH_SCENE_FIELDS_H

#include "base/error.h"

#include <jansson.h>

typedef enum {
    FIELD_NUMBERS, /* `count` doubles, as a list unless there is one; each must fit a float */
    FIELD_COLOR,   /* three doubles: "#rrggbb" in sRGB, or a list or one number in linear light */
    FIELD_CHOICE,  /* an int32_t: the position of a word in `choices` */
    FIELD_FLAG,    /* a bool */
    FIELD_TEXT,    /* a const char *, which lives as long as the object */
    FIELD_NESTED   /* a json_t *, for the caller to read */
} field_kind;

typedef struct {
    const char *key; /* NULL ends a table */
    field_kind kind;
    size_t offset;
    size_t count;
    const char *choices; /* "first|second" */
} field;

/* Reads the one key, if the object has it. */
bool field_read(const field *wanted, const json_t *object, void *target, io_error *error);

/* Reads every key of an object, and refuses one that the table lacks. Errors begin with the key. */
bool fields_read(const field *table, json_t *object, void *target, io_error *error);

#endif
