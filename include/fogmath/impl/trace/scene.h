/* A whole scene, at a point and along rays. */
#ifndef FOGMATH_TRACE_SCENE_H
#define FOGMATH_TRACE_SCENE_H

#include "planet.h"
#include "sweep.h"

static inline fog_medium fog_impl_scene_medium(const fog_scene *scene, const fog_vec3 position) {
    const fog_impl_vector point = fog_impl_widen_vector(position);
    fog_impl_mixture mixture = fog_impl_mixture_empty();
    const fog_impl_vector up = fog_impl_direction(scene->up);
    for (size_t i = 0; i < scene->volume_count; i++) {
        fog_material material;
        const double density =
            fog_impl_volume_at(&material, &scene->volumes[i], up, scene->time, point);
        fog_impl_mixture_add(&mixture, &material, density, 1.0);
    }
    const double height = fog_impl_planet_height((double)scene->planet_radius, up, point);
    for (size_t i = 0; i < scene->layer_count; i++) {
        const fog_layer_material own = fog_impl_layer_material(scene, i);
        const fog_material material = {1.0f, own.extinction, own.albedo, own.emission};
        const double density = fog_impl_signed_density(scene->layers[i], height, true);
        fog_impl_mixture_add(&mixture, &material, fog_impl_greatest(density, 0.0), 1.0);
    }
    double extinction[3], scattering[3], emission[3];
    for (size_t c = 0; c < 3; c++) {
        extinction[c] = fog_impl_wide_medium_extinction(mixture.at[c]);
        scattering[c] = fog_impl_wide_medium_scattering(mixture.at[c]);
        emission[c] = mixture.at[c].emission;
    }
    const fog_medium medium = {fog_impl_finite_rgb(extinction), fog_impl_finite_rgb(scattering),
                               fog_impl_finite_rgb(emission)};
    return medium;
}

static inline void fog_impl_trace_rays(fog_impl_beam *beams, fog_impl_order *order,
                                       fog_impl_trace *trace, const fog_impl_ray *rays,
                                       const size_t count) {
    fog_impl_tour tour;
    for (fog_impl_tour_open(&tour, rays, count); fog_impl_tour_next(&tour, trace);) {
        fog_impl_sweep(&beams[tour.index], order, trace);
    }
}

/* The rays' origins are measured from `anchor`. */
static inline void fog_impl_scene_segments(fog_segment *out, const fog_scene *scene,
                                           const fog_impl_vector anchor, const fog_ray *rays,
                                           const size_t count) {
    if (fog_impl_is_finite((double)scene->planet_radius)) {
        fog_impl_planet_segments(out, scene, anchor, rays, count);
        return;
    }
    fog_impl_term terms[FOG_IMPL_TERMS];
    const fog_impl_term *hits[FOG_IMPL_TERMS];
    fog_impl_trace trace;
    fog_impl_order order;
    order.count = 0;
    fog_impl_trace_open(&trace, terms, hits, FOG_IMPL_TERMS);
    fog_impl_view_open(&trace.view, scene, fog_impl_trace_shadow);
    for (size_t first = 0; first < count; first += FOG_IMPL_BUNDLE_RAYS) {
        const size_t size =
            count - first < FOG_IMPL_BUNDLE_RAYS ? count - first : (size_t)FOG_IMPL_BUNDLE_RAYS;
        fog_impl_ray bundle[FOG_IMPL_BUNDLE_RAYS];
        fog_impl_beam beams[FOG_IMPL_BUNDLE_RAYS];
        for (size_t i = 0; i < size; i++) {
            const fog_ray *const ray = &rays[first + i];
            bundle[i].origin = fog_impl_advance(anchor, 1.0, fog_impl_widen_vector(ray->origin));
            bundle[i].direction = fog_impl_direction(ray->direction);
            bundle[i].ray_length = fog_impl_ray_bounds(0.0f, ray->ray_length).leave;
            beams[i] = fog_impl_beam_clear();
        }
        fog_impl_trace_rays(beams, &order, &trace, bundle, size);
        for (size_t i = 0; i < size; i++) {
            if (beams[i].damage > trace.view.tolerance) {
                beams[i] = fog_impl_beam_clear();
                beams[i].is_strict = true;
                fog_impl_trace_rays(&beams[i], &order, &trace, &bundle[i], 1);
            }
            out[first + i] = fog_impl_beam_segment(&beams[i]);
        }
    }
}

#endif
