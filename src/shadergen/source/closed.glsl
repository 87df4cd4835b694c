/* The baked scenes that have a closed form. */

/* Flat layers of one material, under ambient light and the sun. */
fog_segment fog_impl_layered_segment(fog_impl_sight sight, fog_layer_material material, float start,
                                     float ray_length) {
    float sun_slope = dot(sight.up, sight.sun);
    float first_height = sight.height + sight.slope * start;
    float last_height = sight.height + sight.slope * clamp(ray_length, start, FOG_LARGEST);
    float optical_depth = 0.0;
    float first_shadow = 0.0;
    float last_shadow = 0.0;
    for (int i = 0; i < FOG_SCENE_LAYERS; i++) {
        fog_layer layer = fog_impl_layer_at(i);
        optical_depth +=
            FOG_FN(layer_optical_depth)(layer, sight.height, sight.slope, start, ray_length);
        first_shadow +=
            fog_impl_sun_depth(layer, fog_impl_level_of(layer, first_height), sun_slope);
        last_shadow += fog_impl_sun_depth(layer, fog_impl_level_of(layer, last_height), sun_slope);
    }
    vec3 depths = min(optical_depth, 1e30) * material.extinction;
    vec3 opacity = vec3(fog_opacity(depths.r), fog_opacity(depths.g), fog_opacity(depths.b));
    vec3 light = FOG_SCENE_AMBIENT * opacity;
    if (FOG_SCENE_HAS_SUN) {
        vec3 sunlit = opacity;
        if (FOG_SCENE_SHADOWS) {
            for (int c = 0; c < 3; c++) {
                sunlit[c] = FOG_FN(sun_in_scatter)(depths[c], first_shadow * material.extinction[c],
                                                   last_shadow * material.extinction[c],
                                                   sight.slope, sun_slope);
            }
        }
        float cosine = dot(sight.direction, sight.sun);
        light += FOG_SCENE_IRRADIANCE * sunlit *
                 FOG_FN(phase)(material.phase, material.anisotropy, cosine);
    }
    return fog_segment(exp(-depths), material.albedo * light + material.emission * opacity);
}

/* A layer whose material is that of all the layers that hold fog, or -1. */
int fog_impl_common_layer() {
    int found = 0;
    for (int i = 0; i < FOG_SCENE_LAYERS; i++) {
        found = fog_impl_layer_at(i).density > 0.0 ? i : found;
    }
    float difference = 0.0;
    for (int i = 0; i < FOG_SCENE_LAYERS; i++) {
        for (int row = 1; row < 4; row++) {
            vec4 gap = fog_numbers[FOG_SCENE_FIRST_LAYER + 4 * i + row] -
                       fog_numbers[FOG_SCENE_FIRST_LAYER + 4 * found + row];
            difference += fog_impl_layer_at(i).density > 0.0 ? dot(gap, gap) : 0.0;
        }
    }
    return difference > 0.0 ? -1 : found;
}

/* Hard-edged volumes in even light, with no height fog: all is uniform from one cut to the next. */
fog_segment fog_impl_pieced_segment(fog_impl_sight sight, float start, float ray_length) {
    FOG_FN(span) chords[FOG_SCENE_VOLUMES];
    for (int i = 0; i < FOG_SCENE_VOLUMES; i++) {
        chords[i] = fog_impl_body_span(sight, fog_impl_body_at(i));
    }
    fog_segment segment = fog_segment(vec3(1.0), vec3(0.0));
    float t = start;
    for (int taken = 0; taken < 2 * FOG_SCENE_VOLUMES + 1; taken++) {
        float end = min(ray_length, FOG_LARGEST);
        if (t >= end) {
            break;
        }
        fog_impl_mix volumes = fog_impl_mix(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
        for (int i = 0; i < FOG_SCENE_VOLUMES; i++) {
            end = fog_impl_span_cut(end, chords[i], t);
            if (fog_impl_is_within(chords[i], t)) {
                fog_impl_body body = fog_impl_body_at(i);
                volumes = fog_impl_mix_in(volumes, body.layer.density * body.extinction,
                                          body.albedo, body.emission);
            }
        }
        fog_impl_glowing fog = fog_impl_fog_at(sight, volumes, t);
        segment = fog_march_step(segment, fog.balance, fog.source, end - t);
        t = end;
    }
    return segment;
}
