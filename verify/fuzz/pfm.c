#include "fuzz/support.h"

#include "image/image.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, const size_t size) {
    if (size > 0 && data[0] != 'P') {
        return -1; /* OpenEXR's and libpng's business */
    }
    const char *path = fuzz_file(data, size);
    io_image image;
    io_error error = {""};
    if (fuzz_outcome(image_read_color(path, NULL, &image, &error), &error)) {
        assert((size_t)image.width * (size_t)image.height * sizeof(float) < size);
        image_free(&image);
    }
    error.text[0] = '\0';
    if (fuzz_outcome(image_read_depth(path, (image_depth_choice){0}, &image, &error), &error)) {
        assert(image.channels == 1);
        image_free(&image);
    }
    return 0;
}
