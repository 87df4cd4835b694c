/* EXR files in the forms that renderers write, made with OpenEXR and none of the project's code. */
#ifndef FOGMATH_VERIFY_EXR_FIXTURE_H
#define FOGMATH_VERIFY_EXR_FIXTURE_H

#include "image/image.h"

/* A part's channel number k holds exr_fixture_value(first + k, x, y), unless `value` is set. */
typedef struct {
    const char *channels; /* names with spaces between them */
    const char *name, *view;
    const char *views;          /* "right left", for a stereo file of one part */
    image_window data, display; /* left out, they are 8x6 and the data window */
    bool half, tiled, bottom_up, is_wide_gamut;
    int32_t compression; /* OpenEXR's number for it */
    int32_t first;
    float (*value)(int32_t channel, int32_t x, int32_t y);
    const char *attribute, *text; /* one more attribute, a string */
} exr_fixture_part;

enum { EXR_FIXTURE_COMPRESSIONS = 10, EXR_FIXTURE_FIRST_LOSSY = 5 };

/* Exact as a half float, for small arguments. */
float exr_fixture_value(int32_t channel, int32_t x, int32_t y);

/* Returns `path`. */
const char *exr_fixture_write(const char *path, const exr_fixture_part *parts, size_t count);

/* Writes to the file `list` a line for each attribute and each channel of each part, with a
 * checksum of its value or its samples, in the order that the library holds them. */
void exr_fixture_list(const char *path, const char *list);

#endif
