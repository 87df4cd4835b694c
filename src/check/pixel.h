/* One pixel of a captured frame, beside what fog with some mistakes, or none, would make of it. */
#ifndef FOGMATH_CHECK_PIXEL_H
#define FOGMATH_CHECK_PIXEL_H

#include "fit/hypothesis.h"
#include "image/image.h"

#include <fogmath/fogmath.h>

/* The images have one size. `pass` gives the camera and the rule for the sky. */
typedef struct {
    const io_image *fogged, *clear, *depth;
    fog_pass pass;
    double tolerance;

    /* The fog that was meant. Grey fog is `medium`, of `color`. Any other is given by what it makes
     * of a black and a white frame, and `color` is then a factor on its light. A grey planet has
     * both. */
    check_medium medium;
    const io_image *on_black, *on_white;
    bool is_squared; /* those frames are of the exp2 law */
    fit_color color;
    bool has_open_color;            /* none was given, so `color` is as measured */
    int32_t look;                   /* for fit_look_at */
    const char *reference, *engine; /* a phrase that names it; and its engine, or NULL */
    const io_scene *scene;
} check_capture;

typedef struct {
    check_ray ray;
    check_medium medium; /* the capture's, or what is equivalent in green on this ray */
    double transmittance;
    double expected[3], observed[3]; /* linear light */
    /* In the worst channel, beyond the files' own rounding, and relative where colour is above 1.
     * NaN if the fogged pixel is not finite, and 0 if the clear one is not. */
    double error;
} check_pixel;

static inline int32_t check_clamped(int32_t value, int32_t count) {
    return value < 0 ? 0 : value >= count ? count - 1 : value;
}

check_pixel check_pixel_at(const check_capture *capture, const check_hypothesis *hypothesis,
                           int32_t x, int32_t row);

/* The pixel's ray, and the transmittance that it shows if the hypothesis has its colours right. */
check_sample check_pixel_sample(const check_capture *capture, const check_hypothesis *hypothesis,
                                size_t index);

/* Expected less observed, three for each of `count` pixels, weighed as the eye would and by
 * `weights`, unless that is NULL. With `measures_color`, the hypothesis first gets the fog colour
 * that suits those pixels best. */
void check_pixel_residuals(const check_capture *capture, check_hypothesis *hypothesis,
                           const size_t *indices, const double *weights, size_t count,
                           bool measures_color, double *out);

enum { CHECK_MOST_KEY_PIXELS = 512 };

#endif
