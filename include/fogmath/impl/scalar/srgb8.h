/* 8-bit sRGB by table, and the noise that dithers it. */
#ifndef FOGMATH_SCALAR_SRGB8_H
#define FOGMATH_SCALAR_SRGB8_H

#include "../lanes/tables/srgb8.inc"
#include "wide.h"

static inline uint8_t fog_impl_srgb8_encode(const float linear_value) {
    const uint32_t first = 0x39000000U; /* 2^-13, which rounds to code 0 */
    const uint32_t last = 0x3f7fffffU;  /* the float before 1 */
    const uint32_t infinity = 0x7f800000U;
    uint32_t bits = fog_impl_float_bits(linear_value);
    bits = bits > infinity || bits < first ? first : bits;
    bits = bits > last ? last : bits;
    return (uint8_t)((fog_impl_srgb8_buckets[(bits - first) >> 16] + (bits & 0xffffU)) >> 16);
}

static inline float fog_impl_dither_noise(const uint32_t x, const uint32_t y) {
    const uint64_t phase = x * UINT64_C(3242174889) + (uint32_t)(y * UINT64_C(2447445414));
    return (float)(int32_t)(((uint32_t)phase >> 19) | 1U) * (1.0f / 8192.0f);
}

#endif
