#include "scene/frame.h"

#include "base/number.h"

#include <math.h>
#include <string.h>

static size_t pixel_count(const io_image *image) {
    return (size_t)image->width * (size_t)image->height;
}

static bool is_distance(fog_depth_encoding encoding) {
    return encoding == FOG_DEPTH_ENCODING_LINEAR || encoding == FOG_DEPTH_ENCODING_RADIAL;
}

/* Puts depth on the colour's pixels, where the two are different windows of one frame. */
static bool move_depth(io_frame *frame, io_error *error) {
    const io_image *color = &frame->color;
    io_image *depth = &frame->depth;
    io_image moved;
    if (!image_create(&moved, color->width, color->height, 1, error)) {
        return false;
    }
    moved.storage = depth->storage;
    for (size_t i = 0; i < pixel_count(&moved); i++) {
        moved.pixels[i] = NAN;
    }
    const int64_t x = (int64_t)color->x - color->display.x + depth->display.x;
    const int64_t y = (int64_t)color->y - color->display.y + depth->display.y;
    for (int32_t row = 0; row < moved.height; row++) {
        image_copy_row(depth, x, y + row, moved.width, image_pixel(&moved, 0, row));
    }
    image_free(depth);
    *depth = moved;
    return true;
}

static bool align_depth(frame_source source, io_frame *frame, io_error *error) {
    const io_image *color = &frame->color;
    const io_image *depth = &frame->depth;
    const bool same_size = color->width == depth->width && color->height == depth->height;
    const bool same_place = color->x == depth->x && color->y == depth->y;
    const bool same_frame = memcmp(&color->display, &depth->display, sizeof color->display) == 0;
    if (same_size && (same_place || !same_frame)) {
        return true;
    }
    if (color->display.width == depth->display.width &&
        color->display.height == depth->display.height) {
        return move_depth(frame, error);
    }
    return io_fail(error, "the sizes differ: %s is %dx%d, but the depth in %s is %dx%d",
                   source.color_path, color->display.width, color->display.height,
                   source.depth_path, depth->display.width, depth->display.height);
}

/* The sky apart, which is 0, NaN, or 1e10 or more of either sign. */
static bool is_negative_throughout(const io_image *depth, double scale) {
    bool has_negative = false;
    for (size_t i = 0; i < pixel_count(depth); i++) {
        const double value = depth->pixels[i] * scale;
        if (value > 0.0 && value < 1e10) {
            return false;
        }
        has_negative = has_negative || value < 0.0;
    }
    return has_negative;
}

static bool scale_depth(const io_scene *scene, io_frame *frame, io_error *error) {
    io_image *depth = &frame->depth;
    const bool is_codes = depth->storage == IMAGE_8_BIT || depth->storage == IMAGE_16_BIT;
    if (is_codes && is_distance(scene->depth_encoding) &&
        !scene_require(
            scene, SCENE_DEPTH_SCALE,
            "for distances stored as whole numbers: give the distance that white stands for, or "
            "another --depth-encoding",
            error)) {
        return false;
    }
    const bool to_buffer =
        scene->depth_encoding == FOG_DEPTH_ENCODING_NDC && scene_uses_matrices(scene);
    const bool flips =
        is_distance(scene->depth_encoding) && is_negative_throughout(depth, scene->depth_scale);
    const double scale = (to_buffer ? 0.5 : flips ? -1.0 : 1.0) * scene->depth_scale;
    if (flips) {
        io_warn("depth is negative throughout, so it is read as view-space z");
    }
    const double offset = to_buffer ? 0.5 : 0.0;
    frame->depth_is_as_stored = scale == 1.0 && !to_buffer;
    for (size_t i = 0; !frame->depth_is_as_stored && i < pixel_count(depth); i++) {
        const double scaled = depth->pixels[i] * scale + offset;
        depth->pixels[i] = (float)(flips ? fabs(scaled) : scaled);
    }
    return true;
}

static bool take_alpha(io_frame *frame, io_error *error) {
    const frame_source source = frame->source;
    const char *channel = source.depth_path == NULL ? source.depth_channel : NULL;
    const char *dot = channel != NULL ? strrchr(channel, '.') : NULL;
    const bool holds_depth =
        channel != NULL && strcasecmp(dot != NULL ? dot + 1 : channel, "A") == 0;
    int32_t alpha = (int32_t)(holds_depth ? IMAGE_DATA : frame->color.alpha);
    if (source.alpha != NULL && !number_parse_choice(source.alpha, IMAGE_ALPHAS, &alpha, error)) {
        return io_fail(error, "--alpha: %s", error->text);
    }
    frame->color.alpha = (image_alpha)alpha;
    frame->alpha_is_given = source.alpha != NULL || holds_depth;
    return true;
}

bool frame_read(frame_source source, const io_scene *scene, io_frame *frame, io_error *error) {
    *frame = (io_frame){.source = source};
    const image_depth_choice choice = {source.depth_channel, &frame->color,
                                       source.depth_path == NULL};
    source.depth_path = choice.shares_file ? source.color_path : source.depth_path;
    return image_read_color(source.color_path, source.color_layer, &frame->color, error) &&
           image_read_depth(source.depth_path, choice, &frame->depth, error) &&
           align_depth(source, frame, error) && scale_depth(scene, frame, error) &&
           take_alpha(frame, error);
}

void frame_free(io_frame *frame) {
    image_free(&frame->color);
    image_free(&frame->depth);
}

bool frame_get_pass(const io_frame *frame, const io_scene *scene, fog_pass *pass, io_error *error) {
    const io_image *color = &frame->color;
    const double width = color->display.width;
    const double height = color->display.height;
    if (!scene_get_pass(scene, color->pixel_aspect * width / height, pass, error)) {
        return false;
    }
    const double left = (double)color->x - color->display.x;
    const double top = (double)color->y - color->display.y;
    fog_camera_crop(&pass->camera, (float)(left / width), (float)(top / height),
                    (float)((left + color->width) / width),
                    (float)((top + color->height) / height));
    pass->width = (size_t)color->width;
    pass->height = (size_t)color->height;
    pass->input = fog_image_interleaved(color->pixels, FOG_FORMAT_FLOAT, (size_t)color->channels,
                                        pass->width);
    pass->output = pass->input;
    pass->depth = fog_image_interleaved(frame->depth.pixels, FOG_FORMAT_FLOAT, 1, pass->width);
    const char *problem = fog_pass_validate(pass);
    return problem == NULL || io_fail(error, "%s", problem);
}

/* A perspective depth buffer crowds all that is far into its last few values. */
static bool is_too_coarse(image_storage storage, fog_depth_range range, io_error *doubt) {
    static const struct {
        const char *name;
        float step; /* just below 1 */
    } kinds[] = {[IMAGE_HALF] = {"half floats", 0x1p-11f},
                 [IMAGE_16_BIT] = {"16 bits", 1.0f / 65535.0f},
                 [IMAGE_8_BIT] = {"8 bits", 1.0f / 255.0f}};
    const bool rising =
        range.encoding == FOG_DEPTH_ENCODING_STANDARD || range.encoding == FOG_DEPTH_ENCODING_NDC;
    const bool falling = range.encoding == FOG_DEPTH_ENCODING_REVERSED && storage != IMAGE_HALF;
    if (storage == IMAGE_FLOAT || !(rising || falling)) {
        return false;
    }
    const float step = kinds[storage].step;
    const double last = fog_view_depth(range, rising ? 1.0f - step : step);
    io_fail(doubt,
            "depth is stored in %s, so nothing between %.0f and %g survives; save it as "
            "32-bit floats",
            kinds[storage].name, last, (double)range.far_plane);
    return last < 0.95 * range.far_plane;
}

static bool is_misread(const io_frame *frame, const io_scene *scene, io_error *doubt) {
    float greatest = 0.0f;
    for (size_t i = 0; i < pixel_count(&frame->depth); i++) {
        const float stored = frame->depth.pixels[i];
        greatest = stored > greatest && stored < 1e10f ? stored : greatest;
    }
    if (!is_distance(scene->depth_encoding)) {
        io_fail(doubt, "depth reaches %g, but %s depth ends at 1; check --depth-encoding",
                (double)greatest, scene->typed[SCENE_DEPTH_ENCODING]);
        return greatest > 1.001f;
    }
    io_fail(doubt, "no depth is above 1, yet it is read as distance; if it is a depth buffer, give "
                   "--depth-encoding");
    return greatest > 0.0f && greatest <= 1.0f && !scene->given[SCENE_DEPTH_ENCODING];
}

/* An orthographic camera may see behind itself. */
static bool has_both_signs(const io_frame *frame, const io_scene *scene, const fog_pass *pass,
                           io_error *doubt) {
    size_t negative = 0;
    for (size_t i = 0; i < pixel_count(&frame->depth); i++) {
        negative += frame->depth.pixels[i] < 0.0f && frame->depth.pixels[i] > -1e10f;
    }
    io_fail(doubt,
            "%zu depths are negative and others are not, so those pixels get no fog; if they are "
            "the sky, store 0 or infinity there",
            negative);
    return negative > 0 && is_distance(scene->depth_encoding) && !pass->camera.impl.is_orthographic;
}

bool frame_doubts_depth(const io_frame *frame, const io_scene *scene, const fog_pass *pass,
                        io_error *doubt) {
    return is_misread(frame, scene, doubt) || has_both_signs(frame, scene, pass, doubt) ||
           is_too_coarse(frame->depth.storage, pass->camera.depth, doubt);
}
