/* A spot light's cone. */

/* The factor on a spot's intensity at `offset` from it: a smoothstep of the cosine from its unit
 * `axis`. Angles arrive as versines, 1 - cosine, in which narrow ones keep their precision. */
FOG_INLINE fog_real FOG_FN(spot_factor)(const FOG_FN(triple) offset, const FOG_FN(triple) axis,
                                        const fog_real inner_versine, const fog_real versine) {
    const fog_real nearness =
        FOG_LIT(1.0) / (fog_sqrt(FOG_FN(triple_dot)(offset, offset)) + FOG_LIT(1e-30));
    const FOG_FN(triple) turn = {offset.x * nearness - axis.x, offset.y * nearness - axis.y,
                                 offset.z * nearness - axis.z};
    return FOG_FN(soft_edge)(FOG_LIT(0.5) * FOG_FN(triple_dot)(turn, turn) - versine,
                             versine - inner_versine);
}

/* Where a line crosses a spot's cone, as distances past its closest point, which is at `side` from
 * the spot. Seen from there the line is at an angle a, with past = |side| tan a, and
 *
 *     cosine from the axis = across * cos a + along * sin a
 *
 * A crossing that the line lacks is -FOG_LARGEST for `enter`, and FOG_LARGEST for `leave`. With no
 * crossing the line is all inside or all outside. Only a cone wider than a right angle can be left
 * before it is entered. */
FOG_INLINE FOG_FN(span)
    FOG_FN(spot_crossings)(const FOG_FN(triple) side, const FOG_FN(triple) direction,
                           const FOG_FN(triple) axis, const fog_real versine) {
    const fog_real miss = fog_sqrt(FOG_FN(triple_dot)(side, side)) + FOG_LIT(1e-30);
    const FOG_FN(triple) normal = FOG_FN(triple_cross)(side, direction);
    const fog_real across = FOG_FN(triple_dot)(axis, side) / miss;
    const fog_real along = FOG_FN(triple_dot)(axis, direction);
    const fog_real aside = FOG_FN(triple_dot)(axis, normal) / miss;
    const fog_real cosine = FOG_LIT(1.0) - versine;
    const fog_real room = versine * (FOG_LIT(2.0) - versine) - aside * aside;
    const fog_real sine = fog_sqrt(fog_max(room, FOG_LIT(0.0)));
    const fog_real first = across * cosine + along * sine;
    const fog_real last = across * cosine - along * sine;
    const fog_mask meets = fog_less(FOG_LIT(0.0), room);
    const FOG_FN(span) crossings = {
        fog_select(fog_and(meets, fog_less(FOG_LIT(0.0), first)),
                   miss * (along * cosine - across * sine) / first, -FOG_LARGEST),
        fog_select(fog_and(meets, fog_less(FOG_LIT(0.0), last)),
                   miss * (along * cosine + across * sine) / last, FOG_LARGEST)};
    return crossings;
}
