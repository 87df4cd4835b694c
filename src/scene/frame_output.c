/* What a frame's alpha means, and writing the frame without losing that or anything else unsaid. */
#include "scene/frame.h"

/* Coverage lies from 0 to 1, give or take a pixel filter's ringing, and is not 0 on a surface. */
static bool can_be_coverage(const io_frame *frame, const fog_camera *camera) {
    const io_image *color = &frame->color;
    for (int32_t row = 0; row < color->height; row++) {
        for (int32_t x = 0; x < color->width; x++) {
            const float alpha = image_pixel(color, x, row)[3];
            if (!(alpha > -0.25f && alpha < 1.25f) ||
                (alpha == 0.0f &&
                 !fog_camera_is_sky(camera, ((float)x + 0.5f) / (float)color->width,
                                    ((float)row + 0.5f) / (float)color->height,
                                    *image_pixel(&frame->depth, x, row)))) {
                return false;
            }
        }
    }
    return true;
}

void frame_straighten(io_frame *frame, const fog_camera *camera) {
    io_image *color = &frame->color;
    if (color->channels == 4 && !frame->alpha_is_given && !can_be_coverage(frame, camera)) {
        color->alpha = IMAGE_DATA;
        io_warn("alpha is 0 on a surface or outside 0 to 1, so it is not coverage: it is carried "
                "through and every pixel is fogged as opaque; --alpha says otherwise");
    }
    frame->stored_alpha = color->alpha;
    image_convert_alpha(color, IMAGE_STRAIGHT);
}

static void warn_of_losses(const io_frame *frame, image_format format) {
    const io_image *color = &frame->color;
    const char *name = format == IMAGE_PNG ? "PNG" : "PFM";
    bool has_holes = false;
    bool is_clipped = false;
    const float *end = image_pixel(color, 0, color->height);
    for (const float *pixel = color->pixels; pixel < end; pixel += color->channels) {
        has_holes = has_holes || (color->channels == 4 && pixel[3] != 1.0f);
        for (int32_t c = 0; format == IMAGE_PNG && c < color->channels; c++) {
            is_clipped = is_clipped || pixel[c] > 1.005f || pixel[c] < -0.0005f;
        }
    }
    if (is_clipped) {
        io_warn("PNG cannot hold values outside 0 to 1, so some are clipped; EXR keeps them");
    }
    if (has_holes && format == IMAGE_PFM) {
        io_warn("PFM cannot hold alpha, so it is left out; EXR and PNG keep it");
    }
    /* The depth was read to be used up. */
    const int32_t others = color->other_channels - (frame->source.depth_path == NULL);
    if (others > 0) {
        io_warn("%s cannot hold the input's other channels, so %d are left out; EXR keeps them",
                name, color->other_channels);
    }
    const image_window display = color->display;
    if (color->x < display.x || color->x - display.x + color->width > display.width ||
        color->y < display.y || color->y - display.y + color->height > display.height) {
        io_warn("%s cannot hold pixels outside the display window, so they are left out", name);
    }
    if (color->pixel_aspect != 1.0f) {
        io_warn("%s is written with square pixels, and the input's have an aspect of %g", name,
                (double)color->pixel_aspect);
    }
}

bool frame_write(io_frame *frame, const char *path, image_encoding encoding, io_error *error) {
    io_image *color = &frame->color;
    const bool is_from_exr = color->name[0] != '\0';
    const bool changes_to_exr = encoding.format == IMAGE_EXR && !is_from_exr;
    image_convert_alpha(color, encoding.format == IMAGE_PNG ? IMAGE_STRAIGHT
                               : changes_to_exr             ? IMAGE_PREMULTIPLIED
                                                            : frame->stored_alpha);
    if (encoding.format != IMAGE_EXR) {
        warn_of_losses(frame, encoding.format);
    }
    encoding.original = is_from_exr ? frame->source.color_path : NULL;
    encoding.depth =
        frame->depth_is_as_stored && frame->source.depth_path == NULL ? &frame->depth : NULL;
    return image_write_as(path, color, encoding, error);
}
