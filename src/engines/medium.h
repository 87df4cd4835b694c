/* Building and evaluating the media that engines' settings stand for. */
#ifndef FOGMATH_ENGINES_MEDIUM_H
#define FOGMATH_ENGINES_MEDIUM_H

#include <fogmath/types.h>
#include <math.h>

enum { ENGINE_MAX_LAYERS = 8 };

/* A medium or an empirical law on radial distance. `fade` and `layers` mean what they do in
 * fog_combined_transmittance. With the exp law fade.density is 0, and layers[0] is the main fog. */
typedef struct {
    fog_fade_d fade;
    fog_layer_d layers[ENGINE_MAX_LAYERS];
    size_t layer_count;
    /* Artistic controls with no fog flag. engine_medium_at folds them into the fields above. */
    double strength, curve;  /* the law's opacity becomes strength * opacity^curve */
    double cutoff;           /* no fog at all on longer rays */
    bool layers_from_camera; /* fade.start applies to the law alone */
    double density_scale;    /* the engine renders this multiple of the densities above */
    const char *words;       /* names it in a report: "uniform fog of extinction fog_density" */
    double planet_radius;    /* see engine_is_planet */
} engine_medium;

/* A medium that does not set its radius lies on flat ground. */
static inline bool engine_is_planet(double radius) {
    return radius > 0 && isfinite(radius);
}

/* fog_combined_transmittance_d on flat ground or, within 1e-9, on a planet. */
double engine_fog_transmittance(fog_fade_d fade, const fog_layer_d *layers, size_t count,
                                double radius, double height, double slope, double ray_length);

/* A capped or ramp layer with its base this high is uniform fog to any scene. */
#define ENGINE_OVERHEAD 1e5

static inline bool engine_law_has_end(fog_law law) {
    return law == FOG_LAW_LINEAR || law == FOG_LAW_SMOOTHSTEP;
}

engine_medium engine_medium_of_layer(fog_layer_d layer, const char *words);

/* The exp law becomes a uniform layer. Each law ignores the arguments that it has no use for. */
engine_medium engine_medium_of_law(fog_law law, double density, double start, double end,
                                   const char *words);

/* The one layer that an engine with a single layer should take: layers[0] for the exp law, and
 * uniform fog of the law's density, or as opaque half way along its range, for the others. */
fog_layer_d engine_medium_main_layer(const engine_medium *medium);

/* The same medium for rays of one length, with its artistic controls folded into the rest. */
engine_medium engine_medium_at(engine_medium medium, double ray_length);

double engine_medium_transmittance(const engine_medium *medium, double height, double slope,
                                   double ray_length);

/* The distance at which a level view falls to `contrast`. Infinite if it never does. */
double engine_medium_visibility(const engine_medium *medium, double height, double contrast);

/* The medium with its densities multiplied by `factor`; and in a unit `factor` times smaller. */
engine_medium engine_medium_thickened(engine_medium medium, double factor);
engine_medium engine_medium_rescaled(engine_medium medium, double factor);

/* The properties of `wanted` that `got` lacks, as a list such as "the start distance". */
enum { ENGINE_MOST_LOSSES = 8 };
size_t engine_medium_losses(const engine_medium *wanted, const engine_medium *got,
                            const char *losses[ENGINE_MOST_LOSSES]);

#endif
