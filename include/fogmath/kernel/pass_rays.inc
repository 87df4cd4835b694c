/* The post pass from depth to transmittance. The span's own arrays are filled to a whole number of
 * vectors, so only reads and writes of the caller's images need a tail. */

FOG_INLINE fog_real FOG_FN(along_line)(const fog_impl_line line, const fog_real steps) {
    return fog_mul_add(steps, FOG_LIT(line.per_step), FOG_LIT(line.at_centre));
}

FOG_INLINE fog_real FOG_FN(root_of_square)(const fog_impl_square square, const fog_real steps) {
    const fog_real along = FOG_FN(along_line)(square.line, steps);
    return fog_sqrt(fog_mul_add(along, along, FOG_LIT(square.least)));
}

FOG_KERNEL void FOG_FN(span_rays)(fog_impl_span *span, const fog_pass *pass,
                                  const FOG_FN(depth_reader) * shared_reader,
                                  const fog_impl_row_rays *shared_rays) {
    static const float lane_steps[FOG_IMPL_MOST_LANES] = {0,  2,  4,  6,  8,  10, 12, 14,
                                                          16, 18, 20, 22, 24, 26, 28, 30};
    /* Local copies, which the stores below cannot alias. */
    const FOG_FN(depth_reader) reader = *shared_reader;
    const fog_impl_row_rays rays = *shared_rays;
    const fog_distance measure = pass->distance;
    const bool sky_is_far = pass->sky == FOG_SKY_FAR;
    const fog_real sky_length = pass->sky == FOG_SKY_CLEAR ? FOG_LIT(-1.0) : FOG_INFINITY;
    const size_t count = span->count;
    const unsigned char *depth =
        (const unsigned char *)fog_impl_read_channel(span, &pass->depth, 0);
    fog_real steps = FOG_FN(load)(lane_steps, FOG_LANES) +
                     FOG_LIT(2.0 * (double)span->column + 1.0 - (double)pass->width);
    FOG_IMPL_EACH(i, n, count, {
        const fog_real stretch = FOG_FN(root_of_square)(rays.stretch, steps);
        const FOG_FN(depth_reading) reading =
            FOG_FN(read_depth)(&reader, FOG_FN(load)(depth + i * sizeof(float), n),
                               FOG_FN(along_line)(rays.tilt, steps), stretch);
        fog_real ray_length = reading.view_depth;
        if (measure == FOG_DISTANCE_HORIZONTAL) {
            ray_length = fog_min(ray_length, FOG_LARGEST) *
                         FOG_FN(root_of_square)(rays.level_stretch, steps);
        } else if (measure != FOG_DISTANCE_PLANAR) {
            ray_length = ray_length * stretch;
        }
        ray_length = fog_max(ray_length, FOG_LIT(0.0));
        ray_length =
            sky_is_far ? ray_length : fog_select(reading.is_surface, ray_length, sky_length);
        FOG_FN(store)(span->ray_length + i, ray_length, FOG_LANES);
        FOG_FN(store)(span->slope + i, FOG_FN(along_line)(rays.rise, steps) / stretch, FOG_LANES);
        FOG_FN(store)(span->height + i, FOG_FN(along_line)(rays.height, steps), FOG_LANES);
        steps = steps + FOG_LIT(2 * FOG_LANES);
    });
}

/* The layers' transmittance, over `count` rays. */
FOG_KERNEL void FOG_FN(span_layers)(fog_impl_span *span, const fog_pass *pass, const size_t count) {
    if (pass->layer_count == 1 && pass->fade.start <= 0.0f &&
        fog_impl_is_plain_exponential(pass->layers[0])) {
        const bool is_shared = !pass->camera.impl.is_orthographic;
        const fog_impl_base2_layer constants =
            fog_impl_make_base2_layer(pass->layers[0], is_shared ? span->height : NULL);
        FOG_FN(exponential_rays)
        (span->transmittance, pass->layers[0], &constants, is_shared ? NULL : span->height,
         span->slope, span->ray_length, count);
        return;
    }
    float *sum = span->transmittance;
    const fog_real start = FOG_LIT(pass->fade.start);
    memset(sum, 0, count * sizeof *sum);
    for (size_t j = 0; j < pass->layer_count; j++) {
        const fog_layer_d layer = fog_impl_widen_layer(pass->layers[j]);
        for (size_t i = 0; i < count; i += FOG_LANES) {
            const fog_real optical_depth =
                FOG_FN(layer_optical_depth)(layer, FOG_FN(load)(span->height + i, FOG_LANES),
                                            FOG_FN(load)(span->slope + i, FOG_LANES), start,
                                            FOG_FN(load)(span->ray_length + i, FOG_LANES));
            FOG_FN(store)(sum + i, FOG_FN(load)(sum + i, FOG_LANES) + optical_depth, FOG_LANES);
        }
    }
    FOG_FN(batch_transmittance)(sum, sum, count);
}

FOG_KERNEL void FOG_FN(span_transmittance)(fog_impl_span *span, const fog_pass *pass) {
    const size_t count = (span->count + FOG_LANES - 1) / FOG_LANES * FOG_LANES;
    const fog_fade_d fade = fog_impl_widen_fade(pass->fade);
    const bool has_layers = pass->layer_count > 0;
    if (has_layers) {
        FOG_FN(span_layers)(span, pass, count);
        if (fade.law == FOG_LAW_EXP && fade.density <= 0.0 && fade.max_opacity >= 1.0) {
            return;
        }
    }
    for (size_t i = 0; i < count; i += FOG_LANES) {
        const fog_real ray_length = FOG_FN(load)(span->ray_length + i, FOG_LANES);
        const fog_real of_layers =
            has_layers ? FOG_FN(load)(span->transmittance + i, FOG_LANES) : FOG_LIT(1.0);
        const fog_real combined = FOG_FN(combined_transmittance)(fade, of_layers, ray_length);
        FOG_FN(store)
        (span->transmittance + i,
         fog_select(fog_less(ray_length, FOG_LIT(0.0)), FOG_LIT(1.0), combined), FOG_LANES);
    }
}
