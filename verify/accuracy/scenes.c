#include "accuracy/scenes.h"

static float uniform(check_random *random, double low, double high) {
    return (float)check_random_uniform(random, low, high);
}

static float spread(check_random *random, double low, double high) {
    return (float)check_random_log(random, low, high);
}

static bool sometimes(check_random *random, int32_t features, int32_t feature, double chance) {
    return check_random_chance(random, chance) && (features & feature) != 0;
}

fog_vec3 scenes_vec3(check_random *random, double low, double high) {
    const float x = uniform(random, low, high);
    const float y = uniform(random, low, high);
    return (fog_vec3){x, y, uniform(random, low, high)};
}

fog_rgb scenes_color(check_random *random, double low, double high) {
    const fog_vec3 v = scenes_vec3(random, low, high);
    return (fog_rgb){v.x, v.y, v.z};
}

static fog_layer layer(check_random *random) {
    fog_layer l = {.profile = (fog_profile)check_random_below(random, 3)};
    l.density = spread(random, 1e-3, 2);
    l.falloff = spread(random, 0.02, 5);
    l.falloff *= check_random_chance(random, 0.15) ? -1.0f : 1.0f;
    l.base = uniform(random, -2, 2);
    return l;
}

static void make_volume(fog_volume *v, check_random *random, const float *texels,
                        int32_t features) {
    const bool may_carve = (features & (SCENES_PROFILES | SCENES_EDGES)) != SCENES_PROFILES;
    const fog_vec3 center = scenes_vec3(random, -1, 1);
    fog_volume_defaults(v);
    fog_volume_place(v, center, scenes_vec3(random, -3, 3));
    v->shape = (fog_shape)(check_random_below(random, 9) / 2);
    v->size = scenes_vec3(random, 2, 7);
    v->material.density = spread(random, 0.01, check_random_chance(random, 0.1) ? 300 : 2);
    v->material.density *= check_random_chance(random, 0.25) && may_carve ? -1.0f : 1.0f;
    if (check_random_chance(random, 0.3)) {
        v->material.extinction = scenes_color(random, 0.2, 2);
    }
    if (sometimes(random, features, SCENES_COLORS, 0.8)) {
        v->material.albedo = scenes_color(random, 0, 1);
        v->material.emission = scenes_color(random, 0, check_random_chance(random, 0.5) ? 0 : 10);
    }
    if (sometimes(random, features, SCENES_PROFILES, 0.5)) {
        const fog_layer profile = layer(random);
        v->profile = profile.profile;
        v->falloff = profile.falloff;
        v->base = profile.base;
    }
    v->soft_edge = sometimes(random, features, SCENES_EDGES, 0.6) ? spread(random, 0.003, 3) : 0;
    v->edge_fade = sometimes(random, features, SCENES_EDGES, 0.1) ? spread(random, 0.1, 3) : 0;
    if (sometimes(random, features, SCENES_EDGES, 0.15)) {
        v->texture =
            (fog_texture){texels, SCENES_TEXTURE_SIDE, SCENES_TEXTURE_SIDE, SCENES_TEXTURE_SIDE};
    }
}

static void make_lights(scenes_store *store, check_random *random) {
    fog_scene *scene = &store->scene;
    scene->anisotropy = uniform(random, -0.5, 0.95);
    scene->shadows = check_random_chance(random, 0.8);
    scene->sun.direction = scenes_vec3(random, -1, 1);
    scene->sun.direction.y = spread(random, 1e-3, 2);
    scene->sun.irradiance = scenes_color(random, 0, check_random_chance(random, 0.7) ? 30 : 0);
    scene->light_count = check_random_below(random, 3);
    for (size_t i = 0; i < scene->light_count; i++) {
        store->lights[i].position = scenes_vec3(random, -1.5, 1.5);
        store->lights[i].intensity = scenes_color(random, 0, 50);
        store->lights[i].radius = check_random_chance(random, 0.5) ? 0 : spread(random, 1e-3, 1);
    }
}

static void make_looks(scenes_store *store, check_random *random, int32_t features) {
    for (size_t i = 0; i < 2; i++) {
        fog_layer_material *const m = &store->materials[i];
        m->extinction = scenes_color(random, 0.2, 2);
        m->albedo = scenes_color(random, 0, 1);
        m->emission = scenes_color(random, 0, check_random_chance(random, 0.5) ? 0 : 2);
        m->phase = (fog_phase)check_random_below(random, 2);
        m->anisotropy = uniform(random, -0.5, 0.95);
    }
    for (size_t i = 0; i < store->scene.volume_count; i++) {
        fog_volume *const v = &store->volumes[i];
        v->texture_repeats = check_random_chance(random, 0.5) && v->shape != FOG_SHAPE_WORLD;
        v->texture_scale = scenes_vec3(random, -3, 3);
        v->texture_offset = scenes_vec3(random, -1, 1);
    }
    fog_spot_light *const spot = store->spots;
    spot->light.position = scenes_vec3(random, -1.5, 1.5);
    spot->light.intensity = scenes_color(random, 0, 50);
    spot->light.radius = spread(random, 1e-3, 1);
    spot->direction = scenes_vec3(random, -1, 1);
    spot->angle = uniform(random, 0.1, 3);
    spot->inner_angle = spot->angle * fminf(uniform(random, 0, 1.5), 1);
    store->scene.spot_count = (features & SCENES_LIGHTS) != 0;
    store->scene.layer_materials = check_random_chance(random, 0.7) ? store->materials : NULL;
}

void scenes_open(scenes_store *store, check_random *random) {
    fog_scene *scene = &store->scene;
    fog_scene_defaults(scene);
    scene->volumes = store->volumes;
    scene->layers = store->layers;
    scene->lights = store->lights;
    scene->spots = store->spots;
    for (size_t i = 0; i < sizeof store->texels / sizeof store->texels[0]; i++) {
        store->texels[i] = uniform(random, -0.3, 1.5);
    }
}

void scenes_make(scenes_store *store, uint64_t seed, int32_t features) {
    check_random random = {seed};
    fog_scene *scene = &store->scene;
    scenes_open(store, &random);
    scene->volume_count = 1 + check_random_below(&random, SCENES_MOST_VOLUMES);
    for (size_t i = 0; i < scene->volume_count; i++) {
        make_volume(&store->volumes[i], &random, store->texels, features);
    }
    scene->layer_count = (features & SCENES_PROFILES) != 0 ? check_random_below(&random, 3) : 0;
    for (size_t i = 0; i < scene->layer_count; i++) {
        store->layers[i] = layer(&random);
    }
    if (sometimes(&random, features, SCENES_COLORS, 0.5)) {
        scene->layer_albedo = scenes_color(&random, 0, 1);
        scene->layer_extinction = scenes_color(&random, 0.2, 2);
    }
    scene->ambient = scenes_color(&random, 0, 2);
    scene->up = check_random_chance(&random, 0.7) ? scene->up : scenes_vec3(&random, -1, 1);
    scene->start = check_random_chance(&random, 0.8) ? 0 : uniform(&random, 0, 3);
    if ((features & SCENES_LIGHTS) != 0) {
        make_lights(store, &random);
    }
    if ((features & SCENES_LOOKS) != 0) {
        make_looks(store, &random, features);
    }
    scene->volume_shadows = (features & SCENES_SHADOWS) != 0;
}

fog_ray scenes_ray(check_random *random) {
    const double reach = check_random_chance(random, 0.3) ? 1.5 : 6;
    const fog_vec3 origin = scenes_vec3(random, -reach, reach), aim = scenes_vec3(random, -1, 1);
    const float rise = check_random_chance(random, 0.1) ? 0 : aim.y - origin.y;
    const float length = check_random_chance(random, 0.25) ? INFINITY : spread(random, 3, 40);
    const float norm = hypotf(rise, hypotf(aim.x - origin.x, aim.z - origin.z));
    return (fog_ray){origin,
                     {(aim.x - origin.x) / norm, rise / norm, (aim.z - origin.z) / norm},
                     length,
                     length};
}

scenes_result scenes_result_of(fog_segment s) {
    return (scenes_result){{s.transmittance.r, s.transmittance.g, s.transmittance.b, s.in_scatter.r,
                            s.in_scatter.g, s.in_scatter.b}};
}

scenes_result scenes_exact(const fog_scene *scene, fog_ray ray) {
    real_pool p = real_open(64);
    const exact_scene exact = exact_scene_of(&p, scene);
    exact_segment segment;
    const bool settled =
        exact_scene_segment(&p, &segment, &exact, exact_ray_of(&p, ray, scene->start), 24);
    scenes_result result;
    for (size_t c = 0; c < 3; c++) {
        result.at[c] = settled ? exp(-scenes_double(segment.optical_depth.at[c])) : NAN;
        result.at[3 + c] = settled ? scenes_double(segment.in_scatter.at[c]) : NAN;
    }
    real_close(&p);
    return result;
}

double scenes_error(double got, double exact, double floor) {
    if (isnan(got) || isnan(exact)) {
        return INFINITY;
    }
    const double limited = fmin(exact, FLT_MAX);
    return fabs(fmin(got, FLT_MAX) - limited) / fmax(fabs(limited), floor);
}

double scenes_worst_error(scenes_result got, scenes_result exact, double floor) {
    double worst = 0;
    for (size_t i = 0; i < 6; i++) {
        worst = fmax(worst, scenes_error(got.at[i], exact.at[i], floor));
    }
    return worst;
}

double scenes_triple_error(fog_vec3 got, exact_triple exact, double floor) {
    return fmax(scenes_error(got.x, scenes_double(exact.at[0]), floor),
                fmax(scenes_error(got.y, scenes_double(exact.at[1]), floor),
                     scenes_error(got.z, scenes_double(exact.at[2]), floor)));
}

double scenes_as_error(const double *input, double result, bool is_double) {
    (void)input;
    (void)is_double;
    return result;
}
