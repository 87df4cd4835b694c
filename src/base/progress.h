/* Progress on standard error, for work that turns out to be slow. */
#ifndef FOGMATH_BASE_PROGRESS_H
#define FOGMATH_BASE_PROGRESS_H

#include <stdbool.h>

typedef struct {
    const char *task;
    double started, next_report; /* seconds */
    bool on_screen;
} progress;

/* Nothing is shown for the first two seconds. After that a terminal gets one line that is redrawn,
 * and a log gets a new line every five seconds. */
progress progress_start(const char *task);

/* `done` runs from 0 to 1. Call it from one thread at a time. */
void progress_update(progress *meter, double done);

void progress_finish(progress *meter);

#endif
