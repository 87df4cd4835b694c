/* Where a shape's shadow on a path begins, ends or has a kink. All is in the space where the shape
 * fills [-1, 1]^3. A lamp is at `light` and has a `nearness` of 1, and the sun is toward `light`
 * and has one of 0.
 *
 * The line from the path's point p to the light has a heading, light - nearness * p, and a moment,
 * p x light, which are both linear in t. That it meets an edge or touches a curved face is an
 * equation between sums of their squares. */

FOG_INLINE FOG_FN(triple) FOG_FN(shadow_heading)(const FOG_FN(triple) p, const FOG_FN(triple) light,
                                                 const fog_real nearness) {
    const FOG_FN(triple) heading = {light.x - nearness * p.x, light.y - nearness * p.y,
                                    light.z - nearness * p.z};
    return heading;
}

/* A box has 6 equations, one for each pair of parallel edges in a face. */
FOG_INLINE int32_t FOG_FN(shadow_equation_count)(const fog_shape shape) {
    return shape == FOG_SHAPE_BOX        ? 6
           : shape == FOG_SHAPE_CYLINDER ? 3
           : shape == FOG_SHAPE_CONE     ? 2
                                         : 1;
}

/* |left| = |right|, where both are linear in a heading and a moment. */
typedef struct {
    FOG_FN(triple) left, right;
} FOG_FN(equation);

/* The line meets the plane y = side at (x, z) / heading.y, and x = side at z = across / heading.x.
 */
FOG_INLINE FOG_FN(equation)
    FOG_FN(shadow_equation)(const fog_shape shape, const int32_t index,
                            const FOG_FN(triple) heading, const FOG_FN(triple) moment) {
    const fog_real zero = FOG_LIT(0.0);
    const fog_real side = index == 1 || index == 3 || index == 5 ? FOG_LIT(-1.0) : FOG_LIT(1.0);
    const fog_real x = side * heading.x + moment.z;
    const fog_real z = side * heading.z - moment.x;
    const fog_real across = side * heading.z + moment.y;
    const FOG_FN(equation) edges = {{index < 2   ? x
                                     : index < 4 ? z
                                                 : across,
                                     zero, zero},
                                    {index < 4 ? heading.y : heading.x, zero, zero}};
    const FOG_FN(equation) sphere = {moment, heading};
    const FOG_FN(equation) rim = {{x, z, zero}, {heading.y, zero, zero}};
    const FOG_FN(equation) tube = {{moment.y, zero, zero}, {heading.x, heading.z, zero}};
    const FOG_FN(equation) slant = {{moment.y + moment.y, zero, zero}, {x, z, zero}};
    switch (shape) {
    case FOG_SHAPE_BOX:
        return edges;
    case FOG_SHAPE_CYLINDER:
        if (index == 2) {
            return tube;
        }
        return rim;
    case FOG_SHAPE_CONE:
        if (index == 0) {
            return slant;
        }
        return rim;
    default:
        return sphere;
    }
}

/* Whether the way from the path's point at t to the light meets the shape, or all but does. */
FOG_INLINE fog_mask FOG_FN(shadow_falls)(const fog_shape shape, const FOG_FN(path) path,
                                         const FOG_FN(triple) light, const fog_real nearness,
                                         const fog_real t) {
    const FOG_FN(triple) shrink = {FOG_LIT(0.999), FOG_LIT(0.999), FOG_LIT(0.999)};
    const FOG_FN(triple) p = FOG_FN(path_at)(path, t);
    const FOG_FN(path) way = {
        FOG_FN(triple_times)(shrink, p),
        FOG_FN(triple_times)(shrink, FOG_FN(shadow_heading)(p, light, nearness))};
    const FOG_FN(span) chord = FOG_FN(shape_span)(shape, way);
    return fog_and(fog_less(fog_max(chord.enter, FOG_LIT(0.0)), chord.leave),
                   fog_less(nearness * chord.enter, FOG_LIT(1.0)));
}

/* The two roots of one equation, in no order. Those off the shape are -FOG_LARGEST. */
FOG_INLINE FOG_FN(span)
    FOG_FN(shadow_edges)(const fog_shape shape, const int32_t index, const FOG_FN(path) path,
                         const FOG_FN(triple) light, const fog_real nearness) {
    const FOG_FN(triple) none = {FOG_LIT(0.0), FOG_LIT(0.0), FOG_LIT(0.0)};
    const FOG_FN(equation) first =
        FOG_FN(shadow_equation)(shape, index, FOG_FN(shadow_heading)(path.origin, light, nearness),
                                FOG_FN(triple_cross)(path.origin, light));
    const FOG_FN(equation) rate = FOG_FN(shadow_equation)(
        shape, index, FOG_FN(shadow_heading)(path.direction, none, nearness),
        FOG_FN(triple_cross)(path.direction, light));
    const fog_real a =
        FOG_FN(triple_dot)(rate.left, rate.left) - FOG_FN(triple_dot)(rate.right, rate.right);
    const fog_real b =
        FOG_FN(triple_dot)(first.left, rate.left) - FOG_FN(triple_dot)(first.right, rate.right);
    const fog_real c =
        FOG_FN(triple_dot)(first.left, first.left) - FOG_FN(triple_dot)(first.right, first.right);
    /* With no root this gives the nearest thing to one, where the shadow turns most sharply. */
    const fog_real spread = fog_sqrt(fog_max(b * b - a * c, FOG_LIT(0.0)));
    const fog_real sum = fog_select(fog_less(b, FOG_LIT(0.0)), spread - b, -spread - b);
    const fog_real one = fog_select(fog_less(FOG_LIT(0.0), fog_abs(a)), sum / a, -FOG_LARGEST);
    const fog_real other = fog_select(fog_less(FOG_LIT(0.0), spread), c / sum, one);
    const FOG_FN(span) edges = {
        FOG_FN(ridge_if)(FOG_FN(shadow_falls)(shape, path, light, nearness, one), one),
        FOG_FN(ridge_if)(FOG_FN(shadow_falls)(shape, path, light, nearness, other), other)};
    return edges;
}
