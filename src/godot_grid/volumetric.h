/* How far Godot's volumetric fog is from the exact result for a scene, and why. */
#ifndef FOGMATH_GODOT_GRID_VOLUMETRIC_H
#define FOGMATH_GODOT_GRID_VOLUMETRIC_H

#include "engines/setup.h"
#include "godot_grid/godot_grid.h"
#include "scene/world.h"

/* Rays go through a lattice on the screen, and through points spread over the volumes in view. */
enum {
    VOLUMETRIC_COLUMNS = 17,
    VOLUMETRIC_ROWS = 11,
    VOLUMETRIC_MOST_RAYS = VOLUMETRIC_COLUMNS * VOLUMETRIC_ROWS + 256,
    VOLUMETRIC_DEPTHS = 64
};

/* The exact result becomes Godot's in steps. The first four need no grid, so no grid mends them. */
typedef enum {
    VOLUMETRIC_EXACT,
    VOLUMETRIC_PLANAR,    /* with path lengths measured in view depth */
    VOLUMETRIC_SHAPED,    /* and Godot's shapes, mask and material */
    VOLUMETRIC_QUANTISED, /* and density in 1024ths: the limit of ever finer grids */
    VOLUMETRIC_CLIPPED,   /* and no fog past the grid's length */
    VOLUMETRIC_GRID,      /* and the grid itself */
    VOLUMETRIC_STAGES
} volumetric_stage;

typedef struct {
    double u, v;
    fog_ray ray; /* to view depth 1, so that ray_length is length per unit of depth */
    double depths[VOLUMETRIC_DEPTHS];
    fog_segment stages[VOLUMETRIC_STAGES][VOLUMETRIC_DEPTHS];
} volumetric_ray;

typedef struct {
    scene_world file;
    fog_volume
        *volumes; /* the Environment's fog, the file's volumes, and its layers as World volumes */
    fog_scene scene; /* as Godot takes it: all those but the first, and no layers */
    bool *has_fog_material;
    godot_grid grid;
    double farthest; /* the view depth that rays are followed to */
    volumetric_ray rays[VOLUMETRIC_MOST_RAYS];
    size_t ray_count;
} volumetric_study;

/* Reads the scene, the camera and Godot's settings, and works out every stage but the grid. The
 * study is large, so it is allocated; NULL on failure. */
volumetric_study *volumetric_open(const io_scene *scene, io_error *error);
void volumetric_close(volumetric_study *study);

/* The last two steps of volumetric_open. A NaN in `farthest` asks for a depth that suits the scene.
 */
void volumetric_choose_rays(volumetric_study *study);
bool volumetric_trace(volumetric_study *study, io_error *error);

/* From a ray and a view depth to the world; and from there to u, v and view depth. */
fog_vec3 volumetric_point_on(fog_ray ray, double view_depth);
fog_vec3 volumetric_project(const fog_camera *camera, fog_vec3 position);

typedef struct {
    int32_t volume_size, volume_depth;
    double length;
} volumetric_size;

typedef struct {
    bool exists;
    volumetric_size size;
    double error;
} volumetric_advice;

typedef struct {
    double tolerance;
    bool passes;
    double max_error, mean_error, wrong_share, max_light_error;
    const volumetric_ray *worst_ray;
    size_t worst_depth;
    double step_errors[VOLUMETRIC_STAGES]; /* of each stage, against the one before */
    double floor;                          /* the error that the finest grid would leave */
    /* The grid with the fewest cells that meets the tolerance; and, where none does, the one whose
     * own error does, against the limit of ever finer grids. */
    volumetric_advice advice, advice_for_grid;
    double length_needed; /* the length that those grids are given */
    int32_t trail_frames; /* until volumes that vanish have faded to within the tolerance */
    double lag_frames;    /* the mean age of what reprojection shows */
} volumetric_result;

/* Fills in the grid's stage, and measures it. */
volumetric_result volumetric_measure(volumetric_study *study, double tolerance);

/* Fills in the advice. */
void volumetric_advise(const volumetric_study *study, volumetric_result *result);

/* The largest difference over the three channels. */
double volumetric_difference(fog_rgb a, fog_rgb b);

void volumetric_print(const volumetric_study *study, const volumetric_result *result);
struct json_t *volumetric_json(const volumetric_study *study, const volumetric_result *result);

#endif
