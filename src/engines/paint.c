#include "engines/paint.h"

#include "base/parallel.h"

#include <fogmath/fogmath.h>
#include <math.h>
#include <stdatomic.h>

float engine_sky_transmittance(const engine_setup *setup, const engine_ray *ray) {
    const engine_model *engine = setup->engine;
    if (engine_setup_traits(setup) & ENGINE_TRAIT_CLEAR_SKY) {
        return 1;
    }
    const bool by_rule = !setup->has_sky && engine->sky_transmittance != NULL;
    return (by_rule ? engine->sky_transmittance : engine->transmittance)(&setup->settings, ray);
}

static float raised(float value, float power) {
    return copysignf(powf(fabsf(value), power), value);
}

/* The surface's and the fog's own colours are encoded, raised to `power`, and then mixed. A power
 * of 0 stands for linear light. */
static float blend(float power, float surface, float transmittance, float in_scatter) {
    if (isnan(transmittance) || transmittance == 0) {
        return in_scatter;
    }
    if (power == 0 || transmittance == 1) {
        return transmittance * surface + in_scatter;
    }
    const float opacity = 1 - transmittance;
    const float mixed = transmittance * raised(fog_srgb_encode(surface), power) +
                        opacity * raised(fog_srgb_encode(in_scatter / opacity), power);
    return fog_srgb_decode(raised(mixed, 1 / power));
}

fog_rgb engine_blend(const engine_setup *setup, const engine_ray *ray, float transmittance,
                     fog_rgb surface) {
    const uint32_t traits = engine_setup_traits(setup);
    const float power = traits & ENGINE_TRAIT_ENCODED_BLEND ? 1
                        : traits & ENGINE_TRAIT_GAMMA_BLEND ? 2.2F
                                                            : 0;

    const fog_segment fog = engine_segment(setup->engine, &setup->settings, ray, transmittance);
    return (fog_rgb){blend(power, surface.r, fog.transmittance.r, fog.in_scatter.r),
                     blend(power, surface.g, fog.transmittance.g, fog.in_scatter.g),
                     blend(power, surface.b, fog.transmittance.b, fog.in_scatter.b)};
}

bool engine_setup_for_frame(engine_setup *setup, const char *name, const io_scene *scene,
                            io_error *error) {
    if (!engine_setup_init(setup, name, error) || !engine_setup_follow(setup, scene, error)) {
        return false;
    }
    const engine_model *engine = setup->engine;
    if (engine->up_axis == 'Z' && !scene->given[SCENE_UP]) {
        io_warn("heights are taken along Y; for a frame from %s, give --up 0,0,1", engine->title);
    }
    if (engine_traits(engine, &setup->settings) & ENGINE_TRAIT_SKY_COLOR) {
        io_warn("with this %s, %s takes the fog's colour from its sky; the default %s stands in",
                engine->color_mode, engine->title, engine->color_name);
    }
    return true;
}

engine_pixel engine_pixel_at(const engine_setup *setup, const fog_pass *pass, int32_t x,
                             int32_t row, float stored, fog_rgb surface) {
    fog_pass radial = *pass;
    radial.distance = FOG_DISTANCE_RADIAL;
    const fog_ray ray = fog_pass_ray(&radial, (size_t)x, (size_t)row, stored);
    engine_pixel pixel = {.ray = {engine_height_along(pass->up, ray.origin),
                                  fmin(fmax(engine_height_along(pass->up, ray.direction), -1), 1),
                                  fmin(ray.ray_length, ENGINE_SKY_DISTANCE),
                                  fmin(ray.view_depth, ENGINE_SKY_DISTANCE),
                                  pass->camera.depth.near_plane, pass->camera.depth.far_plane}};
    const bool is_sky = fog_camera_is_sky(&pass->camera, ((float)x + 0.5F) / (float)pass->width,
                                          ((float)row + 0.5F) / (float)pass->height, stored);
    pixel.transmittance = is_sky ? engine_sky_transmittance(setup, &pixel.ray)
                                 : setup->engine->transmittance(&setup->settings, &pixel.ray);
    pixel.color = is_sky && pixel.transmittance == 1
                      ? surface
                      : engine_blend(setup, &pixel.ray, pixel.transmittance, surface);
    return pixel;
}

typedef struct {
    const engine_setup *setup;
    const io_frame *frame;
    const fog_pass *pass;
    atomic_size_t nan_count;
} painter;

static void paint_rows(void *context, int32_t first_row, int32_t row_count) {
    painter *self = context;
    for (int32_t row = first_row; row < first_row + row_count; row++) {
        for (int32_t x = 0; x < self->frame->color.width; x++) {
            float *color = image_pixel(&self->frame->color, x, row);
            const engine_pixel pixel = engine_pixel_at(self->setup, self->pass, x, row,
                                                       *image_pixel(&self->frame->depth, x, row),
                                                       (fog_rgb){color[0], color[1], color[2]});
            color[0] = pixel.color.r;
            color[1] = pixel.color.g;
            color[2] = pixel.color.b;
            if (isnan(pixel.transmittance)) {
                self->nan_count++;
            }
        }
    }
}

void engine_paint(const engine_setup *setup, const io_frame *frame, const fog_pass *pass,
                  int32_t threads) {
    painter self = {.setup = setup, .frame = frame, .pass = pass};
    parallel_rows("fogging", frame->color.height, threads, paint_rows, &self);
    if (self.nan_count > 0) {
        io_warn("%s gives NaN at %zu pixels", setup->engine->name, (size_t)self.nan_count);
    }
}
