/* The one line that tells a user what was wrong with their input. */
#ifndef FOGMATH_BASE_ERROR_H
#define FOGMATH_BASE_ERROR_H

#include <stdbool.h>

typedef struct {
    char text[2048];
} io_error;

/* Records the cause, as one line with no full stop, and returns false, so that a function can end
 * with `return io_fail(error, ...)`. An argument may be the error's own text, to add context. */
bool io_fail(io_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Keeps one line for the user, without repeating it. Call it from one thread at a time. */
void io_warn(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Those lines so far. The command prints them at its end, unless an error has made them moot. */
const char *io_warnings(void);

#endif
