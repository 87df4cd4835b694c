/* Layers on a planet in arbitrary precision, for the reference's own use. */
#ifndef FOGMATH_EXACT_PLANET_H
#define FOGMATH_EXACT_PLANET_H

#include "real.h"

/* A Gauss-Legendre rule on [-1, 1] that is good to `bits` on the panels that planet.c takes. It has
 * 2 * `pairs` nodes, of which these are the positive ones. */
typedef struct {
    mpfr_prec_t bits;
    size_t pairs;
    const real *nodes, *weights;
} exact_gauss;

exact_gauss exact_gauss_open(real_pool *p, mpfr_prec_t bits);

/* A stretch of a ray. The radius is finite, and `to` may be infinite. */
typedef struct {
    real radius, height, slope, from, to;
} exact_planet_ray;

real exact_planet_depth(real_pool *p, const exact_gauss *rule, fog_exact_layer layer,
                        exact_planet_ray ray);

#endif
