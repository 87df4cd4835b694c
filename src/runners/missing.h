/* Names that the user's code needs a value for, and the command that would give them one. */
#ifndef FOGMATH_RUNNERS_MISSING_H
#define FOGMATH_RUNNERS_MISSING_H

#include "runners/code.h"

enum { CHECK_MAX_MISSING = 24 };

typedef struct {
    struct {
        char name[256];
        const char *type; /* or NULL, if nothing declares it */
    } items[CHECK_MAX_MISSING];
    size_t count;
} check_missing;

/* Passes over a name that is listed already, or that there is no room for. */
void check_missing_add(check_missing *missing, const char *name, int size, const char *type);

/* Adds the variables that a compiler's log calls undeclared. */
void check_missing_from_log(check_missing *missing, const char *log);

/* Adds to the error the names with their types, and the user's command with a blank for each. */
void check_missing_explain(const check_missing *missing, const check_code *code, io_error *error);

#endif
