/* The parameter along a plot's axis, and the values at which the others are held. */
#ifndef FOGMATH_PLOT_PLOT_AXIS_H
#define FOGMATH_PLOT_PLOT_AXIS_H

#include "plot/plot.h"

typedef struct {
    check_figure_axis drawn;
    size_t indices[CHECK_MAX_SERIES]; /* in each subject's space */
    const char *name;
    bool is_pitch; /* the slope, as degrees above level */
} check_plot_axis;

/* The subjects of one plot. If their units of length differ, the plot is in metres. */
typedef struct {
    check_plot_subject *subjects;
    size_t count;
    bool converts_units;
    const char *unit;
    check_point held[CHECK_MAX_SERIES]; /* in each subject's own unit */
} check_plot_scene;

/* Holds every parameter at its flag's value, or else at that of an ordinary scene. */
void check_plot_scene_init(check_plot_scene *scene, check_plot_subject *subjects, size_t count);

/* Holds the swept parameters near `point`, which is in the unit of subject `source`. */
void check_plot_scene_hold(check_plot_scene *scene, size_t source, const check_point *point);

/* Lists the held values, other than those on the axes. `y` may be NULL. */
void check_plot_scene_describe(const check_plot_scene *scene, const check_plot_axis *x,
                               const check_plot_axis *y, char *text, size_t capacity);

/* Takes NAME[=LO:HI][:log|:linear]. */
bool check_plot_axis_parse(check_plot_scene *scene, const char *text, check_plot_axis *axis,
                           io_error *error);

/* From a value along the axis to the subject's parameter, and back. */
double check_plot_axis_parameter(const check_plot_scene *scene, const check_plot_axis *axis,
                                 size_t subject, double value);
double check_plot_axis_value(const check_plot_axis *axis, double parameter);

#endif
