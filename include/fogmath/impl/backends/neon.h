/* Four lanes, for little-endian AArch64, where NEON is always present. */
#ifndef FOGMATH_BACKENDS_NEON_H
#define FOGMATH_BACKENDS_NEON_H

#include <arm_neon.h>

#include "../kernel/support.h"

#define FOG_FN(name) fog_impl_neon_##name
#define FOG_KERNEL static inline
#define FOG_INLINE FOG_IMPL_INLINE
#define FOG_LANES 4
#define fog_real float32x4_t
#define fog_scalar float
#define fog_mask uint32x4_t
#define fog_bits uint32x4_t
#define FOG_LARGEST FOG_LIMIT(FLT_MAX)

#include "../lanes/begin.inc"

static inline bool FOG_FN(is_supported)(void) {
    return true;
}

FOG_INLINE fog_real FOG_FN(splat)(const float x) {
    return vdupq_n_f32(x);
}
FOG_INLINE fog_mask FOG_FN(less)(const fog_real a, const fog_real b) {
    return vcltq_f32(a, b);
}
FOG_INLINE fog_mask FOG_FN(less_equal)(const fog_real a, const fog_real b) {
    return vcleq_f32(a, b);
}
FOG_INLINE fog_mask FOG_FN(both)(const fog_mask a, const fog_mask b) {
    return vandq_u32(a, b);
}
FOG_INLINE fog_mask FOG_FN(either)(const fog_mask a, const fog_mask b) {
    return vorrq_u32(a, b);
}
FOG_INLINE bool FOG_FN(any)(const fog_mask mask) {
    return vmaxvq_u32(mask) != 0;
}

FOG_INLINE fog_real FOG_FN(select)(const fog_mask mask, const fog_real if_true,
                                   const fog_real if_false) {
    return vbslq_f32(mask, if_true, if_false);
}

FOG_INLINE fog_real FOG_FN(least)(const fog_real a, const fog_real b) {
    return vminnmq_f32(a, b);
}
FOG_INLINE fog_real FOG_FN(greatest)(const fog_real a, const fog_real b) {
    return vmaxnmq_f32(a, b);
}
FOG_INLINE fog_real FOG_FN(sqrt)(const fog_real x) {
    return vsqrtq_f32(x);
}

FOG_INLINE fog_real FOG_FN(mul_add)(const fog_real a, const fog_real b, const fog_real c) {
    return vfmaq_f32(c, a, b);
}

FOG_INLINE fog_real FOG_FN(keep)(fog_real x) {
    __asm__("" : "+w"(x));
    return x;
}

/* The table instructions index bytes, so each lane's index becomes four. */
FOG_INLINE uint8x16_t FOG_FN(byte_index)(const fog_bits index) {
    return (uint8x16_t)(index * 0x04040404U + 0x03020100U);
}

FOG_INLINE fog_real FOG_FN(permute)(const fog_real x, const fog_bits index) {
    return (fog_real)vqtbl1q_u8((uint8x16_t)x, FOG_FN(byte_index)(index));
}

FOG_INLINE fog_real FOG_FN(lookup16)(const float *table, const fog_bits index) {
    /* Four loads, because GCC 12 takes vld1q_u8_x4 through the stack. */
    const uint8x16x4_t bytes = {{(uint8x16_t)vld1q_f32(table), (uint8x16_t)vld1q_f32(table + 4),
                                 (uint8x16_t)vld1q_f32(table + 8),
                                 (uint8x16_t)vld1q_f32(table + 12)}};
    return (fog_real)vqtbl4q_u8(bytes, FOG_FN(byte_index)(index & 15U));
}

FOG_INLINE fog_bits FOG_FN(pack_bytes)(const fog_bits a, const fog_bits b, const fog_bits c,
                                       const fog_bits d) {
    const uint16x8_t ab = vuzp1q_u16((uint16x8_t)a, (uint16x8_t)b);
    const uint16x8_t cd = vuzp1q_u16((uint16x8_t)c, (uint16x8_t)d);
    return (fog_bits)vuzp1q_u8((uint8x16_t)ab, (uint8x16_t)cd);
}

/* Arm cores notice a run of whole-line writes by themselves. */
FOG_INLINE void FOG_FN(stream)(float *to, const fog_real x) {
    vst1q_f32(to, x);
}

FOG_INLINE void FOG_FN(finish_streams)(void) {}

#include "vector.inc"

#include "../lanes/end.inc"

#endif
