/* The header's functions that are slow to compile, compiled once. Each kernel_X is fog_X. */
#ifndef FOGMATH_SCENE_KERNELS_H
#define FOGMATH_SCENE_KERNELS_H

#include <fogmath/batch.h>

size_t kernel_backend_count(void);
const fog_backend *kernel_backend_at(size_t index);
const fog_backend *kernel_backend_named(const char *name);
const fog_backend *kernel_backend_best(void);
fog_scene_backend kernel_backend_scenes(const fog_backend *backend);

/* fog_batch_scene_segments and fog_batch_scene_pass. */
extern const fog_scene_backend kernel_batch_scenes;

fog_segment kernel_scene_segment(const fog_scene *scene, fog_ray ray);
void kernel_scene_segments(fog_segment *out, const fog_scene *scene, const fog_ray *rays,
                           size_t count);

#endif
