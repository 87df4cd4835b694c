/* The reference's scene: from the header's floats, or from the decimals that they were made of. */
#include "exact/typed_ray.h"

#include <math.h>

static real decimal(real_pool *p, const char *text, double otherwise) {
    if (text == NULL) {
        return real_of(p, otherwise);
    }
    mpfr_ptr number = real_new(p);
    mpfr_strtofr(number, text, NULL, 0, MPFR_RNDN);
    return number;
}

static const scene_record untyped = {NULL};

/* `typed` is the record that holds the number, or else `untyped`. */
static real number(real_pool *p, const scene_record *typed, const float *value) {
    return decimal(p, typed != &untyped ? scene_decimal(typed, value) : NULL, *value);
}

static exact_triple triple(real_pool *p, const scene_record *typed, const void *three_floats) {
    exact_triple result;
    for (size_t i = 0; i < 3; i++) {
        result.at[i] = number(p, typed, (const float *)three_floats + i);
    }
    return result;
}

static exact_volume volume_of(real_pool *p, const scene_record *typed, const fog_volume *v) {
    const float *const m = v->transform;
    return (exact_volume){
        .settings = v,
        .axes = {triple(p, typed, m), triple(p, typed, m + 4), triple(p, typed, m + 8)},
        .center = triple(p, typed, m + 12),
        .size = triple(p, typed, &v->size),
        .material = {number(p, typed, &v->material.density),
                     triple(p, typed, &v->material.extinction),
                     triple(p, typed, &v->material.albedo),
                     triple(p, typed, &v->material.emission)},
        .falloff = number(p, typed, &v->falloff),
        .base = number(p, typed, &v->base),
        .soft_edge = number(p, typed, &v->soft_edge),
        .edge_fade = number(p, typed, &v->edge_fade),
        .texture_scale = triple(p, typed, &v->texture_scale),
        .texture_offset = triple(p, typed, &v->texture_offset),
    };
}

static exact_light light_of(real_pool *p, const scene_record *typed, const fog_point_light *light) {
    return (exact_light){triple(p, typed, &light->position), triple(p, typed, &light->intensity),
                         .radius = number(p, typed, &light->radius)};
}

/* A typed angle is in degrees. */
static real cosine_of(real_pool *p, const scene_record *typed, const float *angle) {
    mpfr_ptr cosine = real_new(p);
    if (typed != &untyped) {
        mpfr_cosu(cosine, number(p, typed, angle), 360, MPFR_RNDN);
    } else {
        mpfr_cos(cosine, real_of(p, *angle), MPFR_RNDN);
    }
    return typed == &untyped && *angle > M_PI ? real_of(p, -1) : cosine;
}

static exact_light spot_of(real_pool *p, const scene_record *typed, const fog_spot_light *spot) {
    exact_light light = light_of(p, typed, &spot->light);
    light.axis = exact_unit(p, triple(p, typed, &spot->direction));
    light.outer = cosine_of(p, typed, &spot->angle);
    light.inner = cosine_of(p, typed, &spot->inner_angle);
    return light;
}

static exact_layer_material material_of(real_pool *p, const scene_record *typed,
                                        const fog_layer_material *own) {
    return (exact_layer_material){triple(p, typed, &own->extinction),
                                  triple(p, typed, &own->albedo), triple(p, typed, &own->emission),
                                  own->phase, number(p, typed, &own->anisotropy)};
}

static exact_layer_material shared_material(real_pool *p, const scene_record *typed,
                                            const fog_scene *scene) {
    return (exact_layer_material){triple(p, typed, &scene->layer_extinction),
                                  triple(p, typed, &scene->layer_albedo),
                                  exact_triple_of(p, 0, 0, 0), FOG_PHASE_HENYEY_GREENSTEIN,
                                  number(p, typed, &scene->anisotropy)};
}

/* All but the lists. */
static exact_scene lighting_of(real_pool *p, const scene_record *typed, const fog_scene *scene) {
    return (exact_scene){
        .up = exact_unit(p, exact_vec3(p, scene->up)),
        .ambient = exact_rgb(p, scene->ambient),
        .sun_direction = exact_unit(p, triple(p, typed, &scene->sun.direction)),
        .sun_irradiance = triple(p, typed, &scene->sun.irradiance),
        .anisotropy = number(p, typed, &scene->anisotropy),
        .planet_radius = real_of(p, scene->planet_radius),
        .shadows = scene->shadows,
        .volume_shadows = scene->volume_shadows,
        .time = scene->time,
    };
}

exact_volume exact_volume_of(real_pool *p, const fog_volume *volume) {
    return volume_of(p, &untyped, volume);
}

exact_scene exact_scene_of(real_pool *p, const fog_scene *scene) {
    exact_volume *const volumes = real_allocate(p, scene->volume_count * sizeof *volumes);
    fog_exact_layer *const layers = real_allocate(p, scene->layer_count * sizeof *layers);
    exact_light *const lights =
        real_allocate(p, (scene->light_count + scene->spot_count) * sizeof *lights);
    exact_layer_material *const materials =
        real_allocate(p, scene->layer_count * sizeof *materials);
    exact_scene exact = lighting_of(p, &untyped, scene);
    exact.volumes = volumes;
    exact.layers = layers;
    exact.layer_materials = materials;
    exact.lights = lights;
    for (size_t i = 0; i < scene->volume_count; i++) {
        volumes[exact.volume_count++] = volume_of(p, &untyped, &scene->volumes[i]);
    }
    for (size_t i = 0; i < scene->layer_count; i++) {
        const fog_layer l = scene->layers[i];
        materials[i] = scene->layer_materials != NULL
                           ? material_of(p, &untyped, &scene->layer_materials[i])
                           : shared_material(p, &untyped, scene);
        layers[exact.layer_count++] =
            real_layer(p, (fog_layer_d){l.density, l.falloff, l.base, l.profile});
    }
    for (size_t i = 0; i < scene->light_count; i++) {
        lights[exact.light_count++] = light_of(p, &untyped, &scene->lights[i]);
    }
    for (size_t i = 0; i < scene->spot_count; i++) {
        lights[exact.light_count++] = spot_of(p, &untyped, &scene->spots[i]);
    }
    return exact;
}

static exact_volume typed_volume(real_pool *p, const scene_volume *item) {
    exact_volume volume = volume_of(p, &item->record, &item->volume);
    for (size_t i = 0; i < 3; i++) {
        volume.axes[i] = exact_rotate(p, volume.axes[i], triple(p, &item->record, &item->rotation));
    }
    if (item->has_fog_material) {
        volume.falloff = real_mul(p, volume.falloff, real_log(p, real_of(p, 2)));
    }
    return volume;
}

static exact_light typed_light(real_pool *p, const scene_light *item) {
    exact_light light = item->is_spot ? spot_of(p, &item->record, &item->spot)
                                      : light_of(p, &item->record, &item->spot.light);
    light.intensity = exact_scale(p, light.intensity, number(p, &item->record, &item->strength));
    return light;
}

real exact_typed(real_pool *p, const scene_record *record, const double *value) {
    return decimal(p, scene_decimal(record, value), *value);
}

exact_triple exact_typed_triple(real_pool *p, const scene_record *record, const double values[3]) {
    return (exact_triple){{exact_typed(p, record, values), exact_typed(p, record, values + 1),
                           exact_typed(p, record, values + 2)}};
}

exact_scene exact_typed_scene(real_pool *p, const io_scene *scene) {
    const scene_record *const top = &scene->record;
    exact_volume *const volumes = real_allocate(p, scene->volumes.count * sizeof *volumes);
    fog_exact_layer *const layers = real_allocate(p, (scene->layer_count + 1) * sizeof *layers);
    exact_light *const lights = real_allocate(p, scene->lights.count * sizeof *lights);
    exact_layer_material *const materials =
        real_allocate(p, (scene->layer_count + 1) * sizeof *materials);
    exact_scene exact = lighting_of(p, top, &scene->lighting);
    exact.up = exact_unit(p, exact_typed_triple(p, top, scene->up));
    exact.planet_radius = exact_typed(p, top, &scene->planet_radius);
    exact.ambient = exact_typed_triple(p, top, scene->color);
    exact.sun_irradiance =
        exact_scale(p, exact.sun_irradiance, number(p, top, &scene->sun_strength));
    exact.volumes = volumes;
    exact.layers = layers;
    exact.layer_materials = materials;
    exact.lights = lights;
    for (size_t i = 0; i < scene->volumes.count; i++) {
        volumes[exact.volume_count++] = typed_volume(p, scene->volumes.items[i]);
    }
    if (scene->law == FOG_LAW_EXP) {
        materials[0] = shared_material(p, top, &scene->lighting);
        layers[exact.layer_count++] = (fog_exact_layer){
            exact_typed(p, top, &scene->density), exact_typed(p, top, &scene->falloff),
            exact_typed(p, top, &scene->base), scene->profile};
    }
    for (size_t i = 0; i < scene->layer_count; i++) {
        const scene_layer *const item = scene->layer_items.items[i];
        materials[exact.layer_count] = material_of(p, &item->record, &item->material);
        layers[exact.layer_count++] = (fog_exact_layer){
            exact_typed(p, &item->record, &item->layer.density),
            exact_typed(p, &item->record, &item->layer.falloff),
            exact_typed(p, &item->record, &item->layer.base), item->layer.profile};
    }
    for (size_t i = 0; i < scene->lights.count; i++) {
        lights[exact.light_count++] = typed_light(p, scene->lights.items[i]);
    }
    return exact;
}
