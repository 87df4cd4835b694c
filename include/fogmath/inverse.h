/* From optical depth back to distance: culling, line of sight, and sampling for path tracers.
 * Rays are as in layer.h. */
#ifndef FOGMATH_INVERSE_H
#define FOGMATH_INVERSE_H

#include "impl/lanes/support.h"

FOG_IMPL_BEGIN

#include "impl/scalar/flight.h"

/* The distance at which a ray has gathered `optical_depth`; for a contrast c that is -ln(c).
 *
 * Infinite if the ray never gathers that much, and 0 if `optical_depth` is not positive. */
static inline double fog_distance_at_optical_depth_d(const fog_layer_d layer, const double height,
                                                     const double slope,
                                                     const double optical_depth) {
    return optical_depth <= 0.0 ? 0.0
                                : fog_impl_layer_distance(layer, height, slope, 0.0, optical_depth);
}

static inline float fog_distance_at_optical_depth(const fog_layer layer, const float height,
                                                  const float slope, const float optical_depth) {
    return (float)fog_distance_at_optical_depth_d(fog_impl_widen_layer(layer), (double)height,
                                                  (double)slope, (double)optical_depth);
}

/* The same for a sum of layers that begins at `start`, which is also the least result. */
static inline float fog_layers_distance_at_optical_depth(const fog_layer *layers,
                                                         const size_t count, const float height,
                                                         const float slope, const float start,
                                                         const float optical_depth) {
    const fog_impl_flight flight =
        fog_impl_make_flight(layers, NULL, count, (double)height, (double)slope, (double)start);
    return (float)fog_impl_flight_distance(&flight, (double)optical_depth, fog_impl_infinity());
}

static inline double fog_layers_distance_at_optical_depth_d(const fog_layer_d *layers,
                                                            const size_t count, const double height,
                                                            const double slope, const double start,
                                                            const double optical_depth) {
    const fog_impl_flight flight = fog_impl_make_flight(NULL, layers, count, height, slope, start);
    return fog_impl_flight_distance(&flight, optical_depth, fog_impl_infinity());
}

/* Draws a free-flight distance through a sum of layers that begins at `start`. `uniform` is a
 * random number in [0, 1); the distance grows with it, so stratified numbers stay stratified. */
static inline fog_distance_sample fog_layers_sample_distance(const fog_layer *layers,
                                                             const size_t count, const float height,
                                                             const float slope, const float start,
                                                             const float ray_length,
                                                             const float uniform) {
    const fog_impl_flight flight =
        fog_impl_make_flight(layers, NULL, count, (double)height, (double)slope, (double)start);
    return fog_impl_narrow_sample(
        fog_impl_sample_flight(&flight, (double)ray_length, (double)uniform), ray_length);
}

static inline fog_distance_sample_d
fog_layers_sample_distance_d(const fog_layer_d *layers, const size_t count, const double height,
                             const double slope, const double start, const double ray_length,
                             const double uniform) {
    const fog_impl_flight flight = fog_impl_make_flight(NULL, layers, count, height, slope, start);
    return fog_impl_sample_flight(&flight, ray_length, uniform);
}

/* The same distribution from a random number for each layer, at the cost of the layers sampled
 * apart: each draws a distance, and the nearest wins. Unless it is NULL, `layer` gets the winner's
 * index, or `count` if the photon escapes. A layer wins in proportion to its extinction there, so
 * it is the one to scatter by. `pdf` and `transmittance` are those of the sum. */
static inline fog_distance_sample fog_layers_sample_nearest(size_t *layer, const fog_layer *layers,
                                                            const size_t count, const float height,
                                                            const float slope, const float start,
                                                            const float ray_length,
                                                            const float *uniforms) {
    const fog_impl_flight flight =
        fog_impl_make_flight(layers, NULL, count, (double)height, (double)slope, (double)start);
    return fog_impl_narrow_sample(
        fog_impl_sample_nearest(layer, &flight, (double)ray_length, uniforms, NULL), ray_length);
}

static inline fog_distance_sample_d
fog_layers_sample_nearest_d(size_t *layer, const fog_layer_d *layers, const size_t count,
                            const double height, const double slope, const double start,
                            const double ray_length, const double *uniforms) {
    const fog_impl_flight flight = fog_impl_make_flight(NULL, layers, count, height, slope, start);
    return fog_impl_sample_nearest(layer, &flight, ray_length, NULL, uniforms);
}

/* A distance through one layer, from the start of the ray. */
static inline fog_distance_sample fog_sample_distance(const fog_layer layer, const float height,
                                                      const float slope, const float ray_length,
                                                      const float uniform) {
    return fog_layers_sample_distance(&layer, 1, height, slope, 0.0f, ray_length, uniform);
}

static inline fog_distance_sample_d fog_sample_distance_d(const fog_layer_d layer,
                                                          const double height, const double slope,
                                                          const double ray_length,
                                                          const double uniform) {
    return fog_layers_sample_distance_d(&layer, 1, height, slope, 0.0, ray_length, uniform);
}

FOG_IMPL_END

#endif
