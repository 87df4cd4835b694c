#include "scene/fields.h"

#include "base/number.h"

#include <float.h>
#include <math.h>
#include <string.h>

static bool read_number(const json_t *value, double *number, io_error *error) {
    if (!json_is_number(value)) {
        return io_fail(error, "expected a number");
    }
    *number = json_number_value(value);
    return isfinite((float)*number) || io_fail(error, "%g is too large for a float", *number);
}

static bool read_numbers(const json_t *value, double *numbers, size_t count, io_error *error) {
    if (count == 1) {
        return read_number(value, numbers, error);
    }
    if (json_array_size(value) != count) {
        return io_fail(error, "expected a list of %zu numbers", count);
    }
    for (size_t i = 0; i < count; i++) {
        if (!read_number(json_array_get(value, i), &numbers[i], error)) {
            return false;
        }
    }
    return true;
}

static bool read_color(const json_t *value, double color[3], io_error *error) {
    if (json_is_string(value)) {
        return number_parse_color(json_string_value(value), color, error);
    }
    if (!json_is_number(value)) {
        return read_numbers(value, color, 3, error) ||
               io_fail(error, "%s; a colour is \"#rrggbb\", [r, g, b] or one number", error->text);
    }
    const bool valid = read_number(value, color, error);
    color[1] = color[2] = color[0];
    return valid;
}

static bool read_value(const field *wanted, json_t *value, void *place, io_error *error) {
    switch (wanted->kind) {
    case FIELD_NUMBERS:
        return read_numbers(value, place, wanted->count, error);
    case FIELD_COLOR:
        return read_color(value, place, error);
    case FIELD_CHOICE:
        return json_is_string(value)
                   ? number_parse_choice(json_string_value(value), wanted->choices, place, error)
                   : io_fail(error, "expected one of %s, in quotes", wanted->choices);
    case FIELD_FLAG:
        *(bool *)place = json_is_true(value);
        return json_is_boolean(value) || io_fail(error, "expected true or false");
    case FIELD_TEXT:
        *(const char **)place = json_string_value(value);
        return json_is_string(value) || io_fail(error, "expected text, in quotes");
    default:
        *(json_t **)place = value;
        return true;
    }
}

bool field_read(const field *wanted, const json_t *object, void *target, io_error *error) {
    json_t *value = json_object_get(object, wanted->key);
    return value == NULL || read_value(wanted, value, (char *)target + wanted->offset, error) ||
           io_fail(error, "\"%s\": %s", wanted->key, error->text);
}

static bool refuse_key(const field *table, const char *key, io_error *error) {
    io_fail(error, "unknown key \"%s\"; the keys are", key);
    for (const field *each = table; each->key != NULL; each++) {
        io_fail(error, "%s%s %s", error->text, each == table ? "" : ",", each->key);
    }
    return false;
}

bool fields_read(const field *table, json_t *object, void *target, io_error *error) {
    if (!json_is_object(object)) {
        return io_fail(error, "expected an object, in braces");
    }
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value) {
        const field *wanted = table;
        while (wanted->key != NULL && strcmp(wanted->key, key) != 0) {
            wanted++;
        }
        if (wanted->key == NULL) {
            return refuse_key(table, key, error);
        }
        if (!field_read(wanted, object, target, error)) {
            return false;
        }
    }
    return true;
}
