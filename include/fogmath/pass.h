/* The description of a fog post pass. fog_batch_pass, in batch.h, runs it. */
#ifndef FOGMATH_PASS_H
#define FOGMATH_PASS_H

#include "impl/lanes/support.h"

FOG_IMPL_BEGIN

#include "camera.h"
#include "impl/scalar/pass.h"
#include "law.h"
#include "layer.h"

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
    pass->planet_radius = (float)fog_impl_infinity();
}

/* NULL if the pass can run, or else a constant string that says what is wrong with it. */
static inline const char *fog_pass_validate(const fog_pass *pass) {
    return fog_impl_pass_validate(pass);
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
    return fog_impl_is_finite((double)pass->planet_radius)
               ? fog_impl_planet_pass_transmittance(pass, column, row, ray.ray_length)
               : fog_impl_flat_pass_transmittance(pass, column, row, &ray);
}

FOG_IMPL_END

#endif
