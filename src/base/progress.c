#include "base/progress.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

progress progress_start(const char *task) {
    const double now = seconds_now();
    return (progress){.task = task, .started = now, .next_report = now + 2.0};
}

void progress_update(progress *meter, double done) {
    const double now = seconds_now();
    if (now < meter->next_report || done <= 0.0) {
        return;
    }
    meter->on_screen = isatty(STDERR_FILENO);
    meter->next_report = now + (meter->on_screen ? 0.2 : 5.0);
    const double left = (now - meter->started) * (1.0 - done) / done;
    fprintf(stderr, "%s%s: %.0f%%, about %.0f s left%s", meter->on_screen ? "\r\033[K" : "",
            meter->task, 100.0 * done, left, meter->on_screen ? "" : "\n");
}

void progress_finish(progress *meter) {
    if (meter->on_screen) {
        fputs("\r\033[K", stderr);
    }
    meter->on_screen = false;
}
