/* How the fog flags move an engine's settings. */
#include "engines/setup.h"

#include <math.h>

engine_flags engine_no_flags(void) {
    return (engine_flags){NAN, NAN, NAN, NAN, NAN, NAN, -1, -1, NULL, 0, NAN};
}

static double given_or(double flag, double otherwise) {
    return isnan(flag) ? otherwise : flag;
}

static bool any_flag(const engine_flags *flags) {
    return !isnan(flags->density) || !isnan(flags->falloff) || !isnan(flags->base) ||
           !isnan(flags->start) || !isnan(flags->end) || !isnan(flags->max_opacity) ||
           flags->law >= 0 || flags->profile >= 0 || flags->extra_layer_count > 0 ||
           !isnan(flags->planet_radius);
}

/* A flag that only some laws have picks one of those. */
static fog_law law_meant(const engine_flags *flags, fog_law current) {
    const bool has_end = engine_law_has_end(current);
    if (flags->law >= 0) {
        return flags->law;
    }
    if (!isnan(flags->end)) {
        return has_end ? current : FOG_LAW_LINEAR;
    }
    const bool by_height = fabs(flags->falloff) > 0 || flags->profile > FOG_PROFILE_EXPONENTIAL;
    return by_height || (has_end && !isnan(flags->density)) ? FOG_LAW_EXP : current;
}

static engine_medium with_flags(engine_medium medium, const engine_flags *flags) {
    const fog_layer_d old = engine_medium_main_layer(&medium);
    const fog_layer_d layer = {
        given_or(flags->density, old.density), given_or(flags->falloff, old.falloff),
        given_or(flags->base, old.base), flags->profile >= 0 ? flags->profile : old.profile};
    const fog_law law = law_meant(flags, medium.fade.law);
    const double start = given_or(flags->start, law == medium.fade.law ? medium.fade.start : 0);
    const double end = given_or(flags->end, medium.fade.end);

    const engine_medium before = medium;
    medium.fade = (fog_fade_d){law == FOG_LAW_EXP2 ? layer.density : 0, start, end,
                               given_or(flags->max_opacity, before.fade.max_opacity), law};
    medium.planet_radius = given_or(flags->planet_radius, medium.planet_radius);
    medium.layer_count = 0;
    if (law != before.fade.law) {
        medium.strength = 1;
        medium.curve = 1;
    }
    if (law == FOG_LAW_EXP) {
        medium.layers[medium.layer_count++] = layer;
    }
    for (size_t i = before.fade.law == FOG_LAW_EXP ? 1 : 0; i < before.layer_count; i++) {
        medium.layers[medium.layer_count++] = before.layers[i];
    }
    for (size_t i = 0; i < flags->extra_layer_count && medium.layer_count < ENGINE_MAX_LAYERS;
         i++) {
        medium.layers[medium.layer_count++] = flags->extra_layers[i];
    }
    return medium;
}

/* A default of 0 outside the maker's range is a setting that is switched off. */
double engine_setup_limit(const engine_setup *setup, size_t index, double value) {
    const engine_parameter *parameter = &setup->engine->parameters[index];
    const bool is_off = value == 0 && parameter->initial == 0;
    return setup->is_bounded && (setup->engine->documented & ENGINE_BIT(index)) && !is_off
               ? fmin(fmax(value, parameter->low), parameter->high)
               : fmin(fmax(value, parameter->minimum), parameter->maximum);
}

engine_settings engine_setup_adopt(const engine_setup *setup, const engine_medium *wanted) {
    engine_settings settings = setup->settings;
    setup->engine->adopt(&settings, wanted);
    for (size_t i = 0; i < setup->engine->parameter_count; i++) {
        settings.values[i] = setup->is_set[i] ? setup->settings.values[i]
                                              : engine_setup_limit(setup, i, settings.values[i]);
    }
    return settings;
}

engine_settings engine_setup_resolve(const engine_setup *setup, const engine_flags *flags) {
    if (!any_flag(flags)) {
        return setup->settings;
    }
    const engine_medium wanted = with_flags(setup->engine->medium(&setup->settings), flags);
    return engine_setup_adopt(setup, &wanted);
}

bool engine_setup_unmet(const engine_setup *setup, const engine_flags *flags, io_error *note) {
    const engine_medium wanted = with_flags(setup->engine->medium(&setup->settings), flags);
    const engine_settings settings = engine_setup_resolve(setup, flags);
    const engine_medium got = setup->engine->medium(&settings);
    const char *losses[ENGINE_MOST_LOSSES];
    const size_t count = any_flag(flags) ? engine_medium_losses(&wanted, &got, losses) : 0;
    if (count == 0) {
        return false;
    }
    io_fail(note, "the settings of %s cannot give %s", setup->engine->name, losses[0]);
    for (size_t i = 1; i < count; i++) {
        io_fail(note, "%s or %s", note->text, losses[i]);
    }
    io_fail(note, "%s, which the fog flags ask for; the nearest ones are used", note->text);
    return true;
}

static engine_flags flags_of(const io_scene *scene) {
    const bool *given = scene->given;
    return (engine_flags){given[SCENE_DENSITY] ? scene->density : NAN,
                          given[SCENE_FALLOFF] ? scene->falloff : NAN,
                          given[SCENE_BASE] ? scene->base : NAN,
                          given[SCENE_START] ? scene->start : NAN,
                          given[SCENE_END] ? scene->end : NAN,
                          given[SCENE_MAX_OPACITY] ? scene->max_opacity : NAN,
                          given[SCENE_LAW] ? scene->law : -1,
                          given[SCENE_PROFILE] ? scene->profile : -1,
                          scene->layers,
                          scene->layer_count,
                          given[SCENE_PLANET_RADIUS] ? scene->planet_radius : NAN};
}

void engine_setup_look(engine_setup *setup, const io_scene *scene) {
    if (scene_has_volumes(scene)) {
        io_warn(
            "the scene's volumes and lights, and its layers' colours, have no effect on an engine");
    }
    static const scene_key unused[] = {SCENE_DISTANCE, SCENE_PLANET_RADIUS, SCENE_COLOR_IMAGE};
    for (size_t i = 0; i < ENGINE_COUNT(unused); i++) {
        if (i == 0 ? scene->flagged[unused[i]] : scene->given[unused[i]]) {
            io_warn("--%s has no effect on an engine", scene_words[unused[i]].name);
        }
    }
    setup->has_blend = scene->given[SCENE_BLEND];
    setup->has_sky = scene->given[SCENE_SKY];
    setup->blend = scene->blend;
    setup->sky = scene->sky;
}

uint32_t engine_setup_traits(const engine_setup *setup) {
    uint32_t traits = engine_traits(setup->engine, &setup->settings);
    if (setup->has_blend) {
        traits &= ~(uint32_t)(ENGINE_TRAIT_ENCODED_BLEND | ENGINE_TRAIT_GAMMA_BLEND);
        traits |= setup->blend == FOG_BLEND_SPACE_SRGB ? ENGINE_TRAIT_ENCODED_BLEND : 0;
    }
    if (setup->has_sky) {
        traits &= ~(uint32_t)ENGINE_TRAIT_CLEAR_SKY;
        traits |= setup->sky == FOG_SKY_CLEAR ? ENGINE_TRAIT_CLEAR_SKY : 0;
    }
    return traits | (setup->distance == FOG_DISTANCE_PLANAR ? ENGINE_TRAIT_PLANAR : 0);
}

bool engine_setup_follow(engine_setup *setup, const io_scene *scene, io_error *error) {
    if (!engine_setup_set_all(setup, scene, error)) {
        return false;
    }
    const engine_flags flags = flags_of(scene);
    io_error note;
    if (engine_setup_unmet(setup, &flags, &note)) {
        io_warn("%s", note.text);
    }
    setup->settings = engine_setup_resolve(setup, &flags);
    if (!setup->color_is_set && (scene->given[SCENE_COLOR] || scene->given[SCENE_COLOR_LINEAR])) {
        engine_setup_color(setup, engine_linear_color(scene->color, false));
    }
    engine_setup_look(setup, scene);
    const fog_fade_d fade = setup->engine->medium(&setup->settings).fade;
    const bool is_step = fade.law == FOG_LAW_LINEAR && fade.start == fade.end;
    return !engine_law_has_end(fade.law) || fade.start < fade.end || is_step ||
           io_fail(error, "the fog's start (%g) must be less than its end (%g)", fade.start,
                   fade.end);
}
