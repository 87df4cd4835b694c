/* Chooses a formula from a bounded shape, which is the same in every lane. Points and paths are in
 * the space where it fills [-1, 1]^3. */

/* The part of the whole line that is in the shape. */
FOG_INLINE FOG_FN(span) FOG_FN(shape_span)(const fog_shape shape, const FOG_FN(path) path) {
    const FOG_FN(triple) p = path.origin;
    const FOG_FN(triple) d = path.direction;
    switch (shape) {
    case FOG_SHAPE_BOX:
        return FOG_FN(box_span)(p.x, p.y, p.z, d.x, d.y, d.z);
    case FOG_SHAPE_ELLIPSOID:
        return FOG_FN(ellipsoid_span)(p.x, p.y, p.z, d.x, d.y, d.z);
    case FOG_SHAPE_CYLINDER:
        return FOG_FN(cylinder_span)(p.x, p.y, p.z, d.x, d.y, d.z);
    case FOG_SHAPE_CONE:
        return FOG_FN(cone_span)(p.x, p.y, p.z, d.x, d.y, d.z);
    default:
        return FOG_FN(span_if)(fog_less(p.x, p.x), p.x, p.x);
    }
}

FOG_INLINE FOG_FN(form) FOG_FN(shape_form)(const fog_shape shape, const FOG_FN(triple) half_size) {
    switch (shape) {
    case FOG_SHAPE_CYLINDER:
        return FOG_FN(column_form)(half_size, FOG_LIT(0.0));
    case FOG_SHAPE_CONE:
        return FOG_FN(column_form)(half_size, FOG_LIT(0.5));
    default:
        return FOG_FN(ellipsoid_form)(half_size);
    }
}

/* For a point on a chord. One that rounding has put outside gives 0. */
FOG_INLINE fog_real FOG_FN(shape_inset)(const fog_shape shape, const FOG_FN(form) form,
                                        const FOG_FN(triple) p) {
    const FOG_FN(triple) h = form.half_size;
    switch (shape) {
    case FOG_SHAPE_BOX:
        return fog_min(FOG_FN(slab_inset)(h.x, p.x),
                       fog_min(FOG_FN(slab_inset)(h.y, p.y), FOG_FN(slab_inset)(h.z, p.z)));
    case FOG_SHAPE_ELLIPSOID:
        return FOG_FN(curved_inset)(form, p);
    case FOG_SHAPE_CYLINDER:
        return fog_min(FOG_FN(curved_inset)(form, p), FOG_FN(slab_inset)(h.y, p.y));
    case FOG_SHAPE_CONE:
        return fog_min(FOG_FN(curved_inset)(form, p),
                       h.y * fog_max(FOG_LIT(1.0) + p.y, FOG_LIT(0.0)));
    default:
        return FOG_LIT(0.0);
    }
}

/* The part of a chord whose inset is at least `width`, as curved_span finds it. */
FOG_INLINE FOG_FN(span)
    FOG_FN(shape_core)(const fog_shape shape, const FOG_FN(form) form, const FOG_FN(path) path,
                       const fog_real width, const FOG_FN(span) chord) {
    const FOG_FN(triple) p = path.origin;
    const FOG_FN(triple) d = path.direction;
    const FOG_FN(triple) h = form.half_size;
    const fog_real zero = FOG_LIT(0.0);
    const fog_real lift = form.taper * width / h.y;
    if (shape == FOG_SHAPE_ELLIPSOID) {
        return FOG_FN(curved_span)(form, path, width, zero, chord);
    }
    const FOG_FN(span) caps = FOG_FN(band_span)(p.y, d.y, lift, FOG_LIT(1.0) + lift - width / h.y);
    if (shape != FOG_SHAPE_BOX) {
        return FOG_FN(span_overlap)(caps, FOG_FN(curved_span)(form, path, width, zero, chord));
    }
    return FOG_FN(span_overlap)(
        FOG_FN(span_overlap)(caps, chord),
        FOG_FN(span_overlap)(FOG_FN(band_span)(p.x, d.x, zero, FOG_LIT(1.0) - width / h.x),
                             FOG_FN(band_span)(p.z, d.z, zero, FOG_LIT(1.0) - width / h.z)));
}

FOG_INLINE FOG_FN(ridges) FOG_FN(shape_ridges)(const fog_shape shape, const FOG_FN(form) form,
                                               const FOG_FN(path) path, const FOG_FN(span) chord) {
    switch (shape) {
    case FOG_SHAPE_BOX:
        return FOG_FN(box_ridges)(form.half_size, path);
    case FOG_SHAPE_CYLINDER:
        return FOG_FN(cylinder_ridges)(form, path, chord);
    case FOG_SHAPE_CONE:
        return FOG_FN(cone_ridges)(form, path, chord);
    default:
        return FOG_FN(ellipsoid_ridges)(form, path);
    }
}
