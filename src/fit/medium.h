/* The fog that an answer is compared with. */
#ifndef FOGMATH_FIT_MEDIUM_H
#define FOGMATH_FIT_MEDIUM_H

#include "engines/engine.h"
#include "scene/probe.h"
#include "scene/scene.h"

enum { CHECK_MAX_LAYERS = 16 };

/* `fade` and `layers` mean what they do in fog_combined_transmittance. With the exp law the fade
 * has no density of its own, and layers[0] is the main fog. */
typedef struct {
    fog_fade_d fade;
    fog_distance distance;
    size_t layer_count;
    fog_layer_d layers[CHECK_MAX_LAYERS];
    double planet_radius; /* see engine_is_planet */
} check_medium;

typedef struct {
    double height, slope, ray_length, view_depth;
} check_ray;

static inline check_ray check_probe_ray(const check_probe *probe) {
    return (check_ray){probe->height, probe->slope, probe->ray_length, probe->view_depth};
}

/* What the fog flags describe, whether or not they are complete. Fails on too many layers. */
bool check_medium_of_scene(check_medium *medium, const io_scene *scene, io_error *error);

/* Replaces the fade and the layers with an engine's. */
void check_medium_take(check_medium *medium, const engine_medium *source);

/* A phrase for a report: "the exact integral of exponential height fog". */
const char *check_medium_name(const check_medium *medium);

/* What follows that phrase: nothing for radial distance, or ", on view depth". */
const char *check_distance_words(fog_distance distance);

/* The length of a ray by one measure of distance. */
double check_ray_distance(check_ray ray, fog_distance distance);

/* Correctly rounded, from MPFR. */
double check_medium_exact(const check_medium *medium, check_ray ray);

/* The same from the library's double forms: within about 1e-15, or 1e-9 on a planet, and many times
 * faster. */
double check_medium_transmittance(const check_medium *medium, check_ray ray);

/* The medium and the ray as a `fogmath eval` line, whose result is within 1e-7 of the exact one. */
typedef struct {
    char text[2048];
} check_command;
check_command check_medium_command(const check_medium *medium, check_ray ray);

/* The same for a ray through a scene file. */
check_command check_scene_command(const io_scene *scene, fog_ray ray);

/* The fog flags alone, to a float's precision, each with a space before it. */
check_command check_medium_flags(const check_medium *medium);

#endif
