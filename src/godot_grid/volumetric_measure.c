/* Running Godot's grid over a study's rays: its error, its trail, and the size that would do. */
#include "godot_grid/volumetric.h"

#include "base/progress.h"

#include <math.h>
#include <stdlib.h>

double volumetric_difference(fog_rgb a, fog_rgb b) {
    return fmaxf(fabsf(a.r - b.r), fmaxf(fabsf(a.g - b.g), fabsf(a.b - b.b)));
}

static double stage_error(const volumetric_ray *ray, size_t depth, size_t stage, size_t against) {
    return volumetric_difference(ray->stages[stage][depth].transmittance,
                                 ray->stages[against][depth].transmittance);
}

static void add_point(volumetric_result *result, const volumetric_ray *ray, size_t depth,
                      double weight) {
    const double error = stage_error(ray, depth, VOLUMETRIC_GRID, VOLUMETRIC_EXACT);
    if (error > result->max_error) {
        result->max_error = error;
        result->worst_ray = ray;
        result->worst_depth = depth;
    }
    result->mean_error += weight * error;
    result->wrong_share += error > result->tolerance ? weight : 0;
    result->max_light_error =
        fmax(result->max_light_error,
             volumetric_difference(ray->stages[VOLUMETRIC_GRID][depth].in_scatter,
                                   ray->stages[VOLUMETRIC_EXACT][depth].in_scatter));
    result->floor =
        fmax(result->floor, stage_error(ray, depth, VOLUMETRIC_QUANTISED, VOLUMETRIC_EXACT));
    for (size_t stage = 1; stage < VOLUMETRIC_STAGES; stage++) {
        result->step_errors[stage] =
            fmax(result->step_errors[stage], stage_error(ray, depth, stage, stage - 1));
    }
}

/* After the volumes vanish, frame n still shows amount^n of their optical depth. */
static int32_t trail_at(const volumetric_study *study, const volumetric_ray *ray, size_t depth,
                        double tolerance) {
    const double *value = study->grid.settings.values;
    const double last_slice =
        value[GODOT_LENGTH] * pow(1 - 0.5 / study->grid.slices, value[GODOT_DETAIL_SPREAD]);
    const double without = value[GODOT_DENSITY] * fmin(ray->depths[depth], last_slice);
    double excess =
        -log(fmax(ray->stages[VOLUMETRIC_GRID][depth].transmittance.g, 0x1p-24)) - without;
    int32_t frames = 0;
    while (without < 16 &&
           fabs(exp(-without - excess) - exp(-without)) > fmax(tolerance, 0x1p-11)) {
        excess *= value[GODOT_REPROJECTION_AMOUNT];
        frames++;
    }
    return frames;
}

volumetric_result volumetric_measure(volumetric_study *study, double tolerance) {
    const double *value = study->grid.settings.values;
    const bool has_history = value[GODOT_REPROJECTION] != 0;
    const double amount = has_history ? value[GODOT_REPROJECTION_AMOUNT] : 0;
    volumetric_result result = {
        .tolerance = tolerance, .worst_ray = study->rays, .lag_frames = amount / (1 - amount)};
    progress meter = progress_start("filling the grid");
    for (size_t i = 0; i < study->ray_count; i++) {
        volumetric_ray *ray = &study->rays[i];
        godot_pixel pixel;
        godot_grid_pixel(&study->grid, ray->u, ray->v, true, &pixel);
        for (size_t depth = 0; depth < VOLUMETRIC_DEPTHS; depth++) {
            ray->stages[VOLUMETRIC_GRID][depth] =
                godot_grid_lookup(&study->grid, &pixel, ray->depths[depth]);
            add_point(&result, ray, depth, 1.0 / (double)(study->ray_count * VOLUMETRIC_DEPTHS));
            const int32_t frames = has_history && study->scene.volume_count > 0
                                       ? trail_at(study, ray, depth, tolerance)
                                       : 0;
            result.trail_frames = frames > result.trail_frames ? frames : result.trail_frames;
        }
        progress_update(&meter, (double)i / (double)study->ray_count);
    }
    progress_finish(&meter);
    result.passes = result.max_error <= tolerance;
    return result;
}

static volumetric_size volumetric_size_of(const volumetric_study *study) {
    const double *value = study->grid.settings.values;
    return (volumetric_size){(int32_t)value[GODOT_VOLUME_SIZE], (int32_t)value[GODOT_VOLUME_DEPTH],
                             value[GODOT_LENGTH]};
}

/* Stops at the first ray that passes `enough`, and leaves `*first` there for the next grid to try.
 */
static double error_up_to(const volumetric_study *study, volumetric_size size,
                          volumetric_stage against, double enough, size_t *first) {
    godot_grid grid = study->grid;
    grid.settings.values[GODOT_VOLUME_SIZE] = size.volume_size;
    grid.settings.values[GODOT_VOLUME_DEPTH] = size.volume_depth;
    grid.settings.values[GODOT_LENGTH] = size.length;
    godot_grid_prepare(&grid);
    if (against >= VOLUMETRIC_SHAPED) {
        grid.smallest_side = study->grid.smallest_side;
    }
    double error = 0;
    for (size_t i = 0; i < study->ray_count; i++) {
        const size_t index = (*first + i) % study->ray_count;
        const volumetric_ray *ray = &study->rays[index];
        godot_pixel pixel;
        godot_grid_pixel(&grid, ray->u, ray->v, false, &pixel);
        for (size_t depth = 0; depth < VOLUMETRIC_DEPTHS; depth++) {
            const fog_segment got = godot_grid_lookup(&grid, &pixel, ray->depths[depth]);
            error = fmax(error, volumetric_difference(got.transmittance,
                                                      ray->stages[against][depth].transmittance));
        }
        if (error > enough) {
            *first = index;
            break;
        }
    }
    return error;
}

/* A length past which little fog is left to see. It is the depth of the last slice of 16. */
static double length_needed(const volumetric_study *study, double tolerance) {
    double needed = 0.01;
    for (const volumetric_ray *ray = study->rays; ray < study->rays + study->ray_count; ray++) {
        const fog_segment *limit = ray->stages[VOLUMETRIC_QUANTISED];
        size_t depth = 0;
        while (limit[depth].transmittance.g - limit[VOLUMETRIC_DEPTHS - 1].transmittance.g >
               tolerance / 2) {
            depth++;
        }
        needed = fmax(needed, ray->depths[depth]);
    }
    needed /= pow(1 - 0.5 / 16, study->grid.settings.values[GODOT_DETAIL_SPREAD]);
    return fmin(ceil(needed), 1e6);
}

static int fewer_cells(const void *first, const void *second) {
    const volumetric_size *a = first;
    const volumetric_size *b = second;
    const int32_t difference = a->volume_size * a->volume_size * a->volume_depth -
                               b->volume_size * b->volume_size * b->volume_depth;
    return difference != 0 ? difference : a->volume_size - b->volume_size;
}

static volumetric_advice search(const volumetric_study *study, volumetric_stage against,
                                double length, double tolerance) {
    static const int32_t sides[] = {16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512};
    enum { SIDES = ENGINE_COUNT(sides), SIZES = SIDES * SIDES };
    volumetric_size sizes[SIZES];
    for (size_t i = 0; i < SIZES; i++) {
        sizes[i] = (volumetric_size){sides[i / SIDES], sides[i % SIDES], length};
    }
    qsort(sizes, SIZES, sizeof sizes[0], fewer_cells);
    volumetric_advice advice = {0};
    size_t first = 0;
    progress meter = progress_start("trying grids");
    for (size_t i = 0; i < SIZES && !advice.exists; i++) {
        advice.size = sizes[i];
        advice.error = error_up_to(study, sizes[i], against, tolerance, &first);
        advice.exists = advice.error <= tolerance;
        progress_update(&meter, (double)i / SIZES);
    }
    progress_finish(&meter);
    return advice;
}

void volumetric_advise(const volumetric_study *study, volumetric_result *result) {
    result->length_needed = length_needed(study, result->tolerance);
    result->advice = search(study, VOLUMETRIC_EXACT, result->length_needed, result->tolerance);
    if (!result->advice.exists && result->passes) {
        result->advice = (volumetric_advice){true, volumetric_size_of(study), result->max_error};
    }
    if (!result->advice.exists) {
        result->advice_for_grid =
            search(study, VOLUMETRIC_QUANTISED, result->length_needed, result->tolerance);
    }
}
