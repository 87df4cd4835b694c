/* A panel is nine nodes on a piece: the fog at each, and the light of one source or else the even
 * light. Between them it gives the panel's integrals, and bounds on their errors. */
#ifndef FOGMATH_TRACE_PANEL_H
#define FOGMATH_TRACE_PANEL_H

#include "piece.h"
#include "rule.h"
#include "source.h"

typedef struct {
    double width, end, longest_step;
    bool is_narrowest;
    double t[FOG_IMPL_NODES], step[FOG_IMPL_NODES]; /* distance, and its rate across the panel */
    double cosine[FOG_IMPL_NODES];
    double light[3][FOG_IMPL_NODES], brightest[3];
    fog_impl_mixture fog[FOG_IMPL_NODES];
    double hidden;      /* extinction that could lie between the nodes */
    double phase, glow; /* the greatest of any term */
    uint32_t shadow_work;
} fog_impl_panel;

/* The nearest end that a panel from `t` may have. */
FOG_IMPL_INLINE double fog_impl_least_step(const double t) {
    return t + (1e-13 * t + 1e-60);
}

/* A stretch of a piece. At a sharp end the fog or the light may go as a fractional power of
 * distance: an edge fade at a surface, or a round shadow at its edge. */
typedef struct {
    fog_impl_interval span;
    bool enters_sharply, leaves_sharply;
} fog_impl_stretch;

/* Sets the width, which is at most `whole`, and each node's place and step as shares of it. Toward
 * a sharp end they crowd as a cube, which makes any such power nearly smooth. */
FOG_IMPL_INLINE void fog_impl_panel_spread(fog_impl_panel *panel, const fog_impl_stretch *rest,
                                           const double width, const double whole) {
    panel->width =
        fog_impl_least(width, rest->enters_sharply && rest->leaves_sharply ? 0.5 * whole : whole);
    const bool crowds_end = rest->leaves_sharply && panel->width == whole;
    for (size_t j = 0; j < FOG_IMPL_NODES; j++) {
        const double x = fog_impl_panel_nodes[j], y = 1.0 - x;
        panel->t[j] = rest->enters_sharply ? x * x * x : crowds_end ? 1.0 - y * y * y : x;
        panel->step[j] = rest->enters_sharply ? 3.0 * x * x : crowds_end ? 3.0 * y * y : 1.0;
    }
}

/* Puts a panel at the front of a stretch. Its width is a distance, or for a lamp is in s = ln w, as
 * in fog_impl_glow. The end nodes are drawn in a little, to be on this side of a jump. */
static inline void fog_impl_panel_place(fog_impl_panel *panel, const fog_impl_source *source,
                                        const fog_impl_stretch *rest, const double width) {
    const double from = rest->span.enter, to = rest->span.leave;
    double whole = to - from;
    if (source == NULL || !source->is_lamp) {
        fog_impl_panel_spread(panel, rest, width, whole);
        for (size_t j = 0; j < FOG_IMPL_NODES; j++) {
            panel->t[j] = from + panel->width * panel->t[j];
            panel->step[j] *= panel->width;
        }
    } else {
        const fog_impl_flyby flyby = source->flyby;
        const double past = from - flyby.closest, beyond = to - flyby.closest;
        const double first = sqrt(past * past + flyby.miss * flyby.miss);
        const double last = sqrt(beyond * beyond + flyby.miss * flyby.miss);
        const double w = fog_impl_flyby_w(flyby, past, first);
        const double growing = 0.5 * flyby.miss * w, waning = 0.5 * flyby.miss / w;
        whole = log1p(whole * (w + fog_impl_flyby_w(flyby, beyond, last)) / ((first + last) * w));
        fog_impl_panel_spread(panel, rest, width, whole);
        for (size_t j = 0; j < FOG_IMPL_NODES; j++) {
            const double grown = fog_impl_wide_expm1(panel->width * panel->t[j]);
            const double left = waning / (1.0 + grown);
            panel->t[j] = from + grown * (growing + left);
            panel->step[j] *= panel->width * (growing * (1.0 + grown) + left);
        }
    }
    double *const t = panel->t;
    panel->end = panel->width < whole ? fog_impl_least(t[FOG_IMPL_LAST_NODE], to) : to;
    const double margin = 1e-9 * (panel->end - from);
    t[0] = from + fog_impl_least(margin, 1e-11 * from);
    t[FOG_IMPL_LAST_NODE] = panel->end - fog_impl_least(margin, 1e-11 * panel->end);
    panel->is_narrowest = !(panel->end > fog_impl_least_step(from));
    panel->longest_step = fog_impl_panel_peak(panel->step);
}

/* Sets the light at each node, times the step there. */
static inline void fog_impl_panel_light(fog_impl_panel *panel, const fog_impl_source *source,
                                        const fog_impl_view *view) {
    double spread[FOG_IMPL_NODES], shadow[3][FOG_IMPL_NODES];
    for (size_t j = 0; j < FOG_IMPL_NODES; j++) {
        const fog_impl_arrival arrival = fog_impl_source_at(source, view, panel->t[j]);
        spread[j] = arrival.spread * panel->step[j];
        panel->cosine[j] = arrival.cosine;
        panel->shadow_work += arrival.work;
        for (size_t c = 0; c < 3; c++) {
            shadow[c][j] = fog_impl_least(arrival.shadow[c], FOG_IMPL_ENDLESS);
        }
    }
    const double widest = fog_impl_panel_peak(spread);
    double through[FOG_IMPL_NODES] = {0.0}, least = 0.0;
    for (size_t c = 0; c < 3; c++) {
        if (c == 0 || !fog_impl_panel_equal(shadow[c], shadow[c - 1])) {
            for (size_t j = 0; j < FOG_IMPL_NODES; j++) {
                through[j] = fog_impl_wide_exp(-shadow[c][j]);
            }
            least = fog_impl_wide_exp(fog_impl_least(fog_impl_panel_crest(shadow[c], -1.0), 0.0));
        }
        for (size_t j = 0; j < FOG_IMPL_NODES; j++) {
            panel->light[c][j] = source->color[c] * spread[j] * through[j];
        }
        panel->brightest[c] = fabs(source->color[c]) * widest * least;
    }
}

static inline void fog_impl_panel_add_shaped(fog_impl_panel *panel, const fog_impl_term *term,
                                             const fog_impl_view *view, const double *phases) {
    const fog_impl_wide_form form = fog_impl_term_form(term);
    double inset[FOG_IMPL_NODES], density[FOG_IMPL_NODES], profile = 0.0, texel = 0.0;
    for (size_t j = 0; j < FOG_IMPL_NODES; j++) {
        const fog_impl_sample s =
            fog_impl_term_sample(&panel->fog[j], term, &form, view, panel->t[j], phases[j]);
        inset[j] = s.inset;
        density[j] = s.density * (panel->step[j] / panel->longest_step);
        profile = fog_impl_greatest(fabs(s.profile), profile);
        texel = fog_impl_greatest(fabs(s.texel), texel);
    }
    if (term->volume->callback == NULL) {
        const double edge = fog_impl_edge_factor(term->volume, fog_impl_panel_crest(inset, 1.0));
        panel->hidden +=
            fog_impl_panel_hidden(density, fog_impl_least(profile * edge * texel, FOG_IMPL_CAP)) *
            fog_impl_rgb_peak(term->material.extinction);
    }
}

/* Sets the fog at each node. For a source, its scattering includes each term's phase function. */
static inline void fog_impl_panel_fog(fog_impl_panel *panel, const bool has_source,
                                      const fog_impl_piece *piece, fog_impl_trace *trace) {
    const fog_impl_view *const view = &trace->view;
    const fog_impl_term *term;
    double phases[FOG_IMPL_NODES];
    for (size_t j = 0; j < FOG_IMPL_NODES; j++) {
        panel->fog[j] = has_source ? fog_impl_mixture_empty() : piece->constant;
        phases[j] = 1.0;
    }
    panel->hidden = panel->glow = 0.0;
    panel->phase = has_source ? 0.0 : 1.0;
    bool has_phases = !has_source;
    for (size_t i = 0; (term = fog_impl_next_term(trace, &i)) != NULL;) {
        if (!has_phases) {
            for (size_t j = 0; j < FOG_IMPL_NODES; j++) {
                phases[j] = fog_impl_wide_phase(term->phase, term->anisotropy, panel->cosine[j]);
            }
            panel->phase = fog_impl_greatest(fog_impl_panel_peak(phases), panel->phase);
            has_phases = view->scene->layer_materials == NULL;
        }
        if (!has_source && (term->kinds & FOG_IMPL_GLOWS) != 0) {
            panel->glow =
                fog_impl_greatest(fog_impl_rgb_peak(term->material.emission), panel->glow);
        }
        if (!fog_impl_term_is_plain(term, piece->span.enter)) {
            fog_impl_panel_add_shaped(panel, term, view, phases);
        } else if (has_source || fog_impl_term_varies(term, view, piece->span)) {
            for (size_t j = 0; j < FOG_IMPL_NODES; j++) {
                fog_impl_mixture_add(&panel->fog[j], &term->material,
                                     fog_impl_term_profile(term, view, panel->t[j]), phases[j]);
            }
        }
    }
}

/* One channel's extinction over a panel. */
typedef struct {
    double balance[FOG_IMPL_NODES], through[FOG_IMPL_NODES], optical_depth;
    double unseen; /* extinction that the nodes could have missed altogether */
    double error;  /* of the optical depth */
    bool has_kink; /* where carved fog comes to zero */
} fog_impl_panel_fade;

/* Carved fog can rise above zero between nodes that are all below it. */
static inline void fog_impl_panel_fade_of(fog_impl_panel_fade *fade, const fog_impl_panel *panel,
                                          const bool is_carved) {
    double extinction[FOG_IMPL_NODES];
    for (size_t j = 0; j < FOG_IMPL_NODES; j++) {
        extinction[j] = fog_impl_greatest(fade->balance[j], 0.0) * panel->step[j];
    }
    fade->through[0] = 1.0;
    for (size_t j = 1; j < FOG_IMPL_NODES; j++) {
        fade->optical_depth = fog_impl_greatest(fog_impl_panel_integral(extinction, j), 0.0);
        fade->through[j] = fog_impl_wide_exp(-fade->optical_depth);
    }
    fade->unseen = panel->hidden;
    fade->has_kink = false;
    if (is_carved) {
        const double clearance = fog_impl_greatest(-fog_impl_panel_crest(fade->balance, 1.0), 0.0);
        fade->has_kink = clearance == 0.0 && fog_impl_panel_crest(fade->balance, -1.0) > 0.0;
        const double doubt = panel->hidden + 2.0 * fog_impl_panel_roughness(fade->balance);
        fade->unseen =
            fog_impl_greatest(doubt - clearance, 0.0) + fog_impl_panel_pocket(fade->balance);
    }
    fade->error = (fade->has_kink ? fog_impl_panel_kinked_roughness(extinction)
                                  : fog_impl_panel_roughness(extinction)) +
                  fade->unseen * (panel->end - panel->t[0]);
}

/* The light of a panel too thick for its nodes to follow: the colour of the first fog in it. Such a
 * panel is taken in the dark, or where a double has no room for a shorter one. */
static inline double fog_impl_panel_face(const fog_impl_panel *panel, const double *given,
                                         const double *balance) {
    for (size_t j = 0; j < FOG_IMPL_NODES; j++) {
        if (balance[j] * panel->step[j] > 1.0) {
            return given[j] / (balance[j] * panel->step[j]);
        }
    }
    return 0.0;
}

/* What a panel does to one channel of a beam that enters it undimmed. */
typedef struct {
    double light, light_error, through, optical_depth, depth_error;
} fog_impl_panel_sum;

/* With `source` NULL the light is the view's, and emission counts. */
static inline void fog_impl_panel_integrate(fog_impl_panel_sum *sums, fog_impl_panel *panel,
                                            const fog_impl_source *source,
                                            const fog_impl_piece *piece, fog_impl_trace *trace) {
    const double *const even = trace->view.light;
    panel->shadow_work = 0;
    if (source != NULL) {
        fog_impl_panel_light(panel, source, &trace->view);
    }
    fog_impl_panel_fog(panel, source != NULL, piece, trace);
    fog_impl_panel_fade fade;
    for (size_t c = 0; c < 3; c++) {
        double balance[FOG_IMPL_NODES], given[FOG_IMPL_NODES], seen[FOG_IMPL_NODES],
            strongest = 0.0;
        bool is_carved = false;
        for (size_t j = 0; j < FOG_IMPL_NODES; j++) {
            balance[j] = panel->fog[j].at[c].balance;
            is_carved = is_carved || balance[j] < panel->fog[j].at[c].positive;
        }
        if (c == 0 || !fog_impl_panel_equal(balance, fade.balance)) {
            memcpy(fade.balance, balance, sizeof balance);
            fog_impl_panel_fade_of(&fade, panel, is_carved);
        }
        for (size_t j = 0; j < FOG_IMPL_NODES; j++) {
            const double own = source != NULL ? fog_impl_wide_medium_scattering(panel->fog[j].at[c])
                                              : fog_impl_mixture_source(&panel->fog[j], c, even);
            strongest = fog_impl_greatest(fabs(own), strongest);
            given[j] = own * (source != NULL ? panel->light[c][j] : panel->step[j]);
            seen[j] = given[j] * fade.through[j];
        }
        const double scale = source != NULL ? panel->brightest[c] : panel->longest_step;
        const double unseen = fade.unseen * (source != NULL ? panel->phase : fabs(even[c])) +
                              panel->hidden * panel->glow;
        const bool is_thick = fade.optical_depth > (panel->is_narrowest ? 1.0 : 64.0);
        const bool may_kink = fade.has_kink || (source != NULL && trace->view.trace_shadow != NULL);
        const double rough =
            may_kink ? fog_impl_panel_kinked_roughness(seen) : fog_impl_panel_roughness(seen);
        const double through = fade.through[FOG_IMPL_LAST_NODE],
                     sampled = fog_impl_panel_integral(seen, FOG_IMPL_LAST_NODE);
        const double light =
            is_thick ? fog_impl_panel_face(panel, given, balance) * (1.0 - through) : sampled;
        const fog_impl_panel_sum sum = {light,
                                        rough + fabs(light - sampled) +
                                            fog_impl_panel_hidden(seen, strongest * scale) +
                                            unseen * scale,
                                        through, fade.optical_depth, fade.error};
        sums[c] = sum;
    }
}

#endif
