#include "check/capture.h"

#include <sys/stat.h>

static bool is_same_file(const char *path, const char *other) {
    struct stat first, second;
    return path != NULL && other != NULL && stat(path, &first) == 0 && stat(other, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static bool validate(const check_request *request, io_error *error) {
    if (request->ranges.count > 0 || request->scene->flagged[SCENE_SET]) {
        return io_fail(error, "--%s cannot be used with --frame, whose fog the fog flags give",
                       request->ranges.count > 0 ? "range" : "set");
    }
    const char *const inputs[][2] = {{"frame", request->fogged},
                                     {"clear", request->clear.color_path},
                                     {"depth", request->clear.depth_path}};
    for (size_t i = 0; i < sizeof inputs / sizeof inputs[0]; i++) {
        if (is_same_file(request->output, inputs[i][1])) {
            return io_fail(error, "the heat map would replace %s, which --%s reads",
                           request->output, inputs[i][0]);
        }
    }
    return true;
}

/* The fogged frame is often saved alone, without the layers of the clear one. */
static bool read_fogged(check_frame *frame, const check_request *request, io_error *error) {
    const char *const layer = request->clear.color_layer;
    const io_image *const clear = &frame->clear.color;
    io_image *const fogged = &frame->fogged;
    if (!image_read_color(request->fogged, layer, fogged, error) &&
        (layer == NULL || !image_read_color(request->fogged, NULL, fogged, error))) {
        return false;
    }
    return (fogged->width == clear->width && fogged->height == clear->height) ||
           io_fail(error, "the sizes differ: %s is %dx%d, but %s is %dx%d", request->fogged,
                   fogged->width, fogged->height, request->clear.color_path, clear->width,
                   clear->height);
}

bool check_frame_open(check_frame *frame, const check_request *request, io_error *error) {
    *frame = (check_frame){.capture = {.fogged = &frame->fogged,
                                       .clear = &frame->clear.color,
                                       .depth = &frame->clear.depth,
                                       .tolerance = request->tolerance}};
    const io_scene *const scene = request->scene;
    check_capture *const capture = &frame->capture;
    scene_fog complete;
    if (!validate(request, error) || !check_medium_of_scene(&capture->medium, scene, error) ||
        !scene_get_fog(scene, &complete, error) ||
        !frame_read(request->clear, scene, &frame->clear, error) ||
        !frame_get_pass(&frame->clear, scene, &capture->pass, error) ||
        !read_fogged(frame, request, error)) {
        return false;
    }
    io_error doubt;
    if (frame_doubts_depth(&frame->clear, scene, &capture->pass, &doubt)) {
        io_warn("%s", doubt.text);
    }
    return check_compare(capture, &frame->comparison, error);
}

void check_frame_close(check_frame *frame) {
    check_comparison_free(&frame->comparison);
    image_free(&frame->fogged);
    frame_free(&frame->clear);
}
