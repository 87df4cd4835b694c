/* Figures of the fog under test against the exact result, and of the depth and sRGB conversions. */
#ifndef FOGMATH_PLOT_PLOT_H
#define FOGMATH_PLOT_PLOT_H

#include "check/comparison.h"
#include "check/request.h"
#include "plot/figure.h"

typedef struct {
    const char *x, *y; /* NAME[=LO:HI][:log], or NULL */
    bool shows_values;
    bool has_scale;
    check_scale scale; /* of the errors or values; by default, log for errors only */
    double tolerance;
    check_words labels; /* for the first subjects, in place of their names */
} check_plot_request;

/* A target that can be asked about any ray, or rows that were recorded for it. Start from zeros. */
typedef struct {
    check_target target;
    const char *name;
    struct check_plot_row {
        double values[CHECK_AXIS_SETTING];
        double transmittance, exact;
    } * rows;
    size_t row_count, row_capacity;
    bool is_incomplete; /* memory ran out */
} check_plot_subject;

/* Subjects whose units differ take their flags in metres. This converts a copy of them. */
io_scene check_plot_from_metres(io_scene scene, double units_per_metre);

/* Reads a file of samples, after the target has been set up. */
bool check_plot_read_samples(check_plot_subject *subject, const char *path, io_error *error);
void check_plot_subject_close(check_plot_subject *subject);

/* Overlaid curves or, with `y`, a heat map for each subject. */
check_status check_plot_subjects(check_figure *figure, check_plot_subject *subjects, size_t count,
                                 const check_plot_request *request, io_error *error);

/* The same for the choices of a request, which it opens and closes. */
check_status check_plot_choices(check_figure *figure, const check_request *subjects,
                                const check_plot_request *request, io_error *error);

/* A heat map of the error or, to show values, one each of the measured and the exact transmittance.
 */
void check_plot_frame(check_figure *figure, const char *name, const check_comparison *comparison,
                      const check_plot_request *request);

/* Godot's grid over the scene's volumes and camera. */
bool check_plot_volumetric(check_figure *figure, const io_scene *scene,
                           const check_plot_request *request, io_error *error);

/* The error in distance that each kind of depth buffer causes, between the scene's planes. */
bool check_plot_depth(check_figure *figure, const io_scene *scene, double tolerance,
                      io_error *error);

/* The error in 8-bit codes of the usual sRGB shortcuts, and of blending encoded values. */
void check_plot_srgb(check_figure *figure);

/* A panel whose `value` axis and threshold suit the request, for transmittance or colour. */
check_panel check_plot_panel(const check_plot_request *request, const char *quantity, bool is_map);

/* Gives the panels one `value` axis, which holds all their data. */
void check_plot_fit_values(check_figure *figure);

#endif
