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

/* `sign` is 1 to add the material, and -1 to take it away again. */
FOG_IMPL_INLINE void fog_impl_mixture_change(fog_impl_mixture *mixture, const fog_material *m,
                                             const double weight, const double sign) {
    const double all = sign * weight, positive = sign * fog_impl_greatest(weight, 0.0);
    fog_impl_mixture_add_channel(mixture, 0, all, positive, m->extinction.r, m->albedo.r,
                                 m->emission.r);
    fog_impl_mixture_add_channel(mixture, 1, all, positive, m->extinction.g, m->albedo.g,
                                 m->emission.g);
    fog_impl_mixture_add_channel(mixture, 2, all, positive, m->extinction.b, m->albedo.b,
                                 m->emission.b);
}

FOG_IMPL_INLINE void fog_impl_mixture_add(fog_impl_mixture *mixture, const fog_material *material,
                                          const double weight) {
    fog_impl_mixture_change(mixture, material, weight, 1.0);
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

/* Passes `reach` of a uniform mixture. A mixture of optical depths takes a reach of 1, and is exact
 * whenever its source is in a fixed ratio to its extinction. Grey fog costs one exponential. */
FOG_IMPL_INLINE void fog_impl_beam_pass(fog_impl_beam *beam, const fog_impl_mixture *mixture,
                                        const double *light, const double reach) {
    double known = 0.0, through = 1.0, lit_length = reach;
    for (size_t c = 0; c < 3; c++) {
        const double extinction = fog_impl_mixture_extinction(mixture, c);
        if (extinction != known) {
            known = extinction;
            /* One of the opacity and the transmittance is always good enough to give the other. */
            const double optical_depth = extinction * reach;
            const bool is_thin = optical_depth < 0.5;
            const double value =
                is_thin ? -fog_impl_wide_expm1(-optical_depth) : fog_impl_wide_exp(-optical_depth);
            through = is_thin ? 1.0 - value : value;
            lit_length =
                optical_depth > 1e-20 ? (is_thin ? value : 1.0 - value) / extinction : reach;
        }
        beam->in_scatter[c] +=
            beam->transmittance[c] * fog_impl_mixture_source(mixture, c, light) * lit_length;
        beam->transmittance[c] *= through;
    }
}

#endif
