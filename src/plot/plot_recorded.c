/* Plots of answers that were recorded elsewhere: rows of samples, and captured frames. */
#include "check/recording.h"
#include "plot/plot.h"

#include <stdlib.h>

static void keep_row(void *context, const check_probe *probe, double transmittance) {
    check_plot_subject *subject = context;
    if (subject->row_count == subject->row_capacity) {
        const size_t capacity = 2 * subject->row_capacity + 512;
        struct check_plot_row *rows = reallocarray(subject->rows, capacity, sizeof *rows);
        if (rows == NULL) {
            subject->is_incomplete = true;
            return;
        }
        subject->rows = rows;
        subject->row_capacity = capacity;
    }
    const check_medium medium = check_target_medium(&subject->target, probe);
    subject->rows[subject->row_count++] = (struct check_plot_row){
        {probe->density, probe->falloff, probe->base, probe->start, probe->end, probe->height,
         probe->slope, probe->ray_length, acos(probe->view_depth / probe->ray_length) * 180 / M_PI},
        transmittance,
        check_medium_transmittance(&medium, check_probe_ray(probe))};
}

bool check_plot_read_samples(check_plot_subject *subject, const char *path, io_error *error) {
    uint64_t left_out;
    return check_recording_stream(&subject->target, path, keep_row, subject, &left_out, error) &&
           (!subject->is_incomplete || io_fail(error, "%s does not fit in memory", path));
}

void check_plot_subject_close(check_plot_subject *subject) {
    check_target_close(&subject->target);
    free(subject->rows);
}

/* A pixel on a silhouette, which `check` excuses, counts as right. */
static check_figure_point worst_of_block(const check_comparison *comparison, size_t left,
                                         size_t top, size_t size) {
    const size_t width = (size_t)comparison->capture->clear->width;
    const size_t height = (size_t)comparison->capture->clear->height;
    check_figure_point worst = {.x = (double)left, .y = (double)top};
    for (size_t y = top; y < top + size && y < height; y++) {
        for (size_t x = left; x < left + size && x < width; x++) {
            const check_cell cell = comparison->cells[y * width + x];
            const double error = cell.is_excused ? 0 : cell.error;
            worst.error = isnan(error) || error > worst.error ? error : worst.error;
        }
    }
    return worst;
}

void check_plot_frame(check_figure *figure, const char *name, const check_comparison *comparison,
                      const check_plot_request *request) {
    enum { MOST_CELLS = 480 };
    const size_t width = (size_t)comparison->capture->clear->width;
    const size_t height = (size_t)comparison->capture->clear->height;
    const size_t size = ((width > height ? width : height) + MOST_CELLS - 1) / MOST_CELLS;
    const size_t columns = (width + size - 1) / size, rows = (height + size - 1) / size;
    check_panel *panel =
        check_figure_add_panel(figure, check_plot_panel(request, "linear colour", true));
    panel->title = name;
    panel->columns = columns > 1 ? columns : 2;
    panel->rows = rows > 1 ? rows : 2;
    panel->x = (check_figure_axis){.label = "column (pixels)",
                                   .high = (double)((panel->columns - 1) * size)};
    panel->y =
        (check_figure_axis){.label = "row (pixels)", .low = (double)((panel->rows - 1) * size)};
    panel->aspect = (double)height / (double)width;
    check_series *series = check_figure_add_series(panel, name, CHECK_STYLE_DOTS);
    for (size_t top = 0; top < height; top += size) {
        for (size_t left = 0; left < width; left += size) {
            check_figure_add_point(figure, series, worst_of_block(comparison, left, top, size));
        }
    }
    snprintf(figure->title, sizeof figure->title, "Error against the exact fog, across the frame");
    if (size > 1) {
        snprintf(figure->note, sizeof figure->note, "Each cell is the worst of %zu by %zu pixels",
                 size, size);
    }
    figure->x_name = "column";
    figure->y_name = "row";
    check_plot_fit_values(figure);
}
