#include "fit/shape.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

enum { MOST = 2048, LEAST = 40 };

typedef enum {
    BY_LAW,
    BY_LENGTH,
    BY_VIEW_DEPTH,
    BY_ANGLE,
    BY_SLOPE,
    BY_HEIGHT,
    BY_DENSITY,
    BY_FALLOFF,
    VARIABLES
} variable;

typedef struct {
    double ratios[MOST]; /* the logarithm of the distance used over the true one */
    double variables[VARIABLES][MOST];
    size_t count, outside, shown;
} shape;

/* NaN if no distance gives the answer. More distance always means more fog. */
static double log_ratio(check_hypothesis hypothesis, const check_sample *sample) {
    double low = -10, high = 10;
    while (high - low > 1e-4) {
        const double middle = (low + high) / 2;
        hypothesis.excess = expm1(middle);
        *(check_predict(&hypothesis, &sample->medium, sample->ray) > sample->observed ? &low
                                                                                      : &high) =
            middle;
    }
    return fabs(low) < 9.9 ? (low + high) / 2 : NAN;
}

static void measure(shape *s, const check_evidence *evidence, const check_hypothesis *partial) {
    for (size_t i = 0; i < evidence->count && s->count < MOST;
         i += evidence->count / (2 * (size_t)MOST) + 1) {
        const check_sample sample = evidence->sample(evidence->context, partial, i);
        const check_ray ray = sample.ray;
        s->shown += isnan(sample.observed) ? 0 : 1;
        s->outside += sample.observed < -0.03 || sample.observed > 1.03;
        const double ratio =
            sample.observed > 0.05 && sample.observed < 0.95 ? log_ratio(*partial, &sample) : NAN;
        if (!isnan(ratio) && isfinite(ray.ray_length)) {
            const double values[VARIABLES] = {
                check_predict(partial, &sample.medium, ray),
                ray.ray_length,
                ray.view_depth,
                ray.view_depth / ray.ray_length,
                ray.slope,
                ray.height,
                log(sample.medium.layers[0].density + sample.medium.fade.density + 1e-30),
                log(fabs(sample.medium.layers[0].falloff) + 1e-3)};
            for (variable v = 0; v < VARIABLES; v++) {
                s->variables[v][s->count] = values[v];
            }
            s->ratios[s->count++] = ratio;
        }
    }
}

static double quantile(const double *values, size_t count, double share) {
    double sorted[MOST];
    memcpy(sorted, values, count * sizeof *values);
    gsl_sort(sorted, 1, count);
    return gsl_stats_quantile_from_sorted_data(sorted, 1, count, share);
}

static double spread(const double *values, size_t count) {
    return quantile(values, count, 0.95) - quantile(values, count, 0.05);
}

static void sort_by(const shape *s, variable v, double *ratios) {
    double keys[MOST];
    memcpy(keys, s->variables[v], sizeof keys);
    memcpy(ratios, s->ratios, sizeof keys);
    gsl_sort2(keys, 1, ratios, 1, s->count);
}

/* How much the ratio jumps between neighbours in a variable, as a share of its whole spread. That
 * is near 0 if it is a function of that variable alone. */
static double roughness(const shape *s, variable v) {
    if (isnan(s->variables[v][0]) || !(spread(s->variables[v], s->count) > 1e-6)) {
        return INFINITY;
    }
    double jumps[MOST];
    sort_by(s, v, jumps);
    for (size_t i = 0; i + 1 < s->count; i++) {
        jumps[i] = fabs(jumps[i + 1] - jumps[i]);
    }
    return quantile(jumps, s->count - 1, 0.9) / spread(s->ratios, s->count);
}

/* Whether values go down as a setting goes up, with a correlation past `least`. */
static bool falls_with(const shape *s, const double *values, variable v, double least) {
    return spread(s->variables[v], s->count) > 0.1 &&
           gsl_stats_correlation(values, 1, s->variables[v], 1, s->count) < -least;
}

/* Distance is convex, so interpolating it never gives too little, and gives most too much near the
 * eye, by an amount that has nothing to do with the fog. One far triangle gives one distance. */
static bool is_interpolated(const shape *s) {
    double by_length[MOST], used[MOST], excess[MOST];
    sort_by(s, BY_LENGTH, by_length);
    const size_t part = s->count / 5;
    const double near = quantile(by_length, part, 0.5);
    const double far = quantile(by_length + s->count - part, part, 0.5);
    for (size_t i = 0; i < s->count; i++) {
        used[i] = s->ratios[i] + log(s->variables[BY_LENGTH][i]);
        excess[i] = log(fabs(expm1(s->ratios[i])) * s->variables[BY_LENGTH][i] + 1e-3);
    }
    const bool is_of_fog =
        falls_with(s, excess, BY_DENSITY, 0.7) || falls_with(s, s->ratios, BY_FALLOFF, 0.2);
    const bool is_never_short = quantile(s->ratios, s->count, 0.02) > -0.02 && !is_of_fog;
    return near > 0.2 && far < near / 2 &&
           (is_never_short || spread(used, s->count) < 0.25 * (near - far));
}

check_finding check_describe_shape(const check_evidence *evidence, const check_hypothesis *partial,
                                   const char *advice) {
    static const char *const phrases[] = {
        "the optical depth", "the ray's length",    "view depth",  "the angle off the view axis",
        "the slope",         "the camera's height", "the density", "the falloff"};
    shape s = {.count = 0};
    measure(&s, evidence, partial);
    if (evidence->seen_in == CHECK_IN_FRAMES && 10 * s.outside > s.shown) {
        return check_finding_out_of_range();
    }
    const char *opening = partial->count > 0 ? "Some error remains that fits no known mistake."
                                             : "The error fits no known mistake.";
    if (s.count < LEAST || spread(s.ratios, s.count) < 0.01) {
        return check_finding_of("unexplained", advice,
                                "%s It shows on few of the rays that are neither clear nor solid.",
                                opening);
    }
    const double low = exp(quantile(s.ratios, s.count, 0.05));
    const double high = exp(quantile(s.ratios, s.count, 0.95));
    variable best = BY_LAW;
    const bool has_settings =
        evidence->swept & (1 << CHECK_INPUT_DENSITY | 1 << CHECK_INPUT_FALLOFF);
    for (variable v = BY_LENGTH; v < (has_settings ? VARIABLES : BY_DENSITY); v++) {
        best = roughness(&s, v) < 0.5 * roughness(&s, best) ? v : best;
    }
    const bool is_function = roughness(&s, best) < 0.03;
    const bool in_frame = evidence->seen_in == CHECK_IN_FRAMES;
    check_finding finding = check_finding_of("unexplained", advice, "%s", opening);
    if (is_interpolated(&s) && !(is_function && best != BY_LENGTH)) {
        finding = check_finding_of(
            "vertex-distance", "Interpolate the position, and take its length for each fragment.",
            "Distance is too long near the eye, as when it is interpolated between the corners of "
            "large triangles.");
    } else if (is_function && best == BY_LAW) {
        finding = check_finding_of(
            "other-law", "Use exp(-optical depth), or see the nearest law with fogmath fit.",
            "Transmittance follows some other curve than the law's.");
    } else if (is_function && best == BY_VIEW_DEPTH && in_frame) {
        finding = check_finding_of("depth-encoding", "Check how the shader linearises depth.",
                                   "The fog's distance is some other function of depth.");
    } else if (is_function && best == BY_ANGLE) {
        finding = check_finding_of(
            in_frame ? "projection" : "planar-distance",
            "Use the length of the view-space position.",
            "The fog's distance is off by a factor that changes across the screen.");
    }
    return check_finding_of(
        finding.id, finding.fix,
        "%s The distance that the fog used is %.3g to %.3g times the true one%s%s%s.",
        finding.cause, low, high, is_function ? ", and follows " : "",
        is_function ? phrases[best] : "", is_function ? " alone" : "");
}
