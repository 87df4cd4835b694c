/* fogmath plot: a picture of the errors of anything that `check` takes. */
#include "plot/plot.h"
#include "base/json.h"
#include "check/capture.h"
#include "cli/check_volumetric.h"
#include "cli/frame_flags.h"
#include "cli/subject.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const cli_flag plot_flags[] = {
    {"output", "FILE", "an .svg, .png or .pdf, with its data beside it; or a .csv alone", 'o'},
    {"x", "NAME[=LO:HI][:log]",
     "the parameter along the axis: one that --range takes, or pitch (default: the most telling)",
     0},
    {"y", "NAME[=LO:HI][:log]", "a second parameter, which makes a heat map", 0},
    {"show", "error|values", "draw the error (default), or transmittance beside the exact one", 0},
    {"scale", "linear|log", "for what is shown (default: log for errors, linear for values)", 0},
    {"title", "TEXT", "in place of the usual title", 0},
    {"label", "TEXT", "a subject's name in the plot; give one for each, in their order", 0},
    {"size", "WIDTH[xHEIGHT][px|in|cm|mm|pt]", "of the picture, such as 12x8cm (default 880px)", 0},
    {"theme", "screen|paper", "grey text for light and dark pages (default), or black", 0},
    {"tolerance", "ERROR", "the threshold to mark (default 1/255)", 0},
    {"json", NULL, "print the names of the files written as one JSON object", 0},
    {0},
};

typedef struct {
    check_request subjects;
    check_plot_request request;
    check_figure figure;
    const char *labels[CHECK_MAX_CHOICES];
} plot;

static bool read_look(const cli_arguments *arguments, plot *self, io_error *error) {
    const size_t count = self->subjects.choice_count + (self->subjects.fogged != NULL);
    check_words *labels = &self->request.labels;
    *labels = (check_words){self->labels, 0};
    for (const char *label; (label = cli_value_at(arguments, "label", labels->count)) != NULL;) {
        if (labels->count == count || labels->count == CHECK_MAX_CHOICES || strlen(label) > 200) {
            return io_fail(error, "--label takes up to 200 bytes, once for each subject");
        }
        self->labels[labels->count++] = label;
    }
    int32_t theme = 0;
    const char *size = cli_value(arguments, "size");
    const bool read = cli_choice(arguments, "theme", &theme, error) &&
                      (size == NULL || check_look_set_size(&self->figure.look, size, error));
    self->figure.look.is_for_paper = theme == 1;
    return read;
}

static bool read_request(const cli_arguments *arguments, plot *self, io_error *error) {
    int32_t show = 0, scale = 0;
    double tolerance = 1.0 / 255;
    if (!cli_number(arguments, "tolerance", 1e-12, 1, &tolerance, error) ||
        !cli_read_request(arguments, &self->subjects, error) ||
        !cli_choice(arguments, "show", &show, error) ||
        !cli_choice(arguments, "scale", &scale, error)) {
        return false;
    }
    self->request = (check_plot_request){
        cli_value(arguments, "x"),   cli_value(arguments, "y"), show == 1,
        cli_has(arguments, "scale"), (check_scale)scale,        .tolerance = tolerance};
    const char *path = self->subjects.output;
    return (path != NULL ? check_figure_format(path, error) != NULL
                         : io_fail(error, "-o FILE.svg is required")) &&
           read_look(arguments, self, error);
}

static bool is_listed(const char *name, const char *list) {
    char word[64];
    snprintf(word, sizeof word, " %s ", name);
    return strstr(list, word) != NULL;
}

/* Each name in `list` has a space on both sides. It holds the flags to refuse, or the only others
 * to allow. */
static bool refuse_flags(const cli_arguments *arguments, bool allows, const char *list,
                         const char *task, io_error *error) {
    const char *refused = NULL;
    for (size_t i = 0; i < arguments->use_count; i++) {
        const char *name = arguments->uses[i].flag.name;
        refused = is_listed(name, list) != allows &&
                          !is_listed(name, " output title size theme scene json ")
                      ? name
                      : refused;
    }
    for (size_t key = 0; key < SCENE_KEY_COUNT; key++) {
        const char *name = scene_words[key].name;
        refused = arguments->scene.flagged[key] && is_listed(name, list) != allows ? name : refused;
    }
    return refused == NULL || io_fail(error, "--%s cannot be used with %s", refused, task);
}

static bool plot_frame(plot *self, io_error *error) {
    check_frame frame;
    const bool is_open = check_frame_open(&frame, &self->subjects, error);
    if (is_open) {
        check_plot_frame(&self->figure,
                         self->labels[0] != NULL ? self->labels[0] : self->subjects.fogged,
                         &frame.comparison, &self->request);
    }
    check_frame_close(&frame);
    return is_open;
}

static bool has_operand(const cli_arguments *arguments, const char *name) {
    bool found = false;
    for (size_t i = 0; i < arguments->operand_count; i++) {
        found |= strcasecmp(arguments->operands[i], name) == 0;
    }
    return found;
}

static cli_status make_figure(const cli_arguments *arguments, plot *self, io_error *error) {
    const bool is_depth = has_operand(arguments, "depth"), is_srgb = has_operand(arguments, "srgb");
    const bool is_frame = cli_has(arguments, "frame"), is_grid = cli_names_volumetric(arguments);
    if (!is_depth && !is_srgb && !is_frame && !is_grid) {
        return (cli_status)check_plot_choices(&self->figure, &self->subjects, &self->request,
                                              error);
    }
    if (self->subjects.choice_count + is_frame != 1) {
        io_fail(error, "depth, srgb, godot-volumetric and --frame are each plotted alone");
        return CLI_BAD_INPUT;
    }
    const check_plot_request *request = &self->request;
    bool made;
    if (is_frame) {
        made = refuse_flags(arguments, false, " x y ", "--frame", error) && plot_frame(self, error);
    } else if (is_grid) {
        made = refuse_flags(arguments, false, " x y show label range height slope ",
                            "godot-volumetric", error) &&
               check_plot_volumetric(&self->figure, &arguments->scene, request, error);
    } else if (is_depth) {
        made = refuse_flags(arguments, true, " near far depth-encoding tolerance ", "plot depth",
                            error) &&
               check_plot_depth(&self->figure, &arguments->scene, request->tolerance, error);
    } else {
        made = refuse_flags(arguments, true, "", "plot srgb", error);
        check_plot_srgb(&self->figure);
    }
    return made ? CLI_DONE : CLI_BAD_INPUT;
}

static bool save(const cli_arguments *arguments, check_figure *figure, io_error *error) {
    const char *title = cli_value(arguments, "title"), *path = cli_value(arguments, "output");
    if (title != NULL && (size_t)snprintf(figure->title, sizeof figure->title, "%s", title) >=
                             sizeof figure->title) {
        return io_fail(error, "--title is longer than %zu bytes", sizeof figure->title - 1);
    }
    char data_path[PATH_MAX];
    if (!check_figure_save(figure, path, data_path, error)) {
        return false;
    }
    if (cli_has(arguments, "json")) {
        io_json_print(stdout, json_pack("{s:o, s:o}", "output", io_json_text(path), "data",
                                        io_json_text(data_path)));
    } else {
        printf(strcmp(path, data_path) == 0 ? "Wrote %s\n" : "Wrote %s and %s\n", path, data_path);
    }
    return true;
}

static cli_status run_plot(const cli_arguments *arguments, io_error *error) {
    plot *self = calloc(1, sizeof *self);
    if (self == NULL) {
        io_fail(error, "out of memory");
        return CLI_BAD_INPUT;
    }
    cli_status status =
        read_request(arguments, self, error) ? make_figure(arguments, self, error) : CLI_BAD_INPUT;
    if (status == CLI_DONE && !save(arguments, &self->figure, error)) {
        status = CLI_BAD_INPUT;
    }
    check_figure_free(&self->figure);
    free(self);
    return status;
}

const cli_command cli_plot_command = {
    .name = "plot",
    .summary = "draw the errors of anything that check takes",
    .usage = "fogmath plot [ENGINE | --c|--glsl|--hlsl|--wgsl|--gdshader|--samples FILE]... -o "
             "FILE.svg\n"
             "fogmath plot --frame FOGGED --clear COLOR [--depth FILE] -o FILE.svg\n"
             "fogmath plot depth | srgb | godot-volumetric -o FILE.svg",
    .example = "fogmath plot textbook fogmath --x slope=-1e-3:1e-3 -o horizon.svg\n"
               "fogmath plot unity-hdrp --x pitch=-0.1:0.1 --y length=10:5000:log -o map.png",
    .flags = {cli_subject_flags, plot_flags, cli_frame_flags},
    .groups = SCENE_GROUP_FOG | SCENE_GROUP_PLANET | SCENE_GROUP_LOOK | SCENE_GROUP_RAY |
              SCENE_GROUP_PLACE | SCENE_GROUP_LENS | SCENE_GROUP_DEPTH | SCENE_GROUP_ENGINE,
    .most_operands = CHECK_MAX_SERIES,
    .run = run_plot,
};
