/* Front-to-back integration of a froxel grid. Columns and channels are all alike, so a slice is one
 * flat array, and each is added to the one before it in a single pass through memory. */

FOG_KERNEL void FOG_FN(batch_froxel_integrate)(const fog_froxel_grid *grid) {
    const size_t slices = fog_impl_froxel_has_cells(grid) ? grid->depth : 0;
    const size_t stride = 3 * grid->width * grid->height;
    for (size_t slice = 0; slice < slices; slice++) {
        float *const depth = grid->optical_depth + slice * stride;
        float *const light = grid->in_scatter + slice * stride;
        FOG_IMPL_EACH(i, n, stride, {
            const fog_real depth_before =
                slice > 0 ? FOG_FN(load)(depth - stride + i, n) : FOG_LIT(0.0);
            const fog_real light_before =
                slice > 0 ? FOG_FN(load)(light - stride + i, n) : FOG_LIT(0.0);
            const fog_real own_depth = FOG_FN(load)(depth + i, n);
            const fog_real light_after = FOG_FN(froxel_in_scatter)(
                depth_before, light_before, own_depth, FOG_FN(load)(light + i, n));
            FOG_FN(store)(light + i, light_after, n);
            FOG_FN(store)(depth + i, FOG_FN(froxel_optical_depth)(depth_before, own_depth), n);
        });
    }
}
