#include "engines/laws.h"

fog_fade_d engine_nearest_law(const engine_medium *medium, uint32_t laws) {
    static const fog_law preferences[][4] = {
        [FOG_LAW_EXP] = {FOG_LAW_EXP, FOG_LAW_EXP2, FOG_LAW_LINEAR, FOG_LAW_SMOOTHSTEP},
        [FOG_LAW_EXP2] = {FOG_LAW_EXP2, FOG_LAW_EXP, FOG_LAW_SMOOTHSTEP, FOG_LAW_LINEAR},
        [FOG_LAW_LINEAR] = {FOG_LAW_LINEAR, FOG_LAW_SMOOTHSTEP, FOG_LAW_EXP2, FOG_LAW_EXP},
        [FOG_LAW_SMOOTHSTEP] = {FOG_LAW_SMOOTHSTEP, FOG_LAW_LINEAR, FOG_LAW_EXP2, FOG_LAW_EXP},
    };
    fog_fade_d fade = medium->fade;
    const fog_law *law = preferences[fade.law];
    while ((laws & ENGINE_BIT(*law)) == 0) {
        law++;
    }
    fade.law = *law;
    fade.density = engine_medium_main_layer(medium).density;
    return fade;
}

engine_medium engine_law_medium(const engine_settings *settings) {
    static const char *const words[] = {
        [FOG_LAW_EXP] = "uniform fog of the nominal density, on radial distance",
        [FOG_LAW_EXP2] = "the exp2 law on radial distance",
        [FOG_LAW_LINEAR] = "the linear law on radial distance",
        [FOG_LAW_SMOOTHSTEP] = "the smoothstep law on radial distance",
    };
    const double *value = settings->values;
    const fog_law law = (fog_law)value[ENGINE_LAW];
    return engine_medium_of_law(law, value[ENGINE_DENSITY], value[ENGINE_START], value[ENGINE_END],
                                words[law]);
}

void engine_law_adopt(engine_settings *settings, const engine_medium *wanted) {
    const fog_fade_d fade = engine_nearest_law(
        wanted, ENGINE_BIT(FOG_LAW_EXP) | ENGINE_BIT(FOG_LAW_EXP2) | ENGINE_BIT(FOG_LAW_LINEAR));
    settings->values[ENGINE_LAW] = fade.law;
    if (fade.law == FOG_LAW_LINEAR) {
        settings->values[ENGINE_START] = fade.start;
        settings->values[ENGINE_END] = fade.end;
    } else {
        settings->values[ENGINE_DENSITY] = fade.density;
    }
}

void engine_ramp_adopt(double value[3], fog_layer_d layer) {
    const bool is_uniform = layer.falloff == 0 && layer.profile != FOG_PROFILE_RAMP;
    value[0] = layer.density;
    value[1] = is_uniform ? 1 : layer.falloff;
    value[2] = is_uniform ? ENGINE_OVERHEAD : layer.base;
}
