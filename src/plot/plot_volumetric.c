/* `plot godot-volumetric`: the worst error at each depth, in all and from each of its causes. */
#include "godot_grid/volumetric.h"
#include "plot/plot.h"

enum { BINS = VOLUMETRIC_DEPTHS / 2 };

static void add_worst_by_depth(check_figure *figure, const char *name,
                               const volumetric_study *study, volumetric_stage stage,
                               volumetric_stage against) {
    check_figure_point worst[BINS] = {{0}};
    for (const volumetric_ray *ray = study->rays; ray < study->rays + study->ray_count; ray++) {
        for (size_t i = 0; i < VOLUMETRIC_DEPTHS; i++) {
            const fog_rgb got = ray->stages[stage][i].transmittance;
            const fog_rgb wanted = ray->stages[against][i].transmittance;
            const double error = volumetric_difference(got, wanted);
            check_figure_point *bin =
                &worst[(size_t)fmin(ray->depths[i] / study->farthest * BINS, BINS - 1)];
            if (isnan(error) || error >= bin->error) {
                *bin = (check_figure_point){ray->depths[i], 0, got.g, wanted.g, error};
            }
        }
    }
    check_series *series = check_figure_add_series(&figure->panels[0], name, CHECK_STYLE_LINE);
    for (size_t i = 0; i < BINS; i++) {
        if (worst[i].x > 0) {
            check_figure_add_point(figure, series, worst[i]);
        }
    }
}

bool check_plot_volumetric(check_figure *figure, const io_scene *scene,
                           const check_plot_request *request, io_error *error) {
    static const char *const causes[VOLUMETRIC_STAGES] = {[VOLUMETRIC_PLANAR] = "planar depth",
                                                          [VOLUMETRIC_SHAPED] = "shapes",
                                                          [VOLUMETRIC_QUANTISED] = "packing",
                                                          [VOLUMETRIC_CLIPPED] = "grid length",
                                                          [VOLUMETRIC_GRID] = "cell size"};
    volumetric_study *study = volumetric_open(scene, error);
    if (study == NULL) {
        return false;
    }
    volumetric_measure(study, request->tolerance);
    check_panel *panel =
        check_figure_add_panel(figure, check_plot_panel(request, "transmittance", false));
    panel->x = (check_figure_axis){.label = "view depth (m)", .high = study->farthest};
    panel->value.low = fmax(panel->value.low,
                            panel->value.scale == CHECK_SCALE_LOG ? request->tolerance / 1000 : 0);
    add_worst_by_depth(figure, "in all", study, VOLUMETRIC_GRID, VOLUMETRIC_EXACT);
    for (volumetric_stage stage = VOLUMETRIC_PLANAR; stage < VOLUMETRIC_STAGES; stage++) {
        add_worst_by_depth(figure, causes[stage], study, stage, stage - 1);
    }
    snprintf(figure->title, sizeof figure->title,
             "Error of Godot's volumetric fog, by depth and cause");
    snprintf(figure->note, sizeof figure->note, "The worst of %zu rays across the view",
             study->ray_count);
    figure->x_name = "view_depth";
    figure->result_name = "transmittance";
    check_plot_fit_values(figure);
    volumetric_close(study);
    return true;
}
