#include "scene/kernels.h"

size_t kernel_backend_count(void) {
    return fog_backend_count();
}

const fog_backend *kernel_backend_at(size_t index) {
    return fog_backend_at(index);
}

const fog_backend *kernel_backend_named(const char *name) {
    return fog_backend_named(name);
}

const fog_backend *kernel_backend_best(void) {
    return fog_backend_best();
}

fog_scene_backend kernel_backend_scenes(const fog_backend *backend) {
    return fog_backend_scenes(backend);
}

const fog_scene_backend kernel_batch_scenes = {fog_batch_scene_segments, fog_batch_scene_pass};

fog_segment kernel_scene_segment(const fog_scene *scene, fog_ray ray) {
    return fog_scene_segment(scene, ray);
}

void kernel_scene_segments(fog_segment *out, const fog_scene *scene, const fog_ray *rays,
                           size_t count) {
    fog_scene_segments(out, scene, rays, count);
}
