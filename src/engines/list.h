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

/* One line, or a JSON array, with names, defaults and limits. */
void engine_parameter_print(FILE *out, const engine_parameter *parameter);
json_t *engine_parameters_json(const engine_parameter *parameters, size_t count);

/* A value as it is typed: a number, or the name of a choice. */
void engine_value_print(FILE *out, const engine_parameter *parameter, double value);
json_t *engine_value_json(const engine_parameter *parameter, double value);

#endif
