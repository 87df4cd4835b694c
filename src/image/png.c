/* PNG, through libpng, which reports an error by a long jump. */
#include "image/codec.h"

#include "base/progress.h"

#include <fogmath/srgb.h>

#include <errno.h>
#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

static void on_error(png_structp png, png_const_charp message) {
    FILE *file = png_get_io_ptr(png);
    if (file != NULL && ferror(file)) {
        io_fail(png_get_error_ptr(png), "%s", strerror(errno));
    } else if (file != NULL && feof(file)) {
        io_fail(png_get_error_ptr(png), "the file is truncated");
    } else {
        io_fail(png_get_error_ptr(png), "bad PNG: %s", message);
    }
    png_longjmp(png, 1);
}

/* libpng warns about colour profiles and text, which do not change the pixels. */
static void on_warning(png_structp png, png_const_charp message) {
    (void)png, (void)message;
}

static void read_color_space(png_structp png, png_infop info, codec_content *content) {
    double gamma = 0.0, x[4], y[4];
    png_charp name = NULL;
    png_bytep profile = NULL;
    png_uint_32 size = 0;
    int compression = 0;
    const bool has_gamma = png_get_gAMA(png, info, &gamma);
    content->is_linear = has_gamma && fabs(gamma - 1.0) < 0.01;
    content->has_profile =
        png_get_iCCP(png, info, &name, &compression, &profile, &size)
            ? codec_is_other_profile(profile, size)
            : (has_gamma && !content->is_linear && fabs(gamma - 1.0 / 2.2) > 0.01) ||
                  (png_get_cHRM(png, info, &x[3], &y[3], &x[0], &y[0], &x[1], &y[1], &x[2],
                                &y[2]) &&
                   codec_are_other_primaries(x, y));
}

static bool decode(png_structp png, png_infop info, codec_content *content, io_error *error) {
    io_image *image = &content->image;
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours has the better message */
    png_read_info(png, info);
    if (!codec_check_size(png_get_image_width(png, info), png_get_image_height(png, info), error)) {
        return false;
    }
    read_color_space(png, info, content);
    png_set_expand(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const codec_sample type = {'u', png_get_bit_depth(png, info) / 8, true};
    if (!image_create(image, png_get_image_width(png, info), png_get_image_height(png, info),
                      png_get_channels(png, info), error) ||
        !codec_take_sample(image, type, error)) {
        return false;
    }
    for (int pass = 0; pass < passes; pass++) {
        for (int32_t row = 0; row < image->height; row++) {
            png_read_row(png, (png_bytep)image_pixel(image, 0, row), NULL);
        }
    }
    png_read_end(png, NULL);
    for (int32_t row = 0; row < image->height; row++) {
        float *samples = image_pixel(image, 0, row);
        codec_widen(samples, 1, samples, (size_t)image->width * (size_t)image->channels, type);
    }
    return true;
}

static bool try_decode(png_structp png, png_infop info, codec_content *content, io_error *error) {
    if (setjmp(png_jmpbuf(png)) != 0) {
        return false;
    }
    return decode(png, info, content, error);
}

bool codec_read_png(FILE *file, codec_content *content, io_error *error) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    const bool loaded =
        info != NULL ? try_decode(png, info, content, error) : io_fail(error, "out of memory");
    png_destroy_read_struct(&png, &info, NULL);
    return loaded;
}

static uint32_t quantize(float value, uint32_t white) {
    return value > 0.0f ? (uint32_t)lrint(fmin(value, 1.0) * white) : 0;
}

/* Turns a row of floats into the file's codes, in place. */
static void narrow_row(const io_image *image, image_encoding encoding, int32_t row,
                       float *samples) {
    png_bytep bytes = (png_bytep)samples;
    size_t i = 0;
    for (int32_t x = 0; x < image->display.width; x++) {
        const float noise = encoding.dither ? fog_dither_noise((uint32_t)x, (uint32_t)row) : 0.0f;
        for (int32_t channel = 0; channel < image->channels; channel++, i++) {
            const float value = samples[i];
            if (encoding.storage == IMAGE_16_BIT) {
                png_save_uint_16(&bytes[2 * i],
                                 quantize(channel == 3 ? value : fog_srgb_encode(value), 65535));
            } else if (channel == 3) {
                bytes[i] = (png_byte)quantize(value, 255);
            } else {
                bytes[i] = encoding.dither ? fog_srgb8_encode_dithered(value, noise)
                                           : fog_srgb8_encode(value);
            }
        }
    }
}

static void encode(png_structp png, png_infop info, const io_image *image, image_encoding encoding,
                   float *samples) {
    const image_window display = image->display;
    png_set_IHDR(png, info, (png_uint_32)display.width, (png_uint_32)display.height,
                 encoding.storage == IMAGE_16_BIT ? 16 : 8,
                 image->channels == 4 ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(png, info);
    progress meter = progress_start("writing PNG");
    for (int32_t row = 0; row < display.height; row++) {
        codec_display_row(image, row, samples);
        narrow_row(image, encoding, row, samples);
        png_write_row(png, (png_const_bytep)samples);
        progress_update(&meter, (double)row / display.height);
    }
    progress_finish(&meter);
    png_write_end(png, NULL);
}

static bool try_encode(png_structp png, png_infop info, const io_image *image,
                       image_encoding encoding, float *samples) {
    if (setjmp(png_jmpbuf(png)) != 0) {
        return false;
    }
    encode(png, info, image, encoding, samples);
    return true;
}

bool codec_write_png(FILE *file, const io_image *image, image_encoding encoding, io_error *error) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    float *samples = calloc((size_t)image->display.width, (size_t)image->channels * sizeof(float));
    const bool written = info != NULL && samples != NULL
                             ? try_encode(png, info, image, encoding, samples)
                             : io_fail(error, "out of memory");
    png_destroy_write_struct(&png, &info);
    free(samples);
    return written;
}
