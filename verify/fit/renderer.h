/* A renderer with a switch for each fault, for rays and for frames of a floor with a few balls. It
 * shares no code with the checker's hypotheses. */
#ifndef FOGMATH_VERIFY_FIT_RENDERER_H
#define FOGMATH_VERIFY_FIT_RENDERER_H

#include "fit/mistaken_fog.h"
#include "image/image.h"

typedef enum {
    FAULT_SCALE,
    FAULT_BASE_2,
    FAULT_POWER,
    FAULT_BASE,
    FAULT_CAMERA_HEIGHT,
    FAULT_PLANAR,
    FAULT_CYLINDER,
    FAULT_VERTEX,
    FAULT_OTHER_LAW,
    FAULT_OPACITY,
    FAULT_ENDPOINT,
    FAULT_FLIP,
    FAULT_NOT_UNIT,
    FAULT_CLAMPED_QUOTIENT,
    FAULT_FALLOFF,
    FAULT_START,
    FAULT_CEILING,
    FAULT_CUT,
    FAULTS_OF_RAYS,
    FAULT_COLOR = FAULTS_OF_RAYS,
    FAULT_ENCODED_BLEND,
    FAULT_REINHARD,
    FAULT_OPENGL_DEPTH,
    FAULT_PLANES,
    FAULT_DEPTH_BITS,
    FAULT_LENS,
    FAULT_FRUSTUM,
    FAULT_CLEAR_SKY,
    FAULTS
} fault;

typedef struct {
    double amounts[FAULTS]; /* 0 for a fault that it does not make */
    fog_law law;
    fog_input fog; /* a frame's settings, and its camera's height */
    double color[3], pitch;
    int32_t samples; /* in a pixel: 1, or 4 for MSAA, where the depth is the first sample's */
    bool fogs_after_resolve, stores_ray_lengths;
    uint64_t seed; /* of the balls */
} renderer;

enum { RENDER_WIDTH = 80, RENDER_HEIGHT = 45 };

/* The camera is 60 degrees high, looks along -Z and `pitch` up, and has planes at 0.1 and 1000. */
#define RENDER_LENS "--fovy 60 --near 0.1 --far 1000 "

renderer renderer_plain(void);

float renderer_transmittance(const renderer *r, fog_input in);

/* Depth is a standard buffer, or the rays' lengths. */
typedef struct {
    io_image clear, fogged, depth;
} rendering;
rendering renderer_draw(const renderer *r);
void rendering_free(rendering *frames);

/* Saves clear.SUFFIX, fogged.SUFFIX and depth.pfm, frees the frames, and returns the flags that
 * name those files and the camera's place. They last until the next call. */
const char *rendering_save(const renderer *r, rendering frames, const char *suffix);

#endif
