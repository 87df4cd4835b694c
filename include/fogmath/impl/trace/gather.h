/* Finding the terms that a ray meets, with no allocation.
 *
 * A bundle of rays loads the nearest terms that any of them could meet. If there are more than fit,
 * those serve for a window of distances, through which every ray is taken before the next is
 * loaded. Where too many seem to overlap, each ray goes on by itself; and where they really do,
 * those that do not fit are worked out again whenever they are needed. */
#ifndef FOGMATH_TRACE_GATHER_H
#define FOGMATH_TRACE_GATHER_H

#include "bundle.h"
#include "term.h"

enum { FOG_IMPL_BUNDLE_RAYS = 32, FOG_IMPL_TERMS = 192 };

typedef struct {
    fog_impl_view view;
    fog_impl_term *terms;
    const fog_impl_term **hits; /* the terms that the ray meets */
    size_t capacity, loaded, hit_count;
    size_t rest;    /* the items from here on did not fit, and take turns in `spare` */
    int32_t kinds;  /* of all the hits */
    bool is_placed; /* whether the terms know the view's origin */

    /* The terms of the moment are those with fog in `focus`, ends included. Of the hits they are
     * the first `live`, and those from `pending` on are yet to come. */
    fog_impl_interval focus;
    size_t live, pending;
    fog_impl_term spare;
} fog_impl_trace;

/* Both arrays have room for `capacity`, which is at most FOG_IMPL_TERMS. */
static inline void fog_impl_trace_open(fog_impl_trace *trace, fog_impl_term *terms,
                                       const fog_impl_term **hits, const size_t capacity) {
    trace->terms = terms;
    trace->hits = hits;
    trace->capacity = capacity;
}

static inline bool fog_impl_trace_try(fog_impl_trace *trace, const size_t item) {
    fog_impl_term_open(&trace->spare, &trace->view, item);
    fog_impl_term_place(&trace->spare, &trace->view);
    return fog_impl_term_aim(&trace->spare, &trace->view);
}

/* The terms of the moment, one at a call, and then NULL. `cursor` starts at 0. */
FOG_IMPL_INLINE const fog_impl_term *fog_impl_next_term(fog_impl_trace *trace, size_t *cursor) {
    if (*cursor < trace->live) {
        return trace->hits[(*cursor)++];
    }
    const fog_impl_interval *const chord = &trace->spare.chord;
    while (trace->rest + (*cursor - trace->live) < fog_impl_item_count(trace->view.scene)) {
        if (fog_impl_trace_try(trace, trace->rest + ((*cursor)++ - trace->live)) &&
            chord->enter <= trace->focus.leave && chord->leave > trace->focus.enter) {
            return &trace->spare;
        }
    }
    return NULL;
}

/* Readies the hits for fog_impl_trace_advance. They were loaded in nearly this order. */
static inline void fog_impl_trace_rewind(fog_impl_trace *trace) {
    for (size_t i = 1; i < trace->hit_count; i++) {
        const fog_impl_term *const term = trace->hits[i];
        size_t j = i;
        for (; j > 0 && trace->hits[j - 1]->chord.enter > term->chord.enter; j--) {
            trace->hits[j] = trace->hits[j - 1];
        }
        trace->hits[j] = term;
    }
    trace->live = trace->pending = 0;
}

/* Moves the focus on, to the point at `t`. */
FOG_IMPL_INLINE void fog_impl_trace_advance(fog_impl_trace *trace, const double t) {
    const fog_impl_term **const hits = trace->hits;
    size_t count = trace->live;
    while (trace->pending < trace->hit_count && hits[trace->pending]->chord.enter <= t) {
        hits[count++] = hits[trace->pending++];
    }
    trace->live = 0;
    for (size_t i = 0; i < count; i++) {
        if (hits[i]->chord.leave > t) {
            hits[trace->live++] = hits[i];
        }
    }
    trace->focus.enter = trace->focus.leave = t;
}

typedef enum { FOG_IMPL_TOGETHER, FOG_IMPL_APART, FOG_IMPL_CROWDED } fog_impl_company;

/* Takes each of some rays through each window. */
typedef struct {
    const fog_impl_ray *rays;
    size_t count;
    size_t index;      /* of the ray that the trace is aimed along */
    size_t first, end; /* the bundle's rays */
    fog_impl_bundle bundle;
    fog_impl_interval window;
    fog_impl_company company;
    double parting; /* where the rays go apart */
} fog_impl_tour;

/* Where an item may have fog on the bundle, from the window on, unless it begins beyond `horizon`.
 * A ray by itself takes its chord. */
FOG_IMPL_INLINE fog_impl_interval fog_impl_tour_span(const fog_impl_tour *tour,
                                                     fog_impl_trace *trace, const size_t item,
                                                     const double horizon) {
    const fog_scene *const scene = trace->view.scene;
    const fog_volume *const volume =
        item < scene->layer_count ? NULL : &scene->volumes[item - scene->layer_count];
    const fog_impl_interval wanted = {tour->window.enter, horizon};
    fog_impl_interval span = {tour->window.enter, tour->bundle.reach};
    if (volume != NULL && volume->shape != FOG_SHAPE_WORLD) {
        if (scene->volume_count > trace->capacity &&
            fog_impl_bundle_is_clear(&tour->bundle, volume, wanted)) {
            return fog_impl_wide_span_if(false, 0.0, 0.0);
        }
        span = fog_impl_wide_span_overlap(fog_impl_bundle_span(&tour->bundle, volume), span);
    }
    if (tour->company != FOG_IMPL_TOGETHER && span.enter < span.leave) {
        fog_impl_trace_try(trace, item);
        return trace->spare.chord;
    }
    return span;
}

/* Loads the nearest terms, and ends the window where the next begins. Returns false, with nothing
 * loaded, if that would leave it too short. In a crowd, it loads the first terms and ends with
 * them.
 */
static inline bool fog_impl_tour_load(fog_impl_tour *tour, fog_impl_trace *trace) {
    const size_t items = fog_impl_item_count(trace->view.scene), most = trace->capacity;
    const bool is_crowded = tour->company == FOG_IMPL_CROWDED;
    double enters[FOG_IMPL_TERMS + 1], last = 0.0;
    size_t nearest[FOG_IMPL_TERMS + 1], count = 0, item = 0;
    tour->window.leave = FOG_IMPL_CAP;
    fog_impl_view_aim(&trace->view, &tour->rays[tour->first], tour->window);
    for (; item < items && !(is_crowded && count == most); item++) {
        const fog_impl_interval span =
            fog_impl_tour_span(tour, trace, item, count > most ? enters[most] : tour->bundle.reach);
        if (!(span.enter < span.leave) || (count > most && span.enter >= enters[most])) {
            continue;
        }
        const size_t kept = count > most ? most : count++;
        size_t i = 0;
        for (size_t after = kept; i < after;) {
            const size_t middle = (i + after) / 2;
            const bool is_later = enters[middle] <= span.enter;
            i = is_later ? middle + 1 : i;
            after = is_later ? after : middle;
        }
        memmove(enters + i + 1, enters + i, (kept - i) * sizeof *enters);
        memmove(nearest + i + 1, nearest + i, (kept - i) * sizeof *nearest);
        enters[i] = span.enter;
        nearest[i] = item;
        last = span.leave < tour->bundle.reach ? fog_impl_greatest(span.leave, last) : last;
    }
    if (count > most && enters[most - most / 8] <= enters[0]) {
        return false;
    }
    const double horizon = count > most                 ? enters[most]
                           : item < items && last > 0.0 ? last
                                                        : FOG_IMPL_CAP;
    tour->window.leave = horizon < tour->bundle.reach ? horizon : FOG_IMPL_CAP;
    trace->loaded = count > most ? most : count;
    trace->rest = item;
    trace->is_placed = false;
    for (size_t i = 0; i < trace->loaded; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): it does not follow memmove. */
        fog_impl_term_open(&trace->terms[i], &trace->view, nearest[i]);
    }
    return true;
}

/* Begins a window at `from`, for the rays from `first` to `end`, or if need be for the first alone.
 */
static inline void fog_impl_tour_begin(fog_impl_tour *tour, fog_impl_trace *trace,
                                       const size_t first, const size_t end, const double from) {
    tour->index = tour->first = first;
    tour->end = end;
    tour->window.enter = from;
    tour->company = tour->company == FOG_IMPL_CROWDED ? FOG_IMPL_APART : tour->company;
    for (;;) {
        tour->bundle = fog_impl_bundle_of(tour->rays + first, tour->end - first);
        if (fog_impl_tour_load(tour, trace)) {
            return;
        }
        tour->parting = tour->company == FOG_IMPL_TOGETHER ? from : tour->parting;
        tour->company = tour->company == FOG_IMPL_TOGETHER ? FOG_IMPL_APART : FOG_IMPL_CROWDED;
        tour->end = first + 1;
    }
}

FOG_IMPL_INLINE void fog_impl_tour_open(fog_impl_tour *tour, const fog_impl_ray *rays,
                                        const size_t count) {
    tour->rays = rays;
    tour->count = count;
    tour->index = tour->first = tour->end = 0;
    tour->window.leave = FOG_IMPL_CAP;
    tour->company = FOG_IMPL_TOGETHER;
    tour->parting = 0.0;
}

FOG_IMPL_INLINE void fog_impl_trace_aim(fog_impl_trace *trace, const fog_impl_tour *tour) {
    fog_impl_view *const view = &trace->view;
    fog_impl_view_aim(view, &tour->rays[tour->index], tour->window);
    for (size_t i = 0; i < trace->loaded && (!trace->is_placed || tour->bundle.spread > 0.0); i++) {
        fog_impl_term_place(&trace->terms[i], view);
    }
    int32_t kinds = trace->rest < fog_impl_item_count(view->scene) ? ~0 : 0;
    size_t count = 0;
    for (size_t i = 0; i < trace->loaded; i++) {
        if (fog_impl_term_aim(&trace->terms[i], view)) {
            kinds |= trace->terms[i].kinds;
            trace->hits[count++] = &trace->terms[i];
        }
    }
    trace->is_placed = true;
    trace->kinds = kinds;
    trace->hit_count = trace->live = trace->pending = count;
    trace->focus = view->bounds;
    view->is_carved = (kinds & FOG_IMPL_CARVES) != 0;
}

/* Aims the trace along the next ray, with all of its terms in focus. Returns false at the end. */
FOG_IMPL_INLINE bool fog_impl_tour_next(fog_impl_tour *tour, fog_impl_trace *trace) {
    if (++tour->index >= tour->end) {
        if (tour->window.leave < FOG_IMPL_CAP) {
            fog_impl_tour_begin(tour, trace, tour->first, tour->end, tour->window.leave);
        } else if (tour->end < tour->count) {
            fog_impl_tour_begin(tour, trace, tour->end,
                                tour->end == 0 ? tour->count : tour->end + 1, tour->parting);
        } else {
            return false;
        }
    }
    fog_impl_trace_aim(trace, tour);
    return true;
}

#endif
