/* Signed distances, negative inside, from the point (x, y, z) to a shape at the origin that reaches
 * (half_x, half_y, half_z) each way. The half sizes are positive. */

FOG_INLINE fog_real FOG_FN(box_distance)(const fog_real x, const fog_real y, const fog_real z,
                                         const fog_real half_x, const fog_real half_y,
                                         const fog_real half_z) {
    const fog_real past_x = fog_abs(x) - half_x;
    const fog_real past_y = fog_abs(y) - half_y;
    const fog_real past_z = fog_abs(z) - half_z;
    const fog_real out_x = fog_max(past_x, FOG_LIT(0.0));
    const fog_real out_y = fog_max(past_y, FOG_LIT(0.0));
    const fog_real out_z = fog_max(past_z, FOG_LIT(0.0));
    const fog_real inside = fog_min(fog_max(past_x, fog_max(past_y, past_z)), FOG_LIT(0.0));
    return inside + fog_sqrt(out_x * out_x + out_y * out_y + out_z * out_z);
}

/* The distance to the surface q = level^2, where q = u^2 + v^2 + w^2 at (u, v, w) = point / half.
 * A move of d changes q by at most 2 g d + (d / r)^2, with g half the length of q's gradient and r
 * the least radius from inside or the greatest from outside. So the surface is no nearer than
 *
 *     d = (q - level^2) / (g + sqrt(g^2 - (q - level^2) / r^2))
 *
 * which is exact for a sphere, at the centre, and to first order at the surface. The root's
 * argument is summed by axis, so that it does not cancel far outside. */
FOG_INLINE fog_real FOG_FN(quadric_distance)(const fog_real u, const fog_real v, const fog_real w,
                                             const fog_real half_x, const fog_real half_y,
                                             const fog_real half_z, const fog_real level) {
    const fog_real excess = u * u + v * v + w * w - level * level;
    const fog_real radius =
        fog_select(fog_less(excess, FOG_LIT(0.0)), fog_min(half_x, fog_min(half_y, half_z)),
                   fog_max(half_x, fog_max(half_y, half_z)));
    const fog_real slope_x = u * (radius / half_x);
    const fog_real slope_y = v * (radius / half_y);
    const fog_real slope_z = w * (radius / half_z);
    const fog_real gradient = fog_sqrt(slope_x * slope_x + slope_y * slope_y + slope_z * slope_z);
    const fog_real bend = (slope_x - u) * (slope_x + u) + (slope_y - v) * (slope_y + v) +
                          (slope_z - w) * (slope_z + w);
    const fog_real divisor = gradient + fog_sqrt(fog_max(bend + level * level, FOG_LIT(0.0)));
    return fog_select(fog_less(FOG_LIT(0.0), divisor), radius * (excess / divisor), FOG_LIT(0.0));
}

FOG_INLINE fog_real FOG_FN(ellipsoid_distance)(const fog_real x, const fog_real y, const fog_real z,
                                               const fog_real half_x, const fog_real half_y,
                                               const fog_real half_z) {
    return FOG_FN(quadric_distance)(x / half_x, y / half_y, z / half_z, half_x, half_y, half_z,
                                    FOG_LIT(1.0));
}

/* Within a plane of constant y, to the ellipse that is `level` times the shape's cross-section. */
FOG_INLINE fog_real FOG_FN(ellipse_distance)(const fog_real x, const fog_real z,
                                             const fog_real half_x, const fog_real half_z,
                                             const fog_real level) {
    return FOG_FN(quadric_distance)(x / half_x, FOG_LIT(0.0), z / half_z, half_x, half_x, half_z,
                                    level);
}

FOG_INLINE fog_real FOG_FN(cylinder_distance)(const fog_real x, const fog_real y, const fog_real z,
                                              const fog_real half_x, const fog_real half_y,
                                              const fog_real half_z) {
    const fog_real past_side = FOG_FN(ellipse_distance)(x, z, half_x, half_z, FOG_LIT(1.0));
    const fog_real past_cap = fog_abs(y) - half_y;
    const fog_real out_side = fog_max(past_side, FOG_LIT(0.0));
    const fog_real out_cap = fog_max(past_cap, FOG_LIT(0.0));
    const fog_real inside = fog_min(fog_max(past_side, past_cap), FOG_LIT(0.0));
    return inside + fog_sqrt(out_side * out_side + out_cap * out_cap);
}

/* In the half plane through the axis, a round cone is a triangle: the nearest point is on its slant
 * or on its base. An elliptical cone is measured as the round one of its greater radius, from a
 * point as far from the side as the given one is. */
FOG_INLINE fog_real FOG_FN(cone_distance)(const fog_real x, const fog_real y, const fog_real z,
                                          const fog_real half_x, const fog_real half_y,
                                          const fog_real half_z) {
    const fog_real radius = fog_max(half_x, half_z);
    const fog_real height = half_y + half_y;
    const fog_real level = fog_saturate((half_y - y) / height);
    const fog_real past_side = FOG_FN(ellipse_distance)(x, z, half_x, half_z, level);
    const fog_real past_apex = fog_max(y - half_y, FOG_LIT(0.0));
    const fog_real past_base = -half_y - y;
    /* From the slant's point at that level, the point is `past_side` out and `rise` up. */
    const fog_real rise = past_apex - fog_max(past_base, FOG_LIT(0.0));
    const fog_real foot =
        (past_side * radius - rise * height) / (radius * radius + height * height);
    const fog_real slide = fog_clamp(foot, -level, FOG_LIT(1.0) - level);
    const fog_real slant_out = past_side - slide * radius;
    const fog_real slant_up = rise + slide * height;
    const fog_real base_out = fog_max(past_side - (FOG_LIT(1.0) - level) * radius, FOG_LIT(0.0));
    const fog_real nearest = fog_sqrt(fog_min(slant_out * slant_out + slant_up * slant_up,
                                              base_out * base_out + past_base * past_base));
    return fog_select(fog_less(fog_max(past_side, past_base), FOG_LIT(0.0)), -nearest, nearest);
}

/* 0 at the surface and outside, rising as a smoothstep to 1 at `width` inside. Width 0 is a step.
 */
FOG_INLINE fog_real FOG_FN(soft_edge)(const fog_real signed_distance, const fog_real width) {
    const fog_real hard =
        fog_select(fog_less(FOG_LIT(0.0), signed_distance), FOG_LIT(0.0), FOG_LIT(1.0));
    const fog_real inset =
        fog_select(fog_less(FOG_LIT(0.0), width), fog_saturate(-signed_distance / width), hard);
    return inset * inset * (FOG_LIT(3.0) - FOG_LIT(2.0) * inset);
}
