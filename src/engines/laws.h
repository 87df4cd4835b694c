/* What the engines with a plain distance law share. */
#ifndef FOGMATH_ENGINES_LAWS_H
#define FOGMATH_ENGINES_LAWS_H

#include "engines/engine.h"

/* The nearest law among `laws`, which has an ENGINE_BIT for each. Its density is filled in for the
 * exp law too. */
fog_fade_d engine_nearest_law(const engine_medium *medium, uint32_t laws);

/* Most engines that have laws keep their settings first, and in this order. */
enum { ENGINE_LAW, ENGINE_DENSITY, ENGINE_START, ENGINE_END, ENGINE_LAW_SETTINGS };
enum {
    ENGINE_LAW_FITTED =
        ENGINE_BIT(ENGINE_DENSITY) | ENGINE_BIT(ENGINE_START) | ENGINE_BIT(ENGINE_END)
};

/* `medium` and `adopt` for such an engine, whose laws are exp, exp2 and linear. */
engine_medium engine_law_medium(const engine_settings *settings);
void engine_law_adopt(engine_settings *settings, const engine_medium *wanted);

/* Writes the density, falloff and base of a ramp. Uniform fog becomes one that is far overhead. */
void engine_ramp_adopt(double value[3], fog_layer_d layer);

#endif
