/* A ray through a scene, by Chebyshev panels from front to back. The ray is cut where it enters or
 * leaves a shape, crosses a plane of texels or passes a light. Every other kink is found by
 * halving. */
#include "chebyshev.h"
#include "volume.h"

#include <math.h>

enum { MOST_PANELS = 50000, MOST_FADE = 16 };

/* An infinite ray is followed this far. Fog that is still there has no end. */
static const double horizon = 1e45;

typedef struct {
    const exact_scene *scene;
    exact_ray ray;
    const exact_ray *chords;
    exact_chebyshev rule;
    mpfr_prec_t bits;
    mpfr_ptr optical_depth[3], in_scatter[3];
    bool endless[3];            /* the channel's optical depth is known to be infinite */
    bool blinded[3];            /* and its in-scatter */
    exact_triple depth_to_come; /* a lower bound on the optical depth of the piece in hand */
    size_t panels;
} integrator;

typedef struct {
    real width;
    real *balance[3], *source[3];
    real shadows[2];
    bool is_carved;
} panel;

static panel sample(real_pool *p, const integrator *q, real from, real width) {
    const size_t count = q->rule.n + 1;
    panel result = {
        .width = width,
        .shadows = {exact_scene_sun_shadow(p, q->scene, q->ray, from),
                    exact_scene_sun_shadow(p, q->scene, q->ray, real_add(p, from, width))}};
    for (size_t c = 0; c < 3; c++) {
        result.balance[c] = real_allocate(p, count * sizeof(real));
        result.source[c] = real_allocate(p, count * sizeof(real));
    }
    for (size_t j = 0; j <= q->rule.n; j++) {
        const real t = real_add(p, from, real_mul(p, width, exact_chebyshev_point(p, q->rule, j)));
        const exact_medium medium = exact_scene_medium(p, q->scene, q->ray, q->chords, from, t);
        const bool scatters = !mpfr_zero_p(exact_dot(p, medium.scattering, medium.scattering));
        const exact_triple light =
            scatters ? exact_scene_light(p, q->scene, q->ray, t) : medium.scattering;
        result.is_carved = result.is_carved || medium.is_carved;
        for (size_t c = 0; c < 3; c++) {
            result.balance[c][j] = medium.balance.at[c];
            result.source[c][j] = real_add(p, real_mul(p, medium.scattering.at[c], light.at[c]),
                                           medium.emission.at[c]);
        }
    }
    return result;
}

static bool is_negligible(real_pool *p, const integrator *q, real error, real total) {
    return mpfr_number_p(error) &&
           mpfr_lessequal_p(real_mul(p, error, real_of(p, ldexp(1, (int)q->bits + 2))),
                            real_abs(p, total));
}

/* Past this optical depth, no light that a float can hold changes the result. */
static bool is_dark(const integrator *q, real optical_depth) {
    return mpfr_cmp_ui(optical_depth, 200 + (unsigned long)q->bits) > 0;
}

/* How far a carved sum could cross zero unseen: its greatest step between points, if it comes
 * within half of that step of zero. */
static real pocket(real_pool *p, const integrator *q, const real *balance) {
    real step = real_of(p, 0), clearance = real_abs(p, balance[0]);
    for (size_t j = 1; j <= q->rule.n; j++) {
        step = real_max(step, real_abs(p, real_sub(p, balance[j], balance[j - 1])));
        clearance = real_min(clearance, real_abs(p, balance[j]));
    }
    return mpfr_less_p(real_add(p, clearance, clearance), step)
               ? real_div(p, step, real_of(p, (double)q->rule.n))
               : real_of(p, 0);
}

/* Whether sunlight fades so fast that it could all fall between two points. */
static bool hides_sunlight(real_pool *p, const integrator *q, const panel *part, size_t c) {
    const real first = real_mul(p, part->shadows[0], q->scene->layer_extinction.at[c]);
    const real last = real_mul(p, part->shadows[1], q->scene->layer_extinction.at[c]);
    return !is_dark(q, real_min(first, last)) &&
           mpfr_cmpabs_ui(real_sub(p, first, last), MOST_FADE) > 0;
}

/* Sets one channel's totals after a panel, and returns whether they are good to the bits asked. */
static bool integrate_channel(real_pool *p, exact_segment *after, const integrator *q,
                              const panel *part, size_t c) {
    const size_t n = q->rule.n;
    const bool dark = is_dark(q, q->optical_depth[c]);
    after->optical_depth.at[c] = q->optical_depth[c];
    after->in_scatter.at[c] = q->in_scatter[c];
    if (dark && q->endless[c]) {
        return true;
    }
    real *const values = real_allocate(p, (n + 1) * sizeof(real));
    for (size_t j = 0; j <= n; j++) {
        values[j] = real_mul(p, part->width, real_positive_part(p, part->balance[c][j]));
    }
    const exact_series depth =
        exact_chebyshev_integral(p, q->rule, exact_chebyshev_fit(p, q->rule, values));
    const real own_depth = exact_chebyshev_at(p, q->rule, depth, n);
    const real unseen =
        part->is_carved ? real_mul(p, part->width, pocket(p, q, part->balance[c])) : real_of(p, 0);
    after->optical_depth.at[c] = real_add(p, q->optical_depth[c], own_depth);
    const real scale =
        real_max(after->optical_depth.at[c], dark ? q->depth_to_come.at[c] : own_depth);
    const bool depth_holds = is_negligible(p, q, real_add(p, depth.tail, unseen), scale);
    if (dark || q->blinded[c]) {
        return depth_holds;
    }
    for (size_t j = 0; j <= n; j++) {
        const real so_far =
            real_add(p, q->optical_depth[c],
                     real_positive_part(p, exact_chebyshev_at(p, q->rule, depth, j)));
        values[j] = real_mul(p, real_mul(p, part->width, part->source[c][j]),
                             real_exp(p, real_neg(p, so_far)));
    }
    const exact_series light =
        exact_chebyshev_integral(p, q->rule, exact_chebyshev_fit(p, q->rule, values));
    after->in_scatter.at[c] =
        real_add(p, q->in_scatter[c], exact_chebyshev_at(p, q->rule, light, n));
    return depth_holds && is_negligible(p, q, light.tail, after->in_scatter.at[c]) &&
           mpfr_cmp_ui(own_depth, MOST_FADE) <= 0 && !hides_sunlight(p, q, part, c);
}

/* Adds a panel to the totals, if it is good enough or `forced`. */
static bool try_panel(integrator *q, real from, real width, bool forced) {
    real_pool p = {.precision = mpfr_get_prec(q->optical_depth[0])};
    const panel part = sample(&p, q, from, width);
    exact_segment after;
    bool holds = true;
    for (size_t c = 0; c < 3 && holds; c++) {
        holds = integrate_channel(&p, &after, q, &part, c) || forced;
    }
    for (size_t c = 0; c < 3 && holds; c++) {
        mpfr_set(q->optical_depth[c], after.optical_depth.at[c], MPFR_RNDN);
        mpfr_set(q->in_scatter[c], after.in_scatter.at[c], MPFR_RNDN);
    }
    q->panels++;
    real_close(&p);
    return holds;
}

/* A kink with nothing before it is never small beside the total, so panels have a least width. */
static void integrate_piece(real_pool *p, integrator *q, real from, real to) {
    const bool to_sky = mpfr_cmp_d(to, horizon) == 0;
    const real scale = to_sky ? real_add(p, from, real_of(p, 1)) : real_sub(p, to, from);
    const real fineness = real_of(p, ldexp(1, -(int)q->bits - 16));
    const exact_medium last = exact_scene_medium(p, q->scene, q->ray, q->chords, from, to);
    for (size_t c = 0; c < 3; c++) {
        q->depth_to_come.at[c] = real_mul(p, last.balance.at[c], real_mul(p, scale, fineness));
        q->endless[c] =
            q->endless[c] || mpfr_cmp_ui_2exp(last.balance.at[c], 1, mpfr_get_emax() / 4) > 0;
    }
    real width = scale;
    size_t streak = 0;
    while (mpfr_less_p(from, to) && q->panels < MOST_PANELS) {
        const real remaining = real_sub(p, to, from);
        const bool is_last = mpfr_greaterequal_p(width, remaining);
        const real least = real_mul(p, real_max(from, real_mul(p, scale, fineness)), fineness);
        width = is_last ? remaining : width;
        if (try_panel(q, from, width, mpfr_less_p(width, least))) {
            from = is_last ? to : real_add(p, from, width);
            streak++;
            width = real_mul(p, width, real_of(p, streak > 6 ? 64 : streak > 1 ? 2 : 1));
        } else {
            streak = 0;
            width = real_mul(p, width, real_of(p, 0.5));
        }
    }
}

static real sooner(real to, real cut, real from) {
    return mpfr_greater_p(cut, from) ? real_min(to, cut) : to;
}

static real next_texel(real_pool *p, const exact_volume *volume, exact_ray chord, real from,
                       real to) {
    const fog_texture texture = volume->settings->texture;
    const double counts[] = {texture.width, texture.height, texture.depth};
    for (size_t i = 0; i < 3 && texture.values != NULL; i++) {
        const real pitch = real_div(p, volume->size.at[i], real_of(p, counts[i]));
        const real place =
            real_add(p, chord.origin.at[i], real_mul(p, from, chord.direction.at[i]));
        const double middle = (counts[i] - 1) / 2;
        const double nearest = round(mpfr_get_d(real_div(p, place, pitch), MPFR_RNDN) + middle);
        for (int32_t step = -1; step <= 1; step++) {
            const double texel = fmin(fmax(nearest + step, 0), counts[i] - 1);
            const real plane = real_mul(p, pitch, real_of(p, texel - middle));
            to = sooner(to,
                        real_div(p, real_sub(p, plane, chord.origin.at[i]), chord.direction.at[i]),
                        from);
        }
    }
    return to;
}

static real closest_to(real_pool *p, exact_ray ray, const exact_light *light) {
    return exact_dot(p, ray.direction, exact_minus(p, light->position, ray.origin));
}

static real next_cut(real_pool *p, const integrator *q, real from, real to) {
    real_pool scratch = {.precision = p->precision};
    for (size_t i = 0; i < q->scene->volume_count; i++) {
        const exact_ray chord = q->chords[i];
        to = sooner(sooner(to, chord.from, from), chord.to, from);
        if (mpfr_lessequal_p(chord.from, from) && mpfr_less_p(from, chord.to)) {
            to = next_texel(&scratch, &q->scene->volumes[i], chord, from, to);
        }
    }
    for (size_t i = 0; i < q->scene->light_count; i++) {
        to = sooner(to, closest_to(&scratch, q->ray, &q->scene->lights[i]), from);
    }
    to = real_unary(p, mpfr_set, to);
    real_close(&scratch);
    return to;
}

/* A bare light on the ray, to within rounding, makes infinite light where fog scatters it. */
static void mark_blinded(real_pool *p, integrator *q, const exact_light *light) {
    const real t = real_min(real_max(closest_to(p, q->ray, light), q->ray.from), q->ray.to);
    const exact_triple gap =
        exact_minus(p, light->position, exact_along(p, q->ray.origin, q->ray.direction, t));
    const real miss2 =
        real_add(p, exact_dot(p, gap, gap), real_mul(p, light->radius, light->radius));
    const real rounding = real_mul(p, t, real_of(p, ldexp(1, -(int)q->bits - 16)));
    if (mpfr_greater_p(miss2, real_mul(p, rounding, rounding)) ||
        !mpfr_less_p(q->ray.from, q->ray.to)) {
        return;
    }
    const real sides[] = {real_max(real_sub(p, t, rounding), q->ray.from), t};
    for (size_t i = 0; i < 2 && mpfr_less_p(sides[i], q->ray.to); i++) {
        const exact_medium medium = exact_scene_medium(p, q->scene, q->ray, q->chords, sides[i], t);
        for (size_t c = 0; c < 3; c++) {
            q->blinded[c] = q->blinded[c] || !mpfr_zero_p(real_mul(p, medium.scattering.at[c],
                                                                   light->intensity.at[c]));
        }
    }
}

bool exact_scene_segment(real_pool *p, exact_segment *segment, const exact_scene *scene,
                         exact_ray ray, mpfr_prec_t bits) {
    exact_ray *const chords = real_allocate(p, scene->volume_count * sizeof *chords);
    for (size_t i = 0; i < scene->volume_count; i++) {
        const exact_volume *const volume = &scene->volumes[i];
        chords[i] = exact_shape_chord(p, volume, exact_volume_local_ray(p, volume, ray));
    }
    integrator q = {.scene = scene,
                    .ray = ray,
                    .chords = chords,
                    .rule = exact_chebyshev_open(p, 8 + (size_t)bits / 4),
                    .bits = bits};
    const bool to_sky = mpfr_inf_p(ray.to);
    const real end = to_sky ? real_of(p, horizon) : ray.to;
    const exact_medium last = exact_scene_medium(p, scene, ray, chords, end, end);
    for (size_t c = 0; c < 3; c++) {
        q.optical_depth[c] = real_new(p);
        q.in_scatter[c] = real_new(p);
        q.endless[c] = to_sky && mpfr_cmp_d(last.balance.at[c], 1 / horizon) > 0;
    }
    for (size_t i = 0; i < scene->light_count; i++) {
        mark_blinded(p, &q, &scene->lights[i]);
    }
    for (real from = ray.from, to; mpfr_less_p(from, end); from = to) {
        to = next_cut(p, &q, from, end);
        integrate_piece(p, &q, from, to);
    }
    for (size_t c = 0; c < 3; c++) {
        const bool glows_on =
            to_sky && !q.endless[c] && mpfr_cmp_d(last.emission.at[c], 1 / horizon) > 0;
        segment->optical_depth.at[c] = q.endless[c] ? real_of(p, INFINITY) : q.optical_depth[c];
        segment->in_scatter.at[c] =
            glows_on || q.blinded[c] ? real_of(p, INFINITY) : q.in_scatter[c];
    }
    return q.panels < MOST_PANELS;
}

static real opacity(real_pool *p, real optical_depth) {
    return real_neg(p, real_expm1(p, real_neg(p, optical_depth)));
}

exact_segment exact_segment_fade(real_pool *p, exact_segment segment, real law_depth,
                                 real max_opacity, exact_triple color) {
    for (size_t c = 0; c < 3; c++) {
        const real through = real_exp(p, real_neg(p, segment.optical_depth.at[c]));
        real light =
            real_add(p, segment.in_scatter.at[c],
                     real_mul(p, through, real_mul(p, opacity(p, law_depth), color.at[c])));
        real optical_depth = real_add(p, segment.optical_depth.at[c], law_depth);
        if (mpfr_greater_p(opacity(p, optical_depth), max_opacity)) {
            light = real_mul(p, light, real_div(p, max_opacity, opacity(p, optical_depth)));
            optical_depth = real_abs(p, real_log1p(p, real_neg(p, max_opacity)));
        }
        segment.in_scatter.at[c] = light;
        segment.optical_depth.at[c] = optical_depth;
    }
    return segment;
}
