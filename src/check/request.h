/* What `check` or `plot` was asked about, read once from the command line. */
#ifndef FOGMATH_CHECK_REQUEST_H
#define FOGMATH_CHECK_REQUEST_H

#include "check/target.h"
#include "runners/code.h"
#include "scene/frame.h"

typedef enum { CHECK_OF_SAMPLES, CHECK_OF_CODE, CHECK_OF_ENGINE } check_source_kind;

/* One thing to be checked on rays. */
typedef struct {
    check_source_kind kind;
    const char *name; /* of the engine, or of the file */
    check_code code;
} check_choice;

enum { CHECK_MAX_CHOICES = 24, CHECK_MAX_WORDS = 256 };

/* It points into itself, and so may not be copied. */
typedef struct {
    const io_scene *scene;
    check_choice choices[CHECK_MAX_CHOICES];
    size_t choice_count;
    check_words ranges; /* NAME=LO:HI */

    const char *fogged; /* the captured frame, or NULL */
    frame_source clear;

    double tolerance;
    int64_t rays, seed;
    const char *output; /* or NULL */

    const char *words[4][CHECK_MAX_WORDS]; /* what the lists hold */
} check_request;

/* Sets up the reference and the ranges from `scene`, which is the request's or a converted copy,
 * and starts the engine or the code. Call check_target_close whatever this returns. */
check_status check_request_open(const check_request *request, const check_choice *choice,
                                const io_scene *scene, check_target *target, io_error *error);

#endif
