#include "ring.h"
#include "scene/kernels.h"

#include "exact/fog_exact.h"
#include "pillars.h"
#include "support.h"

#define RING_RADIUS 20.0
#define EYE_HEIGHT 2.0
#define FOVY (75.0 * M_PI / 180.0)
#define SPACING (2.0 * M_PI / RING_PILLARS)

const ring_way ring_ways[RING_WAYS] = {
    {"Planar depth", FOG_DISTANCE_PLANAR, {0.115f, 0.0f, 0.0f, FOG_PROFILE_EXPONENTIAL}},
    {"Radial distance", FOG_DISTANCE_RADIAL, {0.115f, 0.0f, 0.0f, FOG_PROFILE_EXPONENTIAL}},
    {"Radial, with height fog", FOG_DISTANCE_RADIAL, {0.36f, 0.9f, 0.0f, FOG_PROFILE_EXPONENTIAL}},
};

/* The eye and the lamp are on the ring's axis, so their rays can meet only the pillar whose bearing
 * is nearest to that of `outward`. */
static demo_hit hit_ring(demo_vector from, demo_vector direction, demo_vector outward) {
    const double bearing = (floor(atan2(outward.x, -outward.z) / SPACING) + 0.5) * SPACING;
    return hit_pillar(advance(from, RING_RADIUS, (demo_vector){-sin(bearing), 0.0, cos(bearing)}),
                      direction);
}

static fog_rgb shade(fog_rgb albedo, demo_vector point, demo_vector normal) {
    const demo_vector to_lamp = unit(advance((demo_vector){0.0, 9.0, 0.0}, -1.0, point));
    const demo_hit cover = hit_ring(advance(point, 1e-6, normal), to_lamp, point);
    const double facing = isfinite(cover.distance) ? 0.0 : fmax(dot(normal, to_lamp), 0.0);
    return add_light((fog_rgb){0}, 0.06 + facing * facing, albedo);
}

typedef struct {
    fog_rgb color;
    double slope, distance, view_depth; /* both lengths are infinite for the sky */
} sight;

/* Pixels from the middle of a frame to a point one unit ahead. */
static double focal_length(const io_image *frame) {
    return 0.5 * frame->height / tan(0.5 * FOVY);
}

static sight cast(const io_image *frame, int32_t x, int32_t row) {
    const demo_vector eye = {0.0, EYE_HEIGHT, 0.0};
    const demo_vector direction = unit((demo_vector){
        x + 0.5 - 0.5 * frame->width, 0.5 * frame->height - row - 0.5, -focal_length(frame)});
    const demo_hit pillar = hit_ring(eye, direction, direction);
    const double to_floor = direction.y < 0.0 ? -eye.y / direction.y : INFINITY;
    const double distance = fmin(pillar.distance, to_floor);
    const demo_vector point = advance(eye, distance, direction);
    fog_rgb color = add_light((fog_rgb){0.002f, 0.004f, 0.015f}, exp(-3.0 * direction.y),
                              (fog_rgb){0.02f, 0.02f, 0.06f});
    if (pillar.distance < to_floor) {
        color = shade((fog_rgb){1.6f, 0.85f, 0.28f}, point, pillar.normal);
    } else if (isfinite(to_floor)) {
        color = shade(floor_albedo(point), point, (demo_vector){0.0, 1.0, 0.0});
    }
    return (sight){color, direction.y, distance, -distance * direction.z};
}

ring_frame ring_render(int32_t width, int32_t height) {
    const ring_frame clear = {new_image(width, height, 3), new_image(width, height, 1)};
    for (int32_t row = 0; row < height; row++) {
        for (int32_t x = 0; x < width; x++) {
            const sight seen = cast(&clear.color, x, row);
            memcpy(image_pixel(&clear.color, x, row), &seen.color, sizeof seen.color);
            *image_pixel(&clear.depth, x, row) = (float)fmin(seen.view_depth, 1e10);
        }
    }
    return clear;
}

void ring_free(ring_frame *frame) {
    image_free(&frame->color);
    image_free(&frame->depth);
}

static fog_image describe(const io_image *image) {
    return fog_image_interleaved(image->pixels, FOG_FORMAT_FLOAT, (size_t)image->channels,
                                 (size_t)image->width);
}

io_image ring_fog(const ring_frame *clear, const ring_way *way, fog_rgb fog_color) {
    const io_image fogged = new_image(clear->color.width, clear->color.height, 3);
    fog_pass pass;
    fog_pass_defaults(&pass);
    fog_camera_look_at(&pass.camera, (fog_vec3){0.0f, EYE_HEIGHT, 0.0f},
                       (fog_vec3){0.0f, EYE_HEIGHT, -1.0f}, pass.up, (float)FOVY,
                       (float)fogged.width / (float)fogged.height, pass.camera.depth,
                       FOG_ORIGIN_TOP_LEFT);
    pass.width = (size_t)fogged.width;
    pass.height = (size_t)fogged.height;
    pass.input = describe(&clear->color);
    pass.depth = describe(&clear->depth);
    pass.output = describe(&fogged);
    pass.layers = &way->layer;
    pass.layer_count = 1;
    pass.distance = way->distance;
    pass.color = fog_color;
    kernel_backend_best()->pass(&pass, 0, pass.height);
    return fogged;
}

/* The exact result follows the ray caster's own rays, so the library's camera is tested too. */
ring_measures ring_measure(const ring_frame *clear, const ring_way *way) {
    const int32_t width = clear->color.width, height = clear->color.height;
    ring_frame black = {new_image(width, height, 3), clear->depth};
    io_image opacity = ring_fog(&black, way, (fog_rgb){1.0f, 1.0f, 1.0f});
    const fog_layer_d layer = {way->layer.density, way->layer.falloff, way->layer.base,
                               way->layer.profile};
    ring_measures found = {0};
    for (int32_t row = 0; row < height; row++) {
        for (int32_t x = 0; x < width; x++) {
            const sight ray = cast(&opacity, x, row);
            const double exact =
                fog_exact_ray_transmittance(layer, EYE_HEIGHT, ray.slope, ray.distance);
            const double error = fabs(1.0 - *image_pixel(&opacity, x, row) - exact);
            found.worst = fmax(found.worst, error);
            found.mean += error / (width * height);
        }
    }
    for (int32_t i = 0; i < RING_PILLARS; i++) {
        const double bearing = (i + 0.5) * SPACING;
        const double x = 0.5 * width + tan(bearing) * focal_length(&opacity);
        if (cos(bearing) > 0.0 && x > 0.0 && x < width) {
            found.places[found.pillar_count] = x / width;
            found.opacities[found.pillar_count++] = *image_pixel(&opacity, (int32_t)x, height / 2);
        }
    }
    image_free(&black.color);
    image_free(&opacity);
    return found;
}
