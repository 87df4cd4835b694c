/* The text that goes before and after the user's C or C++. */
#ifndef FOGMATH_RUNNERS_C_HARNESS_H
#define FOGMATH_RUNNERS_C_HARNESS_H

#include "runners/missing.h"

#include <stdio.h>

/* The call's result, as it lay in memory: a float or a double, three or four floats for red, green
 * and blue, or a fog_segment. */
typedef struct {
    uint64_t size;
    unsigned char bytes[sizeof(fog_segment)];
} check_c_result;

/* Declares fog_probe, the words, and each of `undeclared` that a --uniform gives a value. */
void check_c_write_head(FILE *out, const check_code *code, const check_missing *undeclared);

/* Defines the fog_check_entry that builtins/server.c.in calls. */
void check_c_write_entry(FILE *out, const check_code *code);

/* The index of the --uniform for that name, or their count. */
size_t check_c_binding_of(const check_code *code, const char *name);

#endif
