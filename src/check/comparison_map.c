/* The heat map of a frame's errors. Its scale does not depend on the frame, so that two maps can be
 * compared. */
#include "check/comparison.h"

#include <math.h>
#include <string.h>

enum { LEAST_WIDTH = 480, MOST_ZOOM = 16 };

static const fog_rgb excused_color = {0.25f, 0.25f, 0.25f};
static const fog_rgb nan_color = {1, 1, 1};

/* The scale is logarithmic, from this power of ten to 1. */
static int lowest_power(double tolerance) {
    return (int)fmax(-9, fmin(floor(log10(tolerance)) - 1, -4));
}

static double place_of(double error, double tolerance) {
    return fmax(0, fmin(1 - log10(error) / lowest_power(tolerance), 1));
}

static float mixed(float from, float to, double share) {
    return fog_srgb_decode((float)(from + share * (to - from)));
}

/* Blues within the tolerance, and orange to yellow past it. Lightness only rises, and blue against
 * orange survives the common kinds of colour blindness. */
static fog_rgb color_at(double place, double tolerance) {
    static const fog_rgb ends[2][2] = {{{0.02f, 0.03f, 0.10f}, {0.13f, 0.36f, 0.72f}},
                                       {{0.85f, 0.30f, 0.05f}, {1.00f, 0.93f, 0.35f}}};
    const double limit = place_of(tolerance, tolerance);
    const bool is_wrong = place > limit;
    const double share = is_wrong ? (place - limit) / (1 - limit) : limit > 0 ? place / limit : 0;
    const fog_rgb from = ends[is_wrong][0];
    const fog_rgb to = ends[is_wrong][1];
    return (fog_rgb){mixed(from.r, to.r, share), mixed(from.g, to.g, share),
                     mixed(from.b, to.b, share)};
}

static fog_rgb color_of(check_cell cell, double tolerance) {
    return isnan(cell.error) ? nan_color
           : cell.is_excused ? excused_color
                             : color_at(place_of(cell.error, tolerance), tolerance);
}

bool check_comparison_write_map(const check_comparison *comparison, const char *path,
                                io_error *error) {
    const io_image *frame = comparison->capture->clear;
    int32_t zoom = 1;
    while (zoom < MOST_ZOOM && zoom * frame->width < LEAST_WIDTH && zoom * frame->height < 1024) {
        zoom++;
    }
    io_image map;
    if (!image_create(&map, (int64_t)zoom * frame->width, (int64_t)zoom * frame->height, 3,
                      error)) {
        return false;
    }
    for (int32_t row = 0; row < map.height; row++) {
        const check_cell *cells = &comparison->cells[(size_t)(row / zoom) * (size_t)frame->width];
        for (int32_t x = 0; x < map.width; x++) {
            const fog_rgb color = color_of(cells[x / zoom], comparison->capture->tolerance);
            memcpy(image_pixel(&map, x, row), &color, sizeof color);
        }
    }
    const bool written = image_write(path, &map, error);
    image_free(&map);
    return written;
}

void check_comparison_print_caption(FILE *out, const check_comparison *comparison) {
    const double tolerance = comparison->capture->tolerance;
    fprintf(out,
            "  Black to blue is an error of %g to %.2g, and orange to yellow from there to 1, in "
            "log steps.\n  Grey is a silhouette, which is not counted, and white is NaN.\n",
            pow(10, lowest_power(tolerance)), tolerance);
}
