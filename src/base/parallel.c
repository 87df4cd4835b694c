#include "base/parallel.h"

#include "base/progress.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { BAND_ROWS = 4 };

typedef struct {
    parallel_work *work;
    void *context;
    int32_t row_count;
    atomic_int next_row;
} shared_rows;

int32_t parallel_core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

/* Does the next band, and returns the row after it, or 0 when none is left. */
static int32_t take_band(shared_rows *rows) {
    const int32_t first = atomic_fetch_add(&rows->next_row, BAND_ROWS);
    const int32_t left = rows->row_count - first;
    if (left <= 0) {
        return 0;
    }
    const int32_t count = left < BAND_ROWS ? left : BAND_ROWS;
    rows->work(rows->context, first, count);
    return first + count;
}

static void *take_bands(void *rows) {
    while (take_band(rows) != 0) {
    }
    return NULL;
}

void parallel_rows(const char *task, int32_t row_count, int32_t threads, parallel_work *work,
                   void *context) {
    shared_rows rows = {work, context, row_count, 0};
    pthread_t others[PARALLEL_MOST_THREADS];
    int32_t started = 0;
    /* If the system refuses a thread, those that did start do its share. */
    while (started + 1 < threads && started < PARALLEL_MOST_THREADS &&
           pthread_create(&others[started], NULL, take_bands, &rows) == 0) {
        started++;
    }
    progress meter = progress_start(task);
    for (int32_t reached = take_band(&rows); reached != 0; reached = take_band(&rows)) {
        progress_update(&meter, (double)reached / row_count);
    }
    for (int32_t i = 0; i < started; i++) {
        pthread_join(others[i], NULL);
    }
    progress_finish(&meter);
}
