/* Running the built command as a user would, in a scratch folder of the test's own. */
#ifndef FOGMATH_VERIFY_RUN_H
#define FOGMATH_VERIFY_RUN_H

#include <jansson.h>
#include <stdbool.h>
#include <stddef.h>

/* Everything that these functions return lasts until the test ends, and is freed then. */
typedef struct {
    int status; /* 128 + the signal, if one ended it */
    const char *out, *err;
} run_result;

/* Runs a shell line in the scratch folder, with `fogmath` on the PATH and the project's root in
 * $ROOT: run_shell("fogmath eval --density %g --length 1", 0.5). */
run_result run_shell(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* The same, asserting status 0. */
run_result run_ok(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* Asserts status 2, and one line on standard error that contains `cause`. */
void run_refused(const char *cause, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Standard output as a JSON object, and a number in an object, where "inf" counts as one. Both
 * assert that it is there. */
json_t *run_json(run_result result);
double run_number(const json_t *object, const char *key);

/* The full path of `name` in the scratch folder, which is made on first use and removed after. */
const char *scratch_path(const char *name);

/* These return the file's full path. */
const char *scratch_write(const char *name, const char *text);
const char *scratch_write_bytes(const char *name, const void *bytes, size_t size);

const char *scratch_read(const char *name);
bool scratch_exists(const char *name);

#endif
