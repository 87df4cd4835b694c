/* Where the line (x, y, z) + t * (dx, dy, dz) lies in a shape that fills [-1, 1]^3. Dividing a
 * ray's origin and direction by a shape's half size brings it here with t unchanged.
 *
 * The quadrics are solved from the line's closest point to the centre, so a far origin costs no
 * more than the rounding of that point. */

/* A range of t, which is empty unless enter < leave. */
typedef struct {
    fog_real enter, leave;
} FOG_FN(span);

FOG_INLINE FOG_FN(span)
    FOG_FN(span_if)(const fog_mask holds, const fog_real enter, const fog_real leave) {
    const FOG_FN(span) result = {fog_select(holds, enter, FOG_LARGEST),
                                 fog_select(holds, leave, -FOG_LARGEST)};
    return result;
}

FOG_INLINE FOG_FN(span) FOG_FN(span_overlap)(const FOG_FN(span) one, const FOG_FN(span) other) {
    const FOG_FN(span) result = {fog_max(one.enter, other.enter), fog_min(one.leave, other.leave)};
    return result;
}

/* Between two parallel faces. A line that runs along one counts as inside. */
FOG_INLINE FOG_FN(span) FOG_FN(slab_span)(const fog_real x, const fog_real dx) {
    const fog_mask moves = fog_less(FOG_LIT(0.0), fog_abs(dx));
    const fog_real ahead = fog_select(fog_less(dx, FOG_LIT(0.0)), FOG_LIT(-1.0), FOG_LIT(1.0));
    return FOG_FN(span_if)(fog_or(moves, fog_less_equal(fog_abs(x), FOG_LIT(1.0))),
                           fog_select(moves, (-ahead - x) / dx, -FOG_LARGEST),
                           fog_select(moves, (ahead - x) / dx, FOG_LARGEST));
}

FOG_INLINE FOG_FN(span) FOG_FN(box_span)(const fog_real x, const fog_real y, const fog_real z,
                                         const fog_real dx, const fog_real dy, const fog_real dz) {
    return FOG_FN(span_overlap)(
        FOG_FN(slab_span)(x, dx),
        FOG_FN(span_overlap)(FOG_FN(slab_span)(y, dy), FOG_FN(slab_span)(z, dz)));
}

/* The t of the line's closest point to the centre. */
FOG_INLINE fog_real FOG_FN(closest_approach)(const fog_real x, const fog_real y, const fog_real z,
                                             const fog_real dx, const fog_real dy,
                                             const fog_real dz) {
    const fog_real speed2 = dx * dx + dy * dy + dz * dz;
    return fog_select(fog_less(FOG_LIT(0.0), speed2), -(x * dx + y * dy + z * dz) / speed2,
                      FOG_LIT(0.0));
}

FOG_INLINE FOG_FN(span)
    FOG_FN(ellipsoid_span)(const fog_real x, const fog_real y, const fog_real z, const fog_real dx,
                           const fog_real dy, const fog_real dz) {
    const fog_real middle = FOG_FN(closest_approach)(x, y, z, dx, dy, dz);
    const fog_real px = fog_mul_add(middle, dx, x);
    const fog_real py = fog_mul_add(middle, dy, y);
    const fog_real pz = fog_mul_add(middle, dz, z);
    const fog_real room = FOG_LIT(1.0) - (px * px + py * py + pz * pz);
    const fog_real speed2 = dx * dx + dy * dy + dz * dz;
    const fog_real reach = fog_select(fog_less(FOG_LIT(0.0), speed2),
                                      fog_sqrt(fog_max(room, FOG_LIT(0.0)) / speed2), FOG_LARGEST);
    return FOG_FN(span_if)(fog_less_equal(FOG_LIT(0.0), room), middle - reach, middle + reach);
}

FOG_INLINE FOG_FN(span)
    FOG_FN(cylinder_span)(const fog_real x, const fog_real y, const fog_real z, const fog_real dx,
                          const fog_real dy, const fog_real dz) {
    return FOG_FN(span_overlap)(FOG_FN(slab_span)(y, dy),
                                FOG_FN(ellipsoid_span)(x, FOG_LIT(0.0), z, dx, FOG_LIT(0.0), dz));
}

/* Inside the double cone, x^2 + z^2 - radius^2 = a t^2 + 2 b t + c <= 0, with radius = (1 - y) / 2.
 * The discriminant is written by Lagrange's identity, in which the squares of large terms never
 * meet, and each root in the form that does not cancel. A line no flatter than the slant (a <= 0)
 * crosses the lower cone once: inward if it descends, and outward if it climbs. */
FOG_INLINE FOG_FN(span) FOG_FN(cone_span)(const fog_real x, const fog_real y, const fog_real z,
                                          const fog_real dx, const fog_real dy, const fog_real dz) {
    const fog_real middle = FOG_FN(closest_approach)(x, y, z, dx, dy, dz);
    const fog_real px = fog_mul_add(middle, dx, x);
    const fog_real pz = fog_mul_add(middle, dz, z);
    const fog_real radius = FOG_LIT(0.5) * (FOG_LIT(1.0) - fog_mul_add(middle, dy, y));
    const fog_real flare = FOG_LIT(-0.5) * dy;
    const fog_real a = dx * dx + dz * dz - flare * flare;
    const fog_real b = px * dx + pz * dz - radius * flare;
    const fog_real c = px * px + pz * pz - radius * radius;
    const fog_real lean_x = flare * px - radius * dx;
    const fog_real lean_z = flare * pz - radius * dz;
    const fog_real twist = px * dz - pz * dx;
    const fog_real discriminant = lean_x * lean_x + lean_z * lean_z - twist * twist;
    const fog_real sum = fog_sqrt(fog_max(discriminant, FOG_LIT(0.0))) + fog_abs(b);
    const fog_real close_root = fog_select(fog_less(FOG_LIT(0.0), sum), c / sum, FOG_LIT(0.0));
    const fog_real far_root = fog_select(fog_less(FOG_LIT(0.0), fog_abs(a)), sum / a, -FOG_LARGEST);
    const fog_mask approaches = fog_less(b, FOG_LIT(0.0));
    const fog_mask is_steep = fog_less_equal(a, FOG_LIT(0.0));
    const fog_real enter =
        fog_select(fog_and(is_steep, fog_less_equal(flare, FOG_LIT(0.0))), -FOG_LARGEST,
                   middle + fog_select(approaches, close_root, -far_root));
    const fog_real leave =
        fog_select(fog_and(is_steep, fog_less_equal(FOG_LIT(0.0), flare)), FOG_LARGEST,
                   middle + fog_select(approaches, far_root, -close_root));
    /* A line along the slant, or one that stands still, may keep c for ever. */
    const fog_mask keeps_c = fog_less_equal(fog_abs(a) + fog_abs(b), FOG_LIT(0.0));
    const fog_real margin =
        fog_select(keeps_c, -c, fog_select(is_steep, FOG_LIT(0.0), discriminant));
    return FOG_FN(span_overlap)(FOG_FN(slab_span)(y, dy),
                                FOG_FN(span_if)(fog_less_equal(FOG_LIT(0.0), margin),
                                                fog_select(keeps_c, -FOG_LARGEST, enter),
                                                fog_select(keeps_c, FOG_LARGEST, leave)));
}
