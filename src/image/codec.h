/* The readers and writers behind image.h. Their errors leave out the file's name. */
#ifndef FOGMATH_IMAGE_CODEC_H
#define FOGMATH_IMAGE_CODEC_H

#include "image/image.h"

#include <stdio.h>

/* With `as_color`, a reader gives RGB or RGBA in linear light. Without, it gives the file's own
 * channels as stored: Y, YA, RGB or RGBA. */
bool codec_read_pfm(FILE *file, bool as_color, io_image *image, io_error *error);
bool codec_read_png(FILE *file, bool as_color, io_image *image, io_error *error);
bool codec_read_exr_color(const char *path, const char *layer, io_image *image, io_error *error);

/* Gives one channel or, where the depth may be any of a plain R, G and B, those three. */
bool codec_read_exr_depth(const char *path, image_depth_choice choice, io_image *image,
                          io_error *error);

bool codec_write_pfm(FILE *file, const io_image *image, io_error *error);
bool codec_write_png(FILE *file, const io_image *image, image_encoding encoding, io_error *error);
bool codec_write_exr(FILE *file, const io_image *image, image_encoding encoding, io_error *error);

bool codec_check_size(int64_t width, int64_t height, io_error *error);

/* One row of the display window, with zeros where the image has no pixels. */
void codec_display_row(const io_image *image, int32_t row, float *samples);

#endif
