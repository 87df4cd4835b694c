#include "engines/medium.h"

#include <math.h>

static engine_medium clear_air(const char *words) {
    return (engine_medium){.fade = {.max_opacity = 1, .law = FOG_LAW_EXP},
                           .strength = 1,
                           .curve = 1,
                           .cutoff = INFINITY,
                           .words = words};
}

engine_medium engine_medium_of_layer(fog_layer_d layer, const char *words) {
    engine_medium medium = clear_air(words);
    medium.layers[medium.layer_count++] = layer;
    return medium;
}

engine_medium engine_medium_of_law(fog_law law, double density, double start, double end,
                                   const char *words) {
    if (law == FOG_LAW_EXP) {
        return engine_medium_of_layer((fog_layer_d){.density = density}, words);
    }
    engine_medium medium = clear_air(words);
    medium.fade.law = law;
    if (law == FOG_LAW_EXP2) {
        medium.fade.density = density;
    } else {
        medium.fade.start = start;
        medium.fade.end = end;
    }
    return medium;
}

fog_layer_d engine_medium_main_layer(const engine_medium *medium) {
    const fog_fade_d fade = medium->fade;
    if (fade.law == FOG_LAW_EXP) {
        return medium->layers[0];
    }
    if (fade.law == FOG_LAW_EXP2) {
        return (fog_layer_d){.density = fade.density};
    }
    return (fog_layer_d){.density = 2 * M_LN2 / fmax(fade.end - fade.start, 1e-6)};
}

engine_medium engine_reference(const engine_model *engine, const engine_settings *settings,
                               double ray_length) {
    (void)ray_length;
    return engine->medium(settings);
}
