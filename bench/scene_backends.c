/* The scene kernels, in a file of their own because they are slow to compile. */
#include "race.h"

fog_scene_backend race_scene_backend(const fog_backend *backend) {
    return fog_backend_scenes(backend);
}
