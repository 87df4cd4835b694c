#include "runners/samples.h"

#include "base/csv.h"

#include <math.h>

enum { DENSITY, FALLOFF, BASE, START, END, HEIGHT, SLOPE, LENGTH, VIEW_DEPTH, ANSWER, COLUMNS };
static const char *const names[COLUMNS] = {"density",    "falloff",      "base",  "start",
                                           "end",        "height",       "slope", "length",
                                           "view_depth", "transmittance"};

/* A direction that was normalised in float can be this much longer than 1. */
static const double ROUNDING = 1e-6;

typedef struct {
    double flags[ANSWER];
    bool present[COLUMNS], needs_settings;
    check_sample_sink *sink;
    void *context;
} samples;

static void list_inputs(const check_probe *probe, double values[ANSWER]) {
    const double list[ANSWER] = {probe->density, probe->falloff,    probe->base,
                                 probe->start,   probe->end,        probe->height,
                                 probe->slope,   probe->ray_length, probe->view_depth};
    for (int i = 0; i < ANSWER; i++) {
        values[i] = list[i];
    }
}

static bool take_header(void *context, const bool *present, io_error *error) {
    samples *in = context;
    if (!present[ANSWER]) {
        return io_fail(error, "no column is named transmittance");
    }
    const bool has_height = isnan(in->flags[FALLOFF])
                                ? present[FALLOFF] || present[HEIGHT] || present[SLOPE]
                                : in->flags[FALLOFF] != 0;
    for (int i = 0; i < ANSWER; i++) {
        const bool needed = i == LENGTH || (has_height && (i == HEIGHT || i == SLOPE)) ||
                            (in->needs_settings && (i == DENSITY || (has_height && i == FALLOFF)));
        if (needed && !present[i] && isnan(in->flags[i])) {
            return io_fail(error, "no column is named %s; add one, or give --%s", names[i],
                           names[i]);
        }
        in->present[i] = present[i];
    }
    return true;
}

/* What a value has to be, or NULL if it is. */
static const char *broken_rule(int column, double value) {
    switch (column) {
    case LENGTH:
    case VIEW_DEPTH:
        return value >= 0 ? NULL : "0 or more";
    case DENSITY:
    case START:
        return value >= 0 && isfinite(value) ? NULL : "finite, and 0 or more";
    case SLOPE:
        return fabs(value) <= 1 + ROUNDING ? NULL : "from -1 to 1, the rise per unit of length";
    default:
        return isfinite(value) ? NULL : "finite";
    }
}

static bool take_row(void *context, const double *cells, io_error *error) {
    const samples *in = context;
    double values[ANSWER];
    for (int i = 0; i < ANSWER; i++) {
        const double flag = in->flags[i];
        if (!in->present[i]) {
            values[i] = isnan(flag) && i != VIEW_DEPTH ? 0 : flag;
            continue;
        }
        const char *rule = broken_rule(i, cells[i]);
        if (rule != NULL) {
            return io_fail(error, "%s is %g, but must be %s", names[i], cells[i], rule);
        }
        if (fabs(cells[i] - flag) > ROUNDING * fmin(fabs(cells[i]), fabs(flag))) {
            return io_fail(error, "%s is %.9g, but a flag gave %.9g; leave out one of the two",
                           names[i], cells[i], flag);
        }
        values[i] = cells[i];
    }
    if (values[VIEW_DEPTH] > values[LENGTH] * (1 + 10 * ROUNDING)) {
        return io_fail(error, "view_depth is %g, which is more than the length of %g",
                       values[VIEW_DEPTH], values[LENGTH]);
    }
    const check_probe probe = {
        .density = values[DENSITY],
        .falloff = values[FALLOFF],
        .base = values[BASE],
        .start = values[START],
        .end = values[END],
        .height = values[HEIGHT],
        .slope = fmax(-1, fmin(values[SLOPE], 1)),
        .ray_length = values[LENGTH],
        .view_depth = values[VIEW_DEPTH] > values[LENGTH] ? values[LENGTH] : values[VIEW_DEPTH],
    };
    in->sink(in->context, &probe, cells[ANSWER]);
    return true;
}

bool check_samples_read(const char *path, const check_probe *flags, bool needs_settings,
                        check_sample_sink *sink, void *context, io_error *error) {
    samples in = {.needs_settings = needs_settings, .sink = sink, .context = context};
    list_inputs(flags, in.flags);
    const io_csv_table table = {names, COLUMNS, take_header, take_row, &in};
    return io_csv_read(path, &table, error);
}

void check_samples_write_header(FILE *file, bool with_end) {
    for (int i = 0; i < ANSWER; i++) {
        if (i != END || with_end) {
            fprintf(file, "%s,", names[i]);
        }
    }
    fprintf(file, "exact,%s\n", names[ANSWER]);
}

/* Seventeen digits give the same number whether they are read as a float or as a double. */
void check_samples_write_row(FILE *file, bool with_end, const check_probe *probe, double exact) {
    double values[ANSWER];
    list_inputs(probe, values);
    for (int i = 0; i < ANSWER; i++) {
        if (i != END || with_end) {
            fprintf(file, "%.17g,", values[i]);
        }
    }
    fprintf(file, "%.17g,\n", exact);
}
