/* One pixel of a captured frame, beside what fog with some mistakes, or none, would make of it. */
#ifndef FOGMATH_CHECK_PIXEL_H
#define FOGMATH_CHECK_PIXEL_H

#include "fit/hypothesis.h"
#include "image/image.h"

#include <fogmath/fogmath.h>

/* The three images have one size. `pass` gives the camera and the look, and `medium` the fog. */
typedef struct {
    const io_image *fogged, *clear, *depth;
    fog_pass pass;
    check_medium medium;
    double tolerance;
} check_capture;

typedef struct {
    check_ray ray;
    double transmittance;
    double expected[3], observed[3]; /* linear light */
    /* In the worst channel, beyond the files' own rounding, and relative where colour is above 1.
     * NaN if the fogged pixel is not finite, and 0 if the clear one is not. */
    double error;
    double residual; /* expected less observed, along the way from the fog's colour to the clear */
} check_pixel;

check_pixel check_pixel_at(const check_capture *capture, const check_hypothesis *hypothesis,
                           int32_t x, int32_t row);

#endif
