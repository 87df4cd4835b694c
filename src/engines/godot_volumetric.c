/* The settings of Godot's volumetric fog. */
#include "engines/godot_volumetric.h"

#include <fogmath/srgb.h>
#include <math.h>

static const char *const versions[] = {"4.6 current", "4.5 legacy 4.4 4.3 4.2 4.1 4.0", NULL};

static const engine_parameter parameters[] = {
    [GODOT_DENSITY] = {"volumetric_fog_density", "1/m", 0.05, 0, 65504, 0, 1, NULL},
    [GODOT_EMISSION] = {"volumetric_fog_emission.x", "sRGB", 0, 0, 1, 0, 1, NULL},
    {"volumetric_fog_emission.y", "sRGB", 0, 0, 1, 0, 1, NULL},
    {"volumetric_fog_emission.z", "sRGB", 0, 0, 1, 0, 1, NULL},
    [GODOT_EMISSION_ENERGY] = {"volumetric_fog_emission_energy", "", 1, 0, 65504, 0, 16, NULL},
    [GODOT_ANISOTROPY] = {"volumetric_fog_anisotropy", "", 0.2, -0.9, 0.9, -0.9, 0.9, NULL},
    [GODOT_LENGTH] = {"volumetric_fog_length", "m", 64, 0.01, 1e6, 16, 1024, NULL},
    [GODOT_DETAIL_SPREAD] = {"volumetric_fog_detail_spread", "", 2, 0.5, 6, 0.5, 6, NULL},
    [GODOT_REPROJECTION] = {"volumetric_fog_temporal_reprojection_enabled", "", 1, 0, 1, 0, 1,
                            engine_booleans},
    [GODOT_REPROJECTION_AMOUNT] = {"volumetric_fog_temporal_reprojection_amount", "", 0.9, 0.5,
                                   0.99, 0.5, 0.99, NULL},
    [GODOT_VOLUME_SIZE] = {"volume_size", "cells", 64, 16, 512, 16, 512, NULL},
    [GODOT_VOLUME_DEPTH] = {"volume_depth", "slices", 64, 16, GODOT_MOST_SLICES, 16, 512, NULL},
    [GODOT_USE_FILTER] = {"use_filter", "", 1, 0, 1, 0, 1, engine_booleans},
    [GODOT_VIEWPORT_WIDTH] = {"viewport_width", "pixels", 1920, 16, 65536, 640, 3840, NULL},
    [GODOT_VIEWPORT_HEIGHT] = {"viewport_height", "pixels", 1080, 16, 65536, 360, 2160, NULL},
    [GODOT_LEGACY_BLENDING] = {"version", "", 0, 0, 1, 0, 1, versions},
};

const engine_model engine_godot_volumetric = {
    .name = "godot-volumetric",
    .title = "Godot 4 volumetric fog",
    .source = "godotengine/godot, volumetric_fog.glsl at commit 1acf1623 and "
              "volumetric_fog_process.glsl at commit fa24ad90",
    .caveat = "The commits are not release tags. The grid's size and the lookup were read in "
              "unidentified copies of the source.",
    .unit = "m",
    .units_per_metre = 1,
    .up_axis = 'Y',
    .parameters = parameters,
    .parameter_count = ENGINE_COUNT(parameters),
    .unmodelled =
        "volumetric_fog_gi_inject volumetric_fog_ambient_inject volumetric_fog_sky_affect",
    .color_name = "volumetric_fog_albedo",
    .color_is_srgb = true,
    .initial_color = {1, 1, 1},
};

fog_material godot_global_material(const engine_settings *settings) {
    const double *value = settings->values;
    float glow[3];
    for (size_t i = 0; i < 3; i++) {
        glow[i] =
            (float)(fog_srgb_decode_d(value[GODOT_EMISSION + i]) * value[GODOT_EMISSION_ENERGY]);
    }
    return (fog_material){
        (float)value[GODOT_DENSITY], {1, 1, 1}, settings->color, {glow[0], glow[1], glow[2]}};
}
