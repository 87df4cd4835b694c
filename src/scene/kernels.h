/* fog_backend_scenes, compiled once for the whole command. */
#ifndef FOGMATH_SCENE_KERNELS_H
#define FOGMATH_SCENE_KERNELS_H

#include <fogmath/batch.h>

fog_scene_backend scene_kernels(const fog_backend *backend);

#endif
