/* What people use instead of fogmath. peers.c is compiled once for each vector width, and once as
 * scalar code. Where a job has a fog_backend function, the peer has the same signature. */
#ifndef FOGMATH_BENCH_PEERS_H
#define FOGMATH_BENCH_PEERS_H

#include "march.h"

/* A frame with standard depth. Colour is interleaved RGBA, or three planes one after another. */
typedef struct {
    int32_t width, height;
    bool is_planar;
    const float *color, *depth;
    float *out;
    fog_vec3 corner, per_column, per_row; /* a pixel's ray, for each unit of view depth */
    float eye_height, near_plane, far_plane;
    fog_layer layer;
    fog_rgb fog_color;
} peer_frame;

typedef void ray_function(float *out, fog_layer layer, const float *height, const float *slope,
                          const float *ray_length, size_t count);
typedef void map_function(float *out, const float *in, size_t count);
typedef void depth_function(float *out, fog_depth_range range, const float *stored, size_t count);
typedef void radial_function(float *out, const float *view_depth, const float *tan_x,
                             const float *tan_y, size_t count);
typedef void srgb8_function(uint8_t *out, const float *linear_value, size_t count);

typedef struct {
    const char *backend; /* the name of fogmath's back end of the same width */
    bool has_libmvec;
    ray_function *textbook_rays;
    ray_function *sleef_rays; /* NULL without SLEEF */
    void (*textbook_frame)(const peer_frame *frame);
    march_function *march;
    map_function *powf_encode, *powf_decode;
    srgb8_function *stb_encode;
    depth_function *plain_view_depth;
    radial_function *plain_radial_distance;

    /* The machine's limit: loops that read and write the same bytes, and do next to nothing else.
     */
    ray_function *stream_rays;
    void (*stream_frame)(const peer_frame *frame);
    map_function *stream_floats;
    srgb8_function *stream_bytes;
    radial_function *stream_three;
} peer_set;

extern const peer_set peers_portable, peers_avx2, peers_avx512, peers_neon;

#endif
