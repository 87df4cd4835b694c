/* Height fog in closed form.
 *
 * A ray starts at `height`, rises `slope` per unit length (its unit direction's up component), and
 * runs for `ray_length`, which may be infinite. A negative length or density counts as 0. */
#ifndef FOGMATH_LAYER_H
#define FOGMATH_LAYER_H

#include "impl/lanes/support.h"

FOG_IMPL_BEGIN

#include "impl/scalar/double.h"
#include "impl/scalar/layers.h"

/* A layer's extinction at a height, in 1/length (see fog_profile). Within 1 ULP. */
static inline float fog_extinction(const fog_layer layer, const float height) {
    return (float)fog_impl_wide_layer_extinction(fog_impl_widen_layer(layer), (double)height);
}

static inline double fog_extinction_d(const fog_layer_d layer, const double height) {
    return fog_impl_double_layer_extinction(layer, height);
}

/* The integral of a layer's extinction along a ray.
 *
 * An infinite ray gives the sky's limit: finite if the ray climbs out of the fog, and infinite if
 * it does not. No density gives 0, however long the ray. Within 1 ULP. */
static inline float fog_optical_depth(const fog_layer layer, const float height, const float slope,
                                      const float ray_length) {
    return (float)fog_impl_wide_layer_optical_depth(fog_impl_widen_layer(layer), (double)height,
                                                    (double)slope, 0.0, (double)ray_length);
}

static inline double fog_optical_depth_d(const fog_layer_d layer, const double height,
                                         const double slope, const double ray_length) {
    return fog_impl_double_layer_optical_depth(layer, height, slope, 0.0, ray_length);
}

/* exp(-optical depth) of a ray: in [0, 1], and within 1e-7. */
static inline float fog_ray_transmittance(const fog_layer layer, const float height,
                                          const float slope, const float ray_length) {
    return (float)fog_impl_wide_transmittance(fog_impl_wide_layer_optical_depth(
        fog_impl_widen_layer(layer), (double)height, (double)slope, 0.0, (double)ray_length));
}

static inline double fog_ray_transmittance_d(const fog_layer_d layer, const double height,
                                             const double slope, const double ray_length) {
    return fog_impl_double_transmittance(fog_optical_depth_d(layer, height, slope, ray_length));
}

/* The same for the exponential profile, in the least arithmetic: the function to paste into a
 * shader. In [0, 1]. For density 1e-5 to 1, falloff to 1 and heights to 1e4 it is within 1e-5 here,
 * and within 5e-4 in a shader, which rounds the heights to float. */
static inline float fog_lite_transmittance(const float density, const float falloff,
                                           const float base, const float height, const float slope,
                                           const float ray_length) {
    return (float)fog_impl_wide_lite_transmittance((double)density, (double)falloff, (double)base,
                                                   (double)height, (double)slope,
                                                   (double)ray_length);
}

/* The summed extinction of `count` layers. Within 1 ULP. */
static inline float fog_layers_extinction(const fog_layer *layers, const size_t count,
                                          const float height) {
    double sum = 0.0;
    for (size_t i = 0; i < count; i++) {
        sum += fog_impl_wide_layer_extinction(fog_impl_widen_layer(layers[i]), (double)height);
    }
    return (float)sum;
}

static inline double fog_layers_extinction_d(const fog_layer_d *layers, const size_t count,
                                             const double height) {
    double sum = 0.0;
    for (size_t i = 0; i < count; i++) {
        sum += fog_extinction_d(layers[i], height);
    }
    return sum;
}

/* The summed optical depth of `count` layers, over the part of the ray from `start` to
 * `ray_length`. `height` is still the height at distance 0. Within 1 ULP. */
static inline float fog_layers_optical_depth(const fog_layer *layers, const size_t count,
                                             const float height, const float slope,
                                             const float start, const float ray_length) {
    return (float)fog_impl_layers_optical_depth(layers, count, height, slope, start, ray_length);
}

static inline double fog_layers_optical_depth_d(const fog_layer_d *layers, const size_t count,
                                                const double height, const double slope,
                                                const double start, const double ray_length) {
    double sum = 0.0;
    for (size_t i = 0; i < count; i++) {
        sum += fog_impl_double_layer_optical_depth(layers[i], height, slope, start, ray_length);
    }
    return sum;
}

/* exp(-that optical depth): in [0, 1], and within 1e-7. */
static inline float fog_layers_transmittance(const fog_layer *layers, const size_t count,
                                             const float height, const float slope,
                                             const float start, const float ray_length) {
    return (float)fog_impl_wide_transmittance(
        fog_impl_layers_optical_depth(layers, count, height, slope, start, ray_length));
}

static inline double fog_layers_transmittance_d(const fog_layer_d *layers, const size_t count,
                                                const double height, const double slope,
                                                const double start, const double ray_length) {
    return fog_impl_double_transmittance(
        fog_layers_optical_depth_d(layers, count, height, slope, start, ray_length));
}

/* Distance fog and height fog together, as the post pass computes them.
 *
 *     transmittance = max(the law's * the layers', 1 - max_opacity)
 *
 * The fade's start clips the layers too. In [0, 1], and within 1e-7. */
static inline float fog_combined_transmittance(const fog_fade fade, const fog_layer *layers,
                                               const size_t count, const float height,
                                               const float slope, const float ray_length) {
    const double of_layers = fog_impl_wide_transmittance(
        fog_impl_layers_optical_depth(layers, count, height, slope, fade.start, ray_length));
    return (float)fog_impl_wide_combined_transmittance(fog_impl_widen_fade(fade), of_layers,
                                                       (double)ray_length);
}

static inline double fog_combined_transmittance_d(const fog_fade_d fade, const fog_layer_d *layers,
                                                  const size_t count, const double height,
                                                  const double slope, const double ray_length) {
    const double of_layers =
        fog_layers_transmittance_d(layers, count, height, slope, fade.start, ray_length);
    return fog_impl_double_combined_transmittance(fade, of_layers, ray_length);
}

/* NULL if the layer makes sense, or else a constant string that says what is wrong with it. */
static inline const char *fog_layer_validate_d(const fog_layer_d layer) {
    return fog_impl_layer_validate_d(layer);
}

static inline const char *fog_layer_validate(const fog_layer layer) {
    return fog_layer_validate_d(fog_impl_widen_layer(layer));
}

FOG_IMPL_END

#endif
