/* Adaptive quadrature, front to back, for the pieces that have no closed form.
 *
 * A panel is shortened until its errors fit its share of the tolerance: a part in proportion to
 * what it adds, and a fixed part that lets it get across a kink or a jump. The fixed part falls as
 * 1 / (32 + n) once n of them are spent, so their sum grows only as a logarithm.
 *
 * An error in optical depth matters as much as the light behind it, which is not known yet. So it
 * is allowed to grow as the beam darkens, and the excess is kept as a debt. Whoever owns the beam
 * looks at the damage in the end, and if there is too much traces the ray again, strictly. */
#ifndef FOGMATH_TRACE_STEPPER_H
#define FOGMATH_TRACE_STEPPER_H

#include "panel.h"

/* So that noise cannot hang a ray, every panel is taken once there have been so many, and after so
 * many cuts none is made for a shadow or for a texture that repeats. Both also end once the ray's
 * shadows have taken their total of the two. Each source adds a sixteenth to every limit, and a
 * shadow has only that. */
enum {
    FOG_IMPL_MOST_PANELS = 20000,
    FOG_IMPL_MOST_CUTS = 100000,
    FOG_IMPL_MOST_SHADOW_WORK = 4000000
};

FOG_IMPL_INLINE bool fog_impl_beam_has_time(const fog_impl_beam *beam, const fog_impl_view *view,
                                            const uint32_t count, const uint32_t most) {
    const uint64_t shares = view->is_shadow ? 1 : 16 + (uint64_t)fog_impl_source_count(view);
    return count < shares * (most / 16) &&
           beam->shadow_work < shares * (FOG_IMPL_MOST_SHADOW_WORK / 16);
}

/* In s a lamp's peak is about 1 wide, at every anisotropy. */
#define FOG_IMPL_WIDEST_FLYBY 4.0

FOG_IMPL_INLINE double fog_impl_beam_peak(const fog_impl_beam *beam) {
    const double *const through = beam->transmittance;
    return fog_impl_greatest(through[0], fog_impl_greatest(through[1], through[2]));
}

/* How much an error in optical depth counts behind this transmittance. */
FOG_IMPL_INLINE double fog_impl_beam_weight(const fog_impl_beam *beam, const double through) {
    return beam->is_strict ? 1.0 : fog_impl_least(8.0 * through, 1.0);
}

/* Carries `beam` through a panel if its errors fit. Returns the worst ratio of one to its
 * allowance. A source's optical depth serves only its own light, so that spends nothing. */
static inline double fog_impl_beam_try(fog_impl_beam *beam, const fog_impl_panel_sum *sums,
                                       const double tolerance, const bool has_source,
                                       const bool is_forced) {
    const double fixed = 0.5 * tolerance / (32.0 + beam->spent);
    const double depth_fixed = has_source ? tolerance / 64.0 : fixed;
    double strain = 0.0, spent = 0.0, debt = 0.0;
    for (size_t c = 0; c < 3; c++) {
        const fog_impl_panel_sum *const sum = &sums[c];
        const double before = beam->transmittance[c];
        const double light_error = before * sum->light_error;
        const double light_share = 0.5 * tolerance * before * fabs(sum->light);
        const double light_fixed = fixed * fog_impl_greatest(fabs(beam->in_scatter[c]), 1.0);
        const double weight =
            before < 1e-60 ? 0.0 : fog_impl_greatest(fog_impl_beam_weight(beam, before), tolerance);
        const double depth_share =
            (beam->is_strict ? 1.0 / 32.0 : 0.25) * tolerance * sum->optical_depth;
        const double harmless =
            weight * (fog_impl_least(depth_share, 0.25 * tolerance) + depth_fixed);
        const double depth_error = weight * sum->depth_error;
        strain = fog_impl_greatest(light_error / (light_share + light_fixed), strain);
        strain = fog_impl_greatest(depth_error / (depth_share + depth_fixed), strain);
        spent = fog_impl_greatest((light_error - light_share) / light_fixed, spent);
        spent = fog_impl_greatest(has_source ? 0.0 : (depth_error - depth_share) / fixed, spent);
        debt = fog_impl_greatest(
            weight > 0.0 && !beam->is_strict ? sum->depth_error - harmless : 0.0, debt);
    }
    if (!(strain > 1.0) || is_forced) {
        for (size_t c = 0; c < 3; c++) {
            fog_impl_beam_add(beam, c, sums[c].light);
            beam->transmittance[c] *= sums[c].through;
        }
        beam->spent += fog_impl_least(spent, 1.0);
        beam->debt += debt;
    }
    return strain;
}

/* The most that the rest of a piece could add to the light, or take from the transmittance. No fog
 * scatters more light than falls on it. */
static inline double fog_impl_piece_remainder(const fog_impl_piece *piece, fog_impl_trace *trace,
                                              const fog_impl_source *source,
                                              const fog_impl_interval rest) {
    const bool is_shaped = (piece->recipe.kinds & FOG_IMPL_SHAPED) != 0;
    if (source == NULL && (is_shaped || rest.leave < FOG_IMPL_ENDLESS)) {
        return FOG_IMPL_CAP;
    }
    const fog_impl_mixture depths =
        is_shaped ? fog_impl_mixture_empty() : fog_impl_trace_depths(trace, rest);
    double most = 0.0;
    for (size_t c = 0; c < 3; c++) {
        const fog_impl_wide_medium left = depths.at[c];
        most = fog_impl_greatest(
            source == NULL
                ? left.positive * (1.0 + fabs(trace->view.light[c])) + fabs(left.emission)
                : fabs(source->color[c]) * (is_shaped ? 1.0 : fog_impl_least(left.positive, 1.0)),
            most);
    }
    if (source == NULL) {
        return most;
    }
    const double past =
        fog_impl_clamp(source->flyby.closest, rest.enter, rest.leave) - source->flyby.closest;
    return most * trace->view.phase_peak /
           (source->is_lamp ? past * past + source->flyby.miss * source->flyby.miss : 1.0);
}

/* Whether the piece is not worth following beyond `t`. What is left out is counted as spent. */
static inline bool fog_impl_beam_skip(fog_impl_beam *beam, const fog_impl_piece *piece,
                                      fog_impl_trace *trace, const fog_impl_source *source,
                                      const double t) {
    const fog_impl_interval rest = {t, piece->span.leave};
    const double lost = (trace->view.is_shadow ? 1.0 : fog_impl_beam_peak(beam)) *
                        fog_impl_piece_remainder(piece, trace, source, rest);
    const double fixed = 0.125 * trace->view.tolerance / (32.0 + beam->spent);
    beam->spent += lost < fixed ? lost / fixed : 0.0;
    return lost < fixed || fog_impl_beam_is_opaque(beam);
}

/* The factor on a panel's width for the next try. Its error goes as the eighth power of its width,
 * or is taken to go as the fourth once it has been refused twice and so may hold a kink. */
FOG_IMPL_INLINE double fog_impl_width_change(const double strain, const bool was_refused) {
    const double root = sqrt(strain);
    if (strain > 1.0) {
        return fog_impl_clamp(was_refused ? 0.75 / sqrt(root) : 0.85 / sqrt(sqrt(root)), 0.1, 0.7);
    }
    return strain < 1e-100 ? FOG_IMPL_ENDLESS : fog_impl_clamp(0.85 / sqrt(sqrt(root)), 1.0, 4.0);
}

/* Carries `beam` through a part of a piece, with the light of one source, or if that is NULL with
 * the even light and emission. Returns the part's end, or the piece's if nothing more of that
 * matters. */
static inline double fog_impl_step_through(fog_impl_beam *beam, const fog_impl_piece *piece,
                                           fog_impl_trace *trace, const fog_impl_source *source,
                                           const fog_impl_interval part) {
    const fog_impl_view *const view = &trace->view;
    const bool is_lamp = source != NULL && source->is_lamp;
    const bool is_shadowed = source != NULL && view->trace_shadow != NULL;
    const bool is_endless = !is_lamp && part.leave >= FOG_IMPL_ENDLESS;
    const bool carries_on = source == NULL && (piece->recipe.kinds & FOG_IMPL_ASKS) != 0;
    const double widest = is_lamp ? FOG_IMPL_WIDEST_FLYBY : FOG_IMPL_CAP;
    fog_impl_stretch rest = {part,
                             part.enter == piece->span.enter ? piece->enters_fade : is_shadowed,
                             part.leave == piece->span.leave ? piece->leaves_fade : is_shadowed};
    double width = is_endless ? part.enter + 1.0 : carries_on ? beam->width : widest;
    bool was_refused = false;
    for (uint32_t tries = 0; rest.span.enter<part.leave; beam->panels += tries++> 0) {
        const double from = rest.span.enter;
        if (!was_refused && fog_impl_beam_skip(beam, piece, trace, source, from)) {
            return piece->span.leave;
        }
        fog_impl_panel panel;
        fog_impl_panel_sum sums[3];
        fog_impl_panel_place(&panel, source, &rest, width);
        fog_impl_panel_integrate(sums, &panel, source, piece, trace);
        beam->shadow_work += panel.shadow_work;
        const bool is_forced =
            panel.is_narrowest ||
            !fog_impl_beam_has_time(beam, view, beam->panels, FOG_IMPL_MOST_PANELS);
        const double strain =
            fog_impl_beam_try(beam, sums, view->tolerance, source != NULL, is_forced);
        const double next =
            panel.width * (is_forced ? 4.0 : fog_impl_width_change(strain, was_refused));
        was_refused = strain > 1.0 && !is_forced;
        if (was_refused) {
            width = is_endless ? fog_impl_least(next, 4.0 * from + 1.0) : next;
        } else {
            rest.span.enter = fog_impl_greatest(panel.end, fog_impl_least_step(from));
            rest.enters_sharply = false;
            width = fog_impl_clamp(next, width, widest);
        }
    }
    beam->width = carries_on && width > 0.125 * (part.leave - part.enter) ? width : FOG_IMPL_CAP;
    return part.leave;
}

#endif
