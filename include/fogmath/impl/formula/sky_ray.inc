/* A ray through a planet's layers, and where it is cut so that nothing can hide from quadrature:
 * between cuts each density only rises or falls, and the sun is either up or down. */

/* At the origin, which is `along` past the ray's lowest point and `sunward` of the terminator's
 * plane. `ahead` and `behind` are 1 -+ the cosine between the ray and the way to the sun. */
typedef struct {
    fog_real planet_radius, height, along, sunward, ahead, behind;
} FOG_FN(sky_ray);

FOG_INLINE fog_real FOG_FN(sky_height)(const FOG_FN(sky_ray) *ray, const fog_real t) {
    const fog_real radius = fog_max(ray->planet_radius + ray->height, FOG_LIT(1e-17));
    return ray->height + FOG_FN(planet_rise)(radius, ray->along, t);
}

/* The next cut is the first of all candidates that lies after t. */
FOG_INLINE fog_real FOG_FN(sky_sooner)(const fog_real end, const fog_real t, const fog_mask counts,
                                       const fog_real cut) {
    return fog_select(fog_and(counts, fog_less(t, cut)), fog_min(cut, end), end);
}

/* The roots of a t^2 + 2 b t + c, neither of which cancels. They are -1 if there are none. */
typedef struct {
    fog_real one, other;
} FOG_FN(sky_roots);

FOG_INLINE FOG_FN(sky_roots)
    FOG_FN(sky_solve)(const fog_real a, const fog_real b, const fog_real c) {
    const fog_real discriminant = b * b - a * c;
    const fog_mask are_real = fog_less(FOG_LIT(0.0), discriminant);
    const fog_real root = fog_sqrt(fog_abs(discriminant));
    const fog_real q = fog_select(fog_less(b, FOG_LIT(0.0)), root - b, -root - b);
    const FOG_FN(sky_roots) roots = {fog_select(are_real, c / q, FOG_LIT(-1.0)),
                                     fog_select(are_real, q / a, FOG_LIT(-1.0))};
    return roots;
}

/* Where the ray passes a height. */
FOG_INLINE FOG_FN(sky_roots)
    FOG_FN(sky_crossings)(const FOG_FN(sky_ray) *ray, const fog_real level) {
    const fog_real across = fog_mul_add(FOG_LIT(2.0), ray->planet_radius, ray->height + level);
    return FOG_FN(sky_solve)(FOG_LIT(1.0), ray->along, (ray->height - level) * across);
}

FOG_INLINE fog_real FOG_FN(sky_cut_at_height)(const FOG_FN(sky_ray) *ray, const fog_real end,
                                              const fog_real t, const fog_mask counts,
                                              const fog_real level) {
    const FOG_FN(sky_roots) roots = FOG_FN(sky_crossings)(ray, level);
    return FOG_FN(sky_sooner)(FOG_FN(sky_sooner)(end, t, counts, roots.one), t, counts,
                              roots.other);
}

/* The stretch of a ray that lies in the planet's shadow, which is half of a cylinder. It is empty
 * if `dawn` is not after `dusk`. Sunlight is dimmest where the ray is closest to the axis. At t,
 *
 *     distance from the axis^2 - planet_radius^2 = clearance + 2 leaving t + sine^2 t^2 */
typedef struct {
    fog_real dusk, dawn, dimmest, clearance, leaving;
} FOG_FN(sky_night);

FOG_INLINE FOG_FN(sky_night) FOG_FN(sky_find_night)(const FOG_FN(sky_ray) *ray) {
    const fog_real zero = FOG_LIT(0.0);
    const fog_real none = FOG_LIT(-1.0);
    const fog_real cosine = FOG_LIT(0.5) * (ray->behind - ray->ahead);
    const fog_real sine_squared = fog_max(ray->ahead * ray->behind, FOG_LIT(1e-20));
    const fog_real leaving = ray->along - ray->sunward * cosine;
    const fog_real clearance =
        ray->height * fog_mul_add(FOG_LIT(2.0), ray->planet_radius, ray->height) -
        ray->sunward * ray->sunward;
    const FOG_FN(sky_roots) walls = FOG_FN(sky_solve)(sine_squared, leaving, clearance);
    const fog_real terminator = -ray->sunward / fog_max(fog_abs(cosine), FOG_LIT(1e-20));
    const fog_mask heads_away = fog_less(cosine, zero);
    const fog_real closest = -leaving / sine_squared;
    const FOG_FN(sky_night) night = {
        fog_max(fog_min(walls.one, walls.other), fog_select(heads_away, -terminator, none)),
        fog_min(fog_max(walls.one, walls.other),
                fog_select(heads_away, FOG_FN(planet_far)(), terminator)),
        fog_select(fog_less(fog_mul_add(cosine, closest, ray->sunward), zero), closest, none),
        clearance, leaving};
    return night;
}

FOG_INLINE fog_real FOG_FN(sky_cut_at_night)(const FOG_FN(sky_night) night, const fog_real end,
                                             const fog_real t) {
    const fog_mask has_night = fog_less(night.dusk, night.dawn);
    const fog_real next = FOG_FN(sky_sooner)(FOG_FN(sky_sooner)(end, t, has_night, night.dusk), t,
                                             has_night, night.dawn);
    return FOG_FN(sky_sooner)(next, t, fog_less_equal(night.dawn, night.dusk), night.dimmest);
}

/* Where the ray passes a height, and where the way to the sun grazes it. */
FOG_INLINE fog_real FOG_FN(sky_cut_at_corner)(const FOG_FN(sky_ray) *ray,
                                              const FOG_FN(sky_night) night, const fog_real end,
                                              const fog_real t, const fog_real level) {
    const fog_real cosine = FOG_LIT(0.5) * (ray->behind - ray->ahead);
    const fog_real widening = level * fog_mul_add(FOG_LIT(2.0), ray->planet_radius, level);
    const FOG_FN(sky_roots) walls =
        FOG_FN(sky_solve)(ray->ahead * ray->behind, night.leaving, night.clearance - widening);
    fog_real next = FOG_FN(sky_cut_at_height)(ray, end, t, fog_less(t, end), level);
    next = FOG_FN(sky_sooner)(next, t, fog_less(cosine * walls.one, -ray->sunward), walls.one);
    return FOG_FN(sky_sooner)(next, t, fog_less(cosine * walls.other, -ray->sunward), walls.other);
}

/* Of a panel that starts at t. */
FOG_INLINE fog_mask FOG_FN(sky_is_lit)(const FOG_FN(sky_night) night, const fog_real t) {
    return fog_or(fog_less(t, night.dusk), fog_less_equal(night.dawn, t));
}

/* The way to the sun from the point at t, with gaps below the ground in place of a layer's base.
 * From the night side it first falls to its distance from the shadow's axis. */
FOG_INLINE FOG_FN(planet_legs)
    FOG_FN(sky_sun_legs)(const FOG_FN(sky_ray) *ray, const FOG_FN(sky_night) night,
                         const fog_real t, const fog_real height) {
    const fog_real ground = ray->planet_radius;
    const fog_real sunward =
        fog_mul_add(FOG_LIT(0.5) * (ray->behind - ray->ahead), t, ray->sunward);
    const fog_real clearance = fog_mul_add(
        fog_mul_add(ray->ahead * ray->behind, t, FOG_LIT(2.0) * night.leaving), t, night.clearance);
    const fog_real from_axis = fog_sqrt(fog_abs(fog_mul_add(ground, ground, clearance)));
    const fog_mask falls = fog_less(sunward, FOG_LIT(0.0));
    const fog_real lowest = fog_select(falls, clearance / (from_axis + ground), height);
    const fog_real radius = fog_max(ground + lowest, FOG_LIT(1e-17));
    const fog_real along = fog_max(sunward, FOG_LIT(0.0));
    const FOG_FN(planet_legs) legs = {{-lowest, radius, along, FOG_FN(planet_far)()},
                                      {-lowest, radius, along, along - sunward}};
    return legs;
}
