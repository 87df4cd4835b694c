/* Why a captured frame is wrong. */
#include "base/random.h"
#include "check/comparison.h"
#include "fit/explain.h"

enum { KEPT = 2048 };

/* A guard on the slope spoils rays this near the horizon. */
static const double horizon_slope = 0.0101;

typedef struct {
    const check_comparison *comparison;
    check_capture capture; /* a copy, on which other treatments of the sky are tried */
    bool ignores_sky;
    bool is_strict; /* a hypothesis that may miss many pixels must fit the others closely */
    size_t indices[2 * KEPT];
    size_t count, wrong_count;
} pixels;

/* Appends a fair sample of the wrong pixels, or of the right ones, away from edges. */
static void gather(pixels *set, bool wants_wrong) {
    check_random random = {1};
    size_t *kept = &set->indices[set->count];
    size_t seen = 0;
    for (size_t i = 0; i < set->comparison->count; i++) {
        const check_cell cell = set->comparison->cells[i];
        if (cell.is_edge || isnan(cell.error) ||
            (cell.error > set->capture.tolerance) != wants_wrong) {
            continue;
        }
        /* The sample is also shuffled, so that a wrong hypothesis meets its refutation early. */
        const size_t place = check_random_below(&random, seen + 1);
        if (seen < KEPT) {
            kept[seen] = kept[place];
        }
        if (place < KEPT) {
            kept[place] = i;
        }
        seen++;
    }
    set->count += seen < KEPT ? seen : KEPT;
}

static bool is_on_horizon(const check_medium *medium, check_ray ray) {
    bool varies_with_height = false;
    for (size_t i = 0; i < medium->layer_count; i++) {
        varies_with_height |= medium->layers[i].falloff != 0;
    }
    return varies_with_height && fabs(ray.slope) <= horizon_slope;
}

static bool is_ignored(const pixels *set, size_t index) {
    const io_image *depth = set->capture.depth;
    const size_t column = set->indices[index] % (size_t)depth->width;
    const size_t row = set->indices[index] / (size_t)depth->width;
    return set->ignores_sky && fog_camera_is_sky(&set->capture.pass.camera,
                                                 ((float)column + 0.5f) / (float)depth->width,
                                                 ((float)row + 0.5f) / (float)depth->height,
                                                 depth->pixels[set->indices[index]]);
}

static bool fits(const void *context, const check_hypothesis *hypothesis, size_t index) {
    const pixels *set = context;
    if (is_ignored(set, index)) {
        return true;
    }
    const check_pixel pixel =
        check_comparison_pixel(&set->capture, hypothesis, set->indices[index]);
    const double error = set->comparison->cells[set->indices[index]].error;
    const double limit = check_fit_limit(error, set->capture.tolerance) / (set->is_strict ? 8 : 1);
    return pixel.error <= limit || (check_assumes(hypothesis, CHECK_FORM_LEVEL) &&
                                    is_on_horizon(&set->capture.medium, pixel.ray));
}

static double residual(const void *context, const check_hypothesis *hypothesis, size_t index) {
    const pixels *set = context;
    return is_ignored(set, index)
               ? NAN
               : check_comparison_pixel(&set->capture, hypothesis, set->indices[index]).residual;
}

/* A line on the horizon needs a frame that is mostly not horizon. */
static bool has_grounds(const void *context, const check_hypothesis *hypothesis) {
    const pixels *set = context;
    size_t elsewhere = 0;
    for (size_t i = 0; i < set->count; i++) {
        const check_ray ray =
            check_comparison_pixel(&set->capture, hypothesis, set->indices[i]).ray;
        elsewhere += !is_on_horizon(&set->capture.medium, ray);
    }
    return !check_assumes(hypothesis, CHECK_FORM_LEVEL) || elsewhere > set->count / 4;
}

/* Renderers differ on the sky, which is a choice and no mistake. Returns advice if another choice
 * fits. */
static check_advice try_other_skies(pixels *set, const check_evidence *evidence,
                                    const check_hypothesis *hypothesis) {
    static const check_advice advice[] = {
        [FOG_SKY_FOG] = {"The sky is fogged along an infinite ray.", "Check with --sky fog."},
        [FOG_SKY_CLEAR] = {"The sky is not fogged.", "If that is meant, check with --sky clear."},
        [FOG_SKY_FAR] = {"The sky is fogged at the far plane.",
                         "If that is meant, check with --sky far."},
    };
    const fog_sky stated = set->capture.pass.sky;
    check_advice found = {0};
    for (fog_sky sky = FOG_SKY_FOG; sky <= FOG_SKY_FAR && found.fix == NULL; sky++) {
        set->capture.pass.sky = sky;
        found = check_explains(evidence, hypothesis) ? advice[sky] : found;
    }
    set->capture.pass.sky = stated;
    return found;
}

static bool has_no_fog(pixels *set, const check_evidence *evidence) {
    set->capture.medium.fade.max_opacity = 0;
    const bool is_clear = check_explains(evidence, &CHECK_NO_MISTAKE);
    set->capture.medium = set->comparison->capture->medium;
    return is_clear;
}

/* Returns advice on what the hypothesis leaves unexplained. */
static check_advice explain(pixels *set, check_hypothesis *hypothesis) {
    if (set->wrong_count == 0) {
        return (check_advice){
            "The error lies on silhouettes alone.",
            "Check that colour and depth are of one frame, and turn off temporal antialiasing."};
    }
    /* A real capture has stray pixels, such as details too fine for its depth image. */
    const check_evidence evidence = {
        .context = set,
        .count = set->count,
        .wrong_count = set->wrong_count,
        .spared = set->wrong_count / 100,
        .seen_in = CHECK_IN_FRAMES,
        .fits = fits,
        .residual = residual,
        .has_grounds = has_grounds,
    };
    if (has_no_fog(set, &evidence)) {
        return (check_advice){
            "The frame shows no fog at all.",
            "Check that it is the fogged one, and that the shader linearises depth."};
    }
    set->ignores_sky = true;
    if (!check_explain_all(&evidence, hypothesis)) {
        set->is_strict = true;
        *hypothesis = check_explain_most(&evidence);
        return (check_advice){
            NULL, "Check the camera and fog flags against the capture, and that nothing but fog, "
                  "such as tone mapping, differs between the two frames."};
    }
    set->ignores_sky = false;
    if (check_explains(&evidence, hypothesis)) {
        return (check_advice){0};
    }
    const check_advice advice = try_other_skies(set, &evidence, hypothesis);
    check_hypothesis with_sky;
    if (advice.fix == NULL && check_explain_all(&evidence, &with_sky)) {
        *hypothesis = with_sky;
        return (check_advice){0};
    }
    return advice.fix != NULL
               ? advice
               : (check_advice){"The error lies in the sky alone.",
                                "Compare the renderer's own rule for the sky with those of --sky."};
}

static void add_mistakes(check_findings *findings, const check_comparison *comparison) {
    pixels set = {.comparison = comparison, .capture = *comparison->capture};
    gather(&set, true);
    set.wrong_count = set.count;
    gather(&set, false);
    check_hypothesis hypothesis = CHECK_NO_MISTAKE;
    const check_advice advice = explain(&set, &hypothesis);
    check_findings_add_mistakes(findings, &hypothesis);
    if (advice.fix != NULL) {
        check_findings_add_unexplained(findings, &hypothesis, advice);
    }
}

check_findings check_comparison_diagnose(const check_comparison *comparison) {
    check_findings findings = {0};
    if (comparison->nan_count > 0) {
        check_findings_add_nan(&findings, "Some fogged pixels are NaN or infinite.");
    }
    if (comparison->wrong_count > 0) {
        add_mistakes(&findings, comparison);
    }
    return findings;
}
