/* Height fog on a planet. At a distance `along` past its lowest point, a ray is
 *
 *     radius = sqrt(lowest radius^2 + along^2)
 *
 * from the centre. Any stretch of it is two legs that climb away from the stretch's own lowest
 * point, and one of them is often empty. Along a leg the fog only thins. */

/* Beyond every length that matters, yet small enough to square: 1e17 in float lanes. */
FOG_INLINE fog_real FOG_FN(planet_far)(void) {
    return fog_max(FOG_LARGEST * FOG_LIT(1e-35) * FOG_LIT(1e-35), FOG_LIT(1e17));
}

/* The first three hold at the leg's foot, which lies `gap` below the layer's base. */
typedef struct {
    fog_real gap, radius, along, span;
} FOG_FN(planet_leg);

typedef struct {
    FOG_FN(planet_leg) longer, shorter;
} FOG_FN(planet_legs);

/* The height gained over a distance t, as a quotient so that nothing cancels:
 *
 *     sqrt(radius^2 + q) - radius = q / (sqrt(radius^2 + q) + radius),   q = t (2 along + t) */
FOG_INLINE fog_real FOG_FN(planet_rise)(const fog_real radius, const fog_real along,
                                        const fog_real t) {
    const fog_real q = t * fog_mul_add(FOG_LIT(2.0), along, t);
    return q / (fog_sqrt(fog_abs(fog_mul_add(radius, radius, q))) + radius);
}

/* How much of a leg passes before it has gained `rise`. The same identity, with radius and along
 * exchanged, inverts the one above. */
FOG_INLINE fog_real FOG_FN(planet_reach)(const FOG_FN(planet_leg) leg, const fog_real rise) {
    const fog_real reach =
        FOG_FN(planet_rise)(leg.along, leg.radius, fog_min(rise, FOG_FN(planet_far)()));
    return fog_select(fog_less(FOG_LIT(0.0), rise), fog_min(reach, leg.span), FOG_LIT(0.0));
}

/* What is left of a leg after a distance t, over which it gains `rise`. */
FOG_INLINE FOG_FN(planet_leg)
    FOG_FN(planet_rest)(const FOG_FN(planet_leg) leg, const fog_real t, const fog_real rise) {
    const FOG_FN(planet_leg) rest = {leg.gap - rise, leg.radius + rise, leg.along + t,
                                     leg.span - t};
    return rest;
}

/* The legs of a ray from `start` to `ray_length`. A height below the centre counts as the centre.
 */
FOG_INLINE FOG_FN(planet_legs)
    FOG_FN(planet_split)(const fog_real radius, const fog_real base, const fog_real height,
                         const fog_real slope, const fog_real start, const fog_real ray_length) {
    const fog_real zero = FOG_LIT(0.0);
    const fog_real farthest = FOG_FN(planet_far)();
    const fog_real origin = fog_clamp(height, -radius, farthest);
    const fog_real cosine = fog_clamp(slope, FOG_LIT(-1.0), FOG_LIT(1.0));
    const fog_real entry = fog_clamp(start, zero, farthest);
    const fog_real reach = fog_clamp(ray_length, entry, farthest);
    const fog_real first = FOG_FN(along)(radius, origin, cosine, entry);
    const fog_real last = FOG_FN(along)(radius, origin, cosine, reach);
    const fog_real ahead = fog_clamp(last, zero, reach - entry);
    const fog_real behind = fog_clamp(-first, zero, reach - entry);
    const fog_real along = fog_max(fog_max(first, -last), zero);
    const fog_real from_centre = radius + origin;
    const fog_real sine_squared = (FOG_LIT(1.0) - cosine) * (FOG_LIT(1.0) + cosine);
    const fog_real foot_radius =
        fog_max(fog_sqrt(fog_mul_add(from_centre * from_centre, sine_squared, along * along)),
                FOG_LIT(1.0) / farthest);
    const fog_real foot = fog_clamp(-from_centre * cosine, entry, reach);
    const fog_real base_radius = radius + base;
    const fog_real gap =
        fog_select(fog_less(zero, base_radius),
                   FOG_FN(shell)(radius, base, origin, cosine, foot) / (base_radius + foot_radius),
                   base_radius - foot_radius);
    const FOG_FN(planet_legs) legs = {{gap, foot_radius, along, fog_max(ahead, behind)},
                                      {gap, foot_radius, along, fog_min(ahead, behind)}};
    return legs;
}

/* A leg's optical depth at unit density is `full` + `weight` * the mean of its profile over the
 * stretch where the fog thins. That mean is taken in d = distance + rise, which needs no root:
 *
 *     rise = d (2 along + d) / (2 (v + d)),   v = radius + along
 *     d distance / d d = (1 + (radius - along) v / (v + d)^2) / 2
 *
 * The last four fields are these two, for d from 0 to its end as a node goes from 0 to 1. */
typedef struct {
    fog_real full, weight, stretch, skew, tilt, bend;
} FOG_FN(planet_sum);

FOG_INLINE FOG_FN(planet_sum)
    FOG_FN(planet_thinning)(const fog_real falloff, const FOG_FN(planet_leg) leg,
                            const fog_real span, const fog_real full, const fog_real peak) {
    const fog_real extent = span + FOG_FN(planet_rise)(leg.radius, leg.along, span);
    const fog_real per_v = FOG_LIT(1.0) / (leg.radius + leg.along);
    const fog_real stretch = extent * per_v;
    const FOG_FN(planet_sum) sum = {full,
                                    peak * span,
                                    stretch,
                                    (leg.radius - leg.along) * per_v,
                                    -falloff * extent * (leg.along * per_v),
                                    -falloff * extent * (FOG_LIT(0.5) * stretch)};
    return sum;
}

/* Gauss's rule on exp(x), or with `is_ramp` on 1 + x, where x = -falloff * rise. Dividing by the
 * sum of the weights makes uniform fog exact. */
FOG_INLINE fog_real FOG_FN(planet_total)(const bool is_ramp, const FOG_FN(planet_sum) sum) {
    const fog_real one = FOG_LIT(1.0);
    fog_real total = FOG_LIT(0.0);
    fog_real weights = FOG_LIT(0.0);
    FOG_IMPL_UNROLL_8
    for (int32_t i = 0; i < FOG_IMPL_LEG_NODES; i++) {
        const fog_real node = FOG_LIT(fog_impl_leg_nodes[i]);
        const fog_real shrink = one / fog_mul_add(sum.stretch, node, one);
        const fog_real x = fog_mul_add(sum.bend, node, sum.tilt) * node * shrink;
        const fog_real weight =
            FOG_LIT(fog_impl_leg_weights[i]) * fog_mul_add(sum.skew * shrink, shrink, one);
        total = fog_mul_add(weight, is_ramp ? one + x : FOG_FN(quick_exp)(x), total);
        weights += weight;
    }
    return fog_mul_add(sum.weight, fog_saturate(total / weights), sum.full);
}

/* Each profile, for a falloff that is not negative. Past 11.5 scale heights lies 1e-5 of a leg. */
FOG_INLINE FOG_FN(planet_sum)
    FOG_FN(exponential_leg)(const fog_real falloff, const FOG_FN(planet_leg) leg) {
    const fog_real span = FOG_FN(planet_reach)(leg, FOG_LIT(11.5) / falloff);
    const fog_real peak = fog_min(fog_exp(falloff * leg.gap), FOG_LARGEST);
    return FOG_FN(planet_thinning)(falloff, leg, span, FOG_LIT(0.0), peak);
}

/* A stretch at full density, then exponential decay. */
FOG_INLINE FOG_FN(planet_sum)
    FOG_FN(capped_leg)(const fog_real falloff, const FOG_FN(planet_leg) leg) {
    const fog_real rise = fog_clamp(leg.gap, FOG_LIT(0.0), FOG_FN(planet_far)());
    const fog_real full = FOG_FN(planet_reach)(leg, rise);
    const FOG_FN(planet_leg) rest = FOG_FN(planet_rest)(leg, full, rise);
    const fog_real span = FOG_FN(planet_reach)(rest, FOG_LIT(11.5) / falloff);
    const fog_real peak = fog_exp(falloff * fog_min(leg.gap, FOG_LIT(0.0)));
    return FOG_FN(planet_thinning)(falloff, rest, span, full, peak);
}

/* A stretch at full density, then a fall from `peak` to nothing at the base. */
FOG_INLINE FOG_FN(planet_sum)
    FOG_FN(ramp_leg)(const fog_real falloff, const FOG_FN(planet_leg) leg) {
    const fog_real farthest = FOG_FN(planet_far)();
    const fog_real fall =
        fog_clamp(fog_min(leg.gap, FOG_LIT(1.0) / falloff), FOG_LIT(0.0), farthest);
    const fog_real rise = fog_clamp(leg.gap - fall, FOG_LIT(0.0), farthest);
    const fog_real full = FOG_FN(planet_reach)(leg, rise);
    const FOG_FN(planet_leg) rest = FOG_FN(planet_rest)(leg, full, rise);
    const fog_real span = FOG_FN(planet_reach)(rest, fall);
    return FOG_FN(planet_thinning)(FOG_LIT(1.0) / fog_max(fall, FOG_LIT(1.0) / farthest), rest,
                                   span, full, falloff * fall);
}

/* The nearer root of |position|^2 = radius^2, in the form that does not cancel. */
FOG_INLINE fog_real FOG_FN(planet_ground_distance)(const fog_real radius, const fog_real height,
                                                   const fog_real slope) {
    const fog_real zero = FOG_LIT(0.0);
    const fog_real origin = fog_clamp(height, zero, FOG_FN(planet_far)());
    const fog_real cosine = fog_max(slope, FOG_LIT(-1.0));
    const fog_real to_lowest = -(radius + origin) * cosine;
    const fog_real inside = FOG_FN(shell)(radius, zero, origin, cosine, to_lowest);
    const fog_real root = origin * fog_mul_add(FOG_LIT(2.0), radius, origin) /
                          (to_lowest + fog_sqrt(fog_abs(inside)));
    const fog_mask hits = fog_and(fog_less(cosine, zero), fog_less_equal(zero, inside));
    return fog_select(hits, fog_max(root, zero), FOG_INFINITY);
}
