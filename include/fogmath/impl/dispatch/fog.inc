/* Chooses a formula from a layer's profile or a fade's law. Settings are the same in every lane, so
 * these are ordinary branches. They arrive as doubles, which hold a float's settings exactly. */

FOG_INLINE fog_real FOG_FN(layer_extinction)(const fog_layer_d layer, const fog_real height) {
    const fog_real density = FOG_LIT(layer.density);
    const fog_real falloff = FOG_LIT(layer.falloff);
    const fog_real base = FOG_LIT(layer.base);
    switch (layer.profile) {
    case FOG_PROFILE_EXPONENTIAL:
        return FOG_FN(exponential_extinction)(density, falloff, base, height);
    case FOG_PROFILE_CAPPED:
        return FOG_FN(capped_extinction)(density, falloff, base, height);
    case FOG_PROFILE_RAMP:
        return FOG_FN(ramp_extinction)(density, falloff, base, height);
    default:
        return FOG_LIT(0.0);
    }
}

FOG_INLINE fog_real FOG_FN(layer_optical_depth)(const fog_layer_d layer, const fog_real height,
                                                const fog_real slope, const fog_real start,
                                                const fog_real ray_length) {
    const fog_real density = FOG_LIT(layer.density);
    const fog_real falloff = FOG_LIT(layer.falloff);
    const fog_real base = FOG_LIT(layer.base);
    switch (layer.profile) {
    case FOG_PROFILE_EXPONENTIAL:
        return FOG_FN(exponential_optical_depth)(density, falloff, base, height, slope, start,
                                                 ray_length);
    case FOG_PROFILE_CAPPED:
        return FOG_FN(capped_optical_depth)(density, falloff, base, height, slope, start,
                                            ray_length);
    case FOG_PROFILE_RAMP:
        return FOG_FN(ramp_optical_depth)(density, falloff, base, height, slope, start, ray_length);
    default:
        return FOG_LIT(0.0);
    }
}

/* The law's own transmittance or opacity, before max_opacity limits it. */
FOG_INLINE fog_real FOG_FN(law_value)(const fog_fade_d fade, const bool as_opacity,
                                      const fog_real ray_length) {
    const fog_real start = FOG_LIT(fade.start);
    if (fade.law == FOG_LAW_LINEAR || fade.law == FOG_LAW_SMOOTHSTEP) {
        const fog_real end = fog_min(FOG_LIT(fade.end), FOG_LARGEST);
        const fog_real ramp = as_opacity ? FOG_FN(linear_law_opacity)(start, end, ray_length)
                                         : FOG_FN(linear_law_transmittance)(start, end, ray_length);
        return fade.law == FOG_LAW_LINEAR ? ramp : FOG_FN(smooth_curve)(ramp);
    }
    fog_real depth = FOG_LIT(0.0);
    if (fade.law == FOG_LAW_EXP || fade.law == FOG_LAW_EXP2) {
        depth = FOG_FN(exp_law_depth)(FOG_LIT(fade.density), start, ray_length);
    }
    const fog_real factor = fade.law == FOG_LAW_EXP2 ? depth : FOG_LIT(1.0);
    return as_opacity ? FOG_FN(product_opacity)(depth, factor)
                      : FOG_FN(transmittance)(depth * factor);
}

FOG_INLINE fog_real FOG_FN(fade_opacity)(const fog_fade_d fade, const fog_real ray_length) {
    return fog_min(FOG_FN(law_value)(fade, true, ray_length),
                   fog_saturate(FOG_LIT(fade.max_opacity)));
}

FOG_INLINE fog_real FOG_FN(fade_transmittance)(const fog_fade_d fade, const fog_real ray_length) {
    return FOG_FN(limit_transmittance)(FOG_FN(law_value)(fade, false, ray_length),
                                       FOG_LIT(fade.max_opacity));
}

/* A fade in series with layers of a given transmittance. max_opacity limits the two together. */
FOG_INLINE fog_real FOG_FN(combined_transmittance)(const fog_fade_d fade, const fog_real of_layers,
                                                   const fog_real ray_length) {
    const fog_real both = FOG_FN(law_value)(fade, false, ray_length) * of_layers;
    return FOG_FN(limit_transmittance)(both, FOG_LIT(fade.max_opacity));
}
