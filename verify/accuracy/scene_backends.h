/* The scene kernels are slow to compile, so the suite has them in one file. */
#ifndef FOGMATH_VERIFY_ACCURACY_SCENE_BACKENDS_H
#define FOGMATH_VERIFY_ACCURACY_SCENE_BACKENDS_H

#include <fogmath/batch.h>

/* Those that this processor supports, fastest first and "portable" last. Returns the name, or NULL
 * past the end. */
const char *scene_backend_at(fog_scene_backend *functions, size_t index);

/* fog_batch_scene_segments and fog_batch_scene_pass. */
extern const fog_scene_backend scene_backend_public;

#endif
