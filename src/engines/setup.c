/* Reading `--set NAME=VALUE`. */
#include "engines/setup.h"

#include "base/number.h"
#include "engines/names.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

bool engine_setup_init(engine_setup *setup, const char *name, io_error *error) {
    const engine_model *engine = engine_named(name);
    if (engine == NULL && engine_name_among(name, "godot-volumetric")) {
        return io_fail(error, "godot-volumetric is for fogmath check alone");
    }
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

static bool parse_choice(const char *const *choices, const char *text, double *value,
                         io_error *error) {
    io_error known = {""};
    for (int i = 0; choices[i] != NULL; i++) {
        if (engine_name_among(text, choices[i])) {
            *value = i;
            return true;
        }
        io_fail(&known, "%s%s %.*s", known.text, i > 0 ? "," : "", engine_first_word(choices[i]),
                choices[i]);
    }
    return io_fail(error, "'%s' is not one of%s", text, known.text);
}

static bool within_limits(const engine_parameter *parameter, double value, io_error *error) {
    if (value < parameter->minimum) {
        return io_fail(error, "%g is below the limit of %g", value, parameter->minimum);
    }
    const double most = isinf(parameter->initial) ? INFINITY : FLT_MAX;
    if (fabs(value) > most) {
        return io_fail(error, "%g does not fit in a float", value);
    }
    return value <= parameter->maximum ||
           io_fail(error, "%g is above the limit of %g", value, parameter->maximum);
}

static bool parse_value(const engine_parameter *parameter, const char *text, double *value,
                        io_error *error) {
    if (parameter->choices != NULL) {
        return parse_choice(parameter->choices, text, value, error);
    }
    return number_parse(text, value, error) && within_limits(parameter, *value, error);
}

void engine_setup_color(engine_setup *setup, fog_rgb color) {
    const char *mode = setup->engine->color_mode;
    const int index = mode != NULL ? engine_parameter_index(setup->engine, mode) : -1;
    setup->settings.color = color;
    if (index >= 0 && !setup->is_set[index]) {
        setup->settings.values[index] = 0;
    }
}

static bool names_color(const engine_model *engine, const char *name) {
    return engine_setting_among(name, engine->color_name) ||
           engine_setting_among(name, engine->color_alias) || engine_setting_among(name, "color");
}

/* #rrggbb, or R,G,B in the engine's own space. */
static bool set_color(engine_setup *setup, const char *text, io_error *error) {
    const bool is_list = strchr(text, ',') != NULL;
    io_scene scene;
    scene_init(&scene);
    const bool parsed = scene_set(&scene, is_list ? SCENE_COLOR_LINEAR : SCENE_COLOR, text, error);
    scene_free(&scene);
    const double *value = scene.color;
    const bool is_srgb = is_list && setup->engine->color_is_srgb;
    engine_setup_color(setup, engine_linear_color(value, is_srgb));
    setup->color_is_set = true;
    return parsed && (!is_srgb || fmax(fmax(value[0], value[1]), value[2]) <= 1 ||
                      io_fail(error, "'%s' is an sRGB colour, so its parts run from 0 to 1", text));
}

/* A vector's parts are the three parameters from NAME.x on. */
static int vector_index(const engine_model *engine, const char *assignment) {
    char name[128];
    snprintf(name, sizeof name, "%.*s.x", (int)strcspn(assignment, "="), assignment);
    return engine_parameter_index(engine, name);
}

static bool set_vector(engine_setup *setup, int first, const char *text, io_error *error) {
    double *values = &setup->settings.values[first];
    if (!number_parse_list(text, values, 3, error)) {
        return false;
    }
    for (int i = 0; i < 3; i++) {
        setup->is_set[first + i] = true;
        if (!within_limits(&setup->engine->parameters[first + i], values[i], error)) {
            return false;
        }
    }
    return true;
}

static bool refuse_name(const engine_model *engine, const char *assignment, io_error *error) {
    if (engine_setting_among(assignment, engine->unmodelled)) {
        return io_fail(error, "the model of %s leaves this setting out", engine->name);
    }
    io_fail(error, "%s has no such setting; it has", engine->name);
    for (size_t i = 0; i < engine->parameter_count; i++) {
        io_fail(error, "%s %s,", error->text, engine->parameters[i].name);
    }
    return io_fail(error, "%s %s", error->text, engine->color_name);
}

static bool assign(engine_setup *setup, const char *assignment, const char *text, io_error *error) {
    const engine_model *engine = setup->engine;
    const int index = engine_parameter_index(engine, assignment);
    if (index >= 0) {
        setup->is_set[index] = true;
        return parse_value(&engine->parameters[index], text, &setup->settings.values[index], error);
    }
    if (names_color(engine, assignment)) {
        return set_color(setup, text, error);
    }
    const int first = vector_index(engine, assignment);
    return first >= 0 ? set_vector(setup, first, text, error)
                      : refuse_name(engine, assignment, error);
}

/* What follows the engine's own name in ENGINE.NAME, or else the whole text. */
static const char *unqualified(const engine_model *engine, const char *text) {
    for (size_t i = strcspn(text, "="); i-- > 0;) {
        char owner[64];
        snprintf(owner, sizeof owner, "%.*s", (int)i, text);
        if (text[i] == '.' && engine_named(owner) == engine) {
            return text + i + 1;
        }
    }
    return text;
}

typedef enum { FITS_NOT, FITS_LOOSELY, FITS_AS_SPELT, FITS_BY_ENGINE } name_fit;

static name_fit fit_of(const engine_model *engine, const char *name) {
    if (unqualified(engine, name) != name) {
        return FITS_BY_ENGINE;
    }
    const int index = engine_parameter_index(engine, name);
    if (index >= 0 || names_color(engine, name)) {
        const char *own = index >= 0 ? engine->parameters[index].name : engine->color_name;
        return strcmp(name, own) == 0 ? FITS_AS_SPELT : FITS_LOOSELY;
    }
    const bool is_known =
        vector_index(engine, name) >= 0 || engine_setting_among(name, engine->unmodelled);
    return is_known ? FITS_LOOSELY : FITS_NOT;
}

bool engine_keep_own_settings(io_scene *scene, const engine_model *engine, const char *const *names,
                              size_t count, io_error *error) {
    size_t kept = 0;
    for (size_t i = 0; i < scene->setting_count; i++) {
        const char *name = scene->settings[i].name;
        const name_fit own = fit_of(engine, name);
        const engine_model *rival = NULL;
        for (size_t j = 0; j < count; j++) {
            const engine_model *other = engine_named(names[j]);
            if (other != NULL && other != engine &&
                (rival == NULL || fit_of(other, name) > fit_of(rival, name))) {
                rival = other;
            }
        }
        if (rival != NULL && fit_of(rival, name) == own) {
            return own == FITS_NOT
                       ? io_fail(
                             error,
                             "%s: none of these engines has this setting; see fogmath check --list",
                             name)
                       : io_fail(error, "%s fits both %s and %s; write %s.%s or %s.%s", name,
                                 engine->name, rival->name, engine->name, name, rival->name, name);
        }
        if (rival == NULL || own > fit_of(rival, name)) {
            scene->settings[kept++] = scene->settings[i];
        }
    }
    scene->setting_count = kept;
    return true;
}

bool engine_setup_set(engine_setup *setup, const char *assignment, io_error *error) {
    const char *equals = strchr(assignment, '=');
    if (equals == NULL) {
        return io_fail(error, "'%s' is not NAME=VALUE", assignment);
    }
    if (!assign(setup, unqualified(setup->engine, assignment), equals + 1, error)) {
        return io_fail(error, "%.*s: %s", (int)(equals - assignment), assignment, error->text);
    }
    if (setup->engine->settle != NULL) {
        setup->engine->settle(&setup->settings, setup->is_set);
    }
    return true;
}

bool engine_setup_set_all(engine_setup *setup, const io_scene *scene, io_error *error) {
    for (size_t i = 0; i < scene->setting_count; i++) {
        char assignment[sizeof error->text];
        snprintf(assignment, sizeof assignment, "%s=%s", scene->settings[i].name,
                 scene->settings[i].value);
        if (!engine_setup_set(setup, assignment, error)) {
            return false;
        }
    }
    return true;
}
