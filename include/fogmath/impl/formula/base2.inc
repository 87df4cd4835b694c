/* Transmittance through an exponential layer in base 2: the fast form, for vectors with an FMA.
 *
 * With K = falloff * log2(e), x = K * (base - height), rate = -K * slope and y = rate * length,
 *
 *     log2(transmittance) = -density * log2(e)^2 * 2^x * (2^y - 1) / rate
 *
 * Under a high camera x and y are large and cancel. An FMA splits each into a whole number and an
 * exact remainder, so the whole numbers cancel without error and no two-sum is needed. Whole
 * numbers travel with FOG_IMPL_ROUNDER added. The four steps are separate so that each can be a
 * short loop. */

/* The layer's constants; see fog_impl_make_base2_layer. */
typedef struct {
    fog_real falloff, falloff_low; /* K in two parts */
    fog_real tilt, shifted_exponent, mantissa;
} FOG_FN(base2_layer);

/* -density * log2(e)^2 * 2^x = mantissa * 2^exponent */
typedef struct {
    fog_real mantissa, shifted_exponent;
} FOG_FN(base2_origin);

/* log2(transmittance) = weight * (scale * 2^fraction - 1) */
typedef struct {
    fog_real weight, scale, fraction;
} FOG_FN(base2_ray);

/* factor * (2^fraction - 1) / fraction. The factor is the same for all rays, so it costs nothing.
 */
FOG_INLINE fog_real FOG_FN(exp2_slope)(const fog_real fraction, const fog_real factor) {
    const float *c = fog_impl_exp2_terms;
    const fog_real from_4 = fog_mul_add(factor * FOG_LIT(c[5]), fraction, factor * FOG_LIT(c[4]));
    const fog_real from_3 = fog_mul_add(from_4, fraction, factor * FOG_LIT(c[3]));
    const fog_real from_2 = fog_mul_add(from_3, fraction, factor * FOG_LIT(c[2]));
    const fog_real from_1 = fog_mul_add(from_2, fraction, factor * FOG_LIT(c[1]));
    return fog_mul_add(from_1, fraction, factor * FOG_LIT(c[0]));
}

/* `below` is pivot - height. */
FOG_INLINE FOG_FN(base2_origin)
    FOG_FN(base2_at_origin)(const FOG_FN(base2_layer) layer, const fog_real below) {
    const fog_real shifted =
        FOG_FN(keep)(fog_mul_add(layer.falloff, below, layer.shifted_exponent));
    const fog_real whole = FOG_FN(keep)(shifted - layer.shifted_exponent);
    const fog_real remainder = FOG_FN(keep)(fog_mul_add(layer.falloff, below, -whole));
    const fog_real fraction = fog_mul_add(layer.falloff_low, below, remainder);
    const FOG_FN(base2_origin) origin = {
        fog_mul_add(fraction, FOG_FN(exp2_slope)(fraction, layer.mantissa), layer.mantissa),
        shifted};
    return origin;
}

/* Every ray is tilted toward the dense side, by about 2^-62 in its rate. Over a finite length that
 * changes nothing, and over an infinite one it gives a level ray the sky's limit. The tilt is a
 * product with more bits than a float has, so no slope cancels it and the rate is never 0.
 *
 * The length stops where |y| is about 2^20: past that, the fog has either vanished or outweighed
 * any origin. */
FOG_INLINE FOG_FN(base2_ray)
    FOG_FN(base2_along_ray)(const FOG_FN(base2_layer) layer, const FOG_FN(base2_origin) origin,
                            const fog_real slope, const fog_real ray_length) {
    const fog_real tilted =
        FOG_FN(keep)(fog_mul_add(layer.tilt, FOG_LIT(FOG_IMPL_TILT_FACTOR), slope));
    const fog_real rate = FOG_FN(keep)(-layer.falloff * tilted);
    const fog_real rate_error = FOG_FN(keep)(fog_mul_add(-layer.falloff, tilted, -rate));
    const fog_real rate_low = fog_mul_add(-layer.falloff_low, tilted, rate_error);
    /* Subtracting a float's bits from a constant gives a reciprocal to within an eighth. */
    const fog_real longest = (fog_real)(0x89000000U - (fog_bits)fog_abs(rate));
    const fog_real reach = fog_clamp(ray_length, FOG_LIT(0.0), longest);

    const fog_real rounder = FOG_LIT(FOG_IMPL_ROUNDER);
    const fog_real shifted = FOG_FN(keep)(fog_mul_add(rate, reach, rounder));
    const fog_real whole = FOG_FN(keep)(shifted - rounder);
    const fog_real remainder = FOG_FN(keep)(fog_mul_add(rate, reach, -whole));

    /* Beyond 2^26 the 1 no longer counts, and the rest of y can join the origin's exponent. The
     * clamps are where the transmittance is 1 or 0 for any ray, and keep the weight normal. */
    const fog_real kept = fog_min(shifted, FOG_LIT(FOG_IMPL_ROUNDER + 26.0));
    const fog_real exponent = origin.shifted_exponent + FOG_FN(keep)(shifted - kept);
    const fog_real magnitude = FOG_FN(power_of_two)(
        fog_clamp(exponent, FOG_LIT(FOG_IMPL_ROUNDER - 100.0), FOG_LIT(FOG_IMPL_ROUNDER + 36.0)));
    const FOG_FN(base2_ray) ray = {
        FOG_FN(keep)(origin.mantissa / rate) * magnitude,
        FOG_FN(power_of_two)(fog_max(kept, FOG_LIT(FOG_IMPL_ROUNDER - 127.0))),
        fog_mul_add(rate_low, reach, remainder)};
    return ray;
}

FOG_INLINE fog_real FOG_FN(base2_logarithm)(const FOG_FN(base2_ray) ray) {
    const fog_real growth =
        fog_mul_add(ray.scale * ray.fraction, FOG_FN(exp2_slope)(ray.fraction, FOG_LIT(1.0)),
                    FOG_FN(keep)(ray.scale - FOG_LIT(1.0)));
    return ray.weight * FOG_FN(keep)(growth);
}

FOG_INLINE fog_real FOG_FN(base2_transmittance)(const fog_real logarithm) {
    const fog_real bounded = fog_max(logarithm, FOG_LIT(-127.0));
    const fog_real shifted = FOG_FN(keep)(bounded + FOG_LIT(FOG_IMPL_ROUNDER));
    const fog_real fraction = bounded - FOG_FN(keep)(shifted - FOG_LIT(FOG_IMPL_ROUNDER));
    return FOG_FN(power_of_two)(shifted) *
           fog_mul_add(fraction, FOG_FN(exp2_slope)(fraction, FOG_LIT(1.0)), FOG_LIT(1.0));
}
