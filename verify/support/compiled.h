/* Sends a test's calls of the functions that are slow to compile to the command's one copy. */
#ifndef FOGMATH_VERIFY_COMPILED_H
#define FOGMATH_VERIFY_COMPILED_H

#include "scene/kernels.h"

#define fog_backend_count kernel_backend_count
#define fog_backend_at kernel_backend_at
#define fog_backend_named kernel_backend_named
#define fog_backend_best kernel_backend_best
#define fog_backend_scenes kernel_backend_scenes
#define fog_scene_segment kernel_scene_segment
#define fog_scene_segments kernel_scene_segments

#endif
