/* Solid terms of any colours under constant light, in closed form.
 *
 * One walk over the sorted boundaries keeps a running sum of extinction, and integrates
 * transmittance over each piece. A term's light is then its source times that integral over its
 * chord, so colours never enter the walk, and grey extinction needs only one. */
#ifndef FOGMATH_TRACE_SOLIDS_H
#define FOGMATH_TRACE_SOLIDS_H

#include "gather.h"

enum { FOG_IMPL_CROSSINGS = 2 * FOG_IMPL_TERMS };

/* A ray's entry into a term has a code of twice the term's index, and its exit one more. The codes
 * are kept in order from one ray to the next, which usually leaves nothing to sort. */
typedef struct {
    uint16_t codes[FOG_IMPL_CROSSINGS];
    size_t count;
} fog_impl_order;

/* Ties go by code, so that the result never depends on the rays before. */
FOG_IMPL_INLINE bool fog_impl_crossing_follows(const double *times, const uint16_t code,
                                               const uint16_t other) {
    return times[code] >= times[other] && (code > other || times[code] > times[other]);
}

/* Shell's sort. A count that has not changed needs only its last round. */
FOG_IMPL_INLINE void fog_impl_order_sort(fog_impl_order *order, const double *times,
                                         const size_t count) {
    uint16_t *const codes = order->codes;
    const bool is_fresh = order->count != count;
    for (size_t i = 0; is_fresh && i < count; i++) {
        codes[i] = (uint16_t)i;
    }
    order->count = count;
    for (size_t gap = is_fresh ? count / 4 | 1 : 1; gap > 0; gap = gap > 1 ? gap / 3 | 1 : 0) {
        for (size_t i = gap; i < count; i++) {
            const uint16_t code = codes[i];
            size_t j = i;
            for (; j >= gap && fog_impl_crossing_follows(times, codes[j - gap], code); j -= gap) {
                codes[j] = codes[j - gap];
            }
            codes[j] = code;
        }
    }
}

/* An integral of transmittance. `lit` is scaled by the share of scattering that carving leaves. */
typedef struct {
    double glow, lit;
} fog_impl_exposure;

typedef struct {
    double times[FOG_IMPL_CROSSINGS];             /* by code */
    double changes[FOG_IMPL_CROSSINGS];           /* to one channel's extinction, by code */
    uint16_t pieces[FOG_IMPL_CROSSINGS];          /* how many come before each code's crossing */
    fog_impl_exposure beyond[FOG_IMPL_CROSSINGS]; /* from the start of each piece on */
    bool is_grey, is_carved;
} fog_impl_walk;

FOG_IMPL_INLINE void fog_impl_walk_weigh(fog_impl_walk *walk, const fog_impl_term *term,
                                         const size_t index, const size_t c) {
    const double extinction = (double)term->layer.density *
                              (double)fabsf(fog_impl_rgb_channel(&term->material.extinction, c));
    walk->changes[2 * index] = extinction;
    walk->changes[2 * index + 1] = -extinction;
}

/* Readies the walk for red, or returns false if the terms do not suit one. Taking a term out of a
 * running sum leaves its rounding error behind, to act on the rest of the ray. That is harmless
 * while the strongest term over the longest chord is a modest amount. */
FOG_IMPL_INLINE bool fog_impl_walk_open(fog_impl_walk *walk, const fog_impl_trace *trace) {
    double strongest = 0.0, longest = 0.0;
    for (size_t i = 0; i < trace->hit_count; i++) {
        const fog_impl_term *const term = trace->hits[i];
        strongest = fog_impl_greatest((double)term->strength, strongest);
        longest = fog_impl_greatest(term->chord.leave - term->chord.enter, longest);
        walk->times[2 * i] = term->chord.enter;
        walk->times[2 * i + 1] = term->chord.leave;
        fog_impl_walk_weigh(walk, term, i, 0);
    }
    walk->is_grey = (trace->kinds & FOG_IMPL_TINTED) == 0;
    walk->is_carved = (trace->kinds & FOG_IMPL_CARVES) != 0;
    return strongest * longest < 1e5;
}

/* Fills in the pieces and returns the transmittance. The integrals are summed from the far end, so
 * that a term behind thick fog keeps its precision. `is_carved` is the walk's, as a constant. */
FOG_IMPL_INLINE double fog_impl_walk_run(fog_impl_walk *walk, const fog_impl_order *order,
                                         const bool is_carved) {
    double balance = 0.0, positive = 0.0, transmittance = 1.0, t = 0.0;
    size_t count = 0, exits = 0;
    for (size_t i = 0; i < order->count; i++) {
        const size_t code = order->codes[i];
        if (i == 2 * exits) { /* outside every term */
            balance = positive = 0.0;
        } else if (walk->times[code] > t) {
            const double kept = fog_impl_greatest(balance, 0.0);
            const fog_impl_decay decay = fog_impl_decay_of(kept, walk->times[code] - t);
            const double glow = transmittance * decay.lit_length;
            walk->beyond[count].glow = glow;
            walk->beyond[count++].lit =
                is_carved && kept < positive ? glow * (kept / positive) : glow;
            transmittance *= decay.through;
        }
        t = walk->times[code];
        walk->pieces[code] = (uint16_t)count;
        exits += code % 2;
        balance += walk->changes[code];
        if (is_carved && walk->changes[code - code % 2] > 0.0) {
            positive += walk->changes[code];
        }
    }
    fog_impl_exposure sum = {0.0, 0.0};
    walk->beyond[count] = sum;
    while (count-- > 0) {
        sum.glow += walk->beyond[count].glow;
        sum.lit += walk->beyond[count].lit;
        walk->beyond[count] = sum;
    }
    return transmittance;
}

FOG_IMPL_INLINE void fog_impl_add_rgb(double *sum, const fog_rgb color, const double weight) {
    sum[0] += weight * (double)color.r;
    sum[1] += weight * (double)color.g;
    sum[2] += weight * (double)color.b;
}

/* The light that reaches the eye from the terms, in each channel that has the walk's extinction. */
FOG_IMPL_INLINE void fog_impl_walk_collect(double *seen, const fog_impl_walk *walk,
                                           const fog_impl_trace *trace) {
    double scattered[3] = {0.0, 0.0, 0.0}, emitted[3] = {0.0, 0.0, 0.0};
    for (size_t i = 0; i < trace->hit_count; i++) {
        const fog_material *const m = &trace->hits[i]->material;
        const fog_impl_exposure *const first = &walk->beyond[walk->pieces[2 * i]];
        const fog_impl_exposure *const last = &walk->beyond[walk->pieces[2 * i + 1]];
        const double weight = fog_impl_greatest(walk->changes[2 * i], 0.0);
        fog_impl_add_rgb(scattered, m->albedo, weight * (first->lit - last->lit));
        if ((trace->hits[i]->kinds & FOG_IMPL_GLOWS) != 0) {
            fog_impl_add_rgb(emitted, m->emission, weight * (first->glow - last->glow));
        }
    }
    for (size_t c = 0; c < 3; c++) {
        seen[c] = scattered[c] * trace->view.light[c] + emitted[c];
    }
}

/* Passes all of a ray's terms, which are solid and loaded, or returns false if they do not suit a
 * walk. */
static inline bool fog_impl_solids_pass(fog_impl_beam *beam, fog_impl_order *order,
                                        const fog_impl_trace *trace) {
    fog_impl_walk walk;
    if (!fog_impl_walk_open(&walk, trace)) {
        return false;
    }
    fog_impl_order_sort(order, walk.times, 2 * trace->hit_count);
    double seen[3], through = 1.0;
    for (size_t c = 0; c < 3; c++) {
        if (c == 0 || !walk.is_grey) {
            for (size_t i = 0; c > 0 && i < trace->hit_count; i++) {
                fog_impl_walk_weigh(&walk, trace->hits[i], i, c);
            }
            through = walk.is_carved ? fog_impl_walk_run(&walk, order, true)
                                     : fog_impl_walk_run(&walk, order, false);
            fog_impl_walk_collect(seen, &walk, trace);
        }
        fog_impl_beam_add(beam, c, seen[c]);
        beam->transmittance[c] *= through;
    }
    return true;
}

#endif
