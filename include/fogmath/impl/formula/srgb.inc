/* The sRGB curve of IEC 61966-2-1. Input is clamped to [0, 1], and 0 and 1 map to themselves. */

/* 1.055 p - 0.055 with p = linear^(1/2.4), arranged so that p = 1 gives exactly 1. */
FOG_INLINE fog_real FOG_FN(srgb_encode)(const fog_real linear_value) {
    const fog_real x = fog_saturate(linear_value);
    const fog_real power = fog_pow_5_12(x);
    const fog_real curve = fog_mul_add(FOG_LIT(0.055), power - FOG_LIT(1.0), power);
    return fog_select(fog_less(x, FOG_SRGB_KNEE), FOG_LIT(12.92) * x, curve);
}

/* ((encoded + 0.055) / 1.055)^2.4, arranged in the same way. The constant is 0.055 / 1.055. */
FOG_INLINE fog_real FOG_FN(srgb_decode)(const fog_real encoded) {
    const fog_real x = fog_saturate(encoded);
    const fog_real lifted = fog_mul_add(FOG_LIT(0.052132701421800948), FOG_LIT(1.0) - x, x);
    const fog_real toe = FOG_LIT(0.077399380804953560) * x;
    return fog_select(fog_less_equal(x, FOG_LIT(0.04045)), toe, fog_pow_12_5(lifted));
}

/* The number whose whole part is the dithered 8-bit code, for noise in [0, 1). */
FOG_INLINE fog_real FOG_FN(srgb8_dithered)(const fog_real linear_value, const fog_real noise) {
    const fog_real offset = fog_clamp(noise, FOG_LIT(0.0), FOG_LIT(0.99999));
    return fog_mul_add(FOG_FN(srgb_encode)(linear_value), FOG_LIT(255.0), offset);
}
