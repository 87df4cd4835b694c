/* From a command line to an engine's settings.
 *
 * An engine starts at its defaults. `--set` fixes a setting under the engine's own name. A fog flag
 * changes that one property of the medium which the settings stand for, and the settings that
 * `--set` has not fixed follow it. */
#ifndef FOGMATH_ENGINES_SETUP_H
#define FOGMATH_ENGINES_SETUP_H

#include "engines/engine.h"
#include "io/error.h"

typedef struct {
    const engine_model *engine;
    engine_settings settings;
    bool is_set[ENGINE_MAX_PARAMETERS], color_is_set;
} engine_setup;

/* The fog flags. A number that was not given is NaN, and a law or profile -1. */
typedef struct {
    double density, falloff, base, start, end, max_opacity;
    fog_law law;
    fog_profile profile;
    const fog_layer_d *extra_layers;
    size_t extra_layer_count;
} engine_flags;

engine_flags engine_no_flags(void);

/* The error for an unknown name lists the known ones. */
bool engine_setup_init(engine_setup *setup, const char *name, io_error *error);

/* Takes one NAME=VALUE: a number, the name of a choice, or a colour as #rrggbb or R,G,B. */
bool engine_setup_set(engine_setup *setup, const char *assignment, io_error *error);

/* The index of a parameter, for `--range` and a plot's axis, or -1. */
int engine_parameter_index(const engine_model *engine, const char *name);

/* Cheap enough to call for every ray of a sweep. */
engine_settings engine_setup_resolve(const engine_setup *setup, const engine_flags *flags);

#endif
