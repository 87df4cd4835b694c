/* A source is the sun, a point light or a spot, as one ray sees it. */
#ifndef FOGMATH_TRACE_SOURCE_H
#define FOGMATH_TRACE_SOURCE_H

#include "cuts.h"

typedef struct {
    bool is_lamp, is_spot;
    double color[3];           /* irradiance, or intensity */
    fog_impl_vector toward;    /* the sun's direction, or the lamp from the ray's origin */
    fog_impl_flyby flyby;      /* a lamp's */
    fog_impl_wide_triple axis; /* this and the rest are a spot's */
    double versine, inner_versine;
} fog_impl_source;

/* 1 - cos(angle), for an angle from 0 to pi. */
static inline double fog_impl_versine(const float angle) {
    const double sine = sin(0.5 * fog_impl_clamp((double)angle, 0.0, 3.141592653589793));
    return 2.0 * sine * sine;
}

/* For an index below fog_impl_source_count. */
static inline void fog_impl_source_open(fog_impl_source *source, const fog_impl_view *view,
                                        const size_t index) {
    const fog_scene *const scene = view->scene;
    const fog_spot_light *const spot =
        index > scene->light_count ? &scene->spots[index - 1 - scene->light_count] : NULL;
    const fog_impl_source sun = {false,  false,     {0, 0, 0}, view->sun_direction,
                                 {0, 0}, {0, 0, 0}, 0,         0};
    *source = sun;
    if (index == 0) {
        fog_impl_widen_rgb(source->color, scene->sun.irradiance);
        return;
    }
    const fog_point_light *const lamp = spot != NULL ? &spot->light : &scene->lights[index - 1];
    fog_impl_widen_rgb(source->color, lamp->intensity);
    source->is_lamp = true;
    source->toward = fog_impl_minus(fog_impl_widen_vector(lamp->position), view->origin);
    source->flyby = fog_impl_flyby_of(lamp, view->origin, view->direction);
    if (spot != NULL) {
        source->is_spot = true;
        source->axis = fog_impl_as_triple(fog_impl_direction(spot->direction));
        source->versine = fog_impl_versine(spot->angle);
        source->inner_versine = fog_impl_versine(spot->inner_angle);
    }
}

/* From a lamp to the point at `t`. */
FOG_IMPL_INLINE fog_impl_vector fog_impl_source_offset(const fog_impl_source *source,
                                                       const fog_impl_view *view, const double t) {
    return fog_impl_minus(fog_impl_scale(view->direction, t), source->toward);
}

/* The factor that a spot's cone puts on its light at `t`. */
FOG_IMPL_INLINE double fog_impl_source_cone(const fog_impl_source *source,
                                            const fog_impl_view *view, const double t) {
    return source->is_spot ? fog_impl_wide_spot_factor(
                                 fog_impl_as_triple(fog_impl_source_offset(source, view, t)),
                                 source->axis, source->inner_versine, source->versine)
                           : 1.0;
}

/* The light at a point is color * spread * exp(-shadow), and the phase function takes `cosine`. */
typedef struct {
    double spread, cosine, shadow[3];
    uint32_t work; /* that the shadow took */
} fog_impl_arrival;

/* A lamp's radius counts as one more direction to be off by, so the way to it is that much longer
 * than the line to its centre. */
FOG_IMPL_INLINE fog_impl_arrival fog_impl_source_at(const fog_impl_source *source,
                                                    const fog_impl_view *view, const double t) {
    fog_impl_ray way = {fog_impl_advance(view->origin, t, view->direction), source->toward,
                        fog_impl_infinity()};
    fog_impl_arrival arrival = {1.0, fog_impl_dot(view->direction, source->toward), {0, 0, 0}, 0};
    if (source->is_lamp) {
        const double ahead = source->flyby.closest - t, miss = source->flyby.miss;
        way.ray_length = sqrt(ahead * ahead + miss * miss);
        const double nearness = 1.0 / way.ray_length;
        way.direction = fog_impl_scale(fog_impl_source_offset(source, view, t), -nearness);
        arrival.spread = nearness * nearness * fog_impl_source_cone(source, view, t);
        arrival.cosine = ahead * nearness;
    }
    if (view->trace_shadow != NULL) {
        arrival.work = view->trace_shadow(arrival.shadow, view, &way);
    } else {
        fog_impl_layers_shadow(arrival.shadow, view, view->height + view->slope * t,
                               fog_impl_dot(view->up, way.direction), way.ray_length);
    }
    return arrival;
}

/* Lowers `end` to the first distance beyond `t` at which a spot's light has a jump or a kink. */
static inline double fog_impl_spot_cut(double end, const fog_impl_source *source,
                                       const fog_impl_view *view, const double t) {
    const double closest = source->flyby.closest;
    for (int32_t i = 0; source->is_spot && i < 2; i++) {
        const fog_impl_interval past = fog_impl_wide_spot_crossings(
            fog_impl_as_triple(fog_impl_source_offset(source, view, closest)),
            fog_impl_as_triple(view->direction), source->axis,
            i == 0 ? source->versine : source->inner_versine);
        const fog_impl_interval crossings = {closest + past.enter, closest + past.leave};
        end = fog_impl_sooner(fog_impl_span_cut(end, crossings, t), closest, t);
    }
    return end;
}

#endif
