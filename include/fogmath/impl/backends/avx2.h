/* Eight lanes, for x86 processors with AVX2 and FMA. */
#ifndef FOGMATH_BACKENDS_AVX2_H
#define FOGMATH_BACKENDS_AVX2_H

#include <immintrin.h>

#include "../kernel/support.h"
#include "x86.h"

typedef float fog_impl_avx2_real __attribute__((vector_size(32)));
typedef uint32_t fog_impl_avx2_bits __attribute__((vector_size(32)));

#define FOG_FN(name) fog_impl_avx2_##name
#define FOG_KERNEL static inline __attribute__((target("avx2,fma")))
#define FOG_INLINE FOG_IMPL_INLINE __attribute__((target("avx2,fma")))
#define FOG_LANES 8
#define fog_real fog_impl_avx2_real
#define fog_scalar float
#define fog_mask fog_impl_avx2_real
#define fog_bits fog_impl_avx2_bits
#define FOG_LARGEST FOG_LIMIT(FLT_MAX)

#include "../lanes/begin.inc"

static inline bool FOG_FN(is_supported)(void) {
    return fog_impl_x86_level() >= FOG_IMPL_X86_AVX2;
}

FOG_INLINE fog_real FOG_FN(splat)(const float x) {
    return _mm256_set1_ps(x);
}
FOG_INLINE fog_mask FOG_FN(less)(const fog_real a, const fog_real b) {
    return _mm256_cmp_ps(a, b, _CMP_LT_OQ);
}
FOG_INLINE fog_mask FOG_FN(less_equal)(const fog_real a, const fog_real b) {
    return _mm256_cmp_ps(a, b, _CMP_LE_OQ);
}
FOG_INLINE fog_mask FOG_FN(both)(const fog_mask a, const fog_mask b) {
    return _mm256_and_ps(a, b);
}
FOG_INLINE fog_mask FOG_FN(either)(const fog_mask a, const fog_mask b) {
    return _mm256_or_ps(a, b);
}
FOG_INLINE bool FOG_FN(any)(const fog_mask mask) {
    return _mm256_movemask_ps(mask) != 0;
}

FOG_INLINE fog_real FOG_FN(select)(const fog_mask mask, const fog_real if_true,
                                   const fog_real if_false) {
    return _mm256_blendv_ps(if_false, if_true, mask);
}

FOG_INLINE fog_real FOG_FN(least)(const fog_real a, const fog_real b) {
    return _mm256_min_ps(a, b);
}
FOG_INLINE fog_real FOG_FN(greatest)(const fog_real a, const fog_real b) {
    return _mm256_max_ps(a, b);
}
FOG_INLINE fog_real FOG_FN(sqrt)(const fog_real x) {
    return _mm256_sqrt_ps(x);
}

FOG_INLINE fog_real FOG_FN(mul_add)(const fog_real a, const fog_real b, const fog_real c) {
    return _mm256_fmadd_ps(a, b, c);
}

FOG_INLINE fog_real FOG_FN(keep)(fog_real x) {
    __asm__("" : "+x"(x));
    return x;
}

FOG_INLINE fog_real FOG_FN(permute)(const fog_real x, const fog_bits index) {
    return _mm256_permutevar8x32_ps(x, (__m256i)index);
}

FOG_INLINE fog_real FOG_FN(lookup16)(const float *table, const fog_bits index) {
    return _mm256_blendv_ps(FOG_FN(permute)(_mm256_loadu_ps(table), index),
                            FOG_FN(permute)(_mm256_loadu_ps(table + 8), index),
                            (fog_real)(index << 28));
}

/* Packing works within each 128-bit part, so the last step restores the order. */
FOG_INLINE fog_bits FOG_FN(pack_bytes)(const fog_bits a, const fog_bits b, const fog_bits c,
                                       const fog_bits d) {
    const fog_bits ab = (fog_bits)_mm256_packus_epi32((__m256i)a, (__m256i)b) & 0x00ff00ffU;
    const fog_bits cd = (fog_bits)_mm256_packus_epi32((__m256i)c, (__m256i)d) & 0x00ff00ffU;
    const fog_bits order = {0, 4, 1, 5, 2, 6, 3, 7};
    return (fog_bits)FOG_FN(permute)((fog_real)_mm256_packus_epi16((__m256i)ab, (__m256i)cd),
                                     order);
}

FOG_INLINE void FOG_FN(stream)(float *to, const fog_real x) {
    _mm256_stream_ps(to, x);
}

FOG_INLINE void FOG_FN(finish_streams)(void) {
    _mm_sfence();
}

#include "vector.inc"

#include "../lanes/end.inc"

#endif
