/* Lays a figure's panels out, and has gnuplot draw them. Sizes are in pixels. */
#include "base/embedded.h"
#include "base/process.h"
#include "plot/figure_script.h"

#include <errno.h>
#include <math.h>
#include <string.h>

enum { WIDTH = 880, LINE = 17, LETTER = 7, LEFT = 76, BELOW = 50, COLOR_BAR = 120 };

typedef struct {
    int columns, rows;
    int head;          /* for the title, the note, and the key */
    int gap;           /* between columns */
    int above, below;  /* each panel */
    int width, height; /* of each panel's frame */
    bool shares_x, shares_y;
} layout;

static bool is_map(const check_panel *panel) {
    return panel->columns > 0;
}

static const check_figure_axis *upright_axis(const check_panel *panel) {
    return is_map(panel) ? &panel->y : &panel->value;
}

static bool same_axis(const check_figure_axis *a, const check_figure_axis *b) {
    return a->low == b->low && a->high == b->high && strcmp(a->label, b->label) == 0;
}

static layout lay_out(const check_figure *figure) {
    const check_panel *first = &figure->panels[0];
    const int count = (int)figure->panel_count;
    layout page = {.columns = count > 9    ? 4
                              : count == 4 ? 2
                              : count > 3  ? 3
                                           : count,
                   .above = first->title != NULL ? LINE + 8 : 6,
                   .shares_x = true,
                   .shares_y = true};
    for (int i = 1; i < count; i++) {
        page.shares_x &= same_axis(&first->x, &figure->panels[i].x);
        page.shares_y &= same_axis(upright_axis(first), upright_axis(&figure->panels[i]));
    }
    page.rows = (count + page.columns - 1) / page.columns;
    page.gap = page.shares_y ? 34 : LEFT + 8;
    page.below = page.shares_x ? 6 : BELOW;
    const int right = is_map(first) ? COLOR_BAR : 24;
    page.width = (WIDTH - LEFT - right + page.gap) / page.columns - page.gap;
    page.height = page.rows > 1 ? page.width * 3 / 4 : page.columns > 1 ? 270 : 340;
    if (first->aspect > 0) {
        page.height = (int)fmin(fmax(page.width * first->aspect, 60), 1200);
    }
    return page;
}

static void write_script_file(FILE *script, const char *name) {
    fputs(io_embedded_text("plots/", name), script);
}

static int write_text(FILE *script, const char *variable, const char *text, size_t width) {
    fprintf(script, "%s = ", variable);
    const int lines = check_script_string(script, text != NULL ? text : "", width);
    fputc('\n', script);
    return lines;
}

/* The key lies in rows above a panel, and its entries are this far apart. */
static int key_step(const check_figure *figure) {
    size_t longest = 0;
    for (size_t p = 0; p < figure->panel_count; p++) {
        for (size_t i = 0; i < figure->panels[p].series_count; i++) {
            const size_t size = strlen(figure->panels[p].series[i].name);
            longest = size > longest ? size : longest;
        }
    }
    return (int)longest * LETTER + 42;
}

static int key_entries(const check_figure *figure) {
    size_t most = 0;
    for (size_t p = 0; p < figure->panel_count; p++) {
        most = figure->panels[p].series_count > most ? figure->panels[p].series_count : most;
    }
    return is_map(&figure->panels[0]) ? 0 : (int)most + figure->shows_results;
}

static bool shares_key(const check_figure *figure) {
    const check_panel *first = &figure->panels[0];
    bool same = true;
    for (size_t i = 1; i < figure->panel_count; i++) {
        same &= figure->panels[i].series_count == first->series_count;
        for (size_t j = 0; same && j < first->series_count; j++) {
            same = strcmp(figure->panels[i].series[j].name, first->series[j].name) == 0;
        }
    }
    return same;
}

static void write_axes(FILE *script, const check_panel *panel, const layout *page, bool labels_x,
                       bool labels_y) {
    write_text(script, "x_label", labels_x ? panel->x.label : "", 0);
    write_text(script, "y_label", labels_y ? upright_axis(panel)->label : "", 0);
    write_text(script, "value_label", panel->value.label, 0);
    write_text(script, "threshold_label", panel->threshold_label, 0);
    fprintf(script, "threshold = %.6f\n",
            panel->threshold_label[0] != '\0'
                ? check_figure_position(&panel->value, panel->threshold)
                : -1);
    check_script_tics(script, "x", &panel->x, (int)fmax(4, page->width / 60.0), labels_x);
    check_script_tics(script, "y", upright_axis(panel), (int)fmax(4, page->height / 30.0),
                      labels_y);
    if (is_map(panel)) {
        check_script_tics(script, "cb", &panel->value, 6, true);
    }
}

static void write_panel(FILE *script, const check_figure *figure, const layout *page, int index) {
    const check_panel *panel = &figure->panels[index];
    const int row = index / page->columns, column = index % page->columns;
    const int left = LEFT + column * (page->width + page->gap);
    const int top = page->head + row * (page->above + page->height + page->below) + page->above;
    fprintf(script, "left = %d; right = %d; top = %d; bottom = %d; is_first = %d\n", left,
            left + page->width, top, top + page->height, index == 0);
    write_text(script, "panel_title", panel->title, 0);
    write_axes(script, panel, page,
               !page->shares_x || index + page->columns >= (int)figure->panel_count,
               !page->shares_y || column == 0);
    (is_map(panel) ? check_script_map : check_script_curves)(script, figure, panel);
    write_script_file(script, "panel.gp");
    write_script_file(script, is_map(panel) ? "map.gp" : "curves.gp");
}

static void write_figure(FILE *script, const check_figure *figure, const char *format) {
    layout page = lay_out(figure);
    const int title_lines = write_text(script, "title", figure->title, (WIDTH - 30) / 9);
    const int note_lines = write_text(script, "note", figure->note, (WIDTH - 30) / LETTER);
    const int note_top = 12 + title_lines * (LINE + 5), key_top = note_top + note_lines * LINE + 4;
    const bool has_one_key = shares_key(figure);
    const int step = key_step(figure);
    const int key_columns =
        (int)fmax(1, floor((has_one_key ? WIDTH - LEFT : page.width + page.gap) / (double)step));
    const int key = (key_entries(figure) + key_columns - 1) / key_columns * (LINE + 1);
    page.head = key_top + (has_one_key ? key : 0) + 4;
    page.above += has_one_key ? 0 : key;
    const int height =
        page.head + page.rows * (page.above + page.height + page.below) + BELOW - page.below;
    fprintf(script, "format = '%s'; width = %d; height = %d; note_top = %d; head = %d\n", format,
            WIDTH, height, note_top, page.head + page.above);
    fprintf(script,
            "has_one_key = %d; key_top = %d; key_height = %d; key_columns = %d; key_step = %d\n",
            has_one_key, key_top, key, key_columns, step);
    write_script_file(script, "theme.gp");
    fputs("set multiplot\n", script);
    for (int i = 0; i < (int)figure->panel_count; i++) {
        write_panel(script, figure, &page, i);
    }
    fputs("unset multiplot\nunset output\n", script);
}

bool check_figure_draw(const check_figure *figure, const char *format, FILE *file,
                       io_error *error) {
    FILE *script = tmpfile();
    if (script == NULL) {
        return io_fail(error, "cannot make a temporary file: %s", strerror(errno));
    }
    write_figure(script, figure, format);
    const char *const arguments[] = {"gnuplot", "--default-settings", NULL};
    const int status = io_process_run(arguments, script, file, error);
    fclose(script);
    if (status < 0) {
        return io_fail(error, "%s (on Debian, install gnuplot-nox)", error->text);
    }
    return status == 0 || io_fail(error, "gnuplot failed with status %d", status);
}
