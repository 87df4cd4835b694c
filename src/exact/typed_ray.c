#include "exact/typed_ray.h"

#include <math.h>
#include <string.h>

/* Enough to add the smallest double to the largest, and lose neither. */
enum { SPAN_OF_DOUBLES = 2200, MOST_DOUBLINGS = 3 };

typedef struct {
    exact_triple eye, up, offset; /* the offset from the eye to the target, if there is one */
    real height, slope, ray_length;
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

bool typed_ray_validate(const io_scene *scene, io_error *error) {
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

static real decimal(real_pool *pool, const char *text) {
    mpfr_ptr number = real_new(pool);
    mpfr_strtofr(number, text != NULL ? text : "0", NULL, 0, MPFR_RNDN);
    return number;
}

static exact_triple decimal_vector(real_pool *pool, const char *text) {
    const char *second = strchr(text, ',') + 1;
    const char *third = strchr(second, ',') + 1;
    return (exact_triple){{decimal(pool, text), decimal(pool, second), decimal(pool, third)}};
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

static aim read_ray(real_pool *pool, const io_scene *scene) {
    aim ray = {.eye = decimal_vector(pool, scene->typed[SCENE_EYE]),
               .up = exact_unit(pool, decimal_vector(pool, scene->typed[SCENE_UP])),
               .slope = decimal(pool, scene->typed[SCENE_SLOPE]),
               .ray_length = decimal(pool, scene->typed[SCENE_LENGTH])};
    ray.height = starts_at_eye(scene) ? exact_dot(pool, ray.eye, ray.up)
                                      : decimal(pool, scene->typed[SCENE_HEIGHT]);
    if (aims_at_target(scene)) {
        const exact_triple target = decimal_vector(pool, scene->typed[SCENE_TARGET]);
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
    const bool z_is_up = scene->up[0] == 0.0 && scene->up[1] == 0.0;
    const exact_triple ahead = decimal_vector(pool, z_is_up ? "0,1,0" : "0,0,-1");
    const exact_triple level = exact_unit(
        pool, exact_along(pool, ahead, ray.up, real_neg(pool, exact_dot(pool, ahead, ray.up))));
    const exact_triple rise = exact_along(pool, decimal_vector(pool, "0,0,0"), ray.up, ray.slope);
    return exact_along(pool, rise, level, level_part(pool, ray.slope));
}

exact_ray typed_ray_locate(real_pool *pool, const io_scene *scene, exact_triple *up) {
    const aim ray = read_ray(pool, scene);
    const real lift = real_sub(pool, ray.height, exact_dot(pool, ray.eye, ray.up));
    *up = ray.up;
    return (exact_ray){exact_along(pool, ray.eye, ray.up, lift), heading(pool, scene, ray),
                       real_positive_part(pool, decimal(pool, scene->typed[SCENE_START])),
                       ray.ray_length};
}

static void initialize(typed_ray_fog *result, mpfr_prec_t precision) {
    mpfr_inits2(precision, result->optical_depth, result->transmittance, result->opacity,
                (mpfr_ptr)NULL);
}

static void derive_from_optical_depth(typed_ray_fog *result) {
    mpfr_abs(result->optical_depth, result->optical_depth, MPFR_RNDN); /* no negative zero */
    fog_exact_transmittance_mpfr(result->transmittance, result->optical_depth);
    fog_exact_opacity_mpfr(result->opacity, result->optical_depth);
}

fog_exact_fade typed_ray_read_fog(real_pool *pool, const io_scene *scene, const scene_fog *fog,
                                  fog_exact_layer *layers) {
    const char *const *typed = scene->typed;
    const scene_typed_layer main_layer = {typed[SCENE_DENSITY], typed[SCENE_FALLOFF],
                                          typed[SCENE_BASE]};
    const size_t first_extra = fog->layer_count - scene->layer_count;
    for (size_t i = 0; i < fog->layer_count; i++) {
        const scene_typed_layer text =
            i < first_extra ? main_layer : scene->typed_layers[i - first_extra];
        layers[i] = (fog_exact_layer){decimal(pool, text.density), decimal(pool, text.falloff),
                                      decimal(pool, text.base), fog->layers[i].profile};
    }
    return (fog_exact_fade){decimal(pool, first_extra > 0 ? "0" : main_layer.density),
                            decimal(pool, typed[SCENE_START]), decimal(pool, typed[SCENE_END]),
                            decimal(pool, typed[SCENE_MAX_OPACITY]), fog->fade.law};
}

static void evaluate_at(const io_scene *scene, const scene_fog *fog, mpfr_prec_t precision,
                        typed_ray_fog *result) {
    real_pool pool = real_open(precision);
    fog_exact_layer layers[SCENE_MOST_LAYERS + 1];
    const fog_exact_fade fade = typed_ray_read_fog(&pool, scene, fog, layers);
    const aim ray = read_ray(&pool, scene);
    initialize(result, precision);
    fog_exact_combined_optical_depth_mpfr(result->optical_depth, fade, layers, fog->layer_count,
                                          ray.height, ray.slope, ray.ray_length);
    derive_from_optical_depth(result);
    real_close(&pool);
}

static bool agree(real a, real b, mpfr_prec_t bits) {
    real_pool pool = real_open(bits);
    const real gap = real_sub(&pool, a, b);
    const bool close = mpfr_equal_p(a, b) || (mpfr_regular_p(gap) && mpfr_regular_p(b) &&
                                              mpfr_get_exp(gap) < mpfr_get_exp(b) - bits);
    real_close(&pool);
    return close;
}

static mpfr_prec_t typed_bits(const io_scene *scene) {
    size_t characters = 0;
    for (scene_key key = 0; key < SCENE_KEY_COUNT; key++) {
        characters += scene->typed[key] != NULL ? strlen(scene->typed[key]) : 0;
    }
    return 4 * (mpfr_prec_t)characters;
}

/* Decimals round on their way in, so the precision is doubled until the answer stands still. One
 * that never does is rounding error around an exact 0: a ray that just touches a ramp, or that ends
 * just where linear fog does. */
void typed_ray_evaluate(const io_scene *scene, const scene_fog *fog, int32_t digits,
                        typed_ray_fog *result) {
    const mpfr_prec_t bits = 4 * (mpfr_prec_t)digits + 32;
    mpfr_prec_t precision = bits + typed_bits(scene) + SPAN_OF_DOUBLES;
    evaluate_at(scene, fog, precision, result);
    for (int doubling = 0; doubling < MOST_DOUBLINGS; doubling++) {
        typed_ray_fog coarse = *result;
        precision *= 2;
        evaluate_at(scene, fog, precision, result);
        const bool settled = agree(coarse.optical_depth, result->optical_depth, bits + 32);
        typed_ray_free(&coarse);
        if (settled) {
            return;
        }
    }
    mpfr_set_d(result->optical_depth, mpfr_cmp_ui(result->optical_depth, 1) < 0 ? 0.0 : INFINITY,
               MPFR_RNDN);
    derive_from_optical_depth(result);
}

void typed_ray_from_optical_depth(real optical_depth, typed_ray_fog *result) {
    initialize(result, mpfr_get_prec(optical_depth));
    mpfr_set(result->optical_depth, optical_depth, MPFR_RNDN);
    derive_from_optical_depth(result);
}

void typed_ray_free(typed_ray_fog *result) {
    mpfr_clears(result->optical_depth, result->transmittance, result->opacity, (mpfr_ptr)NULL);
}
