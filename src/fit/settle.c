/* Fitting a model's numbers. Colours are first taken back to where they were blended. There the
 * fog's colour enters linearly, so it has a closed form for any choice of the other numbers. */
#include "fit/model.h"
#include "fit/solve.h"

#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    fit_color clear, seen;
    fit_color weight; /* encoded units for each blended one */
    double trust, through;
} blended;

typedef struct {
    fit_model *model;
    const fit_data *data;
    size_t count, channels;
    blended *sights;
    double *residuals, *sizes;
    double length, rise, height; /* typical of the rays */
} problem;

static double median_size(const problem *p) {
    return gsl_stats_median(p->sizes, 1, p->count);
}

static void prepare(problem *p) {
    const fit_look look = fit_look_at(p->model->look);
    for (size_t i = 0; i < p->count; i++) {
        const fit_sight *sight = &p->data->sights[i];
        blended *b = &p->sights[i];
        *b = (blended){fit_look_undo_clear(look, sight->clear),
                       fit_look_undo(look, sight->seen),
                       {{1, 1, 1}},
                       1,
                       0};
        fit_color darker;
        for (int c = 0; c < 3; c++) {
            darker.c[c] = fit_decode(fit_encode(sight->seen.c[c]) - 0.004);
        }
        darker = fit_look_undo(look, darker);
        for (int c = 0; p->data->has_color && c < 3; c++) {
            const double step = b->seen.c[c] - darker.c[c];
            const bool is_lost = !(step > 0) || (p->data->is_clipped && sight->seen.c[c] >= 1);
            b->weight.c[c] = is_lost ? 0 : 0.004 / step;
        }
        p->sizes[i] = sight->ray.ray_length;
        p->height += sight->ray.height / (double)p->count;
    }
    p->length = median_size(p);
    for (size_t i = 0; i < p->count; i++) {
        const check_ray ray = p->data->sights[i].ray;
        p->sizes[i] =
            fabs(ray.height - p->height) + fabs(ray.slope) * fmin(ray.ray_length, p->length);
    }
    p->rise = fmax(median_size(p), 1e-3 * p->length);
}

/* Between the model's open numbers and unknowns of the order of 1. Returns how many there are. */
static size_t exchange(const problem *p, double *x, bool into_model) {
    const double units[FIT_NUMBERS] = {1 / p->length, p->length, p->length, 1 / p->rise,
                                       p->rise,       1,         60};
    size_t count = 0;
    for (fit_number i = 0; i < FIT_NUMBERS; i++) {
        double *number = &p->model->numbers[i];
        const bool is_ratio = i == FIT_DENSITY || i == FIT_END || i == FIT_FOVY;
        const double origin = i == FIT_BASE  ? p->height
                              : i == FIT_END ? p->model->numbers[FIT_START]
                                             : 0;
        if ((p->model->open >> i & 1) == 0) {
            continue;
        }
        if (into_model) {
            *number = origin + units[i] * (is_ratio ? exp(fmin(x[count], 60)) : x[count]);
            /* A lens with no width would pass radial distance off as view depth. */
            *number = i == FIT_FOVY ? fmax(5, fmin(*number, 175)) : *number;
        } else {
            x[count] =
                is_ratio ? log((*number - origin) / units[i]) : (*number - origin) / units[i];
        }
        count++;
    }
    return count;
}

static double evaluate(problem *p, double *out) {
    fit_model *model = p->model;
    double along[3] = {0}, square[3] = {0};
    for (size_t i = 0; i < p->count; i++) {
        blended *b = &p->sights[i];
        b->through = fit_model_transmittance(model, p->data, &p->data->sights[i]);
        for (size_t c = 0; c < p->channels; c++) {
            const double weight = b->trust * b->weight.c[c];
            along[c] +=
                weight * weight * (1 - b->through) * (b->seen.c[c] - b->through * b->clear.c[c]);
            square[c] += weight * weight * (1 - b->through) * (1 - b->through);
        }
    }
    for (size_t c = 0; model->has_open_color && c < 3; c++) {
        model->color.c[c] = fmax(along[c] / (square[c] + 1e-30), 0);
    }
    double loss = 0;
    for (size_t i = 0; i < p->count; i++) {
        const blended *b = &p->sights[i];
        for (size_t c = 0; c < p->channels; c++, out++) {
            *out = b->trust * b->weight.c[c] *
                   (model->color.c[c] + b->through * (b->clear.c[c] - model->color.c[c]) -
                    b->seen.c[c]);
            loss += fabs(*out);
        }
    }
    return loss;
}

static void residuals(void *context, const double *x, double *out) {
    double copy[FIT_MOST_UNKNOWNS];
    memcpy(copy, x, (size_t)__builtin_popcount(((problem *)context)->model->open) * sizeof *x);
    exchange(context, copy, true);
    evaluate(context, out);
}

/* The best of a grid of densities and falloffs, with any base this many typical rises up. */
static void start_from_grid(problem *p, double base) {
    static const double falloffs[] = {0.1, 0.6, 3, -0.5};
    fit_model *model = p->model;
    fit_model best = *model;
    double least = INFINITY;
    const uint32_t open = model->open;
    for (int falloff = 0; falloff < (open >> FIT_FALLOFF & 1 ? 4 : 1); falloff++) {
        for (int power = -3; power <= 2; power++) {
            const double reach = p->length / pow(4, power);
            const bool has_end = model->law >= FOG_LAW_LINEAR && !(open >> FIT_END & 1);
            const double start = !(open >> FIT_START & 1) ? model->numbers[FIT_START]
                                 : has_end                ? model->numbers[FIT_END] - reach
                                                          : 0.05 * fmin(reach, p->length);
            const double guess[FIT_NUMBERS] = {1 / reach,
                                               start,
                                               start + 2 * reach,
                                               falloffs[falloff] / p->rise,
                                               p->height + base * p->rise,
                                               0.9,
                                               p->data->fovy};
            for (fit_number i = 0; i < FIT_NUMBERS; i++) {
                model->numbers[i] = open >> i & 1 ? guess[i] : model->numbers[i];
            }
            const double loss = evaluate(p, p->residuals);
            best = loss < least ? *model : best;
            least = fmin(loss, least);
        }
    }
    *model = best;
}

/* Writes the covariance, and returns how many unknowns it is of. */
static size_t descend(problem *p, double *covariance) {
    double x[FIT_MOST_UNKNOWNS];
    const size_t unknowns = exchange(p, x, false);
    fit_solve((fit_problem){residuals, p, p->count * p->channels, unknowns}, x, covariance);
    exchange(p, x, true);
    return unknowns;
}

/* A profile's kink leaves the base with many minima, so the descent starts from several. */
static void start_afresh(problem *p) {
    static const double bases[] = {0, -0.7, 1, 3};
    fit_model best = *p->model;
    double least = INFINITY;
    for (int i = 0; i < (best.open >> FIT_BASE & 1 ? 4 : 1); i++) {
        start_from_grid(p, bases[i]);
        descend(p, NULL);
        const double loss = evaluate(p, p->residuals);
        best = loss < least ? *p->model : best;
        least = fmin(loss, least);
    }
    *p->model = best;
}

/* Cauchy's weights, at the scale of the median error. Returns that error. */
static double distrust_strays(problem *p) {
    evaluate(p, p->residuals);
    for (size_t i = 0; i < p->count; i++) {
        double size = 0;
        for (size_t c = 0; c < p->channels; c++) {
            size = fmax(size, fabs(p->residuals[i * p->channels + c]) / p->sights[i].trust);
        }
        p->sizes[i] = p->sights[i].trust = size;
    }
    const double typical = fmax(median_size(p), p->data->noise);
    for (size_t i = 0; i < p->count; i++) {
        p->sights[i].trust = 1 / hypot(1, p->sights[i].trust / (3 * typical));
    }
    return typical;
}

/* Rounding repeats from pixel to pixel, so the sights count as a few dozen however many they are.
 */
static void note_doubts(const problem *p, const double *covariance, size_t unknowns, double error) {
    fit_number which[FIT_NUMBERS] = {0};
    size_t count = 0;
    for (fit_number i = 0; i < FIT_NUMBERS; i++) {
        which[count] = i;
        count += p->model->open >> i & 1;
    }
    for (size_t i = 0; i < unknowns; i++) {
        const double variance = covariance[i * unknowns + i];
        double closest = 0.8;
        p->model->doubt[which[i]] = error * sqrt(variance * fmax((double)p->count / 50, 1));
        p->model->partner[which[i]] = which[i];
        for (size_t j = 0; j < unknowns; j++) {
            const double correlation =
                fabs(covariance[i * unknowns + j]) / sqrt(variance * covariance[j * unknowns + j]);
            if (j != i && correlation > closest) {
                closest = correlation;
                p->model->partner[which[i]] = which[j];
            }
        }
    }
}

void fit_model_settle(fit_model *model, const fit_data *data, size_t count, bool from_scratch) {
    problem p = {.model = model, .data = data, .count = count, .channels = data->has_color ? 3 : 1};
    p.sights = calloc(count, sizeof(blended));
    p.residuals = calloc(count, 4 * sizeof(double));
    model->misfit = INFINITY;
    if (p.sights != NULL && p.residuals != NULL) {
        p.sizes = p.residuals + 3 * count;
        prepare(&p);
        if (from_scratch) {
            start_afresh(&p);
        }
        double covariance[FIT_MOST_UNKNOWNS * FIT_MOST_UNKNOWNS] = {0};
        size_t unknowns = 0;
        double error = distrust_strays(&p);
        for (int round = 0; round < 2; round++) {
            unknowns = descend(&p, covariance);
            error = distrust_strays(&p);
        }
        note_doubts(&p, covariance, unknowns, error);
        model->misfit = fit_model_misfit(model, data, 0, count);
    }
    free(p.sights);
    free(p.residuals);
}
