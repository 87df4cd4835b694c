/* What a scene holds at a point: its fog. */
#include "route.h"

#include <math.h>

static exact_material material_of(real_pool *p, fog_material material) {
    return (exact_material){real_of(p, material.density), exact_rgb(p, material.extinction),
                            exact_rgb(p, material.albedo), exact_rgb(p, material.emission)};
}

/* The sum over the eight nearest texels, each weighted by a tent about its centre. */
static real sample_texture(real_pool *p, fog_texture texture, bool repeats, exact_triple uvw) {
    const uint32_t counts[] = {texture.width, texture.height, texture.depth};
    size_t first[3];
    real weights[3][2], sum = real_of(p, 0);
    for (size_t i = 0; i < 3; i++) {
        const real u = repeats ? real_unary(p, mpfr_frac, uvw.at[i]) : uvw.at[i];
        const real texels = real_sub(p, real_mul(p, u, real_of(p, counts[i])), real_of(p, 0.5));
        const real place = repeats ? real_add(p, texels, real_of(p, 2.0 * counts[i]))
                                   : real_clamp(p, texels, 0, counts[i] - 1);
        first[i] = mpfr_get_ui(place, MPFR_RNDD);
        real_note_branch(p, first[i] % counts[i]);
        weights[i][1] = real_sub(p, place, real_of(p, (double)first[i]));
        weights[i][0] = real_sub(p, real_of(p, 1), weights[i][1]);
    }
    for (size_t corner = 0; corner < 8; corner++) {
        const size_t x = corner & 1, y = corner >> 1 & 1, z = corner >> 2;
        const size_t row = (first[2] + z) % counts[2] * counts[1] + (first[1] + y) % counts[1];
        const real value = real_of(p, texture.values[row * counts[0] + (first[0] + x) % counts[0]]);
        const real weight = real_mul(p, real_mul(p, weights[0][x], weights[1][y]), weights[2][z]);
        sum = real_add(p, sum, real_mul(p, weight, value));
    }
    return sum;
}

real exact_texture_sample(real_pool *p, fog_texture texture, exact_triple uvw) {
    return sample_texture(p, texture, false, uvw);
}

/* At the horizon, all that is left of a texture that tiles space is its mean. */
static real texture_factor(real_pool *p, const exact_volume *volume, exact_triple local) {
    const fog_texture texture = volume->settings->texture;
    if (texture.values == NULL) {
        return real_of(p, 1);
    }
    const bool tiles = exact_volume_tiles_space(volume);
    if (tiles && mpfr_cmp_d(exact_dot(p, local, local), EXACT_HORIZON * 1e25) > 0) {
        const size_t count = (size_t)texture.width * texture.height * texture.depth;
        double sum = 0;
        for (size_t i = 0; i < count; i++) {
            sum += texture.values[i];
        }
        return real_of(p, sum / (double)count);
    }
    exact_triple uvw;
    for (size_t i = 0; i < 3; i++) {
        const real u = real_add(p, real_div(p, local.at[i], volume->size.at[i]), real_of(p, 0.5));
        uvw.at[i] = real_add(
            p, real_mul(p, tiles ? u : real_clamp(p, u, 0, 1), volume->texture_scale.at[i]),
            volume->texture_offset.at[i]);
    }
    return sample_texture(p, texture, volume->settings->texture_repeats, uvw);
}

/* Kept well within MPFR's range, since infinities of both signs would not add. */
static real profile_factor(real_pool *p, fog_exact_layer layer, real height) {
    mpfr_ptr factor = real_new(p);
    layer.density = real_of(p, 1);
    fog_exact_extinction_mpfr(factor, layer, height);
    if (mpfr_cmp_ui_2exp(factor, 1, mpfr_get_emax() / 2) > 0) {
        mpfr_set_ui_2exp(factor, 1, mpfr_get_emax() / 2, MPFR_RNDN);
    }
    if (layer.profile != FOG_PROFILE_EXPONENTIAL) {
        real_note_branch(p, mpfr_zero_p(factor) ? 0 : mpfr_cmp_ui(factor, 1) < 0 ? 1 : 2);
    }
    return factor;
}

real exact_volume_profile(real_pool *p, const exact_scene *scene, const exact_volume *volume,
                          exact_triple position) {
    const fog_exact_layer profile = {NULL, volume->falloff, volume->base,
                                     volume->settings->profile};
    return profile_factor(p, profile,
                          exact_dot(p, scene->up, exact_minus(p, position, volume->center)));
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
    if (mpfr_zero_p(volume->edge_fade)) {
        return factor;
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

static exact_triple density_factors(real_pool *p, const exact_scene *scene,
                                    const exact_volume *volume, exact_triple position,
                                    exact_triple local) {
    const real profile = exact_volume_profile(p, scene, volume, position);
    const real edge = edge_factor(p, volume, local);
    return (exact_triple){
        {real_mul(p, volume->material.density, profile), edge, texture_factor(p, volume, local)}};
}

static exact_material material_at(real_pool *p, const exact_scene *scene,
                                  const exact_volume *volume, exact_triple position,
                                  exact_triple local, exact_triple factors) {
    const fog_volume *const settings = volume->settings;
    exact_material material = volume->material;
    material.density = real_mul(p, real_mul(p, factors.at[0], factors.at[1]), factors.at[2]);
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

exact_material exact_volume_material(real_pool *p, const exact_scene *scene,
                                     const exact_volume *volume, exact_triple position,
                                     exact_triple local) {
    return material_at(p, scene, volume, position, local,
                       density_factors(p, scene, volume, position, local));
}

/* Adds to `share` the scattering before any carving, and to `positive` that extinction. */
static void add_material(real_pool *p, exact_medium *medium, exact_triple *share,
                         exact_triple *positive, exact_material material) {
    const bool carves = mpfr_sgn(material.density) < 0;
    medium->is_carved = medium->is_carved || carves;
    real_note_branch(p, carves);
    for (size_t c = 0; c < 3 && !mpfr_zero_p(material.density); c++) {
        const real extinction = real_mul(p, material.density, material.extinction.at[c]);
        medium->balance.at[c] = real_add(p, medium->balance.at[c], extinction);
        if (!carves) {
            positive->at[c] = real_add(p, positive->at[c], extinction);
            share->at[c] =
                real_add(p, share->at[c], real_mul(p, extinction, material.albedo.at[c]));
            medium->emission.at[c] = real_add(p, medium->emission.at[c],
                                              real_mul(p, extinction, material.emission.at[c]));
        }
    }
}

exact_medium exact_scene_medium(real_pool *p, const exact_scene *scene, exact_ray ray,
                                const exact_ray *chords, real within, real t) {
    const real none = real_of(p, 0);
    const exact_triple zero = {{none, none, none}};
    const exact_triple position = exact_along(p, ray.origin, ray.direction, t);
    exact_triple *const shares = real_allocate(p, (scene->layer_count + 1) * sizeof *shares);
    exact_triple *const factors = real_allocate(p, scene->volume_count * sizeof *factors);
    exact_medium medium = {zero, zero, zero, false, shares, factors};
    exact_triple positive = shares[scene->layer_count] = zero;
    for (size_t i = 0; i < scene->volume_count; i++) {
        factors[i] = zero;
        if (exact_holds(chords[i], within)) {
            const exact_volume *const volume = &scene->volumes[i];
            const exact_triple local = exact_along(p, chords[i].origin, chords[i].direction, t);
            factors[i] = density_factors(p, scene, volume, position, local);
            add_material(p, &medium, &shares[scene->layer_count], &positive,
                         material_at(p, scene, volume, position, local, factors[i]));
        }
    }
    const real height = exact_scene_height(p, scene, position);
    for (size_t i = 0; i < scene->layer_count; i++) {
        const exact_layer_material *const own = &scene->layer_materials[i];
        const real density = mpfr_sgn(scene->layers[i].density) <= 0
                                 ? none
                                 : real_mul(p, scene->layers[i].density,
                                            profile_factor(p, scene->layers[i], height));
        shares[i] = zero;
        add_material(p, &medium, &shares[i], &positive,
                     (exact_material){density, own->extinction, own->albedo, own->emission});
    }
    for (size_t c = 0; c < 3; c++) {
        const real left = real_positive_part(p, medium.balance.at[c]);
        real_note_branch(p, mpfr_less_p(medium.balance.at[c], none) != 0);
        for (size_t i = 0; i <= scene->layer_count; i++) {
            if (medium.is_carved && !mpfr_zero_p(positive.at[c])) {
                shares[i].at[c] = real_mul(p, real_div(p, shares[i].at[c], positive.at[c]), left);
            }
            medium.scattering.at[c] = real_add(p, medium.scattering.at[c], shares[i].at[c]);
        }
    }
    return medium;
}
