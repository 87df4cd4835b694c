/* The user's own code as a subject. It runs in a child process, so that accidents become messages,
 * but this is no sandbox. Compilers' messages and the code's own output go to stderr. */
#ifndef FOGMATH_RUNNERS_CODE_H
#define FOGMATH_RUNNERS_CODE_H

#include "runners/subject.h"

typedef enum {
    CHECK_LANGUAGE_C, /* or C++, by the file's suffix */
    CHECK_LANGUAGE_GLSL,
    CHECK_LANGUAGE_HLSL,
    CHECK_LANGUAGE_WGSL,
    CHECK_LANGUAGE_GDSHADER,
    CHECK_LANGUAGE_COUNT
} check_language;

typedef enum {
    CHECK_PRECISION_AS_WRITTEN, /* the shader's own default for floats, or highp if it has none */
    CHECK_PRECISION_HIGHP,
    CHECK_PRECISION_MEDIUMP
} check_precision;

typedef struct {
    const char *const *items;
    size_t count;
} check_words;

/* The projection that the code is shown. */
typedef struct {
    double near_plane, far_plane;
    bool is_reversed;  /* stored depth is 1 at the near plane */
    bool is_symmetric; /* clip space has z from -1 to 1, and not from 0 */
} check_lens;

/* Only `path` is used after the subject has been opened. */
typedef struct {
    check_language language;
    const char *path;
    const char *prelude;         /* --prelude FILE, or NULL */
    check_words include_folders; /* -I FOLDER */
    check_words definitions;     /* -D NAME[=VALUE] */
    const char *call;            /* --call EXPRESSION, or NULL for transmittance(fog_probe) */
    check_words uniforms;        /* --uniform NAME=EXPRESSION */
    check_precision precision;   /* --precision highp|mediump */
    check_lens lens;
    double timeout;           /* --timeout: seconds for one batch of rays */
    check_words command_line; /* after "fogmath", for a message that completes it */
} check_code;

/* The planes lie outside the default rays, and the conventions are the language's usual ones. */
check_code check_code_defaults(check_language language, const char *path);

check_status check_open_code(const check_code *code, check_subject *subject, io_error *error);

/* A browser keeps its files open until the subject is closed. */
static inline bool check_needs_folder(const check_code *code) {
    return code->language == CHECK_LANGUAGE_WGSL;
}

/* The two halves of opening. `folder` is an empty, temporary one. */
check_status check_open_c(const check_code *code, const char *folder, check_subject *subject,
                          io_error *error);
check_status check_open_shader(const check_code *code, const char *folder, check_subject *subject,
                               io_error *error);

#endif
