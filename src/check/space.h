/* The parameters of a check, each fixed or within bounds, and the probe at a point among them. */
#ifndef FOGMATH_CHECK_SPACE_H
#define FOGMATH_CHECK_SPACE_H

#include "base/error.h"
#include "scene/probe.h"

typedef enum {
    CHECK_AXIS_DENSITY,
    CHECK_AXIS_FALLOFF,
    CHECK_AXIS_BASE,
    CHECK_AXIS_START,
    CHECK_AXIS_END,
    CHECK_AXIS_HEIGHT,
    CHECK_AXIS_SLOPE,
    CHECK_AXIS_LENGTH,
    CHECK_AXIS_ANGLE,   /* degrees between the ray and the view axis */
    CHECK_AXIS_SETTING, /* the first of an engine's own settings */
    CHECK_MAX_AXES = CHECK_AXIS_SETTING + CHECK_MAX_SETTINGS
} check_axis_index;

typedef struct {
    const char *name;
    double least, most; /* what the parameter can be */
    double low, high;   /* equal if it is fixed; NaN if it is left to an engine's defaults */
    bool chosen;        /* by the user */
} check_axis;

typedef struct {
    check_axis axes[CHECK_MAX_AXES];
    size_t axis_count;
    double units_per_metre, planet_radius;
    double near_plane; /* no surface is nearer in view depth, unless its ray is shorter */
    int32_t up_axis;   /* 0, 1 or 2 for X, Y or Z */
    float up_sign;
} check_space;

typedef struct {
    double values[CHECK_MAX_AXES];
    double heading;   /* radians about the up axis, which correct fog ignores */
    double across[2]; /* how far the eye is moved along the two other axes */
} check_point;

/* The default ranges, with Y up, for scenes whose unit is 1 / `units_per_metre` metres. */
check_space check_space_default(double units_per_metre);

/* The index of the axis with this name, or -1. */
int check_space_find(const check_space *space, const char *name);

/* Bounds an axis as the user asked, or fixes it if `low` is `high`. */
bool check_space_bound(check_space *space, size_t axis, double low, double high, io_error *error);

static inline bool check_axis_is_swept(check_axis axis) {
    return axis.low < axis.high;
}

/* Rounds the point's values to float. They need not lie within the bounds. */
check_probe check_space_probe(const check_space *space, const check_point *point);

#endif
