/* The volumes that a run of rays could meet, and what the scene kernels need of
 * each.
 */
#ifndef FOGMATH_KERNEL_SCENE_SHORTLIST_H
#define FOGMATH_KERNEL_SCENE_SHORTLIST_H

#include "scene_plan.h"

enum { FOG_IMPL_CANDIDATES = 1024, FOG_IMPL_PLANNED_VOLUMES = 32 };

/* A texel coordinate along one axis is clamp(scale * p + offset, low, high), at p in unit space. */
typedef struct {
    float scale, offset, low, high;
} fog_impl_texel_axis;

typedef struct {
    const fog_volume *volume;
    fog_impl_stuff stuff;
    float rows[3][3];              /* from the world to where it fills [-1, 1]^3 */
    float half_size[3], squash[3]; /* these and the next three are its form */
    float roundness, taper, scale;
    float zoom;     /* the most that a unit of length can be in that space */
    float fineness; /* the same, in widths of its edge or in texels */
    bool has_edge, has_texture;
    bool is_solid; /* uniform, and positive */
    fog_impl_texel_axis texels[3];
} fog_impl_planned_volume;

static inline fog_impl_texel_axis fog_impl_plan_texels(const fog_volume *volume, const float scale,
                                                       const float offset, const uint32_t count) {
    const double reach = 0.5 * (double)scale * count;
    double middle = reach + (double)offset * count - 0.5;
    double low = 0.0, high = count - 1.0;
    if (volume->texture_repeats) {
        middle -= count * floor(middle / count);
        low = -1e30;
        high = 1e30;
    }
    if (!volume->texture_repeats || volume->shape != FOG_SHAPE_WORLD) {
        const double first = fog_impl_clamp(middle - fabs(reach), low, high);
        high = fog_impl_clamp(middle + fabs(reach), low, high);
        low = first;
    }
    const fog_impl_texel_axis axis = {fog_impl_finite_float(reach), fog_impl_finite_float(middle),
                                      (float)low, (float)high};
    return axis;
}

static inline void fog_impl_plan_form(fog_impl_planned_volume *planned, const fog_volume *volume) {
    const fog_impl_vector h = fog_impl_half_size(volume->size);
    const fog_impl_wide_triple half_size = {h.x, h.y, h.z};
    const fog_impl_wide_form form = fog_impl_wide_shape_form(volume->shape, half_size);
    fog_impl_vector_to_array(planned->half_size, h);
    fog_impl_vector_to_array(planned->squash,
                             fog_impl_make_vector(form.squash.x, form.squash.y, form.squash.z));
    planned->roundness = (float)form.roundness;
    planned->taper = (float)form.taper;
    planned->scale = (float)form.scale;
    planned->fineness +=
        planned->zoom *
        (fmaxf(volume->edge_fade, 0.0f) +
         (volume->soft_edge > 0.0f ? fog_impl_peak_of(planned->half_size) / volume->soft_edge
                                   : 0.0f));
}

static inline void fog_impl_plan_texture(fog_impl_planned_volume *planned,
                                         const fog_volume *volume) {
    const fog_vec3 scale = volume->texture_scale, offset = volume->texture_offset;
    fog_impl_texel_axis *texels = planned->texels;
    texels[0] = fog_impl_plan_texels(volume, scale.x, offset.x, volume->texture.width);
    texels[1] = fog_impl_plan_texels(volume, scale.y, offset.y, volume->texture.height);
    texels[2] = fog_impl_plan_texels(volume, scale.z, offset.z, volume->texture.depth);
    planned->fineness +=
        planned->zoom *
        fmaxf(fabsf(texels[0].scale), fmaxf(fabsf(texels[1].scale), fabsf(texels[2].scale)));
}

/* From the world to where a volume fills [-1, 1]^3. Returns the most that a unit of length can be
 * there. */
FOG_IMPL_INLINE float fog_impl_plan_rows(float (*rows)[3], const fog_volume *volume) {
    const fog_impl_frame inverse = fog_impl_frame_of(volume);
    const float sizes[3] = {volume->size.x, volume->size.y, volume->size.z};
    double zoom2 = 0.0;
    FOG_IMPL_UNROLL_8
    for (size_t i = 0; i < 3; i++) {
        const fog_impl_vector row = fog_impl_scale(inverse.rows[i], 2.0 / (double)sizes[i]);
        rows[i][0] = (float)row.x;
        rows[i][1] = (float)row.y;
        rows[i][2] = (float)row.z;
        zoom2 = fog_impl_greatest(fog_impl_dot(row, row), zoom2);
    }
    return (float)sqrt(zoom2);
}

static inline void fog_impl_plan_volume(fog_impl_planned_volume *planned,
                                        const fog_volume *volume) {
    fog_impl_plan_stuff(&planned->stuff, &volume->material, fog_impl_volume_layer(volume));
    planned->volume = volume;
    planned->zoom = fog_impl_plan_rows(planned->rows, volume);
    planned->fineness = fabsf(volume->falloff);
    planned->has_edge = fog_impl_volume_has_edge(volume);
    planned->has_texture = fog_impl_has_texture(volume->texture);
    planned->is_solid = !planned->has_edge && !planned->has_texture && volume->falloff == 0.0f &&
                        !planned->stuff.carves;
    if (planned->has_edge) {
        fog_impl_plan_form(planned, volume);
    }
    if (planned->has_texture) {
        fog_impl_plan_texture(planned, volume);
    }
}

/* A ball that holds a volume. No ray in hand enters the volume before `nearest`. */
typedef struct {
    float radius, nearest;
    unsigned index : 31, fits : 1; /* whether the kernels can take it */
} fog_impl_candidate;

typedef struct {
    fog_impl_candidate candidates[FOG_IMPL_CANDIDATES];
    size_t count;
    fog_impl_candidate casters[FOG_IMPL_PLANNED_VOLUMES]; /* of shadows, wherever they are */
    size_t caster_count;
    bool is_grey, carves;
    float glow;
    float reserve; /* how many times brighter than any opaque fog the rest of a ray may be */
    fog_impl_planned_volume planned[FOG_IMPL_PLANNED_VOLUMES]; /* a cache, by index */
} fog_impl_run_volumes;

FOG_IMPL_INLINE const fog_impl_planned_volume *
fog_impl_planned_volume_at(fog_impl_run_volumes *list, const fog_scene *scene, const size_t index) {
    fog_impl_planned_volume *planned = &list->planned[index % FOG_IMPL_PLANNED_VOLUMES];
    if (planned->volume != &scene->volumes[index]) {
        fog_impl_plan_volume(planned, &scene->volumes[index]);
    }
    return planned;
}

static inline bool fog_impl_volume_fits(fog_impl_run_volumes *list, const fog_scene *scene,
                                        const size_t index) {
    const fog_volume *volume = &scene->volumes[index];
    if (volume->callback != NULL || !fog_impl_shape_is_bounded(FOG_SHAPE_BOX, volume->size) ||
        !fog_impl_stuff_fits(&volume->material, fog_impl_volume_layer(volume))) {
        return false;
    }
    const fog_impl_planned_volume *planned = fog_impl_planned_volume_at(list, scene, index);
    return fog_impl_is_moderate((double)planned->zoom + 1e-20, 1e-9, 1e9) &&
           fog_impl_is_moderate((double)planned->fineness, 0.0, 1e12);
}

/* Shell's sort, since qsort may allocate. */
static inline void fog_impl_sort_candidates(fog_impl_candidate *list, const size_t count) {
    for (size_t gap = count * 3 / 7 + 1; gap > 0; gap = gap == 2 ? 1 : gap * 3 / 7) {
        for (size_t i = gap; i < count; i++) {
            const fog_impl_candidate moved = list[i];
            size_t place = i;
            for (; place >= gap && list[place - gap].nearest > moved.nearest; place -= gap) {
                list[place] = list[place - gap];
            }
            list[place] = moved;
        }
    }
}

/* Every ray of a run stays within `spread + flare * t` of this one, and within `spread + warp * t`
 * of a plane through it. A row of pixels lies in one. */
typedef struct {
    fog_impl_vector origin, direction, normal;
    double spread, flare, warp;
} fog_impl_fan;

/* False only if no ray can meet a ball. */
FOG_IMPL_INLINE bool fog_impl_fan_may_meet(const fog_impl_fan *fan, const fog_impl_vector offset,
                                           const double distance, const double reach) {
    const double closest = fog_impl_greatest(fog_impl_dot(offset, fan->direction), 0.0);
    const fog_impl_vector side = fog_impl_advance(offset, -closest, fan->direction);
    const double margin = reach + fan->flare * (distance + reach);
    return !(fog_impl_dot(side, side) > margin * margin ||
             fabs(fog_impl_dot(offset, fan->normal)) > reach + fan->warp * (distance + reach));
}

/* Returns false unless its shadow has a closed form, and it has a place of its own in the cache. */
static inline bool fog_impl_list_caster(fog_impl_run_volumes *list,
                                        const fog_impl_candidate candidate) {
    if (!candidate.fits || candidate.index >= FOG_IMPL_PLANNED_VOLUMES) {
        return false;
    }
    const fog_impl_planned_volume *planned = &list->planned[candidate.index];
    list->casters[list->caster_count++] = candidate;
    return !planned->has_edge && !planned->has_texture && !planned->stuff.carves &&
           planned->volume->shape != FOG_SHAPE_WORLD;
}

/* Returns false if the kernels cannot take the run. */
static inline bool fog_impl_list_volumes(fog_impl_run_volumes *list,
                                         const fog_impl_scene_plan *plan, const fog_impl_fan *fan) {
    for (size_t i = 0; i < FOG_IMPL_PLANNED_VOLUMES; i++) {
        list->planned[i].volume = NULL;
    }
    /* A carver may let in a sun that the layers alone would shut out. */
    const bool has_shadows =
        plan->scene->volume_shadows &&
        (fog_impl_rgb_peak(plan->scene->sun.irradiance) > 0.0 || plan->all_lamps > 0);
    bool has_texture = false;
    for (size_t i = 0; i < plan->scene->volume_count; i++) {
        const fog_volume *volume = &plan->scene->volumes[i];
        const fog_impl_vector center =
            fog_impl_minus(fog_impl_transform_column(volume, 3), plan->anchor);
        const fog_impl_vector offset = fog_impl_minus(center, fan->origin);
        const double distance = fog_impl_norm(offset);
        const double radius =
            volume->shape == FOG_SHAPE_WORLD
                ? 10.0 * FOG_IMPL_FAR
                : fog_impl_volume_radius(volume) * 1.0001 + 1e-6 * (distance + fan->spread);
        const double reach = radius + fan->spread;
        const bool is_met = fog_impl_fan_may_meet(fan, offset, distance, reach);
        if ((!is_met && !has_shadows) || volume->shape < FOG_SHAPE_BOX ||
            volume->shape > FOG_SHAPE_WORLD ||
            (volume->callback == NULL && !fog_impl_holds_fog(fog_impl_volume_layer(volume)))) {
            continue;
        }
        const double farthest = volume->shape == FOG_SHAPE_WORLD ? distance : distance + reach;
        if (list->count == FOG_IMPL_CANDIDATES || i > INT32_MAX ||
            !(farthest < 0.1 * FOG_IMPL_FAR)) {
            return false;
        }
        const fog_impl_candidate candidate = {(float)radius, 0.0f, (uint32_t)i & INT32_MAX,
                                              fog_impl_volume_fits(list, plan->scene, i)};
        if (is_met) {
            list->candidates[list->count++] = candidate;
        }
        if (has_shadows && !fog_impl_list_caster(list, candidate)) {
            return false;
        }
        const fog_material *material = &volume->material;
        list->is_grey = list->is_grey && material->extinction.r == material->extinction.g &&
                        material->extinction.r == material->extinction.b;
        list->carves = list->carves || material->density < 0.0f;
        list->glow = fmaxf(list->glow, (float)fog_impl_rgb_peak(material->emission));
        has_texture = has_texture || fog_impl_has_texture(volume->texture);
    }
    /* Carving, as by a negative texel, takes extinction away and leaves the emission. */
    list->reserve = list->glow > 0.0f && (list->carves || has_texture) ? 1e9f : 1.0f;
    return true;
}

/* The texel below a coordinate, and the one after it. */
FOG_IMPL_INLINE void fog_impl_texels_from(size_t *pair, const int32_t below, const uint32_t count,
                                          const bool repeats) {
    const int64_t rest = below >= 0 && (uint32_t)below < count ? below : (int64_t)below % count;
    pair[0] = (size_t)(rest < 0 ? rest + count : rest);
    pair[1] = pair[0] + 1 < count ? pair[0] + 1 : repeats ? 0 : pair[0];
}

/* The eight texels around a point, which go to every `stride`th float of `corners`. Its
 * coordinates, which are as far apart, are rounded down in place. */
static inline void fog_impl_gather_cell(float *corners, float *coordinates, const size_t stride,
                                        const fog_volume *volume) {
    const fog_texture texture = volume->texture;
    const uint32_t counts[3] = {texture.width, texture.height, texture.depth};
    size_t pairs[3][2];
    for (size_t i = 0; i < 3; i++) {
        const float place = coordinates[i * stride];
        const int32_t whole = (int32_t)place;
        const int32_t below = whole - ((float)whole > place ? 1 : 0);
        coordinates[i * stride] = (float)below;
        fog_impl_texels_from(pairs[i], below, counts[i], volume->texture_repeats);
    }
    for (size_t i = 0; i < 4; i++) {
        const float *row =
            texture.values + (pairs[2][i / 2] * texture.height + pairs[1][i % 2]) * texture.width;
        corners[2 * i * stride] = row[pairs[0][0]];
        corners[(2 * i + 1) * stride] = row[pairs[0][1]];
    }
}

#endif
