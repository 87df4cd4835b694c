/* Height fog. A ray is at height + slope * t after a distance t, and is integrated over t from
 * `start` to `ray_length`. The gap is how far a point lies below the layer's base. */

/* Extinction at a height, for each profile. */
FOG_INLINE fog_real FOG_FN(exponential_extinction)(const fog_real density, const fog_real falloff,
                                                   const fog_real base, const fog_real height) {
    const fog_real extinction =
        fog_scaled_exp_gap(density, falloff, base, height, FOG_LIT(0.0), FOG_LIT(0.0));
    return fog_select(fog_less(FOG_LIT(0.0), density), extinction, FOG_LIT(0.0));
}

FOG_INLINE fog_real FOG_FN(capped_extinction)(const fog_real density, const fog_real falloff,
                                              const fog_real base, const fog_real height) {
    const fog_real uncapped = FOG_FN(exponential_extinction)(density, falloff, base, height);
    return fog_min(uncapped, fog_max(density, FOG_LIT(0.0)));
}

FOG_INLINE fog_real FOG_FN(ramp_extinction)(const fog_real density, const fog_real falloff,
                                            const fog_real base, const fog_real height) {
    return fog_max(density, FOG_LIT(0.0)) * fog_saturate(falloff * (base - height));
}

/* The integral of exp(-rate * t) over [0, span], for rate >= 0:
 *
 *     (1 - exp(-rate * span)) / rate
 *
 * expm1 keeps it accurate down to where it equals `span` to the last bit, so there is no seam. */
FOG_INLINE fog_real FOG_FN(decay_length)(const fog_real rate, const fog_real span) {
    const fog_real decay = rate * span;
    return fog_select(fog_less(FOG_LIT(1e-20), decay), -fog_expm1(-decay) / rate, span);
}

/* How much of `span` passes before a gap that shrinks at `rate` >= 0 has closed. */
FOG_INLINE fog_real FOG_FN(closing_length)(const fog_real gap, const fog_real rate,
                                           const fog_real span) {
    const fog_real open_length = fog_select(fog_less(gap, rate * span), gap / rate, span);
    return fog_select(fog_less(FOG_LIT(0.0), gap), open_length, FOG_LIT(0.0));
}

/* An infinite ray whose fog never thins out has infinite optical depth, however thin the fog is. */
FOG_INLINE fog_real FOG_FN(sky_limit)(const fog_real optical_depth, const fog_mask has_fog,
                                      const fog_real thinning, const fog_real ray_length) {
    const fog_mask is_endless =
        fog_and(fog_less(FOG_LARGEST, ray_length), fog_less_equal(thinning, FOG_LIT(0.0)));
    return fog_select(has_fog, fog_select(is_endless, FOG_INFINITY, optical_depth), FOG_LIT(0.0));
}

/* The exponential profile, integrated from the ray's denser end:
 *
 *     optical depth = extinction there * decay_length(|falloff * slope|, span)
 *
 * From that end the integrand only decays, so a high camera never multiplies 0 by infinity. */
FOG_INLINE fog_real FOG_FN(exponential_optical_depth)(const fog_real density,
                                                      const fog_real falloff, const fog_real base,
                                                      const fog_real height, const fog_real slope,
                                                      const fog_real start,
                                                      const fog_real ray_length) {
    const fog_real entry = fog_clamp(start, FOG_LIT(0.0), FOG_LARGEST);
    const fog_real reach = fog_clamp(ray_length, entry, FOG_LARGEST);
    const fog_real thinning = falloff * slope;
    const fog_real dense_end = fog_select(fog_less(thinning, FOG_LIT(0.0)), reach, entry);
    const fog_real weight = density * FOG_FN(decay_length)(fog_abs(thinning), reach - entry);
    const fog_real optical_depth =
        fog_scaled_exp_gap(fog_min(weight, FOG_LARGEST), falloff, base, height, slope, dense_end);
    return FOG_FN(sky_limit)(optical_depth, fog_less(FOG_LIT(0.0), weight), thinning, ray_length);
}

/* The capped profile, from the denser end: a stretch at full density, then exponential decay. */
FOG_INLINE fog_real FOG_FN(capped_optical_depth)(const fog_real density, const fog_real falloff,
                                                 const fog_real base, const fog_real height,
                                                 const fog_real slope, const fog_real start,
                                                 const fog_real ray_length) {
    const fog_real entry = fog_clamp(start, FOG_LIT(0.0), FOG_LARGEST);
    const fog_real reach = fog_clamp(ray_length, entry, FOG_LARGEST);
    const fog_real span = reach - entry;
    const fog_real side = fog_select(fog_less(falloff, FOG_LIT(0.0)), FOG_LIT(-1.0), FOG_LIT(1.0));
    const fog_real thinning = falloff * slope;
    const fog_real dense_end = fog_select(fog_less(thinning, FOG_LIT(0.0)), reach, entry);
    const fog_real deepest = side * fog_gap(base, height, slope, dense_end);
    const fog_real full = FOG_FN(closing_length)(deepest, fog_abs(slope), span);
    const fog_real peak =
        fog_min(fog_exp_gap(falloff, base, height, slope, dense_end), FOG_LIT(1.0));
    const fog_real fading = FOG_FN(decay_length)(fog_abs(thinning), span - full);
    const fog_real optical_depth = density * fog_mul_add(peak, fading, full);
    const fog_mask has_fog = fog_and(fog_less(FOG_LIT(0.0), density), fog_less(entry, reach));
    return FOG_FN(sky_limit)(optical_depth, has_fog, thinning, ray_length);
}

/* The ramp profile, from the denser end: a stretch at full density, then a trapezoid. */
FOG_INLINE fog_real FOG_FN(ramp_optical_depth)(const fog_real density, const fog_real falloff,
                                               const fog_real base, const fog_real height,
                                               const fog_real slope, const fog_real start,
                                               const fog_real ray_length) {
    const fog_real entry = fog_clamp(start, FOG_LIT(0.0), FOG_LARGEST);
    const fog_real reach = fog_clamp(ray_length, entry, FOG_LARGEST);
    const fog_real span = reach - entry;
    const fog_real side = fog_select(fog_less(falloff, FOG_LIT(0.0)), FOG_LIT(-1.0), FOG_LIT(1.0));
    const fog_real thinning = side * slope;
    const fog_mask thickens = fog_less(thinning, FOG_LIT(0.0));
    const fog_real dense_gap = fog_gap(base, height, slope, fog_select(thickens, reach, entry));
    const fog_real thin_gap = fog_gap(base, height, slope, fog_select(thickens, entry, reach));
    const fog_real foggy = FOG_FN(closing_length)(side * dense_gap, fog_abs(slope), span);
    const fog_real excess = fog_mul_add(falloff, dense_gap, FOG_LIT(-1.0));
    const fog_real full = FOG_FN(closing_length)(excess, fog_abs(falloff * slope), foggy);
    const fog_real mean =
        FOG_LIT(0.5) * (fog_saturate(falloff * dense_gap) + fog_saturate(falloff * thin_gap));
    const fog_real weight = fog_mul_add(foggy - full, mean, full);
    const fog_mask has_fog =
        fog_and(fog_less(FOG_LIT(0.0), density), fog_less(FOG_LIT(0.0), weight));
    return FOG_FN(sky_limit)(density * weight, has_fog, thinning, ray_length);
}
