/* Sums over layers. */
#ifndef FOGMATH_SCALAR_LAYERS_H
#define FOGMATH_SCALAR_LAYERS_H

#include "wide.h"

static inline double fog_impl_layers_optical_depth(const fog_layer *layers, const size_t count,
                                                   const float height, const float slope,
                                                   const float start, const float ray_length) {
    double sum = 0.0;
    for (size_t i = 0; i < count; i++) {
        sum += fog_impl_wide_layer_optical_depth(fog_impl_widen_layer(layers[i]), (double)height,
                                                 (double)slope, (double)start, (double)ray_length);
    }
    return sum;
}

static inline const char *fog_impl_layer_validate_d(const fog_layer_d layer) {
    if (layer.profile < FOG_PROFILE_EXPONENTIAL || layer.profile > FOG_PROFILE_RAMP) {
        return "the profile is unknown";
    }
    if (!fog_impl_is_finite(layer.density) || layer.density < 0.0) {
        return "density must be finite and not negative";
    }
    if (!fog_impl_is_finite(layer.falloff)) {
        return "falloff must be finite";
    }
    return fog_impl_is_finite(layer.base) ? NULL : "base must be finite";
}

#endif
