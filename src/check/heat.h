/* The one scale of every heat map of errors. It does not depend on the data, so that two maps can
 * be compared. Blue against orange survives the common kinds of colour blindness. */
#ifndef FOGMATH_CHECK_HEAT_H
#define FOGMATH_CHECK_HEAT_H

#include <math.h>
#include <stdint.h>

/* In sRGB. Each list is spread evenly over the logarithm of the error: from the floor to the
 * tolerance, and from there to 1. */
static const struct {
    uint32_t within[2], past[3], nan, silhouette;
} check_heat = {{0xdfeaf4, 0x6aa5d0}, {0xffe27a, 0xe8801a, 0x9c1c1c}, 0x000000, 0x8c8c8c};

static inline double check_heat_floor(double tolerance) {
    return fmin(1e-6, fmax(tolerance / 100, 1e-12));
}

#endif
