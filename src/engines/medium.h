/* Building and evaluating the media that engines' settings stand for. */
#ifndef FOGMATH_ENGINES_MEDIUM_H
#define FOGMATH_ENGINES_MEDIUM_H

#include "engines/engine.h"

/* A capped or ramp layer with its base this high is uniform fog to any scene. */
#define ENGINE_OVERHEAD 1e5

engine_medium engine_medium_of_layer(fog_layer_d layer, const char *words);

/* The exp law becomes a uniform layer. Each law ignores the arguments that it has no use for. */
engine_medium engine_medium_of_law(fog_law law, double density, double start, double end,
                                   const char *words);

/* The one layer that an engine with a single layer should take: layers[0] for the exp law, and
 * uniform fog of the law's density, or as opaque half way along its range, for the others. */
fog_layer_d engine_medium_main_layer(const engine_medium *medium);

/* The same medium for rays of one length, with its artistic controls folded into the rest. */
engine_medium engine_medium_at(engine_medium medium, double ray_length);

double engine_medium_transmittance(const engine_medium *medium, double height, double slope,
                                   double ray_length);

/* The distance at which a level view falls to `contrast`. Infinite if it never does. */
double engine_medium_visibility(const engine_medium *medium, double height, double contrast);

/* The medium with its densities multiplied by `factor`; and in a unit `factor` times smaller. */
engine_medium engine_medium_thickened(engine_medium medium, double factor);
engine_medium engine_medium_rescaled(engine_medium medium, double factor);

/* The properties of `wanted` that `got` lacks, as a list such as "the start distance". */
enum { ENGINE_MOST_LOSSES = 8 };
size_t engine_medium_losses(const engine_medium *wanted, const engine_medium *got,
                            const char *losses[ENGINE_MOST_LOSSES]);

#endif
