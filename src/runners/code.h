/* The user's own C or GLSL as a subject. It runs in a child process, so that accidents become
 * messages, but this is no sandbox. Compilers' messages and the code's own output go to stderr. */
#ifndef FOGMATH_RUNNERS_CODE_H
#define FOGMATH_RUNNERS_CODE_H

#include "runners/subject.h"

typedef enum {
    CHECK_PRECISION_AS_WRITTEN, /* the shader's own default for floats, or highp if it has none */
    CHECK_PRECISION_HIGHP,
    CHECK_PRECISION_MEDIUMP
} check_precision;

typedef struct {
    const char *const *items;
    size_t count;
} check_words;

enum { CHECK_DEFAULT_TIMEOUT = 10 };

/* Only `path` is used after the subject has been opened. */
typedef struct {
    const char *path;
    check_words include_folders; /* -I FOLDER */
    check_words definitions;     /* -D NAME[=VALUE] */
    double timeout;              /* --timeout: seconds for one batch of rays */

    /* GLSL only. */
    check_precision precision; /* --precision highp|mediump */
    const char *call;          /* --call EXPRESSION, or NULL for transmittance(fog_probe) */
    check_words uniforms;      /* --uniform NAME=EXPRESSION */
} check_code;

check_status check_open_c(const check_code *code, check_subject *subject, io_error *error);
check_status check_open_glsl(const check_code *code, check_subject *subject, io_error *error);

#endif
