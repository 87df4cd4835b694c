#include "exact/typed_ray.h"

#include "exact/planet_scene.h"

#include <math.h>

/* Enough to add the smallest double to the largest, and lose neither. */
enum { SPAN_OF_DOUBLES = 2200, MOST_DOUBLINGS = 3 };

/* Spare bits for places far from the origin, and for rays that graze. */
enum { GEOMETRY_BITS = 256 };

typedef struct {
    exact_triple eye, up, offset; /* the offset from the eye to the target, if there is one */
    real eye_height, height, slope, ray_length;
} aim;

/* Flags for a height and a slope override a camera in the scene file. */
static bool aims_at_target(const io_scene *scene) {
    const bool by_slope = scene->given[SCENE_HEIGHT] || scene->given[SCENE_SLOPE];
    return scene->flagged[SCENE_TARGET] || (scene->given[SCENE_TARGET] && !by_slope);
}

static bool starts_at_eye(const io_scene *scene) {
    return aims_at_target(scene) || scene->flagged[SCENE_EYE] || !scene->given[SCENE_HEIGHT];
}

/* A length may go with a target, to stop short of it or to pass it. */
static bool ends_at_target(const io_scene *scene) {
    return scene->flagged[SCENE_TARGET] ? !scene->flagged[SCENE_LENGTH]
                                        : aims_at_target(scene) && !scene->given[SCENE_LENGTH];
}

static bool same_point(const double a[3], const double b[3]) {
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

static bool validate(const io_scene *scene, io_error *error) {
    const bool *flagged = scene->flagged;
    if ((flagged[SCENE_TARGET] && (flagged[SCENE_HEIGHT] || flagged[SCENE_SLOPE])) ||
        (flagged[SCENE_EYE] && flagged[SCENE_HEIGHT])) {
        return io_fail(error, "give the ray by --height and --slope, or by --eye and --target");
    }
    if (same_point(scene->up, (double[3]){0.0})) {
        return io_fail(error, "--up must not be zero");
    }
    if (ends_at_target(scene)) {
        return true;
    }
    if (aims_at_target(scene) && same_point(scene->eye, scene->target)) {
        return io_fail(error, "--eye and --target are the same point, so the ray has no direction");
    }
    return scene_require(scene, SCENE_LENGTH, "unless --target is given", error);
}

static real norm(real_pool *pool, exact_triple a) {
    return real_unary(pool, mpfr_sqrt, exact_dot(pool, a, a));
}

/* sqrt(1 - slope^2) */
static real level_part(real_pool *pool, real slope) {
    const real one = real_of(pool, 1.0);
    const real square = real_mul(pool, real_sub(pool, one, slope), real_add(pool, one, slope));
    return real_unary(pool, mpfr_sqrt, real_positive_part(pool, square));
}

/* On a planet, up is the vertical at the eye. */
static aim read_ray(real_pool *pool, const io_scene *scene, const exact_scene *fog) {
    const exact_triple eye = exact_typed_triple(pool, &scene->record, scene->eye);
    aim ray = {.eye = eye,
               .up = exact_scene_vertical(pool, fog, eye),
               .eye_height = exact_scene_height(pool, fog, eye),
               .slope = exact_typed(pool, &scene->record, &scene->slope),
               .ray_length = exact_typed(pool, &scene->record, &scene->length)};
    ray.height =
        starts_at_eye(scene) ? ray.eye_height : exact_typed(pool, &scene->record, &scene->height);
    if (aims_at_target(scene)) {
        const exact_triple target = exact_typed_triple(pool, &scene->record, scene->target);
        ray.offset = exact_minus(pool, target, ray.eye);
        ray.slope =
            real_clamp(pool, exact_dot(pool, exact_unit(pool, ray.offset), ray.up), -1.0, 1.0);
        ray.ray_length = ends_at_target(scene) ? norm(pool, ray.offset) : ray.ray_length;
    }
    /* The ray is its own view axis, so planar distance is radial distance. */
    if (scene->distance == FOG_DISTANCE_HORIZONTAL) {
        const real share = level_part(pool, ray.slope);
        ray.ray_length = mpfr_zero_p(share) ? share : real_mul(pool, ray.ray_length, share);
    }
    return ray;
}

static exact_triple heading(real_pool *pool, const io_scene *scene, aim ray) {
    if (aims_at_target(scene)) {
        return exact_unit(pool, ray.offset);
    }
    const bool z_is_up = mpfr_zero_p(ray.up.at[0]) && mpfr_zero_p(ray.up.at[1]);
    const exact_triple ahead = exact_triple_of(pool, 0, z_is_up, z_is_up - 1);
    const exact_triple level = exact_unit(
        pool, exact_along(pool, ahead, ray.up, real_neg(pool, exact_dot(pool, ahead, ray.up))));
    const exact_triple rise = exact_scale(pool, ray.up, ray.slope);
    return exact_along(pool, rise, level, level_part(pool, ray.slope));
}

/* The ray in the world, from --start on. */
static exact_ray locate(real_pool *pool, const io_scene *scene, const exact_scene *fog) {
    const aim ray = read_ray(pool, scene, fog);
    const real lift = real_sub(pool, ray.height, ray.eye_height);
    return (exact_ray){exact_along(pool, ray.eye, ray.up, lift), heading(pool, scene, ray),
                       real_positive_part(pool, exact_typed(pool, &scene->record, &scene->start)),
                       ray.ray_length};
}

/* The exp law is among the layers, and so has no density here. */
static fog_exact_fade read_law(real_pool *pool, const io_scene *scene) {
    const scene_record *const top = &scene->record;
    return (fog_exact_fade){
        scene->law == FOG_LAW_EXP ? real_of(pool, 0) : exact_typed(pool, top, &scene->density),
        exact_typed(pool, top, &scene->start), exact_typed(pool, top, &scene->end),
        exact_typed(pool, top, &scene->max_opacity), scene->law};
}

/* On a planet the layers are integrated to `bits`. */
static real grey_depth(real_pool *pool, const io_scene *scene, mpfr_prec_t bits) {
    const exact_scene fog = exact_typed_scene(pool, scene);
    const aim ray = read_ray(pool, scene, &fog);
    const fog_exact_fade law = read_law(pool, scene);
    const bool is_planet = exact_is_planet(&fog);
    mpfr_ptr optical_depth = real_new(pool);
    fog_exact_combined_optical_depth_mpfr(optical_depth, law, fog.layers,
                                          is_planet ? 0 : fog.layer_count, ray.height, ray.slope,
                                          ray.ray_length);
    if (!is_planet) {
        return optical_depth;
    }
    mpfr_ptr of_layers = real_with_precision(pool, bits);
    fog_exact_planet_optical_depth_mpfr(of_layers, fog.layers, fog.layer_count, fog.planet_radius,
                                        ray.height, ray.slope, law.start, ray.ray_length);
    return real_min(real_add(pool, optical_depth, of_layers),
                    real_neg(pool, real_log1p(pool, real_neg(pool, law.max_opacity))));
}

static bool agree(real a, real b, mpfr_prec_t bits) {
    real_pool pool = real_open(bits);
    const real gap = real_sub(&pool, a, b);
    const bool close = mpfr_equal_p(a, b) || (mpfr_regular_p(gap) && mpfr_regular_p(b) &&
                                              mpfr_get_exp(gap) < mpfr_get_exp(b) - bits);
    real_close(&pool);
    return close;
}

/* Decimals round on their way in, so the precision is doubled until the answer stands still. One
 * that never does is rounding error around an exact 0: a ray that just touches a ramp, or that ends
 * just where linear fog does. */
static real settled_depth(real_pool *pool, const io_scene *scene, int32_t digits) {
    const mpfr_prec_t bits = 4 * (mpfr_prec_t)digits + 32;
    *pool = real_open(bits + 4 * (mpfr_prec_t)scene->typed_length + SPAN_OF_DOUBLES);
    real optical_depth = grey_depth(pool, scene, bits + 48);
    for (int doubling = 0; doubling < MOST_DOUBLINGS; doubling++) {
        const real coarse = optical_depth;
        pool->precision *= 2;
        optical_depth = grey_depth(pool, scene, bits + 48);
        if (agree(coarse, optical_depth, bits + 32)) {
            return optical_depth;
        }
    }
    return real_of(pool, mpfr_cmp_ui(optical_depth, 1) < 0 ? 0.0 : INFINITY);
}

/* -ln of the mean transmittance, measured from the clearest channel so that nothing underflows. */
static real mean_depth(real_pool *p, exact_triple depths) {
    const real least = real_min(depths.at[0], real_min(depths.at[1], depths.at[2]));
    real lost = real_of(p, 0);
    for (size_t c = 0; c < 3 && !mpfr_inf_p(least); c++) {
        lost = real_add(p, lost, real_expm1(p, real_sub(p, least, depths.at[c])));
    }
    return real_sub(p, least, real_log1p(p, real_div(p, lost, real_of(p, 3))));
}

bool typed_ray_is_slow(const io_scene *scene) {
    real_pool pool = real_open(DBL_MANT_DIG);
    const exact_scene fog = exact_typed_scene(&pool, scene);
    const bool is_slow = exact_scene_has_slow_shadows(&fog);
    real_close(&pool);
    return is_slow;
}

static bool integrate(const io_scene *scene, int32_t digits, typed_ray_fog *result) {
    const bool is_slow = typed_ray_is_slow(scene);
    const mpfr_prec_t bits = (10 * (mpfr_prec_t)digits) / 3 + (is_slow ? 4 : 32);
    real_pool *const p = &result->pool;
    *p = real_open(2 * bits + (is_slow ? 0 : GEOMETRY_BITS));
    const exact_scene fog = exact_typed_scene(p, scene);
    const exact_ray ray = locate(p, scene, &fog);
    fog_exact_fade law = read_law(p, scene);
    const real zero = real_of(p, 0), max_opacity = law.max_opacity;
    law.max_opacity = real_of(p, 1);
    mpfr_ptr law_depth = real_new(p);
    fog_exact_combined_optical_depth_mpfr(law_depth, law, NULL, 0, zero, zero, ray.to);
    exact_segment segment;
    const bool settled = exact_scene_segment(p, &segment, &fog, ray, bits);
    segment = exact_segment_fade(p, segment, law_depth, max_opacity, fog.ambient);
    const real *const depth = segment.optical_depth.at;
    for (size_t c = 0; c < 3; c++) {
        result->transmittance_rgb.at[c] = real_exp(p, real_neg(p, depth[c]));
    }
    result->optical_depth = mean_depth(p, segment.optical_depth);
    result->in_scatter = segment.in_scatter;
    result->is_grey = mpfr_equal_p(depth[0], depth[1]) && mpfr_equal_p(depth[0], depth[2]);
    return settled;
}

bool typed_ray_evaluate(const io_scene *scene, int32_t digits, bool in_color, typed_ray_fog *result,
                        io_error *error) {
    real_pool *const p = &result->pool;
    *result = (typed_ray_fog){0};
    scene_fog complete;
    if (!scene_get_fog(scene, &complete, error) || !validate(scene, error)) {
        return false;
    }
    if (!in_color) {
        result->optical_depth = settled_depth(p, scene, digits);
    } else if (!integrate(scene, digits, result)) {
        return io_fail(error, "the integral along this ray did not settle; ask for fewer --digits");
    }
    result->optical_depth = real_abs(p, result->optical_depth); /* no negative zero */
    result->transmittance = real_exp(p, real_neg(p, result->optical_depth));
    result->opacity = real_abs(p, real_expm1(p, real_neg(p, result->optical_depth)));
    return true;
}
