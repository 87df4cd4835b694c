#include "planet_peers.h"

#include <math.h>

#if defined(PEERS_SCALAR)
#define PEERS planet_peers_wide
#elif defined(__AVX512F__)
#define PEERS planet_peers_avx512
#elif defined(__AVX2__)
#define PEERS planet_peers_avx2
#else
#define PEERS planet_peers_neon
#endif

#define INLINE static inline __attribute__((always_inline))

/* Sixteen even steps over the part of the ray that lies within 12 scale heights of the base. */
INLINE float marched_depth(const fog_layer layer, const float radius, const float height,
                           const float slope, const float ray_length) {
    const float origin = radius + height, top = radius + layer.base + 12.0f / layer.falloff;
    const float along = origin * slope;
    const float half_chord = sqrtf(fmaxf(along * along + (top - origin) * (top + origin), 0.0f));
    const float enter = fmaxf(-along - half_chord, 0.0f);
    const float step = fmaxf(fminf(half_chord - along, ray_length) - enter, 0.0f) / 16.0f;
    const float scale = step > 0.0f ? layer.falloff : 0.0f; /* keeps a miss off the slow path */
    float sum = 0.0f;
#pragma GCC unroll 16
    for (int32_t i = 0; i < 16; i++) {
        const float t = enter + ((float)i + 0.5f) * step;
        const float from_centre = sqrtf(origin * origin + t * (2.0f * along + t));
        sum += expf(scale * (radius + layer.base - from_centre));
    }
    return layer.density * sum * step;
}

/* The Chapman function at x scale heights from the centre, for a ray that does not fall. */
INLINE float chapman(const bool is_huestis, const float x, const float cosine) {
    if (!is_huestis) {
        const float level = sqrtf(1.57079633f * x);
        return level / ((level - 1.0f) * cosine + 1.0f);
    }
    const float sine = sqrtf(1.0f - cosine * cosine), share = 1.0f / (1.0f + sine);
    const float y = cosine * sqrtf(x * share), near = fminf(y, 8.0f), far = 1.0f / (y * y);
    const float erfcx = expf(near * near) * erfcf(near) * (y <= 8.0f ? 1.0f : 0.0f) +
                        (y <= 8.0f ? 0.0f : 0.56418958f / y * (1.0f - far * (0.5f - 0.75f * far)));
    return cosine * share * (1.0f - 0.5f * share) +
           sqrtf(3.14159265f * x * share) * erfcx *
               (sine - 0.5f + share + (0.25f + 0.5f * sine) * share / x);
}

/* The optical depth from a point to infinity, the way that climbs. */
INLINE float column(const bool is_huestis, const fog_layer layer, const float radius,
                    const float from_centre, const float along) {
    const float exponent = fmaxf(layer.falloff * (radius + layer.base - from_centre), -80.0f);
    return layer.density / layer.falloff * expf(exponent) *
           chapman(is_huestis, layer.falloff * from_centre,
                   fminf(fabsf(along) / from_centre, 1.0f));
}

/* A difference of two columns or, if the ray passes its lowest point, of three. */
INLINE float chapman_depth(const bool is_huestis, const fog_layer layer, const float radius,
                           const float height, const float slope, const float ray_length) {
    const float origin = radius + height, first = origin * slope;
    const float last = first + fminf(ray_length, 1e9f);
    const float lowest2 = (origin - first) * (origin + first);
    const float lowest = fmaxf(sqrtf(lowest2), radius);
    const float near = column(is_huestis, layer, radius, origin, first);
    const float far = column(is_huestis, layer, radius, sqrtf(lowest2 + last * last), last);
    const float level = layer.density / layer.falloff *
                        expf(fmaxf(layer.falloff * (radius + layer.base - lowest), -80.0f)) *
                        sqrtf(1.57079633f * layer.falloff * lowest) *
                        (is_huestis ? 1.0f + 0.375f / (layer.falloff * lowest) : 1.0f);
    const float dips = first < 0.0f ? (last > 0.0f ? 1.0f : 0.0f) : 0.0f;
    return dips * (2.0f * level - near - far) + (1.0f - dips) * fabsf(near - far);
}

#define DEFINE_PEER(name, depth, ...)                                                              \
    static void name(float *restrict out, const fog_layer layer, const float radius,               \
                     const float *height, const float *slope, const float *ray_length,             \
                     const size_t count) {                                                         \
        for (size_t i = 0; i < count; i++) {                                                       \
            out[i] = expf(-depth(__VA_ARGS__, radius, height[i], slope[i], ray_length[i]));        \
        }                                                                                          \
    }

DEFINE_PEER(march, marched_depth, layer)
DEFINE_PEER(schueler, chapman_depth, false, layer)
DEFINE_PEER(huestis, chapman_depth, true, layer)

const planet_peer_set PEERS = {march, schueler, huestis};
