/* Choosing the codec for a file, and the channel that holds depth. */
#include "image/codec.h"

#include "base/number.h"
#include "base/output.h"

#include <fogmath/srgb.h>

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The formats differ in their first byte. EXR, which has no reader here, goes by its path. */
typedef struct {
    int first_byte;
    bool seeks;
    codec_reader *read;
} known_format;

static const known_format formats[] = {{0x76, true, NULL},
                                       {'P', false, codec_read_pfm},
                                       {0x89, false, codec_read_png},
                                       {0xff, false, codec_read_jpeg},
                                       {'I', true, codec_read_tiff},
                                       {'M', true, codec_read_tiff},
                                       {'#', true, codec_read_hdr},
                                       {0x93, false, codec_read_npy},
                                       {0}};

static const known_format *format_of(FILE *file, io_error *error) {
    const int first = ungetc(getc(file), file);
    const known_format *format = formats;
    while (format->first_byte != 0 && format->first_byte != first) {
        format++;
    }
    if (first == EOF) {
        io_fail(error, "%s", ferror(file) ? strerror(errno) : "the file is empty");
    } else if (format->first_byte == 0) {
        io_fail(error, CODEC_UNKNOWN);
    } else if (format->seeks && ftello(file) < 0) {
        io_fail(error, "EXR, TIFF and Radiance HDR cannot be read from a pipe");
    } else {
        return format;
    }
    return NULL;
}

static bool widen_grey(io_image *image, io_error *error) {
    const size_t count = (size_t)image->width * (size_t)image->height;
    const size_t from = (size_t)image->channels;
    float *pixels = reallocarray(image->pixels, count, (from + 2) * sizeof(float));
    if (pixels == NULL) {
        return io_fail(error, "out of memory");
    }
    for (size_t i = count; i-- > 0;) {
        const float grey = pixels[i * from];
        const float pixel[4] = {grey, grey, grey, pixels[i * from + from - 1]};
        memcpy(&pixels[i * (from + 2)], pixel, (from + 2) * sizeof(float));
    }
    image->pixels = pixels;
    image->channels += 2;
    return true;
}

/* Whole numbers that are premultiplied were so after encoding. */
static void decode_srgb(io_image *image) {
    static float linear[65536];
    const uint32_t white = image->storage == IMAGE_16_BIT ? 65535 : 255;
    for (uint32_t code = 0; code <= white; code++) {
        linear[code] = (float)fog_srgb_decode_d((double)code / white);
    }
    image_convert_alpha(image, IMAGE_STRAIGHT);
    const float *end = image_pixel(image, 0, image->height);
    for (float *pixel = image->pixels; pixel < end; pixel += image->channels) {
        for (int32_t c = 0; c < 3; c++) {
            pixel[c] = linear[pixel[c] < 1.0f ? lrintf(pixel[c] * (float)white) : white];
        }
    }
}

static bool make_color(const char *path, codec_content *content, io_error *error) {
    io_image *image = &content->image;
    if (content->has_profile) {
        codec_warn_of_profile(path);
    }
    if (image->channels < 3 && !widen_grey(image, error)) {
        return false;
    }
    if (image->storage >= IMAGE_16_BIT && !content->is_linear) {
        decode_srgb(image);
    }
    return true;
}

/* `depth` is NULL for colour. */
static bool read_any(const char *path, const char *layer, const image_depth_choice *depth,
                     io_image *image, io_error *error) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        return io_fail(error, "%s", strerror(errno));
    }
    const known_format *format = format_of(file, error);
    bool loaded = format != NULL;
    if (loaded && format->read == NULL) {
        loaded = depth != NULL ? codec_read_exr_depth(path, *depth, image, error)
                               : codec_read_exr_color(path, layer, image, error);
    } else if (loaded && layer != NULL) {
        loaded = io_fail(error, "only EXR files have layers, so there is no '%s'", layer);
    } else if (loaded && depth != NULL && depth->shares_file && depth->channel == NULL) {
        loaded = io_fail(error, "no depth channel; give the depth image with --depth FILE");
    } else if (loaded) {
        codec_content content = {0};
        loaded = format->read(file, &content, error) &&
                 (depth != NULL || make_color(path, &content, error));
        *image = content.image;
    }
    fclose(file);
    return loaded;
}

static bool fail_to_read(const char *path, io_image *image, io_error *error) {
    image_free(image);
    return io_fail(error, "%s: %s", path, error->text);
}

bool image_read_color(const char *path, const char *layer, io_image *image, io_error *error) {
    *image = (io_image){0};
    return read_any(path, layer, NULL, image, error) || fail_to_read(path, image, error);
}

static bool same_sample(float a, float b) {
    return a == b || (isnan(a) && isnan(b));
}

/* Whether a channel holds anything but a constant or a copy of the first channel. */
static bool says_more(const io_image *image, int32_t channel) {
    bool constant = true;
    bool copy = true;
    const float *end = image_pixel(image, 0, image->height);
    for (const float *pixel = image->pixels; pixel < end; pixel += image->channels) {
        constant = constant && same_sample(pixel[channel], image->pixels[channel]);
        copy = copy && same_sample(pixel[channel], pixel[0]);
    }
    return !constant && !copy;
}

static void keep_channel(io_image *image, int32_t channel) {
    const size_t count = (size_t)image->width * (size_t)image->height;
    for (size_t i = 0; i < count; i++) {
        image->pixels[i] = image->pixels[i * (size_t)image->channels + (size_t)channel];
    }
    float *smaller = reallocarray(image->pixels, count, sizeof(float));
    image->pixels = smaller != NULL ? smaller : image->pixels;
    image->channels = 1;
}

static bool pick_depth(io_image *image, const char *name, io_error *error) {
    static const char *const names[] = {"Y", "Y|A", "R|G|B", "R|G|B|A"};
    int32_t channel = 0;
    if (image->channels == 1) {
        return true;
    }
    if (name != NULL && !number_parse_choice(name, names[image->channels - 1], &channel, error)) {
        return io_fail(error, "--depth-channel: %s", error->text);
    }
    if (name == NULL && image->channels >= 3 && (says_more(image, 1) || says_more(image, 2))) {
        return io_fail(error, "depth could be any of R, G, B; pick one with --depth-channel");
    }
    keep_channel(image, channel);
    return true;
}

bool image_read_depth(const char *path, image_depth_choice choice, io_image *image,
                      io_error *error) {
    *image = (io_image){0};
    return (read_any(path, NULL, &choice, image, error) &&
            pick_depth(image, choice.channel, error)) ||
           fail_to_read(path, image, error);
}

bool image_format_of(const char *path, image_format *format, io_error *error) {
    const char *dot = strrchr(path, '.');
    int32_t index = 0;
    if (dot == NULL || !number_parse_choice(dot + 1, IMAGE_FORMATS, &index, error)) {
        return io_fail(error, "%s: the name must end in .exr, .pfm or .png", path);
    }
    *format = (image_format)index;
    return true;
}

static bool encode(FILE *file, const io_image *image, image_encoding encoding, io_error *error) {
    if (encoding.format == IMAGE_EXR) {
        return codec_write_exr(file, image, encoding, error);
    }
    if (!codec_check_size(image->display.width, image->display.height, error)) {
        return false;
    }
    return encoding.format == IMAGE_PFM ? codec_write_pfm(file, image, error)
                                        : codec_write_png(file, image, encoding, error);
}

bool image_write_as(const char *path, const io_image *image, image_encoding encoding,
                    io_error *error) {
    output_file file;
    if (!output_open(&file, path, error)) {
        return false;
    }
    if (!encode(file.stream, image, encoding, error)) {
        output_discard(&file);
        return io_fail(error, "cannot write %s: %s", path, error->text);
    }
    return output_commit(&file, error);
}

bool image_write(const char *path, const io_image *image, io_error *error) {
    image_encoding encoding = {.storage = IMAGE_FLOAT};
    return image_format_of(path, &encoding.format, error) &&
           image_write_as(path, image, encoding, error);
}
