/* The ray that a renderer with some mistakes would give a pixel. */
#ifndef FOGMATH_CHECK_PIXEL_RAY_H
#define FOGMATH_CHECK_PIXEL_RAY_H

#include "check/pixel.h"

/* Its length is radial, whatever the capture's measure. NaN if the mistakes cannot go with the
 * camera. */
check_ray check_pixel_ray(const check_capture *capture, const check_hypothesis *hypothesis,
                          int32_t x, int32_t row);

static inline int32_t check_row_under(const check_capture *capture,
                                      const check_hypothesis *hypothesis, check_form flip,
                                      int32_t row) {
    return check_assumes(hypothesis, flip) ? capture->clear->height - 1 - row : row;
}

#endif
