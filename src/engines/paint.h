/* Fogging a frame as an engine would. */
#ifndef FOGMATH_ENGINES_PAINT_H
#define FOGMATH_ENGINES_PAINT_H

#include "engines/setup.h"
#include "scene/frame.h"

#include <stdatomic.h>

typedef struct {
    engine_setup setup;
    const io_frame *frame; /* its colour is fogged in place */
    fog_pass pass;         /* for the camera, the up axis, the sky and the blend space */
    bool follows_sky_rule; /* the engine's, where it has one, rather than the pass's */
    atomic_size_t nan_count;
} engine_painter;

/* A parallel_work, whose context is an engine_painter. Where the engine gives NaN, so does this. */
void engine_paint_rows(void *painter, int32_t first_row, int32_t row_count);

#endif
