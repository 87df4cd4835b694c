#include "scene/paint.h"

#include "base/parallel.h"
#include "scene/world.h"

typedef struct {
    fog_pass pass;
    scene_world world;
    const fog_backend *backend;
} painting;

static void paint_layers(void *context, int32_t first_row, int32_t row_count) {
    const painting *job = context;
    job->backend->pass(&job->pass, (size_t)first_row, (size_t)row_count);
}

static void paint_scene(void *context, int32_t first_row, int32_t row_count) {
    const painting *job = context;
    fog_scene_pass(&job->pass, &job->world.scene, (size_t)first_row, (size_t)row_count);
}

bool frame_paint(const io_frame *frame, const io_scene *scene, const fog_backend *backend,
                 int32_t threads, io_error *error) {
    painting job = {.backend = backend};
    const bool valid = scene_world_open(&job.world, scene, error) &&
                       frame_get_pass(frame, scene, &job.pass, error);
    if (valid) {
        job.pass.fade = job.world.fade;
        job.pass.layers = job.world.scene.layers;
        job.pass.layer_count = job.world.scene.layer_count;
        parallel_rows("fogging", frame->color.height, threads,
                      scene_has_volumes(scene) ? paint_scene : paint_layers, &job);
    }
    scene_world_close(&job.world);
    return valid;
}
