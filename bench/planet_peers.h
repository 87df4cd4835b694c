/* What people use for fog on a planet, compiled for each vector width as peers.c is. */
#ifndef FOGMATH_BENCH_PLANET_PEERS_H
#define FOGMATH_BENCH_PLANET_PEERS_H

#include <fogmath/types.h>

typedef void planet_function(float *out, fog_layer layer, float radius, const float *height,
                             const float *slope, const float *ray_length, size_t count);

typedef struct {
    planet_function *march, *schueler, *huestis;
} planet_peer_set;

extern const planet_peer_set planet_peers_wide, planet_peers_avx2, planet_peers_avx512,
    planet_peers_neon;

#endif
