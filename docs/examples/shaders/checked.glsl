// fogmath.glsl as `fogmath check --glsl` calls it. For another profile, define PROFILE.
#include "fogmath.glsl"

#ifndef PROFILE
#define PROFILE FOG_PROFILE_EXPONENTIAL
#endif

float transmittance(fog_probe p) {
    fog_layer layer = fog_layer(p.density, p.falloff, p.base, PROFILE);
    return fog_layers_transmittance(layer, p.eye.y, p.direction.y, p.start, p.ray_length);
}
