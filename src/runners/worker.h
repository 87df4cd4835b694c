/* Runs code under test in a child process, so that a crash, an exit or a hang becomes a message. */
#ifndef FOGMATH_RUNNERS_WORKER_H
#define FOGMATH_RUNNERS_WORKER_H

#include "runners/code.h"

enum { CHECK_WORKER_BATCH = 8192 };

/* Both functions run in the child. */
typedef struct {
    check_status (*start)(void *state, io_error *error);
    check_evaluate *evaluate;
    size_t
        step; /* probes for each call, up to CHECK_WORKER_BATCH; with 1, a failure names its ray */
    void *state; /* the child has its own copy, so this need not outlive the call below */
} check_worker_job;

check_status check_worker_open(const check_code *code, const check_worker_job *job,
                               check_subject *subject, io_error *error);

#endif
