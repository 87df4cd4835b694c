/* Light scattered once, one colour channel at a time. */

/* Henyey-Greenstein, for the cosine between the view ray and the way to the light:
 *
 *     (1 - g^2) / (4 pi (1 + g^2 - 2 g cosine)^(3/2))
 *
 * The bracket is written as a sum of two terms that are never negative, so the peak keeps its
 * precision: `turn` is 1 - cosine for a positive g, and 1 + cosine for a negative one. |g| stops
 * short of 1, where the lobe would be a spike. */
FOG_INLINE fog_real FOG_FN(phase_lobe)(const fog_real anisotropy, const fog_real turn) {
    const fog_real g = fog_min(fog_abs(anisotropy), FOG_LIT(0.9999));
    const fog_real slack = FOG_LIT(1.0) - g;
    const fog_real bracket = slack * slack + FOG_LIT(2.0) * g * turn;
    return FOG_LIT(0.07957747154594767) * slack * (FOG_LIT(1.0) + g) /
           (bracket * fog_sqrt(bracket));
}

FOG_INLINE fog_real FOG_FN(henyey_greenstein)(const fog_real anisotropy, const fog_real cosine) {
    const fog_real toward = fog_select(fog_less(anisotropy, FOG_LIT(0.0)), -cosine, cosine);
    return FOG_FN(phase_lobe)(anisotropy,
                              FOG_LIT(1.0) - fog_clamp(toward, FOG_LIT(-1.0), FOG_LIT(1.0)));
}

/* The integral of extinction * transmittance to the eye * transmittance to the sun, along a ray
 * through any layered fog. `first_shadow` and `last_shadow` are the optical depths toward the sun
 * from the ray's two ends. The whole path's optical depth is linear in the ray's own,
 *
 *     path = first_shadow + (1 - slope / sun_slope) * optical depth so far
 *
 * so the integral is one of a decaying exponential, taken from the better lit end. */
FOG_INLINE fog_real FOG_FN(sun_in_scatter)(const fog_real optical_depth,
                                           const fog_real first_shadow, const fog_real last_shadow,
                                           const fog_real slope, const fog_real sun_slope) {
    const fog_real rate = fog_abs(sun_slope - slope) / fog_abs(sun_slope);
    const fog_real lit = fog_exp(-fog_min(first_shadow, optical_depth + last_shadow));
    const fog_real reach = FOG_FN(decay_length)(rate, fog_min(optical_depth, FOG_LARGEST));
    const fog_mask gets_in = fog_and(fog_less(FOG_LIT(0.0), fog_abs(sun_slope)),
                                     fog_less_equal(first_shadow, FOG_LARGEST));
    const fog_mask arrives = fog_and(gets_in, fog_less(FOG_LIT(0.0), lit));
    return fog_select(arrives, lit * reach, FOG_LIT(0.0));
}

/* The light out of the near end of a uniform step that gives off `source` per unit length:
 *
 *     source * (1 - exp(-extinction * step_length)) / extinction
 *
 * Unlike source * step_length, steps of any size add up to the same light. */
FOG_INLINE fog_real FOG_FN(step_in_scatter)(const fog_real extinction, const fog_real source,
                                            const fog_real step_length) {
    const fog_real reach = fog_clamp(step_length, FOG_LIT(0.0), FOG_LARGEST);
    return fog_min(source * FOG_FN(decay_length)(fog_max(extinction, FOG_LIT(0.0)), reach),
                   FOG_LARGEST);
}
