/* A point's inset is how deep it lies in a shape: less the signed distance of shape.inc. Points and
 * paths are in the space where the shape fills [-1, 1]^3, and insets in local units. */

typedef struct {
    fog_real x, y, z;
} FOG_FN(triple);

/* origin + t * direction. In float, take the origin close to the shape. */
typedef struct {
    FOG_FN(triple) origin, direction;
} FOG_FN(path);

FOG_INLINE FOG_FN(triple) FOG_FN(path_at)(const FOG_FN(path) path, const fog_real t) {
    const FOG_FN(triple) p = {fog_mul_add(t, path.direction.x, path.origin.x),
                              fog_mul_add(t, path.direction.y, path.origin.y),
                              fog_mul_add(t, path.direction.z, path.origin.z)};
    return p;
}

FOG_INLINE fog_real FOG_FN(triple_dot)(const FOG_FN(triple) a, const FOG_FN(triple) b) {
    return fog_mul_add(a.x, b.x, fog_mul_add(a.y, b.y, a.z * b.z));
}

FOG_INLINE FOG_FN(triple) FOG_FN(triple_cross)(const FOG_FN(triple) a, const FOG_FN(triple) b) {
    const FOG_FN(triple) cross = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z,
                                  a.x * b.y - a.y * b.x};
    return cross;
}

FOG_INLINE FOG_FN(triple) FOG_FN(triple_times)(const FOG_FN(triple) a, const FOG_FN(triple) b) {
    const FOG_FN(triple) product = {a.x * b.x, a.y * b.y, a.z * b.z};
    return product;
}

/* What the formulas need of a shape's size. Its curved face is |p| = 1 - taper * (1 + y), where
 * `roundness` is 1 if |p| counts y and 0 if not. `squash` is the least radius over each radius, and
 * `scale` takes a share of the least radius to an inset. */
typedef struct {
    FOG_FN(triple) half_size, squash;
    fog_real roundness, taper, scale;
} FOG_FN(form);

FOG_INLINE FOG_FN(form) FOG_FN(ellipsoid_form)(const FOG_FN(triple) h) {
    const fog_real radius = fog_min(h.x, fog_min(h.y, h.z));
    const FOG_FN(triple) squash = {radius / h.x, radius / h.y, radius / h.z};
    const FOG_FN(form) form = {h, squash, FOG_LIT(1.0), FOG_LIT(0.0), radius};
    return form;
}

/* A cylinder has a taper of 0, and a cone of 1/2. */
FOG_INLINE FOG_FN(form) FOG_FN(column_form)(const FOG_FN(triple) h, const fog_real taper) {
    const fog_real radius = fog_min(h.x, h.z);
    const fog_real lean = taper * fog_max(h.x, h.z) / h.y;
    const FOG_FN(triple) squash = {radius / h.x, FOG_LIT(0.0), radius / h.z};
    const FOG_FN(form) form = {h, squash, FOG_LIT(0.0), taper,
                               radius / fog_sqrt(FOG_LIT(1.0) + lean * lean)};
    return form;
}

/* From the curved face: as in quadric_distance, the share d of the least radius that solves
 *
 *     |p|^2 + 2 |squash * p| d + d^2 = level^2 */
FOG_INLINE fog_real FOG_FN(curved_inset)(const FOG_FN(form) form, const FOG_FN(triple) p) {
    const FOG_FN(triple) radial = {p.x, form.roundness * p.y, p.z};
    const FOG_FN(triple) squashed = FOG_FN(triple_times)(form.squash, p);
    const fog_real level = FOG_LIT(1.0) - form.taper * (FOG_LIT(1.0) + p.y);
    const fog_real gradient2 = FOG_FN(triple_dot)(squashed, squashed);
    const fog_real room = level * level - FOG_FN(triple_dot)(radial, radial);
    return form.scale * (fog_sqrt(gradient2 + fog_max(room, FOG_LIT(0.0))) - fog_sqrt(gradient2));
}

/* From the nearer of two parallel faces. */
FOG_INLINE fog_real FOG_FN(slab_inset)(const fog_real half_size, const fog_real x) {
    return half_size * fog_max(FOG_LIT(1.0) - fog_abs(x), FOG_LIT(0.0));
}

/* The part of a line on which x is within `spread` of `middle`. */
FOG_INLINE FOG_FN(span) FOG_FN(band_span)(const fog_real x, const fog_real dx,
                                          const fog_real middle, const fog_real spread) {
    const fog_real zoom = FOG_LIT(1.0) / fog_max(spread, FOG_LIT(1e-9));
    const FOG_FN(span) band = FOG_FN(slab_span)(zoom * (x - middle), zoom * dx);
    return FOG_FN(span_if)(fog_less(FOG_LIT(0.0), spread), band.enter, band.leave);
}
