/* Sixteen lanes, for x86 processors with AVX-512 F and DQ. Intrinsics are in their zero-masking
 * forms, because GCC 12's plain ones read an undefined vector, which g++ warns of. */
#ifndef FOGMATH_LANES_AVX512_H
#define FOGMATH_LANES_AVX512_H

#include <immintrin.h>

#include "../kernel/support.h"

typedef uint32_t fog_impl_avx512_bits __attribute__((vector_size(64)));

#define FOG_FN(name) fog_impl_avx512_##name
#define FOG_KERNEL static inline __attribute__((target("avx512f,avx512dq,fma")))
#define FOG_INLINE FOG_IMPL_INLINE __attribute__((target("avx512f,avx512dq,fma")))
#define FOG_LANES 16
#define fog_real __m512
#define fog_scalar float
#define fog_mask __mmask16
#define fog_bits fog_impl_avx512_bits
#define FOG_LARGEST FOG_LIT(FLT_MAX)

#include "begin.inc"

static inline bool FOG_FN(is_supported)(void) {
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq");
}

FOG_INLINE __m512 FOG_FN(splat)(const float x) {
    return _mm512_set1_ps(x);
}
FOG_INLINE __mmask16 FOG_FN(less)(const __m512 a, const __m512 b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}
FOG_INLINE __mmask16 FOG_FN(less_equal)(const __m512 a, const __m512 b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
}
FOG_INLINE __mmask16 FOG_FN(both)(const __mmask16 a, const __mmask16 b) {
    return _mm512_kand(a, b);
}
FOG_INLINE __mmask16 FOG_FN(either)(const __mmask16 a, const __mmask16 b) {
    return _mm512_kor(a, b);
}
FOG_INLINE bool FOG_FN(any)(const __mmask16 mask) {
    return mask != 0;
}

FOG_INLINE bool FOG_FN(any_clear)(const fog_bits x, const uint32_t bits) {
    return _mm512_testn_epi32_mask((__m512i)x, _mm512_set1_epi32((int)bits)) != 0;
}

FOG_INLINE __m512 FOG_FN(select)(const __mmask16 mask, const __m512 if_true,
                                 const __m512 if_false) {
    return _mm512_mask_blend_ps(mask, if_false, if_true);
}

FOG_INLINE __m512 FOG_FN(least)(const __m512 a, const __m512 b) {
    return _mm512_maskz_min_ps(0xffff, a, b);
}
FOG_INLINE __m512 FOG_FN(greatest)(const __m512 a, const __m512 b) {
    return _mm512_maskz_max_ps(0xffff, a, b);
}
FOG_INLINE __m512 FOG_FN(sqrt)(const __m512 x) {
    return _mm512_maskz_sqrt_ps(0xffff, x);
}

FOG_INLINE __m512 FOG_FN(mul_add)(const __m512 a, const __m512 b, const __m512 c) {
    return _mm512_fmadd_ps(a, b, c);
}

FOG_INLINE __m512 FOG_FN(keep)(__m512 x) {
    __asm__("" : "+v"(x));
    return x;
}

FOG_INLINE __m512 FOG_FN(permute)(const __m512 x, const fog_bits index) {
    return _mm512_maskz_permutexvar_ps(0xffff, (__m512i)index, x);
}

FOG_INLINE __m512 FOG_FN(lookup16)(const float *table, const fog_bits index) {
    return FOG_FN(permute)(_mm512_loadu_ps(table), index);
}

FOG_INLINE void FOG_FN(store_bytes)(uint8_t *out, const fog_bits x, const size_t count) {
    const __m128i bytes = _mm512_maskz_cvtepi32_epi8(0xffff, (__m512i)x);
    memcpy(out, &bytes, count);
}

#include "vector.inc"

#include "end.inc"

#endif
