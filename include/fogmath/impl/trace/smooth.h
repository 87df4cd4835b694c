/* A fixed rule for uniform fog that overlaps one exponential profile of another colour, such as
 * hard-edged volumes in height fog.
 *
 * Transmittance has a closed form there, so only source * transmittance needs quadrature. Over a
 * step let x be the greatest extinction times its width, y the change in the profile's exponent,
 * and z = x + 4.5 y. With the step as the unit of length, the integrand's eighth derivative is at
 * most the greatest source times (x + y) (x + 2 y) ... (x + 8 y) <= z^8, and its integral is at
 * least that source times exp(-z). So the relative error of Gauss's rule on four points is below
 *
 *     4!^4 / (9 * 8!^3) * z^8 * exp(z),   which is below 1.14e-8 * z^8 for z <= 3. */
#ifndef FOGMATH_TRACE_SMOOTH_H
#define FOGMATH_TRACE_SMOOTH_H

#include "piece.h"

/* A piece that needs more steps is left to adaptive quadrature. */
enum { FOG_IMPL_GAUSS_NODES = 4, FOG_IMPL_MOST_STEPS = 8 };

/* The step's end follows the nodes. */
static const double fog_impl_gauss_nodes[FOG_IMPL_GAUSS_NODES + 1] = {
    0.06943184420297371, 0.33000947820757187, 0.6699905217924281, 0.9305681557970263, 1.0};

static const double fog_impl_gauss_weights[FOG_IMPL_GAUSS_NODES] = {
    0.17392742256872692, 0.32607257743127305, 0.32607257743127305, 0.17392742256872692};

/* Equal steps through `uniform` plus `profile` * exp(-rate * distance). */
typedef struct {
    const fog_impl_mixture *uniform;
    fog_impl_mixture profile; /* at the start of the first step */
    const double *light;
    double width;
    /* At each node: the profile's factor, and the integral of that so far. */
    double factor[FOG_IMPL_GAUSS_NODES + 1], length[FOG_IMPL_GAUSS_NODES + 1];
} fog_impl_steps;

/* The transmittance to a node of the step at whose start the profile's factor is `scale`. */
FOG_IMPL_INLINE double fog_impl_steps_through(const fog_impl_steps *steps, const double scale,
                                              const size_t c, const size_t node) {
    return fog_impl_wide_exp(-steps->uniform->at[c].balance * steps->width *
                                 fog_impl_gauss_nodes[node] -
                             steps->profile.at[c].balance * scale * steps->length[node]);
}

FOG_IMPL_INLINE void fog_impl_steps_pass(fog_impl_beam *beam, const fog_impl_steps *steps,
                                         const double scale) {
    const fog_impl_mixture *const uniform = steps->uniform, *const profile = &steps->profile;
    double uniform_seen = 0.0, profile_seen = 0.0, through = 1.0;
    for (size_t c = 0; c < 3; c++) {
        if (c == 0 || uniform->at[c].balance != uniform->at[c - 1].balance ||
            profile->at[c].balance != profile->at[c - 1].balance) {
            uniform_seen = profile_seen = 0.0;
            for (size_t j = 0; j < FOG_IMPL_GAUSS_NODES; j++) {
                const double seen =
                    fog_impl_gauss_weights[j] * fog_impl_steps_through(steps, scale, c, j);
                uniform_seen += seen;
                profile_seen += seen * steps->factor[j];
            }
            through = fog_impl_steps_through(steps, scale, c, FOG_IMPL_GAUSS_NODES);
        }
        fog_impl_beam_add(
            beam, c,
            steps->width *
                (fog_impl_mixture_source(uniform, c, steps->light) * uniform_seen +
                 fog_impl_mixture_source(profile, c, steps->light) * profile_seen * scale));
        beam->transmittance[c] *= through;
    }
}

/* The fewest equal steps that hold `reach` to a quarter of the tolerance, or 0. */
FOG_IMPL_INLINE uint32_t fog_impl_step_count(const fog_impl_steps *steps, const double rate,
                                             const double reach, const double tolerance) {
    const double growth =
        rate < 0.0 ? fog_impl_wide_exp(fog_impl_least(-rate * reach, 100.0)) : 1.0;
    double densest = 0.0;
    for (size_t c = 0; c < 3; c++) {
        densest = fog_impl_greatest(
            steps->uniform->at[c].balance + steps->profile.at[c].balance * growth, densest);
    }
    const double z = (densest + 4.5 * fabs(rate)) * reach;
    for (uint32_t count = 1; count <= FOG_IMPL_MOST_STEPS; count++) {
        const double each = z / (double)count, square = each * each;
        if (each <= 3.0 && 1.14e-8 * (square * square) * (square * square) <= 0.25 * tolerance) {
            return count;
        }
    }
    return 0;
}

/* Passes a piece by the fixed rule, or returns false if that does not apply. */
static inline bool fog_impl_piece_pass_smooth(fog_impl_beam *beam, const fog_impl_piece *piece,
                                              fog_impl_trace *trace) {
    const fog_impl_view *const view = &trace->view;
    const fog_impl_term *const term = fog_impl_piece_sole_profile(piece, trace);
    if (term == NULL || term->layer.profile == FOG_PROFILE_RAMP ||
        (piece->recipe.kinds & (FOG_IMPL_SHAPED | FOG_IMPL_CARVES)) != 0) {
        return false;
    }
    const double from = piece->span.enter, reach = piece->span.leave - from;
    const double rate = fog_impl_term_rate(term, view);
    fog_impl_steps steps;
    steps.uniform = &piece->constant;
    steps.profile = fog_impl_mixture_empty();
    fog_impl_mixture_add(&steps.profile, &term->material, fog_impl_term_profile(term, view, from),
                         1.0);
    const uint32_t count = fog_impl_step_count(&steps, rate, reach, view->tolerance);
    if (count == 0) {
        return false;
    }
    steps.width = reach / (double)count;
    steps.light = view->light;
    for (size_t j = 0; j <= FOG_IMPL_GAUSS_NODES; j++) {
        const double change = fog_impl_wide_expm1(-rate * steps.width * fog_impl_gauss_nodes[j]);
        steps.factor[j] = 1.0 + change;
        steps.length[j] = -change / rate;
    }
    double scale = 1.0;
    for (uint32_t i = 0; i < count; i++) {
        fog_impl_steps_pass(beam, &steps, scale);
        scale *= steps.factor[FOG_IMPL_GAUSS_NODES];
    }
    return true;
}

#endif
