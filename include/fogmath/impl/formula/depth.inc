/* Stored depth to view depth and back. A value beyond a plane counts as lying on it. */

/* A perspective buffer interpolates 1 / view depth between the planes. Written as a sum of
 * non-negative terms, that has no cancellation and allows an infinite far plane. */
FOG_INLINE fog_real FOG_FN(standard_view_depth)(const fog_real near_plane, const fog_real far_plane,
                                                const fog_real stored) {
    const fog_real t = fog_max(stored, FOG_LIT(0.0));
    const fog_real nearness = fog_mul_add(t, near_plane / far_plane, FOG_LIT(1.0) - t);
    return fog_select(fog_less(stored, FOG_LIT(1.0)), near_plane / nearness, far_plane);
}

FOG_INLINE fog_real FOG_FN(reversed_view_depth)(const fog_real near_plane, const fog_real far_plane,
                                                const fog_real stored) {
    const fog_real t = fog_min(stored, FOG_LIT(1.0));
    const fog_real nearness = fog_mul_add(FOG_LIT(1.0) - t, near_plane / far_plane, t);
    return fog_select(fog_less(FOG_LIT(0.0), stored), near_plane / nearness, far_plane);
}

FOG_INLINE fog_real FOG_FN(ndc_view_depth)(const fog_real near_plane, const fog_real far_plane,
                                           const fog_real stored) {
    const fog_real t = fog_max(stored, FOG_LIT(-1.0));
    const fog_real nearness =
        fog_mul_add(FOG_LIT(1.0) + t, near_plane / far_plane, FOG_LIT(1.0) - t);
    const fog_real view_depth = FOG_LIT(2.0) * near_plane / nearness;
    return fog_select(fog_less(stored, FOG_LIT(1.0)), view_depth, far_plane);
}

/* An orthographic buffer is linear in view depth. Swap the planes for the reversed form. */
FOG_INLINE fog_real FOG_FN(orthographic_view_depth)(const fog_real plane_at_0,
                                                    const fog_real plane_at_1,
                                                    const fog_real stored) {
    return fog_mix(plane_at_0, plane_at_1, fog_saturate(stored));
}

/* offset + (1 + far_plane - offset)^stored - 1. The logarithm of that power's base is given as
 * log_span + log_span_low, because the exponential magnifies its rounding error. */
FOG_INLINE fog_real FOG_FN(log_view_depth)(const fog_real offset, const fog_real far_plane,
                                           const fog_real log_span, const fog_real log_span_low,
                                           const fog_real stored) {
    const fog_real growth = fog_expm1_product(fog_saturate(stored), log_span, log_span_low);
    return fog_select(fog_less(stored, FOG_LIT(1.0)), fog_min(offset + growth, far_plane),
                      far_plane);
}

/* near_plane * (far_plane / near_plane)^stored, with the logarithm given in the same way. */
FOG_INLINE fog_real FOG_FN(log_ratio_view_depth)(const fog_real near_plane,
                                                 const fog_real far_plane, const fog_real log_span,
                                                 const fog_real log_span_low,
                                                 const fog_real stored) {
    const fog_real ratio = fog_exp_product(fog_saturate(stored), log_span, log_span_low);
    const fog_real view_depth = fog_min(near_plane * ratio, far_plane);
    return fog_select(fog_less(stored, FOG_LIT(1.0)), view_depth, far_plane);
}

/* Gives `stored` between the planes, and the planes' own stored values at or beyond them. */
FOG_INLINE fog_real FOG_FN(between_planes)(const fog_real near_plane, const fog_real far_plane,
                                           const fog_real at_near, const fog_real at_far,
                                           const fog_real view_depth, const fog_real stored) {
    const fog_real inside =
        fog_select(fog_less(view_depth, far_plane), fog_saturate(stored), at_far);
    return fog_select(fog_less(near_plane, view_depth), inside, at_near);
}

/* The inverses subtract a plane from the view depth first, which is exact close to that plane. */
FOG_INLINE fog_real FOG_FN(standard_stored_depth)(const fog_real near_plane,
                                                  const fog_real far_plane,
                                                  const fog_real view_depth) {
    const fog_real at_infinity = fog_select(fog_less(FOG_LARGEST, far_plane), FOG_LIT(1.0),
                                            far_plane / (far_plane - near_plane));
    const fog_real stored = (view_depth - near_plane) / view_depth * at_infinity;
    return FOG_FN(between_planes)(near_plane, far_plane, FOG_LIT(0.0), FOG_LIT(1.0), view_depth,
                                  stored);
}

FOG_INLINE fog_real FOG_FN(reversed_stored_depth)(const fog_real near_plane,
                                                  const fog_real far_plane,
                                                  const fog_real view_depth) {
    const fog_real remaining = fog_select(fog_less(FOG_LARGEST, far_plane), FOG_LIT(1.0),
                                          (far_plane - view_depth) / (far_plane - near_plane));
    const fog_real stored = near_plane / view_depth * remaining;
    return FOG_FN(between_planes)(near_plane, far_plane, FOG_LIT(1.0), FOG_LIT(0.0), view_depth,
                                  stored);
}

FOG_INLINE fog_real FOG_FN(ndc_stored_depth)(const fog_real near_plane, const fog_real far_plane,
                                             const fog_real view_depth) {
    const fog_real standard = FOG_FN(standard_stored_depth)(near_plane, far_plane, view_depth);
    return fog_mul_add(FOG_LIT(2.0), standard, FOG_LIT(-1.0));
}

FOG_INLINE fog_real FOG_FN(orthographic_stored_depth)(const fog_real plane_at_0,
                                                      const fog_real plane_at_1,
                                                      const fog_real view_depth) {
    return fog_saturate((view_depth - plane_at_0) / (plane_at_1 - plane_at_0));
}

/* log(1 + (view_depth - offset) / unit) / log_span: all three logarithmic forms. */
FOG_INLINE fog_real FOG_FN(log_stored_depth)(const fog_real offset, const fog_real unit,
                                             const fog_real far_plane, const fog_real log_span,
                                             const fog_real log_span_low,
                                             const fog_real view_depth) {
    const fog_real logarithm = fog_log1p(fog_max(view_depth - offset, FOG_LIT(0.0)) / unit);
    const fog_real stored = fog_share(logarithm, -log_span_low, log_span);
    return FOG_FN(between_planes)(offset, far_plane, FOG_LIT(0.0), FOG_LIT(1.0), view_depth,
                                  stored);
}

/* The true distance to a point at `view_depth`, on the ray that moves sideways by tan_x and tan_y
 * for each unit of view depth. */
FOG_INLINE fog_real FOG_FN(radial_distance)(const fog_real view_depth, const fog_real tan_x,
                                            const fog_real tan_y) {
    const fog_real squared = fog_mul_add(tan_x, tan_x, fog_mul_add(tan_y, tan_y, FOG_LIT(1.0)));
    return fog_max(view_depth * fog_sqrt(squared), FOG_LIT(0.0));
}
