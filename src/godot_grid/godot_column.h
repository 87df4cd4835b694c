/* One column of Godot's grid: the cells behind one another at one place on the screen. */
#ifndef FOGMATH_GODOT_GRID_GODOT_COLUMN_H
#define FOGMATH_GODOT_GRID_GODOT_COLUMN_H

#include "godot_grid/godot_grid.h"

/* Per unit length: the light that a cell adds, in three channels, and then its extinction. */
enum { GODOT_EXTINCTION = 3, GODOT_CHANNELS };
typedef struct {
    double cells[GODOT_MOST_SLICES][GODOT_CHANNELS];
} godot_column;

/* The mean over the frames of the jitter, which is what reprojection settles around. */
void godot_column_fill(const godot_grid *grid, int32_t x, int32_t y, bool with_light,
                       godot_column *column);

#endif
