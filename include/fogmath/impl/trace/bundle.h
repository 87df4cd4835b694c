/* Neighbouring rays, and which volumes any of them could meet. */
#ifndef FOGMATH_TRACE_BUNDLE_H
#define FOGMATH_TRACE_BUNDLE_H

#include "view.h"

/* Every ray of a bundle stays within `spread + flare * t` of the middle one, out to `reach`. The
 * slowest moves at `pace`, which is at most 1. */
typedef struct {
    fog_impl_vector origin, direction;
    double spread, flare, reach, pace;
} fog_impl_bundle;

static inline fog_impl_bundle fog_impl_bundle_of(const fog_impl_ray *rays, const size_t count) {
    const fog_impl_ray *const middle = &rays[count / 2];
    fog_impl_bundle bundle = {middle->origin, fog_impl_unit(middle->direction), 0.0, 0.0, 0.0, 1.0};
    for (size_t i = 0; i < count; i++) {
        const fog_impl_vector shift = fog_impl_minus(rays[i].origin, middle->origin);
        const fog_impl_vector turn = fog_impl_minus(rays[i].direction, middle->direction);
        bundle.spread = fog_impl_greatest(fog_impl_dot(shift, shift), bundle.spread);
        bundle.flare = fog_impl_greatest(fog_impl_dot(turn, turn), bundle.flare);
        bundle.reach = fog_impl_greatest(rays[i].ray_length, bundle.reach);
        bundle.pace =
            fog_impl_least(fog_impl_dot(rays[i].direction, rays[i].direction), bundle.pace);
    }
    bundle.spread = sqrt(bundle.spread);
    bundle.flare = sqrt(bundle.flare);
    bundle.pace = sqrt(bundle.pace) + 1e-150;
    return bundle;
}

/* The radius of a ball about the centre that holds the volume, however its transform shears it. */
static inline double fog_impl_volume_radius(const fog_volume *volume) {
    const fog_impl_vector h = fog_impl_half_size(volume->size);
    const fog_impl_vector x = fog_impl_scale(fog_impl_transform_column(volume, 0), h.x);
    const fog_impl_vector y = fog_impl_scale(fog_impl_transform_column(volume, 1), h.y);
    const fog_impl_vector z = fog_impl_scale(fog_impl_transform_column(volume, 2), h.z);
    const double xx = fog_impl_dot(x, x), yy = fog_impl_dot(y, y);
    const double zz = fog_impl_dot(z, z);
    const double shear =
        fabs(fog_impl_dot(x, y)) + fabs(fog_impl_dot(y, z)) + fabs(fog_impl_dot(z, x));
    const double across = volume->shape == FOG_SHAPE_BOX ? xx + zz : fog_impl_greatest(xx, zz);
    return sqrt(2.0 * shear + (volume->shape == FOG_SHAPE_ELLIPSOID ? fog_impl_greatest(across, yy)
                                                                    : across + yy));
}

/* A test that is cheaper than the next, for volumes far outside a range of distances. */
FOG_IMPL_INLINE bool fog_impl_bundle_is_clear(const fog_impl_bundle *bundle,
                                              const fog_volume *volume,
                                              const fog_impl_interval range) {
    const float *const m = volume->transform;
    const fog_impl_vector offset =
        fog_impl_minus(fog_impl_transform_column(volume, 3), bundle->origin);
    const double radius =
        bundle->spread +
        0.501 * (double)((fabsf(m[0]) + fabsf(m[1]) + fabsf(m[2])) * volume->size.x +
                         (fabsf(m[4]) + fabsf(m[5]) + fabsf(m[6])) * volume->size.y +
                         (fabsf(m[8]) + fabsf(m[9]) + fabsf(m[10])) * volume->size.z);
    const double distance2 = fog_impl_dot(offset, offset);
    const double inner = fog_impl_greatest(0.999 * range.enter * bundle->pace - radius, 0.0),
                 outer = 1.001 * range.leave + radius;
    return distance2 < inner * inner || distance2 > outer * outer;
}

/* Distances that hold the chord of every ray of the bundle: none, if all must miss the volume. */
static inline fog_impl_interval fog_impl_bundle_span(const fog_impl_bundle *bundle,
                                                     const fog_volume *volume) {
    const fog_impl_vector offset =
        fog_impl_minus(fog_impl_transform_column(volume, 3), bundle->origin);
    const double distance = sqrt(fog_impl_dot(offset, offset));
    const double radius =
        (fog_impl_volume_radius(volume) + bundle->spread) * (1.0 + 1e-9) + 1e-12 * distance;
    const double reach = fog_impl_least(bundle->reach, distance + radius);
    const double closest = fog_impl_clamp(fog_impl_dot(offset, bundle->direction), 0.0, reach);
    const fog_impl_vector side = fog_impl_advance(offset, -closest, bundle->direction);
    const double margin = radius + bundle->flare * reach;
    return fog_impl_wide_span_if(fog_impl_dot(side, side) <= margin * margin, distance - radius,
                                 (distance + radius) / bundle->pace);
}

#endif
