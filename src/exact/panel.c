/* One Chebyshev panel. The tail of a series tells the error of what the samples show. What they
 * could hide is bounded apart: a product of a rising and a falling factor, fog in a pocket of a
 * carved sum, and light in a gap of a steep shadow. */
#include "route.h"

#include <math.h>

/* The most optical depth in a panel, and the most that a shadow may change between two samples. */
enum { MOST_FADE = 16, MOST_SHADOW_STEP = 2 };

/* The layers' shadows are smooth, and are followed to this optical depth, past any double. */
enum { DEEPEST_SHADOW = 2000 };

typedef struct {
    exact_medium medium;
    exact_triple source, shadow; /* the source is before the beam's three factors */
    real spread, cone;
    uint64_t branches;
} sample;

typedef struct {
    const exact_piece *piece;
    exact_chebyshev rule;
    real width;
    const sample *samples;
    bool is_carved;
} panel;

/* Light may jump at a cut, so at a panel's ends it is taken `inward` of t. */
static sample sample_at(real_pool *p, const exact_piece *piece, real t, real inward) {
    const exact_route *const route = piece->route;
    p->branches = 0;
    sample s = {
        .medium = exact_scene_medium(p, &piece->inside, route->ray, piece->chords, piece->from, t),
        .shadow = exact_triple_of(p, 0, 0, 0)};
    exact_beam beam = {.spread = real_of(p, 1), .cone = real_of(p, 1)};
    if (route->light != NULL) {
        beam =
            exact_beam_at(p, route->light, route->ray, inward != NULL ? real_add(p, t, inward) : t);
        s.shadow = mpfr_zero_p(beam.cone)
                       ? s.shadow
                       : exact_shadow(p, &piece->casters, beam.path, route->quality);
    }
    s.source = exact_scatter(p, &piece->inside, &s.medium, route->light, beam.cosine);
    s.spread = beam.spread;
    s.cone = beam.cone;
    s.branches = p->branches;
    return s;
}

static bool is_negligible(real_pool *p, const panel *part, real error, real total) {
    return mpfr_number_p(error) &&
           mpfr_cmpabs(real_ldexp(p, error, part->piece->route->quality.bits + 2), total) <= 0;
}

/* The most that a product of three monotonic factors reaches between two samples, if that is far
 * above both; or else 0. */
static real hidden_peak(real_pool *p, exact_triple before, exact_triple after) {
    real products[] = {real_of(p, 0.25), real_of(p, 1), real_of(p, 1)};
    for (size_t i = 0; i < 3; i++) {
        const real a = before.at[i], b = after.at[i];
        products[0] = real_mul(p, products[0], mpfr_cmpabs(a, b) > 0 ? a : b);
        products[1] = real_mul(p, products[1], a);
        products[2] = real_mul(p, products[2], b);
    }
    return mpfr_cmpabs(products[0], products[1]) > 0 && mpfr_cmpabs(products[0], products[2]) > 0
               ? real_abs(p, real_ldexp(p, products[0], 2))
               : real_of(p, 0);
}

typedef struct {
    real step, least; /* the greatest change between samples, and the least magnitude */
} roughness;

/* Of the balance or, with a `cap` on it, of the shadow. */
static roughness roughness_of(real_pool *p, const panel *part, size_t c, real cap) {
    roughness r = {real_of(p, 0), real_of(p, INFINITY)};
    real last = NULL;
    for (const sample *s = part->samples; s <= part->samples + part->rule.n; s++) {
        const real value = cap != NULL ? real_min(s->shadow.at[c], cap) : s->medium.balance.at[c];
        r.step = last != NULL ? real_max(r.step, real_abs(p, real_sub(p, value, last))) : r.step;
        r.least = real_min(r.least, real_abs(p, value));
        last = value;
    }
    return r;
}

/* The greatest extinction that the samples could have missed. A carved sum could cross zero unseen
 * if it comes within one step of it. */
static real hidden_fog(real_pool *p, const panel *part, size_t c) {
    real hidden = real_of(p, 0);
    if (part->is_carved) {
        const roughness r = roughness_of(p, part, c, NULL);
        hidden = mpfr_less_p(r.least, r.step) ? r.step : hidden;
    }
    const exact_scene *const inside = &part->piece->inside;
    for (size_t i = 0; i < inside->volume_count; i++) {
        const bool may_be_steep =
            !mpfr_zero_p(inside->volumes[i].falloff) || !mpfr_zero_p(inside->volumes[i].edge_fade);
        for (size_t j = 0; j < part->rule.n && may_be_steep; j++) {
            const real peak = hidden_peak(p, part->samples[j].medium.factors[i],
                                          part->samples[j + 1].medium.factors[i]);
            hidden =
                real_max(hidden, real_mul(p, peak, inside->volumes[i].material.extinction.at[c]));
        }
    }
    return hidden;
}

static exact_series integral_of(real_pool *p, const panel *part, const real *values) {
    return exact_chebyshev_integral(p, part->rule, exact_chebyshev_fit(p, part->rule, values));
}

static bool integrate_light(real_pool *p, real *in_scatter, const exact_totals *totals,
                            const panel *part, exact_series depth, size_t c) {
    const size_t n = part->rule.n;
    const sample *const s = part->samples;
    real *const values = real_allocate(p, (n + 1) * sizeof(real));
    real hidden = real_of(p, 0);
    bool is_lit = false;
    for (size_t j = 0; j <= n; j++) {
        values[j] = real_mul(p, real_mul(p, part->width, s[j].source.at[c]),
                             real_mul(p, s[j].spread, s[j].cone));
        is_lit = is_lit || !mpfr_zero_p(s[j].source.at[c]);
    }
    if (!is_lit) {
        return true;
    }
    for (size_t j = 0; j <= n; j++) {
        const real so_far =
            real_add(p, totals->optical_depth[c],
                     real_positive_part(p, exact_chebyshev_at(p, part->rule, depth, j)));
        const real through = real_exp(p, real_neg(p, real_add(p, so_far, s[j].shadow.at[c])));
        values[j] = real_mul(p, values[j], through);
        if (j < n && part->piece->route->light != NULL) {
            const exact_triple here = {{s[j].source.at[c], s[j].spread, s[j].cone}};
            const exact_triple next = {{s[j + 1].source.at[c], s[j + 1].spread, s[j + 1].cone}};
            hidden = real_max(hidden, real_mul(p, hidden_peak(p, here, next), through));
        }
    }
    const exact_series light = integral_of(p, part, values);
    *in_scatter = real_add(p, *in_scatter, exact_chebyshev_at(p, part->rule, light, n));
    const exact_route *const route = part->piece->route;
    const roughness shadow = roughness_of(p, part, c, real_of(p, INFINITY));
    if (exact_is_dark(route, shadow.least) &&
        (part->piece->casters.volume_count > 0 || mpfr_cmp_ui(shadow.least, DEEPEST_SHADOW) > 0)) {
        /* No light counts here, unless the shadow has a gap. */
        return mpfr_cmp_ui(shadow.step, MOST_SHADOW_STEP) <= 0 ||
               exact_is_dark(route, real_sub(p, shadow.least, shadow.step));
    }
    const real step = roughness_of(p, part, c, real_of(p, (double)exact_darkness(route))).step;
    const real error = real_add(p, light.tail, real_mul(p, hidden, part->width));
    return is_negligible(p, part, error, *in_scatter) && mpfr_cmp_ui(step, MOST_SHADOW_STEP) <= 0;
}

/* Sets one channel's totals after a panel, and returns whether they are good to the bits asked. */
static bool integrate_channel(real_pool *p, exact_segment *after, const exact_totals *totals,
                              const panel *part, size_t c) {
    const size_t n = part->rule.n;
    const bool dark = exact_is_dark(part->piece->route, totals->optical_depth[c]);
    after->optical_depth.at[c] = totals->optical_depth[c];
    after->in_scatter.at[c] = totals->in_scatter[c];
    if (dark && totals->endless[c]) {
        return true;
    }
    real *const values = real_allocate(p, (n + 1) * sizeof(real));
    for (size_t j = 0; j <= n; j++) {
        values[j] =
            real_mul(p, part->width, real_positive_part(p, part->samples[j].medium.balance.at[c]));
    }
    const exact_series depth = integral_of(p, part, values);
    const real own_depth = exact_chebyshev_at(p, part->rule, depth, n);
    const real unseen =
        real_div(p, real_mul(p, part->width, hidden_fog(p, part, c)), real_of(p, (double)n));
    after->optical_depth.at[c] = real_add(p, totals->optical_depth[c], own_depth);
    const real least = dark ? totals->depth_to_come.at[c] : real_of(p, totals->is_shadow);
    const bool depth_holds = is_negligible(p, part, real_add(p, depth.tail, unseen),
                                           real_max(after->optical_depth.at[c], least));
    if (dark || totals->blinded[c] || totals->is_shadow) {
        return depth_holds;
    }
    if (mpfr_cmp_ui(own_depth, MOST_FADE) <= 0) {
        return integrate_light(p, &after->in_scatter.at[c], totals, part, depth, c) && depth_holds;
    }
    /* Should such a panel be forced, it is too thin to hold more than one colour. */
    const sample *const s = &part->samples[1];
    const real through =
        real_exp(p, real_neg(p, real_add(p, totals->optical_depth[c], s->shadow.at[c])));
    const real light =
        real_mul(p, real_mul(p, s->source.at[c], through), real_mul(p, s->spread, s->cone));
    if (mpfr_sgn(s->medium.balance.at[c]) > 0) {
        after->in_scatter.at[c] =
            real_add(p, totals->in_scatter[c], real_div(p, light, s->medium.balance.at[c]));
    }
    return false;
}

typedef struct {
    const exact_piece *piece;
    uint64_t branches;
} side;

static bool is_on_side(real_pool *p, const void *context, real t) {
    const side *const known = context;
    return sample_at(p, known->piece, t, NULL).branches == known->branches;
}

/* Where the formulas change branch, nearest the middle. Rounding decides the branches at the ends.
 */
static void find_kink(real_pool *p, mpfr_ptr kink, const panel *part, const real *places) {
    const size_t n = part->rule.n;
    for (size_t step = 0; step + 3 < n; step++) {
        const size_t j = step % 2 == 0 ? n / 2 + step / 2 : n / 2 - 1 - step / 2;
        if (part->samples[j].branches != part->samples[j + 1].branches) {
            const side left = {part->piece, part->samples[j].branches};
            const mpfr_prec_t bits = part->piece->route->quality.bits + 4;
            mpfr_set(kink, exact_bisect(p, is_on_side, &left, places[j], places[j + 1], bits),
                     MPFR_RNDN);
            return;
        }
    }
}

bool exact_try_panel(exact_totals *totals, const exact_piece *piece, real from, real width,
                     bool forced, mpfr_ptr kink) {
    const exact_quality quality = piece->route->quality;
    const size_t n = quality.rule.n;
    real_pool p = {.precision = mpfr_get_prec(kink)}, sums = real_open(quality.bits);
    sample *const samples = real_allocate(&p, (n + 1) * sizeof *samples);
    real *const places = real_allocate(&p, (n + 1) * sizeof(real));
    panel part = {piece, quality.rule, width, samples, false};
    for (size_t j = 0; j <= n; j++) {
        places[j] =
            real_add(&p, from, real_mul(&p, width, exact_chebyshev_point(&p, part.rule, j)));
        const real inward = real_ldexp(&p, real_min(width, places[j]), -quality.bits - 12);
        samples[j] = sample_at(&p, piece, places[j],
                               j == 0   ? inward
                               : j == n ? real_neg(&p, inward)
                                        : NULL);
        part.is_carved = part.is_carved || samples[j].medium.is_carved;
        totals->panels = mpfr_nan_p(samples[j].shadow.at[0]) ? SIZE_MAX / 2 : totals->panels;
    }
    exact_segment after;
    bool holds = true;
    for (size_t c = 0; c < 3 && holds; c++) {
        holds = integrate_channel(&sums, &after, totals, &part, c) || forced;
    }
    for (size_t c = 0; c < 3 && holds; c++) {
        mpfr_set(totals->optical_depth[c], after.optical_depth.at[c], MPFR_RNDN);
        mpfr_set(totals->in_scatter[c], after.in_scatter.at[c], MPFR_RNDN);
    }
    if (!holds) {
        find_kink(&p, kink, &part, places);
    } else if (samples[n / 2].branches != totals->last_branches) {
        totals->last_branches = samples[n / 2].branches;
        totals->branches = totals->branches * 31 + totals->last_branches;
    }
    totals->panels++;
    real_close(&p);
    real_close(&sums);
    return holds;
}
