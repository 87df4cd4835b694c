/* The march through a baked scene that has no closed form. */

/* The fog at the nodes of one step. */
typedef struct {
    vec3 balance[FOG_IMPL_POINTS], source[FOG_IMPL_POINTS];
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
        FOG_FN(samples) balance;
        FOG_FN(samples) extinction;
        FOG_FN(samples) source;
        for (int j = 0; j < FOG_IMPL_POINTS; j++) {
            balance.at[j] = stride.balance[j][c];
            extinction.at[j] = max(stride.balance[j][c], 0.0);
            source.at[j] = stride.source[j][c];
        }
        FOG_FN(dimming) dimming = FOG_FN(piece_dimming)(extinction, width);
        FOG_FN(piece_light) piece =
            FOG_FN(piece_in_scatter)(extinction, source, dimming, width, 1e3);
        float through = so_far.transmittance[c];
        if (through > 0.0) {
            float depth = dimming.depth.at[FOG_IMPL_LAST_POINT];
            float light = so_far.in_scatter[c] + through * piece.light;
            float roughness = width * FOG_FN(roughness)(extinction) / (1.0 + depth) +
                              piece.roughness / (0.1 + 0.5 * abs(light));
            if (FOG_SCENE_HAS_HOLES) {
                /* What a hole leaves of a volume may lie wholly between two nodes. */
                roughness += width * FOG_FN(pocket)(balance);
            }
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
        float through =
            max(segment.transmittance.r, max(segment.transmittance.g, segment.transmittance.b));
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
            stride.balance[j] = fog.balance;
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
