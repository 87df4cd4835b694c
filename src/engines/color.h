/* An engine's fog colour, between the numbers that its users type and linear light. */
#ifndef FOGMATH_ENGINES_COLOR_H
#define FOGMATH_ENGINES_COLOR_H

#include "base/error.h"
#include "engines/engine.h"

/* Reads #rrggbb, or R,G,B in sRGB or in linear light. */
bool engine_color_parse(const char *text, bool numbers_are_srgb, fog_rgb *color, io_error *error);

fog_rgb engine_color_from_typed(const engine_model *engine, const double typed[3]);
void engine_color_to_typed(const engine_model *engine, fog_rgb color, double typed[3]);

/* The colour that thick fog has, with the engine's gain applied. */
fog_rgb engine_color(const engine_model *engine, const engine_settings *settings);

/* The inverse. False if the colour is brighter than the engine can take, and was clipped. */
bool engine_set_color(const engine_model *engine, engine_settings *settings, fog_rgb color);

/* A blend toward one colour. NaN and values outside 0..1 pass through, as they do in a shader. */
fog_segment engine_plain_segment(fog_rgb color, float transmittance);

#endif
