/* Reading Radiance HDR, through stb_image. */
#include "image/codec.h"

#include <stb_image.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    FILE *file;
    bool is_cut;
} source;

/* stb_image reads on past the end, and would loop for ever on the zeros that it finds there. */
static int read_bytes(void *context, char *bytes, int size) {
    source *self = context;
    const size_t count = fread(bytes, 1, (size_t)size, self->file);
    /* It fills a buffer of 128 bytes, and asks for fewer only when it needs them all. */
    self->is_cut = self->is_cut || count < (size < 128 ? (size_t)size : 1);
    memset(bytes + count, '\n', (size_t)size - count);
    return count > 0 ? (int)count : size;
}

static void skip_bytes(void *context, int count) {
    fseek(((source *)context)->file, count, SEEK_CUR);
}

static int is_at_end(void *context) {
    return ((source *)context)->is_cut;
}

bool codec_read_hdr(FILE *file, codec_content *content, io_error *error) {
    static const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};
    io_image *image = &content->image;
    int width = 0, height = 0, channels = 0;
    if (!stbi_is_hdr_from_file(file)) {
        return io_fail(error, CODEC_UNKNOWN);
    }
    if (!stbi_info_from_file(file, &width, &height, &channels)) {
        return io_fail(error, "a Radiance HDR file must be RGBE, with the top row first");
    }
    if (!image_create(image, width, height, 3, error)) {
        return false;
    }
    source from = {file, false};
    free(image->pixels);
    image->pixels = stbi_loadf_from_callbacks(&callbacks, &from, &width, &height, &channels, 3);
    image->is_lossy = true; /* the channels share an exponent, and have 8 bits each */
    return (image->pixels != NULL && !from.is_cut) ||
           io_fail(error, "the Radiance HDR file is truncated or damaged");
}
