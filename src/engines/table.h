/* The engines that have a model. */
#ifndef FOGMATH_ENGINES_TABLE_H
#define FOGMATH_ENGINES_TABLE_H

#include "engines/engine.h"

size_t engine_count(void);
const engine_model *engine_at(size_t index);

/* By name or alias, whatever the letter case and punctuation. NULL if there is none. */
const engine_model *engine_named(const char *name);

#endif
