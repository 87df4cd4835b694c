#include "check/comparison.h"

#include "base/parallel.h"

#include <math.h>
#include <stdlib.h>

static int32_t clamped(int32_t value, int32_t count) {
    return value < 0 ? 0 : value >= count ? count - 1 : value;
}

static check_cell *cell_at(const check_comparison *comparison, int32_t x, int32_t row) {
    const io_image *clear = comparison->capture->clear;
    return &comparison->cells[(size_t)clamped(row, clear->height) * (size_t)clear->width +
                              (size_t)clamped(x, clear->width)];
}

static void compare_rows(void *context, int32_t first_row, int32_t row_count) {
    const check_comparison *comparison = context;
    for (int32_t row = first_row; row < first_row + row_count; row++) {
        for (int32_t x = 0; x < comparison->capture->clear->width; x++) {
            const check_pixel pixel =
                check_pixel_at(comparison->capture, &CHECK_NO_MISTAKE, x, row);
            check_cell cell = {(float)pixel.transmittance, (float)pixel.error, 0, false, false};
            for (int c = 0; c < 3; c++) {
                const float codes = 255 * fabsf(fog_srgb_encode((float)pixel.expected[c]) -
                                                fog_srgb_encode((float)pixel.observed[c]));
                cell.code_error = fmaxf(cell.code_error, codes);
            }
            *cell_at(comparison, x, row) = cell;
        }
    }
}

/* An edge is where transmittance bends, along a row, a column or a diagonal. A steady gradient
 * averages to the value at the pixel's centre. */
static bool is_edge(const check_comparison *comparison, int32_t x, int32_t row) {
    static const int32_t steps[4][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    const double centre = cell_at(comparison, x, row)->transmittance;
    for (int i = 0; i < 4; i++) {
        const double before =
            cell_at(comparison, x - steps[i][0], row - steps[i][1])->transmittance;
        const double after = cell_at(comparison, x + steps[i][0], row + steps[i][1])->transmittance;
        if (fabs(before + after - 2 * centre) > 2.0 / 255) {
            return true;
        }
    }
    return false;
}

/* A renderer averages colour over a pixel's samples and keeps the depth of one. The others may have
 * had any transmittance and any colour found next to the pixel. */
static double antialiasing_allowance(const check_comparison *comparison, int32_t x, int32_t row) {
    const io_image *clear = comparison->capture->clear;
    const fog_rgb color = comparison->capture->pass.color;
    const float fog[3] = {color.r, color.g, color.b};
    const float centre = cell_at(comparison, x, row)->transmittance;
    float spread = 0;
    float contrast = 0;
    for (int32_t i = 0; i < 9; i++) {
        const int32_t near_x = clamped(x + i % 3 - 1, clear->width);
        const int32_t near_row = clamped(row + i / 3 - 1, clear->height);
        spread =
            fmaxf(spread, fabsf(cell_at(comparison, near_x, near_row)->transmittance - centre));
        for (int c = 0; c < 3; c++) {
            contrast = fmaxf(contrast, fabsf(image_pixel(clear, near_x, near_row)[c] - fog[c]));
        }
    }
    return (double)spread * contrast;
}

static void excuse_edges(check_comparison *comparison) {
    const check_capture *capture = comparison->capture;
    const int32_t width = capture->clear->width;
    size_t edge_count = 0;
    for (int32_t row = 0; row < capture->clear->height; row++) {
        for (int32_t x = 0; x < width; x++) {
            cell_at(comparison, x, row)->is_edge = is_edge(comparison, x, row);
            edge_count += cell_at(comparison, x, row)->is_edge;
        }
    }
    /* Excusing nearly every pixel would let any fog pass. */
    comparison->excuses_edges = edge_count <= comparison->count / 4 * 3;
    for (int32_t row = 0; row < capture->clear->height; row++) {
        for (int32_t x = 0; x < width; x++) {
            check_cell *cell = cell_at(comparison, x, row);
            cell->is_edge = cell->is_edge && comparison->excuses_edges;
            cell->is_excused =
                cell->is_edge && cell->error > capture->tolerance &&
                cell->error <= capture->tolerance + antialiasing_allowance(comparison, x, row);
        }
    }
}

static void sum_up(check_comparison *comparison) {
    size_t measured = 0;
    for (size_t i = 0; i < comparison->count; i++) {
        const check_cell cell = comparison->cells[i];
        comparison->nan_count += isnan(cell.error) != 0;
        comparison->excused_count += cell.is_excused;
        if (isnan(cell.error) || cell.is_excused) {
            continue;
        }
        if (measured++ == 0 || cell.error > comparison->max_error) {
            comparison->max_error = cell.error;
            comparison->worst = i;
        }
        comparison->wrong_count += cell.error > comparison->capture->tolerance;
        comparison->max_code_error = fmax(comparison->max_code_error, cell.code_error);
        comparison->mean_error += (cell.error - comparison->mean_error) / (double)measured;
        comparison->mean_code_error +=
            (cell.code_error - comparison->mean_code_error) / (double)measured;
    }
}

bool check_compare(const check_capture *capture, check_comparison *comparison, io_error *error) {
    const size_t count = (size_t)capture->clear->width * (size_t)capture->clear->height;
    *comparison = (check_comparison){
        .capture = capture, .cells = calloc(count, sizeof(check_cell)), .count = count};
    if (comparison->cells == NULL) {
        return io_fail(error, "out of memory");
    }
    parallel_rows("checking", capture->clear->height, parallel_core_count(), compare_rows,
                  comparison);
    excuse_edges(comparison);
    sum_up(comparison);
    return true;
}

void check_comparison_free(check_comparison *comparison) {
    free(comparison->cells);
    comparison->cells = NULL;
}
