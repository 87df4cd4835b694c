/* The description of a fog post pass. fog_batch_pass, in batch.h, runs it. */
#ifndef FOGMATH_PASS_H
#define FOGMATH_PASS_H

#include "camera.h"
#include "law.h"
#include "layer.h"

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

/* An image with no padding, whose pixels have 1 (depth), 3 (RGB) or 4 (RGBA) channels. The pass
 * writes to its output alone, so an input may point to constant data. */
static inline fog_image fog_image_interleaved(const void *pixels, const fog_format format,
                                              const size_t channel_count, const size_t width) {
    const size_t size = format == FOG_FORMAT_SRGB8 ? 1 : sizeof(float);
    unsigned char *first;
    memcpy(&first, &pixels, sizeof first);
    fog_image image;
    for (size_t c = 0; c < 4; c++) {
        image.channels[c] = c < channel_count && first != NULL ? first + c * size : NULL;
    }
    image.pixel_stride = (ptrdiff_t)(channel_count * size);
    image.row_stride = (ptrdiff_t)(channel_count * size * width);
    image.format = format;
    return image;
}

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
    bool dither; /* for FOG_FORMAT_SRGB8 output, with fog_dither_noise(column, row) */
} fog_pass;

/* No images and no fog, and the first value of each choice. The fog is white. The camera is at the
 * origin, faces -Z with Y up, sees 90 degrees each way, and has linear depth. */
static inline void fog_pass_defaults(fog_pass *pass) {
    const fog_vec3 eye = {0.0f, 0.0f, 0.0f};
    const fog_vec3 target = {0.0f, 0.0f, -1.0f};
    const fog_vec3 up = {0.0f, 1.0f, 0.0f};
    const fog_rgb white = {1.0f, 1.0f, 1.0f};
    const fog_depth_range depth = {0.0f, (float)fog_impl_infinity(), FOG_DEPTH_ENCODING_LINEAR};
    memset(pass, 0, sizeof *pass);
    fog_camera_look_at(&pass->camera, eye, target, up, 1.57079633f, 1.0f, depth,
                       FOG_ORIGIN_TOP_LEFT);
    pass->up = up;
    pass->fade = fog_fade_exp(0.0f);
    pass->color = white;
}

static inline bool fog_impl_is_color_image(const fog_image *image) {
    return image->channels[0] != NULL && image->channels[1] != NULL && image->channels[2] != NULL &&
           (image->format == FOG_FORMAT_FLOAT || image->format == FOG_FORMAT_SRGB8);
}

/* NULL if the pass can run, or else a constant string that says what is wrong with it. */
static inline const char *fog_pass_validate(const fog_pass *pass) {
    const fog_vec3 color = {pass->color.r, pass->color.g, pass->color.b};
    if (!fog_impl_is_color_image(&pass->input)) {
        return "the input needs three channels and a known format";
    }
    if (!fog_impl_is_color_image(&pass->output)) {
        return "the output needs three channels and a known format";
    }
    if (pass->depth.channels[0] == NULL || pass->depth.format != FOG_FORMAT_FLOAT) {
        return "depth needs one channel of floats";
    }
    if (!fog_impl_is_finite_vector(pass->up) ||
        fog_impl_norm(fog_impl_widen_vector(pass->up)) == 0.0) {
        return "up must be finite and not zero";
    }
    if (!fog_impl_is_finite_vector(color)) {
        return "the fog's colour must be finite";
    }
    if (pass->distance < FOG_DISTANCE_RADIAL || pass->distance > FOG_DISTANCE_HORIZONTAL) {
        return "the measure of distance is unknown";
    }
    if (pass->sky < FOG_SKY_FOG || pass->sky > FOG_SKY_FAR) {
        return "the sky's treatment is unknown";
    }
    if (pass->blend_space != FOG_BLEND_SPACE_LINEAR && pass->blend_space != FOG_BLEND_SPACE_SRGB) {
        return "the blend space is unknown";
    }
    if (pass->layers == NULL && pass->layer_count > 0) {
        return "layers is NULL, but layer_count is not 0";
    }
    const char *problem = fog_fade_validate(pass->fade);
    for (size_t i = 0; problem == NULL && i < pass->layer_count; i++) {
        problem = fog_layer_validate(pass->layers[i]);
    }
    return problem;
}

/* The -1..1 coordinate of a pixel's centre. */
static inline double fog_impl_pixel_centre(const size_t index, const size_t count) {
    return count > 0 ? (2.0 * (double)index + 1.0 - (double)count) / (double)count : 0.0;
}

/* Fills in a pixel's ray, and returns whether the pass fogs it. */
static inline bool fog_impl_pass_ray(fog_ray *ray, const fog_pass *pass, const size_t column,
                                     const size_t row, const float stored) {
    const bool is_surface =
        fog_impl_trace_pixel(ray, &pass->camera, fog_impl_pixel_centre(column, pass->width),
                             fog_impl_pixel_centre(row, pass->height), stored);
    if (is_surface || pass->sky == FOG_SKY_FAR) {
        ray->ray_length = fog_ray_distance(*ray, pass->distance, pass->up);
        return true;
    }
    ray->ray_length = pass->sky == FOG_SKY_CLEAR ? 0.0f : (float)fog_impl_infinity();
    ray->view_depth = ray->ray_length;
    return pass->sky != FOG_SKY_CLEAR;
}

/* The ray that the pass fogs at a pixel whose depth image holds `stored`. Its ray_length is the
 * pass's measure of distance: infinite for fogged sky, and 0 for clear sky. */
static inline fog_ray fog_pass_ray(const fog_pass *pass, const size_t column, const size_t row,
                                   const float stored) {
    fog_ray ray;
    fog_impl_pass_ray(&ray, pass, column, row, stored);
    return ray;
}

/* The transmittance that the pass gives that pixel. */
static inline float fog_pass_transmittance(const fog_pass *pass, const size_t column,
                                           const size_t row, const float stored) {
    fog_ray ray;
    if (!fog_impl_pass_ray(&ray, pass, column, row, stored)) {
        return 1.0f;
    }
    const fog_impl_vector up = fog_impl_unit(fog_impl_widen_vector(pass->up));
    const float height = fog_impl_finite_float(fog_impl_dot(fog_impl_widen_vector(ray.origin), up));
    const double slope = fog_impl_dot(fog_impl_widen_vector(ray.direction), up);
    return fog_combined_transmittance(pass->fade, pass->layers, pass->layer_count, height,
                                      (float)slope, ray.ray_length);
}

#endif
