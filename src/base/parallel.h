/* Sharing the rows of a frame among threads. */
#ifndef FOGMATH_BASE_PARALLEL_H
#define FOGMATH_BASE_PARALLEL_H

#include <stdint.h>

enum { PARALLEL_MOST_THREADS = 1024 };

typedef void parallel_work(void *context, int32_t first_row, int32_t row_count);

/* The number of cores that this process may use. */
int32_t parallel_core_count(void);

/* Calls `work` on bands that cover rows 0 to `row_count` once, from up to `threads` threads. Shows
 * progress under the name `task` when it is slow. */
void parallel_rows(const char *task, int32_t row_count, int32_t threads, parallel_work *work,
                   void *context);

#endif
