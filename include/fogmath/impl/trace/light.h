/* The sun in layers, a lamp in uniform fog, and one step of a march. */
#ifndef FOGMATH_TRACE_LIGHT_H
#define FOGMATH_TRACE_LIGHT_H

#include "rule.h"
#include "shape.h"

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

/* One channel of a segment, after a uniform step. */
FOG_IMPL_INLINE float fog_impl_march_transmittance(const float before, const float extinction,
                                                   const double reach) {
    return (float)((double)before *
                   fog_impl_wide_exp(-fog_impl_greatest((double)extinction, 0.0) * reach));
}

FOG_IMPL_INLINE float fog_impl_march_in_scatter(const float before, const float through,
                                                const float extinction, const float source,
                                                const double reach) {
    const double added = fog_impl_wide_step_in_scatter((double)extinction, (double)source, reach);
    return fog_impl_finite_float((double)before + (double)through * added);
}

#endif
