/* Layers on a planet, over arrays. */

/* Adds one layer's optical depths to `sums`. Every array holds a whole number of vectors. */
FOG_KERNEL void FOG_FN(add_planet_depths)(float *sums, const fog_impl_planet_plan *plan,
                                          const fog_impl_ray_arrays *rays, const size_t count) {
#if FOG_LANES > 1
    if (!(plan->layer.falloff > 0.0)) { /* uniform fog, or none */
        const bool has_fog = plan->layer.profile == FOG_PROFILE_EXPONENTIAL ||
                             plan->layer.profile == FOG_PROFILE_CAPPED;
        for (size_t i = 0; has_fog && i < count; i += FOG_LANES) {
            const fog_real depth =
                FOG_FN(exp_law_depth)(FOG_LIT(plan->layer.density), FOG_LIT(plan->start),
                                      FOG_FN(load)(rays->ray_length + i, FOG_LANES));
            FOG_FN(store)(sums + i, FOG_FN(load)(sums + i, FOG_LANES) + depth, FOG_LANES);
        }
        return;
    }
    const size_t block = (size_t)FOG_IMPL_PLANET_BLOCK * FOG_LANES;
    for (size_t i = 0; i < count; i += block) {
        const fog_impl_ray_arrays part = fog_impl_rays_from(rays, i);
        FOG_FN(planet_block)(sums + i, plan, &part, count - i < block ? count - i : block);
    }
#else
    for (size_t i = 0; i < count; i++) {
        sums[i] += fog_impl_planet_ray_depth(plan, rays, i);
    }
#endif
}

FOG_KERNEL void FOG_FN(batch_planet_transmittance)(float *out, const fog_layer layer,
                                                   const float radius, const float *height,
                                                   const float *slope, const float *ray_length,
                                                   const size_t count) {
    if (!fog_impl_is_finite((double)radius)) {
        FOG_FN(batch_ray_transmittance)(out, layer, height, slope, ray_length, count);
        return;
    }
    const fog_impl_planet_plan plan = fog_impl_plan_planet(layer, (double)radius, 0.0f);
    const size_t block = (size_t)FOG_IMPL_PLANET_BLOCK * FOG_LANES;
    for (size_t first = 0; first < count; first += block) {
        const size_t size = count - first < block ? count - first : block;
        float copy[4][FOG_IMPL_PLANET_BLOCK * FOG_LANES]; /* padded, and apart from `out` */
        FOG_IMPL_EACH(i, n, size, {
            FOG_FN(store)(copy[0] + i, FOG_FN(load)(height + first + i, n), FOG_LANES);
            FOG_FN(store)(copy[1] + i, FOG_FN(load)(slope + first + i, n), FOG_LANES);
            FOG_FN(store)(copy[2] + i, FOG_FN(load)(ray_length + first + i, n), FOG_LANES);
            FOG_FN(store)(copy[3] + i, FOG_LIT(0.0), FOG_LANES);
        });
        const fog_impl_ray_arrays rays = {copy[0], copy[1], copy[2]};
        FOG_FN(add_planet_depths)(copy[3], &plan, &rays,
                                  (size + FOG_LANES - 1) / FOG_LANES * FOG_LANES);
        FOG_FN(batch_transmittance)(out + first, copy[3], size);
    }
}
