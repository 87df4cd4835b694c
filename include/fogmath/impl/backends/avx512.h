/* Sixteen lanes, for x86 processors with AVX-512 F, DQ and BW. Intrinsics are in their zero-masking
 * forms, because GCC 12's plain ones read an undefined vector, which g++ warns of. */
#ifndef FOGMATH_BACKENDS_AVX512_H
#define FOGMATH_BACKENDS_AVX512_H

#include <immintrin.h>

#include "../kernel/support.h"
#include "avx2.h"
#include "x86.h"

typedef float fog_impl_avx512_real __attribute__((vector_size(64)));
typedef uint32_t fog_impl_avx512_bits __attribute__((vector_size(64)));

/* These versions of Clang can be told to leave out 512-bit vectors, as zig does, and must then be
 * asked for them by a name that other compilers reject. */
#if defined(__clang__) && __clang_major__ >= 18 && __clang_major__ <= 21
#define FOG_IMPL_AVX512 __attribute__((target("avx512f,avx512dq,avx512bw,fma,evex512")))
#else
#define FOG_IMPL_AVX512 __attribute__((target("avx512f,avx512dq,avx512bw,fma")))
#endif

#define FOG_FN(name) fog_impl_avx512_##name
#define FOG_KERNEL static inline FOG_IMPL_AVX512
#define FOG_INLINE FOG_IMPL_INLINE FOG_IMPL_AVX512
#define FOG_LANES 16
#define fog_real fog_impl_avx512_real
#define fog_scalar float
#define fog_mask __mmask16
#define fog_bits fog_impl_avx512_bits
#define FOG_LARGEST FOG_LIMIT(FLT_MAX)

#include "../lanes/begin.inc"

static inline bool FOG_FN(is_supported)(void) {
    return fog_impl_x86_level() >= FOG_IMPL_X86_AVX512;
}

FOG_INLINE fog_real FOG_FN(splat)(const float x) {
    return _mm512_set1_ps(x);
}
FOG_INLINE fog_mask FOG_FN(less)(const fog_real a, const fog_real b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
}
FOG_INLINE fog_mask FOG_FN(less_equal)(const fog_real a, const fog_real b) {
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
}
FOG_INLINE fog_mask FOG_FN(both)(const fog_mask a, const fog_mask b) {
    return _mm512_kand(a, b);
}
FOG_INLINE fog_mask FOG_FN(either)(const fog_mask a, const fog_mask b) {
    return _mm512_kor(a, b);
}
FOG_INLINE bool FOG_FN(any)(const fog_mask mask) {
    return mask != 0;
}

FOG_INLINE fog_real FOG_FN(select)(const fog_mask mask, const fog_real if_true,
                                   const fog_real if_false) {
    return _mm512_mask_blend_ps(mask, if_false, if_true);
}

FOG_INLINE fog_real FOG_FN(least)(const fog_real a, const fog_real b) {
    return _mm512_maskz_min_ps(0xffff, a, b);
}
FOG_INLINE fog_real FOG_FN(greatest)(const fog_real a, const fog_real b) {
    return _mm512_maskz_max_ps(0xffff, a, b);
}
FOG_INLINE fog_real FOG_FN(sqrt)(const fog_real x) {
    return _mm512_maskz_sqrt_ps(0xffff, x);
}

FOG_INLINE fog_real FOG_FN(mul_add)(const fog_real a, const fog_real b, const fog_real c) {
    return _mm512_fmadd_ps(a, b, c);
}

FOG_INLINE fog_real FOG_FN(keep)(fog_real x) {
    __asm__("" : "+v"(x));
    return x;
}

FOG_INLINE fog_real FOG_FN(permute)(const fog_real x, const fog_bits index) {
    return _mm512_maskz_permutexvar_ps(0xffff, (__m512i)index, x);
}

FOG_INLINE fog_real FOG_FN(lookup16)(const float *table, const fog_bits index) {
    return FOG_FN(permute)(_mm512_loadu_ps(table), index);
}

/* Packing works within each 128-bit part, so the last step restores the order. */
FOG_INLINE fog_bits FOG_FN(pack_bytes)(const fog_bits a, const fog_bits b, const fog_bits c,
                                       const fog_bits d) {
    const fog_bits ab = (fog_bits)_mm512_packus_epi32((__m512i)a, (__m512i)b) & 0x00ff00ffU;
    const fog_bits cd = (fog_bits)_mm512_packus_epi32((__m512i)c, (__m512i)d) & 0x00ff00ffU;
    const fog_bits order = {0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15};
    return (fog_bits)FOG_FN(permute)((fog_real)_mm512_packus_epi16((__m512i)ab, (__m512i)cd),
                                     order);
}

FOG_INLINE void FOG_FN(stream)(float *to, const fog_real x) {
    _mm512_stream_ps(to, x);
}

FOG_INLINE void FOG_FN(finish_streams)(void) {
    _mm_sfence();
}

#include "vector.inc"

#include "../lanes/end.inc"

#endif
