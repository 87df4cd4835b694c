/* Height fog on a planet.
 *
 * Height is above a sphere of `radius`, and `slope` is the up component of the unit direction at
 * the ray's origin. The ground does not stop a ray: its length does, which may be infinite. An
 * infinite radius is flat ground, and gives what layer.h and inverse.h give. On a finite one, a
 * negative falloff counts as 0, a slope is clamped to +-1, and a height to the centre. */
#ifndef FOGMATH_PLANET_H
#define FOGMATH_PLANET_H

#include "inverse.h"

FOG_IMPL_BEGIN

#include "impl/scalar/planet.h"

/* The summed optical depth of `count` layers, over the part of the ray from `start` to
 * `ray_length`. `height` and `slope` still hold at distance 0. Within 2 ULP. */
static inline float fog_planet_layers_optical_depth(const fog_layer *layers, const size_t count,
                                                    const float radius, const float height,
                                                    const float slope, const float start,
                                                    const float ray_length) {
    const fog_impl_planet_flight flight =
        fog_impl_make_planet_flight(layers, count, radius, height, slope, start);
    return (float)fog_impl_planet_depth(&flight, (double)ray_length);
}

/* exp(-that optical depth): in [0, 1], and within 1e-7. */
static inline float fog_planet_layers_transmittance(const fog_layer *layers, const size_t count,
                                                    const float radius, const float height,
                                                    const float slope, const float start,
                                                    const float ray_length) {
    const fog_impl_planet_flight flight =
        fog_impl_make_planet_flight(layers, count, radius, height, slope, start);
    return (float)fog_impl_wide_transmittance(fog_impl_planet_depth(&flight, (double)ray_length));
}

/* The integral of one layer's extinction along a ray, whose height after a distance t is
 *
 *     sqrt(r^2 + 2 r slope t + t^2) - radius,   r = radius + height
 *
 * Every ray climbs in the end, so only uniform fog has no limit. Within 2 ULP. */
static inline float fog_planet_optical_depth(const fog_layer layer, const float radius,
                                             const float height, const float slope,
                                             const float ray_length) {
    return fog_planet_layers_optical_depth(&layer, 1, radius, height, slope, 0.0f, ray_length);
}

static inline float fog_planet_transmittance(const fog_layer layer, const float radius,
                                             const float height, const float slope,
                                             const float ray_length) {
    return fog_planet_layers_transmittance(&layer, 1, radius, height, slope, 0.0f, ray_length);
}

/* The distance to height 0, which is infinite for a miss. From the ground or below it, a ray that
 * falls gives 0 and any other misses. Within 1 ULP. */
static inline float fog_planet_ground_distance(const float radius, const float height,
                                               const float slope) {
    return (float)fog_impl_planet_ground_distance((double)radius, (double)height, (double)slope);
}

/* The share of the sun's light that reaches a point through `count` layers. It is 0 in the planet's
 * shadow, where the way to the sun meets the ground. `sun_slope` is the up component, at the point,
 * of the unit direction toward the sun. Within 1e-7. */
static inline float fog_planet_sunlight(const fog_layer *layers, const size_t count,
                                        const float radius, const float height,
                                        const float sun_slope) {
    const double to_ground =
        fog_impl_planet_ground_distance((double)radius, (double)height, (double)sun_slope);
    return fog_impl_is_finite(to_ground)
               ? 0.0f
               : fog_planet_layers_transmittance(layers, count, radius, height, sun_slope, 0.0f,
                                                 (float)fog_impl_infinity());
}

/* The distance at which a ray has gathered `optical_depth` from `start` on. Infinite if it never
 * does, and `start` if `optical_depth` is not positive. */
static inline float fog_planet_layers_distance_at_optical_depth(
    const fog_layer *layers, const size_t count, const float radius, const float height,
    const float slope, const float start, const float optical_depth) {
    const fog_impl_planet_flight flight =
        fog_impl_make_planet_flight(layers, count, radius, height, slope, start);
    return fog_impl_is_finite(flight.radius)
               ? (float)fog_impl_planet_distance(&flight, (double)optical_depth)
               : fog_layers_distance_at_optical_depth(layers, count, height, slope, start,
                                                      optical_depth);
}

static inline float fog_planet_distance_at_optical_depth(const fog_layer layer, const float radius,
                                                         const float height, const float slope,
                                                         const float optical_depth) {
    return fog_planet_layers_distance_at_optical_depth(&layer, 1, radius, height, slope, 0.0f,
                                                       optical_depth);
}

/* Draws a free-flight distance, as fog_layers_sample_distance does over flat ground. */
static inline fog_distance_sample
fog_planet_layers_sample_distance(const fog_layer *layers, const size_t count, const float radius,
                                  const float height, const float slope, const float start,
                                  const float ray_length, const float uniform) {
    const fog_impl_planet_flight flight =
        fog_impl_make_planet_flight(layers, count, radius, height, slope, start);
    return fog_impl_is_finite(flight.radius)
               ? fog_impl_planet_sample(&flight, ray_length, uniform)
               : fog_layers_sample_distance(layers, count, height, slope, start, ray_length,
                                            uniform);
}

static inline fog_distance_sample
fog_planet_sample_distance(const fog_layer layer, const float radius, const float height,
                           const float slope, const float ray_length, const float uniform) {
    return fog_planet_layers_sample_distance(&layer, 1, radius, height, slope, 0.0f, ray_length,
                                             uniform);
}

/* NULL if the layer makes sense on a planet of this radius, or else a constant string that says
 * what is wrong. */
static inline const char *fog_planet_validate(const fog_layer layer, const float radius) {
    const char *problem = fog_impl_layer_validate_d(fog_impl_widen_layer(layer));
    return problem != NULL ? problem : fog_impl_planet_validate(&layer, 1, radius);
}

FOG_IMPL_END

#endif
