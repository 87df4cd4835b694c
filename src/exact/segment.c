/* A ray through a scene. Light adds, so each light has a sweep of its own. */
#include "route.h"

#include <math.h>

/* A bare light on the ray, to within rounding, makes infinite light where fog scatters it. */
static void mark_blinded(real_pool *p, exact_totals *totals, const exact_route *route) {
    const exact_ray ray = route->ray;
    const real t = real_min(real_max(route->light_cuts[0], ray.from), ray.to);
    const real rounding = real_ldexp(p, t, -route->quality.bits - 16);
    if (mpfr_greater_p(exact_beam_at(p, route->light, ray, t).path.to, rounding)) {
        return;
    }
    const real sides[] = {real_sub(p, t, rounding), t};
    for (size_t i = 0; i < 2; i++) {
        const exact_medium medium =
            exact_scene_medium(p, route->scene, ray, route->chords, sides[i], t);
        const exact_beam beam = exact_beam_at(
            p, route->light, ray, real_add(p, t, real_of(p, i == 0 && !mpfr_zero_p(t) ? -1 : 1)));
        const exact_triple turned =
            exact_scatter(p, route->scene, &medium, route->light, beam.cosine);
        for (size_t c = 0; c < 3 && exact_holds(ray, sides[i]); c++) {
            totals->blinded[c] |= !mpfr_zero_p(real_mul(p, turned.at[c], beam.cone));
        }
    }
}

static bool add_light(exact_totals *sum, const exact_route *unlit, const exact_light *light) {
    real_pool p = {.precision = mpfr_get_prec(sum->in_scatter[0])};
    exact_totals totals = {.is_shadow = false};
    bool settled = true;
    if (!mpfr_zero_p(exact_dot(&p, light->intensity, light->intensity))) {
        const exact_route route = exact_route_with_light(&p, *unlit, light);
        if (light->radius != NULL) {
            mark_blinded(&p, &totals, &route);
        }
        settled = exact_sweep(&p, &totals, &route);
        for (size_t c = 0; c < 3; c++) {
            mpfr_add(sum->in_scatter[c], sum->in_scatter[c], totals.in_scatter[c], MPFR_RNDN);
            sum->blinded[c] |= totals.blinded[c];
        }
    }
    real_close(&p);
    return settled;
}

bool exact_scene_segment(real_pool *p, exact_segment *segment, const exact_scene *scene,
                         exact_ray ray, mpfr_prec_t bits) {
    const exact_route route = exact_route_of(p, scene, ray, exact_quality_of(p, bits));
    const bool to_sky = mpfr_inf_p(ray.to);
    const exact_medium last =
        exact_scene_medium(p, scene, ray, route.chords, route.ray.to, route.ray.to);
    exact_totals totals = {.is_shadow = false};
    for (size_t c = 0; c < 3; c++) {
        totals.endless[c] = to_sky && mpfr_cmp_d(last.balance.at[c], 1 / EXACT_HORIZON) > 0;
    }
    const exact_light sun = {scene->sun_direction, scene->sun_irradiance, .radius = NULL};
    bool settled = exact_sweep(p, &totals, &route) && add_light(&totals, &route, &sun);
    for (size_t i = 0; settled && i < scene->light_count; i++) {
        settled = add_light(&totals, &route, &scene->lights[i]);
    }
    for (size_t c = 0; c < 3; c++) {
        const bool glows_on =
            to_sky && !totals.endless[c] && mpfr_cmp_d(last.emission.at[c], 1 / EXACT_HORIZON) > 0;
        segment->optical_depth.at[c] =
            totals.endless[c] ? real_of(p, INFINITY) : totals.optical_depth[c];
        segment->in_scatter.at[c] =
            glows_on || totals.blinded[c] ? real_of(p, INFINITY) : totals.in_scatter[c];
    }
    return settled;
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
