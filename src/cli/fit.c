/* fogmath fit: the fog that a frame, samples or code really has. */
#include "base/json.h"
#include "base/output.h"
#include "check/sights.h"
#include "cli/frame_flags.h"
#include "cli/subject.h"
#include "convert/convert.h"
#include "fit/recover.h"
#include "plot/plot_fit.h"

#include <stdlib.h>

static const cli_flag flags[] = {
    {"output", "SCENE.json", "write the fog and the camera as a scene file", 'o'},
    {"to", "ENGINE", "also give the fog as this engine's settings", 0},
    {"to-set", "NAME=VALUE", "fix one of that engine's settings", 0},
    {"plot", "FILE.svg", "draw the measured transmittance under the fitted curve; or .png, .pdf",
     0},
    {"tone-curve", FIT_TONES, "the curve that follows the fog (default: whichever fits)", 0},
    {"json", NULL, "print one JSON object", 0},
    {0},
};

typedef struct {
    check_request request;
    fit_data data;
    fit_result result;
    engine_conversion conversion;
} job;

static bool read_request(const cli_arguments *arguments, job *work, int32_t *tone,
                         io_error *error) {
    const check_request *request = &work->request;
    const io_scene *scene = &arguments->scene;
    const char *engine = cli_value(arguments, "to");
    if (!cli_read_request(arguments, &work->request, error) ||
        !cli_choice(arguments, "tone-curve", tone, error)) {
        return false;
    }
    if (request->choice_count + (request->fogged != NULL) != 1) {
        return io_fail(error, "fit takes one thing: --frame, --samples, a file of code or an "
                              "engine; see fogmath fit --help");
    }
    if (scene_has_volumes(scene) || scene->layer_count > 0 || scene->color_image != NULL ||
        isfinite(scene->planet_radius)) {
        return io_fail(error, "fit finds one grey fog on flat ground, with no more layers, "
                              "volumes, lights or colour image");
    }
    if (cli_has(arguments, "json") && request->output != NULL &&
        output_is_standard(request->output)) {
        return io_fail(error, "--json and the scene cannot both go to standard output");
    }
    if (engine == NULL) {
        return !cli_has(arguments, "to-set") || io_fail(error, "--to-set needs --to ENGINE");
    }
    return (engine_setup_init(&work->conversion.to, engine, error) ||
            io_fail(error, "--to: %s", error->text)) &&
           cli_read_to_set(arguments, &work->conversion.to, error);
}

static bool write_scene(const char *path, json_t *scene, io_error *error) {
    output_file file;
    if (!output_open(&file, path, error)) {
        return false;
    }
    io_json_print(file.stream, json_incref(scene));
    return output_commit(&file, error);
}

static bool convert(job *work, const io_scene *fixed, io_error *error) {
    engine_conversion *conversion = &work->conversion;
    *conversion = (engine_conversion){.to = conversion->to,
                                      .from_name = "physical",
                                      .to_name = conversion->to.engine->name,
                                      .range = {NAN, NAN, NAN, NAN},
                                      .contrast = 0.05,
                                      .height = NAN};
    const io_scene scene = fit_scene(&work->result.best, &work->data, fixed);
    return engine_convert_from_physical(conversion, &scene, NAN, error) &&
           engine_convert(conversion, error);
}

static bool report(const cli_arguments *arguments, job *work, io_error *error) {
    const check_request *request = &work->request;
    const char *subject = request->fogged != NULL ? request->fogged : request->choices[0].name;
    const char *plot = cli_value(arguments, "plot");
    const bool converts = cli_has(arguments, "to");
    json_t *object = fit_json(subject, &work->result, &work->data, request->scene);
    const bool is_done =
        (!converts || convert(work, request->scene, error)) &&
        (plot == NULL || check_plot_fit(plot, subject, &work->result.best, &work->data, error)) &&
        (request->output == NULL ||
         write_scene(request->output, json_object_get(object, "scene"), error));
    if (is_done && cli_has(arguments, "json")) {
        if (converts) {
            json_object_set_new(object, "conversion", engine_conversion_json(&work->conversion));
        }
        io_json_print(stdout, json_incref(object));
    } else if (is_done && (request->output == NULL || !output_is_standard(request->output))) {
        fit_print(stdout, subject, &work->result, &work->data);
        if (converts) {
            putchar('\n');
            engine_conversion_print(&work->conversion);
        }
    }
    json_decref(object);
    return is_done;
}

static cli_status run(const cli_arguments *arguments, io_error *error) {
    job *work = calloc(1, sizeof *work);
    int32_t tone = -1;
    cli_status status = CLI_BAD_INPUT;
    if (work == NULL) {
        io_fail(error, "out of memory");
    } else if (read_request(arguments, work, &tone, error)) {
        status = (cli_status)check_gather_sights(&work->request, &work->data, error);
    }
    if (status == CLI_DONE &&
        !(fit_recover(&work->result, &work->data, &arguments->scene, tone, error) &&
          report(arguments, work, error))) {
        status = CLI_BAD_INPUT;
    }
    free(work);
    return status;
}

const cli_command cli_fit_command = {
    .name = "fit",
    .summary = "recover the fog from a frame, samples or code",
    .usage = "fogmath fit --frame FOGGED --clear COLOR [--depth FILE] CAMERA [--to ENGINE] [-o "
             "SCENE.json]\n"
             "fogmath fit ENGINE | --samples FILE.csv | --c|--glsl|--hlsl|--wgsl|--gdshader FILE",
    .example = "fogmath fit --frame fogged.png --clear clear.exr --eye 0,2,0 --fovy 75 -o fog.json",
    .flags = {cli_subject_flags, flags, cli_frame_flags},
    .groups = SCENE_GROUP_FOG | SCENE_GROUP_LOOK | SCENE_GROUP_RAY | SCENE_GROUP_PLACE |
              SCENE_GROUP_LENS | SCENE_GROUP_DEPTH | SCENE_GROUP_ENGINE,
    .most_operands = 1,
    .run = run,
};
