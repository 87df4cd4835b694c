/* Adding materials up, and carrying light through what they make. Arrays of three are r, g, b. */
#ifndef FOGMATH_TRACE_MIXTURE_H
#define FOGMATH_TRACE_MIXTURE_H

#include "space.h"

/* Sums over materials, weighted by their densities at a point or their optical depths along a
 * stretch. `balance` counts every material, and the others only those of positive weight. */
typedef struct {
    double balance[3], positive[3], scattering[3], emission[3];
} fog_impl_mixture;

FOG_IMPL_INLINE fog_impl_mixture fog_impl_mixture_empty(void) {
    const fog_impl_mixture empty = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    return empty;
}

FOG_IMPL_INLINE void fog_impl_mixture_add_channel(fog_impl_mixture *mixture, const size_t c,
                                                  const double weight, const double positive,
                                                  const float extinction, const float albedo,
                                                  const float emission) {
    const double factor = (double)fabsf(extinction);
    mixture->balance[c] += weight * factor;
    mixture->positive[c] += positive * factor;
    mixture->scattering[c] += positive * factor * (double)albedo;
    mixture->emission[c] += positive * factor * (double)emission;
}

FOG_IMPL_INLINE void fog_impl_mixture_add(fog_impl_mixture *mixture, const fog_material *m,
                                          const double weight) {
    const double positive = fog_impl_greatest(weight, 0.0);
    fog_impl_mixture_add_channel(mixture, 0, weight, positive, m->extinction.r, m->albedo.r,
                                 m->emission.r);
    fog_impl_mixture_add_channel(mixture, 1, weight, positive, m->extinction.g, m->albedo.g,
                                 m->emission.g);
    fog_impl_mixture_add_channel(mixture, 2, weight, positive, m->extinction.b, m->albedo.b,
                                 m->emission.b);
}

FOG_IMPL_INLINE double fog_impl_mixture_extinction(const fog_impl_mixture *mixture,
                                                   const size_t c) {
    return fog_impl_greatest(mixture->balance[c], 0.0);
}

/* Carving takes scattering away in step with extinction, so that it never makes light. */
FOG_IMPL_INLINE double fog_impl_mixture_scattering(const fog_impl_mixture *mixture,
                                                   const size_t c) {
    const double kept = fog_impl_mixture_extinction(mixture, c);
    return kept < mixture->positive[c] ? mixture->scattering[c] * (kept / mixture->positive[c])
                                       : mixture->scattering[c];
}

FOG_IMPL_INLINE bool fog_impl_mixture_scatters(const fog_impl_mixture *mixture) {
    return fog_impl_mixture_scattering(mixture, 0) + fog_impl_mixture_scattering(mixture, 1) +
               fog_impl_mixture_scattering(mixture, 2) >
           0.0;
}

FOG_IMPL_INLINE double fog_impl_mixture_source(const fog_impl_mixture *mixture, const size_t c,
                                               const double *light) {
    return fog_impl_mixture_scattering(mixture, c) * light[c] + mixture->emission[c];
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

/* A fog_segment in double: the fog that a ray has passed so far. */
typedef struct {
    double transmittance[3], in_scatter[3];
} fog_impl_beam;

FOG_IMPL_INLINE fog_impl_beam fog_impl_beam_clear(void) {
    const fog_impl_beam clear = {{1, 1, 1}, {0, 0, 0}};
    return clear;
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
        const double extinction = fog_impl_mixture_extinction(mixture, c);
        if (extinction != known) {
            known = extinction;
            decay = fog_impl_decay_of(extinction, reach);
        }
        beam->in_scatter[c] +=
            beam->transmittance[c] * fog_impl_mixture_source(mixture, c, light) * decay.lit_length;
        beam->transmittance[c] *= decay.through;
    }
}

#endif
