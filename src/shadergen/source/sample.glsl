/* A baked scene's fog and light at one point of a ray. */

/* A ray in the scene. `up`, `height` and `slope` hold at its origin. */
typedef struct {
    vec3 origin, direction, up, sun;
    float height, slope;
} fog_impl_sight;

/* 0, which a compiler cannot know. A long loop that starts from it is not unrolled, which would
 * multiply the time to compile it. */
int fog_impl_hidden_zero(fog_impl_sight sight) {
    return sight.direction.x > 2.0 ? 1 : 0;
}

/* A point, the way up there, and its height. */
typedef struct {
    vec3 position, up;
    float height;
} fog_impl_site;

/* The height is |position - centre| - radius, as a quotient so that nothing cancels. */
fog_impl_site fog_impl_site_on_planet(vec3 position) {
    vec3 to_origin = FOG_SCENE_RADIUS * normalize(FOG_SCENE_UP);
    float from_center = max(length(position + to_origin), 1e-10);
    return fog_impl_site(position, (position + to_origin) / from_center,
                         dot(position, position + 2.0 * to_origin) /
                             (from_center + FOG_SCENE_RADIUS));
}

fog_impl_sight fog_impl_sight_of(vec3 origin, vec3 direction) {
    vec3 up = normalize(FOG_SCENE_UP);
    fog_impl_site site = FOG_SCENE_HAS_PLANET ? fog_impl_site_on_planet(origin)
                                              : fog_impl_site(origin, up, dot(up, origin));
    return fog_impl_sight(origin, direction, site.up, normalize(FOG_SCENE_SUN), site.height,
                          dot(site.up, direction));
}

fog_impl_site fog_impl_site_at(fog_impl_sight sight, float t) {
    vec3 position = sight.origin + t * sight.direction;
    return FOG_SCENE_HAS_PLANET ? fog_impl_site_on_planet(position)
                                : fog_impl_site(position, sight.up, sight.height + sight.slope * t);
}

FOG_FN(level) fog_impl_level_of(fog_layer layer, float height) {
    return FOG_FN(level_at)(layer.profile, layer.falloff * (layer.base - height));
}

/* A flat layer's optical depth from a level to the sun. */
float fog_impl_sun_depth(fog_layer layer, FOG_FN(level) level, float sun_slope) {
    float thinning = layer.falloff * sun_slope;
    if (thinning > 0.0) {
        return min(layer.density * FOG_FN(level_column)(layer.profile, level) / thinning, 1e30);
    }
    return layer.density > 0.0 && (thinning < 0.0 || level.factor > 0.0) ? 1e30 : 0.0;
}

/* A layer's optical depth from a site to a light that is `reach` away, up a slope. */
float fog_impl_shadow_depth(fog_layer layer, fog_impl_site site, FOG_FN(level) level, float slope,
                            float reach) {
    if (FOG_SCENE_HAS_PLANET) {
        return FOG_FN(planet_layer_depth)(layer, FOG_SCENE_RADIUS, site.height, slope, 0.0, reach);
    }
    if (FOG_SCENE_LIGHTS == 0 || (FOG_SCENE_HAS_SUN && reach > FOG_LARGEST)) {
        return fog_impl_sun_depth(layer, level, slope);
    }
    FOG_FN(level) at_light = fog_impl_level_of(layer, site.height + slope * reach);
    return layer.density * reach * FOG_FN(mean_factor)(layer.profile, level, at_light);
}

/* The light scattered toward the eye per unit length, for each unit that a light sends to the site.
 * `of_volumes` is the volumes' scattering there, and `cosine` that between the ray and `toward`. */
vec3 fog_impl_scattered(fog_impl_site site, vec3 of_volumes, vec3 toward, float cosine,
                        float reach) {
    vec3 turned = vec3(0.0);
    if (FOG_SCENE_VOLUMES > 0) {
        turned += of_volumes * fog_henyey_greenstein(FOG_SCENE_ANISOTROPY, cosine);
    }
    vec3 shadow = vec3(0.0);
    for (int i = 0; i < FOG_SCENE_LAYERS; i++) {
        fog_layer layer = fog_impl_layer_at(i);
        fog_layer_material material = fog_impl_material_at(i);
        FOG_FN(level) level = fog_impl_level_of(layer, site.height);
        float phase = FOG_FN(phase)(material.phase, material.anisotropy, cosine);
        turned += layer.density * level.factor * phase * material.extinction * material.albedo;
        if (FOG_SCENE_SHADOWS) {
            shadow += material.extinction *
                      fog_impl_shadow_depth(layer, site, level, dot(site.up, toward), reach);
        }
    }
    if (FOG_SCENE_HAS_VOLUME_SHADOWS && turned.r + turned.g + turned.b > 0.0) {
        shadow += fog_impl_volumes_depth(site, toward, reach);
    }
    return FOG_SCENE_HAS_SHADOWS || FOG_SCENE_HAS_VOLUME_SHADOWS ? turned * exp(-shadow) : turned;
}

inline FOG_FN(flyby) fog_impl_flyby_in_scene(fog_impl_sight sight, fog_impl_lamp lamp) {
    return FOG_FN(flyby_of)(lamp.position - sight.origin, sight.direction, lamp.radius);
}

vec3 fog_impl_lamplight(fog_impl_sight sight, fog_impl_site site, vec3 of_volumes,
                        fog_impl_lamp lamp, float t) {
    FOG_FN(flyby) flyby = fog_impl_flyby_in_scene(sight, lamp);
    vec3 offset = flyby.side + (flyby.closest - t) * sight.direction;
    float reach = min(FOG_FN(flyby_distance)(flyby, t), FOG_LARGEST);
    vec3 irradiance = lamp.intensity / (reach * reach);
    if (FOG_SCENE_HAS_SPOTS && lamp.versine < 2.0) {
        irradiance *= FOG_FN(spot_factor)(-offset, lamp.axis, lamp.inner_versine, lamp.versine);
    }
    float cosine = (flyby.closest - t) / reach;
    return irradiance * fog_impl_scattered(site, of_volumes, offset / reach, cosine, reach);
}

/* A vector in the space where a volume fills [-1, 1]^3. */
vec3 fog_impl_into(fog_impl_body body, vec3 v) {
    return vec3(dot(body.axis_x, v), dot(body.axis_y, v), dot(body.axis_z, v)) / body.half_size;
}

FOG_FN(path) fog_impl_path_in(fog_impl_sight sight, fog_impl_body body) {
    return FOG_FN(path)(fog_impl_into(body, sight.origin - body.center),
                        fog_impl_into(body, sight.direction));
}

float fog_impl_texel(fog_impl_pattern pattern, vec3 place) {
    vec3 wrapped = place - pattern.size * floor((place + 0.5) / pattern.size);
    vec3 kept = clamp(pattern.repeats ? wrapped : place, vec3(0.0), pattern.size - 1.0);
    return fog_texels[pattern.first +
                      int((kept.z * pattern.size.y + kept.y) * pattern.size.x + kept.x)];
}

/* A volume's texture at a point of its [-1, 1]^3, filtered between the centres of texels. */
float fog_impl_filtered(fog_impl_body body, vec3 local) {
    fog_impl_pattern pattern = fog_impl_pattern_at(body.texture_index);
    float room = body.shape == FOG_SHAPE_WORLD && pattern.repeats ? 1e6 : 1.0;
    vec3 uvw = 0.5 + 0.5 * clamp(local, vec3(-room), vec3(room));
    vec3 place = (uvw * pattern.scale + pattern.offset) * pattern.size - 0.5;
    float sum = 0.0;
    for (int i = 0; i < 8; i++) {
        vec3 corner = floor(place) + vec3(float(i % 2), float(i / 2 % 2), float(i / 4));
        vec3 weight = 1.0 - abs(place - corner);
        sum += weight.x * weight.y * weight.z * fog_impl_texel(pattern, corner);
    }
    return sum;
}

/* The signed density of a volume that the ray is inside at t. */
float fog_impl_body_density(fog_impl_sight sight, fog_impl_body body, float t) {
    vec3 offset = sight.origin - body.center + t * sight.direction;
    float density = body.layer.density;
    if (FOG_SCENE_HAS_PROFILES) {
        density *= fog_impl_level_of(body.layer, dot(normalize(FOG_SCENE_UP), offset)).factor;
    }
    FOG_FN(path) path = fog_impl_path_in(sight, body);
    vec3 local = FOG_FN(path_at)(path, t);
    if (FOG_SCENE_HAS_EDGES && body.shape != FOG_SHAPE_WORLD) {
        FOG_FN(form) form = FOG_FN(shape_form)(body.shape, body.half_size);
        density *= FOG_FN(edge_factor)(body.soft_edge, body.edge_fade, body.half_size,
                                       FOG_FN(shape_inset)(body.shape, form, local));
    }
    if (FOG_SCENE_TEXTURES > 0 && body.texture_index >= 0) {
        density *= fog_impl_filtered(body, local);
    }
    return density;
}

/* Sums over media, per unit length. `balance` counts every medium's extinction, and the others only
 * those of positive density. */
typedef struct {
    vec3 balance, positive, scattering, emission;
} fog_impl_mix;

fog_impl_mix fog_impl_mix_in(fog_impl_mix sums, vec3 extinction, vec3 albedo, vec3 emission) {
    vec3 positive = max(extinction, vec3(0.0));
    return fog_impl_mix(sums.balance + extinction, sums.positive + positive,
                        sums.scattering + positive * albedo, sums.emission + positive * emission);
}

/* Per unit length: the extinction, which is negative in a hole, and the light given off toward the
 * eye. */
typedef struct {
    vec3 balance, source;
} fog_impl_glowing;

/* The fog at t, given what the volumes there hold. */
fog_impl_glowing fog_impl_fog_at(fog_impl_sight sight, fog_impl_mix volumes, float t) {
    fog_impl_site site = fog_impl_site_at(sight, t);
    fog_impl_mix sums = volumes;
    for (int i = 0; i < FOG_SCENE_LAYERS; i++) {
        fog_layer layer = fog_impl_layer_at(i);
        fog_layer_material material = fog_impl_material_at(i);
        float density = layer.density * fog_impl_level_of(layer, site.height).factor;
        sums = fog_impl_mix_in(sums, density * material.extinction, material.albedo,
                               material.emission);
    }
    vec3 light = sums.scattering * FOG_SCENE_AMBIENT;
    float to_ground =
        FOG_FN(planet_ground_distance)(FOG_SCENE_RADIUS, site.height, dot(site.up, sight.sun));
    if (FOG_SCENE_HAS_SUN && (!FOG_SCENE_HAS_PLANET || to_ground > FOG_LARGEST)) {
        float cosine = dot(sight.direction, sight.sun);
        light += FOG_SCENE_IRRADIANCE *
                 fog_impl_scattered(site, volumes.scattering, sight.sun, cosine, FOG_INFINITY);
    }
    for (int i = 0; i < FOG_SCENE_LIGHTS; i++) {
        light += fog_impl_lamplight(sight, site, volumes.scattering, fog_impl_lamp_at(i), t);
    }
    /* Carving takes scattering away in step with extinction, so that it never makes light. */
    if (FOG_SCENE_HAS_HOLES) {
        light *= max(sums.balance, vec3(0.0)) / max(sums.positive, vec3(1e-30));
    }
    return fog_impl_glowing(sums.balance, light + sums.emission);
}
