#include "check/capture.h"
#include "scene/kernels.h"

#include "base/parallel.h"
#include "base/random.h"
#include "engines/paint.h"
#include "scene/paint.h"

#include <gsl/gsl_sort_double.h>
#include <string.h>
#include <sys/stat.h>

static bool is_same_file(const char *path, const char *other) {
    struct stat first, second;
    return path != NULL && other != NULL && stat(path, &first) == 0 && stat(other, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static bool validate(const check_request *request, io_error *error) {
    if (request->ranges.count > 0 ||
        (request->scene->flagged[SCENE_SET] && request->choice_count == 0)) {
        return io_fail(error, "--%s cannot be used with --frame, whose fog the fog flags give",
                       request->ranges.count > 0 ? "range" : "set");
    }
    const char *const inputs[][2] = {{"frame", request->fogged},
                                     {"clear", request->clear.color_path},
                                     {"depth", request->clear.depth_path}};
    for (size_t i = 0; i < sizeof inputs / sizeof inputs[0]; i++) {
        if (is_same_file(request->output, inputs[i][1])) {
            return io_fail(error, "the output would replace %s, which --%s reads", request->output,
                           inputs[i][0]);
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

/* Where nothing covers a pixel there is no colour to check, so it is marked as unknown. */
static void take_out_alpha(check_frame *frame) {
    io_image *const clear = &frame->clear.color;
    io_image *const fogged = &frame->fogged;
    frame_straighten(&frame->clear, &frame->capture.pass.camera);
    if (frame->clear.stored_alpha == IMAGE_DATA || clear->channels < 4) {
        return;
    }
    fogged->alpha = fogged->channels < 4 || frame->clear.alpha_is_given ? frame->clear.stored_alpha
                                                                        : fogged->alpha;
    image_convert_alpha(fogged, IMAGE_STRAIGHT);
    for (float *pixel = clear->pixels; pixel < image_pixel(clear, 0, clear->height); pixel += 4) {
        if (pixel[3] < (fogged->alpha == IMAGE_STRAIGHT ? 0.5f : 1)) {
            pixel[0] = pixel[1] = pixel[2] = NAN;
        }
    }
}

bool check_frame_read(check_frame *frame, const check_request *request, const io_scene *scene,
                      io_error *error) {
    *frame = (check_frame){.scene = *scene,
                           .capture = {.fogged = &frame->fogged,
                                       .clear = &frame->clear.color,
                                       .depth = &frame->clear.depth,
                                       .tolerance = request->tolerance,
                                       .scene = &frame->scene}};
    fog_pass *const pass = &frame->capture.pass;
    if (!validate(request, error) || !frame_read(request->clear, scene, &frame->clear, error) ||
        !frame_get_pass(&frame->clear, scene, pass, error) || !read_fogged(frame, request, error)) {
        return false;
    }
    take_out_alpha(frame);
    io_error doubt;
    if (frame_doubts_depth(&frame->clear, scene, pass, &doubt)) {
        io_warn("%s", doubt.text);
    }
    return true;
}

/* Fogs a black frame and a white one, by an engine if `setup` is not NULL. */
static bool paint_reference(check_frame *frame, const engine_setup *setup, io_error *error) {
    io_image *const images[] = {&frame->on_black, &frame->on_white};
    for (int32_t shade = 0; shade < 2; shade++) {
        io_frame blank = frame->clear;
        if (!image_create(images[shade], blank.color.width, blank.color.height, 3, error)) {
            return false;
        }
        blank.color.channels = 3;
        blank.color.pixels = images[shade]->pixels;
        for (float *sample = blank.color.pixels;
             sample < image_pixel(&blank.color, 0, blank.color.height); sample++) {
            *sample = (float)shade;
        }
        if (setup != NULL) {
            engine_paint(setup, &blank, &frame->capture.pass, parallel_core_count());
        } else if (!frame_paint(&blank, &frame->scene, kernel_backend_best(), parallel_core_count(),
                                error)) {
            return false;
        }
    }
    check_capture *const capture = &frame->capture;
    capture->on_black = &frame->on_black;
    capture->on_white = &frame->on_white;
    capture->color = (fit_color){{1, 1, 1}};
    return true;
}

static bool take_engine(check_frame *frame, const char *name, io_error *error) {
    enum { GAMMA_LOOK = FIT_PLAIN_LOOKS };
    engine_setup setup;
    if (!engine_setup_for_frame(&setup, name, &frame->scene, error)) {
        return false;
    }
    const uint32_t traits = engine_setup_traits(&setup);
    check_capture *const capture = &frame->capture;
    capture->engine = setup.engine->name;
    const engine_medium medium = setup.engine->medium(&setup.settings);
    capture->is_squared = medium.fade.law == FOG_LAW_EXP2 && medium.layer_count == 0;
    capture->look = traits & ENGINE_TRAIT_ENCODED_BLEND ? FOG_BLEND_SPACE_SRGB
                    : traits & ENGINE_TRAIT_GAMMA_BLEND ? GAMMA_LOOK
                                                        : 0;
    snprintf(frame->reference, sizeof frame->reference, "the model of %s", setup.engine->title);
    capture->reference = frame->reference;
    return paint_reference(frame, &setup, error);
}

static bool take_scene(check_frame *frame, io_error *error) {
    const io_scene *const scene = &frame->scene;
    check_capture *const capture = &frame->capture;
    capture->look = scene->blend;
    capture->reference = CHECK_SCENE_NAME;
    if (scene_has_volumes(scene) || scene->color_image != NULL ||
        scene->layer_count >= CHECK_MAX_LAYERS) {
        return paint_reference(frame, NULL, error);
    }
    scene_fog complete;
    if (!check_medium_of_scene(&capture->medium, scene, error) ||
        !scene_get_fog(scene, &complete, error)) {
        return false;
    }
    capture->reference = check_medium_name(&capture->medium);
    if (isfinite(scene->planet_radius)) {
        return paint_reference(frame, NULL, error);
    }
    memcpy(capture->color.c, scene->color, sizeof capture->color.c);
    if (!scene->given[SCENE_COLOR] && !scene->given[SCENE_COLOR_LINEAR]) {
        check_capture_measure_color(capture);
    }
    return true;
}

/* Each round drops the pixels that fit worst, which leaves out the silhouettes, and those that are
 * clipped, which fit any bright colour. */
void check_capture_measure_color(check_capture *capture) {
    size_t indices[CHECK_MOST_KEY_PIXELS];
    double residuals[3 * CHECK_MOST_KEY_PIXELS], sizes[CHECK_MOST_KEY_PIXELS];
    check_hypothesis plain = CHECK_NO_MISTAKE;
    check_random random = {1};
    for (size_t i = 0; i < CHECK_MOST_KEY_PIXELS; i++) {
        indices[i] = check_random_below(&random, (uint64_t)capture->clear->width *
                                                     (uint64_t)capture->clear->height);
    }
    for (size_t count = CHECK_MOST_KEY_PIXELS; count > CHECK_MOST_KEY_PIXELS / 2;
         count -= count / 8) {
        size_t order[CHECK_MOST_KEY_PIXELS];
        check_pixel_residuals(capture, &plain, indices, NULL, count, true, residuals);
        for (size_t i = 0; i < count; i++) {
            const check_pixel pixel = check_comparison_pixel(capture, &plain, indices[i]);
            const bool is_clipped =
                capture->fogged->storage >= IMAGE_16_BIT &&
                fmax(fmax(pixel.observed[0], pixel.observed[1]), pixel.observed[2]) >= 1;
            const double opacity = is_clipped ? 0 : 1.001 - pixel.transmittance;
            sizes[i] = fmin((fabs(residuals[3 * i]) + fabs(residuals[3 * i + 1]) +
                             fabs(residuals[3 * i + 2]) + 1e-3) /
                                opacity,
                            1e9);
        }
        gsl_sort_index(order, sizes, 1, count);
        for (size_t i = 0; i < count; i++) {
            order[i] = indices[order[i]];
        }
        memcpy(indices, order, count * sizeof *order);
    }
    capture->color = plain.color;
    capture->has_open_color = true;
}

bool check_frame_open(check_frame *frame, const check_request *request, io_error *error) {
    const bool has_engine = request->choice_count > 0;
    /* An engine rounds its own heights, and a far eye would be lost in the camera's floats. */
    const io_scene centered = scene_centered(request->scene);
    const bool is_far = sqrt(scene_dot(centered.anchor, centered.anchor)) > 1e3;
    return check_frame_read(frame, request, is_far && !has_engine ? &centered : request->scene,
                            error) &&
           (has_engine ? take_engine(frame, request->choices[0].name, error)
                       : take_scene(frame, error)) &&
           check_compare(&frame->capture, &frame->comparison, error);
}

void check_frame_close(check_frame *frame) {
    check_comparison_free(&frame->comparison);
    image_free(&frame->fogged);
    image_free(&frame->on_black);
    image_free(&frame->on_white);
    frame_free(&frame->clear);
}
