/* Correctly rounded 8-bit sRGB on vectors, without a gather. A rough curve is within 4.6e-4 of a code
 * of the truth, so it rounds the right way unless it lies that close to a half. About one value in a
 * thousand does, and then the table decides for its vector. */

FOG_KERNEL __attribute__((cold)) void FOG_FN(store_srgb8_by_table)(uint8_t *out, const float *linear_value, const size_t count) {
    for (size_t i = 0; i < count; i++) {
        float value;
        memcpy(&value, linear_value + i, sizeof value);
        out[i] = fog_srgb8_encode(value);
    }
}

FOG_INLINE void FOG_FN(store_srgb8)(uint8_t *out, const float *linear_value, const size_t count) {
    /* With 256 added, a float's low 15 bits are the fraction and the next 8 the code. A half rounds,
     * and 2^-11 more moves the doubtful values to just above a whole number. */
    const double offset = 256.0 + 0.5 + 1.0 / 2048.0;
    const fog_real x = fog_saturate(FOG_FN(load)(linear_value, count));
    const fog_real mantissa = (fog_real)(((fog_bits)x & 0x007fffffU) | 0x3f800000U);
    const fog_real scale = FOG_FN(lookup16)(fog_impl_rough_5_12_scales, (fog_bits)x >> 23);
    const fog_real curve = fog_mul_add(scale, FOG_FN(polynomial)(mantissa, fog_impl_rough_5_12_terms, 6), FOG_LIT(offset - 255.0 * 0.055));
    const fog_real toe = fog_mul_add(x, FOG_LIT(255.0 * 12.92), FOG_LIT(offset));
    const fog_bits code = (fog_bits)fog_select(fog_less(x, FOG_SRGB_KNEE), toe, curve);
    if (__builtin_expect(FOG_FN(any_clear)(code, 0x7fe0U), 0)) {
        FOG_FN(store_srgb8_by_table)(out, linear_value, count);
    } else {
        FOG_FN(store_bytes)(out, code >> 15, count);
    }
}
