#include "view.h"

#include "base/parallel.h"
#include "scene/kernels.h"
#include "support.h"

#include <string.h>

/* Rays go in batches, and a pixel at an edge takes a whole one. */
enum { BATCH = 16 };

demo_surface surface_wetted(demo_surface dry, demo_vector direction, demo_vector normal) {
    const double facing = fmax(-dot(direction, normal), 0.0);
    dry.mirror = 0.02 + 0.98 * pow(1.0 - facing, 5.0);
    dry.reflected = advance(direction, 2.0 * facing, normal);
    return dry;
}

typedef struct {
    const demo_view *subject;
    io_image coarse, fine;
} rendering;

static fog_ray ray_through(const rendering *job, double x, double y) {
    const demo_view *subject = job->subject;
    const demo_vector ahead = unit(subject->ahead),
                      right = unit((demo_vector){-ahead.z, 0.0, ahead.x});
    const demo_vector up = unit(advance((demo_vector){0.0, 1.0, 0.0}, -ahead.y, ahead));
    const double pixel = 2.0 * tan(subject->fovy * M_PI / 360.0) / job->fine.height;
    const demo_vector direction =
        advance(advance(ahead, pixel * (x - 0.5 * job->fine.width), right),
                pixel * (0.5 * job->fine.height - y), up);
    return (fog_ray){narrow(subject->eye), narrow(unit(direction)), 0.0f, 0.0f};
}

/* The light along a batch of rays and one reflection of each, on a film that never clips. */
static void expose(fog_rgb *colors, const demo_view *subject, fog_ray *rays) {
    fog_rgb weights[BATCH];
    for (size_t i = 0; i < BATCH; i++) {
        colors[i] = (fog_rgb){0};
        weights[i] = add_light((fog_rgb){0}, subject->exposure, (fog_rgb){1.0f, 1.0f, 1.0f});
    }
    for (int32_t bounce = 0; bounce < 2; bounce++) {
        demo_surface hits[BATCH] = {0};
        fog_segment fog[BATCH];
        for (size_t i = 0; i < BATCH; i++) {
            if (weights[i].r > 0.0f) {
                hits[i] =
                    subject->cast(&subject->scene, widen(rays[i].origin), widen(rays[i].direction));
            }
            rays[i].ray_length = (float)hits[i].distance;
        }
        kernel_batch_scenes.segments(fog, &subject->scene, rays, BATCH);
        for (size_t i = 0; i < BATCH; i++) {
            colors[i] = add_light(colors[i], 1.0, tint(weights[i], fog[i].in_scatter));
            weights[i] = tint(weights[i], fog[i].transmittance);
            colors[i] = add_light(colors[i], 1.0, tint(weights[i], hits[i].color));
            weights[i] = add_light((fog_rgb){0}, hits[i].mirror, weights[i]);
            if (hits[i].mirror > 0.0) {
                rays[i].origin = narrow(advance(widen(rays[i].origin), 0.9999 * hits[i].distance,
                                                widen(rays[i].direction)));
                rays[i].direction = narrow(hits[i].reflected);
            }
        }
    }
    for (size_t i = 0; i < BATCH; i++) {
        colors[i] = (fog_rgb){-expm1f(-colors[i].r), -expm1f(-colors[i].g), -expm1f(-colors[i].b)};
    }
}

static void render_coarsely(void *context, int32_t first_row, int32_t row_count) {
    const rendering *job = context;
    for (int32_t row = first_row; row < first_row + row_count; row++) {
        for (int32_t x = 0; x < job->coarse.width; x += BATCH) {
            fog_ray rays[BATCH];
            fog_rgb colors[BATCH];
            for (int32_t i = 0; i < BATCH; i++) {
                rays[i] = ray_through(job, x + i + 0.5, row + 0.5);
            }
            expose(colors, job->subject, rays);
            memcpy(image_pixel(&job->coarse, x, row), colors,
                   (size_t)fmin(BATCH, job->coarse.width - x) * sizeof *colors);
        }
    }
}

/* Whether a pixel departs visibly from the mean of two opposite neighbours. */
static bool is_at_edge(const io_image *image, int32_t x, int32_t row) {
    const int32_t across = x > 0 && x + 1 < image->width, down = row > 0 && row + 1 < image->height;
    bool differs = false;
    for (int32_t c = 0; c < 3; c++) {
        const float own = 2.0f * sqrtf(image_pixel(image, x, row)[c]);
        const float sides = sqrtf(image_pixel(image, x - across, row)[c]) +
                            sqrtf(image_pixel(image, x + across, row)[c]);
        const float ends = sqrtf(image_pixel(image, x, row - down)[c]) +
                           sqrtf(image_pixel(image, x, row + down)[c]);
        differs = differs || fmaxf(fabsf(own - sides), fabsf(own - ends)) > 0.04f;
    }
    return differs;
}

static void refine(void *context, int32_t first_row, int32_t row_count) {
    const rendering *job = context;
    for (int32_t row = first_row; row < first_row + row_count; row++) {
        for (int32_t x = 0; x < job->fine.width; x++) {
            fog_rgb mean;
            memcpy(&mean, image_pixel(&job->coarse, x, row), sizeof mean);
            if (is_at_edge(&job->coarse, x, row)) {
                fog_ray rays[BATCH];
                fog_rgb colors[BATCH];
                /* A sheared grid, so that no two samples share a row or a column. */
                for (int32_t i = 0; i < BATCH; i++) {
                    rays[i] = ray_through(job, x + (i + 0.5) / BATCH,
                                          row + (i * 5 % BATCH + 0.5) / BATCH);
                }
                expose(colors, job->subject, rays);
                mean = (fog_rgb){0};
                for (size_t i = 0; i < BATCH; i++) {
                    mean = add_light(mean, 1.0 / BATCH, colors[i]);
                }
            }
            memcpy(image_pixel(&job->fine, x, row), &mean, sizeof mean);
        }
    }
}

io_image view_render(const demo_view *subject, int32_t width, int32_t height) {
    rendering job = {subject, new_image(width, height, 3), new_image(width, height, 3)};
    parallel_rows(subject->title, height, parallel_core_count(), render_coarsely, &job);
    parallel_rows(subject->title, height, parallel_core_count(), refine, &job);
    image_free(&job.coarse);
    return job.fine;
}
