/* Opens a back end: the vocabulary that formula files are written in. end.inc removes it again.
 *
 * Before including this file a back end defines
 *
 *     FOG_FN(name)     the back end's own name for a formula or a primitive
 *     FOG_INLINE       the qualifiers of such a function
 *     fog_real         the lanes: one number or a vector of them
 *     fog_scalar       the type of one lane
 *     fog_mask         the result of a comparison
 *     FOG_LARGEST      the largest length that counts as finite, in every lane
 *
 * and after it, a function FOG_FN(name) for each primitive below. */

FOG_IMPL_STRICT_BEGIN

/* A number in every lane. Formulas use it for literals only. */
#define FOG_LIT(value) FOG_FN(splat)((fog_scalar)(value))

/* The same for the ends of the range. -ffast-math would fold a comparison with one that it can see.
 */
#if defined(FOG_IMPL_FAST_MATH)
#define FOG_LIMIT(value) FOG_FN(keep)(FOG_LIT(value))
#else
#define FOG_LIMIT(value) FOG_LIT(value)
#endif
#define FOG_INFINITY FOG_LIMIT(fog_impl_infinity())

/* The least number of the lanes' type that is above sRGB's knee, 0.0031308. */
#define FOG_SRGB_KNEE FOG_LIT(sizeof(fog_scalar) == 4 ? 0.0031308 : 0.0031308000000000004)

/* Comparisons, which are false for NaN, and the choice (mask, if_true, if_false). Both choices are
 * computed, and a NaN in the one that is not taken does no harm. */
#define fog_less FOG_FN(less)
#define fog_less_equal FOG_FN(less_equal)
#define fog_and FOG_FN(both)
#define fog_or FOG_FN(either)
#define fog_select FOG_FN(select)

/* Whether a mask is set in any lane, as a bool. */
#define fog_any FOG_FN(any)

/* A NaN in the first argument gives the second; for a clamp, the lower limit. */
#define fog_min FOG_FN(least)
#define fog_max FOG_FN(greatest)
#define fog_clamp(x, low, high) fog_min(fog_max(x, low), high)
#define fog_saturate(x) fog_clamp(x, FOG_LIT(0.0), FOG_LIT(1.0))

#define fog_abs FOG_FN(abs)
#define fog_sqrt FOG_FN(sqrt)

/* (a, b, c): a * b + c, with one rounding at the precision of the result. */
#define fog_mul_add FOG_FN(mul_add)

/* exp(x) and exp(x) - 1 for any x, and log(1 + x) for x >= 0. */
#define fog_exp FOG_FN(exp)
#define fog_expm1 FOG_FN(expm1)
#define fog_log1p FOG_FN(log1p)

/* exp(x) where the formula itself keeps x below 88, so that a shader needs no guard. */
#define fog_plain_exp FOG_FN(exp)

/* x^(1/2.4) and x^2.4, for the part of [0, 1] beyond sRGB's knee. Both are exactly 1 at 1. */
#define fog_pow_5_12 FOG_FN(pow_5_12)
#define fog_pow_12_5 FOG_FN(pow_12_5)

/* The rest are plain expressions whose intermediate results need extra precision.
 *
 *     fog_gap(base, height, slope, t)                base - (height + slope * t)
 *     fog_exp_gap(falloff, base, height, slope, t)   exp(falloff * that)
 *     fog_scaled_exp_gap(factor, falloff, ...)       factor * that, for a finite factor
 *     fog_share(part, from, to)                      part / (to - from)
 *     fog_mix(a, b, t)                               a + t * (b - a)
 *     fog_exp_product(a, b, b_low)                   exp(a * (b + b_low))
 *     fog_expm1_product(a, b, b_low)                 that, less 1 */
#define fog_gap FOG_FN(gap)
#define fog_exp_gap FOG_FN(exp_gap)
#define fog_scaled_exp_gap FOG_FN(scaled_exp_gap)
#define fog_share FOG_FN(share)
#define fog_mix FOG_FN(mix)
#define fog_exp_product FOG_FN(exp_product)
#define fog_expm1_product FOG_FN(expm1_product)
