#include "accuracy/measure.h"

#include "accuracy/draw.h"
#include "accuracy/records.h"
#include "support/ulp.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

/* At an effort of 1: the inputs drawn for each type, and the steps climbed for each form. */
enum { SAMPLES = 20000, STEPS = 8000, FEWEST_STEPS = 32 };

/* The climbers of a round share its steps. After each stage the less successful half stop. */
enum { STAGES = 4, MOST_CLIMBERS = 64, STEPS_PER_CLIMBER = 4 };

enum { FAST_MATH_FACTOR = 2, EVERY_FORM = -1 };

typedef struct {
    double input[ACCURACY_MOST_INPUTS];
    double score[ACCURACY_FORMS]; /* its largest error on a target, over the bound there */
    long double exact;
    double last_result, last_error; /* targets mostly agree, and a row's `error` may be slow */
} candidate;

typedef struct {
    const accuracy_row *row;
    accuracy_draw draw;
    measurement *results;
} search;

static void *allocate(size_t count, size_t size) {
    void *const memory = calloc(count, size);
    if (memory == NULL) {
        errx(2, "out of memory");
    }
    return memory;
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

double measure_bound(const accuracy_row *row, const accuracy_target *where) {
    if (row->call == NULL) {
        return where == &targets[0] ? row->bounds[0] : 0;
    }
    return row->bounds[where->form] * (where->build->has_fast_math ? FAST_MATH_FACTOR : 1);
}

/* -ffast-math assumes that there is no infinity, and flushes denormals, also inside a division. */
static bool is_promised(const double *input, size_t width, const accuracy_target *where) {
    for (size_t i = 0; where->build->has_fast_math && i < width; i++) {
        if (input[i] != 0 && (fabs(input[i]) < 1e-30 || fabs(input[i]) > 1e30)) {
            return false;
        }
    }
    return true;
}

static void note_result(const search *s, candidate *c, size_t target, double result) {
    const accuracy_target *const where = &targets[target];
    measurement *const found = &s->results[target];
    if (result != c->last_result) {
        c->last_result = result;
        c->last_error = judge(s->row, c->input, result, c->exact, s->draw.is_double);
    }
    c->score[where->form] =
        fmax(c->score[where->form], c->last_error / measure_bound(s->row, where));
    if (found->count++ == 0 || c->last_error > found->worst.error) {
        found->worst = (measure_case){.error = c->last_error, .result = result};
        memcpy(found->worst.input, c->input, sizeof c->input);
    }
}

/* Scores candidates on every target of a form, which so share the cost of the exact results. */
static void score(const search *s, candidate *list, size_t count, int32_t form) {
    const accuracy_row *const row = s->row;
    const size_t width = draw_width(row->domain);
    double *const inputs = allocate(count * (width + 1), sizeof *inputs);
    double *const results = inputs + count * width;
    for (size_t i = 0; i < count; i++) {
        memcpy(inputs + i * width, list[i].input, width * sizeof *inputs);
        memset(list[i].score, 0, sizeof list[i].score);
        list[i].exact = row->exact != NULL ? row->exact(list[i].input) : 0;
        list[i].last_result = NAN;
    }
    for (size_t t = 0; t < TARGET_COUNT; t++) {
        const accuracy_target *const where = &targets[t];
        const bool has_run =
            measure_bound(row, where) > 0 && (form == EVERY_FORM || form == (int32_t)where->form) &&
            (where->form == ACCURACY_DOUBLE) == s->draw.is_double &&
            (row->call == NULL ? row->evaluate(results, inputs, count)
                               : target_evaluate(where, row->call, results, inputs, width, count));
        for (size_t i = 0; has_run && i < count; i++) {
            if (is_promised(list[i].input, width, where)) {
                note_result(s, &list[i], t, results[i]);
            }
        }
    }
    free(inputs);
}

static bool is_choice(const accuracy_domain *domain, size_t index) {
    const char *name = domain->inputs;
    for (size_t i = 0; i < index; i++) {
        name = strchr(name, ' ') + 1;
    }
    return name[0] == '#';
}

/* Rounding costs most where a number lies just above a power of two, and counts most where the
 * result lies just below one, which it may reach as some power of this argument. */
static double moved(accuracy_draw *d, double value, double result, double other) {
    const double kind = draw_uniform(d, 0, 1), margin = draw_bits(d, 1e-4, 0.1);
    if (kind < 0.1 || value == 0 || !isfinite(value)) {
        return other;
    }
    if (kind < 0.2) {
        return copysign(ldexp(1 + margin, ilogb(value) + draw_choice(d, 7) - 3), value);
    }
    if (kind < 0.4 && isnormal(result)) {
        const double powers[] = {1, 1, -1, 0.5};
        const double gain = (2 - margin) / fabs(ldexp(result, -ilogb(result)));
        return value * pow(gain, powers[draw_choice(d, 4)]);
    }
    return draw_near(d, value);
}

/* Moves one argument, which keeps the rounding errors and the cancellations that the others cause.
 */
static void step(search *s, candidate *c, const candidate *other) {
    const accuracy_domain *const domain = s->row->domain;
    for (int32_t tries = 0; tries < 16; tries++) {
        const size_t i = (size_t)draw_choice(&s->draw, (int32_t)draw_width(domain));
        const double before = c->input[i];
        if (!is_choice(domain, i)) {
            c->input[i] =
                draw_round(&s->draw, moved(&s->draw, before, c->last_result, other->input[i]));
        }
        if (c->input[i] != before && domain->contains(c->input)) {
            return;
        }
        c->input[i] = before;
    }
}

/* Brings the `wanted` highest scores to the front, in order. */
static void pick_worst(candidate *list, size_t count, size_t wanted, accuracy_form form) {
    for (size_t i = 0; i < wanted; i++) {
        size_t worst = i;
        for (size_t j = i + 1; j < count; j++) {
            worst = list[j].score[form] > list[worst].score[form] ? j : worst;
        }
        const candidate held = list[i];
        list[i] = list[worst];
        list[worst] = held;
    }
}

static void climb(search *s, candidate *samples, size_t sample_count, accuracy_form form,
                  double step_count) {
    const size_t per_round = (size_t)ceil(sqrt(step_count) * fmax(s->row->start_up, 1));
    const size_t rounds = (size_t)ceil(step_count / (double)(per_round * STAGES));
    size_t count = (size_t)fmin(ceil((double)per_round / STEPS_PER_CLIMBER),
                                fmin(MOST_CLIMBERS, (double)sample_count));
    pick_worst(samples, sample_count, count, form);
    candidate *const climbers = allocate(count + per_round, sizeof *climbers);
    candidate *const steps = climbers + count;
    memcpy(climbers, samples, count * sizeof *climbers);
    for (size_t round = 1; round <= rounds * STAGES; round++) {
        for (size_t i = 0; i < per_round; i++) {
            steps[i] = climbers[i % count];
            step(s, &steps[i], &samples[draw_choice(&s->draw, (int32_t)sample_count)]);
        }
        score(s, steps, per_round, (int32_t)form);
        for (size_t i = 0; i < per_round; i++) {
            if (steps[i].score[form] >= climbers[i % count].score[form]) {
                climbers[i % count] = steps[i];
            }
        }
        if (round % rounds == 0) {
            pick_worst(climbers, count, (count + 1) / 2, form);
            count = (count + 1) / 2;
        }
    }
    free(climbers);
}

static void search_type(measurement *results, const accuracy_row *row, bool is_double,
                        double effort) {
    const accuracy_form first = is_double ? ACCURACY_DOUBLE : ACCURACY_SCALAR;
    const accuracy_form last = is_double ? ACCURACY_DOUBLE : ACCURACY_VECTOR;
    search s = {row, {.random = {1}, .is_double = is_double, .variant = row->variant}, results};
    size_t count = (size_t)ceil(SAMPLES * effort);
    candidate *const samples = allocate(count + ACCURACY_FORMS, sizeof *samples);
    for (size_t i = 0; i < count; i++) {
        draw_input(&s.draw, row->domain, samples[i].input);
    }
    for (accuracy_form form = first; form <= last; form++) {
        count += record_input(samples[count].input, row, form);
    }
    score(&s, samples, count, EVERY_FORM);
    for (accuracy_form form = first; form <= last; form++) {
        if (row->bounds[form] > 0) {
            climb(&s, samples, count, form, fmax(STEPS * effort, FEWEST_STEPS));
        }
    }
    free(samples);
}

void measure_row(measurement results[TARGET_COUNT], const accuracy_row *row, double effort) {
    const double share = effort / fmax(row->slowness, 1);
    memset(results, 0, TARGET_COUNT * sizeof *results);
    search_type(results, row, false, share);
    if (row->bounds[ACCURACY_DOUBLE] > 0) {
        search_type(results, row, true, share);
    }
}
