/* JSON files in, and the object that --json prints. Values are Jansson's. */
#ifndef FOGMATH_BASE_JSON_H
#define FOGMATH_BASE_JSON_H

#include "base/error.h"

#include <jansson.h>

/* The object in a file, or NULL with an error that gives the line. Repeated keys are refused. */
json_t *io_json_read(const char *path, io_error *error);

/* A new number or, since JSON has none for them, the string "inf", "-inf" or "nan". */
json_t *io_json_number(double value);

/* A new string. Bytes of a file name or message that are not UTF-8 become '?'. */
json_t *io_json_text(const char *text);

/* Prints `object`, with the 15 digits that keep 0.1 as typed, and releases it. */
void io_json_print(FILE *stream, json_t *object);

#endif
