/* How a froxel grid spreads its slices over view depth. */
#ifndef FOGMATH_SLICES_H
#define FOGMATH_SLICES_H

#include "impl/trace/space.h"

/* The view depth at a coordinate w from 0 to 1, between planes n and f. An unknown value reads as
 * power. */
typedef int32_t fog_slicing;
enum {
    FOG_SLICING_POWER,      /* n + (f - n) w^spread: 1 is even, and Godot's default is 2 */
    FOG_SLICING_EXPONENTIAL /* n (f / n)^w, which needs n > 0 and ignores `spread` */
};

typedef struct {
    float near_plane, far_plane, spread;
    fog_slicing slicing;
} fog_slices;

/* NULL if the slices make sense, or else what is wrong with them. */
static inline const char *fog_slices_validate(const fog_slices slices) {
    const bool is_power = slices.slicing == FOG_SLICING_POWER;
    if (!is_power && slices.slicing != FOG_SLICING_EXPONENTIAL) {
        return "the slicing is unknown";
    }
    if (!fog_impl_is_finite((double)slices.near_plane + (double)slices.far_plane) ||
        slices.near_plane < 0.0f || slices.far_plane <= slices.near_plane) {
        return "the slices need finite planes, with 0 <= near < far";
    }
    if (is_power) {
        return fog_impl_is_finite((double)slices.spread) && slices.spread > 0.0f
                   ? NULL
                   : "the slices' spread must be finite and above 0";
    }
    return slices.near_plane > 0.0f ? NULL : "exponential slices need a near plane above 0";
}

/* Settings that fail validation are moved to the nearest that would pass. */
typedef struct {
    double first, last, spread;
} fog_impl_slice_range;

static inline fog_impl_slice_range fog_impl_slice_range_of(const fog_slices slices) {
    const double least = slices.slicing == FOG_SLICING_EXPONENTIAL ? 1e-45 : 0.0;
    const double first = fog_impl_greatest((double)slices.near_plane, least);
    const fog_impl_slice_range range = {
        first, fog_impl_clamp((double)slices.far_plane, first, (double)FLT_MAX),
        fog_impl_greatest((double)slices.spread, 1e-45)};
    return range;
}

static inline double fog_impl_slice_depth(const fog_slices slices, const double coordinate) {
    const fog_impl_slice_range r = fog_impl_slice_range_of(slices);
    const double w = fog_impl_clamp(coordinate, 0.0, 1.0);
    return slices.slicing == FOG_SLICING_EXPONENTIAL
               ? r.first * pow(r.last / r.first, w)
               : r.first + (r.last - r.first) * pow(w, r.spread);
}

static inline double fog_impl_slice_coordinate(const fog_slices slices, const double view_depth) {
    const fog_impl_slice_range r = fog_impl_slice_range_of(slices);
    if (!(view_depth > r.first) || view_depth >= r.last) {
        return view_depth > r.first ? 1.0 : 0.0;
    }
    const double past = view_depth - r.first, extent = r.last - r.first;
    return slices.slicing == FOG_SLICING_EXPONENTIAL
               ? log1p(past / r.first) / log1p(extent / r.first)
               : pow(past / extent, 1.0 / r.spread);
}

/* The view depth at a slice coordinate, which is clamped to 0..1. Of n slices, slice i runs from
 * i / n to (i + 1) / n. Within 1 ULP. */
static inline float fog_slice_depth(const fog_slices slices, const float coordinate) {
    return (float)fog_impl_slice_depth(slices, (double)coordinate);
}

/* The inverse of fog_slice_depth: 0 up to the near plane, and 1 from the far one. Within 1 ULP. */
static inline float fog_slice_coordinate(const fog_slices slices, const float view_depth) {
    return (float)fog_impl_slice_coordinate(slices, (double)view_depth);
}

#endif
