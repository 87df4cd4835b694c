/* The extra-precision primitives, for lanes that have a fused multiply-add but no wider type. The
 * back end supplies exp_pair and expm1_pair, which take an exponent as high + low with |low| <= 1;
 * exp_pair also takes a factor, which costs it no further rounding.
 *
 * A sum or product that overflows has a NaN for its low part. The clamps and fog_max drop those. */

FOG_INLINE fog_real FOG_FN(gap)(const fog_real base, const fog_real height, const fog_real slope,
                                const fog_real t) {
    const FOG_FN(pair) below = FOG_FN(two_sum)(base, -height);
    /* Where the terms cancel the fused result is exact, so the low part is added to an exact value.
     */
    return FOG_FN(keep)(fog_mul_add(-slope, t, below.high)) + fog_max(below.low, -FOG_LARGEST);
}

/* a * (b + b_low) as a pair. */
FOG_INLINE FOG_FN(pair) FOG_FN(exponent)(const fog_real a, const fog_real b, const fog_real b_low) {
    FOG_FN(pair) product;
    product.high = FOG_FN(keep)(a * b);
    const fog_real low = fog_mul_add(a, b_low, FOG_FN(keep)(fog_mul_add(a, b, -product.high)));
    product.low = fog_clamp(low, FOG_LIT(-1.0), FOG_LIT(1.0));
    return product;
}

FOG_INLINE fog_real FOG_FN(exp_product)(const fog_real a, const fog_real b, const fog_real b_low) {
    return FOG_FN(exp_pair)(FOG_LIT(1.0), FOG_FN(exponent)(a, b, b_low));
}

FOG_INLINE fog_real FOG_FN(expm1_product)(const fog_real a, const fog_real b,
                                          const fog_real b_low) {
    return FOG_FN(expm1_pair)(FOG_FN(exponent)(a, b, b_low));
}

FOG_INLINE fog_real FOG_FN(scaled_exp_gap)(const fog_real factor, const fog_real falloff,
                                           const fog_real base, const fog_real height,
                                           const fog_real slope, const fog_real t) {
    const FOG_FN(pair) below = FOG_FN(two_sum)(base, -height);
    const fog_real rise = FOG_FN(keep)(slope * t);
    const fog_real rise_low = FOG_FN(keep)(fog_mul_add(slope, t, -rise));
    const FOG_FN(pair) gap = FOG_FN(two_sum)(below.high, -rise);
    const fog_real gap_low = FOG_FN(keep)(gap.low + (below.low - rise_low));
    return FOG_FN(exp_pair)(factor, FOG_FN(exponent)(falloff, gap.high, gap_low));
}

FOG_INLINE fog_real FOG_FN(exp_gap)(const fog_real falloff, const fog_real base,
                                    const fog_real height, const fog_real slope, const fog_real t) {
    return fog_scaled_exp_gap(FOG_LIT(1.0), falloff, base, height, slope, t);
}

/* The reciprocal, in two parts, is the same for every part. */
FOG_INLINE fog_real FOG_FN(share)(const fog_real part, const fog_real from, const fog_real to) {
    const FOG_FN(pair) span = FOG_FN(two_sum)(to, -from);
    const fog_real high = FOG_LIT(1.0) / span.high;
    const fog_real rest = fog_mul_add(-high, span.low, fog_mul_add(-high, span.high, FOG_LIT(1.0)));
    return fog_mul_add(part, high, part * (high * rest));
}

FOG_INLINE fog_real FOG_FN(mix)(const fog_real a, const fog_real b, const fog_real t) {
    const FOG_FN(pair) span = FOG_FN(two_sum)(b, -a);
    return fog_mul_add(t, span.low, FOG_FN(keep)(fog_mul_add(t, span.high, a)));
}
