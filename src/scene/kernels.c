/* The scene tracer of every back end is slow to compile, so it stands alone. */
#include "scene/kernels.h"

fog_scene_backend scene_kernels(const fog_backend *backend) {
    return fog_backend_scenes(backend);
}
