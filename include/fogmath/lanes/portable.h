/* The batch loops for any C compiler: one lane, with the scalar API's own arithmetic. */
#ifndef FOGMATH_LANES_PORTABLE_H
#define FOGMATH_LANES_PORTABLE_H

#include "../kernel/support.h"

#include "wide.inc"

#define FOG_KERNEL static inline
#define FOG_LANES 1

static inline bool FOG_FN(is_supported)(void) {
    return true;
}

FOG_INLINE double FOG_FN(load)(const void *from, const size_t count) {
    float x = 0.0f;
    memcpy(&x, from, count * sizeof x);
    return (double)x;
}

FOG_INLINE void FOG_FN(store)(void *to, const double x, const size_t count) {
    const float narrow = (float)x;
    memcpy(to, &narrow, count * sizeof narrow);
}

FOG_INLINE void FOG_FN(store_codes)(uint8_t *out, const double x, const size_t count) {
    const uint8_t code = (uint8_t)x;
    memcpy(out, &code, count);
}

FOG_INLINE double FOG_FN(spread)(const double x, const uint32_t *index) {
    (void)index;
    return x;
}

/* The counterparts of kernel/vector_shortcuts.inc. */

FOG_INLINE void FOG_FN(store_srgb8)(uint8_t *out, const double linear_value, const size_t count) {
    const uint8_t code = fog_srgb8_encode((float)linear_value);
    memcpy(out, &code, count);
}

FOG_KERNEL void FOG_FN(exponential_rays)(float *out, const fog_layer layer, const float *height,
                                         const bool height_is_shared, const float *slope,
                                         const float *ray_length, const size_t count) {
    FOG_IMPL_EACH(i, n, count, {
        const double optical_depth = FOG_FN(exponential_optical_depth)(
            (double)layer.density, (double)layer.falloff, (double)layer.base,
            FOG_FN(load)(height + (height_is_shared ? 0 : i), n), FOG_FN(load)(slope + i, n), 0.0,
            FOG_FN(load)(ray_length + i, n));
        FOG_FN(store)(out + i, FOG_FN(transmittance)(optical_depth), n);
    });
}

#include "../kernel/all.inc"

#include "end.inc"

#endif
