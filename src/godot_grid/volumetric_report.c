/* The report of `check godot-volumetric`, as text and as JSON. */
#include "godot_grid/volumetric.h"

#include "base/json.h"
#include "fit/findings.h"

#include <stdio.h>

static const char reference[] = "the exact single scattering of the same scene";

static const struct {
    const char *id, *what, *fix;
} steps[VOLUMETRIC_STAGES] = {
    [VOLUMETRIC_PLANAR] = {"planar-distance", "path length taken as view depth",
                           "Fog thins toward the edges of the screen. Only a narrower view helps."},
    [VOLUMETRIC_SHAPED] =
        {"shape", "Godot's shapes, mask and material",
         "Hard edges fade over 0.1 units, cones and cylinders are round, an ellipsoid's distance "
         "is approximate, and FogMaterial thins a World volume."},
    [VOLUMETRIC_QUANTISED] = {"quantised-density", "density cut to steps of 1/1024",
                              "Put thin fog in volumetric_fog_density, which is not cut."},
    [VOLUMETRIC_CLIPPED] = {"length", "no fog past the grid's end", "Raise volumetric_fog_length."},
    [VOLUMETRIC_GRID] =
        {"grid", "cells, jitter, filter and 16-bit storage",
         "Raise volume_size and volume_depth, soften edges, or turn use_filter off."},
};

/* Of the steps, only the first is among the mistakes that any fog may make. */
static check_findings findings_of(const volumetric_result *result) {
    return (check_findings){
        .items = {check_finding_of(steps[VOLUMETRIC_PLANAR].id, steps[VOLUMETRIC_PLANAR].fix,
                                   "Path length is taken as view depth.")},
        .count = result->step_errors[VOLUMETRIC_PLANAR] > result->tolerance};
}

static void print_size(const volumetric_advice *advice) {
    printf("  --set volume_size=%d --set volume_depth=%d --set volumetric_fog_length=%g  (error "
           "%.3g)\n",
           advice->size.volume_size, advice->size.volume_depth, advice->size.length, advice->error);
}

static void print_advice(const volumetric_result *result) {
    if (result->advice.exists) {
        printf("\nThe smallest grid found to meet the tolerance of %.3g:\n", result->tolerance);
        print_size(&result->advice);
        return;
    }
    printf("\nNo grid tried, up to Godot's largest, meets the tolerance of %.3g.\n",
           result->tolerance);
    if (result->floor > result->tolerance) {
        printf("Even an endlessly fine one would be off by %.3g.\n", result->floor);
    }
    const volumetric_advice *advice = &result->advice_for_grid;
    if (advice->exists) {
        printf("The smallest whose own error, apart from that, meets it:\n");
        print_size(advice);
    } else {
        printf("The fog needs a length of %g. With that, the largest grid's own error is still "
               "%.3g or more.\n",
               result->length_needed, advice->error);
    }
}

static void print_errors(const volumetric_result *result) {
    const volumetric_ray *ray = result->worst_ray;
    const size_t depth = result->worst_depth;
    printf("\nError in transmittance: %.3g at most, %.3g on average; %.1f%% of points are past the "
           "tolerance\n",
           result->max_error, result->mean_error, 100 * result->wrong_share);
    printf("  worst at u %.3f, v %.3f, view depth %.4g: %.4g, where the exact result is %.4g\n",
           ray->u, ray->v, ray->depths[depth], ray->stages[VOLUMETRIC_GRID][depth].transmittance.g,
           ray->stages[VOLUMETRIC_EXACT][depth].transmittance.g);
    printf("Error in the fog's light: %.3g at most, in linear colour\n", result->max_light_error);
    printf("\nThe largest error that each step adds:\n");
    for (size_t stage = 1; stage < VOLUMETRIC_STAGES; stage++) {
        printf("  %-19s%.4f  %s\n", steps[stage].id, result->step_errors[stage], steps[stage].what);
        if (result->step_errors[stage] > result->tolerance) {
            printf("%29s%s\n", "", steps[stage].fix);
        }
    }
}

void volumetric_print(const volumetric_study *study, const volumetric_result *result) {
    const godot_grid *grid = &study->grid;
    printf("%s: %s\n", engine_godot_volumetric.name, result->passes ? "PASS" : "FAIL");
    printf("Reference: %s\n", reference);
    printf("Grid: %d x %d x %d cells over %g m; volumetric_fog_density %g; volumes: %zu\n",
           grid->width, grid->height, grid->slices, grid->settings.values[GODOT_LENGTH],
           grid->settings.values[GODOT_DENSITY], study->scene.volume_count);
    printf("Sampled: %zu rays at %d depths each, to view depth %.4g (--length)\n", study->ray_count,
           VOLUMETRIC_DEPTHS, study->farthest);
    print_errors(result);
    print_advice(result);
    if (result->lag_frames > 0) {
        printf("\nTemporal reprojection: these are the errors once it has settled. Changes lag by "
               "%.3g frames.\n",
               result->lag_frames);
    }
    if (result->trail_frames > 0) {
        printf("Volumes that move or vanish leave a visible trail for %d frames.\n",
               result->trail_frames);
    }
    printf("\n%s\n", engine_godot_volumetric.caveat);
}

static json_t *advice_json(const volumetric_advice *advice) {
    return !advice->exists
               ? json_null()
               : json_pack("{s:i, s:i, s:f, s:f}", "volume_size", advice->size.volume_size,
                           "volume_depth", advice->size.volume_depth, "volumetric_fog_length",
                           advice->size.length, "max_error", advice->error);
}

static json_t *worst_json(const volumetric_result *result) {
    const volumetric_ray *ray = result->worst_ray;
    const size_t depth = result->worst_depth;
    return json_pack("{s:f, s:f, s:f, s:f, s:f}", "u", ray->u, "v", ray->v, "view_depth",
                     ray->depths[depth], "transmittance",
                     ray->stages[VOLUMETRIC_GRID][depth].transmittance.g, "exact",
                     ray->stages[VOLUMETRIC_EXACT][depth].transmittance.g);
}

json_t *volumetric_json(const volumetric_study *study, const volumetric_result *result) {
    json_t *causes = json_object();
    for (size_t stage = 1; stage < VOLUMETRIC_STAGES; stage++) {
        json_object_set_new(causes, steps[stage].id, io_json_number(result->step_errors[stage]));
    }
    const check_findings findings = findings_of(result);
    const godot_grid *grid = &study->grid;
    json_t *object =
        json_pack("{s:s, s:s, s:[iii], s:f, s:o, s:f, s:f, s:f, s:o, s:i, s:f, s:o, s:o}",
                  "subject", engine_godot_volumetric.name, "reference", reference, "grid",
                  grid->width, grid->height, grid->slices, "farthest", study->farthest, "tolerance",
                  io_json_number(result->tolerance), "max_error", result->max_error, "mean_error",
                  result->mean_error, "wrong_share", result->wrong_share, "max_light_error",
                  io_json_number(result->max_light_error), "nan_count", 0, "nan_share", 0.0,
                  "worst", worst_json(result), "findings", check_findings_json(&findings));
    const size_t count = study->ray_count * VOLUMETRIC_DEPTHS;
    json_object_set_new(object, "count", json_integer((json_int_t)count));
    json_object_update_new(
        object,
        json_pack("{s:o, s:f, s:o, s:o, s:i, s:f, s:b, s:s, s:f}", "causes", causes, "error_floor",
                  result->floor, "advice", advice_json(&result->advice), "advice_for_grid",
                  advice_json(&result->advice_for_grid), "trail_frames", result->trail_frames,
                  "lag_frames", result->lag_frames, "passed", result->passes, "caveat",
                  engine_godot_volumetric.caveat, "length_needed", result->length_needed));
    return object;
}
