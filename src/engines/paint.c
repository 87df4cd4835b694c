#include "engines/paint.h"

#include <fogmath/fogmath.h>
#include <math.h>

/* An engine has no infinite rays: its sky is a surface very far away. */
static const double sky_distance = 1e10;

static engine_ray ray_at(const fog_pass *pass, int32_t x, int32_t row, float stored) {
    const fog_ray ray = fog_pass_ray(pass, (size_t)x, (size_t)row, stored);
    return (engine_ray){engine_height_along(pass->up, ray.origin),
                        fmin(fmax(engine_height_along(pass->up, ray.direction), -1), 1),
                        fmin(ray.ray_length, sky_distance),
                        fmin(ray.view_depth, sky_distance),
                        pass->camera.depth.near_plane,
                        pass->camera.depth.far_plane};
}

/* In sRGB it is the surface's and the fog's own colours that are encoded, and then mixed. */
static float blend(fog_blend_space space, float surface, float transmittance, float in_scatter) {
    if (isnan(transmittance) || transmittance == 0) {
        return in_scatter;
    }
    if (space == FOG_BLEND_SPACE_LINEAR || transmittance == 1) {
        return transmittance * surface + in_scatter;
    }
    const float opacity = 1 - transmittance;
    return fog_srgb_decode(transmittance * fog_srgb_encode(surface) +
                           opacity * fog_srgb_encode(in_scatter / opacity));
}

static void paint_pixel(engine_painter *painter, int32_t x, int32_t row) {
    const fog_pass *pass = &painter->pass;
    const engine_model *engine = painter->setup.engine;
    const engine_settings *settings = &painter->setup.settings;
    const float stored = *image_pixel(&painter->frame->depth, x, row);
    const bool is_sky = fog_camera_is_sky(&pass->camera, ((float)x + 0.5F) / (float)pass->width,
                                          ((float)row + 0.5F) / (float)pass->height, stored);
    if (is_sky && pass->sky == FOG_SKY_CLEAR) {
        return;
    }
    const engine_ray ray = ray_at(pass, x, row, stored);
    const bool by_rule = is_sky && painter->follows_sky_rule && engine->sky_transmittance != NULL;
    const float transmittance =
        (by_rule ? engine->sky_transmittance : engine->transmittance)(settings, &ray);
    const fog_segment fog = engine_segment(engine, settings, &ray, transmittance);
    float *pixel = image_pixel(&painter->frame->color, x, row);
    pixel[0] = blend(pass->blend_space, pixel[0], fog.transmittance.r, fog.in_scatter.r);
    pixel[1] = blend(pass->blend_space, pixel[1], fog.transmittance.g, fog.in_scatter.g);
    pixel[2] = blend(pass->blend_space, pixel[2], fog.transmittance.b, fog.in_scatter.b);
    if (isnan(transmittance)) {
        painter->nan_count++;
    }
}

void engine_paint_rows(void *painter, int32_t first_row, int32_t row_count) {
    const int32_t width = ((const engine_painter *)painter)->frame->color.width;
    for (int32_t row = first_row; row < first_row + row_count; row++) {
        for (int32_t x = 0; x < width; x++) {
            paint_pixel(painter, x, row);
        }
    }
}
