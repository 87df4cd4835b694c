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

/* The next word of the header. A comment runs from # to the end of its line. */
static bool read_word(FILE *file, char word[64]) {
    while (fscanf(file, " %1[#]", word) == 1) {
        if (fscanf(file, "%*[^\n]") == EOF) {
            return false;
        }
    }
    return fscanf(file, "%63s", word) == 1;
}

static bool read_header(FILE *file, pfm_header *header, io_error *error) {
    char magic[64] = "";
    char words[3][64];
    const bool is_whole = read_word(file, magic) && read_word(file, words[0]) &&
                          read_word(file, words[1]) && read_word(file, words[2]);
    if (strcmp(magic, "PF") != 0 && strcmp(magic, "Pf") != 0) {
        return io_fail(error, CODEC_UNKNOWN);
    }
    const int separator = getc(file);
    if (!is_whole || !isspace(separator)) {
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

bool codec_read_pfm(FILE *file, codec_content *content, io_error *error) {
    io_image *image = &content->image;
    pfm_header header = {0};
    if (!read_header(file, &header, error) ||
        !image_create(image, header.width, header.height, header.channels, error)) {
        return false;
    }
    const size_t count = (size_t)image->width * (size_t)header.channels;
    for (int32_t done = 0; done < image->height; done++) {
        float *row = image_pixel(image, 0, image->height - 1 - done);
        if (fread(row, sizeof(float), count, file) != count) {
            return io_fail(error, "the file is truncated, after %d of %d rows", done,
                           image->height);
        }
        codec_widen(row, 1, row, count, (codec_sample){'f', 4, header.big_endian});
    }
    return true;
}

bool codec_write_pfm(FILE *file, const io_image *image, io_error *error) {
    const size_t width = (size_t)image->display.width;
    float *samples = calloc(width, (size_t)image->channels * sizeof(float));
    bool written =
        samples != NULL && fprintf(file, "PF\n%zu %d\n%s\n", width, image->display.height,
                                   BYTE_ORDER == BIG_ENDIAN ? "1.0" : "-1.0") > 0;
    for (int32_t row = image->display.height - 1; written && row >= 0; row--) {
        codec_display_row(image, row, samples);
        for (size_t x = 0; image->channels == 4 && x < width; x++) {
            memmove(&samples[3 * x], &samples[4 * x], 3 * sizeof(float));
        }
        written = fwrite(samples, 3 * sizeof(float), width, file) == width;
    }
    free(samples);
    return written || io_fail(error, "%s", strerror(errno));
}
