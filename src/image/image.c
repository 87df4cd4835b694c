/* Images in memory. */
#include "image/codec.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool codec_check_size(int64_t width, int64_t height, io_error *error) {
    if (width < 1 || height < 1) {
        return io_fail(error, "an image of %" PRId64 "x%" PRId64 " has no pixels", width, height);
    }
    if (width > IMAGE_MOST_SIDE || height > IMAGE_MOST_SIDE || width * height > IMAGE_MOST_PIXELS) {
        return io_fail(error,
                       "%" PRId64 "x%" PRId64 " is too large: the limit is the pixels of "
                       "16384x16384, and %d on a side",
                       width, height, IMAGE_MOST_SIDE);
    }
    return true;
}

bool image_create(io_image *image, int64_t width, int64_t height, int32_t channels,
                  io_error *error) {
    *image = (io_image){0};
    if (!codec_check_size(width, height, error)) {
        return false;
    }
    *image =
        (io_image){.width = (int32_t)width,
                   .height = (int32_t)height,
                   .channels = channels,
                   .pixels = calloc((size_t)(width * height), (size_t)channels * sizeof(float)),
                   .display = {0, 0, (int32_t)width, (int32_t)height},
                   .pixel_aspect = 1.0f};
    return image->pixels != NULL ||
           io_fail(error, "not enough memory for %" PRId64 "x%" PRId64 " pixels", width, height);
}

void image_free(io_image *image) {
    free(image->pixels);
    image->pixels = NULL;
}

void image_copy_row(const io_image *image, int64_t x, int64_t y, int32_t width, float *samples) {
    const int64_t row = y - image->y;
    const int64_t left = x - image->x;
    const int64_t first = left > 0 ? left : 0;
    const int64_t end = left + width < image->width ? left + width : image->width;
    if (row >= 0 && row < image->height && first < end) {
        memcpy(samples + (first - left) * image->channels,
               image_pixel(image, (int32_t)first, (int32_t)row),
               (size_t)((end - first) * image->channels) * sizeof(float));
    }
}

void image_convert_alpha(io_image *image, image_alpha alpha) {
    if (image->channels != 4 || image->alpha == alpha || image->alpha == IMAGE_DATA ||
        alpha == IMAGE_DATA) {
        return;
    }
    /* No coverage counts as so little that any ordinary colour times it is far below `faint`. */
    const float least = 0x1p-80f;
    const float faint = 0x1p-40f;
    const float *end = image_pixel(image, 0, image->height);
    for (float *pixel = image->pixels; pixel < end; pixel += 4) {
        const float coverage = pixel[3] > least ? pixel[3] : least;
        for (int32_t c = 0; c < 3; c++) {
            const float value = alpha == IMAGE_STRAIGHT ? pixel[c] / coverage : pixel[c] * coverage;
            pixel[c] = coverage == least && fabsf(value) < faint ? 0.0f : value;
        }
    }
    image->alpha = alpha;
}

void codec_display_row(const io_image *image, int32_t row, float *samples) {
    const image_window display = image->display;
    memset(samples, 0, (size_t)display.width * (size_t)image->channels * sizeof(float));
    image_copy_row(image, display.x, display.y + row, display.width, samples);
}
