/* The sRGB curve. Every function clamps its input to [0, 1], as an sRGB render target does. */
#ifndef FOGMATH_SRGB_H
#define FOGMATH_SRGB_H

#include "impl/lanes/support.h"

FOG_IMPL_BEGIN

#include "impl/scalar/double.h"
#include "impl/scalar/srgb8.h"

/* Linear light to sRGB.
 *
 *     encoded = 12.92 x up to x = 0.0031308, and 1.055 x^(1/2.4) - 0.055 above
 *
 * 0 and 1 are exact. The standard's two pieces miss by 3e-8, so the curve steps down at its knee.
 * Within 1 ULP. */
static inline float fog_srgb_encode(const float linear_value) {
    return (float)fog_impl_wide_srgb_encode((double)linear_value);
}

static inline double fog_srgb_encode_d(const double linear_value) {
    return fog_impl_double_srgb_encode(linear_value);
}

/* sRGB to linear light.
 *
 *     linear = x / 12.92 up to x = 0.04045, and ((x + 0.055) / 1.055)^2.4 above
 *
 * 0 and 1 are exact. Within 1 ULP. */
static inline float fog_srgb_decode(const float encoded) {
    return (float)fog_impl_wide_srgb_decode((double)encoded);
}

static inline double fog_srgb_decode_d(const double encoded) {
    return fog_impl_double_srgb_decode(encoded);
}

/* The nearest 8-bit code to a linear value: correctly rounded, in one lookup. NaN gives 0. */
static inline uint8_t fog_srgb8_encode(const float linear_value) {
    return fog_impl_srgb8_encode(linear_value);
}

/* The linear value of an 8-bit code, correctly rounded. */
static inline float fog_srgb8_decode(const uint8_t code) {
    return fog_impl_srgb8_values[code];
}

/* An 8-bit code without banding.
 *
 *     code = floor(255 * encoded + noise)
 *
 * With `noise` uniform in [0, 1) the mean code is 255 * encoded. Black and white stay clean, and so
 * does any code's own value if the noise is at least 1e-4 from both ends. */
static inline uint8_t fog_srgb8_encode_dithered(const float linear_value, const float noise) {
    return (uint8_t)fog_impl_wide_srgb8_dithered((double)linear_value, (double)noise);
}

/* Noise in (0, 1) for a pixel, well spread over any small block: the R2 low-discrepancy sequence.
 * The multipliers are 2^32 over the plastic number and over its square. Each result is the middle
 * of one of 4096 steps, so that no rounding error can move a pixel that is already on a code. */
static inline float fog_dither_noise(const uint32_t x, const uint32_t y) {
    return fog_impl_dither_noise(x, y);
}

FOG_IMPL_END

#endif
