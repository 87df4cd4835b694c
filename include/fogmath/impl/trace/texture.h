/* Trilinear filtering. */
#ifndef FOGMATH_TRACE_TEXTURE_H
#define FOGMATH_TRACE_TEXTURE_H

#include "space.h"

/* The two texels on either side of a coordinate, along one axis, and the weight of the second. */
typedef struct {
    size_t low, high;
    double weight;
} fog_impl_texel_pair;

FOG_IMPL_INLINE fog_impl_texel_pair fog_impl_texels_at(const double coordinate,
                                                       const uint32_t count, const bool repeats) {
    const double endless = coordinate * count - 0.5;
    const double place = repeats
                             ? fog_impl_clamp(endless - count * floor(endless / count), 0.0, count)
                             : fog_impl_clamp(endless, 0.0, count - 1.0);
    const uint32_t low = (uint32_t)fog_impl_least(place, count - 1.0);
    const fog_impl_texel_pair pair = {low,
                                      low + 1 < count ? low + 1
                                      : repeats       ? 0
                                                      : low,
                                      place - low};
    return pair;
}

FOG_IMPL_INLINE bool fog_impl_has_texture(const fog_texture texture) {
    return texture.values != NULL && texture.width > 0 && texture.height > 0 && texture.depth > 0;
}

static inline double fog_impl_texture_sample(const fog_texture texture, const fog_impl_vector uvw,
                                             const bool repeats) {
    if (!fog_impl_has_texture(texture)) {
        return 1.0;
    }
    const fog_impl_texel_pair x = fog_impl_texels_at(uvw.x, texture.width, repeats);
    const fog_impl_texel_pair y = fog_impl_texels_at(uvw.y, texture.height, repeats);
    const fog_impl_texel_pair z = fog_impl_texels_at(uvw.z, texture.depth, repeats);
    double rows[4];
    for (size_t i = 0; i < 4; i++) {
        const size_t row =
            (i < 2 ? z.low : z.high) * texture.height + (i % 2 == 0 ? y.low : y.high);
        const float *const values = texture.values + row * texture.width;
        rows[i] = fog_impl_wide_mix((double)values[x.low], (double)values[x.high], x.weight);
    }
    return fog_impl_wide_mix(fog_impl_wide_mix(rows[0], rows[1], y.weight),
                             fog_impl_wide_mix(rows[2], rows[3], y.weight), z.weight);
}

#endif
