/* The fog under test: something that answers probes, or a recording of its answers. */
#ifndef FOGMATH_RUNNERS_SUBJECT_H
#define FOGMATH_RUNNERS_SUBJECT_H

#include "base/error.h"
#include "runners/types.h"
#include "scene/probe.h"

/* Each value is the command's exit status for it. */
typedef enum {
    CHECK_STATUS_OK = 0,
    CHECK_STATUS_BROKEN = 1,   /* the code under test crashed or hung */
    CHECK_STATUS_BAD_INPUT = 2 /* it could not be read, compiled or bound */
} check_status;

static inline check_answer check_answer_of(double transmittance) {
    return (check_answer){.transmittance = {transmittance, transmittance, transmittance}};
}

/* Writes one answer for each probe. A check makes about 65 calls, of up to 4096 probes each. */
typedef check_status check_evaluate(void *state, const check_probe *probes, size_t count,
                                    check_answer *answers, io_error *error);

typedef struct {
    const char *name; /* for reports: an engine's name or a file's path */
    void *state;
    check_evaluate *evaluate;
    check_evaluate *evaluate_precisely; /* the same formula without float rounding, or NULL */
    void (*close)(void *state);
    const char *note; /* what a report should say of how it was run, or NULL */
} check_subject;

/* Takes one recorded answer. A reader of samples calls this for each row, in order. */
typedef void check_sample_sink(void *context, const check_probe *probe, double transmittance);

#endif
