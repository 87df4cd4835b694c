/* A whole scene, at a point and along rays. */
#ifndef FOGMATH_TRACE_SCENE_H
#define FOGMATH_TRACE_SCENE_H

#include "planet.h"
#include "sweep.h"

static inline fog_medium fog_impl_scene_medium(const fog_scene *scene, const fog_vec3 position) {
    const fog_impl_vector point = fog_impl_widen_vector(position);
    fog_impl_mixture mixture = fog_impl_mixture_empty();
    fog_impl_view view;
    fog_impl_view_open(&view, scene);
    for (size_t i = 0; i < scene->volume_count; i++) {
        fog_material material;
        const double density =
            fog_impl_volume_at(&material, &scene->volumes[i], view.up, scene->time, point);
        fog_impl_mixture_add(&mixture, &material, density);
    }
    const double height = fog_impl_planet_height((double)scene->planet_radius, view.up, point);
    for (size_t i = 0; i < scene->layer_count; i++) {
        const double density = fog_impl_signed_density(scene->layers[i], height);
        fog_impl_mixture_add(&mixture, &view.layer_material, fog_impl_greatest(density, 0.0));
    }
    double extinction[3], scattering[3];
    for (size_t c = 0; c < 3; c++) {
        extinction[c] = fog_impl_mixture_extinction(&mixture, c);
        scattering[c] = fog_impl_mixture_scattering(&mixture, c);
    }
    const fog_medium medium = {fog_impl_finite_rgb(extinction), fog_impl_finite_rgb(scattering),
                               fog_impl_finite_rgb(mixture.emission)};
    return medium;
}

/* The rays' origins are measured from `anchor`. */
static inline void fog_impl_scene_segments(fog_segment *out, const fog_scene *scene,
                                           const fog_impl_vector anchor, const fog_ray *rays,
                                           const size_t count) {
    if (fog_impl_is_finite((double)scene->planet_radius)) {
        fog_impl_planet_segments(out, scene, anchor, rays, count);
        return;
    }
    fog_impl_shortlist list;
    fog_impl_trace trace;
    fog_impl_order order;
    order.count = 0;
    fog_impl_view_open(&trace.view, scene);
    trace.view.anchor = anchor;
    for (size_t first = 0; first < count; first += FOG_IMPL_BUNDLE_RAYS) {
        const size_t end =
            count - first < FOG_IMPL_BUNDLE_RAYS ? count : first + FOG_IMPL_BUNDLE_RAYS;
        fog_impl_shortlist_fill(&list, &trace.view, rays + first, end - first);
        for (size_t i = first; i < end; i++) {
            out[i] = fog_impl_sweep_ray(&trace, &list, &order, &rays[i]);
        }
    }
}

#endif
