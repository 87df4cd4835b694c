/* Why a captured frame is wrong. */
#include "base/random.h"
#include "check/comparison.h"
#include "check/pixel_ray.h"
#include "fit/leeway.h"
#include "fit/shape.h"

#include <string.h>

enum { KEPT = 2048, KEY_PIXELS = CHECK_MOST_RESIDUALS / 3 };

/* A guard on the slope spoils rays this near the horizon. */
static const double horizon_slope = 0.0101;

typedef struct {
    const check_comparison *comparison;
    const check_capture *capture;
    bool is_strict;   /* a hypothesis that may miss many pixels must fit the others closely */
    bool takes_edges; /* where the fog bends, though not where depth steps */
    size_t indices[2 * KEPT], keys[KEY_PIXELS];
    double weights[KEY_PIXELS]; /* less where antialiasing could bias a fit */
    size_t count, wrong_count, key_count;
    int32_t
        flat_reading; /* the encoding, of the two that hold distances, that makes surfaces flat */
} pixels;

/* Appends a fair sample of the wrong pixels, or of the right ones, away from edges. */
static void gather(pixels *set, bool wants_wrong) {
    check_random random = {1};
    size_t *kept = &set->indices[set->count];
    size_t seen = 0;
    for (size_t i = 0; i < set->comparison->count; i++) {
        const check_cell cell = set->comparison->cells[i];
        if ((cell.is_edge && !set->takes_edges) || cell.is_excused || isnan(cell.error) ||
            (cell.error > set->capture->tolerance) != wants_wrong) {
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
    /* Other fog than was meant may show silhouettes that this one hides. */
    const size_t width = (size_t)set->capture->clear->width;
    for (size_t i = 0; i < seen && i < KEPT; i++) {
        if (!(set->comparison->is_antialiased || set->takes_edges) ||
            !check_is_on_silhouette(set->capture, (int32_t)(kept[i] % width),
                                    (int32_t)(kept[i] / width))) {
            set->indices[set->count++] = kept[i];
        }
    }
}

/* Most of a frame is near floor or sky, so the pixels that numbers are fitted to are spread over
 * the transmittances that there are, wrong pixels first. */
static void choose_keys(pixels *set) {
    enum { BANDS = 12 };
    bool is_taken[2 * KEPT] = {false};
    size_t taken[BANDS][2] = {{0}};
    for (size_t most = 1; most <= KEY_PIXELS; most++) {
        for (size_t i = 0; i < set->count && set->key_count < KEY_PIXELS; i++) {
            const double through = set->comparison->cells[set->indices[i]].transmittance;
            size_t *count =
                &taken[(size_t)(fmax(0, fmin(through, 0.999)) * BANDS)][i >= set->wrong_count];
            if (!is_taken[i] && *count * (i < set->wrong_count ? 1 : 3) < most) {
                is_taken[i] = true;
                ++*count;
                set->weights[set->key_count] =
                    1 / (1 + 255 * check_sampling_error(set->comparison, &CHECK_NO_MISTAKE,
                                                        set->indices[i]));
                set->keys[set->key_count++] = set->indices[i];
            }
        }
    }
}

/* On a plane, 1 / view depth is linear across the screen. Returns -1 if neither reading is flatter.
 */
static int32_t find_flat_reading(const pixels *set) {
    const int32_t width = set->capture->clear->width, height = set->capture->clear->height;
    size_t flatter[2] = {0, 0};
    for (size_t i = 0; i < 2 * set->count; i++) {
        double bends[2];
        for (int32_t encoding = 0; encoding < 2; encoding++) {
            check_hypothesis read = check_hypothesis_with(CHECK_NO_MISTAKE, CHECK_FORM_ENCODING);
            read.terms[0].numbers[0] = encoding;
            const int32_t x = (int32_t)(set->indices[i / 2] % (size_t)width),
                          row = (int32_t)(set->indices[i / 2] / (size_t)width);
            const int32_t dx = i % 2 == 0 ? width / 48 + 1 : 0,
                          dy = i % 2 == 1 ? height / 27 + 1 : 0;
            bends[encoding] = x < dx || x + dx >= width || row < dy || row + dy >= height ? NAN : 0;
            for (int32_t j = -1; j <= 1 && !isnan(bends[encoding]); j++) {
                bends[encoding] +=
                    (j == 0 ? -2 : 1) /
                    check_pixel_ray(set->capture, &read, x + j * dx, row + j * dy).view_depth;
            }
        }
        flatter[0] += 20 * fabs(bends[0]) < fabs(bends[1]);
        flatter[1] += 20 * fabs(bends[1]) < fabs(bends[0]);
    }
    return flatter[0] > 5 * flatter[1] + 20   ? FOG_DEPTH_ENCODING_LINEAR
           : flatter[1] > 5 * flatter[0] + 20 ? FOG_DEPTH_ENCODING_RADIAL
                                              : -1;
}

static bool is_on_horizon(const check_medium *medium, check_ray ray) {
    bool varies_with_height = false;
    for (size_t i = 0; i < medium->layer_count; i++) {
        varies_with_height |= medium->layers[i].falloff != 0;
    }
    return varies_with_height && fabs(ray.slope) <= horizon_slope;
}

static bool fits(const void *context, const check_hypothesis *hypothesis, size_t index) {
    const pixels *set = context;
    const check_pixel pixel = check_comparison_pixel(set->capture, hypothesis, set->indices[index]);
    const double error = set->comparison->cells[set->indices[index]].error;
    const double limit = check_fit_limit(error, set->capture->tolerance) / (set->is_strict ? 8 : 1);
    return pixel.error <= limit ||
           (pixel.error < 0.1 &&
            pixel.error <=
                limit + check_sampling_error(set->comparison, hypothesis, set->indices[index])) ||
           (check_errs_on_level(hypothesis) && is_on_horizon(&pixel.medium, pixel.ray));
}

static size_t residuals(const void *context, check_hypothesis *hypothesis, double *out) {
    const pixels *set = context;
    check_pixel_residuals(
        set->capture, hypothesis, set->keys, set->weights, set->key_count,
        set->capture->has_open_color || check_assumes(hypothesis, CHECK_FORM_COLOR), out);
    return 3 * set->key_count;
}

static check_sample sample_at(const void *context, const check_hypothesis *hypothesis,
                              size_t index) {
    const pixels *set = context;
    return check_pixel_sample(set->capture, hypothesis, set->indices[index]);
}

/* View depth for distance, and distances read as view depths, give the same pixels. The shape of
 * the depth image tells which it is. */
static bool suits_the_depth(const pixels *set, const check_hypothesis *hypothesis) {
    const int32_t stated = set->capture->pass.camera.depth.encoding;
    const bool rereads = check_assumes(hypothesis, CHECK_FORM_ENCODING);
    const int32_t reading =
        rereads ? (int32_t)check_number(hypothesis, CHECK_FORM_ENCODING, 0) : stated;
    const bool is_about_it =
        rereads || (hypothesis->count > 0 && hypothesis->terms[0].form <= CHECK_FORM_RADIAL);
    return !is_about_it || stated > FOG_DEPTH_ENCODING_RADIAL ||
           reading > FOG_DEPTH_ENCODING_RADIAL || set->flat_reading < 0 ||
           reading == set->flat_reading;
}

/* A colour within a code of the stated one only takes up the rounding of a wide, even area. */
static bool absorbs_rounding(const check_capture *capture, const check_hypothesis *hypothesis) {
    double apart = 0;
    for (int c = 0; c < 3; c++) {
        apart =
            fmax(apart, fabs(fit_encode(hypothesis->color.c[c]) - fit_encode(capture->color.c[c])));
    }
    return check_assumes(hypothesis, CHECK_FORM_COLOR) && apart < 1.0 / 255;
}

/* A line on the horizon needs a frame that is mostly not horizon. */
static bool has_grounds(const void *context, const check_hypothesis *hypothesis) {
    const pixels *set = context;
    const bool is_about_color = check_assumes(hypothesis, CHECK_FORM_COLOR) ||
                                check_assumes(hypothesis, CHECK_FORM_COLOR_NOT_DECODED);
    size_t elsewhere = 0;
    for (size_t i = 0; check_assumes(hypothesis, CHECK_FORM_LEVEL) && i < set->count; i++) {
        elsewhere += !is_on_horizon(&set->capture->medium, sample_at(set, hypothesis, i).ray);
    }
    return !(is_about_color && set->capture->has_open_color) &&
           !absorbs_rounding(set->capture, hypothesis) && suits_the_depth(set, hypothesis) &&
           (!check_assumes(hypothesis, CHECK_FORM_LEVEL) || elsewhere > set->count / 4);
}

/* A code is about 1/255 of a residual, and rounding two frames leaves a third of one. */
static double noise_of(const check_comparison *comparison) {
    const io_image *fogged = comparison->capture->fogged, *clear = comparison->capture->clear;
    return comparison->is_antialiased || fogged->is_lossy || clear->is_lossy ? INFINITY
           : fogged->storage == IMAGE_8_BIT || clear->storage == IMAGE_8_BIT ? 0.33 / 255
                                                                             : 0.05 / 255;
}

/* Against an engine or a scene, the colour that was measured is a factor. */
static void restate_color(check_findings *findings, const check_explanation *found) {
    const check_hypothesis *owner = &found->best;
    for (size_t i = 0; !owner->has_color && i < found->rival_count; i++) {
        owner = &found->rivals[i];
    }
    for (check_finding *each = findings->items; each < findings->items + findings->count; each++) {
        if (strcmp(each->id, "color") == 0) {
            snprintf(each->cause, sizeof each->cause,
                     "The fog's light is %.3g, %.3g and %.3g times what it should be in red, green "
                     "and blue.",
                     owner->color.c[0], owner->color.c[1], owner->color.c[2]);
        }
    }
}

static void add_mistakes(check_findings *findings, const check_comparison *comparison) {
    pixels set = {.comparison = comparison, .capture = comparison->capture};
    gather(&set, true);
    if (set.count == 0) {
        set.takes_edges = true;
        gather(&set, true);
    }
    set.wrong_count = set.count;
    if (set.wrong_count == 0) {
        check_findings_add(
            findings,
            check_finding_of(
                "outline",
                "Check that colour and depth are of one frame, and turn off temporal antialiasing.",
                "The error lies on silhouettes alone."));
        return;
    }
    gather(&set, false);
    choose_keys(&set);
    set.flat_reading = find_flat_reading(&set);
    /* A real capture has stray pixels, such as details too fine for its depth image. */
    const check_evidence evidence = {
        .context = &set,
        .count = set.count,
        .wrong_count = set.wrong_count,
        .spared = set.wrong_count / 100,
        .noise = noise_of(comparison),
        .seen_in = CHECK_IN_FRAMES,
        .fits = fits,
        .residuals = residuals,
        .sample = sample_at,
        .has_grounds = has_grounds,
    };
    check_explanation found;
    const bool is_explained = check_explain_all(&evidence, &found) && found.best.count > 0;
    if (!is_explained) {
        set.is_strict = true;
        found.best = check_explain_most(&evidence);
    }
    check_findings_add_explanation(findings, &evidence, &found);
    if (comparison->capture->on_black != NULL) {
        restate_color(findings, &found);
    }
    if (!is_explained) {
        check_findings_add(
            findings,
            check_describe_shape(&evidence, &found.best,
                                 "Check the camera's flags, and that nothing but fog differs "
                                 "between the two frames; fogmath fit gives the nearest fog."));
    }
}

/* Dark fog that went through 8 linear bits is within the tolerance, and yet codes off. One even
 * area may lie on a step by chance. */
static bool shows_banding(const check_comparison *comparison) {
    const io_image *fogged = comparison->capture->fogged;
    size_t off = 0, on_steps = 0;
    float lowest = 1, highest = 0;
    for (size_t i = 0; i < comparison->count; i++) {
        const check_cell cell = comparison->cells[i];
        bool is_on_step = true, is_dark = false;
        for (size_t c = 0; c < 3 && cell.code_error > 2; c++) {
            const float value = fogged->pixels[i * (size_t)fogged->channels + c];
            is_dark = is_dark || value < 0.05f;
            is_on_step = is_on_step && fabsf(fog_srgb_encode(rintf(255 * value) / 255) -
                                             fog_srgb_encode(value)) < 0.6f / 255;
        }
        const bool is_off = is_dark && cell.error <= 1.0f / 255 && !cell.is_edge;
        off += is_off;
        on_steps += is_off && is_on_step;
        const float green = fogged->pixels[i * (size_t)fogged->channels + 1];
        lowest = is_off ? fminf(lowest, green) : lowest;
        highest = is_off ? fmaxf(highest, green) : highest;
    }
    return 100 * off > comparison->count && 10 * on_steps > 9 * off &&
           highest - lowest > 0.5f / 255;
}

static void warn(check_findings *findings, check_finding finding) {
    finding.is_warning = true;
    check_findings_add(findings, finding);
}

check_findings check_comparison_diagnose(const check_comparison *comparison) {
    check_findings findings = {0};
    if (comparison->nan_count > 0) {
        check_findings_add(&findings, check_finding_nan("Some fogged pixels are NaN or infinite."));
    }
    if (comparison->wrong_count > 0) {
        add_mistakes(&findings, comparison);
    }
    if (shows_banding(comparison)) {
        warn(&findings,
             check_finding_of(
                 "banding", "Keep linear light in 16-bit floats, or in an sRGB target, and dither.",
                 "The fog was kept in 8 linear bits, whose steps are several codes wide in the "
                 "dark."));
    }
    if (comparison->has_outlines) {
        warn(&findings,
             check_finding_of(
                 "outline",
                 "Fog each sample before the resolve, or fog in the surfaces' own shaders.",
                 "Antialiased pixels are fogged by one depth each, which draws a line around "
                 "objects."));
    }
    return findings;
}
