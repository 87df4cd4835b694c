/* Chooses a planet's formula from a layer's profile. A negative falloff counts as 0. */

FOG_INLINE FOG_FN(planet_sum)
    FOG_FN(planet_leg_sum)(const fog_layer_d layer, const FOG_FN(planet_leg) leg) {
    const fog_real zero = FOG_LIT(0.0);
    const fog_real falloff = fog_max(FOG_LIT(layer.falloff), zero);
    const FOG_FN(planet_sum) nothing = {zero, zero, zero, zero, zero, zero};
    switch (layer.profile) {
    case FOG_PROFILE_EXPONENTIAL:
        return FOG_FN(exponential_leg)(falloff, leg);
    case FOG_PROFILE_CAPPED:
        return FOG_FN(capped_leg)(falloff, leg);
    case FOG_PROFILE_RAMP:
        return FOG_FN(ramp_leg)(falloff, leg);
    default:
        return nothing;
    }
}

FOG_INLINE fog_real FOG_FN(planet_leg_total)(const fog_layer_d layer,
                                             const FOG_FN(planet_sum) sum) {
    return layer.profile == FOG_PROFILE_RAMP ? FOG_FN(planet_total)(true, sum)
                                             : FOG_FN(planet_total)(false, sum);
}

/* Optical depth by one rule on each leg: good to 2e-5 of itself, except near the centre. */
FOG_INLINE fog_real FOG_FN(planet_legs_depth)(const fog_layer_d layer,
                                              const FOG_FN(planet_legs) legs) {
    fog_real weight = FOG_LIT(0.0);
    FOG_FN(planet_leg) leg = legs.longer;
    for (int32_t side = 0; side < 2; side++) {
        if (fog_any(fog_less(FOG_LIT(0.0), leg.span))) {
            weight += FOG_FN(planet_leg_total)(layer, FOG_FN(planet_leg_sum)(layer, leg));
        }
        leg.span = legs.shorter.span;
    }
    return fog_max(FOG_LIT(layer.density) * weight, FOG_LIT(0.0));
}

FOG_INLINE fog_real FOG_FN(planet_layer_depth)(const fog_layer_d layer, const fog_real radius,
                                               const fog_real height, const fog_real slope,
                                               const fog_real start, const fog_real ray_length) {
    return FOG_FN(planet_legs_depth)(
        layer, FOG_FN(planet_split)(radius, FOG_LIT(layer.base), height, slope, start, ray_length));
}
