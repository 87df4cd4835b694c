/* Scenes aimed at what an integrator can miss: ridges, tangents, pockets in carved fog, lamps, and
 * the edges of cones and shadows. The inputs place all of it relative to the ray, so that a climb
 * along one of them keeps the aim of the others. Any tracer can be put through the search. */
#ifndef FOGMATH_VERIFY_ACCURACY_AIMED_H
#define FOGMATH_VERIFY_ACCURACY_AIMED_H

#include "accuracy/scenes.h"

/* A row's variant: whether the volumes cast shadows. */
enum { AIMED_UNSHADOWED, AIMED_SHADOWED };

extern const accuracy_domain aimed_scenes;

/* Makes an input's scene, with a tolerance from `least` to a hundred times that, and returns its
 * ray. */
fog_ray aimed_make(scenes_store *store, const double *input, float least);

/* As fog_scene_segments. */
typedef void (*aimed_tracer)(fog_segment *out, const fog_scene *scene, const fog_ray *rays,
                             size_t count);

/* A tracer's error, as a share of the scene's tolerance. It is judged by the scalar tracer at its
 * finest, over many short parts of the ray, whose nodes lie elsewhere and much closer. */
double aimed_error(aimed_tracer trace, const double *input, float least);

/* For SCENES_ROW, with `aimed_scenes` and a bound of 1. */
#define AIMED_MEASURE(name, trace, least)                                                          \
    static double name(real_pool *p, const double *input) {                                        \
        (void)p;                                                                                   \
        return aimed_error(trace, input, least);                                                   \
    }                                                                                              \
    SCENES_MEASURE(name, aimed_scenes)

#endif
