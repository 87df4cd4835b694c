/* The height-fog formula in common use. It is NaN on level rays and under a high camera. */
#ifndef FOGMATH_BENCH_TEXTBOOK_H
#define FOGMATH_BENCH_TEXTBOOK_H

#include <math.h>

#include <fogmath/types.h>

static inline float textbook_transmittance(const fog_layer layer, const float height,
                                           const float slope, const float ray_length) {
    const float rate = layer.falloff * slope;
    const float at_eye = layer.density * expf(layer.falloff * (layer.base - height));
    return expf(-at_eye * (1.0f - expf(-rate * ray_length)) / rate);
}

#endif
