/* The parts of exact_scene_segment. A ray is swept once for each light, and once for the light that
 * has no source. route.c cuts it into pieces, sweep.c cuts those into panels, panel.c integrates
 * one, and light.c says what light arrives at a point. */
#ifndef FOGMATH_EXACT_ROUTE_H
#define FOGMATH_EXACT_ROUTE_H

#include "chebyshev.h"
#include "planet_scene.h"

/* An infinite ray is followed this far. Fog that is still there has no end. */
#define EXACT_HORIZON 1e45

static inline bool exact_holds(exact_ray stretch, real t) {
    return mpfr_lessequal_p(stretch.from, t) && mpfr_less_p(t, stretch.to);
}

static inline bool exact_volume_tiles_space(const exact_volume *volume) {
    return volume->settings->shape == FOG_SHAPE_WORLD && volume->settings->texture_repeats;
}

real exact_volume_profile(real_pool *p, const exact_scene *scene, const exact_volume *volume,
                          exact_triple position);

typedef struct {
    exact_chebyshev rule;
    mpfr_prec_t bits;
    exact_gauss gauss; /* for shadows on a planet; it has no pairs until it is needed */
} exact_quality;

exact_quality exact_quality_of(real_pool *p, mpfr_prec_t bits);

/* The last place from `yes` toward `no` at which a test holds, to `bits` bits. */
typedef bool exact_test(real_pool *p, const void *context, real t);
real exact_bisect(real_pool *p, exact_test *test, const void *context, real yes, real no,
                  mpfr_prec_t bits);

/* A light as a point sees it, but for its colour and its shadow. */
typedef struct {
    exact_ray
        path;    /* between the two; a lamp's radius makes it longer, and its direction shorter */
    real cosine; /* of the angle by which the light must turn */
    real spread, cone;
} exact_beam;

exact_beam exact_beam_at(real_pool *p, const exact_light *light, exact_ray ray, real t);

/* The medium's scattering of a beam, in the light's colour. With no light, that of ambient light,
 * with the emission. */
exact_triple exact_scatter(real_pool *p, const exact_scene *scene, const exact_medium *medium,
                           const exact_light *light, real cosine);

/* The optical depth along a beam, through what the scene lets cast shadows. NaN if unsettled. */
exact_triple exact_shadow(real_pool *p, const exact_scene *scene, exact_ray path,
                          exact_quality quality);

/* A ray, and all that is known beforehand of where its fog and one light begin and end. */
typedef struct {
    const exact_scene *scene;
    exact_ray ray; /* it ends at the horizon, if not before */
    exact_quality quality;
    const exact_ray *chords;  /* of each volume */
    const real *peaks;        /* of each volume's edge fade, or NULL where that is broad */
    const exact_light *light; /* or NULL */
    const exact_ray *shades;  /* the stretch that each volume hides from it, or NULL */
    real light_cuts[5];       /* NULL after the last */
} exact_route;

exact_route exact_route_of(real_pool *p, const exact_scene *scene, exact_ray ray,
                           exact_quality quality);
exact_route exact_route_with_light(real_pool *p, exact_route route, const exact_light *light);

/* A stretch in which nothing begins or ends, with only the volumes that matter to it. */
typedef struct {
    const exact_route *route;
    real from, to;
    exact_scene inside, casters;
    const exact_ray *chords; /* of those inside */
} exact_piece;

/* The volumes in the order that they begin to matter. Those before `passed` matter no more, and
 * those from `reached` on not yet, so that a piece costs only what it holds. */
typedef struct {
    struct exact_visit {
        real first, last;
        size_t volume;
    } * visits;
    size_t passed, reached, count;
} exact_agenda;

exact_agenda exact_agenda_of(real_pool *p, const exact_route *route);

/* `from` may only grow from call to call. */
exact_piece exact_route_piece(real_pool *p, const exact_route *route, exact_agenda *agenda,
                              real from);

typedef struct {
    mpfr_ptr optical_depth[3], in_scatter[3];
    bool is_shadow;             /* no light is wanted, and error counts against a depth of 1 */
    bool endless[3];            /* once dark, the depth is infinite or of no interest */
    bool blinded[3];            /* the in-scatter is infinite */
    exact_triple depth_to_come; /* a lower bound on the optical depth of the piece in hand */
    size_t panels;
    uint64_t branches, last_branches; /* of all the panels in turn, and of the last */
} exact_totals;

/* Past this optical depth, no light that a float can hold changes the result. */
static inline long exact_darkness(const exact_route *route) {
    return 200 + route->quality.bits;
}

static inline bool exact_is_dark(const exact_route *route, real optical_depth) {
    return mpfr_cmp_si(optical_depth, exact_darkness(route)) > 0;
}

/* Adds a panel to the totals, if it is good enough or `forced`. If it is not and holds a kink, sets
 * `kink` to that place. */
bool exact_try_panel(exact_totals *totals, const exact_piece *piece, real from, real width,
                     bool forced, mpfr_ptr kink);

/* Integrates the route from zero totals, whose flags the caller sets. False if it did not settle.
 */
bool exact_sweep(real_pool *p, exact_totals *totals, const exact_route *route);

#endif
