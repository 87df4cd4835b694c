/* From a command line to an engine's settings.
 *
 * An engine starts at its defaults. `--set` fixes a setting under the engine's own name. A fog flag
 * changes that one property of the medium which the settings stand for, and the settings that
 * `--set` has not fixed follow it. */
#ifndef FOGMATH_ENGINES_SETUP_H
#define FOGMATH_ENGINES_SETUP_H

#include "engines/table.h"
#include "scene/scene.h"

typedef struct {
    const engine_model *engine;
    engine_settings settings;
    bool is_set[ENGINE_MAX_PARAMETERS], color_is_set;
    bool is_bounded;         /* settings that follow a medium stay in their maker's range */
    bool has_blend, has_sky; /* whether these two replace the engine's own */
    fog_blend_space blend;
    fog_sky sky;
    fog_distance distance; /* of physical fog in a conversion; an engine has its own */
} engine_setup;

/* The fog flags. A number that was not given is NaN, and a law or profile -1. */
typedef struct {
    double density, falloff, base, start, end, max_opacity;
    fog_law law;
    fog_profile profile;
    const fog_layer_d *extra_layers;
    size_t extra_layer_count;
    double planet_radius;
} engine_flags;

engine_flags engine_no_flags(void);

/* The error for an unknown name lists the known ones. */
bool engine_setup_init(engine_setup *setup, const char *name, io_error *error);

/* Takes one NAME=VALUE: a number, the name of a choice, a vector as X,Y,Z, or the colour as #rrggbb
 * or as R,G,B in the engine's own space. */
bool engine_setup_set(engine_setup *setup, const char *assignment, io_error *error);

/* Leaves in a copy of a scene the settings that are meant for `engine`, one of several that are
 * named in `names`. A setting goes to the engine in its ENGINE.NAME, or else to the one that spells
 * it so, or else to the one that it fits at all. Fails on one that fits none or several. */
bool engine_keep_own_settings(io_scene *scene, const engine_model *engine, const char *const *names,
                              size_t count, io_error *error);

/* Gives the fog a colour, and chooses the mode in which that counts unless the mode is fixed. */
void engine_setup_color(engine_setup *setup, fog_rgb color);

/* The engine's traits, with those of the blend, the sky and the distance that replace its own. */
uint32_t engine_setup_traits(const engine_setup *setup);

/* The nearest value that a parameter may take. */
double engine_setup_limit(const engine_setup *setup, size_t index, double value);

/* Cheap enough to call for every ray of a sweep. */
engine_settings engine_setup_resolve(const engine_setup *setup, const engine_flags *flags);

/* Whether some fog flag asks for what the engine has no setting for. `note` then says what. */
bool engine_setup_unmet(const engine_setup *setup, const engine_flags *flags, io_error *note);

/* Moves the settings that are not fixed to those that stand for a medium, within limits. */
engine_settings engine_setup_adopt(const engine_setup *setup, const engine_medium *wanted);

/* Takes every --set of a scene. */
bool engine_setup_set_all(engine_setup *setup, const io_scene *scene, io_error *error);

/* Takes a scene's --blend and --sky, and warns of the looks that no engine has a setting for. */
void engine_setup_look(engine_setup *setup, const io_scene *scene);

/* Takes a scene's --set, fog flags, colour and look. It warns of what the engine cannot follow. */
bool engine_setup_follow(engine_setup *setup, const io_scene *scene, io_error *error);

#endif
