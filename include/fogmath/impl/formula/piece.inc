/* One piece of a ray through a scene, one colour channel at a time. */

#include "lobatto.h"

/* A place in a height profile: x = falloff * (base - height), and the factor on density there. */
typedef struct {
    fog_real x, factor;
} FOG_FN(level);

/* The exponential stops at e^35, so that its products stay finite. */
FOG_INLINE FOG_FN(level) FOG_FN(level_at)(const fog_profile profile, const fog_real x) {
    const fog_real highest = FOG_LIT(profile == FOG_PROFILE_CAPPED ? 0.0 : 35.0);
    const FOG_FN(level) level = {
        x, profile == FOG_PROFILE_RAMP ? fog_saturate(x) : FOG_FN(quick_exp)(fog_min(x, highest))};
    return level;
}

/* The mean of the factor on a straight path between two levels, with no new exponential. The
 * quotient would cancel where they are close, and its series takes over. */
FOG_INLINE fog_real FOG_FN(mean_factor)(const fog_profile profile, const FOG_FN(level) a,
                                        const FOG_FN(level) b) {
    const fog_real knee = FOG_LIT(profile == FOG_PROFILE_RAMP ? 1.0 : 0.0);
    const fog_real whole = b.x - a.x;
    const fog_real full =
        profile == FOG_PROFILE_EXPONENTIAL ? FOG_LIT(0.0) : fog_max(b.x, knee) - fog_max(a.x, knee);
    const fog_real change = b.factor - a.factor;
    const fog_real middle = FOG_LIT(0.5) * (a.factor + b.factor);
    if (profile == FOG_PROFILE_RAMP) {
        return fog_select(fog_less(FOG_LIT(0.0), fog_abs(whole)),
                          fog_mul_add(change, middle, full) / whole, middle);
    }
    const fog_real curved = profile == FOG_PROFILE_EXPONENTIAL ? whole : whole - full;
    const fog_real series = fog_mul_add(curved * curved, FOG_LIT(-1.0 / 12.0) * middle, middle);
    const fog_mask is_close = fog_less(fog_abs(curved), FOG_LIT(0.1));
    if (profile == FOG_PROFILE_EXPONENTIAL) {
        return fog_select(is_close, series, change / whole);
    }
    return fog_select(fog_less(FOG_LIT(0.0), fog_abs(full)),
                      (fog_select(is_close, series * curved, change) + full) / whole,
                      fog_select(is_close, series, change / whole));
}

/* The integral of the factor over x, from clear air to a level. The optical depth from there to the
 * sun is density * column / (falloff * the sun's slope), if that divisor is positive. */
FOG_INLINE fog_real FOG_FN(level_column)(const fog_profile profile, const FOG_FN(level) level) {
    if (profile == FOG_PROFILE_RAMP) {
        return FOG_LIT(0.5) * level.factor * level.factor +
               fog_max(level.x - FOG_LIT(1.0), FOG_LIT(0.0));
    }
    return profile == FOG_PROFILE_CAPPED ? level.factor + fog_max(level.x, FOG_LIT(0.0))
                                         : level.factor;
}

/* 1 - through, where through = exp(-optical_depth), to six digits however thin the fog is. */
FOG_INLINE fog_real FOG_FN(opacity_from)(const fog_real optical_depth, const fog_real through) {
    const fog_real bend = fog_mul_add(optical_depth, FOG_LIT(1.0 / 6.0), FOG_LIT(-0.5));
    return fog_select(fog_less(optical_depth, FOG_LIT(0.03)),
                      fog_mul_add(optical_depth * optical_depth, bend, optical_depth),
                      FOG_LIT(1.0) - through);
}

/* The sunlight that layered fog scatters along a stretch, as sun_in_scatter has it. The optical
 * depth of the light's whole way is linear in the ray's own, so this is a mean between its two
 * ends. */
FOG_INLINE fog_real FOG_FN(sunlit_opacity)(const fog_real optical_depth,
                                           const fog_real first_shadow,
                                           const fog_real last_shadow) {
    const fog_real last_path = optical_depth + last_shadow;
    const FOG_FN(level) first = {-first_shadow, FOG_FN(quick_exp)(-first_shadow)};
    const FOG_FN(level) last = {-last_path, FOG_FN(quick_exp)(-last_path)};
    return optical_depth * FOG_FN(mean_factor)(FOG_PROFILE_EXPONENTIAL, first, last);
}

/* A quantity at the rule's nodes. */
typedef struct {
    fog_real at[FOG_IMPL_POINTS];
} FOG_FN(samples);

/* The integral from 0 to a node after the first. */
FOG_INLINE fog_real FOG_FN(integral_to)(const FOG_FN(samples) *f, const int32_t node) {
    const int32_t row = FOG_IMPL_POINTS * (node - 1);
    fog_real even = FOG_LIT(fog_impl_lobatto_weights[row]) * f->at[0];
    fog_real odd = FOG_LIT(fog_impl_lobatto_weights[row + 1]) * f->at[1];
    even = fog_mul_add(FOG_LIT(fog_impl_lobatto_weights[row + 2]), f->at[2], even);
    odd = fog_mul_add(FOG_LIT(fog_impl_lobatto_weights[row + 3]), f->at[3], odd);
    even = fog_mul_add(FOG_LIT(fog_impl_lobatto_weights[row + 4]), f->at[4], even);
    odd = fog_mul_add(FOG_LIT(fog_impl_lobatto_weights[row + 5]), f->at[5], odd);
    return fog_mul_add(FOG_LIT(fog_impl_lobatto_weights[row + 6]), f->at[6], even) + odd;
}

/* The integral over [0, 1] of the polynomial through some samples, and its last two Legendre
 * coefficients. Those of a sum are the sums. */
typedef struct {
    fog_real sum, odd, even;
} FOG_FN(moments);

FOG_INLINE FOG_FN(moments) FOG_FN(moments_of)(const FOG_FN(samples) *f) {
    const int32_t row = FOG_IMPL_POINTS * (FOG_IMPL_LAST_POINT - 1);
    const fog_real ends = f->at[6] + f->at[0];
    const fog_real outer = f->at[5] + f->at[1];
    const fog_real inner = f->at[4] + f->at[2];
    FOG_FN(moments) m = {FOG_LIT(fog_impl_lobatto_weights[row + 3]) * f->at[3],
                         FOG_LIT(0.2619047619) * (f->at[6] - f->at[0]),
                         FOG_LIT(-0.4571428571) * f->at[3]};
    m.sum = fog_mul_add(FOG_LIT(fog_impl_lobatto_weights[row]), ends, m.sum);
    m.sum = fog_mul_add(FOG_LIT(fog_impl_lobatto_weights[row + 1]), outer, m.sum);
    m.sum = fog_mul_add(FOG_LIT(fog_impl_lobatto_weights[row + 2]), inner, m.sum);
    m.odd = fog_mul_add(FOG_LIT(-0.5242660652), f->at[5] - f->at[1], m.odd);
    m.odd = fog_mul_add(FOG_LIT(0.3697427738), f->at[4] - f->at[2], m.odd);
    m.even = fog_mul_add(FOG_LIT(0.1428571429), ends, m.even);
    m.even = fog_mul_add(FOG_LIT(-0.3444411918), outer, m.even);
    m.even = fog_mul_add(FOG_LIT(0.4301554775), inner, m.even);
    return m;
}

FOG_INLINE FOG_FN(moments)
    FOG_FN(product_moments)(const FOG_FN(samples) *f, const FOG_FN(samples) *g) {
    FOG_FN(samples) product;
    FOG_IMPL_UNROLL_8
    for (int32_t j = 0; j < FOG_IMPL_POINTS; j++) {
        product.at[j] = f->at[j] * g->at[j];
    }
    return FOG_FN(moments_of)(&product);
}

/* a + factor * b */
FOG_INLINE FOG_FN(moments)
    FOG_FN(moments_add)(const FOG_FN(moments) a, const fog_real factor, const FOG_FN(moments) b) {
    const FOG_FN(moments) m = {fog_mul_add(factor, b.sum, a.sum), fog_mul_add(factor, b.odd, a.odd),
                               fog_mul_add(factor, b.even, a.even)};
    return m;
}

/* A kink cannot cancel in both coefficients. The rule's error there is at most 0.28 of their size,
 * and at a jump 0.37. */
FOG_INLINE fog_real FOG_FN(moments_roughness)(const FOG_FN(moments) m) {
    return fog_abs(m.odd) + fog_abs(m.even);
}

FOG_INLINE fog_real FOG_FN(roughness)(const FOG_FN(samples) *f) {
    return FOG_FN(moments_roughness)(FOG_FN(moments_of)(f));
}

/* The integral of amount * through can lie wholly between two nodes, if `through` plunges there
 * while `amount` rises. This is about the most that can, which roughness would not show. */
FOG_INLINE fog_real FOG_FN(unseen)(const FOG_FN(samples) *amount, const FOG_FN(samples) *through) {
    fog_real most = FOG_LIT(0.0);
    FOG_IMPL_UNROLL_8
    for (int32_t j = 0; j < FOG_IMPL_POINTS; j++) {
        const fog_real beside = fog_max(through->at[j > 0 ? j - 1 : 1],
                                        through->at[j < FOG_IMPL_LAST_POINT ? j + 1 : j - 1]);
        most = fog_max(amount->at[j] * fog_mul_add(FOG_LIT(-20.0), through->at[j], beside), most);
    }
    return FOG_LIT(0.1) * most;
}

/* The area that a smooth function may have across zero between nodes that show no sign of it: twice
 * the bulge of the parabola through each three, less their distance from zero. */
FOG_INLINE fog_real FOG_FN(pocket)(const FOG_FN(samples) *f) {
    fog_real area = FOG_LIT(0.0);
    FOG_IMPL_UNROLL_8
    for (int32_t j = 1; j < FOG_IMPL_LAST_POINT; j++) {
        const float before = fog_impl_lobatto_nodes[j] - fog_impl_lobatto_nodes[j - 1];
        const float after = fog_impl_lobatto_nodes[j + 1] - fog_impl_lobatto_nodes[j];
        const float gap = before > after ? before : after;
        const fog_real turn = (f->at[j + 1] - f->at[j]) * FOG_LIT(1.0f / after) -
                              (f->at[j] - f->at[j - 1]) * FOG_LIT(1.0f / before);
        const fog_real bulge = fog_abs(turn) * FOG_LIT(0.5f * gap * gap / (before + after));
        const fog_real clearance =
            fog_min(fog_abs(f->at[j]), fog_min(fog_abs(f->at[j - 1]), fog_abs(f->at[j + 1])));
        area = fog_mul_add(FOG_LIT(gap), fog_max(bulge - clearance, FOG_LIT(0.0)), area);
    }
    return area;
}

/* The optical depth and transmittance from the start of a piece to each node. */
typedef struct {
    FOG_FN(samples) depth, through;
} FOG_FN(dimming);

FOG_INLINE FOG_FN(dimming)
    FOG_FN(piece_dimming)(const FOG_FN(samples) *extinction, const fog_real width) {
    FOG_FN(dimming) dimming;
    dimming.depth.at[0] = FOG_LIT(0.0);
    dimming.through.at[0] = FOG_LIT(1.0);
    FOG_IMPL_UNROLL_8
    for (int32_t j = 1; j < FOG_IMPL_POINTS; j++) {
        dimming.depth.at[j] = fog_max(width * FOG_FN(integral_to)(extinction, j), FOG_LIT(0.0));
        dimming.through.at[j] = FOG_FN(quick_exp)(-dimming.depth.at[j]);
    }
    return dimming;
}

/* The light out of a piece, its mean `color` for each unit of opacity, and how rough the rest is.
 */
typedef struct {
    fog_real light, color, roughness;
} FOG_FN(piece_light);

/* The integral of extinction * through is known to be the opacity, so for any colour
 *
 *     light = color * opacity + the integral of (source - color * extinction) * through
 *
 * With the mean colour, up to `brightest`, fog of one colour leaves the rule nothing to get wrong.
 */
FOG_INLINE FOG_FN(piece_light)
    FOG_FN(light_of_moments)(const FOG_FN(moments) lost, const FOG_FN(moments) seen,
                             const fog_real opacity, const fog_real width,
                             const fog_real brightest) {
    const fog_real color = fog_min(seen.sum / (lost.sum + FOG_LIT(1e-30)), brightest);
    const FOG_FN(moments) rest = FOG_FN(moments_add)(seen, -color, lost);
    const FOG_FN(piece_light) result = {fog_mul_add(color, opacity, width * rest.sum), color,
                                        width * FOG_FN(moments_roughness)(rest)};
    return result;
}

FOG_INLINE fog_real FOG_FN(piece_opacity)(const FOG_FN(dimming) *dimming) {
    return FOG_FN(opacity_from)(dimming->depth.at[FOG_IMPL_LAST_POINT],
                                dimming->through.at[FOG_IMPL_LAST_POINT]);
}

FOG_INLINE FOG_FN(piece_light)
    FOG_FN(piece_in_scatter)(const FOG_FN(samples) *extinction, const FOG_FN(samples) *source,
                             const FOG_FN(dimming) *dimming, const fog_real width,
                             const fog_real brightest) {
    return FOG_FN(light_of_moments)(FOG_FN(product_moments)(extinction, &dimming->through),
                                    FOG_FN(product_moments)(source, &dimming->through),
                                    FOG_FN(piece_opacity)(dimming), width, brightest);
}

/* The polynomial through the samples, as Newton's divided differences. */
FOG_INLINE FOG_FN(samples) FOG_FN(curve_through)(const FOG_FN(samples) *f) {
    FOG_FN(samples) curve = *f;
    FOG_IMPL_UNROLL_8
    for (int32_t order = 1; order < FOG_IMPL_POINTS; order++) {
        FOG_IMPL_UNROLL_8
        for (int32_t i = 0; i < FOG_IMPL_POINTS - order; i++) {
            const int32_t j = FOG_IMPL_LAST_POINT - i;
            const float reach = fog_impl_lobatto_nodes[j] - fog_impl_lobatto_nodes[j - order];
            curve.at[j] = (curve.at[j] - curve.at[j - 1]) * FOG_LIT(1.0f / reach);
        }
    }
    return curve;
}

FOG_INLINE fog_real FOG_FN(curve_at)(const FOG_FN(samples) *curve, const fog_real x) {
    fog_real value = curve->at[FOG_IMPL_LAST_POINT];
    FOG_IMPL_UNROLL_8
    for (int32_t i = 1; i < FOG_IMPL_POINTS; i++) {
        const int32_t j = FOG_IMPL_LAST_POINT - i;
        value = fog_mul_add(value, x - FOG_LIT(fog_impl_lobatto_nodes[j]), curve->at[j]);
    }
    return value;
}
