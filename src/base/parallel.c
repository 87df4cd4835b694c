#include "base/parallel.h"

#include "base/progress.h"

#include <omp.h>

enum { BAND_ROWS = 4 };

int32_t parallel_core_count(void) {
    return omp_get_num_procs();
}

void parallel_rows(const char *task, int32_t row_count, int32_t threads, parallel_work *work,
                   void *context) {
    progress meter = progress_start(task);
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (int32_t first = 0; first < row_count; first += BAND_ROWS) {
        work(context, first, row_count - first < BAND_ROWS ? row_count - first : BAND_ROWS);
        if (omp_get_thread_num() == 0) {
            progress_update(&meter, (double)first / row_count);
        }
    }
    progress_finish(&meter);
}
