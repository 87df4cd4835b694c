#include "check/pixel_ray.h"

#include "fit/model.h"

#include <math.h>

/* A pixel where it is blended: the result is through * clear + (1 - through) * tint * colour. */
typedef struct {
    check_ray ray;
    fit_look look;
    fit_color clear, observed, tint;
    double through[3], exact, weight;
} mixture;

static fit_color color_at(const io_image *image, int32_t x, int32_t row) {
    const float *pixel = image_pixel(image, x, row);
    return (fit_color){{pixel[0], pixel[1], pixel[2]}};
}

static fit_look look_under(const check_capture *capture, const check_hypothesis *hypothesis) {
    return fit_look_at(check_assumes(hypothesis, CHECK_FORM_TONE)
                           ? (int32_t)check_number(hypothesis, CHECK_FORM_TONE, 0)
                       : check_assumes(hypothesis, CHECK_FORM_ENCODED_BLEND) ? FOG_BLEND_SPACE_SRGB
                       : check_assumes(hypothesis, CHECK_FORM_LINEAR_BLEND) ? FOG_BLEND_SPACE_LINEAR
                                                                            : capture->look);
}

static check_medium equivalent_medium(const check_capture *capture, double transmittance,
                                      check_ray *ray) {
    const check_medium uniform = check_equivalent_medium(transmittance, ray);
    return capture->is_squared && ray->ray_length > 0
               ? (check_medium){.fade = {.density =
                                             sqrt(uniform.layers[0].density / ray->ray_length),
                                         .max_opacity = 1,
                                         .law = FOG_LAW_EXP2}}
               : uniform;
}

/* Each channel's fog is taken to be uniform along the ray that the frame really has. */
static void mix_painted(mixture *m, const check_capture *capture,
                        const check_hypothesis *hypothesis, int32_t x, int32_t row) {
    const fit_look meant = fit_look_at(capture->look);
    const fit_color black = fit_look_undo(meant, color_at(capture->on_black, x, row));
    const fit_color white = fit_look_undo(meant, color_at(capture->on_white, x, row));
    check_ray truth = check_pixel_ray(capture, &CHECK_NO_MISTAKE, x, row);
    const bool is_flat = check_assumes(hypothesis, CHECK_FORM_FLAT_GROUND) &&
                         engine_is_planet(capture->medium.planet_radius);
    check_equivalent_medium(1, &m->ray);
    for (int c = 0; c < 3; c++) {
        const double through = fmax(0, fmin(white.c[c] - black.c[c], 1 - CHECK_LEAST_OPACITY));
        const check_medium medium = equivalent_medium(capture, through, &truth);
        const double tint = black.c[c] / (1 - through);
        m->through[c] =
            hypothesis->count > 0 && truth.ray_length > 0
                ? check_predict(hypothesis, is_flat ? &capture->medium : &medium, m->ray)
                : through;
        m->tint.c[c] = tint;
        m->exact = c == 1 ? through : m->exact;
    }
    /* A look that encodes with a power decodes the fog's colour with it too. */
    m->tint = meant.has_gamma && m->look.has_gamma ? m->tint : fit_look_apply(meant, m->tint);
}

static mixture mix(const check_capture *capture, const check_hypothesis *hypothesis, int32_t x,
                   int32_t row) {
    mixture m = {.ray = check_pixel_ray(capture, hypothesis, x, row),
                 .look = look_under(capture, hypothesis),
                 .tint = {{1, 1, 1}},
                 .observed =
                     color_at(capture->fogged, x,
                              check_row_under(capture, hypothesis, CHECK_FORM_FLIPPED_FRAME, row))};
    m.clear = fit_look_undo_clear(m.look, color_at(capture->clear, x, row));
    if (capture->on_black != NULL) {
        mix_painted(&m, capture, hypothesis, x, row);
    } else {
        /* Clear sky is clear under a law with a negative start too. */
        m.through[0] = m.through[1] = m.through[2] =
            m.ray.ray_length == 0 ? 1 : check_predict(hypothesis, &capture->medium, m.ray);
    }
    return m;
}

/* The fog's colour at a pixel, where it is blended. */
static fit_color fog_of(const check_capture *capture, const check_hypothesis *hypothesis,
                        const mixture *m) {
    fit_color fog = hypothesis->has_color ? hypothesis->color : capture->color;
    for (int c = 0; c < 3; c++) {
        fog.c[c] *= m->tint.c[c];
        fog.c[c] = check_assumes(hypothesis, CHECK_FORM_COLOR_NOT_DECODED) ? fit_encode(fog.c[c])
                                                                           : fog.c[c];
        fog.c[c] = m->look.blend == FOG_BLEND_SPACE_SRGB ? fit_encode(fmin(fog.c[c], 1)) : fog.c[c];
    }
    return fog;
}

static bool is_clipped(const io_image *image) {
    return image->storage == IMAGE_8_BIT || image->storage == IMAGE_16_BIT;
}

static fit_color expected_of(const check_capture *capture, const check_hypothesis *hypothesis,
                             const mixture *m, int32_t x, int32_t row) {
    fit_color color = fog_of(capture, hypothesis, m);
    for (int c = 0; c < 3; c++) {
        color.c[c] += m->through[c] * (m->clear.c[c] - color.c[c]);
    }
    const bool is_untouched = m->through[1] == 1 && !m->look.clear_is_raw;
    color = is_untouched ? color_at(capture->clear, x, row) : fit_look_apply(m->look, color);
    for (int c = 0; is_clipped(capture->fogged) && c < 3; c++) {
        color.c[c] = isnan(color.c[c]) ? NAN : fmax(0, fmin(color.c[c], 1));
    }
    return color;
}

/* Over the block that a lossy file treats as one: the largest value, and the largest difference
 * from the pixel in any channel. */
typedef struct {
    double brightest, contrast;
} surroundings;

static surroundings surroundings_of(const io_image *image, int32_t x, int32_t row) {
    surroundings found = {0, 0};
    for (int32_t i = 0; i < 3 * 25; i++) {
        const double near =
            image_pixel(image, check_clamped(x + 3 * (i / 3 % 5 - 2), image->width),
                        check_clamped(row + 3 * (i / 15 - 2), image->height))[i % 3];
        found.brightest = fmax(found.brightest, near);
        found.contrast = fmax(found.contrast, fabs(near - image_pixel(image, x, row)[i % 3]));
    }
    return found;
}

/* What a lossy file may be off by. JPEG keeps colour at half the resolution, so beside an edge up
 * to three quarters of a pixel's is its neighbours'. */
static double loss_at(const io_image *image, int32_t x, int32_t row, double edge) {
    const surroundings near = surroundings_of(image, x, row);
    return is_clipped(image) ? 0.06 * near.brightest + 0.75 * fmax(near.contrast, edge)
                             : 0.05 * near.brightest;
}

/* The distance between neighbouring values that a file can hold, in linear light. */
static double step_at(const io_image *image, double value) {
    if (!is_clipped(image)) {
        return fabs(value) * (image->storage == IMAGE_HALF ? 0x1p-10 : 0x1p-23);
    }
    const double slope = fmax(2.4 / 1.055 * pow(value, 1 - 1 / 2.4), 1 / 12.92);
    return slope / (image->storage == IMAGE_8_BIT ? 255 : 65535);
}

check_pixel check_pixel_at(const check_capture *capture, const check_hypothesis *hypothesis,
                           int32_t x, int32_t row) {
    const mixture m = mix(capture, hypothesis, x, row);
    const fit_color clear = color_at(capture->clear, x, row);
    const fit_color expected = expected_of(capture, hypothesis, &m, x, row);
    check_pixel pixel = {.ray = m.ray, .transmittance = m.through[1]};
    pixel.medium = capture->on_black != NULL ? equivalent_medium(capture, m.exact, &pixel.ray)
                                             : capture->medium;
    const double fogged_loss =
        capture->fogged->is_lossy
            ? loss_at(capture->fogged, x, row,
                      m.through[1] * surroundings_of(capture->clear, x, row).contrast)
            : 0;
    const double clear_loss = capture->clear->is_lossy ? loss_at(capture->clear, x, row, 0) : 0;
    bool is_number = !isnan(pixel.transmittance);
    for (int c = 0; c < 3; c++) {
        pixel.expected[c] = expected.c[c];
        pixel.observed[c] = m.observed.c[c];
        if (!isfinite(clear.c[c])) {
            continue;
        }
        /* A whole step for the fogged frame, which may be dithered. */
        const double rounding =
            step_at(capture->fogged, m.observed.c[c]) + fogged_loss +
            m.through[c] * (step_at(capture->clear, clear.c[c]) + clear_loss) / 2;
        pixel.error = fmax(pixel.error, (fabs(expected.c[c] - m.observed.c[c]) - rounding) /
                                            fmax(fabs(expected.c[c]), 1));
        is_number = is_number && isfinite(m.observed.c[c]);
    }
    pixel.error = is_number ? pixel.error : NAN;
    return pixel;
}

check_sample check_pixel_sample(const check_capture *capture, const check_hypothesis *hypothesis,
                                size_t index) {
    const int32_t x = (int32_t)(index % (size_t)capture->clear->width),
                  row = (int32_t)(index / (size_t)capture->clear->width);
    const mixture m = mix(capture, hypothesis, x, row);
    const fit_sight sight = {.clear = color_at(capture->clear, x, row), .seen = m.observed};
    check_sample sample = {
        m.ray, fit_measured_transmittance(m.look, fog_of(capture, hypothesis, &m), &sight), m.exact,
        capture->medium};
    if (capture->on_black != NULL) {
        sample.medium = equivalent_medium(capture, m.exact, &sample.ray);
    }
    return sample;
}

/* By least squares where the fog is blended. In sRGB a tint is encoded along with the colour, so
 * there it is taken as a factor on the encoded tint. */
static fit_color best_color(const check_capture *capture, const mixture *all, size_t count) {
    const bool is_encoded = count > 0 && all[0].look.blend == FOG_BLEND_SPACE_SRGB;
    double along[3] = {0}, square[3] = {0};
    for (const mixture *m = all; m < all + count; m++) {
        const fit_color seen = fit_look_undo(m->look, m->observed);
        for (int c = 0; c < 3; c++) {
            const double share = m->weight * (1 - m->through[c]) *
                                 (is_encoded ? fit_encode(m->tint.c[c]) : m->tint.c[c]);
            const double added = m->weight * (seen.c[c] - m->through[c] * m->clear.c[c]);
            const bool is_known =
                isfinite(share + added) && !(is_clipped(capture->fogged) && m->observed.c[c] >= 1);
            along[c] += is_known ? share * added : 0;
            square[c] += is_known ? share * share : 0;
        }
    }
    fit_color color;
    for (int c = 0; c < 3; c++) {
        const double found = square[c] > 0 ? fmax(along[c] / square[c], 0) : 1;
        color.c[c] = is_encoded ? fit_decode(found) : found;
    }
    return color;
}

void check_pixel_residuals(const check_capture *capture, check_hypothesis *hypothesis,
                           const size_t *indices, const double *weights, size_t count,
                           bool measures_color, double *out) {
    mixture all[CHECK_MOST_KEY_PIXELS];
    const size_t width = (size_t)capture->clear->width;
    for (size_t i = 0; i < count; i++) {
        all[i] =
            mix(capture, hypothesis, (int32_t)(indices[i] % width), (int32_t)(indices[i] / width));
        all[i].weight = weights != NULL ? weights[i] : 1;
    }
    hypothesis->has_color = measures_color;
    if (measures_color) {
        hypothesis->color = best_color(capture, all, count);
    }
    for (size_t i = 0; i < count; i++) {
        const fit_color expected =
            expected_of(capture, hypothesis, &all[i], (int32_t)(indices[i] % width),
                        (int32_t)(indices[i] / width));
        for (int c = 0; c < 3; c++) {
            /* The slope of sRGB's curve, near enough for a weight. */
            *out++ = all[i].weight * (expected.c[c] - all[i].observed.c[c]) /
                     (2 * sqrt(fabs(all[i].observed.c[c]) + 0.01));
        }
    }
}
