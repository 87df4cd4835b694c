/* The shadows that volumes cast. None of them has a negative density. */

/* A volume's optical depth along a way to a light, before its colour. */
float fog_impl_body_depth(fog_impl_sight way, fog_impl_body body, float reach) {
    FOG_FN(span) chord = fog_impl_body_span(way, body);
    fog_impl_creases creases = fog_impl_creases_of(way, body, chord);
    float leave = min(chord.leave, reach);
    float t = max(chord.enter, 0.0);
    float optical_depth = 0.0;
    for (int taken = 0; taken < 16; taken++) {
        if (t >= leave) {
            break;
        }
        float end = fog_impl_body_cut(leave, way, body, 3.0, t);
        if (FOG_SCENE_HAS_EDGES) {
            end = fog_impl_crease_cut(end, creases, t);
        }
        end = taken < 15 ? end : leave;
        FOG_FN(samples) density;
        for (int j = fog_impl_hidden_zero(way); j < FOG_IMPL_POINTS; j++) {
            density.at[j] = fog_impl_body_density(way, body, fog_impl_node(t, end, j));
        }
        optical_depth += (end - t) * FOG_FN(integral_to)(density, FOG_IMPL_LAST_POINT);
        t = end;
    }
    return optical_depth;
}

vec3 fog_impl_volumes_depth(fog_impl_site site, vec3 toward, float reach) {
    fog_impl_sight way = fog_impl_sight(site.position, toward, site.up, toward, site.height, 0.0);
    vec3 optical_depth = vec3(0.0);
    for (int i = 0; i < FOG_SCENE_VOLUMES; i++) {
        fog_impl_body body = fog_impl_body_at(i);
        optical_depth += fog_impl_body_depth(way, body, reach) * body.extinction;
    }
    return optical_depth;
}

/* Where the ray crosses an edge of a volume's shadow. `light` is a lamp's position with a
 * `nearness` of 1, or the way to the sun with one of 0. */
float fog_impl_shadow_cut(float end, fog_impl_sight sight, vec3 light, float nearness, float t) {
    float cut = end;
    for (int i = 0; i < FOG_SCENE_VOLUMES; i++) {
        fog_impl_body body = fog_impl_body_at(i);
        float middle = dot(body.center - sight.origin, sight.direction);
        FOG_FN(path) path = fog_impl_path_in(sight, body);
        path.origin += middle * path.direction;
        vec3 local = fog_impl_into(body, light - nearness * body.center);
        for (int j = fog_impl_hidden_zero(sight); j < 6; j++) {
            if (body.shape != FOG_SHAPE_WORLD && j < FOG_FN(shadow_equation_count)(body.shape)) {
                FOG_FN(span) edges = FOG_FN(shadow_edges)(body.shape, j, path, local, nearness);
                cut = FOG_FN(sooner)(FOG_FN(sooner)(cut, middle + edges.enter, t),
                                     middle + edges.leave, t);
            }
        }
    }
    return cut;
}
