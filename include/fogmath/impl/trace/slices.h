/* Between a froxel grid's slice coordinate and view depth. */
#ifndef FOGMATH_TRACE_SLICES_H
#define FOGMATH_TRACE_SLICES_H

#include "space.h"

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

#endif
