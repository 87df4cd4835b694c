/* Hypotheses are tried in order of their cost, and every one of the first cost that fits is kept.
 */
#include "fit/explain.h"

#include <math.h>
#include <string.h>

enum { MOST_COST = 7, MOST_FOUND = 16 };

/* Misfits nearer than this are not told apart. */
static const double same_misfit = 1e-5;

double check_fit_limit(double error, double tolerance) {
    const double limit = fmin(tolerance, 1.0 / 255);
    return error > tolerance ? fmin(limit, error / 2) : limit;
}

/* 2 for a mistake with nothing to fit, 3 with one number or a leeway, and 4 with more. */
static int32_t cost_of(check_form form) {
    return form < CHECK_FORM_FITTED || form >= CHECK_FORM_SOLID ? 2
           : check_mistakes[form].numbers[1].steps > 0          ? 4
                                                                : 3;
}

static bool is_leeway(check_form form) {
    return form >= CHECK_FORM_HALF_SQUARE && form <= CHECK_FORM_HALF;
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

/* No cause is named that needs an input which the answers ignore. */
static bool reads_what_it_needs(const check_evidence *evidence,
                                const check_hypothesis *hypothesis) {
    uint32_t needs = 0;
    for (int32_t i = 0; i < hypothesis->count; i++) {
        needs |= check_mistakes[hypothesis->terms[i].form].needs;
    }
    if (check_assumes(hypothesis, CHECK_FORM_CAMERA_AT_ZERO)) {
        needs &= ~(1U << CHECK_INPUT_HEIGHT); /* its heights come from the slope alone */
    }
    return needs == 0 || ((needs & evidence->ignored) == 0 &&
                          (needs & ~check_inputs_read(evidence, hypothesis)) == 0);
}

/* Under an exponential law any power is a density, so only a gamma is worth calling a power. The
 * law that was meant is not another law, and an end with a factor is an end with a start. */
static bool is_plausible(const check_evidence *evidence, const check_hypothesis *hypothesis) {
    const fog_law law = evidence->sample(evidence->context, hypothesis, 0).medium.fade.law;
    if ((check_assumes(hypothesis, CHECK_FORM_BASE_2_FOR_SQUARE) && law != FOG_LAW_EXP2) ||
        (check_assumes(hypothesis, CHECK_FORM_END) &&
         check_assumes(hypothesis, CHECK_FORM_SCALE))) {
        return false;
    }
    const double gamma = exp(fabs(log(check_number(hypothesis, CHECK_FORM_POWER, 0))));
    return !check_assumes(hypothesis, (check_form)(CHECK_FORM_LAW_EXP + law)) &&
           (law >= FOG_LAW_LINEAR || !check_assumes(hypothesis, CHECK_FORM_POWER) ||
            (gamma > 2.1 && gamma < 2.42));
}

typedef struct {
    const check_evidence *evidence;
    bool is_open[CHECK_FORM_COUNT];
    size_t stride;       /* between the answers that are tried */
    size_t most_misses;  /* for a hypothesis to be kept */
    double most_misfit;  /* likewise */
    double plain_misfit; /* with no mistake */
    int32_t most_terms;
    const check_explanation *holder; /* if not NULL, a hypothesis must name a cause that it lacks */
    bool wants_all;
    size_t count;
    struct {
        check_hypothesis hypothesis;
        double misfit;
        size_t misses;
    } found[MOST_FOUND];
} hunt;

static void try_hypothesis(hunt *state, check_hypothesis hypothesis) {
    const check_evidence *evidence = state->evidence;
    if (hypothesis.count > 0 && is_leeway(hypothesis.terms[hypothesis.count - 1].form) &&
        state->count > 0) {
        return;
    }
    const double misfit = check_measure(evidence, &hypothesis,
                                        (hypothesis.count == 1 ? 2 : 0.45) * state->plain_misfit);
    const size_t most = state->most_misses + spared_for_half(evidence, &hypothesis);
    const size_t misses = !(misfit < state->most_misfit)
                              ? most + 1
                              : count_misses(evidence, &hypothesis, 0, state->stride, most);
    if (misses > most || !keeps_right_answers(evidence, &hypothesis) ||
        !evidence->has_grounds(evidence->context, &hypothesis) ||
        !reads_what_it_needs(evidence, &hypothesis) || !is_plausible(evidence, &hypothesis)) {
        return;
    }
    if (!state->wants_all) {
        /* A later, less preferred hypothesis has to do much better. */
        state->most_misses = misses / 3;
        state->count = 0;
    }
    if (state->count < MOST_FOUND) {
        state->found[state->count].hypothesis = hypothesis;
        state->found[state->count].misses = misses;
        state->found[state->count++].misfit = misfit;
    }
}

/* Beside two other mistakes, a free number could bend to fit what is not there. The
 * fog's colour and a clear sky each show by themselves, so they leave room for a choice. */
static bool is_too_free(const check_evidence *evidence, const check_hypothesis *hypothesis) {
    const bool has_aside = check_assumes(hypothesis, CHECK_FORM_COLOR) ||
                           check_assumes(hypothesis, CHECK_FORM_SKY_CLEAR);
    for (int32_t i = 0; hypothesis->count == CHECK_MOST_MISTAKES && i < hypothesis->count; i++) {
        const check_form form = hypothesis->terms[i].form;
        const bool is_sharp = evidence->seen_in == CHECK_IN_RAYS || isfinite(evidence->noise);
        const bool is_excused = (form == CHECK_FORM_SCALE && (is_sharp || has_aside)) ||
                                (form == CHECK_FORM_POWER && has_aside) ||
                                (form < CHECK_FORM_FITTED && has_aside);
        if (check_number_count(form) > 0 && !is_excused) {
            return true;
        }
    }
    return false;
}

static bool names_more(const check_hypothesis *hypothesis, const check_explanation *found) {
    for (int32_t i = 0; i < hypothesis->count; i++) {
        const char *id = check_mistakes[hypothesis->terms[i].form].id;
        bool is_new = !check_names(&found->best, id);
        for (size_t j = 0; j < found->rival_count; j++) {
            is_new = is_new && !check_names(&found->rivals[j], id);
        }
        if (is_new) {
            return true;
        }
    }
    return false;
}

/* Tries `base` with every choice of further forms, from `first` on, that costs `cost`. */
static void try_additions(hunt *state, const check_hypothesis *base, check_form first,
                          int32_t cost) {
    if (cost == 0 && !is_too_free(state->evidence, base) &&
        (state->holder == NULL || names_more(base, state->holder))) {
        try_hypothesis(state, *base);
    }
    if (cost == 0 || base->count == state->most_terms) {
        return;
    }
    for (check_form form = first; form < CHECK_FORM_COUNT; form++) {
        const bool is_alone = base->count == 0 && cost == cost_of(form);
        if (state->is_open[form] && cost_of(form) <= cost &&
            (form < CHECK_FORM_SOLID || is_alone) && !check_names(base, check_mistakes[form].id)) {
            const check_hypothesis more = check_hypothesis_with(*base, form);
            try_additions(state, &more, form + 1, cost - cost_of(form));
        }
    }
}

/* Whether a form changes anything here, as those about the start do not where there is none. */
static bool has_effect(const check_evidence *evidence, check_form form) {
    check_hypothesis plain = CHECK_NO_MISTAKE;
    check_hypothesis other = check_hypothesis_with(plain, form);
    other.terms[0].numbers[0] =
        (other.terms[0].numbers[0] + check_mistakes[form].numbers[0].high) / 2;
    double before[CHECK_MOST_RESIDUALS], after[CHECK_MOST_RESIDUALS];
    const size_t count = evidence->residuals(evidence->context, &plain, before);
    evidence->residuals(evidence->context, &other, after);
    return memcmp(before, after, count * sizeof before[0]) != 0;
}

static void open_hunt(hunt *state, check_form end) {
    const check_evidence *evidence = state->evidence;
    check_hypothesis plain = CHECK_NO_MISTAKE;
    state->most_misfit = INFINITY;
    state->most_terms = CHECK_MOST_MISTAKES;
    state->plain_misfit = check_measure(evidence, &plain, 0);
    for (check_form form = 0; form < end; form++) {
        const bool is_subtle = is_leeway(form) || form == CHECK_FORM_CUT ||
                               form == CHECK_FORM_MAX_OPACITY || form == CHECK_FORM_COLOR;
        state->is_open[form] = (check_mistakes[form].seen_in & evidence->seen_in) != 0 &&
                               (is_subtle || has_effect(evidence, form));
    }
}

static void add_rival(check_explanation *found, const check_hypothesis *rival) {
    if (found->rival_count < CHECK_MOST_RIVALS && names_more(rival, found)) {
        found->rivals[found->rival_count++] = *rival;
    }
}

static double least_misfit(const hunt *state) {
    double least = INFINITY;
    for (size_t i = 0; i < state->count; i++) {
        least = fmin(least, state->found[i].misfit);
    }
    return least;
}

/* The largest misfit that is about as good as any. */
static double tie_of(const hunt *state) {
    return 1.5 * least_misfit(state) + same_misfit;
}

/* A fitted law takes the place of all of the fog, so it may be standing in for a pair of causes. */
static bool fits_a_law(const check_hypothesis *hypothesis) {
    const check_form last = hypothesis->terms[hypothesis->count - 1].form;
    return last >= CHECK_FORM_LAW_EXP && last <= CHECK_FORM_LAW_SMOOTHSTEP;
}

/* Of those that tie, the best is the first, unless another misses clearly fewer answers or has
 * fewer mistakes. Returns its place. */
static size_t best_place(const hunt *state) {
    const double limit = tie_of(state);
    size_t best = state->count;
    for (size_t i = 0; i < state->count; i++) {
        if (state->found[i].misfit <= limit &&
            (best == state->count || 2 * state->found[i].misses + 4 < state->found[best].misses ||
             (state->found[i].hypothesis.count < state->found[best].hypothesis.count &&
              state->found[i].misses <= state->found[best].misses &&
              !fits_a_law(&state->found[i].hypothesis)))) {
            best = i;
        }
    }
    return best;
}

static int32_t count_new(const check_hypothesis *hypothesis, const check_hypothesis *known) {
    int32_t count = 0;
    for (int32_t i = 0; i < hypothesis->count; i++) {
        count += !check_names(known, check_mistakes[hypothesis->terms[i].form].id);
    }
    return count;
}

/* The others that tie and name more are its rivals, those that differ least first. */
static check_explanation choose(const hunt *state) {
    check_explanation chosen = {.rival_count = 0};
    if (state->count > 0) {
        chosen.best = state->found[best_place(state)].hypothesis;
    }
    for (int32_t apart = 1; apart <= CHECK_MOST_MISTAKES; apart++) {
        for (size_t i = 0; i < state->count; i++) {
            const check_hypothesis *each = &state->found[i].hypothesis;
            if (state->found[i].misfit <= tie_of(state) && count_new(each, &chosen.best) == apart) {
                add_rival(&chosen, each);
            }
        }
    }
    return chosen;
}

/* Antialiasing and lossy files leave errors of their own, which a free number can absorb. */
static bool has_unknown_noise(const check_evidence *evidence) {
    return isinf(evidence->noise) && evidence->seen_in == CHECK_IN_FRAMES;
}

/* The cheapest hypothesis may only be near the truth, as base 2 is to a factor of 1.43. So it meets
 * the costlier ones that have no more mistakes, from `cost` on, or of that cost alone where noise
 * could favour them. */
static void challenge(hunt *state, const check_explanation *holder, int32_t cost) {
    const check_hypothesis *best = &holder->best;
    const bool is_law = fits_a_law(best);
    const int32_t last = has_unknown_noise(state->evidence) && !is_law ? cost : MOST_COST;
    state->holder = holder;
    state->most_terms = best->count + (is_law && best->count < CHECK_MOST_MISTAKES);
    for (check_form form = CHECK_FORM_LAW_EXP; form < CHECK_FORM_COUNT; form++) {
        state->is_open[form] = false;
    }
    for (; cost <= last && (is_law || least_misfit(state) > same_misfit); cost++) {
        state->most_misfit = is_law ? tie_of(state) : 0.9 * least_misfit(state);
        try_additions(state, &CHECK_NO_MISTAKE, 0, cost);
    }
}

bool check_explain_all(const check_evidence *evidence, check_explanation *found) {
    hunt state = {
        .evidence = evidence, .stride = 1, .most_misses = evidence->spared, .wants_all = true};
    open_hunt(&state, CHECK_FORM_COUNT);
    try_hypothesis(&state, CHECK_NO_MISTAKE);
    for (check_form form = CHECK_FORM_SOLID; form < CHECK_FORM_COUNT && state.count == 0; form++) {
        try_hypothesis(&state, check_hypothesis_with(CHECK_NO_MISTAKE, form));
    }
    if (state.count == 0 && evidence->seen_in == CHECK_IN_FRAMES) {
        try_hypothesis(
            &state, check_hypothesis_with(check_hypothesis_with(CHECK_NO_MISTAKE, CHECK_FORM_COLOR),
                                          CHECK_FORM_SOLID));
    }
    if (evidence->suspects_level) {
        try_hypothesis(&state, check_hypothesis_with(CHECK_NO_MISTAKE, CHECK_FORM_LEVEL));
    }
    *found = choose(&state);
    if (state.count > 0) {
        return true;
    }
    /* What is within the tolerance, and yet above the noise, is tried against costlier hypotheses,
     * which have to do clearly better. Where a frame's noise is not known, that is done once, and
     * the loser stays as a rival. */
    const bool is_unknown = has_unknown_noise(evidence);
    check_hypothesis cheaper = CHECK_NO_MISTAKE;
    bool is_settled = false;
    int32_t cost = 2;
    for (; cost <= MOST_COST && !is_settled; cost++) {
        cheaper = found->best;
        state.most_misfit = (is_unknown ? 0.5 : 0.8) * least_misfit(&state);
        try_additions(&state, &CHECK_NO_MISTAKE, 0, cost);
        *found = choose(&state);
        is_settled = is_unknown ? cheaper.count > 0
                                : state.count > 0 && least_misfit(&state) <= evidence->noise;
    }
    if (state.count > 0) {
        challenge(&state, found, cost - is_unknown);
        *found = choose(&state);
    }
    if (is_unknown) {
        add_rival(found, &cheaper);
    }
    return state.count > 0;
}

check_hypothesis check_explain_most(const check_evidence *evidence) {
    const size_t stride = evidence->wrong_count / 256 + 1;
    hunt state = {
        .evidence = evidence, .stride = stride, .most_misses = evidence->wrong_count / stride / 4};
    open_hunt(&state, CHECK_FORM_SCALE + 1);
    for (int32_t cost = 0; cost <= 4 && state.count == 0; cost++) {
        try_additions(&state, &CHECK_NO_MISTAKE, 0, cost);
    }
    return state.found[0].hypothesis;
}
