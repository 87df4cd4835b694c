/* A user's program in two translation units, valid as C99 and as C++11. mk/portability.mk builds it
 * in every way that the manual lists, and it fails if any of those builds computes wrong fog. */
#ifndef FOGMATH_VERIFY_CONSUMER_H
#define FOGMATH_VERIFY_CONSUMER_H

#ifdef _WIN32
#include <windows.h> /* first, so that its near, far, min and max are in force */
#endif

#include <fogmath/batch.h>

/* Loose enough for -ffast-math; the accuracy table holds the true bounds. It catches NaN even where
 * the compiler assumes that there is none. */
#define EXPECT_CLOSE(value, expected)                                                              \
    expect_close((double)(value), (double)(expected), 4e-6, #value)
#define EXPECT(condition) expect_close((condition) ? 1.0 : 0.0, 1.0, 0.0, #condition)

void expect_close(double value, double expected, double relative_tolerance, const char *what);

/* The textbook integral of an exponential layer: sound in double when the ray is far from level. */
double textbook_optical_depth(fog_layer layer, double height, double slope, double ray_length);

void check_backends(void);

#endif
