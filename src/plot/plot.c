#include "plot/plot_axis.h"

#include <stdlib.h>
#include <string.h>

enum { CURVE_POINTS = 401, MAP_COLUMNS = 161, MAP_ROWS = 101, SEARCH_RAYS = 2048 };

/* The point nearest to zero is moved onto it, since that is where formulas divide by zero. */
static double grid_value(const check_figure_axis *axis, size_t index, size_t count) {
    const double steps = (double)(count - 1);
    const bool is_zero = axis->low < 0 && axis->high > 0 &&
                         round(check_figure_position(axis, 0) * steps) == (double)index;
    return is_zero ? 0 : check_figure_value(axis, (double)index / steps);
}

static check_figure_point compared(double x, double y, double transmittance, double exact) {
    return (check_figure_point){x, y, transmittance, exact, fabs(transmittance - exact)};
}

static double exact_at(const check_target *target, const check_probe *probe) {
    const check_medium medium = check_target_medium(target, probe);
    return check_medium_transmittance(&medium, check_probe_ray(probe));
}

static void trace_rows(check_figure *figure, check_series *series,
                       const check_plot_subject *subject, const check_plot_axis *x,
                       const check_plot_axis *y) {
    for (size_t i = 0; i < subject->row_count; i++) {
        const struct check_plot_row *row = &subject->rows[i];
        check_figure_add_point(
            figure, series,
            compared(check_plot_axis_value(x, row->values[x->indices[0]]),
                     y != NULL ? check_plot_axis_value(y, row->values[y->indices[0]]) : 0,
                     row->transmittance, row->exact));
    }
}

static check_status trace(check_figure *figure, check_series *series, const check_plot_scene *scene,
                          size_t s, const check_plot_axis *x, const check_plot_axis *y,
                          io_error *error) {
    if (scene->subjects[s].rows != NULL) {
        trace_rows(figure, series, &scene->subjects[s], x, y);
        return CHECK_STATUS_OK;
    }
    const check_target *target = &scene->subjects[s].target;
    const size_t columns = y != NULL ? MAP_COLUMNS : CURVE_POINTS;
    check_point point = scene->held[s];
    check_status status = CHECK_STATUS_OK;
    for (size_t row = 0; row < (y != NULL ? MAP_ROWS : 1) && status == CHECK_STATUS_OK; row++) {
        const double y_value = y != NULL ? grid_value(&y->drawn, row, MAP_ROWS) : 0;
        if (y != NULL) {
            point.values[y->indices[s]] = check_plot_axis_parameter(scene, y, s, y_value);
        }
        check_probe probes[CURVE_POINTS];
        double x_values[CURVE_POINTS];
        check_answer answers[CURVE_POINTS];
        for (size_t i = 0; i < columns; i++) {
            x_values[i] = grid_value(&x->drawn, i, columns);
            point.values[x->indices[s]] = check_plot_axis_parameter(scene, x, s, x_values[i]);
            probes[i] = check_space_probe(&target->space, &point);
        }
        status = target->subject.evaluate(target->subject.state, probes, columns, answers, error);
        for (size_t i = 0; i < columns && status == CHECK_STATUS_OK; i++) {
            check_figure_add_point(figure, series,
                                   compared(x_values[i], y_value, answers[i].transmittance[0],
                                            exact_at(target, &probes[i])));
        }
    }
    return status;
}

static double severity(double error) {
    return isnan(error) ? 1 : fmin(error, 1);
}

typedef struct {
    char text[64];
    double contrast; /* how much the error changes along the axis */
    double worst;
} candidate;

static void score(const check_series *series, const check_figure_axis *axis, candidate *result) {
    enum { BINS = 20 };
    double sums[BINS] = {0}, counts[BINS] = {0}, mean = 0;
    for (size_t i = 0; i < series->count; i++) {
        const double error = severity(series->points[i].error);
        const double position = check_figure_position(axis, series->points[i].x);
        const size_t bin = (size_t)fmin(fmax(position * BINS, 0), BINS - 1);
        sums[bin] += error;
        counts[bin]++;
        mean += error / (double)series->count;
        result->worst = fmax(result->worst, error);
    }
    for (size_t bin = 0; bin < BINS; bin++) {
        result->contrast += fabs(sums[bin] - mean * counts[bin]) / (double)series->count;
    }
}

/* Whether any subject sweeps the parameter that `text` starts with. */
static bool varies(const check_plot_scene *scene, const char *text) {
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(text, ":"), text);
    bool found = false;
    for (size_t s = 0; s < scene->count; s++) {
        const check_space *space = &scene->subjects[s].target.space;
        const int index = check_space_find(space, name);
        found |= index >= 0 && check_axis_is_swept(space->axes[index]);
    }
    return found;
}

/* The axis along which the error changes most. The first wins where none stands out. */
static check_status most_telling(check_figure *figure, check_plot_scene *scene, const char *taken,
                                 candidate *best, io_error *error) {
    static const char *const texts[] = {"length",  "slope",   "slope:log", "height", "angle",
                                        "falloff", "density", "base",      "start",  "end"};
    const check_space *space = &scene->subjects[0].target.space;
    const size_t shared = sizeof texts / sizeof *texts;
    const size_t count = shared + (scene->count == 1 ? space->axis_count - CHECK_AXIS_SETTING : 0);
    *best = (candidate){.text = "length", .contrast = -1};
    check_status status = CHECK_STATUS_OK;
    for (size_t i = 0; i < count && status == CHECK_STATUS_OK; i++) {
        candidate next = {.worst = 0};
        snprintf(next.text, sizeof next.text, "%s",
                 i < shared ? texts[i] : space->axes[CHECK_AXIS_SETTING + i - shared].name);
        check_plot_axis axis;
        io_error ignored;
        if (!varies(scene, next.text) ||
            !check_plot_axis_parse(scene, next.text, &axis, &ignored) ||
            strcmp(axis.name, taken) == 0) {
            continue;
        }
        for (size_t s = 0; s < scene->count && status == CHECK_STATUS_OK; s++) {
            check_series series = {.count = 0};
            status = trace(figure, &series, scene, s, &axis, NULL, error);
            score(&series, &axis.drawn, &next);
            free(series.points);
        }
        *best = next.contrast > best->contrast + 1e-6 ? next : *best;
    }
    return status;
}

/* Moves the held values to the worst of some random rays, if that is worse than `*worst`. */
static check_status hold_at_worst(check_plot_scene *scene, size_t s, double *worst,
                                  io_error *error) {
    const check_target *target = &scene->subjects[s].target;
    check_random random = {1};
    check_status status = CHECK_STATUS_OK;
    for (size_t done = 0; done < SEARCH_RAYS && status == CHECK_STATUS_OK; done += MAP_COLUMNS) {
        check_point points[MAP_COLUMNS];
        check_probe probes[MAP_COLUMNS];
        check_answer answers[MAP_COLUMNS];
        for (size_t i = 0; i < MAP_COLUMNS; i++) {
            points[i] = check_target_draw(target, &random);
            probes[i] = check_space_probe(&target->space, &points[i]);
        }
        status =
            target->subject.evaluate(target->subject.state, probes, MAP_COLUMNS, answers, error);
        for (size_t i = 0; i < MAP_COLUMNS && status == CHECK_STATUS_OK; i++) {
            const double miss =
                severity(fabs(answers[i].transmittance[0] - exact_at(target, &probes[i])));
            if (miss > *worst) {
                *worst = miss;
                check_plot_scene_hold(scene, s, &points[i]);
            }
        }
    }
    return status;
}

/* Tries the ordinary scene first, and looks further only if no error is visible there. */
static check_status choose_x(check_figure *figure, check_plot_scene *scene, const char *taken,
                             double tolerance, candidate *best, io_error *error) {
    check_status status = most_telling(figure, scene, taken, best, error);
    double worst = tolerance;
    for (size_t s = 0; s < scene->count && best->worst <= tolerance && status == CHECK_STATUS_OK;
         s++) {
        status = scene->subjects[s].rows == NULL ? hold_at_worst(scene, s, &worst, error) : status;
    }
    return status == CHECK_STATUS_OK && worst > tolerance
               ? most_telling(figure, scene, taken, best, error)
               : status;
}

static check_status add_panels(check_figure *figure, const check_plot_scene *scene,
                               const check_plot_request *request, const check_plot_axis *x,
                               const check_plot_axis *y, io_error *error) {
    check_panel *panel = NULL;
    check_status status = CHECK_STATUS_OK;
    for (size_t s = 0; s < scene->count && status == CHECK_STATUS_OK; s++) {
        const check_plot_subject *subject = &scene->subjects[s];
        const bool has_rows = subject->rows != NULL;
        if (panel == NULL || y != NULL) {
            panel = check_figure_add_panel(figure,
                                           check_plot_panel(request, "transmittance", y != NULL));
            panel->x = x->drawn;
        }
        if (y != NULL) {
            panel->title = subject->name;
            panel->y = y->drawn;
            /* Scattered rows need larger cells to fill them. */
            panel->columns = has_rows ? MAP_COLUMNS / 4 + 1 : MAP_COLUMNS;
            panel->rows = has_rows ? MAP_ROWS / 4 : MAP_ROWS;
        }
        check_series *series = check_figure_add_series(
            panel, subject->name, has_rows ? CHECK_STYLE_DOTS : CHECK_STYLE_LINE);
        status = trace(figure, series, scene, s, x, y, error);
    }
    return status;
}

static check_status choose_axes(check_figure *figure, check_plot_scene *scene,
                                const check_plot_request *request, check_plot_axis *x,
                                check_plot_axis *y, io_error *error) {
    if (y != NULL && !check_plot_axis_parse(scene, request->y, y, error)) {
        return CHECK_STATUS_BAD_INPUT;
    }
    candidate best;
    if (request->x == NULL) {
        const char *taken = y == NULL ? "" : y->is_pitch ? "slope" : y->name;
        const check_status status =
            choose_x(figure, scene, taken, request->tolerance, &best, error);
        if (status != CHECK_STATUS_OK) {
            return status;
        }
    }
    const bool chosen =
        check_plot_axis_parse(scene, request->x != NULL ? request->x : best.text, x, error) &&
        (y == NULL || x->indices[0] != y->indices[0] ||
         io_fail(error, "--x and --y both vary %s", x->name));
    return chosen ? CHECK_STATUS_OK : CHECK_STATUS_BAD_INPUT;
}

check_status check_plot_subjects(check_figure *figure, check_plot_subject *subjects, size_t count,
                                 const check_plot_request *request, io_error *error) {
    check_plot_scene scene;
    check_plot_scene_init(&scene, subjects, count);
    check_plot_axis x, y_axis, *y = request->y != NULL ? &y_axis : NULL;
    check_status status = choose_axes(figure, &scene, request, &x, y, error);
    if (status != CHECK_STATUS_OK) {
        return status;
    }
    snprintf(figure->title, sizeof figure->title, "%s by %s%s%s",
             request->shows_values ? "Transmittance" : "Error against the exact fog,", x.name,
             y != NULL ? " and " : "", y != NULL ? y->name : "");
    check_plot_scene_describe(&scene, &x, y, figure->note, sizeof figure->note);
    figure->x_name = x.name;
    figure->y_name = y != NULL ? y->name : NULL;
    figure->result_name = "transmittance";
    figure->shows_results = request->shows_values;
    status = add_panels(figure, &scene, request, &x, y, error);
    check_plot_fit_values(figure);
    return status;
}
