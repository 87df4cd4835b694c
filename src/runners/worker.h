/* Runs code under test in a child process, so that a crash, an exit or a hang becomes a message. */
#ifndef FOGMATH_RUNNERS_WORKER_H
#define FOGMATH_RUNNERS_WORKER_H

#include "runners/code.h"

enum { CHECK_WORKER_BATCH = 8192 };

/* In the child, this is a file that starts with a size_t. If the job keeps the index of the probe
 * in hand there, a failure names its ray. */
enum { CHECK_WORKER_PROGRESS = 200 };

/* Both functions run in the child, with up to CHECK_WORKER_BATCH probes. */
typedef struct {
    check_status (*start)(void *state, io_error *error);
    check_evaluate *evaluate;
    void *state;        /* the child has its own copy, so this need not outlive the call below */
    const char *folder; /* a temporary one, to remove when the child has ended; or NULL */
} check_worker_job;

check_status check_worker_open(const check_code *code, const check_worker_job *job,
                               check_subject *subject, io_error *error);

/* Says how a process that ran `name` ended, from its wait status. */
check_status check_worker_explain_end(const char *name, int status, io_error *error);

/* Code that takes a colour is run on each of these. */
enum { CHECK_SHADE_COUNT = 3 };
static const float check_shades[CHECK_SHADE_COUNT] = {1, 0, CHECK_GREY};

/* Takes the result for each shade in turn. The first alone is a transmittance. */
void check_answer_take(check_answer *answer, int32_t shade, const float result[3]);

#endif
