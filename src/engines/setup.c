#include "engines/setup.h"

#include "engines/medium.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

engine_flags engine_no_flags(void) {
    return (engine_flags){NAN, NAN, NAN, NAN, NAN, NAN, -1, -1, NULL, 0};
}

bool engine_setup_init(engine_setup *setup, const char *name, io_error *error) {
    const engine_model *engine = engine_named(name);
    if (engine == NULL) {
        io_fail(error, "unknown engine '%s'; the engines are", name);
        for (size_t i = 0; i < engine_count(); i++) {
            io_fail(error, "%s%s %s", error->text, i > 0 ? "," : "", engine_at(i)->name);
        }
        return false;
    }
    *setup = (engine_setup){.engine = engine, .settings = engine_defaults(engine)};
    return true;
}

int engine_parameter_index(const engine_model *engine, const char *name) {
    for (size_t i = 0; i < engine->parameter_count; i++) {
        if (engine_names_match(name, strcspn(name, "="), engine->parameters[i].name)) {
            return (int)i;
        }
    }
    return -1;
}

bool engine_setup_set(engine_setup *setup, const char *assignment, io_error *error) {
    const int index = engine_parameter_index(setup->engine, assignment);
    const char *equals = strchr(assignment, '=');
    if (index < 0 || equals == NULL) {
        return io_fail(error, "%s has no setting '%s'", setup->engine->name, assignment);
    }
    setup->settings.values[index] = strtod(equals + 1, NULL);
    setup->is_set[index] = true;
    return true;
}

static double given_or(double flag, double otherwise) {
    return isnan(flag) ? otherwise : flag;
}

static bool any_flag(const engine_flags *flags) {
    return !isnan(flags->density) || !isnan(flags->falloff) || !isnan(flags->base) ||
           !isnan(flags->start) || !isnan(flags->end) || !isnan(flags->max_opacity) ||
           flags->law >= 0 || flags->profile >= 0 || flags->extra_layer_count > 0;
}

static engine_medium with_flags(engine_medium medium, const engine_flags *flags) {
    const fog_layer_d old = engine_medium_main_layer(&medium);
    const fog_layer_d layer = {
        given_or(flags->density, old.density), given_or(flags->falloff, old.falloff),
        given_or(flags->base, old.base), flags->profile >= 0 ? flags->profile : old.profile};
    const fog_law law = flags->law >= 0 ? flags->law : medium.fade.law;
    const double start = given_or(flags->start, medium.fade.start);
    const double end = given_or(flags->end, medium.fade.end);

    const engine_medium before = medium;
    medium.fade = (fog_fade_d){law == FOG_LAW_EXP2 ? layer.density : 0, start, end,
                               given_or(flags->max_opacity, before.fade.max_opacity), law};
    medium.layer_count = 0;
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

engine_settings engine_setup_resolve(const engine_setup *setup, const engine_flags *flags) {
    engine_settings settings = setup->settings;
    if (!any_flag(flags)) {
        return settings;
    }
    const engine_medium wanted = with_flags(setup->engine->medium(&settings), flags);
    setup->engine->adopt(&settings, &wanted);
    for (size_t i = 0; i < setup->engine->parameter_count; i++) {
        if (setup->is_set[i]) {
            settings.values[i] = setup->settings.values[i];
        }
    }
    return settings;
}
