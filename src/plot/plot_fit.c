#include "plot/plot_fit.h"

#include "plot/plot.h"

#include <stdlib.h>

enum { MOST_DOTS = 1500, CURVE_POINTS = 300 };

/* In height fog each ray has a curve of its own. They become one against the distance through
 * uniform fog, of the density at the base, that is as thick. */
static double distance_of(const fit_model *m, const fit_data *data, const fit_sight *sight) {
    const check_ray ray = fit_model_ray(m, data, sight);
    const double length = check_ray_distance(ray, m->distance);
    const fog_layer_d unit = {1, m->numbers[FIT_FALLOFF], m->numbers[FIT_BASE], m->profile};
    return m->has_height ? fog_layers_optical_depth_d(&unit, 1, ray.height, ray.slope,
                                                      m->numbers[FIT_START], length)
                         : length;
}

bool check_plot_fit(const char *path, const char *subject, const fit_model *model,
                    const fit_data *data, io_error *error) {
    static const char *const labels[] = {"distance", "view depth", "horizontal distance"};
    check_figure *figure = calloc(1, sizeof *figure);
    if (figure == NULL) {
        return io_fail(error, "out of memory");
    }
    const double *n = model->numbers;
    const fog_fade_d fade = {n[FIT_DENSITY], model->has_height ? 0 : n[FIT_START], n[FIT_END],
                             n[FIT_MAX_OPACITY], model->law};
    const double reach = model->law >= FOG_LAW_LINEAR
                             ? 1.3 * fade.end
                             : fade.start + (model->law == FOG_LAW_EXP ? 6 : 3) / fade.density;
    check_panel *panel =
        check_figure_add_panel(figure, check_plot_panel(&(check_plot_request){.shows_values = true},
                                                        "transmittance", false));
    check_series *dots = check_figure_add_series(panel, "measured", CHECK_STYLE_DOTS);
    check_series *curve = check_figure_add_series(panel, "fitted", CHECK_STYLE_LINE);
    for (size_t i = 0; i < data->surface_count && dots->count < MOST_DOTS; i++) {
        const double distance = distance_of(model, data, &data->sights[i]);
        const double measured =
            fit_measured_transmittance(fit_look_at(model->look), model->color, &data->sights[i]);
        if (distance <= reach && !isnan(measured)) {
            check_figure_add_point(figure, dots,
                                   (check_figure_point){distance, 0, measured, NAN, 0});
            panel->x.high = fmax(panel->x.high, distance);
        }
    }
    panel->x.high = panel->x.high > 0 ? panel->x.high : reach;
    for (int32_t i = 0; i <= CURVE_POINTS; i++) {
        const double distance = panel->x.high * i / CURVE_POINTS;
        check_figure_add_point(
            figure, curve,
            (check_figure_point){distance, 0, fog_fade_transmittance_d(fade, distance), NAN, 0});
    }
    snprintf(panel->x.label, sizeof panel->x.label, "%s%s", labels[model->distance],
             model->has_height ? " through fog of the base's density" : "");
    snprintf(figure->title, sizeof figure->title, "The fog in %s", subject);
    figure->x_name = "distance";
    figure->result_name = "transmittance";
    figure->shows_results = true;
    char data_path[PATH_MAX];
    const bool is_saved = check_figure_save(figure, path, data_path, error);
    check_figure_free(figure);
    free(figure);
    return is_saved;
}
