/* What a planet changes in a scene's integral: heights, the sun's shadow, and where a ray is cut.
 */
#include "planet_scene.h"

#include <math.h>

static real root(real_pool *p, real a) {
    return real_unary(p, mpfr_sqrt, a);
}

static exact_triple from_centre(real_pool *p, const exact_scene *scene, exact_triple position) {
    return exact_along(p, position, scene->up, scene->planet_radius);
}

/* |position + radius up| - radius, as a quotient so that any radius needs no more bits. */
real exact_scene_height(real_pool *p, const exact_scene *scene, exact_triple position) {
    const real rise = exact_dot(p, scene->up, position), radius = scene->planet_radius;
    if (!exact_is_planet(scene)) {
        return rise;
    }
    const exact_triple outward = from_centre(p, scene, position);
    return real_div(p,
                    real_add(p, real_mul(p, real_add(p, radius, radius), rise),
                             exact_dot(p, position, position)),
                    real_add(p, root(p, exact_dot(p, outward, outward)), radius));
}

exact_triple exact_scene_vertical(real_pool *p, const exact_scene *scene, exact_triple position) {
    const exact_triple outward = from_centre(p, scene, position);
    return mpfr_regular_p(exact_dot(p, outward, outward)) ? exact_unit(p, outward) : scene->up;
}

/* radius^2 less that of the sphere at `level`, for a point at `height`. */
static real outside(real_pool *p, const exact_scene *scene, real height, real level) {
    const real radius = scene->planet_radius;
    return real_mul(p, real_sub(p, height, level),
                    real_add(p, real_add(p, radius, radius), real_add(p, height, level)));
}

exact_triple exact_planet_shadow(real_pool *p, const exact_scene *scene, exact_ray path,
                                 const exact_gauss *rule) {
    const real height = exact_scene_height(p, scene, path.origin);
    const real sunward = exact_dot(p, from_centre(p, scene, path.origin), path.direction);
    if (mpfr_sgn(sunward) < 0 &&
        mpfr_less_p(outside(p, scene, height, real_of(p, 0)), real_mul(p, sunward, sunward))) {
        return exact_triple_of(p, INFINITY, INFINITY, INFINITY);
    }
    const real slope = exact_dot(p, exact_scene_vertical(p, scene, path.origin), path.direction);
    const exact_planet_ray way = {scene->planet_radius, height, slope, path.from, path.to};
    exact_triple depth = exact_triple_of(p, 0, 0, 0);
    real_pool sums = real_open(rule->bits);
    for (size_t i = 0; scene->shadows && i < scene->layer_count; i++) {
        const real own = exact_planet_depth(&sums, rule, scene->layers[i], way);
        for (size_t c = 0; c < 3; c++) {
            const real tint = scene->layer_materials[i].extinction.at[c];
            depth.at[c] =
                mpfr_zero_p(tint) ? depth.at[c] : real_add(p, depth.at[c], real_mul(p, own, tint));
        }
    }
    real_close(&sums);
    return depth;
}

/* a t^2 + 2 b t + c */
typedef struct {
    real a, b, c;
} quadratic;

/* The first of its roots and its least point that lies between `from` and `to`, or else `to`. */
static real first_event(real_pool *p, quadratic q, real from, real to) {
    const real spread = root(p, real_sub(p, real_mul(p, q.b, q.b), real_mul(p, q.a, q.c)));
    const real sum = real_neg(p, real_add(p, q.b, real_binary(p, mpfr_copysign, spread, q.b)));
    const real events[] = {real_div(p, sum, q.a), real_div(p, q.c, sum),
                           real_neg(p, real_div(p, q.b, q.a))};
    for (size_t i = 0; i < 3; i++) {
        to = mpfr_greater_p(events[i], from) ? real_min(to, events[i]) : to;
    }
    return to;
}

/* Where the ray meets the sphere at a level, and the cylinder of that sphere's shadow. */
static real cut_at_level(real_pool *p, const exact_scene *scene, exact_ray ray, bool has_sun,
                         real level, real to) {
    const exact_triple origin = from_centre(p, scene, ray.origin), sun = scene->sun_direction;
    const quadratic sphere = {real_of(p, 1), exact_dot(p, origin, ray.direction),
                              outside(p, scene, exact_scene_height(p, scene, ray.origin), level)};
    to = first_event(p, sphere, ray.from, to);
    if (!has_sun) {
        return to;
    }
    const real sunward = exact_dot(p, origin, sun), cosine = exact_dot(p, ray.direction, sun);
    const exact_triple across = exact_cross(p, ray.direction, sun);
    const quadratic cylinder = {exact_dot(p, across, across),
                                real_sub(p, sphere.b, real_mul(p, sunward, cosine)),
                                real_sub(p, sphere.c, real_mul(p, sunward, sunward))};
    const quadratic terminator = {cosine, sunward, real_of(p, NAN)};
    return first_event(p, terminator, ray.from, first_event(p, cylinder, ray.from, to));
}

real exact_planet_next_cut(real_pool *p, const exact_scene *scene, exact_ray ray, bool has_sun) {
    real to = cut_at_level(p, scene, ray, has_sun, real_of(p, 0), ray.to);
    for (size_t i = 0; i < scene->layer_count; i++) {
        const fog_exact_layer layer = scene->layers[i];
        if (layer.profile != FOG_PROFILE_EXPONENTIAL) {
            to = cut_at_level(p, scene, ray, has_sun, layer.base, to);
        }
        if (layer.profile == FOG_PROFILE_RAMP) {
            const real full = real_sub(p, layer.base, real_div(p, real_of(p, 1), layer.falloff));
            to = cut_at_level(p, scene, ray, has_sun, full, to);
        }
    }
    return to;
}
