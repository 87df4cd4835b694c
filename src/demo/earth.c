/* Earth's air and haze, in metres: a sunset over islands, and the same from orbit. */
#include "view.h"

#include <fogmath/planet.h>
#include <fogmath/scene.h>

#define RADIUS 6371000.0f

/* Air; haze; ozone, which only absorbs, and keeps the twilight blue; and mist on the water. */
static const fog_layer layers[] = {{1.35e-5f, 1.25e-4f, 0.0f, FOG_PROFILE_EXPONENTIAL},
                                   {5e-6f, 8.3e-4f, 0.0f, FOG_PROFILE_EXPONENTIAL},
                                   {2.6e-6f, 5e-5f, 0.0f, FOG_PROFILE_EXPONENTIAL},
                                   {1.2e-5f, 1.2e-2f, 0.0f, FOG_PROFILE_EXPONENTIAL}};
static const fog_layer_material materials[] = {
    {{0.43f, 1.0f, 2.45f}, {1.0f, 1.0f, 1.0f}, {0, 0, 0}, FOG_PHASE_RAYLEIGH, 0.0f},
    {{1.0f, 1.0f, 1.0f}, {0.9f, 0.9f, 0.9f}, {0, 0, 0}, FOG_PHASE_HENYEY_GREENSTEIN, 0.76f},
    {{1.3f, 1.5f, 0.05f}, {0.0f, 0.0f, 0.0f}, {0, 0, 0}, FOG_PHASE_RAYLEIGH, 0.0f},
    {{1.0f, 1.0f, 1.0f}, {1.0f, 1.0f, 1.0f}, {0, 0, 0}, FOG_PHASE_HENYEY_GREENSTEIN, 0.6f}};

/* Smooth noise from -1 to 1, with a new value at each whole x and y. */
static double noise(double x, double y) {
    double sum = 0.0;
    for (int32_t corner = 0; corner < 4; corner++) {
        const double i = floor(x) + (corner & 1), j = floor(y) + (corner >> 1);
        const double u = 1.0 - fabs(x - i), v = 1.0 - fabs(y - j);
        uint32_t hash = (uint32_t)(int64_t)i * 0x9e3779b1U + (uint32_t)(int64_t)j * 0x85ebca77U;
        hash = (hash ^ hash >> 15) * 0x2c1b3c6dU;
        hash = (hash ^ hash >> 12) * 0x297a2d39U;
        sum += u * u * (3.0 - 2.0 * u) * v * v * (3.0 - 2.0 * v) * (hash / 2147483648.0 - 1.0);
    }
    return sum;
}

/* A range of hills is an upright outline across the view. */
typedef struct {
    double z, middle, half_width, height;
} range;

static double hit_hills(demo_vector from, demo_vector direction) {
    static const range ranges[] = {{-2600, -1750, 1300, 330},     {-6000, 3900, 2600, 520},
                                   {-11000, -5500, 5000, 950},    {-21000, 11500, 7000, 1500},
                                   {-38000, -10000, 12000, 1900}, {-70000, 24000, 20000, 2300}};
    for (size_t i = 0; i < sizeof ranges / sizeof ranges[0]; i++) {
        const range hills = ranges[i];
        const double distance = (hills.z - from.z) / direction.z;
        const demo_vector point = advance(from, distance, direction);
        const double height = point.y + (point.x * point.x + point.z * point.z) / (2.0 * RADIUS);
        const double across = (point.x - hills.middle) / hills.half_width;
        if (distance > 0.0 && fabs(across) < 1.0 && height < 2.0 * hills.height) {
            double outline = 0.35;
            for (int32_t octave = 0; octave < 6; octave++) {
                outline += ldexp(
                    0.5 - 0.6 * fabs(noise(ldexp(2.0 * across, octave), 9.0 * (double)i + octave)),
                    -octave);
            }
            if (height < hills.height * outline * (1.0 - across * across)) {
                return distance;
            }
        }
    }
    return INFINITY;
}

/* The sun's disc, or the sea. */
static demo_surface cast_at_planet(const fog_scene *scene, demo_vector from,
                                   demo_vector direction) {
    const demo_vector outward = advance(from, RADIUS, (demo_vector){0.0, 1.0, 0.0});
    const double height = sqrt(dot(outward, outward)) - RADIUS;
    demo_surface seen = {.distance = fog_planet_ground_distance(
                             RADIUS, (float)height, (float)dot(unit(outward), direction))};
    const demo_vector sun = unit(widen(scene->sun.direction));
    if (isinf(seen.distance)) {
        const bool is_disc = dot(unit(direction), sun) > cos(0.012);
        seen.color = add_light(seen.color, is_disc ? 100.0 : 0.0, scene->sun.irradiance);
    }
    return seen;
}

static demo_surface cast_at_islands(const fog_scene *scene, demo_vector from,
                                    demo_vector direction) {
    const demo_surface sea = cast_at_planet(scene, from, direction);
    const double to_hills = hit_hills(from, direction);
    if (to_hills < sea.distance) {
        return (demo_surface){.distance = to_hills, .color = {0.001f, 0.0015f, 0.003f}};
    }
    if (isinf(sea.distance)) {
        return sea;
    }
    const demo_vector point = advance(from, sea.distance, direction);
    const double swell =
        noise(point.x / 40.0, point.z / 14.0) + noise(point.x / 11.0, point.z / 5.0);
    const double chop = noise(point.x / 9.0 + 50.0, point.z / 6.0);
    const double calm = fmin(-0.2 * direction.y, 0.014);
    const demo_vector normal = {point.x / RADIUS + 0.06 * chop, 1.0,
                                point.z / RADIUS + calm * swell};
    return surface_wetted(sea, direction, unit(normal));
}

/* Clouds are painted on the sea, in the light that reaches their tops. */
static demo_surface cast_at_clouds(const fog_scene *scene, demo_vector from,
                                   demo_vector direction) {
    demo_surface seen = cast_at_planet(scene, from, direction);
    if (isinf(seen.distance)) {
        return seen;
    }
    const demo_vector point = advance(from, seen.distance, direction);
    const demo_vector up = unit(advance(point, RADIUS, (demo_vector){0.0, 1.0, 0.0}));
    const float sun_slope = (float)dot(up, unit(widen(scene->sun.direction)));
    double cover = -0.05;
    for (int32_t octave = 0; octave < 6; octave++) {
        cover +=
            pow(0.6, octave) * noise(ldexp(point.x, octave) / 2e5, ldexp(point.z, octave) / 2e5);
    }
    float light[3];
    for (size_t c = 0; c < 3; c++) {
        fog_layer tinted[3];
        for (size_t i = 0; i < 3; i++) {
            const fog_rgb factors = materials[i].extinction;
            tinted[i] = layers[i];
            tinted[i].density *= c == 0 ? factors.r : c == 1 ? factors.g : factors.b;
        }
        light[c] = cover > 0.0 ? fog_planet_sunlight(tinted, 3, RADIUS, 4000.0f, sun_slope) : 0.0f;
    }
    seen.color = add_light(seen.color, 0.3 * fmin(cover, 1.0) * (sun_slope + 0.15),
                           tint(scene->sun.irradiance, (fog_rgb){light[0], light[1], light[2]}));
    return seen;
}

static demo_view over_earth(demo_view made, fog_vec3 sun, size_t layer_count) {
    fog_scene_defaults(&made.scene);
    made.scene.planet_radius = RADIUS;
    made.scene.layers = layers;
    made.scene.layer_materials = materials;
    made.scene.layer_count = layer_count;
    made.scene.ambient = (fog_rgb){0.0f, 0.0f, 0.0f};
    made.scene.sun = (fog_sun){sun, {15.0f, 15.0f, 15.0f}};
    made.scene.tolerance = 5e-3f;
    return made;
}

demo_view view_of_sunset(void) {
    const demo_view made = {.title = "Sunset on a planet",
                            .remark = "Air, haze, ozone and mist under a white sun",
                            .eye = {0.0, 120.0, 0.0},
                            .ahead = {0.0, 0.17, -1.0},
                            .fovy = 48.0,
                            .exposure = 4.5,
                            .cast = cast_at_islands};
    return over_earth(made, (fog_vec3){0.12f, 0.017f, -1.0f}, 4);
}

demo_view view_from_orbit(void) {
    const demo_view made = {.title = "From 400 km",
                            .remark = "The same air, at the edge of night",
                            .eye = {0.0, 4e5, 0.0},
                            .ahead = {0.0, -0.49, -1.0},
                            .fovy = 36.0,
                            .exposure = 2.0,
                            .cast = cast_at_clouds};
    return over_earth(made, (fog_vec3){1.0f, -0.045f, -0.55f}, 3);
}
