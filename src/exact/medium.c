/* What a scene holds at a point: its fog, and the light that falls there. */
#include "volume.h"

#include <math.h>

static exact_material material_of(real_pool *p, fog_material material) {
    return (exact_material){real_of(p, material.density), exact_rgb(p, material.extinction),
                            exact_rgb(p, material.albedo), exact_rgb(p, material.emission)};
}

/* The sum over the eight nearest texels, each weighted by a tent about its centre. */
real exact_texture_sample(real_pool *p, fog_texture texture, exact_triple uvw) {
    const uint32_t counts[] = {texture.width, texture.height, texture.depth};
    size_t first[3];
    real weights[3][2], sum = real_of(p, 0);
    for (size_t i = 0; i < 3; i++) {
        const real place = real_clamp(
            p, real_sub(p, real_mul(p, uvw.at[i], real_of(p, counts[i])), real_of(p, 0.5)), 0,
            counts[i] - 1);
        first[i] = mpfr_get_ui(place, MPFR_RNDD);
        weights[i][1] = real_sub(p, place, real_of(p, (double)first[i]));
        weights[i][0] = real_sub(p, real_of(p, 1), weights[i][1]);
    }
    for (size_t corner = 0; corner < 8; corner++) {
        const size_t x = corner & 1, y = corner >> 1 & 1, z = corner >> 2;
        const real weight = real_mul(p, real_mul(p, weights[0][x], weights[1][y]), weights[2][z]);
        if (!mpfr_zero_p(weight)) {
            const size_t index =
                ((first[2] + z) * counts[1] + first[1] + y) * counts[0] + first[0] + x;
            sum = real_add(p, sum, real_mul(p, weight, real_of(p, texture.values[index])));
        }
    }
    return sum;
}

/* Kept well within MPFR's range, since infinities of both signs would not add. */
static real profile_factor(real_pool *p, fog_exact_layer layer, real height) {
    mpfr_ptr factor = real_new(p);
    layer.density = real_of(p, 1);
    fog_exact_extinction_mpfr(factor, layer, height);
    if (mpfr_cmp_ui_2exp(factor, 1, mpfr_get_emax() / 2) > 0) {
        mpfr_set_ui_2exp(factor, 1, mpfr_get_emax() / 2, MPFR_RNDN);
    }
    return factor;
}

static real edge_factor(real_pool *p, const exact_volume *volume, exact_triple local) {
    real factor = real_of(p, 1);
    if (volume->settings->shape == FOG_SHAPE_WORLD ||
        (mpfr_zero_p(volume->soft_edge) && mpfr_zero_p(volume->edge_fade))) {
        return factor;
    }
    const real inset = real_neg(p, exact_shape_distance(p, volume, local));
    if (!mpfr_zero_p(volume->soft_edge)) {
        const real t = real_clamp(p, real_div(p, inset, volume->soft_edge), 0, 1);
        factor = real_mul(p, real_mul(p, t, t), real_sub(p, real_of(p, 3), real_add(p, t, t)));
    }
    const real *const size = volume->size.at;
    const real share =
        real_div(p, real_add(p, inset, inset), real_min(size[0], real_min(size[1], size[2])));
    return real_mul(p, factor, real_pow(p, real_clamp(p, share, 0, 1), volume->edge_fade));
}

static float to_float(real a) {
    return mpfr_get_flt(a, MPFR_RNDN);
}

static fog_vec3 to_vec3(exact_triple v) {
    return (fog_vec3){to_float(v.at[0]), to_float(v.at[1]), to_float(v.at[2])};
}

exact_material exact_volume_material(real_pool *p, const exact_scene *scene,
                                     const exact_volume *volume, exact_triple position,
                                     exact_triple local) {
    const fog_volume *const settings = volume->settings;
    const fog_exact_layer profile = {NULL, volume->falloff, volume->base, settings->profile};
    const real height = exact_dot(p, scene->up, exact_minus(p, position, volume->center));
    exact_material material = volume->material;
    material.density =
        real_mul(p, real_mul(p, material.density, profile_factor(p, profile, height)),
                 edge_factor(p, volume, local));
    if (settings->texture.values != NULL) {
        const exact_triple uvw = exact_shape_uvw(p, volume, local);
        material.density =
            real_mul(p, material.density, exact_texture_sample(p, settings->texture, uvw));
    }
    if (settings->callback == NULL) {
        return material;
    }
    const fog_volume_point point = {
        to_vec3(position),
        to_vec3(exact_shape_uvw(p, volume, local)),
        settings->size,
        to_vec3(volume->center),
        fminf(to_float(exact_shape_distance(p, volume, local)), 0),
        scene->time,
    };
    fog_material changed = settings->material;
    changed.density = to_float(material.density);
    settings->callback(&changed, &point, settings->user);
    return material_of(p, changed);
}

/* Until the end, `scattering` is the sum before any carving, and `positive` that of extinction. */
static void add_material(real_pool *p, exact_medium *medium, exact_triple *positive,
                         exact_material material) {
    const bool carves = mpfr_sgn(material.density) < 0;
    medium->is_carved = medium->is_carved || carves;
    for (size_t c = 0; c < 3; c++) {
        const real extinction = real_mul(p, material.density, material.extinction.at[c]);
        medium->balance.at[c] = real_add(p, medium->balance.at[c], extinction);
        if (!carves) {
            positive->at[c] = real_add(p, positive->at[c], extinction);
            medium->scattering.at[c] = real_add(p, medium->scattering.at[c],
                                                real_mul(p, extinction, material.albedo.at[c]));
            medium->emission.at[c] = real_add(p, medium->emission.at[c],
                                              real_mul(p, extinction, material.emission.at[c]));
        }
    }
}

exact_medium exact_scene_medium(real_pool *p, const exact_scene *scene, exact_ray ray,
                                const exact_ray *chords, real within, real t) {
    const exact_triple zero = exact_triple_of(p, 0, 0, 0);
    const exact_triple position = exact_along(p, ray.origin, ray.direction, t);
    exact_medium medium = {zero, zero, zero, false};
    exact_triple positive = zero;
    for (size_t i = 0; i < scene->volume_count; i++) {
        if (mpfr_lessequal_p(chords[i].from, within) && mpfr_less_p(within, chords[i].to)) {
            const exact_triple local = exact_along(p, chords[i].origin, chords[i].direction, t);
            add_material(p, &medium, &positive,
                         exact_volume_material(p, scene, &scene->volumes[i], position, local));
        }
    }
    for (size_t i = 0; i < scene->layer_count; i++) {
        const real factor = profile_factor(p, scene->layers[i], exact_dot(p, scene->up, position));
        const real density = real_mul(p, real_positive_part(p, scene->layers[i].density), factor);
        add_material(p, &medium, &positive,
                     (exact_material){density, scene->layer_extinction, scene->layer_albedo, zero});
    }
    for (size_t c = 0; c < 3; c++) {
        if (medium.is_carved && !mpfr_zero_p(positive.at[c])) {
            const real albedo = real_div(p, medium.scattering.at[c], positive.at[c]);
            medium.scattering.at[c] =
                real_mul(p, albedo, real_positive_part(p, medium.balance.at[c]));
        }
    }
    return medium;
}

real exact_henyey_greenstein(real_pool *p, real anisotropy, real cosine) {
    const real g = real_clamp(p, anisotropy, -0.9999, 0.9999), one = real_of(p, 1);
    const real g2 = real_mul(p, g, g);
    const real bracket = real_sub(p, real_add(p, one, g2), real_mul(p, real_add(p, g, g), cosine));
    mpfr_ptr sphere = real_new(p);
    mpfr_const_pi(sphere, MPFR_RNDN);
    mpfr_mul_ui(sphere, sphere, 4, MPFR_RNDN);
    return real_div(p, real_sub(p, one, g2),
                    real_mul(p, real_mul(p, sphere, bracket), real_unary(p, mpfr_sqrt, bracket)));
}

static real shadow(real_pool *p, const exact_scene *scene, exact_triple position, real slope,
                   real distance) {
    mpfr_ptr optical_depth = real_new(p);
    fog_exact_layers_optical_depth_mpfr(
        optical_depth, scene->layers, scene->shadows ? scene->layer_count : 0,
        exact_dot(p, scene->up, position), slope, real_of(p, 0), distance);
    return optical_depth;
}

real exact_scene_sun_shadow(real_pool *p, const exact_scene *scene, exact_ray ray, real t) {
    if (mpfr_zero_p(exact_dot(p, scene->sun_irradiance, scene->sun_irradiance))) {
        return real_of(p, 0);
    }
    return shadow(p, scene, exact_along(p, ray.origin, ray.direction, t),
                  exact_dot(p, scene->up, scene->sun_direction), real_of(p, INFINITY));
}

static void add_light(real_pool *p, exact_triple *light, const exact_scene *scene,
                      exact_triple color, real scale, real optical_depth) {
    for (size_t c = 0; c < 3; c++) {
        const real tint = scene->layer_extinction.at[c];
        const real dimming = mpfr_zero_p(tint) ? tint : real_mul(p, tint, optical_depth);
        const real arrives = real_mul(p, color.at[c], real_exp(p, real_neg(p, dimming)));
        light->at[c] = real_add(p, light->at[c], real_mul(p, arrives, scale));
    }
}

exact_triple exact_scene_light(real_pool *p, const exact_scene *scene, exact_ray ray, real t) {
    const exact_triple position = exact_along(p, ray.origin, ray.direction, t);
    exact_triple light = scene->ambient;
    add_light(p, &light, scene, scene->sun_irradiance,
              exact_henyey_greenstein(p, scene->anisotropy,
                                      exact_dot(p, ray.direction, scene->sun_direction)),
              exact_scene_sun_shadow(p, scene, ray, t));
    for (size_t i = 0; i < scene->light_count; i++) {
        const exact_light *const source = &scene->lights[i];
        const exact_triple offset = exact_minus(p, source->position, position);
        const real distance2 =
            real_add(p, exact_dot(p, offset, offset), real_mul(p, source->radius, source->radius));
        if (mpfr_zero_p(distance2)) {
            continue;
        }
        const real distance = real_unary(p, mpfr_sqrt, distance2);
        const real phase = exact_henyey_greenstein(
            p, scene->anisotropy, real_div(p, exact_dot(p, ray.direction, offset), distance));
        const real slope = real_div(p, exact_dot(p, scene->up, offset), distance);
        add_light(p, &light, scene, source->intensity, real_div(p, phase, distance2),
                  shadow(p, scene, position, slope, distance));
    }
    return light;
}
