/* Reading NumPy's .npy: a magic string, a version, the header's length, the header as a Python
 * dictionary, and the array. */
#include "image/codec.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    codec_sample type;
    int64_t shape[3]; /* rows, columns, channels */
    bool is_column_major;
} npy_header;

/* The text after a key's colon, or "". */
static const char *value_of(const char *text, const char *key) {
    const char *at = strstr(text, key);
    at = at != NULL ? strchr(at, ':') : NULL;
    return at != NULL ? at + 1 + strspn(at + 1, " '\"(") : "";
}

static bool read_header(FILE *file, npy_header *header, io_error *error) {
    uint8_t start[12] = {0};
    char text[4096] = "";
    if (fread(start, 8, 1, file) != 1 || memcmp(start, "\x93NUMPY", 6) != 0) {
        return io_fail(error, CODEC_UNKNOWN);
    }
    const bool has_length = fread(start + 8, start[6] == 1 ? 2 : 4, 1, file) == 1;
    uint32_t length = 0;
    memcpy(&length, start + 8, sizeof length);
    if (!has_length || le32toh(length) >= sizeof text ||
        fread(text, le32toh(length), 1, file) != 1) {
        return io_fail(error, "the .npy header is truncated or damaged");
    }
    const char *type = value_of(text, "descr");
    if (strlen(type) > 3 && strchr("'\"", type[3]) != NULL) {
        header->type = (codec_sample){type[1], type[2] - '0', type[0] == '>'};
    }
    header->is_column_major = value_of(text, "fortran_order")[0] == 'T';
    const char *rest = value_of(text, "shape");
    size_t count = 0;
    for (char *end = NULL; count < 3 && *rest >= '0' && *rest <= '9';
         rest = end + strspn(end, ", L")) {
        header->shape[count++] = strtoll(rest, &end, 10);
    }
    return (count >= 2 && *rest == ')' && header->shape[2] >= 1 && header->shape[2] <= 4) ||
           io_fail(error, "the array's shape must be (rows, columns) or (rows, columns, 1 to 4)");
}

bool codec_read_npy(FILE *file, codec_content *content, io_error *error) {
    io_image *image = &content->image;
    npy_header header = {.shape = {0, 0, 1}};
    if (!read_header(file, &header, error) ||
        !image_create(image, header.shape[1], header.shape[0], (int32_t)header.shape[2], error) ||
        !codec_take_sample(image, header.type, error)) {
        return false;
    }
    /* A run is one row or, in column-major order, one channel of one column. */
    const bool by_column = header.is_column_major;
    const int32_t row_size = image->width * image->channels;
    const size_t count = (size_t)(by_column ? image->height : row_size);
    /* NOLINTNEXTLINE(*.UnixAPI): codec_take_sample refuses a sample of no bytes. */
    void *run = calloc(count, (size_t)header.type.bytes);
    bool loaded = run != NULL;
    for (int32_t i = 0; loaded && i < (by_column ? row_size : image->height); i++) {
        loaded = fread(run, (size_t)header.type.bytes, count, file) == count;
        codec_widen(by_column ? image_pixel(image, i % image->width, 0) + i / image->width
                              : image_pixel(image, 0, i),
                    by_column ? (size_t)row_size : 1, run, count, header.type);
    }
    free(run);
    return loaded || io_fail(error, "the file is truncated");
}
