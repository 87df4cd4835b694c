/* Along a chord, the inset from each face is concave. So the least of them has a few ridges, where
 * the nearest face changes or a curved one is nearest on both sides, and is smooth between them. An
 * integrator that cuts there meets no kink. */

/* One of Newton's steps from t toward `limit`, to where the curved face is `share + gain * t` away.
 * The root of the left side of curved_inset's equation is convex in t, so no step overshoots, and a
 * slope that points away shows that there is no such place. */
FOG_INLINE fog_real FOG_FN(curved_step)(const FOG_FN(form) form, const FOG_FN(path) path,
                                        const fog_real share, const fog_real gain, const fog_real t,
                                        const fog_real limit) {
    const FOG_FN(triple) p = FOG_FN(path_at)(path, t);
    const FOG_FN(triple) radial = {p.x, form.roundness * p.y, p.z};
    const FOG_FN(triple) squashed = FOG_FN(triple_times)(form.squash, p);
    const fog_real d = fog_max(fog_mul_add(gain, t, share), FOG_LIT(0.0));
    const fog_real gradient = fog_sqrt(FOG_FN(triple_dot)(squashed, squashed)) + FOG_LIT(1e-18);
    const fog_real turn =
        FOG_FN(triple_dot)(squashed, FOG_FN(triple_times)(form.squash, path.direction)) / gradient;
    const fog_real reach =
        fog_sqrt(FOG_FN(triple_dot)(radial, radial) + d * (gradient + gradient + d));
    const fog_real excess = reach - FOG_LIT(1.0) + form.taper * (FOG_LIT(1.0) + p.y);
    const fog_real slope = FOG_FN(triple_dot)(radial, path.direction) + turn * d +
                           gain * (gradient + d) + form.taper * path.direction.y * reach;
    const fog_mask arrives = fog_less(excess * reach, slope * (t - limit));
    return fog_select(fog_less(FOG_LIT(0.0), excess),
                      fog_select(arrives, t - excess * reach / slope, limit), t);
}

/* The part of a chord on which the curved face is at least `inset + gain * t` away. It errs on the
 * long side: by rounding, or where it is about to vanish by 1/32 of the chord. */
FOG_INLINE FOG_FN(span)
    FOG_FN(curved_span)(const FOG_FN(form) form, const FOG_FN(path) path, const fog_real inset,
                        const fog_real gain, const FOG_FN(span) chord) {
    const fog_real share = inset / form.scale;
    const fog_real rate = gain / form.scale;
    fog_real enter = chord.enter;
    fog_real leave = chord.leave;
    for (int32_t i = 0; i < 5; i++) {
        enter = FOG_FN(curved_step)(form, path, share, rate, enter, chord.leave);
        leave = FOG_FN(curved_step)(form, path, share, rate, leave, chord.enter);
    }
    const FOG_FN(span) result = {enter, leave};
    return result;
}

/* Values of t, in no order. Those that a chord lacks lie outside it, or on its ends. */
typedef struct {
    fog_real a, b, c, d, e;
} FOG_FN(ridges);

/* The lesser of `end` and a cut, if that is beyond t. */
FOG_INLINE fog_real FOG_FN(sooner)(const fog_real end, const fog_real cut, const fog_real t) {
    return fog_select(fog_less(t, cut), fog_min(cut, end), end);
}

FOG_INLINE fog_real FOG_FN(next_ridge)(const fog_real end, const FOG_FN(ridges) r,
                                       const fog_real t) {
    const fog_real early =
        FOG_FN(sooner)(FOG_FN(sooner)(FOG_FN(sooner)(end, r.a, t), r.b, t), r.c, t);
    return FOG_FN(sooner)(FOG_FN(sooner)(early, r.d, t), r.e, t);
}

FOG_INLINE fog_real FOG_FN(ridge_if)(const fog_mask holds, const fog_real t) {
    return fog_select(holds, t, -FOG_LARGEST);
}

/* The insets from a box's two faces on one axis are behind + speed * t and ahead - speed * t. */
typedef struct {
    fog_real behind, ahead, speed;
} FOG_FN(tent);

FOG_INLINE FOG_FN(tent)
    FOG_FN(tent_of)(const fog_real half_size, const fog_real x, const fog_real dx) {
    const fog_real onward = half_size * fog_select(fog_less(dx, FOG_LIT(0.0)), -x, x);
    const FOG_FN(tent) tent = {half_size + onward, half_size - onward, half_size * fog_abs(dx)};
    return tent;
}

FOG_INLINE FOG_FN(tent)
    FOG_FN(tent_choice)(const fog_mask is_first, const FOG_FN(tent) a, const FOG_FN(tent) b) {
    const FOG_FN(tent) tent = {fog_select(is_first, a.behind, b.behind),
                               fog_select(is_first, a.ahead, b.ahead),
                               fog_select(is_first, a.speed, b.speed)};
    return tent;
}

/* When a gap that shrinks at `rate` >= 0 has closed. */
FOG_INLINE fog_real FOG_FN(closing_time)(const fog_real gap, const fog_real rate) {
    return gap / fog_max(rate, FOG_LIT(1e-18));
}

/* When the face behind on one axis stops being nearer than all three ahead. */
FOG_INLINE fog_real FOG_FN(tent_top)(const FOG_FN(tent) one, const FOG_FN(tent) x,
                                     const FOG_FN(tent) y, const FOG_FN(tent) z) {
    return fog_min(FOG_FN(closing_time)(x.ahead - one.behind, x.speed + one.speed),
                   fog_min(FOG_FN(closing_time)(y.ahead - one.behind, y.speed + one.speed),
                           FOG_FN(closing_time)(z.ahead - one.behind, z.speed + one.speed)));
}

/* On the way in, the nearest face passes from the fastest axis to the slowest, and on the way out
 * back again: two ridges each way, and the top between them. */
FOG_INLINE FOG_FN(ridges) FOG_FN(box_ridges)(const FOG_FN(triple) h, const FOG_FN(path) path) {
    const FOG_FN(tent) x = FOG_FN(tent_of)(h.x, path.origin.x, path.direction.x);
    const FOG_FN(tent) y = FOG_FN(tent_of)(h.y, path.origin.y, path.direction.y);
    const FOG_FN(tent) z = FOG_FN(tent_of)(h.z, path.origin.z, path.direction.z);
    const FOG_FN(tent) high = FOG_FN(tent_choice)(fog_less(y.speed, x.speed), x, y);
    const FOG_FN(tent) low = FOG_FN(tent_choice)(fog_less(y.speed, x.speed), y, x);
    const FOG_FN(tent) fast = FOG_FN(tent_choice)(fog_less(z.speed, high.speed), high, z);
    const FOG_FN(tent) rest = FOG_FN(tent_choice)(fog_less(z.speed, high.speed), z, high);
    const FOG_FN(tent) middle = FOG_FN(tent_choice)(fog_less(rest.speed, low.speed), low, rest);
    const FOG_FN(tent) slow = FOG_FN(tent_choice)(fog_less(rest.speed, low.speed), rest, low);
    const fog_real first = FOG_FN(closing_time)(FOG_LIT(1.0), fast.speed - middle.speed);
    const fog_real skip = FOG_FN(closing_time)(FOG_LIT(1.0), fast.speed - slow.speed);
    const fog_real second = FOG_FN(closing_time)(FOG_LIT(1.0), middle.speed - slow.speed);
    const fog_real rise = (slow.behind - fast.behind) * skip;
    const fog_real fall = (fast.ahead - slow.ahead) * skip;
    const fog_real top =
        fog_max(FOG_FN(tent_top)(x, x, y, z),
                fog_max(FOG_FN(tent_top)(y, x, y, z), FOG_FN(tent_top)(z, x, y, z)));
    const FOG_FN(ridges) ridges = {
        fog_min(fog_min((middle.behind - fast.behind) * first, rise), top),
        fog_min(fog_max((slow.behind - middle.behind) * second, rise), top), top,
        fog_max(fog_min((middle.ahead - slow.ahead) * second, fall), top),
        fog_max(fog_max((fast.ahead - middle.ahead) * first, fall), top)};
    return ridges;
}

/* Where a path passes the axis or the centre, at which the inset from the curved face has a point.
 */
FOG_INLINE fog_real FOG_FN(curved_ridge)(const FOG_FN(form) form, const FOG_FN(path) path) {
    const FOG_FN(triple) p = FOG_FN(triple_times)(form.squash, path.origin);
    const FOG_FN(triple) d = FOG_FN(triple_times)(form.squash, path.direction);
    return FOG_FN(closest_approach)(p.x, p.y, p.z, d.x, d.y, d.z);
}

FOG_INLINE FOG_FN(ridges)
    FOG_FN(ellipsoid_ridges)(const FOG_FN(form) form, const FOG_FN(path) path) {
    const fog_real center = FOG_FN(curved_ridge)(form, path);
    const FOG_FN(ridges) ridges = {center, center, center, center, center};
    return ridges;
}

/* The part of a chord that is nearer to the cap at y = side than to the curved face. */
FOG_INLINE FOG_FN(span) FOG_FN(cap_span)(const FOG_FN(form) form, const FOG_FN(path) path,
                                         const fog_real side, const FOG_FN(span) chord) {
    return FOG_FN(curved_span)(form, path, form.half_size.y * (FOG_LIT(1.0) - side * path.origin.y),
                               -form.half_size.y * side * path.direction.y, chord);
}

FOG_INLINE FOG_FN(ridges) FOG_FN(cone_ridges)(const FOG_FN(form) form, const FOG_FN(path) path,
                                              const FOG_FN(span) chord) {
    const FOG_FN(span) base = FOG_FN(cap_span)(form, path, FOG_LIT(-1.0), chord);
    const fog_real axis = FOG_FN(curved_ridge)(form, path);
    const FOG_FN(ridges) ridges = {base.enter, base.leave, axis, axis, axis};
    return ridges;
}

/* A cap's ridges count only in its own half, and the plane between the caps only where they are
 * nearer than the curved face. */
FOG_INLINE FOG_FN(ridges) FOG_FN(cylinder_ridges)(const FOG_FN(form) form, const FOG_FN(path) path,
                                                  const FOG_FN(span) chord) {
    const fog_real side =
        fog_select(fog_less(path.direction.y, FOG_LIT(0.0)), FOG_LIT(-1.0), FOG_LIT(1.0));
    const FOG_FN(span) behind = FOG_FN(cap_span)(form, path, -side, chord);
    const FOG_FN(span) ahead = FOG_FN(cap_span)(form, path, side, chord);
    const fog_real waist = FOG_FN(closing_time)(-side * path.origin.y, fog_abs(path.direction.y));
    const fog_real turn = fog_min(behind.leave, waist);
    const FOG_FN(ridges) ridges = {
        FOG_FN(ridge_if)(fog_less_equal(behind.enter, waist), behind.enter),
        FOG_FN(ridge_if)(fog_less(behind.enter, turn), turn),
        FOG_FN(ridge_if)(fog_less_equal(waist, ahead.enter), ahead.enter),
        FOG_FN(ridge_if)(fog_less_equal(waist, ahead.leave), ahead.leave),
        FOG_FN(curved_ridge)(form, path)};
    return ridges;
}
