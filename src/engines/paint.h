/* Fogging a pixel or a frame as an engine would. */
#ifndef FOGMATH_ENGINES_PAINT_H
#define FOGMATH_ENGINES_PAINT_H

#include "engines/setup.h"
#include "scene/frame.h"

/* An engine has no infinite rays: its sky is a surface this far away. */
#define ENGINE_SKY_DISTANCE 1e10

/* The transmittance of a ray that meets nothing. */
float engine_sky_transmittance(const engine_setup *setup, const engine_ray *ray);

/* A surface's linear colour behind fog of this transmittance, mixed where the engine mixes it. */
fog_rgb engine_blend(const engine_setup *setup, const engine_ray *ray, float transmittance,
                     fog_rgb surface);

/* Sets up the named engine for a frame of this scene, and warns of what it will ignore. */
bool engine_setup_for_frame(engine_setup *setup, const char *name, const io_scene *scene,
                            io_error *error);

typedef struct {
    engine_ray ray;
    float transmittance; /* NaN where the engine gives NaN, and then so is the colour */
    fog_rgb color;
} engine_pixel;

/* `pass` gives the camera, the up axis and the sky's distance, and `stored` is the pixel's depth.
 */
engine_pixel engine_pixel_at(const engine_setup *setup, const fog_pass *pass, int32_t x,
                             int32_t row, float stored, fog_rgb surface);

/* Fogs the frame's colour in place, and warns of any NaN. */
void engine_paint(const engine_setup *setup, const io_frame *frame, const fog_pass *pass,
                  int32_t threads);

#endif
