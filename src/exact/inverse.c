/* The inverse of optical depth, by bisection on the integral itself: it has no algebra to get
 * wrong. */
#include "real.h"

#include <math.h>

/* Optical depth flattens towards the sky's limit, where the inverse magnifies its error. */
enum { INVERSE_PRECISION = 192 };

/* Non-negative doubles are ordered as their bit patterns are. */
typedef union {
    double value;
    uint64_t bits;
} ordered_double;

/* Such a layer adds fog at every distance, so the ray never quite reaches its limit. */
static bool has_endless_tail(const fog_layer_d *layers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (layers[i].density > 0 && (layers[i].profile == FOG_PROFILE_EXPONENTIAL ||
                                      layers[i].profile == FOG_PROFILE_CAPPED)) {
            return true;
        }
    }
    return false;
}

double fog_exact_layers_distance_at_optical_depth(const fog_layer_d *layers, size_t count,
                                                  double height, double slope, double start,
                                                  double optical_depth) {
    if (optical_depth <= 0) {
        return 0;
    }
    real_pool p = real_open(INVERSE_PRECISION);
    const fog_exact_layer *const exact = real_layers(&p, layers, count);
    const real h = real_of(&p, height), c = real_of(&p, slope), from = real_of(&p, start);
    const real wanted = real_of(&p, optical_depth);
    mpfr_ptr reached = real_new(&p);
    ordered_double short_of = {0}, past = {INFINITY};

    fog_exact_layers_optical_depth_mpfr(reached, exact, count, h, c, from, real_of(&p, INFINITY));
    if (mpfr_unordered_p(reached, wanted)) {
        return real_close_as_double(&p, real_of(&p, NAN));
    }
    const bool never = isinf(optical_depth) || mpfr_less_p(reached, wanted) ||
                       (mpfr_equal_p(reached, wanted) && has_endless_tail(layers, count));
    while (!never && past.bits - short_of.bits > 1) {
        const ordered_double middle = {.bits = short_of.bits + (past.bits - short_of.bits) / 2};
        fog_exact_layers_optical_depth_mpfr(reached, exact, count, h, c, from,
                                            real_of(&p, middle.value));
        *(mpfr_less_p(reached, wanted) ? &short_of : &past) = middle;
    }
    real_close(&p);
    return past.value;
}

double fog_exact_distance_at_optical_depth(fog_layer_d layer, double height, double slope,
                                           double optical_depth) {
    return fog_exact_layers_distance_at_optical_depth(&layer, 1, height, slope, 0, optical_depth);
}
