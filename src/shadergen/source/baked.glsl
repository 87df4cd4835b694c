/* A ray through a baked scene: in closed form where there is one, and otherwise by a march. */

/* A law is no medium, so it goes behind the rest. Its maximum opacity limits the two together. */
fog_segment fog_impl_faded_segment(fog_segment front, float ray_length) {
    fog_fade fade = fog_impl_fade_in_scene();
    float passed = FOG_FN(law_value)(fade, false, ray_length);
    fog_segment both =
        fog_segment_compose(front, fog_segment_from_color(passed, FOG_SCENE_AMBIENT));
    vec3 opacity = 1.0 - both.transmittance;
    vec3 kept = min(opacity, vec3(fade.max_opacity));
    vec3 share = fade.max_opacity / max(opacity, vec3(max(fade.max_opacity, 1e-20)));
    return fog_segment(1.0 - kept, share * both.in_scatter);
}

fog_segment fog_impl_media_segment(fog_impl_sight sight, float start, float ray_length) {
    if (FOG_SCENE_HAS_ONLY_PIECES) {
        return fog_impl_pieced_segment(sight, start, ray_length);
    }
    if (!FOG_SCENE_HAS_MARCH) {
        return fog_impl_layered_segment(sight, fog_impl_material_at(0), start, ray_length);
    }
    if (FOG_SCENE_HAS_CLOSED_FORM) {
        int layer = fog_impl_common_layer();
        if (layer >= 0) {
            return fog_impl_layered_segment(sight, fog_impl_material_at(layer), start, ray_length);
        }
    }
    return fog_impl_marched_segment(sight, start, ray_length);
}

/* The scene's fog along a ray, in linear light: seen = transmittance * behind + in_scatter.
 * `direction` has unit length, and `ray_length` is FOG_INFINITY for the sky. */
fog_segment fog_baked_segment(vec3 origin, vec3 direction, float ray_length) {
    fog_segment segment = FOG_SCENE_LAYERS + FOG_SCENE_VOLUMES > 0
                              ? fog_impl_media_segment(fog_impl_sight_of(origin, direction),
                                                       max(FOG_SCENE_START, 0.0), ray_length)
                              : fog_segment(vec3(1.0), vec3(0.0));
    if (FOG_SCENE_HAS_FADE && ray_length > 0.0) {
        return fog_impl_faded_segment(segment, ray_length);
    }
    return segment;
}
