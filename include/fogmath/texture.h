/* Filtering a 3D density texture. */
#ifndef FOGMATH_TEXTURE_H
#define FOGMATH_TEXTURE_H

#include "impl/lanes/support.h"

FOG_IMPL_BEGIN

#include "impl/trace/texture.h"

/* A texture's value at coordinates that run from 0 to 1 across it.
 *
 * Texel i of n is centred on (i + 1/2) / n, as on a GPU. Trilinear, and clamped to the edge.
 * 1 if the texture has no values. */
static inline float fog_texture_sample(const fog_texture texture, const fog_vec3 uvw) {
    return (float)fog_impl_texture_sample(texture, fog_impl_widen_vector(uvw), false);
}

FOG_IMPL_END

#endif
