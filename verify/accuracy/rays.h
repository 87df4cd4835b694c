/* The ray domain, and the exact results on it. */
#ifndef FOGMATH_VERIFY_ACCURACY_RAYS_H
#define FOGMATH_VERIFY_ACCURACY_RAYS_H

#include "accuracy/row.h"

/* The layout of an input. Domains that add to a ray put their numbers after these. */
enum {
    RAY_DENSITY,
    RAY_FALLOFF,
    RAY_BASE,
    RAY_PROFILE,
    RAY_HEIGHT,
    RAY_SLOPE,
    RAY_LENGTH,
    RAY_WIDTH
};
#define RAY_INPUTS "density falloff base #profile height slope ray_length"

/* A row's variant is a fog_profile, or this. */
enum { RAY_ANY_PROFILE = -1 };

extern const accuracy_domain rays_domain;

/* Narrower ones: the rays of a game's world, and of `fogmath check`'s default range. */
extern const accuracy_domain world_rays_domain, lite_rays_domain;

long double rays_exact_optical_depth(const double *ray);
long double rays_exact_transmittance(const double *ray);

#endif
