#include "cli/check_frame.h"

#include "base/json.h"
#include "check/comparison.h"
#include "cli/frame_flags.h"

#include <sys/stat.h>

static bool is_same_file(const char *path, const char *other) {
    struct stat first;
    struct stat second;
    return other != NULL && stat(path, &first) == 0 && stat(other, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static bool validate_flags(const cli_arguments *arguments, io_error *error) {
    if (!cli_has(arguments, "clear")) {
        return io_fail(error, "--frame needs --clear, the same frame without fog");
    }
    if (cli_has(arguments, "range") || arguments->scene.flagged[SCENE_SET]) {
        return io_fail(error, "--%s cannot be used with --frame, whose fog the fog flags give",
                       cli_has(arguments, "range") ? "range" : "set");
    }
    static const char *const inputs[] = {"frame", "clear", "depth"};
    const char *map = cli_value(arguments, "output");
    for (size_t i = 0; map != NULL && i < sizeof inputs / sizeof inputs[0]; i++) {
        if (is_same_file(map, cli_value(arguments, inputs[i]))) {
            return io_fail(error, "the heat map would replace %s, which --%s reads", map,
                           inputs[i]);
        }
    }
    return true;
}

static bool read_capture(const cli_arguments *arguments, io_frame *clear, io_image *fogged,
                         check_capture *capture, io_error *error) {
    const io_scene *scene = &arguments->scene;
    const char *fogged_path = cli_value(arguments, "frame");
    const frame_source source = cli_frame_source(arguments, cli_value(arguments, "clear"));
    scene_fog complete;
    if (!check_medium_of_scene(&capture->medium, scene, error) ||
        !scene_get_fog(scene, &complete, error) || !frame_read(source, scene, clear, error) ||
        !frame_get_pass(clear, scene, &capture->pass, error)) {
        return false;
    }
    /* The fogged frame is often saved alone, without the layers of the clear one. */
    if (!image_read_color(fogged_path, source.color_layer, fogged, error) &&
        (source.color_layer == NULL || !image_read_color(fogged_path, NULL, fogged, error))) {
        return false;
    }
    if (fogged->width != clear->color.width || fogged->height != clear->color.height) {
        return io_fail(error, "the sizes differ: %s is %dx%d, but %s is %dx%d", fogged_path,
                       fogged->width, fogged->height, source.color_path, clear->color.width,
                       clear->color.height);
    }
    cli_warn_of_depth(clear, scene, &capture->pass);
    return true;
}

static cli_status report(const cli_arguments *arguments, const check_comparison *comparison,
                         void *context, io_error *error) {
    (void)context;
    const char *map = cli_value(arguments, "output");
    if (map != NULL && !check_comparison_write_map(comparison, map, error)) {
        return CLI_BAD_INPUT;
    }
    const char *subject = cli_value(arguments, "frame");
    const check_findings findings = check_comparison_diagnose(comparison);
    const bool passes = check_comparison_passes(comparison);
    if (cli_has(arguments, "json")) {
        io_json_print(check_comparison_json(subject, comparison, &findings));
    } else {
        check_comparison_print(stdout, subject, comparison, &findings);
        if (map != NULL || !passes) {
            printf("\nHeat map: %s\n", map != NULL ? map : "add -o FILE.png to write one");
        }
        if (map != NULL) {
            check_comparison_print_caption(stdout, comparison);
        }
    }
    error->text[0] = '\0';
    return passes ? CLI_DONE : CLI_FOG_IS_WRONG;
}

cli_status cli_compare_frame(const cli_arguments *arguments, double tolerance,
                             cli_comparison_use *use, void *context, io_error *error) {
    io_frame clear = {0};
    io_image fogged = {0};
    check_capture capture = {
        .fogged = &fogged, .clear = &clear.color, .depth = &clear.depth, .tolerance = tolerance};
    check_comparison comparison = {0};
    const bool compared = validate_flags(arguments, error) &&
                          read_capture(arguments, &clear, &fogged, &capture, error) &&
                          check_compare(&capture, &comparison, error);
    const cli_status status =
        compared ? use(arguments, &comparison, context, error) : CLI_BAD_INPUT;
    check_comparison_free(&comparison);
    image_free(&fogged);
    frame_free(&clear);
    return status;
}

cli_status cli_check_frame(const cli_arguments *arguments, double tolerance, io_error *error) {
    const char *map = cli_value(arguments, "output");
    image_format format;
    if (map != NULL && !image_format_of(map, &format, error)) {
        return CLI_BAD_INPUT;
    }
    return cli_compare_frame(arguments, tolerance, report, NULL, error);
}
