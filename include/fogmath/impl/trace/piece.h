/* A piece is a stretch of a ray with no known jump or kink. Under even light many have a closed
 * form.
 */
#ifndef FOGMATH_TRACE_PIECE_H
#define FOGMATH_TRACE_PIECE_H

#include "cuts.h"
#include "gather.h"

/* What kind of fog some terms make together. */
typedef struct {
    int32_t kinds;
    fog_rgb albedo, emission; /* of the first term with positive density */
    bool has_color;           /* whether there is one */
    bool is_mixed;            /* whether another differs from it */
} fog_impl_recipe;

FOG_IMPL_INLINE fog_impl_recipe fog_impl_recipe_empty(void) {
    const fog_impl_recipe empty = {0, {0, 0, 0}, {0, 0, 0}, false, false};
    return empty;
}

FOG_IMPL_INLINE bool fog_impl_rgb_equal(const fog_rgb a, const fog_rgb b) {
    return a.r == b.r && a.g == b.g && a.b == b.b;
}

FOG_IMPL_INLINE void fog_impl_recipe_add(fog_impl_recipe *recipe, const fog_impl_term *term,
                                         const bool is_plain) {
    const fog_material *const m = &term->material;
    recipe->kinds |= is_plain ? term->kinds & ~FOG_IMPL_SHAPED : term->kinds;
    if ((term->kinds & FOG_IMPL_CARVES) != 0) {
        return;
    }
    if (!recipe->has_color) {
        recipe->has_color = true;
        recipe->albedo = m->albedo;
        recipe->emission = m->emission;
    } else if (!fog_impl_rgb_equal(m->albedo, recipe->albedo) ||
               !fog_impl_rgb_equal(m->emission, recipe->emission)) {
        recipe->is_mixed = true;
    }
}

typedef struct {
    fog_impl_interval span;
    fog_impl_recipe recipe;
    fog_impl_mixture constant;     /* the densities of the plain terms that do not vary */
    size_t varying_count;          /* of the plain terms that do */
    size_t varying;                /* the cursor before the last of those */
    bool enters_fade, leaves_fade; /* whether an end is on the surface of an edge fade */
} fog_impl_piece;

/* The one plain term that varies, or NULL if there are more or none. */
FOG_IMPL_INLINE const fog_impl_term *fog_impl_piece_sole_profile(const fog_impl_piece *piece,
                                                                 fog_impl_trace *trace) {
    size_t cursor = piece->varying;
    return piece->varying_count == 1 ? fog_impl_next_term(trace, &cursor) : NULL;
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
static inline void fog_impl_piece_end_at_zero(fog_impl_piece *piece, fog_impl_trace *trace) {
    const fog_impl_term *const term = fog_impl_piece_sole_profile(piece, trace);
    if (term == NULL) {
        return;
    }
    fog_impl_mixture full = fog_impl_mixture_empty();
    fog_impl_mixture_add(&full, &term->material, (double)term->layer.density, 1.0);
    for (size_t c = 0; c < 3; c++) {
        if (full.at[c].balance * piece->constant.at[c].balance < 0.0) {
            const double factor = -piece->constant.at[c].balance / full.at[c].balance;
            const double x = term->layer.profile == FOG_PROFILE_RAMP ? factor : log(factor);
            const double zero =
                (fog_impl_term_x0(term) - x) / fog_impl_term_rate(term, &trace->view);
            piece->span.leave = fog_impl_sooner(piece->span.leave, zero, piece->span.enter);
        }
    }
}

/* Moves the trace on to the piece that begins at `t`. `faint` is for fog_impl_texture_cut. */
static inline void fog_impl_piece_survey(fog_impl_piece *piece, fog_impl_trace *trace,
                                         const double faint, const double t) {
    const fog_impl_view *const view = &trace->view;
    const fog_impl_term *term;
    fog_impl_trace_advance(trace, t);
    double end = trace->focus.leave = trace->pending < trace->hit_count
                                          ? trace->hits[trace->pending]->chord.enter
                                          : view->bounds.leave;
    for (size_t i = 0; (term = fog_impl_next_term(trace, &i)) != NULL;) {
        end = fog_impl_term_cut(end, term, view, faint, t);
    }
    trace->focus.leave = t;
    const fog_impl_piece empty = {
        {t, end}, fog_impl_recipe_empty(), fog_impl_mixture_empty(), 0, 0, false, false};
    *piece = empty;
    for (size_t i = 0; (term = fog_impl_next_term(trace, &i)) != NULL;) {
        const bool is_plain = fog_impl_term_is_plain(term, t);
        fog_impl_recipe_add(&piece->recipe, term, is_plain);
        if (is_plain && fog_impl_term_varies(term, view, empty.span)) {
            piece->varying = i - 1;
            piece->varying_count++;
        } else if (is_plain) {
            fog_impl_mixture_add(&piece->constant, &term->material,
                                 fog_impl_term_profile(term, view, 0.5 * (t + end)), 1.0);
        } else if (term->volume->edge_fade > 0.0f && term->shape != FOG_SHAPE_WORLD) {
            piece->enters_fade =
                piece->enters_fade || (term->chord.enter == t && t > view->bounds.enter);
            piece->leaves_fade =
                piece->leaves_fade || (term->chord.leave == end && end < view->bounds.leave);
        }
    }
    if ((piece->recipe.kinds & FOG_IMPL_CARVES) != 0) {
        fog_impl_piece_end_at_zero(piece, trace);
    }
}

/* The optical depths that the profiles of the terms in focus have within a span. */
FOG_IMPL_INLINE fog_impl_mixture fog_impl_trace_depths(fog_impl_trace *trace,
                                                       const fog_impl_interval span) {
    fog_impl_mixture depths = fog_impl_mixture_empty();
    const fog_impl_term *term;
    for (size_t i = 0; (term = fog_impl_next_term(trace, &i)) != NULL;) {
        const fog_impl_interval part = fog_impl_wide_span_overlap(term->chord, span);
        fog_impl_mixture_add(&depths, &term->material,
                             fog_impl_term_depth(term, &trace->view, part), 1.0);
    }
    return depths;
}

/* Passes a piece in closed form, or returns false if it has none. It has one if it is uniform, or
 * if source and extinction keep one ratio along it. */
static inline bool fog_impl_piece_pass(fog_impl_beam *beam, const fog_impl_piece *piece,
                                       fog_impl_trace *trace) {
    const fog_impl_recipe *const recipe = &piece->recipe;
    const bool keeps_ratio =
        !recipe->is_mixed && ((recipe->kinds & FOG_IMPL_CARVES) == 0 ||
                              (piece->varying_count == 1 && (recipe->kinds & FOG_IMPL_GLOWS) == 0));
    if ((recipe->kinds & FOG_IMPL_SHAPED) != 0) {
        return false;
    }
    if (piece->varying_count == 0) {
        fog_impl_beam_pass(beam, &piece->constant, trace->view.light,
                           piece->span.leave - piece->span.enter);
        return true;
    }
    if (keeps_ratio) {
        const fog_impl_mixture depths = fog_impl_trace_depths(trace, piece->span);
        fog_impl_beam_pass(beam, &depths, trace->view.light, 1.0);
    }
    return keeps_ratio || !recipe->has_color;
}

#endif
