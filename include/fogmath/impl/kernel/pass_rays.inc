/* The post pass from depth to transmittance. The span's own arrays are filled to a whole number of
 * vectors, so only reads and writes of the caller's images need a tail. */

FOG_INLINE fog_real FOG_FN(along_line)(const fog_impl_line line, const fog_real steps) {
    return fog_mul_add(steps, FOG_LIT(line.per_step), FOG_LIT(line.at_centre));
}

FOG_INLINE fog_real FOG_FN(root_of_square)(const fog_impl_square square, const fog_real steps) {
    const fog_real along = FOG_FN(along_line)(square.line, steps);
    return fog_sqrt(fog_mul_add(along, along, FOG_LIT(square.least)));
}

/* 2 * column + 1 - width, for the span's first vector of pixels. */
FOG_INLINE fog_real FOG_FN(first_steps)(const fog_impl_span *span, const fog_pass *pass) {
    static const float lane_steps[FOG_IMPL_MOST_LANES] = {0,  2,  4,  6,  8,  10, 12, 14,
                                                          16, 18, 20, 22, 24, 26, 28, 30};
    return FOG_FN(load)(lane_steps, FOG_LANES) +
           FOG_LIT(2.0 * (double)span->column + 1.0 - (double)pass->width);
}

/* A reader of perspective depth, with that restated as constants so that the compiler drops the
 * choices. */
FOG_INLINE FOG_FN(depth_reader) FOG_FN(as_perspective)(const FOG_FN(depth_reader) *reader) {
    FOG_FN(depth_reader) copy = *reader;
    copy.is_projected = true;
    copy.is_orthographic = false;
    copy.is_length = false;
    return copy;
}

FOG_INLINE void FOG_FN(trace_span)(fog_impl_span *span, const fog_impl_pass_plan *plan,
                                   const FOG_FN(depth_reader) reader, const fog_distance measure) {
    const fog_pass *pass = plan->pass;
    const fog_impl_row_rays rays = plan->rays;
    const bool sky_is_far = pass->sky == FOG_SKY_FAR;
    const fog_real sky_length = pass->sky == FOG_SKY_CLEAR ? FOG_LIT(-1.0) : FOG_INFINITY;
    const size_t count = span->count;
    const unsigned char *depth = fog_impl_read_padded(span, &pass->depth, 0, FOG_LANES);
    fog_real steps = FOG_FN(first_steps)(span, pass);
    const fog_impl_lookahead ahead = fog_impl_look_ahead(pass, span);
    for (size_t i = 0; i < count; i += FOG_LANES) {
        fog_impl_prefetch_pixels(&ahead, i);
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
            FOG_FN(store)(span->height + i, steps * FOG_LIT(rays.height.per_step), FOG_LANES);
        }
        steps = steps + FOG_LIT(2 * FOG_LANES);
    }
}

/* The usual case gets a loop of its own. */
FOG_KERNEL void FOG_FN(span_rays)(fog_impl_span *span, const fog_impl_pass_plan *plan,
                                  const FOG_FN(depth_reader) *reader) {
    if (plan->has_usual_rays && reader->is_projected) {
        FOG_FN(trace_span)(span, plan, FOG_FN(as_perspective)(reader), FOG_DISTANCE_RADIAL);
    } else {
        FOG_FN(trace_span)(span, plan, *reader, plan->pass->distance);
    }
}

/* The layers' transmittance, over `count` rays. */
FOG_KERNEL void FOG_FN(span_layers)(fog_impl_span *span, const fog_impl_pass_plan *plan,
                                    const size_t count) {
    const fog_pass *pass = plan->pass;
    if (fog_impl_is_finite((double)pass->planet_radius)) {
        FOG_FN(span_planet_layers)(span, pass, count);
        return;
    }
    const bool is_orthographic = pass->camera.impl.is_orthographic;
    float *sum = span->transmittance;
    const fog_real start = FOG_LIT(pass->fade.start);
    memset(sum, 0, count * sizeof *sum);
    for (size_t j = 0; j < pass->layer_count; j++) {
        const fog_impl_sighting seen =
            fog_impl_sight_layer(pass->layers[j], plan->rays.height.at_centre);
        const fog_layer_d layer = fog_impl_widen_layer(seen.layer);
        const fog_real height = FOG_LIT(seen.height);
        for (size_t i = 0; i < count; i += FOG_LANES) {
            const fog_real optical_depth = FOG_FN(layer_optical_depth)(
                layer,
                is_orthographic ? height + FOG_FN(load)(span->height + i, FOG_LANES) : height,
                FOG_FN(load)(span->slope + i, FOG_LANES), start,
                FOG_FN(load)(span->ray_length + i, FOG_LANES));
            FOG_FN(store)(sum + i, FOG_FN(load)(sum + i, FOG_LANES) + optical_depth, FOG_LANES);
        }
    }
    FOG_FN(batch_transmittance)(sum, sum, count);
}

/* Puts the fade with the layers' transmittance, if there are any. */
FOG_KERNEL void FOG_FN(span_fade)(fog_impl_span *span, const fog_pass *pass, const size_t count) {
    const fog_fade_d fade = fog_impl_widen_fade(pass->fade);
    const bool has_layers = pass->layer_count > 0;
    for (size_t i = 0; i < count; i += FOG_LANES) {
        const fog_real ray_length = FOG_FN(load)(span->ray_length + i, FOG_LANES);
        const fog_real of_layers =
            has_layers ? FOG_FN(load)(span->transmittance + i, FOG_LANES) : FOG_LIT(1.0);
        const fog_real combined = FOG_FN(combined_transmittance)(fade, of_layers, ray_length);
        const fog_real kept =
            fog_select(fog_less(ray_length, FOG_LIT(0.0)), FOG_LIT(1.0), combined);
        FOG_FN(store)(span->transmittance + i, kept, FOG_LANES);
    }
}
