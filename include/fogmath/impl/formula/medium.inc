/* The fog at a point, one colour channel at a time. */

/* Sums over materials, weighted by their signed extinctions at a point, or by their optical depths
 * along a stretch. `balance` counts every material, and the others only those of positive weight.
 */
typedef struct {
    fog_real balance, positive, scattering, emission;
} FOG_FN(medium);

/* For the sun or a lamp, `albedo` arrives multiplied by the material's own phase function. */
FOG_INLINE FOG_FN(medium) FOG_FN(medium_add)(const FOG_FN(medium) sums, const fog_real weight,
                                             const fog_real albedo, const fog_real emission) {
    const fog_real positive = fog_max(weight, FOG_LIT(0.0));
    const FOG_FN(medium) result = {sums.balance + weight, sums.positive + positive,
                                   fog_mul_add(positive, albedo, sums.scattering),
                                   fog_mul_add(positive, emission, sums.emission)};
    return result;
}

FOG_INLINE fog_real FOG_FN(medium_extinction)(const FOG_FN(medium) sums) {
    return fog_max(sums.balance, FOG_LIT(0.0));
}

/* Carving takes scattering away in step with extinction, so that it never makes light. */
FOG_INLINE fog_real FOG_FN(medium_scattering)(const FOG_FN(medium) sums) {
    const fog_real kept = FOG_FN(medium_extinction)(sums);
    return fog_select(fog_less(kept, sums.positive), sums.scattering * (kept / sums.positive),
                      sums.scattering);
}

/* Godot's edge, for a positive exponent:
 *
 *     min(1, inset / least_half_size)^exponent */
FOG_INLINE fog_real FOG_FN(edge_fade)(const fog_real inset, const fog_real least_half_size,
                                      const fog_real exponent) {
    const fog_mask is_inside = fog_less(FOG_LIT(1e-18) * least_half_size, inset);
    const fog_real shortfall =
        fog_select(is_inside, (least_half_size - inset) / inset, FOG_LIT(0.0));
    return fog_select(is_inside, fog_exp(-exponent * fog_log1p(fog_max(shortfall, FOG_LIT(0.0)))),
                      FOG_LIT(0.0));
}

/* Rayleigh's phase function, for the cosine between the view ray and the way to the light:
 *
 *     3 (1 + cosine^2) / (16 pi) */
FOG_INLINE fog_real FOG_FN(rayleigh)(const fog_real cosine) {
    return FOG_LIT(0.05968310365946075) * (FOG_LIT(1.0) + fog_min(cosine * cosine, FOG_LIT(1.0)));
}
