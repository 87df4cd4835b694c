#include "convert/fit.h"

#include "engines/paint.h"

#include <fogmath/srgb.h>
#include <gsl/gsl_errno.h>
#include <gsl/gsl_multifit_nlinear.h>
#include <math.h>
#include <string.h>

enum {
    HEIGHTS = 7,
    DISTANCES = 24,
    PER_DISTANCE = HEIGHTS * HEIGHTS,
    RAYS = PER_DISTANCE * DISTANCES
};

static double between(double low, double high, double share) {
    return low + (high - low) * share;
}

/* Both ends of the range, and heights between them that shift from one distance to the next. */
static double height_at(engine_range range, size_t level, size_t step) {
    const bool is_end = level == 0 || level == HEIGHTS - 1;
    const double shift = is_end ? 0 : fmod(0.6180339887 * (double)step, 1) - 0.5;
    return between(range.lowest, range.highest, ((double)level + shift) / (HEIGHTS - 1));
}

/* Distances crowd toward the camera, where thick fog does its fading. A surface that is too high or
 * too low to reach is looked at straight up or down. */
static engine_ray ray_at(engine_range range, size_t index, double stretch) {
    const size_t step = index / PER_DISTANCE;
    const double share = pow((double)(step + 1) / DISTANCES, 1.5);
    const double length = between(range.nearest, range.farthest, share);
    const double height = height_at(range, index % HEIGHTS, step);
    const double rise = height_at(range, index / HEIGHTS % HEIGHTS, step) - height;
    return (engine_ray){height, fmin(fmax(rise / length, -1), 1), length, length / stretch, 0, 0};
}

/* The ray as one side measures it. */
static engine_ray in_own_unit(const engine_setup *setup, engine_ray ray) {
    const double scale = setup->engine->units_per_metre;
    const double length = setup->distance == FOG_DISTANCE_PLANAR ? ray.view_depth
                          : setup->distance == FOG_DISTANCE_HORIZONTAL
                              ? ray.ray_length * sqrt(1 - ray.slope * ray.slope)
                              : ray.ray_length;
    return (engine_ray){scale * ray.height,     ray.slope, scale * length,
                        scale * ray.view_depth, 0,         setup->settings.far_plane};
}

/* Where a formula is 0/0, its limit is the medium that it stands for. */
static double transmittance(const engine_setup *setup, engine_ray in_metres) {
    const engine_ray ray = in_own_unit(setup, in_metres);
    const double result = setup->engine->precise_transmittance(&setup->settings, &ray);
    if (!isnan(result)) {
        return result;
    }
    const engine_medium medium = setup->engine->medium(&setup->settings);
    return engine_medium_transmittance(&medium, ray.height, ray.slope, ray.ray_length);
}

static fog_rgb seen(const engine_setup *setup, engine_ray in_metres, bool is_sky, float grey) {
    const engine_ray ray = in_own_unit(setup, in_metres);
    const float sky = is_sky ? engine_sky_transmittance(setup, &ray) : NAN;
    const fog_rgb surface = {grey, grey, grey};
    return sky == 1
               ? surface
               : engine_blend(setup, &ray,
                              isnan(sky) ? (float)transmittance(setup, in_metres) : sky, surface);
}

static double code_of(float linear) {
    return 255 * fog_srgb_encode_d(fmin(fmax(linear, 0), 1));
}

static double codes_apart(const engine_setup *first, const engine_setup *second, engine_ray ray,
                          bool is_sky) {
    double most = 0;
    for (int32_t i = 0; i < 4; i++) {
        ray.view_depth = ray.ray_length / (i < 2 ? 1 : ENGINE_CORNER_STRETCH);
        const fog_rgb a = seen(first, ray, is_sky, (float)(i % 2));
        const fog_rgb b = seen(second, ray, is_sky, (float)(i % 2));
        most = fmax(fmax(most, fabs(code_of(a.r) - code_of(b.r))),
                    fmax(fabs(code_of(a.g) - code_of(b.g)), fabs(code_of(a.b) - code_of(b.b))));
    }
    return most;
}

double engine_compare_surfaces(const engine_setup *first, const engine_setup *second,
                               engine_range range) {
    double most = 0;
    for (size_t i = 0; i < RAYS; i++) {
        most = fmax(most, codes_apart(first, second, ray_at(range, i, 1), false));
    }
    return most;
}

/* Slopes crowd toward the horizon, where height fog does its fading. */
double engine_compare_skies(const engine_setup *first, const engine_setup *second,
                            engine_range range) {
    double most = 0;
    for (size_t step = 0; step < DISTANCES; step++) {
        for (size_t level = 0; level < HEIGHTS; level++) {
            const engine_ray ray = {.height = height_at(range, level, step),
                                    .slope = pow((double)(step + 1) / DISTANCES, 2),
                                    .ray_length = ENGINE_SKY_DISTANCE};
            most = fmax(most, codes_apart(first, second, ray, true));
        }
    }
    return most;
}

engine_residual engine_compare(const engine_setup *first, const engine_setup *second,
                               engine_range range, double stretch) {
    engine_residual residual = {.worst = ray_at(range, 0, stretch)};
    double squares = 0;
    for (size_t i = 0; i < RAYS; i++) {
        const engine_ray ray = ray_at(range, i, stretch);
        const double error = fabs(transmittance(first, ray) - transmittance(second, ray));
        squares += error * error;
        if (error > residual.max) {
            residual.max = error;
            residual.worst = ray;
        }
    }
    residual.rms = sqrt(squares / RAYS);
    return residual;
}

double engine_fading_distance(const engine_setup *source, engine_range range, double *opacity) {
    double mean[DISTANCES] = {0};
    for (size_t i = 0; i < RAYS; i++) {
        mean[i / PER_DISTANCE] += (1 - transmittance(source, ray_at(range, i, 1))) / PER_DISTANCE;
    }
    *opacity = mean[DISTANCES - 1];
    size_t step = 0;
    while (step + 1 < DISTANCES && mean[step] < *opacity * -expm1(-1)) {
        step++;
    }
    return ray_at(range, step * PER_DISTANCE, 1).ray_length;
}

typedef struct {
    engine_setup target; /* at the starting point */
    engine_ray rays[RAYS];
    double wanted[RAYS];
    size_t free[ENGINE_MAX_PARAMETERS], free_count;
} problem;

/* A rate or an exponent moves by factors, and so keeps its sign. A position moves by steps of 10 m.
 */
static void move(engine_setup *setup, size_t index, double amount) {
    const engine_parameter *parameter = &setup->engine->parameters[index];
    double *value = &setup->settings.values[index];
    const bool by_factor = parameter->minimum > 0 || strncmp(parameter->unit, "1/", 2) == 0;
    *value = by_factor ? *value * exp(fmin(fmax(amount, -30), 30))
                       : *value + 10 * setup->engine->units_per_metre * amount;
    *value = engine_setup_limit(setup, index, *value);
}

/* The unknowns start at 1 rather than 0, as GSL's finite differences are relative. */
static engine_setup target_at(const problem *fit, const gsl_vector *unknowns) {
    engine_setup target = fit->target;
    for (size_t i = 0; i < fit->free_count; i++) {
        move(&target, fit->free[i], gsl_vector_get(unknowns, i) - 1);
    }
    return target;
}

static int residuals(const gsl_vector *unknowns, void *context, gsl_vector *out) {
    const problem *fit = context;
    const engine_setup target = target_at(fit, unknowns);
    for (size_t i = 0; i < RAYS; i++) {
        gsl_vector_set(out, i, transmittance(&target, fit->rays[i]) - fit->wanted[i]);
    }
    return GSL_SUCCESS;
}

/* The opacity that fog levels off at is left alone: it decides the look beyond the range. */
static bool is_free(const engine_setup *target, size_t index, engine_range range) {
    const engine_model *engine = target->engine;
    if ((engine->fitted & ENGINE_BIT(index)) == 0 || target->is_set[index] ||
        (target->settings.values[index] == 0 && engine->parameters[index].minimum == 0)) {
        return false;
    }
    engine_setup nudged = *target;
    move(&nudged, index, 0.1);
    return engine->medium(&nudged.settings).strength ==
               engine->medium(&target->settings).strength &&
           engine_compare(target, &nudged, range, 1).max > 1e-9;
}

/* A fit leaves traces, such as a falloff of 1e-11. Those that do nothing are switched off. */
static void drop_traces(const problem *fit, const engine_setup *source, engine_setup *target,
                        engine_range range) {
    const double error = engine_compare(source, target, range, 1).rms;
    for (size_t i = 0; i < fit->free_count; i++) {
        engine_setup simpler = *target;
        simpler.settings.values[fit->free[i]] = engine_setup_limit(target, fit->free[i], 0);
        if (engine_compare(source, &simpler, range, 1).rms <= 1.001 * error) {
            *target = simpler;
        }
    }
}

void engine_fit(const engine_setup *source, engine_setup *target, engine_range range) {
    problem fit = {.target = *target};
    for (size_t i = 0; i < target->engine->parameter_count; i++) {
        if (is_free(target, i, range)) {
            fit.free[fit.free_count++] = i;
        }
    }
    if (fit.free_count == 0) {
        return;
    }
    for (size_t i = 0; i < RAYS; i++) {
        fit.rays[i] = ray_at(range, i, 1);
        fit.wanted[i] = transmittance(source, fit.rays[i]);
    }
    gsl_multifit_nlinear_parameters method = gsl_multifit_nlinear_default_parameters();
    method.h_df = 1e-6;
    gsl_multifit_nlinear_fdf function = {
        .f = residuals, .n = RAYS, .p = fit.free_count, .params = &fit};
    gsl_multifit_nlinear_workspace *solver =
        gsl_multifit_nlinear_alloc(gsl_multifit_nlinear_trust, &method, RAYS, fit.free_count);
    double ones[ENGINE_MAX_PARAMETERS];
    gsl_vector_view start = gsl_vector_view_array(ones, fit.free_count);
    gsl_vector_set_all(&start.vector, 1);
    gsl_multifit_nlinear_init(&start.vector, &function, solver);

    /* GSL would abort where no setting moves the error any more. However it ends, the better of the
     * first point and the last is kept. */
    gsl_error_handler_t *handler = gsl_set_error_handler_off();
    int reason;
    gsl_multifit_nlinear_driver(60, 1e-7, 1e-10, 0, NULL, NULL, &reason, solver);
    gsl_set_error_handler(handler);
    const gsl_vector *last = gsl_multifit_nlinear_position(solver);
    const engine_setup fitted = target_at(&fit, last);
    if (isfinite(gsl_vector_sum(last)) && engine_compare(source, &fitted, range, 1).rms <
                                              engine_compare(source, target, range, 1).rms) {
        *target = fitted;
    }
    gsl_multifit_nlinear_free(solver);
    drop_traces(&fit, source, target, range);
}
