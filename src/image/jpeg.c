/* Reading JPEG, through libjpeg, which reports an error by a long jump. */
#include "image/codec.h"

#include <jerror.h>
#include <jpeglib.h>
#include <setjmp.h>
#include <stdlib.h>

typedef struct {
    struct jpeg_error_mgr manager;
    jmp_buf escape;
    io_error *error;
} failure;

static void on_error(j_common_ptr jpeg) {
    failure *self = (failure *)jpeg->err;
    char message[JMSG_LENGTH_MAX];
    self->manager.format_message(jpeg, message);
    io_fail(self->error, "the JPEG file is truncated or damaged: %s", message);
    longjmp(self->escape, 1);
}

/* libjpeg only warns when pixels are missing, and makes them up. */
static void on_message(j_common_ptr jpeg, int level) {
    if (level < 0 && jpeg->err->msg_code != JWRN_EXTRANEOUS_DATA) {
        on_error(jpeg);
    }
}

static bool decode(j_decompress_ptr jpeg, FILE *file, codec_content *content, io_error *error) {
    io_image *image = &content->image;
    jpeg_create_decompress(jpeg);
    jpeg_stdio_src(jpeg, file);
    jpeg_save_markers(jpeg, JPEG_APP0 + 2, 0xffff);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->num_components != 1 && jpeg->num_components != 3) {
        return io_fail(error, "a JPEG file must be grey or RGB, not CMYK");
    }
    JOCTET *profile = NULL;
    unsigned int size = 0;
    content->has_profile =
        jpeg_read_icc_profile(jpeg, &profile, &size) && codec_is_other_profile(profile, size);
    free(profile);
    if (!image_create(image, jpeg->image_width, jpeg->image_height, jpeg->num_components, error)) {
        return false;
    }
    image->storage = IMAGE_8_BIT;
    image->is_lossy = true;
    jpeg_start_decompress(jpeg);
    for (int32_t row = 0; row < image->height; row++) {
        float *samples = image_pixel(image, 0, row);
        jpeg_read_scanlines(jpeg, &(JSAMPROW){(JSAMPROW)samples}, 1);
        codec_widen(samples, 1, samples, (size_t)image->width * (size_t)image->channels,
                    (codec_sample){'u', 1, false});
    }
    return true;
}

static bool try_decode(j_decompress_ptr jpeg, FILE *file, codec_content *content, failure *self) {
    if (setjmp(self->escape) != 0) {
        return false;
    }
    return decode(jpeg, file, content, self->error);
}

bool codec_read_jpeg(FILE *file, codec_content *content, io_error *error) {
    failure self = {.error = error};
    struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&self.manager)};
    self.manager.error_exit = on_error;
    self.manager.emit_message = on_message;
    const bool loaded = try_decode(&jpeg, file, content, &self);
    jpeg_destroy_decompress(&jpeg);
    return loaded;
}
