/* The demo's scene: a ring of eighteen pillars on a floor, ray-cast from the ring's centre. The
 * camera faces -Z, with Y up. */
#ifndef FOGMATH_DEMO_PILLARS_H
#define FOGMATH_DEMO_PILLARS_H

#include <fogmath/types.h>

enum { PILLARS_COUNT = 18 };
#define PILLARS_EYE_HEIGHT 2.0
#define PILLARS_FOVY_DEGREES 75.0

typedef struct {
    fog_rgb color;
    double slope, distance, view_depth; /* both lengths are infinite for the sky */
} pillars_sample;

/* What is seen along (right, up, -1). */
pillars_sample pillars_cast(double right, double up);

/* The angle of a pillar from the view axis, in radians. */
double pillars_bearing(int32_t index);

#endif
