/* A route from front to back, in panels that grow while they hold and are split when they fail. */
#include "route.h"

enum { MOST_PANELS = 50000 };

/* A kink with nothing before it is never small beside the total, so panels have a least width. */
static void cover(real_pool *p, exact_totals *totals, const exact_piece *piece, real from, real to,
                  real scale) {
    const long fineness = -piece->route->quality.bits - 16;
    real width = scale;
    size_t streak = 0;
    while (mpfr_less_p(from, to) && totals->panels < MOST_PANELS) {
        const real remaining = real_sub(p, to, from);
        const bool is_last = mpfr_greaterequal_p(width, remaining);
        const real least = real_ldexp(p, real_max(from, real_ldexp(p, scale, fineness)), fineness);
        mpfr_ptr kink = real_new(p);
        width = is_last ? remaining : width;
        if (exact_try_panel(totals, piece, from, width, mpfr_less_p(width, least), kink)) {
            from = is_last ? to : real_add(p, from, width);
            streak++;
            width = real_ldexp(p, width, streak > 6 ? 6 : streak > 1 ? 1 : 0);
        } else if (mpfr_greater_p(kink, from)) {
            cover(p, totals, piece, from, kink, scale);
            from = kink;
        } else {
            streak = 0;
            width = real_ldexp(p, width, -1);
        }
    }
}

static void integrate_piece(real_pool *p, exact_totals *totals, const exact_piece *piece) {
    const real from = piece->from, to = piece->to;
    const bool to_sky = mpfr_cmp_d(to, EXACT_HORIZON) == 0;
    const real scale = to_sky ? real_add(p, from, real_of(p, 1)) : real_sub(p, to, from);
    const exact_medium last =
        exact_scene_medium(p, &piece->inside, piece->route->ray, piece->chords, from, to);
    for (size_t c = 0; c < 3; c++) {
        totals->depth_to_come.at[c] =
            real_ldexp(p, real_mul(p, last.balance.at[c], scale), -piece->route->quality.bits - 16);
        totals->endless[c] |= mpfr_cmp_ui_2exp(last.balance.at[c], 1, mpfr_get_emax() / 4) > 0;
    }
    cover(p, totals, piece, from, to, scale);
}

static bool is_over(const exact_totals *totals, const exact_route *route) {
    bool over = true;
    for (size_t c = 0; c < 3; c++) {
        over = over && totals->endless[c] && exact_is_dark(route, totals->optical_depth[c]);
    }
    return over;
}

bool exact_sweep(real_pool *p, exact_totals *totals, const exact_route *route) {
    exact_agenda agenda = exact_agenda_of(p, route);
    mpfr_ptr from = real_new(p);
    mpfr_set(from, route->ray.from, MPFR_RNDN);
    for (size_t c = 0; c < 3; c++) {
        totals->optical_depth[c] = real_new(p);
        totals->in_scatter[c] = real_new(p);
        totals->endless[c] |= route->light != NULL;
    }
    while (mpfr_less_p(from, route->ray.to) && totals->panels < MOST_PANELS &&
           !is_over(totals, route)) {
        real_pool scratch = {.precision = p->precision};
        const exact_piece piece = exact_route_piece(&scratch, route, &agenda, from);
        bool has_fog = piece.inside.volume_count > 0;
        for (size_t i = 0; i < piece.inside.layer_count; i++) {
            has_fog = has_fog || mpfr_sgn(piece.inside.layers[i].density) > 0;
        }
        if (has_fog) {
            integrate_piece(&scratch, totals, &piece);
        }
        mpfr_set(from, piece.to, MPFR_RNDU);
        real_close(&scratch);
    }
    return totals->panels < MOST_PANELS;
}
