/* One pixel of fog, from apply and from eval. The frame is three pixels of 0.5, one above another,
 * at view depth 10, and the camera sees 90 degrees unless the scene says otherwise. */
#ifndef FOGMATH_VERIFY_SCENE_PIXEL_H
#define FOGMATH_VERIFY_SCENE_PIXEL_H

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    double at[3]; /* NaN if the command refused the scene */
} pixel;

/* JSON with ' for ". Free it with json_decref. */
json_t *pixel_scene(const char *text);

/* An image whose samples are first, first + step, ... in each pixel, times 1, 2 and 3 by channel if
 * `in_color`. */
void pixel_write_image(const char *name, int32_t width, int32_t height, float first, float step,
                       bool in_color);

pixel pixel_applied(const json_t *scene, const char *flags, int32_t row);
pixel pixel_evaluated(const json_t *scene, const char *flags);

#endif
