/* Silhouettes. A renderer averages colour over a pixel's samples, and keeps the depth of one. */
#include "check/comparison.h"

#include "check/pixel_ray.h"

#include <math.h>

/* A pixel filter reaches this far, and so do the samples that the border pixels have outside. */
enum { REACH = 2 };

static const int32_t steps[4][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};

static double through_at(const check_comparison *comparison, int32_t x, int32_t row) {
    return check_cell_at(comparison, x, row)->transmittance;
}

static const float *clamped_pixel(const io_image *image, int32_t x, int32_t row) {
    return image_pixel(image, check_clamped(x, image->width), check_clamped(row, image->height));
}

/* An edge is where transmittance bends, along a row, a column or a diagonal. A steady gradient
 * averages to the value at the pixel's centre. */
static bool bends(const check_comparison *comparison, int32_t x, int32_t row) {
    for (int i = 0; i < 4; i++) {
        const double before = through_at(comparison, x - steps[i][0], row - steps[i][1]);
        const double after = through_at(comparison, x + steps[i][0], row + steps[i][1]);
        if (fabs(before + after - 2 * through_at(comparison, x, row)) > 2.0 / 255) {
            return true;
        }
    }
    return false;
}

/* The pixel's other samples may have had any transmittance and any colour within `reach`. */
static double allowance(const check_comparison *comparison, int32_t x, int32_t row, int32_t reach) {
    const check_capture *capture = comparison->capture;
    const double centre = through_at(comparison, x, row);
    double spread = 0, contrast = 0, glow = 0;
    for (int32_t near_row = row - reach; near_row <= row + reach; near_row++) {
        for (int32_t near_x = x - reach; near_x <= x + reach; near_x++) {
            spread = fmax(spread, fabs(through_at(comparison, near_x, near_row) - centre));
            for (int c = 0; c < 3; c++) {
                const bool is_grey = capture->on_black == NULL;
                contrast = fmax(contrast, fabs(clamped_pixel(capture->clear, near_x, near_row)[c] -
                                               (is_grey ? capture->color.c[c] : 0)));
                glow = is_grey ? 0
                               : fmax(glow,
                                      fabsf(clamped_pixel(capture->on_black, near_x, near_row)[c] -
                                            clamped_pixel(capture->on_black, x, row)[c]));
            }
        }
    }
    return spread * contrast + glow;
}

/* Whether the frame without fog shows that a pixel holds some of another surface, which the depth
 * has missed or which lies beyond the border. */
static bool is_mixed(const check_comparison *comparison, int32_t x, int32_t row) {
    const io_image *clear = comparison->capture->clear;
    double difference = 0;
    for (int i = 0; i < 9 * 3; i++) {
        difference =
            fmax(difference, fabsf(clamped_pixel(clear, x + i / 3 % 3 - 1, row + i / 9 - 1)[i % 3] -
                                   clamped_pixel(clear, x, row)[i % 3]));
    }
    return difference > comparison->capture->tolerance;
}

static bool is_wrong(const check_comparison *comparison, const check_cell *cell) {
    return cell->error > comparison->capture->tolerance && !cell->is_excused;
}

/* Along the border a silhouette may show in colour alone. It is excused where the frame is right
 * just inside it. */
static void excuse_border(const check_comparison *comparison) {
    const int32_t width = comparison->capture->clear->width,
                  height = comparison->capture->clear->height;
    for (int32_t row = 0; width > 8 * REACH && height > 8 * REACH && row < height; row++) {
        for (int32_t x = 0; x < width;
             x += row == 0 || row == height - 1 || x > 0 ? 1 : width - 1) {
            check_cell *cell = check_cell_at(comparison, x, row);
            const check_cell *inner =
                check_cell_at(comparison, REACH + check_clamped(x - REACH, width - 2 * REACH),
                              REACH + check_clamped(row - REACH, height - 2 * REACH));
            if (is_wrong(comparison, cell) && !is_wrong(comparison, inner) &&
                is_mixed(comparison, x, row)) {
                cell->is_edge = cell->is_excused = true;
            }
        }
    }
}

static double view_depth_at(const check_capture *capture, int32_t x, int32_t row) {
    const io_image *depth = capture->depth;
    const float u = ((float)x + 0.5f) / (float)depth->width,
                v = ((float)row + 0.5f) / (float)depth->height;
    const float stored = *clamped_pixel(depth, x, row);
    return fog_camera_is_sky(&capture->pass.camera, u, v, stored)
               ? 1e30
               : fog_camera_ray(&capture->pass.camera, u, v, stored).view_depth;
}

/* On a plane, 1 / depth is linear across the screen. */
static bool has_step(const check_capture *capture, int32_t x, int32_t row, const int32_t step[2]) {
    const double own = view_depth_at(capture, x, row);
    return fabs(own / view_depth_at(capture, x - step[0], row - step[1]) +
                own / view_depth_at(capture, x + step[0], row + step[1]) - 2) > 0.1;
}

bool check_is_on_silhouette(const check_capture *capture, int32_t x, int32_t row) {
    return has_step(capture, x, row, steps[0]) || has_step(capture, x, row, steps[1]) ||
           has_step(capture, x, row, steps[2]) || has_step(capture, x, row, steps[3]);
}

/* Where two silhouettes meet, one sample may see through a gap that no depth shows. That leaves a
 * mixed pixel wrong, and all of its neighbours right. */
static void excuse_gaps(const check_comparison *comparison) {
    const size_t width = (size_t)comparison->capture->clear->width;
    for (size_t i = 0; i < comparison->count; i++) {
        const int32_t x = (int32_t)(i % width), row = (int32_t)(i / width);
        check_cell *cell = &comparison->cells[i];
        bool is_alone = is_wrong(comparison, cell) && is_mixed(comparison, x, row);
        for (int32_t j = 0; is_alone && j < 9; j++) {
            const check_cell *near = check_cell_at(comparison, x + j % 3 - 1, row + j / 3 - 1);
            is_alone = near == cell || !is_wrong(comparison, near);
        }
        if (is_alone && check_is_on_silhouette(comparison->capture, x, row)) {
            cell->is_edge = cell->is_excused = true;
        }
    }
}

/* How a pixel between two surfaces was fogged: as a whole by its own depth, or each surface in it
 * apart; unless it is no clear mixture of them, or the two ways give the same. */
typedef enum { UNMIXED, ALIKE, WHOLE, APART } verdict;

static verdict vote(const check_comparison *comparison, int32_t x, int32_t row,
                    const int32_t step[2]) {
    const check_capture *capture = comparison->capture;
    const float *own = clamped_pixel(capture->clear, x, row);
    const float *a = clamped_pixel(capture->clear, x - step[0], row - step[1]);
    const float *b = clamped_pixel(capture->clear, x + step[0], row + step[1]);
    double along = 0, square = 0, off = 0, apart = 0;
    for (int c = 0; c < 3; c++) {
        along += (own[c] - b[c]) * (a[c] - b[c]);
        square += (a[c] - b[c]) * (a[c] - b[c]);
    }
    const double share = along / square;
    for (int c = 0; c < 3; c++) {
        const double mixed =
            share * clamped_pixel(capture->fogged, x - step[0], row - step[1])[c] +
            (1 - share) * clamped_pixel(capture->fogged, x + step[0], row + step[1])[c];
        off += fabs(share * a[c] + (1 - share) * b[c] - own[c]);
        apart = fmax(apart, fabs(mixed - clamped_pixel(capture->fogged, x, row)[c]));
    }
    const double error = check_cell_at(comparison, x, row)->error;
    const bool is_mixture =
        square > 0.003 && share > 0.15 && share < 0.85 && off < 0.1 * sqrt(square);
    return !is_mixture                 ? UNMIXED
           : fmax(error, apart) < 0.02 ? ALIKE
           : error < apart / 3         ? WHOLE
                                       : APART;
}

static void look_at_silhouettes(check_comparison *comparison) {
    const size_t width = (size_t)comparison->capture->clear->width;
    size_t votes[APART + 1] = {0};
    for (size_t i = 0; i < 2 * comparison->count; i++) {
        const int32_t x = (int32_t)(i / 2 % width), row = (int32_t)(i / 2 / width);
        if (comparison->cells[i / 2].is_edge &&
            has_step(comparison->capture, x, row, steps[i % 2])) {
            votes[vote(comparison, x, row, steps[i % 2])]++;
        }
    }
    const size_t mixed = votes[ALIKE] + votes[WHOLE] + votes[APART];
    comparison->is_antialiased = mixed >= 4 && 20 * mixed > votes[UNMIXED];
    comparison->has_outlines =
        comparison->is_antialiased && votes[WHOLE] >= 8 && votes[WHOLE] > 4 * votes[APART];
}

/* The depth is that of one sample, which lies up to half a pixel from the others' middle. Along the
 * middle's ray it may end under the floor, in thicker fog than any neighbour sees. */
double check_sampling_error(const check_comparison *comparison, const check_hypothesis *hypothesis,
                            size_t index) {
    const check_capture *capture = comparison->capture;
    const int32_t width = capture->clear->width, height = capture->clear->height;
    const int32_t x = (int32_t)(index % (size_t)width), row = (int32_t)(index / (size_t)width);
    if (!comparison->is_antialiased) {
        return 0;
    }
    const check_pixel own = check_pixel_at(capture, hypothesis, x, row);
    const fit_color fog = hypothesis->has_color ? hypothesis->color : capture->color;
    double slopes[2] = {0, 0}, contrast = 0;
    for (int32_t i = 0; i < 4; i++) {
        const int32_t *step = steps[i % 2], sign = i < 2 ? 1 : -1;
        const check_pixel near =
            check_pixel_at(capture, hypothesis, check_clamped(x + sign * step[0], width),
                           check_clamped(row + sign * step[1], height));
        check_ray moved = own.ray;
        moved.view_depth = near.ray.view_depth;
        moved.ray_length *= moved.view_depth / own.ray.view_depth;
        const double at_its_depth = check_predict(hypothesis, &own.medium, moved) -
                                    check_predict(hypothesis, &own.medium, own.ray);
        slopes[i % 2] = fmax(
            slopes[i % 2], fmax(fabs(near.transmittance - own.transmittance), fabs(at_its_depth)));
        contrast =
            fmax(contrast, fabs(clamped_pixel(capture->clear, x, row)[i % 3] - fog.c[i % 3]));
    }
    return 0.5 * (slopes[0] + slopes[1]) * contrast;
}

void check_excuse_edges(check_comparison *comparison) {
    const check_capture *capture = comparison->capture;
    const int32_t width = capture->clear->width;
    size_t edge_count = 0;
    for (size_t i = 0; i < comparison->count; i++) {
        comparison->cells[i].is_edge =
            bends(comparison, (int32_t)(i % (size_t)width), (int32_t)(i / (size_t)width));
        edge_count += comparison->cells[i].is_edge;
    }
    look_at_silhouettes(comparison);
    /* Excusing nearly every pixel would let any fog pass. */
    comparison->excuses_edges = edge_count <= comparison->count / 4 * 3;
    for (size_t i = 0; i < comparison->count; i++) {
        const int32_t x = (int32_t)(i % (size_t)width), row = (int32_t)(i / (size_t)width);
        check_cell *cell = &comparison->cells[i];
        cell->is_edge = cell->is_edge && comparison->excuses_edges;
        if (cell->error > capture->tolerance && comparison->excuses_edges) {
            bool is_near_edge = false;
            for (int32_t j = 0; j < 9 && !is_near_edge; j++) {
                is_near_edge = bends(comparison, x + j % 3 - 1, row + j / 3 - 1);
            }
            const double excess = cell->error - capture->tolerance;
            cell->is_excused = (is_near_edge && excess <= allowance(comparison, x, row, REACH)) ||
                               (excess <= allowance(comparison, x, row, 1) &&
                                excess <= check_sampling_error(comparison, &CHECK_NO_MISTAKE, i));
        }
    }
    if (comparison->excuses_edges) {
        excuse_border(comparison);
    }
    if (comparison->excuses_edges && comparison->is_antialiased) {
        excuse_gaps(comparison);
    }
}
