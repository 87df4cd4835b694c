/* Front-to-back integration of a froxel grid. Columns and channels are all alike, so a slice is one
 * flat array, and each is added to the one before it. What rounding takes from a sum is carried to
 * the next slice, as in Kahan's summation. */

/* Stores before + own + *carry, and leaves in *carry what that lost. A sum stops at `limit`. */
FOG_INLINE void FOG_FN(froxel_accumulate)(float *sum, float *carry, const fog_real before,
                                          const fog_real own, const fog_real limit,
                                          const size_t n) {
    const fog_real carried = FOG_FN(load)(carry, n), most = FOG_LIT(1e-6) * limit;
    FOG_FN(store)(sum, fog_clamp(before + FOG_FN(keep)(own + carried), -limit, limit), n);
    const fog_real added = FOG_FN(keep)(FOG_FN(load)(sum, n) - before);
    FOG_FN(store)(carry, fog_clamp(FOG_FN(keep)(own - added) + carried, -most, most), n);
}

FOG_KERNEL void FOG_FN(batch_froxel_integrate)(const fog_froxel_grid *grid) {
    const size_t stride = fog_impl_froxel_has_cells(grid) ? 3 * grid->width * grid->height : 0;
    const fog_real zero = FOG_LIT(0.0);
    for (size_t first = 0; first < stride; first += FOG_IMPL_FROXEL_BLOCK) {
        const size_t count =
            stride - first < FOG_IMPL_FROXEL_BLOCK ? stride - first : (size_t)FOG_IMPL_FROXEL_BLOCK;
        float depth_carry[FOG_IMPL_FROXEL_BLOCK] = {0.0f},
              light_carry[FOG_IMPL_FROXEL_BLOCK] = {0.0f};
        for (size_t slice = 0; slice < grid->depth; slice++) {
            float *const depth = grid->optical_depth + slice * stride + first;
            float *const light = grid->in_scatter + slice * stride + first;
            FOG_IMPL_EACH(i, n, count, {
                const fog_real depth_before =
                    slice > 0 ? FOG_FN(load)(depth - stride + i, n) : zero;
                const fog_real light_before =
                    slice > 0 ? FOG_FN(load)(light - stride + i, n) : zero;
                const fog_real own_depth = fog_max(FOG_FN(load)(depth + i, n), zero);
                const fog_real own_light = FOG_FN(froxel_in_scatter)(depth_before, zero, own_depth,
                                                                     FOG_FN(load)(light + i, n));
                const fog_real dimmed =
                    fog_mul_add(-FOG_FN(load)(depth_carry + i, n), own_light, own_light);
                FOG_FN(froxel_accumulate)(light + i, light_carry + i, light_before, dimmed,
                                          FOG_LIT(3.4e38), n);
                FOG_FN(froxel_accumulate)(depth + i, depth_carry + i, depth_before, own_depth,
                                          FOG_LIT(1e30), n);
            });
        }
    }
}
