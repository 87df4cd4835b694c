#include "check/recording.h"

#include "base/output.h"
#include "base/progress.h"
#include "runners/samples.h"

static bool has_end(const check_medium *medium) {
    return medium->fade.law == FOG_LAW_LINEAR || medium->fade.law == FOG_LAW_SMOOTHSTEP;
}

static bool is_grey(const check_target *target, io_error *error) {
    return target->world == NULL || io_fail(error,
                                            "%s is more than grey fog, and samples have no place "
                                            "or colour; check code or a frame",
                                            target->scene->path);
}

bool check_recording_emit(const check_target *target, uint64_t count, uint64_t seed,
                          const char *path, io_error *error) {
    output_file file;
    if (!is_grey(target, error) || !check_target_validate(target, error) ||
        !output_open(&file, path, error)) {
        return false;
    }
    check_random random = {seed};
    progress meter = progress_start("writing samples");
    check_samples_write_header(file.stream, has_end(&target->fog));
    for (uint64_t i = 0; i < count && !ferror(file.stream); i++) {
        const check_point point = check_target_draw(target, &random);
        const check_probe probe = check_space_probe(&target->space, &point);
        const check_medium medium = check_target_medium(target, &probe);
        check_samples_write_row(file.stream, has_end(&medium), &probe,
                                check_medium_exact(&medium, check_probe_ray(&probe)));
        progress_update(&meter, (double)i / (double)count);
    }
    progress_finish(&meter);
    return output_commit(&file, error);
}

typedef struct {
    const check_target *target;
    check_sample_sink *sink;
    void *context;
    uint64_t kept, left_out;
    const char *problem; /* with the first row that the fog flags cannot describe */
} reading;

static bool is_in_range(const check_space *space, const check_probe *row) {
    const double angle = acos(fmin(row->view_depth / row->ray_length, 1)) * 180 / M_PI;
    const double values[CHECK_AXIS_SETTING] = {row->density, row->falloff,    row->base,
                                               row->start,   row->end,        row->height,
                                               row->slope,   row->ray_length, angle};
    for (size_t i = 0; i < CHECK_AXIS_SETTING; i++) {
        const check_axis axis = space->axes[i];
        /* In float, since an emitted row may lie a rounding outside the range that it came from. */
        if (axis.chosen && check_axis_is_swept(axis) &&
            ((float)values[i] < (float)axis.low || (float)values[i] > (float)axis.high)) {
            return false;
        }
    }
    return true;
}

static const char *problem_with(const check_medium *fog, const check_probe *row) {
    if (fog->fade.law != FOG_LAW_EXP && row->falloff != 0) {
        return "a falloff other than 0 needs the exp law";
    }
    if (has_end(fog) && (row->end < row->start || row->end == 0)) {
        return "this law needs --end, or an end column, at or beyond the start";
    }
    if (fog->distance == FOG_DISTANCE_PLANAR && isnan(row->view_depth)) {
        return "--distance planar needs a view_depth column";
    }
    return NULL;
}

static void take_row(void *context, const check_probe *row, double transmittance) {
    reading *state = context;
    state->problem =
        state->problem != NULL ? state->problem : problem_with(&state->target->fog, row);
    if (state->problem != NULL || !is_in_range(&state->target->space, row)) {
        state->left_out++;
        return;
    }
    state->kept++;
    state->sink(state->context, row, transmittance);
}

static double fixed_value(check_axis axis) {
    return axis.chosen && !check_axis_is_swept(axis) ? axis.low : NAN;
}

bool check_recording_stream(const check_target *target, const char *path, check_sample_sink *sink,
                            void *context, uint64_t *left_out, io_error *error) {
    const check_axis *axes = target->space.axes;
    const check_probe flags = {
        .density = fixed_value(axes[CHECK_AXIS_DENSITY]),
        .falloff = fixed_value(axes[CHECK_AXIS_FALLOFF]),
        .base = fixed_value(axes[CHECK_AXIS_BASE]),
        .start = fixed_value(axes[CHECK_AXIS_START]),
        .end = fixed_value(axes[CHECK_AXIS_END]),
        .height = fixed_value(axes[CHECK_AXIS_HEIGHT]),
        .slope = fixed_value(axes[CHECK_AXIS_SLOPE]),
        .ray_length = fixed_value(axes[CHECK_AXIS_LENGTH]),
        .view_depth = NAN,
    };
    reading state = {target, sink, context, 0, 0, NULL};
    if (!is_grey(target, error) ||
        !check_samples_read(path, &flags, !target->is_to_be_fitted, take_row, &state, error)) {
        return false;
    }
    if (state.problem != NULL) {
        return io_fail(error, "%s: %s", path, state.problem);
    }
    *left_out = state.left_out;
    return state.kept > 0 || io_fail(error, "%s: no row lies within the ranges", path);
}

typedef struct {
    const check_target *target;
    check_tally *tally;
} tallying;

static void tally_row(void *context, const check_probe *row, double transmittance) {
    const tallying *state = context;
    const check_medium medium = check_target_medium(state->target, row);
    const check_reading answer = check_reading_of(&medium, check_probe_ray(row), transmittance);
    check_tally_add(state->tally, row, &answer, false);
}

bool check_recording_read(const check_target *target, const char *path, check_tally *tally,
                          uint64_t *left_out, io_error *error) {
    return check_recording_stream(target, path, tally_row, &(tallying){target, tally}, left_out,
                                  error);
}
