#include "check/space.h"

#include <float.h>
#include <math.h>
#include <string.h>

check_space check_space_default(double units_per_metre) {
    const double metre = units_per_metre;
    return (check_space){
        .axes =
            {
                [CHECK_AXIS_DENSITY] = {"density", 0, FLT_MAX, 1e-5 / metre, 1 / metre, false},
                [CHECK_AXIS_FALLOFF] = {"falloff", -FLT_MAX, FLT_MAX, 0, 1 / metre, false},
                [CHECK_AXIS_BASE] = {"base", -FLT_MAX, FLT_MAX, -1e3 * metre, 1e3 * metre, false},
                [CHECK_AXIS_START] = {"start", -FLT_MAX, FLT_MAX, 0, 0, false},
                [CHECK_AXIS_END] = {"end", -FLT_MAX, FLT_MAX, 0, 0, false},
                [CHECK_AXIS_HEIGHT] = {"height", -FLT_MAX, FLT_MAX, -1e4 * metre, 1e4 * metre,
                                       false},
                [CHECK_AXIS_SLOPE] = {"slope", -1, 1, -1, 1, false},
                [CHECK_AXIS_LENGTH] = {"length", 0, INFINITY, 0.1 * metre, 1e5 * metre, false},
                /* The corner of a 16:9 view that is 60 degrees high. */
                [CHECK_AXIS_ANGLE] = {"angle", 0, 89.9, 0, 50, false},
            },
        .axis_count = CHECK_AXIS_SETTING,
        .units_per_metre = units_per_metre,
        .planet_radius = INFINITY,
        .up_axis = 1,
        .up_sign = 1,
    };
}

int check_space_find(const check_space *space, const char *name) {
    for (size_t i = 0; i < space->axis_count; i++) {
        if (strcmp(space->axes[i].name, name) == 0) {
            return (int)i;
        }
    }
    return -1;
}

bool check_space_bound(check_space *space, size_t axis, double low, double high, io_error *error) {
    check_axis *bounded = &space->axes[axis];
    if (low > high) {
        return io_fail(error, "the range of %s runs backward, from %g to %g", bounded->name, low,
                       high);
    }
    if (low < bounded->least || high > bounded->most) {
        return io_fail(error, "%s must be from %g to %g", bounded->name, bounded->least,
                       bounded->most);
    }
    if (low < high && (low < -FLT_MAX || high > FLT_MAX)) {
        return io_fail(error, "the range of %s must be finite", bounded->name);
    }
    bounded->low = low;
    bounded->high = high;
    bounded->chosen = true;
    return true;
}

/* The vector with the part `up` along the up axis, and `across` toward `heading`. */
static fog_vec3 oriented(const check_space *space, double up, double across, double heading) {
    float parts[3];
    parts[space->up_axis] = space->up_sign * (float)up;
    parts[(space->up_axis + 1) % 3] = (float)(across * cos(heading));
    parts[(space->up_axis + 2) % 3] = (float)(across * sin(heading));
    return (fog_vec3){parts[0], parts[1], parts[2]};
}

check_probe check_space_probe(const check_space *space, const check_point *point) {
    double value[CHECK_MAX_AXES] = {0};
    for (size_t i = 0; i < space->axis_count; i++) {
        value[i] = (float)point->values[i];
    }
    const double height = value[CHECK_AXIS_HEIGHT];
    const double slope = value[CHECK_AXIS_SLOPE];
    const double length = value[CHECK_AXIS_LENGTH];
    const double run = sqrt(fmax((1 - slope) * (1 + slope), 0));
    /* The eye stands off the origin, so that measuring from the origin shows as an error. On a
     * planet it stands right above, where up is still the up axis. */
    const double eye_offset = isinf(space->planet_radius) ? 10 * space->units_per_metre : 0;
    check_probe probe = {
        .density = value[CHECK_AXIS_DENSITY],
        .falloff = value[CHECK_AXIS_FALLOFF],
        .base = value[CHECK_AXIS_BASE],
        .start = value[CHECK_AXIS_START],
        .end = value[CHECK_AXIS_END],
        .height = height,
        .slope = slope,
        .ray_length = length,
        .view_depth = (float)fmax(length * cos(value[CHECK_AXIS_ANGLE] * M_PI / 180),
                                  fmin(space->near_plane, length)),
        .eye = oriented(space, height, eye_offset, 1 + 3 * point->heading),
        .direction = oriented(space, slope, run, point->heading),
        .planet_radius = space->planet_radius,
    };
    const fog_vec3 moved = oriented(space, 0, hypot(point->across[0], point->across[1]),
                                    atan2(point->across[1], point->across[0]));
    probe.eye = (fog_vec3){probe.eye.x + moved.x, probe.eye.y + moved.y, probe.eye.z + moved.z};
    memcpy(probe.settings, &value[CHECK_AXIS_SETTING], sizeof probe.settings);
    return probe;
}
