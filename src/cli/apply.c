/* fogmath apply: fog a rendered frame. */
#include "cli/apply.h"
#include "scene/kernels.h"

#include "base/json.h"
#include "base/output.h"
#include "base/parallel.h"
#include "cli/frame_flags.h"
#include "scene/paint.h"

static const cli_flag flags[] = {
    {"output", "FILE", "the fogged frame: .exr, .pfm or .png", 'o'},
    {"engine", "NAME", "fog as this engine would; see fogmath check --list", 0},
    {"format", IMAGE_FORMATS, "the output's format, if its name does not say", 0},
    {"bits", "8|16|32", "bits a channel: 8 or 16 in PNG, 16 or 32 in EXR", 0},
    {"dither", NULL, "dither an 8-bit PNG, so that it does not band", 0},
    {"backend", "NAME", "avx512, avx2, neon or portable (default the fastest here)", 0},
    {"threads", "N", "how many to use (default one for each core)", 0},
    {"json", NULL, "print the output, size, back end and threads as one JSON object", 0},
    {0},
};

static bool read_storage(const cli_arguments *arguments, image_encoding *encoding,
                         io_error *error) {
    enum { BITS_8, BITS_16, BITS_32 };
    const bool png = encoding->format == IMAGE_PNG;
    int32_t bits = png ? BITS_8 : BITS_32;
    if (!cli_choice(arguments, "bits", &bits, error)) {
        return false;
    }
    if (bits == (png ? BITS_32 : BITS_8) || (encoding->format == IMAGE_PFM && bits != BITS_32)) {
        return io_fail(error, "--bits is 8 or 16 for PNG, 16 or 32 for EXR, and 32 for PFM");
    }
    encoding->storage = png ? (bits == BITS_8 ? IMAGE_8_BIT : IMAGE_16_BIT)
                            : (bits == BITS_32 ? IMAGE_FLOAT : IMAGE_HALF);
    encoding->dither = cli_has(arguments, "dither");
    return !encoding->dither || encoding->storage == IMAGE_8_BIT ||
           io_fail(error, "--dither needs an 8-bit PNG as the output");
}

static bool read_encoding(const cli_arguments *arguments, image_encoding *encoding,
                          io_error *error) {
    const char *path = cli_value(arguments, "output");
    if (path == NULL) {
        return io_fail(error, "-o FILE is required, for the fogged frame");
    }
    if (cli_has(arguments, "json") && output_is_standard(path)) {
        return io_fail(error, "--json and the image cannot both go to standard output");
    }
    int32_t format = -1;
    if (!cli_choice(arguments, "format", &format, error)) {
        return false;
    }
    if (format >= 0) {
        encoding->format = (image_format)format;
    } else if (!image_format_of(path, &encoding->format, error)) {
        return io_fail(error, "%s, unless --format is given", error->text);
    }
    return read_storage(arguments, encoding, error);
}

static bool read_machine(const cli_arguments *arguments, apply_job *job, io_error *error) {
    int64_t threads = parallel_core_count();
    if (!cli_integer(arguments, "threads", 1, PARALLEL_MOST_THREADS, &threads, error)) {
        return false;
    }
    job->threads = (int32_t)threads;
    image_use_threads(job->threads);
    const char *name = cli_value(arguments, "backend");
    job->backend = name != NULL ? kernel_backend_named(name) : kernel_backend_best();
    if (job->backend != NULL && job->backend->is_supported()) {
        return true;
    }
    io_fail(error, "--backend: '%s' is not among those that this machine runs:", name);
    for (size_t i = 0; kernel_backend_at(i) != NULL; i++) {
        if (kernel_backend_at(i)->is_supported()) {
            io_fail(error, "%s %s", error->text, kernel_backend_at(i)->name);
        }
    }
    return false;
}

/* Distance fog on planar depth is the one kind that does not depend on where a pixel looks. */
static bool needs_directions(const cli_arguments *arguments) {
    const io_scene *scene = &arguments->scene;
    return cli_has(arguments, "engine") || scene_has_volumes(scene) ||
           scene->distance != FOG_DISTANCE_PLANAR ||
           scene->depth_encoding == FOG_DEPTH_ENCODING_RADIAL || scene->falloff != 0.0 ||
           scene->layer_count > 0;
}

static bool read_frame(const cli_arguments *arguments, apply_job *job, io_error *error) {
    io_scene *scene = &job->scene;
    if (!needs_directions(arguments) && !scene->given[SCENE_FOVY] && !scene_uses_matrices(scene)) {
        scene->fovy = 90.0;
        scene->given[SCENE_FOVY] = true;
    }
    const frame_source source = cli_frame_source(arguments, arguments->operands[0]);
    return frame_read(source, scene, &job->frame, error) &&
           frame_get_pass(&job->frame, scene, &job->pass, error);
}

static bool paint(const cli_arguments *arguments, apply_job *job, io_error *error) {
    frame_straighten(&job->frame, &job->pass.camera);
    return cli_has(arguments, "engine")
               ? apply_engine(arguments, job, error)
               : frame_paint(&job->frame, &job->scene, job->backend, job->threads, error);
}

static bool write_frame(const cli_arguments *arguments, io_frame *frame, image_encoding encoding,
                        io_error *error) {
    const bool chosen = cli_has(arguments, "bits") || encoding.dither;
    if (!chosen && encoding.format == IMAGE_PNG && frame->color.storage == IMAGE_16_BIT) {
        encoding.storage = IMAGE_16_BIT;
    }
    return frame_write(frame, cli_value(arguments, "output"), encoding, error);
}

static void report(const cli_arguments *arguments, const apply_job *job, image_format format) {
    const io_image *color = &job->frame.color;
    const bool has_windows = format == IMAGE_EXR;
    cli_warn_of_depth(&job->frame, &arguments->scene, &job->pass);
    if (!cli_has(arguments, "json")) {
        return;
    }
    json_t *object = json_pack("{s:o, s:i, s:i, s:s, s:i}", "output",
                               io_json_text(cli_value(arguments, "output")), "width",
                               has_windows ? color->width : color->display.width, "height",
                               has_windows ? color->height : color->display.height, "backend",
                               job->backend->name, "threads", job->threads);
    if (color->name[0] != '\0') {
        json_object_set_new(object, "color_layer", io_json_text(color->name));
    }
    if (color->channels == 4) {
        const number_text alpha =
            number_format_choice(IMAGE_ALPHAS, (int32_t)job->frame.stored_alpha);
        json_object_set_new(object, "alpha", json_string(alpha.text));
    }
    io_json_print(stdout, object);
}

static cli_status run(const cli_arguments *arguments, io_error *error) {
    if (arguments->operand_count == 0) {
        io_fail(error, "no image to fog; see fogmath apply --help");
        return CLI_BAD_INPUT;
    }
    if (arguments->scene.flagged[SCENE_SET] && !cli_has(arguments, "engine")) {
        io_fail(error, "--set needs --engine");
        return CLI_BAD_INPUT;
    }
    apply_job job = {.scene = arguments->scene};
    image_encoding encoding = {0};
    const bool done = read_encoding(arguments, &encoding, error) &&
                      read_machine(arguments, &job, error) && read_frame(arguments, &job, error) &&
                      paint(arguments, &job, error) &&
                      write_frame(arguments, &job.frame, encoding, error);
    if (done) {
        report(arguments, &job, encoding.format);
    }
    frame_free(&job.frame);
    return done ? CLI_DONE : CLI_BAD_INPUT;
}

const cli_command cli_apply_command = {
    .name = "apply",
    .summary = "fog a rendered frame",
    .usage = "fogmath apply COLOR [--depth FILE] -o FILE FOG CAMERA",
    .example = "fogmath apply clear.exr -o fogged.png --fovy 75 --eye 0,2,0 \\\n"
               "    --density 0.05 --falloff 0.3 --color '#c7cfdb'",
    .flags = {flags, cli_frame_flags},
    .groups = SCENE_GROUP_FOG | SCENE_GROUP_PLANET | SCENE_GROUP_LOOK | SCENE_GROUP_PLACE |
              SCENE_GROUP_LENS | SCENE_GROUP_DEPTH | SCENE_GROUP_ENGINE | SCENE_GROUP_FILE,
    .most_operands = 1,
    .run = run,
};
