/* Finding engines, settings and choices by the names that people type. Letter case and punctuation
 * never count: "Fog Density" is "fog_density" and "FogDensity". */
#ifndef FOGMATH_ENGINES_NAMES_H
#define FOGMATH_ENGINES_NAMES_H

#include <stdbool.h>
#include <stddef.h>

/* Whether `name`, up to an '=' or its end, is among `words`, which are apart by spaces. */
bool engine_name_among(const char *name, const char *words);

/* The same for settings, where a leading "fog", "GL_FOG" or "volumetric_fog" may be left out. */
bool engine_setting_among(const char *name, const char *words);

/* The length of a choice's own name, which its aliases follow. */
int engine_first_word(const char *words);

#endif
