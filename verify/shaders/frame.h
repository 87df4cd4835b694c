/* Cameras and small frames for the shader tests, with what the C header makes of them. */
#ifndef FOGMATH_VERIFY_SHADERS_FRAME_H
#define FOGMATH_VERIFY_SHADERS_FRAME_H

#include "base/random.h"
#include "shaders/probe.h"

#include <fogmath/fogmath.h>

typedef struct {
    double near_plane, far_plane; /* the far plane of a perspective lens may be infinite */
    bool is_reversed, is_orthographic, is_left_handed;
    double skew; /* shifts the centre and tilts the near plane */
    fog_clip clip;
    fog_origin origin;
} frame_lens;

/* One camera, as a shader and as the C header hold it. */
typedef struct {
    probe_camera inverses;
    fog_camera camera;
} frame_camera;

/* The lens at a random place above the ground, facing about level, with y up. */
frame_camera frame_place_camera(frame_lens lens, check_random *random);

/* The frames of a test go through every profile with every rule for the sky, then uniform fog. */
enum { FRAME_WIDTH = 48, FRAME_HEIGHT = 31, FRAME_PIXELS = FRAME_WIDTH * FRAME_HEIGHT };
enum { FRAME_VARIANTS = 10 };

typedef struct {
    frame_camera view;
    fog_layer layer;
    float start;
    fog_sky sky;
    float fog_color[3]; /* sRGB */
    float color[FRAME_PIXELS][4], depth[FRAME_PIXELS];
    uint8_t expected[FRAME_PIXELS][4]; /* from fog_batch_pass */
} frame;

/* Noise in colour and in depth, from the near plane to the sky. Valid until the next call. */
const frame *frame_make(frame_lens lens, int32_t variant);

/* RGBA pixels with view depth in one channel. For odd channels that is view-space z with a sky of
 * 0, and for even ones the sky holds the far plane. Valid until the next call. */
const float *frame_normal_buffer(const frame *scene, int32_t channel);

/* Asserts that one channel is within one code of the C pass. */
void frame_assert_code(const frame *scene, size_t pixel, size_t channel, int32_t code);

#endif
