/* Where a march through a baked scene must end a step, so that nothing lies between its nodes.
 * Each function takes the end so far, and gives the same or a nearer one that is still beyond t. */

float fog_impl_span_cut(float end, FOG_FN(span) span, float t) {
    return FOG_FN(sooner)(FOG_FN(sooner)(end, span.enter, t), span.leave, t);
}

/* A step's first and last nodes stand just inside it, since fog and light can jump at a cut. */
float fog_impl_node(float t, float end, int j) {
    return t + (end - t) * clamp(fog_impl_lobatto_nodes[j], 0.001, 0.999);
}

bool fog_impl_is_within(FOG_FN(span) span, float t) {
    return span.enter <= t && t < span.leave;
}

/* A height profile along a ray. Its exponent, falloff * (base - height), is x at the ray's origin.
 * On a planet, which has no volumes, that origin is `radius` from the centre. */
typedef struct {
    fog_layer layer;
    float x, slope, radius;
} fog_impl_climb;

fog_impl_climb fog_impl_layer_climb(fog_impl_sight sight, fog_layer layer) {
    return fog_impl_climb(layer, layer.falloff * (layer.base - sight.height), sight.slope,
                          FOG_SCENE_HAS_PLANET ? FOG_SCENE_RADIUS + sight.height : 0.0);
}

fog_impl_climb fog_impl_body_climb(fog_impl_sight sight, fog_impl_body body) {
    vec3 up = normalize(FOG_SCENE_UP);
    float gap = body.layer.base - dot(up, sight.origin - body.center);
    return fog_impl_climb(body.layer, body.layer.falloff * gap, dot(up, sight.direction), 0.0);
}

/* The part of the ray on which the exponent is above `x`. */
FOG_FN(span) fog_impl_denser_than(fog_impl_climb climb, float x) {
    float thinning = climb.layer.falloff * climb.slope;
    if (FOG_SCENE_HAS_PLANET && climb.layer.falloff > 0.0) {
        float rise = clamp((climb.x - x) / climb.layer.falloff, -climb.radius, 1e17);
        float lowest = -climb.radius * climb.slope;
        float room = rise * (2.0 * climb.radius + rise) + lowest * lowest;
        return FOG_FN(span_if)(room > 0.0, lowest - sqrt(abs(room)), lowest + sqrt(abs(room)));
    }
    float crossing = (climb.x - x) / (thinning == 0.0 ? 1.0 : thinning);
    return FOG_FN(span_if)(thinning != 0.0 || climb.x > x, thinning < 0.0 ? crossing : 0.0,
                           thinning > 0.0 ? crossing : FOG_LARGEST);
}

/* The part of the ray that holds all but 1e-5 of a profile's optical depth. */
FOG_FN(span) fog_impl_foggy_span(fog_impl_climb climb, vec3 extinction) {
    float rate = abs(climb.layer.falloff * climb.slope);
    if (FOG_SCENE_HAS_PLANET) {
        rate = 0.2 * sqrt(abs(climb.layer.falloff) / climb.radius);
    }
    float density = abs(climb.layer.density) * max(extinction.r, max(extinction.g, extinction.b));
    float faint = log(clamp(1e-5 * rate / max(density, 1e-30), 1e-30, 0.1));
    FOG_FN(span) span =
        fog_impl_denser_than(climb, climb.layer.profile == FOG_PROFILE_RAMP ? 0.0 : faint);
    return FOG_FN(span_if)(density > 0.0, span.enter, span.leave);
}

/* At a profile's knee, or before it has changed by a factor of e^7 from the exponent `x` at t. */
float fog_impl_profile_cut(float end, fog_impl_climb climb, float x, float t) {
    if (climb.layer.profile == FOG_PROFILE_RAMP) {
        return fog_impl_span_cut(end, fog_impl_denser_than(climb, 1.0), t);
    }
    float highest = climb.layer.profile == FOG_PROFILE_CAPPED ? 0.0 : 35.0;
    float cut = fog_impl_span_cut(end, fog_impl_denser_than(climb, min(x + 7.0, highest)), t);
    return fog_impl_span_cut(cut, fog_impl_denser_than(climb, min(x, highest) - 7.0), t);
}

/* A lamp's light is smooth in asinh(past / miss), so a step takes 2 of that. Spots have edges. */
float fog_impl_lamp_cut(float end, fog_impl_sight sight, fog_impl_lamp lamp, float t) {
    FOG_FN(flyby) flyby = fog_impl_flyby_in_scene(sight, lamp);
    float stride = 2.76 * (t - flyby.closest) + 3.63 * FOG_FN(flyby_distance)(flyby, t);
    float cut = FOG_FN(sooner)(end, t + stride, t);
    for (int i = 0; i < (FOG_SCENE_HAS_SPOTS ? 2 : 0); i++) {
        FOG_FN(span) cone = FOG_FN(spot_crossings)(-flyby.side, sight.direction, lamp.axis,
                                                   i == 0 ? lamp.versine : lamp.inner_versine);
        cone.enter += flyby.closest;
        cone.leave += flyby.closest;
        cut = fog_impl_span_cut(cut, cone, t);
    }
    return cut;
}

/* At the ray's lowest point, and where it meets the cylinder of the planet's shadow. */
float fog_impl_planet_cut(float end, fog_impl_sight sight, float t) {
    float radius = FOG_SCENE_RADIUS + sight.height;
    float cut = FOG_FN(sooner)(end, -radius * sight.slope, t);
    if (!FOG_SCENE_HAS_SUN) {
        return cut;
    }
    vec3 p = cross(sight.up, sight.sun) * (radius / FOG_SCENE_RADIUS);
    vec3 d = cross(sight.direction, sight.sun) / FOG_SCENE_RADIUS;
    return fog_impl_span_cut(cut, FOG_FN(ellipsoid_span)(p.x, p.y, p.z, d.x, d.y, d.z), t);
}

/* Where the ray lies in a volume, and the volume's profile is not faint. */
FOG_FN(span) fog_impl_body_span(fog_impl_sight sight, fog_impl_body body) {
    FOG_FN(span) foggy =
        FOG_SCENE_HAS_PROFILES
            ? fog_impl_foggy_span(fog_impl_body_climb(sight, body), body.extinction)
            : FOG_FN(span)(0.0, FOG_LARGEST);
    if (body.shape == FOG_SHAPE_WORLD) {
        return foggy;
    }
    return FOG_FN(span_overlap)(foggy,
                                FOG_FN(shape_span)(body.shape, fog_impl_path_in(sight, body)));
}

/* A soft volume's core, where its edge does nothing, and the ridges of its edge. */
typedef struct {
    FOG_FN(span) core;
    FOG_FN(ridges) ridges;
} fog_impl_creases;

fog_impl_creases fog_impl_creases_of(fog_impl_sight sight, fog_impl_body body, FOG_FN(span) chord) {
    fog_impl_creases creases = {chord, {0.0, 0.0, 0.0, 0.0, 0.0}};
    bool has_edge = body.shape != FOG_SHAPE_WORLD && body.soft_edge + body.edge_fade > 0.0;
    if (has_edge && chord.enter < chord.leave) {
        FOG_FN(form) form = FOG_FN(shape_form)(body.shape, body.half_size);
        FOG_FN(path) path = fog_impl_path_in(sight, body);
        FOG_FN(span) core = FOG_FN(shape_core)(body.shape, form, path, body.soft_edge, chord);
        creases.core = FOG_FN(span_if)(body.edge_fade <= 0.0 && core.enter < core.leave, core.enter,
                                       core.leave);
        creases.ridges = FOG_FN(shape_ridges)(body.shape, form, path, chord);
    }
    return creases;
}

float fog_impl_crease_cut(float end, fog_impl_creases creases, float t) {
    float cut = fog_impl_span_cut(end, creases.core, t);
    return fog_impl_is_within(creases.core, t) ? cut : FOG_FN(next_ridge)(cut, creases.ridges, t);
}

/* For a volume that the ray is inside. A step may span `texels` of its texture. */
float fog_impl_body_cut(float end, fog_impl_sight sight, fog_impl_body body, float texels,
                        float t) {
    fog_impl_climb climb = fog_impl_body_climb(sight, body);
    float x = climb.x - body.layer.falloff * climb.slope * t;
    float cut = FOG_SCENE_HAS_PROFILES ? fog_impl_profile_cut(end, climb, x, t) : end;
    if (FOG_SCENE_TEXTURES > 0 && body.texture_index >= 0) {
        fog_impl_pattern pattern = fog_impl_pattern_at(body.texture_index);
        FOG_FN(path) path = fog_impl_path_in(sight, body);
        vec3 cells = 0.5 * abs(pattern.scale) * pattern.size;
        /* On each axis, a texture that does not tile the world is constant beyond the volume's
         * size. */
        vec3 beyond = max(abs(FOG_FN(path_at)(path, t)) - 1.0, vec3(0.0));
        beyond *= body.shape == FOG_SHAPE_WORLD && pattern.repeats ? 0.0 : 1.0;
        vec3 reach =
            (beyond + texels / max(cells, vec3(1e-10))) / max(abs(path.direction), vec3(1e-10));
        cut = FOG_FN(sooner)(cut, t + min(reach.x, min(reach.y, reach.z)), t);
    }
    return cut;
}
