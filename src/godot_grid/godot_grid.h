/* Godot 4's volumetric fog: a grid of cells in front of the camera, filled from volumes and lights.
 *
 * No grid is stored. A pixel depends on 8 x 8 columns of cells, which are worked out when it is
 * asked for, so that the largest grid costs no more memory than the smallest. */
#ifndef FOGMATH_GODOT_GRID_GODOT_GRID_H
#define FOGMATH_GODOT_GRID_GODOT_GRID_H

#include "engines/godot_volumetric.h"

#include <fogmath/camera.h>
#include <fogmath/volume_types.h>

enum { GODOT_JITTER_FRAMES = 16 };
#define GODOT_MASK_WIDTH 0.1F

typedef struct {
    /* Given. The scene's layers are not read, and its ambient light is what reaches the fog. */
    engine_settings settings;
    const fog_scene *scene;
    const bool *has_fog_material; /* for each volume; any other has a shader of its own */
    fog_camera camera;            /* with linear depth, and the true near plane */
    bool keeps_precision;         /* leaves out the rounding of cells to 16 bits */

    /* Derived by godot_grid_prepare. */
    int32_t width, height, slices, frames;
    double smallest_side; /* which FogMaterial takes for the size of a World volume */
    float jitter[GODOT_JITTER_FRAMES][2];
    float depths[GODOT_JITTER_FRAMES][GODOT_MOST_SLICES]; /* where each frame samples a slice */
} godot_grid;

void godot_grid_prepare(godot_grid *grid);

/* What the scene's shaders read at one pixel, slice by slice, once reprojection has settled. */
typedef struct {
    double transmittance[GODOT_MOST_SLICES], light[GODOT_MOST_SLICES][3];
} godot_pixel;

/* (u, v) run from 0 to 1 over the screen. Light is left at 0 unless `with_light`. */
void godot_grid_pixel(const godot_grid *grid, double u, double v, bool with_light,
                      godot_pixel *pixel);

fog_segment godot_grid_lookup(const godot_grid *grid, const godot_pixel *pixel, double view_depth);

/* Godot's signed distance, in a volume's own space. */
float godot_signed_distance(fog_shape shape, fog_vec3 size, fog_vec3 local);

/* Where a volume's shader runs. `screen` is u, v, and view depth over the grid's length. */
typedef struct {
    fog_vec3 local, screen;
    float height; /* above the volume's origin */
} godot_point;

/* The density that a volume's shader returns, times the shape mask. */
float godot_volume_density(const godot_grid *grid, size_t volume, const godot_point *point);

/* The integers that volumes add to a cell. */
typedef struct {
    int64_t density; /* in 1024ths */
    uint32_t scattering, emission;
} godot_cell;

void godot_cell_add(godot_cell *cell, const fog_material *material, float density);
fog_medium godot_cell_medium(godot_cell cell, const fog_material *global);

static inline float godot_cell_extinction(godot_cell cell, const fog_material *global) {
    const float sum = global->density + (float)cell.density / 1024;
    return sum > 0 ? sum : 0;
}

#endif
