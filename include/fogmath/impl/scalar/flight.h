/* A photon's flight through a sum of layers. */
#ifndef FOGMATH_SCALAR_FLIGHT_H
#define FOGMATH_SCALAR_FLIGHT_H

#include "inverse.h"
#include "wide.h"

/* A ray through a list of layers of either precision: one of the two pointers is NULL. */
typedef struct {
    const fog_layer *floats;
    const fog_layer_d *doubles;
    size_t count;
    double height, slope, start;
} fog_impl_flight;

static inline fog_impl_flight fog_impl_make_flight(const fog_layer *floats,
                                                   const fog_layer_d *doubles, const size_t count,
                                                   const double height, const double slope,
                                                   const double start) {
    const fog_impl_flight flight = {floats, doubles, count,
                                    height, slope,   fog_impl_clamp(start, 0.0, DBL_MAX)};
    return flight;
}

static inline fog_layer_d fog_impl_flight_layer(const fog_impl_flight *flight, const size_t i) {
    return flight->doubles != NULL ? flight->doubles[i] : fog_impl_widen_layer(flight->floats[i]);
}

/* One layer's optical depth up to a distance, as precise as the layers' type needs.
 *
 * A distance in double may lie near either end of the range, and must meet the exponential before
 * any other factor. So the density comes last, and a level ray above a cap is taken as uncapped. */
static inline double fog_impl_flight_layer_depth(const fog_impl_flight *flight, const size_t i,
                                                 const double distance) {
    const fog_layer_d layer = fog_impl_flight_layer(flight, i);
    if (flight->doubles == NULL) {
        return fog_impl_wide_layer_optical_depth(layer, flight->height, flight->slope,
                                                 flight->start, distance);
    }
    const bool misses_cap = layer.profile == FOG_PROFILE_CAPPED && flight->slope == 0.0 &&
                            layer.falloff * (layer.base - flight->height) < 0.0;
    const fog_layer_d unit = {1.0, layer.falloff, layer.base,
                              misses_cap ? FOG_PROFILE_EXPONENTIAL : layer.profile};
    const double weight = fog_impl_double_layer_optical_depth(unit, flight->height, flight->slope,
                                                              flight->start, distance);
    return layer.density > 0.0 && weight > 0.0 ? layer.density * weight : 0.0;
}

/* That of the first `count` layers. */
static inline double fog_impl_flight_depth(const fog_impl_flight *flight, const size_t count,
                                           const double distance) {
    double sum = 0.0;
    for (size_t i = 0; i < count; i++) {
        sum += fog_impl_flight_layer_depth(flight, i, distance);
    }
    return sum;
}

/* A point of the flight. `growth` is the derivative of the extinction. */
typedef struct {
    double distance, extinction, growth;
} fog_impl_flight_point;

static inline fog_impl_flight_point
fog_impl_flight_at(const fog_impl_flight *flight, const double distance, const bool in_double) {
    fog_impl_flight_point point = {distance, 0.0, 0.0};
    for (size_t i = 0; i < flight->count; i++) {
        fog_layer_d layer = fog_impl_flight_layer(flight, i);
        layer.base =
            fog_impl_clamp(fog_impl_double_gap(layer.base, flight->height, flight->slope, distance),
                           -DBL_MAX, DBL_MAX);
        const double extinction = in_double ? fog_impl_double_layer_extinction(layer, 0.0)
                                            : fog_impl_wide_layer_extinction(layer, 0.0);
        if (extinction > 0.0 &&
            (extinction < layer.density || layer.profile == FOG_PROFILE_EXPONENTIAL)) {
            point.growth -= layer.falloff * flight->slope *
                            (layer.profile == FOG_PROFILE_RAMP ? layer.density : extinction);
        }
        point.extinction += extinction;
    }
    return point;
}

/* Where the first layer, taken alone, reaches the optical depth. */
static inline double fog_impl_flight_earliest(const fog_impl_flight *flight,
                                              const double optical_depth) {
    double earliest = fog_impl_infinity();
    for (size_t i = 0; i < flight->count; i++) {
        const double distance =
            fog_impl_layer_distance(fog_impl_flight_layer(flight, i), flight->height, flight->slope,
                                    flight->start, optical_depth);
        earliest = distance < earliest ? distance : earliest;
    }
    return earliest;
}

/* Where `missing` more optical depth would be gathered if the fog were a single exponential, with
 * the point's extinction and growth. Negative if there is no such place. Halley's step stands in
 * for the logarithm where it can. */
static inline double fog_impl_flight_step(const fog_impl_flight_point point, const double missing) {
    if (!(point.extinction > 0.0 && point.extinction <= DBL_MAX && point.distance <= DBL_MAX)) {
        return -1.0;
    }
    const double newton = missing / point.extinction;
    const double bend = fog_impl_clamp(newton * (point.growth / point.extinction), -1.0, 1e300);
    return bend <= -1.0 ? -1.0
                        : point.distance + newton * (fabs(bend) < 0.25 ? 2.0 / (2.0 + bend)
                                                                       : log1p(bend) / bend);
}

/* Where the flight has gathered an optical depth; at or beyond `limit` if not before it.
 *
 * A sum of layers has no closed inverse. It arrives no later than its first layer alone, and no
 * sooner than its first layer reaches an equal share. The steps stay inside that bracket. When one
 * would leave it, or after 16 of them, the bracket's bit patterns are halved instead. */
static inline double fog_impl_flight_distance(const fog_impl_flight *flight,
                                              const double optical_depth, const double limit) {
    if (optical_depth <= 0.0) {
        return flight->start;
    }
    const double earliest = fog_impl_flight_earliest(flight, optical_depth);
    if (flight->count < 2 || optical_depth > DBL_MAX) {
        return earliest;
    }
    const double tolerance = (flight->doubles != NULL ? DBL_EPSILON : 1e-10) * optical_depth;
    double low = -1.0; /* found when first needed */
    double high = earliest < limit ? earliest : limit;
    double distance = high;
    for (int32_t step = 0; step < 16 + 64; step++) {
        const double missing =
            optical_depth - fog_impl_flight_depth(flight, flight->count, distance);
        if (fabs(missing) <= tolerance || (step == 0 && missing > 0.0)) {
            break;
        }
        *(missing > 0.0 ? &low : &high) = distance;
        double next = fog_impl_flight_step(fog_impl_flight_at(flight, distance, false), missing);
        if (next != distance &&
            (step >= 16 || !(next > low && next > flight->start && next < high))) {
            next = low < 0.0
                       ? fog_impl_flight_earliest(flight, optical_depth / (double)flight->count)
                       : fog_impl_double_from_bits(
                             (fog_impl_double_bits(low) + fog_impl_double_bits(high)) / 2);
            low = low < 0.0 ? flight->start : low;
        }
        /* Subnormal numbers may all compare equal to 0. */
        if (fog_impl_double_bits(next) == fog_impl_double_bits(distance)) {
            break;
        }
        distance = next;
    }
    return distance;
}

/* Exactly 0 would stop a photon in clear air, and exactly 1 would give it a pdf of 0. */
static inline double fog_impl_drawn_opacity(const double uniform) {
    return fog_impl_clamp(uniform, 1e-30, 1.0 - DBL_EPSILON / 2.0);
}

/* A photon that outruns the range of the result's type has escaped too. */
static inline bool fog_impl_escapes(const fog_impl_flight *flight, const double distance,
                                    const double ray_length) {
    return distance >= ray_length ||
           distance > (flight->doubles != NULL ? DBL_MAX : (double)FLT_MAX);
}

static inline double fog_impl_flight_transmittance(const fog_impl_flight *flight,
                                                   const double optical_depth) {
    return flight->doubles != NULL ? fog_impl_double_transmittance(optical_depth)
                                   : fog_impl_wide_transmittance(optical_depth);
}

static inline fog_distance_sample_d fog_impl_escaped_sample(const double ray_length,
                                                            const double transmittance) {
    const fog_distance_sample_d sample = {ray_length > 0.0 ? ray_length : 0.0, transmittance,
                                          transmittance, true};
    return sample;
}

static inline fog_distance_sample_d fog_impl_stopped_sample(const fog_impl_flight *flight,
                                                            const double distance,
                                                            const double transmittance) {
    const fog_distance_sample_d sample = {
        distance,
        fog_impl_flight_at(flight, distance, flight->doubles != NULL).extinction * transmittance,
        transmittance, false};
    return sample;
}

static inline fog_distance_sample_d fog_impl_sample_flight(const fog_impl_flight *flight,
                                                           const double ray_length,
                                                           const double uniform) {
    const double opacity = fog_impl_drawn_opacity(uniform);
    const double distance = fog_impl_flight_distance(flight, -log1p(-opacity), ray_length);
    if (!fog_impl_escapes(flight, distance, ray_length)) {
        return fog_impl_stopped_sample(flight, distance, 1.0 - opacity);
    }
    const double at_end = fog_impl_flight_transmittance(
        flight, fog_impl_flight_depth(flight, flight->count, ray_length));
    return fog_impl_escaped_sample(ray_length, fog_impl_clamp(at_end, 1.0 - opacity, 1.0));
}

/* A layer is solved for distance only if it gathers its optical depth before the nearest so far.
 * That depth is never below the opacity drawn, which spares most of the logarithms too. The random
 * numbers have the layers' type: one of the two pointers is NULL. */
static inline fog_distance_sample_d
fog_impl_sample_nearest(size_t *layer, const fog_impl_flight *flight, const double ray_length,
                        const float *floats, const double *doubles) {
    size_t winner = flight->count;
    double nearest = ray_length;
    double gathered = 0.0; /* up to there, by the winner and the layers after it */
    for (size_t i = 0; i < flight->count; i++) {
        const double opacity =
            fog_impl_drawn_opacity(doubles != NULL ? doubles[i] : (double)floats[i]);
        const double available = fog_impl_flight_layer_depth(flight, i, nearest);
        const double wanted = available > opacity ? -log1p(-opacity) : opacity;
        const double distance =
            available > wanted
                ? fog_impl_layer_distance(fog_impl_flight_layer(flight, i), flight->height,
                                          flight->slope, flight->start, wanted)
                : nearest;
        if (fog_impl_escapes(flight, distance, nearest)) {
            gathered += available < wanted ? available : wanted;
        } else {
            winner = i;
            nearest = distance;
            gathered = wanted;
        }
    }
    if (layer != NULL) {
        *layer = winner;
    }
    if (winner == flight->count) {
        return fog_impl_escaped_sample(ray_length, fog_impl_flight_transmittance(flight, gathered));
    }
    gathered += fog_impl_flight_depth(flight, winner, nearest);
    return fog_impl_stopped_sample(flight, nearest,
                                   fog_impl_flight_transmittance(flight, gathered));
}

/* A photon that stops just short of the ray's end is not rounded onto it. */
static inline fog_distance_sample fog_impl_narrow_sample(const fog_distance_sample_d wide,
                                                         const float ray_length) {
    fog_distance_sample sample = {(float)wide.distance, (float)wide.pdf, (float)wide.transmittance,
                                  wide.escaped};
    if (!wide.escaped && fog_impl_float_bits(sample.distance) == fog_impl_float_bits(ray_length)) {
        sample.distance = nextafterf(ray_length, 0.0f);
    }
    return sample;
}

#endif
