/* What the readers share: samples into floats, and colour spaces that are not sRGB. */
#include "image/codec.h"

#include <endian.h>
#include <math.h>
#include <string.h>

bool codec_take_sample(io_image *image, codec_sample type, io_error *error) {
    const bool is_whole = type.kind == 'u' && (type.bytes == 1 || type.bytes == 2);
    const bool is_real =
        type.kind == 'f' && (type.bytes == 2 || type.bytes == 4 || type.bytes == 8);
    image->storage = is_whole ? (type.bytes == 1 ? IMAGE_8_BIT : IMAGE_16_BIT)
                              : (type.bytes == 2 ? IMAGE_HALF : IMAGE_FLOAT);
    return is_whole || is_real ||
           io_fail(error, "its samples must be floats of 16, 32 or 64 bits, or whole numbers of 8 "
                          "or 16 bits without a sign");
}

static float from_half(uint64_t bits) {
    const int exponent = (int)(bits >> 10 & 31);
    const float fraction = (float)(bits & 1023);
    const float size = exponent == 31  ? (fraction > 0.0f ? NAN : INFINITY)
                       : exponent == 0 ? ldexpf(fraction, -24)
                                       : ldexpf(1024.0f + fraction, exponent - 25);
    return bits >> 15 ? -size : size;
}

static inline float value_of(const uint8_t *bytes, codec_sample type) {
    uint64_t bits = 0;
    for (int32_t i = 0; i < type.bytes; i++) {
        bits = bits << 8 | bytes[type.is_big_endian ? i : type.bytes - 1 - i];
    }
    if (type.kind == 'u') {
        return (float)bits / (type.bytes == 1 ? 255.0f : 65535.0f);
    }
    const union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits};
    const union {
        uint64_t bits;
        double value;
    } wide = {bits};
    return type.bytes == 2 ? from_half(bits) : type.bytes == 4 ? narrow.value : (float)wide.value;
}

void codec_widen(float *out, size_t stride, const void *samples, size_t count, codec_sample type) {
    if (out == samples && type.bytes == 4 && type.is_big_endian == (BYTE_ORDER == BIG_ENDIAN)) {
        return;
    }
    for (size_t i = count; i-- > 0;) {
        out[i * stride] = value_of((const uint8_t *)samples + i * (size_t)type.bytes, type);
    }
}

/* A profile's description is ASCII up to version 2, and UTF-16 after. */
bool codec_is_other_profile(const void *profile, size_t size) {
    return memmem(profile, size, "sRGB", 4) == NULL &&
           memmem(profile, size, "s\0R\0G\0B", 7) == NULL;
}

bool codec_are_other_primaries(const double x[4], const double y[4]) {
    static const double srgb[4][2] = {{0.64, 0.33}, {0.3, 0.6}, {0.15, 0.06}, {0.3127, 0.329}};
    double distance = 0.0;
    for (size_t i = 0; i < 4; i++) {
        distance += fabs(x[i] - srgb[i][0]) + fabs(y[i] - srgb[i][1]);
    }
    return distance > 0.005;
}

void codec_warn_of_profile(const char *path) {
    io_warn("the colour profile of %s is not sRGB, and is ignored: no colour is converted", path);
}
