/* Keeps rows of samples for a plot. */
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
