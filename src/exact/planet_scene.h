/* A scene on a planet, whose centre is planet_radius below the origin. */
#ifndef FOGMATH_EXACT_PLANET_SCENE_H
#define FOGMATH_EXACT_PLANET_SCENE_H

#include "planet.h"
#include "volume.h"

static inline bool exact_is_planet(const exact_scene *scene) {
    return mpfr_number_p(scene->planet_radius);
}

/* A point's height, and the unit vector that is up there. Both hold for flat ground too. */
real exact_scene_height(real_pool *p, const exact_scene *scene, exact_triple position);
exact_triple exact_scene_vertical(real_pool *p, const exact_scene *scene, exact_triple position);

/* The optical depth of the way to the sun, which is infinite in the planet's own shadow. */
exact_triple exact_planet_shadow(real_pool *p, const exact_scene *scene, exact_ray path,
                                 const exact_gauss *rule);

/* The first place after ray.from at which a density or a shadow has an edge, a corner or a peak; or
 * else ray.to. */
real exact_planet_next_cut(real_pool *p, const exact_scene *scene, exact_ray ray, bool has_sun);

#endif
