/* A colonnade at night, with a lamp hung over each bay and a wet floor. */
#include "pillars.h"
#include "view.h"

#include <fogmath/scene.h>

enum { BAYS = 6 };
#define BAY 9.0
#define HALF_WIDTH 6.5
#define LAMP_HEIGHT 6.0

static const fog_layer layers[] = {{0.012f, 0.03f, 0.0f, FOG_PROFILE_EXPONENTIAL},
                                   {0.05f, 0.5f, 0.0f, FOG_PROFILE_EXPONENTIAL}};

static demo_hit hit_pillars(demo_vector from, demo_vector direction) {
    demo_hit nearest = {INFINITY, {0.0, 0.0, 0.0}};
    for (int32_t i = 0; i < 2 * BAYS + 2; i++) {
        const int32_t bay = i / 2;
        const demo_vector foot = {i % 2 == 0 ? HALF_WIDTH : -HALF_WIDTH, 0.0, -BAY * (bay - 0.5)};
        nearest = nearer_hit(nearest, hit_pillar(advance(from, -1.0, foot), direction));
    }
    return nearest;
}

/* The light that a lamp throws on a surface, through the mist. */
static fog_rgb lamp_light(const fog_spot_light *spot, demo_vector point, demo_vector normal) {
    const demo_vector offset = advance(widen(spot->light.position), -1.0, point),
                      way = unit(offset);
    const double distance = sqrt(dot(offset, offset)), outer = cos((double)spot->angle);
    const double share = fmin((way.y - outer) / (cos((double)spot->inner_angle) - outer), 1.0);
    const double facing = dot(way, normal);
    if (share <= 0.0 || facing <= 0.0 || hit_pillars(point, way).distance < distance) {
        return (fog_rgb){0};
    }
    const double through =
        fog_layers_transmittance(layers, 2, (float)point.y, (float)way.y, 0.0f, (float)distance);
    return add_light((fog_rgb){0},
                     share * share * (3.0 - 2.0 * share) * facing * through /
                         (M_PI * distance * distance),
                     spot->light.intensity);
}

static demo_surface cast(const fog_scene *scene, demo_vector from, demo_vector direction) {
    const demo_hit floor = {direction.y < 0.0 ? -from.y / direction.y : INFINITY, {0.0, 1.0, 0.0}};
    const demo_hit nearest = nearer_hit(floor, hit_pillars(from, direction));
    demo_surface seen = {.distance = nearest.distance};
    for (size_t i = 0; i < scene->spot_count; i += 2) {
        const fog_point_light lamp = scene->spots[i].light;
        const demo_vector local = advance(from, -1.0, widen(lamp.position));
        const demo_hit cord = hit_drum((drum){0.025, 0.3, 99.0}, local, direction);
        const demo_hit shade = hit_drum((drum){0.4, 0.05, 0.3}, local, direction);
        const demo_hit fitting = nearer_hit(cord, shade);
        if (fitting.distance < seen.distance) {
            seen.distance = fitting.distance;
            seen.color =
                add_light((fog_rgb){0}, fitting.normal.y < 0.0 ? 0.1 : 0.0, lamp.intensity);
        }
    }
    if (seen.distance < nearest.distance || isinf(seen.distance)) {
        return seen;
    }
    const demo_vector point =
        advance(advance(from, seen.distance, direction), 1e-6, nearest.normal);
    fog_rgb light = scene->ambient;
    for (size_t i = 0; i < scene->spot_count; i++) {
        light = add_light(light, 1.0, lamp_light(&scene->spots[i], point, nearest.normal));
    }
    const bool is_floor = nearest.distance == floor.distance;
    seen.color =
        tint(light, is_floor ? add_light((fog_rgb){0.03f, 0.03f, 0.03f}, 1.0, floor_albedo(point))
                             : (fog_rgb){0.7f, 0.62f, 0.5f});
    return is_floor ? surface_wetted(seen, direction, floor.normal) : seen;
}

/* Each lamp is two spots: a narrow beam, and the light that spills around it. */
demo_view view_of_lamps(void) {
    static fog_spot_light spots[2 * BAYS];
    for (size_t bay = 0; bay < BAYS; bay++) {
        const fog_vec3 place = {0.0f, LAMP_HEIGHT, (float)(-BAY * (double)bay)};
        const fog_vec3 down = {0.0f, -1.0f, 0.0f};
        spots[2 * bay] =
            (fog_spot_light){{place, {800.0f, 420.0f, 140.0f}, 0.3f}, down, 0.5f, 0.36f};
        spots[2 * bay + 1] =
            (fog_spot_light){{place, {45.0f, 21.0f, 6.0f}, 0.3f}, down, 1.75f, 1.0f};
    }
    demo_view made = {.title = "Lamps in mist",
                      .remark = "Spot lights, scattered once in two layers",
                      .eye = {3.4, 1.7, 11.0},
                      .ahead = {-0.22, 0.085, -1.0},
                      .fovy = 48.0,
                      .exposure = 1.0,
                      .cast = cast};
    fog_scene_defaults(&made.scene);
    made.scene.layers = layers;
    made.scene.layer_count = 2;
    made.scene.spots = spots;
    made.scene.spot_count = 2 * (size_t)BAYS;
    made.scene.ambient = (fog_rgb){0.003f, 0.014f, 0.045f};
    made.scene.anisotropy = 0.3f;
    made.scene.tolerance = 5e-3f;
    return made;
}
