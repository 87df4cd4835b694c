/* Adaptive quadrature, front to back, for the pieces that have no closed form.
 *
 * A panel is tried, and shortened until its estimated errors fit its share of the tolerance: a part
 * in proportion to what it adds, and a small fixed part that lets it get across a kink or a jump.
 */
#ifndef FOGMATH_TRACE_PANEL_H
#define FOGMATH_TRACE_PANEL_H

#include "piece.h"
#include "rule.h"

/* After this many refusals on one ray every panel is taken, so that noise cannot hang it. */
enum { FOG_IMPL_MOST_REFUSALS = 20000 };

/* The most optical depth, to the eye or to the sun, that nine nodes are trusted to follow. */
#define FOG_IMPL_PANEL_DEPTH 8.0

typedef struct {
    double tolerance;
    double width; /* of the next panel to try, or 0 at the start of a piece */
    uint32_t refusals;
} fog_impl_stepper;

typedef struct {
    double balance[3][FOG_IMPL_NODES], source[3][FOG_IMPL_NODES];
    double first_shadow, last_shadow;
    double width;
    double brightness; /* of the brightest light that a unit of optical depth could hold; from 1 */
    bool is_carved;
} fog_impl_panel;

static inline void fog_impl_panel_sample(fog_impl_panel *panel, const fog_impl_piece *piece,
                                         const fog_impl_trace *trace) {
    const double from = piece->span.enter;
    const fog_impl_view *const view = &trace->view;
    fog_impl_mixture mixtures[FOG_IMPL_NODES];
    fog_impl_term scratch;
    for (size_t j = 0; j < FOG_IMPL_NODES; j++) {
        mixtures[j] = piece->constant;
    }
    for (size_t i = 0; i < trace->count; i++) {
        const fog_impl_term *const term = fog_impl_trace_term_at(trace, i, from, &scratch);
        if (term == NULL || (fog_impl_term_is_plain(term, from) &&
                             !fog_impl_term_varies(term, view, piece->span))) {
            continue;
        }
        for (size_t j = 0; j < FOG_IMPL_NODES; j++) {
            fog_impl_term_sample(&mixtures[j], term, view, from,
                                 from + panel->width * fog_impl_panel_nodes[j]);
        }
    }
    panel->is_carved = false;
    for (size_t j = 0; j < FOG_IMPL_NODES; j++) {
        double light[3];
        panel->last_shadow =
            fog_impl_view_light(light, view, from + panel->width * fog_impl_panel_nodes[j]);
        panel->first_shadow = j == 0 ? panel->last_shadow : panel->first_shadow;
        for (size_t c = 0; c < 3; c++) {
            panel->balance[c][j] = mixtures[j].balance[c];
            panel->source[c][j] = fog_impl_mixture_source(&mixtures[j], c, light);
            panel->is_carved = panel->is_carved || mixtures[j].balance[c] < mixtures[j].positive[c];
        }
    }
}

/* One channel's extinction over a panel: the transmittance to each node, and the whole. */
typedef struct {
    double through[FOG_IMPL_NODES], optical_depth, error;
} fog_impl_panel_fade;

static inline void fog_impl_panel_fade_of(fog_impl_panel_fade *fade, const fog_impl_panel *panel,
                                          const size_t c) {
    double extinction[FOG_IMPL_NODES];
    for (size_t j = 0; j < FOG_IMPL_NODES; j++) {
        extinction[j] = fog_impl_greatest(panel->balance[c][j], 0.0);
    }
    fade->through[0] = 1.0;
    for (size_t j = 1; j < FOG_IMPL_NODES; j++) {
        fade->optical_depth =
            fog_impl_greatest(panel->width * fog_impl_panel_integral(extinction, j), 0.0);
        fade->through[j] = fog_impl_wide_exp(-fade->optical_depth);
    }
    const double pocket = panel->is_carved ? fog_impl_panel_pocket(panel->balance[c]) : 0.0;
    fade->error = panel->width * (fog_impl_panel_roughness(extinction) + pocket);
}

/* Light that fades by many optical depths within a panel could all lie between two nodes. This is
 * the most that could, which the error estimates would not see. */
static inline double fog_impl_panel_unseen(const fog_impl_panel *panel, const fog_impl_view *view,
                                           const double optical_depth, const size_t c) {
    if (optical_depth > FOG_IMPL_PANEL_DEPTH) {
        return panel->brightness;
    }
    if (panel->first_shadow == panel->last_shadow) {
        return 0.0;
    }
    double tint[3];
    fog_impl_view_layer_tint(tint, view);
    const double change = tint[c] * fabs(panel->first_shadow - panel->last_shadow);
    const double least = tint[c] * fog_impl_least(panel->first_shadow, panel->last_shadow);
    return change > FOG_IMPL_PANEL_DEPTH
               ? optical_depth * view->sunlight[c] * fog_impl_wide_exp(-least)
               : 0.0;
}

/* Carries `beam` through a panel. Returns the worst ratio of an error to its allowance. */
static inline double fog_impl_panel_pass(fog_impl_beam *beam, const fog_impl_panel *panel,
                                         const fog_impl_view *view, const double tolerance) {
    fog_impl_panel_fade fade;
    fog_impl_panel_fade_of(&fade, panel, 0);
    double strain = 0.0;
    for (size_t c = 0; c < 3; c++) {
        bool is_grey = true;
        for (size_t j = 0; c > 0 && is_grey && j < FOG_IMPL_NODES; j++) {
            is_grey = panel->balance[c][j] == panel->balance[c - 1][j];
        }
        if (!is_grey) {
            fog_impl_panel_fade_of(&fade, panel, c);
        }
        double seen[FOG_IMPL_NODES];
        for (size_t j = 0; j < FOG_IMPL_NODES; j++) {
            seen[j] = panel->source[c][j] * fade.through[j];
        }
        const double before = beam->transmittance[c];
        const double added =
            before * panel->width * fog_impl_panel_integral(seen, FOG_IMPL_LAST_NODE);
        const double light_error =
            before * (panel->width * fog_impl_panel_roughness(seen) +
                      fog_impl_panel_unseen(panel, view, fade.optical_depth, c));
        const double light_scale =
            fabs(added) / 4.0 + fog_impl_greatest(beam->in_scatter[c], 1.0) / 64.0;
        const double depth_scale = fade.optical_depth / 4.0 + 1.0 / (64.0 * panel->brightness);
        strain = fog_impl_greatest(light_error / light_scale, strain);
        strain = fog_impl_greatest(before > 1e-30 ? fade.error / depth_scale : 0.0, strain);
        beam->in_scatter[c] += added;
        beam->transmittance[c] *= fade.through[FOG_IMPL_LAST_NODE];
    }
    return strain / tolerance;
}

static inline double fog_impl_piece_brightness(const fog_impl_piece *piece,
                                               const fog_impl_view *view) {
    double brightness = 1.0;
    for (size_t c = 0; c < 3; c++) {
        brightness = fog_impl_greatest(view->ambient[c] + view->sunlight[c] + piece->recipe.glow,
                                       brightness);
    }
    return brightness;
}

/* Whether what is left of a piece that runs to the sky is too thin to matter. Every point light is
 * behind by then, so none grows brighter than it is here without its shadow. */
static inline bool fog_impl_piece_is_spent(const fog_impl_piece *piece, const fog_impl_trace *trace,
                                           const double tolerance) {
    if (piece->span.leave < FOG_IMPL_ENDLESS || piece->recipe.is_shaped) {
        return false;
    }
    const fog_impl_mixture depths = fog_impl_piece_depths(piece, trace);
    fog_impl_view bare = trace->view;
    double light[3];
    bare.shadow_count = 0;
    fog_impl_view_light(light, &bare, piece->span.enter);
    double left = 0.0;
    for (size_t c = 0; c < 3; c++) {
        left += depths.positive[c] * (1.0 + light[c]) + depths.emission[c];
    }
    return left < tolerance / 64.0;
}

/* Carries `beam` through one panel at the front of a piece, and returns where that ends. */
static inline double fog_impl_stepper_advance(fog_impl_stepper *stepper, fog_impl_beam *beam,
                                              const fog_impl_piece *piece,
                                              const fog_impl_trace *trace) {
    const double from = piece->span.enter, remaining = piece->span.leave - from;
    const double narrowest = 1e-13 * from + 1e-60;
    if (fog_impl_piece_is_spent(piece, trace, stepper->tolerance)) {
        return piece->span.leave;
    }
    if (!(stepper->width > 0.0)) {
        stepper->width = piece->span.leave < FOG_IMPL_ENDLESS ? remaining : from + 1.0;
    }
    fog_impl_panel panel;
    panel.brightness = fog_impl_piece_brightness(piece, &trace->view);
    for (;;) {
        fog_impl_beam tried = *beam;
        const bool is_last = stepper->width >= remaining;
        panel.width = is_last ? remaining : stepper->width;
        fog_impl_panel_sample(&panel, piece, trace);
        const double strain = fog_impl_panel_pass(&tried, &panel, &trace->view, stepper->tolerance);
        const bool has_given_up = stepper->refusals >= FOG_IMPL_MOST_REFUSALS;
        if (!(strain > 1.0) || panel.width <= narrowest || has_given_up) {
            const double growth = strain < 1e-3 ? 4.0 : strain < 0.1 || has_given_up ? 2.0 : 1.25;
            *beam = tried;
            stepper->width = is_last ? 0.0 : fog_impl_greatest(panel.width * growth, narrowest);
            return is_last ? piece->span.leave : from + panel.width;
        }
        stepper->refusals++;
        stepper->width = panel.width * (strain > 100.0 ? 0.25 : 0.5);
    }
}

#endif
