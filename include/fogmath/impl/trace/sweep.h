/* The fog along one ray, from its terms, by the cheapest of three routes that applies. */
#ifndef FOGMATH_TRACE_SWEEP_H
#define FOGMATH_TRACE_SWEEP_H

#include "panel.h"
#include "smooth.h"
#include "solids.h"

/* One colour under constant light: the order of the terms does not matter, so their optical depths
 * just add. */
static inline void fog_impl_sweep_one_color(fog_impl_beam *beam, const fog_impl_trace *trace,
                                            const double *light) {
    fog_impl_mixture depths = fog_impl_mixture_empty();
    fog_impl_term scratch;
    for (size_t i = 0; i < trace->count; i++) {
        const fog_impl_term *const term = fog_impl_trace_term(trace, i, &scratch);
        if (term != NULL) {
            fog_impl_mixture_add(&depths, term->material,
                                 fog_impl_term_depth(term, &trace->view, term->chord));
        }
    }
    fog_impl_beam_pass(beam, &depths, light, 1.0);
}

/* Anything: piece by piece. */
static inline void fog_impl_sweep_pieces(fog_impl_beam *beam, const fog_impl_trace *trace) {
    fog_impl_stepper stepper = {fog_impl_clamp((double)trace->view.scene->tolerance, 1e-6, 0.1),
                                0.0, 0};
    double t = trace->view.bounds.enter;
    while (t < trace->view.bounds.leave && !fog_impl_beam_is_opaque(beam)) {
        fog_impl_piece piece;
        fog_impl_piece_survey(&piece, trace, t);
        if (fog_impl_piece_pass(beam, &piece, trace) ||
            fog_impl_piece_pass_smooth(beam, &piece, trace, stepper.tolerance)) {
            stepper.width = 0.0;
            t = piece.span.leave;
        } else {
            t = fog_impl_stepper_advance(&stepper, beam, &piece, trace);
        }
    }
}

FOG_IMPL_INLINE void fog_impl_sweep(fog_impl_beam *beam, fog_impl_order *order,
                                    const fog_impl_trace *trace) {
    if (fog_impl_view_light_varies(&trace->view)) {
        fog_impl_sweep_pieces(beam, trace);
        return;
    }
    fog_impl_recipe recipe = {NULL, 0.0, false, false, false, false};
    fog_impl_term scratch;
    for (size_t i = 0; i < trace->count && !recipe.is_mixed; i++) {
        const fog_impl_term *const term = fog_impl_trace_term(trace, i, &scratch);
        if (term != NULL) {
            fog_impl_recipe_add(&recipe, term, &trace->view);
            recipe.is_shaped = recipe.is_shaped || term->shaped != NULL;
        }
    }
    const bool is_one_color = !recipe.is_mixed && !recipe.is_carved && !recipe.is_shaped;
    double light[3];
    fog_impl_view_light(light, &trace->view, 0.0);
    if (is_one_color) {
        fog_impl_sweep_one_color(beam, trace, light);
    } else if (!fog_impl_solids_pass(beam, order, trace, light)) {
        fog_impl_sweep_pieces(beam, trace);
    }
}

/* A ray with more terms than a trace keeps is taken in stretches that have fewer, as far as the
 * volumes' overlap allows. */
FOG_IMPL_INLINE fog_segment fog_impl_sweep_ray(fog_impl_trace *trace, fog_impl_shortlist *list,
                                               fog_impl_order *order, const fog_ray *ray) {
    fog_impl_interval *const bounds = &trace->view.bounds;
    fog_impl_beam beam = fog_impl_beam_clear();
    fog_impl_view_aim(&trace->view, ray);
    const double end = bounds->leave;
    while (bounds->enter < end) {
        fog_impl_trace_gather(trace, list);
        const double halfway =
            trace->count > trace->kept ? fog_impl_trace_halfway(trace) : bounds->enter;
        if (halfway > bounds->enter) {
            bounds->leave = halfway;
            continue;
        }
        if (trace->count > 0) {
            fog_impl_sweep(&beam, order, trace);
        }
        bounds->enter = bounds->leave;
        bounds->leave = end;
    }
    return fog_impl_beam_segment(&beam);
}

#endif
