/* Fogs the ring of pillars three ways, and measures each against the exact integral.
 *
 *     demo FOLDER    writes FOLDER/demo.png and FOLDER/clear.exr */
#include "pillars.h"

#include "exact/fog_exact.h"
#include "image/image.h"

#include <fogmath/batch.h>

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A panel is rendered at FINE x FINE samples a pixel. */
enum { WIDTH = 512, HEIGHT = 288, FINE = 3 };
enum { WAY_COUNT = 3, MARGIN = 10 };

typedef struct {
    const char *title;
    fog_distance distance;
    fog_layer layer;
} way;

static const way ways[WAY_COUNT] = {
    {"Planar depth", FOG_DISTANCE_PLANAR, {0.115f, 0.0f, 0.0f, FOG_PROFILE_EXPONENTIAL}},
    {"Radial distance", FOG_DISTANCE_RADIAL, {0.115f, 0.0f, 0.0f, FOG_PROFILE_EXPONENTIAL}},
    {"Radial, with height fog", FOG_DISTANCE_RADIAL, {0.36f, 0.9f, 0.0f, FOG_PROFILE_EXPONENTIAL}},
};

typedef struct {
    io_image color, depth;
} frame;

typedef struct {
    double greatest, mean;
} errors;

static void require(bool success, const io_error *error) {
    if (!success) {
        fprintf(stderr, "demo: %s\n", error->text);
        exit(EXIT_FAILURE);
    }
}

static io_image new_image(int32_t width, int32_t height, int32_t channels) {
    io_image image;
    io_error error;
    require(image_create(&image, width, height, channels, &error), &error);
    return image;
}

/* Pixels from the middle of a panel to a point one unit ahead. */
static double focal_length(void) {
    return 0.5 * HEIGHT / tan(PILLARS_FOVY_DEGREES * M_PI / 360.0);
}

static pillars_sample cast(double x, double y) {
    return pillars_cast((x - 0.5 * WIDTH) / focal_length(), (0.5 * HEIGHT - y) / focal_length());
}

static frame render(int32_t fine) {
    frame clear = {new_image(WIDTH * fine, HEIGHT * fine, 3),
                   new_image(WIDTH * fine, HEIGHT * fine, 1)};
    for (int32_t row = 0; row < clear.color.height; row++) {
        for (int32_t x = 0; x < clear.color.width; x++) {
            const pillars_sample sample = cast((x + 0.5) / fine, (row + 0.5) / fine);
            memcpy(image_pixel(&clear.color, x, row), &sample.color, sizeof sample.color);
            *image_pixel(&clear.depth, x, row) = (float)fmin(sample.view_depth, 1e10);
        }
    }
    return clear;
}

static void free_frame(frame *done) {
    image_free(&done->color);
    image_free(&done->depth);
}

static fog_image describe(const io_image *image) {
    return fog_image_interleaved(image->pixels, FOG_FORMAT_FLOAT, (size_t)image->channels,
                                 (size_t)image->width);
}

static io_image fog(const way *how, const io_image *color, const io_image *depth,
                    fog_rgb fog_color) {
    const io_image fogged = new_image(color->width, color->height, 3);
    fog_pass pass;
    fog_pass_defaults(&pass);
    const float eye_height = (float)PILLARS_EYE_HEIGHT;
    fog_camera_look_at(&pass.camera, (fog_vec3){0.0f, eye_height, 0.0f},
                       (fog_vec3){0.0f, eye_height, -1.0f}, pass.up,
                       (float)(PILLARS_FOVY_DEGREES * M_PI / 180.0), (float)WIDTH / HEIGHT,
                       pass.camera.depth, FOG_ORIGIN_TOP_LEFT);
    pass.width = (size_t)color->width;
    pass.height = (size_t)color->height;
    pass.input = describe(color);
    pass.depth = describe(depth);
    pass.output = describe(&fogged);
    pass.layers = &how->layer;
    pass.layer_count = 1;
    pass.distance = how->distance;
    pass.color = fog_color;
    fog_batch_pass(&pass, 0, pass.height);
    return fogged;
}

/* The exact result follows the ray caster's own rays, so the library's camera is tested too. */
static errors measure(const way *how, const io_image *opacity) {
    const fog_layer_d layer = {how->layer.density, how->layer.falloff, how->layer.base,
                               how->layer.profile};
    errors found = {0.0, 0.0};
    for (int32_t row = 0; row < HEIGHT; row++) {
        for (int32_t x = 0; x < WIDTH; x++) {
            const pillars_sample ray = cast(x + 0.5, row + 0.5);
            const double exact =
                fog_exact_ray_transmittance(layer, PILLARS_EYE_HEIGHT, ray.slope, ray.distance);
            const double error = fabs(1.0 - *image_pixel(opacity, x, row) - exact);
            found.greatest = fmax(found.greatest, error);
            found.mean += error / (WIDTH * HEIGHT);
        }
    }
    return found;
}

static void paste_shrunk(io_image *picture, int32_t left, const io_image *fine) {
    for (int32_t row = 0; row < fine->height; row++) {
        for (int32_t x = 0; x < fine->width; x++) {
            float *pixel = image_pixel(picture, left + x / FINE, row / FINE);
            for (int32_t channel = 0; channel < 3; channel++) {
                pixel[channel] += image_pixel(fine, x, row)[channel] / (FINE * FINE);
            }
        }
    }
}

static void show(io_image *picture, int32_t left, const way *how, const frame *clear,
                 const frame *fine) {
    const fog_rgb mist = {fog_srgb8_decode(0x3a), fog_srgb8_decode(0x55), fog_srgb8_decode(0x82)};
    io_image fogged = fog(how, &fine->color, &fine->depth, mist);
    io_image black = new_image(WIDTH, HEIGHT, 3);
    io_image opacity = fog(how, &black, &clear->depth, (fog_rgb){1.0f, 1.0f, 1.0f});
    const errors found = measure(how, &opacity);
    printf("  %-25s %-10.2g %.2g\n", how->title, found.greatest, found.mean);
    paste_shrunk(picture, left, &fogged);
    image_free(&fogged);
    image_free(&black);
    image_free(&opacity);
}

static void save(const char *folder, const char *name, const io_image *image,
                 image_encoding encoding) {
    char path[PATH_MAX];
    io_error error;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    require(image_write_as(path, image, encoding, &error), &error);
    printf("Wrote %s\n", path);
}

int main(int argc, char **argv) {
    require(argc == 2, &(io_error){"usage: demo FOLDER"});
    frame clear = render(1);
    frame fine = render(FINE);
    io_image picture = new_image(WAY_COUNT * (WIDTH + MARGIN) - MARGIN, HEIGHT, 3);
    printf("Error in transmittance against the exact integral, over %dx%d pixels, on %s:\n\n",
           WIDTH, HEIGHT, fog_backend_best()->name);
    printf("  %-25s %-10s %s\n", "", "worst", "mean");
    for (int32_t i = 0; i < WAY_COUNT; i++) {
        show(&picture, i * (WIDTH + MARGIN), &ways[i], &clear, &fine);
    }
    printf("\nOne 8-bit step is %.2g.\n", 1.0 / 255.0);
    save(argv[1], "demo.png", &picture,
         (image_encoding){.format = IMAGE_PNG, .storage = IMAGE_8_BIT});
    save(argv[1], "clear.exr", &clear.color,
         (image_encoding){.format = IMAGE_EXR, .depth = &clear.depth});
    image_free(&picture);
    free_frame(&clear);
    free_frame(&fine);
    return EXIT_SUCCESS;
}
