#include "plot/plot_axis.h"

#include "base/number.h"

#include <stdlib.h>
#include <string.h>

/* In metres: the power of length in each parameter's unit, its value in an ordinary scene, and the
 * range that shows it best. */
static const struct {
    int dimension;
    double ordinary, low, high;
} parameters[CHECK_AXIS_SETTING] = {
    [CHECK_AXIS_DENSITY] = {-1, 0.02, 1e-4, 1}, [CHECK_AXIS_FALLOFF] = {-1, 0.1, 1e-4, 1},
    [CHECK_AXIS_BASE] = {1, 0, -50, 50},        [CHECK_AXIS_START] = {1, 0, 0, 100},
    [CHECK_AXIS_END] = {1, 0, 100, 1000},       [CHECK_AXIS_HEIGHT] = {1, 2, -20, 200},
    [CHECK_AXIS_SLOPE] = {0, 0.1, -1, 1},       [CHECK_AXIS_LENGTH] = {1, 100, 0.1, 1e4},
    [CHECK_AXIS_ANGLE] = {0, 30, 0, 50}};

static double metre_power(const check_plot_subject *subject, size_t index) {
    const int dimension = index < CHECK_AXIS_SETTING ? parameters[index].dimension : 0;
    return pow(subject->target.space.units_per_metre, dimension);
}

/* What a number in the plot is multiplied by to be in the subject's unit. */
static double conversion(const check_plot_scene *scene, size_t subject, size_t index) {
    return scene->converts_units ? metre_power(&scene->subjects[subject], index) : 1;
}

static double within(check_axis axis, double value) {
    return check_axis_is_swept(axis) ? fmin(fmax(value, axis.low), axis.high) : axis.low;
}

io_scene check_plot_from_metres(io_scene scene, double units_per_metre) {
    double *const lengths[] = {&scene.base,   &scene.start,      &scene.end,          &scene.height,
                               &scene.length, &scene.near_plane, &scene.far_plane,    &scene.eye[0],
                               &scene.eye[1], &scene.eye[2],     &scene.planet_radius};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        *lengths[i] *= units_per_metre;
    }
    scene.density /= units_per_metre;
    scene.falloff /= units_per_metre;
    for (size_t i = 0; i < scene.layer_count; i++) {
        scene.layers[i].density /= units_per_metre;
        scene.layers[i].falloff /= units_per_metre;
        scene.layers[i].base *= units_per_metre;
    }
    return scene;
}

void check_plot_scene_init(check_plot_scene *scene, check_plot_subject *subjects, size_t count) {
    *scene = (check_plot_scene){.subjects = subjects, .count = count};
    const double first_metre = subjects[0].target.space.units_per_metre;
    for (size_t s = 1; s < count; s++) {
        scene->converts_units |= subjects[s].target.space.units_per_metre != first_metre;
    }
    scene->unit =
        scene->converts_units || first_metre == 1 ? "m" : subjects[0].target.setup.engine->unit;
    for (size_t s = 0; s < count; s++) {
        check_target *target = &subjects[s].target;
        double *held = scene->held[s].values;
        for (size_t i = 0; i < target->space.axis_count; i++) {
            const double above = i == CHECK_AXIS_HEIGHT ? held[CHECK_AXIS_BASE] : 0;
            held[i] = within(
                target->space.axes[i],
                i < CHECK_AXIS_SETTING
                    ? (isnan(above) ? 0 : above) +
                          parameters[i].ordinary * metre_power(&subjects[s], i)
                    : target->setup.settings.values[target->parameters[i - CHECK_AXIS_SETTING]]);
        }
    }
}

void check_plot_scene_hold(check_plot_scene *scene, size_t source, const check_point *point) {
    for (size_t i = 0; i < CHECK_AXIS_SETTING; i++) {
        char rounded[32];
        snprintf(rounded, sizeof rounded, "%.3g", point->values[i] / conversion(scene, source, i));
        for (size_t s = 0; s < scene->count && !isnan(point->values[i]); s++) {
            scene->held[s].values[i] = within(scene->subjects[s].target.space.axes[i],
                                              strtod(rounded, NULL) * conversion(scene, s, i));
        }
    }
}

static void write_unit(const check_plot_scene *scene, size_t index, char unit[32]) {
    const check_target *first = &scene->subjects[0].target;
    if (index >= CHECK_AXIS_SETTING) {
        const int parameter = first->parameters[index - CHECK_AXIS_SETTING];
        snprintf(unit, 32, "%s", first->setup.engine->parameters[parameter].unit);
    } else {
        const int dimension = parameters[index].dimension;
        snprintf(unit, 32, "%s%s", dimension < 0 ? "per " : "",
                 dimension != 0              ? scene->unit
                 : index == CHECK_AXIS_ANGLE ? "degrees"
                                             : "");
    }
}

/* The held value as the first subject that has one sees it, or NaN. */
static double held_value(const check_plot_scene *scene, size_t index) {
    double value = NAN;
    for (size_t s = 0; s < scene->count && isnan(value); s++) {
        if (scene->subjects[s].rows == NULL) {
            value = scene->held[s].values[index] / conversion(scene, s, index);
        }
    }
    return value;
}

static bool has_own_settings(const check_plot_scene *scene) {
    bool found = false;
    for (size_t s = 0; s < scene->count; s++) {
        const engine_model *engine = scene->subjects[s].target.setup.engine;
        found |= engine != NULL && !engine->follows_flags;
    }
    return found;
}

void check_plot_scene_describe(const check_plot_scene *scene, const check_plot_axis *x,
                               const check_plot_axis *y, char *text, size_t capacity) {
    FILE *out = fmemopen(text, capacity - 1, "w");
    const char *before = "At ";
    for (size_t i = 0; i < CHECK_AXIS_SETTING; i++) {
        const double value = held_value(scene, i);
        const bool is_on_axis = i == x->indices[0] || (y != NULL && i == y->indices[0]);
        if (!is_on_axis && !isnan(value) && (value != 0 || i >= CHECK_AXIS_HEIGHT)) {
            char unit[32];
            write_unit(scene, i, unit);
            fprintf(out, "%s%s %g%s%s%s", before, scene->subjects[0].target.space.axes[i].name,
                    value, unit[0] != '\0' ? " " : "", unit,
                    i == CHECK_AXIS_ANGLE ? " off the view axis" : "");
            before = ", ";
        }
    }
    const check_target *first = &scene->subjects[0].target;
    const check_probe probe = check_space_probe(&first->space, &scene->held[0]);
    fputs(before[0] == ',' ? ". " : "", out);
    if (scene->count == 1) {
        fprintf(out, "The reference is %s.", check_target_reference(first, &probe));
    } else if (has_own_settings(scene)) {
        fputs("Each engine is compared with the fog that its own settings stand for.", out);
    }
    fclose(out);
}

static void span_of_rows(const check_plot_subject *subject, size_t index, check_figure_axis *axis) {
    axis->low = INFINITY;
    axis->high = -INFINITY;
    for (size_t i = 0; i < subject->row_count; i++) {
        const double value = subject->rows[i].values[index];
        axis->low = isfinite(value) ? fmin(axis->low, value) : axis->low;
        axis->high = isfinite(value) ? fmax(axis->high, value) : axis->high;
    }
}

static void choose_range(const check_plot_scene *scene, check_plot_axis *axis) {
    const check_plot_subject *first = &scene->subjects[0];
    const size_t index = axis->indices[0];
    const check_axis own = first->target.space.axes[index];
    check_figure_axis *drawn = &axis->drawn;
    if (check_axis_is_swept(own) && (own.chosen || index == CHECK_AXIS_ANGLE)) {
        drawn->low = own.low / conversion(scene, 0, index);
        drawn->high = own.high / conversion(scene, 0, index);
    } else if (first->rows != NULL) {
        span_of_rows(first, index, drawn);
    } else if (index < CHECK_AXIS_SETTING) {
        const double factor = metre_power(first, index) / conversion(scene, 0, index);
        drawn->low = parameters[index].low * factor;
        drawn->high = parameters[index].high * factor;
    } else {
        const int parameter = first->target.parameters[index - CHECK_AXIS_SETTING];
        drawn->low = first->target.setup.engine->parameters[parameter].low;
        drawn->high = first->target.setup.engine->parameters[parameter].high;
    }
    drawn->low = check_plot_axis_value(axis, drawn->low);
    drawn->high = check_plot_axis_value(axis, drawn->high);
    if (drawn->low == drawn->high) {
        drawn->high += fmax(fabs(drawn->high), 1);
    }
    drawn->scale =
        drawn->low > 0 && drawn->high >= 1000 * drawn->low ? CHECK_SCALE_LOG : CHECK_SCALE_LINEAR;
}

static bool parse_range(const check_plot_scene *scene, const char *text, check_plot_axis *axis,
                        io_error *error) {
    check_figure_axis *drawn = &axis->drawn;
    if (!number_parse_range(text, &drawn->low, &drawn->high, error)) {
        return false;
    }
    if (drawn->low == drawn->high) {
        return io_fail(error, "the range is empty");
    }
    if (axis->is_pitch && fmax(fabs(drawn->low), fabs(drawn->high)) > 90) {
        return io_fail(error, "pitch must be from -90 to 90");
    }
    check_space trial = scene->subjects[0].target.space;
    return check_space_bound(&trial, axis->indices[0],
                             check_plot_axis_parameter(scene, axis, 0, drawn->low),
                             check_plot_axis_parameter(scene, axis, 0, drawn->high), error);
}

static bool find_parameter(check_plot_scene *scene, const char *name, check_plot_axis *axis,
                           io_error *error) {
    axis->is_pitch = strcmp(name, "pitch") == 0;
    for (size_t s = 0; s < scene->count; s++) {
        check_target *target = &scene->subjects[s].target;
        /* An engine may have a setting with a fog flag's name, but an overlay needs one meaning. */
        const int shared = check_space_find(&target->space, axis->is_pitch ? "slope" : name);
        if (shared >= 0 && (scene->count > 1 || axis->is_pitch ||
                            check_axis_is_swept(target->space.axes[shared]))) {
            axis->indices[s] = (size_t)shared;
        } else if (!check_target_axis(target, name, &axis->indices[s], error)) {
            return io_fail(error, "%s, pitch", error->text);
        }
    }
    const size_t index = axis->indices[0];
    axis->name = axis->is_pitch ? "pitch" : scene->subjects[0].target.space.axes[index].name;
    char unit[32];
    write_unit(scene, axis->is_pitch ? CHECK_AXIS_ANGLE : index, unit);
    const char *words = index == CHECK_AXIS_HEIGHT   ? "camera height"
                        : index == CHECK_AXIS_LENGTH ? "ray length"
                        : index == CHECK_AXIS_ANGLE  ? "angle off the view axis"
                                                     : axis->name;
    const bool is_slope = index == CHECK_AXIS_SLOPE && !axis->is_pitch;
    snprintf(axis->drawn.label, sizeof axis->drawn.label, "%s (%s)", words,
             is_slope          ? "rise per unit length"
             : unit[0] != '\0' ? unit
                               : "no unit");
    return true;
}

static bool cut_suffix(char *text, const char *suffix) {
    char *last = strrchr(text, ':');
    const bool has_suffix = last != NULL && strcmp(last, suffix) == 0;
    if (has_suffix) {
        *last = '\0';
    }
    return has_suffix;
}

bool check_plot_axis_parse(check_plot_scene *scene, const char *text, check_plot_axis *axis,
                           io_error *error) {
    *axis = (check_plot_axis){.name = NULL};
    char copy[256], *range = copy;
    snprintf(copy, sizeof copy, "%s", text);
    const bool is_log = cut_suffix(copy, ":log"), is_linear = cut_suffix(copy, ":linear");
    const char *name = strsep(&range, "=");
    if (!find_parameter(scene, name, axis, error) ||
        (range != NULL && !parse_range(scene, range, axis, error))) {
        return io_fail(error, "the axis %s: %s", text, error->text);
    }
    check_figure_axis *drawn = &axis->drawn;
    if (range == NULL) {
        choose_range(scene, axis);
    }
    if (!(drawn->low < drawn->high)) {
        return io_fail(error, "the axis %s: the samples have no finite value of it", text);
    }
    if (is_log || is_linear) {
        drawn->scale = is_linear        ? CHECK_SCALE_LINEAR
                       : drawn->low > 0 ? CHECK_SCALE_LOG
                                        : CHECK_SCALE_SIGNED_LOG;
    }
    /* Slopes break code at sizes far below those of any other parameter. */
    drawn->knee =
        fmax(-drawn->low, drawn->high) * (axis->indices[0] == CHECK_AXIS_SLOPE ? 1e-9 : 1e-5);
    return true;
}

double check_plot_axis_parameter(const check_plot_scene *scene, const check_plot_axis *axis,
                                 size_t subject, double value) {
    return axis->is_pitch ? sin(value * M_PI / 180)
                          : value * conversion(scene, subject, axis->indices[subject]);
}

double check_plot_axis_value(const check_plot_axis *axis, double parameter) {
    return axis->is_pitch ? asin(parameter) * 180 / M_PI : parameter;
}
