#include "check/comparison.h"

#include "base/parallel.h"

#include <math.h>
#include <stdlib.h>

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
            *check_cell_at(comparison, x, row) = cell;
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
    check_excuse_edges(comparison);
    sum_up(comparison);
    return true;
}

void check_comparison_free(check_comparison *comparison) {
    free(comparison->cells);
    comparison->cells = NULL;
}
