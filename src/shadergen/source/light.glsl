/* Light scattered once toward the eye. */

export fog_henyey_greenstein;

/* The share of the sun's light that a layer scatters along a ray, with the fog's own shadow:
 *
 *     in-scatter = albedo * phase * irradiance * fog_sun_in_scatter(...)
 *
 * `sun_slope` is the up component of the unit direction toward the sun. The result is 0 when the
 * way to the sun never leaves the fog, as in uniform fog. */
float fog_sun_in_scatter(fog_layer layer, float height, float slope, float ray_length,
                         float sun_slope) {
    float first_shadow = fog_optical_depth(layer, height, sun_slope, FOG_INFINITY);
    if (first_shadow > FOG_LARGEST) {
        return 0.0;
    }
    float last_height = height + slope * clamp(ray_length, 0.0, FOG_LARGEST);
    float optical_depth = fog_optical_depth(layer, height, slope, ray_length);
    float last_shadow = fog_optical_depth(layer, last_height, sun_slope, FOG_INFINITY);
    return fog_impl_sun_in_scatter(optical_depth, first_shadow, last_shadow, slope, sun_slope);
}

/* Extends a segment by one uniform step of a ray march, front to back. `source` is the light given
 * off per unit length. Uniform fog gives the same result at any step count. */
fog_segment fog_march_step(fog_segment so_far, vec3 extinction, vec3 source, float step_length) {
    float reach = clamp(step_length, 0.0, FOG_LARGEST);
    vec3 passed = exp(-max(extinction, vec3(0.0)) * reach);
    vec3 added = vec3(fog_impl_step_in_scatter(extinction.x, source.x, reach),
                      fog_impl_step_in_scatter(extinction.y, source.y, reach),
                      fog_impl_step_in_scatter(extinction.z, source.z, reach));
    return fog_segment(so_far.transmittance * passed,
                       so_far.in_scatter + so_far.transmittance * added);
}
