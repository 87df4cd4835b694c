/* The two places where vectors take a faster way to the same result. */

/* Transmittance through an exponential layer. If the height is shared, `height` is one float. */
FOG_KERNEL void FOG_FN(exponential_rays)(float *out, const fog_layer layer, const float *height,
                                         const bool height_is_shared, const float *slope,
                                         const float *ray_length, const size_t count) {
    const fog_layer_d settings = fog_impl_widen_layer(layer);
    FOG_IMPL_EACH(i, n, count, {
        const fog_real h = height_is_shared ? FOG_LIT(*height) : FOG_FN(load)(height + i, n);
        FOG_FN(store)
        (out + i,
         FOG_FN(transmittance)(FOG_FN(layer_optical_depth)(settings, h, FOG_FN(load)(slope + i, n),
                                                           FOG_LIT(0.0),
                                                           FOG_FN(load)(ray_length + i, n))),
         n);
    });
}

/* Correctly rounded 8-bit sRGB without a gather. The float curve is within 1e-4 of a code of the
 * truth, so its rounding is right unless it lies that close to a half. Then the table decides. */
FOG_INLINE void FOG_FN(store_srgb8)(uint8_t *out, const fog_real linear_value, const size_t count) {
    const fog_real code = FOG_FN(srgb_encode)(linear_value) * FOG_LIT(255.0);
    const fog_real shifted = FOG_FN(keep)(code + FOG_LIT(8388608.0));
    const fog_real miss = fog_abs(code - FOG_FN(keep)(shifted - FOG_LIT(8388608.0)));
    if (__builtin_expect(FOG_FN(any)(fog_less(FOG_LIT(0.4999), miss)), 0)) {
        float values[FOG_LANES];
        FOG_FN(store)(values, linear_value, FOG_LANES);
        for (size_t i = 0; i < count; i++) {
            out[i] = fog_srgb8_encode(values[i]);
        }
    } else {
        FOG_FN(store_bytes)(out, (fog_bits)shifted, count);
    }
}
