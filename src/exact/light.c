/* The light that falls on a point, and the share of it that turns toward the eye. */
#include "route.h"

#include <math.h>

static real pi_times(real_pool *p, unsigned long factor) {
    mpfr_ptr product = real_new(p);
    mpfr_const_pi(product, MPFR_RNDN);
    mpfr_mul_ui(product, product, factor, MPFR_RNDN);
    return product;
}

real exact_henyey_greenstein(real_pool *p, real anisotropy, real cosine) {
    const real g = real_clamp(p, anisotropy, -0.9999, 0.9999), one = real_of(p, 1);
    const real g2 = real_mul(p, g, g);
    const real bracket = real_sub(p, real_add(p, one, g2), real_mul(p, real_add(p, g, g), cosine));
    return real_div(
        p, real_sub(p, one, g2),
        real_mul(p, real_mul(p, pi_times(p, 4), bracket), real_unary(p, mpfr_sqrt, bracket)));
}

real exact_phase(real_pool *p, fog_phase phase, real anisotropy, real cosine) {
    if (phase != FOG_PHASE_RAYLEIGH) {
        return exact_henyey_greenstein(p, anisotropy, cosine);
    }
    const real lobes = real_add(p, real_of(p, 1), real_mul(p, cosine, cosine));
    return real_div(p, real_mul(p, real_of(p, 3), lobes), pi_times(p, 16));
}

static real cone_factor(real_pool *p, const exact_light *light, exact_triple offset) {
    if (light->outer == NULL) {
        return real_of(p, 1);
    }
    const real cosine = exact_dot(p, light->axis, exact_unit(p, offset));
    if (!mpfr_less_p(light->outer, light->inner)) {
        return real_of(p, mpfr_greaterequal_p(cosine, light->outer) ||
                              mpfr_cmp_si(light->outer, -1) == 0);
    }
    const real t = real_clamp(
        p, real_div(p, real_sub(p, cosine, light->outer), real_sub(p, light->inner, light->outer)),
        0, 1);
    return real_mul(p, real_mul(p, t, t), real_sub(p, real_of(p, 3), real_add(p, t, t)));
}

exact_beam exact_beam_at(real_pool *p, const exact_light *light, exact_ray ray, real t) {
    const exact_triple position = exact_along(p, ray.origin, ray.direction, t);
    const real zero = real_of(p, 0), one = real_of(p, 1);
    if (light->radius == NULL) {
        return (exact_beam){{position, light->position, zero, real_of(p, INFINITY)},
                            exact_dot(p, ray.direction, light->position),
                            one,
                            one};
    }
    const exact_triple offset = exact_minus(p, position, light->position);
    const real distance2 =
        real_add(p, exact_dot(p, offset, offset), real_mul(p, light->radius, light->radius));
    const real distance = real_unary(p, mpfr_sqrt, distance2);
    const real reciprocal = mpfr_zero_p(distance) ? zero : real_div(p, one, distance);
    const exact_triple heading = exact_scale(p, offset, reciprocal);
    return (exact_beam){{light->position, heading, zero, distance},
                        real_neg(p, exact_dot(p, ray.direction, heading)),
                        real_mul(p, reciprocal, reciprocal),
                        cone_factor(p, light, offset)};
}

exact_triple exact_scatter(real_pool *p, const exact_scene *scene, const exact_medium *medium,
                           const exact_light *light, real cosine) {
    exact_triple sum = light != NULL ? exact_triple_of(p, 0, 0, 0) : medium->scattering;
    for (size_t i = 0; light != NULL && i <= scene->layer_count; i++) {
        const real *const share = medium->shares[i].at;
        if (!mpfr_zero_p(share[0]) || !mpfr_zero_p(share[1]) || !mpfr_zero_p(share[2])) {
            const exact_layer_material *const own = scene->layer_materials + i;
            sum = exact_along(p, sum, medium->shares[i],
                              i < scene->layer_count
                                  ? exact_phase(p, own->phase, own->anisotropy, cosine)
                                  : exact_henyey_greenstein(p, scene->anisotropy, cosine));
        }
    }
    for (size_t c = 0; c < 3; c++) {
        sum.at[c] = light != NULL ? real_mul(p, sum.at[c], light->intensity.at[c])
                                  : real_add(p, real_mul(p, sum.at[c], scene->ambient.at[c]),
                                             medium->emission.at[c]);
    }
    return sum;
}

/* Such a volume is a layer within its chord, and cannot carve. */
static bool is_plain(const exact_volume *volume) {
    const fog_volume *const settings = volume->settings;
    const bool is_hard = settings->shape == FOG_SHAPE_WORLD ||
                         (mpfr_zero_p(volume->soft_edge) && mpfr_zero_p(volume->edge_fade));
    return is_hard && settings->texture.values == NULL && settings->callback == NULL &&
           mpfr_sgn(volume->material.density) >= 0;
}

bool exact_scene_has_slow_shadows(const exact_scene *scene) {
    bool all_plain = true;
    for (size_t i = 0; scene->volume_shadows && i < scene->volume_count; i++) {
        all_plain = all_plain && is_plain(&scene->volumes[i]);
    }
    return !all_plain;
}

/* Adds a layer's closed form over a path, but for the stretch that quadrature took. */
static void add_layer(real_pool *p, exact_triple *depth, fog_exact_layer layer, exact_triple tint,
                      exact_triple up, exact_ray path, exact_ray taken) {
    const real ends[2][2] = {{path.from, real_min(path.to, taken.from)},
                             {real_max(path.from, taken.to), path.to}};
    for (size_t i = 0; i < 2 && mpfr_sgn(layer.density) > 0; i++) {
        if (mpfr_less_p(ends[i][0], ends[i][1])) {
            mpfr_ptr own = real_new(p);
            fog_exact_layers_optical_depth_mpfr(own, &layer, 1, exact_dot(p, up, path.origin),
                                                exact_dot(p, up, path.direction), ends[i][0],
                                                ends[i][1]);
            for (size_t c = 0; c < 3; c++) {
                depth->at[c] = mpfr_zero_p(tint.at[c])
                                   ? depth->at[c]
                                   : real_add(p, depth->at[c], real_mul(p, own, tint.at[c]));
            }
        }
    }
}

exact_triple exact_shadow(real_pool *p, const exact_scene *scene, exact_ray path,
                          exact_quality quality) {
    if (exact_is_planet(scene)) {
        const exact_gauss rule =
            quality.gauss.pairs > 0 ? quality.gauss : exact_gauss_open(p, quality.bits);
        return exact_planet_shadow(p, scene, path, &rule);
    }
    exact_scene casters = *scene;
    casters.layer_count = scene->shadows ? scene->layer_count : 0;
    casters.volume_count = scene->volume_shadows ? scene->volume_count : 0;
    quality.bits += 4;
    exact_route route = exact_route_of(p, &casters, path, quality);
    exact_ray hard = {path.origin, path.direction, path.to, path.from};
    for (size_t i = 0; i < casters.volume_count; i++) {
        if (!is_plain(&casters.volumes[i]) &&
            mpfr_less_p(route.chords[i].from, route.chords[i].to)) {
            hard.from = real_min(hard.from, route.chords[i].from);
            hard.to = real_max(hard.to, route.chords[i].to);
        }
    }
    exact_triple depth = exact_triple_of(p, 0, 0, 0);
    if (mpfr_less_p(hard.from, hard.to)) {
        const bool endless = mpfr_inf_p(hard.to);
        exact_totals totals = {.is_shadow = true, .endless = {endless, endless, endless}};
        route.ray.from = hard.from;
        route.ray.to = real_min(route.ray.to, hard.to);
        const bool settled = exact_sweep(p, &totals, &route);
        real_note_branch(p, totals.branches);
        for (size_t c = 0; c < 3; c++) {
            const bool is_out = endless && exact_is_dark(&route, totals.optical_depth[c]);
            depth.at[c] = !settled ? real_of(p, NAN)
                          : is_out ? real_of(p, INFINITY)
                                   : totals.optical_depth[c];
        }
    } else {
        hard.to = hard.from;
    }
    for (size_t i = 0; i < casters.layer_count; i++) {
        add_layer(p, &depth, scene->layers[i], scene->layer_materials[i].extinction, scene->up,
                  path, hard);
    }
    for (size_t i = 0; i < casters.volume_count; i++) {
        const exact_volume *const v = &scene->volumes[i];
        const exact_ray chord = {exact_minus(p, path.origin, v->center), path.direction,
                                 route.chords[i].from, route.chords[i].to};
        const fog_exact_layer layer = {v->material.density, v->falloff, v->base,
                                       v->settings->profile};
        add_layer(p, &depth, layer, v->material.extinction, scene->up, chord, hard);
    }
    return depth;
}

exact_triple exact_scene_source(real_pool *p, const exact_scene *scene, exact_ray ray,
                                const exact_medium *medium, real t) {
    const exact_quality quality =
        exact_scene_has_slow_shadows(scene) ? exact_quality_of(p, 30) : (exact_quality){.bits = 30};
    const exact_light sun = {scene->sun_direction, scene->sun_irradiance, .radius = NULL};
    exact_triple sum = exact_scatter(p, scene, medium, NULL, NULL);
    for (size_t i = 0; i <= scene->light_count; i++) {
        const exact_light *const light = i < scene->light_count ? &scene->lights[i] : &sun;
        if (mpfr_zero_p(exact_dot(p, light->intensity, light->intensity))) {
            continue;
        }
        const exact_beam beam = exact_beam_at(p, light, ray, t);
        const exact_triple turned = exact_scatter(p, scene, medium, light, beam.cosine);
        const exact_triple shadow = exact_shadow(p, scene, beam.path, quality);
        for (size_t c = 0; c < 3; c++) {
            const real arrives = real_mul(p, real_mul(p, beam.spread, beam.cone),
                                          real_exp(p, real_neg(p, shadow.at[c])));
            sum.at[c] = real_add(p, sum.at[c], real_mul(p, turned.at[c], arrives));
        }
    }
    return sum;
}
