/* Seeded scenes, and their exact fog, for the rows and the tests of volumes. */
#ifndef FOGMATH_VERIFY_ACCURACY_SCENES_H
#define FOGMATH_VERIFY_ACCURACY_SCENES_H

#include "accuracy/draw.h"
#include "exact/volume.h"

#include <fogmath/fogmath.h>

/* What a scene may hold, beyond solid volumes that carve and differ in extinction by channel. */
enum {
    SCENES_COLORS = 1,   /* albedo and emission that differ */
    SCENES_PROFILES = 2, /* height profiles and layers; then nothing carves unless SCENES_EDGES */
    SCENES_EDGES = 4,    /* soft edges, edge fade and textures */
    SCENES_LIGHTS = 8,   /* a sun and point lights */
    SCENES_ALL = 15,
    SCENES_LOOKS =
        16, /* layers' own materials, textures that repeat and drift, and with lights a spot */
    SCENES_SHADOWS = 32, /* those of volumes */
    SCENES_EVERYTHING = 63
};

enum { SCENES_MOST_VOLUMES = 4, SCENES_TEXTURE_SIDE = 3 };

/* `scene` points into the rest, so it cannot be copied. Its volumes are within 2 of the origin. */
typedef struct {
    fog_scene scene;
    fog_volume volumes[SCENES_MOST_VOLUMES];
    fog_layer layers[2];
    fog_layer_material materials[2];
    fog_point_light lights[2];
    fog_spot_light spots[1];
    float texels[SCENES_TEXTURE_SIDE * SCENES_TEXTURE_SIDE * SCENES_TEXTURE_SIDE];
} scenes_store;

/* An empty scene that points at the store's lists, and seeded texels. */
void scenes_open(scenes_store *store, check_random *random);

void scenes_make(scenes_store *store, uint64_t seed, int32_t features);

fog_vec3 scenes_vec3(check_random *random, double low, double high);
fog_rgb scenes_color(check_random *random, double low, double high);

/* Through the volumes, from inside or outside them, and sometimes level or infinite. */
fog_ray scenes_ray(check_random *random);

/* Transmittance and then in-scatter, each for red, green and blue. */
typedef struct {
    double at[6];
} scenes_result;

scenes_result scenes_result_of(fog_segment segment);

/* To about 8 digits, or NaN if the reference did not settle. */
scenes_result scenes_exact(const fog_scene *scene, fog_ray ray);

/* |got - exact| / max(|exact|, floor), where values past the largest float count as that. */
double scenes_error(double got, double exact, double floor);
double scenes_worst_error(scenes_result got, scenes_result exact, double floor);

/* These rows judge several outputs at once, so what they evaluate is already the error. */
double scenes_as_error(const double *input, double result, bool is_double);

#define SCENES_MEASURE(name, domain)                                                               \
    static bool measure_##name(double *results, const double *inputs, size_t count) {              \
        for (size_t i = 0; i < count; i++) {                                                       \
            real_pool pool = real_open(64);                                                        \
            results[i] = name(&pool, inputs + i * draw_width(&(domain)));                          \
            real_close(&pool);                                                                     \
        }                                                                                          \
        return true;                                                                               \
    }

#define SCENES_ROW(word, text, function, inputs, kind, bound, slow)                                \
    {                                                                                              \
        .name = (word), .quantity = (text), .domain = &(inputs), .variant = (kind),                \
        .unit = ACCURACY_RELATIVE, .bounds = {bound}, .error = scenes_as_error,                    \
        .evaluate = measure_##function, .slowness = (slow)                                         \
    }

static inline double scenes_double(real value) {
    return mpfr_get_d(value, MPFR_RNDN);
}

static inline fog_vec3 scenes_input_vec3(const double *in) {
    return (fog_vec3){(float)in[0], (float)in[1], (float)in[2]};
}

static inline void scenes_put_vec3(double *in, fog_vec3 v) {
    in[0] = v.x;
    in[1] = v.y;
    in[2] = v.z;
}

double scenes_triple_error(fog_vec3 got, exact_triple exact, double floor);

#endif
