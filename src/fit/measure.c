/* Measuring a hypothesis: its numbers, and what its answers depend on. */
#include "fit/explain.h"
#include "fit/solve.h"

#include <math.h>

/* Residuals beyond this weigh ever less, so that a stray answer cannot drag a fit. */
static const double stray = 0.01;

typedef struct {
    const check_evidence *evidence;
    check_hypothesis *hypothesis;
    double *values[FIT_MOST_UNKNOWNS];
    check_range ranges[FIT_MOST_UNKNOWNS];
    size_t count, residual_count;
} unknowns;

static double to_place(check_range range, double value) {
    return range.low > 0 ? log(value) : asinh(value / fmin(range.high, 1));
}

static double from_place(check_range range, double place) {
    return range.low > 0 ? exp(place) : sinh(place) * fmin(range.high, 1);
}

static double misfit(unknowns *u) {
    double out[CHECK_MOST_RESIDUALS];
    double sum = 0;
    u->residual_count = u->evidence->residuals(u->evidence->context, u->hypothesis, out);
    for (size_t i = 0; i < u->residual_count; i++) {
        sum += fmin(fabs(out[i]), 1);
    }
    return sum / fmax((double)u->residual_count, 1);
}

static double scan(unknowns *u, check_range range, double *value, double least) {
    const double low = to_place(range, range.low);
    const double step = (to_place(range, range.high) - low) / range.steps;
    double best = *value;
    least *= 1 + 1e-9; /* where a number has no effect, start from the edge of that stretch */
    for (int32_t i = 0; i < range.steps; i++) {
        *value = from_place(range, low + (i + 0.5) * step);
        const double loss = misfit(u);
        best = loss < least ? *value : best;
        least = fmin(loss, least);
    }
    /* The grid is coarse, so its best place is closed in on before it is judged. A limit has no
     * effect above some value, so a tie moves it down. */
    for (int32_t i = 0; i < 6; i++) {
        *value =
            from_place(range, to_place(range, best) + (i % 2 == 0 ? step : -step) / (2 << (i / 2)));
        const double loss = misfit(u);
        best = loss < least || (loss == least && i % 2 == 1) ? *value : best;
        least = fmin(loss, least);
    }
    *value = best;
    return least;
}

static void set_places(const unknowns *u, const double *x) {
    for (size_t i = 0; i < u->count; i++) {
        *u->values[i] = from_place(u->ranges[i], x[i]);
    }
}

static void tempered_residuals(void *context, const double *x, double *out) {
    const unknowns *u = context;
    set_places(u, x);
    u->evidence->residuals(u->evidence->context, u->hypothesis, out);
    for (size_t i = 0; i < u->residual_count; i++) {
        out[i] /= sqrt(1 + fabs(out[i]) / stray);
    }
}

static double refine(unknowns *u) {
    double x[FIT_MOST_UNKNOWNS];
    for (size_t i = 0; i < u->count; i++) {
        x[i] = to_place(u->ranges[i], *u->values[i]);
    }
    fit_solve((fit_problem){tempered_residuals, u, u->residual_count, u->count}, x, NULL);
    set_places(u, x);
    return misfit(u);
}

/* Each number is scanned in turn, twice if there are several, and then all are refined together. */
static double fit_numbers(unknowns *u, double to_beat) {
    double least = misfit(u);
    for (size_t pass = 0; pass < (u->count > 1 ? 2 : u->count); pass++) {
        for (size_t i = 0; i < u->count; i++) {
            least = scan(u, u->ranges[i], u->values[i], least);
        }
        least = least < to_beat ? refine(u) : least;
    }
    for (size_t i = 0; i < u->count; i++) {
        if (!(*u->values[i] > u->ranges[i].low && *u->values[i] < u->ranges[i].high)) {
            return INFINITY;
        }
    }
    return u->count > 0 ? misfit(u) : least;
}

/* Tries every value of each choice from the number at `place` on, counting through all terms. */
static double fit_from(unknowns u, int32_t place, double to_beat) {
    check_hypothesis *const hypothesis = u.hypothesis;
    if (place == hypothesis->count * CHECK_MOST_NUMBERS) {
        return fit_numbers(&u, to_beat);
    }
    check_term *const term = &hypothesis->terms[place / CHECK_MOST_NUMBERS];
    double *const value = &term->numbers[place % CHECK_MOST_NUMBERS];
    const check_range range = check_mistakes[term->form].numbers[place % CHECK_MOST_NUMBERS];
    if (range.steps > 0) {
        u.values[u.count] = value;
        u.ranges[u.count++] = range;
    }
    if (range.steps > 0 || range.high == 0) {
        return fit_from(u, place + 1, to_beat);
    }
    const check_hypothesis start = *hypothesis;
    check_hypothesis best = start;
    double least = INFINITY;
    for (int32_t choice = (int32_t)range.low; choice <= (int32_t)range.high; choice++) {
        *hypothesis = start;
        *value = choice;
        const double loss = fit_from(u, place + 1, to_beat);
        best = loss < least ? *hypothesis : best;
        least = fmin(loss, least);
    }
    *hypothesis = best;
    return least;
}

double check_measure(const check_evidence *evidence, check_hypothesis *hypothesis, double to_beat) {
    return fit_from((unknowns){.evidence = evidence, .hypothesis = hypothesis}, 0, to_beat);
}

/* A change that is plain to see, and that keeps a ray near the fog that it was in. */
static check_sample changed(check_sample s, check_input input) {
    fog_layer_d *layer = &s.medium.layers[0];
    const double step = layer->falloff != 0 ? 0.7 / layer->falloff : 5;
    layer->density *= input == CHECK_INPUT_DENSITY ? 0.5 : 1;
    s.medium.fade.density *= input == CHECK_INPUT_DENSITY ? 0.5 : 1;
    layer->falloff = input == CHECK_INPUT_FALLOFF ? 0.3 / step : layer->falloff;
    layer->base += input == CHECK_INPUT_BASE ? step : 0;
    s.ray.height += input == CHECK_INPUT_HEIGHT ? step : 0;
    s.ray.slope += input == CHECK_INPUT_SLOPE ? copysign(0.3, -s.ray.slope) : 0;
    s.ray.ray_length *= input == CHECK_INPUT_LENGTH ? 3 : 1;
    s.ray.view_depth *= input == CHECK_INPUT_VIEW_DEPTH ? 0.7 : 1;
    return s;
}

/* The mean, over some of the answers, of how far `a` with an input changed is from `b`: with the
 * same change, or with none. */
static double divergence(const check_evidence *evidence, const check_hypothesis *a,
                         const check_hypothesis *b, check_input input, bool changes_both) {
    double sum = 0, count = 0;
    for (size_t i = 0; i < evidence->count; i += evidence->count / 128 + 1, count++) {
        const check_sample same = evidence->sample(evidence->context, a, i);
        const check_sample other = changed(same, input);
        const check_sample *second = changes_both ? &other : &same;
        sum += fmax(fabs(check_predict(a, &other.medium, other.ray) -
                         check_predict(b, &second->medium, second->ray)),
                    0);
    }
    return sum / count;
}

uint32_t check_inputs_read(const check_evidence *evidence, const check_hypothesis *hypothesis) {
    uint32_t read = 0;
    for (check_input input = 0; input < CHECK_INPUT_COUNT; input++) {
        read |= (uint32_t)(divergence(evidence, hypothesis, hypothesis, input, false) > 1e-5)
                << input;
    }
    return read;
}

check_input check_input_that_tells(const check_evidence *evidence, const check_hypothesis *a,
                                   const check_hypothesis *b) {
    check_input best = CHECK_INPUT_COUNT;
    double most = 0.002 + 2 * divergence(evidence, a, b, best, true);
    for (check_input input = 0; input < CHECK_INPUT_COUNT; input++) {
        const double apart = divergence(evidence, a, b, input, true);
        best = apart > most ? input : best;
        most = fmax(apart, most);
    }
    return best;
}
