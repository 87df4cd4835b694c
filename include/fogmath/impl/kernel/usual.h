/* The inputs for which float arithmetic is enough. They take in the domains of docs/accuracy.md.
 * Vectors leave the rest to scalar code, whose doubles neither overflow nor underflow on a float.
 */
#ifndef FOGMATH_KERNEL_USUAL_H
#define FOGMATH_KERNEL_USUAL_H

#include "../dispatch/settings.h"

static inline bool fog_impl_is_usual(const float x, const float most) {
    return x == 0.0f || (fabsf(x) >= 1e-12f && fabsf(x) <= most);
}

static inline bool fog_impl_is_usual_layer(const fog_layer layer) {
    return fog_impl_is_usual(layer.density, 1e6f) && fog_impl_is_usual(layer.falloff, 1e3f) &&
           fabsf(layer.base) <= 1e11f;
}

static inline bool fog_impl_is_usual_fade(const fog_fade fade) {
    const bool has_end = fade.law == FOG_LAW_LINEAR || fade.law == FOG_LAW_SMOOTHSTEP;
    return fog_impl_is_usual(fade.start, 1e15f) &&
           fog_impl_is_usual(has_end ? fade.end : fade.density, 1e15f);
}

static inline bool fog_impl_is_usual_range(const fog_depth_range range) {
    const bool is_orthographic = range.encoding == FOG_DEPTH_ENCODING_ORTHOGRAPHIC ||
                                 range.encoding == FOG_DEPTH_ENCODING_ORTHOGRAPHIC_REVERSED;
    const bool is_endless = range.far_plane > FLT_MAX && !fog_impl_needs_finite_far(range.encoding);
    return fog_impl_is_usual(range.near_plane, 1e15f) &&
           (is_endless || fog_impl_is_usual(range.far_plane, 1e15f)) &&
           (range.near_plane > 0.0f || is_orthographic ||
            (range.near_plane == 0.0f && !fog_impl_needs_positive_near(range.encoding)));
}

#define FOG_IMPL_STEEPEST 16.0
#define FOG_IMPL_SHORTEST 9e-6
#define FOG_IMPL_LONGEST 2e9

/* The heights from `low` to `high`. */
typedef struct {
    float low, high;
} fog_impl_band;

/* A ray is unusual if it
 *
 *   - starts outside `any`, or has a slope beyond FOG_IMPL_STEEPEST;
 *   - is shorter than FOG_IMPL_SHORTEST, and starts in the dense fog outside `sparse`; or
 *   - is finite yet longer than FOG_IMPL_LONGEST, with a slope under `level`. */
typedef struct {
    fog_impl_band any, sparse;
    float level;
} fog_impl_usual_rays;

static inline fog_impl_usual_rays fog_impl_make_usual_rays(const fog_layer layer) {
    if (!fog_impl_is_usual_layer(layer)) {
        const fog_impl_usual_rays none = {{FLT_MAX, -FLT_MAX}, {FLT_MAX, -FLT_MAX}, 0.0f};
        return none;
    }
    const float scale = layer.falloff != 0.0f ? 1.0f / fabsf(layer.falloff) : 0.0f;
    const float range = scale > 0.0f && scale < 1e6f ? 1.02e5f * scale : 1e11f;
    const float depth = 10.0f * scale < range ? 10.0f * scale : range;
    const fog_impl_usual_rays usual = {{layer.base - range, layer.base + range},
                                       {layer.base - (layer.falloff > 0.0f ? depth : range),
                                        layer.base + (layer.falloff < 0.0f ? depth : range)},
                                       9e-11f * scale};
    return usual;
}

#endif
