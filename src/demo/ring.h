/* A ring of eighteen pillars, seen from its centre and fogged by the post pass in three ways. */
#ifndef FOGMATH_DEMO_RING_H
#define FOGMATH_DEMO_RING_H

#include "image/image.h"

#include <fogmath/pass_types.h>

enum { RING_PILLARS = 18, RING_WAYS = 3 };

typedef struct {
    const char *title;
    fog_distance distance;
    fog_layer layer;
} ring_way;

extern const ring_way ring_ways[RING_WAYS];

/* Colour and view depth with no fog. The camera is 2 above the floor, faces -Z, and sees 75 degrees
 * from top to bottom. */
typedef struct {
    io_image color, depth;
} ring_frame;

ring_frame ring_render(int32_t width, int32_t height);
void ring_free(ring_frame *frame);

io_image ring_fog(const ring_frame *clear, const ring_way *way, fog_rgb fog_color);

/* The error in transmittance against the exact integral, and the opacity at each pillar in view,
 * whose place is a share of the frame's width. */
typedef struct {
    double worst, mean;
    size_t pillar_count;
    double places[RING_PILLARS], opacities[RING_PILLARS];
} ring_measures;

ring_measures ring_measure(const ring_frame *clear, const ring_way *way);

#endif
