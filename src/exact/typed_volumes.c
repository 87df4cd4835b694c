#include "exact/typed_volumes.h"

#include "base/number.h"

/* Spare bits for places far from the origin, and for rays that graze. */
enum { GEOMETRY_BITS = 256 };

static real typed(real_pool *p, double value) {
    mpfr_ptr number = real_new(p);
    mpfr_strtofr(number, number_format(value).text, NULL, 10, MPFR_RNDN);
    return number;
}

static exact_triple typed_triple(real_pool *p, const double values[3]) {
    return (exact_triple){{typed(p, values[0]), typed(p, values[1]), typed(p, values[2])}};
}

static exact_volume typed_volume(real_pool *p, const fog_volume *settings,
                                 const volumes_numbers *n) {
    exact_volume volume = {
        .settings = settings,
        .center = exact_along(p, typed_triple(p, n->position), typed_triple(p, n->transform + 12),
                              real_of(p, 1)),
        .size = typed_triple(p, n->size),
        .material = {typed(p, n->density), typed_triple(p, n->extinction),
                     typed_triple(p, n->albedo), typed_triple(p, n->emission)},
        .falloff = typed(p, n->falloff),
        .base = typed(p, n->base),
        .soft_edge = typed(p, n->soft_edge),
        .edge_fade = typed(p, n->edge_fade),
    };
    for (size_t i = 0; i < 3; i++) {
        volume.axes[i] =
            exact_rotate(p, typed_triple(p, n->transform + 4 * i), typed_triple(p, n->rotation));
    }
    return volume;
}

static exact_light typed_light(real_pool *p, const volumes_light *light) {
    const exact_triple intensity = exact_along(
        p, exact_triple_of(p, 0, 0, 0), typed_triple(p, light->color), typed(p, light->strength));
    return (exact_light){typed_triple(p, light->place), intensity, typed(p, light->radius)};
}

/* All but the layers and the up axis. */
static exact_scene typed_scene(real_pool *p, const io_scene *scene, const io_volumes *v) {
    exact_volume *const volumes = real_allocate(p, v->scene.volume_count * sizeof *volumes);
    exact_light *const lights = real_allocate(p, v->scene.light_count * sizeof *lights);
    const exact_light sun = typed_light(p, &v->sun);
    for (size_t i = 0; i < v->scene.volume_count; i++) {
        volumes[i] = typed_volume(p, &v->volumes[i], &v->volume_numbers[i]);
        if (v->has_fog_material[i]) {
            volumes[i].falloff = real_mul(p, volumes[i].falloff, real_log(p, real_of(p, 2)));
        }
    }
    for (size_t i = 0; i < v->scene.light_count; i++) {
        lights[i] = typed_light(p, &v->light_numbers[i]);
    }
    return (exact_scene){
        .volumes = volumes,
        .volume_count = v->scene.volume_count,
        .lights = lights,
        .light_count = v->scene.light_count,
        .layer_extinction = typed_triple(p, v->layer_extinction),
        .layer_albedo = typed_triple(p, v->layer_albedo),
        .ambient = typed_triple(p, scene->color),
        .sun_direction = exact_unit(p, sun.position),
        .sun_irradiance = sun.intensity,
        .anisotropy = typed(p, v->anisotropy),
        .shadows = v->scene.shadows,
    };
}

/* -ln of the mean transmittance, measured from the clearest channel so that nothing underflows. */
static real mean_depth(real_pool *p, exact_triple depths) {
    const real least = real_min(depths.at[0], real_min(depths.at[1], depths.at[2]));
    real lost = real_of(p, 0);
    for (size_t c = 0; c < 3 && !mpfr_inf_p(least); c++) {
        lost = real_add(p, lost, real_expm1(p, real_sub(p, least, depths.at[c])));
    }
    return real_sub(p, least, real_log1p(p, real_div(p, lost, real_of(p, 3))));
}

static void report(typed_volumes_fog *result, exact_segment segment) {
    real_pool *const p = &result->pool;
    const real *const depth = segment.optical_depth.at;
    typed_ray_from_optical_depth(mean_depth(p, segment.optical_depth), &result->grey);
    for (size_t c = 0; c < 3; c++) {
        result->colors.transmittance.at[c] = real_exp(p, real_neg(p, depth[c]));
    }
    result->colors.in_scatter = segment.in_scatter;
    result->colors.is_grey = mpfr_equal_p(depth[0], depth[1]) && mpfr_equal_p(depth[0], depth[2]);
}

bool typed_volumes_evaluate(const io_scene *scene, const scene_fog *fog, const io_volumes *volumes,
                            int32_t digits, typed_volumes_fog *result, io_error *error) {
    const mpfr_prec_t bits = (10 * (mpfr_prec_t)digits) / 3 + 32;
    result->pool = real_open(2 * bits + GEOMETRY_BITS);
    real_pool *const p = &result->pool;
    fog_exact_layer layers[SCENE_MOST_LAYERS + 2];
    fog_exact_fade law = typed_ray_read_fog(p, scene, fog, layers);
    exact_scene exact = typed_scene(p, scene, volumes);
    const exact_ray ray = typed_ray_locate(p, scene, &exact.up);
    const real zero = real_of(p, 0), max_opacity = law.max_opacity;
    exact.layers = layers;
    exact.layer_count = fog->layer_count;
    if (law.law == FOG_LAW_EXP) {
        layers[exact.layer_count++] =
            (fog_exact_layer){law.density, zero, zero, FOG_PROFILE_EXPONENTIAL};
        law.density = zero;
    }
    law.max_opacity = real_of(p, 1);
    mpfr_ptr law_depth = real_new(p);
    fog_exact_combined_optical_depth_mpfr(law_depth, law, NULL, 0, zero, zero, ray.to);
    exact_segment segment;
    if (!exact_scene_segment(p, &segment, &exact, ray, bits)) {
        real_close(p);
        return io_fail(error, "the integral along this ray did not settle; ask for fewer --digits");
    }
    report(result, exact_segment_fade(p, segment, law_depth, max_opacity, exact.ambient));
    return true;
}

void typed_volumes_free(typed_volumes_fog *result) {
    typed_ray_free(&result->grey);
    real_close(&result->pool);
}
