/* The post pass from depth to transmittance in its commonest case: one exponential layer, seen
 * along the usual rays. It measures each ray in view depth, and scales the optical depth at the
 * end. That saves the division for the slope, and moves the square root to a loop whose divider is
 * idle. */

FOG_KERNEL void FOG_FN(span_in_base2)(fog_impl_span *span, const fog_impl_pass_plan *plan,
                                      const FOG_FN(depth_reader) *any_reader) {
    const fog_pass *pass = plan->pass;
    const FOG_FN(depth_reader) reader = FOG_FN(as_perspective)(any_reader);
    const FOG_FN(base2_layer) layer = FOG_FN(base2_lanes)(&plan->base2);
    const FOG_FN(base2_origin) origin = {layer.mantissa, layer.shifted_exponent};
    const fog_impl_row_rays rays = plan->rays;
    const bool sky_is_far = pass->sky == FOG_SKY_FAR;
    const fog_real sky_depth = pass->sky == FOG_SKY_CLEAR ? FOG_LIT(0.0) : FOG_INFINITY;
    const fog_impl_lookahead ahead = fog_impl_look_ahead(pass, span);
    const unsigned char *depth = fog_impl_read_padded(span, &pass->depth, 0, FOG_LANES);
    const size_t vectors = (span->count + FOG_LANES - 1) / FOG_LANES;
    FOG_FN(base2_record) records[FOG_IMPL_SPAN / FOG_LANES];
    fog_real view_depths[FOG_IMPL_SPAN / FOG_LANES];

    fog_real steps = FOG_FN(first_steps)(span, pass);
    for (size_t i = 0; i < vectors; i++) {
        const FOG_FN(depth_reading) reading =
            FOG_FN(read_depth)(&reader, FOG_FN(load)(depth + i * sizeof(fog_real), FOG_LANES),
                               FOG_FN(along_line)(rays.tilt, steps), FOG_LIT(1.0));
        view_depths[i] = sky_is_far ? reading.view_depth
                                    : fog_select(reading.is_surface, reading.view_depth, sky_depth);
        steps = steps + FOG_LIT(2 * FOG_LANES);
    }
    steps = FOG_FN(first_steps)(span, pass);
#pragma GCC unroll 2
    for (size_t i = 0; i < vectors; i++) {
        fog_impl_prefetch_pixels(&ahead, i * FOG_LANES);
        records[i].ray = FOG_FN(base2_along_ray)(
            layer, origin, FOG_FN(along_line)(rays.rise, steps), view_depths[i]);
        steps = steps + FOG_LIT(2 * FOG_LANES);
    }
    steps = FOG_FN(first_steps)(span, pass);
#pragma GCC unroll 2
    for (size_t i = 0; i < vectors; i++) {
        const fog_real logarithm =
            FOG_FN(base2_logarithm)(records[i].ray) * FOG_FN(root_of_square)(rays.stretch, steps);
        records[i].logarithm = logarithm;
        steps = steps + FOG_LIT(2 * FOG_LANES);
    }
#pragma GCC unroll 2
    for (size_t i = 0; i < vectors; i++) {
        const fog_real transmittance = FOG_FN(base2_transmittance)(records[i].logarithm);
        FOG_FN(store)(span->transmittance + i * FOG_LANES, transmittance, FOG_LANES);
    }
}
