#include "include/wild_scenes.h"
#include "support/compiled.h"

#include "base/random.h"

#include <fogmath/scene.h>
#include <fogmath/volume.h>

/* A whole vector of the widest back end, and a tail. */
enum { RAYS = 19, MOST = 3, TEXELS = 3 * 4 * 5 };

const int32_t wild_kinds[WILD_KINDS] = {WILD_SUN,
                                        WILD_SUN | WILD_LAMPS | WILD_SPOTS,
                                        WILD_SUN | WILD_LAMPS | WILD_MATERIALS,
                                        WILD_VOLUMES,
                                        WILD_VOLUMES | WILD_EDGES | WILD_CARVING | WILD_TEXTURES,
                                        WILD_SHADOWS - 1,
                                        WILD_VOLUMES | WILD_SUN | WILD_SHADOWS,
                                        WILD_VOLUMES | WILD_LAMPS | WILD_SPOTS | WILD_SHADOWS};

typedef struct {
    check_random random;
    int32_t features;
    fog_scene scene;
    fog_volume volumes[MOST];
    fog_layer layers[MOST];
    fog_layer_material materials[MOST];
    fog_point_light lights[MOST];
    fog_spot_light spots[MOST];
    float texels[TEXELS];
} wild;

static float between(wild *w, double low, double high) {
    return (float)check_random_uniform(&w->random, low, high);
}

static float any_size(wild *w, double low, double high) {
    return (float)check_random_log(&w->random, low, high);
}

static bool chance(wild *w, double probability) {
    return check_random_chance(&w->random, probability);
}

static bool sometimes(wild *w, int32_t feature, double probability) {
    return (w->features & feature) != 0 && chance(w, probability);
}

static int32_t below(wild *w, uint64_t count) {
    return (int32_t)check_random_below(&w->random, count);
}

static fog_vec3 vec3(wild *w, double low, double high) {
    const float x = between(w, low, high), y = between(w, low, high);
    return (fog_vec3){x, y, between(w, low, high)};
}

static fog_rgb color(wild *w, double low, double high) {
    const fog_vec3 v = vec3(w, low, high);
    return (fog_rgb){v.x, v.y, v.z};
}

static fog_vec3 moved(fog_vec3 a, float factor, fog_vec3 b) {
    return (fog_vec3){a.x + factor * b.x, a.y + factor * b.y, a.z + factor * b.z};
}

static void make_layer(wild *w, fog_layer *layer, fog_layer_material *material) {
    layer->density = chance(w, 0.8) ? any_size(w, 0.001, 0.3) : any_size(w, 0.3, 20);
    layer->falloff = chance(w, 0.15) ? 0 : any_size(w, 0.01, 3);
    layer->falloff *= chance(w, 0.15) ? -1.0f : 1.0f;
    layer->base = between(w, -8, 4);
    layer->profile = below(w, 3);
    material->extinction = chance(w, 0.5) ? color(w, 0, 2) : color(w, 1, 1);
    material->albedo = color(w, 0, 1);
    material->emission = color(w, 0, chance(w, 0.3) ? 3 : 0);
    material->phase = below(w, 2);
    material->anisotropy = between(w, -0.9, 0.9);
}

static void make_light(wild *w, fog_point_light *light, double away) {
    light->position = vec3(w, -away, away);
    light->intensity = color(w, 0, any_size(w, 1, 100) * away * away);
    light->radius = chance(w, 0.3) ? 0 : any_size(w, 0.01, 2);
}

static void make_spot(wild *w, fog_spot_light *spot) {
    make_light(w, &spot->light, 6);
    spot->direction = moved(vec3(w, -3, 3), -1, spot->light.position);
    spot->angle = chance(w, 0.8) ? any_size(w, 0.02, 1.5) : between(w, 1.5, 3.1);
    spot->inner_angle = spot->angle * (chance(w, 0.4) ? 1 : between(w, 0, 1));
}

static void make_volume(wild *w, fog_volume *v) {
    const fog_vec3 center = vec3(w, -3, 3);
    fog_volume_defaults(v);
    fog_volume_place(v, center, vec3(w, 0, chance(w, 0.3) ? 0 : 6));
    const bool is_world = (w->features & WILD_SHADOWS) == 0 && chance(w, 0.05);
    v->shape = is_world ? FOG_SHAPE_WORLD : below(w, 4);
    v->size = chance(w, 0.2) ? vec3(w, 6, 6) : vec3(w, 1, 12);
    v->material.density = is_world || chance(w, 0.7) ? any_size(w, 0.03, 2) : any_size(w, 2, 200);
    if (v != w->volumes && sometimes(w, WILD_CARVING, 0.6)) {
        v->material.density = -w->volumes[0].material.density * between(w, 0.2, 1.1);
    }
    v->material.albedo = color(w, 0, 1);
    v->material.extinction = chance(w, 0.3) ? color(w, 0, 2) : color(w, 1, 1);
    v->material.emission = color(w, 0, !is_world && chance(w, 0.2) ? any_size(w, 1, 100) : 0);
    if (chance(w, 0.3)) {
        v->falloff = between(w, -1, 2);
        v->base = between(w, -2, 2);
        v->profile = below(w, 3);
    }
    v->soft_edge = sometimes(w, WILD_EDGES, 0.6) ? any_size(w, 0.02, 5) : 0;
    v->edge_fade = sometimes(w, WILD_EDGES, 0.4) ? any_size(w, 0.05, 100) : 0;
    if (sometimes(w, WILD_TEXTURES, 0.6)) {
        v->texture = (fog_texture){w->texels, 3, 4, 5};
        v->texture_repeats = !is_world && chance(w, 0.5);
        v->texture_scale = vec3(w, -2, 2);
        v->texture_offset = vec3(w, -1, 1);
    }
}

static void make_scene(wild *w) {
    fog_scene *scene = &w->scene;
    const bool has_volumes = (w->features & WILD_VOLUMES) != 0;
    const float least_texel = sometimes(w, WILD_CARVING, 0.3) ? -1 : 0;
    for (size_t i = 0; i < TEXELS; i++) {
        w->texels[i] = between(w, least_texel, 2);
    }
    for (size_t i = 0; i < MOST; i++) {
        make_layer(w, &w->layers[i], &w->materials[i]);
        make_light(w, &w->lights[i], any_size(w, 2, 300));
        make_spot(w, &w->spots[i]);
        make_volume(w, &w->volumes[i]);
    }
    fog_scene_defaults(scene);
    scene->volumes = w->volumes;
    scene->volume_count = has_volumes ? 1 + (size_t)below(w, MOST) : 0;
    scene->layers = w->layers;
    scene->layer_count = !has_volumes + (size_t)below(w, MOST);
    scene->layer_materials = sometimes(w, WILD_MATERIALS, 0.8) ? w->materials : NULL;
    scene->layer_extinction = w->materials[0].extinction;
    scene->layer_albedo = w->materials[0].albedo;
    scene->lights = w->lights;
    scene->light_count = sometimes(w, WILD_LAMPS, 0.7) ? 1 + (size_t)below(w, 2) : 0;
    scene->spots = w->spots;
    scene->spot_count = sometimes(w, WILD_SPOTS, 0.7) ? 1 + (size_t)below(w, 2) : 0;
    scene->up = chance(w, 0.3) ? vec3(w, -1, 1) : scene->up;
    scene->ambient = color(w, 0, chance(w, 0.3) ? 0 : any_size(w, 0.1, 100));
    scene->sun.direction = vec3(w, -1, 1);
    scene->sun.irradiance = color(w, 0, sometimes(w, WILD_SUN, 0.7) ? any_size(w, 1, 100) : 0);
    scene->anisotropy = between(w, -0.8, 0.98);
    scene->shadows = chance(w, 0.8);
    scene->volume_shadows = (w->features & WILD_SHADOWS) != 0;
    scene->start = chance(w, 0.2) ? between(w, 0, 5) : 0;
}

/* Turns a ray that meets the first volume until it nearly misses. */
static void graze(wild *w, fog_ray *ray) {
    const fog_vec3 turn = vec3(w, -20, 20);
    const int32_t halvings = 2 + below(w, 20);
    for (int32_t i = 1; i < halvings; i++) {
        fog_ray turned = *ray;
        turned.direction = moved(ray->direction, ldexpf(1, -i), turn);
        *ray = fog_volume_chord(w->volumes, turned).chord_length > 0 ? turned : *ray;
    }
}

static void make_rays(wild *w, fog_ray *rays) {
    const float away = any_size(w, 3, 100);
    const bool is_scattered = chance(w, 0.5);
    fog_vec3 origin = vec3(w, -away, away);
    for (size_t i = 0; i < RAYS; i++) {
        origin = is_scattered ? vec3(w, -away, away) : origin;
        fog_vec3 target = vec3(w, -4, 4);
        if (sometimes(w, WILD_LAMPS, 0.2)) {
            target = moved(w->lights[0].position, any_size(w, 0.002, 2), target);
        }
        target.y = chance(w, 0.05) ? origin.y : target.y;
        rays[i] = (fog_ray){origin, moved(target, -1, origin),
                            chance(w, 0.3) ? INFINITY : between(w, 0, 3 * away), 0};
        if (sometimes(w, WILD_VOLUMES, 0.2)) {
            graze(w, &rays[i]);
        }
    }
}

static double error_of(fog_rgb got, fog_rgb wanted) {
    const float a[3] = {got.r, got.g, got.b}, b[3] = {wanted.r, wanted.g, wanted.b};
    double worst = 0;
    for (size_t c = 0; c < 3; c++) {
        const double error = fabs((double)a[c] - b[c]) / fmax(b[c], 1);
        worst = isnan(error) ? INFINITY : fmax(error, worst);
    }
    return worst;
}

wild_result wild_compare(wild_tracer *trace, int32_t features, float tolerance, uint64_t first,
                         size_t count) {
    wild_result result = {0};
    size_t foggy = 0;
    for (uint64_t seed = first; seed < first + count; seed++) {
        wild w = {.random = {seed * 1000 + (uint64_t)features}, .features = features};
        fog_ray rays[RAYS];
        fog_segment got[RAYS], scalar[RAYS], wanted[RAYS];
        make_scene(&w);
        make_rays(&w, rays);
        w.scene.tolerance = tolerance;
        trace(got, &w.scene, rays, RAYS);
        fog_scene_segments(scalar, &w.scene, rays, RAYS);
        w.scene.tolerance = 1e-6f;
        fog_scene_segments(wanted, &w.scene, rays, RAYS);
        for (size_t i = 0; i < RAYS; i++) {
            const double error = fmax(error_of(got[i].transmittance, wanted[i].transmittance),
                                      error_of(got[i].in_scatter, wanted[i].in_scatter)) /
                                 tolerance;
            result.seed = error > result.worst ? seed : result.seed;
            result.worst = fmax(error, result.worst);
            if (wanted[i].transmittance.g > 0.01f && wanted[i].transmittance.g < 0.99f) {
                foggy++;
                result.on_lanes += error_of(got[i].transmittance, scalar[i].transmittance) +
                                       error_of(got[i].in_scatter, scalar[i].in_scatter) >
                                   0;
            }
        }
    }
    result.on_lanes /= (double)foggy;
    return result;
}
