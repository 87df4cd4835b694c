/* Adding materials up, and carrying light through what they make. Arrays of three are r, g, b. */
#ifndef FOGMATH_TRACE_MIXTURE_H
#define FOGMATH_TRACE_MIXTURE_H

#include "space.h"

typedef struct {
    fog_impl_wide_medium at[3];
} fog_impl_mixture;

FOG_IMPL_INLINE fog_impl_mixture fog_impl_mixture_empty(void) {
    const fog_impl_mixture empty = {{{0, 0, 0, 0}, {0, 0, 0, 0}, {0, 0, 0, 0}}};
    return empty;
}

/* `phase` is a factor on the albedo. */
FOG_IMPL_INLINE void fog_impl_mixture_add(fog_impl_mixture *mixture, const fog_material *m,
                                          const double weight, const double phase) {
    fog_impl_wide_medium *const at = mixture->at;
    at[0] = fog_impl_wide_medium_add(at[0], weight * (double)fabsf(m->extinction.r),
                                     phase * (double)m->albedo.r, (double)m->emission.r);
    at[1] = fog_impl_wide_medium_add(at[1], weight * (double)fabsf(m->extinction.g),
                                     phase * (double)m->albedo.g, (double)m->emission.g);
    at[2] = fog_impl_wide_medium_add(at[2], weight * (double)fabsf(m->extinction.b),
                                     phase * (double)m->albedo.b, (double)m->emission.b);
}

FOG_IMPL_INLINE double fog_impl_mixture_source(const fog_impl_mixture *mixture, const size_t c,
                                               const double *light) {
    return fog_impl_wide_medium_scattering(mixture->at[c]) * light[c] + mixture->at[c].emission;
}

FOG_IMPL_INLINE float fog_impl_rgb_channel(const fog_rgb *color, const size_t channel) {
    return channel == 0 ? color->r : channel == 1 ? color->g : color->b;
}

FOG_IMPL_INLINE double fog_impl_rgb_peak(const fog_rgb color) {
    return fog_impl_greatest(fabs((double)color.r),
                             fog_impl_greatest(fabs((double)color.g), fabs((double)color.b)));
}

FOG_IMPL_INLINE void fog_impl_widen_rgb(double *out, const fog_rgb color) {
    out[0] = (double)color.r;
    out[1] = (double)color.g;
    out[2] = (double)color.b;
}

FOG_IMPL_INLINE fog_rgb fog_impl_finite_rgb(const double *color) {
    const fog_rgb rgb = {fog_impl_finite_float(color[0]), fog_impl_finite_float(color[1]),
                         fog_impl_finite_float(color[2])};
    return rgb;
}

/* A fog_segment in double: the fog that a ray has passed so far. The rest is stepper.h's account of
 * what quadrature has made of the tolerance. */
typedef struct {
    double transmittance[3], in_scatter[3];
    double spent;          /* how many fixed allowances have been used */
    double debt;           /* error in optical depth, allowed because little light gets this far */
    double damage;         /* the error that it has put into the light */
    double width;          /* to try next, if the next piece only carries on through a callback */
    uint32_t cuts, panels; /* the first panel after a cut is not counted */
    uint64_t shadow_work;
    bool is_strict; /* whether to take on no debt */
} fog_impl_beam;

FOG_IMPL_INLINE fog_impl_beam fog_impl_beam_clear(void) {
    const fog_impl_beam clear = {{1, 1, 1}, {0, 0, 0}, 0.0, 0.0, 0.0, FOG_IMPL_CAP, 0, 0, 0, false};
    return clear;
}

/* Adds light that is given off where the beam has got to. */
FOG_IMPL_INLINE void fog_impl_beam_add(fog_impl_beam *beam, const size_t c, const double light) {
    const double seen = beam->transmittance[c] * light;
    beam->in_scatter[c] += seen;
    if (beam->debt > 0.0) {
        beam->damage += fabs(seen) * fog_impl_wide_expm1(fog_impl_least(beam->debt, 100.0)) /
                        fog_impl_greatest(fabs(beam->in_scatter[c]), 1.0);
    }
}

/* Nothing behind this could show in a float. */
FOG_IMPL_INLINE bool fog_impl_beam_is_opaque(const fog_impl_beam *beam) {
    return beam->transmittance[0] + beam->transmittance[1] + beam->transmittance[2] < 1e-60;
}

FOG_IMPL_INLINE fog_segment fog_impl_beam_segment(const fog_impl_beam *beam) {
    const fog_segment segment = {fog_impl_finite_rgb(beam->transmittance),
                                 fog_impl_finite_rgb(beam->in_scatter)};
    return segment;
}

/* A stretch of uniform fog: its transmittance, and the integral of transmittance along it. */
typedef struct {
    double through, lit_length;
} fog_impl_decay;

/* One exponential gives both the transmittance and the opacity, each to its own precision. */
FOG_IMPL_INLINE fog_impl_decay fog_impl_decay_of(const double extinction, const double reach) {
    const double optical_depth = extinction * reach;
    fog_impl_decay decay = {1.0, reach};
    if (!(optical_depth <= 700.0)) {
        decay.through = 0.0;
        decay.lit_length = 1.0 / extinction;
    } else if (optical_depth > 1e-20) {
        double step;
        const double excess = fog_impl_wide_exp_excess(-optical_depth, &step);
        decay.through = step + step * excess;
        decay.lit_length = (fog_impl_keep(1.0 - step) - step * excess) / extinction;
    }
    return decay;
}

/* Passes `reach` of a uniform mixture. A mixture of optical depths takes a reach of 1, and is exact
 * whenever its source is in a fixed ratio to its extinction. Grey fog costs one exponential. */
FOG_IMPL_INLINE void fog_impl_beam_pass(fog_impl_beam *beam, const fog_impl_mixture *mixture,
                                        const double *light, const double reach) {
    double known = 0.0;
    fog_impl_decay decay = {1.0, reach};
    for (size_t c = 0; c < 3; c++) {
        const double extinction = fog_impl_wide_medium_extinction(mixture->at[c]);
        if (extinction != known) {
            known = extinction;
            decay = fog_impl_decay_of(extinction, reach);
        }
        fog_impl_beam_add(beam, c, fog_impl_mixture_source(mixture, c, light) * decay.lit_length);
        beam->transmittance[c] *= decay.through;
    }
}

#endif
