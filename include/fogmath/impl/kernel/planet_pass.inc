/* The layers of a post pass on a planet. Each pixel's height and slope are found in double, and
 * heights are measured from each layer's base before they are rounded. */
FOG_KERNEL void FOG_FN(span_planet_layers)(fog_impl_span *span, const fog_pass *pass,
                                           const size_t count) {
    double heights[FOG_IMPL_SPAN];
    fog_impl_place_span(heights, span, pass, count);
    memset(span->transmittance, 0, count * sizeof(float));
    for (size_t j = 0; j < pass->layer_count; j++) {
        fog_layer layer = pass->layers[j];
        const float shift = layer.base > -0.5f * pass->planet_radius ? layer.base : 0.0f;
        for (size_t i = 0; i < count; i++) {
            span->height[i] = fog_impl_finite_float(heights[i] - (double)shift);
        }
        layer.base -= shift;
        const fog_impl_planet_plan plan = fog_impl_plan_planet(
            layer, (double)pass->planet_radius + (double)shift, pass->fade.start);
        const fog_impl_ray_arrays rays = {span->height, span->slope, span->ray_length};
        FOG_FN(add_planet_depths)(span->transmittance, &plan, &rays, count);
    }
    FOG_FN(batch_transmittance)(span->transmittance, span->transmittance, count);
}
