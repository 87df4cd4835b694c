/* The post pass through a few exponential or capped layers. The usual rays it reads for itself, and
 * measures in view depth, scaling the optical depth at the end: that saves the division for the
 * slope. Each loop is short, so that none is bound by latency. */

#define FOG_IMPL_VECTORS (FOG_IMPL_SPAN / FOG_LANES)

/* A span's rays: the view depths at which they end, and what each unit of that adds to their height
 * and to their length. */
typedef struct {
    fog_real start;                          /* a length */
    fog_real along, along_per_vector, least; /* the stretch, as a fog_impl_square */
    const float *ends, *rises;
    const float *heights; /* above the eye, or NULL */
    size_t count;
    bool has_start; /* or heights */
} FOG_FN(view_rays);

FOG_INLINE fog_real FOG_FN(vector_at)(const void *floats, const size_t i) {
    return FOG_FN(load)((const unsigned char *)floats + i * sizeof(fog_real), FOG_LANES);
}

/* The view depth at which a vector's fog starts. */
FOG_INLINE fog_real FOG_FN(view_start)(const FOG_FN(view_rays) *view, const size_t i) {
    const fog_real along = fog_mul_add(FOG_LIT((int32_t)i), view->along_per_vector, view->along);
    return view->start / fog_sqrt(fog_mul_add(along, along, view->least));
}

FOG_INLINE void FOG_FN(read_view_rays)(fog_impl_span *span, const size_t count,
                                       const fog_impl_pass_plan *plan,
                                       const FOG_FN(depth_reader) reader) {
    const fog_pass *pass = plan->pass;
    const fog_impl_row_rays rays = plan->rays;
    const bool sky_is_far = pass->sky == FOG_SKY_FAR;
    const fog_real sky_depth = pass->sky == FOG_SKY_CLEAR ? FOG_LIT(0.0) : FOG_INFINITY;
    const unsigned char *depth = fog_impl_read_padded(span, &pass->depth, 0, FOG_LANES);
    fog_real steps = FOG_FN(first_steps)(span, pass);
    for (size_t i = 0; i < count; i++) {
        const FOG_FN(depth_reading) reading =
            FOG_FN(read_depth)(&reader, FOG_FN(vector_at)(depth, i),
                               FOG_FN(along_line)(rays.tilt, steps), FOG_LIT(1.0));
        const fog_real end = sky_is_far
                                 ? reading.view_depth
                                 : fog_select(reading.is_surface, reading.view_depth, sky_depth);
        FOG_FN(store)(span->ray_length + i * FOG_LANES, end, FOG_LANES);
        FOG_FN(store)(span->slope + i * FOG_LANES, FOG_FN(along_line)(rays.rise, steps), FOG_LANES);
        steps = steps + FOG_LIT(2 * FOG_LANES);
    }
}

/* Takes a capped layer's full stretch into the logarithms. What is left is exponential: `reaches`
 * long, from `starts` past the eye or past the base. */
FOG_INLINE void FOG_FN(cut_at_base)(fog_real *logarithms, fog_real *starts, fog_real *reaches,
                                    const fog_impl_eye_layer layer, const FOG_FN(view_rays) *view,
                                    const bool is_first) {
    const fog_real zero = FOG_LIT(0.0);
    for (size_t i = 0; i < view->count; i++) {
        const fog_real approach = FOG_LIT(layer.toward) * FOG_FN(vector_at)(view->rises, i);
        const fog_real crossing =
            fog_select(fog_less(zero, approach), FOG_LIT(layer.to_base) / approach, FOG_INFINITY);
        const fog_real start = view->has_start ? FOG_FN(view_start)(view, i) : zero;
        const fog_real before =
            fog_max(fog_min(FOG_FN(vector_at)(view->ends, i), crossing) - start, zero);
        const fog_real after =
            fog_max(FOG_FN(vector_at)(view->ends, i) - fog_max(start, crossing), zero);
        starts[i] = layer.starts_full ? fog_max(start - crossing, zero) : start;
        reaches[i] = layer.starts_full ? after : before;
        logarithms[i] = fog_mul_add(FOG_LIT(layer.full), layer.starts_full ? before : after,
                                    is_first ? zero : logarithms[i]);
    }
}

/* Finds the base-2 form of a layer along each ray. A capped one also adds to the logarithms. */
FOG_INLINE void FOG_FN(cross_eye_layer)(FOG_FN(base2_ray) *rays, fog_real *logarithms,
                                        const fog_impl_eye_layer *planned,
                                        const FOG_FN(view_rays) *view,
                                        const fog_impl_lookahead *ahead, const bool is_first) {
    const FOG_FN(base2_layer) layer = FOG_FN(base2_lanes)(&planned->base2);
    const FOG_FN(base2_origin) at_pivot = {layer.mantissa, layer.shifted_exponent};
    const size_t count = view->count;

    fog_real cut_starts[FOG_IMPL_VECTORS], cut_reaches[FOG_IMPL_VECTORS];

    const void *reaches = planned->is_capped ? (const void *)cut_reaches : view->ends;
    if (planned->is_capped) {
        FOG_FN(cut_at_base)(logarithms, cut_starts, cut_reaches, *planned, view, is_first);
    }
    if (!view->has_start) {
#pragma GCC unroll 2
        for (size_t i = 0; i < count; i++) {
            fog_impl_prefetch_pixels(ahead, i * FOG_LANES);
            rays[i] = FOG_FN(base2_along_ray)(layer, at_pivot, FOG_FN(vector_at)(view->rises, i),
                                              FOG_FN(vector_at)(reaches, i));
        }
        return;
    }
    FOG_FN(base2_origin) origins[FOG_IMPL_VECTORS];
    for (size_t i = 0; i < count; i++) {
        fog_impl_prefetch_pixels(ahead, i * FOG_LANES);
        const fog_real start = planned->is_capped ? cut_starts[i] : FOG_FN(view_start)(view, i);
        const fog_real height =
            view->heights != NULL ? FOG_FN(vector_at)(view->heights, i) : FOG_LIT(0.0);
        origins[i] = FOG_FN(base2_at_origin)(
            layer, FOG_FN(keep)(fog_mul_add(-FOG_FN(vector_at)(view->rises, i), start, -height)));
        cut_reaches[i] =
            planned->is_capped ? cut_reaches[i] : FOG_FN(vector_at)(view->ends, i) - start;
    }
    for (size_t i = 0; i < count; i++) {
        rays[i] = FOG_FN(base2_along_ray)(layer, origins[i], FOG_FN(vector_at)(view->rises, i),
                                          cut_reaches[i]);
    }
}

/* With no reader, the rays are the span's own. */
FOG_KERNEL void FOG_FN(span_in_base2)(fog_impl_span *span, const fog_impl_pass_plan *plan,
                                      const FOG_FN(depth_reader) *reader) {
    const fog_pass *pass = plan->pass;
    const fog_impl_lookahead ahead = fog_impl_look_ahead(pass, span);
    FOG_FN(view_rays) view;
    fog_real logarithms[FOG_IMPL_VECTORS];
    view.count = (span->count + FOG_LANES - 1) / FOG_LANES;
    view.heights = pass->camera.impl.is_orthographic && plan->rays.height.per_step != 0.0
                       ? span->height
                       : NULL;
    view.has_start = pass->fade.start > 0.0f || view.heights != NULL;
    view.ends = span->ray_length;
    view.rises = span->slope;
    if (reader != NULL && reader->is_projected) {
        FOG_FN(read_view_rays)(span, view.count, plan, FOG_FN(as_perspective)(reader));
    } else if (reader != NULL) {
        FOG_FN(read_view_rays)(span, view.count, plan, *reader);
    }
    const fog_impl_square unit = {1.0, {0.0, 0.0}},
                          stretch = reader != NULL ? plan->rays.stretch : unit;
    fog_real steps = FOG_FN(first_steps)(span, pass);
    view.start = fog_max(FOG_LIT(pass->fade.start), FOG_LIT(0.0));
    view.along = FOG_FN(along_line)(stretch.line, steps);
    view.along_per_vector = FOG_LIT(2 * FOG_LANES * stretch.line.per_step);
    view.least = FOG_LIT(stretch.least);
    FOG_FN(base2_ray) rays[FOG_IMPL_VECTORS];
    bool has_sum = false;
    for (size_t j = 0;; has_sum = true) {
        FOG_FN(cross_eye_layer)(rays, logarithms, &plan->eye_layers[j], &view, &ahead, !has_sum);
        has_sum = has_sum || plan->eye_layers[j].is_capped;
        if (++j == pass->layer_count) {
            break;
        }
        for (size_t i = 0; i < view.count; i++) {
            logarithms[i] =
                FOG_FN(base2_logarithm)(rays[i]) + (has_sum ? logarithms[i] : FOG_LIT(0.0));
        }
    }

#pragma GCC unroll 2
    for (size_t i = 0; i < view.count; i++) {
        const fog_real last = FOG_FN(base2_logarithm)(rays[i]);
        const fog_real sum = has_sum ? last + logarithms[i] : last;
        logarithms[i] = reader != NULL ? sum * FOG_FN(root_of_square)(stretch, steps) : sum;
        steps = steps + FOG_LIT(2 * FOG_LANES);
    }
#pragma GCC unroll 2
    for (size_t i = 0; i < view.count; i++) {
        FOG_FN(store)(span->transmittance + i * FOG_LANES,
                      FOG_FN(base2_transmittance)(logarithms[i]), FOG_LANES);
    }
}

#undef FOG_IMPL_VECTORS
