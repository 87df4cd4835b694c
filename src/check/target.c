#include "check/target.h"

#include "base/number.h"
#include "check/engine.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool fix(check_space *space, size_t axis, bool given, double value, io_error *error) {
    return !given || check_space_bound(space, axis, value, value, error);
}

static bool take_up_axis(check_space *space, const double up[3], io_error *error) {
    if ((up[0] != 0) + (up[1] != 0) + (up[2] != 0) != 1) {
        return io_fail(error, "--up must lie along one axis here, as 0,0,1 does");
    }
    space->up_axis = up[0] != 0 ? 0 : up[1] != 0 ? 1 : 2;
    space->up_sign = up[space->up_axis] > 0 ? 1.0f : -1.0f;
    return true;
}

/* A camera in the scene narrows the defaults, which a flag or a range may still replace. */
static void take_camera(check_space *space, const io_scene *scene) {
    check_axis *axes = space->axes;
    if (scene->given[SCENE_EYE]) {
        axes[CHECK_AXIS_HEIGHT].low = space->up_sign * scene->eye[space->up_axis];
        axes[CHECK_AXIS_HEIGHT].high = axes[CHECK_AXIS_HEIGHT].low;
    }
    if (scene->given[SCENE_FOVY]) {
        const double corner = tan(scene->fovy * M_PI / 360) * hypot(1, 16.0 / 9);
        axes[CHECK_AXIS_ANGLE].high = atan(corner) * 180 / M_PI;
    }
    check_axis *length = &axes[CHECK_AXIS_LENGTH];
    if (scene->given[SCENE_FAR] && isfinite(scene->far_plane)) {
        length->high = scene->far_plane;
    }
    if (scene->given[SCENE_NEAR]) {
        length->low = fmax(length->low, scene->near_plane);
    }
    length->low = fmin(length->low, length->high);
}

/* On a planet the rays reach from the ground to low orbit, and from there to the horizon. */
static void take_planet(check_space *space, double radius) {
    if (engine_is_planet(radius)) {
        check_axis *const height = &space->axes[CHECK_AXIS_HEIGHT];
        space->planet_radius = (float)radius;
        height->low = fmax(height->low, -radius / 2);
        height->high = fmax(height->high, radius / 16);
        space->axes[CHECK_AXIS_LENGTH].high = fmax(space->axes[CHECK_AXIS_LENGTH].high, radius / 2);
        space->axes[CHECK_AXIS_FALLOFF].least = 0;
    }
}

static bool take_flags(check_space *space, const io_scene *scene, io_error *error) {
    if (!take_up_axis(space, scene->up, error)) {
        return false;
    }
    take_camera(space, scene);
    const bool *given = scene->given;
    return fix(space, CHECK_AXIS_DENSITY, given[SCENE_DENSITY], scene->density, error) &&
           fix(space, CHECK_AXIS_FALLOFF, given[SCENE_FALLOFF], scene->falloff, error) &&
           fix(space, CHECK_AXIS_BASE, given[SCENE_BASE], scene->base, error) &&
           fix(space, CHECK_AXIS_START, given[SCENE_START], scene->start, error) &&
           fix(space, CHECK_AXIS_END, given[SCENE_END], scene->end, error) &&
           fix(space, CHECK_AXIS_HEIGHT, given[SCENE_HEIGHT], scene->height, error) &&
           fix(space, CHECK_AXIS_SLOPE, given[SCENE_SLOPE], scene->slope, error) &&
           fix(space, CHECK_AXIS_LENGTH, given[SCENE_LENGTH], scene->length, error);
}

static void rest_at(check_space *space, size_t axis, double value) {
    space->axes[axis].low = value;
    space->axes[axis].high = value;
}

/* Settings that a law ignores are not swept. */
static void rest_unused(check_space *space, fog_law law) {
    if (law != FOG_LAW_EXP) {
        rest_at(space, CHECK_AXIS_FALLOFF, 0);
        rest_at(space, CHECK_AXIS_BASE, 0);
    }
    if (law == FOG_LAW_LINEAR || law == FOG_LAW_SMOOTHSTEP) {
        rest_at(space, CHECK_AXIS_DENSITY, 0);
    }
}

/* A scene's fog is one fog, so nothing of it is swept. */
static bool open_world(check_target *target, io_error *error) {
    const io_scene *scene = target->scene;
    check_space *space = &target->space;
    rest_at(space, CHECK_AXIS_DENSITY, scene->density);
    rest_at(space, CHECK_AXIS_FALLOFF, scene->falloff);
    rest_at(space, CHECK_AXIS_BASE, scene->base);
    if (isinf(space->axes[CHECK_AXIS_LENGTH].low)) {
        rest_at(space, CHECK_AXIS_LENGTH, 1e9);
    }
    target->world = calloc(1, sizeof *target->world);
    if (target->world == NULL) {
        return io_fail(error, "out of memory");
    }
    const bool is_open = scene_world_open(target->world, scene, error);
    target->world->scene.tolerance = fminf(target->world->scene.tolerance, 1e-4f);
    return is_open;
}

bool check_target_of_flags(check_target *target, const io_scene *scene, io_error *error) {
    *target = (check_target){.space = check_space_default(1), .scene = scene};
    if (scene->flagged[SCENE_SET]) {
        return io_fail(error, "--set is for an engine's settings, and no engine was named");
    }
    rest_unused(&target->space, scene->law);
    target->space.near_plane = scene->given[SCENE_NEAR] ? scene->near_plane : 0;
    take_planet(&target->space, scene->planet_radius);
    return check_medium_of_scene(&target->fog, scene, error) &&
           take_flags(&target->space, scene, error) &&
           (!scene_has_volumes(scene) || open_world(target, error));
}

bool check_target_of_engine(check_target *target, const char *name, const io_scene *scene,
                            io_error *error) {
    *target = (check_target){.flags = engine_no_flags(), .scene = scene};
    if (scene_has_volumes(scene)) {
        return io_fail(error, "%s is more than grey fog, which is all that an engine is checked on",
                       scene->path);
    }
    if (!engine_setup_init(&target->setup, name, error) ||
        !engine_setup_set_all(&target->setup, scene, error) ||
        !check_medium_of_scene(&target->fog, scene, error)) {
        return false;
    }
    const engine_model *engine = target->setup.engine;
    const double metre = engine->units_per_metre;
    target->subject = check_engine_subject(target);
    target->near_plane = scene->given[SCENE_NEAR] ? scene->near_plane : 0.1 * metre;
    target->far_plane = scene->given[SCENE_FAR] ? scene->far_plane : 1000 * metre;
    target->flags.max_opacity = scene->given[SCENE_MAX_OPACITY] ? scene->max_opacity : NAN;
    target->flags.law = scene->given[SCENE_LAW] ? scene->law : -1;
    target->flags.profile = scene->given[SCENE_PROFILE] ? scene->profile : -1;
    target->flags.extra_layers = scene->layers;
    target->flags.extra_layer_count = scene->layer_count;

    target->flags.planet_radius = scene->given[SCENE_PLANET_RADIUS] ? scene->planet_radius : NAN;

    target->space = check_space_default(metre);
    const double own_radius = engine->medium(&target->setup.settings).planet_radius;
    take_planet(&target->space, isfinite(scene->planet_radius) ? scene->planet_radius : own_radius);
    rest_unused(&target->space, scene->law);
    for (size_t axis = 0; axis <= CHECK_AXIS_END; axis++) {
        const int index = engine_parameter_index(engine, target->space.axes[axis].name);
        const bool is_open = engine->follows_flags && index >= 0 && !target->setup.is_set[index];
        if (!is_open || !check_axis_is_swept(target->space.axes[axis])) {
            rest_at(&target->space, axis, NAN);
        }
    }
    return take_flags(&target->space, scene, error);
}

static bool refuse_name(const check_target *target, const char *name, io_error *error) {
    io_fail(error, "unknown parameter '%s'; the parameters are", name);
    for (size_t i = 0; i < CHECK_AXIS_SETTING; i++) {
        io_fail(error, "%s%s %s", error->text, i > 0 ? "," : "", target->space.axes[i].name);
    }
    const engine_model *engine = target->setup.engine;
    for (size_t i = 0; engine != NULL && i < engine->parameter_count; i++) {
        if (check_space_find(&target->space, engine->parameters[i].name) < 0) {
            io_fail(error, "%s, %s", error->text, engine->parameters[i].name);
        }
    }
    return false;
}

bool check_target_axis(check_target *target, const char *name, size_t *axis, io_error *error) {
    check_space *space = &target->space;
    const engine_model *engine = target->setup.engine;
    int index = engine != NULL ? engine_parameter_index(engine, name) : -1;
    const int shared = check_space_find(space, name);
    /* Where an engine has a setting with the name of a fog flag, the name means that setting. */
    if (shared >= 0 && (index < 0 || engine->follows_flags || shared > CHECK_AXIS_END)) {
        *axis = (size_t)shared;
        return true;
    }
    if (index < 0) {
        return refuse_name(target, name, error);
    }
    for (*axis = CHECK_AXIS_SETTING; *axis < space->axis_count; ++*axis) {
        if (target->parameters[*axis - CHECK_AXIS_SETTING] == index) {
            return true;
        }
    }
    const engine_parameter *parameter = &engine->parameters[index];
    if (parameter->choices != NULL) {
        return io_fail(error, "%s is a choice and has no range; use --set", parameter->name);
    }
    if (space->axis_count == CHECK_MAX_AXES) {
        return io_fail(error, "at most %d of an engine's settings can vary", CHECK_MAX_SETTINGS);
    }
    const double value = target->setup.settings.values[index];
    target->parameters[*axis - CHECK_AXIS_SETTING] = index;
    space->axes[space->axis_count++] =
        (check_axis){parameter->name, parameter->minimum, parameter->maximum, value, value, false};
    return true;
}

bool check_target_range(check_target *target, const char *range, io_error *error) {
    const char *equals = strchr(range, '=');
    if (equals == NULL || strchr(equals, ':') == NULL) {
        return io_fail(error, "--range: '%s' is not NAME=LO:HI", range);
    }
    char name[256];
    snprintf(name, sizeof name, "%.*s", (int)(equals - range), range);
    size_t axis = 0;
    double low = 0;
    double high = 0;
    return (check_target_axis(target, name, &axis, error) &&
            number_parse_range(equals + 1, &low, &high, error) &&
            check_space_bound(&target->space, axis, low, high, error)) ||
           io_fail(error, "--range %s: %s", range, error->text);
}

bool check_target_validate(const check_target *target, io_error *error) {
    const check_axis *axes = target->space.axes;
    const fog_law law = target->fog.fade.law;
    const check_axis falloff = axes[CHECK_AXIS_FALLOFF];
    if (law != FOG_LAW_EXP && falloff.chosen && (falloff.low != 0 || falloff.high != 0)) {
        return io_fail(error, "--falloff needs the exp law; with another law, use --layer");
    }
    for (size_t axis = 0; target->world != NULL && axis <= CHECK_AXIS_END; axis++) {
        if (check_axis_is_swept(axes[axis])) {
            return io_fail(error, "%s cannot vary in a scene of volumes, lights or colours",
                           axes[axis].name);
        }
    }
    if (target->setup.engine != NULL) {
        return true;
    }
    if (law != FOG_LAW_LINEAR && law != FOG_LAW_SMOOTHSTEP) {
        return axes[CHECK_AXIS_START].low >= 0 || io_fail(error, "--start must not be negative");
    }
    if (!axes[CHECK_AXIS_END].chosen) {
        return io_fail(error, "this law needs --end, or --range end=LO:HI");
    }
    return axes[CHECK_AXIS_END].low >= axes[CHECK_AXIS_START].high ||
           io_fail(error, "--end must be at or beyond --start");
}

void check_target_close(check_target *target) {
    if (target->subject.close != NULL) {
        target->subject.close(target->subject.state);
    }
    target->subject.close = NULL;
    if (target->world != NULL) {
        scene_world_close(target->world);
        free(target->world);
        target->world = NULL;
    }
}
