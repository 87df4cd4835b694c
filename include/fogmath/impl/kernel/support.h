/* What the batch loops share, apart from the lanes. */
#ifndef FOGMATH_KERNEL_SUPPORT_H
#define FOGMATH_KERNEL_SUPPORT_H

#include "../trace/froxel.h"

#include "../lanes/tables/vector.inc"

#include "pass_plan.h"
#include "planet_plan.h"
#include "scene_run.h"

FOG_IMPL_INLINE void fog_impl_srgb8_by_table(uint8_t *out, const float *linear_value,
                                             const size_t count) {
    for (size_t i = 0; i < count; i++) {
        float value;
        memcpy(&value, linear_value + i, sizeof value);
        out[i] = fog_impl_srgb8_encode(value);
    }
}

#if defined(__GNUC__)
#define FOG_IMPL_UNROLL_4 _Pragma("GCC unroll 4")
#else
#define FOG_IMPL_UNROLL_4
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define FOG_IMPL_LINE_ALIGNED __attribute__((aligned(64)))
#else
#define FOG_IMPL_LINE_ALIGNED
#endif

/* Runs the statement for each whole vector of `count` elements, and then for the tail. `i` is the
 * first element and `n` the number of lanes in use, which is a constant in the main loop. */
#define FOG_IMPL_EACH(i, n, count, ...)                                                            \
    do {                                                                                           \
        const size_t fog_impl_whole = (count) - (count) % FOG_LANES;                               \
        for (size_t i = 0; (i) < fog_impl_whole; (i) += FOG_LANES) {                               \
            const size_t n = FOG_LANES;                                                            \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
        if (fog_impl_whole < (count)) {                                                            \
            const size_t i = fog_impl_whole;                                                       \
            const size_t n = (count) % FOG_LANES;                                                  \
            __VA_ARGS__;                                                                           \
        }                                                                                          \
    } while (0)

#endif
