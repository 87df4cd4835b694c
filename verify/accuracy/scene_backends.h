/* The scene kernels, back end by back end. */
#ifndef FOGMATH_VERIFY_ACCURACY_SCENE_BACKENDS_H
#define FOGMATH_VERIFY_ACCURACY_SCENE_BACKENDS_H

#include "scene/kernels.h"

/* Those that this processor supports, fastest first and "portable" last. Returns the name, or NULL
 * past the end. */
const char *scene_backend_at(fog_scene_backend *functions, size_t index);

#endif
