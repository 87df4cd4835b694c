/* One lamp's light along a ray. With `past` the distance beyond the ray's closest point to it, and
 * w = (past + distance) / miss, the peak beside the lamp is gone:
 *
 *     dt / distance^2 = 2 dw / (miss (1 + w^2))        1 - cosine = 2 w^2 / (1 + w^2)
 *
 * The light is then smooth in ln w at every anisotropy. A panel takes w = first * (1 + u)^4 with u
 * evenly spread, which is nearly as good and needs no exponential. */

/* `side` runs from the closest point to the lamp. `miss` counts the lamp's radius as one more
 * direction to be off by, and is never quite 0. */
typedef struct {
    FOG_FN(triple) side;
    fog_real closest, miss;
} FOG_FN(flyby);

/* `offset` runs from the ray's origin to the lamp. */
FOG_INLINE FOG_FN(flyby) FOG_FN(flyby_of)(const FOG_FN(triple) offset,
                                          const FOG_FN(triple) direction, const fog_real radius) {
    const FOG_FN(path) back = {offset, direction};
    const fog_real closest = FOG_FN(triple_dot)(offset, direction);
    const FOG_FN(triple) side = FOG_FN(path_at)(back, -closest);
    const fog_real miss = fog_sqrt(fog_mul_add(radius, radius, FOG_FN(triple_dot)(side, side)));
    const FOG_FN(flyby) flyby = {
        side, closest, fog_max(miss, fog_mul_add(fog_abs(closest), FOG_LIT(1e-7), FOG_LIT(1e-9)))};
    return flyby;
}

FOG_INLINE fog_real FOG_FN(flyby_distance)(const FOG_FN(flyby) flyby, const fog_real t) {
    const fog_real past = t - flyby.closest;
    return fog_sqrt(fog_mul_add(past, past, flyby.miss * flyby.miss));
}

FOG_INLINE fog_real FOG_FN(flyby_w)(const FOG_FN(flyby) flyby, const fog_real t) {
    const fog_real sum = FOG_FN(flyby_distance)(flyby, t) + fog_abs(t - flyby.closest);
    const fog_mask is_before = fog_less(t, flyby.closest);
    return fog_select(is_before, flyby.miss, sum) / fog_select(is_before, sum, flyby.miss);
}

/* The u of one panel from `enter` to `leave`: (1 + growth)^(1/4) - 1, with no subtraction. */
FOG_INLINE fog_real FOG_FN(flyby_stride)(const FOG_FN(flyby) flyby, const fog_real enter,
                                         const fog_real leave) {
    const fog_real ratio = FOG_FN(flyby_w)(flyby, leave) / FOG_FN(flyby_w)(flyby, enter);
    const fog_real distances =
        FOG_FN(flyby_distance)(flyby, enter) + FOG_FN(flyby_distance)(flyby, leave);
    const fog_real growth = (leave - enter) / distances * (FOG_LIT(1.0) + ratio);
    const fog_real root = fog_sqrt(ratio);
    return growth / ((FOG_LIT(1.0) + root) * (FOG_LIT(1.0) + fog_sqrt(root)));
}

/* `advance` is along the ray from the panel's start, and `weight` is dt / (distance^2 du). `ahead`
 * and `behind` are 1 - cosine and 1 + cosine, for the phase function. */
typedef struct {
    fog_real w, advance, lamp_distance, weight, ahead, behind;
} FOG_FN(lamp_node);

FOG_INLINE FOG_FN(lamp_node)
    FOG_FN(lamp_node_at)(const fog_real miss, const fog_real first, const fog_real u) {
    const fog_real once = fog_mul_add(u, u, u + u);
    const fog_real growth = fog_mul_add(once, once, once + once);
    const fog_real w = fog_mul_add(first, growth, first);
    const fog_real spread = fog_mul_add(w, w, FOG_LIT(1.0));
    const fog_real behind = FOG_LIT(2.0) / spread;
    const fog_real radius = FOG_LIT(0.5) * miss;
    const fog_real over_w = radius / w;
    const fog_real cube = fog_mul_add(once, u, once + u) + FOG_LIT(1.0);
    const FOG_FN(lamp_node) node = {w,
                                    growth * fog_mul_add(radius, first, over_w),
                                    spread * over_w,
                                    FOG_LIT(4.0) * first / miss * cube * behind,
                                    w * w * behind,
                                    behind};
    return node;
}
