/* A frame's errors as an image, pixel for pixel. */
#include "check/comparison.h"
#include "check/heat.h"

#include <string.h>

enum { LEAST_WIDTH = 480, MOST_ZOOM = 16 };

/* `share` runs from 0 at the first of the colours to 1 at the last. */
static fog_rgb along(const uint32_t *colors, int32_t count, double share) {
    const double place = fmin(fmax(share, 0), 1) * (count - 1);
    const uint32_t from = colors[(int32_t)floor(place)], to = colors[(int32_t)ceil(place)];
    float parts[3];
    for (int c = 0; c < 3; c++) {
        const double low = from >> (16 - 8 * c) & 255, high = to >> (16 - 8 * c) & 255;
        parts[c] = (float)fog_srgb_decode_d((low + (place - floor(place)) * (high - low)) / 255);
    }
    return (fog_rgb){parts[0], parts[1], parts[2]};
}

static fog_rgb color_of(check_cell cell, double tolerance) {
    if (isnan(cell.error) || cell.is_excused) {
        return along(isnan(cell.error) ? &check_heat.nan : &check_heat.silhouette, 1, 0);
    }
    const double bottom = check_heat_floor(tolerance), limit = fmax(tolerance, bottom);
    return cell.error <= tolerance
               ? along(check_heat.within, 2, log(cell.error / bottom) / log(limit / bottom))
               : along(check_heat.past, 3, 1 - log((double)cell.error) / log(fmin(limit, 0.999)));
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
            "  Blue is an error of %g to %.2g, and yellow to red from there to 1, on a log scale.\n"
            "  Grey is a silhouette, which is not counted, and black is NaN.\n",
            check_heat_floor(tolerance), tolerance);
}
