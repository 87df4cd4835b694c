/* Putting any scene's fog over a frame. */
#ifndef FOGMATH_SCENE_PAINT_H
#define FOGMATH_SCENE_PAINT_H

#include "scene/frame.h"

#include <fogmath/batch.h>

/* Fogs the frame's colour in place. In linear blending, a black frame comes back as the light that
 * the fog adds, and a white one as that plus its transmittance. */
bool frame_paint(const io_frame *frame, const io_scene *scene, const fog_backend *backend,
                 int32_t threads, io_error *error);

#endif
