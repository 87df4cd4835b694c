/* The engines with their settings and sources, as `check --list` shows them. */
#ifndef FOGMATH_ENGINES_LIST_H
#define FOGMATH_ENGINES_LIST_H

#include "base/number.h"
#include "engines/engine.h"

#include <jansson.h>
#include <stdio.h>

/* Lists one engine, or all of them when `only` is NULL. */
void engine_list_print(FILE *out, const engine_model *only);

/* {"engines": [...]}, as a new reference. */
json_t *engine_list_json(const engine_model *only);

/* A value as it is typed: a number, or the name of a choice. */
number_text engine_value_text(const engine_parameter *parameter, double value);

/* Every setting but the colour, under its name, as a new reference. */
json_t *engine_settings_json(const engine_model *engine, const engine_settings *settings);

#endif
