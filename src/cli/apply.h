/* What `fogmath apply` hands to each of its ways of fogging a frame. */
#ifndef FOGMATH_CLI_APPLY_H
#define FOGMATH_CLI_APPLY_H

#include "cli/cli.h"
#include "scene/frame.h"

#include <fogmath/batch.h>

typedef struct {
    io_scene scene;
    io_frame frame; /* its colour is fogged in place */
    fog_pass pass;  /* the camera, the look and the images, but no fog */
    int32_t threads;
    const fog_backend *backend;
} apply_job;

bool apply_engine(const cli_arguments *arguments, const apply_job *job, io_error *error);

#endif
