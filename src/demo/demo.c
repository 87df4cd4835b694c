/* Measures three ways of fogging a ring of pillars, and draws them above three lit scenes.
 *
 *     demo FOLDER             prints the errors, and writes FOLDER/clear.exr
 *     demo FOLDER --picture   also writes panels.png and labels.gp, for plots/demo.gp */
#include "ring.h"
#include "scene/kernels.h"
#include "support.h"
#include "view.h"

#include "base/output.h"

/* The ring is rendered at FINE x FINE samples a pixel. */
enum { WIDTH = 640, HEIGHT = 400, RING_HEIGHT = 360, GAP = 6, FINE = 3 };

static void save(const char *folder, const char *name, const io_image *image,
                 image_encoding encoding) {
    char path[PATH_MAX];
    io_error error;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    require(image_write_as(path, image, encoding, &error), &error);
}

/* Averages a panel down to WIDTH, and frees it. */
static void paste(io_image *picture, int32_t left, int32_t top, io_image panel) {
    const int32_t fine = panel.width / WIDTH;
    for (int32_t row = 0; row < panel.height; row++) {
        for (int32_t x = 0; x < panel.width; x++) {
            float *pixel = image_pixel(picture, left + x / fine, top + row / fine);
            for (int32_t c = 0; c < 3; c++) {
                pixel[c] += image_pixel(&panel, x, row)[c] / (float)(fine * fine);
            }
        }
    }
    image_free(&panel);
}

static void label(FILE *labels, const char *style, double x, int32_t row, const char *text) {
    fprintf(labels, "set label \"%s\" at %.1f, %d @%s\n", text, x, -row, style);
}

static void label_ring(FILE *labels, int32_t left, const ring_way *way,
                       const ring_measures *found) {
    char text[64];
    label(labels, "heading", left + 18, 28, way->title);
    snprintf(text, sizeof text, "Worst error in transmittance: %.2g", found->worst);
    label(labels, found->worst > 1.0 / 255.0 ? "warning" : "remark", left + 18, RING_HEIGHT - 24,
          text);
    for (size_t i = 0; i < found->pillar_count; i++) {
        snprintf(text, sizeof text, "%.0f%%", 100.0 * found->opacities[i]);
        label(labels, "tag", left + WIDTH * found->places[i], RING_HEIGHT / 2 + 64, text);
    }
}

static void draw(const char *folder, const ring_measures *found) {
    const demo_view views[RING_WAYS] = {view_of_lamps(), view_of_sunset(), view_from_orbit()};
    const fog_rgb mist = {fog_srgb8_decode(0x3a), fog_srgb8_decode(0x55), fog_srgb8_decode(0x82)};
    io_image picture = new_image(RING_WAYS * (WIDTH + GAP) - GAP, RING_HEIGHT + GAP + HEIGHT, 3);
    ring_frame fine = ring_render(FINE * WIDTH, FINE * RING_HEIGHT);
    char path[PATH_MAX];
    output_file labels;
    io_error error;
    snprintf(path, sizeof path, "%s/labels.gp", folder);
    require(output_open(&labels, path, &error), &error);
    fprintf(labels.stream, "width = %d; height = %d\n", picture.width, picture.height);
    for (int32_t i = 0; i < RING_WAYS; i++) {
        const int32_t left = i * (WIDTH + GAP), lower = RING_HEIGHT + GAP;
        paste(&picture, left, 0, ring_fog(&fine, &ring_ways[i], mist));
        label_ring(labels.stream, left, &ring_ways[i], &found[i]);
        paste(&picture, left, lower, view_render(&views[i], WIDTH, HEIGHT));
        label(labels.stream, "heading", left + 18, lower + 28, views[i].title);
        label(labels.stream, "remark", left + 18, lower + HEIGHT - 24, views[i].remark);
    }
    require(output_commit(&labels, &error), &error);
    save(folder, "panels.png", &picture,
         (image_encoding){.format = IMAGE_PNG, .storage = IMAGE_8_BIT});
    image_free(&picture);
    ring_free(&fine);
}

int main(int argc, char **argv) {
    const bool draws = argc == 3 && strcmp(argv[2], "--picture") == 0;
    require(argc == 2 || draws, &(io_error){"usage: demo FOLDER [--picture]"});
    ring_frame clear = ring_render(512, 288);
    ring_measures found[RING_WAYS];
    printf("Error in transmittance against the exact integral, over %dx%d pixels, on %s:\n\n",
           clear.color.width, clear.color.height, kernel_backend_best()->name);
    printf("  %-25s %-10s %s\n", "", "worst", "mean");
    for (int32_t i = 0; i < RING_WAYS; i++) {
        found[i] = ring_measure(&clear, &ring_ways[i]);
        printf("  %-25s %-10.2g %.2g\n", ring_ways[i].title, found[i].worst, found[i].mean);
    }
    printf("\nOne 8-bit step is %.2g.\n", 1.0 / 255.0);
    save(argv[1], "clear.exr", &clear.color,
         (image_encoding){.format = IMAGE_EXR, .depth = &clear.depth});
    ring_free(&clear);
    if (draws) {
        draw(argv[1], found);
    }
    return EXIT_SUCCESS;
}
