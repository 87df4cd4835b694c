/* Portable float maps: "PF" (RGB) or "Pf" (grey), the width, the height and a number whose sign
 * gives the byte order, then rows of floats from the bottom up. */
#include "image/codec.h"

#include "base/number.h"

#include <ctype.h>
#include <endian.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int64_t width, height;
    int32_t channels;
    bool big_endian;
} pfm_header;

static bool read_header(FILE *file, pfm_header *header, io_error *error) {
    char magic[4] = "";
    char words[3][64];
    const int count = fscanf(file, "%3s %63s %63s %63s", magic, words[0], words[1], words[2]);
    if (strcmp(magic, "PF") != 0 && strcmp(magic, "Pf") != 0) {
        return io_fail(error, "not an EXR, PFM or PNG file");
    }
    const int separator = getc(file);
    if (count != 4 || !isspace(separator)) {
        return io_fail(error, "the PFM header is truncated");
    }
    if (separator == '\r') {
        const int next = getc(file);
        ungetc(next == '\n' ? EOF : next, file);
    }
    double scale = 0.0;
    if (!number_parse_integer(words[0], 0, INT64_C(1) << 53, &header->width, error) ||
        !number_parse_integer(words[1], 0, INT64_C(1) << 53, &header->height, error) ||
        !number_parse(words[2], &scale, error)) {
        return io_fail(error, "in the PFM header, %s", error->text);
    }
    header->channels = magic[1] == 'F' ? 3 : 1;
    header->big_endian = scale > 0.0;
    return scale != 0.0 || io_fail(error, "the PFM header's scale is 0, which gives no byte order");
}

/* Converts between the file's byte order and the machine's, in either direction. */
static void reorder(float *samples, size_t count, bool big_endian) {
    if (big_endian == (BYTE_ORDER == BIG_ENDIAN)) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &samples[i], sizeof bits);
        bits = __builtin_bswap32(bits);
        memcpy(&samples[i], &bits, sizeof bits);
    }
}

bool codec_read_pfm(FILE *file, bool as_color, io_image *image, io_error *error) {
    pfm_header header = {0};
    if (!read_header(file, &header, error) ||
        !image_create(image, header.width, header.height, as_color ? 3 : header.channels, error)) {
        return false;
    }
    const size_t count = (size_t)image->width * (size_t)header.channels;
    for (int32_t done = 0; done < image->height; done++) {
        float *row = image_pixel(image, 0, image->height - 1 - done);
        if (fread(row, sizeof(float), count, file) != count) {
            return io_fail(error, "the file is truncated, after %d of %d rows", done,
                           image->height);
        }
        reorder(row, count, header.big_endian);
        for (size_t i = image->channels == header.channels ? 0 : 3 * count; i-- > 0;) {
            row[i] = row[i / 3];
        }
    }
    return true;
}

bool codec_write_pfm(FILE *file, const io_image *image, io_error *error) {
    const size_t width = (size_t)image->display.width;
    float *samples = calloc(width, (size_t)image->channels * sizeof(float));
    bool written =
        samples != NULL && fprintf(file, "PF\n%zu %d\n-1.0\n", width, image->display.height) > 0;
    for (int32_t row = image->display.height - 1; written && row >= 0; row--) {
        codec_display_row(image, row, samples);
        for (size_t x = 0; image->channels == 4 && x < width; x++) {
            memmove(&samples[3 * x], &samples[4 * x], 3 * sizeof(float));
        }
        reorder(samples, 3 * width, false);
        written = fwrite(samples, 3 * sizeof(float), width, file) == width;
    }
    free(samples);
    return written || io_fail(error, "%s", strerror(errno));
}
