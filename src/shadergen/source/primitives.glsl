/* Arithmetic that a GPU lacks. None of it needs infinity, NaN, a fused multiply-add or an order of
 * evaluation. */

/* Stands for infinity, as the length of a ray to the sky or a far plane. A true one works too. */
const float FOG_INFINITY = 1e19;

/* The largest length that counts as finite. */
const float FOG_LARGEST = 1e18;

/* The vocabulary of the formula files, whose contracts are in impl/lanes/begin.inc. */

typedef float fog_real;
typedef float fog_scalar;
typedef bool fog_mask;
typedef vec3 FOG_FN(triple);

inline float FOG_SRGB_KNEE = 0.0031308;
inline float FOG_LIT(float x) { return (float)x; }
inline bool fog_less(float a, float b) { return a < b; }
inline bool fog_less_equal(float a, float b) { return a <= b; }
inline bool fog_and(bool a, bool b) { return a && b; }
inline bool fog_or(bool a, bool b) { return a || b; }
inline float FOG_FN(triple_dot)(vec3 a, vec3 b) { return dot(a, b); }
inline vec3 FOG_FN(triple_times)(vec3 a, vec3 b) { return a * b; }
inline vec3 FOG_FN(path_at)(FOG_FN(path) path, float t) { return path.origin + t * path.direction; }
inline bool fog_any(bool mask) { return mask; }
inline float fog_select(bool mask, float a, float b) { return mask ? a : b; }
inline float fog_min(float a, float b) { return min(a, b); }
inline float fog_max(float a, float b) { return max(a, b); }
inline float fog_clamp(float x, float low, float high) { return clamp(x, low, high); }
inline float fog_saturate(float x) { return clamp(x, 0.0, 1.0); }
inline float fog_abs(float x) { return abs(x); }
inline float fog_sqrt(float x) { return sqrt(x); }
inline float fog_mul_add(float a, float b, float c) { return a * b + c; }
inline float fog_mix(float a, float b, float t) { return mix(a, b, t); }
inline float fog_share(float part, float from, float to) { return part / (to - from); }
inline float fog_exp(float x) { return fog_impl_exp(x); }
inline float fog_plain_exp(float x) { return exp(x); }
inline float fog_quick_exp(float x) { return exp(x); }
inline float fog_expm1(float x) { return fog_impl_expm1(x); }
inline float fog_log1p(float x) { return fog_impl_log1p(x); }
inline float fog_pow_5_12(float x) { return pow(x, 1.0 / 2.4); }
inline float fog_pow_12_5(float x) { return pow(x, 2.4); }
inline float fog_exp_product(float a, float b, float b_low) { return fog_exp(a * (b + b_low)); }
inline float fog_expm1_product(float a, float b, float b_low) { return fog_expm1(a * (b + b_low)); }

inline float fog_gap(float base, float height, float slope, float t) {
    return fog_impl_gap(base, height, slope, t);
}

inline float fog_exp_gap(float falloff, float base, float height, float slope, float t) {
    return fog_exp(falloff * fog_gap(base, height, slope, t));
}

inline float FOG_FN(along)(float radius, float height, float slope, float t) {
    return t + (radius + height) * slope;
}

inline float FOG_FN(shell)(float radius, float base, float height, float slope, float t) {
    return (base - height) * (2.0 * radius + base + height) -
           t * (2.0 * (radius + height) * slope + t);
}

inline float fog_scaled_exp_gap(float factor, float falloff, float base, float height, float slope,
                                float t) {
    return factor * fog_exp_gap(falloff, base, height, slope, t);
}

/* The C of the wrappers, on a machine that has only floats and has vectors of its own. */

typedef float double;
typedef int int32_t;
typedef int size_t;
typedef uint uint32_t;
typedef uint uint64_t;
typedef vec3 fog_vec3;
typedef vec3 fog_rgb;
typedef vec3 fog_impl_vector;
typedef fog_layer fog_layer_d;
typedef fog_fade fog_fade_d;
typedef fog_depth_range fog_depth_range_d;

inline float FLT_MIN = 1e-37;
inline float FLT_MAX = 1e38;
inline float FOG_IMPL_ENDLESS = FOG_INFINITY;
inline float FOG_IMPL_CAP = 1e30;
inline int sizeof(float x) { return 4; }
inline uint UINT64_C(int x) { return (uint32_t)x; }
inline float fabs(float x) { return abs(x); }
inline float fma(float a, float b, float c) { return a * b + c; }
inline float expm1(float x) { return fog_expm1(x); }
inline float log1p(float x) { return fog_log1p(x); }
inline float fog_impl_infinity() { return FOG_INFINITY; }
inline float fog_impl_least(float a, float b) { return min(a, b); }
inline float fog_impl_greatest(float a, float b) { return max(a, b); }
inline float fog_impl_clamp(float x, float low, float high) { return clamp(x, low, high); }
inline float fog_impl_finite_float(float x) { return x; }
inline vec3 fog_impl_finite_vector(vec3 v) { return v; }
inline vec3 fog_impl_widen_vector(vec3 v) { return v; }
inline vec3 fog_impl_direction(vec3 unit) { return unit; }
inline fog_layer fog_impl_widen_layer(fog_layer layer) { return layer; }
inline fog_fade fog_impl_widen_fade(fog_fade fade) { return fade; }
inline fog_depth_range fog_impl_widen_range(fog_depth_range range) { return range; }
inline vec3 fog_impl_make_vector(float x, float y, float z) { return vec3(x, y, z); }
inline vec3 fog_impl_scale(vec3 v, float factor) { return v * factor; }
inline vec3 fog_impl_cross(vec3 a, vec3 b) { return cross(a, b); }
inline float fog_impl_norm(vec3 v) { return length(v); }

/* exp(x), held below 1e20 so that its product with a length cannot overflow. */
float fog_impl_exp(float x) {
    return exp(min(x, 46.0));
}

/* exp(x) - 1. Near 0 the subtraction would cancel, so Taylor's series takes over. What the series
 * leaves out is below 5e-8 of the result, which is why the change shows no seam. */
float fog_impl_expm1(float x) {
    float t = clamp(x, -0.25, 0.25);
    float tail = 1.0 / 6.0 + t * (1.0 / 24.0 + t * (1.0 / 120.0 + t * (1.0 / 720.0)));
    return abs(x) < 0.25 ? t * (1.0 + t * (0.5 + t * tail)) : fog_impl_exp(x) - 1.0;
}

/* log(1 + x) for x >= 0. A GPU's log has only an absolute bound near 1, so there this sums the
 * series of 2 atanh(s), with s = x / (2 + x). */
float fog_impl_log1p(float x) {
    float s = x / (2.0 + x);
    float q = s * s;
    float tail = 1.0 / 5.0 + q * (1.0 / 7.0 + q * (1.0 / 9.0 + q * (1.0 / 11.0)));
    return x < 0.75 ? 2.0 * s * (1.0 + q * (1.0 / 3.0 + q * tail)) : log(1.0 + x);
}

/* x itself, rounded here: a compiler cannot regroup a sum across the min. */
float fog_impl_keep(float x) {
    return min(x, 1e38);
}

/* The first 12 bits of x. The product of two such numbers is exact. */
float fog_impl_high_part(float x) {
    return intBitsToFloat(floatBitsToInt(x) & -4096);
}

/* base - (height + slope * t). Where a long ray just reaches the fog these terms cancel, so the
 * difference and the product are each split into a large part and what that leaves out. */
float fog_impl_gap(float base, float height, float slope, float t) {
    float below = fog_impl_keep(base - height);
    float shift = fog_impl_keep(below - base);
    float below_low =
        fog_impl_keep(base - fog_impl_keep(below - shift)) - fog_impl_keep(height + shift);

    float slope_high = fog_impl_high_part(slope);
    float t_high = fog_impl_high_part(t);
    float rise_low = slope_high * fog_impl_keep(t - t_high) + fog_impl_keep(slope - slope_high) * t;
    return fog_impl_keep(below - slope_high * t_high) + fog_impl_keep(below_low - rise_low);
}
