/* A piece is a stretch of a ray with no known jump or kink. Many have a closed form. */
#ifndef FOGMATH_TRACE_PIECE_H
#define FOGMATH_TRACE_PIECE_H

#include "gather.h"

/* What kind of fog some terms make together. */
typedef struct {
    const fog_material *color; /* of the first term with positive density, or NULL */
    double glow;               /* the brightest emission */
    bool is_mixed;             /* terms with positive density differ in albedo or emission */
    bool is_carved, is_shaped, has_volume;
} fog_impl_recipe;

FOG_IMPL_INLINE bool fog_impl_rgb_equal(const fog_rgb a, const fog_rgb b) {
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

FOG_IMPL_INLINE void fog_impl_recipe_add(fog_impl_recipe *recipe, const fog_impl_term *term,
                                         const fog_impl_view *view) {
    const fog_material *const m = term->material;
    recipe->has_volume = recipe->has_volume || m != &view->layer_material;
    if ((term->traits.kinds & FOG_IMPL_GLOWS) != 0) {
        recipe->glow = fog_impl_greatest(fog_impl_rgb_peak(m->emission), recipe->glow);
    }
    if (term->layer.density < 0.0f) {
        recipe->is_carved = true;
    } else if (recipe->color == NULL) {
        recipe->color = m;
    } else if (!fog_impl_rgb_equal(m->albedo, recipe->color->albedo) ||
               !fog_impl_rgb_equal(m->emission, recipe->color->emission)) {
        recipe->is_mixed = true;
    }
}

typedef struct {
    fog_impl_interval span;
    fog_impl_recipe recipe;
    fog_impl_mixture constant; /* the densities of the plain terms that do not vary */
    size_t varying_count;      /* of the plain terms that do */
    size_t varying;            /* the index of the last of those */
} fog_impl_piece;

static inline double fog_impl_piece_end(const fog_impl_trace *trace, const double t) {
    const fog_impl_view *const view = &trace->view;
    double end = view->bounds.leave;
    fog_impl_term scratch;
    for (size_t i = 0; i < trace->count; i++) {
        const fog_impl_term *const term = fog_impl_trace_term(trace, i, &scratch);
        end = term != NULL ? fog_impl_term_end(term, view, t, end) : end;
    }
    for (size_t i = 0; i < view->scene->light_count; i++) {
        const fog_point_light *const light = &view->scene->lights[i];
        end = fog_impl_sooner(end, fog_impl_flyby_of(light, view->origin, view->direction).closest,
                              t);
    }
    return end;
}

/* Whether a profile changes along a span that holds none of its knees. */
FOG_IMPL_INLINE bool fog_impl_term_varies(const fog_impl_term *term, const fog_impl_view *view,
                                          const fog_impl_interval span) {
    const double rate = fog_impl_term_rate(term, view);
    const double x = fog_impl_term_x0(term) - rate * 0.5 * (span.enter + span.leave);
    return rate != 0.0 &&
           (term->layer.profile == FOG_PROFILE_EXPONENTIAL ||
            (term->layer.profile == FOG_PROFILE_CAPPED ? x < 0.0 : x > 0.0 && x < 1.0));
}

/* Ends a piece where its one varying term cancels the others, so that the sum keeps its sign. */
static inline void fog_impl_piece_end_at_zero(fog_impl_piece *piece, const fog_impl_trace *trace) {
    fog_impl_term scratch;
    const fog_impl_term *const term = fog_impl_trace_term(trace, piece->varying, &scratch);
    if (term == NULL) {
        return;
    }
    fog_impl_mixture full = fog_impl_mixture_empty();
    fog_impl_mixture_add(&full, term->material, (double)term->layer.density);
    for (size_t c = 0; c < 3; c++) {
        if (full.balance[c] * piece->constant.balance[c] < 0.0) {
            const double factor = -piece->constant.balance[c] / full.balance[c];
            const double x = term->layer.profile == FOG_PROFILE_RAMP ? factor : log(factor);
            const double zero =
                (fog_impl_term_x0(term) - x) / fog_impl_term_rate(term, &trace->view);
            piece->span.leave = fog_impl_sooner(piece->span.leave, zero, piece->span.enter);
        }
    }
}

static inline void fog_impl_piece_survey(fog_impl_piece *piece, const fog_impl_trace *trace,
                                         const double t) {
    const fog_impl_view *const view = &trace->view;
    const fog_impl_piece empty = {{t, fog_impl_piece_end(trace, t)},
                                  {NULL, 0.0, false, false, false, false},
                                  fog_impl_mixture_empty(),
                                  0,
                                  0};
    const double middle = 0.5 * (t + empty.span.leave);
    fog_impl_term scratch;
    *piece = empty;
    for (size_t i = 0; i < trace->count; i++) {
        const fog_impl_term *const term = fog_impl_trace_term_at(trace, i, t, &scratch);
        if (term == NULL) {
            continue;
        }
        fog_impl_recipe_add(&piece->recipe, term, view);
        if (!fog_impl_term_is_plain(term, t)) {
            piece->recipe.is_shaped = true;
        } else if (fog_impl_term_varies(term, view, empty.span)) {
            piece->varying = i;
            piece->varying_count++;
        } else {
            fog_impl_term_sample(&piece->constant, term, view, t, middle);
        }
    }
    if (piece->recipe.is_carved && piece->varying_count == 1) {
        fog_impl_piece_end_at_zero(piece, trace);
    }
}

/* The optical depths of a piece whose terms are all plain. */
static inline fog_impl_mixture fog_impl_piece_depths(const fog_impl_piece *piece,
                                                     const fog_impl_trace *trace) {
    fog_impl_mixture depths = fog_impl_mixture_empty();
    fog_impl_term scratch;
    for (size_t i = 0; i < trace->count; i++) {
        const fog_impl_term *const term =
            fog_impl_trace_term_at(trace, i, piece->span.enter, &scratch);
        if (term != NULL) {
            fog_impl_mixture_add(&depths, term->material,
                                 fog_impl_term_depth(term, &trace->view, piece->span));
        }
    }
    return depths;
}

/* Layers alone, under ambient light and a sun that they shadow. */
static inline void fog_impl_piece_pass_sunlit(fog_impl_beam *beam, const fog_impl_piece *piece,
                                              const fog_impl_trace *trace) {
    const fog_impl_view *const view = &trace->view;
    const fog_impl_mixture depths = fog_impl_piece_depths(piece, trace);
    const double first = fog_impl_view_sun_shadow(view, piece->span.enter);
    const double last = fog_impl_view_sun_shadow(view, piece->span.leave);
    double tint[3], albedo[3];
    fog_impl_view_layer_tint(tint, view);
    fog_impl_widen_rgb(albedo, view->layer_material.albedo);
    for (size_t c = 0; c < 3; c++) {
        beam->in_scatter[c] +=
            beam->transmittance[c] * albedo[c] * view->sunlight[c] *
            fog_impl_wide_sun_in_scatter(depths.balance[c], tint[c] * first, tint[c] * last,
                                         view->slope, view->sun_slope);
    }
    fog_impl_beam_pass(beam, &depths, view->ambient, 1.0);
}

/* Passes a piece in closed form, or returns false if it has none. It has one if it is uniform, or
 * if source and extinction keep one ratio along it, or if it is sunlit layers. */
static inline bool fog_impl_piece_pass(fog_impl_beam *beam, const fog_impl_piece *piece,
                                       const fog_impl_trace *trace) {
    const fog_impl_view *const view = &trace->view;
    const fog_impl_recipe *const recipe = &piece->recipe;
    const bool is_uniform = piece->varying_count == 0;
    const bool keeps_ratio =
        !recipe->is_mixed &&
        (!recipe->is_carved || (piece->varying_count == 1 && recipe->glow == 0.0));
    if (recipe->is_shaped || (!is_uniform && !keeps_ratio && recipe->color != NULL)) {
        return false;
    }
    const fog_impl_mixture mixture =
        is_uniform ? piece->constant : fog_impl_piece_depths(piece, trace);
    double light[3] = {0.0, 0.0, 0.0};
    if (!fog_impl_view_light_varies(view)) {
        fog_impl_view_light(light, view, piece->span.enter);
    } else if (fog_impl_mixture_scatters(&mixture)) {
        if (recipe->has_volume || view->scene->light_count > 0) {
            return false;
        }
        fog_impl_piece_pass_sunlit(beam, piece, trace);
        return true;
    }
    fog_impl_beam_pass(beam, &mixture, light,
                       is_uniform ? piece->span.leave - piece->span.enter : 1.0);
    return true;
}

#endif
