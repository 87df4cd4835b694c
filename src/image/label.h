/* Writing captions on an image, in a small built-in font. */
#ifndef FOGMATH_IMAGE_LABEL_H
#define FOGMATH_IMAGE_LABEL_H

#include "image/image.h"

#include <fogmath/types.h>

/* The cell of one character at scale 1, spacing and descenders included. */
enum { LABEL_CELL_WIDTH = 6, LABEL_CELL_HEIGHT = 9 };

int32_t label_width(const char *text, int32_t scale);

/* Draws one line of ASCII with its top left corner at (x, row), each dot `scale` pixels wide.
 * Other bytes are drawn as '?', and whatever falls outside the image is left out. */
void label_draw(io_image *image, int32_t x, int32_t row, int32_t scale, fog_rgb color,
                const char *text);

/* Fills a rectangle, clipped in the same way. */
void label_fill(io_image *image, image_window area, fog_rgb color);

#endif
