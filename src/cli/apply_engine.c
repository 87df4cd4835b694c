/* fogmath apply --engine NAME. */
#include "base/parallel.h"
#include "cli/apply.h"
#include "engines/paint.h"

static void warn_of_flags(const io_scene *scene, const engine_model *engine) {
    if (scene->flagged[SCENE_DISTANCE]) {
        cli_warn("--distance has no effect with --engine, which measures distance in its own way");
    }
    if (scene_has_volumes(scene)) {
        cli_warn("the scene's volumes and lights have no effect with --engine");
    }
    if (engine->up_axis == 'Z' && !scene->given[SCENE_UP]) {
        cli_warn("heights are taken along Y; for a frame from %s, give --up 0,0,1", engine->title);
    }
}

bool apply_engine(const cli_arguments *arguments, const apply_job *job, io_error *error) {
    const io_scene *scene = &arguments->scene;
    engine_painter painter = {
        .frame = &job->frame, .pass = job->pass, .follows_sky_rule = !scene->given[SCENE_SKY]};
    engine_setup *setup = &painter.setup;
    io_error warning;
    if (!engine_setup_init(setup, cli_value(arguments, "engine"), error) ||
        !engine_setup_set_all(setup, scene, error) ||
        !engine_setup_follow(setup, scene, &warning, error)) {
        return false;
    }
    if (warning.text[0] != '\0') {
        cli_warn("%s", warning.text);
    }
    warn_of_flags(scene, setup->engine);
    painter.pass.distance = FOG_DISTANCE_RADIAL;
    if (!scene->given[SCENE_BLEND] &&
        (engine_traits(setup->engine, &setup->settings) & ENGINE_TRAIT_ENCODED_BLEND)) {
        painter.pass.blend_space = FOG_BLEND_SPACE_SRGB;
    }
    parallel_rows("fogging", job->frame.color.height, job->threads, engine_paint_rows, &painter);
    if (painter.nan_count > 0) {
        cli_warn("%s gives NaN at %zu pixels", setup->engine->name, (size_t)painter.nan_count);
    }
    return true;
}
