/* Points, directions and colours. */
#ifndef FOGMATH_DEMO_VECTOR_H
#define FOGMATH_DEMO_VECTOR_H

#include <fogmath/types.h>

#include <math.h>

typedef struct {
    double x, y, z;
} demo_vector;

static inline double dot(demo_vector a, demo_vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline demo_vector advance(demo_vector from, double distance, demo_vector direction) {
    return (demo_vector){from.x + distance * direction.x, from.y + distance * direction.y,
                         from.z + distance * direction.z};
}

static inline demo_vector unit(demo_vector v) {
    return advance((demo_vector){0.0, 0.0, 0.0}, 1.0 / sqrt(dot(v, v)), v);
}

static inline demo_vector widen(fog_vec3 v) {
    return (demo_vector){v.x, v.y, v.z};
}

static inline fog_vec3 narrow(demo_vector v) {
    return (fog_vec3){(float)v.x, (float)v.y, (float)v.z};
}

/* sum + scale * color */
static inline fog_rgb add_light(fog_rgb sum, double scale, fog_rgb color) {
    return (fog_rgb){sum.r + (float)scale * color.r, sum.g + (float)scale * color.g,
                     sum.b + (float)scale * color.b};
}

static inline fog_rgb tint(fog_rgb a, fog_rgb b) {
    return (fog_rgb){a.r * b.r, a.g * b.g, a.b * b.b};
}

#endif
