/* Building and evaluating the media that engines' settings stand for. */
#ifndef FOGMATH_ENGINES_MEDIUM_H
#define FOGMATH_ENGINES_MEDIUM_H

#include "engines/engine.h"

engine_medium engine_medium_of_layer(fog_layer_d layer, const char *words);

/* The exp law becomes a uniform layer. Each law ignores the arguments that it has no use for. */
engine_medium engine_medium_of_law(fog_law law, double density, double start, double end,
                                   const char *words);

/* The one layer that an engine with a single layer should take: layers[0] for the exp law, and
 * uniform fog of the law's density, or as opaque half way along its range, for the others. */
fog_layer_d engine_medium_main_layer(const engine_medium *medium);

#endif
