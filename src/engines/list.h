/* The engines with their settings and sources, as `check --list` shows them. */
#ifndef FOGMATH_ENGINES_LIST_H
#define FOGMATH_ENGINES_LIST_H

#include "engines/engine.h"

#include <jansson.h>
#include <stdio.h>

/* Lists one engine, or all of them when `only` is NULL. */
void engine_list_print(FILE *out, const engine_model *only);

/* {"engines": [...]}, as a new reference. */
json_t *engine_list_json(const engine_model *only);

#endif
