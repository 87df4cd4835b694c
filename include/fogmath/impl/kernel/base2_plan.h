/* The constants of formula/base2.inc, worked out once for a layer. */
#ifndef FOGMATH_KERNEL_BASE2_PLAN_H
#define FOGMATH_KERNEL_BASE2_PLAN_H

#include "../dispatch/settings.h"

/* 1.5 * 2^23 + 127. Floats this large are whole numbers. */
#define FOG_IMPL_ROUNDER 12583039.0

/* 1 + 2^-12, whose square needs 25 bits. */
#define FOG_IMPL_TILT_FACTOR 1.000244140625

/* Whether the base-2 form covers a layer. Beyond these limits its weights would leave the range of
 * a float. */
static inline bool fog_impl_is_plain_exponential(const fog_layer layer) {
    return layer.profile == FOG_PROFILE_EXPONENTIAL && layer.density > 0.0f &&
           fabsf(layer.falloff) <= 1e6f;
}

/* With K = falloff + falloff_low,
 *
 *     -density * log2(e)^2 * 2^(K (base - height)) = mantissa * 2^exponent * 2^(K (pivot - height))
 *
 * for heights within `range` of the pivot. That range takes in the whole ray domain. */
typedef struct {
    float falloff, falloff_low, tilt, pivot, range, shifted_exponent, mantissa;
} fog_impl_base2_layer;

/* `height` is NULL if the constants were made for a shared height. */
typedef struct {
    const float *height, *slope, *ray_length;
} fog_impl_ray_arrays;

static inline fog_impl_ray_arrays fog_impl_rays_from(const fog_impl_ray_arrays *rays,
                                                     const size_t first) {
    const fog_impl_ray_arrays rest = {rays->height != NULL ? rays->height + first : NULL,
                                      rays->slope + first, rays->ray_length + first};
    return rest;
}

/* The pivot makes pivot - height exact. It is 0, with the base folded into the constants, unless
 * the base is so far off that every height in range is within a factor of 2 of it. If all rays
 * share a height, that is the pivot, and the origin needs no more work. */
static inline fog_impl_base2_layer fog_impl_make_base2_layer(const fog_layer layer,
                                                             const float *shared_height) {
    /* Uniform fog gets a falloff too small to matter, which leaves a tilt above any slope. */
    const double falloff =
        fabsf(layer.falloff) > 4e-20f ? (double)layer.falloff * FOG_IMPL_LOG2E : 6e-20;
    const bool base_is_far = fabs(falloff * (double)layer.base) > 3e5;
    fog_impl_base2_layer constants;
    constants.falloff = (float)falloff;
    constants.falloff_low = (float)(falloff - fog_impl_keep((double)constants.falloff));
    constants.tilt = (float)ldexp(falloff < 0.0 ? FOG_IMPL_TILT_FACTOR : -FOG_IMPL_TILT_FACTOR,
                                  -62 - ilogb(falloff));
    constants.pivot = base_is_far ? layer.base : 0.0f;
    constants.range = (float)((base_is_far ? 1.5e5 : 4.5e5) / fabs(falloff));
    if (shared_height != NULL) {
        memcpy(&constants.pivot, shared_height, sizeof constants.pivot);
    }
    double x = falloff * fog_impl_keep((double)layer.base - (double)constants.pivot);
    if (!(fabs(x) <= 4.5e5)) {
        constants.range = -1.0f;
        x = 0.0;
    }
    int density_exponent;
    const double density =
        frexp((double)layer.density * FOG_IMPL_LOG2E * FOG_IMPL_LOG2E, &density_exponent);
    const double whole = floor(x);
    constants.shifted_exponent = (float)(FOG_IMPL_ROUNDER + whole + (double)density_exponent);
    /* The formula divides by a rate that lacks the falloff's low part; this makes up for it. */
    constants.mantissa =
        (float)(-density * exp2(x - whole) * ((double)constants.falloff / falloff));
    return constants;
}

#endif
