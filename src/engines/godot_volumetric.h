/* The settings of Godot 4's volumetric fog. src/godot_grid models what it does with them. */
#ifndef FOGMATH_ENGINES_GODOT_VOLUMETRIC_H
#define FOGMATH_ENGINES_GODOT_VOLUMETRIC_H

#include "engines/engine.h"

#include <fogmath/volume_types.h>

enum {
    GODOT_DENSITY,
    GODOT_EMISSION, /* red, green and blue */
    GODOT_EMISSION_ENERGY = GODOT_EMISSION + 3,
    GODOT_ANISOTROPY,
    GODOT_LENGTH,
    GODOT_DETAIL_SPREAD,
    GODOT_REPROJECTION,
    GODOT_REPROJECTION_AMOUNT,
    GODOT_VOLUME_SIZE,
    GODOT_VOLUME_DEPTH,
    GODOT_USE_FILTER,
    GODOT_VIEWPORT_WIDTH,
    GODOT_VIEWPORT_HEIGHT,
    GODOT_LEGACY_BLENDING
};
enum { GODOT_MOST_SLICES = 512 };

/* Only the names, source and settings of this row are filled in: the fog has no formula for a ray.
 */
extern const engine_model engine_godot_volumetric;

/* The Environment's own fog, as a material. */
fog_material godot_global_material(const engine_settings *settings);

#endif
