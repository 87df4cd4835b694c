#include "scene/paint.h"

#include "base/parallel.h"
#include "scene/kernels.h"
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
    kernel_backend_scenes(job->backend)
        .pass(&job->pass, &job->world.scene, (size_t)first_row, (size_t)row_count);
}

static bool read_colors(const char *path, io_image *colors, fog_pass *pass, io_error *error) {
    if (!image_read_color(path, NULL, colors, error)) {
        return io_fail(error, "--color-image: %s", error->text);
    }
    pass->color_image = fog_image_interleaved(colors->pixels, FOG_FORMAT_FLOAT,
                                              (size_t)colors->channels, pass->width);
    return ((size_t)colors->width == pass->width && (size_t)colors->height == pass->height) ||
           io_fail(error, "--color-image: the sizes differ: %s is %dx%d, but the frame is %zux%zu",
                   path, colors->width, colors->height, pass->width, pass->height);
}

bool frame_paint(const io_frame *frame, const io_scene *scene, const fog_backend *backend,
                 int32_t threads, io_error *error) {
    const io_scene centered = scene_centered(scene);
    painting job = {.backend = backend};
    io_image colors = {0};
    const bool valid =
        scene_world_open(&job.world, &centered, error) &&
        frame_get_pass(frame, &centered, &job.pass, error) &&
        (scene->color_image == NULL || read_colors(scene->color_image, &colors, &job.pass, error));
    if (valid) {
        job.pass.fade = job.world.fade;
        job.pass.layers = job.world.scene.layers;
        job.pass.layer_count = job.world.scene.layer_count;
        parallel_rows("fogging", frame->color.height, threads,
                      scene_has_volumes(scene) ? paint_scene : paint_layers, &job);
    }
    image_free(&colors);
    scene_world_close(&job.world);
    return valid;
}
