/* exp, log and sRGB's powers for vectors of floats. */

FOG_INLINE fog_real FOG_FN(abs)(const fog_real x) {
    return (fog_real)((fog_bits)x & 0x7fffffffU);
}

/* terms[0] + terms[1] x + ..., for a constant count. */
FOG_INLINE fog_real FOG_FN(polynomial)(const fog_real x, const float *terms, const int count) {
    fog_real sum = FOG_LIT(terms[count - 1]);
#pragma GCC unroll 16
    for (int i = count - 2; i >= 0; i--) {
        sum = fog_mul_add(sum, x, FOG_LIT(terms[i]));
    }
    return sum;
}

/* Adding FOG_IMPL_ROUNDER to n rounds it, and leaves n + 127 in the low bits. For n from -127 to
 * 128 this turns that sum into 2^n, with 0 and infinity at the two ends. */
FOG_INLINE fog_real FOG_FN(power_of_two)(const fog_real shifted) {
    return (fog_real)((fog_bits)shifted << 23);
}

/* exp(x) = scale * (1 + excess), where scale is a power of two. */
typedef struct {
    fog_real scale, excess;
} FOG_FN(exp_parts);

/* Takes x = high + low, and `nearby`: x to within 0.001, clamped to [-88, 88.7]. The multiple of
 * ln(2) goes in two steps, of which the first is exact. */
FOG_INLINE FOG_FN(exp_parts)
    FOG_FN(split_exp)(const fog_real nearby, const fog_real high, const fog_real low) {
    const fog_real shifted =
        FOG_FN(keep)(fog_mul_add(nearby, FOG_LIT(FOG_IMPL_LOG2E), FOG_LIT(FOG_IMPL_ROUNDER)));
    const fog_real n = FOG_FN(keep)(shifted - FOG_LIT(FOG_IMPL_ROUNDER));
    const fog_real r_high = FOG_FN(keep)(fog_mul_add(n, FOG_LIT(-0.693145751953125), high));
    const fog_real r_low =
        FOG_FN(keep)(fog_mul_add(n, FOG_LIT(0.693145751953125 - FOG_IMPL_LN2), low));
    const fog_real r = r_high + r_low;
    FOG_FN(exp_parts) parts;
    parts.scale = FOG_FN(power_of_two)(shifted);
    const fog_real rest =
        FOG_FN(keep)(fog_mul_add(r * r, FOG_FN(polynomial)(r, fog_impl_expm1_terms, 6), r_low));
    parts.excess = FOG_FN(keep)(r_high + rest);
    return parts;
}

FOG_INLINE fog_real FOG_FN(join_exp)(const FOG_FN(exp_parts) parts) {
    return parts.scale * FOG_FN(keep)(FOG_LIT(1.0) + parts.excess);
}

FOG_INLINE fog_real FOG_FN(join_expm1)(const FOG_FN(exp_parts) parts) {
    return fog_mul_add(parts.scale, parts.excess, FOG_FN(keep)(parts.scale - FOG_LIT(1.0)));
}

FOG_INLINE fog_real FOG_FN(exp)(const fog_real x) {
    const fog_real bounded = fog_clamp(x, FOG_LIT(-88.0), FOG_LIT(88.7));
    return FOG_FN(join_exp)(FOG_FN(split_exp)(bounded, bounded, FOG_LIT(0.0)));
}

/* Stops short of an infinite scale, which would meet a negative excess. */
FOG_INLINE fog_real FOG_FN(expm1)(const fog_real x) {
    const fog_real bounded = fog_clamp(x, FOG_LIT(-88.0), FOG_LIT(88.3));
    return FOG_FN(join_expm1)(FOG_FN(split_exp)(bounded, bounded, FOG_LIT(0.0)));
}

/* Where the clamps bite, the remainder is at most 3 and the scale, 0 or infinity, decides alone. */
FOG_INLINE fog_real FOG_FN(exp_pair)(const fog_real factor, const FOG_FN(pair) x) {
    const fog_real high = fog_clamp(x.high, FOG_LIT(-89.0), FOG_LIT(90.0));
    const fog_real nearby = fog_clamp(high + x.low, FOG_LIT(-88.0), FOG_LIT(88.7));
    const FOG_FN(exp_parts) parts = FOG_FN(split_exp)(nearby, high, x.low);
    const fog_real bounded = fog_min(factor, FOG_LIT(2e38)); /* lest infinity meet a scale of 0 */
    return parts.scale * FOG_FN(keep)(fog_mul_add(bounded, parts.excess, bounded));
}

/* For a product whose low part is below the last bits of its high part. */
FOG_INLINE fog_real FOG_FN(expm1_pair)(const FOG_FN(pair) x) {
    const fog_real high = fog_clamp(x.high, FOG_LIT(-88.0), FOG_LIT(88.3));
    return FOG_FN(join_expm1)(FOG_FN(split_exp)(high, high, x.low));
}

/* For positive x, the bits of 2^e less the bits of 1, where x / 2^e is within sqrt(2) of 1. */
FOG_INLINE fog_bits FOG_FN(exponent_bits)(const fog_real x) {
    return ((fog_bits)x - 0x3f3504f3U) & 0xff800000U;
}

/* log(1 + x) = e ln(2) + log(1 + f), with f = (1 + x) / 2^e - 1 formed without rounding 1 + x. */
FOG_INLINE fog_real FOG_FN(log1p)(const fog_real x) {
    const fog_real bounded = fog_min(x, FOG_LIT(1e38));
    const fog_bits exponent = FOG_FN(exponent_bits)(bounded + FOG_LIT(1.0));
    const fog_real shrink = (fog_real)(0x3f800000U - exponent);
    const fog_real f =
        FOG_FN(keep)(fog_mul_add(bounded, shrink, FOG_FN(keep)(shrink - FOG_LIT(1.0))));
    const fog_real e =
        FOG_FN(keep)((fog_real)((exponent >> 23) + 0x4b000000U) - FOG_LIT(8388608.0));
    const fog_real log_f = fog_mul_add(f * f, FOG_FN(polynomial)(f, fog_impl_log1p_terms, 9), f);
    return fog_mul_add(e, FOG_LIT(FOG_IMPL_LN2), log_f);
}

/* x^y = (2^e)^y (1 + f)^y, from a table and a polynomial, for x from 2^-15 to 1. */
FOG_INLINE fog_real FOG_FN(fixed_power)(const fog_real x, const float *scales, const float *terms,
                                        const int count) {
    const fog_bits exponent = FOG_FN(exponent_bits)(x);
    const fog_real f = FOG_FN(keep)((fog_real)((fog_bits)x - exponent) - FOG_LIT(1.0));
    const fog_real scale = FOG_FN(lookup16)(scales, (exponent >> 23) - 1U);
    return FOG_FN(keep)(fog_mul_add(scale * f, FOG_FN(polynomial)(f, terms, count), scale));
}

FOG_INLINE fog_real FOG_FN(pow_5_12)(const fog_real x) {
    return FOG_FN(fixed_power)(x, fog_impl_pow_5_12_scales, fog_impl_pow_5_12_terms, 8);
}

FOG_INLINE fog_real FOG_FN(pow_12_5)(const fog_real x) {
    return FOG_FN(fixed_power)(x, fog_impl_pow_12_5_scales, fog_impl_pow_12_5_terms, 7);
}
