/* Putting fog over a surface. Every colour here is in linear light. */

/* Fog that fades what is behind it toward `color`. */
fog_segment fog_segment_from_color(float transmittance, vec3 color) {
    return fog_segment(vec3(transmittance), (1.0 - transmittance) * color);
}

vec3 fog_impl_blend_rgb(vec3 color, vec3 transmittance, vec3 in_scatter) {
    return vec3(fog_impl_blend_channel(color.x, transmittance.x, in_scatter.x),
                fog_impl_blend_channel(color.y, transmittance.y, in_scatter.y),
                fog_impl_blend_channel(color.z, transmittance.z, in_scatter.z));
}

/* Two stretches of one ray as one. `front` is nearer the eye. */
fog_segment fog_segment_compose(fog_segment front, fog_segment back) {
    vec3 in_scatter = fog_impl_blend_rgb(back.in_scatter, front.transmittance, front.in_scatter);
    return fog_segment(front.transmittance * back.transmittance, in_scatter);
}

/* A surface's colour as seen through a segment, ready for its usual blend state. The scene behind
 * it is fogged already, so it takes in-scatter only as far as it hides that scene. */
vec3 fog_blend(fog_surface surface, vec3 color, float alpha, fog_segment segment) {
    float cover = surface == FOG_SURFACE_PREMULTIPLIED ? clamp(alpha, 0.0, 1.0) : 1.0;
    float share = surface == FOG_SURFACE_ADDITIVE ? 0.0 : cover;
    return fog_impl_blend_rgb(color, segment.transmittance, share * segment.in_scatter);
}
