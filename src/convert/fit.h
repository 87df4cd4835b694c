/* Comparing two engines over the rays of a scene, and fitting one to the other by least squares. */
#ifndef FOGMATH_CONVERT_FIT_H
#define FOGMATH_CONVERT_FIT_H

#include "engines/setup.h"

/* In metres: camera and surface lie between two heights, and between two distances apart. */
typedef struct {
    double lowest, highest, nearest, farthest;
} engine_range;

/* An error in transmittance, and the ray, in metres, where it is largest. */
typedef struct {
    double max, rms;
    engine_ray worst;
} engine_residual;

/* Ray length over view depth at the corner of a 16:9 view that is 75 degrees high. */
#define ENGINE_CORNER_STRETCH 1.857

/* `stretch` is ray length over view depth: 1 at the centre of the screen. Near planes are at 0. */
engine_residual engine_compare(const engine_setup *first, const engine_setup *second,
                               engine_range range, double stretch);

/* How far apart two pictures are, in 8-bit codes, over black and white and in the centre and the
 * corner of the screen: on the surfaces of the range, and on the sky above its heights. */
double engine_compare_surfaces(const engine_setup *first, const engine_setup *second,
                               engine_range range);
double engine_compare_skies(const engine_setup *first, const engine_setup *second,
                            engine_range range);

/* Adjusts the target's settings, from those that it has, to match the source at the centre of the
 * screen. Settings that are fixed, switched off or without effect stay as they are. */
void engine_fit(const engine_setup *source, engine_setup *target, engine_range range);

/* The distance in the range by which the source has made 1 - 1/e of its opacity, on average over
 * heights; and that opacity. */
double engine_fading_distance(const engine_setup *source, engine_range range, double *opacity);

#endif
