/* The primitives that the two scalar back ends share. Both have one lane, a double. */

FOG_INLINE double FOG_FN(splat)(const double x) {
    return x;
}
FOG_INLINE bool FOG_FN(less)(const double a, const double b) {
    return a < b;
}
FOG_INLINE bool FOG_FN(less_equal)(const double a, const double b) {
    return a <= b;
}
FOG_INLINE bool FOG_FN(both)(const bool a, const bool b) {
    return a && b;
}
FOG_INLINE bool FOG_FN(either)(const bool a, const bool b) {
    return a || b;
}
FOG_INLINE bool FOG_FN(any)(const bool mask) {
    return mask;
}

FOG_INLINE double FOG_FN(select)(const bool mask, const double if_true, const double if_false) {
    return mask ? if_true : if_false;
}

FOG_INLINE double FOG_FN(least)(const double a, const double b) {
    return a < b ? a : b;
}
FOG_INLINE double FOG_FN(greatest)(const double a, const double b) {
    return a > b ? a : b;
}
FOG_INLINE double FOG_FN(abs)(const double x) {
    return fabs(x);
}
FOG_INLINE double FOG_FN(sqrt)(const double x) {
    return sqrt(x);
}
FOG_INLINE double FOG_FN(log1p)(const double x) {
    return log1p(x);
}
FOG_INLINE double FOG_FN(keep)(const double x) {
    return fog_impl_keep(x);
}
