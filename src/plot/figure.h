/* The data of a plot: panels of curves or heat maps. It is saved as CSV and drawn by gnuplot. */
#ifndef FOGMATH_PLOT_FIGURE_H
#define FOGMATH_PLOT_FIGURE_H

#include "base/error.h"

#include <limits.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

typedef enum {
    CHECK_SCALE_LINEAR,
    CHECK_SCALE_LOG,
    CHECK_SCALE_SIGNED_LOG /* logarithmic on both sides of zero, down to the axis's `knee` */
} check_scale;

typedef struct {
    char label[128]; /* with its unit */
    double low, high, knee;
    check_scale scale;
} check_figure_axis;

/* Where a value lies along an axis, from 0 at `low` to 1 at `high`; and the inverse. */
double check_figure_position(const check_figure_axis *axis, double value);
double check_figure_value(const check_figure_axis *axis, double position);

/* `y` is for heat maps only. An `error` that is not finite is drawn as NaN. */
typedef struct {
    double x, y, result, exact, error;
} check_figure_point;

typedef enum {
    CHECK_STYLE_LINE,
    CHECK_STYLE_DOTS,
    CHECK_STYLE_ENVELOPE /* the area under the line, in grey */
} check_style;

typedef struct {
    const char *name;
    check_style style;
    check_figure_point *points;
    size_t count, capacity;
} check_series;

enum { CHECK_MAX_PANELS = 24, CHECK_MAX_SERIES = 24 };

/* With `columns` and `rows`, a heat map of its first series, where each cell shows its worst point.
 * A second series marks silhouettes. */
typedef struct {
    const char *title; /* or NULL */
    check_figure_axis x, y;
    check_figure_axis value; /* the height of a curve, or the colour of a cell */
    size_t columns, rows;
    double aspect;    /* height over width, or 0 for any */
    double threshold; /* marked on `value`, unless its label is empty */
    char threshold_label[64];
    check_series series[CHECK_MAX_SERIES];
    size_t series_count;
} check_panel;

/* Zeros give the usual look. */
typedef struct {
    int32_t width, height; /* in pixels; with no height, that follows from the width */
    bool is_physical;  /* a pixel is 1/120 inch, so that text is 8 points, and a PNG has 300 to the
                          inch */
    bool is_for_paper; /* black text, where the usual grey suits dark pages too */
} check_look;

/* Takes WIDTH[xHEIGHT][px|in|cm|mm|pt]. */
bool check_look_set_size(check_look *look, const char *size, io_error *error);

/* Start from all zeros. Names and titles must outlive the figure, and may hold any text. */
typedef struct {
    char title[512], note[1024];
    /* CSV headings. Without `y_name` that column is left out, and without `result_name` so are the
     * result and the exact value. */
    const char *x_name, *y_name, *result_name;
    check_look look;
    bool shows_results; /* in place of errors */
    check_panel panels[CHECK_MAX_PANELS];
    size_t panel_count;
    bool is_incomplete; /* memory ran out */
} check_figure;

/* The caller keeps within the limits above. */
check_panel *check_figure_add_panel(check_figure *figure, check_panel panel);
check_series *check_figure_add_series(check_panel *panel, const char *name, check_style style);
void check_figure_add_point(check_figure *figure, check_series *series, check_figure_point point);
void check_figure_free(check_figure *figure);

/* The number that the figure shows for a point, or NaN. */
double check_figure_shown(const check_figure *figure, const check_figure_point *point);

#define CHECK_FIGURE_FIRST_HEADING "series,"
void check_figure_write_csv(const check_figure *figure, FILE *file);

/* `format` is "svg", "png" or "pdf". */
bool check_figure_draw(const check_figure *figure, const char *format, FILE *file, io_error *error);

/* The format that the extension of `path` names: one of those above, or "csv"; or else NULL. */
const char *check_figure_format(const char *path, io_error *error);

/* Writes the data to `data_path`, which it chooses beside `path`, and then draws the picture. A CSV
 * file that holds anything but a plot is never replaced. */
bool check_figure_save(const check_figure *figure, const char *path, char data_path[PATH_MAX],
                       io_error *error);

#endif
