#include "accuracy/scene_backends.h"
#include "support/compiled.h"

const char *scene_backend_at(fog_scene_backend *functions, size_t index) {
    for (size_t i = 0; i < fog_backend_count(); i++) {
        const fog_backend *backend = fog_backend_at(i);
        if (backend->is_supported() && index-- == 0) {
            *functions = fog_backend_scenes(backend);
            return backend->name;
        }
    }
    return NULL;
}
