/* Heat maps over a captured frame. */
#include "plot/plot.h"

enum { MOST_CELLS = 480 };

typedef struct {
    const check_comparison *comparison;
    size_t width, height;
    size_t size; /* of a cell's side, in pixels */
} grid;

/* The cell's worst pixel, which is an excused one only if no other is past the tolerance. */
static size_t worst_of_cell(const grid *frame, size_t left, size_t top) {
    const double tolerance = frame->comparison->capture->tolerance;
    size_t worst = 0;
    double most = -1;
    for (size_t y = top; y < top + frame->size && y < frame->height; y++) {
        for (size_t x = left; x < left + frame->size && x < frame->width; x++) {
            const check_cell cell = frame->comparison->cells[y * frame->width + x];
            const double rank = isnan(cell.error) ? INFINITY
                                : cell.is_excused ? tolerance
                                                  : cell.error;
            worst = rank > most ? y * frame->width + x : worst;
            most = fmax(most, rank);
        }
    }
    return worst;
}

/* The transmittance that the fogged pixel shows, given the fog's colour. It is NaN where the
 * surface is too near that colour to tell. */
static double measured_transmittance(const grid *frame, size_t index) {
    const check_capture *capture = frame->comparison->capture;
    const check_pixel pixel = check_comparison_pixel(capture, &CHECK_NO_MISTAKE, index);
    const float *clear = image_pixel(capture->clear, (int32_t)(index % frame->width),
                                     (int32_t)(index / frame->width));
    const fog_rgb stated = capture->pass.color;
    const double opacity = 1 - frame->comparison->cells[index].transmittance;
    double along = 0, contrast = 0;
    for (int c = 0; c < 3; c++) {
        double values[] = {clear[c], pixel.observed[c], pixel.expected[c],
                           c == 0   ? stated.r
                           : c == 1 ? stated.g
                                    : stated.b};
        for (int i = 0; i < 4 && capture->pass.blend_space == FOG_BLEND_SPACE_SRGB; i++) {
            values[i] = fog_srgb_encode_d(values[i]);
        }
        /* Lit fog has a colour of its own in each pixel. */
        const double toward_fog =
            opacity > 1e-3 ? (values[2] - values[0]) / opacity : values[3] - values[0];
        along += (values[1] - values[0]) * toward_fog;
        contrast += toward_fog * toward_fog;
    }
    return contrast > 0.02 * 0.02 ? 1 - along / contrast : NAN;
}

static check_panel *add_panel(check_figure *figure, const grid *frame, const char *title,
                              const check_plot_request *request) {
    const size_t size = frame->size;
    const size_t columns = (frame->width + size - 1) / size,
                 rows = (frame->height + size - 1) / size;
    check_panel *panel = check_figure_add_panel(
        figure,
        check_plot_panel(request, request->shows_values ? "transmittance" : "linear colour", true));
    panel->title = title;
    panel->columns = columns > 1 ? columns : 2;
    panel->rows = rows > 1 ? rows : 2;
    panel->x = (check_figure_axis){.label = "column (pixels)",
                                   .high = (double)((panel->columns - 1) * size)};
    panel->y =
        (check_figure_axis){.label = "row (pixels)", .low = (double)((panel->rows - 1) * size)};
    panel->aspect = (double)frame->height / (double)frame->width;
    check_figure_add_series(panel, title, CHECK_STYLE_DOTS);
    return panel;
}

/* A silhouette counts as right, and has its true error in a series of its own. */
static void add_cell(check_figure *figure, const grid *frame, size_t left, size_t top) {
    const size_t index = worst_of_cell(frame, left, top);
    const check_cell cell = frame->comparison->cells[index];
    check_panel *panel = &figure->panels[0];
    check_figure_point point = {(double)left, (double)top, cell.transmittance, cell.transmittance,
                                0};
    if (figure->shows_results) {
        check_figure_add_point(figure, &figure->panels[1].series[0], point);
        point.result = measured_transmittance(frame, index);
    }
    point.error = figure->shows_results ? fabs(point.result - point.exact) : cell.error;
    if (cell.is_excused) {
        if (panel->series_count == 1) {
            check_figure_add_series(panel, "silhouette", CHECK_STYLE_DOTS);
        }
        check_figure_add_point(figure, &panel->series[1], point);
        point.error = figure->shows_results ? point.error : 0;
    }
    if (!isnan(point.error) || isnan(cell.error)) {
        check_figure_add_point(figure, &panel->series[0], point);
    }
}

void check_plot_frame(check_figure *figure, const char *name, const check_comparison *comparison,
                      const check_plot_request *request) {
    const size_t width = (size_t)comparison->capture->clear->width;
    const size_t height = (size_t)comparison->capture->clear->height;
    const grid frame = {comparison, width, height,
                        ((width > height ? width : height) + MOST_CELLS - 1) / MOST_CELLS};
    const check_panel *panel = add_panel(figure, &frame, name, request);
    figure->shows_results = request->shows_values;
    if (request->shows_values) {
        add_panel(figure, &frame, "exact", request);
        figure->result_name = "transmittance";
    }
    for (size_t top = 0; top < height; top += frame.size) {
        for (size_t left = 0; left < width; left += frame.size) {
            add_cell(figure, &frame, left, top);
        }
    }
    snprintf(figure->title, sizeof figure->title, "%s across the frame",
             request->shows_values ? "Transmittance" : "Error against the exact fog,");
    char cells[96];
    snprintf(cells, sizeof cells, "Each cell is the worst of %zu by %zu pixels. ", frame.size,
             frame.size);
    snprintf(figure->note, sizeof figure->note, "%s%s%s", frame.size > 1 ? cells : "",
             panel->series_count > 1 ? "Grey edges are silhouettes, which are not counted. " : "",
             request->shows_values ? "A blank is a surface too near the fog's colour to tell."
                                   : "");
    figure->x_name = "column";
    figure->y_name = "row";
    check_plot_fit_values(figure);
}
