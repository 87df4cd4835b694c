#include "plot/figure.h"

#include "base/csv.h"

#include <math.h>
#include <stdlib.h>

static double stretch(const check_figure_axis *axis, double value) {
    return axis->scale == CHECK_SCALE_LINEAR ? value
           : axis->scale == CHECK_SCALE_LOG  ? log(value)
                                             : asinh(value / axis->knee);
}

double check_figure_position(const check_figure_axis *axis, double value) {
    const double low = stretch(axis, axis->low);
    return (stretch(axis, value) - low) / (stretch(axis, axis->high) - low);
}

double check_figure_value(const check_figure_axis *axis, double position) {
    if (position == 0 || position == 1) {
        return position == 0 ? axis->low : axis->high;
    }
    const double stretched =
        (1 - position) * stretch(axis, axis->low) + position * stretch(axis, axis->high);
    return axis->scale == CHECK_SCALE_LINEAR ? stretched
           : axis->scale == CHECK_SCALE_LOG  ? exp(stretched)
                                             : axis->knee * sinh(stretched);
}

check_panel *check_figure_add_panel(check_figure *figure, check_panel panel) {
    figure->panels[figure->panel_count] = panel;
    return &figure->panels[figure->panel_count++];
}

check_series *check_figure_add_series(check_panel *panel, const char *name, check_style style) {
    panel->series[panel->series_count] = (check_series){.name = name, .style = style};
    return &panel->series[panel->series_count++];
}

void check_figure_add_point(check_figure *figure, check_series *series, check_figure_point point) {
    if (series->count == series->capacity) {
        const size_t capacity = 2 * series->capacity + 512;
        check_figure_point *points = reallocarray(series->points, capacity, sizeof *points);
        if (points == NULL) {
            figure->is_incomplete = true;
            return;
        }
        series->points = points;
        series->capacity = capacity;
    }
    series->points[series->count++] = point;
}

void check_figure_free(check_figure *figure) {
    for (size_t i = 0; i < figure->panel_count; i++) {
        for (size_t j = 0; j < figure->panels[i].series_count; j++) {
            free(figure->panels[i].series[j].points);
        }
    }
    figure->panel_count = 0;
}

double check_figure_shown(const check_figure *figure, const check_figure_point *point) {
    return !isfinite(point->error) ? NAN : figure->shows_results ? point->result : point->error;
}

static void write_number(FILE *file, double value) {
    fprintf(file, ",%.9g", isnan(value) ? NAN : value);
}

static void write_series(const check_figure *figure, const check_panel *panel,
                         const check_series *series, FILE *file) {
    char name[1024];
    const bool has_prefix = panel->title != NULL && panel->title != series->name;
    snprintf(name, sizeof name, "%s%s%s", has_prefix ? panel->title : "", has_prefix ? ": " : "",
             series->name);
    for (size_t i = 0; i < series->count; i++) {
        const check_figure_point *point = &series->points[i];
        io_csv_write_text(file, name);
        write_number(file, point->x);
        if (figure->y_name != NULL) {
            write_number(file, point->y);
        }
        if (figure->result_name != NULL) {
            write_number(file, point->result);
            write_number(file, point->exact);
        }
        write_number(file, point->error);
        fputc('\n', file);
    }
}

void check_figure_write_csv(const check_figure *figure, FILE *file) {
    fprintf(file, CHECK_FIGURE_FIRST_HEADING "%s,", figure->x_name);
    if (figure->y_name != NULL) {
        fprintf(file, "%s,", figure->y_name);
    }
    if (figure->result_name != NULL) {
        fprintf(file, "%s,exact,", figure->result_name);
    }
    fputs("error\n", file);
    for (size_t i = 0; i < figure->panel_count; i++) {
        const check_panel *panel = &figure->panels[i];
        for (size_t j = 0; j < panel->series_count; j++) {
            write_series(figure, panel, &panel->series[j], file);
        }
    }
}
