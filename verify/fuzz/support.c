#include "fuzz/support.h"

#include "scene/scene_pass.h"
#include "scene/world.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/* The file stays open, since a file system may flush one that is emptied and closed. */
const char *fuzz_file(const uint8_t *data, const size_t size) {
    static const char name[] = "input";
    static int file = -1;
    if (file < 0) {
        file = open(name, O_WRONLY | O_CREAT, 0600);
    }
    const bool written =
        pwrite(file, data, size, 0) == (ssize_t)size && ftruncate(file, (off_t)size) == 0;
    assert(written);
    return name;
}

bool fuzz_contains(const uint8_t *data, const size_t size, const char *text) {
    return memmem(data, size, text, strlen(text)) != NULL;
}

bool fuzz_outcome(const bool succeeded, const io_error *error) {
    assert(succeeded || error->text[0] != '\0');
    return succeeded;
}

void fuzz_use_scene(const io_scene *scene) {
    io_error error = {""};
    scene_fog fog;
    if (!fuzz_outcome(scene_get_fog(scene, &fog, &error), &error)) {
        return;
    }
    const double along_ray = fog_combined_transmittance_d(
        fog.fade, fog.layers, fog.layer_count, scene->height, scene->slope, scene->length);
    assert(along_ray >= 0.0 && along_ray <= 1.0);

    fog_pass pass;
    scene_world world;
    if (fuzz_outcome(scene_world_open(&world, scene, &error) &&
                         scene_get_pass(scene, 1.0, &pass, &error),
                     &error)) {
        pass.fade = world.fade;
        pass.layers = world.scene.layers;
        pass.layer_count = world.scene.layer_count;
        pass.width = pass.height = 4;
        const float at_pixel = fog_pass_transmittance(&pass, 1, 3, 0.5f);
        assert(at_pixel >= 0.0f && at_pixel <= 1.0f);
    }
    scene_world_close(&world);
}
