// fogmath 1.1.0 for Godot 4. SPDX-License-Identifier: MIT
//
// Include it right after shader_type. Parameters and locals start with an underscore, so that
// none can meet a uniform of yours.
// Names that start with fog_impl_ are private. The manual's page is docs/shaders.md.
//
// `fogmath shader` writes this file from the C headers, so do not edit it. It can also write
// only the functions that you use.
#ifndef FOGMATH_GDSHADERINC
#define FOGMATH_GDSHADERINC

// Stands for infinity, as the length of a ray to the sky or a far plane. A true one works too.
const float FOG_INFINITY = 1e19;

// The largest length that counts as finite.
const float FOG_LARGEST = 1e18;

// -------------------------------------------------------------------------------------------------
// Fog that depends on distance alone.

// exp(x), held below 1e20 so that its product with a length cannot overflow.
float fog_impl_exp(float _x) {
    return exp(min(_x, 46.0));
}

// The share of light that passes an optical depth: exp(-optical_depth).
float fog_transmittance(float _optical_depth) {
    return fog_impl_exp(-max(_optical_depth, 0.0));
}

// exp(x) - 1. Near 0 the subtraction would cancel, so Taylor's series takes over. What the series
// leaves out is below 5e-8 of the result, which is why the change shows no seam.
float fog_impl_expm1(float _x) {
    float _t = clamp(_x, -0.25, 0.25);
    float _tail = 1.0 / 6.0 + _t * (1.0 / 24.0 + _t * (1.0 / 120.0 + _t * (1.0 / 720.0)));
    return abs(_x) < 0.25 ? _t * (1.0 + _t * (0.5 + _t * _tail)) : fog_impl_exp(_x) - 1.0;
}

// 1 - transmittance, without the cancellation that thin fog would cause.
float fog_opacity(float _optical_depth) {
    return abs(fog_impl_expm1(-max(_optical_depth, 0.0)));
}

// How transmittance falls with distance alone. With d = max(distance - start, 0) and
// t = clamp(d / (end - start), 0, 1), it is the value below. An unknown value gives no fog.
const int FOG_LAW_EXP = 0; // exp(-density * d)
const int FOG_LAW_EXP2 = 1; // exp(-(density * d)^2): squared, not base 2
const int FOG_LAW_LINEAR = 2; // 1 - t
const int FOG_LAW_SMOOTHSTEP = 3; // 1 - t^2 (3 - 2t)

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
fog_fade fog_fade_exp(float _density) {
    return fog_fade(_density, 0.0, 0.0, 1.0, FOG_LAW_EXP);
}

fog_fade fog_fade_exp2(float _density) {
    return fog_fade(_density, 0.0, 0.0, 1.0, FOG_LAW_EXP2);
}

fog_fade fog_fade_linear(float _start, float _end) {
    return fog_fade(0.0, _start, _end, 1.0, FOG_LAW_LINEAR);
}

fog_fade fog_fade_smoothstep(float _start, float _end) {
    return fog_fade(0.0, _start, _end, 1.0, FOG_LAW_SMOOTHSTEP);
}

// Rises from 0 at `start` to 1 at `end`. If `end` is not beyond `start`, it steps at `start`.
float fog_impl_linear_law_opacity(float _start, float _end, float _ray_length) {
    float _reach = max(_ray_length, 0.0);
    float _passed = min((_reach - _start) / (_end - _start), 1.0);
    float _beyond_start = _reach < _end ? _passed : 1.0;
    return _start < _reach ? _beyond_start : 0.0;
}

// Falls from 1 at `start` to 0 at `end`, and is measured back from `end` to stay accurate there.
float fog_impl_linear_law_transmittance(float _start, float _end, float _ray_length) {
    float _reach = max(_ray_length, 0.0);
    float _remaining = min((_end - _reach) / (_end - _start), 1.0);
    float _beyond_start = _reach < _end ? _remaining : 0.0;
    return _start < _reach ? _beyond_start : 1.0;
}

// The smoothstep curve on [0, 1]. It is symmetric, so it serves opacity and transmittance alike.
float fog_impl_smooth_curve(float _t) {
    return min(_t * (3.0 - 2.0 * _t) * _t, 1.0);
}

// Optical depth of uniform fog that begins at `start`. No density means no fog, however far.
float fog_impl_exp_law_depth(float _density, float _start, float _ray_length) {
    float _entry = max(_start, 0.0);
    bool _has_fog = _density > 0.0 && _entry < _ray_length;
    return _has_fog ? _density * (_ray_length - _entry) : 0.0;
}

// The opacity of an optical depth a * b. In thin fog it is that product, so it is not rounded.
float fog_impl_product_opacity(float _a, float _b) {
    return abs(fog_impl_expm1(-_a * (_b + 0.0)));
}

// The law's own transmittance or opacity, before max_opacity limits it.
float fog_impl_law_value(fog_fade _fade, bool _as_opacity, float _ray_length) {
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
}

// Raises a transmittance to the least that `max_opacity` allows.
float fog_impl_limit_transmittance(float _transmittance, float _max_opacity) {
    return max(_transmittance, 1.0 - clamp(_max_opacity, 0.0, 1.0));
}

// Transmittance of distance fog. Give it the true length of the ray, not view depth, or the fog
// will swim as the camera turns.
float fog_fade_transmittance(fog_fade _fade, float _ray_length) {
    return fog_impl_limit_transmittance(fog_impl_law_value(_fade, false, _ray_length),
                                        _fade.max_opacity);
}

// 1 - fog_fade_transmittance, accurate in thin fog too.
float fog_fade_opacity(fog_fade _fade, float _ray_length) {
    return min(fog_impl_law_value(_fade, true, _ray_length), clamp(_fade.max_opacity, 0.0, 1.0));
}

// -------------------------------------------------------------------------------------------------
// Height fog. A ray starts at `height`, rises `slope` per unit length (the up component of its unit
// direction) and runs for `ray_length`, which is FOG_INFINITY for the sky.

// How a layer's extinction varies with height. With x = falloff * (base - height), it is the
// layer's density times the factor below. An unknown value gives no fog.
const int FOG_PROFILE_EXPONENTIAL = 0; // exp(x): falloff 0 is uniform fog, negative thickens upward
const int FOG_PROFILE_CAPPED = 1; // min(1, exp(x)): constant below the base
const int FOG_PROFILE_RAMP = 2; // clamp(x, 0, 1): clear above the base, full 1/falloff below it

// A layer of height fog. `density` and `falloff` are in 1/length, and `base` is a height.
struct fog_layer {
    float density;
    float falloff;
    float base;
    int profile;
};

// x itself, rounded here: a compiler cannot regroup a sum across the min.
float fog_impl_keep(float _x) {
    return min(_x, 1e38);
}

// The first 12 bits of x. The product of two such numbers is exact.
float fog_impl_high_part(float _x) {
    return intBitsToFloat(floatBitsToInt(_x) & -4096);
}

// base - (height + slope * t). Where a long ray just reaches the fog these terms cancel, so the
// difference and the product are each split into a large part and what that leaves out.
float fog_impl_gap(float _base, float _height, float _slope, float _t) {
    float _below = fog_impl_keep(_base - _height);
    float _shift = fog_impl_keep(_below - _base);
    float _below_low =
        fog_impl_keep(_base - fog_impl_keep(_below - _shift)) - fog_impl_keep(_height + _shift);

    float _slope_high = fog_impl_high_part(_slope);
    float _t_high = fog_impl_high_part(_t);
    float _rise_low =
        _slope_high * fog_impl_keep(_t - _t_high) + fog_impl_keep(_slope - _slope_high) * _t;
    return fog_impl_keep(_below - _slope_high * _t_high) + fog_impl_keep(_below_low - _rise_low);
}

// Extinction at a height, for each profile.
float fog_impl_exponential_extinction(float _density, float _falloff, float _base, float _height) {
    float _extinction = _density * fog_impl_exp(_falloff * fog_impl_gap(_base, _height, 0.0, 0.0));
    return _density > 0.0 ? _extinction : 0.0;
}

float fog_impl_capped_extinction(float _density, float _falloff, float _base, float _height) {
    float _uncapped = fog_impl_exponential_extinction(_density, _falloff, _base, _height);
    return min(_uncapped, max(_density, 0.0));
}

float fog_impl_ramp_extinction(float _density, float _falloff, float _base, float _height) {
    return max(_density, 0.0) * clamp(_falloff * (_base - _height), 0.0, 1.0);
}

// Extinction at a height, in 1/length.
float fog_extinction(fog_layer _layer, float _height) {
    float _density = _layer.density;
    float _falloff = _layer.falloff;
    float _base = _layer.base;
    if (_layer.profile == FOG_PROFILE_EXPONENTIAL) {
        return fog_impl_exponential_extinction(_density, _falloff, _base, _height);
    }
    if (_layer.profile == FOG_PROFILE_CAPPED) {
        return fog_impl_capped_extinction(_density, _falloff, _base, _height);
    }
    if (_layer.profile == FOG_PROFILE_RAMP) {
        return fog_impl_ramp_extinction(_density, _falloff, _base, _height);
    }
    return 0.0;
}

// The integral of exp(-rate * t) over [0, span], for rate >= 0:
//
//     (1 - exp(-rate * span)) / rate
//
// expm1 keeps it accurate down to where it equals `span` to the last bit, so there is no seam.
float fog_impl_decay_length(float _rate, float _span) {
    float _decay = _rate * _span;
    return _decay > 1.0 / 1e20 ? -fog_impl_expm1(-_decay) / _rate : _span;
}

// An infinite ray whose fog never thins out has infinite optical depth, however thin the fog is.
float fog_impl_sky_limit(float _optical_depth, bool _has_fog, float _thinning, float _ray_length) {
    bool _is_endless = _ray_length > FOG_LARGEST && _thinning <= 0.0;
    return _has_fog ? (_is_endless ? FOG_INFINITY : _optical_depth) : 0.0;
}

// The exponential profile, integrated from the ray's denser end:
//
//     optical depth = extinction there * decay_length(|falloff * slope|, span)
//
// From that end the integrand only decays, so a high camera never multiplies 0 by infinity.
float fog_impl_exponential_optical_depth(float _density, float _falloff, float _base, float _height,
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
}

// How much of `span` passes before a gap that shrinks at `rate` >= 0 has closed.
float fog_impl_closing_length(float _gap, float _rate, float _span) {
    float _open_length = _gap < _rate * _span ? _gap / _rate : _span;
    return _gap > 0.0 ? _open_length : 0.0;
}

// The capped profile, from the denser end: a stretch at full density, then exponential decay.
float fog_impl_capped_optical_depth(float _density, float _falloff, float _base, float _height,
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
}

// The ramp profile, from the denser end: a stretch at full density, then a trapezoid.
float fog_impl_ramp_optical_depth(float _density, float _falloff, float _base, float _height,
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
}

float fog_impl_layer_optical_depth(fog_layer _layer, float _height, float _slope, float _start,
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
}

// The integral of a layer's extinction along a ray, and the light that passes it.
float fog_optical_depth(fog_layer _layer, float _height, float _slope, float _ray_length) {
    return fog_impl_layer_optical_depth(_layer, _height, _slope, 0.0, _ray_length);
}

float fog_ray_transmittance(fog_layer _layer, float _height, float _slope, float _ray_length) {
    return fog_transmittance(fog_impl_layer_optical_depth(_layer, _height, _slope, 0.0,
                                                          _ray_length));
}

// The same for the part of the ray beyond `start`. Where C takes an array of layers, these take
// one: add optical depths for more.
float fog_layers_optical_depth(fog_layer _layers, float _height, float _slope, float _start,
                               float _ray_length) {
    return fog_impl_layer_optical_depth(_layers, _height, _slope, _start, _ray_length);
}

float fog_layers_transmittance(fog_layer _layers, float _height, float _slope, float _start,
                               float _ray_length) {
    return fog_transmittance(fog_layers_optical_depth(_layers, _height, _slope, _start,
                                                      _ray_length));
}

// A fade in series with layers of a given transmittance. max_opacity limits the two together.
float fog_impl_combined_transmittance(fog_fade _fade, float _of_layers, float _ray_length) {
    float _both = fog_impl_law_value(_fade, false, _ray_length) * _of_layers;
    return fog_impl_limit_transmittance(_both, _fade.max_opacity);
}

// Distance fog and a layer together. The fade's start and maximum opacity apply to both.
float fog_combined_transmittance(fog_fade _fade, fog_layer _layers, float _height, float _slope,
                                 float _ray_length) {
    float _of_layers = fog_transmittance(fog_layers_optical_depth(_layers, _height, _slope,
                                                                  _fade.start, _ray_length));
    return fog_impl_combined_transmittance(_fade, _of_layers, _ray_length);
}

// Exponential height fog for the least arithmetic, to 5e-4. Give the sky a ray_length of 1e30.
float fog_lite_transmittance(float _density, float _falloff, float _base, float _height,
                             float _slope, float _ray_length) {
    float _reach = clamp(_ray_length, 0.0, 1e30);
    float _below = _base - _height;
    float _rise = _slope * _reach;
    float _peak = clamp(max(_falloff * _below, _falloff * (_below - _rise)), -55.0, 80.0);
    float _decay = abs(_falloff * _rise);
    float _mean = max(1.0 - 0.5 * _decay, (1.0 - exp(-_decay)) / max(_decay, 0.01));
    return exp(-max(_density * _reach, 0.0) * _mean * exp(_peak));
}

// -------------------------------------------------------------------------------------------------
// Depth buffers. What one holds is not a distance, nor even view depth.

// What a depth image holds, for view depth z and planes n and f. An unknown value reads as linear.
const int FOG_DEPTH_ENCODING_LINEAR = 0; // z itself
const int FOG_DEPTH_ENCODING_RADIAL = 1; // the distance along the pixel's ray
const int FOG_DEPTH_ENCODING_STANDARD = 2; // perspective, 0 at n and 1 at f
const int FOG_DEPTH_ENCODING_REVERSED = 3; // perspective, 1 at n and 0 at f
const int FOG_DEPTH_ENCODING_NDC = 4; // perspective, -1 at n and 1 at f
const int FOG_DEPTH_ENCODING_ORTHOGRAPHIC = 5; // (z - n) / (f - n)
const int FOG_DEPTH_ENCODING_ORTHOGRAPHIC_REVERSED = 6; // (f - z) / (f - n)
const int FOG_DEPTH_ENCODING_LOG = 7; // log(1 + z) / log(1 + f)
const int FOG_DEPTH_ENCODING_LOG_RATIO = 8; // log(z / n) / log(f / n)
const int FOG_DEPTH_ENCODING_LOG_OFFSET = 9; // log(1 + z - n) / log(1 + f - n)

// A depth encoding and its planes. `far_plane` may be infinite for the first five encodings.
struct fog_depth_range {
    float near_plane;
    float far_plane;
    int encoding;
};

bool fog_impl_needs_positive_near(int _encoding) {
    return _encoding == FOG_DEPTH_ENCODING_STANDARD || _encoding == FOG_DEPTH_ENCODING_REVERSED ||
           _encoding == FOG_DEPTH_ENCODING_NDC || _encoding == FOG_DEPTH_ENCODING_LOG_RATIO;
}

bool fog_impl_needs_finite_far(int _encoding) {
    return _encoding >= FOG_DEPTH_ENCODING_ORTHOGRAPHIC &&
           _encoding <= FOG_DEPTH_ENCODING_LOG_OFFSET;
}

// log(1 + x) for x >= 0. A GPU's log has only an absolute bound near 1, so there this sums the
// series of 2 atanh(s), with s = x / (2 + x).
float fog_impl_log1p(float _x) {
    float _s = _x / (2.0 + _x);
    float _q = _s * _s;
    float _tail = 1.0 / 5.0 + _q * (1.0 / 7.0 + _q * (1.0 / 9.0 + _q * (1.0 / 11.0)));
    return _x < 0.75 ? 2.0 * _s * (1.0 + _q * (1.0 / 3.0 + _q * _tail)) : log(1.0 + _x);
}

struct fog_impl_planes {
    float near_plane;
    float far_plane;
    float log_span;
    float log_span_low;
    int encoding;
};

// Planes that fog_depth_range_validate would refuse are moved to the nearest that work.
fog_impl_planes fog_impl_prepare_planes(fog_depth_range _range) {
    int _encoding = _range.encoding;
    float _tiny = 1.0 / 1e37;
    float _huge = 0.25 * 1e38;
    float _lowest = fog_impl_needs_positive_near(_encoding) ? _tiny : -_huge;
    float _near_plane =
        _encoding == FOG_DEPTH_ENCODING_LOG ? 0.0 : clamp(_range.near_plane, _lowest, _huge);
    float _far_plane = _range.far_plane > _near_plane ? _range.far_plane : _near_plane;
    if (fog_impl_needs_finite_far(_encoding) && _far_plane > _huge) {
        _far_plane = _huge;
    }

    // One Newton step finds what rounding took from the logarithm.
    float _log_span = 0.0;
    float _log_span_low = 0.0;
    if (_encoding == FOG_DEPTH_ENCODING_LOG_RATIO) {
        float _span = _far_plane - _near_plane;
        float _rough = fog_impl_log1p(clamp(_span / _near_plane, 0.0, _huge));
        float _missed =
            -_near_plane * fog_impl_expm1(_rough) + _span + (_far_plane - _span - _near_plane);
        float _newton = clamp(_missed / _far_plane, -1.0, 1.0);
        _log_span = _rough + _newton;
        _log_span_low = _rough - _log_span + _newton;
    } else if (_encoding == FOG_DEPTH_ENCODING_LOG || _encoding == FOG_DEPTH_ENCODING_LOG_OFFSET) {
        float _span = _far_plane - _near_plane;
        _log_span = fog_impl_log1p(_span);
        _log_span_low = (_span - fog_impl_expm1(_log_span)) / (1.0 + _span);
    }

    fog_impl_planes _planes;
    _planes.near_plane = _near_plane;
    _planes.far_plane = _far_plane;
    _planes.log_span = _log_span;
    _planes.log_span_low = _log_span_low;
    _planes.encoding = _encoding;
    return _planes;
}

// A perspective buffer interpolates 1 / view depth between the planes. Written as a sum of
// non-negative terms, that has no cancellation and allows an infinite far plane.
float fog_impl_standard_view_depth(float _near_plane, float _far_plane, float _stored) {
    float _t = max(_stored, 0.0);
    float _nearness = _t * (_near_plane / _far_plane) + (1.0 - _t);
    return _stored < 1.0 ? _near_plane / _nearness : _far_plane;
}

float fog_impl_reversed_view_depth(float _near_plane, float _far_plane, float _stored) {
    float _t = min(_stored, 1.0);
    float _nearness = (1.0 - _t) * (_near_plane / _far_plane) + _t;
    return _stored > 0.0 ? _near_plane / _nearness : _far_plane;
}

float fog_impl_ndc_view_depth(float _near_plane, float _far_plane, float _stored) {
    float _t = max(_stored, -1.0);
    float _nearness = (1.0 + _t) * (_near_plane / _far_plane) + (1.0 - _t);
    float _view_depth = 2.0 * _near_plane / _nearness;
    return _stored < 1.0 ? _view_depth : _far_plane;
}

// An orthographic buffer is linear in view depth. Swap the planes for the reversed form.
float fog_impl_orthographic_view_depth(float _plane_at_0, float _plane_at_1, float _stored) {
    return mix(_plane_at_0, _plane_at_1, clamp(_stored, 0.0, 1.0));
}

// offset + (1 + far_plane - offset)^stored - 1. The logarithm of that power's base is given as
// log_span + log_span_low, because the exponential magnifies its rounding error.
float fog_impl_log_view_depth(float _offset, float _far_plane, float _log_span, float _log_span_low,
                              float _stored) {
    float _growth = fog_impl_expm1(clamp(_stored, 0.0, 1.0) * (_log_span + _log_span_low));
    return _stored < 1.0 ? min(_offset + _growth, _far_plane) : _far_plane;
}

// near_plane * (far_plane / near_plane)^stored, with the logarithm given in the same way.
float fog_impl_log_ratio_view_depth(float _near_plane, float _far_plane, float _log_span,
                                    float _log_span_low, float _stored) {
    float _ratio = fog_impl_exp(clamp(_stored, 0.0, 1.0) * (_log_span + _log_span_low));
    float _view_depth = min(_near_plane * _ratio, _far_plane);
    return _stored < 1.0 ? _view_depth : _far_plane;
}

float fog_impl_view_depth(fog_impl_planes _planes, float _stored) {
    float _near_plane = _planes.near_plane;
    float _far_plane = _planes.far_plane;
    if (_planes.encoding == FOG_DEPTH_ENCODING_STANDARD) {
        return fog_impl_standard_view_depth(_near_plane, _far_plane, _stored);
    }
    if (_planes.encoding == FOG_DEPTH_ENCODING_REVERSED) {
        return fog_impl_reversed_view_depth(_near_plane, _far_plane, _stored);
    }
    if (_planes.encoding == FOG_DEPTH_ENCODING_NDC) {
        return fog_impl_ndc_view_depth(_near_plane, _far_plane, _stored);
    }
    if (_planes.encoding == FOG_DEPTH_ENCODING_ORTHOGRAPHIC) {
        return fog_impl_orthographic_view_depth(_near_plane, _far_plane, _stored);
    }
    if (_planes.encoding == FOG_DEPTH_ENCODING_ORTHOGRAPHIC_REVERSED) {
        return fog_impl_orthographic_view_depth(_far_plane, _near_plane, _stored);
    }
    if (_planes.encoding == FOG_DEPTH_ENCODING_LOG ||
        _planes.encoding == FOG_DEPTH_ENCODING_LOG_OFFSET) {
        return fog_impl_log_view_depth(_near_plane, _far_plane, _planes.log_span,
                                       _planes.log_span_low, _stored);
    }
    if (_planes.encoding == FOG_DEPTH_ENCODING_LOG_RATIO) {
        return fog_impl_log_ratio_view_depth(_near_plane, _far_plane, _planes.log_span,
                                             _planes.log_span_low, _stored);
    }
    return _stored;
}

// The distance along the view axis that a stored depth stands for.
float fog_view_depth(fog_depth_range _range, float _stored) {
    fog_impl_planes _planes = fog_impl_prepare_planes(_range);
    return fog_impl_view_depth(_planes, _stored);
}

// Gives `stored` between the planes, and the planes' own stored values at or beyond them.
float fog_impl_between_planes(float _near_plane, float _far_plane, float _at_near, float _at_far,
                              float _view_depth, float _stored) {
    float _inside = _view_depth < _far_plane ? clamp(_stored, 0.0, 1.0) : _at_far;
    return _near_plane < _view_depth ? _inside : _at_near;
}

// The inverses subtract a plane from the view depth first, which is exact close to that plane.
float fog_impl_standard_stored_depth(float _near_plane, float _far_plane, float _view_depth) {
    float _at_infinity = _far_plane > FOG_LARGEST ? 1.0 : _far_plane / (_far_plane - _near_plane);
    float _stored = (_view_depth - _near_plane) / _view_depth * _at_infinity;
    return fog_impl_between_planes(_near_plane, _far_plane, 0.0, 1.0, _view_depth, _stored);
}

float fog_impl_reversed_stored_depth(float _near_plane, float _far_plane, float _view_depth) {
    float _remaining =
        _far_plane > FOG_LARGEST ? 1.0 : (_far_plane - _view_depth) / (_far_plane - _near_plane);
    float _stored = _near_plane / _view_depth * _remaining;
    return fog_impl_between_planes(_near_plane, _far_plane, 1.0, 0.0, _view_depth, _stored);
}

float fog_impl_ndc_stored_depth(float _near_plane, float _far_plane, float _view_depth) {
    float _standard = fog_impl_standard_stored_depth(_near_plane, _far_plane, _view_depth);
    return 2.0 * _standard - 1.0;
}

float fog_impl_orthographic_stored_depth(float _plane_at_0, float _plane_at_1, float _view_depth) {
    return clamp((_view_depth - _plane_at_0) / (_plane_at_1 - _plane_at_0), 0.0, 1.0);
}

// log(1 + (view_depth - offset) / unit) / log_span: all three logarithmic forms.
float fog_impl_log_stored_depth(float _offset, float _unit, float _far_plane, float _log_span,
                                float _log_span_low, float _view_depth) {
    float _logarithm = fog_impl_log1p(max(_view_depth - _offset, 0.0) / _unit);
    float _stored = _logarithm / (_log_span - -_log_span_low);
    return fog_impl_between_planes(_offset, _far_plane, 0.0, 1.0, _view_depth, _stored);
}

float fog_impl_stored_depth(fog_impl_planes _planes, float _view_depth) {
    float _near_plane = _planes.near_plane;
    float _far_plane = _planes.far_plane;
    if (_planes.encoding == FOG_DEPTH_ENCODING_STANDARD) {
        return fog_impl_standard_stored_depth(_near_plane, _far_plane, _view_depth);
    }
    if (_planes.encoding == FOG_DEPTH_ENCODING_REVERSED) {
        return fog_impl_reversed_stored_depth(_near_plane, _far_plane, _view_depth);
    }
    if (_planes.encoding == FOG_DEPTH_ENCODING_NDC) {
        return fog_impl_ndc_stored_depth(_near_plane, _far_plane, _view_depth);
    }
    if (_planes.encoding == FOG_DEPTH_ENCODING_ORTHOGRAPHIC) {
        return fog_impl_orthographic_stored_depth(_near_plane, _far_plane, _view_depth);
    }
    if (_planes.encoding == FOG_DEPTH_ENCODING_ORTHOGRAPHIC_REVERSED) {
        return fog_impl_orthographic_stored_depth(_far_plane, _near_plane, _view_depth);
    }
    if (_planes.encoding == FOG_DEPTH_ENCODING_LOG ||
        _planes.encoding == FOG_DEPTH_ENCODING_LOG_OFFSET) {
        return fog_impl_log_stored_depth(_near_plane, 1.0, _far_plane, _planes.log_span,
                                         _planes.log_span_low, _view_depth);
    }
    if (_planes.encoding == FOG_DEPTH_ENCODING_LOG_RATIO) {
        return fog_impl_log_stored_depth(_near_plane, _near_plane, _far_plane, _planes.log_span,
                                         _planes.log_span_low, _view_depth);
    }
    return _view_depth;
}

// The inverse of fog_view_depth.
float fog_stored_depth(fog_depth_range _range, float _view_depth) {
    fog_impl_planes _planes = fog_impl_prepare_planes(_range);
    return fog_impl_stored_depth(_planes, _view_depth);
}

// The true distance to a point at `view_depth`, on the ray that moves sideways by tan_x and tan_y
// for each unit of view depth.
float fog_radial_distance(float _view_depth, float _tan_x, float _tan_y) {
    float _squared = _tan_x * _tan_x + (_tan_y * _tan_y + 1.0);
    return max(_view_depth * sqrt(_squared), 0.0);
}

// -------------------------------------------------------------------------------------------------
// From a pixel and its depth to a ray in the world.

// The clip space that a projection matrix maps to.
const int FOG_CLIP_OPENGL = 0; // depth -1..1, Y up
// depth 0..1, Y up, also Metal, WebGPU, and OpenGL with glClipControl
const int FOG_CLIP_DIRECT3D = 1;
const int FOG_CLIP_VULKAN = 2; // depth 0..1, Y down

// Where row 0 of an image is.
const int FOG_ORIGIN_TOP_LEFT = 0; // image files, Direct3D, Vulkan, Metal, WebGPU
const int FOG_ORIGIN_BOTTOM_LEFT = 1; // OpenGL's glReadPixels and gl_FragCoord

// A renderer's own matrices, inverted. The projection may be off-centre, jittered, oblique,
// orthographic, reversed or infinite, and of either handedness. `origin` is where v is 0.
struct fog_camera {
    mat4 inverse_view;
    mat4 inverse_projection;
    int clip;
    int origin;
};

// The pixel's point in view space, before the division by w.
vec4 fog_impl_unproject(fog_camera _camera, float _u, float _v, float _stored) {
    bool _flips = (_camera.clip == FOG_CLIP_VULKAN) != (_camera.origin == FOG_ORIGIN_TOP_LEFT);
    float _y = _flips ? 1.0 - 2.0 * _v : 2.0 * _v - 1.0;
    float _depth = clamp(_stored, 0.0, 1.0);
    float _z = _camera.clip == FOG_CLIP_OPENGL ? 2.0 * _depth - 1.0 : _depth;
    return _camera.inverse_projection * vec4(2.0 * _u - 1.0, _y, _z, 1.0);
}

// How that point moves as the stored depth grows.
vec4 fog_impl_depth_step(fog_camera _camera) {
    return _camera.inverse_projection * vec4(0.0, 0.0, 1.0, 0.0);
}

// Depth moves z in an orthographic camera, and w in a perspective one. The other is 0, but for the
// rounding of the inverse.
bool fog_impl_is_orthographic(fog_camera _camera) {
    vec4 _growth = fog_impl_depth_step(_camera);
    return abs(_growth.w) < abs(_growth.z);
}

// 1 if an orthographic camera looks along +z, and -1 if along -z. It is taken to look toward the
// middle of its depth range, or toward greater depth if that middle is at the eye.
float fog_impl_facing(fog_camera _camera) {
    float _middle = fog_impl_unproject(_camera, 0.5, 0.5, 0.5).z;
    return sign(_middle != 0.0 ? _middle : fog_impl_depth_step(_camera).z);
}

// A ray from the camera to a surface. `direction` has unit length, and `view_depth` is the part of
// `ray_length` that lies along the view axis. Both lengths may be infinite.
struct fog_ray {
    vec3 origin;
    vec3 direction;
    float ray_length;
    float view_depth;
};

// The ray to the surface at (u, v), each from 0 to 1 across the image, where the depth buffer holds
// `stored`. On an infinite far plane its length is FOG_INFINITY, and its direction still holds.
fog_ray fog_camera_ray(fog_camera _camera, float _u, float _v, float _stored) {
    vec4 _seen = fog_impl_unproject(_camera, _u, _v, _stored);
    if (fog_impl_is_orthographic(_camera)) {
        float _facing = fog_impl_facing(_camera);
        vec3 _foot = (_camera.inverse_view * vec4(_seen.xy / _seen.w, 0.0, 1.0)).xyz;
        vec3 _axis = (_camera.inverse_view * vec4(0.0, 0.0, _facing, 0.0)).xyz;
        float _ahead = max(_facing * _seen.z / _seen.w, 0.0) * length(_axis);
        return fog_ray(_foot, normalize(_axis), _ahead, _ahead);
    }
    vec3 _eye = (_camera.inverse_view * vec4(0.0, 0.0, 0.0, 1.0)).xyz;
    vec3 _toward = (_camera.inverse_view * vec4(_seen.xyz, 0.0)).xyz;
    bool _is_finite = length(_toward) < _seen.w * FOG_LARGEST;
    float _ray_length = _is_finite ? length(_toward) / _seen.w : FOG_INFINITY;
    float _view_depth = _is_finite ? _ray_length * abs(normalize(_seen.xyz).z) : FOG_INFINITY;
    return fog_ray(_eye, normalize(_toward), _ray_length, _view_depth);
}

// What the depth buffer holds on the far plane.
float fog_impl_stored_far(fog_camera _camera) {
    vec4 _growth = fog_impl_depth_step(_camera);
    float _outward =
        fog_impl_is_orthographic(_camera) ? _growth.z * fog_impl_facing(_camera) : -_growth.w;
    return _outward < 0.0 ? 0.0 : 1.0;
}

// Whether the pixel lies on the far plane, as it does where nothing was drawn.
bool fog_camera_is_sky(fog_camera _camera, float _u, float _v, float _stored) {
    bool _is_far = fog_impl_stored_far(_camera) < 0.5 ? _stored <= 0.0 : _stored >= 1.0;
    return _is_far || fog_impl_unproject(_camera, _u, _v, _stored).w <= 0.0;
}

// Which length of a ray the fog sees. An unknown value reads as radial.
const int FOG_DISTANCE_RADIAL = 0; // the true length
const int FOG_DISTANCE_PLANAR = 1; // view depth
const int FOG_DISTANCE_HORIZONTAL = 2; // the part at right angles to the up axis

// The length of a ray by one of the FOG_DISTANCE_ measures. `up` need not have unit length.
float fog_ray_distance(fog_ray _ray, int _measure, vec3 _up) {
    if (_measure == FOG_DISTANCE_HORIZONTAL) {
        float _across = length(cross(_ray.direction, _up));
        return _across > 0.0 ? _across / length(_up) * _ray.ray_length : 0.0;
    }
    return _measure == FOG_DISTANCE_PLANAR ? _ray.view_depth : _ray.ray_length;
}

// What happens to pixels where nothing was drawn (see fog_camera_is_sky).
const int FOG_SKY_FOG = 0; // fogged along an infinite ray
const int FOG_SKY_CLEAR = 1; // left as they are
const int FOG_SKY_FAR = 2; // fogged as a surface on the far plane

// fog_camera_ray for a post pass: where the pixel is sky, the length is as `sky_rule` says.
fog_ray fog_pass_ray(fog_camera _camera, int _sky_rule, float _u, float _v, float _stored) {
    fog_ray _ray = fog_camera_ray(_camera, _u, _v, _stored);
    if (_sky_rule == FOG_SKY_FAR || !fog_camera_is_sky(_camera, _u, _v, _stored)) {
        return _ray;
    }
    float _reach = _sky_rule == FOG_SKY_CLEAR ? 0.0 : FOG_INFINITY;
    return fog_ray(_ray.origin, _ray.direction, _reach, _reach);
}

// fog_pass_ray from a distance along the view axis, or a view-space z of either sign, in place of
// the depth buffer's value. The sky is where that is 0, or within 0.1% of the far plane or beyond.
fog_ray fog_pass_ray_at_view_depth(fog_camera _camera, int _sky_rule, float _u, float _v,
                                   float _view_depth) {
    float _stored_far = fog_impl_stored_far(_camera);
    fog_ray _sky = fog_pass_ray(_camera, _sky_rule, _u, _v, _stored_far);
    vec4 _far_ = fog_impl_unproject(_camera, _u, _v, _stored_far);
    float _ahead = abs(_view_depth);
    if (_ahead == 0.0 || _ahead >= 1e10 || _ahead * _far_.w >= 0.999 * abs(_far_.z)) {
        return _sky;
    }
    vec3 _stride = fog_impl_is_orthographic(_camera) ? vec3(0.0, 0.0, 1.0) : _far_.xyz / _far_.z;
    float _stretch = length((_camera.inverse_view * vec4(_stride, 0.0)).xyz);
    return fog_ray(_sky.origin, _sky.direction, _ahead * _stretch, _ahead);
}

// -------------------------------------------------------------------------------------------------
// Putting fog over a surface. Every colour here is in linear light.

// What the fog along a stretch of a ray does to the light behind it:
//
//     seen = transmittance * behind + in_scatter
struct fog_segment {
    vec3 transmittance;
    vec3 in_scatter;
};

// Fog that fades what is behind it toward `color`.
fog_segment fog_segment_from_color(float _transmittance, vec3 _color) {
    float _t = clamp(_transmittance, 0.0, 1.0);
    float _opacity = 1.0 - _t;
    return fog_segment(vec3(_t, _t, _t),
                       vec3(_opacity * _color.r, _opacity * _color.g, _opacity * _color.b));
}

// Opaque fog hides even a surface whose colour has overflowed to infinity.
float fog_impl_blend_channel(float _surface, float _transmittance, float _in_scatter) {
    return _transmittance > 0.0 ? _transmittance * _surface + _in_scatter : _in_scatter;
}

vec3 fog_impl_blend(vec3 _behind, fog_segment _segment, float _share) {
    vec3 _t = _segment.transmittance;
    vec3 _light = _segment.in_scatter;
    return vec3(fog_impl_blend_channel(_behind.r, _t.r, _share * _light.r),
                fog_impl_blend_channel(_behind.g, _t.g, _share * _light.g),
                fog_impl_blend_channel(_behind.b, _t.b, _share * _light.b));
}

// Two stretches of one ray as one. `front` is nearer the eye.
fog_segment fog_segment_compose(fog_segment _front, fog_segment _back) {
    vec3 _light = fog_impl_blend(_back.in_scatter, _front, 1.0);
    return fog_segment(fog_impl_blend(_back.transmittance, _front, 0.0),
                       vec3(_light.r, _light.g, _light.b));
}

// How a surface will be drawn over what lies behind it. An unknown value reads as opaque.
const int FOG_SURFACE_OPAQUE = 0; // takes all of the in-scattered light
const int FOG_SURFACE_ALPHA = 1; // the same: the blend that follows scales it by alpha
const int FOG_SURFACE_PREMULTIPLIED = 2; // takes alpha times the in-scattered light
const int FOG_SURFACE_ADDITIVE = 3; // takes none: what lies behind already has it

// A surface's colour as seen through a segment, ready for its usual blend state. The scene behind
// it is fogged already, so it takes in-scatter only as far as it hides that scene.
vec3 fog_blend(int _surface, vec3 _color, float _alpha, fog_segment _segment) {
    float _share = _surface == FOG_SURFACE_PREMULTIPLIED ? clamp(_alpha, 0.0, 1.0) : 1.0;
    return fog_impl_blend(_color, _segment, _surface == FOG_SURFACE_ADDITIVE ? 0.0 : _share);
}

// -------------------------------------------------------------------------------------------------
// The sRGB curve. Input is clamped to [0, 1]. Encode once, last, and not if the target does.

// 1.055 p - 0.055 with p = linear^(1/2.4), arranged so that p = 1 gives exactly 1.
float fog_srgb_encode(float _linear_value) {
    float _x = clamp(_linear_value, 0.0, 1.0);
    float _power = pow(_x, 1.0 / 2.4);
    float _curve = 0.055 * (_power - 1.0) + _power;
    return _x < 0.0031308 ? 12.92 * _x : _curve;
}

// ((encoded + 0.055) / 1.055)^2.4, arranged in the same way. The constant is 0.055 / 1.055.
float fog_srgb_decode(float _encoded) {
    float _x = clamp(_encoded, 0.0, 1.0);
    float _lifted = 0.052132701421800948 * (1.0 - _x) + _x;
    float _toe = 0.077399380804953560 * _x;
    return _x <= 0.04045 ? _toe : pow(_lifted, 2.4);
}

vec3 fog_srgb_encode_rgb(vec3 _color) {
    return vec3(fog_srgb_encode(_color.r), fog_srgb_encode(_color.g), fog_srgb_encode(_color.b));
}

vec3 fog_srgb_decode_rgb(vec3 _color) {
    return vec3(fog_srgb_decode(_color.r), fog_srgb_decode(_color.g), fog_srgb_decode(_color.b));
}

// Noise in (0, 1) for the pixel in column x and row y, well spread over any small block.
float fog_dither_noise(uint _x, uint _y) {
    uint _phase = _x * 3242174889u + _y * 2447445414u;
    return float(int((_phase >> 19) | 1u)) * (1.0 / 8192.0);
}

// The number whose whole part is the dithered 8-bit code, for noise in [0, 1).
float fog_impl_srgb8_dithered(float _linear_value, float _noise) {
    float _offset = clamp(_noise, 0.0, 0.99999);
    return fog_srgb_encode(_linear_value) * 255.0 + _offset;
}

// fog_srgb_encode_rgb for an 8-bit target, without banding. `noise` is from fog_dither_noise.
vec3 fog_srgb_encode_dithered_rgb(vec3 _color, float _noise) {
    return floor(vec3(fog_impl_srgb8_dithered(_color.r, _noise),
                      fog_impl_srgb8_dithered(_color.g, _noise),
                      fog_impl_srgb8_dithered(_color.b, _noise))) / 255.0;
}

// -------------------------------------------------------------------------------------------------
// The shapes of volumes, in their own space: centred on the origin, with `size` their full extent.
// A shape with a size that is not positive is empty, unless it is the world.

// A shape is centred on its local origin and fills its `size`, so a cylinder or cone whose x and z
// sizes differ is elliptical. An unknown value is an empty shape.
const int FOG_SHAPE_BOX = 0;
const int FOG_SHAPE_ELLIPSOID = 1;
const int FOG_SHAPE_CYLINDER = 2; // along local y
const int FOG_SHAPE_CONE = 3; // along local y, with its apex at +y
const int FOG_SHAPE_WORLD = 4; // all of space

bool fog_impl_shape_is_bounded(int _shape, vec3 _size) {
    return _shape >= FOG_SHAPE_BOX && _shape <= FOG_SHAPE_CONE && _size.x > 0.0 && _size.y > 0.0 &&
           _size.z > 0.0;
}

vec3 fog_impl_half_size(vec3 _size) {
    return _size * 0.5;
}

float fog_impl_box_distance(float _x, float _y, float _z, float _half_x, float _half_y,
                            float _half_z) {
    float _past_x = abs(_x) - _half_x;
    float _past_y = abs(_y) - _half_y;
    float _past_z = abs(_z) - _half_z;
    float _out_x = max(_past_x, 0.0);
    float _out_y = max(_past_y, 0.0);
    float _out_z = max(_past_z, 0.0);
    float _inside = min(max(_past_x, max(_past_y, _past_z)), 0.0);
    return _inside + sqrt(_out_x * _out_x + _out_y * _out_y + _out_z * _out_z);
}

// The distance to the surface q = level^2, where q = u^2 + v^2 + w^2 at (u, v, w) = point / half.
// A move of d changes q by at most 2 g d + (d / r)^2, with g half the length of q's gradient and r
// the least radius from inside or the greatest from outside. So the surface is no nearer than
//
//     d = (q - level^2) / (g + sqrt(g^2 - (q - level^2) / r^2))
//
// which is exact for a sphere, at the centre, and to first order at the surface. The root's
// argument is summed by axis, so that it does not cancel far outside.
float fog_impl_quadric_distance(float _u, float _v, float _w, float _half_x, float _half_y,
                                float _half_z, float _level) {
    float _excess = _u * _u + _v * _v + _w * _w - _level * _level;
    float _radius =
        _excess < 0.0 ? min(_half_x, min(_half_y, _half_z)) : max(_half_x, max(_half_y, _half_z));
    float _slope_x = _u * (_radius / _half_x);
    float _slope_y = _v * (_radius / _half_y);
    float _slope_z = _w * (_radius / _half_z);
    float _gradient = sqrt(_slope_x * _slope_x + _slope_y * _slope_y + _slope_z * _slope_z);
    float _bend = (_slope_x - _u) * (_slope_x + _u) + (_slope_y - _v) * (_slope_y + _v) +
                  (_slope_z - _w) * (_slope_z + _w);
    float _divisor = _gradient + sqrt(max(_bend + _level * _level, 0.0));
    return _divisor > 0.0 ? _radius * (_excess / _divisor) : 0.0;
}

float fog_impl_ellipsoid_distance(float _x, float _y, float _z, float _half_x, float _half_y,
                                  float _half_z) {
    return fog_impl_quadric_distance(_x / _half_x, _y / _half_y, _z / _half_z, _half_x, _half_y,
                                     _half_z, 1.0);
}

// Within a plane of constant y, to the ellipse that is `level` times the shape's cross-section.
float fog_impl_ellipse_distance(float _x, float _z, float _half_x, float _half_z, float _level) {
    return fog_impl_quadric_distance(_x / _half_x, 0.0, _z / _half_z, _half_x, _half_x, _half_z,
                                     _level);
}

float fog_impl_cylinder_distance(float _x, float _y, float _z, float _half_x, float _half_y,
                                 float _half_z) {
    float _past_side = fog_impl_ellipse_distance(_x, _z, _half_x, _half_z, 1.0);
    float _past_cap = abs(_y) - _half_y;
    float _out_side = max(_past_side, 0.0);
    float _out_cap = max(_past_cap, 0.0);
    float _inside = min(max(_past_side, _past_cap), 0.0);
    return _inside + sqrt(_out_side * _out_side + _out_cap * _out_cap);
}

// In the half plane through the axis, a round cone is a triangle: the nearest point is on its slant
// or on its base. An elliptical cone is measured as the round one of its greater radius, from a
// point as far from the side as the given one is.
float fog_impl_cone_distance(float _x, float _y, float _z, float _half_x, float _half_y,
                             float _half_z) {
    float _radius = max(_half_x, _half_z);
    float _height = _half_y + _half_y;
    float _level = clamp((_half_y - _y) / _height, 0.0, 1.0);
    float _past_side = fog_impl_ellipse_distance(_x, _z, _half_x, _half_z, _level);
    float _past_apex = max(_y - _half_y, 0.0);
    float _past_base = -_half_y - _y;
    // From the slant's point at that level, the point is `past_side` out and `rise` up.
    float _rise = _past_apex - max(_past_base, 0.0);
    float _foot =
        (_past_side * _radius - _rise * _height) / (_radius * _radius + _height * _height);
    float _slide = clamp(_foot, -_level, 1.0 - _level);
    float _slant_out = _past_side - _slide * _radius;
    float _slant_up = _rise + _slide * _height;
    float _base_out = max(_past_side - (1.0 - _level) * _radius, 0.0);
    float _nearest = sqrt(min(_slant_out * _slant_out + _slant_up * _slant_up,
                              _base_out * _base_out + _past_base * _past_base));
    return max(_past_side, _past_base) < 0.0 ? -_nearest : _nearest;
}

// Distance from a point to a shape's surface, negative inside. Exact for a box, a sphere, and a
// round cylinder or cone, and otherwise an estimate with the right sign.
float fog_shape_signed_distance(int _shape, vec3 _size, vec3 _p) {
    if (!fog_impl_shape_is_bounded(_shape, _size)) {
        return _shape == FOG_SHAPE_WORLD ? -FOG_INFINITY : FOG_INFINITY;
    }
    vec3 _h = fog_impl_half_size(_size);
    if (_shape == FOG_SHAPE_BOX) {
        return fog_impl_box_distance(_p.x, _p.y, _p.z, _h.x, _h.y, _h.z);
    }
    if (_shape == FOG_SHAPE_ELLIPSOID) {
        return fog_impl_ellipsoid_distance(_p.x, _p.y, _p.z, _h.x, _h.y, _h.z);
    }
    if (_shape == FOG_SHAPE_CYLINDER) {
        return fog_impl_cylinder_distance(_p.x, _p.y, _p.z, _h.x, _h.y, _h.z);
    }
    if (_shape == FOG_SHAPE_CONE) {
        return fog_impl_cone_distance(_p.x, _p.y, _p.z, _h.x, _h.y, _h.z);
    }
    return FOG_INFINITY;
}

float fog_impl_unit_coordinate(float _local, float _size) {
    return _size > 0.0 ? clamp(0.5 + _local / _size, 0.0, 1.0) : 0.5;
}

// Coordinates that run from 0 to 1 across a shape's size, and stay there beyond it.
vec3 fog_shape_uvw(vec3 _size, vec3 _p) {
    return vec3(fog_impl_unit_coordinate(_p.x, _size.x), fog_impl_unit_coordinate(_p.y, _size.y),
                fog_impl_unit_coordinate(_p.z, _size.z));
}

// 0 at the surface and outside, rising as a smoothstep to 1 at `width` inside. Width 0 is a step.
float fog_soft_edge(float _signed_distance, float _width) {
    float _hard = _signed_distance > 0.0 ? 0.0 : 1.0;
    float _inset = _width > 0.0 ? clamp(-_signed_distance / _width, 0.0, 1.0) : _hard;
    return _inset * _inset * (3.0 - 2.0 * _inset);
}

float fog_impl_dot(vec3 _a, vec3 _b) {
    return _a.x * _b.x + _a.y * _b.y + _a.z * _b.z;
}

// a + factor * b
vec3 fog_impl_advance(vec3 _a, float _factor, vec3 _b) {
    return vec3(_a.x + _factor * _b.x, _a.y + _factor * _b.y, _a.z + _factor * _b.z);
}

// A ray's origin, `skipped` further along it.
struct fog_impl_approach {
    vec3 origin;
    float skipped;
};

// From far away, a grazing chord is lost in the rounding of the ray's direction. So an origin that
// is `local` in the space of a shape of this size, and `offset` from it in the ray's, is brought up
// first. It moves by a float times the direction as given, which in double is exact.
fog_impl_approach fog_impl_approach_of(vec3 _offset, vec3 _local, vec3 _size, vec3 _direction) {
    vec3 _h = fog_impl_half_size(_size);
    float _speed2 = fog_impl_dot(_direction, _direction);
    bool _is_far = fog_impl_dot(_local, _local) > 1024.0 * fog_impl_dot(_h, _h) && _speed2 > 0.0;
    float _t = _is_far ? -fog_impl_dot(_offset, _direction) / _speed2 : 0.0;
    return fog_impl_approach(fog_impl_advance(_offset, _t, _direction), _t * sqrt(_speed2));
}

// A range of t, which is empty unless enter < leave.
struct fog_impl_span {
    float enter;
    float leave;
};

fog_impl_span fog_impl_ray_bounds(float _start, float _ray_length) {
    return fog_impl_span(clamp(_start, 0.0, FOG_INFINITY), clamp(_ray_length, 0.0, FOG_INFINITY));
}

fog_impl_span fog_impl_span_if(bool _holds, float _enter, float _leave) {
    return fog_impl_span(_holds ? _enter : FOG_LARGEST, _holds ? _leave : -FOG_LARGEST);
}

// Into the space where a shape of half size `h` fills [-1, 1]^3.
vec3 fog_impl_shrink(vec3 _v, vec3 _h) {
    return vec3(_v.x / _h.x, _v.y / _h.y, _v.z / _h.z);
}

vec3 fog_impl_as_triple(vec3 _v) {
    return vec3(_v.x, _v.y, _v.z);
}

// origin + t * direction. In float, take the origin close to the shape.
struct fog_impl_path {
    vec3 origin;
    vec3 direction;
};

// Between two parallel faces. A line that runs along one counts as inside.
fog_impl_span fog_impl_slab_span(float _x, float _dx) {
    bool _moves = abs(_dx) > 0.0;
    float _ahead = _dx < 0.0 ? -1.0 : 1.0;
    return fog_impl_span_if(_moves || abs(_x) <= 1.0, _moves ? (-_ahead - _x) / _dx : -FOG_LARGEST,
                            _moves ? (_ahead - _x) / _dx : FOG_LARGEST);
}

fog_impl_span fog_impl_span_overlap(fog_impl_span _one, fog_impl_span _other) {
    return fog_impl_span(max(_one.enter, _other.enter), min(_one.leave, _other.leave));
}

fog_impl_span fog_impl_box_span(float _x, float _y, float _z, float _dx, float _dy, float _dz) {
    return fog_impl_span_overlap(fog_impl_slab_span(_x, _dx),
                                 fog_impl_span_overlap(fog_impl_slab_span(_y, _dy),
                                                       fog_impl_slab_span(_z, _dz)));
}

// The t of the line's closest point to the centre.
float fog_impl_closest_approach(float _x, float _y, float _z, float _dx, float _dy, float _dz) {
    float _speed2 = _dx * _dx + _dy * _dy + _dz * _dz;
    return _speed2 > 0.0 ? -(_x * _dx + _y * _dy + _z * _dz) / _speed2 : 0.0;
}

fog_impl_span fog_impl_ellipsoid_span(float _x, float _y, float _z, float _dx, float _dy,
                                      float _dz) {
    float _middle = fog_impl_closest_approach(_x, _y, _z, _dx, _dy, _dz);
    float _px = _middle * _dx + _x;
    float _py = _middle * _dy + _y;
    float _pz = _middle * _dz + _z;
    float _room = 1.0 - (_px * _px + _py * _py + _pz * _pz);
    float _speed2 = _dx * _dx + _dy * _dy + _dz * _dz;
    float _reach = _speed2 > 0.0 ? sqrt(max(_room, 0.0) / _speed2) : FOG_LARGEST;
    return fog_impl_span_if(_room >= 0.0, _middle - _reach, _middle + _reach);
}

fog_impl_span fog_impl_cylinder_span(float _x, float _y, float _z, float _dx, float _dy,
                                     float _dz) {
    return fog_impl_span_overlap(fog_impl_slab_span(_y, _dy),
                                 fog_impl_ellipsoid_span(_x, 0.0, _z, _dx, 0.0, _dz));
}

// Inside the double cone, x^2 + z^2 - radius^2 = a t^2 + 2 b t + c <= 0, with radius = (1 - y) / 2.
// The discriminant is written by Lagrange's identity, in which the squares of large terms never
// meet, and each root in the form that does not cancel. A line no flatter than the slant (a <= 0)
// crosses the lower cone once: inward if it descends, and outward if it climbs.
fog_impl_span fog_impl_cone_span(float _x, float _y, float _z, float _dx, float _dy, float _dz) {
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
    // A line along the slant, or one that stands still, may keep c for ever.
    bool _keeps_c = abs(_a) + abs(_b) <= 0.0;
    float _margin = _keeps_c ? -_c : (_is_steep ? 0.0 : _discriminant);
    return fog_impl_span_overlap(fog_impl_slab_span(_y, _dy),
                                 fog_impl_span_if(_margin >= 0.0, _keeps_c ? -FOG_LARGEST : _enter,
                                                  _keeps_c ? FOG_LARGEST : _leave));
}

// The part of the whole line that is in the shape.
fog_impl_span fog_impl_wide_shape_span(int _shape, fog_impl_path _path) {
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
}

// The part of `bounds` that is in a shape, for a ray that has come `skipped` to `origin`.
fog_impl_span fog_impl_shape_span(int _shape, vec3 _size, vec3 _origin, vec3 _direction,
                                  float _skipped, fog_impl_span _bounds) {
    if (!fog_impl_shape_is_bounded(_shape, _size)) {
        return fog_impl_span_if(_shape == FOG_SHAPE_WORLD, _bounds.enter, _bounds.leave);
    }
    vec3 _h = fog_impl_half_size(_size);
    fog_impl_path _path = fog_impl_path(fog_impl_as_triple(fog_impl_shrink(_origin, _h)),
                                        fog_impl_as_triple(fog_impl_shrink(_direction, _h)));
    fog_impl_span _near_by = fog_impl_wide_shape_span(_shape, _path);
    fog_impl_span _whole = fog_impl_span(_skipped + _near_by.enter, _skipped + _near_by.leave);
    return fog_impl_span_overlap(_whole, _bounds);
}

// The stretch of a ray that lies in a shape, as distances from the ray's origin. `chord_length` is
// computed apart, as a short chord far away is lost in `leave - enter`. A miss is all zero.
struct fog_chord {
    float enter;
    float leave;
    float chord_length;
};

float fog_impl_chord_distance(float _t) {
    return _t > 1e38 ? FOG_INFINITY : _t;
}

fog_chord fog_impl_interval_chord(fog_impl_span _span) {
    fog_chord _chord = fog_chord(0.0, 0.0, 0.0);
    if (_span.enter < _span.leave) {
        _chord.enter = fog_impl_chord_distance(_span.enter);
        _chord.leave = fog_impl_chord_distance(_span.leave);
        _chord.chord_length = fog_impl_chord_distance(_span.leave - _span.enter);
    }
    return _chord;
}

// The part of a ray that lies in a shape. The ray may start inside. For uniform fog with a hard
// edge, the optical depth is density * chord_length.
fog_chord fog_shape_chord(int _shape, vec3 _size, fog_ray _ray) {
    vec3 _origin = _ray.origin;
    fog_impl_approach _approach = fog_impl_approach_of(_origin, _origin, _size, _ray.direction);
    return fog_impl_interval_chord(fog_impl_shape_span(_shape, _size, _approach.origin,
                                                       _ray.direction, _approach.skipped,
                                                       fog_impl_ray_bounds(0.0, _ray.ray_length)));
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
float fog_impl_phase_lobe(float _anisotropy, float _turn) {
    float _g = min(abs(_anisotropy), 0.9999);
    float _slack = 1.0 - _g;
    float _bracket = _slack * _slack + 2.0 * _g * _turn;
    return 0.07957747154594767 * _slack * (1.0 + _g) / (_bracket * sqrt(_bracket));
}

float fog_henyey_greenstein(float _anisotropy, float _cosine) {
    float _toward = _anisotropy < 0.0 ? -_cosine : _cosine;
    return fog_impl_phase_lobe(_anisotropy, 1.0 - clamp(_toward, -1.0, 1.0));
}

// Rayleigh's phase function, for the cosine between the view ray and the way to the light:
//
//     3 (1 + cosine^2) / (16 pi)
float fog_rayleigh(float _cosine) {
    return 0.05968310365946075 * (1.0 + min(_cosine * _cosine, 1.0));
}

float fog_impl_layer_depth(fog_layer _layer, float _height, float _slope, float _start,
                           float _ray_length) {
    return min(fog_impl_layer_optical_depth(_layer, _height, _slope, _start, _ray_length), 1e30);
}

float fog_impl_layers_depth(fog_layer _layers, float _height, float _slope, float _ray_length) {
    return fog_impl_layer_depth(_layers, _height, _slope, 0.0, _ray_length);
}

// The integral of extinction * transmittance to the eye * transmittance to the sun, along a ray
// through any layered fog. `first_shadow` and `last_shadow` are the optical depths toward the sun
// from the ray's two ends. The whole path's optical depth is linear in the ray's own,
//
//     path = first_shadow + (1 - slope / sun_slope) * optical depth so far
//
// so the integral is one of a decaying exponential, taken from the better lit end.
float fog_impl_sun_in_scatter(float _optical_depth, float _first_shadow, float _last_shadow,
                              float _slope, float _sun_slope) {
    float _rate = abs(_sun_slope - _slope) / abs(_sun_slope);
    float _lit = fog_impl_exp(-min(_first_shadow, _optical_depth + _last_shadow));
    float _reach = fog_impl_decay_length(_rate, min(_optical_depth, FOG_LARGEST));
    bool _gets_in = abs(_sun_slope) > 0.0 && _first_shadow <= FOG_LARGEST;
    bool _arrives = _gets_in && _lit > 0.0;
    return _arrives ? _lit * _reach : 0.0;
}

// fog_sun_in_scatter for the part of the ray beyond `start`.
float fog_layers_sun_in_scatter(fog_layer _layers, float _height, float _slope, float _start,
                                float _ray_length, float _sun_slope) {
    fog_impl_span _bounds = fog_impl_ray_bounds(_start, _ray_length);
    float _first = _height + _slope * _bounds.enter;
    float _reach = max(_bounds.leave - _bounds.enter, 0.0);
    return fog_impl_sun_in_scatter(fog_impl_layers_depth(_layers, _first, _slope, _reach),
                                   fog_impl_layers_depth(_layers, _first, _sun_slope, FOG_INFINITY),
                                   fog_impl_layers_depth(_layers, _first + _slope * _reach,
                                                         _sun_slope, FOG_INFINITY), _slope,
                                   _sun_slope);
}

// The share of the sun's light that a layer scatters along a ray, with the fog's own shadow:
//
//     in-scatter = albedo * phase * irradiance * fog_sun_in_scatter(...)
//
// `sun_slope` is the up component of the unit direction toward the sun. The result is 0 when the
// way to the sun never leaves the fog, as in uniform fog.
float fog_sun_in_scatter(fog_layer _layer, float _height, float _slope, float _ray_length,
                         float _sun_slope) {
    return fog_layers_sun_in_scatter(_layer, _height, _slope, 0.0, _ray_length, _sun_slope);
}

// One channel of a segment, after a uniform step.
float fog_impl_march_transmittance(float _before, float _extinction, float _reach) {
    return _before * fog_impl_exp(-max(_extinction, 0.0) * _reach);
}

// The light out of the near end of a uniform step that gives off `source` per unit length:
//
//     source * (1 - exp(-extinction * step_length)) / extinction
//
// Unlike source * step_length, steps of any size add up to the same light.
float fog_impl_step_in_scatter(float _extinction, float _source, float _step_length) {
    float _reach = clamp(_step_length, 0.0, FOG_LARGEST);
    return min(_source * fog_impl_decay_length(max(_extinction, 0.0), _reach), FOG_LARGEST);
}

float fog_impl_march_in_scatter(float _before, float _through, float _extinction, float _source,
                                float _reach) {
    float _added = fog_impl_step_in_scatter(_extinction, _source, _reach);
    return _before + _through * _added;
}

// Extends a segment by one uniform step of a ray march, front to back. `source` is the light given
// off per unit length. Uniform fog gives the same result at any step count.
fog_segment fog_march_step(fog_segment _so_far, vec3 _extinction, vec3 _source,
                           float _step_length) {
    float _reach = fog_impl_ray_bounds(0.0, _step_length).leave;
    vec3 _through = _so_far.transmittance;
    vec3 _seen = _so_far.in_scatter;
    return fog_segment(vec3(fog_impl_march_transmittance(_through.r, _extinction.r, _reach),
                            fog_impl_march_transmittance(_through.g, _extinction.g, _reach),
                            fog_impl_march_transmittance(_through.b, _extinction.b, _reach)),
                       vec3(fog_impl_march_in_scatter(_seen.r, _through.r, _extinction.r, _source.r,
                                                      _reach),
                            fog_impl_march_in_scatter(_seen.g, _through.g, _extinction.g, _source.g,
                                                      _reach),
                            fog_impl_march_in_scatter(_seen.b, _through.b, _extinction.b, _source.b,
                                                      _reach)));
}

#endif
