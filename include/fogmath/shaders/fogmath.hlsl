// fogmath 1.1.0 for HLSL. SPDX-License-Identifier: MIT
//
// Build a struct with braces: fog_layer layer = {0.02, 0.1, 0.0, FOG_PROFILE_CAPPED}.
// Names that start with fog_impl_ are private. The manual's page is docs/shaders.md.
//
// `fogmath shader` writes this file from the C headers, so do not edit it. It can also write
// only the functions that you use.
#ifndef FOGMATH_HLSL
#define FOGMATH_HLSL

// Stands for infinity, as the length of a ray to the sky or a far plane. A true one works too.
static const float FOG_INFINITY = 1e19;

// The largest length that counts as finite.
static const float FOG_LARGEST = 1e18;

// -------------------------------------------------------------------------------------------------
// Fog that depends on distance alone.

// exp(x), held below 1e20 so that its product with a length cannot overflow.
float fog_impl_exp(float x) {
    return exp(min(x, 46.0));
}

// The share of light that passes an optical depth: exp(-optical_depth).
float fog_transmittance(float optical_depth) {
    return fog_impl_exp(-max(optical_depth, 0.0));
}

// exp(x) - 1. Near 0 the subtraction would cancel, so Taylor's series takes over. What the series
// leaves out is below 5e-8 of the result, which is why the change shows no seam.
float fog_impl_expm1(float x) {
    const float t = clamp(x, -0.25, 0.25);
    const float tail = 1.0 / 6.0 + t * (1.0 / 24.0 + t * (1.0 / 120.0 + t * (1.0 / 720.0)));
    return abs(x) < 0.25 ? t * (1.0 + t * (0.5 + t * tail)) : fog_impl_exp(x) - 1.0;
}

// 1 - transmittance, without the cancellation that thin fog would cause.
float fog_opacity(float optical_depth) {
    return abs(fog_impl_expm1(-max(optical_depth, 0.0)));
}

// How transmittance falls with distance alone. With d = max(distance - start, 0) and
// t = clamp(d / (end - start), 0, 1), it is the value below. An unknown value gives no fog.
static const int FOG_LAW_EXP = 0; // exp(-density * d)
static const int FOG_LAW_EXP2 = 1; // exp(-(density * d)^2): squared, not base 2
static const int FOG_LAW_LINEAR = 2; // 1 - t
static const int FOG_LAW_SMOOTHSTEP = 3; // 1 - t^2 (3 - 2t)

// Distance fog: a law and its settings. The exponential laws ignore `end`, and the other two ignore
// `density`. Opacity stops at `max_opacity`, so 1 is the usual value and 0 gives no fog.
struct fog_fade {
    float density;
    float start;
    float end;
    float max_opacity;
    int law;
};

// Each law at full opacity. Set `start` and `max_opacity` on the result.
fog_fade fog_fade_exp(float density) {
    const fog_fade built = {density, 0.0, 0.0, 1.0, FOG_LAW_EXP};
    return built;
}

fog_fade fog_fade_exp2(float density) {
    const fog_fade built = {density, 0.0, 0.0, 1.0, FOG_LAW_EXP2};
    return built;
}

fog_fade fog_fade_linear(float start, float end) {
    const fog_fade built = {0.0, start, end, 1.0, FOG_LAW_LINEAR};
    return built;
}

fog_fade fog_fade_smoothstep(float start, float end) {
    const fog_fade built = {0.0, start, end, 1.0, FOG_LAW_SMOOTHSTEP};
    return built;
}

// Rises from 0 at `start` to 1 at `end`. If `end` is not beyond `start`, it steps at `start`.
float fog_impl_linear_law_opacity(float start, float end, float ray_length) {
    const float reach = max(ray_length, 0.0);
    const float passed = min((reach - start) / (end - start), 1.0);
    const float beyond_start = reach < end ? passed : 1.0;
    return start < reach ? beyond_start : 0.0;
}

// Falls from 1 at `start` to 0 at `end`, and is measured back from `end` to stay accurate there.
float fog_impl_linear_law_transmittance(float start, float end, float ray_length) {
    const float reach = max(ray_length, 0.0);
    const float remaining = min((end - reach) / (end - start), 1.0);
    const float beyond_start = reach < end ? remaining : 0.0;
    return start < reach ? beyond_start : 1.0;
}

// The smoothstep curve on [0, 1]. It is symmetric, so it serves opacity and transmittance alike.
float fog_impl_smooth_curve(float t) {
    return min(t * (3.0 - 2.0 * t) * t, 1.0);
}

// Optical depth of uniform fog that begins at `start`. No density means no fog, however far.
float fog_impl_exp_law_depth(float density, float start, float ray_length) {
    const float entry = max(start, 0.0);
    const bool has_fog = density > 0.0 && entry < ray_length;
    return has_fog ? density * (ray_length - entry) : 0.0;
}

// The opacity of an optical depth a * b. In thin fog it is that product, so it is not rounded.
float fog_impl_product_opacity(float a, float b) {
    return abs(fog_impl_expm1(-a * (b + 0.0)));
}

// The law's own transmittance or opacity, before max_opacity limits it.
float fog_impl_law_value(fog_fade fade, bool as_opacity, float ray_length) {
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
}

// Raises a transmittance to the least that `max_opacity` allows.
float fog_impl_limit_transmittance(float transmittance, float max_opacity) {
    return max(transmittance, 1.0 - clamp(max_opacity, 0.0, 1.0));
}

// Transmittance of distance fog. Give it the true length of the ray, not view depth, or the fog
// will swim as the camera turns.
float fog_fade_transmittance(fog_fade fade, float ray_length) {
    return fog_impl_limit_transmittance(fog_impl_law_value(fade, false, ray_length),
                                        fade.max_opacity);
}

// 1 - fog_fade_transmittance, accurate in thin fog too.
float fog_fade_opacity(fog_fade fade, float ray_length) {
    return min(fog_impl_law_value(fade, true, ray_length), clamp(fade.max_opacity, 0.0, 1.0));
}

// -------------------------------------------------------------------------------------------------
// Height fog. A ray starts at `height`, rises `slope` per unit length (the up component of its unit
// direction) and runs for `ray_length`, which is FOG_INFINITY for the sky.

// How a layer's extinction varies with height. With x = falloff * (base - height), it is the
// layer's density times the factor below. An unknown value gives no fog.
// exp(x): falloff 0 is uniform fog, negative thickens upward
static const int FOG_PROFILE_EXPONENTIAL = 0;
static const int FOG_PROFILE_CAPPED = 1; // min(1, exp(x)): constant below the base
// clamp(x, 0, 1): clear above the base, full 1/falloff below it
static const int FOG_PROFILE_RAMP = 2;

// A layer of height fog. `density` and `falloff` are in 1/length, and `base` is a height.
struct fog_layer {
    float density;
    float falloff;
    float base;
    int profile;
};

// x itself, rounded here: a compiler cannot regroup a sum across the min.
float fog_impl_keep(float x) {
    return min(x, 1e38);
}

// The first 12 bits of x. The product of two such numbers is exact.
float fog_impl_high_part(float x) {
    return asfloat(asint(x) & -4096);
}

// base - (height + slope * t). Where a long ray just reaches the fog these terms cancel, so the
// difference and the product are each split into a large part and what that leaves out.
float fog_impl_gap(float base, float height, float slope, float t) {
    const float below = fog_impl_keep(base - height);
    const float shift = fog_impl_keep(below - base);
    const float below_low =
        fog_impl_keep(base - fog_impl_keep(below - shift)) - fog_impl_keep(height + shift);

    const float slope_high = fog_impl_high_part(slope);
    const float t_high = fog_impl_high_part(t);
    const float rise_low =
        slope_high * fog_impl_keep(t - t_high) + fog_impl_keep(slope - slope_high) * t;
    return fog_impl_keep(below - slope_high * t_high) + fog_impl_keep(below_low - rise_low);
}

// Extinction at a height, for each profile.
float fog_impl_exponential_extinction(float density, float falloff, float base, float height) {
    const float extinction = density * fog_impl_exp(falloff * fog_impl_gap(base, height, 0.0, 0.0));
    return density > 0.0 ? extinction : 0.0;
}

float fog_impl_capped_extinction(float density, float falloff, float base, float height) {
    const float uncapped = fog_impl_exponential_extinction(density, falloff, base, height);
    return min(uncapped, max(density, 0.0));
}

float fog_impl_ramp_extinction(float density, float falloff, float base, float height) {
    return max(density, 0.0) * clamp(falloff * (base - height), 0.0, 1.0);
}

// Extinction at a height, in 1/length.
float fog_extinction(fog_layer layer, float height) {
    const float density = layer.density;
    const float falloff = layer.falloff;
    const float base = layer.base;
    if (layer.profile == FOG_PROFILE_EXPONENTIAL) {
        return fog_impl_exponential_extinction(density, falloff, base, height);
    }
    if (layer.profile == FOG_PROFILE_CAPPED) {
        return fog_impl_capped_extinction(density, falloff, base, height);
    }
    if (layer.profile == FOG_PROFILE_RAMP) {
        return fog_impl_ramp_extinction(density, falloff, base, height);
    }
    return 0.0;
}

// The integral of exp(-rate * t) over [0, span], for rate >= 0:
//
//     (1 - exp(-rate * span)) / rate
//
// expm1 keeps it accurate down to where it equals `span` to the last bit, so there is no seam.
float fog_impl_decay_length(float rate, float span) {
    const float decay = rate * span;
    return decay > 1e-20 ? -fog_impl_expm1(-decay) / rate : span;
}

// An infinite ray whose fog never thins out has infinite optical depth, however thin the fog is.
float fog_impl_sky_limit(float optical_depth, bool has_fog, float thinning, float ray_length) {
    const bool is_endless = ray_length > FOG_LARGEST && thinning <= 0.0;
    return has_fog ? (is_endless ? FOG_INFINITY : optical_depth) : 0.0;
}

// The exponential profile, integrated from the ray's denser end:
//
//     optical depth = extinction there * decay_length(|falloff * slope|, span)
//
// From that end the integrand only decays, so a high camera never multiplies 0 by infinity.
float fog_impl_exponential_optical_depth(float density, float falloff, float base, float height,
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
}

// How much of `span` passes before a gap that shrinks at `rate` >= 0 has closed.
float fog_impl_closing_length(float gap, float rate, float span) {
    const float open_length = gap < rate * span ? gap / rate : span;
    return gap > 0.0 ? open_length : 0.0;
}

// The capped profile, from the denser end: a stretch at full density, then exponential decay.
float fog_impl_capped_optical_depth(float density, float falloff, float base, float height,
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
}

// The ramp profile, from the denser end: a stretch at full density, then a trapezoid.
float fog_impl_ramp_optical_depth(float density, float falloff, float base, float height,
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
}

float fog_impl_layer_optical_depth(fog_layer layer, float height, float slope, float start,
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
}

// The integral of a layer's extinction along a ray, and the light that passes it.
float fog_optical_depth(fog_layer layer, float height, float slope, float ray_length) {
    return fog_impl_layer_optical_depth(layer, height, slope, 0.0, ray_length);
}

float fog_ray_transmittance(fog_layer layer, float height, float slope, float ray_length) {
    return fog_transmittance(fog_impl_layer_optical_depth(layer, height, slope, 0.0, ray_length));
}

// The same for the part of the ray beyond `start`. Where C takes an array of layers, these take
// one: add optical depths for more.
float fog_layers_optical_depth(fog_layer layers, float height, float slope, float start,
                               float ray_length) {
    return fog_impl_layer_optical_depth(layers, height, slope, start, ray_length);
}

float fog_layers_transmittance(fog_layer layers, float height, float slope, float start,
                               float ray_length) {
    return fog_transmittance(fog_layers_optical_depth(layers, height, slope, start, ray_length));
}

// A fade in series with layers of a given transmittance. max_opacity limits the two together.
float fog_impl_combined_transmittance(fog_fade fade, float of_layers, float ray_length) {
    const float both = fog_impl_law_value(fade, false, ray_length) * of_layers;
    return fog_impl_limit_transmittance(both, fade.max_opacity);
}

// Distance fog and a layer together. The fade's start and maximum opacity apply to both.
float fog_combined_transmittance(fog_fade fade, fog_layer layers, float height, float slope,
                                 float ray_length) {
    const float of_layers =
        fog_transmittance(fog_layers_optical_depth(layers, height, slope, fade.start, ray_length));
    return fog_impl_combined_transmittance(fade, of_layers, ray_length);
}

// Exponential height fog for the least arithmetic, to 5e-4. Give the sky a ray_length of 1e30.
float fog_lite_transmittance(float density, float falloff, float base, float height, float slope,
                             float ray_length) {
    const float reach = clamp(ray_length, 0.0, 1e30);
    const float below = base - height;
    const float rise = slope * reach;
    const float peak = clamp(max(falloff * below, falloff * (below - rise)), -55.0, 80.0);
    const float decay = abs(falloff * rise);
    const float mean = max(1.0 - 0.5 * decay, (1.0 - exp(-decay)) / max(decay, 0.01));
    return exp(-max(density * reach, 0.0) * mean * exp(peak));
}

// -------------------------------------------------------------------------------------------------
// Depth buffers. What one holds is not a distance, nor even view depth.

// What a depth image holds, for view depth z and planes n and f. An unknown value reads as linear.
static const int FOG_DEPTH_ENCODING_LINEAR = 0; // z itself
static const int FOG_DEPTH_ENCODING_RADIAL = 1; // the distance along the pixel's ray
static const int FOG_DEPTH_ENCODING_STANDARD = 2; // perspective, 0 at n and 1 at f
static const int FOG_DEPTH_ENCODING_REVERSED = 3; // perspective, 1 at n and 0 at f
static const int FOG_DEPTH_ENCODING_NDC = 4; // perspective, -1 at n and 1 at f
static const int FOG_DEPTH_ENCODING_ORTHOGRAPHIC = 5; // (z - n) / (f - n)
static const int FOG_DEPTH_ENCODING_ORTHOGRAPHIC_REVERSED = 6; // (f - z) / (f - n)
static const int FOG_DEPTH_ENCODING_LOG = 7; // log(1 + z) / log(1 + f)
static const int FOG_DEPTH_ENCODING_LOG_RATIO = 8; // log(z / n) / log(f / n)
static const int FOG_DEPTH_ENCODING_LOG_OFFSET = 9; // log(1 + z - n) / log(1 + f - n)

// A depth encoding and its planes. `far_plane` may be infinite for the first five encodings.
struct fog_depth_range {
    float near_plane;
    float far_plane;
    int encoding;
};

bool fog_impl_needs_positive_near(int encoding) {
    return encoding == FOG_DEPTH_ENCODING_STANDARD || encoding == FOG_DEPTH_ENCODING_REVERSED ||
           encoding == FOG_DEPTH_ENCODING_NDC || encoding == FOG_DEPTH_ENCODING_LOG_RATIO;
}

bool fog_impl_needs_finite_far(int encoding) {
    return encoding >= FOG_DEPTH_ENCODING_ORTHOGRAPHIC && encoding <= FOG_DEPTH_ENCODING_LOG_OFFSET;
}

// log(1 + x) for x >= 0. A GPU's log has only an absolute bound near 1, so there this sums the
// series of 2 atanh(s), with s = x / (2 + x).
float fog_impl_log1p(float x) {
    const float s = x / (2.0 + x);
    const float q = s * s;
    const float tail = 1.0 / 5.0 + q * (1.0 / 7.0 + q * (1.0 / 9.0 + q * (1.0 / 11.0)));
    return x < 0.75 ? 2.0 * s * (1.0 + q * (1.0 / 3.0 + q * tail)) : log(1.0 + x);
}

struct fog_impl_planes {
    float near_plane;
    float far_plane;
    float log_span;
    float log_span_low;
    int encoding;
};

// Planes that fog_depth_range_validate would refuse are moved to the nearest that work.
fog_impl_planes fog_impl_prepare_planes(fog_depth_range range) {
    const int encoding = range.encoding;
    const float tiny = 1e-37;
    const float huge = 0.25 * 1e38;
    const float lowest = fog_impl_needs_positive_near(encoding) ? tiny : -huge;
    const float near_plane =
        encoding == FOG_DEPTH_ENCODING_LOG ? 0.0 : clamp(range.near_plane, lowest, huge);
    float far_plane = range.far_plane > near_plane ? range.far_plane : near_plane;
    if (fog_impl_needs_finite_far(encoding) && far_plane > huge) {
        far_plane = huge;
    }

    // One Newton step finds what rounding took from the logarithm.
    float log_span = 0.0;
    float log_span_low = 0.0;
    if (encoding == FOG_DEPTH_ENCODING_LOG_RATIO) {
        const float span = far_plane - near_plane;
        const float rough = fog_impl_log1p(clamp(span / near_plane, 0.0, huge));
        const float missed =
            -near_plane * fog_impl_expm1(rough) + span + (far_plane - span - near_plane);
        const float newton = clamp(missed / far_plane, -1.0, 1.0);
        log_span = rough + newton;
        log_span_low = rough - log_span + newton;
    } else if (encoding == FOG_DEPTH_ENCODING_LOG || encoding == FOG_DEPTH_ENCODING_LOG_OFFSET) {
        const float span = far_plane - near_plane;
        log_span = fog_impl_log1p(span);
        log_span_low = (span - fog_impl_expm1(log_span)) / (1.0 + span);
    }

    fog_impl_planes planes;
    planes.near_plane = near_plane;
    planes.far_plane = far_plane;
    planes.log_span = log_span;
    planes.log_span_low = log_span_low;
    planes.encoding = encoding;
    return planes;
}

// A perspective buffer interpolates 1 / view depth between the planes. Written as a sum of
// non-negative terms, that has no cancellation and allows an infinite far plane.
float fog_impl_standard_view_depth(float near_plane, float far_plane, float stored) {
    const float t = max(stored, 0.0);
    const float nearness = t * (near_plane / far_plane) + (1.0 - t);
    return stored < 1.0 ? near_plane / nearness : far_plane;
}

float fog_impl_reversed_view_depth(float near_plane, float far_plane, float stored) {
    const float t = min(stored, 1.0);
    const float nearness = (1.0 - t) * (near_plane / far_plane) + t;
    return stored > 0.0 ? near_plane / nearness : far_plane;
}

float fog_impl_ndc_view_depth(float near_plane, float far_plane, float stored) {
    const float t = max(stored, -1.0);
    const float nearness = (1.0 + t) * (near_plane / far_plane) + (1.0 - t);
    const float view_depth = 2.0 * near_plane / nearness;
    return stored < 1.0 ? view_depth : far_plane;
}

// An orthographic buffer is linear in view depth. Swap the planes for the reversed form.
float fog_impl_orthographic_view_depth(float plane_at_0, float plane_at_1, float stored) {
    return lerp(plane_at_0, plane_at_1, clamp(stored, 0.0, 1.0));
}

// offset + (1 + far_plane - offset)^stored - 1. The logarithm of that power's base is given as
// log_span + log_span_low, because the exponential magnifies its rounding error.
float fog_impl_log_view_depth(float offset, float far_plane, float log_span, float log_span_low,
                              float stored) {
    const float growth = fog_impl_expm1(clamp(stored, 0.0, 1.0) * (log_span + log_span_low));
    return stored < 1.0 ? min(offset + growth, far_plane) : far_plane;
}

// near_plane * (far_plane / near_plane)^stored, with the logarithm given in the same way.
float fog_impl_log_ratio_view_depth(float near_plane, float far_plane, float log_span,
                                    float log_span_low, float stored) {
    const float ratio = fog_impl_exp(clamp(stored, 0.0, 1.0) * (log_span + log_span_low));
    const float view_depth = min(near_plane * ratio, far_plane);
    return stored < 1.0 ? view_depth : far_plane;
}

float fog_impl_view_depth(fog_impl_planes planes, float stored) {
    const float near_plane = planes.near_plane;
    const float far_plane = planes.far_plane;
    if (planes.encoding == FOG_DEPTH_ENCODING_STANDARD) {
        return fog_impl_standard_view_depth(near_plane, far_plane, stored);
    }
    if (planes.encoding == FOG_DEPTH_ENCODING_REVERSED) {
        return fog_impl_reversed_view_depth(near_plane, far_plane, stored);
    }
    if (planes.encoding == FOG_DEPTH_ENCODING_NDC) {
        return fog_impl_ndc_view_depth(near_plane, far_plane, stored);
    }
    if (planes.encoding == FOG_DEPTH_ENCODING_ORTHOGRAPHIC) {
        return fog_impl_orthographic_view_depth(near_plane, far_plane, stored);
    }
    if (planes.encoding == FOG_DEPTH_ENCODING_ORTHOGRAPHIC_REVERSED) {
        return fog_impl_orthographic_view_depth(far_plane, near_plane, stored);
    }
    if (planes.encoding == FOG_DEPTH_ENCODING_LOG ||
        planes.encoding == FOG_DEPTH_ENCODING_LOG_OFFSET) {
        return fog_impl_log_view_depth(near_plane, far_plane, planes.log_span, planes.log_span_low,
                                       stored);
    }
    if (planes.encoding == FOG_DEPTH_ENCODING_LOG_RATIO) {
        return fog_impl_log_ratio_view_depth(near_plane, far_plane, planes.log_span,
                                             planes.log_span_low, stored);
    }
    return stored;
}

// The distance along the view axis that a stored depth stands for.
float fog_view_depth(fog_depth_range range, float stored) {
    const fog_impl_planes planes = fog_impl_prepare_planes(range);
    return fog_impl_view_depth(planes, stored);
}

// Gives `stored` between the planes, and the planes' own stored values at or beyond them.
float fog_impl_between_planes(float near_plane, float far_plane, float at_near, float at_far,
                              float view_depth, float stored) {
    const float inside = view_depth < far_plane ? clamp(stored, 0.0, 1.0) : at_far;
    return near_plane < view_depth ? inside : at_near;
}

// The inverses subtract a plane from the view depth first, which is exact close to that plane.
float fog_impl_standard_stored_depth(float near_plane, float far_plane, float view_depth) {
    const float at_infinity = far_plane > FOG_LARGEST ? 1.0 : far_plane / (far_plane - near_plane);
    const float stored = (view_depth - near_plane) / view_depth * at_infinity;
    return fog_impl_between_planes(near_plane, far_plane, 0.0, 1.0, view_depth, stored);
}

float fog_impl_reversed_stored_depth(float near_plane, float far_plane, float view_depth) {
    const float remaining =
        far_plane > FOG_LARGEST ? 1.0 : (far_plane - view_depth) / (far_plane - near_plane);
    const float stored = near_plane / view_depth * remaining;
    return fog_impl_between_planes(near_plane, far_plane, 1.0, 0.0, view_depth, stored);
}

float fog_impl_ndc_stored_depth(float near_plane, float far_plane, float view_depth) {
    const float standard = fog_impl_standard_stored_depth(near_plane, far_plane, view_depth);
    return 2.0 * standard - 1.0;
}

float fog_impl_orthographic_stored_depth(float plane_at_0, float plane_at_1, float view_depth) {
    return clamp((view_depth - plane_at_0) / (plane_at_1 - plane_at_0), 0.0, 1.0);
}

// log(1 + (view_depth - offset) / unit) / log_span: all three logarithmic forms.
float fog_impl_log_stored_depth(float offset, float unit, float far_plane, float log_span,
                                float log_span_low, float view_depth) {
    const float logarithm = fog_impl_log1p(max(view_depth - offset, 0.0) / unit);
    const float stored = logarithm / (log_span - -log_span_low);
    return fog_impl_between_planes(offset, far_plane, 0.0, 1.0, view_depth, stored);
}

float fog_impl_stored_depth(fog_impl_planes planes, float view_depth) {
    const float near_plane = planes.near_plane;
    const float far_plane = planes.far_plane;
    if (planes.encoding == FOG_DEPTH_ENCODING_STANDARD) {
        return fog_impl_standard_stored_depth(near_plane, far_plane, view_depth);
    }
    if (planes.encoding == FOG_DEPTH_ENCODING_REVERSED) {
        return fog_impl_reversed_stored_depth(near_plane, far_plane, view_depth);
    }
    if (planes.encoding == FOG_DEPTH_ENCODING_NDC) {
        return fog_impl_ndc_stored_depth(near_plane, far_plane, view_depth);
    }
    if (planes.encoding == FOG_DEPTH_ENCODING_ORTHOGRAPHIC) {
        return fog_impl_orthographic_stored_depth(near_plane, far_plane, view_depth);
    }
    if (planes.encoding == FOG_DEPTH_ENCODING_ORTHOGRAPHIC_REVERSED) {
        return fog_impl_orthographic_stored_depth(far_plane, near_plane, view_depth);
    }
    if (planes.encoding == FOG_DEPTH_ENCODING_LOG ||
        planes.encoding == FOG_DEPTH_ENCODING_LOG_OFFSET) {
        return fog_impl_log_stored_depth(near_plane, 1.0, far_plane, planes.log_span,
                                         planes.log_span_low, view_depth);
    }
    if (planes.encoding == FOG_DEPTH_ENCODING_LOG_RATIO) {
        return fog_impl_log_stored_depth(near_plane, near_plane, far_plane, planes.log_span,
                                         planes.log_span_low, view_depth);
    }
    return view_depth;
}

// The inverse of fog_view_depth.
float fog_stored_depth(fog_depth_range range, float view_depth) {
    const fog_impl_planes planes = fog_impl_prepare_planes(range);
    return fog_impl_stored_depth(planes, view_depth);
}

// The true distance to a point at `view_depth`, on the ray that moves sideways by tan_x and tan_y
// for each unit of view depth.
float fog_radial_distance(float view_depth, float tan_x, float tan_y) {
    const float squared = tan_x * tan_x + (tan_y * tan_y + 1.0);
    return max(view_depth * sqrt(squared), 0.0);
}

// -------------------------------------------------------------------------------------------------
// From a pixel and its depth to a ray in the world.

// The clip space that a projection matrix maps to.
static const int FOG_CLIP_OPENGL = 0; // depth -1..1, Y up
// depth 0..1, Y up, also Metal, WebGPU, and OpenGL with glClipControl
static const int FOG_CLIP_DIRECT3D = 1;
static const int FOG_CLIP_VULKAN = 2; // depth 0..1, Y down

// Where row 0 of an image is.
static const int FOG_ORIGIN_TOP_LEFT = 0; // image files, Direct3D, Vulkan, Metal, WebGPU
static const int FOG_ORIGIN_BOTTOM_LEFT = 1; // OpenGL's glReadPixels and gl_FragCoord

// A renderer's own matrices, inverted. The projection may be off-centre, jittered, oblique,
// orthographic, reversed or infinite, and of either handedness. `origin` is where v is 0.
struct fog_camera {
    float4x4 inverse_view;
    float4x4 inverse_projection;
    int clip;
    int origin;
};

// The pixel's point in view space, before the division by w.
float4 fog_impl_unproject(fog_camera camera, float u, float v, float stored) {
    const bool flips = (camera.clip == FOG_CLIP_VULKAN) != (camera.origin == FOG_ORIGIN_TOP_LEFT);
    const float y = flips ? 1.0 - 2.0 * v : 2.0 * v - 1.0;
    const float depth = clamp(stored, 0.0, 1.0);
    const float z = camera.clip == FOG_CLIP_OPENGL ? 2.0 * depth - 1.0 : depth;
    return mul(camera.inverse_projection, float4(2.0 * u - 1.0, y, z, 1.0));
}

// How that point moves as the stored depth grows.
float4 fog_impl_depth_step(fog_camera camera) {
    return mul(camera.inverse_projection, float4(0.0, 0.0, 1.0, 0.0));
}

// Depth moves z in an orthographic camera, and w in a perspective one. The other is 0, but for the
// rounding of the inverse.
bool fog_impl_is_orthographic(fog_camera camera) {
    const float4 growth = fog_impl_depth_step(camera);
    return abs(growth.w) < abs(growth.z);
}

// 1 if an orthographic camera looks along +z, and -1 if along -z. It is taken to look toward the
// middle of its depth range, or toward greater depth if that middle is at the eye.
float fog_impl_facing(fog_camera camera) {
    const float middle = fog_impl_unproject(camera, 0.5, 0.5, 0.5).z;
    return sign(middle != 0.0 ? middle : fog_impl_depth_step(camera).z);
}

// A ray from the camera to a surface. `direction` has unit length, and `view_depth` is the part of
// `ray_length` that lies along the view axis. Both lengths may be infinite.
struct fog_ray {
    float3 origin;
    float3 direction;
    float ray_length;
    float view_depth;
};

// The ray to the surface at (u, v), each from 0 to 1 across the image, where the depth buffer holds
// `stored`. On an infinite far plane its length is FOG_INFINITY, and its direction still holds.
fog_ray fog_camera_ray(fog_camera camera, float u, float v, float stored) {
    const float4 seen = fog_impl_unproject(camera, u, v, stored);
    if (fog_impl_is_orthographic(camera)) {
        const float facing = fog_impl_facing(camera);
        const float3 foot = mul(camera.inverse_view, float4(seen.xy / seen.w, 0.0, 1.0)).xyz;
        const float3 axis = mul(camera.inverse_view, float4(0.0, 0.0, facing, 0.0)).xyz;
        const float ahead = max(facing * seen.z / seen.w, 0.0) * length(axis);
        const fog_ray built = {foot, normalize(axis), ahead, ahead};
        return built;
    }
    const float3 eye = mul(camera.inverse_view, float4(0.0, 0.0, 0.0, 1.0)).xyz;
    const float3 toward = mul(camera.inverse_view, float4(seen.xyz, 0.0)).xyz;
    const bool is_finite = length(toward) < seen.w * FOG_LARGEST;
    const float ray_length = is_finite ? length(toward) / seen.w : FOG_INFINITY;
    const float view_depth = is_finite ? ray_length * abs(normalize(seen.xyz).z) : FOG_INFINITY;
    const fog_ray built = {eye, normalize(toward), ray_length, view_depth};
    return built;
}

// What the depth buffer holds on the far plane.
float fog_impl_stored_far(fog_camera camera) {
    const float4 growth = fog_impl_depth_step(camera);
    const float outward =
        fog_impl_is_orthographic(camera) ? growth.z * fog_impl_facing(camera) : -growth.w;
    return outward < 0.0 ? 0.0 : 1.0;
}

// Whether the pixel lies on the far plane, as it does where nothing was drawn.
bool fog_camera_is_sky(fog_camera camera, float u, float v, float stored) {
    const bool is_far = fog_impl_stored_far(camera) < 0.5 ? stored <= 0.0 : stored >= 1.0;
    return is_far || fog_impl_unproject(camera, u, v, stored).w <= 0.0;
}

// Which length of a ray the fog sees. An unknown value reads as radial.
static const int FOG_DISTANCE_RADIAL = 0; // the true length
static const int FOG_DISTANCE_PLANAR = 1; // view depth
static const int FOG_DISTANCE_HORIZONTAL = 2; // the part at right angles to the up axis

// The length of a ray by one of the FOG_DISTANCE_ measures. `up` need not have unit length.
float fog_ray_distance(fog_ray ray, int measure, float3 up) {
    if (measure == FOG_DISTANCE_HORIZONTAL) {
        const float across = length(cross(ray.direction, up));
        return across > 0.0 ? across / length(up) * ray.ray_length : 0.0;
    }
    return measure == FOG_DISTANCE_PLANAR ? ray.view_depth : ray.ray_length;
}

// What happens to pixels where nothing was drawn (see fog_camera_is_sky).
static const int FOG_SKY_FOG = 0; // fogged along an infinite ray
static const int FOG_SKY_CLEAR = 1; // left as they are
static const int FOG_SKY_FAR = 2; // fogged as a surface on the far plane

// fog_camera_ray for a post pass: where the pixel is sky, the length is as `sky_rule` says.
fog_ray fog_pass_ray(fog_camera camera, int sky_rule, float u, float v, float stored) {
    const fog_ray ray = fog_camera_ray(camera, u, v, stored);
    if (sky_rule == FOG_SKY_FAR || !fog_camera_is_sky(camera, u, v, stored)) {
        return ray;
    }
    const float reach = sky_rule == FOG_SKY_CLEAR ? 0.0 : FOG_INFINITY;
    const fog_ray built = {ray.origin, ray.direction, reach, reach};
    return built;
}

// fog_pass_ray from a distance along the view axis, or a view-space z of either sign, in place of
// the depth buffer's value. The sky is where that is 0, or within 0.1% of the far plane or beyond.
fog_ray fog_pass_ray_at_view_depth(fog_camera camera, int sky_rule, float u, float v,
                                   float view_depth) {
    const float stored_far = fog_impl_stored_far(camera);
    const fog_ray sky = fog_pass_ray(camera, sky_rule, u, v, stored_far);
    const float4 far_ = fog_impl_unproject(camera, u, v, stored_far);
    const float ahead = abs(view_depth);
    if (ahead == 0.0 || ahead >= 1e10 || ahead * far_.w >= 0.999 * abs(far_.z)) {
        return sky;
    }
    const float3 stride =
        fog_impl_is_orthographic(camera) ? float3(0.0, 0.0, 1.0) : far_.xyz / far_.z;
    const float stretch = length(mul(camera.inverse_view, float4(stride, 0.0)).xyz);
    const fog_ray built = {sky.origin, sky.direction, ahead * stretch, ahead};
    return built;
}

// -------------------------------------------------------------------------------------------------
// Putting fog over a surface. Every colour here is in linear light.

// What the fog along a stretch of a ray does to the light behind it:
//
//     seen = transmittance * behind + in_scatter
struct fog_segment {
    float3 transmittance;
    float3 in_scatter;
};

// Fog that fades what is behind it toward `color`.
fog_segment fog_segment_from_color(float transmittance, float3 color) {
    const float t = clamp(transmittance, 0.0, 1.0);
    const float opacity = 1.0 - t;
    const fog_segment built =
        {float3(t, t, t), float3(opacity * color.r, opacity * color.g, opacity * color.b)};
    return built;
}

// Opaque fog hides even a surface whose colour has overflowed to infinity.
float fog_impl_blend_channel(float surface, float transmittance, float in_scatter) {
    return transmittance > 0.0 ? transmittance * surface + in_scatter : in_scatter;
}

float3 fog_impl_blend(float3 behind, fog_segment segment, float share) {
    const float3 t = segment.transmittance;
    const float3 light = segment.in_scatter;
    return float3(fog_impl_blend_channel(behind.r, t.r, share * light.r),
                  fog_impl_blend_channel(behind.g, t.g, share * light.g),
                  fog_impl_blend_channel(behind.b, t.b, share * light.b));
}

// Two stretches of one ray as one. `front` is nearer the eye.
fog_segment fog_segment_compose(fog_segment front, fog_segment back) {
    const float3 light = fog_impl_blend(back.in_scatter, front, 1.0);
    const fog_segment built =
        {fog_impl_blend(back.transmittance, front, 0.0), float3(light.r, light.g, light.b)};
    return built;
}

// How a surface will be drawn over what lies behind it. An unknown value reads as opaque.
static const int FOG_SURFACE_OPAQUE = 0; // takes all of the in-scattered light
static const int FOG_SURFACE_ALPHA = 1; // the same: the blend that follows scales it by alpha
static const int FOG_SURFACE_PREMULTIPLIED = 2; // takes alpha times the in-scattered light
static const int FOG_SURFACE_ADDITIVE = 3; // takes none: what lies behind already has it

// A surface's colour as seen through a segment, ready for its usual blend state. The scene behind
// it is fogged already, so it takes in-scatter only as far as it hides that scene.
float3 fog_blend(int surface, float3 color, float alpha, fog_segment segment) {
    const float share = surface == FOG_SURFACE_PREMULTIPLIED ? clamp(alpha, 0.0, 1.0) : 1.0;
    return fog_impl_blend(color, segment, surface == FOG_SURFACE_ADDITIVE ? 0.0 : share);
}

// -------------------------------------------------------------------------------------------------
// The sRGB curve. Input is clamped to [0, 1]. Encode once, last, and not if the target does.

// 1.055 p - 0.055 with p = linear^(1/2.4), arranged so that p = 1 gives exactly 1.
float fog_srgb_encode(float linear_value) {
    const float x = clamp(linear_value, 0.0, 1.0);
    const float power = pow(x, 1.0 / 2.4);
    const float curve = 0.055 * (power - 1.0) + power;
    return x < 0.0031308 ? 12.92 * x : curve;
}

// ((encoded + 0.055) / 1.055)^2.4, arranged in the same way. The constant is 0.055 / 1.055.
float fog_srgb_decode(float encoded) {
    const float x = clamp(encoded, 0.0, 1.0);
    const float lifted = 0.052132701421800948 * (1.0 - x) + x;
    const float toe = 0.077399380804953560 * x;
    return x <= 0.04045 ? toe : pow(lifted, 2.4);
}

float3 fog_srgb_encode_rgb(float3 color) {
    return float3(fog_srgb_encode(color.r), fog_srgb_encode(color.g), fog_srgb_encode(color.b));
}

float3 fog_srgb_decode_rgb(float3 color) {
    return float3(fog_srgb_decode(color.r), fog_srgb_decode(color.g), fog_srgb_decode(color.b));
}

// Noise in (0, 1) for the pixel in column x and row y, well spread over any small block.
float fog_dither_noise(uint x, uint y) {
    const uint phase = x * 3242174889u + y * 2447445414u;
    return float(int((phase >> 19) | 1u)) * (1.0 / 8192.0);
}

// The number whose whole part is the dithered 8-bit code, for noise in [0, 1).
float fog_impl_srgb8_dithered(float linear_value, float noise) {
    const float offset = clamp(noise, 0.0, 0.99999);
    return fog_srgb_encode(linear_value) * 255.0 + offset;
}

// fog_srgb_encode_rgb for an 8-bit target, without banding. `noise` is from fog_dither_noise.
float3 fog_srgb_encode_dithered_rgb(float3 color, float noise) {
    return floor(float3(fog_impl_srgb8_dithered(color.r, noise),
                        fog_impl_srgb8_dithered(color.g, noise),
                        fog_impl_srgb8_dithered(color.b, noise))) / 255.0;
}

// -------------------------------------------------------------------------------------------------
// The shapes of volumes, in their own space: centred on the origin, with `size` their full extent.
// A shape with a size that is not positive is empty, unless it is the world.

// A shape is centred on its local origin and fills its `size`, so a cylinder or cone whose x and z
// sizes differ is elliptical. An unknown value is an empty shape.
static const int FOG_SHAPE_BOX = 0;
static const int FOG_SHAPE_ELLIPSOID = 1;
static const int FOG_SHAPE_CYLINDER = 2; // along local y
static const int FOG_SHAPE_CONE = 3; // along local y, with its apex at +y
static const int FOG_SHAPE_WORLD = 4; // all of space

bool fog_impl_shape_is_bounded(int shape, float3 size) {
    return shape >= FOG_SHAPE_BOX && shape <= FOG_SHAPE_CONE && size.x > 0.0 && size.y > 0.0 &&
           size.z > 0.0;
}

float3 fog_impl_half_size(float3 size) {
    return size * 0.5;
}

float fog_impl_box_distance(float x, float y, float z, float half_x, float half_y, float half_z) {
    const float past_x = abs(x) - half_x;
    const float past_y = abs(y) - half_y;
    const float past_z = abs(z) - half_z;
    const float out_x = max(past_x, 0.0);
    const float out_y = max(past_y, 0.0);
    const float out_z = max(past_z, 0.0);
    const float inside = min(max(past_x, max(past_y, past_z)), 0.0);
    return inside + sqrt(out_x * out_x + out_y * out_y + out_z * out_z);
}

// The distance to the surface q = level^2, where q = u^2 + v^2 + w^2 at (u, v, w) = point / half.
// A move of d changes q by at most 2 g d + (d / r)^2, with g half the length of q's gradient and r
// the least radius from inside or the greatest from outside. So the surface is no nearer than
//
//     d = (q - level^2) / (g + sqrt(g^2 - (q - level^2) / r^2))
//
// which is exact for a sphere, at the centre, and to first order at the surface. The root's
// argument is summed by axis, so that it does not cancel far outside.
float fog_impl_quadric_distance(float u, float v, float w, float half_x, float half_y, float half_z,
                                float level) {
    const float excess = u * u + v * v + w * w - level * level;
    const float radius =
        excess < 0.0 ? min(half_x, min(half_y, half_z)) : max(half_x, max(half_y, half_z));
    const float slope_x = u * (radius / half_x);
    const float slope_y = v * (radius / half_y);
    const float slope_z = w * (radius / half_z);
    const float gradient = sqrt(slope_x * slope_x + slope_y * slope_y + slope_z * slope_z);
    const float bend = (slope_x - u) * (slope_x + u) + (slope_y - v) * (slope_y + v) +
                       (slope_z - w) * (slope_z + w);
    const float divisor = gradient + sqrt(max(bend + level * level, 0.0));
    return divisor > 0.0 ? radius * (excess / divisor) : 0.0;
}

float fog_impl_ellipsoid_distance(float x, float y, float z, float half_x, float half_y,
                                  float half_z) {
    return fog_impl_quadric_distance(x / half_x, y / half_y, z / half_z, half_x, half_y, half_z,
                                     1.0);
}

// Within a plane of constant y, to the ellipse that is `level` times the shape's cross-section.
float fog_impl_ellipse_distance(float x, float z, float half_x, float half_z, float level) {
    return fog_impl_quadric_distance(x / half_x, 0.0, z / half_z, half_x, half_x, half_z, level);
}

float fog_impl_cylinder_distance(float x, float y, float z, float half_x, float half_y,
                                 float half_z) {
    const float past_side = fog_impl_ellipse_distance(x, z, half_x, half_z, 1.0);
    const float past_cap = abs(y) - half_y;
    const float out_side = max(past_side, 0.0);
    const float out_cap = max(past_cap, 0.0);
    const float inside = min(max(past_side, past_cap), 0.0);
    return inside + sqrt(out_side * out_side + out_cap * out_cap);
}

// In the half plane through the axis, a round cone is a triangle: the nearest point is on its slant
// or on its base. An elliptical cone is measured as the round one of its greater radius, from a
// point as far from the side as the given one is.
float fog_impl_cone_distance(float x, float y, float z, float half_x, float half_y, float half_z) {
    const float radius = max(half_x, half_z);
    const float height = half_y + half_y;
    const float level = clamp((half_y - y) / height, 0.0, 1.0);
    const float past_side = fog_impl_ellipse_distance(x, z, half_x, half_z, level);
    const float past_apex = max(y - half_y, 0.0);
    const float past_base = -half_y - y;
    // From the slant's point at that level, the point is `past_side` out and `rise` up.
    const float rise = past_apex - max(past_base, 0.0);
    const float foot = (past_side * radius - rise * height) / (radius * radius + height * height);
    const float slide = clamp(foot, -level, 1.0 - level);
    const float slant_out = past_side - slide * radius;
    const float slant_up = rise + slide * height;
    const float base_out = max(past_side - (1.0 - level) * radius, 0.0);
    const float nearest = sqrt(min(slant_out * slant_out + slant_up * slant_up,
                                   base_out * base_out + past_base * past_base));
    return max(past_side, past_base) < 0.0 ? -nearest : nearest;
}

// Distance from a point to a shape's surface, negative inside. Exact for a box, a sphere, and a
// round cylinder or cone, and otherwise an estimate with the right sign.
float fog_shape_signed_distance(int shape, float3 size, float3 p) {
    if (!fog_impl_shape_is_bounded(shape, size)) {
        return shape == FOG_SHAPE_WORLD ? -FOG_INFINITY : FOG_INFINITY;
    }
    const float3 h = fog_impl_half_size(size);
    if (shape == FOG_SHAPE_BOX) {
        return fog_impl_box_distance(p.x, p.y, p.z, h.x, h.y, h.z);
    }
    if (shape == FOG_SHAPE_ELLIPSOID) {
        return fog_impl_ellipsoid_distance(p.x, p.y, p.z, h.x, h.y, h.z);
    }
    if (shape == FOG_SHAPE_CYLINDER) {
        return fog_impl_cylinder_distance(p.x, p.y, p.z, h.x, h.y, h.z);
    }
    if (shape == FOG_SHAPE_CONE) {
        return fog_impl_cone_distance(p.x, p.y, p.z, h.x, h.y, h.z);
    }
    return FOG_INFINITY;
}

float fog_impl_unit_coordinate(float local, float size) {
    return size > 0.0 ? clamp(0.5 + local / size, 0.0, 1.0) : 0.5;
}

// Coordinates that run from 0 to 1 across a shape's size, and stay there beyond it.
float3 fog_shape_uvw(float3 size, float3 p) {
    return float3(fog_impl_unit_coordinate(p.x, size.x), fog_impl_unit_coordinate(p.y, size.y),
                  fog_impl_unit_coordinate(p.z, size.z));
}

// 0 at the surface and outside, rising as a smoothstep to 1 at `width` inside. Width 0 is a step.
float fog_soft_edge(float signed_distance, float width) {
    const float hard = signed_distance > 0.0 ? 0.0 : 1.0;
    const float inset = width > 0.0 ? clamp(-signed_distance / width, 0.0, 1.0) : hard;
    return inset * inset * (3.0 - 2.0 * inset);
}

float fog_impl_dot(float3 a, float3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// a + factor * b
float3 fog_impl_advance(float3 a, float factor, float3 b) {
    return float3(a.x + factor * b.x, a.y + factor * b.y, a.z + factor * b.z);
}

// A ray's origin, `skipped` further along it.
struct fog_impl_approach {
    float3 origin;
    float skipped;
};

// From far away, a grazing chord is lost in the rounding of the ray's direction. So an origin that
// is `local` in the space of a shape of this size, and `offset` from it in the ray's, is brought up
// first. It moves by a float times the direction as given, which in double is exact.
fog_impl_approach fog_impl_approach_of(float3 offset, float3 local, float3 size, float3 direction) {
    const float3 h = fog_impl_half_size(size);
    const float speed2 = fog_impl_dot(direction, direction);
    const bool is_far = fog_impl_dot(local, local) > 1024.0 * fog_impl_dot(h, h) && speed2 > 0.0;
    const float t = is_far ? -fog_impl_dot(offset, direction) / speed2 : 0.0;
    const fog_impl_approach built = {fog_impl_advance(offset, t, direction), t * sqrt(speed2)};
    return built;
}

// A range of t, which is empty unless enter < leave.
struct fog_impl_span {
    float enter;
    float leave;
};

fog_impl_span fog_impl_ray_bounds(float start, float ray_length) {
    const fog_impl_span built =
        {clamp(start, 0.0, FOG_INFINITY), clamp(ray_length, 0.0, FOG_INFINITY)};
    return built;
}

fog_impl_span fog_impl_span_if(bool holds, float enter, float leave) {
    const fog_impl_span built = {holds ? enter : FOG_LARGEST, holds ? leave : -FOG_LARGEST};
    return built;
}

// Into the space where a shape of half size `h` fills [-1, 1]^3.
float3 fog_impl_shrink(float3 v, float3 h) {
    return float3(v.x / h.x, v.y / h.y, v.z / h.z);
}

float3 fog_impl_as_triple(float3 v) {
    return float3(v.x, v.y, v.z);
}

// origin + t * direction. In float, take the origin close to the shape.
struct fog_impl_path {
    float3 origin;
    float3 direction;
};

// Between two parallel faces. A line that runs along one counts as inside.
fog_impl_span fog_impl_slab_span(float x, float dx) {
    const bool moves = abs(dx) > 0.0;
    const float ahead = dx < 0.0 ? -1.0 : 1.0;
    return fog_impl_span_if(moves || abs(x) <= 1.0, moves ? (-ahead - x) / dx : -FOG_LARGEST,
                            moves ? (ahead - x) / dx : FOG_LARGEST);
}

fog_impl_span fog_impl_span_overlap(fog_impl_span one, fog_impl_span other) {
    const fog_impl_span built = {max(one.enter, other.enter), min(one.leave, other.leave)};
    return built;
}

fog_impl_span fog_impl_box_span(float x, float y, float z, float dx, float dy, float dz) {
    return fog_impl_span_overlap(fog_impl_slab_span(x, dx),
                                 fog_impl_span_overlap(fog_impl_slab_span(y, dy),
                                                       fog_impl_slab_span(z, dz)));
}

// The t of the line's closest point to the centre.
float fog_impl_closest_approach(float x, float y, float z, float dx, float dy, float dz) {
    const float speed2 = dx * dx + dy * dy + dz * dz;
    return speed2 > 0.0 ? -(x * dx + y * dy + z * dz) / speed2 : 0.0;
}

fog_impl_span fog_impl_ellipsoid_span(float x, float y, float z, float dx, float dy, float dz) {
    const float middle = fog_impl_closest_approach(x, y, z, dx, dy, dz);
    const float px = middle * dx + x;
    const float py = middle * dy + y;
    const float pz = middle * dz + z;
    const float room = 1.0 - (px * px + py * py + pz * pz);
    const float speed2 = dx * dx + dy * dy + dz * dz;
    const float reach = speed2 > 0.0 ? sqrt(max(room, 0.0) / speed2) : FOG_LARGEST;
    return fog_impl_span_if(room >= 0.0, middle - reach, middle + reach);
}

fog_impl_span fog_impl_cylinder_span(float x, float y, float z, float dx, float dy, float dz) {
    return fog_impl_span_overlap(fog_impl_slab_span(y, dy),
                                 fog_impl_ellipsoid_span(x, 0.0, z, dx, 0.0, dz));
}

// Inside the double cone, x^2 + z^2 - radius^2 = a t^2 + 2 b t + c <= 0, with radius = (1 - y) / 2.
// The discriminant is written by Lagrange's identity, in which the squares of large terms never
// meet, and each root in the form that does not cancel. A line no flatter than the slant (a <= 0)
// crosses the lower cone once: inward if it descends, and outward if it climbs.
fog_impl_span fog_impl_cone_span(float x, float y, float z, float dx, float dy, float dz) {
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
    // A line along the slant, or one that stands still, may keep c for ever.
    const bool keeps_c = abs(a) + abs(b) <= 0.0;
    const float margin = keeps_c ? -c : (is_steep ? 0.0 : discriminant);
    return fog_impl_span_overlap(fog_impl_slab_span(y, dy),
                                 fog_impl_span_if(margin >= 0.0, keeps_c ? -FOG_LARGEST : enter,
                                                  keeps_c ? FOG_LARGEST : leave));
}

// The part of the whole line that is in the shape.
fog_impl_span fog_impl_wide_shape_span(int shape, fog_impl_path path) {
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
}

// The part of `bounds` that is in a shape, for a ray that has come `skipped` to `origin`.
fog_impl_span fog_impl_shape_span(int shape, float3 size, float3 origin, float3 direction,
                                  float skipped, fog_impl_span bounds) {
    if (!fog_impl_shape_is_bounded(shape, size)) {
        return fog_impl_span_if(shape == FOG_SHAPE_WORLD, bounds.enter, bounds.leave);
    }
    const float3 h = fog_impl_half_size(size);
    const fog_impl_path path = {fog_impl_as_triple(fog_impl_shrink(origin, h)),
                                fog_impl_as_triple(fog_impl_shrink(direction, h))};
    const fog_impl_span near_by = fog_impl_wide_shape_span(shape, path);
    const fog_impl_span whole = {skipped + near_by.enter, skipped + near_by.leave};
    return fog_impl_span_overlap(whole, bounds);
}

// The stretch of a ray that lies in a shape, as distances from the ray's origin. `chord_length` is
// computed apart, as a short chord far away is lost in `leave - enter`. A miss is all zero.
struct fog_chord {
    float enter;
    float leave;
    float chord_length;
};

float fog_impl_chord_distance(float t) {
    return t > 1e38 ? FOG_INFINITY : t;
}

fog_chord fog_impl_interval_chord(fog_impl_span span) {
    fog_chord chord = {0.0, 0.0, 0.0};
    if (span.enter < span.leave) {
        chord.enter = fog_impl_chord_distance(span.enter);
        chord.leave = fog_impl_chord_distance(span.leave);
        chord.chord_length = fog_impl_chord_distance(span.leave - span.enter);
    }
    return chord;
}

// The part of a ray that lies in a shape. The ray may start inside. For uniform fog with a hard
// edge, the optical depth is density * chord_length.
fog_chord fog_shape_chord(int shape, float3 size, fog_ray ray) {
    const float3 origin = ray.origin;
    const fog_impl_approach approach = fog_impl_approach_of(origin, origin, size, ray.direction);
    return fog_impl_interval_chord(fog_impl_shape_span(shape, size, approach.origin, ray.direction,
                                                       approach.skipped,
                                                       fog_impl_ray_bounds(0.0, ray.ray_length)));
}

// -------------------------------------------------------------------------------------------------
// Light scattered once toward the eye.

// Henyey-Greenstein, for the cosine between the view ray and the way to the light:
//
//     (1 - g^2) / (4 pi (1 + g^2 - 2 g cosine)^(3/2))
//
// The bracket is written as a sum of two terms that are never negative, so the peak keeps its
// precision: `turn` is 1 - cosine for a positive g, and 1 + cosine for a negative one. |g| stops
// short of 1, where the lobe would be a spike.
float fog_impl_phase_lobe(float anisotropy, float turn) {
    const float g = min(abs(anisotropy), 0.9999);
    const float slack = 1.0 - g;
    const float bracket = slack * slack + 2.0 * g * turn;
    return 0.07957747154594767 * slack * (1.0 + g) / (bracket * sqrt(bracket));
}

float fog_henyey_greenstein(float anisotropy, float cosine) {
    const float toward = anisotropy < 0.0 ? -cosine : cosine;
    return fog_impl_phase_lobe(anisotropy, 1.0 - clamp(toward, -1.0, 1.0));
}

// Rayleigh's phase function, for the cosine between the view ray and the way to the light:
//
//     3 (1 + cosine^2) / (16 pi)
float fog_rayleigh(float cosine) {
    return 0.05968310365946075 * (1.0 + min(cosine * cosine, 1.0));
}

float fog_impl_layer_depth(fog_layer layer, float height, float slope, float start,
                           float ray_length) {
    return min(fog_impl_layer_optical_depth(layer, height, slope, start, ray_length), 1e30);
}

float fog_impl_layers_depth(fog_layer layers, float height, float slope, float ray_length) {
    return fog_impl_layer_depth(layers, height, slope, 0.0, ray_length);
}

// The integral of extinction * transmittance to the eye * transmittance to the sun, along a ray
// through any layered fog. `first_shadow` and `last_shadow` are the optical depths toward the sun
// from the ray's two ends. The whole path's optical depth is linear in the ray's own,
//
//     path = first_shadow + (1 - slope / sun_slope) * optical depth so far
//
// so the integral is one of a decaying exponential, taken from the better lit end.
float fog_impl_sun_in_scatter(float optical_depth, float first_shadow, float last_shadow,
                              float slope, float sun_slope) {
    const float rate = abs(sun_slope - slope) / abs(sun_slope);
    const float lit = fog_impl_exp(-min(first_shadow, optical_depth + last_shadow));
    const float reach = fog_impl_decay_length(rate, min(optical_depth, FOG_LARGEST));
    const bool gets_in = abs(sun_slope) > 0.0 && first_shadow <= FOG_LARGEST;
    const bool arrives = gets_in && lit > 0.0;
    return arrives ? lit * reach : 0.0;
}

// fog_sun_in_scatter for the part of the ray beyond `start`.
float fog_layers_sun_in_scatter(fog_layer layers, float height, float slope, float start,
                                float ray_length, float sun_slope) {
    const fog_impl_span bounds = fog_impl_ray_bounds(start, ray_length);
    const float first = height + slope * bounds.enter;
    const float reach = max(bounds.leave - bounds.enter, 0.0);
    return fog_impl_sun_in_scatter(fog_impl_layers_depth(layers, first, slope, reach),
                                   fog_impl_layers_depth(layers, first, sun_slope, FOG_INFINITY),
                                   fog_impl_layers_depth(layers, first + slope * reach, sun_slope,
                                                         FOG_INFINITY), slope, sun_slope);
}

// The share of the sun's light that a layer scatters along a ray, with the fog's own shadow:
//
//     in-scatter = albedo * phase * irradiance * fog_sun_in_scatter(...)
//
// `sun_slope` is the up component of the unit direction toward the sun. The result is 0 when the
// way to the sun never leaves the fog, as in uniform fog.
float fog_sun_in_scatter(fog_layer layer, float height, float slope, float ray_length,
                         float sun_slope) {
    return fog_layers_sun_in_scatter(layer, height, slope, 0.0, ray_length, sun_slope);
}

// One channel of a segment, after a uniform step.
float fog_impl_march_transmittance(float before, float extinction, float reach) {
    return before * fog_impl_exp(-max(extinction, 0.0) * reach);
}

// The light out of the near end of a uniform step that gives off `source` per unit length:
//
//     source * (1 - exp(-extinction * step_length)) / extinction
//
// Unlike source * step_length, steps of any size add up to the same light.
float fog_impl_step_in_scatter(float extinction, float source, float step_length) {
    const float reach = clamp(step_length, 0.0, FOG_LARGEST);
    return min(source * fog_impl_decay_length(max(extinction, 0.0), reach), FOG_LARGEST);
}

float fog_impl_march_in_scatter(float before, float through, float extinction, float source,
                                float reach) {
    const float added = fog_impl_step_in_scatter(extinction, source, reach);
    return before + through * added;
}

// Extends a segment by one uniform step of a ray march, front to back. `source` is the light given
// off per unit length. Uniform fog gives the same result at any step count.
fog_segment fog_march_step(fog_segment so_far, float3 extinction, float3 source,
                           float step_length) {
    const float reach = fog_impl_ray_bounds(0.0, step_length).leave;
    const float3 through = so_far.transmittance;
    const float3 seen = so_far.in_scatter;
    const fog_segment built =
        {float3(fog_impl_march_transmittance(through.r, extinction.r, reach),
                fog_impl_march_transmittance(through.g, extinction.g, reach),
                fog_impl_march_transmittance(through.b, extinction.b, reach)),
         float3(fog_impl_march_in_scatter(seen.r, through.r, extinction.r, source.r, reach),
                fog_impl_march_in_scatter(seen.g, through.g, extinction.g, source.g, reach),
                fog_impl_march_in_scatter(seen.b, through.b, extinction.b, source.b, reach))};
    return built;
}

#endif
