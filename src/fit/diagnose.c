#include "fit/diagnose.h"

#include "fit/explain.h"

/* exp leaves float's range near 88, and a product with a density or a length a little sooner. */
static const double overflow_exponent = 75;

/* Fewer sloping rays than this cannot show that an error is confined to level ones. */
enum { LEAST_CONTROLS = 8 };

typedef struct {
    const check_sample *samples[2 * CHECK_KEPT + 1];
    size_t count, wrong_count;
    double tolerance;
    bool has_controls, excuses_overflow;
    bool is_varied; /* the exact answers differ enough to test a fitted number */
} answers;

/* Fog that is neither clear nor solid, so that a mistake shows. */
static bool is_telling(const check_sample *sample) {
    return sample->exact > 0.1 && sample->exact < 0.9;
}

static void gather(answers *set, const check_tally *tally) {
    *set = (answers){.tolerance = tally->tolerance};
    for (size_t i = 0; i < check_reservoir_size(&tally->wrong); i++) {
        set->samples[set->count++] = &tally->wrong.samples[i];
    }
    if (tally->worst.exists) {
        set->samples[set->count++] = &tally->worst.sample;
    }
    set->wrong_count = tally->max_error > tally->tolerance ? set->count : 0;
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
}

static bool overflows(const answers *set, const check_sample *sample) {
    return set->excuses_overflow && check_sample_exponent(sample) > overflow_exponent;
}

static bool fits(const void *context, const check_hypothesis *hypothesis, size_t index) {
    const answers *set = context;
    const check_sample *sample = set->samples[index];
    const double limit = check_fit_limit(check_sample_error(sample), set->tolerance);
    const bool errs_on_level = check_assumes(hypothesis, CHECK_FORM_LEVEL);
    return overflows(set, sample) ||
           (errs_on_level && set->has_controls && check_sample_is_level(sample)) ||
           check_rounding_explains(hypothesis, sample, limit) ||
           (errs_on_level && check_level_shortcut_explains(hypothesis, sample, limit));
}

static double residual(const void *context, const check_hypothesis *hypothesis, size_t index) {
    const answers *set = context;
    const check_sample *sample = set->samples[index];
    return check_predict(hypothesis, &sample->medium, sample->ray) - fmax(sample->observed, 0);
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
            const double difference = residual(set, hypothesis, i);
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
    if (!set->is_varied &&
        (check_assumes(hypothesis, CHECK_FORM_SCALE) || check_assumes_setting(hypothesis) ||
         check_assumes(hypothesis, CHECK_FORM_PLANAR_FROM_NEAR))) {
        return false;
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
    check_findings_add_nan(findings, cause);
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

/* Returns advice on what the hypothesis leaves unexplained. Rays
 * whose exponents overflow can give any answer, so they are kept from choosing the hypothesis. */
static check_advice explain(answers *set, bool has_nan, check_advice known,
                            check_hypothesis *hypothesis) {
    const check_evidence evidence = {
        .context = set,
        .count = set->count,
        .wrong_count = set->wrong_count,
        .seen_in = CHECK_IN_RAYS,
        /* Someone who asks about level rays alone is likelier to have met that trouble. */
        .suspect = set->has_controls ? 0 : check_form_bit(CHECK_FORM_LEVEL),
        .fits = fits,
        .residual = residual,
        .has_grounds = has_grounds,
    };
    set->excuses_overflow = true;
    if (!check_explain_all(&evidence, hypothesis)) {
        set->excuses_overflow = has_nan;
        *hypothesis = check_explain_most(&evidence);
        return known.cause != NULL ? known : (check_advice){NULL, advice_for(set)};
    }
    set->excuses_overflow = false;
    if (hypothesis->forms == 0) {
        /* Perhaps every wrong ray has a large exponent, and yet an ordinary cause. */
        *hypothesis = check_explain_most(&evidence);
    }
    /* Overflow that gives NaN on some rays gives wrong numbers on their neighbours. */
    set->excuses_overflow = has_nan;
    return check_explains(&evidence, hypothesis)
               ? (check_advice){0}
               : (check_advice){
                     "The error lies only where an exponent nears float's limits and overflows or "
                     "is clamped, as on a long descent into the fog.",
                     "Start the integral from the ray's denser end, as fog_optical_depth does."};
}

check_diagnosis check_diagnose(const check_tally *tally, check_advice known) {
    answers set;
    gather(&set, tally);
    const bool has_nan = tally->first_nan.exists;
    check_hypothesis hypothesis = CHECK_NO_MISTAKE;
    const check_advice unexplained =
        set.wrong_count > 0 ? explain(&set, has_nan, known, &hypothesis) : (check_advice){0};

    check_diagnosis diagnosis = {0};
    if (has_nan) {
        add_nan(&diagnosis.findings, tally);
        hypothesis.forms |= (uint64_t)has_nan_on_level_rays(tally) << CHECK_FORM_LEVEL;
    }
    check_findings_add_mistakes(&diagnosis.findings, &hypothesis);
    if (unexplained.fix != NULL) {
        check_findings_add_unexplained(&diagnosis.findings, &hypothesis, unexplained);
    }
    diagnosis.split = estimate_split(&set, &hypothesis);
    return diagnosis;
}
