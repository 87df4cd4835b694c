/* The manual's figures that no single `fogmath plot` line draws. Each fills an empty figure. */
#ifndef FOGMATH_PLOTS_FIGURES_H
#define FOGMATH_PLOTS_FIGURES_H

#include "plot/figure.h"

bool figure_ulp(check_figure *figure, io_error *error);
bool figure_textbook(check_figure *figure, io_error *error);
bool figure_planar(check_figure *figure, io_error *error);
bool figure_froxel(check_figure *figure, io_error *error);

#endif
