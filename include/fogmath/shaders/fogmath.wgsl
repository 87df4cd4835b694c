// fogmath 1.1.0 for WGSL. SPDX-License-Identifier: MIT
//
// Join it to the text of your own shader, before or after.
// Names that start with fog_impl_ are private. The manual's page is docs/shaders.md.
//
// `fogmath shader` writes this file from the C headers, so do not edit it. It can also write
// only the functions that you use.

// Stands for infinity, as the length of a ray to the sky or a far plane. A true one works too.
const FOG_INFINITY: f32 = 1e19;

// The largest length that counts as finite.
const FOG_LARGEST: f32 = 1e18;

// -------------------------------------------------------------------------------------------------
// Fog that depends on distance alone.

// exp(x), held below 1e20 so that its product with a length cannot overflow.
fn fog_impl_exp(x: f32) -> f32 {
    return exp(min(x, 46.0));
}

// The share of light that passes an optical depth: exp(-optical_depth).
fn fog_transmittance(optical_depth: f32) -> f32 {
    return fog_impl_exp(-max(optical_depth, 0.0));
}

// exp(x) - 1. Near 0 the subtraction would cancel, so Taylor's series takes over. What the series
// leaves out is below 5e-8 of the result, which is why the change shows no seam.
fn fog_impl_expm1(x: f32) -> f32 {
    let t = clamp(x, -0.25, 0.25);
    let tail = 1.0 / 6.0 + t * (1.0 / 24.0 + t * (1.0 / 120.0 + t * (1.0 / 720.0)));
    return select(fog_impl_exp(x) - 1.0, t * (1.0 + t * (0.5 + t * tail)), abs(x) < 0.25);
}

// 1 - transmittance, without the cancellation that thin fog would cause.
fn fog_opacity(optical_depth: f32) -> f32 {
    return abs(fog_impl_expm1(-max(optical_depth, 0.0)));
}

// How transmittance falls with distance alone. With d = max(distance - start, 0) and
// t = clamp(d / (end - start), 0, 1), it is the value below. An unknown value gives no fog.
const FOG_LAW_EXP: i32 = 0; // exp(-density * d)
const FOG_LAW_EXP2: i32 = 1; // exp(-(density * d)^2): squared, not base 2
const FOG_LAW_LINEAR: i32 = 2; // 1 - t
const FOG_LAW_SMOOTHSTEP: i32 = 3; // 1 - t^2 (3 - 2t)

// Distance fog: a law and its settings. The exponential laws ignore `end`, and the other two ignore
// `density`. Opacity stops at `max_opacity`, so 1 is the usual value and 0 gives no fog.
struct fog_fade {
    density: f32,
    start: f32,
    end: f32,
    max_opacity: f32,
    law: i32,
}

// Each law at full opacity. Set `start` and `max_opacity` on the result.
fn fog_fade_exp(density: f32) -> fog_fade {
    return fog_fade(density, 0.0, 0.0, 1.0, FOG_LAW_EXP);
}

fn fog_fade_exp2(density: f32) -> fog_fade {
    return fog_fade(density, 0.0, 0.0, 1.0, FOG_LAW_EXP2);
}

fn fog_fade_linear(start: f32, end: f32) -> fog_fade {
    return fog_fade(0.0, start, end, 1.0, FOG_LAW_LINEAR);
}

fn fog_fade_smoothstep(start: f32, end: f32) -> fog_fade {
    return fog_fade(0.0, start, end, 1.0, FOG_LAW_SMOOTHSTEP);
}

// Rises from 0 at `start` to 1 at `end`. If `end` is not beyond `start`, it steps at `start`.
fn fog_impl_linear_law_opacity(start: f32, end: f32, ray_length: f32) -> f32 {
    let reach = max(ray_length, 0.0);
    let passed = min((reach - start) / (end - start), 1.0);
    let beyond_start = select(1.0, passed, reach < end);
    return select(0.0, beyond_start, start < reach);
}

// Falls from 1 at `start` to 0 at `end`, and is measured back from `end` to stay accurate there.
fn fog_impl_linear_law_transmittance(start: f32, end: f32, ray_length: f32) -> f32 {
    let reach = max(ray_length, 0.0);
    let remaining = min((end - reach) / (end - start), 1.0);
    let beyond_start = select(0.0, remaining, reach < end);
    return select(1.0, beyond_start, start < reach);
}

// The smoothstep curve on [0, 1]. It is symmetric, so it serves opacity and transmittance alike.
fn fog_impl_smooth_curve(t: f32) -> f32 {
    return min(t * (3.0 - 2.0 * t) * t, 1.0);
}

// Optical depth of uniform fog that begins at `start`. No density means no fog, however far.
fn fog_impl_exp_law_depth(density: f32, start: f32, ray_length: f32) -> f32 {
    let entry = max(start, 0.0);
    let has_fog = density > 0.0 && entry < ray_length;
    return select(0.0, density * (ray_length - entry), has_fog);
}

// The opacity of an optical depth a * b. In thin fog it is that product, so it is not rounded.
fn fog_impl_product_opacity(a: f32, b: f32) -> f32 {
    return abs(fog_impl_expm1(-a * (b + 0.0)));
}

// The law's own transmittance or opacity, before max_opacity limits it.
fn fog_impl_law_value(fade: fog_fade, as_opacity: bool, ray_length: f32) -> f32 {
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
}

// Raises a transmittance to the least that `max_opacity` allows.
fn fog_impl_limit_transmittance(transmittance: f32, max_opacity: f32) -> f32 {
    return max(transmittance, 1.0 - clamp(max_opacity, 0.0, 1.0));
}

// Transmittance of distance fog. Give it the true length of the ray, not view depth, or the fog
// will swim as the camera turns.
fn fog_fade_transmittance(fade: fog_fade, ray_length: f32) -> f32 {
    return fog_impl_limit_transmittance(fog_impl_law_value(fade, false, ray_length),
                                        fade.max_opacity);
}

// 1 - fog_fade_transmittance, accurate in thin fog too.
fn fog_fade_opacity(fade: fog_fade, ray_length: f32) -> f32 {
    return min(fog_impl_law_value(fade, true, ray_length), clamp(fade.max_opacity, 0.0, 1.0));
}

// -------------------------------------------------------------------------------------------------
// Height fog. A ray starts at `height`, rises `slope` per unit length (the up component of its unit
// direction) and runs for `ray_length`, which is FOG_INFINITY for the sky.

// How a layer's extinction varies with height. With x = falloff * (base - height), it is the
// layer's density times the factor below. An unknown value gives no fog.
// exp(x): falloff 0 is uniform fog, negative thickens upward
const FOG_PROFILE_EXPONENTIAL: i32 = 0;
const FOG_PROFILE_CAPPED: i32 = 1; // min(1, exp(x)): constant below the base
const FOG_PROFILE_RAMP: i32 = 2; // clamp(x, 0, 1): clear above the base, full 1/falloff below it

// A layer of height fog. `density` and `falloff` are in 1/length, and `base` is a height.
struct fog_layer {
    density: f32,
    falloff: f32,
    base: f32,
    profile: i32,
}

// x itself, rounded here: a compiler cannot regroup a sum across the min.
fn fog_impl_keep(x: f32) -> f32 {
    return min(x, 1e38);
}

// The first 12 bits of x. The product of two such numbers is exact.
fn fog_impl_high_part(x: f32) -> f32 {
    return bitcast<f32>(bitcast<i32>(x) & -4096);
}

// base - (height + slope * t). Where a long ray just reaches the fog these terms cancel, so the
// difference and the product are each split into a large part and what that leaves out.
fn fog_impl_gap(base: f32, height: f32, slope: f32, t: f32) -> f32 {
    let below = fog_impl_keep(base - height);
    let shift = fog_impl_keep(below - base);
    let below_low =
        fog_impl_keep(base - fog_impl_keep(below - shift)) - fog_impl_keep(height + shift);

    let slope_high = fog_impl_high_part(slope);
    let t_high = fog_impl_high_part(t);
    let rise_low = slope_high * fog_impl_keep(t - t_high) + fog_impl_keep(slope - slope_high) * t;
    return fog_impl_keep(below - slope_high * t_high) + fog_impl_keep(below_low - rise_low);
}

// Extinction at a height, for each profile.
fn fog_impl_exponential_extinction(density: f32, falloff: f32, base: f32, height: f32) -> f32 {
    let extinction = density * fog_impl_exp(falloff * fog_impl_gap(base, height, 0.0, 0.0));
    return select(0.0, extinction, density > 0.0);
}

fn fog_impl_capped_extinction(density: f32, falloff: f32, base: f32, height: f32) -> f32 {
    let uncapped = fog_impl_exponential_extinction(density, falloff, base, height);
    return min(uncapped, max(density, 0.0));
}

fn fog_impl_ramp_extinction(density: f32, falloff: f32, base: f32, height: f32) -> f32 {
    return max(density, 0.0) * clamp(falloff * (base - height), 0.0, 1.0);
}

// Extinction at a height, in 1/length.
fn fog_extinction(layer: fog_layer, height: f32) -> f32 {
    let density = layer.density;
    let falloff = layer.falloff;
    let base = layer.base;
    if layer.profile == FOG_PROFILE_EXPONENTIAL {
        return fog_impl_exponential_extinction(density, falloff, base, height);
    }
    if layer.profile == FOG_PROFILE_CAPPED {
        return fog_impl_capped_extinction(density, falloff, base, height);
    }
    if layer.profile == FOG_PROFILE_RAMP {
        return fog_impl_ramp_extinction(density, falloff, base, height);
    }
    return 0.0;
}

// The integral of exp(-rate * t) over [0, span], for rate >= 0:
//
//     (1 - exp(-rate * span)) / rate
//
// expm1 keeps it accurate down to where it equals `span` to the last bit, so there is no seam.
fn fog_impl_decay_length(rate: f32, span: f32) -> f32 {
    let decay = rate * span;
    return select(span, -fog_impl_expm1(-decay) / rate, decay > 1e-20);
}

// An infinite ray whose fog never thins out has infinite optical depth, however thin the fog is.
fn fog_impl_sky_limit(optical_depth: f32, has_fog: bool, thinning: f32, ray_length: f32) -> f32 {
    let is_endless = ray_length > FOG_LARGEST && thinning <= 0.0;
    return select(0.0, select(optical_depth, FOG_INFINITY, is_endless), has_fog);
}

// The exponential profile, integrated from the ray's denser end:
//
//     optical depth = extinction there * decay_length(|falloff * slope|, span)
//
// From that end the integrand only decays, so a high camera never multiplies 0 by infinity.
fn fog_impl_exponential_optical_depth(density: f32, falloff: f32, base: f32, height: f32,
                                      slope: f32, start: f32, ray_length: f32) -> f32 {
    let entry = clamp(start, 0.0, FOG_LARGEST);
    let reach = clamp(ray_length, entry, FOG_LARGEST);
    let thinning = falloff * slope;
    let dense_end = select(entry, reach, thinning < 0.0);
    let weight = density * fog_impl_decay_length(abs(thinning), reach - entry);
    let optical_depth = min(weight, FOG_LARGEST) *
                        fog_impl_exp(falloff * fog_impl_gap(base, height, slope, dense_end));
    return fog_impl_sky_limit(optical_depth, weight > 0.0, thinning, ray_length);
}

// How much of `span` passes before a gap that shrinks at `rate` >= 0 has closed.
fn fog_impl_closing_length(gap: f32, rate: f32, span: f32) -> f32 {
    let open_length = select(span, gap / rate, gap < rate * span);
    return select(0.0, open_length, gap > 0.0);
}

// The capped profile, from the denser end: a stretch at full density, then exponential decay.
fn fog_impl_capped_optical_depth(density: f32, falloff: f32, base: f32, height: f32, slope: f32,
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
}

// The ramp profile, from the denser end: a stretch at full density, then a trapezoid.
fn fog_impl_ramp_optical_depth(density: f32, falloff: f32, base: f32, height: f32, slope: f32,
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
}

fn fog_impl_layer_optical_depth(layer: fog_layer, height: f32, slope: f32, start: f32,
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
}

// The integral of a layer's extinction along a ray, and the light that passes it.
fn fog_optical_depth(layer: fog_layer, height: f32, slope: f32, ray_length: f32) -> f32 {
    return fog_impl_layer_optical_depth(layer, height, slope, 0.0, ray_length);
}

fn fog_ray_transmittance(layer: fog_layer, height: f32, slope: f32, ray_length: f32) -> f32 {
    return fog_transmittance(fog_impl_layer_optical_depth(layer, height, slope, 0.0, ray_length));
}

// The same for the part of the ray beyond `start`. Where C takes an array of layers, these take
// one: add optical depths for more.
fn fog_layers_optical_depth(layers: fog_layer, height: f32, slope: f32, start: f32,
                            ray_length: f32) -> f32 {
    return fog_impl_layer_optical_depth(layers, height, slope, start, ray_length);
}

fn fog_layers_transmittance(layers: fog_layer, height: f32, slope: f32, start: f32,
                            ray_length: f32) -> f32 {
    return fog_transmittance(fog_layers_optical_depth(layers, height, slope, start, ray_length));
}

// A fade in series with layers of a given transmittance. max_opacity limits the two together.
fn fog_impl_combined_transmittance(fade: fog_fade, of_layers: f32, ray_length: f32) -> f32 {
    let both = fog_impl_law_value(fade, false, ray_length) * of_layers;
    return fog_impl_limit_transmittance(both, fade.max_opacity);
}

// Distance fog and a layer together. The fade's start and maximum opacity apply to both.
fn fog_combined_transmittance(fade: fog_fade, layers: fog_layer, height: f32, slope: f32,
                              ray_length: f32) -> f32 {
    let of_layers =
        fog_transmittance(fog_layers_optical_depth(layers, height, slope, fade.start, ray_length));
    return fog_impl_combined_transmittance(fade, of_layers, ray_length);
}

// Exponential height fog for the least arithmetic, to 5e-4. Give the sky a ray_length of 1e30.
fn fog_lite_transmittance(density: f32, falloff: f32, base: f32, height: f32, slope: f32,
                          ray_length: f32) -> f32 {
    let reach = clamp(ray_length, 0.0, 1e30);
    let below = base - height;
    let rise = slope * reach;
    let peak = clamp(max(falloff * below, falloff * (below - rise)), -55.0, 80.0);
    let decay = abs(falloff * rise);
    let mean = max(1.0 - 0.5 * decay, (1.0 - exp(-decay)) / max(decay, 0.01));
    return exp(-max(density * reach, 0.0) * mean * exp(peak));
}

// -------------------------------------------------------------------------------------------------
// Depth buffers. What one holds is not a distance, nor even view depth.

// What a depth image holds, for view depth z and planes n and f. An unknown value reads as linear.
const FOG_DEPTH_ENCODING_LINEAR: i32 = 0; // z itself
const FOG_DEPTH_ENCODING_RADIAL: i32 = 1; // the distance along the pixel's ray
const FOG_DEPTH_ENCODING_STANDARD: i32 = 2; // perspective, 0 at n and 1 at f
const FOG_DEPTH_ENCODING_REVERSED: i32 = 3; // perspective, 1 at n and 0 at f
const FOG_DEPTH_ENCODING_NDC: i32 = 4; // perspective, -1 at n and 1 at f
const FOG_DEPTH_ENCODING_ORTHOGRAPHIC: i32 = 5; // (z - n) / (f - n)
const FOG_DEPTH_ENCODING_ORTHOGRAPHIC_REVERSED: i32 = 6; // (f - z) / (f - n)
const FOG_DEPTH_ENCODING_LOG: i32 = 7; // log(1 + z) / log(1 + f)
const FOG_DEPTH_ENCODING_LOG_RATIO: i32 = 8; // log(z / n) / log(f / n)
const FOG_DEPTH_ENCODING_LOG_OFFSET: i32 = 9; // log(1 + z - n) / log(1 + f - n)

// A depth encoding and its planes. `far_plane` may be infinite for the first five encodings.
struct fog_depth_range {
    near_plane: f32,
    far_plane: f32,
    encoding: i32,
}

fn fog_impl_needs_positive_near(encoding: i32) -> bool {
    return encoding == FOG_DEPTH_ENCODING_STANDARD || encoding == FOG_DEPTH_ENCODING_REVERSED ||
           encoding == FOG_DEPTH_ENCODING_NDC || encoding == FOG_DEPTH_ENCODING_LOG_RATIO;
}

fn fog_impl_needs_finite_far(encoding: i32) -> bool {
    return encoding >= FOG_DEPTH_ENCODING_ORTHOGRAPHIC && encoding <= FOG_DEPTH_ENCODING_LOG_OFFSET;
}

// log(1 + x) for x >= 0. A GPU's log has only an absolute bound near 1, so there this sums the
// series of 2 atanh(s), with s = x / (2 + x).
fn fog_impl_log1p(x: f32) -> f32 {
    let s = x / (2.0 + x);
    let q = s * s;
    let tail = 1.0 / 5.0 + q * (1.0 / 7.0 + q * (1.0 / 9.0 + q * (1.0 / 11.0)));
    return select(log(1.0 + x), 2.0 * s * (1.0 + q * (1.0 / 3.0 + q * tail)), x < 0.75);
}

struct fog_impl_planes {
    near_plane: f32,
    far_plane: f32,
    log_span: f32,
    log_span_low: f32,
    encoding: i32,
}

// Planes that fog_depth_range_validate would refuse are moved to the nearest that work.
fn fog_impl_prepare_planes(range: fog_depth_range) -> fog_impl_planes {
    let encoding = range.encoding;
    let tiny = 1e-37;
    let huge = 0.25 * 1e38;
    let lowest = select(-huge, tiny, fog_impl_needs_positive_near(encoding));
    let near_plane =
        select(clamp(range.near_plane, lowest, huge), 0.0, encoding == FOG_DEPTH_ENCODING_LOG);
    var far_plane: f32 = select(near_plane, range.far_plane, range.far_plane > near_plane);
    if fog_impl_needs_finite_far(encoding) && far_plane > huge {
        far_plane = huge;
    }

    // One Newton step finds what rounding took from the logarithm.
    var log_span: f32 = 0.0;
    var log_span_low: f32 = 0.0;
    if encoding == FOG_DEPTH_ENCODING_LOG_RATIO {
        let span = far_plane - near_plane;
        let rough = fog_impl_log1p(clamp(span / near_plane, 0.0, huge));
        let missed = -near_plane * fog_impl_expm1(rough) + span + (far_plane - span - near_plane);
        let newton = clamp(missed / far_plane, -1.0, 1.0);
        log_span = rough + newton;
        log_span_low = rough - log_span + newton;
    } else if encoding == FOG_DEPTH_ENCODING_LOG || encoding == FOG_DEPTH_ENCODING_LOG_OFFSET {
        let span = far_plane - near_plane;
        log_span = fog_impl_log1p(span);
        log_span_low = (span - fog_impl_expm1(log_span)) / (1.0 + span);
    }

    var planes: fog_impl_planes;
    planes.near_plane = near_plane;
    planes.far_plane = far_plane;
    planes.log_span = log_span;
    planes.log_span_low = log_span_low;
    planes.encoding = encoding;
    return planes;
}

// A perspective buffer interpolates 1 / view depth between the planes. Written as a sum of
// non-negative terms, that has no cancellation and allows an infinite far plane.
fn fog_impl_standard_view_depth(near_plane: f32, far_plane: f32, stored: f32) -> f32 {
    let t = max(stored, 0.0);
    let nearness = t * (near_plane / far_plane) + (1.0 - t);
    return select(far_plane, near_plane / nearness, stored < 1.0);
}

fn fog_impl_reversed_view_depth(near_plane: f32, far_plane: f32, stored: f32) -> f32 {
    let t = min(stored, 1.0);
    let nearness = (1.0 - t) * (near_plane / far_plane) + t;
    return select(far_plane, near_plane / nearness, stored > 0.0);
}

fn fog_impl_ndc_view_depth(near_plane: f32, far_plane: f32, stored: f32) -> f32 {
    let t = max(stored, -1.0);
    let nearness = (1.0 + t) * (near_plane / far_plane) + (1.0 - t);
    let view_depth = 2.0 * near_plane / nearness;
    return select(far_plane, view_depth, stored < 1.0);
}

// An orthographic buffer is linear in view depth. Swap the planes for the reversed form.
fn fog_impl_orthographic_view_depth(plane_at_0: f32, plane_at_1: f32, stored: f32) -> f32 {
    return mix(plane_at_0, plane_at_1, clamp(stored, 0.0, 1.0));
}

// offset + (1 + far_plane - offset)^stored - 1. The logarithm of that power's base is given as
// log_span + log_span_low, because the exponential magnifies its rounding error.
fn fog_impl_log_view_depth(offset: f32, far_plane: f32, log_span: f32, log_span_low: f32,
                           stored: f32) -> f32 {
    let growth = fog_impl_expm1(clamp(stored, 0.0, 1.0) * (log_span + log_span_low));
    return select(far_plane, min(offset + growth, far_plane), stored < 1.0);
}

// near_plane * (far_plane / near_plane)^stored, with the logarithm given in the same way.
fn fog_impl_log_ratio_view_depth(near_plane: f32, far_plane: f32, log_span: f32, log_span_low: f32,
                                 stored: f32) -> f32 {
    let ratio = fog_impl_exp(clamp(stored, 0.0, 1.0) * (log_span + log_span_low));
    let view_depth = min(near_plane * ratio, far_plane);
    return select(far_plane, view_depth, stored < 1.0);
}

fn fog_impl_view_depth(planes: fog_impl_planes, stored: f32) -> f32 {
    let near_plane = planes.near_plane;
    let far_plane = planes.far_plane;
    if planes.encoding == FOG_DEPTH_ENCODING_STANDARD {
        return fog_impl_standard_view_depth(near_plane, far_plane, stored);
    }
    if planes.encoding == FOG_DEPTH_ENCODING_REVERSED {
        return fog_impl_reversed_view_depth(near_plane, far_plane, stored);
    }
    if planes.encoding == FOG_DEPTH_ENCODING_NDC {
        return fog_impl_ndc_view_depth(near_plane, far_plane, stored);
    }
    if planes.encoding == FOG_DEPTH_ENCODING_ORTHOGRAPHIC {
        return fog_impl_orthographic_view_depth(near_plane, far_plane, stored);
    }
    if planes.encoding == FOG_DEPTH_ENCODING_ORTHOGRAPHIC_REVERSED {
        return fog_impl_orthographic_view_depth(far_plane, near_plane, stored);
    }
    if planes.encoding == FOG_DEPTH_ENCODING_LOG ||
       planes.encoding == FOG_DEPTH_ENCODING_LOG_OFFSET {
        return fog_impl_log_view_depth(near_plane, far_plane, planes.log_span, planes.log_span_low,
                                       stored);
    }
    if planes.encoding == FOG_DEPTH_ENCODING_LOG_RATIO {
        return fog_impl_log_ratio_view_depth(near_plane, far_plane, planes.log_span,
                                             planes.log_span_low, stored);
    }
    return stored;
}

// The distance along the view axis that a stored depth stands for.
fn fog_view_depth(range: fog_depth_range, stored: f32) -> f32 {
    let planes = fog_impl_prepare_planes(range);
    return fog_impl_view_depth(planes, stored);
}

// Gives `stored` between the planes, and the planes' own stored values at or beyond them.
fn fog_impl_between_planes(near_plane: f32, far_plane: f32, at_near: f32, at_far: f32,
                           view_depth: f32, stored: f32) -> f32 {
    let inside = select(at_far, clamp(stored, 0.0, 1.0), view_depth < far_plane);
    return select(at_near, inside, near_plane < view_depth);
}

// The inverses subtract a plane from the view depth first, which is exact close to that plane.
fn fog_impl_standard_stored_depth(near_plane: f32, far_plane: f32, view_depth: f32) -> f32 {
    let at_infinity = select(far_plane / (far_plane - near_plane), 1.0, far_plane > FOG_LARGEST);
    let stored = (view_depth - near_plane) / view_depth * at_infinity;
    return fog_impl_between_planes(near_plane, far_plane, 0.0, 1.0, view_depth, stored);
}

fn fog_impl_reversed_stored_depth(near_plane: f32, far_plane: f32, view_depth: f32) -> f32 {
    let remaining =
        select((far_plane - view_depth) / (far_plane - near_plane), 1.0, far_plane > FOG_LARGEST);
    let stored = near_plane / view_depth * remaining;
    return fog_impl_between_planes(near_plane, far_plane, 1.0, 0.0, view_depth, stored);
}

fn fog_impl_ndc_stored_depth(near_plane: f32, far_plane: f32, view_depth: f32) -> f32 {
    let standard = fog_impl_standard_stored_depth(near_plane, far_plane, view_depth);
    return 2.0 * standard - 1.0;
}

fn fog_impl_orthographic_stored_depth(plane_at_0: f32, plane_at_1: f32, view_depth: f32) -> f32 {
    return clamp((view_depth - plane_at_0) / (plane_at_1 - plane_at_0), 0.0, 1.0);
}

// log(1 + (view_depth - offset) / unit) / log_span: all three logarithmic forms.
fn fog_impl_log_stored_depth(offset: f32, unit: f32, far_plane: f32, log_span: f32,
                             log_span_low: f32, view_depth: f32) -> f32 {
    let logarithm = fog_impl_log1p(max(view_depth - offset, 0.0) / unit);
    let stored = logarithm / (log_span - -log_span_low);
    return fog_impl_between_planes(offset, far_plane, 0.0, 1.0, view_depth, stored);
}

fn fog_impl_stored_depth(planes: fog_impl_planes, view_depth: f32) -> f32 {
    let near_plane = planes.near_plane;
    let far_plane = planes.far_plane;
    if planes.encoding == FOG_DEPTH_ENCODING_STANDARD {
        return fog_impl_standard_stored_depth(near_plane, far_plane, view_depth);
    }
    if planes.encoding == FOG_DEPTH_ENCODING_REVERSED {
        return fog_impl_reversed_stored_depth(near_plane, far_plane, view_depth);
    }
    if planes.encoding == FOG_DEPTH_ENCODING_NDC {
        return fog_impl_ndc_stored_depth(near_plane, far_plane, view_depth);
    }
    if planes.encoding == FOG_DEPTH_ENCODING_ORTHOGRAPHIC {
        return fog_impl_orthographic_stored_depth(near_plane, far_plane, view_depth);
    }
    if planes.encoding == FOG_DEPTH_ENCODING_ORTHOGRAPHIC_REVERSED {
        return fog_impl_orthographic_stored_depth(far_plane, near_plane, view_depth);
    }
    if planes.encoding == FOG_DEPTH_ENCODING_LOG ||
       planes.encoding == FOG_DEPTH_ENCODING_LOG_OFFSET {
        return fog_impl_log_stored_depth(near_plane, 1.0, far_plane, planes.log_span,
                                         planes.log_span_low, view_depth);
    }
    if planes.encoding == FOG_DEPTH_ENCODING_LOG_RATIO {
        return fog_impl_log_stored_depth(near_plane, near_plane, far_plane, planes.log_span,
                                         planes.log_span_low, view_depth);
    }
    return view_depth;
}

// The inverse of fog_view_depth.
fn fog_stored_depth(range: fog_depth_range, view_depth: f32) -> f32 {
    let planes = fog_impl_prepare_planes(range);
    return fog_impl_stored_depth(planes, view_depth);
}

// The true distance to a point at `view_depth`, on the ray that moves sideways by tan_x and tan_y
// for each unit of view depth.
fn fog_radial_distance(view_depth: f32, tan_x: f32, tan_y: f32) -> f32 {
    let squared = tan_x * tan_x + (tan_y * tan_y + 1.0);
    return max(view_depth * sqrt(squared), 0.0);
}

// -------------------------------------------------------------------------------------------------
// From a pixel and its depth to a ray in the world.

// The clip space that a projection matrix maps to.
const FOG_CLIP_OPENGL: i32 = 0; // depth -1..1, Y up
// depth 0..1, Y up, also Metal, WebGPU, and OpenGL with glClipControl
const FOG_CLIP_DIRECT3D: i32 = 1;
const FOG_CLIP_VULKAN: i32 = 2; // depth 0..1, Y down

// Where row 0 of an image is.
const FOG_ORIGIN_TOP_LEFT: i32 = 0; // image files, Direct3D, Vulkan, Metal, WebGPU
const FOG_ORIGIN_BOTTOM_LEFT: i32 = 1; // OpenGL's glReadPixels and gl_FragCoord

// A renderer's own matrices, inverted. The projection may be off-centre, jittered, oblique,
// orthographic, reversed or infinite, and of either handedness. `origin` is where v is 0.
struct fog_camera {
    inverse_view: mat4x4f,
    inverse_projection: mat4x4f,
    clip: i32,
    origin: i32,
}

// The pixel's point in view space, before the division by w.
fn fog_impl_unproject(camera: fog_camera, u: f32, v: f32, stored: f32) -> vec4f {
    let flips = (camera.clip == FOG_CLIP_VULKAN) != (camera.origin == FOG_ORIGIN_TOP_LEFT);
    let y = select(2.0 * v - 1.0, 1.0 - 2.0 * v, flips);
    let depth = clamp(stored, 0.0, 1.0);
    let z = select(depth, 2.0 * depth - 1.0, camera.clip == FOG_CLIP_OPENGL);
    return camera.inverse_projection * vec4f(2.0 * u - 1.0, y, z, 1.0);
}

// How that point moves as the stored depth grows.
fn fog_impl_depth_step(camera: fog_camera) -> vec4f {
    return camera.inverse_projection * vec4f(0.0, 0.0, 1.0, 0.0);
}

// Depth moves z in an orthographic camera, and w in a perspective one. The other is 0, but for the
// rounding of the inverse.
fn fog_impl_is_orthographic(camera: fog_camera) -> bool {
    let growth = fog_impl_depth_step(camera);
    return abs(growth.w) < abs(growth.z);
}

// 1 if an orthographic camera looks along +z, and -1 if along -z. It is taken to look toward the
// middle of its depth range, or toward greater depth if that middle is at the eye.
fn fog_impl_facing(camera: fog_camera) -> f32 {
    let middle = fog_impl_unproject(camera, 0.5, 0.5, 0.5).z;
    return sign(select(fog_impl_depth_step(camera).z, middle, middle != 0.0));
}

// A ray from the camera to a surface. `direction` has unit length, and `view_depth` is the part of
// `ray_length` that lies along the view axis. Both lengths may be infinite.
struct fog_ray {
    origin: vec3f,
    direction: vec3f,
    ray_length: f32,
    view_depth: f32,
}

// The ray to the surface at (u, v), each from 0 to 1 across the image, where the depth buffer holds
// `stored`. On an infinite far plane its length is FOG_INFINITY, and its direction still holds.
fn fog_camera_ray(camera: fog_camera, u: f32, v: f32, stored: f32) -> fog_ray {
    let seen = fog_impl_unproject(camera, u, v, stored);
    if fog_impl_is_orthographic(camera) {
        let facing = fog_impl_facing(camera);
        let foot = (camera.inverse_view * vec4f(seen.xy / seen.w, 0.0, 1.0)).xyz;
        let axis = (camera.inverse_view * vec4f(0.0, 0.0, facing, 0.0)).xyz;
        let ahead = max(facing * seen.z / seen.w, 0.0) * length(axis);
        return fog_ray(foot, normalize(axis), ahead, ahead);
    }
    let eye = (camera.inverse_view * vec4f(0.0, 0.0, 0.0, 1.0)).xyz;
    let toward = (camera.inverse_view * vec4f(seen.xyz, 0.0)).xyz;
    let is_finite = length(toward) < seen.w * FOG_LARGEST;
    let ray_length = select(FOG_INFINITY, length(toward) / seen.w, is_finite);
    let view_depth = select(FOG_INFINITY, ray_length * abs(normalize(seen.xyz).z), is_finite);
    return fog_ray(eye, normalize(toward), ray_length, view_depth);
}

// What the depth buffer holds on the far plane.
fn fog_impl_stored_far(camera: fog_camera) -> f32 {
    let growth = fog_impl_depth_step(camera);
    let outward =
        select(-growth.w, growth.z * fog_impl_facing(camera), fog_impl_is_orthographic(camera));
    return select(1.0, 0.0, outward < 0.0);
}

// Whether the pixel lies on the far plane, as it does where nothing was drawn.
fn fog_camera_is_sky(camera: fog_camera, u: f32, v: f32, stored: f32) -> bool {
    let is_far = select(stored >= 1.0, stored <= 0.0, fog_impl_stored_far(camera) < 0.5);
    return is_far || fog_impl_unproject(camera, u, v, stored).w <= 0.0;
}

// Which length of a ray the fog sees. An unknown value reads as radial.
const FOG_DISTANCE_RADIAL: i32 = 0; // the true length
const FOG_DISTANCE_PLANAR: i32 = 1; // view depth
const FOG_DISTANCE_HORIZONTAL: i32 = 2; // the part at right angles to the up axis

// The length of a ray by one of the FOG_DISTANCE_ measures. `up` need not have unit length.
fn fog_ray_distance(ray: fog_ray, measure: i32, up: vec3f) -> f32 {
    if measure == FOG_DISTANCE_HORIZONTAL {
        let across = length(cross(ray.direction, up));
        return select(0.0, across / length(up) * ray.ray_length, across > 0.0);
    }
    return select(ray.ray_length, ray.view_depth, measure == FOG_DISTANCE_PLANAR);
}

// What happens to pixels where nothing was drawn (see fog_camera_is_sky).
const FOG_SKY_FOG: i32 = 0; // fogged along an infinite ray
const FOG_SKY_CLEAR: i32 = 1; // left as they are
const FOG_SKY_FAR: i32 = 2; // fogged as a surface on the far plane

// fog_camera_ray for a post pass: where the pixel is sky, the length is as `sky_rule` says.
fn fog_pass_ray(camera: fog_camera, sky_rule: i32, u: f32, v: f32, stored: f32) -> fog_ray {
    let ray = fog_camera_ray(camera, u, v, stored);
    if sky_rule == FOG_SKY_FAR || !fog_camera_is_sky(camera, u, v, stored) {
        return ray;
    }
    let reach = select(FOG_INFINITY, 0.0, sky_rule == FOG_SKY_CLEAR);
    return fog_ray(ray.origin, ray.direction, reach, reach);
}

// fog_pass_ray from a distance along the view axis, or a view-space z of either sign, in place of
// the depth buffer's value. The sky is where that is 0, or within 0.1% of the far plane or beyond.
fn fog_pass_ray_at_view_depth(camera: fog_camera, sky_rule: i32, u: f32, v: f32,
                              view_depth: f32) -> fog_ray {
    let stored_far = fog_impl_stored_far(camera);
    let sky = fog_pass_ray(camera, sky_rule, u, v, stored_far);
    let far_ = fog_impl_unproject(camera, u, v, stored_far);
    let ahead = abs(view_depth);
    if ahead == 0.0 || ahead >= 1e10 || ahead * far_.w >= 0.999 * abs(far_.z) {
        return sky;
    }
    let stride = select(far_.xyz / far_.z, vec3f(0.0, 0.0, 1.0), fog_impl_is_orthographic(camera));
    let stretch = length((camera.inverse_view * vec4f(stride, 0.0)).xyz);
    return fog_ray(sky.origin, sky.direction, ahead * stretch, ahead);
}

// -------------------------------------------------------------------------------------------------
// Putting fog over a surface. Every colour here is in linear light.

// What the fog along a stretch of a ray does to the light behind it:
//
//     seen = transmittance * behind + in_scatter
struct fog_segment {
    transmittance: vec3f,
    in_scatter: vec3f,
}

// Fog that fades what is behind it toward `color`.
fn fog_segment_from_color(transmittance: f32, color: vec3f) -> fog_segment {
    let t = clamp(transmittance, 0.0, 1.0);
    let opacity = 1.0 - t;
    return fog_segment(vec3f(t, t, t),
                       vec3f(opacity * color.r, opacity * color.g, opacity * color.b));
}

// Opaque fog hides even a surface whose colour has overflowed to infinity.
fn fog_impl_blend_channel(surface: f32, transmittance: f32, in_scatter: f32) -> f32 {
    return select(in_scatter, transmittance * surface + in_scatter, transmittance > 0.0);
}

fn fog_impl_blend(behind: vec3f, segment: fog_segment, share: f32) -> vec3f {
    let t = segment.transmittance;
    let light = segment.in_scatter;
    return vec3f(fog_impl_blend_channel(behind.r, t.r, share * light.r),
                 fog_impl_blend_channel(behind.g, t.g, share * light.g),
                 fog_impl_blend_channel(behind.b, t.b, share * light.b));
}

// Two stretches of one ray as one. `front` is nearer the eye.
fn fog_segment_compose(front: fog_segment, back: fog_segment) -> fog_segment {
    let light = fog_impl_blend(back.in_scatter, front, 1.0);
    return fog_segment(fog_impl_blend(back.transmittance, front, 0.0),
                       vec3f(light.r, light.g, light.b));
}

// How a surface will be drawn over what lies behind it. An unknown value reads as opaque.
const FOG_SURFACE_OPAQUE: i32 = 0; // takes all of the in-scattered light
const FOG_SURFACE_ALPHA: i32 = 1; // the same: the blend that follows scales it by alpha
const FOG_SURFACE_PREMULTIPLIED: i32 = 2; // takes alpha times the in-scattered light
const FOG_SURFACE_ADDITIVE: i32 = 3; // takes none: what lies behind already has it

// A surface's colour as seen through a segment, ready for its usual blend state. The scene behind
// it is fogged already, so it takes in-scatter only as far as it hides that scene.
fn fog_blend(surface: i32, color: vec3f, alpha: f32, segment: fog_segment) -> vec3f {
    let share = select(1.0, clamp(alpha, 0.0, 1.0), surface == FOG_SURFACE_PREMULTIPLIED);
    return fog_impl_blend(color, segment, select(share, 0.0, surface == FOG_SURFACE_ADDITIVE));
}

// -------------------------------------------------------------------------------------------------
// The sRGB curve. Input is clamped to [0, 1]. Encode once, last, and not if the target does.

// 1.055 p - 0.055 with p = linear^(1/2.4), arranged so that p = 1 gives exactly 1.
fn fog_srgb_encode(linear_value: f32) -> f32 {
    let x = clamp(linear_value, 0.0, 1.0);
    let power = pow(x, 1.0 / 2.4);
    let curve = 0.055 * (power - 1.0) + power;
    return select(curve, 12.92 * x, x < 0.0031308);
}

// ((encoded + 0.055) / 1.055)^2.4, arranged in the same way. The constant is 0.055 / 1.055.
fn fog_srgb_decode(encoded: f32) -> f32 {
    let x = clamp(encoded, 0.0, 1.0);
    let lifted = 0.052132701421800948 * (1.0 - x) + x;
    let toe = 0.077399380804953560 * x;
    return select(pow(lifted, 2.4), toe, x <= 0.04045);
}

fn fog_srgb_encode_rgb(color: vec3f) -> vec3f {
    return vec3f(fog_srgb_encode(color.r), fog_srgb_encode(color.g), fog_srgb_encode(color.b));
}

fn fog_srgb_decode_rgb(color: vec3f) -> vec3f {
    return vec3f(fog_srgb_decode(color.r), fog_srgb_decode(color.g), fog_srgb_decode(color.b));
}

// Noise in (0, 1) for the pixel in column x and row y, well spread over any small block.
fn fog_dither_noise(x: u32, y: u32) -> f32 {
    let phase = x * 3242174889u + y * 2447445414u;
    return f32(i32((phase >> 19) | 1u)) * (1.0 / 8192.0);
}

// The number whose whole part is the dithered 8-bit code, for noise in [0, 1).
fn fog_impl_srgb8_dithered(linear_value: f32, noise: f32) -> f32 {
    let offset = clamp(noise, 0.0, 0.99999);
    return fog_srgb_encode(linear_value) * 255.0 + offset;
}

// fog_srgb_encode_rgb for an 8-bit target, without banding. `noise` is from fog_dither_noise.
fn fog_srgb_encode_dithered_rgb(color: vec3f, noise: f32) -> vec3f {
    return floor(vec3f(fog_impl_srgb8_dithered(color.r, noise),
                       fog_impl_srgb8_dithered(color.g, noise),
                       fog_impl_srgb8_dithered(color.b, noise))) / 255.0;
}

// -------------------------------------------------------------------------------------------------
// The shapes of volumes, in their own space: centred on the origin, with `size` their full extent.
// A shape with a size that is not positive is empty, unless it is the world.

// A shape is centred on its local origin and fills its `size`, so a cylinder or cone whose x and z
// sizes differ is elliptical. An unknown value is an empty shape.
const FOG_SHAPE_BOX: i32 = 0;
const FOG_SHAPE_ELLIPSOID: i32 = 1;
const FOG_SHAPE_CYLINDER: i32 = 2; // along local y
const FOG_SHAPE_CONE: i32 = 3; // along local y, with its apex at +y
const FOG_SHAPE_WORLD: i32 = 4; // all of space

fn fog_impl_shape_is_bounded(shape: i32, size: vec3f) -> bool {
    return shape >= FOG_SHAPE_BOX && shape <= FOG_SHAPE_CONE && size.x > 0.0 && size.y > 0.0 &&
           size.z > 0.0;
}

fn fog_impl_half_size(size: vec3f) -> vec3f {
    return size * 0.5;
}

fn fog_impl_box_distance(x: f32, y: f32, z: f32, half_x: f32, half_y: f32, half_z: f32) -> f32 {
    let past_x = abs(x) - half_x;
    let past_y = abs(y) - half_y;
    let past_z = abs(z) - half_z;
    let out_x = max(past_x, 0.0);
    let out_y = max(past_y, 0.0);
    let out_z = max(past_z, 0.0);
    let inside = min(max(past_x, max(past_y, past_z)), 0.0);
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
fn fog_impl_quadric_distance(u: f32, v: f32, w: f32, half_x: f32, half_y: f32, half_z: f32,
                             level: f32) -> f32 {
    let excess = u * u + v * v + w * w - level * level;
    let radius =
        select(max(half_x, max(half_y, half_z)), min(half_x, min(half_y, half_z)), excess < 0.0);
    let slope_x = u * (radius / half_x);
    let slope_y = v * (radius / half_y);
    let slope_z = w * (radius / half_z);
    let gradient = sqrt(slope_x * slope_x + slope_y * slope_y + slope_z * slope_z);
    let bend = (slope_x - u) * (slope_x + u) + (slope_y - v) * (slope_y + v) +
               (slope_z - w) * (slope_z + w);
    let divisor = gradient + sqrt(max(bend + level * level, 0.0));
    return select(0.0, radius * (excess / divisor), divisor > 0.0);
}

fn fog_impl_ellipsoid_distance(x: f32, y: f32, z: f32, half_x: f32, half_y: f32,
                               half_z: f32) -> f32 {
    return fog_impl_quadric_distance(x / half_x, y / half_y, z / half_z, half_x, half_y, half_z,
                                     1.0);
}

// Within a plane of constant y, to the ellipse that is `level` times the shape's cross-section.
fn fog_impl_ellipse_distance(x: f32, z: f32, half_x: f32, half_z: f32, level: f32) -> f32 {
    return fog_impl_quadric_distance(x / half_x, 0.0, z / half_z, half_x, half_x, half_z, level);
}

fn fog_impl_cylinder_distance(x: f32, y: f32, z: f32, half_x: f32, half_y: f32,
                              half_z: f32) -> f32 {
    let past_side = fog_impl_ellipse_distance(x, z, half_x, half_z, 1.0);
    let past_cap = abs(y) - half_y;
    let out_side = max(past_side, 0.0);
    let out_cap = max(past_cap, 0.0);
    let inside = min(max(past_side, past_cap), 0.0);
    return inside + sqrt(out_side * out_side + out_cap * out_cap);
}

// In the half plane through the axis, a round cone is a triangle: the nearest point is on its slant
// or on its base. An elliptical cone is measured as the round one of its greater radius, from a
// point as far from the side as the given one is.
fn fog_impl_cone_distance(x: f32, y: f32, z: f32, half_x: f32, half_y: f32, half_z: f32) -> f32 {
    let radius = max(half_x, half_z);
    let height = half_y + half_y;
    let level = clamp((half_y - y) / height, 0.0, 1.0);
    let past_side = fog_impl_ellipse_distance(x, z, half_x, half_z, level);
    let past_apex = max(y - half_y, 0.0);
    let past_base = -half_y - y;
    // From the slant's point at that level, the point is `past_side` out and `rise` up.
    let rise = past_apex - max(past_base, 0.0);
    let foot = (past_side * radius - rise * height) / (radius * radius + height * height);
    let slide = clamp(foot, -level, 1.0 - level);
    let slant_out = past_side - slide * radius;
    let slant_up = rise + slide * height;
    let base_out = max(past_side - (1.0 - level) * radius, 0.0);
    let nearest = sqrt(min(slant_out * slant_out + slant_up * slant_up,
                           base_out * base_out + past_base * past_base));
    return select(nearest, -nearest, max(past_side, past_base) < 0.0);
}

// Distance from a point to a shape's surface, negative inside. Exact for a box, a sphere, and a
// round cylinder or cone, and otherwise an estimate with the right sign.
fn fog_shape_signed_distance(shape: i32, size: vec3f, p: vec3f) -> f32 {
    if !fog_impl_shape_is_bounded(shape, size) {
        return select(FOG_INFINITY, -FOG_INFINITY, shape == FOG_SHAPE_WORLD);
    }
    let h = fog_impl_half_size(size);
    if shape == FOG_SHAPE_BOX {
        return fog_impl_box_distance(p.x, p.y, p.z, h.x, h.y, h.z);
    }
    if shape == FOG_SHAPE_ELLIPSOID {
        return fog_impl_ellipsoid_distance(p.x, p.y, p.z, h.x, h.y, h.z);
    }
    if shape == FOG_SHAPE_CYLINDER {
        return fog_impl_cylinder_distance(p.x, p.y, p.z, h.x, h.y, h.z);
    }
    if shape == FOG_SHAPE_CONE {
        return fog_impl_cone_distance(p.x, p.y, p.z, h.x, h.y, h.z);
    }
    return FOG_INFINITY;
}

fn fog_impl_unit_coordinate(local: f32, size: f32) -> f32 {
    return select(0.5, clamp(0.5 + local / size, 0.0, 1.0), size > 0.0);
}

// Coordinates that run from 0 to 1 across a shape's size, and stay there beyond it.
fn fog_shape_uvw(size: vec3f, p: vec3f) -> vec3f {
    return vec3f(fog_impl_unit_coordinate(p.x, size.x), fog_impl_unit_coordinate(p.y, size.y),
                 fog_impl_unit_coordinate(p.z, size.z));
}

// 0 at the surface and outside, rising as a smoothstep to 1 at `width` inside. Width 0 is a step.
fn fog_soft_edge(signed_distance: f32, width: f32) -> f32 {
    let hard = select(1.0, 0.0, signed_distance > 0.0);
    let inset = select(hard, clamp(-signed_distance / width, 0.0, 1.0), width > 0.0);
    return inset * inset * (3.0 - 2.0 * inset);
}

fn fog_impl_dot(a: vec3f, b: vec3f) -> f32 {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

// a + factor * b
fn fog_impl_advance(a: vec3f, factor: f32, b: vec3f) -> vec3f {
    return vec3f(a.x + factor * b.x, a.y + factor * b.y, a.z + factor * b.z);
}

// A ray's origin, `skipped` further along it.
struct fog_impl_approach {
    origin: vec3f,
    skipped: f32,
}

// From far away, a grazing chord is lost in the rounding of the ray's direction. So an origin that
// is `local` in the space of a shape of this size, and `offset` from it in the ray's, is brought up
// first. It moves by a float times the direction as given, which in double is exact.
fn fog_impl_approach_of(offset: vec3f, local: vec3f, size: vec3f,
                        direction: vec3f) -> fog_impl_approach {
    let h = fog_impl_half_size(size);
    let speed2 = fog_impl_dot(direction, direction);
    let is_far = fog_impl_dot(local, local) > 1024.0 * fog_impl_dot(h, h) && speed2 > 0.0;
    let t = select(0.0, -fog_impl_dot(offset, direction) / speed2, is_far);
    return fog_impl_approach(fog_impl_advance(offset, t, direction), t * sqrt(speed2));
}

// A range of t, which is empty unless enter < leave.
struct fog_impl_span {
    enter: f32,
    leave: f32,
}

fn fog_impl_ray_bounds(start: f32, ray_length: f32) -> fog_impl_span {
    return fog_impl_span(clamp(start, 0.0, FOG_INFINITY), clamp(ray_length, 0.0, FOG_INFINITY));
}

fn fog_impl_span_if(holds: bool, enter: f32, leave: f32) -> fog_impl_span {
    return fog_impl_span(select(FOG_LARGEST, enter, holds), select(-FOG_LARGEST, leave, holds));
}

// Into the space where a shape of half size `h` fills [-1, 1]^3.
fn fog_impl_shrink(v: vec3f, h: vec3f) -> vec3f {
    return vec3f(v.x / h.x, v.y / h.y, v.z / h.z);
}

fn fog_impl_as_triple(v: vec3f) -> vec3f {
    return vec3f(v.x, v.y, v.z);
}

// origin + t * direction. In float, take the origin close to the shape.
struct fog_impl_path {
    origin: vec3f,
    direction: vec3f,
}

// Between two parallel faces. A line that runs along one counts as inside.
fn fog_impl_slab_span(x: f32, dx: f32) -> fog_impl_span {
    let moves = abs(dx) > 0.0;
    let ahead = select(1.0, -1.0, dx < 0.0);
    return fog_impl_span_if(moves || abs(x) <= 1.0, select(-FOG_LARGEST, (-ahead - x) / dx, moves),
                            select(FOG_LARGEST, (ahead - x) / dx, moves));
}

fn fog_impl_span_overlap(one: fog_impl_span, other: fog_impl_span) -> fog_impl_span {
    return fog_impl_span(max(one.enter, other.enter), min(one.leave, other.leave));
}

fn fog_impl_box_span(x: f32, y: f32, z: f32, dx: f32, dy: f32, dz: f32) -> fog_impl_span {
    return fog_impl_span_overlap(fog_impl_slab_span(x, dx),
                                 fog_impl_span_overlap(fog_impl_slab_span(y, dy),
                                                       fog_impl_slab_span(z, dz)));
}

// The t of the line's closest point to the centre.
fn fog_impl_closest_approach(x: f32, y: f32, z: f32, dx: f32, dy: f32, dz: f32) -> f32 {
    let speed2 = dx * dx + dy * dy + dz * dz;
    return select(0.0, -(x * dx + y * dy + z * dz) / speed2, speed2 > 0.0);
}

fn fog_impl_ellipsoid_span(x: f32, y: f32, z: f32, dx: f32, dy: f32, dz: f32) -> fog_impl_span {
    let middle = fog_impl_closest_approach(x, y, z, dx, dy, dz);
    let px = middle * dx + x;
    let py = middle * dy + y;
    let pz = middle * dz + z;
    let room = 1.0 - (px * px + py * py + pz * pz);
    let speed2 = dx * dx + dy * dy + dz * dz;
    let reach = select(FOG_LARGEST, sqrt(max(room, 0.0) / speed2), speed2 > 0.0);
    return fog_impl_span_if(room >= 0.0, middle - reach, middle + reach);
}

fn fog_impl_cylinder_span(x: f32, y: f32, z: f32, dx: f32, dy: f32, dz: f32) -> fog_impl_span {
    return fog_impl_span_overlap(fog_impl_slab_span(y, dy),
                                 fog_impl_ellipsoid_span(x, 0.0, z, dx, 0.0, dz));
}

// Inside the double cone, x^2 + z^2 - radius^2 = a t^2 + 2 b t + c <= 0, with radius = (1 - y) / 2.
// The discriminant is written by Lagrange's identity, in which the squares of large terms never
// meet, and each root in the form that does not cancel. A line no flatter than the slant (a <= 0)
// crosses the lower cone once: inward if it descends, and outward if it climbs.
fn fog_impl_cone_span(x: f32, y: f32, z: f32, dx: f32, dy: f32, dz: f32) -> fog_impl_span {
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
    // A line along the slant, or one that stands still, may keep c for ever.
    let keeps_c = abs(a) + abs(b) <= 0.0;
    let margin = select(select(discriminant, 0.0, is_steep), -c, keeps_c);
    return fog_impl_span_overlap(fog_impl_slab_span(y, dy),
                                 fog_impl_span_if(margin >= 0.0,
                                                  select(enter, -FOG_LARGEST, keeps_c),
                                                  select(leave, FOG_LARGEST, keeps_c)));
}

// The part of the whole line that is in the shape.
fn fog_impl_wide_shape_span(shape: i32, path: fog_impl_path) -> fog_impl_span {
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
}

// The part of `bounds` that is in a shape, for a ray that has come `skipped` to `origin`.
fn fog_impl_shape_span(shape: i32, size: vec3f, origin: vec3f, direction: vec3f, skipped: f32,
                       bounds: fog_impl_span) -> fog_impl_span {
    if !fog_impl_shape_is_bounded(shape, size) {
        return fog_impl_span_if(shape == FOG_SHAPE_WORLD, bounds.enter, bounds.leave);
    }
    let h = fog_impl_half_size(size);
    let path = fog_impl_path(fog_impl_as_triple(fog_impl_shrink(origin, h)),
                             fog_impl_as_triple(fog_impl_shrink(direction, h)));
    let near_by = fog_impl_wide_shape_span(shape, path);
    let whole = fog_impl_span(skipped + near_by.enter, skipped + near_by.leave);
    return fog_impl_span_overlap(whole, bounds);
}

// The stretch of a ray that lies in a shape, as distances from the ray's origin. `chord_length` is
// computed apart, as a short chord far away is lost in `leave - enter`. A miss is all zero.
struct fog_chord {
    enter: f32,
    leave: f32,
    chord_length: f32,
}

fn fog_impl_chord_distance(t: f32) -> f32 {
    return select(t, FOG_INFINITY, t > 1e38);
}

fn fog_impl_interval_chord(span: fog_impl_span) -> fog_chord {
    var chord: fog_chord = fog_chord(0.0, 0.0, 0.0);
    if span.enter < span.leave {
        chord.enter = fog_impl_chord_distance(span.enter);
        chord.leave = fog_impl_chord_distance(span.leave);
        chord.chord_length = fog_impl_chord_distance(span.leave - span.enter);
    }
    return chord;
}

// The part of a ray that lies in a shape. The ray may start inside. For uniform fog with a hard
// edge, the optical depth is density * chord_length.
fn fog_shape_chord(shape: i32, size: vec3f, ray: fog_ray) -> fog_chord {
    let origin = ray.origin;
    let approach = fog_impl_approach_of(origin, origin, size, ray.direction);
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
fn fog_impl_phase_lobe(anisotropy: f32, turn: f32) -> f32 {
    let g = min(abs(anisotropy), 0.9999);
    let slack = 1.0 - g;
    let bracket = slack * slack + 2.0 * g * turn;
    return 0.07957747154594767 * slack * (1.0 + g) / (bracket * sqrt(bracket));
}

fn fog_henyey_greenstein(anisotropy: f32, cosine: f32) -> f32 {
    let toward = select(cosine, -cosine, anisotropy < 0.0);
    return fog_impl_phase_lobe(anisotropy, 1.0 - clamp(toward, -1.0, 1.0));
}

// Rayleigh's phase function, for the cosine between the view ray and the way to the light:
//
//     3 (1 + cosine^2) / (16 pi)
fn fog_rayleigh(cosine: f32) -> f32 {
    return 0.05968310365946075 * (1.0 + min(cosine * cosine, 1.0));
}

fn fog_impl_layer_depth(layer: fog_layer, height: f32, slope: f32, start: f32,
                        ray_length: f32) -> f32 {
    return min(fog_impl_layer_optical_depth(layer, height, slope, start, ray_length), 1e30);
}

fn fog_impl_layers_depth(layers: fog_layer, height: f32, slope: f32, ray_length: f32) -> f32 {
    return fog_impl_layer_depth(layers, height, slope, 0.0, ray_length);
}

// The integral of extinction * transmittance to the eye * transmittance to the sun, along a ray
// through any layered fog. `first_shadow` and `last_shadow` are the optical depths toward the sun
// from the ray's two ends. The whole path's optical depth is linear in the ray's own,
//
//     path = first_shadow + (1 - slope / sun_slope) * optical depth so far
//
// so the integral is one of a decaying exponential, taken from the better lit end.
fn fog_impl_sun_in_scatter(optical_depth: f32, first_shadow: f32, last_shadow: f32, slope: f32,
                           sun_slope: f32) -> f32 {
    let rate = abs(sun_slope - slope) / abs(sun_slope);
    let lit = fog_impl_exp(-min(first_shadow, optical_depth + last_shadow));
    let reach = fog_impl_decay_length(rate, min(optical_depth, FOG_LARGEST));
    let gets_in = abs(sun_slope) > 0.0 && first_shadow <= FOG_LARGEST;
    let arrives = gets_in && lit > 0.0;
    return select(0.0, lit * reach, arrives);
}

// fog_sun_in_scatter for the part of the ray beyond `start`.
fn fog_layers_sun_in_scatter(layers: fog_layer, height: f32, slope: f32, start: f32,
                             ray_length: f32, sun_slope: f32) -> f32 {
    let bounds = fog_impl_ray_bounds(start, ray_length);
    let first = height + slope * bounds.enter;
    let reach = max(bounds.leave - bounds.enter, 0.0);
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
fn fog_sun_in_scatter(layer: fog_layer, height: f32, slope: f32, ray_length: f32,
                      sun_slope: f32) -> f32 {
    return fog_layers_sun_in_scatter(layer, height, slope, 0.0, ray_length, sun_slope);
}

// One channel of a segment, after a uniform step.
fn fog_impl_march_transmittance(before: f32, extinction: f32, reach: f32) -> f32 {
    return before * fog_impl_exp(-max(extinction, 0.0) * reach);
}

// The light out of the near end of a uniform step that gives off `source` per unit length:
//
//     source * (1 - exp(-extinction * step_length)) / extinction
//
// Unlike source * step_length, steps of any size add up to the same light.
fn fog_impl_step_in_scatter(extinction: f32, source: f32, step_length: f32) -> f32 {
    let reach = clamp(step_length, 0.0, FOG_LARGEST);
    return min(source * fog_impl_decay_length(max(extinction, 0.0), reach), FOG_LARGEST);
}

fn fog_impl_march_in_scatter(before: f32, through: f32, extinction: f32, source: f32,
                             reach: f32) -> f32 {
    let added = fog_impl_step_in_scatter(extinction, source, reach);
    return before + through * added;
}

// Extends a segment by one uniform step of a ray march, front to back. `source` is the light given
// off per unit length. Uniform fog gives the same result at any step count.
fn fog_march_step(so_far: fog_segment, extinction: vec3f, source: vec3f,
                  step_length: f32) -> fog_segment {
    let reach = fog_impl_ray_bounds(0.0, step_length).leave;
    let through = so_far.transmittance;
    let seen = so_far.in_scatter;
    return fog_segment(vec3f(fog_impl_march_transmittance(through.r, extinction.r, reach),
                             fog_impl_march_transmittance(through.g, extinction.g, reach),
                             fog_impl_march_transmittance(through.b, extinction.b, reach)),
                       vec3f(fog_impl_march_in_scatter(seen.r, through.r, extinction.r, source.r,
                                                       reach),
                             fog_impl_march_in_scatter(seen.g, through.g, extinction.g, source.g,
                                                       reach),
                             fog_impl_march_in_scatter(seen.b, through.b, extinction.b, source.b,
                                                       reach)));
}
