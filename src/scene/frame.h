/* A rendered frame: colour, with a depth for each of its pixels. */
#ifndef FOGMATH_SCENE_FRAME_H
#define FOGMATH_SCENE_FRAME_H

#include "image/image.h"
#include "scene/scene_pass.h"

/* All but `color_path` may be NULL. With no `depth_path`, depth comes from the colour's file. */
typedef struct {
    const char *color_path, *color_layer;
    const char *depth_path, *depth_channel;
    const char *alpha; /* one of IMAGE_ALPHAS, in place of what the format and the pixels say */
} frame_source;

/* `depth` has the size of `color`, is scaled by --depth-scale, and is NaN where its file has none.
 */
typedef struct {
    io_image color, depth;
    frame_source source;
    bool depth_is_as_stored, alpha_is_given;
    image_alpha stored_alpha; /* once frame_straighten has settled it */
} io_frame;

/* Call frame_free whether or not it succeeds. */
bool frame_read(frame_source source, const io_scene *scene, io_frame *frame, io_error *error);
void frame_free(io_frame *frame);

/* A pass over the frame, in place, with the scene's camera and look but no fog. The camera's image
 * is the display window, and the pass covers the pixels that the frame has. */
bool frame_get_pass(const io_frame *frame, const io_scene *scene, fog_pass *pass, io_error *error);

/* Settles what alpha means, and takes it out of the colour, so that each pixel is a surface's own
 * colour and can be fogged as opaque. `camera` is that of frame_get_pass. */
void frame_straighten(io_frame *frame, const fog_camera *camera);

/* Writes a straightened frame's colour, with alpha as the format has it, and with all else that the
 * input held and the format can. What it cannot hold gets a warning. */
bool frame_write(io_frame *frame, const char *path, image_encoding encoding, io_error *error);

/* Whether the depth looks unfit for the pass, and if so why, in `doubt`. */
bool frame_doubts_depth(const io_frame *frame, const io_scene *scene, const fog_pass *pass,
                        io_error *doubt);

#endif
