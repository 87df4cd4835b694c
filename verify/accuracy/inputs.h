/* How the calls' inputs are laid out, beyond the ray's own in rays.h. */
#ifndef FOGMATH_VERIFY_ACCURACY_INPUTS_H
#define FOGMATH_VERIFY_ACCURACY_INPUTS_H

#include "accuracy/rays.h"

#include <fogmath/types.h>

enum { FADE_DENSITY, FADE_START, FADE_END, FADE_MAX_OPACITY, FADE_LAW, FADE_WIDTH };
#define FADE_INPUTS "fade_density start end max_opacity #law"

enum { DEPTH_NEAR, DEPTH_FAR, DEPTH_ENCODING, DEPTH_VALUE, DEPTH_WIDTH };
#define DEPTH_INPUTS "near_plane far_plane #encoding"

/* A ray through two layers. Then comes a start and perhaps a random number, or else a whole fade.
 * For an inverse, the optical depth takes the place of the ray's length. */
enum {
    PAIR_SECOND = RAY_WIDTH,
    PAIR_START = PAIR_SECOND + 4,
    PAIR_UNIFORM,
    PAIR_FADE = PAIR_START
};
#define PAIR_SECOND_INPUTS " density2 falloff2 base2 #profile2"

/* A camera at (0, eye_height, 0) with Y up, and a pixel. */
enum {
    VIEW_HEIGHT = DEPTH_WIDTH,
    VIEW_TARGET,
    VIEW_FOVY = VIEW_TARGET + 3,
    VIEW_ORIGIN,
    VIEW_U,
    VIEW_V,
    VIEW_WIDTH
};
#define VIEW_INPUTS DEPTH_INPUTS " stored eye_height target_x target_y target_z fovy #origin"

/* A projection: its x and y rows' scales and shifts, its depth row, and w = handedness * z. A
 * handedness of 0 is an orthographic one, with w = 1 and no shifts. */
enum {
    MATRIX_SCALE,
    MATRIX_SHIFT = 2,
    MATRIX_DEPTH = 4,
    MATRIX_HANDEDNESS = 8,
    MATRIX_CLIP,
    MATRIX_U,
    MATRIX_V,
    MATRIX_STORED
};

/* One channel of one pixel of a small frame. The column and row take the places of u and v. */
enum {
    FRAME_LAYER = VIEW_WIDTH,
    FRAME_FADE = FRAME_LAYER + 4,
    FRAME_DISTANCE = FRAME_FADE + FADE_WIDTH,
    FRAME_SKY,
    FRAME_SURFACE_COLOR,
    FRAME_FOG_COLOR,
    FRAME_OPTIONS,
    FRAME_LENS,
    FRAME_SCALE,
    FRAME_SHEAR,
    FRAME_COSINE,
    FRAME_SINE,
    FRAME_SHIFT_Y,
    FRAME_SHIFT_Z
};

/* A camera from matrices takes the place of the view's. Its projection's first two rows are
 * (scale, 0) and (shear, scale). Its view matrix pitches by the cosine and sine, and then shifts.
 */
enum { FRAME_LOOK_AT, FRAME_PERSPECTIVE, FRAME_ORTHOGRAPHIC };
enum { FRAME_COLUMNS = 37, FRAME_ROWS = 7 };
#define FRAME_ASPECT 1.75F

/* FRAME_OPTIONS holds a sum of these, and the channel, 0 to 2. */
enum {
    FRAME_CHANNEL_BITS = 3,
    FRAME_SRGB8_IN = 1 << 2,
    FRAME_SRGB8_OUT = 1 << 3,
    FRAME_DITHER = 1 << 4,
    FRAME_SRGB_BLEND = 1 << 5,
    FRAME_SPLIT_LAYER = 1 << 6, /* as two layers of half the density */
    FRAME_ALPHA_IN = 1 << 7,
    FRAME_ALPHA_OUT = 1 << 8,
    FRAME_PLANAR_IN = 1 << 9,
    FRAME_PLANAR_OUT = 1 << 10,
    FRAME_BGR = 1 << 11,
    FRAME_UNALIGNED = 1 << 12, /* an odd address, and a byte after each pixel */
    FRAME_BOTTOM_UP = 1 << 13, /* negative row strides */
    FRAME_IN_PLACE = 1 << 14,  /* if the formats agree */
    FRAME_OPTION_COUNT = 1 << 15
};

/* The array forms, for the call that checks how they walk their arrays. */
typedef enum {
    ARRAY_TRANSMITTANCE,
    ARRAY_OPACITY,
    ARRAY_OPTICAL_DEPTH,
    ARRAY_RAY_TRANSMITTANCE,
    ARRAY_FADE_TRANSMITTANCE,
    ARRAY_FADE_OPACITY,
    ARRAY_VIEW_DEPTH,
    ARRAY_STORED_DEPTH,
    ARRAY_RADIAL_DISTANCE,
    ARRAY_SRGB_ENCODE,
    ARRAY_SRGB_DECODE,
    ARRAY_SRGB8_DECODE,
    ARRAY_SRGB8_ENCODE,
    ARRAY_SRGB8_ENCODE_DITHERED,
    ARRAY_FUNCTIONS
} array_function;

static inline fog_layer_d input_layer_d(const double *in) {
    return (fog_layer_d){in[RAY_DENSITY], in[RAY_FALLOFF], in[RAY_BASE],
                         (fog_profile)in[RAY_PROFILE]};
}

static inline fog_layer input_layer(const double *in) {
    return (fog_layer){(float)in[RAY_DENSITY], (float)in[RAY_FALLOFF], (float)in[RAY_BASE],
                       (fog_profile)in[RAY_PROFILE]};
}

static inline fog_fade_d input_fade_d(const double *in) {
    return (fog_fade_d){in[FADE_DENSITY], in[FADE_START], in[FADE_END], in[FADE_MAX_OPACITY],
                        (fog_law)in[FADE_LAW]};
}

static inline fog_fade input_fade(const double *in) {
    return (fog_fade){(float)in[FADE_DENSITY], (float)in[FADE_START], (float)in[FADE_END],
                      (float)in[FADE_MAX_OPACITY], (fog_law)in[FADE_LAW]};
}

static inline fog_depth_range_d input_range_d(const double *in) {
    return (fog_depth_range_d){in[DEPTH_NEAR], in[DEPTH_FAR],
                               (fog_depth_encoding)in[DEPTH_ENCODING]};
}

static inline fog_depth_range input_range(const double *in) {
    return (fog_depth_range){(float)in[DEPTH_NEAR], (float)in[DEPTH_FAR],
                             (fog_depth_encoding)in[DEPTH_ENCODING]};
}

static inline fog_vec3 input_vector(const double *in) {
    return (fog_vec3){(float)in[0], (float)in[1], (float)in[2]};
}

#endif
