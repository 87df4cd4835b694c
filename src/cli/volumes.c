#include "cli/volumes.h"

#include "base/parallel.h"

#include <fogmath/scene_pass.h>

bool cli_read_volumes(const io_scene *scene, io_volumes *volumes, io_error *error) {
    if (!volumes_read(scene, volumes, error)) {
        return false;
    }
    if (volumes_hide_sun(scene, volumes)) {
        cli_warn("uniform fog has no top, so no sunlight gets in; give it a falloff, or set "
                 "\"shadows\" to false");
    }
    return true;
}

typedef struct {
    fog_pass pass;
    io_volumes volumes;
} painting;

static void paint_rows(void *context, int32_t first_row, int32_t row_count) {
    const painting *job = context;
    fog_scene_pass(&job->pass, &job->volumes.scene, (size_t)first_row, (size_t)row_count);
}

bool cli_paint_volumes(const cli_arguments *arguments, const apply_job *job, io_error *error) {
    painting fogged = {.pass = job->pass};
    scene_fog fog;
    scene_layer_store store;
    const bool valid = cli_read_volumes(&arguments->scene, &fogged.volumes, error) &&
                       scene_get_fog(&arguments->scene, &fog, error) &&
                       scene_put_fog(&fog, &store, &fogged.pass, error);
    if (valid) {
        volumes_take_layers(&fogged.volumes, &fogged.pass);
        parallel_rows("fogging", job->frame.color.height, job->threads, paint_rows, &fogged);
    }
    volumes_free(&fogged.volumes);
    return valid;
}
