/* What the demo's files share. It stops at its first failure. */
#ifndef FOGMATH_DEMO_SUPPORT_H
#define FOGMATH_DEMO_SUPPORT_H

#include "image/image.h"

#include <fogmath/batch.h>

#include <err.h>
#include <stdlib.h>

static inline void require(bool success, const io_error *error) {
    if (!success) {
        errx(EXIT_FAILURE, "%s", error->text);
    }
}

static inline io_image new_image(int32_t width, int32_t height, int32_t channels) {
    io_image image;
    io_error error;
    require(image_create(&image, width, height, channels, &error), &error);
    return image;
}

#endif
