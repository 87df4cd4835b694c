/* Reading the first image of a TIFF file, through libtiff. A strip is read as a wide tile. */
#include "image/codec.h"

#include <endian.h>
#include <stdlib.h>
#include <tiffio.h>
#include <unistd.h>

typedef struct {
    codec_sample type;
    uint32_t tile_width, tile_height;
    uint16_t planes; /* 1 if the channels are interleaved */
    bool is_bottom_up;
} layout;

static int on_error(TIFF *tiff, void *error, const char *module, const char *format,
                    va_list values) {
    (void)tiff, (void)module;
    char message[512];
    vsnprintf(message, sizeof message, format, values);
    if (error != NULL) {
        io_fail(error, "the TIFF file is truncated or damaged: %s", message);
    }
    return 1;
}

static uint16_t short_field(TIFF *tiff, uint32_t tag) {
    uint16_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

static uint32_t long_field(TIFF *tiff, uint32_t tag) {
    uint32_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

static void read_meaning(TIFF *tiff, codec_content *content) {
    uint16_t extra_count = 0;
    const uint16_t *extra = NULL;
    TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &extra_count, &extra);
    content->image.alpha = extra_count > 0 && extra[0] == EXTRASAMPLE_ASSOCALPHA
                               ? IMAGE_PREMULTIPLIED
                               : IMAGE_STRAIGHT;
    content->image.is_lossy = short_field(tiff, TIFFTAG_COMPRESSION) == COMPRESSION_JPEG;
    uint32_t size = 0;
    const void *profile = NULL;
    content->has_profile = TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &size, &profile) &&
                           codec_is_other_profile(profile, size);
}

static bool read_layout(TIFF *tiff, io_image *image, layout *form, io_error *error) {
    const uint16_t channels = short_field(tiff, TIFFTAG_SAMPLESPERPIXEL);
    const uint16_t colors = short_field(tiff, TIFFTAG_PHOTOMETRIC);
    const uint16_t orientation = short_field(tiff, TIFFTAG_ORIENTATION);
    const bool is_jpeg = colors == PHOTOMETRIC_YCBCR &&
                         short_field(tiff, TIFFTAG_COMPRESSION) == COMPRESSION_JPEG &&
                         TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    if ((colors != PHOTOMETRIC_MINISBLACK && colors != PHOTOMETRIC_RGB && !is_jpeg) ||
        channels < 1 || channels > 4) {
        return io_fail(error,
                       "a TIFF file must be grey or RGB, with black at 0 and at most 4 channels");
    }
    if (orientation != ORIENTATION_TOPLEFT && orientation != ORIENTATION_BOTLEFT) {
        return io_fail(error, "the TIFF file is stored turned or mirrored; save it upright");
    }
    const uint16_t bits = short_field(tiff, TIFFTAG_BITSPERSAMPLE);
    const uint16_t kind = short_field(tiff, TIFFTAG_SAMPLEFORMAT);
    const uint32_t width = long_field(tiff, TIFFTAG_IMAGEWIDTH);
    const uint32_t height = long_field(tiff, TIFFTAG_IMAGELENGTH);
    const uint32_t strip = long_field(tiff, TIFFTAG_ROWSPERSTRIP);
    const bool is_tiled = TIFFIsTiled(tiff);
    *form =
        (layout){{(char)(kind == SAMPLEFORMAT_UINT     ? 'u'
                         : kind == SAMPLEFORMAT_IEEEFP ? 'f'
                                                       : 'i'),
                  bits % 8 == 0 ? bits / 8 : 0, BYTE_ORDER == BIG_ENDIAN},
                 is_tiled ? long_field(tiff, TIFFTAG_TILEWIDTH) : width,
                 is_tiled         ? long_field(tiff, TIFFTAG_TILELENGTH)
                 : strip < height ? strip
                                  : height,
                 short_field(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE ? channels : 1,
                 orientation == ORIENTATION_BOTLEFT};
    return image_create(image, width, height, channels, error) &&
           codec_check_size(form->tile_width, form->tile_height, error) &&
           codec_take_sample(image, form->type, error);
}

static bool read_tile(TIFF *tiff, const layout *form, uint32_t x, uint32_t y, uint16_t plane,
                      uint8_t *tile, const io_image *image) {
    if ((TIFFIsTiled(tiff)
             ? TIFFReadTile(tiff, tile, x, y, 0, plane)
             : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, y, plane), tile, -1)) < 0) {
        return false;
    }
    const uint32_t height = (uint32_t)image->height;
    const size_t left = (size_t)image->width - x;
    const size_t channels = (size_t)image->channels / form->planes;
    for (uint32_t row = y; row < y + form->tile_height && row < height; row++) {
        float *out =
            image_pixel(image, (int32_t)x, (int32_t)(form->is_bottom_up ? height - 1 - row : row));
        codec_widen(out + plane, form->planes, tile,
                    channels * (left < form->tile_width ? left : form->tile_width), form->type);
        tile += form->tile_width * channels * (size_t)form->type.bytes;
    }
    return true;
}

static bool read_pixels(TIFF *tiff, const layout *form, const io_image *image, io_error *error) {
    /* NOLINTNEXTLINE(*.UnixAPI): an empty tile or sample has been refused. */
    uint8_t *tile = calloc((size_t)form->tile_width * form->tile_height,
                           (size_t)image->channels * (size_t)form->type.bytes);
    bool loaded = tile != NULL || io_fail(error, "out of memory");
    for (uint16_t plane = 0; plane < form->planes; plane++) {
        for (uint32_t y = 0; y < (uint32_t)image->height; y += form->tile_height) {
            for (uint32_t x = 0; loaded && x < (uint32_t)image->width; x += form->tile_width) {
                loaded = read_tile(tiff, form, x, y, plane, tile, image);
            }
        }
    }
    free(tile);
    return loaded;
}

bool codec_read_tiff(FILE *file, codec_content *content, io_error *error) {
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, error);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_error, NULL);
    io_fail(error, "the TIFF file is truncated or damaged");
    lseek(fileno(file), 0, SEEK_SET);
    TIFF *tiff = TIFFFdOpenExt(fileno(file), "TIFF", "rm", options);
    TIFFOpenOptionsFree(options);
    if (tiff == NULL) {
        return false;
    }
    layout form = {0};
    const bool loaded = read_layout(tiff, &content->image, &form, error) &&
                        read_pixels(tiff, &form, &content->image, error);
    read_meaning(tiff, content);
    TIFFCleanup(tiff);
    if (loaded) {
        error->text[0] = '\0';
    }
    return loaded;
}
