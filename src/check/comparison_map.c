/* The heat map of a frame's errors. Its scale does not depend on the frame, so that two maps can be
 * compared. */
#include "check/comparison.h"

#include "image/label.h"

#include <math.h>

enum { LEAST_WIDTH = 480, MOST_ZOOM = 16 };

static const fog_rgb paper = {0.01f, 0.01f, 0.012f};
static const fog_rgb ink = {0.85f, 0.85f, 0.85f};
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

static void draw_cells(io_image *map, const check_comparison *comparison, int32_t zoom) {
    const check_capture *capture = comparison->capture;
    const check_cell *cell = comparison->cells;
    for (int32_t row = 0; row < capture->clear->height; row++) {
        for (int32_t x = 0; x < capture->clear->width; x++, cell++) {
            const fog_rgb color =
                isnan(cell->error) ? nan_color
                : cell->is_excused
                    ? excused_color
                    : color_at(place_of(cell->error, capture->tolerance), capture->tolerance);
            label_fill(map, (image_window){x * zoom, row * zoom, zoom, zoom}, color);
        }
    }
}

/* Returns where the next key may start. */
static int32_t draw_key(io_image *map, int32_t x, int32_t row, int32_t scale, fog_rgb color,
                        const char *text) {
    const int32_t cell = LABEL_CELL_WIDTH * scale;
    label_fill(map, (image_window){x, row, 7 * scale, 7 * scale}, color);
    label_draw(map, x + 2 * cell, row, scale, ink, text);
    return x + label_width(text, scale) + 4 * cell;
}

enum { LINE = LABEL_CELL_HEIGHT + 3, LEGEND_HEIGHT = 5 * LINE };

static void draw_legend(io_image *map, int32_t top, int32_t scale, double tolerance) {
    const int32_t line = LINE * scale;
    const int32_t left = 2 * line;
    const int32_t width = map->width - 2 * left;
    top += line / 2;
    label_draw(map, left, top, scale, ink, "error in linear colour");
    for (int32_t x = 0; x < width; x++) {
        label_fill(map, (image_window){left + x, top + line, 1, line - 2 * scale},
                   color_at((x + 0.5) / width, tolerance));
    }
    char text[64];
    for (int power = lowest_power(tolerance); power <= 0; power++) {
        snprintf(text, sizeof text, "%g", pow(10, power));
        const int32_t x = left + (int32_t)(width * place_of(pow(10, power), tolerance));
        label_fill(map, (image_window){x, top + 2 * line - 5 * scale, scale, 4 * scale}, ink);
        label_draw(map, x - label_width(text, scale) / 2, top + 2 * line, scale, ink, text);
    }
    snprintf(text, sizeof text, "past the tolerance, %.2g", tolerance);
    const int32_t row = top + 3 * line + 2 * scale;
    const fog_rgb wrong_color = color_at(place_of(tolerance, tolerance) + 1e-6, tolerance);
    int32_t x = draw_key(map, left, row, scale, wrong_color, text);
    x = draw_key(map, x, row, scale, excused_color, "silhouette, not counted");
    draw_key(map, x, row, scale, nan_color, "NaN");
}

bool check_comparison_write_map(const check_comparison *comparison, const char *path,
                                io_error *error) {
    const io_image *frame = comparison->capture->clear;
    int32_t zoom = 1;
    while (zoom < MOST_ZOOM && zoom * frame->width < LEAST_WIDTH && zoom * frame->height < 1024) {
        zoom++;
    }
    const int32_t width = zoom * frame->width < LEAST_WIDTH ? LEAST_WIDTH : zoom * frame->width;
    const int32_t scale = 1 + width / 1200;
    io_image map;
    if (!image_create(&map, width, (int64_t)zoom * frame->height + (int64_t)LEGEND_HEIGHT * scale,
                      3, error)) {
        return false;
    }
    label_fill(&map, (image_window){0, 0, map.width, map.height}, paper);
    draw_cells(&map, comparison, zoom);
    draw_legend(&map, zoom * frame->height, scale, comparison->capture->tolerance);
    const bool written = image_write(path, &map, error);
    image_free(&map);
    return written;
}
