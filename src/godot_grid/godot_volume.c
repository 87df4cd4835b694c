/* What one FogVolume writes into a cell of Godot's grid: its shape, its shader and the packing. */
#include "godot_grid/godot_grid.h"

#include <fogmath/texture.h>
#include <math.h>

static float larger(float a, float b) {
    return a > b ? a : b;
}

static float smaller(float a, float b) {
    return a < b ? a : b;
}

static float saturate(float x) {
    return smaller(larger(x, 0), 1);
}

static float norm(float x, float y, float z) {
    return sqrtf(x * x + y * y + z * z);
}

/* From how far a point lies outside each pair of faces. */
static float box_distance(float x, float y, float z) {
    return smaller(larger(x, larger(y, z)), 0) + norm(larger(x, 0), larger(y, 0), larger(z, 0));
}

/* 0/0 at the exact centre, which is taken to be as deep as the shortest axis. */
static float ellipsoid_distance(fog_vec3 half, fog_vec3 p) {
    const fog_vec3 unit = {p.x / half.x, p.y / half.y, p.z / half.z};
    const float radius = norm(unit.x, unit.y, unit.z);
    const float gradient = norm(unit.x / half.x, unit.y / half.y, unit.z / half.z);
    return gradient > 0 ? radius * (radius - 1) / gradient
                        : -smaller(half.x, smaller(half.y, half.z));
}

/* Cones and cylinders are round, with the smaller of the two widths. */
float godot_signed_distance(fog_shape shape, fog_vec3 size, fog_vec3 local) {
    const fog_vec3 half = {size.x / 2, size.y / 2, size.z / 2};
    const float radius = smaller(half.x, half.z);
    switch (shape) {
    case FOG_SHAPE_BOX:
        return box_distance(fabsf(local.x) - half.x, fabsf(local.y) - half.y,
                            fabsf(local.z) - half.z);
    case FOG_SHAPE_ELLIPSOID:
        return ellipsoid_distance(half, local);
    case FOG_SHAPE_CYLINDER:
        return box_distance(norm(local.x, 0, local.z) - radius, fabsf(local.y) - half.y, -INFINITY);
    case FOG_SHAPE_CONE: {
        const float rise = larger(half.y, 0.001F);
        const float run = larger(radius / 2, 0.001F);
        const float side = rise * norm(local.x, 0, local.z) + run * (local.y - half.y);
        return larger(side / norm(rise, run, 0), -half.y - local.y);
    }
    default:
        return -1;
    }
}

static float smooth_edge(float depth, float width) {
    const float t = saturate(depth / width);
    return t * t * (3 - 2 * t);
}

/* A shader that reads SDF makes its own edge, as FogMaterial does. Any other gets the mask. */
static float edge_factor(const godot_grid *grid, size_t index, float depth) {
    const fog_volume *volume = &grid->scene->volumes[index];
    const bool is_fog_material = grid->has_fog_material[index];
    if (volume->shape == FOG_SHAPE_WORLD) {
        return is_fog_material ? powf((float)grid->smallest_side, -volume->edge_fade) : 1;
    }
    if (!is_fog_material && volume->soft_edge == 0 && volume->edge_fade == 0) {
        return smooth_edge(depth, GODOT_MASK_WIDTH);
    }
    const float smallest = smaller(volume->size.x, smaller(volume->size.y, volume->size.z));
    return (volume->edge_fade > 0 ? powf(saturate(2 * depth / smallest), volume->edge_fade) : 1) *
           (volume->soft_edge > 0 ? smooth_edge(depth, volume->soft_edge) : 1);
}

static float height_factor(const fog_volume *volume, float height) {
    const float exponent = volume->falloff * (volume->base - height);
    if (volume->profile == FOG_PROFILE_RAMP) {
        return saturate(exponent);
    }
    return exponent == 0 ? 1
                         : expf(smaller(exponent, volume->profile == FOG_PROFILE_CAPPED ? 0 : 80));
}

float godot_volume_density(const godot_grid *grid, size_t volume, const godot_point *point) {
    const fog_volume *v = &grid->scene->volumes[volume];
    const fog_vec3 p = point->local;
    const float depth = -godot_signed_distance(v->shape, v->size, p);
    if (!(depth > 0)) {
        return 0;
    }
    const float density =
        v->material.density * height_factor(v, point->height) * edge_factor(grid, volume, depth);
    if (v->texture.values == NULL) {
        return density;
    }
    const fog_vec3 uvw = {p.x / v->size.x + 0.5F, p.y / v->size.y + 0.5F, p.z / v->size.z + 0.5F};
    return density *
           fog_texture_sample(v->texture, v->shape == FOG_SHAPE_WORLD ? point->screen : uvw);
}

/* A word holds 11, 11 and 10 bits, with red highest. */
static const uint32_t field_shift[3] = {21, 10, 0};
static const uint32_t field_most[3] = {2047, 2047, 1023};
static const float scattering_steps[3] = {2047, 2047, 1023};
static const float emission_steps[3] = {511, 511, 255};

/* A field that overflows becomes all ones, but its carry has already reached the next. */
static uint32_t add_packed(uint32_t word, fog_rgb color, float share, float limit,
                           const float steps[3]) {
    const float channel[3] = {color.r, color.g, color.b};
    uint32_t sum = word;
    uint32_t overflowed = 0;
    for (size_t i = 0; i < 3; i++) {
        const uint32_t added = (uint32_t)(steps[i] * smaller(channel[i] * share, limit));
        sum += added << field_shift[i];
        if ((word >> field_shift[i] & field_most[i]) + added > field_most[i]) {
            overflowed |= field_most[i] << field_shift[i];
        }
    }
    return sum | overflowed;
}

/* Godot's 32-bit sum of densities can wrap. Here each is held to what 32 bits can take instead. */
void godot_cell_add(godot_cell *cell, const fog_material *material, float density) {
    if (fabsf(density) <= 0.001F) {
        return;
    }
    const float share = saturate(density);
    cell->density += (int64_t)smaller(larger(1024 * density, (float)INT32_MIN), (float)INT32_MAX);
    cell->scattering = add_packed(cell->scattering, material->albedo, share, 1, scattering_steps);
    cell->emission = add_packed(cell->emission, material->emission, share, 4, emission_steps);
}

static fog_rgb unpack(uint32_t word, const float steps[3], fog_rgb global, float global_density) {
    float channel[3] = {global.r * global_density, global.g * global_density,
                        global.b * global_density};
    for (size_t i = 0; word != 0 && i < 3; i++) {
        channel[i] += (float)(word >> field_shift[i] & field_most[i]) / steps[i];
    }
    return (fog_rgb){channel[0], channel[1], channel[2]};
}

fog_medium godot_cell_medium(godot_cell cell, const fog_material *global) {
    const float extinction = godot_cell_extinction(cell, global);
    return (fog_medium){{extinction, extinction, extinction},
                        unpack(cell.scattering, scattering_steps, global->albedo, global->density),
                        unpack(cell.emission, emission_steps, global->emission, global->density)};
}
