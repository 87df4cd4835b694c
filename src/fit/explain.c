#include "fit/explain.h"

#include <math.h>
#include <string.h>

enum { MOST_MISTAKES = 3, FIT_ANSWERS = 48, SCAN_ROUNDS = 8 };

/* A fit weighs larger residuals no more than this, so that a second mistake cannot drag it. */
static const double fit_clip = 0.002;
static const double most_scale = 1e4;
static const double most_near_plane = 2;

double check_fit_limit(double error, double tolerance) {
    const double limit = fmin(tolerance, 1.0 / 255);
    return error > tolerance ? fmin(limit, error / 2) : limit;
}

typedef struct {
    double pull, loss;
} misfit;

static misfit measure(const check_evidence *evidence, const check_hypothesis *hypothesis) {
    const size_t stride = evidence->wrong_count / FIT_ANSWERS + 1;
    misfit sum = {0, 0};
    for (size_t i = 0; i < evidence->wrong_count; i += stride) {
        const double residual = evidence->residual(evidence->context, hypothesis, i);
        if (!isnan(residual)) {
            sum.pull += fmax(-fit_clip, fmin(residual, fit_clip));
            sum.loss += fabs(residual);
        }
    }
    return sum;
}

/* More density always means more fog, so the scale is found by bisection. Returns the loss. */
static double fit_scale(const check_evidence *evidence, check_hypothesis *hypothesis) {
    double low = 1 / most_scale;
    double high = most_scale;
    misfit last = {0, 0};
    do {
        hypothesis->scale = sqrt(low * high);
        last = measure(evidence, hypothesis);
        *(last.pull > 0 ? &low : &high) = hypothesis->scale;
    } while (check_assumes(hypothesis, CHECK_FORM_SCALE) && high > low * (1 + 1e-6));
    return last.loss;
}

static void fit_near_plane(const check_evidence *evidence, check_hypothesis *hypothesis) {
    double low = 0;
    double high = most_near_plane;
    while (high - low > 1e-4) {
        const double middle = (low + high) / 2;
        hypothesis->near_plane = middle - 2e-5;
        const double below = fit_scale(evidence, hypothesis);
        hypothesis->near_plane = middle + 2e-5;
        *(fit_scale(evidence, hypothesis) < below ? &low : &high) = middle;
    }
}

/* These settings have no one effect on the fog, so a scan closes in on the least loss. */
static void fit_setting(const check_evidence *evidence, check_hypothesis *hypothesis) {
    const double most = check_assumes(hypothesis, CHECK_FORM_OTHER_MAX_OPACITY) ? 1 : most_scale;
    double best = 1;
    double least_loss = INFINITY;
    for (int round = 0; round < SCAN_ROUNDS; round++) {
        const double centre = best;
        const int steps = round == 0 ? 32 : 4;
        for (int i = -steps; i <= steps; i++) {
            hypothesis->setting = fmin(centre * exp(i * 0.25 / pow(4, round)), most);
            const double loss = measure(evidence, hypothesis).loss;
            best = loss < least_loss ? hypothesis->setting : best;
            least_loss = fmin(loss, least_loss);
        }
    }
    hypothesis->setting = best;
}

/* False if the scale runs to the end of its range: no fog, or nothing but fog, is not a scale. */
static bool fit_numbers(const check_evidence *evidence, check_hypothesis *hypothesis) {
    if (check_assumes(hypothesis, CHECK_FORM_PLANAR_FROM_NEAR)) {
        fit_near_plane(evidence, hypothesis);
    } else if (check_assumes(hypothesis, CHECK_FORM_SCALE)) {
        fit_scale(evidence, hypothesis);
    } else if (check_assumes_setting(hypothesis)) {
        fit_setting(evidence, hypothesis);
    }
    return fabs(log(hypothesis->scale)) < log(most_scale / 2);
}

/* Stops counting once there are more than `most`. */
static size_t count_misses(const check_evidence *evidence, const check_hypothesis *hypothesis,
                           size_t first, size_t stride, size_t most) {
    size_t misses = 0;
    for (size_t i = first; i < evidence->count && misses <= most; i += stride) {
        misses += !evidence->fits(evidence->context, hypothesis, i);
    }
    return misses;
}

/* Hardware differs in how it rounds and flushes 16-bit floats, so their interval is not strict. */
static size_t spared_for_half(const check_evidence *evidence, const check_hypothesis *hypothesis) {
    return check_assumes(hypothesis, CHECK_FORM_HALF) ? evidence->wrong_count / 100 : 0;
}

bool check_explains(const check_evidence *evidence, const check_hypothesis *hypothesis) {
    const size_t most = evidence->spared + spared_for_half(evidence, hypothesis);
    return count_misses(evidence, hypothesis, 0, 1, most) <= most;
}

/* A mistake that is really there also predicts the answers that it happens to leave right. */
static bool keeps_right_answers(const check_evidence *evidence,
                                const check_hypothesis *hypothesis) {
    const size_t most = (evidence->count - evidence->wrong_count) / 100 + evidence->spared;
    return count_misses(evidence, hypothesis, evidence->wrong_count, 1, most) <= most;
}

typedef struct {
    const check_evidence *evidence;
    check_form form_end;
    size_t stride;      /* between the answers that are tried */
    size_t most_misses; /* for a hypothesis to take the place of `best` */
    bool wants_all, has_found;
    check_hypothesis best;
} hunt;

static void try_forms(hunt *state, uint64_t forms) {
    const check_evidence *evidence = state->evidence;
    check_hypothesis hypothesis = {forms, 1, 0, 0};
    /* This fit is slow, and beside two other mistakes it could bend to fit what is not there. */
    const bool is_too_free = check_assumes(&hypothesis, CHECK_FORM_PLANAR_FROM_NEAR) &&
                             __builtin_popcountll(forms) == MOST_MISTAKES;
    if (is_too_free || !fit_numbers(evidence, &hypothesis)) {
        return;
    }
    const size_t most = state->most_misses + spared_for_half(evidence, &hypothesis);
    const size_t misses = count_misses(evidence, &hypothesis, 0, state->stride, most);
    if (misses <= most && keeps_right_answers(evidence, &hypothesis) &&
        evidence->has_grounds(evidence->context, &hypothesis)) {
        state->best = hypothesis;
        state->has_found = state->wants_all || misses == 0;
        /* A later, less preferred hypothesis has to do much better. */
        state->most_misses = misses / 3;
    }
}

static bool can_add(const check_evidence *evidence, uint64_t forms, check_form added) {
    const check_mistake mistake = check_mistake_of(added);
    for (check_form form = 0; form < added; form++) {
        if ((forms >> form & 1) != 0 && strcmp(check_mistake_of(form).id, mistake.id) == 0) {
            return false;
        }
    }
    return (mistake.seen_in & evidence->seen_in) != 0;
}

/* Tries `forms` with every choice of `more` further forms from `first` on. */
static void try_additions(hunt *state, uint64_t forms, check_form first, int more) {
    if (more == 0) {
        try_forms(state, forms);
        return;
    }
    for (check_form form = first; form < state->form_end && !state->has_found; form++) {
        if (can_add(state->evidence, forms, form)) {
            try_additions(state, forms | check_form_bit(form), form + 1, more - 1);
        }
    }
}

/* Tries each other fog from `first` to before `end`, with `more` exactly predicted mistakes. */
static void try_other_fogs(hunt *state, check_form first, check_form end, int more) {
    state->form_end = CHECK_FORM_SCALE;
    for (check_form form = first; form < end && !state->has_found; form++) {
        if ((check_mistake_of(form).seen_in & state->evidence->seen_in) != 0) {
            try_additions(state, check_form_bit(form), 0, more);
        }
    }
    state->form_end = CHECK_FORM_MISTAKE_COUNT;
}

/* If the hypothesis found has `form`, and a plainer one fits too, that takes its place. */
static void prefer(hunt *state, check_form form, uint64_t plainer) {
    if (state->has_found && check_assumes(&state->best, form)) {
        state->most_misses = state->evidence->spared;
        try_forms(state, plainer);
    }
}

bool check_explain_all(const check_evidence *evidence, check_hypothesis *found) {
    hunt state = {evidence, CHECK_FORM_MISTAKE_COUNT, 1, evidence->spared, true,
                  false,    CHECK_NO_MISTAKE};
    try_forms(&state, 0);
    if (!state.has_found && evidence->suspect != 0) {
        try_forms(&state, evidence->suspect);
    }
    try_additions(&state, 0, 0, 1);
    try_other_fogs(&state, CHECK_FORM_SOLID, CHECK_FORM_OTHER_FALLOFF, 0);
    try_additions(&state, 0, 0, 2);
    try_other_fogs(&state, CHECK_FORM_OTHER_FALLOFF, CHECK_FORM_COUNT, 0);
    try_other_fogs(&state, CHECK_FORM_INVERTED, CHECK_FORM_COUNT, 1);
    try_additions(&state, 0, 0, MOST_MISTAKES);

    /* Any large scale gives solid fog, and above the base that form is only uniform fog. */
    prefer(&state, CHECK_FORM_SCALE, check_form_bit(CHECK_FORM_SOLID));
    prefer(&state, CHECK_FORM_SURFACE_BELOW_BASE,
           state.best.forms ^ check_form_bit(CHECK_FORM_SURFACE_BELOW_BASE) ^
               check_form_bit(CHECK_FORM_UNIFORM));
    *found = state.best;
    return state.has_found;
}

check_hypothesis check_explain_most(const check_evidence *evidence) {
    const size_t stride = evidence->wrong_count / 256 + 1;
    const size_t most_misses = evidence->wrong_count / stride / 4;
    hunt state = {evidence, CHECK_FORM_HALF_SQUARE, stride, most_misses, false,
                  false,    CHECK_NO_MISTAKE};
    for (int count = 0; count <= 2 && !state.has_found; count++) {
        try_additions(&state, 0, 0, count);
    }
    return state.best;
}
