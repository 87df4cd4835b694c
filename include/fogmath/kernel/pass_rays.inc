/* The post pass from depth to transmittance. The span's own arrays are filled to a whole number of
 * vectors, so only reads and writes of the caller's images need a tail. */

FOG_INLINE fog_real FOG_FN(along_line)(const fog_impl_line line, const fog_real steps) {
    return fog_mul_add(steps, FOG_LIT(line.per_step), FOG_LIT(line.at_centre));
}

FOG_INLINE fog_real FOG_FN(root_of_square)(const fog_impl_square square, const fog_real steps) {
    const fog_real along = FOG_FN(along_line)(square.line, steps);
    return fog_sqrt(fog_mul_add(along, along, FOG_LIT(square.least)));
}

FOG_INLINE void FOG_FN(trace_span)(fog_impl_span *span, const fog_impl_pass_plan *plan,
                                   const FOG_FN(depth_reader) reader, const fog_distance measure) {
    static const float lane_steps[FOG_IMPL_MOST_LANES] = {0,  2,  4,  6,  8,  10, 12, 14,
                                                          16, 18, 20, 22, 24, 26, 28, 30};
    const fog_pass *pass = plan->pass;
    const fog_impl_row_rays rays = plan->rays;
    const bool sky_is_far = pass->sky == FOG_SKY_FAR;
    const fog_real sky_length = pass->sky == FOG_SKY_CLEAR ? FOG_LIT(-1.0) : FOG_INFINITY;
    const size_t count = span->count;
    const unsigned char *depth = fog_impl_read_depth(span, &pass->depth, FOG_LANES);
    fog_real steps = FOG_FN(load)(lane_steps, FOG_LANES) +
                     FOG_LIT(2.0 * (double)span->column + 1.0 - (double)pass->width);
    const fog_impl_lookahead next_input = fog_impl_look_ahead(&pass->input, span);
    const fog_impl_lookahead next_output = fog_impl_look_ahead(&pass->output, span);
    for (size_t i = 0; i < count; i += FOG_LANES) {
        /* This loop waits on the divider. Asking for the next span here lets memory and arithmetic
         * overlap. */
        if (i % FOG_IMPL_MOST_LANES == 0) {
            fog_impl_prefetch((uintptr_t)depth + (i + 2 * (size_t)FOG_IMPL_SPAN) * sizeof(float));
            fog_impl_prefetch_pixels(&next_input, i);
            if (!span->streams) {
                fog_impl_prefetch_pixels(&next_output, i);
            }
        }
        const fog_real stretch = FOG_FN(root_of_square)(rays.stretch, steps);
        const FOG_FN(depth_reading) reading =
            FOG_FN(read_depth)(&reader, FOG_FN(load)(depth + i * sizeof(float), FOG_LANES),
                               FOG_FN(along_line)(rays.tilt, steps), stretch);
        fog_real ray_length = reading.view_depth;
        if (measure == FOG_DISTANCE_HORIZONTAL) {
            ray_length = ray_length * FOG_FN(root_of_square)(rays.level_stretch, steps);
        } else if (measure != FOG_DISTANCE_PLANAR) {
            ray_length = ray_length * stretch;
        }
        ray_length = fog_max(ray_length, FOG_LIT(0.0));
        ray_length =
            sky_is_far ? ray_length : fog_select(reading.is_surface, ray_length, sky_length);
        FOG_FN(store)(span->ray_length + i, ray_length, FOG_LANES);
        FOG_FN(store)(span->slope + i, FOG_FN(along_line)(rays.rise, steps) / stretch, FOG_LANES);
        if (reader.is_orthographic) {
            FOG_FN(store)(span->height + i, FOG_FN(along_line)(rays.height, steps), FOG_LANES);
        }
        steps = steps + FOG_LIT(2 * FOG_LANES);
    }
}

/* The usual case, radial distance from a perspective depth buffer, gets a loop of its own: with its
 * settings restated as constants, the compiler drops the choices. */
FOG_KERNEL void FOG_FN(span_rays)(fog_impl_span *span, const fog_impl_pass_plan *plan,
                                  const FOG_FN(depth_reader) * reader) {
    if (reader->is_projected && !reader->is_orthographic &&
        plan->pass->distance == FOG_DISTANCE_RADIAL) {
        FOG_FN(depth_reader) usual = *reader;
        usual.is_projected = true;
        usual.is_orthographic = false;
        usual.is_length = false;
        FOG_FN(trace_span)(span, plan, usual, FOG_DISTANCE_RADIAL);
    } else {
        FOG_FN(trace_span)(span, plan, *reader, plan->pass->distance);
    }
}

/* The layers' transmittance, over `count` rays. */
FOG_KERNEL void FOG_FN(span_layers)(fog_impl_span *span, const fog_impl_pass_plan *plan,
                                    const size_t count) {
    const fog_pass *pass = plan->pass;
    const float *heights = pass->camera.impl.is_orthographic ? span->height : NULL;
    if (plan->uses_base2) {
        FOG_FN(exponential_rays)
        (span->transmittance, pass->layers[0], &plan->base2, heights, span->slope, span->ray_length,
         count);
        return;
    }
    const fog_real eye_height = FOG_LIT(plan->eye_height);
    float *sum = span->transmittance;
    const fog_real start = FOG_LIT(pass->fade.start);
    memset(sum, 0, count * sizeof *sum);
    for (size_t j = 0; j < pass->layer_count; j++) {
        const fog_layer_d layer = fog_impl_widen_layer(pass->layers[j]);
        for (size_t i = 0; i < count; i += FOG_LANES) {
            const fog_real optical_depth = FOG_FN(layer_optical_depth)(
                layer, heights != NULL ? FOG_FN(load)(heights + i, FOG_LANES) : eye_height,
                FOG_FN(load)(span->slope + i, FOG_LANES), start,
                FOG_FN(load)(span->ray_length + i, FOG_LANES));
            FOG_FN(store)(sum + i, FOG_FN(load)(sum + i, FOG_LANES) + optical_depth, FOG_LANES);
        }
    }
    FOG_FN(batch_transmittance)(sum, sum, count);
}

FOG_KERNEL void FOG_FN(span_transmittance)(fog_impl_span *span, const fog_impl_pass_plan *plan) {
    const fog_pass *pass = plan->pass;
    const size_t count = (span->count + FOG_LANES - 1) / FOG_LANES * FOG_LANES;
    const fog_fade_d fade = fog_impl_widen_fade(pass->fade);
    const bool has_layers = pass->layer_count > 0;
    if (has_layers) {
        FOG_FN(span_layers)(span, plan, count);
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
