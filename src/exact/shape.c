/* The geometry of volumes, from the textbook. */
#include "volume.h"

static real half(real_pool *p, real a) {
    return real_mul(p, a, real_of(p, 0.5));
}

static real root(real_pool *p, real a) {
    return real_unary(p, mpfr_sqrt, real_positive_part(p, a));
}

/* Cramer's rule. */
static exact_triple solve(real_pool *p, const exact_triple axes[3], exact_triple v) {
    exact_triple result;
    for (size_t i = 0; i < 3; i++) {
        const exact_triple normal = exact_cross(p, axes[(i + 1) % 3], axes[(i + 2) % 3]);
        result.at[i] = real_div(p, exact_dot(p, v, normal), exact_dot(p, axes[i], normal));
    }
    return result;
}

exact_ray exact_volume_local_ray(real_pool *p, const exact_volume *volume, exact_ray ray) {
    return (exact_ray){solve(p, volume->axes, exact_minus(p, ray.origin, volume->center)),
                       solve(p, volume->axes, ray.direction), ray.from, ray.to};
}

/* In the space where the shape fills [-1, 1]^3. */
static exact_triple unit_space(real_pool *p, const exact_volume *volume, exact_triple local) {
    for (size_t i = 0; i < 3; i++) {
        local.at[i] = real_div(p, local.at[i], half(p, volume->size.at[i]));
    }
    return local;
}

exact_triple exact_shape_uvw(real_pool *p, const exact_volume *volume, exact_triple local) {
    exact_triple uvw = unit_space(p, volume, local);
    for (size_t i = 0; i < 3; i++) {
        uvw.at[i] = real_clamp(p, half(p, real_add(p, uvw.at[i], real_of(p, 1))), 0, 1);
    }
    return uvw;
}

/* The estimate that formula/shape.inc derives, over the axes 0, step, ... of a point in unit space.
 */
static real quadric_distance(real_pool *p, const exact_volume *volume, exact_triple unit,
                             size_t step, real level) {
    real excess = real_neg(p, real_mul(p, level, level)), gradient2 = real_of(p, 0);
    real least = volume->size.at[0], most = least;
    for (size_t i = 0; i < 3; i += step) {
        const real slope = real_div(p, unit.at[i], half(p, volume->size.at[i]));
        excess = real_add(p, excess, real_mul(p, unit.at[i], unit.at[i]));
        gradient2 = real_add(p, gradient2, real_mul(p, slope, slope));
        least = real_min(least, volume->size.at[i]);
        most = real_max(most, volume->size.at[i]);
    }
    const real radius = half(p, mpfr_sgn(excess) < 0 ? least : most);
    const real bend = real_sub(p, gradient2, real_div(p, excess, real_mul(p, radius, radius)));
    return mpfr_zero_p(excess)
               ? excess
               : real_div(p, excess, real_add(p, root(p, gradient2), root(p, bend)));
}

/* To a box, from how far the point is past each pair of faces. */
static real corner_distance(real_pool *p, exact_triple local, const real *past, size_t count) {
    real greatest = past[0], outside2 = real_of(p, 0);
    size_t nearest = 0;
    for (size_t i = 0; i < count; i++) {
        const real outside = real_positive_part(p, past[i]);
        greatest = real_max(greatest, past[i]);
        nearest = greatest == past[i] ? i : nearest;
        outside2 = real_add(p, outside2, real_mul(p, outside, outside));
    }
    real_note_branch(p, 2 * nearest + (mpfr_sgn(local.at[nearest]) < 0));
    return mpfr_sgn(greatest) > 0 ? root(p, outside2) : greatest;
}

static real segment_distance(real_pool *p, exact_triple point, exact_triple a, exact_triple b) {
    const exact_triple edge = exact_minus(p, b, a), offset = exact_minus(p, point, a);
    const real t =
        real_clamp(p, real_div(p, exact_dot(p, offset, edge), exact_dot(p, edge, edge)), 0, 1);
    const exact_triple gap = exact_along(p, offset, edge, real_neg(p, t));
    return root(p, exact_dot(p, gap, gap));
}

/* The triangle of a half cross-section, with its right angle at the origin. */
static real cone_distance(real_pool *p, const exact_volume *volume, exact_triple unit) {
    const real zero = real_of(p, 0), one = real_of(p, 1), height = volume->size.at[1];
    const real radius = half(p, real_max(volume->size.at[0], volume->size.at[2]));
    const real level = real_clamp(p, half(p, real_sub(p, one, unit.at[1])), 0, 1);
    const real past_side = quadric_distance(p, volume, unit, 2, level);
    const exact_triple point = {{real_add(p, real_mul(p, level, radius), past_side),
                                 real_mul(p, half(p, real_add(p, unit.at[1], one)), height), zero}};
    const exact_triple rim = {{radius, zero, zero}}, apex = {{zero, height, zero}};
    const real to_side = segment_distance(p, point, rim, apex);
    const real nearest =
        real_min(to_side, segment_distance(p, point, rim, exact_triple_of(p, 0, 0, 0)));
    real_note_branch(p, nearest == to_side);
    return mpfr_sgn(past_side) < 0 && mpfr_sgn(point.at[1]) > 0 ? real_neg(p, nearest) : nearest;
}

real exact_shape_distance(real_pool *p, const exact_volume *volume, exact_triple local) {
    const exact_triple unit = unit_space(p, volume, local);
    real past[3];
    for (size_t i = 0; i < 3; i++) {
        past[i] = real_sub(p, real_abs(p, local.at[i]), half(p, volume->size.at[i]));
    }
    switch (volume->settings->shape) {
    case FOG_SHAPE_BOX:
        return corner_distance(p, local, past, 3);
    case FOG_SHAPE_ELLIPSOID:
        return quadric_distance(p, volume, unit, 1, real_of(p, 1));
    case FOG_SHAPE_CYLINDER:
        past[0] = quadric_distance(p, volume, unit, 2, real_of(p, 1));
        return corner_distance(p, local, past, 2);
    case FOG_SHAPE_CONE:
        return cone_distance(p, volume, unit);
    default:
        return real_of(p, -FLT_MAX);
    }
}

/* A quadratic in a point of unit space, which is at most 0 inside the shape's curved surface. */
static real curved_side(real_pool *p, fog_shape shape, exact_triple unit) {
    const real radius =
        shape == FOG_SHAPE_CONE ? half(p, real_sub(p, real_of(p, 1), unit.at[1])) : real_of(p, 1);
    if (shape != FOG_SHAPE_ELLIPSOID) {
        unit.at[1] = real_of(p, 0);
    }
    return shape == FOG_SHAPE_BOX
               ? real_of(p, -1)
               : real_sub(p, exact_dot(p, unit, unit), real_mul(p, radius, radius));
}

static bool contains(real_pool *p, fog_shape shape, exact_triple unit) {
    bool inside = mpfr_sgn(curved_side(p, shape, unit)) <= 0;
    for (size_t i = 0; i < 3; i++) {
        inside = inside && mpfr_cmpabs_ui(unit.at[i], 1) <= 0;
    }
    return inside;
}

enum { CROSSINGS = 8 };

/* Where a ray in unit space meets the six planes and the curved surface. Some may not be numbers.
 */
static void list_crossings(real_pool *p, real *crossings, fog_shape shape, exact_ray unit) {
    for (size_t i = 0; i < 6; i++) {
        crossings[i] = real_div(p, real_sub(p, real_of(p, i < 3 ? -1 : 1), unit.origin.at[i % 3]),
                                unit.direction.at[i % 3]);
    }
    /* a t^2 + 2 b t + c, from its values at -1, 0 and 1 */
    const real c = curved_side(p, shape, unit.origin);
    const real back = curved_side(p, shape, exact_minus(p, unit.origin, unit.direction));
    const real ahead =
        curved_side(p, shape, exact_along(p, unit.origin, unit.direction, real_of(p, 1)));
    const real a = real_sub(p, half(p, real_add(p, ahead, back)), c);
    const real b = half(p, half(p, real_sub(p, ahead, back)));
    const real spread = root(p, real_sub(p, real_mul(p, b, b), real_mul(p, a, c)));
    const real q = real_neg(p, real_add(p, b, real_binary(p, mpfr_copysign, spread, b)));
    crossings[6] = real_div(p, q, a);
    crossings[7] = real_div(p, c, q);
}

/* Cuts the ray at every crossing, and keeps the stretches whose middles are inside. */
exact_ray exact_shape_chord(real_pool *p, const exact_volume *volume, exact_ray local) {
    const fog_shape shape = volume->settings->shape;
    if (shape == FOG_SHAPE_WORLD) {
        return local;
    }
    /* The textbook quadratic loses bits to a far origin, and half of them at a tangent. */
    real_pool wide = real_open(3 * p->precision);
    const exact_ray unit = {unit_space(&wide, volume, local.origin),
                            unit_space(&wide, volume, local.direction), local.from, local.to};
    real crossings[CROSSINGS], enter = NULL, leave = local.from;
    list_crossings(&wide, crossings, shape, unit);
    for (real low = local.from, high; mpfr_less_p(low, local.to); low = high) {
        high = local.to;
        for (size_t i = 0; i < CROSSINGS; i++) {
            high = mpfr_greater_p(crossings[i], low) ? real_min(high, crossings[i]) : high;
        }
        const real middle = half(&wide, real_add(&wide, low, high));
        if (mpfr_number_p(middle) &&
            contains(&wide, shape, exact_along(&wide, unit.origin, unit.direction, middle))) {
            enter = enter == NULL ? low : enter;
            leave = high;
        }
    }
    for (size_t i = 0; i < CROSSINGS; i++) {
        real_note_branch(p, enter == crossings[i] || leave == crossings[i]);
    }
    local.from = real_unary(p, mpfr_set, enter == NULL ? leave : enter);
    local.to = real_unary(p, mpfr_set, leave);
    real_close(&wide);
    return local;
}

exact_triple exact_shape_support(real_pool *p, const exact_volume *volume, exact_triple direction) {
    const fog_shape shape = volume->settings->shape;
    exact_triple edges[3], toward, corner, point = volume->center;
    for (size_t i = 0; i < 3; i++) {
        edges[i] = exact_scale(p, volume->axes[i], half(p, volume->size.at[i]));
        toward.at[i] = exact_dot(p, edges[i], direction);
        corner.at[i] = real_of(p, mpfr_sgn(toward.at[i]));
    }
    const exact_triple apex = exact_triple_of(p, 0, 1, 0);
    exact_triple unit = exact_unit(p, (exact_triple){{toward.at[0], apex.at[0], toward.at[2]}});
    unit.at[1] = shape == FOG_SHAPE_CONE ? real_of(p, -1) : corner.at[1];
    if (shape == FOG_SHAPE_BOX || shape == FOG_SHAPE_ELLIPSOID) {
        unit = shape == FOG_SHAPE_BOX ? corner : exact_unit(p, toward);
    } else if (shape == FOG_SHAPE_CONE && mpfr_less_p(exact_dot(p, unit, toward), toward.at[1])) {
        unit = apex;
    }
    for (size_t i = 0; i < 3; i++) {
        point = exact_along(p, point, edges[i], unit.at[i]);
    }
    return point;
}
