/* Adaptive tanh-sinh quadrature. It knows nothing of fog, so it can confirm the closed forms.
 *
 * The rule maps u in (-inf, inf) to the fraction 1 / (1 + exp(pi sinh u)) of an interval and sums
 * at even steps of u. Its points crowd towards both ends, so it sees fog that is all at one end and
 * takes a square root's edge in its stride. The piece with the largest error is halved until the
 * errors add up to the tolerance. */
#include "real.h"

#include <math.h>

enum {
    FIRST_LEVEL = 3, /* two coarser sums could agree by chance */
    SPLITS_PER_BIT = 8,
    DOUBLE_BITS = 40 /* what an integrand that is rounded to double can be trusted to */
};

typedef struct {
    real fraction, weight;
} node;

/* An interval of distance or, if `tail_start` is set, of v with distance = tail_start + 1 / v - 1.
 */
typedef struct {
    real low, high, tail_start;
    mpfr_ptr value, magnitude, error;
} piece;

typedef struct {
    fog_exact_extinction_function_mpfr extinction;
    void *user;
    mpfr_prec_t bits;
    real_pool pool;
    int last_level;    /* the finest step is 2^-last_level */
    size_t node_count; /* at that step, for u >= 0 */
    node *nodes;       /* each worked out when first used */
} integrator;

static node node_at(integrator *q, size_t index) {
    if (q->nodes[index].weight == NULL) {
        real_pool *const p = &q->pool;
        mpfr_ptr pi = real_new(p), sinh_u = real_new(p), cosh_u = real_new(p);
        mpfr_const_pi(pi, MPFR_RNDN);
        mpfr_sinh_cosh(sinh_u, cosh_u, real_of(p, ldexp((double)index, -q->last_level)), MPFR_RNDN);
        const real growth = real_exp(p, real_mul(p, pi, sinh_u));
        const real fraction = real_div(p, real_of(p, 1), real_add(p, real_of(p, 1), growth));
        const real slope = real_mul(p, real_mul(p, pi, cosh_u),
                                    real_mul(p, growth, real_mul(p, fraction, fraction)));
        /* The middle point is reached from both ends. */
        q->nodes[index] =
            (node){fraction, index == 0 ? real_mul(p, slope, real_of(p, 0.5)) : slope};
    }
    return q->nodes[index];
}

static real integrand(const integrator *q, real_pool *p, real tail_start, real at) {
    mpfr_ptr value = real_new(p);
    if (tail_start == NULL) {
        q->extinction(value, at, q->user);
        return value;
    }
    q->extinction(value, real_add(p, tail_start, real_div(p, real_sub(p, real_of(p, 1), at), at)),
                  q->user);
    return real_div(p, value, real_mul(p, at, at));
}

/* Adds a node's two points, one from each end, to the piece's sums. */
static void add_node(integrator *q, const piece *part, size_t index, int level) {
    const node n = node_at(q, index);
    real_pool p = {.precision = q->pool.precision};
    const real width = real_sub(&p, part->high, part->low);
    const real offset = real_mul(&p, width, n.fraction);
    const real weight = real_mul(&p, real_mul(&p, width, n.weight), real_of(&p, ldexp(1, -level)));
    const real points[] = {real_add(&p, part->low, offset), real_sub(&p, part->high, offset)};
    for (size_t i = 0; i < 2; i++) {
        const real term = real_mul(&p, weight, integrand(q, &p, part->tail_start, points[i]));
        mpfr_add(part->value, part->value, term, MPFR_RNDN);
        mpfr_add(part->magnitude, part->magnitude, real_abs(&p, term), MPFR_RNDN);
    }
    real_close(&p);
}

static bool within_tolerance(const integrator *q, real error, real magnitude) {
    return mpfr_zero_p(error) || (mpfr_regular_p(error) && mpfr_regular_p(magnitude) &&
                                  mpfr_get_exp(error) < mpfr_get_exp(magnitude) - q->bits - 2);
}

/* Halves the step until two sums agree. */
static piece integrate_piece(integrator *q, real low, real high, real tail_start) {
    const piece part = {
        low, high, tail_start, real_new(&q->pool), real_new(&q->pool), real_new(&q->pool)};
    for (int level = 0; level <= q->last_level; level++) {
        const size_t step = (size_t)1 << (q->last_level - level);
        mpfr_set(part.error, part.value, MPFR_RNDN);
        mpfr_div_2ui(part.value, part.value, 1, MPFR_RNDN);
        mpfr_div_2ui(part.magnitude, part.magnitude, 1, MPFR_RNDN);
        for (size_t i = level == 0 ? 0 : step; i < q->node_count;
             i += level == 0 ? step : 2 * step) {
            add_node(q, &part, i, level);
        }
        mpfr_sub(part.error, part.error, part.value, MPFR_RNDN);
        mpfr_abs(part.error, part.error, MPFR_RNDN);
        if (level >= FIRST_LEVEL && within_tolerance(q, part.error, part.magnitude)) {
            break;
        }
    }
    return part;
}

static size_t integrate_between_breaks(integrator *q, piece *pieces, real from, real to,
                                       const real *breaks, size_t break_count) {
    size_t count = 0;
    for (real low = from, high; mpfr_less_p(low, to); low = high) {
        high = to;
        for (size_t i = 0; i < break_count; i++) {
            high = mpfr_greater_p(breaks[i], low) ? real_min(high, breaks[i]) : high;
        }
        pieces[count++] = mpfr_inf_p(high)
                              ? integrate_piece(q, real_of(&q->pool, 0), real_of(&q->pool, 1), low)
                              : integrate_piece(q, low, high, NULL);
    }
    return count;
}

/* Sets the total's sums, and returns the piece with the largest error. */
static size_t add_up(const piece *total, const piece *pieces, size_t count) {
    size_t worst = 0;
    mpfr_set_zero(total->value, 1);
    mpfr_set_zero(total->magnitude, 1);
    mpfr_set_zero(total->error, 1);
    for (size_t i = 0; i < count; i++) {
        mpfr_add(total->value, total->value, pieces[i].value, MPFR_RNDN);
        mpfr_add(total->magnitude, total->magnitude, pieces[i].magnitude, MPFR_RNDN);
        mpfr_add(total->error, total->error, pieces[i].error, MPFR_RNDN);
        worst = mpfr_greater_p(pieces[i].error, pieces[worst].error) ? i : worst;
    }
    return worst;
}

static bool integrate(mpfr_ptr result, integrator q, real from, real to, const real *breaks,
                      size_t break_count) {
    /* Twice the bits, so that points near an end stay apart from it, and reach as near as that. */
    q.pool = real_open(2 * q.bits);
    real_pool *const p = &q.pool;
    q.last_level = FIRST_LEVEL + 1 + (int)fmax(0, ceil(log2((double)q.bits / 32)));
    q.node_count =
        (size_t)ldexp(asinh((double)(2 * q.bits + 32) * log(2) / acos(-1)), q.last_level);
    q.nodes = real_allocate(p, q.node_count * sizeof *q.nodes);
    for (size_t i = 0; i < q.node_count; i++) {
        q.nodes[i] = (node){NULL, NULL};
    }
    const size_t capacity = break_count + 1 + SPLITS_PER_BIT * (size_t)(q.bits + 64);
    piece *const pieces = real_allocate(p, capacity * sizeof *pieces);
    size_t count = integrate_between_breaks(&q, pieces, from, to, breaks, break_count);

    const piece total = {.value = real_new(p), .magnitude = real_new(p), .error = real_new(p)};
    size_t worst = add_up(&total, pieces, count);
    while (!within_tolerance(&q, total.error, total.magnitude) && mpfr_number_p(total.error) &&
           count < capacity) {
        const piece whole = pieces[worst];
        const real middle = real_mul(p, real_add(p, whole.low, whole.high), real_of(p, 0.5));
        pieces[worst] = integrate_piece(&q, whole.low, middle, whole.tail_start);
        pieces[count++] = integrate_piece(&q, middle, whole.high, whole.tail_start);
        worst = add_up(&total, pieces, count);
    }
    const bool has_limits = !mpfr_unordered_p(from, to);
    const bool converged = has_limits && within_tolerance(&q, total.error, total.magnitude);
    real_close_into(p, result, has_limits ? total.value : real_of(p, NAN));
    return converged;
}

bool fog_exact_integrate_mpfr(mpfr_ptr result, fog_exact_extinction_function_mpfr extinction,
                              void *user, mpfr_srcptr from, mpfr_srcptr to,
                              const mpfr_srcptr *breaks, size_t break_count) {
    const integrator q = {.extinction = extinction, .user = user, .bits = mpfr_get_prec(result)};
    return integrate(result, q, from, to, breaks, break_count);
}

typedef struct {
    fog_exact_extinction_function extinction;
    void *user;
} double_integrand;

static void call_with_double(mpfr_ptr extinction, mpfr_srcptr distance, void *user) {
    const double_integrand *const f = user;
    mpfr_set_d(extinction, f->extinction(mpfr_get_d(distance, MPFR_RNDN), f->user), MPFR_RNDN);
}

bool fog_exact_integrate(double *result, fog_exact_extinction_function extinction, void *user,
                         double from, double to, const double *breaks, size_t break_count) {
    real_pool p = real_open(DBL_MANT_DIG);
    real *const exact_breaks = real_allocate(&p, break_count * sizeof(real));
    for (size_t i = 0; i < break_count; i++) {
        exact_breaks[i] = real_of(&p, breaks[i]);
    }
    double_integrand f = {extinction, user};
    const integrator q = {.extinction = call_with_double, .user = &f, .bits = DOUBLE_BITS};
    mpfr_ptr value = real_new(&p);
    const bool converged =
        integrate(value, q, real_of(&p, from), real_of(&p, to), exact_breaks, break_count);
    *result = real_close_as_double(&p, value);
    return converged;
}
