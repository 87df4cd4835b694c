// Written by `make shaders`, from npm/templates and npm/src.
const fogmath = (() => {
// Written by npm/templates.sh.
/** @type {string[]} */
const PARAGRAPHS = [
`#ifdef GL_ES
#define FOG_IMPL_HIGHP highp
#else
#define FOG_IMPL_HIGHP
#endif`,
`float fog_srgb_encode(float linear_value) {
    float x = clamp(linear_value, 0.0, 1.0);
    float power = pow(x, 1.0 / 2.4);
    float curve = 0.055 * (power - 1.0) + power;
    return x < 0.0031308 ? 12.92 * x : curve;
}`,
`vec3 fog_srgb_encode_rgb(vec3 color) {
    return vec3(fog_srgb_encode(color.r), fog_srgb_encode(color.g), fog_srgb_encode(color.b));
}`,
`float fog_srgb_decode(float encoded) {
    float x = clamp(encoded, 0.0, 1.0);
    float lifted = 0.052132701421800948 * (1.0 - x) + x;
    float toe = 0.077399380804953560 * x;
    return x <= 0.04045 ? toe : pow(lifted, 2.4);
}`,
`vec3 fog_srgb_decode_rgb(vec3 color) {
    return vec3(fog_srgb_decode(color.r), fog_srgb_decode(color.g), fog_srgb_decode(color.b));
}`,
`const float FOG_INFINITY = 1e19;`,
`uniform vec4 fog_numbers[9];`,
`struct fog_impl_site {
    vec3 position;
    vec3 up;
    float height;
};`,
`struct fog_impl_sight {
    vec3 origin;
    vec3 direction;
    vec3 up;
    vec3 sun;
    float height;
    float slope;
};`,
`fog_impl_sight fog_impl_sight_of(vec3 origin, vec3 direction) {
    vec3 up = normalize(fog_numbers[0].xyz);
    fog_impl_site site = fog_impl_site(origin, up, dot(up, origin));
    return fog_impl_sight(origin, direction, site.up, normalize(fog_numbers[2].xyz), site.height,
                          dot(site.up, direction));
}`,
`const int FOG_PHASE_HENYEY_GREENSTEIN = 0; // droplets and dust, by their anisotropy
const int FOG_PHASE_RAYLEIGH = 1; // air: 3 (1 + cosine^2) / (16 pi)`,
`struct fog_layer_material {
    vec3 extinction;
    vec3 albedo;
    vec3 emission;
    FOG_IMPL_HIGHP int phase;
    float anisotropy;
};`,
`fog_layer_material fog_impl_material_at(int i) {
    int at = 5 + 4 * i;
    return fog_layer_material(fog_numbers[at + 1].xyz, fog_numbers[at + 2].xyz,
                              fog_numbers[at + 3].xyz, int(fog_numbers[at + 1].w),
                              fog_numbers[at + 2].w);
}`,
`const float FOG_LARGEST = 1e18;`,
`const int FOG_PROFILE_EXPONENTIAL = 0; // exp(x): falloff 0 is uniform fog, negative thickens upward
const int FOG_PROFILE_CAPPED = 1; // min(1, exp(x)): constant below the base
const int FOG_PROFILE_RAMP = 2; // clamp(x, 0, 1): clear above the base, full 1/falloff below it`,
`struct fog_layer {
    float density;
    float falloff;
    float base;
    FOG_IMPL_HIGHP int profile;
};`,
`fog_layer fog_impl_layer_in_row(int at) {
    vec4 row = fog_numbers[at];
    return fog_layer(row.x, row.y, row.z, int(row.w));
}`,
`float fog_impl_exp(float x) {
    return exp(min(x, 46.0));
}`,
`float fog_impl_expm1(float x) {
    float t = clamp(x, -0.25, 0.25);
    float tail = 1.0 / 6.0 + t * (1.0 / 24.0 + t * (1.0 / 120.0 + t * (1.0 / 720.0)));
    return abs(x) < 0.25 ? t * (1.0 + t * (0.5 + t * tail)) : fog_impl_exp(x) - 1.0;
}`,
`float fog_impl_decay_length(float rate, float span) {
    float decay = rate * span;
    return decay > 1e-20 ? -fog_impl_expm1(-decay) / rate : span;
}`,
`float fog_impl_keep(float x) {
    return min(x, 1e38);
}`,
`float fog_impl_high_part(float x) {
    return intBitsToFloat(floatBitsToInt(x) & -4096);
}`,
`float fog_impl_gap(float base, float height, float slope, float t) {
    float below = fog_impl_keep(base - height);
    float shift = fog_impl_keep(below - base);
    float below_low =
        fog_impl_keep(base - fog_impl_keep(below - shift)) - fog_impl_keep(height + shift);`,
`    float slope_high = fog_impl_high_part(slope);
    float t_high = fog_impl_high_part(t);
    float rise_low = slope_high * fog_impl_keep(t - t_high) + fog_impl_keep(slope - slope_high) * t;
    return fog_impl_keep(below - slope_high * t_high) + fog_impl_keep(below_low - rise_low);
}`,
`float fog_impl_sky_limit(float optical_depth, bool has_fog, float thinning, float ray_length) {
    bool is_endless = ray_length > FOG_LARGEST && thinning <= 0.0;
    return has_fog ? (is_endless ? FOG_INFINITY : optical_depth) : 0.0;
}`,
`float fog_impl_exponential_optical_depth(float density, float falloff, float base, float height,
                                         float slope, float start, float ray_length) {
    float entry = clamp(start, 0.0, FOG_LARGEST);
    float reach = clamp(ray_length, entry, FOG_LARGEST);
    float thinning = falloff * slope;
    float dense_end = thinning < 0.0 ? reach : entry;
    float weight = density * fog_impl_decay_length(abs(thinning), reach - entry);
    float optical_depth = min(weight, FOG_LARGEST) *
                          fog_impl_exp(falloff * fog_impl_gap(base, height, slope, dense_end));
    return fog_impl_sky_limit(optical_depth, weight > 0.0, thinning, ray_length);
}`,
`float fog_impl_layer_optical_depth(fog_layer layer, float height, float slope, float start,
                                   float ray_length) {
    float density = layer.density;
    float falloff = layer.falloff;
    float base = layer.base;
    return fog_impl_exponential_optical_depth(density, falloff, base, height, slope, start,
                                              ray_length);
}`,
`float fog_impl_quick_exp(float x) {
    return fog_impl_exp(x);
}`,
`struct fog_impl_level {
    float x;
    float factor;
};`,
`fog_impl_level fog_impl_level_at(int profile, float x) {
    float highest = 35.0;
    return fog_impl_level(x, fog_impl_quick_exp(min(x, highest)));
}`,
`fog_impl_level fog_impl_level_of(fog_layer layer, float height) {
    return fog_impl_level_at(layer.profile, layer.falloff * (layer.base - height));
}`,
`float fog_impl_level_column(int profile, fog_impl_level level) {
    return level.factor;
}`,
`float fog_impl_sun_depth(fog_layer layer, fog_impl_level level, float sun_slope) {
    float thinning = layer.falloff * sun_slope;
    if (thinning > 0.0) {
        return min(layer.density * fog_impl_level_column(layer.profile, level) / thinning, 1e30);
    }
    return layer.density > 0.0 && (thinning < 0.0 || level.factor > 0.0) ? 1e30 : 0.0;
}`,
`float fog_opacity(float optical_depth) {
    return abs(fog_impl_expm1(-max(optical_depth, 0.0)));
}`,
`float fog_impl_sun_in_scatter(float optical_depth, float first_shadow, float last_shadow,
                              float slope, float sun_slope) {
    float rate = abs(sun_slope - slope) / abs(sun_slope);
    float lit = fog_impl_exp(-min(first_shadow, optical_depth + last_shadow));
    float reach = fog_impl_decay_length(rate, min(optical_depth, FOG_LARGEST));
    bool gets_in = abs(sun_slope) > 0.0 && first_shadow <= FOG_LARGEST;
    bool arrives = gets_in && lit > 0.0;
    return arrives ? lit * reach : 0.0;
}`,
`float fog_impl_phase_lobe(float anisotropy, float turn) {
    float g = min(abs(anisotropy), 0.9999);
    float slack = 1.0 - g;
    float bracket = slack * slack + 2.0 * g * turn;
    return 0.07957747154594767 * slack * (1.0 + g) / (bracket * sqrt(bracket));
}`,
`float fog_impl_phase_of_turns(int phase, float anisotropy, float ahead, float behind) {
    return fog_impl_phase_lobe(anisotropy, anisotropy < 0.0 ? behind : ahead);
}`,
`float fog_impl_phase(int phase, float anisotropy, float cosine) {
    float kept = clamp(cosine, -1.0, 1.0);
    return fog_impl_phase_of_turns(phase, anisotropy, 1.0 - kept, 1.0 + kept);
}`,
`struct fog_segment {
    vec3 transmittance;
    vec3 in_scatter;
};`,
`fog_segment fog_impl_layered_segment(fog_impl_sight sight, fog_layer_material material, float start,
                                     float ray_length) {
    float sun_slope = dot(sight.up, sight.sun);
    float first_height = sight.height + sight.slope * start;
    float last_height = sight.height + sight.slope * clamp(ray_length, start, FOG_LARGEST);
    float optical_depth = 0.0;
    float first_shadow = 0.0;
    float last_shadow = 0.0;
    for (int i = 0; i < 1; i++) {
        fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
        optical_depth +=
            fog_impl_layer_optical_depth(layer, sight.height, sight.slope, start, ray_length);
        first_shadow +=
            fog_impl_sun_depth(layer, fog_impl_level_of(layer, first_height), sun_slope);
        last_shadow += fog_impl_sun_depth(layer, fog_impl_level_of(layer, last_height), sun_slope);
    }
    vec3 depths = min(optical_depth, 1e30) * material.extinction;
    vec3 opacity = vec3(fog_opacity(depths.r), fog_opacity(depths.g), fog_opacity(depths.b));
    vec3 light = fog_numbers[1].xyz * opacity;
    vec3 sunlit = opacity;
    if (fog_numbers[2].w > 0.5) {
        for (int c = 0; c < 3; c++) {
            sunlit[c] = fog_impl_sun_in_scatter(depths[c], first_shadow * material.extinction[c],
                                                last_shadow * material.extinction[c], sight.slope,
                                                sun_slope);
        }
    }
    float cosine = dot(sight.direction, sight.sun);
    light +=
        fog_numbers[3].xyz * sunlit * fog_impl_phase(material.phase, material.anisotropy, cosine);
    return fog_segment(exp(-depths), material.albedo * light + material.emission * opacity);
}`,
`fog_segment fog_impl_media_segment(fog_impl_sight sight, float start, float ray_length) {
    return fog_impl_layered_segment(sight, fog_impl_material_at(0), start, ray_length);
}`,
`const int FOG_LAW_EXP = 0; // exp(-density * d)
const int FOG_LAW_EXP2 = 1; // exp(-(density * d)^2): squared, not base 2
const int FOG_LAW_LINEAR = 2; // 1 - t
const int FOG_LAW_SMOOTHSTEP = 3; // 1 - t^2 (3 - 2t)`,
`struct fog_fade {
    float density;
    float start;
    float end;
    float max_opacity;
    FOG_IMPL_HIGHP int law;
};`,
`fog_fade fog_impl_fade_in_scene() {
    vec4 row = fog_numbers[4];
    return fog_fade(row.x, fog_numbers[0].w, row.y, row.z, int(row.w));
}`,
`float fog_impl_linear_law_opacity(float start, float end, float ray_length) {
    float reach = max(ray_length, 0.0);
    float passed = min((reach - start) / (end - start), 1.0);
    float beyond_start = reach < end ? passed : 1.0;
    return start < reach ? beyond_start : 0.0;
}`,
`float fog_impl_linear_law_transmittance(float start, float end, float ray_length) {
    float reach = max(ray_length, 0.0);
    float remaining = min((end - reach) / (end - start), 1.0);
    float beyond_start = reach < end ? remaining : 0.0;
    return start < reach ? beyond_start : 1.0;
}`,
`float fog_impl_smooth_curve(float t) {
    return min(t * (3.0 - 2.0 * t) * t, 1.0);
}`,
`float fog_impl_exp_law_depth(float density, float start, float ray_length) {
    float entry = max(start, 0.0);
    bool has_fog = density > 0.0 && entry < ray_length;
    return has_fog ? density * (ray_length - entry) : 0.0;
}`,
`float fog_impl_product_opacity(float a, float b) {
    return abs(fog_impl_expm1(-a * (b + 0.0)));
}`,
`float fog_transmittance(float optical_depth) {
    return fog_impl_exp(-max(optical_depth, 0.0));
}`,
`float fog_impl_law_value(fog_fade fade, bool as_opacity, float ray_length) {
    float start = fade.start;
    if (fade.law == FOG_LAW_LINEAR || fade.law == FOG_LAW_SMOOTHSTEP) {
        float end = min(fade.end, FOG_LARGEST);
        float ramp = as_opacity
                         ? fog_impl_linear_law_opacity(start, end, ray_length)
                         : fog_impl_linear_law_transmittance(start, end, ray_length);
        return fade.law == FOG_LAW_LINEAR ? ramp : fog_impl_smooth_curve(ramp);
    }
    float depth = 0.0;
    if (fade.law == FOG_LAW_EXP || fade.law == FOG_LAW_EXP2) {
        depth = fog_impl_exp_law_depth(fade.density, start, ray_length);
    }
    float factor = fade.law == FOG_LAW_EXP2 ? depth : 1.0;
    return as_opacity ? fog_impl_product_opacity(depth, factor) : fog_transmittance(depth * factor);
}`,
`fog_segment fog_segment_from_color(float transmittance, vec3 color) {
    float t = clamp(transmittance, 0.0, 1.0);
    float opacity = 1.0 - t;
    return fog_segment(vec3(t, t, t),
                       vec3(opacity * color.r, opacity * color.g, opacity * color.b));
}`,
`float fog_impl_blend_channel(float surface, float transmittance, float in_scatter) {
    return transmittance > 0.0 ? transmittance * surface + in_scatter : in_scatter;
}`,
`vec3 fog_impl_blend(vec3 behind, fog_segment segment, float share) {
    vec3 t = segment.transmittance;
    vec3 light = segment.in_scatter;
    return vec3(fog_impl_blend_channel(behind.r, t.r, share * light.r),
                fog_impl_blend_channel(behind.g, t.g, share * light.g),
                fog_impl_blend_channel(behind.b, t.b, share * light.b));
}`,
`fog_segment fog_segment_compose(fog_segment front, fog_segment back) {
    vec3 light = fog_impl_blend(back.in_scatter, front, 1.0);
    return fog_segment(fog_impl_blend(back.transmittance, front, 0.0),
                       vec3(light.r, light.g, light.b));
}`,
`fog_segment fog_impl_faded_segment(fog_segment front, float ray_length) {
    fog_fade fade = fog_impl_fade_in_scene();
    float passed = fog_impl_law_value(fade, false, ray_length);
    fog_segment both =
        fog_segment_compose(front, fog_segment_from_color(passed, fog_numbers[1].xyz));
    vec3 opacity = 1.0 - both.transmittance;
    vec3 kept = min(opacity, vec3(fade.max_opacity));
    vec3 share = fade.max_opacity / max(opacity, vec3(max(fade.max_opacity, 1e-20)));
    return fog_segment(1.0 - kept, share * both.in_scatter);
}`,
`fog_segment fog_baked_segment(vec3 origin, vec3 direction, float ray_length) {
    fog_segment segment = fog_impl_media_segment(fog_impl_sight_of(origin, direction),
                                                 max(fog_numbers[0].w, 0.0), ray_length);
    if (ray_length > 0.0) {
        return fog_impl_faded_segment(segment, ray_length);
    }
    return segment;
}`,
`float fog_srgb_encode(float linear_value) {
    const float x = clamp(linear_value, 0.0, 1.0);
    const float power = pow(x, 1.0 / 2.4);
    const float curve = 0.055 * (power - 1.0) + power;
    return x < 0.0031308 ? 12.92 * x : curve;
}`,
`float3 fog_srgb_encode_rgb(float3 color) {
    return float3(fog_srgb_encode(color.r), fog_srgb_encode(color.g), fog_srgb_encode(color.b));
}`,
`float fog_srgb_decode(float encoded) {
    const float x = clamp(encoded, 0.0, 1.0);
    const float lifted = 0.052132701421800948 * (1.0 - x) + x;
    const float toe = 0.077399380804953560 * x;
    return x <= 0.04045 ? toe : pow(lifted, 2.4);
}`,
`float3 fog_srgb_decode_rgb(float3 color) {
    return float3(fog_srgb_decode(color.r), fog_srgb_decode(color.g), fog_srgb_decode(color.b));
}`,
`static const float FOG_INFINITY = 1e19;`,
`cbuffer fog_uniforms { float4 fog_numbers[9]; };`,
`struct fog_impl_site {
    float3 position;
    float3 up;
    float height;
};`,
`struct fog_impl_sight {
    float3 origin;
    float3 direction;
    float3 up;
    float3 sun;
    float height;
    float slope;
};`,
`fog_impl_sight fog_impl_sight_of(float3 origin, float3 direction) {
    const float3 up = normalize(fog_numbers[0].xyz);
    const fog_impl_site site = {origin, up, dot(up, origin)};
    const fog_impl_sight built = {origin, direction, site.up, normalize(fog_numbers[2].xyz),
                                  site.height, dot(site.up, direction)};
    return built;
}`,
`static const int FOG_PHASE_HENYEY_GREENSTEIN = 0; // droplets and dust, by their anisotropy
static const int FOG_PHASE_RAYLEIGH = 1; // air: 3 (1 + cosine^2) / (16 pi)`,
`struct fog_layer_material {
    float3 extinction;
    float3 albedo;
    float3 emission;
    int phase;
    float anisotropy;
};`,
`fog_layer_material fog_impl_material_at(int i) {
    const int at = 5 + 4 * i;
    const fog_layer_material built =
        {fog_numbers[at + 1].xyz, fog_numbers[at + 2].xyz, fog_numbers[at + 3].xyz,
         int(fog_numbers[at + 1].w), fog_numbers[at + 2].w};
    return built;
}`,
`static const float FOG_LARGEST = 1e18;`,
`static const int FOG_PROFILE_EXPONENTIAL = 0;
static const int FOG_PROFILE_CAPPED = 1; // min(1, exp(x)): constant below the base
static const int FOG_PROFILE_RAMP = 2;`,
`struct fog_layer {
    float density;
    float falloff;
    float base;
    int profile;
};`,
`fog_layer fog_impl_layer_in_row(int at) {
    const float4 row = fog_numbers[at];
    const fog_layer built = {row.x, row.y, row.z, int(row.w)};
    return built;
}`,
`float fog_impl_expm1(float x) {
    const float t = clamp(x, -0.25, 0.25);
    const float tail = 1.0 / 6.0 + t * (1.0 / 24.0 + t * (1.0 / 120.0 + t * (1.0 / 720.0)));
    return abs(x) < 0.25 ? t * (1.0 + t * (0.5 + t * tail)) : fog_impl_exp(x) - 1.0;
}`,
`float fog_impl_decay_length(float rate, float span) {
    const float decay = rate * span;
    return decay > 1e-20 ? -fog_impl_expm1(-decay) / rate : span;
}`,
`float fog_impl_high_part(float x) {
    return asfloat(asint(x) & -4096);
}`,
`float fog_impl_gap(float base, float height, float slope, float t) {
    const float below = fog_impl_keep(base - height);
    const float shift = fog_impl_keep(below - base);
    const float below_low =
        fog_impl_keep(base - fog_impl_keep(below - shift)) - fog_impl_keep(height + shift);`,
`    const float slope_high = fog_impl_high_part(slope);
    const float t_high = fog_impl_high_part(t);
    const float rise_low =
        slope_high * fog_impl_keep(t - t_high) + fog_impl_keep(slope - slope_high) * t;
    return fog_impl_keep(below - slope_high * t_high) + fog_impl_keep(below_low - rise_low);
}`,
`float fog_impl_sky_limit(float optical_depth, bool has_fog, float thinning, float ray_length) {
    const bool is_endless = ray_length > FOG_LARGEST && thinning <= 0.0;
    return has_fog ? (is_endless ? FOG_INFINITY : optical_depth) : 0.0;
}`,
`float fog_impl_exponential_optical_depth(float density, float falloff, float base, float height,
                                         float slope, float start, float ray_length) {
    const float entry = clamp(start, 0.0, FOG_LARGEST);
    const float reach = clamp(ray_length, entry, FOG_LARGEST);
    const float thinning = falloff * slope;
    const float dense_end = thinning < 0.0 ? reach : entry;
    const float weight = density * fog_impl_decay_length(abs(thinning), reach - entry);
    const float optical_depth =
        min(weight, FOG_LARGEST) *
        fog_impl_exp(falloff * fog_impl_gap(base, height, slope, dense_end));
    return fog_impl_sky_limit(optical_depth, weight > 0.0, thinning, ray_length);
}`,
`float fog_impl_layer_optical_depth(fog_layer layer, float height, float slope, float start,
                                   float ray_length) {
    const float density = layer.density;
    const float falloff = layer.falloff;
    const float base = layer.base;
    return fog_impl_exponential_optical_depth(density, falloff, base, height, slope, start,
                                              ray_length);
}`,
`fog_impl_level fog_impl_level_at(int profile, float x) {
    const float highest = 35.0;
    const fog_impl_level built = {x, fog_impl_quick_exp(min(x, highest))};
    return built;
}`,
`float fog_impl_sun_depth(fog_layer layer, fog_impl_level level, float sun_slope) {
    const float thinning = layer.falloff * sun_slope;
    if (thinning > 0.0) {
        return min(layer.density * fog_impl_level_column(layer.profile, level) / thinning, 1e30);
    }
    return layer.density > 0.0 && (thinning < 0.0 || level.factor > 0.0) ? 1e30 : 0.0;
}`,
`float fog_impl_sun_in_scatter(float optical_depth, float first_shadow, float last_shadow,
                              float slope, float sun_slope) {
    const float rate = abs(sun_slope - slope) / abs(sun_slope);
    const float lit = fog_impl_exp(-min(first_shadow, optical_depth + last_shadow));
    const float reach = fog_impl_decay_length(rate, min(optical_depth, FOG_LARGEST));
    const bool gets_in = abs(sun_slope) > 0.0 && first_shadow <= FOG_LARGEST;
    const bool arrives = gets_in && lit > 0.0;
    return arrives ? lit * reach : 0.0;
}`,
`float fog_impl_phase_lobe(float anisotropy, float turn) {
    const float g = min(abs(anisotropy), 0.9999);
    const float slack = 1.0 - g;
    const float bracket = slack * slack + 2.0 * g * turn;
    return 0.07957747154594767 * slack * (1.0 + g) / (bracket * sqrt(bracket));
}`,
`float fog_impl_phase(int phase, float anisotropy, float cosine) {
    const float kept = clamp(cosine, -1.0, 1.0);
    return fog_impl_phase_of_turns(phase, anisotropy, 1.0 - kept, 1.0 + kept);
}`,
`struct fog_segment {
    float3 transmittance;
    float3 in_scatter;
};`,
`fog_segment fog_impl_layered_segment(fog_impl_sight sight, fog_layer_material material, float start,
                                     float ray_length) {
    const float sun_slope = dot(sight.up, sight.sun);
    const float first_height = sight.height + sight.slope * start;
    const float last_height = sight.height + sight.slope * clamp(ray_length, start, FOG_LARGEST);
    float optical_depth = 0.0;
    float first_shadow = 0.0;
    float last_shadow = 0.0;
    for (int i = 0; i < 1; i++) {
        const fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
        optical_depth +=
            fog_impl_layer_optical_depth(layer, sight.height, sight.slope, start, ray_length);
        first_shadow +=
            fog_impl_sun_depth(layer, fog_impl_level_of(layer, first_height), sun_slope);
        last_shadow += fog_impl_sun_depth(layer, fog_impl_level_of(layer, last_height), sun_slope);
    }
    const float3 depths = min(optical_depth, 1e30) * material.extinction;
    const float3 opacity =
        float3(fog_opacity(depths.r), fog_opacity(depths.g), fog_opacity(depths.b));
    float3 light = fog_numbers[1].xyz * opacity;
    float3 sunlit = opacity;
    if (fog_numbers[2].w > 0.5) {
        for (int c = 0; c < 3; c++) {
            sunlit[c] = fog_impl_sun_in_scatter(depths[c], first_shadow * material.extinction[c],
                                                last_shadow * material.extinction[c], sight.slope,
                                                sun_slope);
        }
    }
    const float cosine = dot(sight.direction, sight.sun);
    light +=
        fog_numbers[3].xyz * sunlit * fog_impl_phase(material.phase, material.anisotropy, cosine);
    const fog_segment built = {exp(-depths), material.albedo * light + material.emission * opacity};
    return built;
}`,
`static const int FOG_LAW_EXP = 0; // exp(-density * d)
static const int FOG_LAW_EXP2 = 1; // exp(-(density * d)^2): squared, not base 2
static const int FOG_LAW_LINEAR = 2; // 1 - t
static const int FOG_LAW_SMOOTHSTEP = 3; // 1 - t^2 (3 - 2t)`,
`struct fog_fade {
    float density;
    float start;
    float end;
    float max_opacity;
    int law;
};`,
`fog_fade fog_impl_fade_in_scene() {
    const float4 row = fog_numbers[4];
    const fog_fade built = {row.x, fog_numbers[0].w, row.y, row.z, int(row.w)};
    return built;
}`,
`float fog_impl_linear_law_opacity(float start, float end, float ray_length) {
    const float reach = max(ray_length, 0.0);
    const float passed = min((reach - start) / (end - start), 1.0);
    const float beyond_start = reach < end ? passed : 1.0;
    return start < reach ? beyond_start : 0.0;
}`,
`float fog_impl_linear_law_transmittance(float start, float end, float ray_length) {
    const float reach = max(ray_length, 0.0);
    const float remaining = min((end - reach) / (end - start), 1.0);
    const float beyond_start = reach < end ? remaining : 0.0;
    return start < reach ? beyond_start : 1.0;
}`,
`float fog_impl_exp_law_depth(float density, float start, float ray_length) {
    const float entry = max(start, 0.0);
    const bool has_fog = density > 0.0 && entry < ray_length;
    return has_fog ? density * (ray_length - entry) : 0.0;
}`,
`float fog_impl_law_value(fog_fade fade, bool as_opacity, float ray_length) {
    const float start = fade.start;
    if (fade.law == FOG_LAW_LINEAR || fade.law == FOG_LAW_SMOOTHSTEP) {
        const float end = min(fade.end, FOG_LARGEST);
        const float ramp = as_opacity
                               ? fog_impl_linear_law_opacity(start, end, ray_length)
                               : fog_impl_linear_law_transmittance(start, end, ray_length);
        return fade.law == FOG_LAW_LINEAR ? ramp : fog_impl_smooth_curve(ramp);
    }
    float depth = 0.0;
    if (fade.law == FOG_LAW_EXP || fade.law == FOG_LAW_EXP2) {
        depth = fog_impl_exp_law_depth(fade.density, start, ray_length);
    }
    const float factor = fade.law == FOG_LAW_EXP2 ? depth : 1.0;
    return as_opacity ? fog_impl_product_opacity(depth, factor) : fog_transmittance(depth * factor);
}`,
`fog_segment fog_segment_from_color(float transmittance, float3 color) {
    const float t = clamp(transmittance, 0.0, 1.0);
    const float opacity = 1.0 - t;
    const fog_segment built =
        {float3(t, t, t), float3(opacity * color.r, opacity * color.g, opacity * color.b)};
    return built;
}`,
`float3 fog_impl_blend(float3 behind, fog_segment segment, float share) {
    const float3 t = segment.transmittance;
    const float3 light = segment.in_scatter;
    return float3(fog_impl_blend_channel(behind.r, t.r, share * light.r),
                  fog_impl_blend_channel(behind.g, t.g, share * light.g),
                  fog_impl_blend_channel(behind.b, t.b, share * light.b));
}`,
`fog_segment fog_segment_compose(fog_segment front, fog_segment back) {
    const float3 light = fog_impl_blend(back.in_scatter, front, 1.0);
    const fog_segment built =
        {fog_impl_blend(back.transmittance, front, 0.0), float3(light.r, light.g, light.b)};
    return built;
}`,
`fog_segment fog_impl_faded_segment(fog_segment front, float ray_length) {
    const fog_fade fade = fog_impl_fade_in_scene();
    const float passed = fog_impl_law_value(fade, false, ray_length);
    const fog_segment both =
        fog_segment_compose(front, fog_segment_from_color(passed, fog_numbers[1].xyz));
    const float3 opacity = 1.0 - both.transmittance;
    const float3 kept = min(opacity, (float3)(fade.max_opacity));
    const float3 share = fade.max_opacity / max(opacity, (float3)(max(fade.max_opacity, 1e-20)));
    const fog_segment built = {1.0 - kept, share * both.in_scatter};
    return built;
}`,
`fog_segment fog_baked_segment(float3 origin, float3 direction, float ray_length) {
    const fog_segment segment = fog_impl_media_segment(fog_impl_sight_of(origin, direction),
                                                       max(fog_numbers[0].w, 0.0), ray_length);
    if (ray_length > 0.0) {
        return fog_impl_faded_segment(segment, ray_length);
    }
    return segment;
}`,
`fn fog_srgb_encode(linear_value: f32) -> f32 {
    let x = clamp(linear_value, 0.0, 1.0);
    let power = pow(x, 1.0 / 2.4);
    let curve = 0.055 * (power - 1.0) + power;
    return select(curve, 12.92 * x, x < 0.0031308);
}`,
`fn fog_srgb_encode_rgb(color: vec3f) -> vec3f {
    return vec3f(fog_srgb_encode(color.r), fog_srgb_encode(color.g), fog_srgb_encode(color.b));
}`,
`fn fog_srgb_decode(encoded: f32) -> f32 {
    let x = clamp(encoded, 0.0, 1.0);
    let lifted = 0.052132701421800948 * (1.0 - x) + x;
    let toe = 0.077399380804953560 * x;
    return select(pow(lifted, 2.4), toe, x <= 0.04045);
}`,
`fn fog_srgb_decode_rgb(color: vec3f) -> vec3f {
    return vec3f(fog_srgb_decode(color.r), fog_srgb_decode(color.g), fog_srgb_decode(color.b));
}`,
`const FOG_INFINITY: f32 = 1e19;`,
`@group(0) @binding(0) var<uniform> fog_numbers: array<vec4f, 9>;`,
`struct fog_impl_site {
    position: vec3f,
    up: vec3f,
    height: f32,
}`,
`struct fog_impl_sight {
    origin: vec3f,
    direction: vec3f,
    up: vec3f,
    sun: vec3f,
    height: f32,
    slope: f32,
}`,
`fn fog_impl_sight_of(origin: vec3f, direction: vec3f) -> fog_impl_sight {
    let up = normalize(fog_numbers[0].xyz);
    let site = fog_impl_site(origin, up, dot(up, origin));
    return fog_impl_sight(origin, direction, site.up, normalize(fog_numbers[2].xyz), site.height,
                          dot(site.up, direction));
}`,
`const FOG_PHASE_HENYEY_GREENSTEIN: i32 = 0; // droplets and dust, by their anisotropy
const FOG_PHASE_RAYLEIGH: i32 = 1; // air: 3 (1 + cosine^2) / (16 pi)`,
`struct fog_layer_material {
    extinction: vec3f,
    albedo: vec3f,
    emission: vec3f,
    phase: i32,
    anisotropy: f32,
}`,
`fn fog_impl_material_at(i: i32) -> fog_layer_material {
    let at = 5 + 4 * i;
    return fog_layer_material(fog_numbers[at + 1].xyz, fog_numbers[at + 2].xyz,
                              fog_numbers[at + 3].xyz, i32(fog_numbers[at + 1].w),
                              fog_numbers[at + 2].w);
}`,
`const FOG_LARGEST: f32 = 1e18;`,
`const FOG_PROFILE_EXPONENTIAL: i32 = 0;
const FOG_PROFILE_CAPPED: i32 = 1; // min(1, exp(x)): constant below the base
const FOG_PROFILE_RAMP: i32 = 2; // clamp(x, 0, 1): clear above the base, full 1/falloff below it`,
`struct fog_layer {
    density: f32,
    falloff: f32,
    base: f32,
    profile: i32,
}`,
`fn fog_impl_layer_in_row(at: i32) -> fog_layer {
    let row = fog_numbers[at];
    return fog_layer(row.x, row.y, row.z, i32(row.w));
}`,
`fn fog_impl_exp(x: f32) -> f32 {
    return exp(min(x, 46.0));
}`,
`fn fog_impl_expm1(x: f32) -> f32 {
    let t = clamp(x, -0.25, 0.25);
    let tail = 1.0 / 6.0 + t * (1.0 / 24.0 + t * (1.0 / 120.0 + t * (1.0 / 720.0)));
    return select(fog_impl_exp(x) - 1.0, t * (1.0 + t * (0.5 + t * tail)), abs(x) < 0.25);
}`,
`fn fog_impl_decay_length(rate: f32, span: f32) -> f32 {
    let decay = rate * span;
    return select(span, -fog_impl_expm1(-decay) / rate, decay > 1e-20);
}`,
`fn fog_impl_keep(x: f32) -> f32 {
    return min(x, 1e38);
}`,
`fn fog_impl_high_part(x: f32) -> f32 {
    return bitcast<f32>(bitcast<i32>(x) & -4096);
}`,
`fn fog_impl_gap(base: f32, height: f32, slope: f32, t: f32) -> f32 {
    let below = fog_impl_keep(base - height);
    let shift = fog_impl_keep(below - base);
    let below_low =
        fog_impl_keep(base - fog_impl_keep(below - shift)) - fog_impl_keep(height + shift);`,
`    let slope_high = fog_impl_high_part(slope);
    let t_high = fog_impl_high_part(t);
    let rise_low = slope_high * fog_impl_keep(t - t_high) + fog_impl_keep(slope - slope_high) * t;
    return fog_impl_keep(below - slope_high * t_high) + fog_impl_keep(below_low - rise_low);
}`,
`fn fog_impl_sky_limit(optical_depth: f32, has_fog: bool, thinning: f32, ray_length: f32) -> f32 {
    let is_endless = ray_length > FOG_LARGEST && thinning <= 0.0;
    return select(0.0, select(optical_depth, FOG_INFINITY, is_endless), has_fog);
}`,
`fn fog_impl_exponential_optical_depth(density: f32, falloff: f32, base: f32, height: f32,
                                      slope: f32, start: f32, ray_length: f32) -> f32 {
    let entry = clamp(start, 0.0, FOG_LARGEST);
    let reach = clamp(ray_length, entry, FOG_LARGEST);
    let thinning = falloff * slope;
    let dense_end = select(entry, reach, thinning < 0.0);
    let weight = density * fog_impl_decay_length(abs(thinning), reach - entry);
    let optical_depth = min(weight, FOG_LARGEST) *
                        fog_impl_exp(falloff * fog_impl_gap(base, height, slope, dense_end));
    return fog_impl_sky_limit(optical_depth, weight > 0.0, thinning, ray_length);
}`,
`fn fog_impl_layer_optical_depth(layer: fog_layer, height: f32, slope: f32, start: f32,
                                ray_length: f32) -> f32 {
    let density = layer.density;
    let falloff = layer.falloff;
    let base = layer.base;
    return fog_impl_exponential_optical_depth(density, falloff, base, height, slope, start,
                                              ray_length);
}`,
`fn fog_impl_quick_exp(x: f32) -> f32 {
    return fog_impl_exp(x);
}`,
`struct fog_impl_level {
    x: f32,
    factor: f32,
}`,
`fn fog_impl_level_at(profile: i32, x: f32) -> fog_impl_level {
    let highest = 35.0;
    return fog_impl_level(x, fog_impl_quick_exp(min(x, highest)));
}`,
`fn fog_impl_level_of(layer: fog_layer, height: f32) -> fog_impl_level {
    return fog_impl_level_at(layer.profile, layer.falloff * (layer.base - height));
}`,
`fn fog_impl_level_column(profile: i32, level: fog_impl_level) -> f32 {
    return level.factor;
}`,
`fn fog_impl_sun_depth(layer: fog_layer, level: fog_impl_level, sun_slope: f32) -> f32 {
    let thinning = layer.falloff * sun_slope;
    if thinning > 0.0 {
        return min(layer.density * fog_impl_level_column(layer.profile, level) / thinning, 1e30);
    }
    return select(0.0, 1e30, layer.density > 0.0 && (thinning < 0.0 || level.factor > 0.0));
}`,
`fn fog_opacity(optical_depth: f32) -> f32 {
    return abs(fog_impl_expm1(-max(optical_depth, 0.0)));
}`,
`fn fog_impl_sun_in_scatter(optical_depth: f32, first_shadow: f32, last_shadow: f32, slope: f32,
                           sun_slope: f32) -> f32 {
    let rate = abs(sun_slope - slope) / abs(sun_slope);
    let lit = fog_impl_exp(-min(first_shadow, optical_depth + last_shadow));
    let reach = fog_impl_decay_length(rate, min(optical_depth, FOG_LARGEST));
    let gets_in = abs(sun_slope) > 0.0 && first_shadow <= FOG_LARGEST;
    let arrives = gets_in && lit > 0.0;
    return select(0.0, lit * reach, arrives);
}`,
`fn fog_impl_phase_lobe(anisotropy: f32, turn: f32) -> f32 {
    let g = min(abs(anisotropy), 0.9999);
    let slack = 1.0 - g;
    let bracket = slack * slack + 2.0 * g * turn;
    return 0.07957747154594767 * slack * (1.0 + g) / (bracket * sqrt(bracket));
}`,
`fn fog_impl_phase_of_turns(phase: i32, anisotropy: f32, ahead: f32, behind: f32) -> f32 {
    return fog_impl_phase_lobe(anisotropy, select(ahead, behind, anisotropy < 0.0));
}`,
`fn fog_impl_phase(phase: i32, anisotropy: f32, cosine: f32) -> f32 {
    let kept = clamp(cosine, -1.0, 1.0);
    return fog_impl_phase_of_turns(phase, anisotropy, 1.0 - kept, 1.0 + kept);
}`,
`struct fog_segment {
    transmittance: vec3f,
    in_scatter: vec3f,
}`,
`fn fog_impl_layered_segment(sight: fog_impl_sight, material: fog_layer_material, start: f32,
                            ray_length: f32) -> fog_segment {
    let sun_slope = dot(sight.up, sight.sun);
    let first_height = sight.height + sight.slope * start;
    let last_height = sight.height + sight.slope * clamp(ray_length, start, FOG_LARGEST);
    var optical_depth: f32 = 0.0;
    var first_shadow: f32 = 0.0;
    var last_shadow: f32 = 0.0;
    for (var i: i32 = 0; i < 1; i++) {
        let layer = fog_impl_layer_in_row(5 + 4 * i);
        optical_depth +=
            fog_impl_layer_optical_depth(layer, sight.height, sight.slope, start, ray_length);
        first_shadow +=
            fog_impl_sun_depth(layer, fog_impl_level_of(layer, first_height), sun_slope);
        last_shadow += fog_impl_sun_depth(layer, fog_impl_level_of(layer, last_height), sun_slope);
    }
    let depths = min(optical_depth, 1e30) * material.extinction;
    let opacity = vec3f(fog_opacity(depths.r), fog_opacity(depths.g), fog_opacity(depths.b));
    var light: vec3f = fog_numbers[1].xyz * opacity;
    var sunlit: vec3f = opacity;
    if fog_numbers[2].w > 0.5 {
        for (var c: i32 = 0; c < 3; c++) {
            sunlit[c] = fog_impl_sun_in_scatter(depths[c], first_shadow * material.extinction[c],
                                                last_shadow * material.extinction[c], sight.slope,
                                                sun_slope);
        }
    }
    let cosine = dot(sight.direction, sight.sun);
    light +=
        fog_numbers[3].xyz * sunlit * fog_impl_phase(material.phase, material.anisotropy, cosine);
    return fog_segment(exp(-depths), material.albedo * light + material.emission * opacity);
}`,
`fn fog_impl_media_segment(sight: fog_impl_sight, start: f32, ray_length: f32) -> fog_segment {
    return fog_impl_layered_segment(sight, fog_impl_material_at(0), start, ray_length);
}`,
`const FOG_LAW_EXP: i32 = 0; // exp(-density * d)
const FOG_LAW_EXP2: i32 = 1; // exp(-(density * d)^2): squared, not base 2
const FOG_LAW_LINEAR: i32 = 2; // 1 - t
const FOG_LAW_SMOOTHSTEP: i32 = 3; // 1 - t^2 (3 - 2t)`,
`struct fog_fade {
    density: f32,
    start: f32,
    end: f32,
    max_opacity: f32,
    law: i32,
}`,
`fn fog_impl_fade_in_scene() -> fog_fade {
    let row = fog_numbers[4];
    return fog_fade(row.x, fog_numbers[0].w, row.y, row.z, i32(row.w));
}`,
`fn fog_impl_linear_law_opacity(start: f32, end: f32, ray_length: f32) -> f32 {
    let reach = max(ray_length, 0.0);
    let passed = min((reach - start) / (end - start), 1.0);
    let beyond_start = select(1.0, passed, reach < end);
    return select(0.0, beyond_start, start < reach);
}`,
`fn fog_impl_linear_law_transmittance(start: f32, end: f32, ray_length: f32) -> f32 {
    let reach = max(ray_length, 0.0);
    let remaining = min((end - reach) / (end - start), 1.0);
    let beyond_start = select(0.0, remaining, reach < end);
    return select(1.0, beyond_start, start < reach);
}`,
`fn fog_impl_smooth_curve(t: f32) -> f32 {
    return min(t * (3.0 - 2.0 * t) * t, 1.0);
}`,
`fn fog_impl_exp_law_depth(density: f32, start: f32, ray_length: f32) -> f32 {
    let entry = max(start, 0.0);
    let has_fog = density > 0.0 && entry < ray_length;
    return select(0.0, density * (ray_length - entry), has_fog);
}`,
`fn fog_impl_product_opacity(a: f32, b: f32) -> f32 {
    return abs(fog_impl_expm1(-a * (b + 0.0)));
}`,
`fn fog_transmittance(optical_depth: f32) -> f32 {
    return fog_impl_exp(-max(optical_depth, 0.0));
}`,
`fn fog_impl_law_value(fade: fog_fade, as_opacity: bool, ray_length: f32) -> f32 {
    let start = fade.start;
    if fade.law == FOG_LAW_LINEAR || fade.law == FOG_LAW_SMOOTHSTEP {
        let end = min(fade.end, FOG_LARGEST);
        let ramp = select(fog_impl_linear_law_transmittance(start, end, ray_length),
                          fog_impl_linear_law_opacity(start, end, ray_length), as_opacity);
        return select(fog_impl_smooth_curve(ramp), ramp, fade.law == FOG_LAW_LINEAR);
    }
    var depth: f32 = 0.0;
    if fade.law == FOG_LAW_EXP || fade.law == FOG_LAW_EXP2 {
        depth = fog_impl_exp_law_depth(fade.density, start, ray_length);
    }
    let factor = select(1.0, depth, fade.law == FOG_LAW_EXP2);
    return select(fog_transmittance(depth * factor), fog_impl_product_opacity(depth, factor),
                  as_opacity);
}`,
`fn fog_segment_from_color(transmittance: f32, color: vec3f) -> fog_segment {
    let t = clamp(transmittance, 0.0, 1.0);
    let opacity = 1.0 - t;
    return fog_segment(vec3f(t, t, t),
                       vec3f(opacity * color.r, opacity * color.g, opacity * color.b));
}`,
`fn fog_impl_blend_channel(surface: f32, transmittance: f32, in_scatter: f32) -> f32 {
    return select(in_scatter, transmittance * surface + in_scatter, transmittance > 0.0);
}`,
`fn fog_impl_blend(behind: vec3f, segment: fog_segment, share: f32) -> vec3f {
    let t = segment.transmittance;
    let light = segment.in_scatter;
    return vec3f(fog_impl_blend_channel(behind.r, t.r, share * light.r),
                 fog_impl_blend_channel(behind.g, t.g, share * light.g),
                 fog_impl_blend_channel(behind.b, t.b, share * light.b));
}`,
`fn fog_segment_compose(front: fog_segment, back: fog_segment) -> fog_segment {
    let light = fog_impl_blend(back.in_scatter, front, 1.0);
    return fog_segment(fog_impl_blend(back.transmittance, front, 0.0),
                       vec3f(light.r, light.g, light.b));
}`,
`fn fog_impl_faded_segment(front: fog_segment, ray_length: f32) -> fog_segment {
    let fade = fog_impl_fade_in_scene();
    let passed = fog_impl_law_value(fade, false, ray_length);
    let both = fog_segment_compose(front, fog_segment_from_color(passed, fog_numbers[1].xyz));
    let opacity = 1.0 - both.transmittance;
    let kept = min(opacity, vec3f(fade.max_opacity));
    let share = fade.max_opacity / max(opacity, vec3f(max(fade.max_opacity, 1e-20)));
    return fog_segment(1.0 - kept, share * both.in_scatter);
}`,
`fn fog_baked_segment(origin: vec3f, direction: vec3f, ray_length: f32) -> fog_segment {
    let segment = fog_impl_media_segment(fog_impl_sight_of(origin, direction),
                                         max(fog_numbers[0].w, 0.0), ray_length);
    if ray_length > 0.0 {
        return fog_impl_faded_segment(segment, ray_length);
    }
    return segment;
}`,
`float fog_srgb_encode(float _linear_value) {
    float _x = clamp(_linear_value, 0.0, 1.0);
    float _power = pow(_x, 1.0 / 2.4);
    float _curve = 0.055 * (_power - 1.0) + _power;
    return _x < 0.0031308 ? 12.92 * _x : _curve;
}`,
`vec3 fog_srgb_encode_rgb(vec3 _color) {
    return vec3(fog_srgb_encode(_color.r), fog_srgb_encode(_color.g), fog_srgb_encode(_color.b));
}`,
`float fog_srgb_decode(float _encoded) {
    float _x = clamp(_encoded, 0.0, 1.0);
    float _lifted = 0.052132701421800948 * (1.0 - _x) + _x;
    float _toe = 0.077399380804953560 * _x;
    return _x <= 0.04045 ? _toe : pow(_lifted, 2.4);
}`,
`vec3 fog_srgb_decode_rgb(vec3 _color) {
    return vec3(fog_srgb_decode(_color.r), fog_srgb_decode(_color.g), fog_srgb_decode(_color.b));
}`,
`fog_impl_sight fog_impl_sight_of(vec3 _origin, vec3 _direction) {
    vec3 _up = normalize(fog_numbers[0].xyz);
    fog_impl_site _site = fog_impl_site(_origin, _up, dot(_up, _origin));
    return fog_impl_sight(_origin, _direction, _site.up, normalize(fog_numbers[2].xyz),
                          _site.height, dot(_site.up, _direction));
}`,
`struct fog_layer_material {
    vec3 extinction;
    vec3 albedo;
    vec3 emission;
    int phase;
    float anisotropy;
};`,
`fog_layer_material fog_impl_material_at(int _i) {
    int _at = 5 + 4 * _i;
    return fog_layer_material(fog_numbers[_at + 1].xyz, fog_numbers[_at + 2].xyz,
                              fog_numbers[_at + 3].xyz, int(fog_numbers[_at + 1].w),
                              fog_numbers[_at + 2].w);
}`,
`fog_layer fog_impl_layer_in_row(int _at) {
    vec4 _row = fog_numbers[_at];
    return fog_layer(_row.x, _row.y, _row.z, int(_row.w));
}`,
`float fog_impl_exp(float _x) {
    return exp(min(_x, 46.0));
}`,
`float fog_impl_expm1(float _x) {
    float _t = clamp(_x, -0.25, 0.25);
    float _tail = 1.0 / 6.0 + _t * (1.0 / 24.0 + _t * (1.0 / 120.0 + _t * (1.0 / 720.0)));
    return abs(_x) < 0.25 ? _t * (1.0 + _t * (0.5 + _t * _tail)) : fog_impl_exp(_x) - 1.0;
}`,
`float fog_impl_decay_length(float _rate, float _span) {
    float _decay = _rate * _span;
    return _decay > 1.0 / 1e20 ? -fog_impl_expm1(-_decay) / _rate : _span;
}`,
`float fog_impl_keep(float _x) {
    return min(_x, 1e38);
}`,
`float fog_impl_high_part(float _x) {
    return intBitsToFloat(floatBitsToInt(_x) & -4096);
}`,
`float fog_impl_gap(float _base, float _height, float _slope, float _t) {
    float _below = fog_impl_keep(_base - _height);
    float _shift = fog_impl_keep(_below - _base);
    float _below_low =
        fog_impl_keep(_base - fog_impl_keep(_below - _shift)) - fog_impl_keep(_height + _shift);`,
`    float _slope_high = fog_impl_high_part(_slope);
    float _t_high = fog_impl_high_part(_t);
    float _rise_low =
        _slope_high * fog_impl_keep(_t - _t_high) + fog_impl_keep(_slope - _slope_high) * _t;
    return fog_impl_keep(_below - _slope_high * _t_high) + fog_impl_keep(_below_low - _rise_low);
}`,
`float fog_impl_sky_limit(float _optical_depth, bool _has_fog, float _thinning, float _ray_length) {
    bool _is_endless = _ray_length > FOG_LARGEST && _thinning <= 0.0;
    return _has_fog ? (_is_endless ? FOG_INFINITY : _optical_depth) : 0.0;
}`,
`float fog_impl_exponential_optical_depth(float _density, float _falloff, float _base, float _height,
                                         float _slope, float _start, float _ray_length) {
    float _entry = clamp(_start, 0.0, FOG_LARGEST);
    float _reach = clamp(_ray_length, _entry, FOG_LARGEST);
    float _thinning = _falloff * _slope;
    float _dense_end = _thinning < 0.0 ? _reach : _entry;
    float _weight = _density * fog_impl_decay_length(abs(_thinning), _reach - _entry);
    float _optical_depth =
        min(_weight, FOG_LARGEST) *
        fog_impl_exp(_falloff * fog_impl_gap(_base, _height, _slope, _dense_end));
    return fog_impl_sky_limit(_optical_depth, _weight > 0.0, _thinning, _ray_length);
}`,
`float fog_impl_layer_optical_depth(fog_layer _layer, float _height, float _slope, float _start,
                                   float _ray_length) {
    float _density = _layer.density;
    float _falloff = _layer.falloff;
    float _base = _layer.base;
    return fog_impl_exponential_optical_depth(_density, _falloff, _base, _height, _slope, _start,
                                              _ray_length);
}`,
`float fog_impl_quick_exp(float _x) {
    return fog_impl_exp(_x);
}`,
`fog_impl_level fog_impl_level_at(int _profile, float _x) {
    float _highest = 35.0;
    return fog_impl_level(_x, fog_impl_quick_exp(min(_x, _highest)));
}`,
`fog_impl_level fog_impl_level_of(fog_layer _layer, float _height) {
    return fog_impl_level_at(_layer.profile, _layer.falloff * (_layer.base - _height));
}`,
`float fog_impl_level_column(int _profile, fog_impl_level _level) {
    return _level.factor;
}`,
`float fog_impl_sun_depth(fog_layer _layer, fog_impl_level _level, float _sun_slope) {
    float _thinning = _layer.falloff * _sun_slope;
    if (_thinning > 0.0) {
        return min(_layer.density * fog_impl_level_column(_layer.profile, _level) / _thinning,
                   1e30);
    }
    return _layer.density > 0.0 && (_thinning < 0.0 || _level.factor > 0.0) ? 1e30 : 0.0;
}`,
`float fog_opacity(float _optical_depth) {
    return abs(fog_impl_expm1(-max(_optical_depth, 0.0)));
}`,
`float fog_impl_sun_in_scatter(float _optical_depth, float _first_shadow, float _last_shadow,
                              float _slope, float _sun_slope) {
    float _rate = abs(_sun_slope - _slope) / abs(_sun_slope);
    float _lit = fog_impl_exp(-min(_first_shadow, _optical_depth + _last_shadow));
    float _reach = fog_impl_decay_length(_rate, min(_optical_depth, FOG_LARGEST));
    bool _gets_in = abs(_sun_slope) > 0.0 && _first_shadow <= FOG_LARGEST;
    bool _arrives = _gets_in && _lit > 0.0;
    return _arrives ? _lit * _reach : 0.0;
}`,
`float fog_impl_phase_lobe(float _anisotropy, float _turn) {
    float _g = min(abs(_anisotropy), 0.9999);
    float _slack = 1.0 - _g;
    float _bracket = _slack * _slack + 2.0 * _g * _turn;
    return 0.07957747154594767 * _slack * (1.0 + _g) / (_bracket * sqrt(_bracket));
}`,
`float fog_impl_phase_of_turns(int _phase, float _anisotropy, float _ahead, float _behind) {
    return fog_impl_phase_lobe(_anisotropy, _anisotropy < 0.0 ? _behind : _ahead);
}`,
`float fog_impl_phase(int _phase, float _anisotropy, float _cosine) {
    float _kept = clamp(_cosine, -1.0, 1.0);
    return fog_impl_phase_of_turns(_phase, _anisotropy, 1.0 - _kept, 1.0 + _kept);
}`,
`fog_segment fog_impl_layered_segment(fog_impl_sight _sight, fog_layer_material _material,
                                     float _start, float _ray_length) {
    float _sun_slope = dot(_sight.up, _sight.sun);
    float _first_height = _sight.height + _sight.slope * _start;
    float _last_height = _sight.height + _sight.slope * clamp(_ray_length, _start, FOG_LARGEST);
    float _optical_depth = 0.0;
    float _first_shadow = 0.0;
    float _last_shadow = 0.0;
    for (int _i = 0; _i < 1; _i++) {
        fog_layer _layer = fog_impl_layer_in_row(5 + 4 * _i);
        _optical_depth +=
            fog_impl_layer_optical_depth(_layer, _sight.height, _sight.slope, _start, _ray_length);
        _first_shadow +=
            fog_impl_sun_depth(_layer, fog_impl_level_of(_layer, _first_height), _sun_slope);
        _last_shadow +=
            fog_impl_sun_depth(_layer, fog_impl_level_of(_layer, _last_height), _sun_slope);
    }
    vec3 _depths = min(_optical_depth, 1e30) * _material.extinction;
    vec3 _opacity = vec3(fog_opacity(_depths.r), fog_opacity(_depths.g), fog_opacity(_depths.b));
    vec3 _light = fog_numbers[1].xyz * _opacity;
    vec3 _sunlit = _opacity;
    if (fog_numbers[2].w > 0.5) {
        for (int _c = 0; _c < 3; _c++) {
            _sunlit[_c] =
                fog_impl_sun_in_scatter(_depths[_c], _first_shadow * _material.extinction[_c],
                                        _last_shadow * _material.extinction[_c], _sight.slope,
                                        _sun_slope);
        }
    }
    float _cosine = dot(_sight.direction, _sight.sun);
    _light += fog_numbers[3].xyz * _sunlit *
              fog_impl_phase(_material.phase, _material.anisotropy, _cosine);
    return fog_segment(exp(-_depths), _material.albedo * _light + _material.emission * _opacity);
}`,
`fog_segment fog_impl_media_segment(fog_impl_sight _sight, float _start, float _ray_length) {
    return fog_impl_layered_segment(_sight, fog_impl_material_at(0), _start, _ray_length);
}`,
`fog_fade fog_impl_fade_in_scene() {
    vec4 _row = fog_numbers[4];
    return fog_fade(_row.x, fog_numbers[0].w, _row.y, _row.z, int(_row.w));
}`,
`float fog_impl_linear_law_opacity(float _start, float _end, float _ray_length) {
    float _reach = max(_ray_length, 0.0);
    float _passed = min((_reach - _start) / (_end - _start), 1.0);
    float _beyond_start = _reach < _end ? _passed : 1.0;
    return _start < _reach ? _beyond_start : 0.0;
}`,
`float fog_impl_linear_law_transmittance(float _start, float _end, float _ray_length) {
    float _reach = max(_ray_length, 0.0);
    float _remaining = min((_end - _reach) / (_end - _start), 1.0);
    float _beyond_start = _reach < _end ? _remaining : 0.0;
    return _start < _reach ? _beyond_start : 1.0;
}`,
`float fog_impl_smooth_curve(float _t) {
    return min(_t * (3.0 - 2.0 * _t) * _t, 1.0);
}`,
`float fog_impl_exp_law_depth(float _density, float _start, float _ray_length) {
    float _entry = max(_start, 0.0);
    bool _has_fog = _density > 0.0 && _entry < _ray_length;
    return _has_fog ? _density * (_ray_length - _entry) : 0.0;
}`,
`float fog_impl_product_opacity(float _a, float _b) {
    return abs(fog_impl_expm1(-_a * (_b + 0.0)));
}`,
`float fog_transmittance(float _optical_depth) {
    return fog_impl_exp(-max(_optical_depth, 0.0));
}`,
`float fog_impl_law_value(fog_fade _fade, bool _as_opacity, float _ray_length) {
    float _start = _fade.start;
    if (_fade.law == FOG_LAW_LINEAR || _fade.law == FOG_LAW_SMOOTHSTEP) {
        float _end = min(_fade.end, FOG_LARGEST);
        float _ramp = _as_opacity
                          ? fog_impl_linear_law_opacity(_start, _end, _ray_length)
                          : fog_impl_linear_law_transmittance(_start, _end, _ray_length);
        return _fade.law == FOG_LAW_LINEAR ? _ramp : fog_impl_smooth_curve(_ramp);
    }
    float _depth = 0.0;
    if (_fade.law == FOG_LAW_EXP || _fade.law == FOG_LAW_EXP2) {
        _depth = fog_impl_exp_law_depth(_fade.density, _start, _ray_length);
    }
    float _factor = _fade.law == FOG_LAW_EXP2 ? _depth : 1.0;
    return _as_opacity
               ? fog_impl_product_opacity(_depth, _factor)
               : fog_transmittance(_depth * _factor);
}`,
`fog_segment fog_segment_from_color(float _transmittance, vec3 _color) {
    float _t = clamp(_transmittance, 0.0, 1.0);
    float _opacity = 1.0 - _t;
    return fog_segment(vec3(_t, _t, _t),
                       vec3(_opacity * _color.r, _opacity * _color.g, _opacity * _color.b));
}`,
`float fog_impl_blend_channel(float _surface, float _transmittance, float _in_scatter) {
    return _transmittance > 0.0 ? _transmittance * _surface + _in_scatter : _in_scatter;
}`,
`vec3 fog_impl_blend(vec3 _behind, fog_segment _segment, float _share) {
    vec3 _t = _segment.transmittance;
    vec3 _light = _segment.in_scatter;
    return vec3(fog_impl_blend_channel(_behind.r, _t.r, _share * _light.r),
                fog_impl_blend_channel(_behind.g, _t.g, _share * _light.g),
                fog_impl_blend_channel(_behind.b, _t.b, _share * _light.b));
}`,
`fog_segment fog_segment_compose(fog_segment _front, fog_segment _back) {
    vec3 _light = fog_impl_blend(_back.in_scatter, _front, 1.0);
    return fog_segment(fog_impl_blend(_back.transmittance, _front, 0.0),
                       vec3(_light.r, _light.g, _light.b));
}`,
`fog_segment fog_impl_faded_segment(fog_segment _front, float _ray_length) {
    fog_fade _fade = fog_impl_fade_in_scene();
    float _passed = fog_impl_law_value(_fade, false, _ray_length);
    fog_segment _both =
        fog_segment_compose(_front, fog_segment_from_color(_passed, fog_numbers[1].xyz));
    vec3 _opacity = 1.0 - _both.transmittance;
    vec3 _kept = min(_opacity, vec3(_fade.max_opacity));
    vec3 _share = _fade.max_opacity / max(_opacity, vec3(max(_fade.max_opacity, 1.0 / 1e20)));
    return fog_segment(1.0 - _kept, _share * _both.in_scatter);
}`,
`fog_segment fog_baked_segment(vec3 _origin, vec3 _direction, float _ray_length) {
    fog_segment _segment = fog_impl_media_segment(fog_impl_sight_of(_origin, _direction),
                                                  max(fog_numbers[0].w, 0.0), _ray_length);
    if (_ray_length > 0.0) {
        return fog_impl_faded_segment(_segment, _ray_length);
    }
    return _segment;
}`,
`uniform vec4 fog_numbers[21];`,
`int fog_impl_common_layer() {
    int found = 0;
    for (int i = 0; i < 4; i++) {
        found = fog_impl_layer_in_row(5 + 4 * i).density > 0.0 ? i : found;
    }
    float difference = 0.0;
    for (int i = 0; i < 4; i++) {
        for (int row = 1; row < 4; row++) {
            vec4 gap = fog_numbers[5 + 4 * i + row] - fog_numbers[5 + 4 * found + row];
            difference += fog_impl_layer_in_row(5 + 4 * i).density > 0.0 ? dot(gap, gap) : 0.0;
        }
    }
    return difference > 0.0 ? -1 : found;
}`,
`float fog_impl_closing_length(float gap, float rate, float span) {
    float open_length = gap < rate * span ? gap / rate : span;
    return gap > 0.0 ? open_length : 0.0;
}`,
`float fog_impl_capped_optical_depth(float density, float falloff, float base, float height,
                                    float slope, float start, float ray_length) {
    float entry = clamp(start, 0.0, FOG_LARGEST);
    float reach = clamp(ray_length, entry, FOG_LARGEST);
    float span = reach - entry;
    float side = falloff < 0.0 ? -1.0 : 1.0;
    float thinning = falloff * slope;
    float dense_end = thinning < 0.0 ? reach : entry;
    float deepest = side * fog_impl_gap(base, height, slope, dense_end);
    float full = fog_impl_closing_length(deepest, abs(slope), span);
    float peak = min(fog_impl_exp(falloff * fog_impl_gap(base, height, slope, dense_end)), 1.0);
    float fading = fog_impl_decay_length(abs(thinning), span - full);
    float optical_depth = density * (peak * fading + full);
    bool has_fog = density > 0.0 && entry < reach;
    return fog_impl_sky_limit(optical_depth, has_fog, thinning, ray_length);
}`,
`float fog_impl_ramp_optical_depth(float density, float falloff, float base, float height,
                                  float slope, float start, float ray_length) {
    float entry = clamp(start, 0.0, FOG_LARGEST);
    float reach = clamp(ray_length, entry, FOG_LARGEST);
    float span = reach - entry;
    float side = falloff < 0.0 ? -1.0 : 1.0;
    float thinning = side * slope;
    bool thickens = thinning < 0.0;
    float dense_gap = fog_impl_gap(base, height, slope, thickens ? reach : entry);
    float thin_gap = fog_impl_gap(base, height, slope, thickens ? entry : reach);
    float foggy = fog_impl_closing_length(side * dense_gap, abs(slope), span);
    float excess = falloff * dense_gap - 1.0;
    float full = fog_impl_closing_length(excess, abs(falloff * slope), foggy);
    float mean = 0.5 * (clamp(falloff * dense_gap, 0.0, 1.0) + clamp(falloff * thin_gap, 0.0, 1.0));
    float weight = (foggy - full) * mean + full;
    bool has_fog = density > 0.0 && weight > 0.0;
    return fog_impl_sky_limit(density * weight, has_fog, thinning, ray_length);
}`,
`float fog_impl_layer_optical_depth(fog_layer layer, float height, float slope, float start,
                                   float ray_length) {
    float density = layer.density;
    float falloff = layer.falloff;
    float base = layer.base;
    if (layer.profile == FOG_PROFILE_EXPONENTIAL) {
        return fog_impl_exponential_optical_depth(density, falloff, base, height, slope, start,
                                                  ray_length);
    }
    if (layer.profile == FOG_PROFILE_CAPPED) {
        return fog_impl_capped_optical_depth(density, falloff, base, height, slope, start,
                                             ray_length);
    }
    if (layer.profile == FOG_PROFILE_RAMP) {
        return fog_impl_ramp_optical_depth(density, falloff, base, height, slope, start,
                                           ray_length);
    }
    return 0.0;
}`,
`fog_impl_level fog_impl_level_at(int profile, float x) {
    float highest = profile == FOG_PROFILE_CAPPED ? 0.0 : 35.0;
    return fog_impl_level(x,
                          profile == FOG_PROFILE_RAMP
                              ? clamp(x, 0.0, 1.0)
                              : fog_impl_quick_exp(min(x, highest)));
}`,
`float fog_impl_level_column(int profile, fog_impl_level level) {
    if (profile == FOG_PROFILE_RAMP) {
        return 0.5 * level.factor * level.factor + max(level.x - 1.0, 0.0);
    }
    return profile == FOG_PROFILE_CAPPED ? level.factor + max(level.x, 0.0) : level.factor;
}`,
`float fog_rayleigh(float cosine) {
    return 0.05968310365946075 * (1.0 + min(cosine * cosine, 1.0));
}`,
`float fog_impl_phase_of_turns(int phase, float anisotropy, float ahead, float behind) {
    if (phase == FOG_PHASE_RAYLEIGH) {
        return fog_rayleigh(1.0 - ahead);
    }
    return fog_impl_phase_lobe(anisotropy, anisotropy < 0.0 ? behind : ahead);
}`,
`fog_segment fog_impl_layered_segment(fog_impl_sight sight, fog_layer_material material, float start,
                                     float ray_length) {
    float sun_slope = dot(sight.up, sight.sun);
    float first_height = sight.height + sight.slope * start;
    float last_height = sight.height + sight.slope * clamp(ray_length, start, FOG_LARGEST);
    float optical_depth = 0.0;
    float first_shadow = 0.0;
    float last_shadow = 0.0;
    for (int i = 0; i < 4; i++) {
        fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
        optical_depth +=
            fog_impl_layer_optical_depth(layer, sight.height, sight.slope, start, ray_length);
        first_shadow +=
            fog_impl_sun_depth(layer, fog_impl_level_of(layer, first_height), sun_slope);
        last_shadow += fog_impl_sun_depth(layer, fog_impl_level_of(layer, last_height), sun_slope);
    }
    vec3 depths = min(optical_depth, 1e30) * material.extinction;
    vec3 opacity = vec3(fog_opacity(depths.r), fog_opacity(depths.g), fog_opacity(depths.b));
    vec3 light = fog_numbers[1].xyz * opacity;
    vec3 sunlit = opacity;
    if (fog_numbers[2].w > 0.5) {
        for (int c = 0; c < 3; c++) {
            sunlit[c] = fog_impl_sun_in_scatter(depths[c], first_shadow * material.extinction[c],
                                                last_shadow * material.extinction[c], sight.slope,
                                                sun_slope);
        }
    }
    float cosine = dot(sight.direction, sight.sun);
    light +=
        fog_numbers[3].xyz * sunlit * fog_impl_phase(material.phase, material.anisotropy, cosine);
    return fog_segment(exp(-depths), material.albedo * light + material.emission * opacity);
}`,
`struct fog_impl_span {
    float enter;
    float leave;
};`,
`struct fog_impl_climb {
    fog_layer layer;
    float x;
    float slope;
    float radius;
};`,
`fog_impl_climb fog_impl_layer_climb(fog_impl_sight sight, fog_layer layer) {
    return fog_impl_climb(layer, layer.falloff * (layer.base - sight.height), sight.slope, 0.0);
}`,
`fog_impl_span fog_impl_span_if(bool holds, float enter, float leave) {
    return fog_impl_span(holds ? enter : FOG_LARGEST, holds ? leave : -FOG_LARGEST);
}`,
`fog_impl_span fog_impl_denser_than(fog_impl_climb climb, float x) {
    float thinning = climb.layer.falloff * climb.slope;
    float crossing = (climb.x - x) / (thinning == 0.0 ? 1.0 : thinning);
    return fog_impl_span_if(thinning != 0.0 || climb.x > x, thinning < 0.0 ? crossing : 0.0,
                            thinning > 0.0 ? crossing : FOG_LARGEST);
}`,
`fog_impl_span fog_impl_foggy_span(fog_impl_climb climb, vec3 extinction) {
    float rate = abs(climb.layer.falloff * climb.slope);
    float density = abs(climb.layer.density) * max(extinction.r, max(extinction.g, extinction.b));
    float faint = log(clamp(1e-5 * rate / max(density, 1e-30), 1e-30, 0.1));
    fog_impl_span span =
        fog_impl_denser_than(climb, climb.layer.profile == FOG_PROFILE_RAMP ? 0.0 : faint);
    return fog_impl_span_if(density > 0.0, span.enter, span.leave);
}`,
`bool fog_impl_is_within(fog_impl_span span, float t) {
    return span.enter <= t && t < span.leave;
}`,
`fog_impl_site fog_impl_site_at(fog_impl_sight sight, float t) {
    vec3 position = sight.origin + t * sight.direction;
    return fog_impl_site(position, sight.up, sight.height + sight.slope * t);
}`,
`float fog_impl_wide_sooner(float end, float cut, float t) {
    return t < cut ? min(cut, end) : end;
}`,
`float fog_impl_span_cut(float end, fog_impl_span span, float t) {
    return fog_impl_wide_sooner(fog_impl_wide_sooner(end, span.enter, t), span.leave, t);
}`,
`float fog_impl_profile_cut(float end, fog_impl_climb climb, float x, float t) {
    if (climb.layer.profile == FOG_PROFILE_RAMP) {
        return fog_impl_span_cut(end, fog_impl_denser_than(climb, 1.0), t);
    }
    float highest = climb.layer.profile == FOG_PROFILE_CAPPED ? 0.0 : 35.0;
    float cut = fog_impl_span_cut(end, fog_impl_denser_than(climb, min(x + 7.0, highest)), t);
    return fog_impl_span_cut(cut, fog_impl_denser_than(climb, min(x, highest) - 7.0), t);
}`,
`struct fog_impl_stride {
    vec3 balance[7];
    vec3 source[7];
};`,
`int fog_impl_hidden_zero(fog_impl_sight sight) {
    return sight.direction.x > 2.0 ? 1 : 0;
}`,
`const float fog_impl_lobatto_nodes[7] =
    float[7](0.0, 0.08488805186, 0.2655756033, 0.5, 0.7344243967, 0.9151119481, 1.0);`,
`float fog_impl_node(float t, float end, int j) {
    return t + (end - t) * clamp(fog_impl_lobatto_nodes[j], 0.001, 0.999);
}`,
`struct fog_impl_mix {
    vec3 balance;
    vec3 positive;
    vec3 scattering;
    vec3 emission;
};`,
`fog_impl_mix fog_impl_mix_in(fog_impl_mix sums, vec3 extinction, vec3 albedo, vec3 emission) {
    vec3 positive = max(extinction, vec3(0.0));
    return fog_impl_mix(sums.balance + extinction, sums.positive + positive,
                        sums.scattering + positive * albedo, sums.emission + positive * emission);
}`,
`float fog_impl_shadow_depth(fog_layer layer, fog_impl_site site, fog_impl_level level, float slope,
                            float reach) {
    return fog_impl_sun_depth(layer, level, slope);
}`,
`vec3 fog_impl_scattered(fog_impl_site site, vec3 of_volumes, vec3 toward, float cosine,
                        float reach) {
    vec3 turned = vec3(0.0);
    vec3 shadow = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
        fog_layer_material material = fog_impl_material_at(i);
        fog_impl_level level = fog_impl_level_of(layer, site.height);
        float phase = fog_impl_phase(material.phase, material.anisotropy, cosine);
        turned += layer.density * level.factor * phase * material.extinction * material.albedo;
        if (fog_numbers[2].w > 0.5) {
            shadow += material.extinction *
                      fog_impl_shadow_depth(layer, site, level, dot(site.up, toward), reach);
        }
    }
    return turned * exp(-shadow);
}`,
`struct fog_impl_glowing {
    vec3 balance;
    vec3 source;
};`,
`fog_impl_glowing fog_impl_fog_at(fog_impl_sight sight, fog_impl_mix volumes, float t) {
    fog_impl_site site = fog_impl_site_at(sight, t);
    fog_impl_mix sums = volumes;
    for (int i = 0; i < 4; i++) {
        fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
        fog_layer_material material = fog_impl_material_at(i);
        float density = layer.density * fog_impl_level_of(layer, site.height).factor;
        sums = fog_impl_mix_in(sums, density * material.extinction, material.albedo,
                               material.emission);
    }
    vec3 light = sums.scattering * fog_numbers[1].xyz;
    float cosine = dot(sight.direction, sight.sun);
    light += fog_numbers[3].xyz *
             fog_impl_scattered(site, volumes.scattering, sight.sun, cosine, FOG_INFINITY);
    return fog_impl_glowing(sums.balance, light + sums.emission);
}`,
`struct fog_impl_attempt {
    fog_segment segment;
    float growth;
};`,
`struct fog_impl_samples {
    float at[7];
};`,
`struct fog_impl_dimming {
    fog_impl_samples depth;
    fog_impl_samples through;
};`,
`const float fog_impl_lobatto_weights[42] =
    float[42](0.03284626433, 0.05932289403, -0.01076859445, 0.005597591781, -0.003488929971,
              0.002217096589, -0.0008382704426, 0.0180022232, 0.1577011306, 0.102354812,
              -0.01847825927, 0.009577580101, -0.005681864566, 0.002099981113, 0.0275297619,
              0.1277882556, 0.2374856527, 0.1219047619, -0.02161296212, 0.01062476812,
              -0.003720238095, 0.0217095427, 0.1440948882, 0.2062951105, 0.2622877831, 0.1135178786,
              -0.01928810696, 0.005807300608, 0.02464779425, 0.1361959271, 0.2193616206,
              0.238211932, 0.2266412851, 0.07909012965, -0.009036740519, 0.02380952381,
              0.1384130237, 0.2158726906, 0.2438095238, 0.2158726906, 0.1384130237, 0.02380952381);`,
`float fog_impl_integral_to(fog_impl_samples f, int node) {
    int row = 7 * (node - 1);
    float even = fog_impl_lobatto_weights[row] * f.at[0];
    float odd = fog_impl_lobatto_weights[row + 1] * f.at[1];
    even = fog_impl_lobatto_weights[row + 2] * f.at[2] + even;
    odd = fog_impl_lobatto_weights[row + 3] * f.at[3] + odd;
    even = fog_impl_lobatto_weights[row + 4] * f.at[4] + even;
    odd = fog_impl_lobatto_weights[row + 5] * f.at[5] + odd;
    return fog_impl_lobatto_weights[row + 6] * f.at[6] + even + odd;
}`,
`fog_impl_dimming fog_impl_piece_dimming(fog_impl_samples extinction, float width) {
    fog_impl_dimming dimming;
    dimming.depth.at[0] = 0.0;
    dimming.through.at[0] = 1.0;
    for (int j = 1; j < 7; j++) {
        dimming.depth.at[j] = max(width * fog_impl_integral_to(extinction, j), 0.0);
        dimming.through.at[j] = fog_impl_quick_exp(-dimming.depth.at[j]);
    }
    return dimming;
}`,
`struct fog_impl_moments {
    float sum;
    float odd;
    float even;
};`,
`fog_impl_moments fog_impl_moments_of(fog_impl_samples f) {
    int row = 7 * (6 - 1);
    float ends = f.at[6] + f.at[0];
    float outer = f.at[5] + f.at[1];
    float inner = f.at[4] + f.at[2];
    fog_impl_moments m =
        fog_impl_moments(fog_impl_lobatto_weights[row + 3] * f.at[3],
                         0.2619047619 * (f.at[6] - f.at[0]), -0.4571428571 * f.at[3]);
    m.sum = fog_impl_lobatto_weights[row] * ends + m.sum;
    m.sum = fog_impl_lobatto_weights[row + 1] * outer + m.sum;
    m.sum = fog_impl_lobatto_weights[row + 2] * inner + m.sum;
    m.odd = -0.5242660652 * (f.at[5] - f.at[1]) + m.odd;
    m.odd = 0.3697427738 * (f.at[4] - f.at[2]) + m.odd;
    m.even = 0.1428571429 * ends + m.even;
    m.even = -0.3444411918 * outer + m.even;
    m.even = 0.4301554775 * inner + m.even;
    return m;
}`,
`fog_impl_moments fog_impl_product_moments(fog_impl_samples f, fog_impl_samples g) {
    fog_impl_samples product;
    for (int j = 0; j < 7; j++) {
        product.at[j] = f.at[j] * g.at[j];
    }
    return fog_impl_moments_of(product);
}`,
`float fog_impl_opacity_from(float optical_depth, float through) {
    float bend = optical_depth * (1.0 / 6.0) - 0.5;
    return optical_depth < 0.03
               ? optical_depth * optical_depth * bend + optical_depth
               : 1.0 - through;
}`,
`float fog_impl_piece_opacity(fog_impl_dimming dimming) {
    return fog_impl_opacity_from(dimming.depth.at[6], dimming.through.at[6]);
}`,
`fog_impl_moments fog_impl_moments_add(fog_impl_moments a, float factor, fog_impl_moments b) {
    return fog_impl_moments(factor * b.sum + a.sum, factor * b.odd + a.odd,
                            factor * b.even + a.even);
}`,
`float fog_impl_moments_roughness(fog_impl_moments m) {
    return abs(m.odd) + abs(m.even);
}`,
`struct fog_impl_piece_light {
    float light;
    float color;
    float roughness;
};`,
`fog_impl_piece_light fog_impl_light_of_moments(fog_impl_moments lost, fog_impl_moments seen,
                                               float opacity, float width, float brightest) {
    float color = min(seen.sum / (lost.sum + 1e-30), brightest);
    fog_impl_moments rest = fog_impl_moments_add(seen, -color, lost);
    return fog_impl_piece_light(color * opacity + width * rest.sum, color,
                                width * fog_impl_moments_roughness(rest));
}`,
`fog_impl_piece_light fog_impl_piece_in_scatter(fog_impl_samples extinction, fog_impl_samples source,
                                               fog_impl_dimming dimming, float width,
                                               float brightest) {
    return fog_impl_light_of_moments(fog_impl_product_moments(extinction, dimming.through),
                                     fog_impl_product_moments(source, dimming.through),
                                     fog_impl_piece_opacity(dimming), width, brightest);
}`,
`float fog_impl_roughness(fog_impl_samples f) {
    return fog_impl_moments_roughness(fog_impl_moments_of(f));
}`,
`fog_impl_attempt fog_impl_take_step(fog_segment so_far, fog_impl_stride stride, float width) {
    float darkest = 1e-5;
    fog_impl_attempt attempt = fog_impl_attempt(so_far, 1e6);
    for (int c = 0; c < 3; c++) {
        fog_impl_samples extinction;
        fog_impl_samples source;
        for (int j = 0; j < 7; j++) {
            extinction.at[j] = max(stride.balance[j][c], 0.0);
            source.at[j] = stride.source[j][c];
        }
        fog_impl_dimming dimming = fog_impl_piece_dimming(extinction, width);
        fog_impl_piece_light piece =
            fog_impl_piece_in_scatter(extinction, source, dimming, width, 1e3);
        float through = so_far.transmittance[c];
        if (through > 0.0) {
            float depth = dimming.depth.at[6];
            float light = so_far.in_scatter[c] + through * piece.light;
            float roughness = width * fog_impl_roughness(extinction) / (1.0 + depth) +
                              piece.roughness / (0.1 + 0.5 * abs(light));
            float growth = pow(max(through * roughness / 3.922e-03, 1e-30), -0.2);
            attempt.growth = min(attempt.growth, min(growth, 8.0 / max(depth, 1e-6)));
            through *= dimming.through.at[6];
            attempt.segment.transmittance[c] = through > darkest ? through : 0.0;
            attempt.segment.in_scatter[c] = light;
        }
    }
    return attempt;
}`,
`fog_segment fog_impl_marched_segment(fog_impl_sight sight, float start, float ray_length) {
    fog_impl_span foggy[4];
    for (int i = 0; i < 4; i++) {
        foggy[i] =
            fog_impl_foggy_span(fog_impl_layer_climb(sight, fog_impl_layer_in_row(5 + 4 * i)),
                                fog_impl_material_at(i).extinction);
    }`,
`    fog_segment segment = fog_segment(vec3(1.0), vec3(0.0));
    float leave = min(ray_length, 1e17);
    float t = start;
    float trusted = leave;
    for (int taken = 0; taken < 112; taken++) {
        float through =
            max(segment.transmittance.r, max(segment.transmittance.g, segment.transmittance.b));
        if (t >= leave || through <= 0.0) {
            break;
        }
        bool is_hurried = 4 * taken > 336;
        bool is_in_fog = false;
        float end = leave;
        for (int i = 0; i < 4; i++) {
            if (fog_impl_is_within(foggy[i], t)) {
                fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
                float x = layer.falloff * (layer.base - fog_impl_site_at(sight, t).height);
                end = fog_impl_profile_cut(end, fog_impl_layer_climb(sight, layer), x, t);
                is_in_fog = true;
            }
            end = fog_impl_span_cut(end, foggy[i], t);
        }
        if (!is_in_fog) {
            t = end;
            continue;
        }
        bool is_forced = is_hurried || trusted < 1e-6 * t;
        end = is_hurried ? end : min(end, t + max(trusted, 1e-6 * t));`,
`        fog_impl_stride stride;
        for (int j = fog_impl_hidden_zero(sight); j < 7; j++) {
            float at = fog_impl_node(t, end, j);
            fog_impl_mix volumes = fog_impl_mix(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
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
}`,
`fog_segment fog_impl_media_segment(fog_impl_sight sight, float start, float ray_length) {
    int layer = fog_impl_common_layer();
    if (layer >= 0) {
        return fog_impl_layered_segment(sight, fog_impl_material_at(layer), start, ray_length);
    }
    return fog_impl_marched_segment(sight, start, ray_length);
}`,
`cbuffer fog_uniforms { float4 fog_numbers[21]; };`,
`int fog_impl_common_layer() {
    int found = 0;
    for (int i = 0; i < 4; i++) {
        found = fog_impl_layer_in_row(5 + 4 * i).density > 0.0 ? i : found;
    }
    float difference = 0.0;
    for (int i = 0; i < 4; i++) {
        for (int row = 1; row < 4; row++) {
            const float4 gap = fog_numbers[5 + 4 * i + row] - fog_numbers[5 + 4 * found + row];
            difference += fog_impl_layer_in_row(5 + 4 * i).density > 0.0 ? dot(gap, gap) : 0.0;
        }
    }
    return difference > 0.0 ? -1 : found;
}`,
`float fog_impl_closing_length(float gap, float rate, float span) {
    const float open_length = gap < rate * span ? gap / rate : span;
    return gap > 0.0 ? open_length : 0.0;
}`,
`float fog_impl_capped_optical_depth(float density, float falloff, float base, float height,
                                    float slope, float start, float ray_length) {
    const float entry = clamp(start, 0.0, FOG_LARGEST);
    const float reach = clamp(ray_length, entry, FOG_LARGEST);
    const float span = reach - entry;
    const float side = falloff < 0.0 ? -1.0 : 1.0;
    const float thinning = falloff * slope;
    const float dense_end = thinning < 0.0 ? reach : entry;
    const float deepest = side * fog_impl_gap(base, height, slope, dense_end);
    const float full = fog_impl_closing_length(deepest, abs(slope), span);
    const float peak =
        min(fog_impl_exp(falloff * fog_impl_gap(base, height, slope, dense_end)), 1.0);
    const float fading = fog_impl_decay_length(abs(thinning), span - full);
    const float optical_depth = density * (peak * fading + full);
    const bool has_fog = density > 0.0 && entry < reach;
    return fog_impl_sky_limit(optical_depth, has_fog, thinning, ray_length);
}`,
`float fog_impl_ramp_optical_depth(float density, float falloff, float base, float height,
                                  float slope, float start, float ray_length) {
    const float entry = clamp(start, 0.0, FOG_LARGEST);
    const float reach = clamp(ray_length, entry, FOG_LARGEST);
    const float span = reach - entry;
    const float side = falloff < 0.0 ? -1.0 : 1.0;
    const float thinning = side * slope;
    const bool thickens = thinning < 0.0;
    const float dense_gap = fog_impl_gap(base, height, slope, thickens ? reach : entry);
    const float thin_gap = fog_impl_gap(base, height, slope, thickens ? entry : reach);
    const float foggy = fog_impl_closing_length(side * dense_gap, abs(slope), span);
    const float excess = falloff * dense_gap - 1.0;
    const float full = fog_impl_closing_length(excess, abs(falloff * slope), foggy);
    const float mean =
        0.5 * (clamp(falloff * dense_gap, 0.0, 1.0) + clamp(falloff * thin_gap, 0.0, 1.0));
    const float weight = (foggy - full) * mean + full;
    const bool has_fog = density > 0.0 && weight > 0.0;
    return fog_impl_sky_limit(density * weight, has_fog, thinning, ray_length);
}`,
`float fog_impl_layer_optical_depth(fog_layer layer, float height, float slope, float start,
                                   float ray_length) {
    const float density = layer.density;
    const float falloff = layer.falloff;
    const float base = layer.base;
    if (layer.profile == FOG_PROFILE_EXPONENTIAL) {
        return fog_impl_exponential_optical_depth(density, falloff, base, height, slope, start,
                                                  ray_length);
    }
    if (layer.profile == FOG_PROFILE_CAPPED) {
        return fog_impl_capped_optical_depth(density, falloff, base, height, slope, start,
                                             ray_length);
    }
    if (layer.profile == FOG_PROFILE_RAMP) {
        return fog_impl_ramp_optical_depth(density, falloff, base, height, slope, start,
                                           ray_length);
    }
    return 0.0;
}`,
`fog_impl_level fog_impl_level_at(int profile, float x) {
    const float highest = profile == FOG_PROFILE_CAPPED ? 0.0 : 35.0;
    const fog_impl_level built =
        {x, profile == FOG_PROFILE_RAMP ? clamp(x, 0.0, 1.0) : fog_impl_quick_exp(min(x, highest))};
    return built;
}`,
`fog_segment fog_impl_layered_segment(fog_impl_sight sight, fog_layer_material material, float start,
                                     float ray_length) {
    const float sun_slope = dot(sight.up, sight.sun);
    const float first_height = sight.height + sight.slope * start;
    const float last_height = sight.height + sight.slope * clamp(ray_length, start, FOG_LARGEST);
    float optical_depth = 0.0;
    float first_shadow = 0.0;
    float last_shadow = 0.0;
    for (int i = 0; i < 4; i++) {
        const fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
        optical_depth +=
            fog_impl_layer_optical_depth(layer, sight.height, sight.slope, start, ray_length);
        first_shadow +=
            fog_impl_sun_depth(layer, fog_impl_level_of(layer, first_height), sun_slope);
        last_shadow += fog_impl_sun_depth(layer, fog_impl_level_of(layer, last_height), sun_slope);
    }
    const float3 depths = min(optical_depth, 1e30) * material.extinction;
    const float3 opacity =
        float3(fog_opacity(depths.r), fog_opacity(depths.g), fog_opacity(depths.b));
    float3 light = fog_numbers[1].xyz * opacity;
    float3 sunlit = opacity;
    if (fog_numbers[2].w > 0.5) {
        for (int c = 0; c < 3; c++) {
            sunlit[c] = fog_impl_sun_in_scatter(depths[c], first_shadow * material.extinction[c],
                                                last_shadow * material.extinction[c], sight.slope,
                                                sun_slope);
        }
    }
    const float cosine = dot(sight.direction, sight.sun);
    light +=
        fog_numbers[3].xyz * sunlit * fog_impl_phase(material.phase, material.anisotropy, cosine);
    const fog_segment built = {exp(-depths), material.albedo * light + material.emission * opacity};
    return built;
}`,
`fog_impl_climb fog_impl_layer_climb(fog_impl_sight sight, fog_layer layer) {
    const fog_impl_climb built =
        {layer, layer.falloff * (layer.base - sight.height), sight.slope, 0.0};
    return built;
}`,
`fog_impl_span fog_impl_span_if(bool holds, float enter, float leave) {
    const fog_impl_span built = {holds ? enter : FOG_LARGEST, holds ? leave : -FOG_LARGEST};
    return built;
}`,
`fog_impl_span fog_impl_denser_than(fog_impl_climb climb, float x) {
    const float thinning = climb.layer.falloff * climb.slope;
    const float crossing = (climb.x - x) / (thinning == 0.0 ? 1.0 : thinning);
    return fog_impl_span_if(thinning != 0.0 || climb.x > x, thinning < 0.0 ? crossing : 0.0,
                            thinning > 0.0 ? crossing : FOG_LARGEST);
}`,
`fog_impl_span fog_impl_foggy_span(fog_impl_climb climb, float3 extinction) {
    const float rate = abs(climb.layer.falloff * climb.slope);
    const float density =
        abs(climb.layer.density) * max(extinction.r, max(extinction.g, extinction.b));
    const float faint = log(clamp(1e-5 * rate / max(density, 1e-30), 1e-30, 0.1));
    const fog_impl_span span =
        fog_impl_denser_than(climb, climb.layer.profile == FOG_PROFILE_RAMP ? 0.0 : faint);
    return fog_impl_span_if(density > 0.0, span.enter, span.leave);
}`,
`fog_impl_site fog_impl_site_at(fog_impl_sight sight, float t) {
    const float3 position = sight.origin + t * sight.direction;
    const fog_impl_site built = {position, sight.up, sight.height + sight.slope * t};
    return built;
}`,
`float fog_impl_profile_cut(float end, fog_impl_climb climb, float x, float t) {
    if (climb.layer.profile == FOG_PROFILE_RAMP) {
        return fog_impl_span_cut(end, fog_impl_denser_than(climb, 1.0), t);
    }
    const float highest = climb.layer.profile == FOG_PROFILE_CAPPED ? 0.0 : 35.0;
    const float cut = fog_impl_span_cut(end, fog_impl_denser_than(climb, min(x + 7.0, highest)), t);
    return fog_impl_span_cut(cut, fog_impl_denser_than(climb, min(x, highest) - 7.0), t);
}`,
`struct fog_impl_stride {
    float3 balance[7];
    float3 source[7];
};`,
`static const float fog_impl_lobatto_nodes[7] =
    {0.0, 0.08488805186, 0.2655756033, 0.5, 0.7344243967, 0.9151119481, 1.0};`,
`struct fog_impl_mix {
    float3 balance;
    float3 positive;
    float3 scattering;
    float3 emission;
};`,
`fog_impl_mix fog_impl_mix_in(fog_impl_mix sums, float3 extinction, float3 albedo, float3 emission) {
    const float3 positive = max(extinction, (float3)(0.0));
    const fog_impl_mix built =
        {sums.balance + extinction, sums.positive + positive, sums.scattering + positive * albedo,
         sums.emission + positive * emission};
    return built;
}`,
`float3 fog_impl_scattered(fog_impl_site site, float3 of_volumes, float3 toward, float cosine,
                          float reach) {
    float3 turned = (float3)(0.0);
    float3 shadow = (float3)(0.0);
    for (int i = 0; i < 4; i++) {
        const fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
        const fog_layer_material material = fog_impl_material_at(i);
        const fog_impl_level level = fog_impl_level_of(layer, site.height);
        const float phase = fog_impl_phase(material.phase, material.anisotropy, cosine);
        turned += layer.density * level.factor * phase * material.extinction * material.albedo;
        if (fog_numbers[2].w > 0.5) {
            shadow += material.extinction *
                      fog_impl_shadow_depth(layer, site, level, dot(site.up, toward), reach);
        }
    }
    return turned * exp(-shadow);
}`,
`struct fog_impl_glowing {
    float3 balance;
    float3 source;
};`,
`fog_impl_glowing fog_impl_fog_at(fog_impl_sight sight, fog_impl_mix volumes, float t) {
    const fog_impl_site site = fog_impl_site_at(sight, t);
    fog_impl_mix sums = volumes;
    for (int i = 0; i < 4; i++) {
        const fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
        const fog_layer_material material = fog_impl_material_at(i);
        const float density = layer.density * fog_impl_level_of(layer, site.height).factor;
        sums = fog_impl_mix_in(sums, density * material.extinction, material.albedo,
                               material.emission);
    }
    float3 light = sums.scattering * fog_numbers[1].xyz;
    const float cosine = dot(sight.direction, sight.sun);
    light += fog_numbers[3].xyz *
             fog_impl_scattered(site, volumes.scattering, sight.sun, cosine, FOG_INFINITY);
    const fog_impl_glowing built = {sums.balance, light + sums.emission};
    return built;
}`,
`static const float fog_impl_lobatto_weights[42] =
    {0.03284626433, 0.05932289403, -0.01076859445, 0.005597591781, -0.003488929971, 0.002217096589,
     -0.0008382704426, 0.0180022232, 0.1577011306, 0.102354812, -0.01847825927, 0.009577580101,
     -0.005681864566, 0.002099981113, 0.0275297619, 0.1277882556, 0.2374856527, 0.1219047619,
     -0.02161296212, 0.01062476812, -0.003720238095, 0.0217095427, 0.1440948882, 0.2062951105,
     0.2622877831, 0.1135178786, -0.01928810696, 0.005807300608, 0.02464779425, 0.1361959271,
     0.2193616206, 0.238211932, 0.2266412851, 0.07909012965, -0.009036740519, 0.02380952381,
     0.1384130237, 0.2158726906, 0.2438095238, 0.2158726906, 0.1384130237, 0.02380952381};`,
`float fog_impl_integral_to(fog_impl_samples f, int node) {
    const int row = 7 * (node - 1);
    float even = fog_impl_lobatto_weights[row] * f.at[0];
    float odd = fog_impl_lobatto_weights[row + 1] * f.at[1];
    even = fog_impl_lobatto_weights[row + 2] * f.at[2] + even;
    odd = fog_impl_lobatto_weights[row + 3] * f.at[3] + odd;
    even = fog_impl_lobatto_weights[row + 4] * f.at[4] + even;
    odd = fog_impl_lobatto_weights[row + 5] * f.at[5] + odd;
    return fog_impl_lobatto_weights[row + 6] * f.at[6] + even + odd;
}`,
`fog_impl_moments fog_impl_moments_of(fog_impl_samples f) {
    const int row = 7 * (6 - 1);
    const float ends = f.at[6] + f.at[0];
    const float outer = f.at[5] + f.at[1];
    const float inner = f.at[4] + f.at[2];
    fog_impl_moments m = {fog_impl_lobatto_weights[row + 3] * f.at[3],
                          0.2619047619 * (f.at[6] - f.at[0]), -0.4571428571 * f.at[3]};
    m.sum = fog_impl_lobatto_weights[row] * ends + m.sum;
    m.sum = fog_impl_lobatto_weights[row + 1] * outer + m.sum;
    m.sum = fog_impl_lobatto_weights[row + 2] * inner + m.sum;
    m.odd = -0.5242660652 * (f.at[5] - f.at[1]) + m.odd;
    m.odd = 0.3697427738 * (f.at[4] - f.at[2]) + m.odd;
    m.even = 0.1428571429 * ends + m.even;
    m.even = -0.3444411918 * outer + m.even;
    m.even = 0.4301554775 * inner + m.even;
    return m;
}`,
`float fog_impl_opacity_from(float optical_depth, float through) {
    const float bend = optical_depth * (1.0 / 6.0) - 0.5;
    return optical_depth < 0.03
               ? optical_depth * optical_depth * bend + optical_depth
               : 1.0 - through;
}`,
`fog_impl_moments fog_impl_moments_add(fog_impl_moments a, float factor, fog_impl_moments b) {
    const fog_impl_moments built =
        {factor * b.sum + a.sum, factor * b.odd + a.odd, factor * b.even + a.even};
    return built;
}`,
`fog_impl_piece_light fog_impl_light_of_moments(fog_impl_moments lost, fog_impl_moments seen,
                                               float opacity, float width, float brightest) {
    const float color = min(seen.sum / (lost.sum + 1e-30), brightest);
    const fog_impl_moments rest = fog_impl_moments_add(seen, -color, lost);
    const fog_impl_piece_light built =
        {color * opacity + width * rest.sum, color, width * fog_impl_moments_roughness(rest)};
    return built;
}`,
`fog_impl_attempt fog_impl_take_step(fog_segment so_far, fog_impl_stride stride, float width) {
    const float darkest = 1e-5;
    fog_impl_attempt attempt = {so_far, 1e6};
    for (int c = 0; c < 3; c++) {
        fog_impl_samples extinction;
        fog_impl_samples source;
        for (int j = 0; j < 7; j++) {
            extinction.at[j] = max(stride.balance[j][c], 0.0);
            source.at[j] = stride.source[j][c];
        }
        const fog_impl_dimming dimming = fog_impl_piece_dimming(extinction, width);
        const fog_impl_piece_light piece =
            fog_impl_piece_in_scatter(extinction, source, dimming, width, 1e3);
        float through = so_far.transmittance[c];
        if (through > 0.0) {
            const float depth = dimming.depth.at[6];
            const float light = so_far.in_scatter[c] + through * piece.light;
            const float roughness = width * fog_impl_roughness(extinction) / (1.0 + depth) +
                                    piece.roughness / (0.1 + 0.5 * abs(light));
            const float growth = pow(max(through * roughness / 3.922e-03, 1e-30), -0.2);
            attempt.growth = min(attempt.growth, min(growth, 8.0 / max(depth, 1e-6)));
            through *= dimming.through.at[6];
            attempt.segment.transmittance[c] = through > darkest ? through : 0.0;
            attempt.segment.in_scatter[c] = light;
        }
    }
    return attempt;
}`,
`    fog_segment segment = {(float3)(1.0), (float3)(0.0)};
    const float leave = min(ray_length, 1e17);
    float t = start;
    float trusted = leave;
    for (int taken = 0; taken < 112; taken++) {
        const float through =
            max(segment.transmittance.r, max(segment.transmittance.g, segment.transmittance.b));
        if (t >= leave || through <= 0.0) {
            break;
        }
        const bool is_hurried = 4 * taken > 336;
        bool is_in_fog = false;
        float end = leave;
        for (int i = 0; i < 4; i++) {
            if (fog_impl_is_within(foggy[i], t)) {
                const fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
                const float x = layer.falloff * (layer.base - fog_impl_site_at(sight, t).height);
                end = fog_impl_profile_cut(end, fog_impl_layer_climb(sight, layer), x, t);
                is_in_fog = true;
            }
            end = fog_impl_span_cut(end, foggy[i], t);
        }
        if (!is_in_fog) {
            t = end;
            continue;
        }
        const bool is_forced = is_hurried || trusted < 1e-6 * t;
        end = is_hurried ? end : min(end, t + max(trusted, 1e-6 * t));`,
`        fog_impl_stride stride;
        for (int j = fog_impl_hidden_zero(sight); j < 7; j++) {
            const float at = fog_impl_node(t, end, j);
            const fog_impl_mix volumes =
                {(float3)(0.0), (float3)(0.0), (float3)(0.0), (float3)(0.0)};
            const fog_impl_glowing fog = fog_impl_fog_at(sight, volumes, at);
            stride.balance[j] = fog.balance;
            stride.source[j] = fog.source;
        }
        const fog_impl_attempt attempt = fog_impl_take_step(segment, stride, end - t);
        const float next_width = 0.8 * attempt.growth * (end - t);
        if (attempt.growth >= 1.0 || is_forced) {
            segment = attempt.segment;
            trusted = attempt.growth > 2.0 ? max(trusted, next_width) : next_width;
            t = end;
        } else {
            trusted = next_width;
        }
    }
    return segment;
}`,
`fog_segment fog_impl_media_segment(fog_impl_sight sight, float start, float ray_length) {
    const int layer = fog_impl_common_layer();
    if (layer >= 0) {
        return fog_impl_layered_segment(sight, fog_impl_material_at(layer), start, ray_length);
    }
    return fog_impl_marched_segment(sight, start, ray_length);
}`,
`@group(0) @binding(0) var<uniform> fog_numbers: array<vec4f, 21>;`,
`fn fog_impl_common_layer() -> i32 {
    var found: i32 = 0;
    for (var i: i32 = 0; i < 4; i++) {
        found = select(found, i, fog_impl_layer_in_row(5 + 4 * i).density > 0.0);
    }
    var difference: f32 = 0.0;
    for (var i: i32 = 0; i < 4; i++) {
        for (var row: i32 = 1; row < 4; row++) {
            let gap = fog_numbers[5 + 4 * i + row] - fog_numbers[5 + 4 * found + row];
            difference +=
                select(0.0, dot(gap, gap), fog_impl_layer_in_row(5 + 4 * i).density > 0.0);
        }
    }
    return select(found, -1, difference > 0.0);
}`,
`fn fog_impl_closing_length(gap: f32, rate: f32, span: f32) -> f32 {
    let open_length = select(span, gap / rate, gap < rate * span);
    return select(0.0, open_length, gap > 0.0);
}`,
`fn fog_impl_capped_optical_depth(density: f32, falloff: f32, base: f32, height: f32, slope: f32,
                                 start: f32, ray_length: f32) -> f32 {
    let entry = clamp(start, 0.0, FOG_LARGEST);
    let reach = clamp(ray_length, entry, FOG_LARGEST);
    let span = reach - entry;
    let side = select(1.0, -1.0, falloff < 0.0);
    let thinning = falloff * slope;
    let dense_end = select(entry, reach, thinning < 0.0);
    let deepest = side * fog_impl_gap(base, height, slope, dense_end);
    let full = fog_impl_closing_length(deepest, abs(slope), span);
    let peak = min(fog_impl_exp(falloff * fog_impl_gap(base, height, slope, dense_end)), 1.0);
    let fading = fog_impl_decay_length(abs(thinning), span - full);
    let optical_depth = density * (peak * fading + full);
    let has_fog = density > 0.0 && entry < reach;
    return fog_impl_sky_limit(optical_depth, has_fog, thinning, ray_length);
}`,
`fn fog_impl_ramp_optical_depth(density: f32, falloff: f32, base: f32, height: f32, slope: f32,
                               start: f32, ray_length: f32) -> f32 {
    let entry = clamp(start, 0.0, FOG_LARGEST);
    let reach = clamp(ray_length, entry, FOG_LARGEST);
    let span = reach - entry;
    let side = select(1.0, -1.0, falloff < 0.0);
    let thinning = side * slope;
    let thickens = thinning < 0.0;
    let dense_gap = fog_impl_gap(base, height, slope, select(entry, reach, thickens));
    let thin_gap = fog_impl_gap(base, height, slope, select(reach, entry, thickens));
    let foggy = fog_impl_closing_length(side * dense_gap, abs(slope), span);
    let excess = falloff * dense_gap - 1.0;
    let full = fog_impl_closing_length(excess, abs(falloff * slope), foggy);
    let mean = 0.5 * (clamp(falloff * dense_gap, 0.0, 1.0) + clamp(falloff * thin_gap, 0.0, 1.0));
    let weight = (foggy - full) * mean + full;
    let has_fog = density > 0.0 && weight > 0.0;
    return fog_impl_sky_limit(density * weight, has_fog, thinning, ray_length);
}`,
`fn fog_impl_layer_optical_depth(layer: fog_layer, height: f32, slope: f32, start: f32,
                                ray_length: f32) -> f32 {
    let density = layer.density;
    let falloff = layer.falloff;
    let base = layer.base;
    if layer.profile == FOG_PROFILE_EXPONENTIAL {
        return fog_impl_exponential_optical_depth(density, falloff, base, height, slope, start,
                                                  ray_length);
    }
    if layer.profile == FOG_PROFILE_CAPPED {
        return fog_impl_capped_optical_depth(density, falloff, base, height, slope, start,
                                             ray_length);
    }
    if layer.profile == FOG_PROFILE_RAMP {
        return fog_impl_ramp_optical_depth(density, falloff, base, height, slope, start,
                                           ray_length);
    }
    return 0.0;
}`,
`fn fog_impl_level_at(profile: i32, x: f32) -> fog_impl_level {
    let highest = select(35.0, 0.0, profile == FOG_PROFILE_CAPPED);
    return fog_impl_level(x,
                          select(fog_impl_quick_exp(min(x, highest)), clamp(x, 0.0, 1.0),
                                 profile == FOG_PROFILE_RAMP));
}`,
`fn fog_impl_level_column(profile: i32, level: fog_impl_level) -> f32 {
    if profile == FOG_PROFILE_RAMP {
        return 0.5 * level.factor * level.factor + max(level.x - 1.0, 0.0);
    }
    return select(level.factor, level.factor + max(level.x, 0.0), profile == FOG_PROFILE_CAPPED);
}`,
`fn fog_rayleigh(cosine: f32) -> f32 {
    return 0.05968310365946075 * (1.0 + min(cosine * cosine, 1.0));
}`,
`fn fog_impl_phase_of_turns(phase: i32, anisotropy: f32, ahead: f32, behind: f32) -> f32 {
    if phase == FOG_PHASE_RAYLEIGH {
        return fog_rayleigh(1.0 - ahead);
    }
    return fog_impl_phase_lobe(anisotropy, select(ahead, behind, anisotropy < 0.0));
}`,
`fn fog_impl_layered_segment(sight: fog_impl_sight, material: fog_layer_material, start: f32,
                            ray_length: f32) -> fog_segment {
    let sun_slope = dot(sight.up, sight.sun);
    let first_height = sight.height + sight.slope * start;
    let last_height = sight.height + sight.slope * clamp(ray_length, start, FOG_LARGEST);
    var optical_depth: f32 = 0.0;
    var first_shadow: f32 = 0.0;
    var last_shadow: f32 = 0.0;
    for (var i: i32 = 0; i < 4; i++) {
        let layer = fog_impl_layer_in_row(5 + 4 * i);
        optical_depth +=
            fog_impl_layer_optical_depth(layer, sight.height, sight.slope, start, ray_length);
        first_shadow +=
            fog_impl_sun_depth(layer, fog_impl_level_of(layer, first_height), sun_slope);
        last_shadow += fog_impl_sun_depth(layer, fog_impl_level_of(layer, last_height), sun_slope);
    }
    let depths = min(optical_depth, 1e30) * material.extinction;
    let opacity = vec3f(fog_opacity(depths.r), fog_opacity(depths.g), fog_opacity(depths.b));
    var light: vec3f = fog_numbers[1].xyz * opacity;
    var sunlit: vec3f = opacity;
    if fog_numbers[2].w > 0.5 {
        for (var c: i32 = 0; c < 3; c++) {
            sunlit[c] = fog_impl_sun_in_scatter(depths[c], first_shadow * material.extinction[c],
                                                last_shadow * material.extinction[c], sight.slope,
                                                sun_slope);
        }
    }
    let cosine = dot(sight.direction, sight.sun);
    light +=
        fog_numbers[3].xyz * sunlit * fog_impl_phase(material.phase, material.anisotropy, cosine);
    return fog_segment(exp(-depths), material.albedo * light + material.emission * opacity);
}`,
`struct fog_impl_span {
    enter: f32,
    leave: f32,
}`,
`struct fog_impl_climb {
    layer: fog_layer,
    x: f32,
    slope: f32,
    radius: f32,
}`,
`fn fog_impl_layer_climb(sight: fog_impl_sight, layer: fog_layer) -> fog_impl_climb {
    return fog_impl_climb(layer, layer.falloff * (layer.base - sight.height), sight.slope, 0.0);
}`,
`fn fog_impl_span_if(holds: bool, enter: f32, leave: f32) -> fog_impl_span {
    return fog_impl_span(select(FOG_LARGEST, enter, holds), select(-FOG_LARGEST, leave, holds));
}`,
`fn fog_impl_denser_than(climb: fog_impl_climb, x: f32) -> fog_impl_span {
    let thinning = climb.layer.falloff * climb.slope;
    let crossing = (climb.x - x) / select(thinning, 1.0, thinning == 0.0);
    return fog_impl_span_if(thinning != 0.0 || climb.x > x, select(0.0, crossing, thinning < 0.0),
                            select(FOG_LARGEST, crossing, thinning > 0.0));
}`,
`fn fog_impl_foggy_span(climb: fog_impl_climb, extinction: vec3f) -> fog_impl_span {
    let rate = abs(climb.layer.falloff * climb.slope);
    let density = abs(climb.layer.density) * max(extinction.r, max(extinction.g, extinction.b));
    let faint = log(clamp(1e-5 * rate / max(density, 1e-30), 1e-30, 0.1));
    let span =
        fog_impl_denser_than(climb, select(faint, 0.0, climb.layer.profile == FOG_PROFILE_RAMP));
    return fog_impl_span_if(density > 0.0, span.enter, span.leave);
}`,
`fn fog_impl_is_within(span: fog_impl_span, t: f32) -> bool {
    return span.enter <= t && t < span.leave;
}`,
`fn fog_impl_site_at(sight: fog_impl_sight, t: f32) -> fog_impl_site {
    let position = sight.origin + t * sight.direction;
    return fog_impl_site(position, sight.up, sight.height + sight.slope * t);
}`,
`fn fog_impl_wide_sooner(end: f32, cut: f32, t: f32) -> f32 {
    return select(end, min(cut, end), t < cut);
}`,
`fn fog_impl_span_cut(end: f32, span: fog_impl_span, t: f32) -> f32 {
    return fog_impl_wide_sooner(fog_impl_wide_sooner(end, span.enter, t), span.leave, t);
}`,
`fn fog_impl_profile_cut(end: f32, climb: fog_impl_climb, x: f32, t: f32) -> f32 {
    if climb.layer.profile == FOG_PROFILE_RAMP {
        return fog_impl_span_cut(end, fog_impl_denser_than(climb, 1.0), t);
    }
    let highest = select(35.0, 0.0, climb.layer.profile == FOG_PROFILE_CAPPED);
    let cut = fog_impl_span_cut(end, fog_impl_denser_than(climb, min(x + 7.0, highest)), t);
    return fog_impl_span_cut(cut, fog_impl_denser_than(climb, min(x, highest) - 7.0), t);
}`,
`struct fog_impl_stride {
    balance: array<vec3f, 7>,
    source: array<vec3f, 7>,
}`,
`fn fog_impl_hidden_zero(sight: fog_impl_sight) -> i32 {
    return select(0, 1, sight.direction.x > 2.0);
}`,
`const fog_impl_lobatto_nodes: array<f32, 7> =
    array<f32, 7>(0.0, 0.08488805186, 0.2655756033, 0.5, 0.7344243967, 0.9151119481, 1.0);`,
`fn fog_impl_node(t: f32, end: f32, j: i32) -> f32 {
    return t + (end - t) * clamp(fog_impl_lobatto_nodes[j], 0.001, 0.999);
}`,
`struct fog_impl_mix {
    balance: vec3f,
    positive: vec3f,
    scattering: vec3f,
    emission: vec3f,
}`,
`fn fog_impl_mix_in(sums: fog_impl_mix, extinction: vec3f, albedo: vec3f,
                   emission: vec3f) -> fog_impl_mix {
    let positive = max(extinction, vec3f(0.0));
    return fog_impl_mix(sums.balance + extinction, sums.positive + positive,
                        sums.scattering + positive * albedo, sums.emission + positive * emission);
}`,
`fn fog_impl_shadow_depth(layer: fog_layer, site: fog_impl_site, level: fog_impl_level, slope: f32,
                         reach: f32) -> f32 {
    return fog_impl_sun_depth(layer, level, slope);
}`,
`fn fog_impl_scattered(site: fog_impl_site, of_volumes: vec3f, toward: vec3f, cosine: f32,
                      reach: f32) -> vec3f {
    var turned: vec3f = vec3f(0.0);
    var shadow: vec3f = vec3f(0.0);
    for (var i: i32 = 0; i < 4; i++) {
        let layer = fog_impl_layer_in_row(5 + 4 * i);
        let material = fog_impl_material_at(i);
        let level = fog_impl_level_of(layer, site.height);
        let phase = fog_impl_phase(material.phase, material.anisotropy, cosine);
        turned += layer.density * level.factor * phase * material.extinction * material.albedo;
        if fog_numbers[2].w > 0.5 {
            shadow += material.extinction *
                      fog_impl_shadow_depth(layer, site, level, dot(site.up, toward), reach);
        }
    }
    return turned * exp(-shadow);
}`,
`struct fog_impl_glowing {
    balance: vec3f,
    source: vec3f,
}`,
`fn fog_impl_fog_at(sight: fog_impl_sight, volumes: fog_impl_mix, t: f32) -> fog_impl_glowing {
    let site = fog_impl_site_at(sight, t);
    var sums: fog_impl_mix = volumes;
    for (var i: i32 = 0; i < 4; i++) {
        let layer = fog_impl_layer_in_row(5 + 4 * i);
        let material = fog_impl_material_at(i);
        let density = layer.density * fog_impl_level_of(layer, site.height).factor;
        sums = fog_impl_mix_in(sums, density * material.extinction, material.albedo,
                               material.emission);
    }
    var light: vec3f = sums.scattering * fog_numbers[1].xyz;
    let cosine = dot(sight.direction, sight.sun);
    light += fog_numbers[3].xyz *
             fog_impl_scattered(site, volumes.scattering, sight.sun, cosine, FOG_INFINITY);
    return fog_impl_glowing(sums.balance, light + sums.emission);
}`,
`struct fog_impl_attempt {
    segment: fog_segment,
    growth: f32,
}`,
`struct fog_impl_samples {
    at: array<f32, 7>,
}`,
`struct fog_impl_dimming {
    depth: fog_impl_samples,
    through: fog_impl_samples,
}`,
`const fog_impl_lobatto_weights: array<f32, 42> =
    array<f32, 42>(0.03284626433, 0.05932289403, -0.01076859445, 0.005597591781, -0.003488929971,
                   0.002217096589, -0.0008382704426, 0.0180022232, 0.1577011306, 0.102354812,
                   -0.01847825927, 0.009577580101, -0.005681864566, 0.002099981113, 0.0275297619,
                   0.1277882556, 0.2374856527, 0.1219047619, -0.02161296212, 0.01062476812,
                   -0.003720238095, 0.0217095427, 0.1440948882, 0.2062951105, 0.2622877831,
                   0.1135178786, -0.01928810696, 0.005807300608, 0.02464779425, 0.1361959271,
                   0.2193616206, 0.238211932, 0.2266412851, 0.07909012965, -0.009036740519,
                   0.02380952381, 0.1384130237, 0.2158726906, 0.2438095238, 0.2158726906,
                   0.1384130237, 0.02380952381);`,
`fn fog_impl_integral_to(f: fog_impl_samples, node: i32) -> f32 {
    let row = 7 * (node - 1);
    var even: f32 = fog_impl_lobatto_weights[row] * f.at[0];
    var odd: f32 = fog_impl_lobatto_weights[row + 1] * f.at[1];
    even = fog_impl_lobatto_weights[row + 2] * f.at[2] + even;
    odd = fog_impl_lobatto_weights[row + 3] * f.at[3] + odd;
    even = fog_impl_lobatto_weights[row + 4] * f.at[4] + even;
    odd = fog_impl_lobatto_weights[row + 5] * f.at[5] + odd;
    return fog_impl_lobatto_weights[row + 6] * f.at[6] + even + odd;
}`,
`fn fog_impl_piece_dimming(extinction: fog_impl_samples, width: f32) -> fog_impl_dimming {
    var dimming: fog_impl_dimming;
    dimming.depth.at[0] = 0.0;
    dimming.through.at[0] = 1.0;
    for (var j: i32 = 1; j < 7; j++) {
        dimming.depth.at[j] = max(width * fog_impl_integral_to(extinction, j), 0.0);
        dimming.through.at[j] = fog_impl_quick_exp(-dimming.depth.at[j]);
    }
    return dimming;
}`,
`struct fog_impl_moments {
    sum: f32,
    odd: f32,
    even: f32,
}`,
`fn fog_impl_moments_of(f: fog_impl_samples) -> fog_impl_moments {
    let row = 7 * (6 - 1);
    let ends = f.at[6] + f.at[0];
    let outer = f.at[5] + f.at[1];
    let inner = f.at[4] + f.at[2];
    var m: fog_impl_moments =
        fog_impl_moments(fog_impl_lobatto_weights[row + 3] * f.at[3],
                         0.2619047619 * (f.at[6] - f.at[0]), -0.4571428571 * f.at[3]);
    m.sum = fog_impl_lobatto_weights[row] * ends + m.sum;
    m.sum = fog_impl_lobatto_weights[row + 1] * outer + m.sum;
    m.sum = fog_impl_lobatto_weights[row + 2] * inner + m.sum;
    m.odd = -0.5242660652 * (f.at[5] - f.at[1]) + m.odd;
    m.odd = 0.3697427738 * (f.at[4] - f.at[2]) + m.odd;
    m.even = 0.1428571429 * ends + m.even;
    m.even = -0.3444411918 * outer + m.even;
    m.even = 0.4301554775 * inner + m.even;
    return m;
}`,
`fn fog_impl_product_moments(f: fog_impl_samples, g: fog_impl_samples) -> fog_impl_moments {
    var product: fog_impl_samples;
    for (var j: i32 = 0; j < 7; j++) {
        product.at[j] = f.at[j] * g.at[j];
    }
    return fog_impl_moments_of(product);
}`,
`fn fog_impl_opacity_from(optical_depth: f32, through: f32) -> f32 {
    let bend = optical_depth * (1.0 / 6.0) - 0.5;
    return select(1.0 - through, optical_depth * optical_depth * bend + optical_depth,
                  optical_depth < 0.03);
}`,
`fn fog_impl_piece_opacity(dimming: fog_impl_dimming) -> f32 {
    return fog_impl_opacity_from(dimming.depth.at[6], dimming.through.at[6]);
}`,
`fn fog_impl_moments_add(a: fog_impl_moments, factor: f32, b: fog_impl_moments) -> fog_impl_moments {
    return fog_impl_moments(factor * b.sum + a.sum, factor * b.odd + a.odd,
                            factor * b.even + a.even);
}`,
`fn fog_impl_moments_roughness(m: fog_impl_moments) -> f32 {
    return abs(m.odd) + abs(m.even);
}`,
`struct fog_impl_piece_light {
    light: f32,
    color: f32,
    roughness: f32,
}`,
`fn fog_impl_light_of_moments(lost: fog_impl_moments, seen: fog_impl_moments, opacity: f32,
                             width: f32, brightest: f32) -> fog_impl_piece_light {
    let color = min(seen.sum / (lost.sum + 1e-30), brightest);
    let rest = fog_impl_moments_add(seen, -color, lost);
    return fog_impl_piece_light(color * opacity + width * rest.sum, color,
                                width * fog_impl_moments_roughness(rest));
}`,
`fn fog_impl_piece_in_scatter(extinction: fog_impl_samples, source: fog_impl_samples,
                             dimming: fog_impl_dimming, width: f32,
                             brightest: f32) -> fog_impl_piece_light {
    return fog_impl_light_of_moments(fog_impl_product_moments(extinction, dimming.through),
                                     fog_impl_product_moments(source, dimming.through),
                                     fog_impl_piece_opacity(dimming), width, brightest);
}`,
`fn fog_impl_roughness(f: fog_impl_samples) -> f32 {
    return fog_impl_moments_roughness(fog_impl_moments_of(f));
}`,
`fn fog_impl_take_step(so_far: fog_segment, stride: fog_impl_stride,
                      width: f32) -> fog_impl_attempt {
    let darkest = 1e-5;
    var attempt: fog_impl_attempt = fog_impl_attempt(so_far, 1e6);
    for (var c: i32 = 0; c < 3; c++) {
        var extinction: fog_impl_samples;
        var source: fog_impl_samples;
        for (var j: i32 = 0; j < 7; j++) {
            extinction.at[j] = max(stride.balance[j][c], 0.0);
            source.at[j] = stride.source[j][c];
        }
        let dimming = fog_impl_piece_dimming(extinction, width);
        let piece = fog_impl_piece_in_scatter(extinction, source, dimming, width, 1e3);
        var through: f32 = so_far.transmittance[c];
        if through > 0.0 {
            let depth = dimming.depth.at[6];
            let light = so_far.in_scatter[c] + through * piece.light;
            let roughness = width * fog_impl_roughness(extinction) / (1.0 + depth) +
                            piece.roughness / (0.1 + 0.5 * abs(light));
            let growth = pow(max(through * roughness / 3.922e-03, 1e-30), -0.2);
            attempt.growth = min(attempt.growth, min(growth, 8.0 / max(depth, 1e-6)));
            through *= dimming.through.at[6];
            attempt.segment.transmittance[c] = select(0.0, through, through > darkest);
            attempt.segment.in_scatter[c] = light;
        }
    }
    return attempt;
}`,
`fn fog_impl_marched_segment(sight: fog_impl_sight, start: f32, ray_length: f32) -> fog_segment {
    var foggy: array<fog_impl_span, 4>;
    for (var i: i32 = 0; i < 4; i++) {
        foggy[i] =
            fog_impl_foggy_span(fog_impl_layer_climb(sight, fog_impl_layer_in_row(5 + 4 * i)),
                                fog_impl_material_at(i).extinction);
    }`,
`    var segment: fog_segment = fog_segment(vec3f(1.0), vec3f(0.0));
    let leave = min(ray_length, 1e17);
    var t: f32 = start;
    var trusted: f32 = leave;
    for (var taken: i32 = 0; taken < 112; taken++) {
        let through =
            max(segment.transmittance.r, max(segment.transmittance.g, segment.transmittance.b));
        if t >= leave || through <= 0.0 {
            break;
        }
        let is_hurried = 4 * taken > 336;
        var is_in_fog: bool = false;
        var end: f32 = leave;
        for (var i: i32 = 0; i < 4; i++) {
            if fog_impl_is_within(foggy[i], t) {
                let layer = fog_impl_layer_in_row(5 + 4 * i);
                let x = layer.falloff * (layer.base - fog_impl_site_at(sight, t).height);
                end = fog_impl_profile_cut(end, fog_impl_layer_climb(sight, layer), x, t);
                is_in_fog = true;
            }
            end = fog_impl_span_cut(end, foggy[i], t);
        }
        if !is_in_fog {
            t = end;
            continue;
        }
        let is_forced = is_hurried || trusted < 1e-6 * t;
        end = select(min(end, t + max(trusted, 1e-6 * t)), end, is_hurried);`,
`        var stride: fog_impl_stride;
        for (var j: i32 = fog_impl_hidden_zero(sight); j < 7; j++) {
            let at = fog_impl_node(t, end, j);
            let volumes = fog_impl_mix(vec3f(0.0), vec3f(0.0), vec3f(0.0), vec3f(0.0));
            let fog = fog_impl_fog_at(sight, volumes, at);
            stride.balance[j] = fog.balance;
            stride.source[j] = fog.source;
        }
        let attempt = fog_impl_take_step(segment, stride, end - t);
        let next_width = 0.8 * attempt.growth * (end - t);
        if attempt.growth >= 1.0 || is_forced {
            segment = attempt.segment;
            trusted = select(next_width, max(trusted, next_width), attempt.growth > 2.0);
            t = end;
        } else {
            trusted = next_width;
        }
    }
    return segment;
}`,
`fn fog_impl_media_segment(sight: fog_impl_sight, start: f32, ray_length: f32) -> fog_segment {
    let layer = fog_impl_common_layer();
    if layer >= 0 {
        return fog_impl_layered_segment(sight, fog_impl_material_at(layer), start, ray_length);
    }
    return fog_impl_marched_segment(sight, start, ray_length);
}`,
`int fog_impl_common_layer() {
    int _found = 0;
    for (int _i = 0; _i < 4; _i++) {
        _found = fog_impl_layer_in_row(5 + 4 * _i).density > 0.0 ? _i : _found;
    }
    float _difference = 0.0;
    for (int _i = 0; _i < 4; _i++) {
        for (int _row = 1; _row < 4; _row++) {
            vec4 _gap = fog_numbers[5 + 4 * _i + _row] - fog_numbers[5 + 4 * _found + _row];
            _difference += fog_impl_layer_in_row(5 + 4 * _i).density > 0.0 ? dot(_gap, _gap) : 0.0;
        }
    }
    return _difference > 0.0 ? -1 : _found;
}`,
`float fog_impl_closing_length(float _gap, float _rate, float _span) {
    float _open_length = _gap < _rate * _span ? _gap / _rate : _span;
    return _gap > 0.0 ? _open_length : 0.0;
}`,
`float fog_impl_capped_optical_depth(float _density, float _falloff, float _base, float _height,
                                    float _slope, float _start, float _ray_length) {
    float _entry = clamp(_start, 0.0, FOG_LARGEST);
    float _reach = clamp(_ray_length, _entry, FOG_LARGEST);
    float _span = _reach - _entry;
    float _side = _falloff < 0.0 ? -1.0 : 1.0;
    float _thinning = _falloff * _slope;
    float _dense_end = _thinning < 0.0 ? _reach : _entry;
    float _deepest = _side * fog_impl_gap(_base, _height, _slope, _dense_end);
    float _full = fog_impl_closing_length(_deepest, abs(_slope), _span);
    float _peak =
        min(fog_impl_exp(_falloff * fog_impl_gap(_base, _height, _slope, _dense_end)), 1.0);
    float _fading = fog_impl_decay_length(abs(_thinning), _span - _full);
    float _optical_depth = _density * (_peak * _fading + _full);
    bool _has_fog = _density > 0.0 && _entry < _reach;
    return fog_impl_sky_limit(_optical_depth, _has_fog, _thinning, _ray_length);
}`,
`float fog_impl_ramp_optical_depth(float _density, float _falloff, float _base, float _height,
                                  float _slope, float _start, float _ray_length) {
    float _entry = clamp(_start, 0.0, FOG_LARGEST);
    float _reach = clamp(_ray_length, _entry, FOG_LARGEST);
    float _span = _reach - _entry;
    float _side = _falloff < 0.0 ? -1.0 : 1.0;
    float _thinning = _side * _slope;
    bool _thickens = _thinning < 0.0;
    float _dense_gap = fog_impl_gap(_base, _height, _slope, _thickens ? _reach : _entry);
    float _thin_gap = fog_impl_gap(_base, _height, _slope, _thickens ? _entry : _reach);
    float _foggy = fog_impl_closing_length(_side * _dense_gap, abs(_slope), _span);
    float _excess = _falloff * _dense_gap - 1.0;
    float _full = fog_impl_closing_length(_excess, abs(_falloff * _slope), _foggy);
    float _mean =
        0.5 * (clamp(_falloff * _dense_gap, 0.0, 1.0) + clamp(_falloff * _thin_gap, 0.0, 1.0));
    float _weight = (_foggy - _full) * _mean + _full;
    bool _has_fog = _density > 0.0 && _weight > 0.0;
    return fog_impl_sky_limit(_density * _weight, _has_fog, _thinning, _ray_length);
}`,
`float fog_impl_layer_optical_depth(fog_layer _layer, float _height, float _slope, float _start,
                                   float _ray_length) {
    float _density = _layer.density;
    float _falloff = _layer.falloff;
    float _base = _layer.base;
    if (_layer.profile == FOG_PROFILE_EXPONENTIAL) {
        return fog_impl_exponential_optical_depth(_density, _falloff, _base, _height, _slope,
                                                  _start, _ray_length);
    }
    if (_layer.profile == FOG_PROFILE_CAPPED) {
        return fog_impl_capped_optical_depth(_density, _falloff, _base, _height, _slope, _start,
                                             _ray_length);
    }
    if (_layer.profile == FOG_PROFILE_RAMP) {
        return fog_impl_ramp_optical_depth(_density, _falloff, _base, _height, _slope, _start,
                                           _ray_length);
    }
    return 0.0;
}`,
`fog_impl_level fog_impl_level_at(int _profile, float _x) {
    float _highest = _profile == FOG_PROFILE_CAPPED ? 0.0 : 35.0;
    return fog_impl_level(_x,
                          _profile == FOG_PROFILE_RAMP
                              ? clamp(_x, 0.0, 1.0)
                              : fog_impl_quick_exp(min(_x, _highest)));
}`,
`float fog_impl_level_column(int _profile, fog_impl_level _level) {
    if (_profile == FOG_PROFILE_RAMP) {
        return 0.5 * _level.factor * _level.factor + max(_level.x - 1.0, 0.0);
    }
    return _profile == FOG_PROFILE_CAPPED ? _level.factor + max(_level.x, 0.0) : _level.factor;
}`,
`float fog_rayleigh(float _cosine) {
    return 0.05968310365946075 * (1.0 + min(_cosine * _cosine, 1.0));
}`,
`float fog_impl_phase_of_turns(int _phase, float _anisotropy, float _ahead, float _behind) {
    if (_phase == FOG_PHASE_RAYLEIGH) {
        return fog_rayleigh(1.0 - _ahead);
    }
    return fog_impl_phase_lobe(_anisotropy, _anisotropy < 0.0 ? _behind : _ahead);
}`,
`fog_segment fog_impl_layered_segment(fog_impl_sight _sight, fog_layer_material _material,
                                     float _start, float _ray_length) {
    float _sun_slope = dot(_sight.up, _sight.sun);
    float _first_height = _sight.height + _sight.slope * _start;
    float _last_height = _sight.height + _sight.slope * clamp(_ray_length, _start, FOG_LARGEST);
    float _optical_depth = 0.0;
    float _first_shadow = 0.0;
    float _last_shadow = 0.0;
    for (int _i = 0; _i < 4; _i++) {
        fog_layer _layer = fog_impl_layer_in_row(5 + 4 * _i);
        _optical_depth +=
            fog_impl_layer_optical_depth(_layer, _sight.height, _sight.slope, _start, _ray_length);
        _first_shadow +=
            fog_impl_sun_depth(_layer, fog_impl_level_of(_layer, _first_height), _sun_slope);
        _last_shadow +=
            fog_impl_sun_depth(_layer, fog_impl_level_of(_layer, _last_height), _sun_slope);
    }
    vec3 _depths = min(_optical_depth, 1e30) * _material.extinction;
    vec3 _opacity = vec3(fog_opacity(_depths.r), fog_opacity(_depths.g), fog_opacity(_depths.b));
    vec3 _light = fog_numbers[1].xyz * _opacity;
    vec3 _sunlit = _opacity;
    if (fog_numbers[2].w > 0.5) {
        for (int _c = 0; _c < 3; _c++) {
            _sunlit[_c] =
                fog_impl_sun_in_scatter(_depths[_c], _first_shadow * _material.extinction[_c],
                                        _last_shadow * _material.extinction[_c], _sight.slope,
                                        _sun_slope);
        }
    }
    float _cosine = dot(_sight.direction, _sight.sun);
    _light += fog_numbers[3].xyz * _sunlit *
              fog_impl_phase(_material.phase, _material.anisotropy, _cosine);
    return fog_segment(exp(-_depths), _material.albedo * _light + _material.emission * _opacity);
}`,
`fog_impl_climb fog_impl_layer_climb(fog_impl_sight _sight, fog_layer _layer) {
    return fog_impl_climb(_layer, _layer.falloff * (_layer.base - _sight.height), _sight.slope,
                          0.0);
}`,
`fog_impl_span fog_impl_span_if(bool _holds, float _enter, float _leave) {
    return fog_impl_span(_holds ? _enter : FOG_LARGEST, _holds ? _leave : -FOG_LARGEST);
}`,
`fog_impl_span fog_impl_denser_than(fog_impl_climb _climb, float _x) {
    float _thinning = _climb.layer.falloff * _climb.slope;
    float _crossing = (_climb.x - _x) / (_thinning == 0.0 ? 1.0 : _thinning);
    return fog_impl_span_if(_thinning != 0.0 || _climb.x > _x, _thinning < 0.0 ? _crossing : 0.0,
                            _thinning > 0.0 ? _crossing : FOG_LARGEST);
}`,
`fog_impl_span fog_impl_foggy_span(fog_impl_climb _climb, vec3 _extinction) {
    float _rate = abs(_climb.layer.falloff * _climb.slope);
    float _density =
        abs(_climb.layer.density) * max(_extinction.r, max(_extinction.g, _extinction.b));
    float _faint = log(clamp(1e-5 * _rate / max(_density, 1.0 / 1e30), 1.0 / 1e30, 0.1));
    fog_impl_span _span =
        fog_impl_denser_than(_climb, _climb.layer.profile == FOG_PROFILE_RAMP ? 0.0 : _faint);
    return fog_impl_span_if(_density > 0.0, _span.enter, _span.leave);
}`,
`bool fog_impl_is_within(fog_impl_span _span, float _t) {
    return _span.enter <= _t && _t < _span.leave;
}`,
`fog_impl_site fog_impl_site_at(fog_impl_sight _sight, float _t) {
    vec3 _position = _sight.origin + _t * _sight.direction;
    return fog_impl_site(_position, _sight.up, _sight.height + _sight.slope * _t);
}`,
`float fog_impl_wide_sooner(float _end, float _cut, float _t) {
    return _t < _cut ? min(_cut, _end) : _end;
}`,
`float fog_impl_span_cut(float _end, fog_impl_span _span, float _t) {
    return fog_impl_wide_sooner(fog_impl_wide_sooner(_end, _span.enter, _t), _span.leave, _t);
}`,
`float fog_impl_profile_cut(float _end, fog_impl_climb _climb, float _x, float _t) {
    if (_climb.layer.profile == FOG_PROFILE_RAMP) {
        return fog_impl_span_cut(_end, fog_impl_denser_than(_climb, 1.0), _t);
    }
    float _highest = _climb.layer.profile == FOG_PROFILE_CAPPED ? 0.0 : 35.0;
    float _cut = fog_impl_span_cut(_end, fog_impl_denser_than(_climb, min(_x + 7.0, _highest)), _t);
    return fog_impl_span_cut(_cut, fog_impl_denser_than(_climb, min(_x, _highest) - 7.0), _t);
}`,
`int fog_impl_hidden_zero(fog_impl_sight _sight) {
    return _sight.direction.x > 2.0 ? 1 : 0;
}`,
`float fog_impl_node(float _t, float _end, int _j) {
    return _t + (_end - _t) * clamp(fog_impl_lobatto_nodes[_j], 0.001, 0.999);
}`,
`fog_impl_mix fog_impl_mix_in(fog_impl_mix _sums, vec3 _extinction, vec3 _albedo, vec3 _emission) {
    vec3 _positive = max(_extinction, vec3(0.0));
    return fog_impl_mix(_sums.balance + _extinction, _sums.positive + _positive,
                        _sums.scattering + _positive * _albedo,
                        _sums.emission + _positive * _emission);
}`,
`float fog_impl_shadow_depth(fog_layer _layer, fog_impl_site _site, fog_impl_level _level,
                            float _slope, float _reach) {
    return fog_impl_sun_depth(_layer, _level, _slope);
}`,
`vec3 fog_impl_scattered(fog_impl_site _site, vec3 _of_volumes, vec3 _toward, float _cosine,
                        float _reach) {
    vec3 _turned = vec3(0.0);
    vec3 _shadow = vec3(0.0);
    for (int _i = 0; _i < 4; _i++) {
        fog_layer _layer = fog_impl_layer_in_row(5 + 4 * _i);
        fog_layer_material _material = fog_impl_material_at(_i);
        fog_impl_level _level = fog_impl_level_of(_layer, _site.height);
        float _phase = fog_impl_phase(_material.phase, _material.anisotropy, _cosine);
        _turned +=
            _layer.density * _level.factor * _phase * _material.extinction * _material.albedo;
        if (fog_numbers[2].w > 0.5) {
            _shadow += _material.extinction *
                       fog_impl_shadow_depth(_layer, _site, _level, dot(_site.up, _toward), _reach);
        }
    }
    return _turned * exp(-_shadow);
}`,
`fog_impl_glowing fog_impl_fog_at(fog_impl_sight _sight, fog_impl_mix _volumes, float _t) {
    fog_impl_site _site = fog_impl_site_at(_sight, _t);
    fog_impl_mix _sums = _volumes;
    for (int _i = 0; _i < 4; _i++) {
        fog_layer _layer = fog_impl_layer_in_row(5 + 4 * _i);
        fog_layer_material _material = fog_impl_material_at(_i);
        float _density = _layer.density * fog_impl_level_of(_layer, _site.height).factor;
        _sums = fog_impl_mix_in(_sums, _density * _material.extinction, _material.albedo,
                                _material.emission);
    }
    vec3 _light = _sums.scattering * fog_numbers[1].xyz;
    float _cosine = dot(_sight.direction, _sight.sun);
    _light += fog_numbers[3].xyz *
              fog_impl_scattered(_site, _volumes.scattering, _sight.sun, _cosine, FOG_INFINITY);
    return fog_impl_glowing(_sums.balance, _light + _sums.emission);
}`,
`float fog_impl_integral_to(fog_impl_samples _f, int _node) {
    int _row = 7 * (_node - 1);
    float _even = fog_impl_lobatto_weights[_row] * _f.at[0];
    float _odd = fog_impl_lobatto_weights[_row + 1] * _f.at[1];
    _even = fog_impl_lobatto_weights[_row + 2] * _f.at[2] + _even;
    _odd = fog_impl_lobatto_weights[_row + 3] * _f.at[3] + _odd;
    _even = fog_impl_lobatto_weights[_row + 4] * _f.at[4] + _even;
    _odd = fog_impl_lobatto_weights[_row + 5] * _f.at[5] + _odd;
    return fog_impl_lobatto_weights[_row + 6] * _f.at[6] + _even + _odd;
}`,
`fog_impl_dimming fog_impl_piece_dimming(fog_impl_samples _extinction, float _width) {
    fog_impl_dimming _dimming;
    _dimming.depth.at[0] = 0.0;
    _dimming.through.at[0] = 1.0;
    for (int _j = 1; _j < 7; _j++) {
        _dimming.depth.at[_j] = max(_width * fog_impl_integral_to(_extinction, _j), 0.0);
        _dimming.through.at[_j] = fog_impl_quick_exp(-_dimming.depth.at[_j]);
    }
    return _dimming;
}`,
`fog_impl_moments fog_impl_moments_of(fog_impl_samples _f) {
    int _row = 7 * (6 - 1);
    float _ends = _f.at[6] + _f.at[0];
    float _outer = _f.at[5] + _f.at[1];
    float _inner = _f.at[4] + _f.at[2];
    fog_impl_moments _m =
        fog_impl_moments(fog_impl_lobatto_weights[_row + 3] * _f.at[3],
                         0.2619047619 * (_f.at[6] - _f.at[0]), -0.4571428571 * _f.at[3]);
    _m.sum = fog_impl_lobatto_weights[_row] * _ends + _m.sum;
    _m.sum = fog_impl_lobatto_weights[_row + 1] * _outer + _m.sum;
    _m.sum = fog_impl_lobatto_weights[_row + 2] * _inner + _m.sum;
    _m.odd = -0.5242660652 * (_f.at[5] - _f.at[1]) + _m.odd;
    _m.odd = 0.3697427738 * (_f.at[4] - _f.at[2]) + _m.odd;
    _m.even = 0.1428571429 * _ends + _m.even;
    _m.even = -0.3444411918 * _outer + _m.even;
    _m.even = 0.4301554775 * _inner + _m.even;
    return _m;
}`,
`fog_impl_moments fog_impl_product_moments(fog_impl_samples _f, fog_impl_samples _g) {
    fog_impl_samples _product;
    for (int _j = 0; _j < 7; _j++) {
        _product.at[_j] = _f.at[_j] * _g.at[_j];
    }
    return fog_impl_moments_of(_product);
}`,
`float fog_impl_opacity_from(float _optical_depth, float _through) {
    float _bend = _optical_depth * (1.0 / 6.0) - 0.5;
    return _optical_depth < 0.03
               ? _optical_depth * _optical_depth * _bend + _optical_depth
               : 1.0 - _through;
}`,
`float fog_impl_piece_opacity(fog_impl_dimming _dimming) {
    return fog_impl_opacity_from(_dimming.depth.at[6], _dimming.through.at[6]);
}`,
`fog_impl_moments fog_impl_moments_add(fog_impl_moments _a, float _factor, fog_impl_moments _b) {
    return fog_impl_moments(_factor * _b.sum + _a.sum, _factor * _b.odd + _a.odd,
                            _factor * _b.even + _a.even);
}`,
`float fog_impl_moments_roughness(fog_impl_moments _m) {
    return abs(_m.odd) + abs(_m.even);
}`,
`fog_impl_piece_light fog_impl_light_of_moments(fog_impl_moments _lost, fog_impl_moments _seen,
                                               float _opacity, float _width, float _brightest) {
    float _color = min(_seen.sum / (_lost.sum + 1.0 / 1e30), _brightest);
    fog_impl_moments _rest = fog_impl_moments_add(_seen, -_color, _lost);
    return fog_impl_piece_light(_color * _opacity + _width * _rest.sum, _color,
                                _width * fog_impl_moments_roughness(_rest));
}`,
`fog_impl_piece_light fog_impl_piece_in_scatter(fog_impl_samples _extinction,
                                               fog_impl_samples _source, fog_impl_dimming _dimming,
                                               float _width, float _brightest) {
    return fog_impl_light_of_moments(fog_impl_product_moments(_extinction, _dimming.through),
                                     fog_impl_product_moments(_source, _dimming.through),
                                     fog_impl_piece_opacity(_dimming), _width, _brightest);
}`,
`float fog_impl_roughness(fog_impl_samples _f) {
    return fog_impl_moments_roughness(fog_impl_moments_of(_f));
}`,
`fog_impl_attempt fog_impl_take_step(fog_segment _so_far, fog_impl_stride _stride, float _width) {
    float _darkest = 1e-5;
    fog_impl_attempt _attempt = fog_impl_attempt(_so_far, 1e6);
    for (int _c = 0; _c < 3; _c++) {
        fog_impl_samples _extinction;
        fog_impl_samples _source;
        for (int _j = 0; _j < 7; _j++) {
            _extinction.at[_j] = max(_stride.balance[_j][_c], 0.0);
            _source.at[_j] = _stride.source[_j][_c];
        }
        fog_impl_dimming _dimming = fog_impl_piece_dimming(_extinction, _width);
        fog_impl_piece_light _piece =
            fog_impl_piece_in_scatter(_extinction, _source, _dimming, _width, 1e3);
        float _through = _so_far.transmittance[_c];
        if (_through > 0.0) {
            float _depth = _dimming.depth.at[6];
            float _light = _so_far.in_scatter[_c] + _through * _piece.light;
            float _roughness = _width * fog_impl_roughness(_extinction) / (1.0 + _depth) +
                               _piece.roughness / (0.1 + 0.5 * abs(_light));
            float _growth = pow(max(_through * _roughness / 3.922e-03, 1.0 / 1e30), -0.2);
            _attempt.growth = min(_attempt.growth, min(_growth, 8.0 / max(_depth, 1e-6)));
            _through *= _dimming.through.at[6];
            _attempt.segment.transmittance[_c] = _through > _darkest ? _through : 0.0;
            _attempt.segment.in_scatter[_c] = _light;
        }
    }
    return _attempt;
}`,
`fog_segment fog_impl_marched_segment(fog_impl_sight _sight, float _start, float _ray_length) {
    fog_impl_span _foggy[4];
    for (int _i = 0; _i < 4; _i++) {
        _foggy[_i] =
            fog_impl_foggy_span(fog_impl_layer_climb(_sight, fog_impl_layer_in_row(5 + 4 * _i)),
                                fog_impl_material_at(_i).extinction);
    }`,
`    fog_segment _segment = fog_segment(vec3(1.0), vec3(0.0));
    float _leave = min(_ray_length, 1e17);
    float _t = _start;
    float _trusted = _leave;
    for (int _taken = 0; _taken < 112; _taken++) {
        float _through =
            max(_segment.transmittance.r, max(_segment.transmittance.g, _segment.transmittance.b));
        if (_t >= _leave || _through <= 0.0) {
            break;
        }
        bool _is_hurried = 4 * _taken > 336;
        bool _is_in_fog = false;
        float _end = _leave;
        for (int _i = 0; _i < 4; _i++) {
            if (fog_impl_is_within(_foggy[_i], _t)) {
                fog_layer _layer = fog_impl_layer_in_row(5 + 4 * _i);
                float _x = _layer.falloff * (_layer.base - fog_impl_site_at(_sight, _t).height);
                _end = fog_impl_profile_cut(_end, fog_impl_layer_climb(_sight, _layer), _x, _t);
                _is_in_fog = true;
            }
            _end = fog_impl_span_cut(_end, _foggy[_i], _t);
        }
        if (!_is_in_fog) {
            _t = _end;
            continue;
        }
        bool _is_forced = _is_hurried || _trusted < 1e-6 * _t;
        _end = _is_hurried ? _end : min(_end, _t + max(_trusted, 1e-6 * _t));`,
`        fog_impl_stride _stride;
        for (int _j = fog_impl_hidden_zero(_sight); _j < 7; _j++) {
            float _at = fog_impl_node(_t, _end, _j);
            fog_impl_mix _volumes = fog_impl_mix(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
            fog_impl_glowing _fog = fog_impl_fog_at(_sight, _volumes, _at);
            _stride.balance[_j] = _fog.balance;
            _stride.source[_j] = _fog.source;
        }
        fog_impl_attempt _attempt = fog_impl_take_step(_segment, _stride, _end - _t);
        float _next_width = 0.8 * _attempt.growth * (_end - _t);
        if (_attempt.growth >= 1.0 || _is_forced) {
            _segment = _attempt.segment;
            _trusted = _attempt.growth > 2.0 ? max(_trusted, _next_width) : _next_width;
            _t = _end;
        } else {
            _trusted = _next_width;
        }
    }
    return _segment;
}`,
`fog_segment fog_impl_media_segment(fog_impl_sight _sight, float _start, float _ray_length) {
    int _layer = fog_impl_common_layer();
    if (_layer >= 0) {
        return fog_impl_layered_segment(_sight, fog_impl_material_at(_layer), _start, _ray_length);
    }
    return fog_impl_marched_segment(_sight, _start, _ray_length);
}`,
`uniform vec4 fog_numbers[33];`,
`struct fog_impl_lamp {
    vec3 position;
    vec3 intensity;
    vec3 axis;
    float radius;
    float versine;
    float inner_versine;
};`,
`fog_impl_lamp fog_impl_lamp_at(int i) {
    int at = 21 + 3 * i;
    return fog_impl_lamp(fog_numbers[at].xyz, fog_numbers[at + 1].xyz,
                         normalize(fog_numbers[at + 2].xyz), fog_numbers[at].w,
                         1.0 - fog_numbers[at + 1].w, 1.0 - fog_numbers[at + 2].w);
}`,
`struct fog_impl_path {
    vec3 origin;
    vec3 direction;
};`,
`struct fog_impl_wide_flyby {
    vec3 side;
    float closest;
    float miss;
};`,
`fog_impl_wide_flyby fog_impl_wide_flyby_of(vec3 offset, vec3 direction, float radius) {
    fog_impl_path back = fog_impl_path(offset, direction);
    float closest = dot(offset, direction);
    vec3 side = back.origin + -closest * back.direction;
    float miss = sqrt(radius * radius + dot(side, side));
    return fog_impl_wide_flyby(side, closest, max(miss, abs(closest) * 1e-7 + 1e-9));
}`,
`float fog_impl_flyby_distance(fog_impl_wide_flyby flyby, float t) {
    float past = t - flyby.closest;
    return sqrt(past * past + flyby.miss * flyby.miss);
}`,
`vec3 fog_impl_triple_cross(vec3 a, vec3 b) {
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}`,
`fog_impl_span fog_impl_spot_crossings(vec3 side, vec3 direction, vec3 axis, float versine) {
    float miss = sqrt(dot(side, side)) + 1e-30;
    vec3 normal = fog_impl_triple_cross(side, direction);
    float across = dot(axis, side) / miss;
    float along = dot(axis, direction);
    float aside = dot(axis, normal) / miss;
    float cosine = 1.0 - versine;
    float room = versine * (2.0 - versine) - aside * aside;
    float sine = sqrt(max(room, 0.0));
    float first = across * cosine + along * sine;
    float last = across * cosine - along * sine;
    bool meets = room > 0.0;
    return fog_impl_span(meets && first > 0.0
                             ? miss * (along * cosine - across * sine) / first
                             : -FOG_LARGEST,
                         meets && last > 0.0
                             ? miss * (along * cosine + across * sine) / last
                             : FOG_LARGEST);
}`,
`float fog_impl_lamp_cut(float end, fog_impl_sight sight, fog_impl_lamp lamp, float t) {
    fog_impl_wide_flyby flyby =
        fog_impl_wide_flyby_of(lamp.position - sight.origin, sight.direction, lamp.radius);
    float stride = 2.76 * (t - flyby.closest) + 3.63 * fog_impl_flyby_distance(flyby, t);
    float cut = fog_impl_wide_sooner(end, t + stride, t);
    for (int i = 0; i < 2; i++) {
        fog_impl_span cone = fog_impl_spot_crossings(-flyby.side, sight.direction, lamp.axis,
                                                     i == 0 ? lamp.versine : lamp.inner_versine);
        cone.enter += flyby.closest;
        cone.leave += flyby.closest;
        cut = fog_impl_span_cut(cut, cone, t);
    }
    return cut;
}`,
`float fog_impl_mean_factor(int profile, fog_impl_level a, fog_impl_level b) {
    float knee = profile == FOG_PROFILE_RAMP ? 1.0 : 0.0;
    float whole = b.x - a.x;
    float full = profile == FOG_PROFILE_EXPONENTIAL ? 0.0 : max(b.x, knee) - max(a.x, knee);
    float change = b.factor - a.factor;
    float middle = 0.5 * (a.factor + b.factor);
    if (profile == FOG_PROFILE_RAMP) {
        return abs(whole) > 0.0 ? (change * middle + full) / whole : middle;
    }
    float curved = profile == FOG_PROFILE_EXPONENTIAL ? whole : whole - full;
    float series = curved * curved * (-1.0 / 12.0 * middle) + middle;
    bool is_close = abs(curved) < 0.1;
    if (profile == FOG_PROFILE_EXPONENTIAL) {
        return is_close ? series : change / whole;
    }
    return abs(full) > 0.0
               ? ((is_close ? series * curved : change) + full) / whole
               : (is_close ? series : change / whole);
}`,
`float fog_impl_shadow_depth(fog_layer layer, fog_impl_site site, fog_impl_level level, float slope,
                            float reach) {
    if (reach > FOG_LARGEST) {
        return fog_impl_sun_depth(layer, level, slope);
    }
    fog_impl_level at_light = fog_impl_level_of(layer, site.height + slope * reach);
    return layer.density * reach * fog_impl_mean_factor(layer.profile, level, at_light);
}`,
`float fog_soft_edge(float signed_distance, float width) {
    float hard = signed_distance > 0.0 ? 0.0 : 1.0;
    float inset = width > 0.0 ? clamp(-signed_distance / width, 0.0, 1.0) : hard;
    return inset * inset * (3.0 - 2.0 * inset);
}`,
`float fog_impl_spot_factor(vec3 offset, vec3 axis, float inner_versine, float versine) {
    float nearness = 1.0 / (sqrt(dot(offset, offset)) + 1e-30);
    vec3 turn = vec3(offset.x * nearness - axis.x, offset.y * nearness - axis.y,
                     offset.z * nearness - axis.z);
    return fog_soft_edge(0.5 * dot(turn, turn) - versine, versine - inner_versine);
}`,
`vec3 fog_impl_lamplight(fog_impl_sight sight, fog_impl_site site, vec3 of_volumes,
                        fog_impl_lamp lamp, float t) {
    fog_impl_wide_flyby flyby =
        fog_impl_wide_flyby_of(lamp.position - sight.origin, sight.direction, lamp.radius);
    vec3 offset = flyby.side + (flyby.closest - t) * sight.direction;
    float reach = min(fog_impl_flyby_distance(flyby, t), FOG_LARGEST);
    vec3 irradiance = lamp.intensity / (reach * reach);
    if (lamp.versine < 2.0) {
        irradiance *= fog_impl_spot_factor(-offset, lamp.axis, lamp.inner_versine, lamp.versine);
    }
    float cosine = (flyby.closest - t) / reach;
    return irradiance * fog_impl_scattered(site, of_volumes, offset / reach, cosine, reach);
}`,
`fog_impl_glowing fog_impl_fog_at(fog_impl_sight sight, fog_impl_mix volumes, float t) {
    fog_impl_site site = fog_impl_site_at(sight, t);
    fog_impl_mix sums = volumes;
    for (int i = 0; i < 4; i++) {
        fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
        fog_layer_material material = fog_impl_material_at(i);
        float density = layer.density * fog_impl_level_of(layer, site.height).factor;
        sums = fog_impl_mix_in(sums, density * material.extinction, material.albedo,
                               material.emission);
    }
    vec3 light = sums.scattering * fog_numbers[1].xyz;
    float cosine = dot(sight.direction, sight.sun);
    light += fog_numbers[3].xyz *
             fog_impl_scattered(site, volumes.scattering, sight.sun, cosine, FOG_INFINITY);
    for (int i = 0; i < 4; i++) {
        light += fog_impl_lamplight(sight, site, volumes.scattering, fog_impl_lamp_at(i), t);
    }
    return fog_impl_glowing(sums.balance, light + sums.emission);
}`,
`fog_impl_attempt fog_impl_take_step(fog_segment so_far, fog_impl_stride stride, float width) {
    float darkest = 1e-11;
    fog_impl_attempt attempt = fog_impl_attempt(so_far, 1e6);
    for (int c = 0; c < 3; c++) {
        fog_impl_samples extinction;
        fog_impl_samples source;
        for (int j = 0; j < 7; j++) {
            extinction.at[j] = max(stride.balance[j][c], 0.0);
            source.at[j] = stride.source[j][c];
        }
        fog_impl_dimming dimming = fog_impl_piece_dimming(extinction, width);
        fog_impl_piece_light piece =
            fog_impl_piece_in_scatter(extinction, source, dimming, width, 1e3);
        float through = so_far.transmittance[c];
        if (through > 0.0) {
            float depth = dimming.depth.at[6];
            float light = so_far.in_scatter[c] + through * piece.light;
            float roughness = width * fog_impl_roughness(extinction) / (1.0 + depth) +
                              piece.roughness / (0.1 + 0.5 * abs(light));
            float growth = pow(max(through * roughness / 3.922e-03, 1e-30), -0.2);
            attempt.growth = min(attempt.growth, min(growth, 8.0 / max(depth, 1e-6)));
            through *= dimming.through.at[6];
            attempt.segment.transmittance[c] = through > darkest ? through : 0.0;
            attempt.segment.in_scatter[c] = light;
        }
    }
    return attempt;
}`,
`    fog_segment segment = fog_segment(vec3(1.0), vec3(0.0));
    float leave = min(ray_length, 1e17);
    float t = start;
    float trusted = leave;
    for (int taken = 0; taken < 176; taken++) {
        float through =
            max(segment.transmittance.r, max(segment.transmittance.g, segment.transmittance.b));
        if (t >= leave || through <= 0.0) {
            break;
        }
        bool is_hurried = 4 * taken > 528;
        bool is_in_fog = false;
        float end = leave;
        for (int i = 0; i < 4; i++) {
            if (fog_impl_is_within(foggy[i], t)) {
                fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
                float x = layer.falloff * (layer.base - fog_impl_site_at(sight, t).height);
                end = fog_impl_profile_cut(end, fog_impl_layer_climb(sight, layer), x, t);
                is_in_fog = true;
            }
            end = fog_impl_span_cut(end, foggy[i], t);
        }
        if (!is_in_fog) {
            t = end;
            continue;
        }
        for (int i = 0; i < 4; i++) {
            end = fog_impl_lamp_cut(end, sight, fog_impl_lamp_at(i), t);
        }
        bool is_forced = is_hurried || trusted < 1e-6 * t;
        end = is_hurried ? end : min(end, t + max(trusted, 1e-6 * t));`,
`fog_segment fog_impl_media_segment(fog_impl_sight sight, float start, float ray_length) {
    return fog_impl_marched_segment(sight, start, ray_length);
}`,
`cbuffer fog_uniforms { float4 fog_numbers[33]; };`,
`struct fog_impl_lamp {
    float3 position;
    float3 intensity;
    float3 axis;
    float radius;
    float versine;
    float inner_versine;
};`,
`fog_impl_lamp fog_impl_lamp_at(int i) {
    const int at = 21 + 3 * i;
    const fog_impl_lamp built =
        {fog_numbers[at].xyz, fog_numbers[at + 1].xyz, normalize(fog_numbers[at + 2].xyz),
         fog_numbers[at].w, 1.0 - fog_numbers[at + 1].w, 1.0 - fog_numbers[at + 2].w};
    return built;
}`,
`struct fog_impl_path {
    float3 origin;
    float3 direction;
};`,
`struct fog_impl_wide_flyby {
    float3 side;
    float closest;
    float miss;
};`,
`fog_impl_wide_flyby fog_impl_wide_flyby_of(float3 offset, float3 direction, float radius) {
    const fog_impl_path back = {offset, direction};
    const float closest = dot(offset, direction);
    const float3 side = back.origin + -closest * back.direction;
    const float miss = sqrt(radius * radius + dot(side, side));
    const fog_impl_wide_flyby built = {side, closest, max(miss, abs(closest) * 1e-7 + 1e-9)};
    return built;
}`,
`float fog_impl_flyby_distance(fog_impl_wide_flyby flyby, float t) {
    const float past = t - flyby.closest;
    return sqrt(past * past + flyby.miss * flyby.miss);
}`,
`float3 fog_impl_triple_cross(float3 a, float3 b) {
    return float3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}`,
`fog_impl_span fog_impl_spot_crossings(float3 side, float3 direction, float3 axis, float versine) {
    const float miss = sqrt(dot(side, side)) + 1e-30;
    const float3 normal = fog_impl_triple_cross(side, direction);
    const float across = dot(axis, side) / miss;
    const float along = dot(axis, direction);
    const float aside = dot(axis, normal) / miss;
    const float cosine = 1.0 - versine;
    const float room = versine * (2.0 - versine) - aside * aside;
    const float sine = sqrt(max(room, 0.0));
    const float first = across * cosine + along * sine;
    const float last = across * cosine - along * sine;
    const bool meets = room > 0.0;
    const fog_impl_span built =
        {meets && first > 0.0 ? miss * (along * cosine - across * sine) / first : -FOG_LARGEST,
         meets && last > 0.0 ? miss * (along * cosine + across * sine) / last : FOG_LARGEST};
    return built;
}`,
`float fog_impl_lamp_cut(float end, fog_impl_sight sight, fog_impl_lamp lamp, float t) {
    const fog_impl_wide_flyby flyby =
        fog_impl_wide_flyby_of(lamp.position - sight.origin, sight.direction, lamp.radius);
    const float stride = 2.76 * (t - flyby.closest) + 3.63 * fog_impl_flyby_distance(flyby, t);
    float cut = fog_impl_wide_sooner(end, t + stride, t);
    for (int i = 0; i < 2; i++) {
        fog_impl_span cone = fog_impl_spot_crossings(-flyby.side, sight.direction, lamp.axis,
                                                     i == 0 ? lamp.versine : lamp.inner_versine);
        cone.enter += flyby.closest;
        cone.leave += flyby.closest;
        cut = fog_impl_span_cut(cut, cone, t);
    }
    return cut;
}`,
`float fog_impl_mean_factor(int profile, fog_impl_level a, fog_impl_level b) {
    const float knee = profile == FOG_PROFILE_RAMP ? 1.0 : 0.0;
    const float whole = b.x - a.x;
    const float full = profile == FOG_PROFILE_EXPONENTIAL ? 0.0 : max(b.x, knee) - max(a.x, knee);
    const float change = b.factor - a.factor;
    const float middle = 0.5 * (a.factor + b.factor);
    if (profile == FOG_PROFILE_RAMP) {
        return abs(whole) > 0.0 ? (change * middle + full) / whole : middle;
    }
    const float curved = profile == FOG_PROFILE_EXPONENTIAL ? whole : whole - full;
    const float series = curved * curved * (-1.0 / 12.0 * middle) + middle;
    const bool is_close = abs(curved) < 0.1;
    if (profile == FOG_PROFILE_EXPONENTIAL) {
        return is_close ? series : change / whole;
    }
    return abs(full) > 0.0
               ? ((is_close ? series * curved : change) + full) / whole
               : (is_close ? series : change / whole);
}`,
`float fog_impl_shadow_depth(fog_layer layer, fog_impl_site site, fog_impl_level level, float slope,
                            float reach) {
    if (reach > FOG_LARGEST) {
        return fog_impl_sun_depth(layer, level, slope);
    }
    const fog_impl_level at_light = fog_impl_level_of(layer, site.height + slope * reach);
    return layer.density * reach * fog_impl_mean_factor(layer.profile, level, at_light);
}`,
`float fog_soft_edge(float signed_distance, float width) {
    const float hard = signed_distance > 0.0 ? 0.0 : 1.0;
    const float inset = width > 0.0 ? clamp(-signed_distance / width, 0.0, 1.0) : hard;
    return inset * inset * (3.0 - 2.0 * inset);
}`,
`float fog_impl_spot_factor(float3 offset, float3 axis, float inner_versine, float versine) {
    const float nearness = 1.0 / (sqrt(dot(offset, offset)) + 1e-30);
    const float3 turn = float3(offset.x * nearness - axis.x, offset.y * nearness - axis.y,
                               offset.z * nearness - axis.z);
    return fog_soft_edge(0.5 * dot(turn, turn) - versine, versine - inner_versine);
}`,
`float3 fog_impl_lamplight(fog_impl_sight sight, fog_impl_site site, float3 of_volumes,
                          fog_impl_lamp lamp, float t) {
    const fog_impl_wide_flyby flyby =
        fog_impl_wide_flyby_of(lamp.position - sight.origin, sight.direction, lamp.radius);
    const float3 offset = flyby.side + (flyby.closest - t) * sight.direction;
    const float reach = min(fog_impl_flyby_distance(flyby, t), FOG_LARGEST);
    float3 irradiance = lamp.intensity / (reach * reach);
    if (lamp.versine < 2.0) {
        irradiance *= fog_impl_spot_factor(-offset, lamp.axis, lamp.inner_versine, lamp.versine);
    }
    const float cosine = (flyby.closest - t) / reach;
    return irradiance * fog_impl_scattered(site, of_volumes, offset / reach, cosine, reach);
}`,
`fog_impl_glowing fog_impl_fog_at(fog_impl_sight sight, fog_impl_mix volumes, float t) {
    const fog_impl_site site = fog_impl_site_at(sight, t);
    fog_impl_mix sums = volumes;
    for (int i = 0; i < 4; i++) {
        const fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
        const fog_layer_material material = fog_impl_material_at(i);
        const float density = layer.density * fog_impl_level_of(layer, site.height).factor;
        sums = fog_impl_mix_in(sums, density * material.extinction, material.albedo,
                               material.emission);
    }
    float3 light = sums.scattering * fog_numbers[1].xyz;
    const float cosine = dot(sight.direction, sight.sun);
    light += fog_numbers[3].xyz *
             fog_impl_scattered(site, volumes.scattering, sight.sun, cosine, FOG_INFINITY);
    for (int i = 0; i < 4; i++) {
        light += fog_impl_lamplight(sight, site, volumes.scattering, fog_impl_lamp_at(i), t);
    }
    const fog_impl_glowing built = {sums.balance, light + sums.emission};
    return built;
}`,
`fog_impl_attempt fog_impl_take_step(fog_segment so_far, fog_impl_stride stride, float width) {
    const float darkest = 1e-11;
    fog_impl_attempt attempt = {so_far, 1e6};
    for (int c = 0; c < 3; c++) {
        fog_impl_samples extinction;
        fog_impl_samples source;
        for (int j = 0; j < 7; j++) {
            extinction.at[j] = max(stride.balance[j][c], 0.0);
            source.at[j] = stride.source[j][c];
        }
        const fog_impl_dimming dimming = fog_impl_piece_dimming(extinction, width);
        const fog_impl_piece_light piece =
            fog_impl_piece_in_scatter(extinction, source, dimming, width, 1e3);
        float through = so_far.transmittance[c];
        if (through > 0.0) {
            const float depth = dimming.depth.at[6];
            const float light = so_far.in_scatter[c] + through * piece.light;
            const float roughness = width * fog_impl_roughness(extinction) / (1.0 + depth) +
                                    piece.roughness / (0.1 + 0.5 * abs(light));
            const float growth = pow(max(through * roughness / 3.922e-03, 1e-30), -0.2);
            attempt.growth = min(attempt.growth, min(growth, 8.0 / max(depth, 1e-6)));
            through *= dimming.through.at[6];
            attempt.segment.transmittance[c] = through > darkest ? through : 0.0;
            attempt.segment.in_scatter[c] = light;
        }
    }
    return attempt;
}`,
`    fog_segment segment = {(float3)(1.0), (float3)(0.0)};
    const float leave = min(ray_length, 1e17);
    float t = start;
    float trusted = leave;
    for (int taken = 0; taken < 176; taken++) {
        const float through =
            max(segment.transmittance.r, max(segment.transmittance.g, segment.transmittance.b));
        if (t >= leave || through <= 0.0) {
            break;
        }
        const bool is_hurried = 4 * taken > 528;
        bool is_in_fog = false;
        float end = leave;
        for (int i = 0; i < 4; i++) {
            if (fog_impl_is_within(foggy[i], t)) {
                const fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
                const float x = layer.falloff * (layer.base - fog_impl_site_at(sight, t).height);
                end = fog_impl_profile_cut(end, fog_impl_layer_climb(sight, layer), x, t);
                is_in_fog = true;
            }
            end = fog_impl_span_cut(end, foggy[i], t);
        }
        if (!is_in_fog) {
            t = end;
            continue;
        }
        for (int i = 0; i < 4; i++) {
            end = fog_impl_lamp_cut(end, sight, fog_impl_lamp_at(i), t);
        }
        const bool is_forced = is_hurried || trusted < 1e-6 * t;
        end = is_hurried ? end : min(end, t + max(trusted, 1e-6 * t));`,
`@group(0) @binding(0) var<uniform> fog_numbers: array<vec4f, 33>;`,
`struct fog_impl_lamp {
    position: vec3f,
    intensity: vec3f,
    axis: vec3f,
    radius: f32,
    versine: f32,
    inner_versine: f32,
}`,
`fn fog_impl_lamp_at(i: i32) -> fog_impl_lamp {
    let at = 21 + 3 * i;
    return fog_impl_lamp(fog_numbers[at].xyz, fog_numbers[at + 1].xyz,
                         normalize(fog_numbers[at + 2].xyz), fog_numbers[at].w,
                         1.0 - fog_numbers[at + 1].w, 1.0 - fog_numbers[at + 2].w);
}`,
`struct fog_impl_path {
    origin: vec3f,
    direction: vec3f,
}`,
`struct fog_impl_wide_flyby {
    side: vec3f,
    closest: f32,
    miss: f32,
}`,
`fn fog_impl_wide_flyby_of(offset: vec3f, direction: vec3f, radius: f32) -> fog_impl_wide_flyby {
    let back = fog_impl_path(offset, direction);
    let closest = dot(offset, direction);
    let side = back.origin + -closest * back.direction;
    let miss = sqrt(radius * radius + dot(side, side));
    return fog_impl_wide_flyby(side, closest, max(miss, abs(closest) * 1e-7 + 1e-9));
}`,
`fn fog_impl_flyby_distance(flyby: fog_impl_wide_flyby, t: f32) -> f32 {
    let past = t - flyby.closest;
    return sqrt(past * past + flyby.miss * flyby.miss);
}`,
`fn fog_impl_triple_cross(a: vec3f, b: vec3f) -> vec3f {
    return vec3f(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}`,
`fn fog_impl_spot_crossings(side: vec3f, direction: vec3f, axis: vec3f,
                           versine: f32) -> fog_impl_span {
    let miss = sqrt(dot(side, side)) + 1e-30;
    let normal = fog_impl_triple_cross(side, direction);
    let across = dot(axis, side) / miss;
    let along = dot(axis, direction);
    let aside = dot(axis, normal) / miss;
    let cosine = 1.0 - versine;
    let room = versine * (2.0 - versine) - aside * aside;
    let sine = sqrt(max(room, 0.0));
    let first = across * cosine + along * sine;
    let last = across * cosine - along * sine;
    let meets = room > 0.0;
    return fog_impl_span(select(-FOG_LARGEST, miss * (along * cosine - across * sine) / first,
                                meets && first > 0.0),
                         select(FOG_LARGEST, miss * (along * cosine + across * sine) / last,
                                meets && last > 0.0));
}`,
`fn fog_impl_lamp_cut(end: f32, sight: fog_impl_sight, lamp: fog_impl_lamp, t: f32) -> f32 {
    let flyby = fog_impl_wide_flyby_of(lamp.position - sight.origin, sight.direction, lamp.radius);
    let stride = 2.76 * (t - flyby.closest) + 3.63 * fog_impl_flyby_distance(flyby, t);
    var cut: f32 = fog_impl_wide_sooner(end, t + stride, t);
    for (var i: i32 = 0; i < 2; i++) {
        var cone: fog_impl_span =
            fog_impl_spot_crossings(-flyby.side, sight.direction, lamp.axis,
                                    select(lamp.inner_versine, lamp.versine, i == 0));
        cone.enter += flyby.closest;
        cone.leave += flyby.closest;
        cut = fog_impl_span_cut(cut, cone, t);
    }
    return cut;
}`,
`fn fog_impl_mean_factor(profile: i32, a: fog_impl_level, b: fog_impl_level) -> f32 {
    let knee = select(0.0, 1.0, profile == FOG_PROFILE_RAMP);
    let whole = b.x - a.x;
    let full = select(max(b.x, knee) - max(a.x, knee), 0.0, profile == FOG_PROFILE_EXPONENTIAL);
    let change = b.factor - a.factor;
    let middle = 0.5 * (a.factor + b.factor);
    if profile == FOG_PROFILE_RAMP {
        return select(middle, (change * middle + full) / whole, abs(whole) > 0.0);
    }
    let curved = select(whole - full, whole, profile == FOG_PROFILE_EXPONENTIAL);
    let series = curved * curved * (-1.0 / 12.0 * middle) + middle;
    let is_close = abs(curved) < 0.1;
    if profile == FOG_PROFILE_EXPONENTIAL {
        return select(change / whole, series, is_close);
    }
    return select(select(change / whole, series, is_close),
                  (select(change, series * curved, is_close) + full) / whole, abs(full) > 0.0);
}`,
`fn fog_impl_shadow_depth(layer: fog_layer, site: fog_impl_site, level: fog_impl_level, slope: f32,
                         reach: f32) -> f32 {
    if reach > FOG_LARGEST {
        return fog_impl_sun_depth(layer, level, slope);
    }
    let at_light = fog_impl_level_of(layer, site.height + slope * reach);
    return layer.density * reach * fog_impl_mean_factor(layer.profile, level, at_light);
}`,
`fn fog_soft_edge(signed_distance: f32, width: f32) -> f32 {
    let hard = select(1.0, 0.0, signed_distance > 0.0);
    let inset = select(hard, clamp(-signed_distance / width, 0.0, 1.0), width > 0.0);
    return inset * inset * (3.0 - 2.0 * inset);
}`,
`fn fog_impl_spot_factor(offset: vec3f, axis: vec3f, inner_versine: f32, versine: f32) -> f32 {
    let nearness = 1.0 / (sqrt(dot(offset, offset)) + 1e-30);
    let turn = vec3f(offset.x * nearness - axis.x, offset.y * nearness - axis.y,
                     offset.z * nearness - axis.z);
    return fog_soft_edge(0.5 * dot(turn, turn) - versine, versine - inner_versine);
}`,
`fn fog_impl_lamplight(sight: fog_impl_sight, site: fog_impl_site, of_volumes: vec3f,
                      lamp: fog_impl_lamp, t: f32) -> vec3f {
    let flyby = fog_impl_wide_flyby_of(lamp.position - sight.origin, sight.direction, lamp.radius);
    let offset = flyby.side + (flyby.closest - t) * sight.direction;
    let reach = min(fog_impl_flyby_distance(flyby, t), FOG_LARGEST);
    var irradiance: vec3f = lamp.intensity / (reach * reach);
    if lamp.versine < 2.0 {
        irradiance *= fog_impl_spot_factor(-offset, lamp.axis, lamp.inner_versine, lamp.versine);
    }
    let cosine = (flyby.closest - t) / reach;
    return irradiance * fog_impl_scattered(site, of_volumes, offset / reach, cosine, reach);
}`,
`fn fog_impl_fog_at(sight: fog_impl_sight, volumes: fog_impl_mix, t: f32) -> fog_impl_glowing {
    let site = fog_impl_site_at(sight, t);
    var sums: fog_impl_mix = volumes;
    for (var i: i32 = 0; i < 4; i++) {
        let layer = fog_impl_layer_in_row(5 + 4 * i);
        let material = fog_impl_material_at(i);
        let density = layer.density * fog_impl_level_of(layer, site.height).factor;
        sums = fog_impl_mix_in(sums, density * material.extinction, material.albedo,
                               material.emission);
    }
    var light: vec3f = sums.scattering * fog_numbers[1].xyz;
    let cosine = dot(sight.direction, sight.sun);
    light += fog_numbers[3].xyz *
             fog_impl_scattered(site, volumes.scattering, sight.sun, cosine, FOG_INFINITY);
    for (var i: i32 = 0; i < 4; i++) {
        light += fog_impl_lamplight(sight, site, volumes.scattering, fog_impl_lamp_at(i), t);
    }
    return fog_impl_glowing(sums.balance, light + sums.emission);
}`,
`fn fog_impl_take_step(so_far: fog_segment, stride: fog_impl_stride,
                      width: f32) -> fog_impl_attempt {
    let darkest = 1e-11;
    var attempt: fog_impl_attempt = fog_impl_attempt(so_far, 1e6);
    for (var c: i32 = 0; c < 3; c++) {
        var extinction: fog_impl_samples;
        var source: fog_impl_samples;
        for (var j: i32 = 0; j < 7; j++) {
            extinction.at[j] = max(stride.balance[j][c], 0.0);
            source.at[j] = stride.source[j][c];
        }
        let dimming = fog_impl_piece_dimming(extinction, width);
        let piece = fog_impl_piece_in_scatter(extinction, source, dimming, width, 1e3);
        var through: f32 = so_far.transmittance[c];
        if through > 0.0 {
            let depth = dimming.depth.at[6];
            let light = so_far.in_scatter[c] + through * piece.light;
            let roughness = width * fog_impl_roughness(extinction) / (1.0 + depth) +
                            piece.roughness / (0.1 + 0.5 * abs(light));
            let growth = pow(max(through * roughness / 3.922e-03, 1e-30), -0.2);
            attempt.growth = min(attempt.growth, min(growth, 8.0 / max(depth, 1e-6)));
            through *= dimming.through.at[6];
            attempt.segment.transmittance[c] = select(0.0, through, through > darkest);
            attempt.segment.in_scatter[c] = light;
        }
    }
    return attempt;
}`,
`    var segment: fog_segment = fog_segment(vec3f(1.0), vec3f(0.0));
    let leave = min(ray_length, 1e17);
    var t: f32 = start;
    var trusted: f32 = leave;
    for (var taken: i32 = 0; taken < 176; taken++) {
        let through =
            max(segment.transmittance.r, max(segment.transmittance.g, segment.transmittance.b));
        if t >= leave || through <= 0.0 {
            break;
        }
        let is_hurried = 4 * taken > 528;
        var is_in_fog: bool = false;
        var end: f32 = leave;
        for (var i: i32 = 0; i < 4; i++) {
            if fog_impl_is_within(foggy[i], t) {
                let layer = fog_impl_layer_in_row(5 + 4 * i);
                let x = layer.falloff * (layer.base - fog_impl_site_at(sight, t).height);
                end = fog_impl_profile_cut(end, fog_impl_layer_climb(sight, layer), x, t);
                is_in_fog = true;
            }
            end = fog_impl_span_cut(end, foggy[i], t);
        }
        if !is_in_fog {
            t = end;
            continue;
        }
        for (var i: i32 = 0; i < 4; i++) {
            end = fog_impl_lamp_cut(end, sight, fog_impl_lamp_at(i), t);
        }
        let is_forced = is_hurried || trusted < 1e-6 * t;
        end = select(min(end, t + max(trusted, 1e-6 * t)), end, is_hurried);`,
`fn fog_impl_media_segment(sight: fog_impl_sight, start: f32, ray_length: f32) -> fog_segment {
    return fog_impl_marched_segment(sight, start, ray_length);
}`,
`fog_impl_lamp fog_impl_lamp_at(int _i) {
    int _at = 21 + 3 * _i;
    return fog_impl_lamp(fog_numbers[_at].xyz, fog_numbers[_at + 1].xyz,
                         normalize(fog_numbers[_at + 2].xyz), fog_numbers[_at].w,
                         1.0 - fog_numbers[_at + 1].w, 1.0 - fog_numbers[_at + 2].w);
}`,
`fog_impl_wide_flyby fog_impl_wide_flyby_of(vec3 _offset, vec3 _direction, float _radius) {
    fog_impl_path _back = fog_impl_path(_offset, _direction);
    float _closest = dot(_offset, _direction);
    vec3 _side = _back.origin + -_closest * _back.direction;
    float _miss = sqrt(_radius * _radius + dot(_side, _side));
    return fog_impl_wide_flyby(_side, _closest, max(_miss, abs(_closest) * 1e-7 + 1.0 / 1e9));
}`,
`float fog_impl_flyby_distance(fog_impl_wide_flyby _flyby, float _t) {
    float _past = _t - _flyby.closest;
    return sqrt(_past * _past + _flyby.miss * _flyby.miss);
}`,
`vec3 fog_impl_triple_cross(vec3 _a, vec3 _b) {
    return vec3(_a.y * _b.z - _a.z * _b.y, _a.z * _b.x - _a.x * _b.z, _a.x * _b.y - _a.y * _b.x);
}`,
`fog_impl_span fog_impl_spot_crossings(vec3 _side, vec3 _direction, vec3 _axis, float _versine) {
    float _miss = sqrt(dot(_side, _side)) + 1.0 / 1e30;
    vec3 _normal = fog_impl_triple_cross(_side, _direction);
    float _across = dot(_axis, _side) / _miss;
    float _along = dot(_axis, _direction);
    float _aside = dot(_axis, _normal) / _miss;
    float _cosine = 1.0 - _versine;
    float _room = _versine * (2.0 - _versine) - _aside * _aside;
    float _sine = sqrt(max(_room, 0.0));
    float _first = _across * _cosine + _along * _sine;
    float _last = _across * _cosine - _along * _sine;
    bool _meets = _room > 0.0;
    return fog_impl_span(_meets && _first > 0.0
                             ? _miss * (_along * _cosine - _across * _sine) / _first
                             : -FOG_LARGEST,
                         _meets && _last > 0.0
                             ? _miss * (_along * _cosine + _across * _sine) / _last
                             : FOG_LARGEST);
}`,
`float fog_impl_lamp_cut(float _end, fog_impl_sight _sight, fog_impl_lamp _lamp, float _t) {
    fog_impl_wide_flyby _flyby =
        fog_impl_wide_flyby_of(_lamp.position - _sight.origin, _sight.direction, _lamp.radius);
    float _stride = 2.76 * (_t - _flyby.closest) + 3.63 * fog_impl_flyby_distance(_flyby, _t);
    float _cut = fog_impl_wide_sooner(_end, _t + _stride, _t);
    for (int _i = 0; _i < 2; _i++) {
        fog_impl_span _cone =
            fog_impl_spot_crossings(-_flyby.side, _sight.direction, _lamp.axis,
                                    _i == 0 ? _lamp.versine : _lamp.inner_versine);
        _cone.enter += _flyby.closest;
        _cone.leave += _flyby.closest;
        _cut = fog_impl_span_cut(_cut, _cone, _t);
    }
    return _cut;
}`,
`float fog_impl_mean_factor(int _profile, fog_impl_level _a, fog_impl_level _b) {
    float _knee = _profile == FOG_PROFILE_RAMP ? 1.0 : 0.0;
    float _whole = _b.x - _a.x;
    float _full = _profile == FOG_PROFILE_EXPONENTIAL ? 0.0 : max(_b.x, _knee) - max(_a.x, _knee);
    float _change = _b.factor - _a.factor;
    float _middle = 0.5 * (_a.factor + _b.factor);
    if (_profile == FOG_PROFILE_RAMP) {
        return abs(_whole) > 0.0 ? (_change * _middle + _full) / _whole : _middle;
    }
    float _curved = _profile == FOG_PROFILE_EXPONENTIAL ? _whole : _whole - _full;
    float _series = _curved * _curved * (-1.0 / 12.0 * _middle) + _middle;
    bool _is_close = abs(_curved) < 0.1;
    if (_profile == FOG_PROFILE_EXPONENTIAL) {
        return _is_close ? _series : _change / _whole;
    }
    return abs(_full) > 0.0
               ? ((_is_close ? _series * _curved : _change) + _full) / _whole
               : (_is_close ? _series : _change / _whole);
}`,
`float fog_impl_shadow_depth(fog_layer _layer, fog_impl_site _site, fog_impl_level _level,
                            float _slope, float _reach) {
    if (_reach > FOG_LARGEST) {
        return fog_impl_sun_depth(_layer, _level, _slope);
    }
    fog_impl_level _at_light = fog_impl_level_of(_layer, _site.height + _slope * _reach);
    return _layer.density * _reach * fog_impl_mean_factor(_layer.profile, _level, _at_light);
}`,
`float fog_soft_edge(float _signed_distance, float _width) {
    float _hard = _signed_distance > 0.0 ? 0.0 : 1.0;
    float _inset = _width > 0.0 ? clamp(-_signed_distance / _width, 0.0, 1.0) : _hard;
    return _inset * _inset * (3.0 - 2.0 * _inset);
}`,
`float fog_impl_spot_factor(vec3 _offset, vec3 _axis, float _inner_versine, float _versine) {
    float _nearness = 1.0 / (sqrt(dot(_offset, _offset)) + 1.0 / 1e30);
    vec3 _turn = vec3(_offset.x * _nearness - _axis.x, _offset.y * _nearness - _axis.y,
                      _offset.z * _nearness - _axis.z);
    return fog_soft_edge(0.5 * dot(_turn, _turn) - _versine, _versine - _inner_versine);
}`,
`vec3 fog_impl_lamplight(fog_impl_sight _sight, fog_impl_site _site, vec3 _of_volumes,
                        fog_impl_lamp _lamp, float _t) {
    fog_impl_wide_flyby _flyby =
        fog_impl_wide_flyby_of(_lamp.position - _sight.origin, _sight.direction, _lamp.radius);
    vec3 _offset = _flyby.side + (_flyby.closest - _t) * _sight.direction;
    float _reach = min(fog_impl_flyby_distance(_flyby, _t), FOG_LARGEST);
    vec3 _irradiance = _lamp.intensity / (_reach * _reach);
    if (_lamp.versine < 2.0) {
        _irradiance *=
            fog_impl_spot_factor(-_offset, _lamp.axis, _lamp.inner_versine, _lamp.versine);
    }
    float _cosine = (_flyby.closest - _t) / _reach;
    return _irradiance * fog_impl_scattered(_site, _of_volumes, _offset / _reach, _cosine, _reach);
}`,
`fog_impl_glowing fog_impl_fog_at(fog_impl_sight _sight, fog_impl_mix _volumes, float _t) {
    fog_impl_site _site = fog_impl_site_at(_sight, _t);
    fog_impl_mix _sums = _volumes;
    for (int _i = 0; _i < 4; _i++) {
        fog_layer _layer = fog_impl_layer_in_row(5 + 4 * _i);
        fog_layer_material _material = fog_impl_material_at(_i);
        float _density = _layer.density * fog_impl_level_of(_layer, _site.height).factor;
        _sums = fog_impl_mix_in(_sums, _density * _material.extinction, _material.albedo,
                                _material.emission);
    }
    vec3 _light = _sums.scattering * fog_numbers[1].xyz;
    float _cosine = dot(_sight.direction, _sight.sun);
    _light += fog_numbers[3].xyz *
              fog_impl_scattered(_site, _volumes.scattering, _sight.sun, _cosine, FOG_INFINITY);
    for (int _i = 0; _i < 4; _i++) {
        _light += fog_impl_lamplight(_sight, _site, _volumes.scattering, fog_impl_lamp_at(_i), _t);
    }
    return fog_impl_glowing(_sums.balance, _light + _sums.emission);
}`,
`fog_impl_attempt fog_impl_take_step(fog_segment _so_far, fog_impl_stride _stride, float _width) {
    float _darkest = 1.0 / 1e11;
    fog_impl_attempt _attempt = fog_impl_attempt(_so_far, 1e6);
    for (int _c = 0; _c < 3; _c++) {
        fog_impl_samples _extinction;
        fog_impl_samples _source;
        for (int _j = 0; _j < 7; _j++) {
            _extinction.at[_j] = max(_stride.balance[_j][_c], 0.0);
            _source.at[_j] = _stride.source[_j][_c];
        }
        fog_impl_dimming _dimming = fog_impl_piece_dimming(_extinction, _width);
        fog_impl_piece_light _piece =
            fog_impl_piece_in_scatter(_extinction, _source, _dimming, _width, 1e3);
        float _through = _so_far.transmittance[_c];
        if (_through > 0.0) {
            float _depth = _dimming.depth.at[6];
            float _light = _so_far.in_scatter[_c] + _through * _piece.light;
            float _roughness = _width * fog_impl_roughness(_extinction) / (1.0 + _depth) +
                               _piece.roughness / (0.1 + 0.5 * abs(_light));
            float _growth = pow(max(_through * _roughness / 3.922e-03, 1.0 / 1e30), -0.2);
            _attempt.growth = min(_attempt.growth, min(_growth, 8.0 / max(_depth, 1e-6)));
            _through *= _dimming.through.at[6];
            _attempt.segment.transmittance[_c] = _through > _darkest ? _through : 0.0;
            _attempt.segment.in_scatter[_c] = _light;
        }
    }
    return _attempt;
}`,
`    fog_segment _segment = fog_segment(vec3(1.0), vec3(0.0));
    float _leave = min(_ray_length, 1e17);
    float _t = _start;
    float _trusted = _leave;
    for (int _taken = 0; _taken < 176; _taken++) {
        float _through =
            max(_segment.transmittance.r, max(_segment.transmittance.g, _segment.transmittance.b));
        if (_t >= _leave || _through <= 0.0) {
            break;
        }
        bool _is_hurried = 4 * _taken > 528;
        bool _is_in_fog = false;
        float _end = _leave;
        for (int _i = 0; _i < 4; _i++) {
            if (fog_impl_is_within(_foggy[_i], _t)) {
                fog_layer _layer = fog_impl_layer_in_row(5 + 4 * _i);
                float _x = _layer.falloff * (_layer.base - fog_impl_site_at(_sight, _t).height);
                _end = fog_impl_profile_cut(_end, fog_impl_layer_climb(_sight, _layer), _x, _t);
                _is_in_fog = true;
            }
            _end = fog_impl_span_cut(_end, _foggy[_i], _t);
        }
        if (!_is_in_fog) {
            _t = _end;
            continue;
        }
        for (int _i = 0; _i < 4; _i++) {
            _end = fog_impl_lamp_cut(_end, _sight, fog_impl_lamp_at(_i), _t);
        }
        bool _is_forced = _is_hurried || _trusted < 1e-6 * _t;
        _end = _is_hurried ? _end : min(_end, _t + max(_trusted, 1e-6 * _t));`,
`fog_segment fog_impl_media_segment(fog_impl_sight _sight, float _start, float _ray_length) {
    return fog_impl_marched_segment(_sight, _start, _ray_length);
}`,
`uniform vec4 fog_numbers[69];`,
`struct fog_impl_ridges {
    float a;
    float b;
    float c;
    float d;
    float e;
};`,
`struct fog_impl_creases {
    fog_impl_span core;
    fog_impl_ridges ridges;
};`,
`const int FOG_SHAPE_BOX = 0;
const int FOG_SHAPE_ELLIPSOID = 1;
const int FOG_SHAPE_CYLINDER = 2; // along local y
const int FOG_SHAPE_CONE = 3; // along local y, with its apex at +y
const int FOG_SHAPE_WORLD = 4; // all of space`,
`struct fog_impl_body {
    vec3 center;
    vec3 axis_x;
    vec3 axis_y;
    vec3 axis_z;
    vec3 half_size;
    fog_layer layer;
    vec3 extinction;
    vec3 albedo;
    vec3 emission;
    FOG_IMPL_HIGHP int shape;
    float soft_edge;
    float edge_fade;
    FOG_IMPL_HIGHP int texture_index; // negative for none
};`,
`fog_impl_body fog_impl_body_at(int i) {
    int at = 21 + 8 * i;
    vec3 size = vec3(fog_numbers[at + 1].w, fog_numbers[at + 2].w, fog_numbers[at + 3].w);
    return fog_impl_body(fog_numbers[at].xyz, fog_numbers[at + 1].xyz, fog_numbers[at + 2].xyz,
                         fog_numbers[at + 3].xyz, 0.5 * size, fog_impl_layer_in_row(at + 4),
                         fog_numbers[at + 5].xyz, fog_numbers[at + 6].xyz, fog_numbers[at + 7].xyz,
                         int(fog_numbers[at].w), fog_numbers[at + 5].w, fog_numbers[at + 6].w,
                         int(fog_numbers[at + 7].w));
}`,
`fog_impl_climb fog_impl_body_climb(fog_impl_sight sight, fog_impl_body body) {
    vec3 up = normalize(fog_numbers[0].xyz);
    float gap = body.layer.base - dot(up, sight.origin - body.center);
    return fog_impl_climb(body.layer, body.layer.falloff * gap, dot(up, sight.direction), 0.0);
}`,
`vec3 fog_impl_into(fog_impl_body body, vec3 v) {
    return vec3(dot(body.axis_x, v), dot(body.axis_y, v), dot(body.axis_z, v)) / body.half_size;
}`,
`fog_impl_path fog_impl_path_in(fog_impl_sight sight, fog_impl_body body) {
    return fog_impl_path(fog_impl_into(body, sight.origin - body.center),
                         fog_impl_into(body, sight.direction));
}`,
`fog_impl_span fog_impl_slab_span(float x, float dx) {
    bool moves = abs(dx) > 0.0;
    float ahead = dx < 0.0 ? -1.0 : 1.0;
    return fog_impl_span_if(moves || abs(x) <= 1.0, moves ? (-ahead - x) / dx : -FOG_LARGEST,
                            moves ? (ahead - x) / dx : FOG_LARGEST);
}`,
`fog_impl_span fog_impl_span_overlap(fog_impl_span one, fog_impl_span other) {
    return fog_impl_span(max(one.enter, other.enter), min(one.leave, other.leave));
}`,
`fog_impl_span fog_impl_box_span(float x, float y, float z, float dx, float dy, float dz) {
    return fog_impl_span_overlap(fog_impl_slab_span(x, dx),
                                 fog_impl_span_overlap(fog_impl_slab_span(y, dy),
                                                       fog_impl_slab_span(z, dz)));
}`,
`float fog_impl_closest_approach(float x, float y, float z, float dx, float dy, float dz) {
    float speed2 = dx * dx + dy * dy + dz * dz;
    return speed2 > 0.0 ? -(x * dx + y * dy + z * dz) / speed2 : 0.0;
}`,
`fog_impl_span fog_impl_ellipsoid_span(float x, float y, float z, float dx, float dy, float dz) {
    float middle = fog_impl_closest_approach(x, y, z, dx, dy, dz);
    float px = middle * dx + x;
    float py = middle * dy + y;
    float pz = middle * dz + z;
    float room = 1.0 - (px * px + py * py + pz * pz);
    float speed2 = dx * dx + dy * dy + dz * dz;
    float reach = speed2 > 0.0 ? sqrt(max(room, 0.0) / speed2) : FOG_LARGEST;
    return fog_impl_span_if(room >= 0.0, middle - reach, middle + reach);
}`,
`fog_impl_span fog_impl_cylinder_span(float x, float y, float z, float dx, float dy, float dz) {
    return fog_impl_span_overlap(fog_impl_slab_span(y, dy),
                                 fog_impl_ellipsoid_span(x, 0.0, z, dx, 0.0, dz));
}`,
`fog_impl_span fog_impl_cone_span(float x, float y, float z, float dx, float dy, float dz) {
    float middle = fog_impl_closest_approach(x, y, z, dx, dy, dz);
    float px = middle * dx + x;
    float pz = middle * dz + z;
    float radius = 0.5 * (1.0 - (middle * dy + y));
    float flare = -0.5 * dy;
    float a = dx * dx + dz * dz - flare * flare;
    float b = px * dx + pz * dz - radius * flare;
    float c = px * px + pz * pz - radius * radius;
    float lean_x = flare * px - radius * dx;
    float lean_z = flare * pz - radius * dz;
    float twist = px * dz - pz * dx;
    float discriminant = lean_x * lean_x + lean_z * lean_z - twist * twist;
    float sum = sqrt(max(discriminant, 0.0)) + abs(b);
    float close_root = sum > 0.0 ? c / sum : 0.0;
    float far_root = abs(a) > 0.0 ? sum / a : -FOG_LARGEST;
    bool approaches = b < 0.0;
    bool is_steep = a <= 0.0;
    float enter =
        is_steep && flare <= 0.0 ? -FOG_LARGEST : middle + (approaches ? close_root : -far_root);
    float leave =
        is_steep && flare >= 0.0 ? FOG_LARGEST : middle + (approaches ? far_root : -close_root);
    bool keeps_c = abs(a) + abs(b) <= 0.0;
    float margin = keeps_c ? -c : (is_steep ? 0.0 : discriminant);
    return fog_impl_span_overlap(fog_impl_slab_span(y, dy),
                                 fog_impl_span_if(margin >= 0.0, keeps_c ? -FOG_LARGEST : enter,
                                                  keeps_c ? FOG_LARGEST : leave));
}`,
`fog_impl_span fog_impl_wide_shape_span(int shape, fog_impl_path path) {
    vec3 p = path.origin;
    vec3 d = path.direction;
    if (shape == FOG_SHAPE_BOX) {
        return fog_impl_box_span(p.x, p.y, p.z, d.x, d.y, d.z);
    }
    if (shape == FOG_SHAPE_ELLIPSOID) {
        return fog_impl_ellipsoid_span(p.x, p.y, p.z, d.x, d.y, d.z);
    }
    if (shape == FOG_SHAPE_CYLINDER) {
        return fog_impl_cylinder_span(p.x, p.y, p.z, d.x, d.y, d.z);
    }
    if (shape == FOG_SHAPE_CONE) {
        return fog_impl_cone_span(p.x, p.y, p.z, d.x, d.y, d.z);
    }
    return fog_impl_span_if(p.x < p.x, p.x, p.x);
}`,
`fog_impl_span fog_impl_body_span(fog_impl_sight sight, fog_impl_body body) {
    fog_impl_span foggy = fog_impl_foggy_span(fog_impl_body_climb(sight, body), body.extinction);
    if (body.shape == FOG_SHAPE_WORLD) {
        return foggy;
    }
    return fog_impl_span_overlap(foggy,
                                 fog_impl_wide_shape_span(body.shape,
                                                          fog_impl_path_in(sight, body)));
}`,
`struct fog_impl_form {
    vec3 half_size;
    vec3 squash;
    float roundness;
    float taper;
    float scale;
};`,
`fog_impl_form fog_impl_column_form(vec3 h, float taper) {
    float radius = min(h.x, h.z);
    float lean = taper * max(h.x, h.z) / h.y;
    vec3 squash = vec3(radius / h.x, 0.0, radius / h.z);
    return fog_impl_form(h, squash, 0.0, taper, radius / sqrt(1.0 + lean * lean));
}`,
`fog_impl_form fog_impl_ellipsoid_form(vec3 h) {
    float radius = min(h.x, min(h.y, h.z));
    vec3 squash = vec3(radius / h.x, radius / h.y, radius / h.z);
    return fog_impl_form(h, squash, 1.0, 0.0, radius);
}`,
`fog_impl_form fog_impl_shape_form(int shape, vec3 half_size) {
    if (shape == FOG_SHAPE_CYLINDER) {
        return fog_impl_column_form(half_size, 0.0);
    }
    if (shape == FOG_SHAPE_CONE) {
        return fog_impl_column_form(half_size, 0.5);
    }
    return fog_impl_ellipsoid_form(half_size);
}`,
`float fog_impl_curved_step(fog_impl_form form, fog_impl_path path, float share, float gain, float t,
                           float limit) {
    vec3 p = path.origin + t * path.direction;
    vec3 radial = vec3(p.x, form.roundness * p.y, p.z);
    vec3 squashed = form.squash * p;
    float d = max(gain * t + share, 0.0);
    float gradient = sqrt(dot(squashed, squashed)) + 1e-18;
    float turn = dot(squashed, form.squash * path.direction) / gradient;
    float reach = sqrt(dot(radial, radial) + d * (gradient + gradient + d));
    float excess = reach - 1.0 + form.taper * (1.0 + p.y);
    float slope = dot(radial, path.direction) + turn * d + gain * (gradient + d) +
                  form.taper * path.direction.y * reach;
    bool arrives = excess * reach < slope * (t - limit);
    return excess > 0.0 ? (arrives ? t - excess * reach / slope : limit) : t;
}`,
`fog_impl_span fog_impl_curved_span(fog_impl_form form, fog_impl_path path, float inset, float gain,
                                   fog_impl_span chord) {
    float share = inset / form.scale;
    float rate = gain / form.scale;
    float enter = chord.enter;
    float leave = chord.leave;
    for (int i = 0; i < 5; i++) {
        enter = fog_impl_curved_step(form, path, share, rate, enter, chord.leave);
        leave = fog_impl_curved_step(form, path, share, rate, leave, chord.enter);
    }
    return fog_impl_span(enter, leave);
}`,
`fog_impl_span fog_impl_band_span(float x, float dx, float middle, float spread) {
    float zoom = 1.0 / max(spread, 1e-9);
    fog_impl_span band = fog_impl_slab_span(zoom * (x - middle), zoom * dx);
    return fog_impl_span_if(spread > 0.0, band.enter, band.leave);
}`,
`fog_impl_span fog_impl_shape_core(int shape, fog_impl_form form, fog_impl_path path, float width,
                                  fog_impl_span chord) {
    vec3 p = path.origin;
    vec3 d = path.direction;
    vec3 h = form.half_size;
    float zero = 0.0;
    float lift = form.taper * width / h.y;
    if (shape == FOG_SHAPE_ELLIPSOID) {
        return fog_impl_curved_span(form, path, width, zero, chord);
    }
    fog_impl_span caps = fog_impl_band_span(p.y, d.y, lift, 1.0 + lift - width / h.y);
    if (shape != FOG_SHAPE_BOX) {
        return fog_impl_span_overlap(caps, fog_impl_curved_span(form, path, width, zero, chord));
    }
    return fog_impl_span_overlap(fog_impl_span_overlap(caps, chord),
                                 fog_impl_span_overlap(fog_impl_band_span(p.x, d.x, zero,
                                                                          1.0 - width / h.x),
                                                       fog_impl_band_span(p.z, d.z, zero,
                                                                          1.0 - width / h.z)));
}`,
`struct fog_impl_tent {
    float behind;
    float ahead;
    float speed;
};`,
`fog_impl_tent fog_impl_tent_of(float half_size, float x, float dx) {
    float onward = half_size * (dx < 0.0 ? -x : x);
    return fog_impl_tent(half_size + onward, half_size - onward, half_size * abs(dx));
}`,
`fog_impl_tent fog_impl_tent_choice(bool is_first, fog_impl_tent a, fog_impl_tent b) {
    return fog_impl_tent(is_first ? a.behind : b.behind, is_first ? a.ahead : b.ahead,
                         is_first ? a.speed : b.speed);
}`,
`float fog_impl_closing_time(float gap, float rate) {
    return gap / max(rate, 1e-18);
}`,
`float fog_impl_tent_top(fog_impl_tent one, fog_impl_tent x, fog_impl_tent y, fog_impl_tent z) {
    return min(fog_impl_closing_time(x.ahead - one.behind, x.speed + one.speed),
               min(fog_impl_closing_time(y.ahead - one.behind, y.speed + one.speed),
                   fog_impl_closing_time(z.ahead - one.behind, z.speed + one.speed)));
}`,
`fog_impl_ridges fog_impl_box_ridges(vec3 h, fog_impl_path path) {
    fog_impl_tent x = fog_impl_tent_of(h.x, path.origin.x, path.direction.x);
    fog_impl_tent y = fog_impl_tent_of(h.y, path.origin.y, path.direction.y);
    fog_impl_tent z = fog_impl_tent_of(h.z, path.origin.z, path.direction.z);
    fog_impl_tent high = fog_impl_tent_choice(y.speed < x.speed, x, y);
    fog_impl_tent low = fog_impl_tent_choice(y.speed < x.speed, y, x);
    fog_impl_tent fast = fog_impl_tent_choice(z.speed < high.speed, high, z);
    fog_impl_tent rest = fog_impl_tent_choice(z.speed < high.speed, z, high);
    fog_impl_tent middle = fog_impl_tent_choice(rest.speed < low.speed, low, rest);
    fog_impl_tent slow = fog_impl_tent_choice(rest.speed < low.speed, rest, low);
    float first = fog_impl_closing_time(1.0, fast.speed - middle.speed);
    float skip = fog_impl_closing_time(1.0, fast.speed - slow.speed);
    float second = fog_impl_closing_time(1.0, middle.speed - slow.speed);
    float rise = (slow.behind - fast.behind) * skip;
    float fall = (fast.ahead - slow.ahead) * skip;
    float top = max(fog_impl_tent_top(x, x, y, z),
                    max(fog_impl_tent_top(y, x, y, z), fog_impl_tent_top(z, x, y, z)));
    return fog_impl_ridges(min(min((middle.behind - fast.behind) * first, rise), top),
                           min(max((slow.behind - middle.behind) * second, rise), top), top,
                           max(min((middle.ahead - slow.ahead) * second, fall), top),
                           max(max((fast.ahead - middle.ahead) * first, fall), top));
}`,
`fog_impl_span fog_impl_cap_span(fog_impl_form form, fog_impl_path path, float side,
                                fog_impl_span chord) {
    return fog_impl_curved_span(form, path, form.half_size.y * (1.0 - side * path.origin.y),
                                -form.half_size.y * side * path.direction.y, chord);
}`,
`float fog_impl_ridge_if(bool holds, float t) {
    return holds ? t : -FOG_LARGEST;
}`,
`float fog_impl_curved_ridge(fog_impl_form form, fog_impl_path path) {
    vec3 p = form.squash * path.origin;
    vec3 d = form.squash * path.direction;
    return fog_impl_closest_approach(p.x, p.y, p.z, d.x, d.y, d.z);
}`,
`fog_impl_ridges fog_impl_cylinder_ridges(fog_impl_form form, fog_impl_path path,
                                         fog_impl_span chord) {
    float side = path.direction.y < 0.0 ? -1.0 : 1.0;
    fog_impl_span behind = fog_impl_cap_span(form, path, -side, chord);
    fog_impl_span ahead = fog_impl_cap_span(form, path, side, chord);
    float waist = fog_impl_closing_time(-side * path.origin.y, abs(path.direction.y));
    float turn = min(behind.leave, waist);
    return fog_impl_ridges(fog_impl_ridge_if(behind.enter <= waist, behind.enter),
                           fog_impl_ridge_if(behind.enter < turn, turn),
                           fog_impl_ridge_if(waist <= ahead.enter, ahead.enter),
                           fog_impl_ridge_if(waist <= ahead.leave, ahead.leave),
                           fog_impl_curved_ridge(form, path));
}`,
`fog_impl_ridges fog_impl_cone_ridges(fog_impl_form form, fog_impl_path path, fog_impl_span chord) {
    fog_impl_span base = fog_impl_cap_span(form, path, -1.0, chord);
    float axis = fog_impl_curved_ridge(form, path);
    return fog_impl_ridges(base.enter, base.leave, axis, axis, axis);
}`,
`fog_impl_ridges fog_impl_ellipsoid_ridges(fog_impl_form form, fog_impl_path path) {
    float center = fog_impl_curved_ridge(form, path);
    return fog_impl_ridges(center, center, center, center, center);
}`,
`fog_impl_ridges fog_impl_shape_ridges(int shape, fog_impl_form form, fog_impl_path path,
                                      fog_impl_span chord) {
    if (shape == FOG_SHAPE_BOX) {
        return fog_impl_box_ridges(form.half_size, path);
    }
    if (shape == FOG_SHAPE_CYLINDER) {
        return fog_impl_cylinder_ridges(form, path, chord);
    }
    if (shape == FOG_SHAPE_CONE) {
        return fog_impl_cone_ridges(form, path, chord);
    }
    return fog_impl_ellipsoid_ridges(form, path);
}`,
`fog_impl_creases fog_impl_creases_of(fog_impl_sight sight, fog_impl_body body,
                                     fog_impl_span chord) {
    fog_impl_creases creases = fog_impl_creases(chord, fog_impl_ridges(0.0, 0.0, 0.0, 0.0, 0.0));
    bool has_edge = body.shape != FOG_SHAPE_WORLD && body.soft_edge + body.edge_fade > 0.0;
    if (has_edge && chord.enter < chord.leave) {
        fog_impl_form form = fog_impl_shape_form(body.shape, body.half_size);
        fog_impl_path path = fog_impl_path_in(sight, body);
        fog_impl_span core = fog_impl_shape_core(body.shape, form, path, body.soft_edge, chord);
        creases.core = fog_impl_span_if(body.edge_fade <= 0.0 && core.enter < core.leave,
                                        core.enter, core.leave);
        creases.ridges = fog_impl_shape_ridges(body.shape, form, path, chord);
    }
    return creases;
}`,
`float fog_impl_body_cut(float end, fog_impl_sight sight, fog_impl_body body, float texels,
                        float t) {
    fog_impl_climb climb = fog_impl_body_climb(sight, body);
    float x = climb.x - body.layer.falloff * climb.slope * t;
    return fog_impl_profile_cut(end, climb, x, t);
}`,
`float fog_impl_next_ridge(float end, fog_impl_ridges r, float t) {
    float early = fog_impl_wide_sooner(fog_impl_wide_sooner(fog_impl_wide_sooner(end, r.a, t), r.b,
                                                            t), r.c, t);
    return fog_impl_wide_sooner(fog_impl_wide_sooner(early, r.d, t), r.e, t);
}`,
`float fog_impl_crease_cut(float end, fog_impl_creases creases, float t) {
    float cut = fog_impl_span_cut(end, creases.core, t);
    return fog_impl_is_within(creases.core, t) ? cut : fog_impl_next_ridge(cut, creases.ridges, t);
}`,
`float fog_impl_slab_inset(float half_size, float x) {
    return half_size * max(1.0 - abs(x), 0.0);
}`,
`float fog_impl_curved_inset(fog_impl_form form, vec3 p) {
    vec3 radial = vec3(p.x, form.roundness * p.y, p.z);
    vec3 squashed = form.squash * p;
    float level = 1.0 - form.taper * (1.0 + p.y);
    float gradient2 = dot(squashed, squashed);
    float room = level * level - dot(radial, radial);
    return form.scale * (sqrt(gradient2 + max(room, 0.0)) - sqrt(gradient2));
}`,
`float fog_impl_shape_inset(int shape, fog_impl_form form, vec3 p) {
    vec3 h = form.half_size;
    if (shape == FOG_SHAPE_BOX) {
        return min(fog_impl_slab_inset(h.x, p.x),
                   min(fog_impl_slab_inset(h.y, p.y), fog_impl_slab_inset(h.z, p.z)));
    }
    if (shape == FOG_SHAPE_ELLIPSOID) {
        return fog_impl_curved_inset(form, p);
    }
    if (shape == FOG_SHAPE_CYLINDER) {
        return min(fog_impl_curved_inset(form, p), fog_impl_slab_inset(h.y, p.y));
    }
    if (shape == FOG_SHAPE_CONE) {
        return min(fog_impl_curved_inset(form, p), h.y * max(1.0 + p.y, 0.0));
    }
    return 0.0;
}`,
`float fog_impl_log1p(float x) {
    float s = x / (2.0 + x);
    float q = s * s;
    float tail = 1.0 / 5.0 + q * (1.0 / 7.0 + q * (1.0 / 9.0 + q * (1.0 / 11.0)));
    return x < 0.75 ? 2.0 * s * (1.0 + q * (1.0 / 3.0 + q * tail)) : log(1.0 + x);
}`,
`float fog_impl_edge_fade(float inset, float least_half_size, float exponent) {
    bool is_inside = 1e-18 * least_half_size < inset;
    float shortfall = is_inside ? (least_half_size - inset) / inset : 0.0;
    return is_inside ? fog_impl_exp(-exponent * fog_impl_log1p(max(shortfall, 0.0))) : 0.0;
}`,
`float fog_impl_wide_edge_factor(float soft_edge, float edge_fade, vec3 half_size, float inset) {
    float soft = fog_soft_edge(-inset, soft_edge);
    if (edge_fade > 0.0) {
        float least = min(half_size.x, min(half_size.y, half_size.z));
        return soft * fog_impl_edge_fade(inset, least, edge_fade);
    }
    return soft;
}`,
`float fog_impl_body_density(fog_impl_sight sight, fog_impl_body body, float t) {
    vec3 offset = sight.origin - body.center + t * sight.direction;
    float density = body.layer.density;
    density *= fog_impl_level_of(body.layer, dot(normalize(fog_numbers[0].xyz), offset)).factor;
    fog_impl_path path = fog_impl_path_in(sight, body);
    vec3 local = path.origin + t * path.direction;
    if (body.shape != FOG_SHAPE_WORLD) {
        fog_impl_form form = fog_impl_shape_form(body.shape, body.half_size);
        density *= fog_impl_wide_edge_factor(body.soft_edge, body.edge_fade, body.half_size,
                                             fog_impl_shape_inset(body.shape, form, local));
    }
    return density;
}`,
`float fog_henyey_greenstein(float anisotropy, float cosine) {
    float toward = anisotropy < 0.0 ? -cosine : cosine;
    return fog_impl_phase_lobe(anisotropy, 1.0 - clamp(toward, -1.0, 1.0));
}`,
`vec3 fog_impl_scattered(fog_impl_site site, vec3 of_volumes, vec3 toward, float cosine,
                        float reach) {
    vec3 turned = vec3(0.0);
    turned += of_volumes * fog_henyey_greenstein(fog_numbers[1].w, cosine);
    vec3 shadow = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
        fog_layer_material material = fog_impl_material_at(i);
        fog_impl_level level = fog_impl_level_of(layer, site.height);
        float phase = fog_impl_phase(material.phase, material.anisotropy, cosine);
        turned += layer.density * level.factor * phase * material.extinction * material.albedo;
        if (fog_numbers[2].w > 0.5) {
            shadow += material.extinction *
                      fog_impl_shadow_depth(layer, site, level, dot(site.up, toward), reach);
        }
    }
    return turned * exp(-shadow);
}`,
`fog_impl_glowing fog_impl_fog_at(fog_impl_sight sight, fog_impl_mix volumes, float t) {
    fog_impl_site site = fog_impl_site_at(sight, t);
    fog_impl_mix sums = volumes;
    for (int i = 0; i < 4; i++) {
        fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
        fog_layer_material material = fog_impl_material_at(i);
        float density = layer.density * fog_impl_level_of(layer, site.height).factor;
        sums = fog_impl_mix_in(sums, density * material.extinction, material.albedo,
                               material.emission);
    }
    vec3 light = sums.scattering * fog_numbers[1].xyz;
    float cosine = dot(sight.direction, sight.sun);
    light += fog_numbers[3].xyz *
             fog_impl_scattered(site, volumes.scattering, sight.sun, cosine, FOG_INFINITY);
    light *= max(sums.balance, vec3(0.0)) / max(sums.positive, vec3(1e-30));
    return fog_impl_glowing(sums.balance, light + sums.emission);
}`,
`float fog_impl_pocket(fog_impl_samples f) {
    float area = 0.0;
    for (int j = 1; j < 6; j++) {
        float before = fog_impl_lobatto_nodes[j] - fog_impl_lobatto_nodes[j - 1];
        float after = fog_impl_lobatto_nodes[j + 1] - fog_impl_lobatto_nodes[j];
        float gap = before > after ? before : after;
        float turn =
            (f.at[j + 1] - f.at[j]) * (1.0 / after) - (f.at[j] - f.at[j - 1]) * (1.0 / before);
        float bulge = abs(turn) * (0.5 * gap * gap / (before + after));
        float clearance = min(abs(f.at[j]), min(abs(f.at[j - 1]), abs(f.at[j + 1])));
        area = gap * max(bulge - clearance, 0.0) + area;
    }
    return area;
}`,
`fog_impl_attempt fog_impl_take_step(fog_segment so_far, fog_impl_stride stride, float width) {
    float darkest = 1e-5;
    fog_impl_attempt attempt = fog_impl_attempt(so_far, 1e6);
    for (int c = 0; c < 3; c++) {
        fog_impl_samples balance;
        fog_impl_samples extinction;
        fog_impl_samples source;
        for (int j = 0; j < 7; j++) {
            balance.at[j] = stride.balance[j][c];
            extinction.at[j] = max(stride.balance[j][c], 0.0);
            source.at[j] = stride.source[j][c];
        }
        fog_impl_dimming dimming = fog_impl_piece_dimming(extinction, width);
        fog_impl_piece_light piece =
            fog_impl_piece_in_scatter(extinction, source, dimming, width, 1e3);
        float through = so_far.transmittance[c];
        if (through > 0.0) {
            float depth = dimming.depth.at[6];
            float light = so_far.in_scatter[c] + through * piece.light;
            float roughness = width * fog_impl_roughness(extinction) / (1.0 + depth) +
                              piece.roughness / (0.1 + 0.5 * abs(light));
            roughness += width * fog_impl_pocket(balance);
            float growth = pow(max(through * roughness / 3.922e-03, 1e-30), -0.2);
            attempt.growth = min(attempt.growth, min(growth, 8.0 / max(depth, 1e-6)));
            through *= dimming.through.at[6];
            attempt.segment.transmittance[c] = through > darkest ? through : 0.0;
            attempt.segment.in_scatter[c] = light;
        }
    }
    return attempt;
}`,
`fog_segment fog_impl_marched_segment(fog_impl_sight sight, float start, float ray_length) {
    fog_impl_span foggy[4];
    for (int i = 0; i < 4; i++) {
        foggy[i] =
            fog_impl_foggy_span(fog_impl_layer_climb(sight, fog_impl_layer_in_row(5 + 4 * i)),
                                fog_impl_material_at(i).extinction);
    }
    fog_impl_span chords[6];
    fog_impl_creases creases[6];
    for (int i = 0; i < 6; i++) {
        chords[i] = fog_impl_body_span(sight, fog_impl_body_at(i));
        creases[i] = fog_impl_creases_of(sight, fog_impl_body_at(i), chords[i]);
    }`,
`    fog_segment segment = fog_segment(vec3(1.0), vec3(0.0));
    float leave = min(ray_length, 1e17);
    float t = start;
    float trusted = leave;
    for (int taken = 0; taken < 304; taken++) {
        float through =
            max(segment.transmittance.r, max(segment.transmittance.g, segment.transmittance.b));
        if (t >= leave || through <= 0.0) {
            break;
        }
        bool is_hurried = 4 * taken > 912;
        bool is_in_fog = false;
        float end = leave;
        for (int i = 0; i < 4; i++) {
            if (fog_impl_is_within(foggy[i], t)) {
                fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
                float x = layer.falloff * (layer.base - fog_impl_site_at(sight, t).height);
                end = fog_impl_profile_cut(end, fog_impl_layer_climb(sight, layer), x, t);
                is_in_fog = true;
            }
            end = fog_impl_span_cut(end, foggy[i], t);
        }
        for (int i = 0; i < 6; i++) {
            if (fog_impl_is_within(chords[i], t)) {
                float texels = is_hurried ? 1e10 : 3.0 / sqrt(through);
                end = fog_impl_body_cut(end, sight, fog_impl_body_at(i), texels, t);
                end = fog_impl_crease_cut(end, creases[i], t);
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
        bool is_forced = is_hurried || trusted < 1e-6 * t;
        end = is_hurried ? end : min(end, t + max(trusted, 1e-6 * t));`,
`        fog_impl_stride stride;
        for (int j = fog_impl_hidden_zero(sight); j < 7; j++) {
            float at = fog_impl_node(t, end, j);
            fog_impl_mix volumes = fog_impl_mix(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
            for (int i = 0; i < 6; i++) {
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
}`,
`cbuffer fog_uniforms { float4 fog_numbers[69]; };`,
`static const int FOG_SHAPE_BOX = 0;
static const int FOG_SHAPE_ELLIPSOID = 1;
static const int FOG_SHAPE_CYLINDER = 2; // along local y
static const int FOG_SHAPE_CONE = 3; // along local y, with its apex at +y
static const int FOG_SHAPE_WORLD = 4; // all of space`,
`struct fog_impl_body {
    float3 center;
    float3 axis_x;
    float3 axis_y;
    float3 axis_z;
    float3 half_size;
    fog_layer layer;
    float3 extinction;
    float3 albedo;
    float3 emission;
    int shape;
    float soft_edge;
    float edge_fade;
    int texture_index; // negative for none
};`,
`fog_impl_body fog_impl_body_at(int i) {
    const int at = 21 + 8 * i;
    const float3 size = float3(fog_numbers[at + 1].w, fog_numbers[at + 2].w, fog_numbers[at + 3].w);
    const fog_impl_body built =
        {fog_numbers[at].xyz, fog_numbers[at + 1].xyz, fog_numbers[at + 2].xyz,
         fog_numbers[at + 3].xyz, 0.5 * size, fog_impl_layer_in_row(at + 4),
         fog_numbers[at + 5].xyz, fog_numbers[at + 6].xyz, fog_numbers[at + 7].xyz,
         int(fog_numbers[at].w), fog_numbers[at + 5].w, fog_numbers[at + 6].w,
         int(fog_numbers[at + 7].w)};
    return built;
}`,
`fog_impl_climb fog_impl_body_climb(fog_impl_sight sight, fog_impl_body body) {
    const float3 up = normalize(fog_numbers[0].xyz);
    const float gap = body.layer.base - dot(up, sight.origin - body.center);
    const fog_impl_climb built =
        {body.layer, body.layer.falloff * gap, dot(up, sight.direction), 0.0};
    return built;
}`,
`float3 fog_impl_into(fog_impl_body body, float3 v) {
    return float3(dot(body.axis_x, v), dot(body.axis_y, v), dot(body.axis_z, v)) / body.half_size;
}`,
`fog_impl_path fog_impl_path_in(fog_impl_sight sight, fog_impl_body body) {
    const fog_impl_path built =
        {fog_impl_into(body, sight.origin - body.center), fog_impl_into(body, sight.direction)};
    return built;
}`,
`fog_impl_span fog_impl_slab_span(float x, float dx) {
    const bool moves = abs(dx) > 0.0;
    const float ahead = dx < 0.0 ? -1.0 : 1.0;
    return fog_impl_span_if(moves || abs(x) <= 1.0, moves ? (-ahead - x) / dx : -FOG_LARGEST,
                            moves ? (ahead - x) / dx : FOG_LARGEST);
}`,
`fog_impl_span fog_impl_span_overlap(fog_impl_span one, fog_impl_span other) {
    const fog_impl_span built = {max(one.enter, other.enter), min(one.leave, other.leave)};
    return built;
}`,
`float fog_impl_closest_approach(float x, float y, float z, float dx, float dy, float dz) {
    const float speed2 = dx * dx + dy * dy + dz * dz;
    return speed2 > 0.0 ? -(x * dx + y * dy + z * dz) / speed2 : 0.0;
}`,
`fog_impl_span fog_impl_ellipsoid_span(float x, float y, float z, float dx, float dy, float dz) {
    const float middle = fog_impl_closest_approach(x, y, z, dx, dy, dz);
    const float px = middle * dx + x;
    const float py = middle * dy + y;
    const float pz = middle * dz + z;
    const float room = 1.0 - (px * px + py * py + pz * pz);
    const float speed2 = dx * dx + dy * dy + dz * dz;
    const float reach = speed2 > 0.0 ? sqrt(max(room, 0.0) / speed2) : FOG_LARGEST;
    return fog_impl_span_if(room >= 0.0, middle - reach, middle + reach);
}`,
`fog_impl_span fog_impl_cone_span(float x, float y, float z, float dx, float dy, float dz) {
    const float middle = fog_impl_closest_approach(x, y, z, dx, dy, dz);
    const float px = middle * dx + x;
    const float pz = middle * dz + z;
    const float radius = 0.5 * (1.0 - (middle * dy + y));
    const float flare = -0.5 * dy;
    const float a = dx * dx + dz * dz - flare * flare;
    const float b = px * dx + pz * dz - radius * flare;
    const float c = px * px + pz * pz - radius * radius;
    const float lean_x = flare * px - radius * dx;
    const float lean_z = flare * pz - radius * dz;
    const float twist = px * dz - pz * dx;
    const float discriminant = lean_x * lean_x + lean_z * lean_z - twist * twist;
    const float sum = sqrt(max(discriminant, 0.0)) + abs(b);
    const float close_root = sum > 0.0 ? c / sum : 0.0;
    const float far_root = abs(a) > 0.0 ? sum / a : -FOG_LARGEST;
    const bool approaches = b < 0.0;
    const bool is_steep = a <= 0.0;
    const float enter =
        is_steep && flare <= 0.0 ? -FOG_LARGEST : middle + (approaches ? close_root : -far_root);
    const float leave =
        is_steep && flare >= 0.0 ? FOG_LARGEST : middle + (approaches ? far_root : -close_root);
    const bool keeps_c = abs(a) + abs(b) <= 0.0;
    const float margin = keeps_c ? -c : (is_steep ? 0.0 : discriminant);
    return fog_impl_span_overlap(fog_impl_slab_span(y, dy),
                                 fog_impl_span_if(margin >= 0.0, keeps_c ? -FOG_LARGEST : enter,
                                                  keeps_c ? FOG_LARGEST : leave));
}`,
`fog_impl_span fog_impl_wide_shape_span(int shape, fog_impl_path path) {
    const float3 p = path.origin;
    const float3 d = path.direction;
    if (shape == FOG_SHAPE_BOX) {
        return fog_impl_box_span(p.x, p.y, p.z, d.x, d.y, d.z);
    }
    if (shape == FOG_SHAPE_ELLIPSOID) {
        return fog_impl_ellipsoid_span(p.x, p.y, p.z, d.x, d.y, d.z);
    }
    if (shape == FOG_SHAPE_CYLINDER) {
        return fog_impl_cylinder_span(p.x, p.y, p.z, d.x, d.y, d.z);
    }
    if (shape == FOG_SHAPE_CONE) {
        return fog_impl_cone_span(p.x, p.y, p.z, d.x, d.y, d.z);
    }
    return fog_impl_span_if(p.x < p.x, p.x, p.x);
}`,
`fog_impl_span fog_impl_body_span(fog_impl_sight sight, fog_impl_body body) {
    const fog_impl_span foggy =
        fog_impl_foggy_span(fog_impl_body_climb(sight, body), body.extinction);
    if (body.shape == FOG_SHAPE_WORLD) {
        return foggy;
    }
    return fog_impl_span_overlap(foggy,
                                 fog_impl_wide_shape_span(body.shape,
                                                          fog_impl_path_in(sight, body)));
}`,
`struct fog_impl_form {
    float3 half_size;
    float3 squash;
    float roundness;
    float taper;
    float scale;
};`,
`fog_impl_form fog_impl_column_form(float3 h, float taper) {
    const float radius = min(h.x, h.z);
    const float lean = taper * max(h.x, h.z) / h.y;
    const float3 squash = float3(radius / h.x, 0.0, radius / h.z);
    const fog_impl_form built = {h, squash, 0.0, taper, radius / sqrt(1.0 + lean * lean)};
    return built;
}`,
`fog_impl_form fog_impl_ellipsoid_form(float3 h) {
    const float radius = min(h.x, min(h.y, h.z));
    const float3 squash = float3(radius / h.x, radius / h.y, radius / h.z);
    const fog_impl_form built = {h, squash, 1.0, 0.0, radius};
    return built;
}`,
`fog_impl_form fog_impl_shape_form(int shape, float3 half_size) {
    if (shape == FOG_SHAPE_CYLINDER) {
        return fog_impl_column_form(half_size, 0.0);
    }
    if (shape == FOG_SHAPE_CONE) {
        return fog_impl_column_form(half_size, 0.5);
    }
    return fog_impl_ellipsoid_form(half_size);
}`,
`float fog_impl_curved_step(fog_impl_form form, fog_impl_path path, float share, float gain, float t,
                           float limit) {
    const float3 p = path.origin + t * path.direction;
    const float3 radial = float3(p.x, form.roundness * p.y, p.z);
    const float3 squashed = form.squash * p;
    const float d = max(gain * t + share, 0.0);
    const float gradient = sqrt(dot(squashed, squashed)) + 1e-18;
    const float turn = dot(squashed, form.squash * path.direction) / gradient;
    const float reach = sqrt(dot(radial, radial) + d * (gradient + gradient + d));
    const float excess = reach - 1.0 + form.taper * (1.0 + p.y);
    const float slope = dot(radial, path.direction) + turn * d + gain * (gradient + d) +
                        form.taper * path.direction.y * reach;
    const bool arrives = excess * reach < slope * (t - limit);
    return excess > 0.0 ? (arrives ? t - excess * reach / slope : limit) : t;
}`,
`fog_impl_span fog_impl_curved_span(fog_impl_form form, fog_impl_path path, float inset, float gain,
                                   fog_impl_span chord) {
    const float share = inset / form.scale;
    const float rate = gain / form.scale;
    float enter = chord.enter;
    float leave = chord.leave;
    for (int i = 0; i < 5; i++) {
        enter = fog_impl_curved_step(form, path, share, rate, enter, chord.leave);
        leave = fog_impl_curved_step(form, path, share, rate, leave, chord.enter);
    }
    const fog_impl_span built = {enter, leave};
    return built;
}`,
`fog_impl_span fog_impl_band_span(float x, float dx, float middle, float spread) {
    const float zoom = 1.0 / max(spread, 1e-9);
    const fog_impl_span band = fog_impl_slab_span(zoom * (x - middle), zoom * dx);
    return fog_impl_span_if(spread > 0.0, band.enter, band.leave);
}`,
`fog_impl_span fog_impl_shape_core(int shape, fog_impl_form form, fog_impl_path path, float width,
                                  fog_impl_span chord) {
    const float3 p = path.origin;
    const float3 d = path.direction;
    const float3 h = form.half_size;
    const float zero = 0.0;
    const float lift = form.taper * width / h.y;
    if (shape == FOG_SHAPE_ELLIPSOID) {
        return fog_impl_curved_span(form, path, width, zero, chord);
    }
    const fog_impl_span caps = fog_impl_band_span(p.y, d.y, lift, 1.0 + lift - width / h.y);
    if (shape != FOG_SHAPE_BOX) {
        return fog_impl_span_overlap(caps, fog_impl_curved_span(form, path, width, zero, chord));
    }
    return fog_impl_span_overlap(fog_impl_span_overlap(caps, chord),
                                 fog_impl_span_overlap(fog_impl_band_span(p.x, d.x, zero,
                                                                          1.0 - width / h.x),
                                                       fog_impl_band_span(p.z, d.z, zero,
                                                                          1.0 - width / h.z)));
}`,
`fog_impl_tent fog_impl_tent_of(float half_size, float x, float dx) {
    const float onward = half_size * (dx < 0.0 ? -x : x);
    const fog_impl_tent built = {half_size + onward, half_size - onward, half_size * abs(dx)};
    return built;
}`,
`fog_impl_tent fog_impl_tent_choice(bool is_first, fog_impl_tent a, fog_impl_tent b) {
    const fog_impl_tent built = {is_first ? a.behind : b.behind, is_first ? a.ahead : b.ahead,
                                 is_first ? a.speed : b.speed};
    return built;
}`,
`fog_impl_ridges fog_impl_box_ridges(float3 h, fog_impl_path path) {
    const fog_impl_tent x = fog_impl_tent_of(h.x, path.origin.x, path.direction.x);
    const fog_impl_tent y = fog_impl_tent_of(h.y, path.origin.y, path.direction.y);
    const fog_impl_tent z = fog_impl_tent_of(h.z, path.origin.z, path.direction.z);
    const fog_impl_tent high = fog_impl_tent_choice(y.speed < x.speed, x, y);
    const fog_impl_tent low = fog_impl_tent_choice(y.speed < x.speed, y, x);
    const fog_impl_tent fast = fog_impl_tent_choice(z.speed < high.speed, high, z);
    const fog_impl_tent rest = fog_impl_tent_choice(z.speed < high.speed, z, high);
    const fog_impl_tent middle = fog_impl_tent_choice(rest.speed < low.speed, low, rest);
    const fog_impl_tent slow = fog_impl_tent_choice(rest.speed < low.speed, rest, low);
    const float first = fog_impl_closing_time(1.0, fast.speed - middle.speed);
    const float skip = fog_impl_closing_time(1.0, fast.speed - slow.speed);
    const float second = fog_impl_closing_time(1.0, middle.speed - slow.speed);
    const float rise = (slow.behind - fast.behind) * skip;
    const float fall = (fast.ahead - slow.ahead) * skip;
    const float top = max(fog_impl_tent_top(x, x, y, z),
                          max(fog_impl_tent_top(y, x, y, z), fog_impl_tent_top(z, x, y, z)));
    const fog_impl_ridges built = {min(min((middle.behind - fast.behind) * first, rise), top),
                                   min(max((slow.behind - middle.behind) * second, rise), top), top,
                                   max(min((middle.ahead - slow.ahead) * second, fall), top),
                                   max(max((fast.ahead - middle.ahead) * first, fall), top)};
    return built;
}`,
`float fog_impl_curved_ridge(fog_impl_form form, fog_impl_path path) {
    const float3 p = form.squash * path.origin;
    const float3 d = form.squash * path.direction;
    return fog_impl_closest_approach(p.x, p.y, p.z, d.x, d.y, d.z);
}`,
`fog_impl_ridges fog_impl_cylinder_ridges(fog_impl_form form, fog_impl_path path,
                                         fog_impl_span chord) {
    const float side = path.direction.y < 0.0 ? -1.0 : 1.0;
    const fog_impl_span behind = fog_impl_cap_span(form, path, -side, chord);
    const fog_impl_span ahead = fog_impl_cap_span(form, path, side, chord);
    const float waist = fog_impl_closing_time(-side * path.origin.y, abs(path.direction.y));
    const float turn = min(behind.leave, waist);
    const fog_impl_ridges built =
        {fog_impl_ridge_if(behind.enter <= waist, behind.enter),
         fog_impl_ridge_if(behind.enter < turn, turn),
         fog_impl_ridge_if(waist <= ahead.enter, ahead.enter),
         fog_impl_ridge_if(waist <= ahead.leave, ahead.leave), fog_impl_curved_ridge(form, path)};
    return built;
}`,
`fog_impl_ridges fog_impl_cone_ridges(fog_impl_form form, fog_impl_path path, fog_impl_span chord) {
    const fog_impl_span base = fog_impl_cap_span(form, path, -1.0, chord);
    const float axis = fog_impl_curved_ridge(form, path);
    const fog_impl_ridges built = {base.enter, base.leave, axis, axis, axis};
    return built;
}`,
`fog_impl_ridges fog_impl_ellipsoid_ridges(fog_impl_form form, fog_impl_path path) {
    const float center = fog_impl_curved_ridge(form, path);
    const fog_impl_ridges built = {center, center, center, center, center};
    return built;
}`,
`fog_impl_creases fog_impl_creases_of(fog_impl_sight sight, fog_impl_body body,
                                     fog_impl_span chord) {
    fog_impl_creases creases = {chord, {0.0, 0.0, 0.0, 0.0, 0.0}};
    const bool has_edge = body.shape != FOG_SHAPE_WORLD && body.soft_edge + body.edge_fade > 0.0;
    if (has_edge && chord.enter < chord.leave) {
        const fog_impl_form form = fog_impl_shape_form(body.shape, body.half_size);
        const fog_impl_path path = fog_impl_path_in(sight, body);
        const fog_impl_span core =
            fog_impl_shape_core(body.shape, form, path, body.soft_edge, chord);
        creases.core = fog_impl_span_if(body.edge_fade <= 0.0 && core.enter < core.leave,
                                        core.enter, core.leave);
        creases.ridges = fog_impl_shape_ridges(body.shape, form, path, chord);
    }
    return creases;
}`,
`float fog_impl_body_cut(float end, fog_impl_sight sight, fog_impl_body body, float texels,
                        float t) {
    const fog_impl_climb climb = fog_impl_body_climb(sight, body);
    const float x = climb.x - body.layer.falloff * climb.slope * t;
    return fog_impl_profile_cut(end, climb, x, t);
}`,
`float fog_impl_next_ridge(float end, fog_impl_ridges r, float t) {
    const float early = fog_impl_wide_sooner(fog_impl_wide_sooner(fog_impl_wide_sooner(end, r.a, t),
                                                                  r.b, t), r.c, t);
    return fog_impl_wide_sooner(fog_impl_wide_sooner(early, r.d, t), r.e, t);
}`,
`float fog_impl_crease_cut(float end, fog_impl_creases creases, float t) {
    const float cut = fog_impl_span_cut(end, creases.core, t);
    return fog_impl_is_within(creases.core, t) ? cut : fog_impl_next_ridge(cut, creases.ridges, t);
}`,
`float fog_impl_curved_inset(fog_impl_form form, float3 p) {
    const float3 radial = float3(p.x, form.roundness * p.y, p.z);
    const float3 squashed = form.squash * p;
    const float level = 1.0 - form.taper * (1.0 + p.y);
    const float gradient2 = dot(squashed, squashed);
    const float room = level * level - dot(radial, radial);
    return form.scale * (sqrt(gradient2 + max(room, 0.0)) - sqrt(gradient2));
}`,
`float fog_impl_shape_inset(int shape, fog_impl_form form, float3 p) {
    const float3 h = form.half_size;
    if (shape == FOG_SHAPE_BOX) {
        return min(fog_impl_slab_inset(h.x, p.x),
                   min(fog_impl_slab_inset(h.y, p.y), fog_impl_slab_inset(h.z, p.z)));
    }
    if (shape == FOG_SHAPE_ELLIPSOID) {
        return fog_impl_curved_inset(form, p);
    }
    if (shape == FOG_SHAPE_CYLINDER) {
        return min(fog_impl_curved_inset(form, p), fog_impl_slab_inset(h.y, p.y));
    }
    if (shape == FOG_SHAPE_CONE) {
        return min(fog_impl_curved_inset(form, p), h.y * max(1.0 + p.y, 0.0));
    }
    return 0.0;
}`,
`float fog_impl_log1p(float x) {
    const float s = x / (2.0 + x);
    const float q = s * s;
    const float tail = 1.0 / 5.0 + q * (1.0 / 7.0 + q * (1.0 / 9.0 + q * (1.0 / 11.0)));
    return x < 0.75 ? 2.0 * s * (1.0 + q * (1.0 / 3.0 + q * tail)) : log(1.0 + x);
}`,
`float fog_impl_edge_fade(float inset, float least_half_size, float exponent) {
    const bool is_inside = 1e-18 * least_half_size < inset;
    const float shortfall = is_inside ? (least_half_size - inset) / inset : 0.0;
    return is_inside ? fog_impl_exp(-exponent * fog_impl_log1p(max(shortfall, 0.0))) : 0.0;
}`,
`float fog_impl_wide_edge_factor(float soft_edge, float edge_fade, float3 half_size, float inset) {
    const float soft = fog_soft_edge(-inset, soft_edge);
    if (edge_fade > 0.0) {
        const float least = min(half_size.x, min(half_size.y, half_size.z));
        return soft * fog_impl_edge_fade(inset, least, edge_fade);
    }
    return soft;
}`,
`float fog_impl_body_density(fog_impl_sight sight, fog_impl_body body, float t) {
    const float3 offset = sight.origin - body.center + t * sight.direction;
    float density = body.layer.density;
    density *= fog_impl_level_of(body.layer, dot(normalize(fog_numbers[0].xyz), offset)).factor;
    const fog_impl_path path = fog_impl_path_in(sight, body);
    const float3 local = path.origin + t * path.direction;
    if (body.shape != FOG_SHAPE_WORLD) {
        const fog_impl_form form = fog_impl_shape_form(body.shape, body.half_size);
        density *= fog_impl_wide_edge_factor(body.soft_edge, body.edge_fade, body.half_size,
                                             fog_impl_shape_inset(body.shape, form, local));
    }
    return density;
}`,
`float fog_henyey_greenstein(float anisotropy, float cosine) {
    const float toward = anisotropy < 0.0 ? -cosine : cosine;
    return fog_impl_phase_lobe(anisotropy, 1.0 - clamp(toward, -1.0, 1.0));
}`,
`float3 fog_impl_scattered(fog_impl_site site, float3 of_volumes, float3 toward, float cosine,
                          float reach) {
    float3 turned = (float3)(0.0);
    turned += of_volumes * fog_henyey_greenstein(fog_numbers[1].w, cosine);
    float3 shadow = (float3)(0.0);
    for (int i = 0; i < 4; i++) {
        const fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
        const fog_layer_material material = fog_impl_material_at(i);
        const fog_impl_level level = fog_impl_level_of(layer, site.height);
        const float phase = fog_impl_phase(material.phase, material.anisotropy, cosine);
        turned += layer.density * level.factor * phase * material.extinction * material.albedo;
        if (fog_numbers[2].w > 0.5) {
            shadow += material.extinction *
                      fog_impl_shadow_depth(layer, site, level, dot(site.up, toward), reach);
        }
    }
    return turned * exp(-shadow);
}`,
`fog_impl_glowing fog_impl_fog_at(fog_impl_sight sight, fog_impl_mix volumes, float t) {
    const fog_impl_site site = fog_impl_site_at(sight, t);
    fog_impl_mix sums = volumes;
    for (int i = 0; i < 4; i++) {
        const fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
        const fog_layer_material material = fog_impl_material_at(i);
        const float density = layer.density * fog_impl_level_of(layer, site.height).factor;
        sums = fog_impl_mix_in(sums, density * material.extinction, material.albedo,
                               material.emission);
    }
    float3 light = sums.scattering * fog_numbers[1].xyz;
    const float cosine = dot(sight.direction, sight.sun);
    light += fog_numbers[3].xyz *
             fog_impl_scattered(site, volumes.scattering, sight.sun, cosine, FOG_INFINITY);
    light *= max(sums.balance, (float3)(0.0)) / max(sums.positive, (float3)(1e-30));
    const fog_impl_glowing built = {sums.balance, light + sums.emission};
    return built;
}`,
`float fog_impl_pocket(fog_impl_samples f) {
    float area = 0.0;
    for (int j = 1; j < 6; j++) {
        const float before = fog_impl_lobatto_nodes[j] - fog_impl_lobatto_nodes[j - 1];
        const float after = fog_impl_lobatto_nodes[j + 1] - fog_impl_lobatto_nodes[j];
        const float gap = before > after ? before : after;
        const float turn =
            (f.at[j + 1] - f.at[j]) * (1.0 / after) - (f.at[j] - f.at[j - 1]) * (1.0 / before);
        const float bulge = abs(turn) * (0.5 * gap * gap / (before + after));
        const float clearance = min(abs(f.at[j]), min(abs(f.at[j - 1]), abs(f.at[j + 1])));
        area = gap * max(bulge - clearance, 0.0) + area;
    }
    return area;
}`,
`fog_impl_attempt fog_impl_take_step(fog_segment so_far, fog_impl_stride stride, float width) {
    const float darkest = 1e-5;
    fog_impl_attempt attempt = {so_far, 1e6};
    for (int c = 0; c < 3; c++) {
        fog_impl_samples balance;
        fog_impl_samples extinction;
        fog_impl_samples source;
        for (int j = 0; j < 7; j++) {
            balance.at[j] = stride.balance[j][c];
            extinction.at[j] = max(stride.balance[j][c], 0.0);
            source.at[j] = stride.source[j][c];
        }
        const fog_impl_dimming dimming = fog_impl_piece_dimming(extinction, width);
        const fog_impl_piece_light piece =
            fog_impl_piece_in_scatter(extinction, source, dimming, width, 1e3);
        float through = so_far.transmittance[c];
        if (through > 0.0) {
            const float depth = dimming.depth.at[6];
            const float light = so_far.in_scatter[c] + through * piece.light;
            float roughness = width * fog_impl_roughness(extinction) / (1.0 + depth) +
                              piece.roughness / (0.1 + 0.5 * abs(light));
            roughness += width * fog_impl_pocket(balance);
            const float growth = pow(max(through * roughness / 3.922e-03, 1e-30), -0.2);
            attempt.growth = min(attempt.growth, min(growth, 8.0 / max(depth, 1e-6)));
            through *= dimming.through.at[6];
            attempt.segment.transmittance[c] = through > darkest ? through : 0.0;
            attempt.segment.in_scatter[c] = light;
        }
    }
    return attempt;
}`,
`    fog_segment segment = {(float3)(1.0), (float3)(0.0)};
    const float leave = min(ray_length, 1e17);
    float t = start;
    float trusted = leave;
    for (int taken = 0; taken < 304; taken++) {
        const float through =
            max(segment.transmittance.r, max(segment.transmittance.g, segment.transmittance.b));
        if (t >= leave || through <= 0.0) {
            break;
        }
        const bool is_hurried = 4 * taken > 912;
        bool is_in_fog = false;
        float end = leave;
        for (int i = 0; i < 4; i++) {
            if (fog_impl_is_within(foggy[i], t)) {
                const fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
                const float x = layer.falloff * (layer.base - fog_impl_site_at(sight, t).height);
                end = fog_impl_profile_cut(end, fog_impl_layer_climb(sight, layer), x, t);
                is_in_fog = true;
            }
            end = fog_impl_span_cut(end, foggy[i], t);
        }
        for (int i = 0; i < 6; i++) {
            if (fog_impl_is_within(chords[i], t)) {
                const float texels = is_hurried ? 1e10 : 3.0 / sqrt(through);
                end = fog_impl_body_cut(end, sight, fog_impl_body_at(i), texels, t);
                end = fog_impl_crease_cut(end, creases[i], t);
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
        const bool is_forced = is_hurried || trusted < 1e-6 * t;
        end = is_hurried ? end : min(end, t + max(trusted, 1e-6 * t));`,
`        fog_impl_stride stride;
        for (int j = fog_impl_hidden_zero(sight); j < 7; j++) {
            const float at = fog_impl_node(t, end, j);
            fog_impl_mix volumes = {(float3)(0.0), (float3)(0.0), (float3)(0.0), (float3)(0.0)};
            for (int i = 0; i < 6; i++) {
                if (fog_impl_is_within(chords[i], t)) {
                    const fog_impl_body body = fog_impl_body_at(i);
                    const float3 extinction =
                        fog_impl_body_density(sight, body, at) * body.extinction;
                    volumes = fog_impl_mix_in(volumes, extinction, body.albedo, body.emission);
                }
            }
            const fog_impl_glowing fog = fog_impl_fog_at(sight, volumes, at);
            stride.balance[j] = fog.balance;
            stride.source[j] = fog.source;
        }
        const fog_impl_attempt attempt = fog_impl_take_step(segment, stride, end - t);
        const float next_width = 0.8 * attempt.growth * (end - t);
        if (attempt.growth >= 1.0 || is_forced) {
            segment = attempt.segment;
            trusted = attempt.growth > 2.0 ? max(trusted, next_width) : next_width;
            t = end;
        } else {
            trusted = next_width;
        }
    }
    return segment;
}`,
`@group(0) @binding(0) var<uniform> fog_numbers: array<vec4f, 69>;`,
`struct fog_impl_ridges {
    a: f32,
    b: f32,
    c: f32,
    d: f32,
    e: f32,
}`,
`struct fog_impl_creases {
    core: fog_impl_span,
    ridges: fog_impl_ridges,
}`,
`const FOG_SHAPE_BOX: i32 = 0;
const FOG_SHAPE_ELLIPSOID: i32 = 1;
const FOG_SHAPE_CYLINDER: i32 = 2; // along local y
const FOG_SHAPE_CONE: i32 = 3; // along local y, with its apex at +y
const FOG_SHAPE_WORLD: i32 = 4; // all of space`,
`struct fog_impl_body {
    center: vec3f,
    axis_x: vec3f,
    axis_y: vec3f,
    axis_z: vec3f,
    half_size: vec3f,
    layer: fog_layer,
    extinction: vec3f,
    albedo: vec3f,
    emission: vec3f,
    shape: i32,
    soft_edge: f32,
    edge_fade: f32,
    texture_index: i32, // negative for none
}`,
`fn fog_impl_body_at(i: i32) -> fog_impl_body {
    let at = 21 + 8 * i;
    let size = vec3f(fog_numbers[at + 1].w, fog_numbers[at + 2].w, fog_numbers[at + 3].w);
    return fog_impl_body(fog_numbers[at].xyz, fog_numbers[at + 1].xyz, fog_numbers[at + 2].xyz,
                         fog_numbers[at + 3].xyz, 0.5 * size, fog_impl_layer_in_row(at + 4),
                         fog_numbers[at + 5].xyz, fog_numbers[at + 6].xyz, fog_numbers[at + 7].xyz,
                         i32(fog_numbers[at].w), fog_numbers[at + 5].w, fog_numbers[at + 6].w,
                         i32(fog_numbers[at + 7].w));
}`,
`fn fog_impl_body_climb(sight: fog_impl_sight, body: fog_impl_body) -> fog_impl_climb {
    let up = normalize(fog_numbers[0].xyz);
    let gap = body.layer.base - dot(up, sight.origin - body.center);
    return fog_impl_climb(body.layer, body.layer.falloff * gap, dot(up, sight.direction), 0.0);
}`,
`fn fog_impl_into(body: fog_impl_body, v: vec3f) -> vec3f {
    return vec3f(dot(body.axis_x, v), dot(body.axis_y, v), dot(body.axis_z, v)) / body.half_size;
}`,
`fn fog_impl_path_in(sight: fog_impl_sight, body: fog_impl_body) -> fog_impl_path {
    return fog_impl_path(fog_impl_into(body, sight.origin - body.center),
                         fog_impl_into(body, sight.direction));
}`,
`fn fog_impl_slab_span(x: f32, dx: f32) -> fog_impl_span {
    let moves = abs(dx) > 0.0;
    let ahead = select(1.0, -1.0, dx < 0.0);
    return fog_impl_span_if(moves || abs(x) <= 1.0, select(-FOG_LARGEST, (-ahead - x) / dx, moves),
                            select(FOG_LARGEST, (ahead - x) / dx, moves));
}`,
`fn fog_impl_span_overlap(one: fog_impl_span, other: fog_impl_span) -> fog_impl_span {
    return fog_impl_span(max(one.enter, other.enter), min(one.leave, other.leave));
}`,
`fn fog_impl_box_span(x: f32, y: f32, z: f32, dx: f32, dy: f32, dz: f32) -> fog_impl_span {
    return fog_impl_span_overlap(fog_impl_slab_span(x, dx),
                                 fog_impl_span_overlap(fog_impl_slab_span(y, dy),
                                                       fog_impl_slab_span(z, dz)));
}`,
`fn fog_impl_closest_approach(x: f32, y: f32, z: f32, dx: f32, dy: f32, dz: f32) -> f32 {
    let speed2 = dx * dx + dy * dy + dz * dz;
    return select(0.0, -(x * dx + y * dy + z * dz) / speed2, speed2 > 0.0);
}`,
`fn fog_impl_ellipsoid_span(x: f32, y: f32, z: f32, dx: f32, dy: f32, dz: f32) -> fog_impl_span {
    let middle = fog_impl_closest_approach(x, y, z, dx, dy, dz);
    let px = middle * dx + x;
    let py = middle * dy + y;
    let pz = middle * dz + z;
    let room = 1.0 - (px * px + py * py + pz * pz);
    let speed2 = dx * dx + dy * dy + dz * dz;
    let reach = select(FOG_LARGEST, sqrt(max(room, 0.0) / speed2), speed2 > 0.0);
    return fog_impl_span_if(room >= 0.0, middle - reach, middle + reach);
}`,
`fn fog_impl_cylinder_span(x: f32, y: f32, z: f32, dx: f32, dy: f32, dz: f32) -> fog_impl_span {
    return fog_impl_span_overlap(fog_impl_slab_span(y, dy),
                                 fog_impl_ellipsoid_span(x, 0.0, z, dx, 0.0, dz));
}`,
`fn fog_impl_cone_span(x: f32, y: f32, z: f32, dx: f32, dy: f32, dz: f32) -> fog_impl_span {
    let middle = fog_impl_closest_approach(x, y, z, dx, dy, dz);
    let px = middle * dx + x;
    let pz = middle * dz + z;
    let radius = 0.5 * (1.0 - (middle * dy + y));
    let flare = -0.5 * dy;
    let a = dx * dx + dz * dz - flare * flare;
    let b = px * dx + pz * dz - radius * flare;
    let c = px * px + pz * pz - radius * radius;
    let lean_x = flare * px - radius * dx;
    let lean_z = flare * pz - radius * dz;
    let twist = px * dz - pz * dx;
    let discriminant = lean_x * lean_x + lean_z * lean_z - twist * twist;
    let sum = sqrt(max(discriminant, 0.0)) + abs(b);
    let close_root = select(0.0, c / sum, sum > 0.0);
    let far_root = select(-FOG_LARGEST, sum / a, abs(a) > 0.0);
    let approaches = b < 0.0;
    let is_steep = a <= 0.0;
    let enter = select(middle + select(-far_root, close_root, approaches), -FOG_LARGEST,
                       is_steep && flare <= 0.0);
    let leave = select(middle + select(-close_root, far_root, approaches), FOG_LARGEST,
                       is_steep && flare >= 0.0);
    let keeps_c = abs(a) + abs(b) <= 0.0;
    let margin = select(select(discriminant, 0.0, is_steep), -c, keeps_c);
    return fog_impl_span_overlap(fog_impl_slab_span(y, dy),
                                 fog_impl_span_if(margin >= 0.0,
                                                  select(enter, -FOG_LARGEST, keeps_c),
                                                  select(leave, FOG_LARGEST, keeps_c)));
}`,
`fn fog_impl_wide_shape_span(shape: i32, path: fog_impl_path) -> fog_impl_span {
    let p = path.origin;
    let d = path.direction;
    if shape == FOG_SHAPE_BOX {
        return fog_impl_box_span(p.x, p.y, p.z, d.x, d.y, d.z);
    }
    if shape == FOG_SHAPE_ELLIPSOID {
        return fog_impl_ellipsoid_span(p.x, p.y, p.z, d.x, d.y, d.z);
    }
    if shape == FOG_SHAPE_CYLINDER {
        return fog_impl_cylinder_span(p.x, p.y, p.z, d.x, d.y, d.z);
    }
    if shape == FOG_SHAPE_CONE {
        return fog_impl_cone_span(p.x, p.y, p.z, d.x, d.y, d.z);
    }
    return fog_impl_span_if(p.x < p.x, p.x, p.x);
}`,
`fn fog_impl_body_span(sight: fog_impl_sight, body: fog_impl_body) -> fog_impl_span {
    let foggy = fog_impl_foggy_span(fog_impl_body_climb(sight, body), body.extinction);
    if body.shape == FOG_SHAPE_WORLD {
        return foggy;
    }
    return fog_impl_span_overlap(foggy,
                                 fog_impl_wide_shape_span(body.shape,
                                                          fog_impl_path_in(sight, body)));
}`,
`struct fog_impl_form {
    half_size: vec3f,
    squash: vec3f,
    roundness: f32,
    taper: f32,
    scale: f32,
}`,
`fn fog_impl_column_form(h: vec3f, taper: f32) -> fog_impl_form {
    let radius = min(h.x, h.z);
    let lean = taper * max(h.x, h.z) / h.y;
    let squash = vec3f(radius / h.x, 0.0, radius / h.z);
    return fog_impl_form(h, squash, 0.0, taper, radius / sqrt(1.0 + lean * lean));
}`,
`fn fog_impl_ellipsoid_form(h: vec3f) -> fog_impl_form {
    let radius = min(h.x, min(h.y, h.z));
    let squash = vec3f(radius / h.x, radius / h.y, radius / h.z);
    return fog_impl_form(h, squash, 1.0, 0.0, radius);
}`,
`fn fog_impl_shape_form(shape: i32, half_size: vec3f) -> fog_impl_form {
    if shape == FOG_SHAPE_CYLINDER {
        return fog_impl_column_form(half_size, 0.0);
    }
    if shape == FOG_SHAPE_CONE {
        return fog_impl_column_form(half_size, 0.5);
    }
    return fog_impl_ellipsoid_form(half_size);
}`,
`fn fog_impl_curved_step(form: fog_impl_form, path: fog_impl_path, share: f32, gain: f32, t: f32,
                        limit: f32) -> f32 {
    let p = path.origin + t * path.direction;
    let radial = vec3f(p.x, form.roundness * p.y, p.z);
    let squashed = form.squash * p;
    let d = max(gain * t + share, 0.0);
    let gradient = sqrt(dot(squashed, squashed)) + 1e-18;
    let turn = dot(squashed, form.squash * path.direction) / gradient;
    let reach = sqrt(dot(radial, radial) + d * (gradient + gradient + d));
    let excess = reach - 1.0 + form.taper * (1.0 + p.y);
    let slope = dot(radial, path.direction) + turn * d + gain * (gradient + d) +
                form.taper * path.direction.y * reach;
    let arrives = excess * reach < slope * (t - limit);
    return select(t, select(limit, t - excess * reach / slope, arrives), excess > 0.0);
}`,
`fn fog_impl_curved_span(form: fog_impl_form, path: fog_impl_path, inset: f32, gain: f32,
                        chord: fog_impl_span) -> fog_impl_span {
    let share = inset / form.scale;
    let rate = gain / form.scale;
    var enter: f32 = chord.enter;
    var leave: f32 = chord.leave;
    for (var i: i32 = 0; i < 5; i++) {
        enter = fog_impl_curved_step(form, path, share, rate, enter, chord.leave);
        leave = fog_impl_curved_step(form, path, share, rate, leave, chord.enter);
    }
    return fog_impl_span(enter, leave);
}`,
`fn fog_impl_band_span(x: f32, dx: f32, middle: f32, spread: f32) -> fog_impl_span {
    let zoom = 1.0 / max(spread, 1e-9);
    let band = fog_impl_slab_span(zoom * (x - middle), zoom * dx);
    return fog_impl_span_if(spread > 0.0, band.enter, band.leave);
}`,
`fn fog_impl_shape_core(shape: i32, form: fog_impl_form, path: fog_impl_path, width: f32,
                       chord: fog_impl_span) -> fog_impl_span {
    let p = path.origin;
    let d = path.direction;
    let h = form.half_size;
    let zero = 0.0;
    let lift = form.taper * width / h.y;
    if shape == FOG_SHAPE_ELLIPSOID {
        return fog_impl_curved_span(form, path, width, zero, chord);
    }
    let caps = fog_impl_band_span(p.y, d.y, lift, 1.0 + lift - width / h.y);
    if shape != FOG_SHAPE_BOX {
        return fog_impl_span_overlap(caps, fog_impl_curved_span(form, path, width, zero, chord));
    }
    return fog_impl_span_overlap(fog_impl_span_overlap(caps, chord),
                                 fog_impl_span_overlap(fog_impl_band_span(p.x, d.x, zero,
                                                                          1.0 - width / h.x),
                                                       fog_impl_band_span(p.z, d.z, zero,
                                                                          1.0 - width / h.z)));
}`,
`struct fog_impl_tent {
    behind: f32,
    ahead: f32,
    speed: f32,
}`,
`fn fog_impl_tent_of(half_size: f32, x: f32, dx: f32) -> fog_impl_tent {
    let onward = half_size * select(x, -x, dx < 0.0);
    return fog_impl_tent(half_size + onward, half_size - onward, half_size * abs(dx));
}`,
`fn fog_impl_tent_choice(is_first: bool, a: fog_impl_tent, b: fog_impl_tent) -> fog_impl_tent {
    return fog_impl_tent(select(b.behind, a.behind, is_first), select(b.ahead, a.ahead, is_first),
                         select(b.speed, a.speed, is_first));
}`,
`fn fog_impl_closing_time(gap: f32, rate: f32) -> f32 {
    return gap / max(rate, 1e-18);
}`,
`fn fog_impl_tent_top(one: fog_impl_tent, x: fog_impl_tent, y: fog_impl_tent,
                     z: fog_impl_tent) -> f32 {
    return min(fog_impl_closing_time(x.ahead - one.behind, x.speed + one.speed),
               min(fog_impl_closing_time(y.ahead - one.behind, y.speed + one.speed),
                   fog_impl_closing_time(z.ahead - one.behind, z.speed + one.speed)));
}`,
`fn fog_impl_box_ridges(h: vec3f, path: fog_impl_path) -> fog_impl_ridges {
    let x = fog_impl_tent_of(h.x, path.origin.x, path.direction.x);
    let y = fog_impl_tent_of(h.y, path.origin.y, path.direction.y);
    let z = fog_impl_tent_of(h.z, path.origin.z, path.direction.z);
    let high = fog_impl_tent_choice(y.speed < x.speed, x, y);
    let low = fog_impl_tent_choice(y.speed < x.speed, y, x);
    let fast = fog_impl_tent_choice(z.speed < high.speed, high, z);
    let rest = fog_impl_tent_choice(z.speed < high.speed, z, high);
    let middle = fog_impl_tent_choice(rest.speed < low.speed, low, rest);
    let slow = fog_impl_tent_choice(rest.speed < low.speed, rest, low);
    let first = fog_impl_closing_time(1.0, fast.speed - middle.speed);
    let skip = fog_impl_closing_time(1.0, fast.speed - slow.speed);
    let second = fog_impl_closing_time(1.0, middle.speed - slow.speed);
    let rise = (slow.behind - fast.behind) * skip;
    let fall = (fast.ahead - slow.ahead) * skip;
    let top = max(fog_impl_tent_top(x, x, y, z),
                  max(fog_impl_tent_top(y, x, y, z), fog_impl_tent_top(z, x, y, z)));
    return fog_impl_ridges(min(min((middle.behind - fast.behind) * first, rise), top),
                           min(max((slow.behind - middle.behind) * second, rise), top), top,
                           max(min((middle.ahead - slow.ahead) * second, fall), top),
                           max(max((fast.ahead - middle.ahead) * first, fall), top));
}`,
`fn fog_impl_cap_span(form: fog_impl_form, path: fog_impl_path, side: f32,
                     chord: fog_impl_span) -> fog_impl_span {
    return fog_impl_curved_span(form, path, form.half_size.y * (1.0 - side * path.origin.y),
                                -form.half_size.y * side * path.direction.y, chord);
}`,
`fn fog_impl_ridge_if(holds: bool, t: f32) -> f32 {
    return select(-FOG_LARGEST, t, holds);
}`,
`fn fog_impl_curved_ridge(form: fog_impl_form, path: fog_impl_path) -> f32 {
    let p = form.squash * path.origin;
    let d = form.squash * path.direction;
    return fog_impl_closest_approach(p.x, p.y, p.z, d.x, d.y, d.z);
}`,
`fn fog_impl_cylinder_ridges(form: fog_impl_form, path: fog_impl_path,
                            chord: fog_impl_span) -> fog_impl_ridges {
    let side = select(1.0, -1.0, path.direction.y < 0.0);
    let behind = fog_impl_cap_span(form, path, -side, chord);
    let ahead = fog_impl_cap_span(form, path, side, chord);
    let waist = fog_impl_closing_time(-side * path.origin.y, abs(path.direction.y));
    let turn = min(behind.leave, waist);
    return fog_impl_ridges(fog_impl_ridge_if(behind.enter <= waist, behind.enter),
                           fog_impl_ridge_if(behind.enter < turn, turn),
                           fog_impl_ridge_if(waist <= ahead.enter, ahead.enter),
                           fog_impl_ridge_if(waist <= ahead.leave, ahead.leave),
                           fog_impl_curved_ridge(form, path));
}`,
`fn fog_impl_cone_ridges(form: fog_impl_form, path: fog_impl_path,
                        chord: fog_impl_span) -> fog_impl_ridges {
    let base = fog_impl_cap_span(form, path, -1.0, chord);
    let axis = fog_impl_curved_ridge(form, path);
    return fog_impl_ridges(base.enter, base.leave, axis, axis, axis);
}`,
`fn fog_impl_ellipsoid_ridges(form: fog_impl_form, path: fog_impl_path) -> fog_impl_ridges {
    let center = fog_impl_curved_ridge(form, path);
    return fog_impl_ridges(center, center, center, center, center);
}`,
`fn fog_impl_shape_ridges(shape: i32, form: fog_impl_form, path: fog_impl_path,
                         chord: fog_impl_span) -> fog_impl_ridges {
    if shape == FOG_SHAPE_BOX {
        return fog_impl_box_ridges(form.half_size, path);
    }
    if shape == FOG_SHAPE_CYLINDER {
        return fog_impl_cylinder_ridges(form, path, chord);
    }
    if shape == FOG_SHAPE_CONE {
        return fog_impl_cone_ridges(form, path, chord);
    }
    return fog_impl_ellipsoid_ridges(form, path);
}`,
`fn fog_impl_creases_of(sight: fog_impl_sight, body: fog_impl_body,
                       chord: fog_impl_span) -> fog_impl_creases {
    var creases: fog_impl_creases =
        fog_impl_creases(chord, fog_impl_ridges(0.0, 0.0, 0.0, 0.0, 0.0));
    let has_edge = body.shape != FOG_SHAPE_WORLD && body.soft_edge + body.edge_fade > 0.0;
    if has_edge && chord.enter < chord.leave {
        let form = fog_impl_shape_form(body.shape, body.half_size);
        let path = fog_impl_path_in(sight, body);
        let core = fog_impl_shape_core(body.shape, form, path, body.soft_edge, chord);
        creases.core = fog_impl_span_if(body.edge_fade <= 0.0 && core.enter < core.leave,
                                        core.enter, core.leave);
        creases.ridges = fog_impl_shape_ridges(body.shape, form, path, chord);
    }
    return creases;
}`,
`fn fog_impl_body_cut(end: f32, sight: fog_impl_sight, body: fog_impl_body, texels: f32,
                     t: f32) -> f32 {
    let climb = fog_impl_body_climb(sight, body);
    let x = climb.x - body.layer.falloff * climb.slope * t;
    return fog_impl_profile_cut(end, climb, x, t);
}`,
`fn fog_impl_next_ridge(end: f32, r: fog_impl_ridges, t: f32) -> f32 {
    let early = fog_impl_wide_sooner(fog_impl_wide_sooner(fog_impl_wide_sooner(end, r.a, t), r.b,
                                                          t), r.c, t);
    return fog_impl_wide_sooner(fog_impl_wide_sooner(early, r.d, t), r.e, t);
}`,
`fn fog_impl_crease_cut(end: f32, creases: fog_impl_creases, t: f32) -> f32 {
    let cut = fog_impl_span_cut(end, creases.core, t);
    return select(fog_impl_next_ridge(cut, creases.ridges, t), cut,
                  fog_impl_is_within(creases.core, t));
}`,
`fn fog_impl_slab_inset(half_size: f32, x: f32) -> f32 {
    return half_size * max(1.0 - abs(x), 0.0);
}`,
`fn fog_impl_curved_inset(form: fog_impl_form, p: vec3f) -> f32 {
    let radial = vec3f(p.x, form.roundness * p.y, p.z);
    let squashed = form.squash * p;
    let level = 1.0 - form.taper * (1.0 + p.y);
    let gradient2 = dot(squashed, squashed);
    let room = level * level - dot(radial, radial);
    return form.scale * (sqrt(gradient2 + max(room, 0.0)) - sqrt(gradient2));
}`,
`fn fog_impl_shape_inset(shape: i32, form: fog_impl_form, p: vec3f) -> f32 {
    let h = form.half_size;
    if shape == FOG_SHAPE_BOX {
        return min(fog_impl_slab_inset(h.x, p.x),
                   min(fog_impl_slab_inset(h.y, p.y), fog_impl_slab_inset(h.z, p.z)));
    }
    if shape == FOG_SHAPE_ELLIPSOID {
        return fog_impl_curved_inset(form, p);
    }
    if shape == FOG_SHAPE_CYLINDER {
        return min(fog_impl_curved_inset(form, p), fog_impl_slab_inset(h.y, p.y));
    }
    if shape == FOG_SHAPE_CONE {
        return min(fog_impl_curved_inset(form, p), h.y * max(1.0 + p.y, 0.0));
    }
    return 0.0;
}`,
`fn fog_impl_log1p(x: f32) -> f32 {
    let s = x / (2.0 + x);
    let q = s * s;
    let tail = 1.0 / 5.0 + q * (1.0 / 7.0 + q * (1.0 / 9.0 + q * (1.0 / 11.0)));
    return select(log(1.0 + x), 2.0 * s * (1.0 + q * (1.0 / 3.0 + q * tail)), x < 0.75);
}`,
`fn fog_impl_edge_fade(inset: f32, least_half_size: f32, exponent: f32) -> f32 {
    let is_inside = 1e-18 * least_half_size < inset;
    let shortfall = select(0.0, (least_half_size - inset) / inset, is_inside);
    return select(0.0, fog_impl_exp(-exponent * fog_impl_log1p(max(shortfall, 0.0))), is_inside);
}`,
`fn fog_impl_wide_edge_factor(soft_edge: f32, edge_fade: f32, half_size: vec3f, inset: f32) -> f32 {
    let soft = fog_soft_edge(-inset, soft_edge);
    if edge_fade > 0.0 {
        let least = min(half_size.x, min(half_size.y, half_size.z));
        return soft * fog_impl_edge_fade(inset, least, edge_fade);
    }
    return soft;
}`,
`fn fog_impl_body_density(sight: fog_impl_sight, body: fog_impl_body, t: f32) -> f32 {
    let offset = sight.origin - body.center + t * sight.direction;
    var density: f32 = body.layer.density;
    density *= fog_impl_level_of(body.layer, dot(normalize(fog_numbers[0].xyz), offset)).factor;
    let path = fog_impl_path_in(sight, body);
    let local = path.origin + t * path.direction;
    if body.shape != FOG_SHAPE_WORLD {
        let form = fog_impl_shape_form(body.shape, body.half_size);
        density *= fog_impl_wide_edge_factor(body.soft_edge, body.edge_fade, body.half_size,
                                             fog_impl_shape_inset(body.shape, form, local));
    }
    return density;
}`,
`fn fog_henyey_greenstein(anisotropy: f32, cosine: f32) -> f32 {
    let toward = select(cosine, -cosine, anisotropy < 0.0);
    return fog_impl_phase_lobe(anisotropy, 1.0 - clamp(toward, -1.0, 1.0));
}`,
`fn fog_impl_scattered(site: fog_impl_site, of_volumes: vec3f, toward: vec3f, cosine: f32,
                      reach: f32) -> vec3f {
    var turned: vec3f = vec3f(0.0);
    turned += of_volumes * fog_henyey_greenstein(fog_numbers[1].w, cosine);
    var shadow: vec3f = vec3f(0.0);
    for (var i: i32 = 0; i < 4; i++) {
        let layer = fog_impl_layer_in_row(5 + 4 * i);
        let material = fog_impl_material_at(i);
        let level = fog_impl_level_of(layer, site.height);
        let phase = fog_impl_phase(material.phase, material.anisotropy, cosine);
        turned += layer.density * level.factor * phase * material.extinction * material.albedo;
        if fog_numbers[2].w > 0.5 {
            shadow += material.extinction *
                      fog_impl_shadow_depth(layer, site, level, dot(site.up, toward), reach);
        }
    }
    return turned * exp(-shadow);
}`,
`fn fog_impl_fog_at(sight: fog_impl_sight, volumes: fog_impl_mix, t: f32) -> fog_impl_glowing {
    let site = fog_impl_site_at(sight, t);
    var sums: fog_impl_mix = volumes;
    for (var i: i32 = 0; i < 4; i++) {
        let layer = fog_impl_layer_in_row(5 + 4 * i);
        let material = fog_impl_material_at(i);
        let density = layer.density * fog_impl_level_of(layer, site.height).factor;
        sums = fog_impl_mix_in(sums, density * material.extinction, material.albedo,
                               material.emission);
    }
    var light: vec3f = sums.scattering * fog_numbers[1].xyz;
    let cosine = dot(sight.direction, sight.sun);
    light += fog_numbers[3].xyz *
             fog_impl_scattered(site, volumes.scattering, sight.sun, cosine, FOG_INFINITY);
    light *= max(sums.balance, vec3f(0.0)) / max(sums.positive, vec3f(1e-30));
    return fog_impl_glowing(sums.balance, light + sums.emission);
}`,
`fn fog_impl_pocket(f: fog_impl_samples) -> f32 {
    var area: f32 = 0.0;
    for (var j: i32 = 1; j < 6; j++) {
        let before = fog_impl_lobatto_nodes[j] - fog_impl_lobatto_nodes[j - 1];
        let after = fog_impl_lobatto_nodes[j + 1] - fog_impl_lobatto_nodes[j];
        let gap = select(after, before, before > after);
        let turn =
            (f.at[j + 1] - f.at[j]) * (1.0 / after) - (f.at[j] - f.at[j - 1]) * (1.0 / before);
        let bulge = abs(turn) * (0.5 * gap * gap / (before + after));
        let clearance = min(abs(f.at[j]), min(abs(f.at[j - 1]), abs(f.at[j + 1])));
        area = gap * max(bulge - clearance, 0.0) + area;
    }
    return area;
}`,
`fn fog_impl_take_step(so_far: fog_segment, stride: fog_impl_stride,
                      width: f32) -> fog_impl_attempt {
    let darkest = 1e-5;
    var attempt: fog_impl_attempt = fog_impl_attempt(so_far, 1e6);
    for (var c: i32 = 0; c < 3; c++) {
        var balance: fog_impl_samples;
        var extinction: fog_impl_samples;
        var source: fog_impl_samples;
        for (var j: i32 = 0; j < 7; j++) {
            balance.at[j] = stride.balance[j][c];
            extinction.at[j] = max(stride.balance[j][c], 0.0);
            source.at[j] = stride.source[j][c];
        }
        let dimming = fog_impl_piece_dimming(extinction, width);
        let piece = fog_impl_piece_in_scatter(extinction, source, dimming, width, 1e3);
        var through: f32 = so_far.transmittance[c];
        if through > 0.0 {
            let depth = dimming.depth.at[6];
            let light = so_far.in_scatter[c] + through * piece.light;
            var roughness: f32 = width * fog_impl_roughness(extinction) / (1.0 + depth) +
                                 piece.roughness / (0.1 + 0.5 * abs(light));
            roughness += width * fog_impl_pocket(balance);
            let growth = pow(max(through * roughness / 3.922e-03, 1e-30), -0.2);
            attempt.growth = min(attempt.growth, min(growth, 8.0 / max(depth, 1e-6)));
            through *= dimming.through.at[6];
            attempt.segment.transmittance[c] = select(0.0, through, through > darkest);
            attempt.segment.in_scatter[c] = light;
        }
    }
    return attempt;
}`,
`fn fog_impl_marched_segment(sight: fog_impl_sight, start: f32, ray_length: f32) -> fog_segment {
    var foggy: array<fog_impl_span, 4>;
    for (var i: i32 = 0; i < 4; i++) {
        foggy[i] =
            fog_impl_foggy_span(fog_impl_layer_climb(sight, fog_impl_layer_in_row(5 + 4 * i)),
                                fog_impl_material_at(i).extinction);
    }
    var chords: array<fog_impl_span, 6>;
    var creases: array<fog_impl_creases, 6>;
    for (var i: i32 = 0; i < 6; i++) {
        chords[i] = fog_impl_body_span(sight, fog_impl_body_at(i));
        creases[i] = fog_impl_creases_of(sight, fog_impl_body_at(i), chords[i]);
    }`,
`    var segment: fog_segment = fog_segment(vec3f(1.0), vec3f(0.0));
    let leave = min(ray_length, 1e17);
    var t: f32 = start;
    var trusted: f32 = leave;
    for (var taken: i32 = 0; taken < 304; taken++) {
        let through =
            max(segment.transmittance.r, max(segment.transmittance.g, segment.transmittance.b));
        if t >= leave || through <= 0.0 {
            break;
        }
        let is_hurried = 4 * taken > 912;
        var is_in_fog: bool = false;
        var end: f32 = leave;
        for (var i: i32 = 0; i < 4; i++) {
            if fog_impl_is_within(foggy[i], t) {
                let layer = fog_impl_layer_in_row(5 + 4 * i);
                let x = layer.falloff * (layer.base - fog_impl_site_at(sight, t).height);
                end = fog_impl_profile_cut(end, fog_impl_layer_climb(sight, layer), x, t);
                is_in_fog = true;
            }
            end = fog_impl_span_cut(end, foggy[i], t);
        }
        for (var i: i32 = 0; i < 6; i++) {
            if fog_impl_is_within(chords[i], t) {
                let texels = select(3.0 / sqrt(through), 1e10, is_hurried);
                end = fog_impl_body_cut(end, sight, fog_impl_body_at(i), texels, t);
                end = fog_impl_crease_cut(end, creases[i], t);
                is_in_fog = true;
            }
            if chords[i].enter < chords[i].leave {
                end = fog_impl_span_cut(end, chords[i], t);
            }
        }
        if !is_in_fog {
            t = end;
            continue;
        }
        let is_forced = is_hurried || trusted < 1e-6 * t;
        end = select(min(end, t + max(trusted, 1e-6 * t)), end, is_hurried);`,
`        var stride: fog_impl_stride;
        for (var j: i32 = fog_impl_hidden_zero(sight); j < 7; j++) {
            let at = fog_impl_node(t, end, j);
            var volumes: fog_impl_mix =
                fog_impl_mix(vec3f(0.0), vec3f(0.0), vec3f(0.0), vec3f(0.0));
            for (var i: i32 = 0; i < 6; i++) {
                if fog_impl_is_within(chords[i], t) {
                    let body = fog_impl_body_at(i);
                    let extinction = fog_impl_body_density(sight, body, at) * body.extinction;
                    volumes = fog_impl_mix_in(volumes, extinction, body.albedo, body.emission);
                }
            }
            let fog = fog_impl_fog_at(sight, volumes, at);
            stride.balance[j] = fog.balance;
            stride.source[j] = fog.source;
        }
        let attempt = fog_impl_take_step(segment, stride, end - t);
        let next_width = 0.8 * attempt.growth * (end - t);
        if attempt.growth >= 1.0 || is_forced {
            segment = attempt.segment;
            trusted = select(next_width, max(trusted, next_width), attempt.growth > 2.0);
            t = end;
        } else {
            trusted = next_width;
        }
    }
    return segment;
}`,
`struct fog_impl_body {
    vec3 center;
    vec3 axis_x;
    vec3 axis_y;
    vec3 axis_z;
    vec3 half_size;
    fog_layer layer;
    vec3 extinction;
    vec3 albedo;
    vec3 emission;
    int shape;
    float soft_edge;
    float edge_fade;
    int texture_index; // negative for none
};`,
`fog_impl_body fog_impl_body_at(int _i) {
    int _at = 21 + 8 * _i;
    vec3 _size = vec3(fog_numbers[_at + 1].w, fog_numbers[_at + 2].w, fog_numbers[_at + 3].w);
    return fog_impl_body(fog_numbers[_at].xyz, fog_numbers[_at + 1].xyz, fog_numbers[_at + 2].xyz,
                         fog_numbers[_at + 3].xyz, 0.5 * _size, fog_impl_layer_in_row(_at + 4),
                         fog_numbers[_at + 5].xyz, fog_numbers[_at + 6].xyz,
                         fog_numbers[_at + 7].xyz, int(fog_numbers[_at].w), fog_numbers[_at + 5].w,
                         fog_numbers[_at + 6].w, int(fog_numbers[_at + 7].w));
}`,
`fog_impl_climb fog_impl_body_climb(fog_impl_sight _sight, fog_impl_body _body) {
    vec3 _up = normalize(fog_numbers[0].xyz);
    float _gap = _body.layer.base - dot(_up, _sight.origin - _body.center);
    return fog_impl_climb(_body.layer, _body.layer.falloff * _gap, dot(_up, _sight.direction), 0.0);
}`,
`vec3 fog_impl_into(fog_impl_body _body, vec3 _v) {
    return vec3(dot(_body.axis_x, _v), dot(_body.axis_y, _v), dot(_body.axis_z, _v)) /
           _body.half_size;
}`,
`fog_impl_path fog_impl_path_in(fog_impl_sight _sight, fog_impl_body _body) {
    return fog_impl_path(fog_impl_into(_body, _sight.origin - _body.center),
                         fog_impl_into(_body, _sight.direction));
}`,
`fog_impl_span fog_impl_slab_span(float _x, float _dx) {
    bool _moves = abs(_dx) > 0.0;
    float _ahead = _dx < 0.0 ? -1.0 : 1.0;
    return fog_impl_span_if(_moves || abs(_x) <= 1.0, _moves ? (-_ahead - _x) / _dx : -FOG_LARGEST,
                            _moves ? (_ahead - _x) / _dx : FOG_LARGEST);
}`,
`fog_impl_span fog_impl_span_overlap(fog_impl_span _one, fog_impl_span _other) {
    return fog_impl_span(max(_one.enter, _other.enter), min(_one.leave, _other.leave));
}`,
`fog_impl_span fog_impl_box_span(float _x, float _y, float _z, float _dx, float _dy, float _dz) {
    return fog_impl_span_overlap(fog_impl_slab_span(_x, _dx),
                                 fog_impl_span_overlap(fog_impl_slab_span(_y, _dy),
                                                       fog_impl_slab_span(_z, _dz)));
}`,
`float fog_impl_closest_approach(float _x, float _y, float _z, float _dx, float _dy, float _dz) {
    float _speed2 = _dx * _dx + _dy * _dy + _dz * _dz;
    return _speed2 > 0.0 ? -(_x * _dx + _y * _dy + _z * _dz) / _speed2 : 0.0;
}`,
`fog_impl_span fog_impl_ellipsoid_span(float _x, float _y, float _z, float _dx, float _dy,
                                      float _dz) {
    float _middle = fog_impl_closest_approach(_x, _y, _z, _dx, _dy, _dz);
    float _px = _middle * _dx + _x;
    float _py = _middle * _dy + _y;
    float _pz = _middle * _dz + _z;
    float _room = 1.0 - (_px * _px + _py * _py + _pz * _pz);
    float _speed2 = _dx * _dx + _dy * _dy + _dz * _dz;
    float _reach = _speed2 > 0.0 ? sqrt(max(_room, 0.0) / _speed2) : FOG_LARGEST;
    return fog_impl_span_if(_room >= 0.0, _middle - _reach, _middle + _reach);
}`,
`fog_impl_span fog_impl_cylinder_span(float _x, float _y, float _z, float _dx, float _dy,
                                     float _dz) {
    return fog_impl_span_overlap(fog_impl_slab_span(_y, _dy),
                                 fog_impl_ellipsoid_span(_x, 0.0, _z, _dx, 0.0, _dz));
}`,
`fog_impl_span fog_impl_cone_span(float _x, float _y, float _z, float _dx, float _dy, float _dz) {
    float _middle = fog_impl_closest_approach(_x, _y, _z, _dx, _dy, _dz);
    float _px = _middle * _dx + _x;
    float _pz = _middle * _dz + _z;
    float _radius = 0.5 * (1.0 - (_middle * _dy + _y));
    float _flare = -0.5 * _dy;
    float _a = _dx * _dx + _dz * _dz - _flare * _flare;
    float _b = _px * _dx + _pz * _dz - _radius * _flare;
    float _c = _px * _px + _pz * _pz - _radius * _radius;
    float _lean_x = _flare * _px - _radius * _dx;
    float _lean_z = _flare * _pz - _radius * _dz;
    float _twist = _px * _dz - _pz * _dx;
    float _discriminant = _lean_x * _lean_x + _lean_z * _lean_z - _twist * _twist;
    float _sum = sqrt(max(_discriminant, 0.0)) + abs(_b);
    float _close_root = _sum > 0.0 ? _c / _sum : 0.0;
    float _far_root = abs(_a) > 0.0 ? _sum / _a : -FOG_LARGEST;
    bool _approaches = _b < 0.0;
    bool _is_steep = _a <= 0.0;
    float _enter = _is_steep && _flare <= 0.0
                       ? -FOG_LARGEST
                       : _middle + (_approaches ? _close_root : -_far_root);
    float _leave = _is_steep && _flare >= 0.0
                       ? FOG_LARGEST
                       : _middle + (_approaches ? _far_root : -_close_root);
    bool _keeps_c = abs(_a) + abs(_b) <= 0.0;
    float _margin = _keeps_c ? -_c : (_is_steep ? 0.0 : _discriminant);
    return fog_impl_span_overlap(fog_impl_slab_span(_y, _dy),
                                 fog_impl_span_if(_margin >= 0.0, _keeps_c ? -FOG_LARGEST : _enter,
                                                  _keeps_c ? FOG_LARGEST : _leave));
}`,
`fog_impl_span fog_impl_wide_shape_span(int _shape, fog_impl_path _path) {
    vec3 _p = _path.origin;
    vec3 _d = _path.direction;
    if (_shape == FOG_SHAPE_BOX) {
        return fog_impl_box_span(_p.x, _p.y, _p.z, _d.x, _d.y, _d.z);
    }
    if (_shape == FOG_SHAPE_ELLIPSOID) {
        return fog_impl_ellipsoid_span(_p.x, _p.y, _p.z, _d.x, _d.y, _d.z);
    }
    if (_shape == FOG_SHAPE_CYLINDER) {
        return fog_impl_cylinder_span(_p.x, _p.y, _p.z, _d.x, _d.y, _d.z);
    }
    if (_shape == FOG_SHAPE_CONE) {
        return fog_impl_cone_span(_p.x, _p.y, _p.z, _d.x, _d.y, _d.z);
    }
    return fog_impl_span_if(_p.x < _p.x, _p.x, _p.x);
}`,
`fog_impl_span fog_impl_body_span(fog_impl_sight _sight, fog_impl_body _body) {
    fog_impl_span _foggy =
        fog_impl_foggy_span(fog_impl_body_climb(_sight, _body), _body.extinction);
    if (_body.shape == FOG_SHAPE_WORLD) {
        return _foggy;
    }
    return fog_impl_span_overlap(_foggy,
                                 fog_impl_wide_shape_span(_body.shape,
                                                          fog_impl_path_in(_sight, _body)));
}`,
`fog_impl_form fog_impl_column_form(vec3 _h, float _taper) {
    float _radius = min(_h.x, _h.z);
    float _lean = _taper * max(_h.x, _h.z) / _h.y;
    vec3 _squash = vec3(_radius / _h.x, 0.0, _radius / _h.z);
    return fog_impl_form(_h, _squash, 0.0, _taper, _radius / sqrt(1.0 + _lean * _lean));
}`,
`fog_impl_form fog_impl_ellipsoid_form(vec3 _h) {
    float _radius = min(_h.x, min(_h.y, _h.z));
    vec3 _squash = vec3(_radius / _h.x, _radius / _h.y, _radius / _h.z);
    return fog_impl_form(_h, _squash, 1.0, 0.0, _radius);
}`,
`fog_impl_form fog_impl_shape_form(int _shape, vec3 _half_size) {
    if (_shape == FOG_SHAPE_CYLINDER) {
        return fog_impl_column_form(_half_size, 0.0);
    }
    if (_shape == FOG_SHAPE_CONE) {
        return fog_impl_column_form(_half_size, 0.5);
    }
    return fog_impl_ellipsoid_form(_half_size);
}`,
`float fog_impl_curved_step(fog_impl_form _form, fog_impl_path _path, float _share, float _gain,
                           float _t, float _limit) {
    vec3 _p = _path.origin + _t * _path.direction;
    vec3 _radial = vec3(_p.x, _form.roundness * _p.y, _p.z);
    vec3 _squashed = _form.squash * _p;
    float _d = max(_gain * _t + _share, 0.0);
    float _gradient = sqrt(dot(_squashed, _squashed)) + 1.0 / 1e18;
    float _turn = dot(_squashed, _form.squash * _path.direction) / _gradient;
    float _reach = sqrt(dot(_radial, _radial) + _d * (_gradient + _gradient + _d));
    float _excess = _reach - 1.0 + _form.taper * (1.0 + _p.y);
    float _slope = dot(_radial, _path.direction) + _turn * _d + _gain * (_gradient + _d) +
                   _form.taper * _path.direction.y * _reach;
    bool _arrives = _excess * _reach < _slope * (_t - _limit);
    return _excess > 0.0 ? (_arrives ? _t - _excess * _reach / _slope : _limit) : _t;
}`,
`fog_impl_span fog_impl_curved_span(fog_impl_form _form, fog_impl_path _path, float _inset,
                                   float _gain, fog_impl_span _chord) {
    float _share = _inset / _form.scale;
    float _rate = _gain / _form.scale;
    float _enter = _chord.enter;
    float _leave = _chord.leave;
    for (int _i = 0; _i < 5; _i++) {
        _enter = fog_impl_curved_step(_form, _path, _share, _rate, _enter, _chord.leave);
        _leave = fog_impl_curved_step(_form, _path, _share, _rate, _leave, _chord.enter);
    }
    return fog_impl_span(_enter, _leave);
}`,
`fog_impl_span fog_impl_band_span(float _x, float _dx, float _middle, float _spread) {
    float _zoom = 1.0 / max(_spread, 1.0 / 1e9);
    fog_impl_span _band = fog_impl_slab_span(_zoom * (_x - _middle), _zoom * _dx);
    return fog_impl_span_if(_spread > 0.0, _band.enter, _band.leave);
}`,
`fog_impl_span fog_impl_shape_core(int _shape, fog_impl_form _form, fog_impl_path _path,
                                  float _width, fog_impl_span _chord) {
    vec3 _p = _path.origin;
    vec3 _d = _path.direction;
    vec3 _h = _form.half_size;
    float _zero = 0.0;
    float _lift = _form.taper * _width / _h.y;
    if (_shape == FOG_SHAPE_ELLIPSOID) {
        return fog_impl_curved_span(_form, _path, _width, _zero, _chord);
    }
    fog_impl_span _caps = fog_impl_band_span(_p.y, _d.y, _lift, 1.0 + _lift - _width / _h.y);
    if (_shape != FOG_SHAPE_BOX) {
        return fog_impl_span_overlap(_caps,
                                     fog_impl_curved_span(_form, _path, _width, _zero, _chord));
    }
    return fog_impl_span_overlap(fog_impl_span_overlap(_caps, _chord),
                                 fog_impl_span_overlap(fog_impl_band_span(_p.x, _d.x, _zero,
                                                                          1.0 - _width / _h.x),
                                                       fog_impl_band_span(_p.z, _d.z, _zero,
                                                                          1.0 - _width / _h.z)));
}`,
`fog_impl_tent fog_impl_tent_of(float _half_size, float _x, float _dx) {
    float _onward = _half_size * (_dx < 0.0 ? -_x : _x);
    return fog_impl_tent(_half_size + _onward, _half_size - _onward, _half_size * abs(_dx));
}`,
`fog_impl_tent fog_impl_tent_choice(bool _is_first, fog_impl_tent _a, fog_impl_tent _b) {
    return fog_impl_tent(_is_first ? _a.behind : _b.behind, _is_first ? _a.ahead : _b.ahead,
                         _is_first ? _a.speed : _b.speed);
}`,
`float fog_impl_closing_time(float _gap, float _rate) {
    return _gap / max(_rate, 1.0 / 1e18);
}`,
`float fog_impl_tent_top(fog_impl_tent _one, fog_impl_tent _x, fog_impl_tent _y, fog_impl_tent _z) {
    return min(fog_impl_closing_time(_x.ahead - _one.behind, _x.speed + _one.speed),
               min(fog_impl_closing_time(_y.ahead - _one.behind, _y.speed + _one.speed),
                   fog_impl_closing_time(_z.ahead - _one.behind, _z.speed + _one.speed)));
}`,
`fog_impl_ridges fog_impl_box_ridges(vec3 _h, fog_impl_path _path) {
    fog_impl_tent _x = fog_impl_tent_of(_h.x, _path.origin.x, _path.direction.x);
    fog_impl_tent _y = fog_impl_tent_of(_h.y, _path.origin.y, _path.direction.y);
    fog_impl_tent _z = fog_impl_tent_of(_h.z, _path.origin.z, _path.direction.z);
    fog_impl_tent _high = fog_impl_tent_choice(_y.speed < _x.speed, _x, _y);
    fog_impl_tent _low = fog_impl_tent_choice(_y.speed < _x.speed, _y, _x);
    fog_impl_tent _fast = fog_impl_tent_choice(_z.speed < _high.speed, _high, _z);
    fog_impl_tent _rest = fog_impl_tent_choice(_z.speed < _high.speed, _z, _high);
    fog_impl_tent _middle = fog_impl_tent_choice(_rest.speed < _low.speed, _low, _rest);
    fog_impl_tent _slow = fog_impl_tent_choice(_rest.speed < _low.speed, _rest, _low);
    float _first = fog_impl_closing_time(1.0, _fast.speed - _middle.speed);
    float _skip = fog_impl_closing_time(1.0, _fast.speed - _slow.speed);
    float _second = fog_impl_closing_time(1.0, _middle.speed - _slow.speed);
    float _rise = (_slow.behind - _fast.behind) * _skip;
    float _fall = (_fast.ahead - _slow.ahead) * _skip;
    float _top = max(fog_impl_tent_top(_x, _x, _y, _z),
                     max(fog_impl_tent_top(_y, _x, _y, _z), fog_impl_tent_top(_z, _x, _y, _z)));
    return fog_impl_ridges(min(min((_middle.behind - _fast.behind) * _first, _rise), _top),
                           min(max((_slow.behind - _middle.behind) * _second, _rise), _top), _top,
                           max(min((_middle.ahead - _slow.ahead) * _second, _fall), _top),
                           max(max((_fast.ahead - _middle.ahead) * _first, _fall), _top));
}`,
`fog_impl_span fog_impl_cap_span(fog_impl_form _form, fog_impl_path _path, float _side,
                                fog_impl_span _chord) {
    return fog_impl_curved_span(_form, _path, _form.half_size.y * (1.0 - _side * _path.origin.y),
                                -_form.half_size.y * _side * _path.direction.y, _chord);
}`,
`float fog_impl_ridge_if(bool _holds, float _t) {
    return _holds ? _t : -FOG_LARGEST;
}`,
`float fog_impl_curved_ridge(fog_impl_form _form, fog_impl_path _path) {
    vec3 _p = _form.squash * _path.origin;
    vec3 _d = _form.squash * _path.direction;
    return fog_impl_closest_approach(_p.x, _p.y, _p.z, _d.x, _d.y, _d.z);
}`,
`fog_impl_ridges fog_impl_cylinder_ridges(fog_impl_form _form, fog_impl_path _path,
                                         fog_impl_span _chord) {
    float _side = _path.direction.y < 0.0 ? -1.0 : 1.0;
    fog_impl_span _behind = fog_impl_cap_span(_form, _path, -_side, _chord);
    fog_impl_span _ahead = fog_impl_cap_span(_form, _path, _side, _chord);
    float _waist = fog_impl_closing_time(-_side * _path.origin.y, abs(_path.direction.y));
    float _turn = min(_behind.leave, _waist);
    return fog_impl_ridges(fog_impl_ridge_if(_behind.enter <= _waist, _behind.enter),
                           fog_impl_ridge_if(_behind.enter < _turn, _turn),
                           fog_impl_ridge_if(_waist <= _ahead.enter, _ahead.enter),
                           fog_impl_ridge_if(_waist <= _ahead.leave, _ahead.leave),
                           fog_impl_curved_ridge(_form, _path));
}`,
`fog_impl_ridges fog_impl_cone_ridges(fog_impl_form _form, fog_impl_path _path,
                                     fog_impl_span _chord) {
    fog_impl_span _base = fog_impl_cap_span(_form, _path, -1.0, _chord);
    float _axis = fog_impl_curved_ridge(_form, _path);
    return fog_impl_ridges(_base.enter, _base.leave, _axis, _axis, _axis);
}`,
`fog_impl_ridges fog_impl_ellipsoid_ridges(fog_impl_form _form, fog_impl_path _path) {
    float _center = fog_impl_curved_ridge(_form, _path);
    return fog_impl_ridges(_center, _center, _center, _center, _center);
}`,
`fog_impl_ridges fog_impl_shape_ridges(int _shape, fog_impl_form _form, fog_impl_path _path,
                                      fog_impl_span _chord) {
    if (_shape == FOG_SHAPE_BOX) {
        return fog_impl_box_ridges(_form.half_size, _path);
    }
    if (_shape == FOG_SHAPE_CYLINDER) {
        return fog_impl_cylinder_ridges(_form, _path, _chord);
    }
    if (_shape == FOG_SHAPE_CONE) {
        return fog_impl_cone_ridges(_form, _path, _chord);
    }
    return fog_impl_ellipsoid_ridges(_form, _path);
}`,
`fog_impl_creases fog_impl_creases_of(fog_impl_sight _sight, fog_impl_body _body,
                                     fog_impl_span _chord) {
    fog_impl_creases _creases = fog_impl_creases(_chord, fog_impl_ridges(0.0, 0.0, 0.0, 0.0, 0.0));
    bool _has_edge = _body.shape != FOG_SHAPE_WORLD && _body.soft_edge + _body.edge_fade > 0.0;
    if (_has_edge && _chord.enter < _chord.leave) {
        fog_impl_form _form = fog_impl_shape_form(_body.shape, _body.half_size);
        fog_impl_path _path = fog_impl_path_in(_sight, _body);
        fog_impl_span _core =
            fog_impl_shape_core(_body.shape, _form, _path, _body.soft_edge, _chord);
        _creases.core = fog_impl_span_if(_body.edge_fade <= 0.0 && _core.enter < _core.leave,
                                         _core.enter, _core.leave);
        _creases.ridges = fog_impl_shape_ridges(_body.shape, _form, _path, _chord);
    }
    return _creases;
}`,
`float fog_impl_body_cut(float _end, fog_impl_sight _sight, fog_impl_body _body, float _texels,
                        float _t) {
    fog_impl_climb _climb = fog_impl_body_climb(_sight, _body);
    float _x = _climb.x - _body.layer.falloff * _climb.slope * _t;
    return fog_impl_profile_cut(_end, _climb, _x, _t);
}`,
`float fog_impl_next_ridge(float _end, fog_impl_ridges _r, float _t) {
    float _early = fog_impl_wide_sooner(fog_impl_wide_sooner(fog_impl_wide_sooner(_end, _r.a, _t),
                                                             _r.b, _t), _r.c, _t);
    return fog_impl_wide_sooner(fog_impl_wide_sooner(_early, _r.d, _t), _r.e, _t);
}`,
`float fog_impl_crease_cut(float _end, fog_impl_creases _creases, float _t) {
    float _cut = fog_impl_span_cut(_end, _creases.core, _t);
    return fog_impl_is_within(_creases.core, _t)
               ? _cut
               : fog_impl_next_ridge(_cut, _creases.ridges, _t);
}`,
`float fog_impl_slab_inset(float _half_size, float _x) {
    return _half_size * max(1.0 - abs(_x), 0.0);
}`,
`float fog_impl_curved_inset(fog_impl_form _form, vec3 _p) {
    vec3 _radial = vec3(_p.x, _form.roundness * _p.y, _p.z);
    vec3 _squashed = _form.squash * _p;
    float _level = 1.0 - _form.taper * (1.0 + _p.y);
    float _gradient2 = dot(_squashed, _squashed);
    float _room = _level * _level - dot(_radial, _radial);
    return _form.scale * (sqrt(_gradient2 + max(_room, 0.0)) - sqrt(_gradient2));
}`,
`float fog_impl_shape_inset(int _shape, fog_impl_form _form, vec3 _p) {
    vec3 _h = _form.half_size;
    if (_shape == FOG_SHAPE_BOX) {
        return min(fog_impl_slab_inset(_h.x, _p.x),
                   min(fog_impl_slab_inset(_h.y, _p.y), fog_impl_slab_inset(_h.z, _p.z)));
    }
    if (_shape == FOG_SHAPE_ELLIPSOID) {
        return fog_impl_curved_inset(_form, _p);
    }
    if (_shape == FOG_SHAPE_CYLINDER) {
        return min(fog_impl_curved_inset(_form, _p), fog_impl_slab_inset(_h.y, _p.y));
    }
    if (_shape == FOG_SHAPE_CONE) {
        return min(fog_impl_curved_inset(_form, _p), _h.y * max(1.0 + _p.y, 0.0));
    }
    return 0.0;
}`,
`float fog_impl_log1p(float _x) {
    float _s = _x / (2.0 + _x);
    float _q = _s * _s;
    float _tail = 1.0 / 5.0 + _q * (1.0 / 7.0 + _q * (1.0 / 9.0 + _q * (1.0 / 11.0)));
    return _x < 0.75 ? 2.0 * _s * (1.0 + _q * (1.0 / 3.0 + _q * _tail)) : log(1.0 + _x);
}`,
`float fog_impl_edge_fade(float _inset, float _least_half_size, float _exponent) {
    bool _is_inside = 1.0 / 1e18 * _least_half_size < _inset;
    float _shortfall = _is_inside ? (_least_half_size - _inset) / _inset : 0.0;
    return _is_inside ? fog_impl_exp(-_exponent * fog_impl_log1p(max(_shortfall, 0.0))) : 0.0;
}`,
`float fog_impl_wide_edge_factor(float _soft_edge, float _edge_fade, vec3 _half_size, float _inset) {
    float _soft = fog_soft_edge(-_inset, _soft_edge);
    if (_edge_fade > 0.0) {
        float _least = min(_half_size.x, min(_half_size.y, _half_size.z));
        return _soft * fog_impl_edge_fade(_inset, _least, _edge_fade);
    }
    return _soft;
}`,
`float fog_impl_body_density(fog_impl_sight _sight, fog_impl_body _body, float _t) {
    vec3 _offset = _sight.origin - _body.center + _t * _sight.direction;
    float _density = _body.layer.density;
    _density *= fog_impl_level_of(_body.layer, dot(normalize(fog_numbers[0].xyz), _offset)).factor;
    fog_impl_path _path = fog_impl_path_in(_sight, _body);
    vec3 _local = _path.origin + _t * _path.direction;
    if (_body.shape != FOG_SHAPE_WORLD) {
        fog_impl_form _form = fog_impl_shape_form(_body.shape, _body.half_size);
        _density *= fog_impl_wide_edge_factor(_body.soft_edge, _body.edge_fade, _body.half_size,
                                              fog_impl_shape_inset(_body.shape, _form, _local));
    }
    return _density;
}`,
`float fog_henyey_greenstein(float _anisotropy, float _cosine) {
    float _toward = _anisotropy < 0.0 ? -_cosine : _cosine;
    return fog_impl_phase_lobe(_anisotropy, 1.0 - clamp(_toward, -1.0, 1.0));
}`,
`vec3 fog_impl_scattered(fog_impl_site _site, vec3 _of_volumes, vec3 _toward, float _cosine,
                        float _reach) {
    vec3 _turned = vec3(0.0);
    _turned += _of_volumes * fog_henyey_greenstein(fog_numbers[1].w, _cosine);
    vec3 _shadow = vec3(0.0);
    for (int _i = 0; _i < 4; _i++) {
        fog_layer _layer = fog_impl_layer_in_row(5 + 4 * _i);
        fog_layer_material _material = fog_impl_material_at(_i);
        fog_impl_level _level = fog_impl_level_of(_layer, _site.height);
        float _phase = fog_impl_phase(_material.phase, _material.anisotropy, _cosine);
        _turned +=
            _layer.density * _level.factor * _phase * _material.extinction * _material.albedo;
        if (fog_numbers[2].w > 0.5) {
            _shadow += _material.extinction *
                       fog_impl_shadow_depth(_layer, _site, _level, dot(_site.up, _toward), _reach);
        }
    }
    return _turned * exp(-_shadow);
}`,
`fog_impl_glowing fog_impl_fog_at(fog_impl_sight _sight, fog_impl_mix _volumes, float _t) {
    fog_impl_site _site = fog_impl_site_at(_sight, _t);
    fog_impl_mix _sums = _volumes;
    for (int _i = 0; _i < 4; _i++) {
        fog_layer _layer = fog_impl_layer_in_row(5 + 4 * _i);
        fog_layer_material _material = fog_impl_material_at(_i);
        float _density = _layer.density * fog_impl_level_of(_layer, _site.height).factor;
        _sums = fog_impl_mix_in(_sums, _density * _material.extinction, _material.albedo,
                                _material.emission);
    }
    vec3 _light = _sums.scattering * fog_numbers[1].xyz;
    float _cosine = dot(_sight.direction, _sight.sun);
    _light += fog_numbers[3].xyz *
              fog_impl_scattered(_site, _volumes.scattering, _sight.sun, _cosine, FOG_INFINITY);
    _light *= max(_sums.balance, vec3(0.0)) / max(_sums.positive, vec3(1.0 / 1e30));
    return fog_impl_glowing(_sums.balance, _light + _sums.emission);
}`,
`float fog_impl_pocket(fog_impl_samples _f) {
    float _area = 0.0;
    for (int _j = 1; _j < 6; _j++) {
        float _before = fog_impl_lobatto_nodes[_j] - fog_impl_lobatto_nodes[_j - 1];
        float _after = fog_impl_lobatto_nodes[_j + 1] - fog_impl_lobatto_nodes[_j];
        float _gap = _before > _after ? _before : _after;
        float _turn = (_f.at[_j + 1] - _f.at[_j]) * (1.0 / _after) -
                      (_f.at[_j] - _f.at[_j - 1]) * (1.0 / _before);
        float _bulge = abs(_turn) * (0.5 * _gap * _gap / (_before + _after));
        float _clearance = min(abs(_f.at[_j]), min(abs(_f.at[_j - 1]), abs(_f.at[_j + 1])));
        _area = _gap * max(_bulge - _clearance, 0.0) + _area;
    }
    return _area;
}`,
`fog_impl_attempt fog_impl_take_step(fog_segment _so_far, fog_impl_stride _stride, float _width) {
    float _darkest = 1e-5;
    fog_impl_attempt _attempt = fog_impl_attempt(_so_far, 1e6);
    for (int _c = 0; _c < 3; _c++) {
        fog_impl_samples _balance;
        fog_impl_samples _extinction;
        fog_impl_samples _source;
        for (int _j = 0; _j < 7; _j++) {
            _balance.at[_j] = _stride.balance[_j][_c];
            _extinction.at[_j] = max(_stride.balance[_j][_c], 0.0);
            _source.at[_j] = _stride.source[_j][_c];
        }
        fog_impl_dimming _dimming = fog_impl_piece_dimming(_extinction, _width);
        fog_impl_piece_light _piece =
            fog_impl_piece_in_scatter(_extinction, _source, _dimming, _width, 1e3);
        float _through = _so_far.transmittance[_c];
        if (_through > 0.0) {
            float _depth = _dimming.depth.at[6];
            float _light = _so_far.in_scatter[_c] + _through * _piece.light;
            float _roughness = _width * fog_impl_roughness(_extinction) / (1.0 + _depth) +
                               _piece.roughness / (0.1 + 0.5 * abs(_light));
            _roughness += _width * fog_impl_pocket(_balance);
            float _growth = pow(max(_through * _roughness / 3.922e-03, 1.0 / 1e30), -0.2);
            _attempt.growth = min(_attempt.growth, min(_growth, 8.0 / max(_depth, 1e-6)));
            _through *= _dimming.through.at[6];
            _attempt.segment.transmittance[_c] = _through > _darkest ? _through : 0.0;
            _attempt.segment.in_scatter[_c] = _light;
        }
    }
    return _attempt;
}`,
`fog_segment fog_impl_marched_segment(fog_impl_sight _sight, float _start, float _ray_length) {
    fog_impl_span _foggy[4];
    for (int _i = 0; _i < 4; _i++) {
        _foggy[_i] =
            fog_impl_foggy_span(fog_impl_layer_climb(_sight, fog_impl_layer_in_row(5 + 4 * _i)),
                                fog_impl_material_at(_i).extinction);
    }
    fog_impl_span _chords[6];
    fog_impl_creases _creases[6];
    for (int _i = 0; _i < 6; _i++) {
        _chords[_i] = fog_impl_body_span(_sight, fog_impl_body_at(_i));
        _creases[_i] = fog_impl_creases_of(_sight, fog_impl_body_at(_i), _chords[_i]);
    }`,
`    fog_segment _segment = fog_segment(vec3(1.0), vec3(0.0));
    float _leave = min(_ray_length, 1e17);
    float _t = _start;
    float _trusted = _leave;
    for (int _taken = 0; _taken < 304; _taken++) {
        float _through =
            max(_segment.transmittance.r, max(_segment.transmittance.g, _segment.transmittance.b));
        if (_t >= _leave || _through <= 0.0) {
            break;
        }
        bool _is_hurried = 4 * _taken > 912;
        bool _is_in_fog = false;
        float _end = _leave;
        for (int _i = 0; _i < 4; _i++) {
            if (fog_impl_is_within(_foggy[_i], _t)) {
                fog_layer _layer = fog_impl_layer_in_row(5 + 4 * _i);
                float _x = _layer.falloff * (_layer.base - fog_impl_site_at(_sight, _t).height);
                _end = fog_impl_profile_cut(_end, fog_impl_layer_climb(_sight, _layer), _x, _t);
                _is_in_fog = true;
            }
            _end = fog_impl_span_cut(_end, _foggy[_i], _t);
        }
        for (int _i = 0; _i < 6; _i++) {
            if (fog_impl_is_within(_chords[_i], _t)) {
                float _texels = _is_hurried ? 1e10 : 3.0 / sqrt(_through);
                _end = fog_impl_body_cut(_end, _sight, fog_impl_body_at(_i), _texels, _t);
                _end = fog_impl_crease_cut(_end, _creases[_i], _t);
                _is_in_fog = true;
            }
            if (_chords[_i].enter < _chords[_i].leave) {
                _end = fog_impl_span_cut(_end, _chords[_i], _t);
            }
        }
        if (!_is_in_fog) {
            _t = _end;
            continue;
        }
        bool _is_forced = _is_hurried || _trusted < 1e-6 * _t;
        _end = _is_hurried ? _end : min(_end, _t + max(_trusted, 1e-6 * _t));`,
`        fog_impl_stride _stride;
        for (int _j = fog_impl_hidden_zero(_sight); _j < 7; _j++) {
            float _at = fog_impl_node(_t, _end, _j);
            fog_impl_mix _volumes = fog_impl_mix(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
            for (int _i = 0; _i < 6; _i++) {
                if (fog_impl_is_within(_chords[_i], _t)) {
                    fog_impl_body _body = fog_impl_body_at(_i);
                    vec3 _extinction = fog_impl_body_density(_sight, _body, _at) * _body.extinction;
                    _volumes = fog_impl_mix_in(_volumes, _extinction, _body.albedo, _body.emission);
                }
            }
            fog_impl_glowing _fog = fog_impl_fog_at(_sight, _volumes, _at);
            _stride.balance[_j] = _fog.balance;
            _stride.source[_j] = _fog.source;
        }
        fog_impl_attempt _attempt = fog_impl_take_step(_segment, _stride, _end - _t);
        float _next_width = 0.8 * _attempt.growth * (_end - _t);
        if (_attempt.growth >= 1.0 || _is_forced) {
            _segment = _attempt.segment;
            _trusted = _attempt.growth > 2.0 ? max(_trusted, _next_width) : _next_width;
            _t = _end;
        } else {
            _trusted = _next_width;
        }
    }
    return _segment;
}`,
`uniform vec4 fog_numbers[81];`,
`fog_impl_body fog_impl_body_at(int i) {
    int at = 33 + 8 * i;
    vec3 size = vec3(fog_numbers[at + 1].w, fog_numbers[at + 2].w, fog_numbers[at + 3].w);
    return fog_impl_body(fog_numbers[at].xyz, fog_numbers[at + 1].xyz, fog_numbers[at + 2].xyz,
                         fog_numbers[at + 3].xyz, 0.5 * size, fog_impl_layer_in_row(at + 4),
                         fog_numbers[at + 5].xyz, fog_numbers[at + 6].xyz, fog_numbers[at + 7].xyz,
                         int(fog_numbers[at].w), fog_numbers[at + 5].w, fog_numbers[at + 6].w,
                         int(fog_numbers[at + 7].w));
}`,
`fog_impl_glowing fog_impl_fog_at(fog_impl_sight sight, fog_impl_mix volumes, float t) {
    fog_impl_site site = fog_impl_site_at(sight, t);
    fog_impl_mix sums = volumes;
    for (int i = 0; i < 4; i++) {
        fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
        fog_layer_material material = fog_impl_material_at(i);
        float density = layer.density * fog_impl_level_of(layer, site.height).factor;
        sums = fog_impl_mix_in(sums, density * material.extinction, material.albedo,
                               material.emission);
    }
    vec3 light = sums.scattering * fog_numbers[1].xyz;
    float cosine = dot(sight.direction, sight.sun);
    light += fog_numbers[3].xyz *
             fog_impl_scattered(site, volumes.scattering, sight.sun, cosine, FOG_INFINITY);
    for (int i = 0; i < 4; i++) {
        light += fog_impl_lamplight(sight, site, volumes.scattering, fog_impl_lamp_at(i), t);
    }
    light *= max(sums.balance, vec3(0.0)) / max(sums.positive, vec3(1e-30));
    return fog_impl_glowing(sums.balance, light + sums.emission);
}`,
`fog_impl_attempt fog_impl_take_step(fog_segment so_far, fog_impl_stride stride, float width) {
    float darkest = 1e-11;
    fog_impl_attempt attempt = fog_impl_attempt(so_far, 1e6);
    for (int c = 0; c < 3; c++) {
        fog_impl_samples balance;
        fog_impl_samples extinction;
        fog_impl_samples source;
        for (int j = 0; j < 7; j++) {
            balance.at[j] = stride.balance[j][c];
            extinction.at[j] = max(stride.balance[j][c], 0.0);
            source.at[j] = stride.source[j][c];
        }
        fog_impl_dimming dimming = fog_impl_piece_dimming(extinction, width);
        fog_impl_piece_light piece =
            fog_impl_piece_in_scatter(extinction, source, dimming, width, 1e3);
        float through = so_far.transmittance[c];
        if (through > 0.0) {
            float depth = dimming.depth.at[6];
            float light = so_far.in_scatter[c] + through * piece.light;
            float roughness = width * fog_impl_roughness(extinction) / (1.0 + depth) +
                              piece.roughness / (0.1 + 0.5 * abs(light));
            roughness += width * fog_impl_pocket(balance);
            float growth = pow(max(through * roughness / 3.922e-03, 1e-30), -0.2);
            attempt.growth = min(attempt.growth, min(growth, 8.0 / max(depth, 1e-6)));
            through *= dimming.through.at[6];
            attempt.segment.transmittance[c] = through > darkest ? through : 0.0;
            attempt.segment.in_scatter[c] = light;
        }
    }
    return attempt;
}`,
`    fog_segment segment = fog_segment(vec3(1.0), vec3(0.0));
    float leave = min(ray_length, 1e17);
    float t = start;
    float trusted = leave;
    for (int taken = 0; taken < 368; taken++) {
        float through =
            max(segment.transmittance.r, max(segment.transmittance.g, segment.transmittance.b));
        if (t >= leave || through <= 0.0) {
            break;
        }
        bool is_hurried = 4 * taken > 1104;
        bool is_in_fog = false;
        float end = leave;
        for (int i = 0; i < 4; i++) {
            if (fog_impl_is_within(foggy[i], t)) {
                fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
                float x = layer.falloff * (layer.base - fog_impl_site_at(sight, t).height);
                end = fog_impl_profile_cut(end, fog_impl_layer_climb(sight, layer), x, t);
                is_in_fog = true;
            }
            end = fog_impl_span_cut(end, foggy[i], t);
        }
        for (int i = 0; i < 6; i++) {
            if (fog_impl_is_within(chords[i], t)) {
                float texels = is_hurried ? 1e10 : 3.0 / sqrt(through);
                end = fog_impl_body_cut(end, sight, fog_impl_body_at(i), texels, t);
                end = fog_impl_crease_cut(end, creases[i], t);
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
        for (int i = 0; i < 4; i++) {
            end = fog_impl_lamp_cut(end, sight, fog_impl_lamp_at(i), t);
        }
        bool is_forced = is_hurried || trusted < 1e-6 * t;
        end = is_hurried ? end : min(end, t + max(trusted, 1e-6 * t));`,
`cbuffer fog_uniforms { float4 fog_numbers[81]; };`,
`fog_impl_body fog_impl_body_at(int i) {
    const int at = 33 + 8 * i;
    const float3 size = float3(fog_numbers[at + 1].w, fog_numbers[at + 2].w, fog_numbers[at + 3].w);
    const fog_impl_body built =
        {fog_numbers[at].xyz, fog_numbers[at + 1].xyz, fog_numbers[at + 2].xyz,
         fog_numbers[at + 3].xyz, 0.5 * size, fog_impl_layer_in_row(at + 4),
         fog_numbers[at + 5].xyz, fog_numbers[at + 6].xyz, fog_numbers[at + 7].xyz,
         int(fog_numbers[at].w), fog_numbers[at + 5].w, fog_numbers[at + 6].w,
         int(fog_numbers[at + 7].w)};
    return built;
}`,
`fog_impl_glowing fog_impl_fog_at(fog_impl_sight sight, fog_impl_mix volumes, float t) {
    const fog_impl_site site = fog_impl_site_at(sight, t);
    fog_impl_mix sums = volumes;
    for (int i = 0; i < 4; i++) {
        const fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
        const fog_layer_material material = fog_impl_material_at(i);
        const float density = layer.density * fog_impl_level_of(layer, site.height).factor;
        sums = fog_impl_mix_in(sums, density * material.extinction, material.albedo,
                               material.emission);
    }
    float3 light = sums.scattering * fog_numbers[1].xyz;
    const float cosine = dot(sight.direction, sight.sun);
    light += fog_numbers[3].xyz *
             fog_impl_scattered(site, volumes.scattering, sight.sun, cosine, FOG_INFINITY);
    for (int i = 0; i < 4; i++) {
        light += fog_impl_lamplight(sight, site, volumes.scattering, fog_impl_lamp_at(i), t);
    }
    light *= max(sums.balance, (float3)(0.0)) / max(sums.positive, (float3)(1e-30));
    const fog_impl_glowing built = {sums.balance, light + sums.emission};
    return built;
}`,
`fog_impl_attempt fog_impl_take_step(fog_segment so_far, fog_impl_stride stride, float width) {
    const float darkest = 1e-11;
    fog_impl_attempt attempt = {so_far, 1e6};
    for (int c = 0; c < 3; c++) {
        fog_impl_samples balance;
        fog_impl_samples extinction;
        fog_impl_samples source;
        for (int j = 0; j < 7; j++) {
            balance.at[j] = stride.balance[j][c];
            extinction.at[j] = max(stride.balance[j][c], 0.0);
            source.at[j] = stride.source[j][c];
        }
        const fog_impl_dimming dimming = fog_impl_piece_dimming(extinction, width);
        const fog_impl_piece_light piece =
            fog_impl_piece_in_scatter(extinction, source, dimming, width, 1e3);
        float through = so_far.transmittance[c];
        if (through > 0.0) {
            const float depth = dimming.depth.at[6];
            const float light = so_far.in_scatter[c] + through * piece.light;
            float roughness = width * fog_impl_roughness(extinction) / (1.0 + depth) +
                              piece.roughness / (0.1 + 0.5 * abs(light));
            roughness += width * fog_impl_pocket(balance);
            const float growth = pow(max(through * roughness / 3.922e-03, 1e-30), -0.2);
            attempt.growth = min(attempt.growth, min(growth, 8.0 / max(depth, 1e-6)));
            through *= dimming.through.at[6];
            attempt.segment.transmittance[c] = through > darkest ? through : 0.0;
            attempt.segment.in_scatter[c] = light;
        }
    }
    return attempt;
}`,
`    fog_segment segment = {(float3)(1.0), (float3)(0.0)};
    const float leave = min(ray_length, 1e17);
    float t = start;
    float trusted = leave;
    for (int taken = 0; taken < 368; taken++) {
        const float through =
            max(segment.transmittance.r, max(segment.transmittance.g, segment.transmittance.b));
        if (t >= leave || through <= 0.0) {
            break;
        }
        const bool is_hurried = 4 * taken > 1104;
        bool is_in_fog = false;
        float end = leave;
        for (int i = 0; i < 4; i++) {
            if (fog_impl_is_within(foggy[i], t)) {
                const fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
                const float x = layer.falloff * (layer.base - fog_impl_site_at(sight, t).height);
                end = fog_impl_profile_cut(end, fog_impl_layer_climb(sight, layer), x, t);
                is_in_fog = true;
            }
            end = fog_impl_span_cut(end, foggy[i], t);
        }
        for (int i = 0; i < 6; i++) {
            if (fog_impl_is_within(chords[i], t)) {
                const float texels = is_hurried ? 1e10 : 3.0 / sqrt(through);
                end = fog_impl_body_cut(end, sight, fog_impl_body_at(i), texels, t);
                end = fog_impl_crease_cut(end, creases[i], t);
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
        for (int i = 0; i < 4; i++) {
            end = fog_impl_lamp_cut(end, sight, fog_impl_lamp_at(i), t);
        }
        const bool is_forced = is_hurried || trusted < 1e-6 * t;
        end = is_hurried ? end : min(end, t + max(trusted, 1e-6 * t));`,
`@group(0) @binding(0) var<uniform> fog_numbers: array<vec4f, 81>;`,
`fn fog_impl_body_at(i: i32) -> fog_impl_body {
    let at = 33 + 8 * i;
    let size = vec3f(fog_numbers[at + 1].w, fog_numbers[at + 2].w, fog_numbers[at + 3].w);
    return fog_impl_body(fog_numbers[at].xyz, fog_numbers[at + 1].xyz, fog_numbers[at + 2].xyz,
                         fog_numbers[at + 3].xyz, 0.5 * size, fog_impl_layer_in_row(at + 4),
                         fog_numbers[at + 5].xyz, fog_numbers[at + 6].xyz, fog_numbers[at + 7].xyz,
                         i32(fog_numbers[at].w), fog_numbers[at + 5].w, fog_numbers[at + 6].w,
                         i32(fog_numbers[at + 7].w));
}`,
`fn fog_impl_fog_at(sight: fog_impl_sight, volumes: fog_impl_mix, t: f32) -> fog_impl_glowing {
    let site = fog_impl_site_at(sight, t);
    var sums: fog_impl_mix = volumes;
    for (var i: i32 = 0; i < 4; i++) {
        let layer = fog_impl_layer_in_row(5 + 4 * i);
        let material = fog_impl_material_at(i);
        let density = layer.density * fog_impl_level_of(layer, site.height).factor;
        sums = fog_impl_mix_in(sums, density * material.extinction, material.albedo,
                               material.emission);
    }
    var light: vec3f = sums.scattering * fog_numbers[1].xyz;
    let cosine = dot(sight.direction, sight.sun);
    light += fog_numbers[3].xyz *
             fog_impl_scattered(site, volumes.scattering, sight.sun, cosine, FOG_INFINITY);
    for (var i: i32 = 0; i < 4; i++) {
        light += fog_impl_lamplight(sight, site, volumes.scattering, fog_impl_lamp_at(i), t);
    }
    light *= max(sums.balance, vec3f(0.0)) / max(sums.positive, vec3f(1e-30));
    return fog_impl_glowing(sums.balance, light + sums.emission);
}`,
`fn fog_impl_take_step(so_far: fog_segment, stride: fog_impl_stride,
                      width: f32) -> fog_impl_attempt {
    let darkest = 1e-11;
    var attempt: fog_impl_attempt = fog_impl_attempt(so_far, 1e6);
    for (var c: i32 = 0; c < 3; c++) {
        var balance: fog_impl_samples;
        var extinction: fog_impl_samples;
        var source: fog_impl_samples;
        for (var j: i32 = 0; j < 7; j++) {
            balance.at[j] = stride.balance[j][c];
            extinction.at[j] = max(stride.balance[j][c], 0.0);
            source.at[j] = stride.source[j][c];
        }
        let dimming = fog_impl_piece_dimming(extinction, width);
        let piece = fog_impl_piece_in_scatter(extinction, source, dimming, width, 1e3);
        var through: f32 = so_far.transmittance[c];
        if through > 0.0 {
            let depth = dimming.depth.at[6];
            let light = so_far.in_scatter[c] + through * piece.light;
            var roughness: f32 = width * fog_impl_roughness(extinction) / (1.0 + depth) +
                                 piece.roughness / (0.1 + 0.5 * abs(light));
            roughness += width * fog_impl_pocket(balance);
            let growth = pow(max(through * roughness / 3.922e-03, 1e-30), -0.2);
            attempt.growth = min(attempt.growth, min(growth, 8.0 / max(depth, 1e-6)));
            through *= dimming.through.at[6];
            attempt.segment.transmittance[c] = select(0.0, through, through > darkest);
            attempt.segment.in_scatter[c] = light;
        }
    }
    return attempt;
}`,
`    var segment: fog_segment = fog_segment(vec3f(1.0), vec3f(0.0));
    let leave = min(ray_length, 1e17);
    var t: f32 = start;
    var trusted: f32 = leave;
    for (var taken: i32 = 0; taken < 368; taken++) {
        let through =
            max(segment.transmittance.r, max(segment.transmittance.g, segment.transmittance.b));
        if t >= leave || through <= 0.0 {
            break;
        }
        let is_hurried = 4 * taken > 1104;
        var is_in_fog: bool = false;
        var end: f32 = leave;
        for (var i: i32 = 0; i < 4; i++) {
            if fog_impl_is_within(foggy[i], t) {
                let layer = fog_impl_layer_in_row(5 + 4 * i);
                let x = layer.falloff * (layer.base - fog_impl_site_at(sight, t).height);
                end = fog_impl_profile_cut(end, fog_impl_layer_climb(sight, layer), x, t);
                is_in_fog = true;
            }
            end = fog_impl_span_cut(end, foggy[i], t);
        }
        for (var i: i32 = 0; i < 6; i++) {
            if fog_impl_is_within(chords[i], t) {
                let texels = select(3.0 / sqrt(through), 1e10, is_hurried);
                end = fog_impl_body_cut(end, sight, fog_impl_body_at(i), texels, t);
                end = fog_impl_crease_cut(end, creases[i], t);
                is_in_fog = true;
            }
            if chords[i].enter < chords[i].leave {
                end = fog_impl_span_cut(end, chords[i], t);
            }
        }
        if !is_in_fog {
            t = end;
            continue;
        }
        for (var i: i32 = 0; i < 4; i++) {
            end = fog_impl_lamp_cut(end, sight, fog_impl_lamp_at(i), t);
        }
        let is_forced = is_hurried || trusted < 1e-6 * t;
        end = select(min(end, t + max(trusted, 1e-6 * t)), end, is_hurried);`,
`fog_impl_body fog_impl_body_at(int _i) {
    int _at = 33 + 8 * _i;
    vec3 _size = vec3(fog_numbers[_at + 1].w, fog_numbers[_at + 2].w, fog_numbers[_at + 3].w);
    return fog_impl_body(fog_numbers[_at].xyz, fog_numbers[_at + 1].xyz, fog_numbers[_at + 2].xyz,
                         fog_numbers[_at + 3].xyz, 0.5 * _size, fog_impl_layer_in_row(_at + 4),
                         fog_numbers[_at + 5].xyz, fog_numbers[_at + 6].xyz,
                         fog_numbers[_at + 7].xyz, int(fog_numbers[_at].w), fog_numbers[_at + 5].w,
                         fog_numbers[_at + 6].w, int(fog_numbers[_at + 7].w));
}`,
`fog_impl_glowing fog_impl_fog_at(fog_impl_sight _sight, fog_impl_mix _volumes, float _t) {
    fog_impl_site _site = fog_impl_site_at(_sight, _t);
    fog_impl_mix _sums = _volumes;
    for (int _i = 0; _i < 4; _i++) {
        fog_layer _layer = fog_impl_layer_in_row(5 + 4 * _i);
        fog_layer_material _material = fog_impl_material_at(_i);
        float _density = _layer.density * fog_impl_level_of(_layer, _site.height).factor;
        _sums = fog_impl_mix_in(_sums, _density * _material.extinction, _material.albedo,
                                _material.emission);
    }
    vec3 _light = _sums.scattering * fog_numbers[1].xyz;
    float _cosine = dot(_sight.direction, _sight.sun);
    _light += fog_numbers[3].xyz *
              fog_impl_scattered(_site, _volumes.scattering, _sight.sun, _cosine, FOG_INFINITY);
    for (int _i = 0; _i < 4; _i++) {
        _light += fog_impl_lamplight(_sight, _site, _volumes.scattering, fog_impl_lamp_at(_i), _t);
    }
    _light *= max(_sums.balance, vec3(0.0)) / max(_sums.positive, vec3(1.0 / 1e30));
    return fog_impl_glowing(_sums.balance, _light + _sums.emission);
}`,
`fog_impl_attempt fog_impl_take_step(fog_segment _so_far, fog_impl_stride _stride, float _width) {
    float _darkest = 1.0 / 1e11;
    fog_impl_attempt _attempt = fog_impl_attempt(_so_far, 1e6);
    for (int _c = 0; _c < 3; _c++) {
        fog_impl_samples _balance;
        fog_impl_samples _extinction;
        fog_impl_samples _source;
        for (int _j = 0; _j < 7; _j++) {
            _balance.at[_j] = _stride.balance[_j][_c];
            _extinction.at[_j] = max(_stride.balance[_j][_c], 0.0);
            _source.at[_j] = _stride.source[_j][_c];
        }
        fog_impl_dimming _dimming = fog_impl_piece_dimming(_extinction, _width);
        fog_impl_piece_light _piece =
            fog_impl_piece_in_scatter(_extinction, _source, _dimming, _width, 1e3);
        float _through = _so_far.transmittance[_c];
        if (_through > 0.0) {
            float _depth = _dimming.depth.at[6];
            float _light = _so_far.in_scatter[_c] + _through * _piece.light;
            float _roughness = _width * fog_impl_roughness(_extinction) / (1.0 + _depth) +
                               _piece.roughness / (0.1 + 0.5 * abs(_light));
            _roughness += _width * fog_impl_pocket(_balance);
            float _growth = pow(max(_through * _roughness / 3.922e-03, 1.0 / 1e30), -0.2);
            _attempt.growth = min(_attempt.growth, min(_growth, 8.0 / max(_depth, 1e-6)));
            _through *= _dimming.through.at[6];
            _attempt.segment.transmittance[_c] = _through > _darkest ? _through : 0.0;
            _attempt.segment.in_scatter[_c] = _light;
        }
    }
    return _attempt;
}`,
`    fog_segment _segment = fog_segment(vec3(1.0), vec3(0.0));
    float _leave = min(_ray_length, 1e17);
    float _t = _start;
    float _trusted = _leave;
    for (int _taken = 0; _taken < 368; _taken++) {
        float _through =
            max(_segment.transmittance.r, max(_segment.transmittance.g, _segment.transmittance.b));
        if (_t >= _leave || _through <= 0.0) {
            break;
        }
        bool _is_hurried = 4 * _taken > 1104;
        bool _is_in_fog = false;
        float _end = _leave;
        for (int _i = 0; _i < 4; _i++) {
            if (fog_impl_is_within(_foggy[_i], _t)) {
                fog_layer _layer = fog_impl_layer_in_row(5 + 4 * _i);
                float _x = _layer.falloff * (_layer.base - fog_impl_site_at(_sight, _t).height);
                _end = fog_impl_profile_cut(_end, fog_impl_layer_climb(_sight, _layer), _x, _t);
                _is_in_fog = true;
            }
            _end = fog_impl_span_cut(_end, _foggy[_i], _t);
        }
        for (int _i = 0; _i < 6; _i++) {
            if (fog_impl_is_within(_chords[_i], _t)) {
                float _texels = _is_hurried ? 1e10 : 3.0 / sqrt(_through);
                _end = fog_impl_body_cut(_end, _sight, fog_impl_body_at(_i), _texels, _t);
                _end = fog_impl_crease_cut(_end, _creases[_i], _t);
                _is_in_fog = true;
            }
            if (_chords[_i].enter < _chords[_i].leave) {
                _end = fog_impl_span_cut(_end, _chords[_i], _t);
            }
        }
        if (!_is_in_fog) {
            _t = _end;
            continue;
        }
        for (int _i = 0; _i < 4; _i++) {
            _end = fog_impl_lamp_cut(_end, _sight, fog_impl_lamp_at(_i), _t);
        }
        bool _is_forced = _is_hurried || _trusted < 1e-6 * _t;
        _end = _is_hurried ? _end : min(_end, _t + max(_trusted, 1e-6 * _t));`,
`fog_impl_site fog_impl_site_on_planet(vec3 position) {
    vec3 to_origin = fog_numbers[3].w * normalize(fog_numbers[0].xyz);
    float from_center = max(length(position + to_origin), 1e-10);
    return fog_impl_site(position, (position + to_origin) / from_center,
                         dot(position, position + 2.0 * to_origin) /
                         (from_center + fog_numbers[3].w));
}`,
`fog_impl_sight fog_impl_sight_of(vec3 origin, vec3 direction) {
    fog_impl_site site = fog_impl_site_on_planet(origin);
    return fog_impl_sight(origin, direction, site.up, normalize(fog_numbers[2].xyz), site.height,
                          dot(site.up, direction));
}`,
`fog_impl_climb fog_impl_layer_climb(fog_impl_sight sight, fog_layer layer) {
    return fog_impl_climb(layer, layer.falloff * (layer.base - sight.height), sight.slope,
                          fog_numbers[3].w + sight.height);
}`,
`fog_impl_span fog_impl_denser_than(fog_impl_climb climb, float x) {
    float thinning = climb.layer.falloff * climb.slope;
    if (climb.layer.falloff > 0.0) {
        float rise = clamp((climb.x - x) / climb.layer.falloff, -climb.radius, 1e17);
        float lowest = -climb.radius * climb.slope;
        float room = rise * (2.0 * climb.radius + rise) + lowest * lowest;
        return fog_impl_span_if(room > 0.0, lowest - sqrt(abs(room)), lowest + sqrt(abs(room)));
    }
    float crossing = (climb.x - x) / (thinning == 0.0 ? 1.0 : thinning);
    return fog_impl_span_if(thinning != 0.0 || climb.x > x, thinning < 0.0 ? crossing : 0.0,
                            thinning > 0.0 ? crossing : FOG_LARGEST);
}`,
`fog_impl_span fog_impl_foggy_span(fog_impl_climb climb, vec3 extinction) {
    float rate = abs(climb.layer.falloff * climb.slope);
    rate = 0.2 * sqrt(abs(climb.layer.falloff) / climb.radius);
    float density = abs(climb.layer.density) * max(extinction.r, max(extinction.g, extinction.b));
    float faint = log(clamp(1e-5 * rate / max(density, 1e-30), 1e-30, 0.1));
    fog_impl_span span =
        fog_impl_denser_than(climb, climb.layer.profile == FOG_PROFILE_RAMP ? 0.0 : faint);
    return fog_impl_span_if(density > 0.0, span.enter, span.leave);
}`,
`fog_impl_site fog_impl_site_at(fog_impl_sight sight, float t) {
    vec3 position = sight.origin + t * sight.direction;
    return fog_impl_site_on_planet(position);
}`,
`float fog_impl_planet_cut(float end, fog_impl_sight sight, float t) {
    float radius = fog_numbers[3].w + sight.height;
    float cut = fog_impl_wide_sooner(end, -radius * sight.slope, t);
    vec3 p = cross(sight.up, sight.sun) * (radius / fog_numbers[3].w);
    vec3 d = cross(sight.direction, sight.sun) / fog_numbers[3].w;
    return fog_impl_span_cut(cut, fog_impl_ellipsoid_span(p.x, p.y, p.z, d.x, d.y, d.z), t);
}`,
`float fog_impl_planet_far() {
    return max(FOG_LARGEST * 1e-35 * 1e-35, 1e17);
}`,
`float fog_impl_wide_planet_ground_distance(float radius, float height, float slope) {
    float zero = 0.0;
    float origin = clamp(height, zero, fog_impl_planet_far());
    float cosine = max(slope, -1.0);
    float to_lowest = -(radius + origin) * cosine;
    float inside = (zero - origin) * (2.0 * radius + zero + origin) -
                   to_lowest * (2.0 * (radius + origin) * cosine + to_lowest);
    float root = origin * (2.0 * radius + origin) / (to_lowest + sqrt(abs(inside)));
    bool hits = cosine < zero && zero <= inside;
    return hits ? max(root, zero) : FOG_INFINITY;
}`,
`struct fog_impl_planet_leg {
    float gap;
    float radius;
    float along;
    float span;
};`,
`struct fog_impl_planet_legs {
    fog_impl_planet_leg longer;
    fog_impl_planet_leg shorter;
};`,
`fog_impl_planet_legs fog_impl_planet_split(float radius, float base, float height, float slope,
                                           float start, float ray_length) {
    float zero = 0.0;
    float farthest = fog_impl_planet_far();
    float origin = clamp(height, -radius, farthest);
    float cosine = clamp(slope, -1.0, 1.0);
    float entry = clamp(start, zero, farthest);
    float reach = clamp(ray_length, entry, farthest);
    float first = entry + (radius + origin) * cosine;
    float last = reach + (radius + origin) * cosine;
    float ahead = clamp(last, zero, reach - entry);
    float behind = clamp(-first, zero, reach - entry);
    float along = max(max(first, -last), zero);
    float from_centre = radius + origin;
    float sine_squared = (1.0 - cosine) * (1.0 + cosine);
    float foot_radius =
        max(sqrt(from_centre * from_centre * sine_squared + along * along), 1.0 / farthest);
    float foot = clamp(-from_centre * cosine, entry, reach);
    float base_radius = radius + base;
    float gap =
        zero < base_radius
            ? ((base - origin) * (2.0 * radius + base + origin) -
               foot * (2.0 * (radius + origin) * cosine + foot)) / (base_radius + foot_radius)
            : base_radius - foot_radius;
    return fog_impl_planet_legs(fog_impl_planet_leg(gap, foot_radius, along, max(ahead, behind)),
                                fog_impl_planet_leg(gap, foot_radius, along, min(ahead, behind)));
}`,
`struct fog_impl_planet_sum {
    float full;
    float weight;
    float stretch;
    float skew;
    float tilt;
    float bend;
};`,
`float fog_impl_planet_rise(float radius, float along, float t) {
    float q = t * (2.0 * along + t);
    return q / (sqrt(abs(radius * radius + q)) + radius);
}`,
`float fog_impl_planet_reach(fog_impl_planet_leg leg, float rise) {
    float reach = fog_impl_planet_rise(leg.along, leg.radius, min(rise, fog_impl_planet_far()));
    return rise > 0.0 ? min(reach, leg.span) : 0.0;
}`,
`fog_impl_planet_sum fog_impl_planet_thinning(float falloff, fog_impl_planet_leg leg, float span,
                                             float full, float peak) {
    float extent = span + fog_impl_planet_rise(leg.radius, leg.along, span);
    float per_v = 1.0 / (leg.radius + leg.along);
    float stretch = extent * per_v;
    return fog_impl_planet_sum(full, peak * span, stretch, (leg.radius - leg.along) * per_v,
                               -falloff * extent * (leg.along * per_v),
                               -falloff * extent * (0.5 * stretch));
}`,
`fog_impl_planet_sum fog_impl_exponential_leg(float falloff, fog_impl_planet_leg leg) {
    float span = fog_impl_planet_reach(leg, 11.5 / falloff);
    float peak = min(fog_impl_exp(falloff * leg.gap), FOG_LARGEST);
    return fog_impl_planet_thinning(falloff, leg, span, 0.0, peak);
}`,
`fog_impl_planet_leg fog_impl_planet_rest(fog_impl_planet_leg leg, float t, float rise) {
    return fog_impl_planet_leg(leg.gap - rise, leg.radius + rise, leg.along + t, leg.span - t);
}`,
`fog_impl_planet_sum fog_impl_capped_leg(float falloff, fog_impl_planet_leg leg) {
    float rise = clamp(leg.gap, 0.0, fog_impl_planet_far());
    float full = fog_impl_planet_reach(leg, rise);
    fog_impl_planet_leg rest = fog_impl_planet_rest(leg, full, rise);
    float span = fog_impl_planet_reach(rest, 11.5 / falloff);
    float peak = fog_impl_exp(falloff * min(leg.gap, 0.0));
    return fog_impl_planet_thinning(falloff, rest, span, full, peak);
}`,
`fog_impl_planet_sum fog_impl_ramp_leg(float falloff, fog_impl_planet_leg leg) {
    float farthest = fog_impl_planet_far();
    float fall = clamp(min(leg.gap, 1.0 / falloff), 0.0, farthest);
    float rise = clamp(leg.gap - fall, 0.0, farthest);
    float full = fog_impl_planet_reach(leg, rise);
    fog_impl_planet_leg rest = fog_impl_planet_rest(leg, full, rise);
    float span = fog_impl_planet_reach(rest, fall);
    return fog_impl_planet_thinning(1.0 / max(fall, 1.0 / farthest), rest, span, full,
                                    falloff * fall);
}`,
`fog_impl_planet_sum fog_impl_planet_leg_sum(fog_layer layer, fog_impl_planet_leg leg) {
    float zero = 0.0;
    float falloff = max(layer.falloff, zero);
    fog_impl_planet_sum nothing = fog_impl_planet_sum(zero, zero, zero, zero, zero, zero);
    if (layer.profile == FOG_PROFILE_EXPONENTIAL) {
        return fog_impl_exponential_leg(falloff, leg);
    }
    if (layer.profile == FOG_PROFILE_CAPPED) {
        return fog_impl_capped_leg(falloff, leg);
    }
    if (layer.profile == FOG_PROFILE_RAMP) {
        return fog_impl_ramp_leg(falloff, leg);
    }
    return nothing;
}`,
`const float fog_impl_leg_nodes[8] =
    float[8](0.019855071751231884, 0.10166676129318664, 0.2372337950418355, 0.4082826787521751,
             0.591717321247825, 0.7627662049581645, 0.8983332387068134, 0.9801449282487681);`,
`const float fog_impl_leg_weights[8] =
    float[8](0.05061426814518813, 0.11119051722668724, 0.15685332293894363, 0.181341891689181,
             0.181341891689181, 0.15685332293894363, 0.11119051722668724, 0.05061426814518813);`,
`float fog_impl_planet_total(bool is_ramp, fog_impl_planet_sum sum) {
    float one = 1.0;
    float total = 0.0;
    float weights = 0.0;
    for (int i = 0; i < 8; i++) {
        float node = fog_impl_leg_nodes[i];
        float shrink = one / (sum.stretch * node + one);
        float x = (sum.bend * node + sum.tilt) * node * shrink;
        float weight = fog_impl_leg_weights[i] * (sum.skew * shrink * shrink + one);
        total = weight * (is_ramp ? one + x : fog_impl_quick_exp(x)) + total;
        weights += weight;
    }
    return sum.weight * clamp(total / weights, 0.0, 1.0) + sum.full;
}`,
`float fog_impl_planet_leg_total(fog_layer layer, fog_impl_planet_sum sum) {
    return layer.profile == FOG_PROFILE_RAMP
               ? fog_impl_planet_total(true, sum)
               : fog_impl_planet_total(false, sum);
}`,
`float fog_impl_wide_planet_legs_depth(fog_layer layer, fog_impl_planet_legs legs) {
    float weight = 0.0;
    fog_impl_planet_leg leg = legs.longer;
    for (int side = 0; side < 2; side++) {
        if (leg.span > 0.0) {
            weight += fog_impl_planet_leg_total(layer, fog_impl_planet_leg_sum(layer, leg));
        }
        leg.span = legs.shorter.span;
    }
    return max(layer.density * weight, 0.0);
}`,
`float fog_impl_wide_planet_layer_depth(fog_layer layer, float radius, float height, float slope,
                                       float start, float ray_length) {
    return fog_impl_wide_planet_legs_depth(layer,
                                           fog_impl_planet_split(radius, layer.base, height, slope,
                                                                 start, ray_length));
}`,
`float fog_impl_shadow_depth(fog_layer layer, fog_impl_site site, fog_impl_level level, float slope,
                            float reach) {
    return fog_impl_wide_planet_layer_depth(layer, fog_numbers[3].w, site.height, slope, 0.0,
                                            reach);
}`,
`fog_impl_glowing fog_impl_fog_at(fog_impl_sight sight, fog_impl_mix volumes, float t) {
    fog_impl_site site = fog_impl_site_at(sight, t);
    fog_impl_mix sums = volumes;
    for (int i = 0; i < 4; i++) {
        fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
        fog_layer_material material = fog_impl_material_at(i);
        float density = layer.density * fog_impl_level_of(layer, site.height).factor;
        sums = fog_impl_mix_in(sums, density * material.extinction, material.albedo,
                               material.emission);
    }
    vec3 light = sums.scattering * fog_numbers[1].xyz;
    float to_ground = fog_impl_wide_planet_ground_distance(fog_numbers[3].w, site.height,
                                                           dot(site.up, sight.sun));
    if (to_ground > FOG_LARGEST) {
        float cosine = dot(sight.direction, sight.sun);
        light += fog_numbers[3].xyz *
                 fog_impl_scattered(site, volumes.scattering, sight.sun, cosine, FOG_INFINITY);
    }
    return fog_impl_glowing(sums.balance, light + sums.emission);
}`,
`    fog_segment segment = fog_segment(vec3(1.0), vec3(0.0));
    float leave = min(ray_length, 1e17);
    float t = start;
    float trusted = leave;
    for (int taken = 0; taken < 112; taken++) {
        float through =
            max(segment.transmittance.r, max(segment.transmittance.g, segment.transmittance.b));
        if (t >= leave || through <= 0.0) {
            break;
        }
        bool is_hurried = 4 * taken > 336;
        bool is_in_fog = false;
        float end = leave;
        for (int i = 0; i < 4; i++) {
            if (fog_impl_is_within(foggy[i], t)) {
                fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
                float x = layer.falloff * (layer.base - fog_impl_site_at(sight, t).height);
                end = fog_impl_profile_cut(end, fog_impl_layer_climb(sight, layer), x, t);
                is_in_fog = true;
            }
            end = fog_impl_span_cut(end, foggy[i], t);
        }
        if (!is_in_fog) {
            t = end;
            continue;
        }
        end = fog_impl_planet_cut(end, sight, t);
        bool is_forced = is_hurried || trusted < 1e-6 * t;
        end = is_hurried ? end : min(end, t + max(trusted, 1e-6 * t));`,
`fog_impl_site fog_impl_site_on_planet(float3 position) {
    const float3 to_origin = fog_numbers[3].w * normalize(fog_numbers[0].xyz);
    const float from_center = max(length(position + to_origin), 1e-10);
    const fog_impl_site built =
        {position, (position + to_origin) / from_center,
         dot(position, position + 2.0 * to_origin) / (from_center + fog_numbers[3].w)};
    return built;
}`,
`fog_impl_sight fog_impl_sight_of(float3 origin, float3 direction) {
    const fog_impl_site site = fog_impl_site_on_planet(origin);
    const fog_impl_sight built = {origin, direction, site.up, normalize(fog_numbers[2].xyz),
                                  site.height, dot(site.up, direction)};
    return built;
}`,
`fog_impl_climb fog_impl_layer_climb(fog_impl_sight sight, fog_layer layer) {
    const fog_impl_climb built = {layer, layer.falloff * (layer.base - sight.height), sight.slope,
                                  fog_numbers[3].w + sight.height};
    return built;
}`,
`fog_impl_span fog_impl_denser_than(fog_impl_climb climb, float x) {
    const float thinning = climb.layer.falloff * climb.slope;
    if (climb.layer.falloff > 0.0) {
        const float rise = clamp((climb.x - x) / climb.layer.falloff, -climb.radius, 1e17);
        const float lowest = -climb.radius * climb.slope;
        const float room = rise * (2.0 * climb.radius + rise) + lowest * lowest;
        return fog_impl_span_if(room > 0.0, lowest - sqrt(abs(room)), lowest + sqrt(abs(room)));
    }
    const float crossing = (climb.x - x) / (thinning == 0.0 ? 1.0 : thinning);
    return fog_impl_span_if(thinning != 0.0 || climb.x > x, thinning < 0.0 ? crossing : 0.0,
                            thinning > 0.0 ? crossing : FOG_LARGEST);
}`,
`fog_impl_span fog_impl_foggy_span(fog_impl_climb climb, float3 extinction) {
    float rate = abs(climb.layer.falloff * climb.slope);
    rate = 0.2 * sqrt(abs(climb.layer.falloff) / climb.radius);
    const float density =
        abs(climb.layer.density) * max(extinction.r, max(extinction.g, extinction.b));
    const float faint = log(clamp(1e-5 * rate / max(density, 1e-30), 1e-30, 0.1));
    const fog_impl_span span =
        fog_impl_denser_than(climb, climb.layer.profile == FOG_PROFILE_RAMP ? 0.0 : faint);
    return fog_impl_span_if(density > 0.0, span.enter, span.leave);
}`,
`fog_impl_site fog_impl_site_at(fog_impl_sight sight, float t) {
    const float3 position = sight.origin + t * sight.direction;
    return fog_impl_site_on_planet(position);
}`,
`float fog_impl_planet_cut(float end, fog_impl_sight sight, float t) {
    const float radius = fog_numbers[3].w + sight.height;
    const float cut = fog_impl_wide_sooner(end, -radius * sight.slope, t);
    const float3 p = cross(sight.up, sight.sun) * (radius / fog_numbers[3].w);
    const float3 d = cross(sight.direction, sight.sun) / fog_numbers[3].w;
    return fog_impl_span_cut(cut, fog_impl_ellipsoid_span(p.x, p.y, p.z, d.x, d.y, d.z), t);
}`,
`float fog_impl_wide_planet_ground_distance(float radius, float height, float slope) {
    const float zero = 0.0;
    const float origin = clamp(height, zero, fog_impl_planet_far());
    const float cosine = max(slope, -1.0);
    const float to_lowest = -(radius + origin) * cosine;
    const float inside = (zero - origin) * (2.0 * radius + zero + origin) -
                         to_lowest * (2.0 * (radius + origin) * cosine + to_lowest);
    const float root = origin * (2.0 * radius + origin) / (to_lowest + sqrt(abs(inside)));
    const bool hits = cosine < zero && zero <= inside;
    return hits ? max(root, zero) : FOG_INFINITY;
}`,
`fog_impl_planet_legs fog_impl_planet_split(float radius, float base, float height, float slope,
                                           float start, float ray_length) {
    const float zero = 0.0;
    const float farthest = fog_impl_planet_far();
    const float origin = clamp(height, -radius, farthest);
    const float cosine = clamp(slope, -1.0, 1.0);
    const float entry = clamp(start, zero, farthest);
    const float reach = clamp(ray_length, entry, farthest);
    const float first = entry + (radius + origin) * cosine;
    const float last = reach + (radius + origin) * cosine;
    const float ahead = clamp(last, zero, reach - entry);
    const float behind = clamp(-first, zero, reach - entry);
    const float along = max(max(first, -last), zero);
    const float from_centre = radius + origin;
    const float sine_squared = (1.0 - cosine) * (1.0 + cosine);
    const float foot_radius =
        max(sqrt(from_centre * from_centre * sine_squared + along * along), 1.0 / farthest);
    const float foot = clamp(-from_centre * cosine, entry, reach);
    const float base_radius = radius + base;
    const float gap =
        zero < base_radius
            ? ((base - origin) * (2.0 * radius + base + origin) -
               foot * (2.0 * (radius + origin) * cosine + foot)) / (base_radius + foot_radius)
            : base_radius - foot_radius;
    const fog_impl_planet_legs built = {{gap, foot_radius, along, max(ahead, behind)},
                                        {gap, foot_radius, along, min(ahead, behind)}};
    return built;
}`,
`float fog_impl_planet_rise(float radius, float along, float t) {
    const float q = t * (2.0 * along + t);
    return q / (sqrt(abs(radius * radius + q)) + radius);
}`,
`float fog_impl_planet_reach(fog_impl_planet_leg leg, float rise) {
    const float reach =
        fog_impl_planet_rise(leg.along, leg.radius, min(rise, fog_impl_planet_far()));
    return rise > 0.0 ? min(reach, leg.span) : 0.0;
}`,
`fog_impl_planet_sum fog_impl_planet_thinning(float falloff, fog_impl_planet_leg leg, float span,
                                             float full, float peak) {
    const float extent = span + fog_impl_planet_rise(leg.radius, leg.along, span);
    const float per_v = 1.0 / (leg.radius + leg.along);
    const float stretch = extent * per_v;
    const fog_impl_planet_sum built =
        {full, peak * span, stretch, (leg.radius - leg.along) * per_v,
         -falloff * extent * (leg.along * per_v), -falloff * extent * (0.5 * stretch)};
    return built;
}`,
`fog_impl_planet_sum fog_impl_exponential_leg(float falloff, fog_impl_planet_leg leg) {
    const float span = fog_impl_planet_reach(leg, 11.5 / falloff);
    const float peak = min(fog_impl_exp(falloff * leg.gap), FOG_LARGEST);
    return fog_impl_planet_thinning(falloff, leg, span, 0.0, peak);
}`,
`fog_impl_planet_leg fog_impl_planet_rest(fog_impl_planet_leg leg, float t, float rise) {
    const fog_impl_planet_leg built =
        {leg.gap - rise, leg.radius + rise, leg.along + t, leg.span - t};
    return built;
}`,
`fog_impl_planet_sum fog_impl_capped_leg(float falloff, fog_impl_planet_leg leg) {
    const float rise = clamp(leg.gap, 0.0, fog_impl_planet_far());
    const float full = fog_impl_planet_reach(leg, rise);
    const fog_impl_planet_leg rest = fog_impl_planet_rest(leg, full, rise);
    const float span = fog_impl_planet_reach(rest, 11.5 / falloff);
    const float peak = fog_impl_exp(falloff * min(leg.gap, 0.0));
    return fog_impl_planet_thinning(falloff, rest, span, full, peak);
}`,
`fog_impl_planet_sum fog_impl_ramp_leg(float falloff, fog_impl_planet_leg leg) {
    const float farthest = fog_impl_planet_far();
    const float fall = clamp(min(leg.gap, 1.0 / falloff), 0.0, farthest);
    const float rise = clamp(leg.gap - fall, 0.0, farthest);
    const float full = fog_impl_planet_reach(leg, rise);
    const fog_impl_planet_leg rest = fog_impl_planet_rest(leg, full, rise);
    const float span = fog_impl_planet_reach(rest, fall);
    return fog_impl_planet_thinning(1.0 / max(fall, 1.0 / farthest), rest, span, full,
                                    falloff * fall);
}`,
`fog_impl_planet_sum fog_impl_planet_leg_sum(fog_layer layer, fog_impl_planet_leg leg) {
    const float zero = 0.0;
    const float falloff = max(layer.falloff, zero);
    const fog_impl_planet_sum nothing = {zero, zero, zero, zero, zero, zero};
    if (layer.profile == FOG_PROFILE_EXPONENTIAL) {
        return fog_impl_exponential_leg(falloff, leg);
    }
    if (layer.profile == FOG_PROFILE_CAPPED) {
        return fog_impl_capped_leg(falloff, leg);
    }
    if (layer.profile == FOG_PROFILE_RAMP) {
        return fog_impl_ramp_leg(falloff, leg);
    }
    return nothing;
}`,
`static const float fog_impl_leg_nodes[8] =
    {0.019855071751231884, 0.10166676129318664, 0.2372337950418355, 0.4082826787521751,
     0.591717321247825, 0.7627662049581645, 0.8983332387068134, 0.9801449282487681};`,
`static const float fog_impl_leg_weights[8] =
    {0.05061426814518813, 0.11119051722668724, 0.15685332293894363, 0.181341891689181,
     0.181341891689181, 0.15685332293894363, 0.11119051722668724, 0.05061426814518813};`,
`float fog_impl_planet_total(bool is_ramp, fog_impl_planet_sum sum) {
    const float one = 1.0;
    float total = 0.0;
    float weights = 0.0;
    for (int i = 0; i < 8; i++) {
        const float node = fog_impl_leg_nodes[i];
        const float shrink = one / (sum.stretch * node + one);
        const float x = (sum.bend * node + sum.tilt) * node * shrink;
        const float weight = fog_impl_leg_weights[i] * (sum.skew * shrink * shrink + one);
        total = weight * (is_ramp ? one + x : fog_impl_quick_exp(x)) + total;
        weights += weight;
    }
    return sum.weight * clamp(total / weights, 0.0, 1.0) + sum.full;
}`,
`fog_impl_glowing fog_impl_fog_at(fog_impl_sight sight, fog_impl_mix volumes, float t) {
    const fog_impl_site site = fog_impl_site_at(sight, t);
    fog_impl_mix sums = volumes;
    for (int i = 0; i < 4; i++) {
        const fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
        const fog_layer_material material = fog_impl_material_at(i);
        const float density = layer.density * fog_impl_level_of(layer, site.height).factor;
        sums = fog_impl_mix_in(sums, density * material.extinction, material.albedo,
                               material.emission);
    }
    float3 light = sums.scattering * fog_numbers[1].xyz;
    const float to_ground = fog_impl_wide_planet_ground_distance(fog_numbers[3].w, site.height,
                                                                 dot(site.up, sight.sun));
    if (to_ground > FOG_LARGEST) {
        const float cosine = dot(sight.direction, sight.sun);
        light += fog_numbers[3].xyz *
                 fog_impl_scattered(site, volumes.scattering, sight.sun, cosine, FOG_INFINITY);
    }
    const fog_impl_glowing built = {sums.balance, light + sums.emission};
    return built;
}`,
`    fog_segment segment = {(float3)(1.0), (float3)(0.0)};
    const float leave = min(ray_length, 1e17);
    float t = start;
    float trusted = leave;
    for (int taken = 0; taken < 112; taken++) {
        const float through =
            max(segment.transmittance.r, max(segment.transmittance.g, segment.transmittance.b));
        if (t >= leave || through <= 0.0) {
            break;
        }
        const bool is_hurried = 4 * taken > 336;
        bool is_in_fog = false;
        float end = leave;
        for (int i = 0; i < 4; i++) {
            if (fog_impl_is_within(foggy[i], t)) {
                const fog_layer layer = fog_impl_layer_in_row(5 + 4 * i);
                const float x = layer.falloff * (layer.base - fog_impl_site_at(sight, t).height);
                end = fog_impl_profile_cut(end, fog_impl_layer_climb(sight, layer), x, t);
                is_in_fog = true;
            }
            end = fog_impl_span_cut(end, foggy[i], t);
        }
        if (!is_in_fog) {
            t = end;
            continue;
        }
        end = fog_impl_planet_cut(end, sight, t);
        const bool is_forced = is_hurried || trusted < 1e-6 * t;
        end = is_hurried ? end : min(end, t + max(trusted, 1e-6 * t));`,
`fn fog_impl_site_on_planet(position: vec3f) -> fog_impl_site {
    let to_origin = fog_numbers[3].w * normalize(fog_numbers[0].xyz);
    let from_center = max(length(position + to_origin), 1e-10);
    return fog_impl_site(position, (position + to_origin) / from_center,
                         dot(position, position + 2.0 * to_origin) /
                         (from_center + fog_numbers[3].w));
}`,
`fn fog_impl_sight_of(origin: vec3f, direction: vec3f) -> fog_impl_sight {
    let site = fog_impl_site_on_planet(origin);
    return fog_impl_sight(origin, direction, site.up, normalize(fog_numbers[2].xyz), site.height,
                          dot(site.up, direction));
}`,
`fn fog_impl_layer_climb(sight: fog_impl_sight, layer: fog_layer) -> fog_impl_climb {
    return fog_impl_climb(layer, layer.falloff * (layer.base - sight.height), sight.slope,
                          fog_numbers[3].w + sight.height);
}`,
`fn fog_impl_denser_than(climb: fog_impl_climb, x: f32) -> fog_impl_span {
    let thinning = climb.layer.falloff * climb.slope;
    if climb.layer.falloff > 0.0 {
        let rise = clamp((climb.x - x) / climb.layer.falloff, -climb.radius, 1e17);
        let lowest = -climb.radius * climb.slope;
        let room = rise * (2.0 * climb.radius + rise) + lowest * lowest;
        return fog_impl_span_if(room > 0.0, lowest - sqrt(abs(room)), lowest + sqrt(abs(room)));
    }
    let crossing = (climb.x - x) / select(thinning, 1.0, thinning == 0.0);
    return fog_impl_span_if(thinning != 0.0 || climb.x > x, select(0.0, crossing, thinning < 0.0),
                            select(FOG_LARGEST, crossing, thinning > 0.0));
}`,
`fn fog_impl_foggy_span(climb: fog_impl_climb, extinction: vec3f) -> fog_impl_span {
    var rate: f32 = abs(climb.layer.falloff * climb.slope);
    rate = 0.2 * sqrt(abs(climb.layer.falloff) / climb.radius);
    let density = abs(climb.layer.density) * max(extinction.r, max(extinction.g, extinction.b));
    let faint = log(clamp(1e-5 * rate / max(density, 1e-30), 1e-30, 0.1));
    let span =
        fog_impl_denser_than(climb, select(faint, 0.0, climb.layer.profile == FOG_PROFILE_RAMP));
    return fog_impl_span_if(density > 0.0, span.enter, span.leave);
}`,
`fn fog_impl_site_at(sight: fog_impl_sight, t: f32) -> fog_impl_site {
    let position = sight.origin + t * sight.direction;
    return fog_impl_site_on_planet(position);
}`,
`fn fog_impl_planet_cut(end: f32, sight: fog_impl_sight, t: f32) -> f32 {
    let radius = fog_numbers[3].w + sight.height;
    let cut = fog_impl_wide_sooner(end, -radius * sight.slope, t);
    let p = cross(sight.up, sight.sun) * (radius / fog_numbers[3].w);
    let d = cross(sight.direction, sight.sun) / fog_numbers[3].w;
    return fog_impl_span_cut(cut, fog_impl_ellipsoid_span(p.x, p.y, p.z, d.x, d.y, d.z), t);
}`,
`fn fog_impl_planet_far() -> f32 {
    return max(FOG_LARGEST * 1e-35 * 1e-35, 1e17);
}`,
`fn fog_impl_wide_planet_ground_distance(radius: f32, height: f32, slope: f32) -> f32 {
    let zero = 0.0;
    let origin = clamp(height, zero, fog_impl_planet_far());
    let cosine = max(slope, -1.0);
    let to_lowest = -(radius + origin) * cosine;
    let inside = (zero - origin) * (2.0 * radius + zero + origin) -
                 to_lowest * (2.0 * (radius + origin) * cosine + to_lowest);
    let root = origin * (2.0 * radius + origin) / (to_lowest + sqrt(abs(inside)));
    let hits = cosine < zero && zero <= inside;
    return select(FOG_INFINITY, max(root, zero), hits);
}`,
`struct fog_impl_planet_leg {
    gap: f32,
    radius: f32,
    along: f32,
    span: f32,
}`,
`struct fog_impl_planet_legs {
    longer: fog_impl_planet_leg,
    shorter: fog_impl_planet_leg,
}`,
`fn fog_impl_planet_split(radius: f32, base: f32, height: f32, slope: f32, start: f32,
                         ray_length: f32) -> fog_impl_planet_legs {
    let zero = 0.0;
    let farthest = fog_impl_planet_far();
    let origin = clamp(height, -radius, farthest);
    let cosine = clamp(slope, -1.0, 1.0);
    let entry = clamp(start, zero, farthest);
    let reach = clamp(ray_length, entry, farthest);
    let first = entry + (radius + origin) * cosine;
    let last = reach + (radius + origin) * cosine;
    let ahead = clamp(last, zero, reach - entry);
    let behind = clamp(-first, zero, reach - entry);
    let along = max(max(first, -last), zero);
    let from_centre = radius + origin;
    let sine_squared = (1.0 - cosine) * (1.0 + cosine);
    let foot_radius =
        max(sqrt(from_centre * from_centre * sine_squared + along * along), 1.0 / farthest);
    let foot = clamp(-from_centre * cosine, entry, reach);
    let base_radius = radius + base;
    let gap = select(base_radius - foot_radius,
                     ((base - origin) * (2.0 * radius + base + origin) -
                      foot * (2.0 * (radius + origin) * cosine + foot)) /
                     (base_radius + foot_radius), zero < base_radius);
    return fog_impl_planet_legs(fog_impl_planet_leg(gap, foot_radius, along, max(ahead, behind)),
                                fog_impl_planet_leg(gap, foot_radius, along, min(ahead, behind)));
}`,
`struct fog_impl_planet_sum {
    full: f32,
    weight: f32,
    stretch: f32,
    skew: f32,
    tilt: f32,
    bend: f32,
}`,
`fn fog_impl_planet_rise(radius: f32, along: f32, t: f32) -> f32 {
    let q = t * (2.0 * along + t);
    return q / (sqrt(abs(radius * radius + q)) + radius);
}`,
`fn fog_impl_planet_reach(leg: fog_impl_planet_leg, rise: f32) -> f32 {
    let reach = fog_impl_planet_rise(leg.along, leg.radius, min(rise, fog_impl_planet_far()));
    return select(0.0, min(reach, leg.span), rise > 0.0);
}`,
`fn fog_impl_planet_thinning(falloff: f32, leg: fog_impl_planet_leg, span: f32, full: f32,
                            peak: f32) -> fog_impl_planet_sum {
    let extent = span + fog_impl_planet_rise(leg.radius, leg.along, span);
    let per_v = 1.0 / (leg.radius + leg.along);
    let stretch = extent * per_v;
    return fog_impl_planet_sum(full, peak * span, stretch, (leg.radius - leg.along) * per_v,
                               -falloff * extent * (leg.along * per_v),
                               -falloff * extent * (0.5 * stretch));
}`,
`fn fog_impl_exponential_leg(falloff: f32, leg: fog_impl_planet_leg) -> fog_impl_planet_sum {
    let span = fog_impl_planet_reach(leg, 11.5 / falloff);
    let peak = min(fog_impl_exp(falloff * leg.gap), FOG_LARGEST);
    return fog_impl_planet_thinning(falloff, leg, span, 0.0, peak);
}`,
`fn fog_impl_planet_rest(leg: fog_impl_planet_leg, t: f32, rise: f32) -> fog_impl_planet_leg {
    return fog_impl_planet_leg(leg.gap - rise, leg.radius + rise, leg.along + t, leg.span - t);
}`,
`fn fog_impl_capped_leg(falloff: f32, leg: fog_impl_planet_leg) -> fog_impl_planet_sum {
    let rise = clamp(leg.gap, 0.0, fog_impl_planet_far());
    let full = fog_impl_planet_reach(leg, rise);
    let rest = fog_impl_planet_rest(leg, full, rise);
    let span = fog_impl_planet_reach(rest, 11.5 / falloff);
    let peak = fog_impl_exp(falloff * min(leg.gap, 0.0));
    return fog_impl_planet_thinning(falloff, rest, span, full, peak);
}`,
`fn fog_impl_ramp_leg(falloff: f32, leg: fog_impl_planet_leg) -> fog_impl_planet_sum {
    let farthest = fog_impl_planet_far();
    let fall = clamp(min(leg.gap, 1.0 / falloff), 0.0, farthest);
    let rise = clamp(leg.gap - fall, 0.0, farthest);
    let full = fog_impl_planet_reach(leg, rise);
    let rest = fog_impl_planet_rest(leg, full, rise);
    let span = fog_impl_planet_reach(rest, fall);
    return fog_impl_planet_thinning(1.0 / max(fall, 1.0 / farthest), rest, span, full,
                                    falloff * fall);
}`,
`fn fog_impl_planet_leg_sum(layer: fog_layer, leg: fog_impl_planet_leg) -> fog_impl_planet_sum {
    let zero = 0.0;
    let falloff = max(layer.falloff, zero);
    let nothing = fog_impl_planet_sum(zero, zero, zero, zero, zero, zero);
    if layer.profile == FOG_PROFILE_EXPONENTIAL {
        return fog_impl_exponential_leg(falloff, leg);
    }
    if layer.profile == FOG_PROFILE_CAPPED {
        return fog_impl_capped_leg(falloff, leg);
    }
    if layer.profile == FOG_PROFILE_RAMP {
        return fog_impl_ramp_leg(falloff, leg);
    }
    return nothing;
}`,
`const fog_impl_leg_nodes: array<f32, 8> =
    array<f32, 8>(0.019855071751231884, 0.10166676129318664, 0.2372337950418355, 0.4082826787521751,
                  0.591717321247825, 0.7627662049581645, 0.8983332387068134, 0.9801449282487681);`,
`const fog_impl_leg_weights: array<f32, 8> =
    array<f32, 8>(0.05061426814518813, 0.11119051722668724, 0.15685332293894363, 0.181341891689181,
                  0.181341891689181, 0.15685332293894363, 0.11119051722668724, 0.05061426814518813);`,
`fn fog_impl_planet_total(is_ramp: bool, sum: fog_impl_planet_sum) -> f32 {
    let one = 1.0;
    var total: f32 = 0.0;
    var weights: f32 = 0.0;
    for (var i: i32 = 0; i < 8; i++) {
        let node = fog_impl_leg_nodes[i];
        let shrink = one / (sum.stretch * node + one);
        let x = (sum.bend * node + sum.tilt) * node * shrink;
        let weight = fog_impl_leg_weights[i] * (sum.skew * shrink * shrink + one);
        total = weight * select(fog_impl_quick_exp(x), one + x, is_ramp) + total;
        weights += weight;
    }
    return sum.weight * clamp(total / weights, 0.0, 1.0) + sum.full;
}`,
`fn fog_impl_planet_leg_total(layer: fog_layer, sum: fog_impl_planet_sum) -> f32 {
    return select(fog_impl_planet_total(false, sum), fog_impl_planet_total(true, sum),
                  layer.profile == FOG_PROFILE_RAMP);
}`,
`fn fog_impl_wide_planet_legs_depth(layer: fog_layer, legs: fog_impl_planet_legs) -> f32 {
    var weight: f32 = 0.0;
    var leg: fog_impl_planet_leg = legs.longer;
    for (var side: i32 = 0; side < 2; side++) {
        if leg.span > 0.0 {
            weight += fog_impl_planet_leg_total(layer, fog_impl_planet_leg_sum(layer, leg));
        }
        leg.span = legs.shorter.span;
    }
    return max(layer.density * weight, 0.0);
}`,
`fn fog_impl_wide_planet_layer_depth(layer: fog_layer, radius: f32, height: f32, slope: f32,
                                    start: f32, ray_length: f32) -> f32 {
    return fog_impl_wide_planet_legs_depth(layer,
                                           fog_impl_planet_split(radius, layer.base, height, slope,
                                                                 start, ray_length));
}`,
`fn fog_impl_shadow_depth(layer: fog_layer, site: fog_impl_site, level: fog_impl_level, slope: f32,
                         reach: f32) -> f32 {
    return fog_impl_wide_planet_layer_depth(layer, fog_numbers[3].w, site.height, slope, 0.0,
                                            reach);
}`,
`fn fog_impl_fog_at(sight: fog_impl_sight, volumes: fog_impl_mix, t: f32) -> fog_impl_glowing {
    let site = fog_impl_site_at(sight, t);
    var sums: fog_impl_mix = volumes;
    for (var i: i32 = 0; i < 4; i++) {
        let layer = fog_impl_layer_in_row(5 + 4 * i);
        let material = fog_impl_material_at(i);
        let density = layer.density * fog_impl_level_of(layer, site.height).factor;
        sums = fog_impl_mix_in(sums, density * material.extinction, material.albedo,
                               material.emission);
    }
    var light: vec3f = sums.scattering * fog_numbers[1].xyz;
    let to_ground = fog_impl_wide_planet_ground_distance(fog_numbers[3].w, site.height,
                                                         dot(site.up, sight.sun));
    if to_ground > FOG_LARGEST {
        let cosine = dot(sight.direction, sight.sun);
        light += fog_numbers[3].xyz *
                 fog_impl_scattered(site, volumes.scattering, sight.sun, cosine, FOG_INFINITY);
    }
    return fog_impl_glowing(sums.balance, light + sums.emission);
}`,
`    var segment: fog_segment = fog_segment(vec3f(1.0), vec3f(0.0));
    let leave = min(ray_length, 1e17);
    var t: f32 = start;
    var trusted: f32 = leave;
    for (var taken: i32 = 0; taken < 112; taken++) {
        let through =
            max(segment.transmittance.r, max(segment.transmittance.g, segment.transmittance.b));
        if t >= leave || through <= 0.0 {
            break;
        }
        let is_hurried = 4 * taken > 336;
        var is_in_fog: bool = false;
        var end: f32 = leave;
        for (var i: i32 = 0; i < 4; i++) {
            if fog_impl_is_within(foggy[i], t) {
                let layer = fog_impl_layer_in_row(5 + 4 * i);
                let x = layer.falloff * (layer.base - fog_impl_site_at(sight, t).height);
                end = fog_impl_profile_cut(end, fog_impl_layer_climb(sight, layer), x, t);
                is_in_fog = true;
            }
            end = fog_impl_span_cut(end, foggy[i], t);
        }
        if !is_in_fog {
            t = end;
            continue;
        }
        end = fog_impl_planet_cut(end, sight, t);
        let is_forced = is_hurried || trusted < 1e-6 * t;
        end = select(min(end, t + max(trusted, 1e-6 * t)), end, is_hurried);`,
`fog_impl_site fog_impl_site_on_planet(vec3 _position) {
    vec3 _to_origin = fog_numbers[3].w * normalize(fog_numbers[0].xyz);
    float _from_center = max(length(_position + _to_origin), 1.0 / 1e10);
    return fog_impl_site(_position, (_position + _to_origin) / _from_center,
                         dot(_position, _position + 2.0 * _to_origin) /
                         (_from_center + fog_numbers[3].w));
}`,
`fog_impl_sight fog_impl_sight_of(vec3 _origin, vec3 _direction) {
    fog_impl_site _site = fog_impl_site_on_planet(_origin);
    return fog_impl_sight(_origin, _direction, _site.up, normalize(fog_numbers[2].xyz),
                          _site.height, dot(_site.up, _direction));
}`,
`fog_impl_climb fog_impl_layer_climb(fog_impl_sight _sight, fog_layer _layer) {
    return fog_impl_climb(_layer, _layer.falloff * (_layer.base - _sight.height), _sight.slope,
                          fog_numbers[3].w + _sight.height);
}`,
`fog_impl_span fog_impl_denser_than(fog_impl_climb _climb, float _x) {
    float _thinning = _climb.layer.falloff * _climb.slope;
    if (_climb.layer.falloff > 0.0) {
        float _rise = clamp((_climb.x - _x) / _climb.layer.falloff, -_climb.radius, 1e17);
        float _lowest = -_climb.radius * _climb.slope;
        float _room = _rise * (2.0 * _climb.radius + _rise) + _lowest * _lowest;
        return fog_impl_span_if(_room > 0.0, _lowest - sqrt(abs(_room)),
                                _lowest + sqrt(abs(_room)));
    }
    float _crossing = (_climb.x - _x) / (_thinning == 0.0 ? 1.0 : _thinning);
    return fog_impl_span_if(_thinning != 0.0 || _climb.x > _x, _thinning < 0.0 ? _crossing : 0.0,
                            _thinning > 0.0 ? _crossing : FOG_LARGEST);
}`,
`fog_impl_span fog_impl_foggy_span(fog_impl_climb _climb, vec3 _extinction) {
    float _rate = abs(_climb.layer.falloff * _climb.slope);
    _rate = 0.2 * sqrt(abs(_climb.layer.falloff) / _climb.radius);
    float _density =
        abs(_climb.layer.density) * max(_extinction.r, max(_extinction.g, _extinction.b));
    float _faint = log(clamp(1e-5 * _rate / max(_density, 1.0 / 1e30), 1.0 / 1e30, 0.1));
    fog_impl_span _span =
        fog_impl_denser_than(_climb, _climb.layer.profile == FOG_PROFILE_RAMP ? 0.0 : _faint);
    return fog_impl_span_if(_density > 0.0, _span.enter, _span.leave);
}`,
`fog_impl_site fog_impl_site_at(fog_impl_sight _sight, float _t) {
    vec3 _position = _sight.origin + _t * _sight.direction;
    return fog_impl_site_on_planet(_position);
}`,
`float fog_impl_planet_cut(float _end, fog_impl_sight _sight, float _t) {
    float _radius = fog_numbers[3].w + _sight.height;
    float _cut = fog_impl_wide_sooner(_end, -_radius * _sight.slope, _t);
    vec3 _p = cross(_sight.up, _sight.sun) * (_radius / fog_numbers[3].w);
    vec3 _d = cross(_sight.direction, _sight.sun) / fog_numbers[3].w;
    return fog_impl_span_cut(_cut, fog_impl_ellipsoid_span(_p.x, _p.y, _p.z, _d.x, _d.y, _d.z), _t);
}`,
`float fog_impl_planet_far() {
    return max(FOG_LARGEST * (1.0 / 1e35) * (1.0 / 1e35), 1e17);
}`,
`float fog_impl_wide_planet_ground_distance(float _radius, float _height, float _slope) {
    float _zero = 0.0;
    float _origin = clamp(_height, _zero, fog_impl_planet_far());
    float _cosine = max(_slope, -1.0);
    float _to_lowest = -(_radius + _origin) * _cosine;
    float _inside = (_zero - _origin) * (2.0 * _radius + _zero + _origin) -
                    _to_lowest * (2.0 * (_radius + _origin) * _cosine + _to_lowest);
    float _root = _origin * (2.0 * _radius + _origin) / (_to_lowest + sqrt(abs(_inside)));
    bool _hits = _cosine < _zero && _zero <= _inside;
    return _hits ? max(_root, _zero) : FOG_INFINITY;
}`,
`fog_impl_planet_legs fog_impl_planet_split(float _radius, float _base, float _height, float _slope,
                                           float _start, float _ray_length) {
    float _zero = 0.0;
    float _farthest = fog_impl_planet_far();
    float _origin = clamp(_height, -_radius, _farthest);
    float _cosine = clamp(_slope, -1.0, 1.0);
    float _entry = clamp(_start, _zero, _farthest);
    float _reach = clamp(_ray_length, _entry, _farthest);
    float _first = _entry + (_radius + _origin) * _cosine;
    float _last = _reach + (_radius + _origin) * _cosine;
    float _ahead = clamp(_last, _zero, _reach - _entry);
    float _behind = clamp(-_first, _zero, _reach - _entry);
    float _along = max(max(_first, -_last), _zero);
    float _from_centre = _radius + _origin;
    float _sine_squared = (1.0 - _cosine) * (1.0 + _cosine);
    float _foot_radius =
        max(sqrt(_from_centre * _from_centre * _sine_squared + _along * _along), 1.0 / _farthest);
    float _foot = clamp(-_from_centre * _cosine, _entry, _reach);
    float _base_radius = _radius + _base;
    float _gap = _zero < _base_radius
                     ? ((_base - _origin) * (2.0 * _radius + _base + _origin) -
                        _foot * (2.0 * (_radius + _origin) * _cosine + _foot)) /
                       (_base_radius + _foot_radius)
                     : _base_radius - _foot_radius;
    return fog_impl_planet_legs(fog_impl_planet_leg(_gap, _foot_radius, _along,
                                                    max(_ahead, _behind)),
                                fog_impl_planet_leg(_gap, _foot_radius, _along,
                                                    min(_ahead, _behind)));
}`,
`float fog_impl_planet_rise(float _radius, float _along, float _t) {
    float _q = _t * (2.0 * _along + _t);
    return _q / (sqrt(abs(_radius * _radius + _q)) + _radius);
}`,
`float fog_impl_planet_reach(fog_impl_planet_leg _leg, float _rise) {
    float _reach = fog_impl_planet_rise(_leg.along, _leg.radius, min(_rise, fog_impl_planet_far()));
    return _rise > 0.0 ? min(_reach, _leg.span) : 0.0;
}`,
`fog_impl_planet_sum fog_impl_planet_thinning(float _falloff, fog_impl_planet_leg _leg, float _span,
                                             float _full, float _peak) {
    float _extent = _span + fog_impl_planet_rise(_leg.radius, _leg.along, _span);
    float _per_v = 1.0 / (_leg.radius + _leg.along);
    float _stretch = _extent * _per_v;
    return fog_impl_planet_sum(_full, _peak * _span, _stretch, (_leg.radius - _leg.along) * _per_v,
                               -_falloff * _extent * (_leg.along * _per_v),
                               -_falloff * _extent * (0.5 * _stretch));
}`,
`fog_impl_planet_sum fog_impl_exponential_leg(float _falloff, fog_impl_planet_leg _leg) {
    float _span = fog_impl_planet_reach(_leg, 11.5 / _falloff);
    float _peak = min(fog_impl_exp(_falloff * _leg.gap), FOG_LARGEST);
    return fog_impl_planet_thinning(_falloff, _leg, _span, 0.0, _peak);
}`,
`fog_impl_planet_leg fog_impl_planet_rest(fog_impl_planet_leg _leg, float _t, float _rise) {
    return fog_impl_planet_leg(_leg.gap - _rise, _leg.radius + _rise, _leg.along + _t,
                               _leg.span - _t);
}`,
`fog_impl_planet_sum fog_impl_capped_leg(float _falloff, fog_impl_planet_leg _leg) {
    float _rise = clamp(_leg.gap, 0.0, fog_impl_planet_far());
    float _full = fog_impl_planet_reach(_leg, _rise);
    fog_impl_planet_leg _rest = fog_impl_planet_rest(_leg, _full, _rise);
    float _span = fog_impl_planet_reach(_rest, 11.5 / _falloff);
    float _peak = fog_impl_exp(_falloff * min(_leg.gap, 0.0));
    return fog_impl_planet_thinning(_falloff, _rest, _span, _full, _peak);
}`,
`fog_impl_planet_sum fog_impl_ramp_leg(float _falloff, fog_impl_planet_leg _leg) {
    float _farthest = fog_impl_planet_far();
    float _fall = clamp(min(_leg.gap, 1.0 / _falloff), 0.0, _farthest);
    float _rise = clamp(_leg.gap - _fall, 0.0, _farthest);
    float _full = fog_impl_planet_reach(_leg, _rise);
    fog_impl_planet_leg _rest = fog_impl_planet_rest(_leg, _full, _rise);
    float _span = fog_impl_planet_reach(_rest, _fall);
    return fog_impl_planet_thinning(1.0 / max(_fall, 1.0 / _farthest), _rest, _span, _full,
                                    _falloff * _fall);
}`,
`fog_impl_planet_sum fog_impl_planet_leg_sum(fog_layer _layer, fog_impl_planet_leg _leg) {
    float _zero = 0.0;
    float _falloff = max(_layer.falloff, _zero);
    fog_impl_planet_sum _nothing = fog_impl_planet_sum(_zero, _zero, _zero, _zero, _zero, _zero);
    if (_layer.profile == FOG_PROFILE_EXPONENTIAL) {
        return fog_impl_exponential_leg(_falloff, _leg);
    }
    if (_layer.profile == FOG_PROFILE_CAPPED) {
        return fog_impl_capped_leg(_falloff, _leg);
    }
    if (_layer.profile == FOG_PROFILE_RAMP) {
        return fog_impl_ramp_leg(_falloff, _leg);
    }
    return _nothing;
}`,
`float fog_impl_planet_total(bool _is_ramp, fog_impl_planet_sum _sum) {
    float _one = 1.0;
    float _total = 0.0;
    float _weights = 0.0;
    for (int _i = 0; _i < 8; _i++) {
        float _node = fog_impl_leg_nodes[_i];
        float _shrink = _one / (_sum.stretch * _node + _one);
        float _x = (_sum.bend * _node + _sum.tilt) * _node * _shrink;
        float _weight = fog_impl_leg_weights[_i] * (_sum.skew * _shrink * _shrink + _one);
        _total = _weight * (_is_ramp ? _one + _x : fog_impl_quick_exp(_x)) + _total;
        _weights += _weight;
    }
    return _sum.weight * clamp(_total / _weights, 0.0, 1.0) + _sum.full;
}`,
`float fog_impl_planet_leg_total(fog_layer _layer, fog_impl_planet_sum _sum) {
    return _layer.profile == FOG_PROFILE_RAMP
               ? fog_impl_planet_total(true, _sum)
               : fog_impl_planet_total(false, _sum);
}`,
`float fog_impl_wide_planet_legs_depth(fog_layer _layer, fog_impl_planet_legs _legs) {
    float _weight = 0.0;
    fog_impl_planet_leg _leg = _legs.longer;
    for (int _side = 0; _side < 2; _side++) {
        if (_leg.span > 0.0) {
            _weight += fog_impl_planet_leg_total(_layer, fog_impl_planet_leg_sum(_layer, _leg));
        }
        _leg.span = _legs.shorter.span;
    }
    return max(_layer.density * _weight, 0.0);
}`,
`float fog_impl_wide_planet_layer_depth(fog_layer _layer, float _radius, float _height, float _slope,
                                       float _start, float _ray_length) {
    return fog_impl_wide_planet_legs_depth(_layer,
                                           fog_impl_planet_split(_radius, _layer.base, _height,
                                                                 _slope, _start, _ray_length));
}`,
`float fog_impl_shadow_depth(fog_layer _layer, fog_impl_site _site, fog_impl_level _level,
                            float _slope, float _reach) {
    return fog_impl_wide_planet_layer_depth(_layer, fog_numbers[3].w, _site.height, _slope, 0.0,
                                            _reach);
}`,
`fog_impl_glowing fog_impl_fog_at(fog_impl_sight _sight, fog_impl_mix _volumes, float _t) {
    fog_impl_site _site = fog_impl_site_at(_sight, _t);
    fog_impl_mix _sums = _volumes;
    for (int _i = 0; _i < 4; _i++) {
        fog_layer _layer = fog_impl_layer_in_row(5 + 4 * _i);
        fog_layer_material _material = fog_impl_material_at(_i);
        float _density = _layer.density * fog_impl_level_of(_layer, _site.height).factor;
        _sums = fog_impl_mix_in(_sums, _density * _material.extinction, _material.albedo,
                                _material.emission);
    }
    vec3 _light = _sums.scattering * fog_numbers[1].xyz;
    float _to_ground = fog_impl_wide_planet_ground_distance(fog_numbers[3].w, _site.height,
                                                            dot(_site.up, _sight.sun));
    if (_to_ground > FOG_LARGEST) {
        float _cosine = dot(_sight.direction, _sight.sun);
        _light += fog_numbers[3].xyz *
                  fog_impl_scattered(_site, _volumes.scattering, _sight.sun, _cosine, FOG_INFINITY);
    }
    return fog_impl_glowing(_sums.balance, _light + _sums.emission);
}`,
`    fog_segment _segment = fog_segment(vec3(1.0), vec3(0.0));
    float _leave = min(_ray_length, 1e17);
    float _t = _start;
    float _trusted = _leave;
    for (int _taken = 0; _taken < 112; _taken++) {
        float _through =
            max(_segment.transmittance.r, max(_segment.transmittance.g, _segment.transmittance.b));
        if (_t >= _leave || _through <= 0.0) {
            break;
        }
        bool _is_hurried = 4 * _taken > 336;
        bool _is_in_fog = false;
        float _end = _leave;
        for (int _i = 0; _i < 4; _i++) {
            if (fog_impl_is_within(_foggy[_i], _t)) {
                fog_layer _layer = fog_impl_layer_in_row(5 + 4 * _i);
                float _x = _layer.falloff * (_layer.base - fog_impl_site_at(_sight, _t).height);
                _end = fog_impl_profile_cut(_end, fog_impl_layer_climb(_sight, _layer), _x, _t);
                _is_in_fog = true;
            }
            _end = fog_impl_span_cut(_end, _foggy[_i], _t);
        }
        if (!_is_in_fog) {
            _t = _end;
            continue;
        }
        _end = fog_impl_planet_cut(_end, _sight, _t);
        bool _is_forced = _is_hurried || _trusted < 1e-6 * _t;
        _end = _is_hurried ? _end : min(_end, _t + max(_trusted, 1e-6 * _t));`,
];
/** @type {{scene: object, code: Record<string, number[]>}[]} */
const TEMPLATES = [
    {scene: {"law":"exp2","density":1,"sun":{"direction":[0,1,0]},"layer":[{"density":1,"falloff":1}]}, code: {
        glsl: [0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,],
        hlsl: [57,58,59,60,61,62,63,64,65,66,67,68,69,70,71,72,17,73,74,20,75,76,77,78,79,80,27,28,81,30,31,82,33,83,84,36,85,86,87,40,88,89,90,91,92,46,93,48,49,94,95,52,96,97,98,99,],
        wgsl: [100,101,102,103,104,105,106,107,108,109,110,111,112,113,114,115,116,117,118,119,120,121,122,123,124,125,126,127,128,129,130,131,132,133,134,135,136,137,138,139,140,141,142,143,144,145,146,147,148,149,150,151,152,153,154,155,],
        godot: [156,157,158,159,5,6,7,8,160,10,161,162,13,14,71,163,164,165,166,167,168,169,170,171,172,173,174,28,175,176,177,178,179,180,181,182,183,38,184,185,41,89,186,187,188,189,190,191,192,193,194,195,196,197,198,199,]}},
    {scene: {"law":"exp2","density":1,"sun":{"direction":[0,1,0]},"layer":[{"density":1,"falloff":1},{"density":1,"falloff":1,"profile":"capped"},{"density":1,"falloff":1,"profile":"ramp"},{"density":1,"falloff":1,"phase":"rayleigh"}]}, code: {
        glsl: [0,1,2,3,4,5,200,7,8,9,14,15,16,201,10,11,12,13,17,18,19,20,21,22,23,24,25,202,203,204,205,27,28,206,30,207,32,33,34,208,35,209,37,38,210,211,212,213,214,215,216,217,218,219,220,221,222,223,224,225,226,227,228,229,230,231,232,233,234,235,236,237,238,239,240,241,242,243,244,245,246,247,248,249,250,251,252,253,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,],
        hlsl: [57,58,59,60,61,254,63,64,65,70,71,72,255,66,67,68,69,17,73,74,20,75,76,77,78,79,256,257,258,259,27,28,260,30,207,82,33,83,208,84,209,85,86,261,211,212,262,263,264,265,217,266,219,220,267,268,223,269,225,270,271,228,272,273,274,232,233,234,275,276,237,238,277,240,278,242,279,244,245,280,247,248,281,250,282,283,284,88,89,90,91,92,46,93,48,49,94,95,52,96,97,98,99,],
        wgsl: [100,101,102,103,104,285,106,107,108,113,114,115,286,109,110,111,112,116,117,118,119,120,121,122,123,124,287,288,289,290,126,127,291,129,292,131,132,133,293,134,294,136,137,295,296,297,298,299,300,301,302,303,304,305,306,307,308,309,310,311,312,313,314,315,316,317,318,319,320,321,322,323,324,325,326,327,328,329,330,331,332,333,334,335,336,337,338,140,141,142,143,144,145,146,147,148,149,150,151,152,153,154,155,],
        godot: [156,157,158,159,5,200,7,8,160,14,71,163,339,10,161,162,13,164,165,166,167,168,169,170,171,172,340,341,342,343,174,28,344,176,345,178,179,180,346,181,347,183,38,348,211,212,349,350,351,352,353,354,355,356,357,222,358,224,359,226,360,361,362,230,363,232,233,234,235,364,365,238,366,367,368,369,370,371,245,372,373,374,375,376,377,378,379,41,89,186,187,188,189,190,191,192,193,194,195,196,197,198,199,]}},
    {scene: {"law":"exp2","density":1,"sun":{"direction":[0,1,0]},"layer":[{"density":1,"falloff":1},{"density":1,"falloff":1,"profile":"capped"},{"density":1,"falloff":1,"profile":"ramp"},{"density":1,"falloff":1,"phase":"rayleigh"}],"lights":[{"position":[0,0,0]},{"position":[0,0,0]},{"position":[0,0,0]},{"position":[0,0,0],"direction":[0,-1,0],"angle":30}]}, code: {
        glsl: [0,1,2,3,4,5,380,7,8,9,211,14,15,16,212,213,10,11,12,13,214,215,216,38,217,218,219,220,221,381,382,383,384,385,386,387,388,389,222,223,224,225,226,17,27,28,206,30,227,208,35,209,37,207,32,390,391,229,392,393,394,230,395,232,233,234,235,236,237,238,239,240,241,242,243,244,245,246,247,248,396,250,397,252,398,41,42,43,44,45,46,47,18,48,49,50,51,52,53,54,55,56,],
        hlsl: [57,58,59,60,61,399,63,64,65,211,70,71,72,212,262,66,67,68,69,263,264,265,86,217,266,219,220,267,400,401,402,403,404,405,406,407,408,268,223,269,225,270,17,27,28,260,30,271,208,84,209,85,207,82,409,410,272,411,412,413,273,414,232,233,234,275,276,237,238,277,240,278,242,279,244,245,280,247,248,415,250,416,283,398,88,89,90,91,92,46,93,73,48,49,94,95,52,96,97,98,99,],
        wgsl: [100,101,102,103,104,417,106,107,108,296,113,114,115,297,298,109,110,111,112,299,300,301,137,302,303,304,305,306,418,419,420,421,422,423,424,425,426,307,308,309,310,311,116,126,127,291,129,312,293,134,294,136,292,131,427,428,314,429,430,431,315,432,317,318,319,320,321,322,323,324,325,326,327,328,329,330,331,332,333,433,335,434,337,435,140,141,142,143,144,145,146,117,147,148,149,150,151,152,153,154,155,],
        godot: [156,157,158,159,5,380,7,8,160,211,14,71,163,212,349,10,161,162,13,350,351,352,38,353,354,355,356,357,381,436,383,384,437,438,439,440,441,222,358,224,359,226,164,174,28,344,176,360,346,181,347,183,345,178,442,443,362,444,445,446,230,447,232,233,234,235,364,365,238,366,367,368,369,370,371,245,372,373,374,448,376,449,378,450,41,89,186,187,188,189,190,165,191,192,193,194,195,196,197,198,199,]}},
    {scene: {"law":"exp2","density":1,"sun":{"direction":[0,1,0]},"layer":[{"density":1,"falloff":1},{"density":1,"falloff":1,"profile":"capped"},{"density":1,"falloff":1,"profile":"ramp"},{"density":1,"falloff":1,"phase":"rayleigh"}],"volumes":[{"shape":"box","soft_edge":1},{"shape":"ellipsoid","edge_fade":1},{"shape":"cylinder"},{"shape":"cone"},{"shape":"world"},{"shape":"box","density":-1}]}, code: {
        glsl: [0,1,2,3,4,5,451,7,8,9,211,14,15,16,212,213,10,11,12,13,214,215,216,452,453,454,455,456,457,458,383,459,460,461,462,463,464,465,466,467,468,469,470,471,472,473,474,475,476,477,478,479,480,481,482,483,484,485,486,487,488,489,490,38,217,218,219,220,221,491,492,493,222,223,224,225,226,17,27,28,206,30,494,495,496,392,497,498,499,500,227,35,501,208,209,37,207,32,228,502,230,503,232,233,234,235,236,237,238,239,240,241,242,243,244,245,246,247,248,504,505,506,507,508,398,41,42,43,44,45,46,47,18,48,49,50,51,52,53,54,55,56,],
        hlsl: [57,58,59,60,61,509,63,64,65,211,70,71,72,212,262,66,67,68,69,263,264,265,452,453,510,511,512,513,514,402,515,516,517,462,518,519,465,520,521,522,523,524,525,526,527,528,529,530,477,531,532,480,481,533,483,484,534,535,536,537,489,538,86,217,266,219,220,267,539,540,541,268,223,269,225,270,17,27,28,260,30,494,542,543,411,544,545,546,547,271,84,548,208,209,85,207,82,228,549,273,550,232,233,234,275,276,237,238,277,240,278,242,279,244,245,280,247,248,551,552,506,553,554,398,88,89,90,91,92,46,93,73,48,49,94,95,52,96,97,98,99,],
        wgsl: [100,101,102,103,104,555,106,107,108,296,113,114,115,297,298,109,110,111,112,299,300,301,556,557,558,559,560,561,562,420,563,564,565,566,567,568,569,570,571,572,573,574,575,576,577,578,579,580,581,582,583,584,585,586,587,588,589,590,591,592,593,594,137,302,303,304,305,306,595,596,597,307,308,309,310,311,116,126,127,291,129,598,599,600,429,601,602,603,604,312,134,605,293,294,136,292,131,313,606,315,607,317,318,319,320,321,322,323,324,325,326,327,328,329,330,331,332,333,608,609,610,611,612,435,140,141,142,143,144,145,146,117,147,148,149,150,151,152,153,154,155,],
        godot: [156,157,158,159,5,451,7,8,160,211,14,71,163,212,349,10,161,162,13,350,351,352,452,453,454,613,614,615,616,383,617,618,619,620,621,622,623,624,625,626,469,627,628,629,630,631,632,633,477,634,635,636,637,638,639,640,641,642,643,644,645,646,38,353,354,355,356,357,647,648,649,222,358,224,359,226,164,174,28,344,176,650,651,652,444,653,654,655,656,360,181,657,346,347,183,345,178,361,658,230,659,232,233,234,235,364,365,238,366,367,368,369,370,371,245,372,373,374,660,661,662,663,664,450,41,89,186,187,188,189,190,165,191,192,193,194,195,196,197,198,199,]}},
    {scene: {"law":"exp2","density":1,"sun":{"direction":[0,1,0]},"layer":[{"density":1,"falloff":1},{"density":1,"falloff":1,"profile":"capped"},{"density":1,"falloff":1,"profile":"ramp"},{"density":1,"falloff":1,"phase":"rayleigh"}],"lights":[{"position":[0,0,0]},{"position":[0,0,0]},{"position":[0,0,0]},{"position":[0,0,0],"direction":[0,-1,0],"angle":30}],"volumes":[{"shape":"box","soft_edge":1},{"shape":"ellipsoid","edge_fade":1},{"shape":"cylinder"},{"shape":"cone"},{"shape":"world"},{"shape":"box","density":-1}]}, code: {
        glsl: [0,1,2,3,4,5,665,7,8,9,211,14,15,16,212,213,10,11,12,13,214,215,216,452,453,454,455,666,457,458,383,459,460,461,462,463,464,465,466,467,468,469,470,471,472,473,474,475,476,477,478,479,480,481,482,483,484,485,486,487,488,489,490,38,217,218,219,220,221,491,492,493,381,382,384,385,386,387,388,389,222,223,224,225,226,17,27,28,206,30,494,495,496,392,497,498,499,500,227,35,501,208,209,37,207,32,390,391,502,393,394,230,667,232,233,234,235,236,237,238,239,240,241,242,243,244,245,246,247,248,504,668,506,669,508,398,41,42,43,44,45,46,47,18,48,49,50,51,52,53,54,55,56,],
        hlsl: [57,58,59,60,61,670,63,64,65,211,70,71,72,212,262,66,67,68,69,263,264,265,452,453,510,511,671,513,514,402,515,516,517,462,518,519,465,520,521,522,523,524,525,526,527,528,529,530,477,531,532,480,481,533,483,484,534,535,536,537,489,538,86,217,266,219,220,267,539,540,541,400,401,403,404,405,406,407,408,268,223,269,225,270,17,27,28,260,30,494,542,543,411,544,545,546,547,271,84,548,208,209,85,207,82,409,410,549,412,413,273,672,232,233,234,275,276,237,238,277,240,278,242,279,244,245,280,247,248,551,673,506,674,554,398,88,89,90,91,92,46,93,73,48,49,94,95,52,96,97,98,99,],
        wgsl: [100,101,102,103,104,675,106,107,108,296,113,114,115,297,298,109,110,111,112,299,300,301,556,557,558,559,676,561,562,420,563,564,565,566,567,568,569,570,571,572,573,574,575,576,577,578,579,580,581,582,583,584,585,586,587,588,589,590,591,592,593,594,137,302,303,304,305,306,595,596,597,418,419,421,422,423,424,425,426,307,308,309,310,311,116,126,127,291,129,598,599,600,429,601,602,603,604,312,134,605,293,294,136,292,131,427,428,606,430,431,315,677,317,318,319,320,321,322,323,324,325,326,327,328,329,330,331,332,333,608,678,610,679,612,435,140,141,142,143,144,145,146,117,147,148,149,150,151,152,153,154,155,],
        godot: [156,157,158,159,5,665,7,8,160,211,14,71,163,212,349,10,161,162,13,350,351,352,452,453,454,613,680,615,616,383,617,618,619,620,621,622,623,624,625,626,469,627,628,629,630,631,632,633,477,634,635,636,637,638,639,640,641,642,643,644,645,646,38,353,354,355,356,357,647,648,649,381,436,384,437,438,439,440,441,222,358,224,359,226,164,174,28,344,176,650,651,652,444,653,654,655,656,360,181,657,346,347,183,345,178,442,443,658,445,446,230,681,232,233,234,235,364,365,238,366,367,368,369,370,371,245,372,373,374,660,682,662,683,664,450,41,89,186,187,188,189,190,165,191,192,193,194,195,196,197,198,199,]}},
    {scene: {"law":"exp2","density":1,"sun":{"direction":[0,1,0]},"layer":[{"density":1,"falloff":1},{"density":1,"falloff":1,"profile":"capped"},{"density":1,"falloff":1,"profile":"ramp"},{"density":1,"falloff":1,"phase":"rayleigh"}],"planet_radius":1000}, code: {
        glsl: [0,1,2,3,4,5,200,7,684,8,685,211,14,15,16,212,686,10,11,12,13,214,687,688,38,217,689,219,220,221,463,464,690,222,223,224,225,226,17,27,28,206,30,227,691,692,208,35,209,37,693,694,695,696,697,698,699,700,701,702,703,704,705,706,707,708,709,710,711,229,230,712,232,233,234,235,236,237,238,239,240,241,242,243,244,245,246,247,248,249,250,713,252,398,41,42,43,44,45,46,47,18,48,49,50,51,52,53,54,55,56,],
        hlsl: [57,58,59,60,61,254,63,714,64,715,211,70,71,72,212,716,66,67,68,69,263,717,718,86,217,719,219,220,267,518,519,720,268,223,269,225,270,17,27,28,260,30,271,691,721,208,84,209,85,693,694,722,696,723,724,725,726,727,728,729,730,731,732,733,708,709,710,711,272,273,734,232,233,234,275,276,237,238,277,240,278,242,279,244,245,280,247,248,281,250,735,283,398,88,89,90,91,92,46,93,73,48,49,94,95,52,96,97,98,99,],
        wgsl: [100,101,102,103,104,285,106,736,107,737,296,113,114,115,297,738,109,110,111,112,299,739,740,137,302,741,304,305,306,567,568,742,307,308,309,310,311,116,126,127,291,129,312,743,744,293,134,294,136,745,746,747,748,749,750,751,752,753,754,755,756,757,758,759,760,761,762,763,314,315,764,317,318,319,320,321,322,323,324,325,326,327,328,329,330,331,332,333,334,335,765,337,435,140,141,142,143,144,145,146,117,147,148,149,150,151,152,153,154,155,],
        godot: [156,157,158,159,5,200,7,766,8,767,211,14,71,163,212,768,10,161,162,13,350,769,770,38,353,771,355,356,357,621,622,772,222,358,224,359,226,164,174,28,344,176,360,773,774,346,181,347,183,693,694,775,696,776,777,778,779,780,781,782,783,705,706,784,785,786,787,788,362,230,789,232,233,234,235,364,365,238,366,367,368,369,370,371,245,372,373,374,375,376,790,378,450,41,89,186,187,188,189,190,165,191,192,193,194,195,196,197,198,199,]}},
];
// The keys of a scene file, and what each may hold.

/** @typedef {readonly number[]} Vector Three numbers. */
/** @typedef {string | number | Vector} Color "#rrggbb" in sRGB, or 1 or 3 numbers in linear light. */
/** @typedef {'exponential' | 'capped' | 'ramp'} Profile */

/**
 * @typedef {object} Medium
 * @property {number} [density] Extinction at the base height, in 1/length.
 * @property {number} [falloff] How fast it thins with height, in 1/length.
 * @property {number} [base] The height that the profile is measured from.
 * @property {Profile} [profile]
 * @property {Color} [extinction] A factor on density for each channel.
 * @property {Color} [albedo] The share of extinction that scatters.
 */
/**
 * @typedef {Medium & {density: number, emission?: Color, color?: Color, anisotropy?: number,
 *     phase?: 'henyey-greenstein' | 'rayleigh'}} Layer
 * `color` is short for albedo 0 and this emission.
 */
/** @typedef {{direction: Vector, color?: Color, irradiance?: number}} Sun */
/**
 * @typedef {{position: Vector, color?: Color, intensity?: number, radius?: number,
 *     direction?: Vector, angle?: number, inner_angle?: number}} Light
 * A spot has a direction, and half-angles in degrees.
 */
/**
 * @typedef {Medium & {shape: 'box' | 'ellipsoid' | 'cylinder' | 'cone' | 'world', size?: Vector,
 *     position?: Vector, rotation?: Vector, transform?: readonly number[], emission?: Color,
 *     soft_edge?: number, edge_fade?: number, visible?: boolean, name?: string}} Volume
 */
/**
 * @typedef {object} Look
 * @property {string} [color] The ambient light, which is the colour of thick fog: "#rrggbb".
 * @property {number | Vector} [color_linear] The same in linear light.
 * @property {'exp' | 'exp2' | 'linear' | 'smoothstep'} [law]
 * @property {number} [start] The distance at which fog begins.
 * @property {number} [end] Where linear and smoothstep fog are opaque.
 * @property {number} [max_opacity]
 * @property {Layer | readonly Layer[]} [layer]
 * @property {readonly Layer[]} [layers] The same as `layer`.
 * @property {Sun} [sun]
 * @property {readonly Light[]} [lights]
 * @property {readonly Volume[]} [volumes]
 * @property {number} [anisotropy] Positive is brightest toward a light.
 * @property {boolean} [shadows] Whether layers dim the sun and the lights.
 * @property {number | 'inf'} [planet_radius]
 * @property {Vector} [up] The axis of height.
 * @property {'fog' | 'clear'} [sky]
 */
/** @typedef {Medium & Look} Settings */

const PROFILES = ['exponential', 'capped', 'ramp'];
const PHASES = ['henyey-greenstein', 'rayleigh'];
const LAWS = ['exp', 'exp2', 'linear', 'smoothstep'];
const SHAPES = ['box', 'ellipsoid', 'cylinder', 'cone', 'world'];

/** @typedef {(value: unknown, place: string) => unknown} Reader Returns a checked copy. */

/** @type {(place: string, problem: string) => never} */
const refuse = (place, problem) => {
    throw new RangeError(`fogmath: ${place || 'the settings'} ${problem}`);
};

/** @type {(wanted: string, holds: (value: unknown) => boolean) => Reader} */
const rule = (wanted, holds) => (value, place) => {
    if (!holds(value)) {
        const shown = typeof value === 'number' ? value : JSON.stringify(value);
        refuse(place, `must be ${wanted}, not ${shown}`);
    }
    return Array.isArray(value) ? [...value] : value;
};

const LARGEST = 1e18;

/** @type {(value: unknown, least?: number, most?: number) => boolean} */
const isNumber = (value, least = -LARGEST, most = LARGEST) =>
    typeof value === 'number' && value >= least && value <= most;

/** @type {(value: unknown, count: number, least?: number, most?: number) => boolean} */
const isList = (value, count, least, most) =>
    Array.isArray(value) && value.length === count &&
    [...value].every(each => isNumber(each, least, most));

/** @type {(value: unknown) => boolean} */
const isHex = value => typeof value === 'string' && /^#[0-9a-f]{6}$/i.test(value);

/** @type {(most: number, wanted: string) => Reader} */
const colorTo = (most, wanted) => rule(`"#rrggbb", or 1 or 3 numbers ${wanted}`,
    value => isHex(value) || isNumber(value, 0, most) || isList(value, 3, 0, most));

/** @type {(names: unknown[]) => Reader} */
const oneOf = names => rule(names.join(' or '), value => names.includes(value));

/** @type {Reader} */
const ignored = value => value;

/** @type {Reader} */
const unsupported = (_, place) => refuse(place, 'needs a shader from `fogmath shader --scene`');

/**
 * @param {Record<string, Reader>} readers
 * @param {string[]} rules "a" is required; "a+b" means that a needs b, and "a-b" that it excludes b.
 * @returns {Reader}
 */
const object = (readers, ...rules) => (value, place) => {
    if (typeof value !== 'object' || value === null || Array.isArray(value)) {
        refuse(place, 'must be an object');
    }
    const at = (/** @type {string} */ key) => (place ? `${place}.${key}` : key);
    /** @type {Record<string, unknown>} */
    const copy = {};
    for (const [name, each] of Object.entries(value)) {
        const key = name === 'layers' ? 'layer' : name.replaceAll('-', '_');
        if (!Object.hasOwn(readers, key)) {
            refuse(at(name), `is not a key; the keys are ${Object.keys(readers).join(', ')}`);
        }
        if (each !== undefined) {
            copy[key] = readers[key](each, at(name));
        }
    }
    for (const [key, sign, other] of rules.map(each => each.split(/([+-])/))) {
        if (sign ? key in copy && other in copy !== (sign === '+') : !(key in copy)) {
            refuse(at(key), !sign ? 'is required' : `${sign === '+' ? 'needs' : 'excludes'} ${other}`);
        }
    }
    return copy;
};

/** @type {(reader: Reader) => Reader} */
const listOf = reader => (value, place) =>
    Array.from(Array.isArray(value) ? value : [value], (each, i) => reader(each, `${place}[${i}]`));

const finite = rule('a finite number', isNumber);
const amount = rule('a finite number, 0 or more', value => isNumber(value, 0));
const halfAngle = rule('from 0 to 180 degrees', value => isNumber(value, 0, 180));
const anisotropy = rule('between -1 and 1', value => isNumber(value, -0.99999997, 0.99999997));
const vector = rule('3 finite numbers', value => isList(value, 3));
const direction = rule('3 finite numbers, not all 0',
    value => isList(value, 3) && !isList(value, 3, -1 / LARGEST, 1 / LARGEST));
const color = colorTo(LARGEST, 'of 0 or more');
const fraction = colorTo(1, 'from 0 to 1');
const flag = oneOf([true, false]);
const medium = {
    density: amount, falloff: finite, base: finite, profile: oneOf(PROFILES),
    extinction: color, albedo: fraction,
};

const layer = object({...medium, emission: color, color, phase: oneOf(PHASES), anisotropy},
    'density', 'color-albedo', 'color-emission');

const light = object({
    position: vector, color, intensity: amount, radius: amount,
    direction, angle: halfAngle, inner_angle: halfAngle,
}, 'position', 'direction+angle', 'angle+direction', 'inner_angle+angle');

const volume = object({
    ...medium, density: finite, emission: color, soft_edge: amount, edge_fade: amount,
    shape: oneOf(SHAPES), size: rule('3 numbers above 0', value => isList(value, 3, 1 / LARGEST)),
    position: vector, rotation: vector, transform: rule('16 numbers', value => isList(value, 16)),
    visible: flag, name: ignored, density_texture: unsupported, fog_material: unsupported,
}, 'shape', 'transform-position', 'transform-rotation');

// The engine has the camera and the depth, so a scene file's keys for those are passed over.
const passedOver = ('eye target fovy near far view projection clip origin depth_encoding ' +
    'depth_scale height slope length set quadrature_tolerance').split(' ');

const scene = object({
    ...medium, color: rule('"#rrggbb"', isHex), color_linear: color, law: oneOf(LAWS), start: finite, end: amount,
    max_opacity: rule('from 0 to 1', value => isNumber(value, 0, 1)),
    layer: listOf(layer), lights: listOf(light), volumes: listOf(volume),
    sun: object({direction, color, irradiance: amount}, 'direction'),
    anisotropy, shadows: flag, up: direction, sky: oneOf(['fog', 'clear']),
    planet_radius: rule('above 0', value => value === 'inf' || isNumber(value, 1 / LARGEST, Infinity)),
    version: oneOf([1]), distance: oneOf(['radial']), blend: oneOf(['linear']),
    volume_shadows: (value, place) => value !== false && unsupported(value, place),
    ...Object.fromEntries(passedOver.map(key => [key, ignored])),
}, 'color-color_linear');

/**
 * A checked copy. The error names the key.
 * @param {unknown} given
 * @returns {Settings & {layer?: Layer[]}}
 */
function readSettings(given) {
    const settings = /** @type {Settings & {layer?: Layer[]}} */ (scene(given, ''));
    const {law = 'exp', start = 0, end, falloff, profile = 'exponential'} = settings;
    if (law !== 'exp' && (falloff || profile !== 'exponential')) {
        refuse(falloff ? 'falloff' : 'profile', 'needs the exp law; with another law, use layer');
    }
    if (law === 'linear' || law === 'smoothstep') {
        if (end === undefined || end < start) {
            refuse('end', `is required by the ${law} law, and must not be before start`);
        }
    } else if (start < 0) {
        refuse('start', `must be 0 or more under the ${law} law`);
    }
    settings.lights?.forEach(({angle = 0, inner_angle: inner = 0}, i) => {
        if (inner > angle) {
            refuse(`lights[${i}].inner_angle`, 'must not be past angle');
        }
    });
    return settings;
}
// From settings to a shader and its numbers. The rows are those of `fogmath shader --uniforms`.


/** @type {(encoded: number) => number} */
const decode = encoded =>
    (encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4);

/** @type {(color: Color, strength?: number) => number[]} */
function linear(color, strength = 1) {
    const parts = typeof color === 'string'
        ? [1, 3, 5].map(at => decode(parseInt(color.slice(at, at + 2), 16) / 255))
        : typeof color === 'number' ? [color, color, color] : color;
    return parts.map(part => part * strength);
}

/** @type {(degrees: number) => number} */
const radians = degrees => degrees * Math.PI / 180;

/** @type {(a: Vector, b: Vector) => number[]} */
const cross = (a, b) => [1, 2, 0].map(i => a[i] * b[(i + 1) % 3] - a[(i + 1) % 3] * b[i]);

/** @type {(medium: Medium) => number[]} */
const profileRow = ({density = 1, falloff = 0, base = 0, profile = 'exponential'}) =>
    [density, falloff, base, PROFILES.indexOf(profile)];

/** @type {(layer: Layer, scene: Settings) => number[]} */
const layerRows = (layer, {extinction = 1, albedo = 1, anisotropy = 0}) => [
    ...profileRow(layer),
    ...linear(layer.extinction ?? extinction), PHASES.indexOf(layer.phase ?? PHASES[0]),
    ...linear(layer.color === undefined ? layer.albedo ?? albedo : 0), layer.anisotropy ?? anisotropy,
    ...linear(layer.color ?? layer.emission ?? 0), 0,
];

/** @type {(light: Light) => number[]} */
const lightRows = ({position, radius = 0, color = 1, intensity, angle = 180, ...spot}) => [
    ...position, radius,
    ...linear(color, intensity), Math.cos(radians(angle)),
    ...spot.direction ?? [0, -1, 0], Math.cos(radians(spot.inner_angle ?? angle)),
];

/**
 * A volume's axes in the world. It is turned about Z, then X, then Y.
 * @type {(volume: Volume) => Vector[]}
 */
function axesOf({transform, rotation = [0, 0, 0]}) {
    if (transform) {
        return [0, 4, 8].map(at => transform.slice(at, at + 3));
    }
    const [[sx, cx], [sy, cy], [sz, cz]] =
        rotation.map(radians).map(angle => [Math.sin(angle), Math.cos(angle)]);
    return [
        [cy * cz + sy * sx * sz, cx * sz, cy * sx * sz - sy * cz],
        [sy * sx * cz - cy * sz, cx * cz, sy * sz + cy * sx * cz],
        [sy * cx, -sx, cy * cx],
    ];
}

/** @type {(volume: Volume, index: number) => number[]} */
function volumeRows(volume, index) {
    const {position = [0, 0, 0], size = [2, 2, 2], extinction = 1, albedo = 1, emission = 0} = volume;
    const axes = axesOf(volume);
    const normals = [1, 2, 0].map(i => cross(axes[i], axes[(i + 1) % 3]));
    const determinant = normals[0].reduce((sum, part, i) => sum + part * axes[0][i], 0);
    if (!(Math.abs(determinant) > 1e-30)) {
        refuse(`volumes[${index}].transform`, 'must have an inverse');
    }
    return [
        ...volume.transform?.slice(12, 15) ?? position, SHAPES.indexOf(volume.shape),
        ...normals.flatMap((normal, i) => [...normal.map(part => part / determinant), size[i]]),
        ...profileRow(volume),
        ...linear(extinction), volume.soft_edge ?? 0,
        ...linear(albedo), volume.edge_fade ?? 0,
        ...linear(emission), -1,
    ];
}

/**
 * Under the exp law, the keys at the top of a scene are its first layer.
 * @param {unknown} given
 */
function listsOf(given) {
    const settings = readSettings(given);
    const {law = 'exp', density, falloff, base, profile, layer = [], lights = []} = settings;
    const first = law === 'exp' && density !== undefined ? [{density, falloff, base, profile}] : [];
    return {
        settings,
        radius: settings.planet_radius === 'inf' ? Infinity : settings.planet_radius ?? Infinity,
        layer: /** @type {Layer[]} */ ([...first, ...layer]),
        lights,
        volumes: settings.volumes?.filter(volume => volume.visible !== false) ?? [],
    };
}

const ROOMS = TEMPLATES.map(template => listsOf(template.scene));
const LISTS = /** @type {const} */ (['layer', 'lights', 'volumes']);

/**
 * The first template, and so the cheapest, that has room for a scene and has its kinds of layer.
 * @param {ReturnType<typeof listsOf>} scene
 */
function chooseTemplate(scene) {
    const isRound = scene.radius < Infinity;
    let fitting = ROOMS.filter(room => room.radius < Infinity === isRound && scene.layer.every(
        ({profile, phase}) => room.layer.length > 1 ||
            ((profile ?? PROFILES[0]) === PROFILES[0] && (phase ?? PHASES[0]) === PHASES[0])));
    for (const key of LISTS) {
        const most = Math.max(...fitting.map(room => room[key].length));
        fitting = fitting.filter(room => room[key].length >= scene[key].length);
        if (fitting.length === 0) {
            refuse(key, `may hold ${most} here${key === 'layer' ? ', with that of density' : ''}` +
                `${isRound ? ', on a planet' : ''}; \`fogmath shader --scene\` bakes more`);
        }
    }
    return ROOMS.indexOf(fitting[0]);
}

/** @type {<T>(items: readonly T[], room: readonly T[], blank: T) => T[]} */
const padded = (items, room, blank) => room.map((_, i) => items[i] ?? blank);

/**
 * @param {unknown} given Settings, which are checked.
 * @returns {{settings: Settings, template: number, numbers: Float32Array}}
 */
function bake(given) {
    const scene = listsOf(given);
    const template = chooseTemplate(scene);
    const {settings} = scene, room = ROOMS[template];
    const {law = 'exp', color = '#ffffff', sun = {direction: [0, 1, 0], irradiance: 0}} = settings;
    const numbers = Float32Array.from([
        ...settings.up ?? [0, 1, 0], settings.start ?? 0,
        ...linear(settings.color_linear ?? color), settings.anisotropy ?? 0,
        ...sun.direction, Number(settings.shadows ?? true),
        ...linear(sun.color ?? 1, sun.irradiance), Math.min(scene.radius, 1e19),
        law === 'exp' ? 0 : settings.density ?? 0, settings.end ?? 0, settings.max_opacity ?? 1,
        LAWS.indexOf(law),
        ...padded(scene.layer, room.layer, {density: 0}).flatMap(each => layerRows(each, settings)),
        ...padded(scene.lights, room.lights, {position: [0, 0, 0], radius: 1e6, intensity: 0})
            .flatMap(lightRows),
        ...padded(scene.volumes, room.volumes, {shape: 'world', density: 0}).flatMap(volumeRows),
    ]);
    return {settings, template, numbers};
}

/**
 * A template's text, which defines fog_baked_segment and declares the uniform fog_numbers.
 * @type {(template: number, language: string) => string}
 */
const templateText = (template, language) =>
    TEMPLATES[template].code[language].map(index => PARAGRAPHS[index]).join('\n\n') + '\n';
return {bake, linear, templateText};
})();
