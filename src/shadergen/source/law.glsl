/* Fog that depends on distance alone. */

export fog_transmittance;
export fog_opacity;

/* Each law at full opacity. Set `start` and `max_opacity` on the result. */
fog_fade fog_fade_exp(float density) {
    return fog_fade(density, 0.0, 0.0, 1.0, FOG_LAW_EXP);
}

fog_fade fog_fade_exp2(float density) {
    return fog_fade(density, 0.0, 0.0, 1.0, FOG_LAW_EXP2);
}

fog_fade fog_fade_linear(float start, float end) {
    return fog_fade(0.0, start, end, 1.0, FOG_LAW_LINEAR);
}

fog_fade fog_fade_smoothstep(float start, float end) {
    return fog_fade(0.0, start, end, 1.0, FOG_LAW_SMOOTHSTEP);
}

/* The optical depth of the two exponential laws, and 0 for any other. */
float fog_impl_law_depth(fog_fade fade, float ray_length) {
    float reach = min(ray_length, FOG_INFINITY);
    if (fade.law == FOG_LAW_EXP2) {
        return fog_impl_exp2_law_depth(fade.density, fade.start, reach);
    }
    return fade.law == FOG_LAW_EXP ? fog_impl_exp_law_depth(fade.density, fade.start, reach) : 0.0;
}

/* Transmittance of distance fog. Give it the true length of the ray, not view depth, or the fog
 * will swim as the camera turns. */
float fog_fade_transmittance(fog_fade fade, float ray_length) {
    if (fade.law == FOG_LAW_LINEAR || fade.law == FOG_LAW_SMOOTHSTEP) {
        float t = fog_impl_linear_law_transmittance(fade.start, fade.end, ray_length);
        float shaped = fade.law == FOG_LAW_LINEAR ? t : fog_impl_smooth_curve(t);
        return fog_impl_limit_transmittance(shaped, fade.max_opacity);
    }
    float transmittance = fog_transmittance(fog_impl_law_depth(fade, ray_length));
    return fog_impl_limit_transmittance(transmittance, fade.max_opacity);
}

/* 1 - fog_fade_transmittance, accurate in thin fog too. */
float fog_fade_opacity(fog_fade fade, float ray_length) {
    float limit = clamp(fade.max_opacity, 0.0, 1.0);
    if (fade.law == FOG_LAW_LINEAR || fade.law == FOG_LAW_SMOOTHSTEP) {
        float t = fog_impl_linear_law_opacity(fade.start, fade.end, ray_length);
        return min(fade.law == FOG_LAW_LINEAR ? t : fog_impl_smooth_curve(t), limit);
    }
    return min(fog_opacity(fog_impl_law_depth(fade, ray_length)), limit);
}
