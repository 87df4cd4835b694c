/* Writes a figure's text, axes and data as variables for the gnuplot scripts in plots/. Every
 * coordinate is a position from 0 to 1, so the scripts need not know an axis's scale. */
#ifndef FOGMATH_PLOT_FIGURE_SCRIPT_H
#define FOGMATH_PLOT_FIGURE_SCRIPT_H

#include "plot/figure.h"

/* A string constant that gnuplot can only take as text. With a `width`, lines are broken to about
 * that many bytes. Returns the number of lines. */
int check_script_string(FILE *script, const char *text, size_t width);

/* `set NAMEtics`, with about `most` marks, and none near the position `taken`, which may be NaN. */
void check_script_tics(FILE *script, const char *name, const check_figure_axis *axis, int most,
                       bool has_labels, double taken);

/* The data blocks that plots/curves.gp and plots/map.gp describe. */
void check_script_curves(FILE *script, const check_figure *figure, const check_panel *panel);
void check_script_map(FILE *script, const check_figure *figure, const check_panel *panel);

/* A panel's legend: its series, and then each reference that they are drawn over. */
typedef struct {
    char text[512];
    const char *style; /* as curves.gp names it */
    size_t series;     /* whose data it shows */
} check_key_entry;

typedef struct {
    check_key_entry entries[2 * CHECK_MAX_SERIES];
    size_t count;
} check_key;

check_key check_key_of(const check_figure *figure, const check_panel *panel);

#endif
