#include "accuracy/measure.h"

#include "accuracy/draw.h"
#include "base/number.h"
#include "support/ulp.h"

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SAMPLES = 20000, SEARCH_ROUNDS = 16, CLIMBERS = 6, STEPS_PER_CLIMBER = 6 };

/* Inputs laid end to end, and what is known of each. */
typedef struct {
    const accuracy_row *row;
    bool is_double;
    size_t width, count;
    double *inputs, *results;
    long double *exact;
    double *judged_results, *errors; /* targets mostly agree, and `error` may be slow */
} batch;

static void *allocate(size_t count, size_t size) {
    void *const memory = calloc(count, size);
    if (memory == NULL) {
        errx(2, "out of memory");
    }
    return memory;
}

static batch batch_open(const accuracy_row *row, bool is_double, size_t capacity) {
    const size_t width = draw_width(row->domain);
    return (batch){
        .row = row,
        .is_double = is_double,
        .width = width,
        .inputs = allocate(capacity * width, sizeof(double)),
        .results = allocate(capacity, sizeof(double)),
        .exact = allocate(capacity, sizeof(long double)),
        .judged_results = allocate(capacity, sizeof(double)),
        .errors = allocate(capacity, sizeof(double)),
    };
}

static void batch_close(const batch *b) {
    free(b->inputs);
    free(b->results);
    free(b->exact);
    free(b->judged_results);
    free(b->errors);
}

static void batch_add(batch *b, const double *input) {
    memcpy(b->inputs + b->count * b->width, input, b->width * sizeof *input);
    b->exact[b->count] = b->row->exact != NULL ? b->row->exact(input) : 0;
    b->judged_results[b->count++] = NAN;
}

static bool batch_evaluate(const batch *b, const accuracy_target *where) {
    return b->row->call == NULL
               ? b->row->evaluate(b->results, b->inputs, b->count)
               : target_evaluate(where, b->row->call, b->results, b->inputs, b->width, b->count);
}

static double difference(const accuracy_row *row, long double result, long double exact,
                         bool is_double) {
    if (isnan(result) || isnan(exact)) {
        return INFINITY;
    }
    if (row->most != 0) {
        result = fminl(fmaxl(result, row->least), row->most);
        exact = fminl(fmaxl(exact, row->least), row->most);
    }
    if (result == exact) {
        return 0;
    }
    return row->unit == ACCURACY_ULP        ? ulp_error(result, exact, is_double)
           : row->unit == ACCURACY_ABSOLUTE ? (double)fabsl(result - exact)
                                            : (double)fabsl(result / exact - 1);
}

static double judge(const accuracy_row *row, const double *input, double result, long double exact,
                    bool is_double) {
    const double error = isnan(result)        ? NAN
                         : row->error != NULL ? row->error(input, result, is_double)
                                              : difference(row, result, exact, is_double);
    return isnan(error) ? INFINITY : error;
}

double measure_error(const accuracy_row *row, const double *input, double result, bool is_double) {
    return judge(row, input, result, row->exact != NULL ? row->exact(input) : 0, is_double);
}

/* -ffast-math assumes that there is no infinity, and flushes denormals, also inside a division. */
static bool is_promised(const batch *b, size_t i, const accuracy_target *where) {
    for (size_t j = 0; where->build->has_fast_math && j < b->width; j++) {
        const double size = fabs(b->inputs[i * b->width + j]);
        if (size != 0 && (size < 1e-30 || size > 1e30)) {
            return false;
        }
    }
    return true;
}

/* Replaces `held` by the batch's case `i` if that is worse. */
static void keep_if_worse(measure_case *held, const batch *b, size_t i) {
    const double *const input = b->inputs + i * b->width;
    if (b->results[i] != b->judged_results[i]) {
        b->judged_results[i] = b->results[i];
        b->errors[i] = judge(b->row, input, b->results[i], b->exact[i], b->is_double);
    }
    if (b->errors[i] > held->error) {
        held->error = b->errors[i];
        held->result = b->results[i];
        memcpy(held->input, input, b->width * sizeof *input);
    }
}

/* Moves one or two of the numbers, which keeps the rounding errors that the others cause. */
static void step_from(accuracy_draw *draw, const accuracy_domain *domain, const double *from,
                      double *to) {
    const size_t width = draw_width(domain);
    memcpy(to, from, width * sizeof *to);
    for (int32_t moves = 1 + draw_choice(draw, 2); moves > 0; moves--) {
        const int32_t chosen = draw_choice(draw, (int32_t)width);
        const char *name = domain->inputs;
        for (int32_t i = 0; i < chosen; i++) {
            name = strchr(name, ' ') + 1;
        }
        if (name[0] != '#' && isfinite(to[chosen])) {
            to[chosen] = draw_near(draw, to[chosen]);
        }
    }
    if (!domain->contains(to)) {
        memcpy(to, from, width * sizeof *to);
    }
}

/* One round of hill climbing. Case `i` of a batch always belongs to climber i % CLIMBERS. */
static void climb(measure_case *climbers, batch *steps, accuracy_draw *draw) {
    steps->count = 0;
    for (size_t i = 0; i < (size_t)CLIMBERS * STEPS_PER_CLIMBER; i++) {
        double input[ACCURACY_MOST_INPUTS];
        step_from(draw, steps->row->domain, climbers[i % CLIMBERS].input, input);
        batch_add(steps, input);
    }
}

static uint64_t update_climbers(measure_case *climbers, const batch *b,
                                const accuracy_target *where) {
    uint64_t count = 0;
    for (size_t i = 0; i < b->count; i++) {
        if (is_promised(b, i, where)) {
            keep_if_worse(&climbers[i % CLIMBERS], b, i);
            count++;
        }
    }
    return count;
}

static measurement measure_target(const batch *samples, const accuracy_target *where,
                                  accuracy_draw *draw, size_t rounds) {
    measurement found = {.worst.error = -1};
    if (!batch_evaluate(samples, where)) {
        return found;
    }
    measure_case climbers[CLIMBERS];
    for (size_t i = 0; i < CLIMBERS; i++) {
        climbers[i] = found.worst;
        memcpy(climbers[i].input, samples->inputs, samples->width * sizeof(double));
    }
    found.count = update_climbers(climbers, samples, where);

    batch steps =
        batch_open(samples->row, samples->is_double, (size_t)CLIMBERS * STEPS_PER_CLIMBER);
    for (size_t round = 0; round < rounds; round++) {
        climb(climbers, &steps, draw);
        found.count += batch_evaluate(&steps, where) ? update_climbers(climbers, &steps, where) : 0;
    }
    batch_close(&steps);
    for (size_t i = 0; i < CLIMBERS; i++) {
        found.worst = climbers[i].error > found.worst.error ? climbers[i] : found.worst;
    }
    return found;
}

/* Targets of one type share their samples, and so the cost of the exact results. */
static void measure_type(measurement *results, const accuracy_row *row, bool is_double,
                         double effort) {
    const size_t count = (size_t)ceil(SAMPLES * effort);
    accuracy_draw draw = {.random = {1}, .is_double = is_double, .variant = row->variant};
    batch samples = batch_open(row, is_double, count);
    while (samples.count < count) {
        double input[ACCURACY_MOST_INPUTS];
        draw_input(&draw, row->domain, input);
        batch_add(&samples, input);
    }
    for (size_t i = 0; i < TARGET_COUNT; i++) {
        if (measure_bound(row, &targets[i]) > 0 &&
            (targets[i].form == ACCURACY_DOUBLE) == is_double) {
            draw.random.state = i + 2;
            results[i] =
                measure_target(&samples, &targets[i], &draw, (size_t)ceil(SEARCH_ROUNDS * effort));
        }
    }
    batch_close(&samples);
}

void measure_row(measurement results[TARGET_COUNT], const accuracy_row *row, double effort) {
    const double share = effort / fmax(row->slowness, 1);
    memset(results, 0, TARGET_COUNT * sizeof *results);
    measure_type(results, row, false, share);
    if (row->bounds[ACCURACY_DOUBLE] > 0) {
        measure_type(results, row, true, share);
    }
}

double measure_bound(const accuracy_row *row, const accuracy_target *where) {
    if (row->call == NULL) {
        return where == &targets[0] ? row->bounds[0] : 0;
    }
    return row->bounds[where->form] * (where->build->has_fast_math ? MEASURE_FAST_MATH_FACTOR : 1);
}

measure_text measure_input_text(const accuracy_domain *domain, const double *input,
                                bool is_double) {
    measure_text line = {""};
    const char *name = domain->inputs;
    for (size_t i = 0; *name != '\0'; i++) {
        name += strspn(name, " #");
        const int length = (int)strcspn(name, " ");
        const number_text value =
            is_double ? number_format(input[i]) : number_format_float((float)input[i]);
        const size_t used = strlen(line.text);
        snprintf(line.text + used, sizeof line.text - used, "%s%.*s=%s", i > 0 ? " " : "", length,
                 name, value.text);
        name += length;
    }
    return line;
}
