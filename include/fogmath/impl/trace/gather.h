/* Finding the terms that a ray meets, with no allocation.
 *
 * Neighbouring rays share a shortlist of the volumes that any of them could meet, and each ray
 * keeps a list of its terms. Both lists are caches on the stack: what does not fit is worked out
 * again whenever it is needed, so the number of volumes changes the cost but never the answer. */
#ifndef FOGMATH_TRACE_GATHER_H
#define FOGMATH_TRACE_GATHER_H

#include "term.h"

enum { FOG_IMPL_BUNDLE_RAYS = 32, FOG_IMPL_SHORTLIST = 64, FOG_IMPL_KEPT_TERMS = 192 };

/* Every ray of a bundle stays within `spread + flare * t` of the middle one, out to `reach`. */
typedef struct {
    fog_impl_vector origin, direction;
    double spread, flare, reach;
} fog_impl_bundle;

static inline fog_impl_bundle fog_impl_bundle_of(const fog_ray *rays, const size_t count) {
    const fog_ray *const middle = &rays[count / 2];
    fog_impl_bundle bundle = {fog_impl_widen_vector(middle->origin),
                              fog_impl_direction(middle->direction), 0.0, 0.0, 0.0};
    for (size_t i = 0; i < count; i++) {
        const fog_impl_vector shift =
            fog_impl_minus(fog_impl_widen_vector(rays[i].origin), bundle.origin);
        const fog_impl_vector turn =
            fog_impl_minus(fog_impl_direction(rays[i].direction), bundle.direction);
        bundle.spread = fog_impl_greatest(fog_impl_dot(shift, shift), bundle.spread);
        bundle.flare = fog_impl_greatest(fog_impl_dot(turn, turn), bundle.flare);
        bundle.reach = fog_impl_greatest((double)rays[i].ray_length, bundle.reach);
    }
    bundle.spread = sqrt(bundle.spread);
    bundle.flare = sqrt(bundle.flare);
    return bundle;
}

/* The radius of a ball about the centre that holds the volume, however its transform shears it. */
static inline double fog_impl_volume_radius(const fog_volume *volume) {
    const fog_impl_vector h = fog_impl_half_size(volume->size);
    const fog_impl_vector x = fog_impl_scale(fog_impl_transform_column(volume, 0), h.x);
    const fog_impl_vector y = fog_impl_scale(fog_impl_transform_column(volume, 1), h.y);
    const fog_impl_vector z = fog_impl_scale(fog_impl_transform_column(volume, 2), h.z);
    const double xx = fog_impl_dot(x, x), yy = fog_impl_dot(y, y);
    const double zz = fog_impl_dot(z, z);
    const double shear =
        fabs(fog_impl_dot(x, y)) + fabs(fog_impl_dot(y, z)) + fabs(fog_impl_dot(z, x));
    const double across = volume->shape == FOG_SHAPE_BOX ? xx + zz : fog_impl_greatest(xx, zz);
    return sqrt(2.0 * shear + (volume->shape == FOG_SHAPE_ELLIPSOID ? fog_impl_greatest(across, yy)
                                                                    : across + yy));
}

/* False only if no ray of the bundle can meet the volume. */
static inline bool fog_impl_bundle_may_meet(const fog_impl_bundle *bundle,
                                            const fog_volume *volume) {
    if (volume->shape == FOG_SHAPE_WORLD) {
        return true;
    }
    const fog_impl_vector offset =
        fog_impl_minus(fog_impl_transform_column(volume, 3), bundle->origin);
    const double distance = sqrt(fog_impl_dot(offset, offset));
    const double radius = (fog_impl_volume_radius(volume) + bundle->spread) * (1.0 + 1e-9);
    const double reach = fog_impl_least(bundle->reach, distance + radius);
    const double closest = fog_impl_clamp(fog_impl_dot(offset, bundle->direction), 0.0, reach);
    const fog_impl_vector side = fog_impl_advance(offset, -closest, bundle->direction);
    const double margin = radius + bundle->flare * reach + 1e-12 * distance;
    return fog_impl_dot(side, side) <= margin * margin;
}

typedef struct {
    fog_impl_target targets[FOG_IMPL_SHORTLIST];
    bool shares_origin; /* if so, the targets need aiming only once */
    size_t count;
    size_t rest; /* the scene's volumes from here on were not looked at */
} fog_impl_shortlist;

static inline void fog_impl_shortlist_fill(fog_impl_shortlist *list, fog_impl_view *view,
                                           const fog_ray *rays, const size_t ray_count) {
    const fog_scene *const scene = view->scene;
    fog_impl_bundle bundle = fog_impl_bundle_of(rays, ray_count);
    bundle.origin = fog_impl_advance(bundle.origin, 1.0, view->anchor);
    view->origin = bundle.origin;
    list->shares_origin = bundle.spread == 0.0;
    list->count = 0;
    for (list->rest = 0; list->rest < scene->volume_count && list->count < FOG_IMPL_SHORTLIST;
         list->rest++) {
        const fog_volume *const volume = &scene->volumes[list->rest];
        if (fog_impl_bundle_may_meet(&bundle, volume)) {
            fog_impl_target_open(&list->targets[list->count], volume);
            fog_impl_target_aim(&list->targets[list->count++], view);
        }
    }
}

/* A ray's terms. The first `kept` are in the array. The others, up to `count`, stand for what comes
 * from `rest` on in the scene's volumes followed by its layers, and may miss. */
typedef struct {
    fog_impl_view view;
    fog_impl_term terms[FOG_IMPL_KEPT_TERMS];
    size_t kept, count, rest;
} fog_impl_trace;

static inline bool fog_impl_term_of_item(fog_impl_term *term, const fog_impl_view *view,
                                         const size_t item) {
    const fog_scene *const scene = view->scene;
    if (item >= scene->volume_count) {
        return fog_impl_term_of_layer(term, view, scene->layers[item - scene->volume_count]);
    }
    const fog_impl_bundle ray = {view->origin, view->direction, 0.0, 0.0, view->bounds.leave};
    if (!fog_impl_bundle_may_meet(&ray, &scene->volumes[item])) {
        return false;
    }
    fog_impl_target target;
    fog_impl_target_open(&target, &scene->volumes[item]);
    fog_impl_target_aim(&target, view);
    return fog_impl_term_of_volume(term, view, &target);
}

/* Lists the terms within the view's bounds. */
FOG_IMPL_INLINE void fog_impl_trace_gather(fog_impl_trace *trace, fog_impl_shortlist *list) {
    const fog_impl_view *const view = &trace->view;
    const size_t items = view->scene->volume_count + view->scene->layer_count;
    size_t kept = 0, item = list->rest;
    for (size_t i = 0; i < list->count; i++) {
        if (!list->shares_origin) {
            fog_impl_target_aim(&list->targets[i], view);
        }
        if (fog_impl_term_of_volume(&trace->terms[kept], view, &list->targets[i])) {
            kept++;
        }
    }
    for (; item < items && kept < FOG_IMPL_KEPT_TERMS; item++) {
        fog_impl_term term;
        if (fog_impl_term_of_item(&term, view, item)) {
            trace->terms[kept++] = term;
        }
    }
    trace->kept = kept;
    trace->rest = item;
    trace->count = kept + (items - item);
}

/* Where to end the bounds so that about half of the kept terms are left for later, or their start
 * if every one of them is there already. */
static inline double fog_impl_trace_halfway(const fog_impl_trace *trace) {
    const double from = trace->view.bounds.enter;
    double mean = 0.0, halfway = from;
    for (size_t i = 0; i < trace->kept; i++) {
        mean += (trace->terms[i].chord.enter - from) / (double)trace->kept;
        halfway = fog_impl_greatest(trace->terms[i].chord.enter, halfway);
    }
    for (size_t i = 0; i < trace->kept; i++) {
        halfway = fog_impl_sooner(halfway, trace->terms[i].chord.enter, from + mean);
    }
    return halfway;
}

/* A term below trace->count, or NULL if it misses. It may live in `scratch`. */
FOG_IMPL_INLINE const fog_impl_term *
fog_impl_trace_term(const fog_impl_trace *trace, const size_t index, fog_impl_term *scratch) {
    if (index < trace->kept) {
        return &trace->terms[index];
    }
    return fog_impl_term_of_item(scratch, &trace->view, trace->rest + (index - trace->kept))
               ? scratch
               : NULL;
}

/* The same, but also NULL unless the term is present on the piece that begins at `t`. */
FOG_IMPL_INLINE const fog_impl_term *fog_impl_trace_term_at(const fog_impl_trace *trace,
                                                            const size_t index, const double t,
                                                            fog_impl_term *scratch) {
    const fog_impl_term *const term = fog_impl_trace_term(trace, index, scratch);
    return term != NULL && fog_impl_interval_holds(term->chord, t) ? term : NULL;
}

#endif
