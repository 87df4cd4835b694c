/* Domains that several groups of rows build on. */
#ifndef FOGMATH_VERIFY_ACCURACY_DOMAINS_H
#define FOGMATH_VERIFY_ACCURACY_DOMAINS_H

#include "accuracy/draw.h"
#include "accuracy/inputs.h"

/* A ray, a second layer and a start. */
extern const accuracy_domain pair_domain;

/* A fade and a length. The variant is its law. */
extern const accuracy_domain fade_domain;

/* Planes and a stored value. The variant is the encoding. */
extern const accuracy_domain stored_domain;

/* A camera, and a pixel that shows a surface. */
extern const accuracy_domain view_domain;

/* The exact upward component of a pixel's unit direction, and its length for each unit of view
 * depth. */
typedef struct {
    long double slope, level_share, stretch;
} pixel_aim;

pixel_aim exact_pixel_aim(const double *view, long double u, long double v);

static inline bool domain_has_everything(const double *input) {
    (void)input;
    return true;
}

static inline bool domain_within(double value, double least, double most) {
    return value >= least && value <= most;
}

static inline bool domain_zero_or_within(double value, double least, double most) {
    return value == 0 || domain_within(value, least, most);
}

#endif
