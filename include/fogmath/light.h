/* Light scattered once toward the eye. Multiply a result by the fog's albedo. */
#ifndef FOGMATH_LIGHT_H
#define FOGMATH_LIGHT_H

#include "impl/lanes/support.h"

FOG_IMPL_BEGIN

#include "impl/trace/light.h"
#include "shape.h"

/* The share of scattered light, per steradian, that turns toward the eye.
 *
 *     phase = (1 - g^2) / (4 pi (1 + g^2 - 2 g cosine)^(3/2))
 *
 * `cosine` is dot(view direction, direction toward the light), so a positive `anisotropy` g makes
 * fog brightest around the light. g is clamped to +-0.9999, and the cosine to +-1. */
static inline float fog_henyey_greenstein(const float anisotropy, const float cosine) {
    return (float)fog_impl_wide_henyey_greenstein((double)anisotropy, (double)cosine);
}

/* The same for air.
 *
 *     phase = 3 (1 + cosine^2) / (16 pi) */
static inline float fog_rayleigh(const float cosine) {
    return (float)fog_impl_wide_rayleigh((double)cosine);
}

/* fog_sun_in_scatter through the sum of `count` layers, over the part of the ray from `start` to
 * `ray_length`. `height` is still the height at distance 0. */
static inline float fog_layers_sun_in_scatter(const fog_layer *layers, const size_t count,
                                              const float height, const float slope,
                                              const float start, const float ray_length,
                                              const float sun_slope) {
    const fog_impl_interval bounds = fog_impl_ray_bounds(start, ray_length);
    const double rise = (double)slope, sun = (double)sun_slope;
    const double first = (double)height + rise * bounds.enter;
    const double reach = fog_impl_greatest(bounds.leave - bounds.enter, 0.0);
    return (float)fog_impl_wide_sun_in_scatter(
        fog_impl_layers_depth(layers, count, first, rise, reach),
        fog_impl_layers_depth(layers, count, first, sun, fog_impl_infinity()),
        fog_impl_layers_depth(layers, count, first + rise * reach, sun, fog_impl_infinity()), rise,
        sun);
}

/* The share of the sun's light that height fog scatters along a ray, after the fog has dimmed it on
 * the way in and on the way to the eye.
 *
 *     in-scatter = albedo * phase * irradiance * fog_sun_in_scatter(...)
 *
 * `sun_slope` is the up component of the unit direction toward the sun. The result is from 0 to the
 * ray's opacity. It is 0 when the way to the sun never leaves the fog: in uniform fog, and in fog
 * that thins upward once the sun is on or below the horizon. */
static inline float fog_sun_in_scatter(const fog_layer layer, const float height, const float slope,
                                       const float ray_length, const float sun_slope) {
    return fog_layers_sun_in_scatter(&layer, 1, height, slope, 0.0f, ray_length, sun_slope);
}

/* A point light's glow along a ray through uniform white fog, which dims the light on its way in
 * and on its way to the eye.
 *
 *     in-scatter = albedo * fog_point_light_in_scatter(...)
 *
 * `extinction` is in 1/length, and the ray may be infinite. A light with no radius that lies on the
 * ray gives a very large, finite result. */
static inline fog_rgb fog_point_light_in_scatter(const fog_point_light light,
                                                 const fog_rgb extinction, const float anisotropy,
                                                 const fog_ray ray) {
    const fog_impl_flyby flyby = fog_impl_flyby_of(&light, fog_impl_widen_vector(ray.origin),
                                                   fog_impl_direction(ray.direction));
    const double g = (double)anisotropy;
    const double reach = fog_impl_ray_bounds(0.0f, ray.ray_length).leave;
    const double red = fog_impl_glow(flyby, (double)extinction.r, g, reach);
    const double green =
        extinction.g == extinction.r ? red : fog_impl_glow(flyby, (double)extinction.g, g, reach);
    const double blue =
        extinction.b == extinction.r ? red : fog_impl_glow(flyby, (double)extinction.b, g, reach);
    const fog_rgb glow = {fog_impl_finite_float(red * (double)light.intensity.r),
                          fog_impl_finite_float(green * (double)light.intensity.g),
                          fog_impl_finite_float(blue * (double)light.intensity.b)};
    return glow;
}

/* Extends a segment by one uniform step, front to back, with the step integrated exactly.
 *
 *     in_scatter    += transmittance * source * (1 - exp(-extinction * step_length)) / extinction
 *     transmittance *= exp(-extinction * step_length)
 *
 * `source` is the light given off per unit length: scattering * incoming light + emission. Uniform
 * fog gives the same result at any step count. With no extinction it adds source * step_length. */
static inline fog_segment fog_march_step(const fog_segment so_far, const fog_rgb extinction,
                                         const fog_rgb source, const float step_length) {
    const double reach = fog_impl_ray_bounds(0.0f, step_length).leave;
    const fog_rgb through = so_far.transmittance, seen = so_far.in_scatter;
    const fog_segment s = {
        {fog_impl_march_transmittance(through.r, extinction.r, reach),
         fog_impl_march_transmittance(through.g, extinction.g, reach),
         fog_impl_march_transmittance(through.b, extinction.b, reach)},
        {fog_impl_march_in_scatter(seen.r, through.r, extinction.r, source.r, reach),
         fog_impl_march_in_scatter(seen.g, through.g, extinction.g, source.g, reach),
         fog_impl_march_in_scatter(seen.b, through.b, extinction.b, source.b, reach)}};
    return s;
}

FOG_IMPL_END

#endif
