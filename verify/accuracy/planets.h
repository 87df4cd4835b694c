/* The layout of a ray on a planet, and each back end's functions for one. */
#ifndef FOGMATH_VERIFY_ACCURACY_PLANETS_H
#define FOGMATH_VERIFY_ACCURACY_PLANETS_H

#include "accuracy/inputs.h"

#include <fogmath/batch.h>

/* These follow the flat ray's numbers. For the inverse, optical depth takes the length's place. */
enum { PLANET_RADIUS = RAY_WIDTH, PLANET_START };

/* A sunlit scene, and a ray from above the origin. The first layer follows the flat ray's layout,
 * and scatters as air does; the second is a haze. Each has its own colour. */
enum {
    SKY_SECOND = PLANET_START + 1,
    SKY_ANISOTROPY = SKY_SECOND + 4,
    SKY_SUN_SLOPE,
    SKY_SUN_BEARING,
    SKY_IRRADIANCE,
    SKY_AMBIENT,
    SKY_TOLERANCE,
    SKY_SHADOWS,
    SKY_CHANNEL
};
#define SKY_INPUTS                                                                                 \
    RAY_INPUTS " radius start" PAIR_SECOND_INPUTS                                                  \
               " anisotropy sun_slope sun_bearing irradiance ambient #tolerance #shadows #channel"

typedef struct {
    fog_layer layers[2];
    fog_layer_material materials[2];
    fog_scene scene;
    fog_ray ray;
} sky_case;

void sky_case_of(sky_case *sky, const double *in);

typedef struct {
    const char *name;
    void (*transmittance)(float *, fog_layer, float, const float *, const float *, const float *,
                          size_t);
} planet_backend;

const planet_backend *planet_backend_of(const fog_backend *backend);

#endif
