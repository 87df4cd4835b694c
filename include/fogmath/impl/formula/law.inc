/* Fog that depends on distance alone. */

/* The share of light that passes an optical depth: exp(-optical_depth). */
FOG_INLINE fog_real FOG_FN(transmittance)(const fog_real optical_depth) {
    return fog_exp(-fog_max(optical_depth, FOG_LIT(0.0)));
}

/* 1 - transmittance, without the cancellation that thin fog would cause. */
FOG_INLINE fog_real FOG_FN(opacity)(const fog_real optical_depth) {
    return fog_abs(fog_expm1(-fog_max(optical_depth, FOG_LIT(0.0))));
}

/* Optical depth of uniform fog that begins at `start`. No density means no fog, however far. */
FOG_INLINE fog_real FOG_FN(exp_law_depth)(const fog_real density, const fog_real start,
                                          const fog_real ray_length) {
    const fog_real entry = fog_max(start, FOG_LIT(0.0));
    const fog_mask has_fog = fog_and(fog_less(FOG_LIT(0.0), density), fog_less(entry, ray_length));
    return fog_select(has_fog, density * (ray_length - entry), FOG_LIT(0.0));
}

/* The opacity of an optical depth a * b. In thin fog it is that product, so it is not rounded. */
FOG_INLINE fog_real FOG_FN(product_opacity)(const fog_real a, const fog_real b) {
    return fog_abs(fog_expm1_product(-a, b, FOG_LIT(0.0)));
}

/* Rises from 0 at `start` to 1 at `end`. If `end` is not beyond `start`, it steps at `start`. */
FOG_INLINE fog_real FOG_FN(linear_law_opacity)(const fog_real start, const fog_real end,
                                               const fog_real ray_length) {
    const fog_real reach = fog_max(ray_length, FOG_LIT(0.0));
    const fog_real passed = fog_min(fog_share(reach - start, start, end), FOG_LIT(1.0));
    const fog_real beyond_start = fog_select(fog_less(reach, end), passed, FOG_LIT(1.0));
    return fog_select(fog_less(start, reach), beyond_start, FOG_LIT(0.0));
}

/* Falls from 1 at `start` to 0 at `end`, and is measured back from `end` to stay accurate there. */
FOG_INLINE fog_real FOG_FN(linear_law_transmittance)(const fog_real start, const fog_real end,
                                                     const fog_real ray_length) {
    const fog_real reach = fog_max(ray_length, FOG_LIT(0.0));
    const fog_real remaining = fog_min(fog_share(end - reach, start, end), FOG_LIT(1.0));
    const fog_real beyond_start = fog_select(fog_less(reach, end), remaining, FOG_LIT(0.0));
    return fog_select(fog_less(start, reach), beyond_start, FOG_LIT(1.0));
}

/* The smoothstep curve on [0, 1]. It is symmetric, so it serves opacity and transmittance alike. */
FOG_INLINE fog_real FOG_FN(smooth_curve)(const fog_real t) {
    return fog_min(t * fog_mul_add(t, FOG_LIT(-2.0), FOG_LIT(3.0)) * t, FOG_LIT(1.0));
}

/* Raises a transmittance to the least that `max_opacity` allows. */
FOG_INLINE fog_real FOG_FN(limit_transmittance)(const fog_real transmittance,
                                                const fog_real max_opacity) {
    return fog_max(transmittance, FOG_LIT(1.0) - fog_saturate(max_opacity));
}
