/* Height fog. A ray starts at `height`, rises `slope` per unit length (the up component of its unit
 * direction) and runs for `ray_length`, which is FOG_INFINITY for the sky. */

/* Extinction at a height, in 1/length. */
float fog_extinction(fog_layer layer, float height) {
    if (layer.profile == FOG_PROFILE_EXPONENTIAL) {
        return fog_impl_exponential_extinction(layer.density, layer.falloff, layer.base, height);
    }
    if (layer.profile == FOG_PROFILE_CAPPED) {
        return fog_impl_capped_extinction(layer.density, layer.falloff, layer.base, height);
    }
    if (layer.profile == FOG_PROFILE_RAMP) {
        return fog_impl_ramp_extinction(layer.density, layer.falloff, layer.base, height);
    }
    return 0.0;
}

/* Optical depth of the part of the ray beyond `start`. Where C takes an array of layers, this takes
 * one: add the results for more. */
float fog_layers_optical_depth(fog_layer layer, float height, float slope, float start,
                               float ray_length) {
    if (layer.profile == FOG_PROFILE_EXPONENTIAL) {
        return fog_impl_exponential_optical_depth(layer.density, layer.falloff, layer.base, height,
                                                  slope, start, ray_length);
    }
    if (layer.profile == FOG_PROFILE_CAPPED) {
        return fog_impl_capped_optical_depth(layer.density, layer.falloff, layer.base, height,
                                             slope, start, ray_length);
    }
    if (layer.profile == FOG_PROFILE_RAMP) {
        return fog_impl_ramp_optical_depth(layer.density, layer.falloff, layer.base, height, slope,
                                           start, ray_length);
    }
    return 0.0;
}

float fog_layers_transmittance(fog_layer layer, float height, float slope, float start,
                               float ray_length) {
    return fog_transmittance(fog_layers_optical_depth(layer, height, slope, start, ray_length));
}

/* The same for the whole ray. */
float fog_optical_depth(fog_layer layer, float height, float slope, float ray_length) {
    return fog_layers_optical_depth(layer, height, slope, 0.0, ray_length);
}

float fog_ray_transmittance(fog_layer layer, float height, float slope, float ray_length) {
    return fog_transmittance(fog_optical_depth(layer, height, slope, ray_length));
}

/* Distance fog and a layer together. The fade's start and maximum opacity apply to both. */
float fog_combined_transmittance(fog_fade fade, fog_layer layer, float height, float slope,
                                 float ray_length) {
    float by_distance = fog_fade_transmittance(fade, ray_length);
    float by_height = fog_layers_transmittance(layer, height, slope, fade.start, ray_length);
    return fog_impl_limit_transmittance(by_distance * by_height, fade.max_opacity);
}
