/* Images in memory, and in files. */
#ifndef FOGMATH_IMAGE_IMAGE_H
#define FOGMATH_IMAGE_IMAGE_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

/* The largest image has the pixels of 16384 x 16384, in any shape up to this side. */
enum { IMAGE_MOST_SIDE = 65536, IMAGE_MOST_PIXELS = 16384 * 16384 };

/* The formats that are written. */
typedef enum { IMAGE_EXR, IMAGE_PFM, IMAGE_PNG } image_format;
#define IMAGE_FORMATS "exr|pfm|png"

/* How finely a file holds its samples. */
typedef enum { IMAGE_FLOAT, IMAGE_HALF, IMAGE_16_BIT, IMAGE_8_BIT } image_storage;

/* What the fourth channel means. `data` is not coverage: it is carried along and never applied. */
typedef enum { IMAGE_STRAIGHT, IMAGE_PREMULTIPLIED, IMAGE_DATA } image_alpha;
#define IMAGE_ALPHAS "straight|premultiplied|data"

typedef struct {
    int32_t x, y, width, height;
} image_window;

typedef struct {
    int32_t width, height;
    int32_t channels; /* interleaved: 1 for depth, 3 for RGB in linear light, 4 with alpha */
    float *pixels;    /* the top row first, with no padding */
    image_storage storage;
    image_alpha alpha;
    bool is_lossy; /* by its file's compression */
    /* The pixels start at (x, y), and the camera's frame is `display`. Only in EXR can they be
     * anything but the whole frame. */
    int32_t x, y;
    image_window display;
    float pixel_aspect;     /* a pixel's width over its height */
    char view[64];          /* the eye of a stereo EXR that it came from, or "" */
    char name[256];         /* the EXR layer or channel that it came from, or "" */
    int32_t other_channels; /* how many more that file has */
} io_image;

/* A black image. A size past the limits is refused before anything is allocated. */
bool image_create(io_image *image, int64_t width, int64_t height, int32_t channels,
                  io_error *error);

/* Safe on an image that is all zeros, or that failed to load. */
void image_free(io_image *image);

static inline float *image_pixel(const io_image *image, int32_t x, int32_t row) {
    return image->pixels +
           ((size_t)row * (size_t)image->width + (size_t)x) * (size_t)image->channels;
}

/* Copies `width` pixels from (x, y) on, in the coordinates that the windows use. Samples that fall
 * outside the image are left as they are. */
void image_copy_row(const io_image *image, int64_t x, int64_t y, int32_t width, float *samples);

/* Multiplies or divides colour by alpha, as needed. Nothing changes to or from IMAGE_DATA. Light
 * with no coverage, which only premultiplied pixels can hold, survives the way there and back. */
void image_convert_alpha(io_image *image, image_alpha alpha);

/* Reads colour, in linear light: whole numbers are taken as sRGB, and grey becomes RGB. `layer`
 * picks among an EXR's layers, and may be NULL. The format is told from the file's contents. */
bool image_read_color(const char *path, const char *layer, io_image *image, io_error *error);

/* Which channel of a file is depth. */
typedef struct {
    const char *channel;    /* its name, or NULL to find it */
    const io_image *beside; /* the colour that it goes with, whose view and layer are preferred */
    bool shares_file;       /* with that colour, so that R or Y cannot be depth */
} image_depth_choice;

/* Reads one channel as stored. Whole numbers become 0 to 1, with no sRGB decoding. */
bool image_read_depth(const char *path, image_depth_choice choice, io_image *image,
                      io_error *error);

typedef struct {
    image_format format;
    image_storage
        storage; /* EXR is half if this is, else float; PNG is 16-bit if this is, else 8 */
    bool dither; /* 8-bit PNG only */
    const io_image *depth; /* EXR only: written as the channel Z; or NULL */
    /* EXR only, in place of `depth`: the EXR file that the image was read from, or NULL. All but
     * the image's own channels are copied from it. */
    const char *original;
} image_encoding;

/* How many threads may compress and decompress EXR from now on. The default is one. */
void image_use_threads(int32_t count);

/* The format that a path's extension names. */
bool image_format_of(const char *path, image_format *format, io_error *error);

/* Writes an image of 3 or 4 channels as it is, whatever its `alpha`. On failure an existing file is
 * left as it was. */
bool image_write_as(const char *path, const io_image *image, image_encoding encoding,
                    io_error *error);

/* The same, as float EXR, PFM or 8-bit PNG by the path's extension. */
bool image_write(const char *path, const io_image *image, io_error *error);

#endif
