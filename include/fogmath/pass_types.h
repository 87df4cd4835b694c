/* The plain data of cameras, images and post passes. No arithmetic lives here. */
#ifndef FOGMATH_PASS_TYPES_H
#define FOGMATH_PASS_TYPES_H

#include "types.h"

/* Where row 0 of an image is. */
typedef int32_t fog_origin;
enum {
    FOG_ORIGIN_TOP_LEFT,   /* image files, Direct3D, Vulkan, Metal, WebGPU */
    FOG_ORIGIN_BOTTOM_LEFT /* OpenGL's glReadPixels and gl_FragCoord */
};

/* The clip space that a projection matrix maps to. */
typedef int32_t fog_clip;
enum {
    FOG_CLIP_OPENGL,   /* depth -1..1, Y up */
    FOG_CLIP_DIRECT3D, /* depth 0..1, Y up; also Metal, WebGPU, and OpenGL with glClipControl */
    FOG_CLIP_VULKAN    /* depth 0..1, Y down */
};

/* Parts of a camera's `impl`. */
typedef struct {
    double x, y, z;
} fog_impl_vector;

/* A 3x3 matrix as its columns. */
typedef struct {
    fog_impl_vector x, y, z;
} fog_impl_basis;

/* A camera. Make one with fog_camera_look_at or fog_camera_from_matrices. You may read `depth`;
 * `impl` may change in any release. */
typedef struct {
    fog_depth_range depth;
    struct {
        /* Each basis maps (2u - 1, 2v - 1, 1) to the pixel's value. `step` is how far its ray moves
         * for each unit of view depth. */
        fog_impl_basis origin, step;
        /* For projected depth, (stored - depth_zero - tilt) * depth_scale is the view depth of an
         * orthographic camera and its reciprocal for a perspective one. depth_zero is a float, and
         * the rest of that offset is in the tilt, which varies if a plane is oblique. */
        fog_impl_vector depth_tilt;
        double depth_zero, depth_scale;
        bool depth_is_projected, is_orthographic;
    } impl;
} fog_camera;

/* What happens to pixels where nothing was drawn (see fog_camera_is_sky). */
typedef int32_t fog_sky;
enum {
    FOG_SKY_FOG,   /* fogged along an infinite ray */
    FOG_SKY_CLEAR, /* left as they are */
    FOG_SKY_FAR    /* fogged as a surface on the far plane */
};

typedef int32_t fog_blend_space;
enum {
    FOG_BLEND_SPACE_LINEAR, /* physically right */
    FOG_BLEND_SPACE_SRGB    /* as some engines do; fogged pixels are clipped to [0, 1] */
};

/* What one channel of one pixel is. */
typedef int32_t fog_format;
enum {
    FOG_FORMAT_FLOAT, /* a float in linear light */
    FOG_FORMAT_SRGB8  /* a uint8_t: sRGB for colour, and linear for alpha */
};

/* Pixels in the caller's memory, interleaved or planar, at any alignment. Channel c of a pixel is
 * at the byte channels[c] + column * pixel_stride + row * row_stride. A stride may be negative. */
typedef struct {
    void *channels[4]; /* red, green, blue, and alpha or NULL; depth has only the first */
    ptrdiff_t pixel_stride, row_stride;
    fog_format format;
} fog_image;

/* Start from fog_pass_defaults, because a later release may add fields. */
typedef struct {
    size_t width, height;
    fog_image input, depth; /* depth is FOG_FORMAT_FLOAT, in the camera's encoding */
    fog_image output;       /* may be the input; its alpha, if any, is the input's, or else 1 */
    fog_camera camera;
    fog_vec3 up;             /* the axis that heights are measured along; any length */
    fog_fade fade;           /* its start and max_opacity apply to the layers too */
    const fog_layer *layers; /* may be NULL if there are none */
    size_t layer_count;
    fog_rgb color;
    fog_distance distance; /* a ray keeps its direction, and takes this measure as its length */
    fog_sky sky;
    fog_blend_space blend_space;
    bool dither;           /* for FOG_FORMAT_SRGB8 output, with fog_dither_noise(column, row) */
    fog_image color_image; /* the fog's colour at each pixel; with no channels, `color` serves */
    float planet_radius;   /* infinite for flat ground; the centre is this far below the origin */
} fog_pass;

#endif
