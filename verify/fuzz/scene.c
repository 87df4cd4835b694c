/* Scene files, with their volumes, lights and density textures. */
#include "fuzz/support.h"

#include "scene/volumes.h"

#include <math.h>

/* Reads every texel, so that a texture larger than its storage shows. */
static void use_texture(const fog_texture texture) {
    const size_t count = (size_t)texture.width * texture.height * texture.depth;
    for (size_t i = 0; texture.values != NULL && i < count; i++) {
        assert(!isnan(texture.values[i]));
    }
}

static void use_volumes(const io_scene *scene) {
    io_volumes volumes;
    io_error error = {""};
    if (fuzz_outcome(volumes_read(scene, &volumes, &error), &error)) {
        for (size_t i = 0; i < volumes.scene.volume_count; i++) {
            use_texture(volumes.scene.volumes[i].texture);
        }
    }
    volumes_free(&volumes);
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
