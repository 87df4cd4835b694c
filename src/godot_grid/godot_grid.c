/* From the cells of Godot's grid to a pixel: the filter, the integration and the lookup. */
#include "godot_grid/godot_column.h"

#include <math.h>
#include <string.h>

enum { REACH = 3, TAPS = 2 * REACH + 1 };

static double halton(int32_t index, int32_t base) {
    double sum = 0;
    for (double digit = 1.0 / base; index > 0; index /= base) {
        sum += digit * (index % base);
        digit /= base;
    }
    return sum;
}

static double slice_depth(const godot_grid *grid, double position) {
    const double *value = grid->settings.values;
    return value[GODOT_LENGTH] * pow(position / grid->slices, value[GODOT_DETAIL_SPREAD]);
}

void godot_grid_prepare(godot_grid *grid) {
    const double *value = grid->settings.values;
    const double across = value[GODOT_VIEWPORT_WIDTH];
    const double ratio = across / floor((across + value[GODOT_VIEWPORT_HEIGHT]) / 2);
    grid->width = (int32_t)fmax(value[GODOT_VOLUME_SIZE] * ratio, 1);
    grid->height = (int32_t)fmax(value[GODOT_VOLUME_SIZE] / ratio, 1);
    grid->slices = (int32_t)value[GODOT_VOLUME_DEPTH];
    grid->smallest_side = fmin(fmin(grid->width, grid->height), grid->slices);
    const bool jitters = value[GODOT_REPROJECTION] != 0;
    grid->frames = jitters ? GODOT_JITTER_FRAMES : 1;
    for (int32_t frame = 0; frame < grid->frames; frame++) {
        grid->jitter[frame][0] = jitters ? (float)halton(frame + 1, 2) : 0.5F;
        grid->jitter[frame][1] = jitters ? (float)halton(frame + 1, 3) : 0.5F;
        const double inward = jitters ? halton(frame + 1, 5) : 0.5;
        for (int32_t i = 0; i < grid->slices; i++) {
            grid->depths[frame][i] = (float)slice_depth(grid, i + inward);
        }
    }
}

/* To a 16-bit float, which has 11 significant bits and none below 2^-24. */
static double stored(const godot_grid *grid, double value) {
    if (grid->keeps_precision || value == 0) {
        return value;
    }
    const double last_bit = ldexp(1, ilogb(fmax(value, 0x1p-14)) - 10);
    return fmin(rint(value / last_bit) * last_bit, 65504);
}

/* Along one axis: the two cells that a pixel lies between, and the cells that feed them. */
typedef struct {
    int32_t first, count;
    double weights[2][TAPS + 1]; /* of cell first + i, in each of the two */
    double share[2];
} footprint;

static int32_t clamp_cell(int32_t cell, int32_t size) {
    return cell < 0 ? 0 : cell < size ? cell : size - 1;
}

static footprint footprint_at(double coordinate, int32_t size, bool filters) {
    static const double taps[REACH + 1] = {0.214607, 0.189879, 0.131514, 0.071303};
    const double place = fmin(fmax(coordinate * size - 0.5, 0), size - 1);
    const int32_t low = (int32_t)place;
    const int32_t reach = filters ? REACH : 0;
    footprint result = {.first = clamp_cell(low - reach, size),
                        .share = {1 - (place - low), place - low}};
    result.count = clamp_cell(low + 1 + reach, size) - result.first + 1;
    for (int32_t side = 0; side < 2; side++) {
        for (int32_t offset = -reach; offset <= reach; offset++) {
            const int32_t cell = clamp_cell(clamp_cell(low + side, size) + offset, size);
            result.weights[side][cell - result.first] +=
                filters ? taps[offset < 0 ? -offset : offset] : 1;
        }
    }
    return result;
}

static void add_column(const godot_grid *grid, godot_column *sum, const godot_column *column,
                       double weight) {
    for (int32_t i = 0; i < grid->slices; i++) {
        for (size_t channel = 0; channel < GODOT_CHANNELS; channel++) {
            sum->cells[i][channel] += weight * column->cells[i][channel];
        }
    }
}

/* Each step is a difference of view depths, and takes the fog at its far end. */
static void integrate(const godot_grid *grid, const godot_column *column, double share,
                      godot_pixel *pixel) {
    double transmittance = 1;
    double light[3] = {0, 0, 0};
    double previous = 0;
    for (int32_t i = 0; i < grid->slices; i++) {
        const double depth = slice_depth(grid, i + 0.5);
        const double extinction = stored(grid, column->cells[i][GODOT_EXTINCTION]);
        const double opacity = -expm1(-extinction * (depth - previous));
        for (size_t channel = 0; channel < 3; channel++) {
            light[channel] += transmittance * stored(grid, column->cells[i][channel]) * opacity /
                              fmax(extinction, 1e-5);
            pixel->light[i][channel] += share * stored(grid, light[channel]);
        }
        transmittance *= 1 - opacity;
        pixel->transmittance[i] += share * stored(grid, transmittance);
        previous = depth;
    }
}

void godot_grid_pixel(const godot_grid *grid, double u, double v, bool with_light,
                      godot_pixel *pixel) {
    const bool filters = grid->settings.values[GODOT_USE_FILTER] != 0;
    const footprint across = footprint_at(u, grid->width, filters);
    const footprint down = footprint_at(v, grid->height, filters);
    godot_column filtered[4];
    memset(filtered, 0, sizeof filtered);
    for (int32_t y = 0; y < down.count; y++) {
        for (int32_t x = 0; x < across.count; x++) {
            godot_column column;
            godot_column_fill(grid, across.first + x, down.first + y, with_light, &column);
            for (size_t i = 0; i < 4; i++) {
                add_column(grid, &filtered[i], &column,
                           across.weights[i % 2][x] * down.weights[i / 2][y]);
            }
        }
    }
    memset(pixel, 0, sizeof *pixel);
    for (size_t i = 0; i < 4; i++) {
        integrate(grid, &filtered[i], across.share[i % 2] * down.share[i / 2], pixel);
    }
}

fog_segment godot_grid_lookup(const godot_grid *grid, const godot_pixel *pixel, double view_depth) {
    const double *value = grid->settings.values;
    const double coordinate = pow(view_depth / value[GODOT_LENGTH], 1 / value[GODOT_DETAIL_SPREAD]);
    const double place = fmin(fmax(coordinate * grid->slices - 0.5, 0), grid->slices - 1);
    const int32_t low = (int32_t)place;
    const int32_t high = clamp_cell(low + 1, grid->slices);
    const double share = place - low;
    const float transmittance =
        (float)((1 - share) * pixel->transmittance[low] + share * pixel->transmittance[high]);
    /* Up to 4.5 the light was multiplied by the opacity a second time. */
    const double gain = value[GODOT_LEGACY_BLENDING] != 0 ? 1 - transmittance : 1;
    float light[3];
    for (size_t i = 0; i < 3; i++) {
        light[i] =
            (float)(gain * ((1 - share) * pixel->light[low][i] + share * pixel->light[high][i]));
    }
    return (fog_segment){{transmittance, transmittance, transmittance},
                         {light[0], light[1], light[2]}};
}
