/* Fog on view depth against fog on true distance, across the middle row of the screen. */
#include "exact/fog_exact.h"
#include "figures.h"

#include <math.h>

bool figure_planar(check_figure *figure, io_error *error) {
    (void)error;
    const double density = 0.02, distance = 100;
    const struct {
        const char *name;
        double degrees;
    } lenses[] = {{"planar, 120° wide", 120}, {"planar, 90° wide", 90}, {"planar, 60° wide", 60}};
    check_panel *panel = check_figure_add_panel(
        figure,
        (check_panel){.x = {"position on the screen (-1 is the left edge, 1 the right)", -1, 1},
                      .value = {"transmittance (0 to 1)", 0, 0.4}});
    const double exact = fog_exact_transmittance(density * distance);
    for (size_t i = 0; i < sizeof lenses / sizeof *lenses; i++) {
        check_series *series = check_figure_add_series(panel, lenses[i].name, CHECK_STYLE_LINE);
        for (int step = -50; step <= 50; step++) {
            const double x = step / 50.0;
            const double view_depth = distance / hypot(1, x * tan(lenses[i].degrees * M_PI / 360));
            const double planar = fog_exact_transmittance(density * view_depth);
            check_figure_add_point(figure, series,
                                   (check_figure_point){x, 0, planar, exact, planar - exact});
        }
    }
    snprintf(figure->title, sizeof figure->title,
             "On planar depth, an object comes out of the fog as the camera turns away");
    snprintf(figure->note, sizeof figure->note,
             "An object %g m away in uniform fog of density %g per m. Radial distance is exact "
             "everywhere.",
             distance, density);
    figure->x_name = "screen_x";
    figure->result_name = "transmittance";
    figure->shows_results = true;
    return true;
}
