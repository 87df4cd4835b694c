/* Optical depth on a planet, on vectors. As one loop it is bound by the latency of its roots and
 * quotients, so it runs as short loops over a block. */

/* exp(x) for x below 80, to 1e-7 (1 + |x|) of itself. */
FOG_INLINE fog_real FOG_FN(quick_exp)(const fog_real x) {
    return FOG_FN(base2_transmittance)(x * FOG_LIT(FOG_IMPL_LOG2E));
}

#include "../formula/planet.inc"

#include "../dispatch/planet.inc"

/* planet_legs_depth for up to FOG_IMPL_PLANET_BLOCK vectors, whose gaps are `lift` too small. */
FOG_KERNEL void FOG_FN(planet_block_depths)(fog_real *depths, const fog_layer_d layer,
                                            const FOG_FN(planet_legs) *legs, const fog_real lift,
                                            const size_t vectors) {
    FOG_FN(planet_sum) sums[2 * FOG_IMPL_PLANET_BLOCK];
    size_t owners[2 * FOG_IMPL_PLANET_BLOCK];
    size_t count = vectors;
    for (size_t i = 0; i < vectors; i++) {
        depths[i] = FOG_LIT(0.0);
        owners[i] = owners[count] = i;
        count += fog_any(fog_less(FOG_LIT(0.0), legs[i].shorter.span)) ? 1U : 0U;
    }
    for (size_t i = 0; i < count; i++) {
        FOG_FN(planet_leg) leg = i < vectors ? legs[i].longer : legs[owners[i]].shorter;
        leg.gap += lift;
        sums[i] = FOG_FN(planet_leg_sum)(layer, leg);
    }
    for (size_t i = 0; i < count; i++) {
        depths[owners[i]] += FOG_LIT(layer.density) * FOG_FN(planet_leg_total)(layer, sums[i]);
    }
}

/* The rays that one rule in float cannot serve: those from too far and those too short, and unless
 * they are clear or opaque anyway, those near the centre, where height has a kink, and those whose
 * exponent is large enough to magnify its own rounding. */
FOG_INLINE fog_mask FOG_FN(planet_is_unusual)(const fog_impl_planet_plan *plan,
                                              const fog_real height, const FOG_FN(planet_leg) leg,
                                              const fog_real depth) {
    const fog_mask is_far = fog_less(FOG_LIT(plan->range), fog_abs(height));
    const fog_mask is_short =
        fog_and(fog_less(FOG_LIT(0.0), leg.span), fog_less(leg.span, FOG_LIT(1e-15)));
    const fog_real falloff = FOG_LIT(plan->layer.falloff);
    const fog_real exponent = plan->layer.profile == FOG_PROFILE_EXPONENTIAL
                                  ? fog_abs(leg.gap) * falloff
                                  : -leg.gap * falloff;
    const fog_mask is_hard =
        fog_or(fog_less(leg.radius * falloff, FOG_LIT(9.0)), fog_less(FOG_LIT(16.0), exponent));
    const fog_mask is_hazy =
        fog_and(fog_less(FOG_LIT(1e-6), depth), fog_less(depth, FOG_LIT(20.0)));
    return fog_or(fog_or(is_far, is_short), fog_and(is_hard, is_hazy));
}

/* Adds the optical depths of a block of rays to `sums`. `count` is a multiple of FOG_LANES. */
FOG_KERNEL void FOG_FN(planet_block)(float *sums, const fog_impl_planet_plan *plan,
                                     const fog_impl_ray_arrays *rays, const size_t count) {
    FOG_FN(planet_legs) legs[FOG_IMPL_PLANET_BLOCK];
    fog_real depths[FOG_IMPL_PLANET_BLOCK];
    if (count == 0) {
        return;
    }
    for (size_t i = 0; i < count; i += FOG_LANES) {
        legs[i / FOG_LANES] = FOG_FN(planet_split)(
            FOG_LIT(plan->radius), FOG_LIT(plan->layer.base),
            FOG_FN(load)(rays->height + i, FOG_LANES), FOG_FN(load)(rays->slope + i, FOG_LANES),
            FOG_LIT(plan->start), FOG_FN(load)(rays->ray_length + i, FOG_LANES));
    }
    FOG_FN(planet_block_depths)(depths, plan->layer, legs, FOG_LIT(0.0), count / FOG_LANES);
    for (size_t i = 0; i < count; i += FOG_LANES) {
        const fog_real depth = depths[i / FOG_LANES];
        const fog_mask is_unusual = FOG_FN(planet_is_unusual)(
            plan, FOG_FN(load)(rays->height + i, FOG_LANES), legs[i / FOG_LANES].longer, depth);
        const fog_real usual = fog_select(is_unusual, FOG_LIT(0.0), depth);
        FOG_FN(store)(sums + i, FOG_FN(load)(sums + i, FOG_LANES) + usual, FOG_LANES);
        if (fog_any(is_unusual)) {
            float flags[FOG_LANES];
            FOG_FN(store)(flags, fog_select(is_unusual, FOG_LIT(1.0), FOG_LIT(0.0)), FOG_LANES);
            for (size_t j = 0; j < FOG_LANES; j++) {
                sums[i + j] +=
                    flags[j] > 0.0f ? fog_impl_planet_ray_depth(plan, rays, i + j) : 0.0f;
            }
        }
    }
}
