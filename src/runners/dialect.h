/* How each shading language spells the same things, and what runs it. */
#ifndef FOGMATH_RUNNERS_DIALECT_H
#define FOGMATH_RUNNERS_DIALECT_H

#include "runners/device.h"

typedef struct {
    const char *builtins[2]; /* what the engine or the language declares, in builtins/ */
    const char *harness;     /* what goes before and after the user's code, in the same folder */
    const check_device *device;
    bool is_type_last;             /* name: type */
    const char *vectors[5];        /* the type of 1 to 4 floats */
    const char *matrix;            /* of 4 x 4 floats */
    const char *from_columns;      /* turns a matrix that was constructed from columns into one */
    const char *global, *constant; /* what declares a variable that code may assign; and not */
    const char *counter;           /* what declares a loop's counter */
    const char *integer;
    const char *results[2][2]; /* what may go around a call, to make three floats of it */
    /* Regular expressions: for the types of textures, and for the functions that read one. */
    const char *textures, *reads;
} check_dialect;

const check_dialect *check_dialect_of(check_language language);

#endif
