/* The meaning of base-2 height fog's settings, which Unreal and Flax share.
 *
 * Both settings are divided by 1000. The line integral of 2^-x brings one factor ln 2 too many, and
 * the final 2^-x another, so extinction is (ln 2)^2 times the nominal density. */
#ifndef FOGMATH_ENGINES_BASE2_H
#define FOGMATH_ENGINES_BASE2_H

#include "engines/engine.h"

#include <math.h>

#define ENGINE_BASE2_EXTINCTION (M_LN2 * M_LN2 / 1000)
#define ENGINE_BASE2_FALLOFF (M_LN2 / 1000)
#define ENGINE_BASE2_WORDS                                                                         \
    "exponential height fog of extinction (ln 2)^2 FogDensity / 1000 and falloff "                 \
    "ln 2 FogHeightFalloff / 1000, per cm"

#define ENGINE_BASE2_FAULT                                                                         \
    .fault_id = "clamped-exponent",                                                                \
    .fault = "The exponent of height is clamped at 127, so a long descent gets too little fog.",   \
    .remedy = "Integrate from the dense end of the ray, where no exponent needs a clamp."

static inline fog_layer_d engine_base2_layer(double density, double falloff, double height) {
    return (fog_layer_d){density * ENGINE_BASE2_EXTINCTION, falloff * ENGINE_BASE2_FALLOFF, height,
                         FOG_PROFILE_EXPONENTIAL};
}

/* Writes density, falloff and height, in that order. */
static inline void engine_base2_adopt(double value[3], fog_layer_d layer) {
    value[0] = layer.density / ENGINE_BASE2_EXTINCTION;
    value[1] = layer.falloff / ENGINE_BASE2_FALLOFF;
    value[2] = layer.base;
}

#endif
