/* One froxel added behind those in front of it, whose sums are `depth_before` and `light_before`.
 * Its own extinction and source arrive multiplied by its length. */

FOG_INLINE fog_real FOG_FN(froxel_optical_depth)(const fog_real depth_before,
                                                 const fog_real own_depth) {
    return fog_min(depth_before + fog_max(own_depth, FOG_LIT(0.0)), FOG_LIT(1e30));
}

FOG_INLINE fog_real FOG_FN(froxel_in_scatter)(const fog_real depth_before,
                                              const fog_real light_before, const fog_real own_depth,
                                              const fog_real own_source) {
    const fog_real own_light = FOG_FN(step_in_scatter)(own_depth, own_source, FOG_LIT(1.0));
    return fog_clamp(fog_mul_add(fog_exp(-depth_before), own_light, light_before), FOG_LIT(-3.4e38),
                     FOG_LIT(3.4e38));
}

/* The share of a uniform froxel's light that comes from the first `share` of its length. */
FOG_INLINE fog_real FOG_FN(froxel_lit_share)(const fog_real own_depth, const fog_real share) {
    return FOG_FN(decay_length)(own_depth, share) / FOG_FN(decay_length)(own_depth, FOG_LIT(1.0));
}
