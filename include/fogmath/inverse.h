/* From optical depth back to distance: culling, line of sight, and sampling for path tracers.
 * Rays are as in layer.h. */
#ifndef FOGMATH_INVERSE_H
#define FOGMATH_INVERSE_H

#include "impl/dispatch/inverse.h"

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
    return (float)fog_impl_flight_distance(&flight, (double)optical_depth);
}

static inline double fog_layers_distance_at_optical_depth_d(const fog_layer_d *layers,
                                                            const size_t count, const double height,
                                                            const double slope, const double start,
                                                            const double optical_depth) {
    const fog_impl_flight flight = fog_impl_make_flight(NULL, layers, count, height, slope, start);
    return fog_impl_flight_distance(&flight, optical_depth);
}

/* Where a photon next meets the fog. If it does, `pdf` is the probability per unit length of
 * `distance`: extinction times transmittance. If it has `escaped`, `distance` is the ray's length
 * and `pdf` the probability of getting that far, which equals `transmittance`. */
typedef struct {
    float distance, pdf, transmittance;
    bool escaped;
} fog_distance_sample;

typedef struct {
    double distance, pdf, transmittance;
    bool escaped;
} fog_distance_sample_d;

/* A photon that outruns `largest`, the result's range, has escaped too. */
static inline fog_distance_sample_d fog_impl_sample_flight(const fog_impl_flight *flight,
                                                           const double ray_length,
                                                           const double uniform,
                                                           const double largest) {
    /* Exactly 0 would stop the photon in clear air, and exactly 1 would give a pdf of 0. */
    const double opacity = fog_impl_clamp(uniform, 1e-30, 1.0 - DBL_EPSILON / 2.0);
    fog_distance_sample_d result;
    result.distance = fog_impl_flight_distance(flight, -log1p(-opacity));
    result.escaped = result.distance >= ray_length || result.distance > largest;
    if (result.escaped) {
        result.distance = ray_length > 0.0 ? ray_length : 0.0;
        const double at_end =
            fog_impl_double_transmittance(fog_impl_flight_depth(flight, ray_length));
        result.transmittance = fog_impl_clamp(at_end, 1.0 - opacity, 1.0);
        result.pdf = result.transmittance;
    } else {
        result.transmittance = 1.0 - opacity;
        result.pdf = fog_impl_flight_extinction(flight, result.distance) * result.transmittance;
    }
    return result;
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
    const fog_distance_sample_d wide =
        fog_impl_sample_flight(&flight, (double)ray_length, (double)uniform, (double)FLT_MAX);
    const fog_distance_sample result = {(float)wide.distance, (float)wide.pdf,
                                        (float)wide.transmittance, wide.escaped};
    return result;
}

static inline fog_distance_sample_d
fog_layers_sample_distance_d(const fog_layer_d *layers, const size_t count, const double height,
                             const double slope, const double start, const double ray_length,
                             const double uniform) {
    const fog_impl_flight flight = fog_impl_make_flight(NULL, layers, count, height, slope, start);
    return fog_impl_sample_flight(&flight, ray_length, uniform, DBL_MAX);
}

/* The same for one layer, from the start of the ray. */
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

#endif
