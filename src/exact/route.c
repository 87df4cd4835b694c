/* Where a ray is cut before it is sampled: wherever something begins, ends or peaks, so that no
 * shape, texel, beam or shadow can lie unseen between two samples. */
#include "route.h"

#include <math.h>

/* A cut lies this many bits closer to its place than the result needs. */
enum { CUT_BITS = 24 };

exact_quality exact_quality_of(real_pool *p, mpfr_prec_t bits) {
    return (exact_quality){exact_chebyshev_open(p, 8 + (size_t)bits / 4, bits + REAL_GUARD_BITS),
                           .bits = bits};
}

real exact_bisect(real_pool *p, exact_test *test, const void *context, real yes, real no,
                  mpfr_prec_t bits) {
    mpfr_ptr ends[] = {real_new(p), real_new(p)};
    mpfr_set(ends[0], no, MPFR_RNDN);
    mpfr_set(ends[1], yes, MPFR_RNDN);
    bool is_close = false;
    for (mpfr_prec_t step = 0; !is_close && step < bits + (mpfr_prec_t)log2(EXACT_HORIZON);
         step++) {
        real_pool scratch = {.precision = p->precision};
        const real middle = real_ldexp(&scratch, real_add(&scratch, ends[0], ends[1]), -1);
        mpfr_set(ends[test(&scratch, context, middle)], middle, MPFR_RNDN);
        is_close = mpfr_cmpabs(real_ldexp(&scratch, real_sub(&scratch, ends[0], ends[1]), bits),
                               middle) < 0;
        real_close(&scratch);
    }
    return ends[1];
}

typedef struct {
    const exact_volume *volume;
    exact_ray ray;
    const exact_light *light;
    real step;
} question;

static bool goes_deeper(real_pool *p, const void *context, real t) {
    const question *const q = context;
    const exact_triple here = exact_along(p, q->ray.origin, q->ray.direction, t);
    const exact_triple next = exact_along(p, here, q->ray.direction, q->step);
    return mpfr_less_p(exact_shape_distance(p, q->volume, next),
                       exact_shape_distance(p, q->volume, here));
}

/* The depth inside a convex shape has one peak along a chord. A high power makes it narrow. */
exact_route exact_route_of(real_pool *p, const exact_scene *scene, exact_ray ray,
                           exact_quality quality) {
    exact_ray *const chords = real_allocate(p, scene->volume_count * sizeof *chords);
    real *const peaks = real_allocate(p, scene->volume_count * sizeof(real));
    for (size_t i = 0; i < scene->volume_count; i++) {
        const exact_volume *const volume = &scene->volumes[i];
        const exact_ray chord =
            exact_shape_chord(p, volume, exact_volume_local_ray(p, volume, ray));
        chords[i] = chord;
        peaks[i] = NULL;
        if (mpfr_cmp_ui(volume->edge_fade, 4) > 0 && mpfr_less_p(chord.from, chord.to) &&
            volume->settings->shape != FOG_SHAPE_WORLD) {
            const question q = {
                volume, chord, NULL,
                real_ldexp(p, real_sub(p, chord.to, chord.from), -quality.bits - CUT_BITS)};
            peaks[i] =
                exact_bisect(p, goes_deeper, &q, chord.from, chord.to, quality.bits + CUT_BITS);
        }
    }
    ray.to = mpfr_inf_p(ray.to) ? real_of(p, EXACT_HORIZON) : ray.to;
    return (exact_route){scene, ray, quality, chords, peaks, .light = NULL};
}

static bool is_shaded(real_pool *p, const void *context, real t) {
    const question *const q = context;
    const exact_ray path = exact_beam_at(p, q->light, q->ray, t).path;
    const exact_ray chord =
        exact_shape_chord(p, q->volume, exact_volume_local_ray(p, q->volume, path));
    return mpfr_less_p(chord.from, chord.to);
}

/* The beams to a ray sweep a plane. This takes a point that the shape has in that plane, between
 * its extremes on either side, and gives where that point's shadow falls on the ray's line. */
static real shadow_of_middle(real_pool *p, const question *q) {
    const bool is_sun = q->light->radius == NULL;
    const exact_triple source = q->light->position, origin = q->ray.origin;
    const exact_triple normal =
        exact_cross(p, q->ray.direction, is_sun ? source : exact_minus(p, source, origin));
    const exact_triple high = exact_shape_support(p, q->volume, normal);
    const exact_triple span = exact_minus(
        p, exact_shape_support(p, q->volume, exact_scale(p, normal, real_of(p, -1))), high);
    const exact_triple point =
        exact_along(p, high, span,
                    real_div(p, exact_dot(p, normal, exact_minus(p, origin, high)),
                             exact_dot(p, normal, span)));
    const exact_triple across =
        exact_cross(p, normal, is_sun ? source : exact_minus(p, source, point));
    return real_div(p, exact_dot(p, across, exact_minus(p, point, origin)),
                    exact_dot(p, across, q->ray.direction));
}

/* A convex shape shades one stretch. It meets an edge of the fan of beams, or else lies within. */
static exact_ray shade_of(real_pool *p, const exact_route *route, size_t index) {
    exact_ray shade = route->ray;
    const question q = {&route->scene->volumes[index], route->ray, route->light, NULL};
    if (q.volume->settings->shape == FOG_SHAPE_WORLD) {
        return shade;
    }
    real_pool scratch = {.precision = p->precision};
    const exact_ray chord = route->chords[index];
    const real tries[] = {shade.from, shade.to,
                          real_ldexp(&scratch, real_add(&scratch, chord.from, chord.to), -1),
                          shadow_of_middle(&scratch, &q)};
    bool shaded[4];
    real within = NULL;
    for (size_t i = 0; i < 4; i++) {
        shaded[i] = mpfr_lessequal_p(shade.from, tries[i]) &&
                    mpfr_lessequal_p(tries[i], shade.to) && is_shaded(&scratch, &q, tries[i]);
        within = shaded[i] ? tries[i] : within;
    }
    const mpfr_prec_t bits = route->quality.bits + CUT_BITS;
    if (within == NULL) {
        shade.to = shade.from;
    } else {
        shade.from =
            shaded[0] ? shade.from : exact_bisect(p, is_shaded, &q, within, shade.from, bits);
        shade.to = shaded[1] ? shade.to : exact_bisect(p, is_shaded, &q, within, shade.to, bits);
    }
    real_close(&scratch);
    return shade;
}

/* With m from the lamp to the ray's closest point, and s the distance past that, the ray meets a
 * cone about `a` where (m.a + s d.a)^2 = cosine^2 (m.m + s^2). The two cuts may be NaN. */
static void cross_cone(real_pool *p, real cuts[2], const exact_route *route, real cosine) {
    const real closest = route->light_cuts[0];
    const exact_triple m =
        exact_minus(p, exact_along(p, route->ray.origin, route->ray.direction, closest),
                    route->light->position);
    const real ma = exact_dot(p, m, route->light->axis), mm = exact_dot(p, m, m);
    const real da = exact_dot(p, route->ray.direction, route->light->axis);
    const real cosine2 = real_mul(p, cosine, cosine), ma2 = real_mul(p, ma, ma);
    const real a = real_sub(p, real_mul(p, da, da), cosine2), b = real_mul(p, ma, da);
    const real spread =
        real_unary(p, mpfr_sqrt, real_mul(p, cosine2, real_add(p, ma2, real_mul(p, mm, a))));
    const real q = real_add(p, b, real_binary(p, mpfr_copysign, spread, b));
    cuts[0] = real_sub(p, closest, real_div(p, q, a));
    cuts[1] = real_sub(p, closest, real_div(p, real_sub(p, ma2, real_mul(p, cosine2, mm)), q));
}

exact_route exact_route_with_light(real_pool *p, exact_route route, const exact_light *light) {
    route.light = light;
    if (exact_is_planet(route.scene)) {
        route.quality.gauss = exact_gauss_open(p, route.quality.bits + 8);
    }
    if (light->radius != NULL) {
        route.light_cuts[0] =
            exact_dot(p, route.ray.direction, exact_minus(p, light->position, route.ray.origin));
    }
    if (light->outer != NULL) {
        cross_cone(p, route.light_cuts + 1, &route, light->outer);
        cross_cone(p, route.light_cuts + 3, &route, light->inner);
    }
    if (route.scene->volume_shadows) {
        exact_ray *const shades = real_allocate(p, route.scene->volume_count * sizeof *shades);
        for (size_t i = 0; i < route.scene->volume_count; i++) {
            shades[i] = shade_of(p, &route, i);
        }
        route.shades = shades;
    }
    return route;
}

static real sooner(real to, real cut, real from) {
    return cut != NULL && mpfr_greater_p(cut, from) ? real_min(to, cut) : to;
}

/* Texels that tile space go on for ever, so they are left once height has thinned them away. */
static bool has_faded(real_pool *p, const exact_route *route, const exact_volume *volume,
                      real from) {
    const real places[] = {route->ray.from, from, route->ray.to};
    real profile[3];
    for (size_t i = 0; i < 3; i++) {
        profile[i] = exact_volume_profile(
            p, route->scene, volume,
            exact_along(p, route->ray.origin, route->ray.direction, places[i]));
    }
    return mpfr_lessequal_p(
        real_ldexp(p, real_max(profile[1], profile[2]), route->quality.bits + 8), profile[0]);
}

static real texels_across(real_pool *p, const exact_volume *volume, size_t axis) {
    const fog_texture texture = volume->settings->texture;
    const double counts[] = {texture.width, texture.height, texture.depth};
    return real_of(p, counts[axis]);
}

/* Along each axis, the ray is at texel `first + t * rate`. */
static real next_texel(real_pool *p, const exact_volume *volume, exact_ray chord, real from,
                       real to) {
    const real half = real_of(p, 0.5);
    for (size_t i = 0; i < 3; i++) {
        const real count = texels_across(p, volume, i), scale = volume->texture_scale.at[i];
        const real u = real_add(p, real_div(p, chord.origin.at[i], volume->size.at[i]), half);
        const real first = real_sub(
            p, real_mul(p, real_add(p, real_mul(p, u, scale), volume->texture_offset.at[i]), count),
            half);
        const real rate = real_div(p, real_mul(p, chord.direction.at[i], real_mul(p, scale, count)),
                                   volume->size.at[i]);
        const real nearest = real_unary(p, mpfr_rint, real_add(p, first, real_mul(p, from, rate)));
        for (int32_t step = -1; step <= 1 && mpfr_cmp_ui(count, 1) > 0; step++) {
            const real next = real_add(p, nearest, real_of(p, step));
            const real texel = volume->settings->texture_repeats
                                   ? next
                                   : real_clamp(p, next, 0, mpfr_get_d(count, MPFR_RNDN) - 1);
            to = sooner(to, real_div(p, real_sub(p, texel, first), rate), from);
        }
    }
    return to;
}

/* The shadow of a texture is taken about four texels at a time. */
static real shade_stride(real_pool *p, const exact_volume *volume, exact_ray shade) {
    real most = real_of(p, 1);
    for (size_t i = 0; i < 3; i++) {
        most = real_max(most, real_abs(p, real_mul(p, texels_across(p, volume, i),
                                                   volume->texture_scale.at[i])));
    }
    return real_div(p, real_ldexp(p, real_sub(p, shade.to, shade.from), 2), most);
}

static int by_first(const void *a, const void *b) {
    return mpfr_cmp(((const struct exact_visit *)a)->first, ((const struct exact_visit *)b)->first);
}

exact_agenda exact_agenda_of(real_pool *p, const exact_route *route) {
    exact_agenda agenda = {
        .visits = real_allocate(p, route->scene->volume_count * sizeof *agenda.visits)};
    for (size_t i = 0; i < route->scene->volume_count; i++) {
        struct exact_visit visit = {route->ray.to, route->ray.from, i};
        const exact_ray stretches[] = {route->chords[i],
                                       route->shades != NULL ? route->shades[i] : route->chords[i]};
        for (size_t k = 0; k < 2; k++) {
            if (mpfr_less_p(stretches[k].from, stretches[k].to)) {
                visit.first = real_min(visit.first, stretches[k].from);
                visit.last = real_max(visit.last, stretches[k].to);
            }
        }
        if (mpfr_less_p(visit.first, visit.last)) {
            agenda.visits[agenda.count++] = visit;
        }
    }
    qsort(agenda.visits, agenda.count, sizeof *agenda.visits, by_first);
    return agenda;
}

static void advance(exact_agenda *agenda, real from) {
    struct exact_visit *const visits = agenda->visits;
    while (agenda->reached < agenda->count &&
           mpfr_lessequal_p(visits[agenda->reached].first, from)) {
        agenda->reached++;
    }
    for (size_t i = agenda->passed; i < agenda->reached; i++) {
        if (mpfr_lessequal_p(visits[i].last, from)) {
            visits[i] = visits[agenda->passed++];
        }
    }
}

exact_piece exact_route_piece(real_pool *p, const exact_route *route, exact_agenda *agenda,
                              real from) {
    const exact_scene *const scene = route->scene;
    advance(agenda, from);
    const size_t most = agenda->reached - agenda->passed;
    exact_volume *const inside = real_allocate(p, most * sizeof *inside);
    exact_volume *const casters = real_allocate(p, most * sizeof *casters);
    exact_ray *const chords = real_allocate(p, most * sizeof *chords);
    exact_piece piece = {route, from, route->ray.to, *scene, *scene, chords};
    piece.inside.volumes = inside;
    piece.casters.volumes = casters;
    piece.inside.volume_count = piece.casters.volume_count = 0;
    if (exact_is_planet(scene)) {
        const exact_ray rest = {route->ray.origin, route->ray.direction, from, piece.to};
        piece.to = exact_planet_next_cut(p, scene, rest, route->light != NULL);
    }
    for (size_t i = 0; i < 5; i++) {
        piece.to = sooner(piece.to, route->light_cuts[i], from);
    }
    if (agenda->reached < agenda->count) {
        piece.to = sooner(piece.to, agenda->visits[agenda->reached].first, from);
    }
    for (size_t visit = agenda->passed; visit < agenda->reached; visit++) {
        const size_t i = agenda->visits[visit].volume;
        const exact_volume *const volume = &scene->volumes[i];
        const bool has_texture = volume->settings->texture.values != NULL;
        const exact_ray chord = route->chords[i];
        piece.to = sooner(sooner(piece.to, chord.from, from), chord.to, from);
        if (exact_holds(chord, from)) {
            chords[piece.inside.volume_count] = chord;
            inside[piece.inside.volume_count++] = *volume;
            piece.to = sooner(piece.to, route->peaks[i], from);
            if (has_texture &&
                !(exact_volume_tiles_space(volume) && has_faded(p, route, volume, from))) {
                piece.to = next_texel(p, volume, chord, from, piece.to);
            }
        }
        if (route->shades != NULL) {
            const exact_ray shade = route->shades[i];
            piece.to = sooner(sooner(piece.to, shade.from, from), shade.to, from);
            if (exact_holds(shade, from)) {
                casters[piece.casters.volume_count++] = *volume;
                piece.to =
                    has_texture
                        ? sooner(piece.to, real_add(p, from, shade_stride(p, volume, shade)), from)
                        : piece.to;
            }
        }
    }
    return piece;
}
