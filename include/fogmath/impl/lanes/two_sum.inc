/* Knuth's two-sum: a + b is exactly high + low. */
typedef struct {
    fog_real high, low;
} FOG_FN(pair);

FOG_INLINE FOG_FN(pair) FOG_FN(two_sum)(const fog_real a, const fog_real b) {
    FOG_FN(pair) sum;
    sum.high = FOG_FN(keep)(FOG_FN(keep)(a) + FOG_FN(keep)(b));
    const fog_real b_part = FOG_FN(keep)(sum.high - a);
    const fog_real a_part = FOG_FN(keep)(sum.high - b_part);
    sum.low = FOG_FN(keep)(FOG_FN(keep)(a - a_part) + FOG_FN(keep)(b - b_part));
    return sum;
}
