/* Pillars on a tiled floor, with Y up, for the demo to cast rays at. */
#ifndef FOGMATH_DEMO_PILLARS_H
#define FOGMATH_DEMO_PILLARS_H

#include "vector.h"

typedef struct {
    double distance; /* infinite for a miss */
    demo_vector normal;
} demo_hit;

/* An upright cylinder. */
typedef struct {
    double radius, bottom, top;
} drum;

/* `from` is measured from the foot of the axis. */
demo_hit hit_drum(drum part, demo_vector from, demo_vector direction);
demo_hit hit_pillar(demo_vector from, demo_vector direction);

static inline demo_hit nearer_hit(demo_hit a, demo_hit b) {
    return b.distance < a.distance ? b : a;
}

fog_rgb floor_albedo(demo_vector point);

#endif
