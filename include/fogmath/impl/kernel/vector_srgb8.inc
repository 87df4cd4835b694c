/* Correctly rounded 8-bit sRGB on vectors, without a gather. A rough curve is within 2^-11 of a
 * code of the truth, so it rounds the right way unless it lies that close to a half. About one
 * value in a thousand does, and then the table decides. `make exhaustive` confirms it for every
 * float. */

/* With 256 added, a float's low 15 bits are the fraction and the next 8 the code. A half rounds,
 * and 2^-11 more moves the doubtful values to just above a whole number. */
FOG_INLINE fog_bits FOG_FN(rough_code)(const float *linear_value) {
    const double offset = 256.0 + 0.5 + 1.0 / 2048.0;
    const fog_real x = fog_saturate(FOG_FN(load)(linear_value, FOG_LANES));
    const fog_real mantissa = (fog_real)((fog_bits)x | 0x3f800000U);
    const fog_real scale = FOG_FN(lookup16)(fog_impl_rough_5_12_scales, (fog_bits)x >> 23);
    const fog_real curve =
        fog_mul_add(scale, FOG_FN(polynomial)(mantissa, fog_impl_rough_5_12_terms, 6),
                    FOG_LIT(offset - 255.0 * 0.055));
    const fog_real toe = fog_mul_add(x, FOG_LIT(255.0 * 12.92), FOG_LIT(offset));
    return (fog_bits)fog_select(fog_less(x, FOG_SRGB_KNEE), toe, curve);
}

/* 256 plus the code's fraction, cut to a multiple of 2^-10: exactly 256 if it is doubtful. */
FOG_INLINE fog_real FOG_FN(certainty)(const fog_bits code) {
    return (fog_real)(code & 0xff807fe0U);
}

FOG_INLINE bool FOG_FN(has_doubt)(const fog_real certainty) {
    return FOG_FN(any)(fog_less_equal(certainty, FOG_LIT(256.0)));
}

/* Four vectors of values make one of bytes. */
FOG_INLINE fog_bits FOG_FN(encode_group)(const float *linear_value) {
    fog_bits codes[4];
#pragma GCC unroll 4
    for (size_t j = 0; j < 4; j++) {
        codes[j] = FOG_FN(rough_code)(linear_value + j * FOG_LANES);
    }
    const fog_real least =
        fog_min(fog_min(FOG_FN(certainty)(codes[0]), FOG_FN(certainty)(codes[1])),
                fog_min(FOG_FN(certainty)(codes[2]), FOG_FN(certainty)(codes[3])));
    fog_bits bytes =
        FOG_FN(pack_bytes)(codes[0] >> 15, codes[1] >> 15, codes[2] >> 15, codes[3] >> 15);
    if (__builtin_expect(FOG_FN(has_doubt)(least), 0)) {
        uint8_t mended[sizeof bytes];
        memcpy(mended, &bytes, sizeof bytes);
#pragma GCC unroll 4
        for (size_t j = 0; j < 4; j++) {
            if (FOG_FN(has_doubt)(FOG_FN(certainty)(codes[j]))) {
                fog_impl_srgb8_by_table(mended + j * FOG_LANES, linear_value + j * FOG_LANES,
                                        FOG_LANES);
            }
        }
        memcpy(&bytes, mended, sizeof bytes);
    }
    return bytes;
}

FOG_KERNEL void FOG_FN(batch_srgb8_encode)(uint8_t *out, const float *linear_value,
                                           const size_t count) {
    const size_t whole = count - count % sizeof(fog_bits);
    for (size_t i = 0; i < whole; i += sizeof(fog_bits)) {
        const fog_bits bytes = FOG_FN(encode_group)(linear_value + i);
        memcpy(out + i, &bytes, sizeof bytes);
    }
    if (whole < count) {
        fog_impl_srgb8_by_table(out + whole, linear_value + whole, count - whole);
    }
}
