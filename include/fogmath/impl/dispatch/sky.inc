/* One layer's part in a ray's light on a planet. */

/* Extinction, without the extra precision that a height which is already rounded cannot use. The
 * exponent stops at 30 in float lanes and 200 in double, long after any ray is opaque. */
FOG_INLINE fog_real FOG_FN(sky_density)(const fog_layer_d layer, const fog_real height) {
    const fog_real x = FOG_LIT(layer.falloff) * (FOG_LIT(layer.base) - height);
    const fog_real density = fog_max(FOG_LIT(layer.density), FOG_LIT(0.0));
    switch (layer.profile) {
    case FOG_PROFILE_EXPONENTIAL:
        return density * FOG_FN(quick_exp)(fog_min(
                             x, fog_min(FOG_FN(planet_far)() * FOG_LIT(3e-16), FOG_LIT(200.0))));
    case FOG_PROFILE_CAPPED:
        return density * FOG_FN(quick_exp)(fog_min(x, FOG_LIT(0.0)));
    case FOG_PROFILE_RAMP:
        return density * fog_saturate(x);
    default:
        return FOG_LIT(0.0);
    }
}

/* The height above which a layer cannot be seen. `faintest` is the optical depth that may be left
 * out, and a ray that grazes a height gathers sqrt(2 pi radius / falloff) times its extinction. */
FOG_INLINE fog_real FOG_FN(sky_layer_top)(const fog_layer_d layer, const fog_real planet_radius,
                                          const fog_real faintest) {
    const fog_real farthest = FOG_FN(planet_far)();
    if (layer.profile == FOG_PROFILE_RAMP) {
        return FOG_LIT(layer.base);
    }
    if (layer.falloff <= 0.0) {
        return farthest;
    }
    const fog_real scale_height = FOG_LIT(1.0 / layer.falloff);
    const fog_real radius =
        planet_radius + fog_abs(FOG_LIT(layer.base)) + FOG_LIT(16.0) * scale_height;
    const fog_real grazing = fog_max(FOG_LIT(layer.density), FOG_LIT(0.0)) *
                             fog_sqrt(FOG_LIT(6.3) * radius * scale_height);
    return fog_min(fog_mul_add(scale_height, fog_log1p(grazing / faintest), FOG_LIT(layer.base)),
                   farthest);
}

/* A ray is cut at a profile's corners, and where it falls below a layer's top. Two more cuts only
 * save failed panels: the first panel climbs at most two scale heights, and none falls more than
 * eight. `height` is the ray's at t. */
FOG_INLINE fog_real FOG_FN(sky_cut_at_layer)(const FOG_FN(sky_ray) *ray,
                                             const FOG_FN(sky_night) night, const fog_real end,
                                             const fog_real t, const fog_real height,
                                             const fog_layer_d layer, const fog_real top) {
    if (layer.falloff <= 0.0) {
        return end;
    }
    const fog_real scale_height = FOG_LIT(1.0 / layer.falloff);
    const fog_real base = FOG_LIT(layer.base);
    if (layer.profile == FOG_PROFILE_RAMP) {
        const fog_real next = FOG_FN(sky_cut_at_corner)(ray, night, end, t, base);
        return FOG_FN(sky_cut_at_corner)(ray, night, next, t, base - scale_height);
    }
    const fog_mask falls = fog_less(ray->along + t, FOG_LIT(0.0));
    const fog_mask is_above = fog_less(top + scale_height, height);
    const fog_real next = FOG_FN(sky_cut_at_height)(ray, end, t, fog_and(falls, is_above), top);
    if (layer.profile == FOG_PROFILE_CAPPED) {
        return FOG_FN(sky_cut_at_corner)(ray, night, next, t, base);
    }
    const fog_real level =
        fog_mul_add(fog_select(falls, FOG_LIT(-8.0), FOG_LIT(2.0)), scale_height, height);
    const fog_mask counts =
        fog_and(fog_less(level, top), fog_or(falls, fog_less_equal(t, FOG_LIT(0.0))));
    return FOG_FN(sky_cut_at_height)(ray, next, t, counts, level);
}
