#include "fit/diagnose.h"

#include "fit/shape.h"

#include <string.h>

/* exp leaves float's range near 88, and a product with a density or a length a little sooner. */
static const double overflow_exponent = 75;

/* Fewer sloping rays than this cannot show that an error is confined to level ones. */
enum { LEAST_CONTROLS = 8 };
enum { KEY_ANSWERS = 32 };

typedef struct {
    const check_sample *samples[2 * CHECK_KEPT + 1];
    size_t count, wrong_count;
    const check_sample *keys[KEY_ANSWERS]; /* those that numbers are fitted to */
    size_t key_count;
    double tolerance;
    bool has_controls, excuses_overflow;
    bool is_varied; /* the exact answers differ enough to test a fitted number */
} answers;

/* Fog that is neither clear nor solid, so that a mistake shows. */
static bool is_telling(const check_sample *sample) {
    return sample->exact > 0.1 && sample->exact < 0.9;
}

/* Wrong answers that are neither clear nor solid say most, and those at the limits of float least.
 * A few right ones keep a fit from spoiling them. */
static void choose_keys(answers *set) {
    for (int round = 0; round < 4; round++) {
        const size_t most = round == 0  ? KEY_ANSWERS - 12
                            : round < 3 ? KEY_ANSWERS - 4
                                        : KEY_ANSWERS;
        for (size_t i = round == 3 ? set->wrong_count : 0;
             i < (round == 3 ? set->count : set->wrong_count) && set->key_count < most; i++) {
            const check_sample *sample = set->samples[i];
            const bool is_safe =
                check_sample_exponent(sample) < overflow_exponent &&
                !(check_sample_rise(sample) > 0 && check_sample_rise(sample) < 1e-3);
            const bool is_partial = sample->observed > 0.03 && sample->observed < 0.97;
            if (round == 3 ? is_safe && is_partial : round == (!is_safe ? 2 : !is_partial)) {
                set->keys[set->key_count++] = sample;
            }
        }
    }
}

static void gather(answers *set, const check_tally *tally) {
    *set = (answers){.tolerance = tally->tolerance};
    for (size_t i = 0; i < check_reservoir_size(&tally->wrong); i++) {
        set->samples[set->count++] = &tally->wrong.samples[i];
    }
    if (tally->worst.exists && check_sample_error(&tally->worst.sample) > tally->tolerance) {
        set->samples[set->count++] = &tally->worst.sample;
    }
    set->wrong_count = set->count;
    for (size_t i = 0; i < check_reservoir_size(&tally->right); i++) {
        set->samples[set->count++] = &tally->right.samples[i];
    }
    size_t controls = 0;
    double least = 1;
    double most = 0;
    for (size_t i = 0; i < set->count; i++) {
        controls += is_telling(set->samples[i]) && !check_sample_is_level(set->samples[i]);
        least = fmin(least, set->samples[i]->exact);
        most = fmax(most, set->samples[i]->exact);
    }
    set->has_controls = controls >= LEAST_CONTROLS;
    set->is_varied = -log(least) > -1.5 * log(most);
    choose_keys(set);
}

static bool overflows(const answers *set, const check_sample *sample) {
    return set->excuses_overflow && check_sample_exponent(sample) > overflow_exponent;
}

static bool fits(const void *context, const check_hypothesis *hypothesis, size_t index) {
    const answers *set = context;
    const check_sample *sample = set->samples[index];
    const double limit = check_fit_limit(check_sample_error(sample), set->tolerance);
    const bool errs_on_level = check_errs_on_level(hypothesis);
    return overflows(set, sample) ||
           (errs_on_level && set->has_controls && check_sample_is_level(sample)) ||
           check_rounding_explains(hypothesis, sample, limit) ||
           (errs_on_level && check_level_shortcut_explains(hypothesis, sample, limit));
}

static double residual(const check_hypothesis *hypothesis, const check_sample *sample) {
    return check_predict(hypothesis, &sample->medium, sample->ray) - fmax(sample->observed, 0);
}

static size_t residuals(const void *context, check_hypothesis *hypothesis, double *out) {
    const answers *set = context;
    for (size_t i = 0; i < set->key_count; i++) {
        out[i] = residual(hypothesis, set->keys[i]);
    }
    return set->key_count;
}

static check_sample sample_at(const void *context, const check_hypothesis *hypothesis,
                              size_t index) {
    (void)hypothesis;
    return *((const answers *)context)->samples[index];
}

/* Half precision excuses much, so it must also show where nothing is hard: on rays within its
 * range, as a scatter to both sides that float does not have. */
static bool shows_half_scatter(const answers *set, const check_hypothesis *hypothesis) {
    size_t telling = 0;
    size_t above = 0;
    size_t below = 0;
    for (size_t i = 0; i < set->count; i++) {
        const check_sample *sample = set->samples[i];
        if (sample->observed > 0.1 && sample->observed < 0.9 && !check_sample_leaves_half(sample)) {
            const double difference = residual(hypothesis, sample);
            telling++;
            above += difference > 2e-5;
            below += difference < -2e-5;
        }
    }
    return 2 * (above + below) > telling && 20 * above > telling && 20 * below > telling;
}

/* Fog that turns solid at some greater distance has another cause. */
static bool breaks_where_half_overflows(const answers *set) {
    double shortest = INFINITY;
    double shortest_wrong = INFINITY;
    for (size_t i = 0; i < set->count; i++) {
        const double length = set->samples[i]->ray.ray_length;
        if (length > 255) {
            shortest = fmin(shortest, length);
            shortest_wrong = i < set->wrong_count ? fmin(shortest_wrong, length) : shortest_wrong;
        }
    }
    return shortest_wrong < 1.25 * shortest;
}

static bool has_grounds(const void *context, const check_hypothesis *hypothesis) {
    const answers *set = context;
    for (int32_t i = 0; !set->is_varied && i < hypothesis->count; i++) {
        if (check_number_count(hypothesis->terms[i].form) > 0) {
            return false;
        }
    }
    if (check_assumes(hypothesis, CHECK_FORM_HALF)) {
        return shows_half_scatter(set, hypothesis);
    }
    return !check_assumes(hypothesis, CHECK_FORM_HALF_SQUARE) || breaks_where_half_overflows(set);
}

static check_error_split estimate_split(const answers *set, const check_hypothesis *hypothesis) {
    check_error_split split = {0, 0};
    for (size_t i = 0; i < set->count; i++) {
        const check_sample *sample = set->samples[i];
        double model = sample->observed;
        if (overflows(set, sample) || check_rounding_explains(hypothesis, sample, 0)) {
            model = check_predict(hypothesis, &sample->medium, sample->ray);
        }
        if (check_assumes(hypothesis, CHECK_FORM_OPACITY) && sample->observed < 0) {
            model = sample->observed;
        }
        split.model = fmax(split.model, fabs(model - sample->exact));
        split.rounding = fmax(split.rounding, fabs(sample->observed - model));
    }
    return split;
}

static double share_of(check_nan_share share) {
    return share.count > 0 ? (double)share.nan_count / (double)share.count : 0;
}

/* Level rays and rays with no falloff are counted together, and code may guard just one kind. */
static bool has_nan_on_level_rays(const check_tally *tally) {
    const check_medium *medium = &tally->first_nan.sample.medium;
    const bool varies_with_height = tally->sloping.count > 0 || medium->layers[0].falloff != 0;
    return varies_with_height && share_of(tally->level) > fmax(0.1, 2 * share_of(tally->sloping));
}

static void add_nan(check_findings *findings, const check_tally *tally) {
    const bool on_level = has_nan_on_level_rays(tally);
    const bool elsewhere = tally->sloping.nan_count > 0 || tally->level.nan_count == 0;
    const char *cause = !on_level   ? "Some answers are NaN or infinite."
                        : elsewhere ? "Answers are NaN or infinite, on level rays and on others."
                                    : "Answers are NaN where the slope or the falloff is 0.";
    check_findings_add(findings, check_finding_nan(cause));
}

static const char *advice_for(const answers *set) {
    if (!set->is_varied) {
        return "The rays are too alike to tell mistakes apart, so let their length vary.";
    }
    if (isnan(set->samples[0]->ray.view_depth)) {
        return "Check that the flags describe the fog that was meant, and add a view_depth column "
               "so that planar distance can be tested.";
    }
    return "Check that --law, --profile and the other flags describe the fog that was meant, and "
           "see where it departs with fogmath plot.";
}

/* Code with constants of its own cannot match a sweep over those settings, whatever its formula.
 * Code that reads no height has no use for a falloff. */
static check_finding find_ignored_settings(const check_evidence *evidence) {
    const bool density = evidence->ignored >> CHECK_INPUT_DENSITY & 1;
    const bool falloff =
        evidence->ignored >> CHECK_INPUT_FALLOFF & ~evidence->ignored >> CHECK_INPUT_HEIGHT & 1;
    return !density && !falloff
               ? (check_finding){0}
               : check_finding_of("settings-ignored",
                                  "Pass the probe's settings to the formula, or give its own as "
                                  "flags; fogmath fit finds them.",
                                  "The answers stay the same when the %s is changed.",
                                  !falloff  ? "density"
                                  : density ? "density or the falloff"
                                            : "falloff");
}

/* Returns a finding for what the explanation leaves, whose id is NULL if that is nothing. Rays
 * whose exponents overflow can give any answer, so they are kept from choosing the hypothesis. */
static check_finding explain(answers *set, const check_evidence *evidence, bool has_nan,
                             const check_finding *known, check_explanation *found) {
    set->excuses_overflow = true;
    if (!check_explain_all(evidence, found)) {
        set->excuses_overflow = has_nan;
        found->best = check_explain_most(evidence);
        const check_finding cause = known != NULL ? *known : find_ignored_settings(evidence);
        return cause.id != NULL ? cause
                                : check_describe_shape(evidence, &found->best, advice_for(set));
    }
    set->excuses_overflow = false;
    if (found->best.count == 0) {
        /* Perhaps every wrong ray has a large exponent, and yet an ordinary cause. */
        found->best = check_explain_most(evidence);
    }
    /* Overflow that gives NaN on some rays gives wrong numbers on their neighbours. */
    set->excuses_overflow = has_nan;
    return check_explains(evidence, &found->best)
               ? (check_finding){0}
               : check_finding_of(
                     "clamped-exponent",
                     "Start the integral from the ray's denser end, as fog_optical_depth does.",
                     "The error lies only where an exponent nears float's limits and overflows or "
                     "is clamped, as on a long descent into the fog.");
}

check_diagnosis check_diagnose(const check_tally *tally, const check_finding *known) {
    answers set;
    gather(&set, tally);
    const check_evidence evidence = {
        .context = &set,
        .count = set.count,
        .wrong_count = set.wrong_count,
        .noise = INFINITY,
        .seen_in = CHECK_IN_RAYS,
        .swept = tally->inputs_tried,
        .ignored = tally->inputs_tried & ~tally->inputs_read,
        /* Someone who asks about level rays alone is likelier to have met that trouble. */
        .suspects_level = !set.has_controls,
        .fits = fits,
        .residuals = residuals,
        .sample = sample_at,
        .has_grounds = has_grounds,
    };
    const bool has_nan = tally->first_nan.exists;
    check_explanation found = {.rival_count = 0};
    const check_finding rest =
        set.wrong_count > 0 ? explain(&set, &evidence, has_nan, known, &found) : (check_finding){0};

    check_diagnosis diagnosis = {0};
    check_findings *findings = &diagnosis.findings;
    if (has_nan) {
        add_nan(findings, tally);
        if (has_nan_on_level_rays(tally) && !check_assumes(&found.best, CHECK_FORM_LEVEL)) {
            found.best = check_hypothesis_with(found.best, CHECK_FORM_LEVEL);
        }
    }
    check_findings_add_explanation(findings, &evidence, &found);
    /* Where an answer cannot be a transmittance at all, its shape says nothing more. */
    const bool is_outside =
        tally->leaves_range && rest.id != NULL && strcmp(rest.id, "clamped-exponent") != 0;
    if (rest.id != NULL) {
        check_findings_add(findings, is_outside ? check_finding_out_of_range() : rest);
    }
    if (tally->max_error > tally->tolerance) {
        check_findings_add_colors(findings, &tally->palette, tally->tints);
    }
    diagnosis.split = estimate_split(&set, &found.best);
    return diagnosis;
}
