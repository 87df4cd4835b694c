#include "fit/leeway.h"

#include <math.h>

static const double float_roundoff = 0x1p-24;
static const double half_roundoff = 0x1p-11;
static const double half_least_normal = 0x1p-14;

/* Guards seen in the wild compare with 0.01 or less. */
static const double widest_guard = 0.0101;

/* The length that scales rounding errors. An infinite ray is not rounded. */
static double finite_length(check_ray ray) {
    return isfinite(ray.ray_length) ? ray.ray_length : 0;
}

static double least_falloff(const check_medium *medium) {
    double least = INFINITY;
    for (size_t i = 0; i < medium->layer_count; i++) {
        const double falloff = fabs(medium->layers[i].falloff);
        /* Uniform fog beside a layer is not sent through the height formula. */
        least = falloff > 0 || medium->layer_count == 1 ? fmin(least, falloff) : least;
    }
    return least;
}

double check_sample_rise(const check_sample *sample) {
    const double falloff = least_falloff(&sample->medium);
    const double span = fmax(sample->ray.ray_length - sample->medium.fade.start, 0);
    if (isinf(falloff)) {
        return INFINITY;
    }
    return falloff == 0 || sample->ray.slope == 0 ? 0 : falloff * fabs(sample->ray.slope) * span;
}

bool check_sample_is_level(const check_sample *sample) {
    const double falloff = least_falloff(&sample->medium);
    const double slope = fabs(sample->ray.slope);
    return isfinite(falloff) && (slope <= widest_guard || falloff * slope <= widest_guard / 10 ||
                                 check_sample_rise(sample) <= widest_guard);
}

double check_sample_exponent(const check_sample *sample) {
    const double rise = sample->ray.slope * finite_length(sample->ray);
    double largest = 0;
    for (size_t i = 0; i < sample->medium.layer_count; i++) {
        const fog_layer_d layer = sample->medium.layers[i];
        const double above = sample->ray.height - layer.base;
        /* Rising rays only underflow, which is harmless. */
        const double reach = fmax(fabs(above), -rise * copysign(1, layer.falloff));
        largest = layer.profile == FOG_PROFILE_RAMP ? largest
                                                    : fmax(largest, fabs(layer.falloff) * reach);
    }
    return largest;
}

/* The size of the coordinates that heights and distances are computed from. */
static double coordinate_size(const check_sample *sample) {
    double size = fabs(sample->ray.height) + fabs(sample->ray.slope) * finite_length(sample->ray);
    for (size_t i = 0; i < sample->medium.layer_count; i++) {
        size += fabs(sample->medium.layers[i].base);
    }
    return size;
}

/* How much each input may move. `density` is relative, and the others absolute. */
typedef struct {
    double height, slope, length, density;
} wobble;

/* Transmittance is monotonic in each of the four, so its extremes are at the corners. */
static bool is_within(const check_hypothesis *hypothesis, const check_sample *sample, wobble by,
                      double limit) {
    const double observed = check_assumes(hypothesis, CHECK_FORM_OPACITY)
                                ? fmax(sample->observed, 0)
                                : sample->observed;
    bool reaches_down = false;
    bool reaches_up = false;
    for (int corner = 0; corner < 8 && !(reaches_down && reaches_up); corner++) {
        const double thicker = (corner & 1) != 0 ? 1 : -1;
        check_hypothesis moved = *hypothesis;
        moved.excess = fmax(thicker * by.density, -1);
        check_ray ray = sample->ray;
        ray.ray_length += thicker * by.length;
        ray.view_depth += thicker * by.length;
        ray.height += (corner & 2) != 0 ? by.height : -by.height;
        ray.slope += (corner & 4) != 0 ? by.slope : -by.slope;
        const double predicted = check_predict(&moved, &sample->medium, ray);
        reaches_down |= predicted - limit <= observed;
        reaches_up |= predicted + limit >= observed;
    }
    return reaches_down && reaches_up;
}

static wobble rounding_of(const check_hypothesis *hypothesis, const check_sample *sample) {
    const double unit = check_assumes(hypothesis, CHECK_FORM_HALF) ? half_roundoff : float_roundoff;
    const double length = finite_length(sample->ray);
    const double size = coordinate_size(sample);
    /* The eye's offset along the ground is about 10. */
    const double position_error = 2 * unit * (size + length + 10);
    wobble by = {4 * unit * size, length > 0 ? fmin(2 * unit * size / length, 1) : 0,
                 position_error, 8 * unit};
    if (check_errs_on_level(hypothesis)) {
        /* 1 - exp(-x) is off by a few roundings of 1, and exp(a) - exp(a - x) by those of a too. */
        const double rise = check_sample_rise(sample);
        by.density += rise > 0 ? 4 * unit * (2 + check_sample_exponent(sample)) / rise : 0;
    }
    return by;
}

bool check_sample_leaves_half(const check_sample *sample) {
    double least = fabs(sample->medium.fade.density);
    for (size_t i = 0; i < sample->medium.layer_count; i++) {
        const fog_layer_d layer = sample->medium.layers[i];
        const double above = fmax(layer.falloff * (sample->ray.height - layer.base), 0);
        const double extinction = layer.density * exp(-above);
        least = least > 0 ? fmin(least, extinction) : extinction;
        if (layer.falloff != 0 && fabs(layer.falloff * sample->ray.slope) < half_least_normal) {
            return true;
        }
    }
    return (least > 0 && least < half_least_normal) || sample->ray.ray_length > 65504 ||
           check_sample_exponent(sample) > -log(half_least_normal);
}

/* With an infinite length, a formula gives either solid fog or the fog of the sky. */
static bool shows_infinite_length(const check_hypothesis *hypothesis, const check_sample *sample,
                                  double limit) {
    const check_ray endless = {sample->ray.height, sample->ray.slope, INFINITY, INFINITY};
    return sample->observed <= 1 - sample->medium.fade.max_opacity + limit ||
           fabs(check_predict(hypothesis, &sample->medium, endless) - sample->observed) <= limit;
}

bool check_rounding_explains(const check_hypothesis *hypothesis, const check_sample *sample,
                             double limit) {
    const bool in_half = check_assumes(hypothesis, CHECK_FORM_HALF);
    const bool squares_in_half = check_assumes(hypothesis, CHECK_FORM_HALF_SQUARE);
    const double length = sample->ray.ray_length;
    limit += 4 * (in_half || squares_in_half ? half_roundoff : float_roundoff);
    if ((in_half || squares_in_half) && length > 255 &&
        shows_infinite_length(hypothesis, sample, limit)) {
        return true;
    }
    if (squares_in_half && length > 257) {
        return false;
    }
    return fabs(check_predict(hypothesis, &sample->medium, sample->ray) - sample->observed) <=
               limit ||
           (in_half && check_sample_leaves_half(sample)) ||
           is_within(hypothesis, sample, rounding_of(hypothesis, sample), limit);
}

bool check_level_shortcut_explains(const check_hypothesis *hypothesis, const check_sample *sample,
                                   double limit) {
    const double slope = fabs(sample->ray.slope);
    const double rise = check_sample_rise(sample);
    if (isinf(rise) && isfinite(sample->ray.ray_length)) {
        return false;
    }
    if (slope <= 0.101 || rise <= 0.505 || least_falloff(&sample->medium) * slope <= widest_guard) {
        check_ray level = sample->ray;
        level.slope = 0;
        if (fabs(check_predict(hypothesis, &sample->medium, level) - sample->observed) <= limit) {
            return true;
        }
    }
    wobble by = rounding_of(hypothesis, sample);
    by.slope += slope <= widest_guard ? 2 * widest_guard : widest_guard / 10;
    /* A series cut after its linear term is off by x^2 / 6. */
    by.density += rise <= 0.505 ? rise * rise / 4 : 0;
    return is_within(hypothesis, sample, by, limit);
}
