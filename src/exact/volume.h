/* Volumes, lights and scenes in arbitrary precision. They mean what volume_types.h says, and share
 * no arithmetic with the header: every ray is integrated numerically, closed form or not. */
#ifndef FOGMATH_EXACT_VOLUME_H
#define FOGMATH_EXACT_VOLUME_H

#include "real.h"

#include <fogmath/volume_types.h>

/* x, y and z, or red, green and blue. */
typedef struct {
    real at[3];
} exact_triple;

exact_triple exact_triple_of(real_pool *p, double a, double b, double c);
exact_triple exact_vec3(real_pool *p, fog_vec3 v);
exact_triple exact_rgb(real_pool *p, fog_rgb color);
real exact_dot(real_pool *p, exact_triple a, exact_triple b);
exact_triple exact_cross(real_pool *p, exact_triple a, exact_triple b);
exact_triple exact_along(real_pool *p, exact_triple origin, exact_triple direction, real t);
exact_triple exact_scale(real_pool *p, exact_triple v, real factor);
exact_triple exact_minus(real_pool *p, exact_triple a, exact_triple b);
exact_triple exact_unit(real_pool *p, exact_triple v);

/* A vector turned about z, then x, then y, by angles in degrees. */
exact_triple exact_rotate(real_pool *p, exact_triple v, exact_triple degrees);

/* `direction` has unit length, and `to` may be infinite. */
typedef struct {
    exact_triple origin, direction;
    real from, to;
} exact_ray;

exact_ray exact_ray_of(real_pool *p, fog_ray ray, float start);

typedef struct {
    real density;
    exact_triple extinction, albedo, emission;
} exact_material;

typedef struct {
    const fog_volume *settings; /* for all that is not a real number */
    exact_triple axes[3], center, size;
    exact_material material;
    real falloff, base, soft_edge, edge_fade;
    exact_triple texture_scale, texture_offset;
} exact_volume;

exact_volume exact_volume_of(real_pool *p, const fog_volume *volume);

/* The ray in the volume's own space, with distances along it unchanged. */
exact_ray exact_volume_local_ray(real_pool *p, const exact_volume *volume, exact_ray ray);

exact_triple exact_shape_uvw(real_pool *p, const exact_volume *volume, exact_triple local);
real exact_shape_distance(real_pool *p, const exact_volume *volume, exact_triple local);

/* The local ray, shortened to the shape. A miss has `to` equal to `from`. */
exact_ray exact_shape_chord(real_pool *p, const exact_volume *volume, exact_ray local);

/* The point of a bounded shape that lies farthest along a direction, both in the world. */
exact_triple exact_shape_support(real_pool *p, const exact_volume *volume, exact_triple direction);

real exact_texture_sample(real_pool *p, fog_texture texture, exact_triple uvw);
real exact_henyey_greenstein(real_pool *p, real anisotropy, real cosine);

/* A lamp. The sun is one with no radius, whose position is its direction. */
typedef struct {
    exact_triple position, intensity;
    real radius;
    exact_triple axis; /* a spot's, of unit length */
    real outer, inner; /* the cosines of its angles; NULL if it is no spot */
} exact_light;

typedef struct {
    exact_triple extinction, albedo, emission;
    fog_phase phase;
    real anisotropy;
} exact_layer_material;

real exact_phase(real_pool *p, fog_phase phase, real anisotropy, real cosine);

/* `up` and `sun_direction` have unit length. */
typedef struct {
    const exact_volume *volumes;
    size_t volume_count;
    const fog_exact_layer *layers;
    const exact_layer_material *layer_materials; /* never NULL */
    size_t layer_count;
    const exact_light *lights; /* with the spots */
    size_t light_count;
    exact_triple up, ambient, sun_direction, sun_irradiance;
    real anisotropy, planet_radius;
    bool shadows, volume_shadows;
    float time;
} exact_scene;

exact_scene exact_scene_of(real_pool *p, const fog_scene *scene);

/* The material at a point inside a volume, given in the world and in the volume's own space. */
exact_material exact_volume_material(real_pool *p, const exact_scene *scene,
                                     const exact_volume *volume, exact_triple position,
                                     exact_triple local);

/* The fog at a point of a ray. `balance` is the extinction before it is clamped at 0. */
typedef struct {
    exact_triple balance, scattering, emission;
    bool is_carved;
    exact_triple *shares;  /* the scattering of each layer, and then of all the volumes */
    exact_triple *factors; /* of each volume's density: by height, by its edge and by its texture */
} exact_medium;

/* `chords` holds each volume's exact_shape_chord. Those that hold the distance `within` count. */
exact_medium exact_scene_medium(real_pool *p, const exact_scene *scene, exact_ray ray,
                                const exact_ray *chords, real within, real t);

/* The light that the fog at a point sends back along the ray per unit length, to 30 bits. */
exact_triple exact_scene_source(real_pool *p, const exact_scene *scene, exact_ray ray,
                                const exact_medium *medium, real t);

/* Whether some shadow has no closed form, so that each point of a ray costs an integral. */
bool exact_scene_has_slow_shadows(const exact_scene *scene);

typedef struct {
    exact_triple optical_depth, in_scatter;
} exact_segment;

/* Integrates a ray to `bits` bits, relative to each result. The pool needs at least that precision.
 * Returns false if the integrals did not settle. Time is in proportion to the number of lights. */
bool exact_scene_segment(real_pool *p, exact_segment *segment, const exact_scene *scene,
                         exact_ray ray, mpfr_prec_t bits);

/* As fog_segment_fade, given the optical depth of the law alone. */
exact_segment exact_segment_fade(real_pool *p, exact_segment segment, real law_depth,
                                 real max_opacity, exact_triple color);

#endif
