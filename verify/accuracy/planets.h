/* The layout of a ray on a planet, and each back end's functions for one. */
#ifndef FOGMATH_VERIFY_ACCURACY_PLANETS_H
#define FOGMATH_VERIFY_ACCURACY_PLANETS_H

#include "accuracy/inputs.h"

#include <fogmath/batch.h>

/* These follow the flat ray's numbers. For the inverse, optical depth takes the length's place. */
enum { PLANET_RADIUS = RAY_WIDTH, PLANET_START };

typedef struct {
    const char *name;
    void (*transmittance)(float *, fog_layer, float, const float *, const float *, const float *,
                          size_t);
} planet_backend;

const planet_backend *planet_backend_of(const fog_backend *backend);

#endif
