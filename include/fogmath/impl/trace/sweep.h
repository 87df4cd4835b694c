/* The fog along one ray, from its terms, by the cheapest of three routes that applies. */
#ifndef FOGMATH_TRACE_SWEEP_H
#define FOGMATH_TRACE_SWEEP_H

#include "shadow.h"
#include "smooth.h"
#include "solids.h"
#include "stepper.h"

/* Carries `beam` through a piece, with its even light and its emission. */
static inline void fog_impl_piece_cross(fog_impl_beam *beam, const fog_impl_piece *piece,
                                        fog_impl_trace *trace) {
    if (!fog_impl_piece_pass(beam, piece, trace) &&
        !fog_impl_piece_pass_smooth(beam, piece, trace)) {
        fog_impl_step_through(beam, piece, trace, NULL, piece->span);
    }
}

/* The same through a part of it, for its transmittance alone. */
static inline void fog_impl_piece_dim(fog_impl_beam *beam, const fog_impl_piece *piece,
                                      fog_impl_trace *trace, const fog_impl_interval span) {
    fog_impl_piece part = *piece;
    fog_impl_beam lit = *beam;
    part.span = span;
    fog_impl_piece_cross(&lit, &part, trace);
    memcpy(beam->transmittance, lit.transmittance, sizeof lit.transmittance);
    beam->debt = lit.debt;
}

/* Adds the sun's light in closed form, if the fog is layers of one material in their own shadow. */
static inline bool fog_impl_piece_add_sun(fog_impl_beam *beam, const fog_impl_piece *piece,
                                          fog_impl_trace *trace, const fog_impl_source *sun) {
    const fog_impl_view *const view = &trace->view;
    if ((piece->recipe.kinds & FOG_IMPL_LOCAL) != 0 || view->trace_shadow != NULL ||
        view->shadow_count == 0 ||
        (view->scene->layer_materials != NULL && view->shadow_count > 1)) {
        return false;
    }
    const fog_impl_mixture depths = fog_impl_trace_depths(trace, piece->span);
    const fog_impl_arrival first = fog_impl_source_at(sun, view, piece->span.enter);
    const fog_impl_arrival last = fog_impl_source_at(sun, view, piece->span.leave);
    const fog_layer_material own = fog_impl_layer_material(view->scene, 0);
    const double phase = fog_impl_wide_phase(own.phase, own.anisotropy, first.cosine);
    for (size_t c = 0; c < 3; c++) {
        const double share = fog_impl_wide_sun_in_scatter(
            depths.at[c].balance, first.shadow[c], last.shadow[c], view->slope, view->sun_slope);
        fog_impl_beam_add(
            beam, c, (double)fog_impl_rgb_channel(&own.albedo, c) * phase * sun->color[c] * share);
    }
    return true;
}

/* Adds the light of one source, and leaves the beam at the piece's start. Each has its own cuts and
 * its own panels, so that the cost is in proportion to their number. */
static inline void fog_impl_piece_add_source(fog_impl_beam *beam, const fog_impl_piece *piece,
                                             fog_impl_trace *trace, const size_t index) {
    const fog_impl_view *const view = &trace->view;
    const fog_impl_beam before = *beam;
    fog_impl_source source;
    fog_impl_source_open(&source, view, index);
    if (index == 0 && fog_impl_piece_add_sun(beam, piece, trace, &source)) {
        return;
    }
    fog_impl_interval part = {piece->span.enter, piece->span.enter};
    double reached = part.enter;
    while (part.leave < piece->span.leave) {
        part.enter = part.leave;
        part.leave = fog_impl_spot_cut(piece->span.leave, &source, view, part.enter);
        if (view->trace_shadow != NULL &&
            fog_impl_beam_has_time(beam, view, beam->cuts++, FOG_IMPL_MOST_CUTS)) {
            part.leave = fog_impl_shadows_cut(part.leave, &source, view, part.enter);
        }
        if (fog_impl_source_cone(&source, view, 0.5 * (part.enter + part.leave)) > 0.0) {
            const fog_impl_interval dark = {reached, part.enter};
            if (dark.enter < dark.leave) {
                fog_impl_piece_dim(beam, piece, trace, dark);
            }
            reached = part.leave = fog_impl_step_through(beam, piece, trace, &source, part);
        }
    }
    memcpy(beam->transmittance, before.transmittance, sizeof before.transmittance);
    beam->debt = before.debt;

    beam->width = before.width;
}

/* Anything: piece by piece. */
static inline void fog_impl_sweep_pieces(fog_impl_beam *beam, fog_impl_trace *trace) {
    const fog_impl_view *const view = &trace->view;
    double t = view->bounds.enter;
    fog_impl_trace_rewind(trace);
    while (t < view->bounds.leave && !fog_impl_beam_is_opaque(beam)) {
        const double weight = fog_impl_beam_has_time(beam, view, beam->cuts++, FOG_IMPL_MOST_CUTS)
                                  ? fog_impl_beam_weight(beam, fog_impl_beam_peak(beam))
                                  : 1e-200;
        fog_impl_piece piece;
        fog_impl_piece_survey(&piece, trace, 1e-3 * view->tolerance / weight, t);
        const bool scatters = (piece.recipe.kinds & FOG_IMPL_SCATTERS) != 0;
        for (size_t i = view->first_source; scatters && i < fog_impl_source_count(view); i++) {
            fog_impl_piece_add_source(beam, &piece, trace, i);
        }
        fog_impl_piece_cross(beam, &piece, trace);
        t = piece.span.leave;
    }
}

/* One colour under even light: the order of the terms does not matter, so their optical depths just
 * add. Returns false for any other fog. */
FOG_IMPL_INLINE bool fog_impl_sweep_one_color(fog_impl_beam *beam, fog_impl_trace *trace) {
    fog_impl_recipe recipe = fog_impl_recipe_empty();
    const fog_impl_term *term;
    for (size_t i = 0; (term = fog_impl_next_term(trace, &i)) != NULL;) {
        fog_impl_recipe_add(&recipe, term, false);
        if (recipe.is_mixed || (recipe.kinds & (FOG_IMPL_SHAPED | FOG_IMPL_CARVES)) != 0) {
            return false;
        }
    }
    const fog_impl_mixture depths = fog_impl_trace_depths(trace, trace->view.bounds);
    fog_impl_beam_pass(beam, &depths, trace->view.light, 1.0);
    return true;
}

FOG_IMPL_INLINE void fog_impl_sweep(fog_impl_beam *beam, fog_impl_order *order,
                                    fog_impl_trace *trace) {
    const bool is_even = trace->view.first_source == fog_impl_source_count(&trace->view);
    const bool is_solid = (trace->kinds & FOG_IMPL_UNEVEN) == 0;
    if ((trace->hit_count == 0 && is_solid) ||
        (is_even && (fog_impl_sweep_one_color(beam, trace) ||
                     (is_solid && fog_impl_solids_pass(beam, order, trace))))) {
        return;
    }
    fog_impl_sweep_pieces(beam, trace);
}

enum { FOG_IMPL_SHADOW_TERMS = 16 };

/* A fog_impl_shadow_tracer. The tolerance is tighter, so that the shadow is smooth to the panels
 * that sample it. */
static inline uint32_t fog_impl_trace_shadow(double *optical_depth, const fog_impl_view *view,
                                             const fog_impl_ray *ray) {
    const fog_rgb black = {0.0f, 0.0f, 0.0f};
    fog_scene unlit = *view->scene;
    unlit.layer_count = view->shadow_count;
    unlit.light_count = unlit.spot_count = 0;
    unlit.ambient = unlit.sun.irradiance = black;
    unlit.start = 0.0f;
    fog_impl_term terms[FOG_IMPL_SHADOW_TERMS];
    const fog_impl_term *hits[FOG_IMPL_SHADOW_TERMS];
    fog_impl_trace trace;
    fog_impl_trace_open(&trace, terms, hits, FOG_IMPL_SHADOW_TERMS);
    trace.view = *view;
    trace.view.scene = &unlit;
    trace.view.tolerance = 0.5 * view->tolerance;
    trace.view.is_shadow = true;
    const fog_impl_ray way = {ray->origin, ray->direction,
                              fog_impl_least(ray->ray_length, FOG_IMPL_ENDLESS)};
    fog_impl_beam beam = fog_impl_beam_clear();
    beam.is_strict = true;
    fog_impl_tour tour;
    for (fog_impl_tour_open(&tour, &way, 1); fog_impl_tour_next(&tour, &trace);) {
        if (!fog_impl_sweep_one_color(&beam, &trace)) {
            fog_impl_sweep_pieces(&beam, &trace);
        }
    }
    for (size_t c = 0; c < 3; c++) {
        optical_depth[c] = -log(fog_impl_greatest(beam.transmittance[c], 1e-60));
    }
    return beam.cuts + beam.panels;
}

#endif
