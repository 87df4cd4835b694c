/* OpenEXR's C++ reader behind C functions. Its C core cannot decode DWA in version 3.1. */
#ifndef FOGMATH_IMAGE_EXR_H
#define FOGMATH_IMAGE_EXR_H

#include "image/image.h"

/* A channel of any flat part. The strings last until the file is closed. */
typedef struct {
    const char *name;  /* in its part: "ViewLayer.Depth.Z" */
    const char *label; /* in the file: the name, after the part's name if there are several parts */
    const char *view;  /* the eye of a stereo file, or "" */
    int32_t part;
    bool is_cryptomatte; /* by its part's attributes */
} exr_channel;

typedef struct {
    const exr_channel *channels;
    size_t count;
    const char *default_view; /* or "" */
    struct exr_reader *reader;
} exr_file;

/* By OpenEXR's number for it. Those after PIZ are. */
static inline bool exr_is_lossy(int32_t compression) {
    return compression > 4;
}

bool exr_open(exr_file *file, const char *path, io_error *error);
void exr_close(exr_file *file);

/* Reads `count` channels of one part, interleaved. One may be asked for more than once. */
bool exr_read(const exr_file *file, const exr_channel *const *channels, int32_t count,
              io_image *image, io_error *error);

/* Whether a part has chromaticities, and they are not sRGB's. */
bool exr_has_other_primaries(const exr_file *file, int32_t part);

/* The red, green, blue and alpha of the layer that an io_image's `name` names. Alpha may be NULL,
 * and the first three are one channel if the layer is grey. */
bool exr_find_layer(const exr_file *file, const char *name, const exr_channel *channels[4],
                    io_error *error);

#endif
