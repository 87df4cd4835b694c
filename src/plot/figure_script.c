#include "plot/figure_script.h"

#include "check/heat.h"

#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Every byte is an octal escape, so no quote, backtick or @ reaches gnuplot's scanner. */
int check_script_string(FILE *script, const char *text, size_t width) {
    json_t *as_utf8 = json_string(text);
    int lines = 1;
    fputc('"', script);
    for (const char *c = text, *line = text; *c != '\0'; c++) {
        unsigned byte = (unsigned char)*c;
        byte = byte < ' ' ? ' ' : byte > '~' && as_utf8 == NULL ? '?' : byte;
        if (width > 0 && byte == ' ' && (size_t)(c + 1 - line) + strcspn(c + 1, " ") > width) {
            byte = '\n';
            line = c + 1;
            lines++;
        }
        /* gnuplot leaves "&#" and "]]>" unescaped in SVG. An invisible word joiner parts them. */
        const bool is_markup =
            c > text && ((c[-1] == '&' && *c == '#') || (c[-1] == ']' && *c == '>'));
        fprintf(script, "%s\\%03o", is_markup ? "\\342\\201\\240" : "", byte);
    }
    fputc('"', script);
    json_decref(as_utf8);
    return lines;
}

typedef struct {
    FILE *script;
    const char *name;
    const check_figure_axis *axis;
    int most;
    bool has_labels;
    double taken; /* a position that has a label already, or NaN */
} tics;

static void write_tic(const tics *self, double value, bool with_exponent) {
    const double position = check_figure_position(self->axis, value);
    if (position < -1e-6 || position > 1 + 1e-6 ||
        fabs(position - self->taken) < 0.3 / self->most) {
        return;
    }
    fprintf(self->script, "set %stics add ('", self->name);
    if (self->has_labels && with_exponent && value != 0) {
        const double exponent = floor(log10(fabs(value)) + 1e-9);
        fprintf(self->script, "%.7ge%.0f", value / pow(10, exponent), exponent);
    } else if (self->has_labels) {
        fprintf(self->script, "%.7g", value + 0.0);
    }
    fprintf(self->script, "' %.6f)\n", fmax(0, fmin(position, 1)));
}

static void write_even_tics(const tics *self) {
    const double low = self->axis->low, high = self->axis->high;
    const double least_step = fabs(high - low) / self->most;
    const double decade = pow(10, floor(log10(least_step))), ratio = least_step / decade;
    const double step = decade * (ratio <= 1.001   ? 1
                                  : ratio <= 2.001 ? 2
                                  : ratio <= 5.001 ? 5
                                                   : 10);
    const double first = floor(fmin(low, high) / step), size = fmax(fabs(low), fabs(high));
    for (int i = 0; i <= self->most + 1; i++) {
        write_tic(self, (first + i) * step, (step < 1e-4 && size < 0.01) || step > 1e5);
    }
}

static void write_decade_tics(const tics *self) {
    const check_figure_axis *axis = self->axis;
    const bool is_signed = axis->scale == CHECK_SCALE_SIGNED_LOG;
    const int top = (int)floor(log10(fmax(fabs(axis->low), axis->high)) + 1e-9);
    const int bottom = (int)floor(log10(is_signed ? axis->knee : axis->low) + 1e-9);
    const int sides = axis->low < 0 && axis->high > 0 ? 2 : 1;
    const int step = (int)fmax(1, ceil((double)(sides * (top - bottom)) / self->most));
    /* Close to the knee, labels would run into that of zero. */
    const int last = is_signed ? bottom + (step + 1) / 2 : bottom;
    for (int exponent = top; exponent >= last; exponent -= step) {
        const double value = pow(10, exponent);
        const bool with_exponent = exponent < -2 || exponent > 3;
        write_tic(self, value, with_exponent);
        if (is_signed) {
            write_tic(self, -value, with_exponent);
        } else if (3 * log10(axis->high / axis->low) <= self->most) {
            write_tic(self, 2 * value, with_exponent);
            write_tic(self, 5 * value, with_exponent);
        }
    }
    if (is_signed) {
        write_tic(self, 0, false);
    }
}

void check_script_tics(FILE *script, const char *name, const check_figure_axis *axis, int most,
                       bool has_labels, double taken) {
    const tics self = {script, name, axis, most, has_labels, taken};
    fprintf(script, "set %stics ('' -9)\n", name);
    if (axis->scale == CHECK_SCALE_LINEAR ||
        (axis->scale == CHECK_SCALE_LOG && axis->high < 10 * axis->low)) {
        write_even_tics(&self);
    } else {
        write_decade_tics(&self);
    }
}

/* What lies beyond an axis is drawn at its edge, so that an error of zero stays in sight. */
static double clamped_position(const check_figure_axis *axis, double value) {
    return isnan(value) ? NAN : fmin(fmax(check_figure_position(axis, value), 0), 1);
}

static size_t cell_of(double position, size_t cells) {
    return (size_t)lround(position * (double)(cells - 1));
}

/* An endless ray counts as lying at the end of the axis. */
static bool is_on(const check_figure_axis *axis, double value) {
    return isinf(value) || fabs(check_figure_position(axis, value) - 0.5) <= 0.500001;
}

/* Of dots that would hide each other, only one is written. */
enum { DOT_COLUMNS = 160, DOT_ROWS = 100 };

static void write_curve(FILE *script, const check_figure *figure, const check_panel *panel,
                        const check_series *series) {
    bool is_taken[DOT_COLUMNS][DOT_ROWS] = {{false}};
    for (size_t i = 0; i < series->count; i++) {
        const check_figure_point *point = &series->points[i];
        const double x = clamped_position(&panel->x, point->x);
        const double y = clamped_position(&panel->value, check_figure_shown(figure, point));
        if (series->style == CHECK_STYLE_DOTS) {
            if (isnan(y) || !is_on(&panel->x, point->x) ||
                is_taken[cell_of(x, DOT_COLUMNS)][cell_of(y, DOT_ROWS)]) {
                continue;
            }
            is_taken[cell_of(x, DOT_COLUMNS)][cell_of(y, DOT_ROWS)] = true;
        }
        fprintf(script, "%.4f %.4f %.4f\n", x, y, clamped_position(&panel->value, point->exact));
    }
}

static size_t write_nan_spans(FILE *script, const check_panel *panel, const check_series *series) {
    enum { COLUMNS = 201 };
    bool has_nan[COLUMNS + 1] = {false};
    for (size_t i = 0; i < series->count; i++) {
        const check_figure_point *point = &series->points[i];
        if (!isfinite(point->error) && is_on(&panel->x, point->x)) {
            has_nan[cell_of(clamped_position(&panel->x, point->x), COLUMNS)] = true;
        }
    }
    size_t spans = 0;
    for (int first = 0, end = 0; first < COLUMNS; first = ++end) {
        while (has_nan[end]) {
            end++;
        }
        if (end > first) {
            fprintf(script, "%.4f %.4f\n", fmax((first - 0.5) / (COLUMNS - 1), 0),
                    fmin((end - 0.5) / (COLUMNS - 1), 1));
            spans++;
        }
    }
    return spans;
}

static bool same_exact_values(const check_series *a, const check_series *b) {
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++) {
        same = fabs(a->points[i].exact - b->points[i].exact) < 1e-4;
    }
    return same;
}

/* A line with exact values shares the reference of the first that has the same ones. */
check_key check_key_of(const check_figure *figure, const check_panel *panel) {
    static const char *const styles[] = {"line", "dots", "envelope"};
    const size_t count = panel->series_count;
    check_key key = {.count = count};
    for (size_t i = 0; i < count; i++) {
        const check_series *series = &panel->series[i];
        key.entries[i] = (check_key_entry){.style = styles[series->style], .series = i};
        snprintf(key.entries[i].text, sizeof key.entries[i].text, "%s", series->name);
        if (!figure->shows_results || series->style != CHECK_STYLE_LINE || series->count == 0 ||
            isnan(series->points[0].exact)) {
            continue;
        }
        check_key_entry *entry = &key.entries[count];
        while (entry < key.entries + key.count &&
               !same_exact_values(series, &panel->series[entry->series])) {
            entry++;
        }
        if (entry == key.entries + key.count) {
            key.entries[key.count++] = (check_key_entry){"exact for", "reference", i};
        }
        const size_t used = strlen(entry->text);
        snprintf(entry->text + used, sizeof entry->text - used, "%s %s",
                 entry->series < i ? "," : "", series->name);
    }
    if (key.count == count + 1) {
        key.entries[count].text[strlen("exact")] = '\0';
    }
    return key;
}

void check_script_curves(FILE *script, const check_figure *figure, const check_panel *panel) {
    const check_key key = check_key_of(figure, panel);
    fprintf(script, "count = %zu; entries = %zu\n", panel->series_count, key.count);
    fputs(
        "array name[entries]; array style[entries]; array series[entries]; array has_nan[count]\n",
        script);
    for (size_t i = 1; i <= key.count; i++) {
        const check_key_entry *entry = &key.entries[i - 1];
        fprintf(script, "style[%zu] = '%s'; series[%zu] = %zu; name[%zu] = ", i, entry->style, i,
                entry->series + 1, i);
        check_script_string(script, entry->text, 0);
        fputc('\n', script);
    }
    for (size_t i = 1; i <= panel->series_count; i++) {
        const check_series *series = &panel->series[i - 1];
        fprintf(script, "$curve%zu << END\n", i);
        write_curve(script, figure, panel, series);
        fprintf(script, "END\n$nan%zu << END\n", i);
        const size_t spans = write_nan_spans(script, panel, series);
        fprintf(script, "END\nhas_nan[%zu] = %d\n", i, spans > 0);
    }
}

static double *cell_under(double *colors, const check_panel *panel,
                          const check_figure_point *point) {
    return &colors[cell_of(clamped_position(&panel->y, point->y), panel->rows) * panel->columns +
                   cell_of(clamped_position(&panel->x, point->x), panel->columns)];
}

void check_script_map(FILE *script, const check_figure *figure, const check_panel *panel) {
    enum { NOT_A_NUMBER = 2, SILHOUETTE = 3 };
    const size_t columns = panel->columns, cells = columns * panel->rows;
    double *colors = calloc(cells, sizeof *colors); /* 1 more than the position; 0 is empty */
    for (size_t s = 0; colors != NULL && s < panel->series_count; s++) {
        for (size_t i = 0; i < panel->series[s].count; i++) {
            const check_figure_point *point = &panel->series[s].points[i];
            if (is_on(&panel->x, point->x) && is_on(&panel->y, point->y)) {
                const double color =
                    clamped_position(&panel->value, check_figure_shown(figure, point));
                double *cell = cell_under(colors, panel, point);
                *cell = fmax(*cell, 1 + (s > 0 ? SILHOUETTE : isnan(color) ? NOT_A_NUMBER : color));
            }
        }
    }
    fprintf(script, "heat = '#%06x #%06x #%06x #%06x #%06x #%06x #%06x'; has_silhouettes = %d\n",
            check_heat.within[0], check_heat.within[1], check_heat.past[0], check_heat.past[1],
            check_heat.past[2], check_heat.nan, check_heat.silhouette,
            figure->panels[0].series_count > 1);
    fprintf(script, "columns = %zu; rows = %zu\n$map << END\n", columns, panel->rows);
    for (size_t i = 0; colors != NULL && i < cells; i++) {
        fprintf(script, "%.3f%c", colors[i] - 1, (i + 1) % columns == 0 ? '\n' : ' ');
    }
    fputs("END\n", script);
    free(colors);
}
