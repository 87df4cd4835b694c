/* Light scattered once toward the eye. Multiply a result by the fog's albedo. */
#ifndef FOGMATH_LIGHT_H
#define FOGMATH_LIGHT_H

#include "impl/trace/rule.h"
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

FOG_IMPL_INLINE double fog_impl_layer_depth(const fog_layer layer, const double height,
                                            const double slope, const double start,
                                            const double ray_length) {
    const fog_layer_d wide = fog_impl_widen_layer(layer);
    return fog_impl_least(fog_impl_wide_layer_optical_depth(wide, height, slope, start, ray_length),
                          FOG_IMPL_CAP);
}

static inline double fog_impl_layers_depth(const fog_layer *layers, const size_t count,
                                           const double height, const double slope,
                                           const double ray_length) {
    double optical_depth = 0.0;
    for (size_t i = 0; i < count; i++) {
        optical_depth += fog_impl_layer_depth(layers[i], height, slope, 0.0, ray_length);
    }
    return optical_depth;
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

/* Where a ray passes a light: `closest` along it, and `miss` to the side. The light's radius counts
 * as one more direction to be off by. A bare light on the ray would give infinite light, so it is
 * taken to miss by 1e-9 of its distance, which is less than floats can tell. */
typedef struct {
    double closest, miss;
} fog_impl_flyby;

FOG_IMPL_INLINE fog_impl_flyby fog_impl_flyby_of(const fog_point_light *light,
                                                 const fog_impl_vector origin,
                                                 const fog_impl_vector direction) {
    const fog_impl_vector offset = fog_impl_minus(fog_impl_widen_vector(light->position), origin);
    const double closest = fog_impl_dot(offset, direction);
    const fog_impl_vector side = fog_impl_advance(offset, -closest, direction);
    const double radius = (double)light->radius;
    const double miss = sqrt(fog_impl_dot(side, side) + radius * radius);
    const fog_impl_flyby flyby = {closest, fog_impl_greatest(miss, 1e-9 * fabs(closest) + 1e-19)};
    return flyby;
}

/* w = (past + distance) / miss at the point that is `past` beyond the closest one. */
FOG_IMPL_INLINE double fog_impl_flyby_w(const fog_impl_flyby flyby, const double past,
                                        const double distance) {
    return past < 0.0 ? flyby.miss / (distance - past) : (past + distance) / flyby.miss;
}

/* The integral of extinction * phase * exp(-extinction * (t + distance)) / distance^2 along a ray.
 * In s = ln w the peak beside the light is gone, and the path grows by miss * dw:
 *
 *     dt / distance^2 = 2 w ds / (miss (1 + w^2))        cosine = (1 - w^2) / (1 + w^2)
 *
 * That is analytic within pi/2 of the real s axis for every anisotropy, so fixed panels do. */
static inline double fog_impl_glow(const fog_impl_flyby flyby, const double extinction,
                                   const double anisotropy, const double reach) {
    if (!(extinction > 0.0)) {
        return 0.0;
    }
    const double first = hypot(flyby.closest, flyby.miss);
    const double last = hypot(reach - flyby.closest, flyby.miss);
    const double first_w = fog_impl_flyby_w(flyby, -flyby.closest, first);
    const double last_w = fog_impl_flyby_w(flyby, reach - flyby.closest, last);
    const double rate = extinction * flyby.miss;
    /* The growth of w, with no subtraction, and only as far as any light gets through. */
    const double growth = fog_impl_least(reach * (first_w + last_w) / (first + last), 48.0 / rate);
    const double end = log1p(growth / first_w);
    double sum = 0.0, s = 0.0;
    while (s < end) {
        const double width =
            fog_impl_least(fog_impl_least(1.0, log1p(2.0 / (rate * first_w * exp(s)))), end - s);
        double values[FOG_IMPL_NODES];
        for (size_t j = 0; j < FOG_IMPL_NODES; j++) {
            const double grown = first_w * fog_impl_wide_expm1(s + width * fog_impl_panel_nodes[j]);
            const double w = first_w + grown;
            const double share = 2.0 / (1.0 + w * w);
            values[j] = w * share * fog_impl_wide_exp(-rate * grown) *
                        fog_impl_wide_henyey_greenstein(anisotropy, share - 1.0);
        }
        sum += width * fog_impl_panel_integral(values, FOG_IMPL_LAST_NODE);
        s = width < end - s ? s + width : end;
    }
    return extinction * fog_impl_wide_exp(-extinction * first) * sum / flyby.miss;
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

FOG_IMPL_INLINE void fog_impl_march_channel(float *transmittance, float *in_scatter,
                                            const float extinction, const float source,
                                            const double reach) {
    const double rate = fog_impl_greatest((double)extinction, 0.0);
    const double through = (double)*transmittance;
    const double added = fog_impl_wide_step_in_scatter(rate, (double)source, reach);
    *in_scatter = fog_impl_finite_float((double)*in_scatter + through * added);
    *transmittance = (float)(through * fog_impl_wide_exp(-rate * reach));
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
    fog_segment s = so_far;
    fog_impl_march_channel(&s.transmittance.r, &s.in_scatter.r, extinction.r, source.r, reach);
    fog_impl_march_channel(&s.transmittance.g, &s.in_scatter.g, extinction.g, source.g, reach);
    fog_impl_march_channel(&s.transmittance.b, &s.in_scatter.b, extinction.b, source.b, reach);
    return s;
}

#endif
