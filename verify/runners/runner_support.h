/* Opens code under test from a text, and asks it about a fixed set of rays. */
#ifndef FOGMATH_VERIFY_RUNNERS_RUNNER_SUPPORT_H
#define FOGMATH_VERIFY_RUNNERS_RUNNER_SUPPORT_H

#include "runners/code.h"

#define PLAIN ((check_code){.path = NULL})
#define WORDS(...)                                                                                 \
    ((check_words){(const char *const[]){__VA_ARGS__},                                             \
                   sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *)})
#define CALL(expression, ...) ((check_code){.call = (expression), .uniforms = WORDS(__VA_ARGS__)})

typedef struct {
    check_status status;
    io_error error;
    const char *log;   /* what went to stderr */
    double worst;      /* the largest distance from exp(-density * ray_length), or NaN */
    check_answer last; /* for one ray, where that exponential is `last_exact` */
    double last_exact;
} runner_outcome;

/* Saves `text` as `name`, whose suffix gives the language, and runs it. */
runner_outcome runner_try(const char *name, const char *text, check_code code);

void runner_expect_uniform_fog(const char *name, const char *text, check_code code);
void runner_expect_within(double bound, const char *name, const char *text, check_code code);

/* Asserts the status, and that the error or the log contains `cause`. */
void runner_expect_failure(runner_outcome outcome, check_status status, const char *cause);

#endif
