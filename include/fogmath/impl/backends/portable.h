/* The batch loops for any C compiler: one lane, with the scalar API's own arithmetic. */
#ifndef FOGMATH_BACKENDS_PORTABLE_H
#define FOGMATH_BACKENDS_PORTABLE_H

#include "../kernel/support.h"
#include "../kernel/usual.h"

#include "../lanes/wide.inc"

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

FOG_INLINE void FOG_FN(stream)(float *to, const double x) {
    FOG_FN(store)(to, x, 1);
}

FOG_INLINE void FOG_FN(finish_streams)(void) {}

FOG_INLINE void FOG_FN(store_codes)(uint8_t *out, const double x, const size_t count) {
    const uint8_t code = (uint8_t)x;
    memcpy(out, &code, count);
}

FOG_INLINE double FOG_FN(spread)(const double x, const uint32_t *index) {
    (void)index;
    return x;
}

/* The counterparts of kernel/vector_srgb8.inc and kernel/vector_rays.inc. */

FOG_KERNEL void FOG_FN(batch_srgb8_encode)(uint8_t *out, const float *linear_value,
                                           const size_t count) {
    fog_impl_srgb8_by_table(out, linear_value, count);
}

FOG_KERNEL void FOG_FN(batch_optical_depth)(float *out, const fog_layer layer, const float *height,
                                            const float *slope, const float *ray_length,
                                            const size_t count) {
    for (size_t i = 0; i < count; i++) {
        const double optical_depth = FOG_FN(layer_optical_depth)(
            fog_impl_widen_layer(layer), FOG_FN(load)(height + i, 1), FOG_FN(load)(slope + i, 1),
            0.0, FOG_FN(load)(ray_length + i, 1));
        FOG_FN(store)(out + i, optical_depth, 1);
    }
}

FOG_KERNEL void FOG_FN(exponential_rays)(float *out, const fog_layer layer,
                                         const fog_impl_base2_layer *constants,
                                         const fog_impl_ray_arrays *rays, const size_t count) {
    for (size_t i = 0; i < count; i++) {
        const double origin =
            rays->height != NULL ? FOG_FN(load)(rays->height + i, 1) : (double)constants->pivot;
        const double optical_depth = FOG_FN(exponential_optical_depth)(
            (double)layer.density, (double)layer.falloff, (double)layer.base, origin,
            FOG_FN(load)(rays->slope + i, 1), 0.0, FOG_FN(load)(rays->ray_length + i, 1));
        FOG_FN(store)(out + i, FOG_FN(transmittance)(optical_depth), 1);
    }
}

#include "../kernel/all.inc"

#include "../lanes/end.inc"

#endif
