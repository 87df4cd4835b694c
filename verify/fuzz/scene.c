/* Scene files, with their volumes, lights and density textures. */
#include "fuzz/support.h"

#include "scene/scene.h"

#include <math.h>

/* Reads every texel, so that a texture larger than its storage shows. */
static void use_texture(const fog_texture texture) {
    const size_t count = (size_t)texture.width * texture.height * texture.depth;
    for (size_t i = 0; texture.values != NULL && i < count; i++) {
        assert(!isnan(texture.values[i]));
    }
}

static void use_volumes(const io_scene *scene) {
    for (size_t i = 0; i < scene->volumes.count; i++) {
        const scene_volume *item = scene->volumes.items[i];
        use_texture(item->volume.texture);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, const size_t size) {
    if (fuzz_contains(data, size, "/") || fuzz_contains(data, size, "\\u002")) {
        return -1;
    }
    io_scene scene;
    io_error error = {""};
    scene_init(&scene);
    const char *path = fuzz_file(data, size);
    if (fuzz_outcome(scene_read(&scene, path, &error) && scene_validate(&scene, &error), &error)) {
        fuzz_use_scene(&scene);
        use_volumes(&scene);
    }
    scene_free(&scene);
    return 0;
}
