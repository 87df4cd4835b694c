/* The plain data that the library's functions share. No arithmetic lives here. */
#ifndef FOGMATH_TYPES_H
#define FOGMATH_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define FOG_VERSION_MAJOR 1
#define FOG_VERSION_MINOR 1
#define FOG_VERSION_PATCH 0
#define FOG_VERSION_STRING "1.1.0"

typedef struct {
    float x, y, z;
} fog_vec3;

/* A colour in linear light, or any quantity that differs by colour channel. */
typedef struct {
    float r, g, b;
} fog_rgb;

/* How a layer's extinction varies with height. With x = falloff * (base - height), it is the
 * layer's density times the factor below. An unknown value gives no fog. */
typedef int32_t fog_profile;
enum {
    FOG_PROFILE_EXPONENTIAL, /* exp(x): falloff 0 is uniform fog; negative thickens upward */
    FOG_PROFILE_CAPPED,      /* min(1, exp(x)): constant below the base */
    FOG_PROFILE_RAMP         /* clamp(x, 0, 1): clear above the base, full 1/falloff below it */
};

/* A layer of height fog. `density` and `falloff` are in 1/length, and `base` is a height. */
typedef struct {
    float density, falloff, base;
    fog_profile profile;
} fog_layer;

typedef struct {
    double density, falloff, base;
    fog_profile profile;
} fog_layer_d;

/* How transmittance falls with distance alone. With d = max(distance - start, 0) and
 * t = clamp(d / (end - start), 0, 1), it is the value below. An unknown value gives no fog. */
typedef int32_t fog_law;
enum {
    FOG_LAW_EXP,       /* exp(-density * d) */
    FOG_LAW_EXP2,      /* exp(-(density * d)^2): squared, not base 2 */
    FOG_LAW_LINEAR,    /* 1 - t */
    FOG_LAW_SMOOTHSTEP /* 1 - t^2 (3 - 2t) */
};

/* Distance fog: a law and its settings. The exponential laws ignore `end`, and the other two ignore
 * `density`. Opacity stops at `max_opacity`, so 1 is the usual value and 0 gives no fog. */
typedef struct {
    float density, start, end, max_opacity;
    fog_law law;
} fog_fade;

typedef struct {
    double density, start, end, max_opacity;
    fog_law law;
} fog_fade_d;

/* What a depth image holds, for view depth z and planes n and f. An unknown value reads as linear.
 */
typedef int32_t fog_depth_encoding;
enum {
    FOG_DEPTH_ENCODING_LINEAR,                /* z itself */
    FOG_DEPTH_ENCODING_RADIAL,                /* the distance along the pixel's ray */
    FOG_DEPTH_ENCODING_STANDARD,              /* perspective, 0 at n and 1 at f */
    FOG_DEPTH_ENCODING_REVERSED,              /* perspective, 1 at n and 0 at f */
    FOG_DEPTH_ENCODING_NDC,                   /* perspective, -1 at n and 1 at f */
    FOG_DEPTH_ENCODING_ORTHOGRAPHIC,          /* (z - n) / (f - n) */
    FOG_DEPTH_ENCODING_ORTHOGRAPHIC_REVERSED, /* (f - z) / (f - n) */
    FOG_DEPTH_ENCODING_LOG,                   /* log(1 + z) / log(1 + f) */
    FOG_DEPTH_ENCODING_LOG_RATIO,             /* log(z / n) / log(f / n) */
    FOG_DEPTH_ENCODING_LOG_OFFSET             /* log(1 + z - n) / log(1 + f - n) */
};

/* A depth encoding and its planes. `far_plane` may be infinite for the first five encodings. */
typedef struct {
    float near_plane, far_plane;
    fog_depth_encoding encoding;
} fog_depth_range;

typedef struct {
    double near_plane, far_plane;
    fog_depth_encoding encoding;
} fog_depth_range_d;

/* A ray from the camera to a surface. `direction` has unit length, and `view_depth` is the part of
 * `ray_length` that lies along the view axis. Both lengths may be infinite. */
typedef struct {
    fog_vec3 origin, direction;
    float ray_length, view_depth;
} fog_ray;

/* Which length of a ray the fog sees. An unknown value reads as radial. */
typedef int32_t fog_distance;
enum {
    FOG_DISTANCE_RADIAL,    /* the true length */
    FOG_DISTANCE_PLANAR,    /* view depth */
    FOG_DISTANCE_HORIZONTAL /* the part at right angles to the up axis */
};

/* What the fog along a stretch of a ray does to the light behind it:
 *
 *     seen = transmittance * behind + in_scatter */
typedef struct {
    fog_rgb transmittance, in_scatter;
} fog_segment;

/* How a surface will be drawn over what lies behind it. An unknown value reads as opaque. */
typedef int32_t fog_surface;
enum {
    FOG_SURFACE_OPAQUE,        /* takes all of the in-scattered light */
    FOG_SURFACE_ALPHA,         /* the same: the blend that follows scales it by alpha */
    FOG_SURFACE_PREMULTIPLIED, /* takes alpha times the in-scattered light */
    FOG_SURFACE_ADDITIVE       /* takes none: what lies behind already has it */
};

/* Where a photon next meets the fog. If it does, `pdf` is the probability per unit length of
 * `distance`, which is short of the ray's length: extinction times transmittance. If it has
 * `escaped`, `distance` is the ray's length and `pdf` the probability of getting that far, which
 * equals `transmittance`. */
typedef struct {
    float distance, pdf, transmittance;
    bool escaped;
} fog_distance_sample;

typedef struct {
    double distance, pdf, transmittance;
    bool escaped;
} fog_distance_sample_d;

#endif
