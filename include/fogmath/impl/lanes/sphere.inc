/* The two primitives that place a ray on a planet, for lanes with a fused multiply-add:
 *
 *     along(radius, height, slope, t)         how far t is past the ray's lowest point
 *     shell(radius, base, height, slope, t)   (radius + base)^2 - |position at t|^2
 *
 * Each is a small difference of terms as large as the planet, so those terms are kept as pairs. */

FOG_INLINE FOG_FN(pair) FOG_FN(pair_sum)(const FOG_FN(pair) a, const FOG_FN(pair) b) {
    FOG_FN(pair) sum = FOG_FN(two_sum)(a.high, b.high);
    sum.low = FOG_FN(keep)(sum.low + FOG_FN(keep)(a.low + b.low));
    return sum;
}

FOG_INLINE FOG_FN(pair) FOG_FN(pair_times)(const FOG_FN(pair) a, const fog_real b) {
    FOG_FN(pair) product;
    product.high = FOG_FN(keep)(a.high * b);
    product.low = fog_mul_add(a.low, b, FOG_FN(keep)(fog_mul_add(a.high, b, -product.high)));
    return product;
}

FOG_INLINE fog_real FOG_FN(along)(const fog_real radius, const fog_real height,
                                  const fog_real slope, const fog_real t) {
    const FOG_FN(pair) from_centre = FOG_FN(two_sum)(radius, height);
    return fog_mul_add(from_centre.low, slope,
                       FOG_FN(keep)(fog_mul_add(from_centre.high, slope, t)));
}

FOG_INLINE fog_real FOG_FN(shell)(const fog_real radius, const fog_real base, const fog_real height,
                                  const fog_real slope, const fog_real t) {
    const FOG_FN(pair) from_centre = FOG_FN(two_sum)(radius, height);
    const FOG_FN(pair) below = FOG_FN(two_sum)(base, -height);
    const FOG_FN(pair) across = FOG_FN(pair_sum)(from_centre, FOG_FN(two_sum)(radius, base));
    const FOG_FN(pair) at_origin = FOG_FN(pair_times)(across, below.high);
    const FOG_FN(pair) ahead = {t, FOG_LIT(0.0)};
    const FOG_FN(pair) gained = FOG_FN(pair_times)(
        FOG_FN(pair_sum)(FOG_FN(pair_times)(from_centre, slope + slope), ahead), t);
    const fog_real low = fog_mul_add(across.high, below.low, at_origin.low) - gained.low;
    return FOG_FN(keep)(at_origin.high - gained.high) + FOG_FN(keep)(low);
}
