/* The frame and the fog of the looks: what games put on screen. */
#ifndef FOGMATH_BENCH_LOOK_H
#define FOGMATH_BENCH_LOOK_H

#include <fogmath/pass_types.h>
#include <fogmath/volume_types.h>

enum { LOOK_MOST = 1000 }; /* lamps, and volumes */

typedef enum {
    LOOK_MIST,
    LOOK_STARTED, /* mist with a start distance */
    LOOK_CAPPED,
    LOOK_TWO_LAYERS,
    LOOK_TINTED, /* mist whose extinction differs by channel */
    LOOK_TWO_COLORS,
    LOOK_UNIFORM
} look_air;

typedef enum {
    LOOK_SCATTERED, /* all four shapes, 6 to 12 across, turned at random, 15 to 40 away */
    LOOK_IN_A_ROW,  /* slabs that fill the view, one behind another */
    LOOK_STACKED    /* the scattered ones, all around the eye */
} look_layout;

typedef struct {
    const char *name;
    look_air air;
    bool has_sun, has_shadows, has_texture;
    size_t lamps, spots, volumes;
    look_layout layout;
    float soft_edge, tolerance; /* 0 is a tolerance of 1e-3 */
} look_recipe;

/* `pass` and `scene` point into the rest. */
typedef struct {
    fog_pass pass;
    fog_scene scene;
    fog_layer layers[2];
    fog_layer_material materials[2];
    fog_point_light lamps[LOOK_MOST];
    fog_spot_light spots[LOOK_MOST];
    fog_volume volumes[LOOK_MOST];
    float texels[8 * 8 * 8];
} look;

/* A float RGBA view of 16 to 9: the eye is 3 above a floor and looks level, 57 degrees high, at
 * pillars 25 to 60 away, a wall at 150 and the sky. 24 rows are every 45th of 1080. `pixels` holds
 * nine floats for each pixel: the output, the input and depth. */
void look_frame(look *made, float *pixels, size_t width, size_t rows);

void look_fill(look *made, const look_recipe *recipe);

#endif
