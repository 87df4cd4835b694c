/* The scale of errors or values that the plots of fog share. */
#include "check/heat.h"
#include "plot/plot.h"

check_panel check_plot_panel(const check_plot_request *request, const char *quantity, bool is_map) {
    const check_scale usual = request->shows_values ? CHECK_SCALE_LINEAR : CHECK_SCALE_LOG;
    check_panel panel = {.value = {.scale = request->has_scale ? request->scale : usual},
                         .threshold = request->tolerance};
    check_figure_axis *value = &panel.value;
    const bool is_log = value->scale == CHECK_SCALE_LOG;
    /* Curves reach down to float rounding. A map keeps its colours for larger errors. */
    value->low = !is_log ? 0 : fmin(is_map ? 1 : 1e-9, check_heat_floor(request->tolerance));
    value->high = is_log || request->shows_values ? 1 : 2 * request->tolerance;
    snprintf(value->label, sizeof value->label,
             request->shows_values ? "%s (0 to 1)" : "absolute error in %s", quantity);
    if (!request->shows_values) {
        snprintf(panel.threshold_label, sizeof panel.threshold_label,
                 request->tolerance != 1.0 / 255 ? "limit %.3g"
                 : is_map                        ? "visible"
                                                 : "visible: 1/255",
                 request->tolerance);
    }
    return panel;
}

/* A wild answer is drawn at the edge, so that it does not flatten the rest. */
void check_plot_fit_values(check_figure *figure) {
    check_figure_axis axis = figure->panels[0].value;
    if (axis.scale != CHECK_SCALE_LINEAR) {
        return;
    }
    for (size_t p = 0; p < figure->panel_count; p++) {
        for (size_t s = 0; s < figure->panels[p].series_count; s++) {
            const check_series *series = &figure->panels[p].series[s];
            for (size_t i = 0; i < series->count; i++) {
                const double shown = check_figure_shown(figure, &series->points[i]);
                axis.low = shown < axis.low ? fmax(shown, -1) : axis.low;
                axis.high = shown > axis.high ? fmin(1.05 * shown, 2) : axis.high;
            }
        }
    }
    for (size_t p = 0; p < figure->panel_count; p++) {
        figure->panels[p].value = axis;
    }
}
