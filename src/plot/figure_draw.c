/* Lays a figure's panels out, and has gnuplot draw them. Sizes are in pixels. */
#include "base/embedded.h"
#include "base/process.h"
#include "plot/figure_script.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    USUAL_WIDTH = 880,
    LEAST_SIDE = 200,
    MOST_SIDE = 4000,
    LINE = 17,
    LETTER = 7,
    LEFT = 76,
    BELOW = 50,
    COLOR_BAR = 120
};

bool check_look_set_size(check_look *look, const char *size, io_error *error) {
    static const struct {
        const char *name;
        double pixels;
    } units[] = {{"", 1},           {"px", 1}, {"in", 120}, {"cm", 120 / 2.54}, {"mm", 120 / 25.4},
                 {"pt", 120 / 72.0}};
    char *rest;
    const double width = strtod(size, &rest);
    const bool has_height = *rest == 'x';
    const double height = has_height ? strtod(rest + 1, &rest) : width;
    for (size_t i = 0; i < sizeof units / sizeof *units; i++) {
        const double across = round(width * units[i].pixels),
                     down = round(height * units[i].pixels);
        if (strcmp(rest, units[i].name) != 0) {
            continue;
        }
        if (!(across >= LEAST_SIDE && across <= MOST_SIDE && down >= LEAST_SIDE / 2.0 &&
              down <= MOST_SIDE)) {
            return io_fail(error,
                           "--size %s must be from %dx%d to %dx%d pixels, at 120 to the inch", size,
                           LEAST_SIDE, LEAST_SIDE / 2, MOST_SIDE, MOST_SIDE);
        }
        look->width = (int32_t)across;
        look->height = has_height ? (int32_t)down : 0;
        look->is_physical = units[i].pixels != 1;
        return true;
    }
    return io_fail(
        error, "--size: '%s' is not WIDTH[xHEIGHT] with one of px, in, cm, mm or pt, as 12x8cm is",
        size);
}

typedef struct {
    int whole_width;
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
    const int right = is_map(first) ? COLOR_BAR : 24;
    page.whole_width = figure->look.width > 0 ? figure->look.width : USUAL_WIDTH;
    page.columns = (int)fmin(page.columns, fmax(1, (page.whole_width - LEFT - right) / 130.0));
    page.rows = (count + page.columns - 1) / page.columns;
    page.gap = page.shares_y ? 34 : LEFT + 8;
    page.below = page.shares_x ? 6 : BELOW;
    page.width = (page.whole_width - LEFT - right + page.gap) / page.columns - page.gap;
    page.height =
        page.rows > 1 ? page.width * 3 / 4
        : page.columns > 1
            ? 270
            : (int)fmin(page.width * 0.7, 340 * fmax(1, page.whole_width / (double)USUAL_WIDTH));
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

/* The key lies in rows above a panel. Returns the most entries that a panel has, and in `*step` how
 * far apart they are. */
static int measure_keys(const check_figure *figure, int *step) {
    size_t most = 0, longest = 0;
    for (size_t p = 0; p < figure->panel_count && !is_map(&figure->panels[p]); p++) {
        const check_key key = check_key_of(figure, &figure->panels[p]);
        most = key.count > most ? key.count : most;
        for (size_t i = 0; i < key.count; i++) {
            const size_t size = strlen(key.entries[i].text);
            longest = size > longest ? size : longest;
        }
    }
    *step = (int)longest * LETTER + 42;
    return (int)most;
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

/* An upright label goes on two lines where one would be much taller than its panel. */
static void write_upright(FILE *script, const char *variable, const char *text, int height) {
    const size_t room = (size_t)(height + 20) / LETTER, least = strlen(text) / 2 + 5;
    const int lines = write_text(script, variable, text, room > least ? room : least);
    fprintf(script, "%s_shift = %d\n", variable, (lines - 1) * LINE / 2);
}

/* A title that is too long, such as a path, keeps its end. */
static void write_panel_title(FILE *script, const char *title, int width) {
    const size_t room = (size_t)width / (LETTER + 1);
    char cut[MOST_SIDE];
    if (title != NULL && strlen(title) > room) {
        const char *tail = title + strlen(title) - room + 2;
        while ((*tail & 0xc0) == 0x80) {
            tail++;
        }
        snprintf(cut, sizeof cut, "...%s", tail);
        title = cut;
    }
    write_text(script, "panel_title", title, 0);
}

static void write_axes(FILE *script, const check_panel *panel, const layout *page, bool labels_x,
                       bool labels_y) {
    write_text(script, "x_label", labels_x ? panel->x.label : "", 0);
    write_upright(script, "y_label", labels_y ? upright_axis(panel)->label : "", page->height);
    write_upright(script, "value_label", panel->value.label, page->rows * page->height);
    write_text(script, "threshold_label", panel->threshold_label, 0);
    const double threshold = panel->threshold_label[0] != '\0'
                                 ? check_figure_position(&panel->value, panel->threshold)
                                 : -1;
    fprintf(script, "threshold = %.6f\n", threshold);
    check_script_tics(script, "x", &panel->x, (int)fmax(4, page->width / 60.0), labels_x, NAN);
    check_script_tics(script, "y", upright_axis(panel), (int)fmax(4, page->height / 30.0), labels_y,
                      NAN);
    if (is_map(panel)) {
        check_script_tics(script, "cb", &panel->value, page->rows * page->height > 240 ? 6 : 2,
                          true, threshold);
    }
}

static void write_panel(FILE *script, const check_figure *figure, const layout *page, int index) {
    const check_panel *panel = &figure->panels[index];
    const int row = index / page->columns, column = index % page->columns;
    const int left = LEFT + column * (page->width + page->gap);
    const int top = page->head + row * (page->above + page->height + page->below) + page->above;
    fprintf(script, "left = %d; right = %d; top = %d; bottom = %d; is_first = %d\n", left,
            left + page->width, top, top + page->height, index == 0);
    write_panel_title(script, panel->title,
                      page->columns > 1 ? page->width + page->gap : page->whole_width - LEFT);
    write_axes(script, panel, page,
               !page->shares_x || index + page->columns >= (int)figure->panel_count,
               !page->shares_y || column == 0);
    (is_map(panel) ? check_script_map : check_script_curves)(script, figure, panel);
    write_script_file(script, "panel.gp");
    write_script_file(script, is_map(panel) ? "map.gp" : "curves.gp");
}

/* Shares out what a height of the user's leaves. A map of a frame keeps its shape. */
static void fit_height(layout *page, const check_figure *figure) {
    const int room = (figure->look.height - page->head - BELOW + page->below) / page->rows -
                     page->above - page->below;
    const double aspect = figure->panels[0].aspect;
    page->height = aspect > 0 && page->height < room ? page->height : room;
    page->width =
        aspect > 0 ? (int)fmin(page->width, fmax(page->height / aspect, 60)) : page->width;
}

static bool write_figure(FILE *script, const check_figure *figure, const char *format,
                         io_error *error) {
    const check_look look = figure->look;
    layout page = lay_out(figure);
    const int title_lines =
        write_text(script, "title", figure->title, (size_t)(page.whole_width - 30) / 9);
    int note_lines =
        write_text(script, "note", figure->note, (size_t)(page.whole_width - 30) / LETTER);
    if (look.height > 0 && note_lines > 1 && 6 * note_lines * LINE > look.height) {
        io_warn("--size leaves no room for this, so put it in the caption: %s", figure->note);
        note_lines = write_text(script, "note", "", 0) - 1;
    }
    const int note_top = 12 + (figure->title[0] != '\0') * title_lines * (LINE + 5),
              key_top = note_top + note_lines * LINE + 4;
    const bool has_one_key = shares_key(figure);
    int step;
    const int entries = measure_keys(figure, &step);
    const int key_columns = (int)fmax(
        1, floor((has_one_key ? page.whole_width - LEFT : page.width + page.gap) / (double)step));
    const int key = (entries + key_columns - 1) / key_columns * (LINE + 1);
    page.head = key_top + (has_one_key ? key : 0) + 4;
    page.above += has_one_key ? 0 : key;
    if (look.height > 0) {
        fit_height(&page, figure);
    }
    if (look.width > 0 && (page.width < 50 || page.height < 30)) {
        return io_fail(error, "--size leaves no room for the plot beside its text");
    }
    fprintf(script, "is_for_paper = %d; has_size = %d; is_physical = %d\n", look.is_for_paper,
            look.width > 0, look.is_physical);
    const int height =
        look.height > 0
            ? look.height
            : page.head + page.rows * (page.above + page.height + page.below) + BELOW - page.below;
    fprintf(script, "format = '%s'; width = %d; height = %d; note_top = %d; head = %d\n", format,
            page.whole_width, height, note_top, page.head + page.above);
    fprintf(script,
            "has_one_key = %d; key_top = %d; key_height = %d; key_columns = %d; key_step = %d\n",
            has_one_key, key_top, key, key_columns, step);
    write_script_file(script, "theme.gp");
    fputs("set multiplot\n", script);
    for (int i = 0; i < (int)figure->panel_count; i++) {
        write_panel(script, figure, &page, i);
    }
    fputs("unset multiplot\nunset output\n", script);
    return (fflush(script) == 0 && !ferror(script)) ||
           io_fail(error, "cannot write a temporary file: %s", strerror(errno));
}

bool check_figure_draw(const check_figure *figure, const char *format, FILE *file,
                       io_error *error) {
    FILE *script = tmpfile();
    if (script == NULL) {
        return io_fail(error, "cannot make a temporary file: %s", strerror(errno));
    }
    if (!write_figure(script, figure, format, error)) {
        fclose(script);
        return false;
    }
    const char *const arguments[] = {"gnuplot", "--default-settings", NULL};
    const int status = io_process_run(arguments, script, file, error);
    fclose(script);
    if (status < 0) {
        return io_fail(error, "%s (on Debian, install gnuplot-nox)", error->text);
    }
    return status == 0 || io_fail(error, "gnuplot failed with status %d", status);
}
