/* Height fog on a planet, by Gauss's rule in distance, outward from the ray's lowest point. The
 * integrand is analytic between the profile's corners, so the panels need no error estimate: each
 * climbs at most bits / 4 scale heights, and is no longer than its distance from the centre. */
#include "planet.h"

#include <math.h>

/* A ray is placed with enough bits for the squares of any two doubles to meet without loss. */
enum { PLACING_BITS = 4400 };

static real root(real_pool *p, real a) {
    return real_unary(p, mpfr_sqrt, real_positive_part(p, a));
}

/* Sets P_n(x) and its derivative, by Bonnet's recursion. */
static void legendre(real_pool *p, mpfr_ptr value, mpfr_ptr slope, unsigned long n, real x) {
    mpfr_ptr before = real_new(p), term = real_new(p);
    mpfr_set_ui(value, 1, MPFR_RNDN);
    for (unsigned long j = 1; j <= n; j++) {
        mpfr_mul(term, x, value, MPFR_RNDN);
        mpfr_sub(before, term, before, MPFR_RNDN);
        mpfr_mul_ui(before, before, j - 1, MPFR_RNDN);
        mpfr_div_ui(before, before, j, MPFR_RNDN);
        mpfr_add(term, term, before, MPFR_RNDN);
        mpfr_set(before, value, MPFR_RNDN);
        mpfr_set(value, term, MPFR_RNDN);
    }
    mpfr_fms(slope, x, value, before, MPFR_RNDN);
    mpfr_mul_ui(slope, slope, n, MPFR_RNDN);
    mpfr_div(slope, slope, real_sub(p, real_mul(p, x, x), real_of(p, 1)), MPFR_RNDN);
}

exact_gauss exact_gauss_open(real_pool *p, mpfr_prec_t bits) {
    const size_t pairs = 4 + (size_t)bits / 6, n = 2 * pairs;
    real *const nodes = real_allocate(p, pairs * sizeof(real));
    real *const weights = real_allocate(p, pairs * sizeof(real));
    mpfr_ptr value = real_new(p), slope = real_new(p);
    for (size_t i = 0; i < pairs; i++) {
        const double tricomi =
            (1 - 0.125 / (double)(n * n)) * cos(acos(-1) * ((double)i + 0.75) / ((double)n + 0.5));
        real x = real_of(p, tricomi);
        for (mpfr_prec_t good = 8; good < 2 * bits + 16; good *= 2) {
            legendre(p, value, slope, n, x);
            x = real_sub(p, x, real_div(p, value, slope));
        }
        const real narrowing = real_sub(p, real_of(p, 1), real_mul(p, x, x));
        nodes[i] = x;
        weights[i] = real_div(p, real_of(p, 2), real_mul(p, narrowing, real_mul(p, slope, slope)));
    }
    return (exact_gauss){bits, pairs, nodes, weights};
}

/* A ray that climbs from a point `gap` below the base, `radius` from the centre and `along` past
 * the lowest point of its line. */
typedef struct {
    real gap, radius, along, span;
} climb;

/* sqrt(a^2 + t (2 b + t)) - a, for numbers that are not negative. It turns distance into rise, and
 * with a and b exchanged, rise into distance. */
static real gain(real_pool *p, real a, real b, real t) {
    if (mpfr_sgn(t) <= 0) {
        return real_of(p, 0);
    }
    const real q = real_mul(p, t, real_add(p, real_add(p, b, b), t));
    return real_div(p, q, real_add(p, root(p, real_add(p, real_mul(p, a, a), q)), a));
}

static real reach(real_pool *p, climb c, real rise) {
    return real_min(gain(p, c.along, c.radius, rise), c.span);
}

static void add_panel(mpfr_ptr total, const exact_gauss *rule, fog_exact_layer layer, climb c,
                      real from, real to) {
    real_pool scratch = {.precision = mpfr_get_prec(total)};
    real_pool *const p = &scratch;
    const real half = real_mul(p, real_sub(p, to, from), real_of(p, 0.5));
    const real middle = real_add(p, from, half);
    mpfr_ptr extinction = real_with_precision(p, rule->bits + 8);
    layer.base = c.gap;
    for (size_t i = 0; i < 2 * rule->pairs; i++) {
        const real offset = real_mul(p, half, rule->nodes[i / 2]);
        const real t = real_binary(p, i % 2 == 0 ? mpfr_add : mpfr_sub, middle, offset);
        fog_exact_extinction_mpfr(extinction, layer, gain(p, c.radius, c.along, t));
        mpfr_fma(total, real_mul(p, half, rule->weights[i / 2]), extinction, total, MPFR_RNDN);
    }
    real_close(p);
}

static real climb_depth(real_pool *p, const exact_gauss *rule, fog_exact_layer layer, climb c) {
    const double bits = (double)rule->bits;
    const real scale = real_div(p, real_of(p, 1), layer.falloff);
    const bool is_ramp = layer.profile == FOG_PROFILE_RAMP;
    const real full = layer.profile == FOG_PROFILE_EXPONENTIAL
                          ? real_of(p, 0)
                          : real_positive_part(p, is_ramp ? real_sub(p, c.gap, scale) : c.gap);
    const real clear =
        is_ramp ? c.gap : real_add(p, full, real_mul(p, scale, real_of(p, 0.75 * bits)));
    const real end = reach(p, c, clear);
    const real shortest = real_mul(p, end, real_of(p, exp2(-fmin(0.5 * bits + 4, 1000))));
    const real stride = real_mul(p, scale, real_of(p, bits / 4));
    real from = reach(p, c, full);
    mpfr_ptr total = real_new(p);
    mpfr_mul(total, layer.density, from, MPFR_RNDN);
    while (mpfr_less_p(from, end)) {
        const real rise = gain(p, c.radius, c.along, from);
        const real longest = real_max(real_add(p, c.radius, rise), shortest);
        const real to = real_min(real_min(end, real_add(p, from, longest)),
                                 reach(p, c, real_add(p, rise, stride)));
        if (!mpfr_less_p(from, to)) {
            break; /* what remains is below the last bit of `from` */
        }
        add_panel(total, rule, layer, c, from, to);
        from = to;
    }
    return total;
}

real exact_planet_depth(real_pool *p, const exact_gauss *rule, fog_exact_layer layer,
                        exact_planet_ray ray) {
    const real from = real_positive_part(p, ray.from);
    const real inputs[] = {layer.density, layer.falloff, layer.base, ray.radius,
                           ray.height,    ray.slope,     from,       ray.to};
    for (size_t i = 0; i < sizeof inputs / sizeof inputs[0]; i++) {
        if (mpfr_nan_p(inputs[i])) {
            return inputs[i];
        }
    }
    const bool known =
        layer.profile >= FOG_PROFILE_EXPONENTIAL && layer.profile <= FOG_PROFILE_RAMP;
    if (!known || mpfr_sgn(layer.density) <= 0 || mpfr_lessequal_p(ray.to, from)) {
        return real_of(p, 0);
    }
    if (mpfr_sgn(layer.falloff) <= 0) {
        mpfr_ptr uniform = real_new(p);
        layer.falloff = real_of(p, 0);
        fog_exact_layers_optical_depth_mpfr(uniform, &layer, 1, ray.height, ray.slope, from,
                                            ray.to);
        return uniform;
    }
    real_pool placing = {.precision = p->precision + PLACING_BITS};
    real_pool *const q = &placing;
    const real radius = real_positive_part(q, ray.radius);
    const real origin = real_positive_part(q, real_add(q, radius, ray.height));
    const real passed = real_mul(q, origin, real_clamp(q, ray.slope, -1, 1));
    const real foot = real_min(real_max(real_neg(q, passed), from), ray.to);
    const real along = real_abs(q, real_add(q, foot, passed));
    const real lowest2 = real_sub(q, real_mul(q, origin, origin), real_mul(q, passed, passed));
    const real foot_radius = root(q, real_add(q, lowest2, real_mul(q, along, along)));
    climb c = {real_sub(p, real_add(q, radius, layer.base), foot_radius),
               real_unary(p, mpfr_set, foot_radius), real_unary(p, mpfr_set, along),
               real_sub(p, foot, from)};
    const real behind = climb_depth(p, rule, layer, c);
    c.span = real_sub(p, ray.to, foot);
    real_close(q);
    return real_add(p, behind, climb_depth(p, rule, layer, c));
}

void fog_exact_planet_optical_depth_mpfr(mpfr_ptr result, const fog_exact_layer *layers,
                                         size_t count, mpfr_srcptr radius, mpfr_srcptr height,
                                         mpfr_srcptr slope, mpfr_srcptr start,
                                         mpfr_srcptr ray_length) {
    if (mpfr_inf_p(radius)) {
        fog_exact_layers_optical_depth_mpfr(result, layers, count, height, slope, start,
                                            ray_length);
        return;
    }
    real_pool p = real_open(mpfr_get_prec(result));
    const exact_gauss rule = exact_gauss_open(&p, mpfr_get_prec(result));
    const exact_planet_ray ray = {radius, height, slope, start, ray_length};
    real total = real_of(&p, 0);
    for (size_t i = 0; i < count; i++) {
        total = real_add(&p, total, exact_planet_depth(&p, &rule, layers[i], ray));
    }
    real_close_into(&p, result, total);
}

double fog_exact_planet_optical_depth(const fog_layer_d *layers, size_t count, double radius,
                                      double height, double slope, double start,
                                      double ray_length) {
    real_pool p = {.precision = 64};
    mpfr_ptr result = real_new(&p);
    fog_exact_planet_optical_depth_mpfr(
        result, real_layers(&p, layers, count), count, real_of(&p, radius), real_of(&p, height),
        real_of(&p, slope), real_of(&p, start), real_of(&p, ray_length));
    return real_close_as_double(&p, result);
}

double fog_exact_planet_ground_distance(double radius, double height, double slope) {
    if (slope >= 0 || (slope < 0 && height <= 0)) {
        return slope < 0 ? 0 : INFINITY;
    }
    real_pool pool = {.precision = PLACING_BITS};
    real_pool *const p = &pool;
    if (isinf(radius)) {
        return real_close_as_double(p, real_div(p, real_of(p, height), real_of(p, -slope)));
    }
    const real ground = real_positive_part(p, real_of(p, radius));
    const real origin = real_add(p, ground, real_of(p, height));
    const real to_lowest = real_mul(p, origin, real_clamp(p, real_of(p, -slope), 0, 1));
    const real outside = real_sub(p, real_mul(p, origin, origin), real_mul(p, ground, ground));
    const real inside = real_sub(p, real_mul(p, to_lowest, to_lowest), outside);
    return real_close_as_double(p, mpfr_sgn(inside) < 0 ? real_of(p, INFINITY)
                                                        : real_sub(p, to_lowest, root(p, inside)));
}
