/* Everything that a sweep or a plot needs: the fog under test, what it ought to give, and the
 * parameters to vary. */
#ifndef FOGMATH_CHECK_TARGET_H
#define FOGMATH_CHECK_TARGET_H

#include "base/random.h"
#include "check/space.h"
#include "engines/setup.h"
#include "fit/colors.h"
#include "runners/subject.h"
#include "scene/world.h"

/* An engine's subject points back at its target, which must therefore stay where it is. */
typedef struct {
    check_subject subject;
    check_space space;
    check_medium fog; /* the fog flags; each probe replaces the numbers that it carries */
    const io_scene *scene;
    bool is_to_be_fitted; /* so that samples need not say what their fog is */
    scene_world *world;   /* if the scene is more than grey fog; or NULL */

    engine_setup setup; /* `setup.engine` is NULL for code and samples */
    engine_flags flags;
    int parameters[CHECK_MAX_SETTINGS]; /* the engine's index of each of a probe's settings */
    double near_plane, far_plane;
} check_target;

/* For code or samples, compared with the fog flags. The caller then opens `subject`. The scene must
 * outlive the target. */
bool check_target_of_flags(check_target *target, const io_scene *scene, io_error *error);

/* For a known engine, with the scene's `--set` values. */
bool check_target_of_engine(check_target *target, const char *name, const io_scene *scene,
                            io_error *error);

/* The axis for a parameter, or for one of the engine's settings, which is added on first use. */
bool check_target_axis(check_target *target, const char *name, size_t *axis, io_error *error);

/* Takes one NAME=LO:HI. */
bool check_target_range(check_target *target, const char *range, io_error *error);

/* Fails if the law lacks a setting or has one that it cannot use. Call it after the last range. */
bool check_target_validate(const check_target *target, io_error *error);

void check_target_close(check_target *target);

check_truth check_target_truth(const check_target *target, const check_probe *probe);

/* The fog that the answer to a probe is compared with, and a phrase that names it. For a whole
 * scene it is the uniform fog that is as thick, in green, on that ray. */
check_medium check_target_medium(const check_target *target, const check_probe *probe);
const char *check_target_reference(const check_target *target, const check_probe *probe);

/* A random point within the bounds, weighted toward ordinary scenes and known trouble. */
check_point check_target_draw(const check_target *target, check_random *random);

#endif
