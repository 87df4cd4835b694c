/* A ray through a baked scene: in closed form where there is one, and otherwise by a march. */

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
        optical_depth += FOG_FN(layer_optical_depth)(layer, sight.height, sight.slope, start, ray_length);
        first_shadow += fog_impl_sun_depth(layer, fog_impl_level_of(layer, first_height), sun_slope);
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
                                                   last_shadow * material.extinction[c], sight.slope,
                                                   sun_slope);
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

/* The fog at the nodes of one step. */
typedef struct {
    vec3 extinction[FOG_IMPL_POINTS], source[FOG_IMPL_POINTS];
} fog_impl_stride;

/* A segment with a step added, and by what factor that step could have been wider. */
typedef struct {
    fog_segment segment;
    float growth;
} fog_impl_attempt;

/* A step may be as rough as the tolerance in its transmittance, and in its light that share of what
 * has been gathered. The rule follows no more than 8 of optical depth. A lamp can show through
 * fog that would hide anything else. */
fog_impl_attempt fog_impl_take_step(fog_segment so_far, fog_impl_stride stride, float width) {
    float darkest = FOG_SCENE_LIGHTS > 0 ? 1e-11 : 1e-5;
    fog_impl_attempt attempt = {so_far, 1e6};
    for (int c = 0; c < 3; c++) {
        FOG_FN(samples) extinction;
        FOG_FN(samples) source;
        for (int j = 0; j < FOG_IMPL_POINTS; j++) {
            extinction.at[j] = stride.extinction[j][c];
            source.at[j] = stride.source[j][c];
        }
        FOG_FN(dimming) dimming = FOG_FN(piece_dimming)(extinction, width);
        FOG_FN(piece_light) piece = FOG_FN(piece_in_scatter)(extinction, source, dimming, width, 1e3);
        float through = so_far.transmittance[c];
        if (through > 0.0) {
            float depth = dimming.depth.at[FOG_IMPL_LAST_POINT];
            float light = so_far.in_scatter[c] + through * piece.light;
            float roughness = width * FOG_FN(roughness)(extinction) / (1.0 + depth) +
                              piece.roughness / (0.1 + 0.5 * abs(light));
            float growth = pow(max(through * roughness / FOG_SCENE_TOLERANCE, 1e-30), -0.2);
            attempt.growth = min(attempt.growth, min(growth, 8.0 / max(depth, 1e-6)));
            through *= dimming.through.at[FOG_IMPL_LAST_POINT];
            attempt.segment.transmittance[c] = through > darkest ? through : 0.0;
            attempt.segment.in_scatter[c] = light;
        }
    }
    return attempt;
}

/* Steps from cut to cut, front to back, and tries again with less where a step is too rough. The
 * last quarter of the steps are taken as they come, so that the march gets to the end. */
fog_segment fog_impl_marched_segment(fog_impl_sight sight, float start, float ray_length) {
    FOG_FN(span) foggy[FOG_SCENE_LAYERS];
    for (int i = 0; i < FOG_SCENE_LAYERS; i++) {
        foggy[i] = fog_impl_foggy_span(fog_impl_layer_climb(sight, fog_impl_layer_at(i)),
                                       fog_impl_material_at(i).extinction);
    }
    FOG_FN(span) chords[FOG_SCENE_VOLUMES];
    fog_impl_creases creases[FOG_SCENE_VOLUMES];
    for (int i = 0; i < FOG_SCENE_VOLUMES; i++) {
        chords[i] = fog_impl_body_span(sight, fog_impl_body_at(i));
        creases[i] = fog_impl_creases_of(sight, fog_impl_body_at(i), chords[i]);
    }

    fog_segment segment = fog_segment(vec3(1.0), vec3(0.0));
    float leave = min(ray_length, 1e17);
    float t = start;
    float trusted = leave;
    for (int taken = 0; taken < FOG_SCENE_STEPS; taken++) {
        float through = max(segment.transmittance.r, max(segment.transmittance.g, segment.transmittance.b));
        if (t >= leave || through <= 0.0) {
            break;
        }
        bool is_hurried = 4 * taken > 3 * FOG_SCENE_STEPS;
        bool is_in_fog = false;
        float end = leave;
        for (int i = 0; i < FOG_SCENE_LAYERS; i++) {
            if (fog_impl_is_within(foggy[i], t)) {
                fog_layer layer = fog_impl_layer_at(i);
                float x = layer.falloff * (layer.base - fog_impl_site_at(sight, t).height);
                end = fog_impl_profile_cut(end, fog_impl_layer_climb(sight, layer), x, t);
                is_in_fog = true;
            }
            end = fog_impl_span_cut(end, foggy[i], t);
        }
        for (int i = 0; i < FOG_SCENE_VOLUMES; i++) {
            if (fog_impl_is_within(chords[i], t)) {
                float texels = is_hurried ? 1e10 : 3.0 / sqrt(through);
                end = fog_impl_body_cut(end, sight, fog_impl_body_at(i), texels, t);
                if (FOG_SCENE_HAS_EDGES) {
                    end = fog_impl_crease_cut(end, creases[i], t);
                }
                is_in_fog = true;
            }
            if (chords[i].enter < chords[i].leave) {
                end = fog_impl_span_cut(end, chords[i], t);
            }
        }
        if (!is_in_fog) {
            t = end;
            continue;
        }
        for (int i = 0; i < FOG_SCENE_LIGHTS; i++) {
            end = fog_impl_lamp_cut(end, sight, fog_impl_lamp_at(i), t);
            if (FOG_SCENE_HAS_VOLUME_SHADOWS) {
                end = fog_impl_shadow_cut(end, sight, fog_impl_lamp_at(i).position, 1.0, t);
            }
        }
        if (FOG_SCENE_HAS_VOLUME_SHADOWS && FOG_SCENE_HAS_SUN) {
            end = fog_impl_shadow_cut(end, sight, sight.sun, 0.0, t);
        }
        if (FOG_SCENE_HAS_PLANET) {
            end = fog_impl_planet_cut(end, sight, t);
        }
        bool is_forced = is_hurried || trusted < 1e-6 * t;
        end = is_hurried ? end : min(end, t + max(trusted, 1e-6 * t));

        fog_impl_stride stride;
        for (int j = fog_impl_hidden_zero(sight); j < FOG_IMPL_POINTS; j++) {
            float at = fog_impl_node(t, end, j);
            fog_impl_mix volumes = fog_impl_mix(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
            for (int i = 0; i < FOG_SCENE_VOLUMES; i++) {
                if (fog_impl_is_within(chords[i], t)) {
                    fog_impl_body body = fog_impl_body_at(i);
                    vec3 extinction = fog_impl_body_density(sight, body, at) * body.extinction;
                    volumes = fog_impl_mix_in(volumes, extinction, body.albedo, body.emission);
                }
            }
            fog_impl_glowing fog = fog_impl_fog_at(sight, volumes, at);
            stride.extinction[j] = fog.extinction;
            stride.source[j] = fog.source;
        }
        fog_impl_attempt attempt = fog_impl_take_step(segment, stride, end - t);
        float next_width = 0.8 * attempt.growth * (end - t);
        if (attempt.growth >= 1.0 || is_forced) {
            segment = attempt.segment;
            trusted = attempt.growth > 2.0 ? max(trusted, next_width) : next_width;
            t = end;
        } else {
            trusted = next_width;
        }
    }
    return segment;
}

/* A law is no medium, so it goes behind the rest. Its maximum opacity limits the two together. */
fog_segment fog_impl_faded_segment(fog_segment front, float ray_length) {
    fog_fade fade = fog_impl_fade_in_scene();
    float passed = FOG_FN(law_value)(fade, false, ray_length);
    fog_segment both = fog_segment_compose(front, fog_segment_from_color(passed, FOG_SCENE_AMBIENT));
    vec3 opacity = 1.0 - both.transmittance;
    vec3 kept = min(opacity, vec3(fade.max_opacity));
    return fog_segment(1.0 - kept, both.in_scatter * ((kept + 1e-20) / (opacity + 1e-20)));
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
                volumes = fog_impl_mix_in(volumes, body.layer.density * body.extinction, body.albedo,
                                          body.emission);
            }
        }
        fog_impl_glowing fog = fog_impl_fog_at(sight, volumes, t);
        segment = fog_march_step(segment, fog.extinction, fog.source, end - t);
        t = end;
    }
    return segment;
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
        ? fog_impl_media_segment(fog_impl_sight_of(origin, direction), max(FOG_SCENE_START, 0.0), ray_length)
        : fog_segment(vec3(1.0), vec3(0.0));
    if (FOG_SCENE_HAS_FADE && ray_length > 0.0) {
        return fog_impl_faded_segment(segment, ray_length);
    }
    return segment;
}
