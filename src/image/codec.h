/* The readers and writers behind image.h. Their errors leave out the file's name. */
#ifndef FOGMATH_IMAGE_CODEC_H
#define FOGMATH_IMAGE_CODEC_H

#include "image/image.h"

#include <stdio.h>

#define CODEC_UNKNOWN "not an EXR, PFM, PNG, JPEG, TIFF, Radiance HDR or .npy file"

/* What a file holds: its own channels (Y, YA, RGB or RGBA), with whole numbers as 0 to 1. */
typedef struct {
    io_image image;
    bool is_linear;   /* it says that its whole numbers are not sRGB but linear light */
    bool has_profile; /* it names a colour space that is neither */
} codec_content;

typedef bool codec_reader(FILE *file, codec_content *content, io_error *error);
codec_reader codec_read_pfm, codec_read_png, codec_read_jpeg, codec_read_tiff, codec_read_hdr,
    codec_read_npy;

/* How a sample is stored: kind is 'u' for a whole number without a sign, or 'f'. */
typedef struct {
    char kind;
    int32_t bytes;
    bool is_big_endian;
} codec_sample;

/* Sets the image's storage, or refuses a type that codec_widen does not take. */
bool codec_take_sample(io_image *image, codec_sample type, io_error *error);

/* Turns `count` samples into every `stride`th float. With a stride of 1 it also works in place. */
void codec_widen(float *out, size_t stride, const void *samples, size_t count, codec_sample type);

/* Whether an ICC profile calls itself anything but sRGB. */
bool codec_is_other_profile(const void *profile, size_t size);

/* Whether the chromaticities of red, green, blue and white are not those of sRGB. */
bool codec_are_other_primaries(const double x[4], const double y[4]);

void codec_warn_of_profile(const char *path);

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
