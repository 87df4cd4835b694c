#include "fit/tally.h"

#include <fogmath/fogmath.h>

#include <stdlib.h>

check_tally *check_tally_create(double tolerance, uint64_t seed, io_error *error) {
    check_tally *tally = calloc(1, sizeof *tally);
    if (tally == NULL) {
        io_fail(error, "out of memory");
        return NULL;
    }
    tally->tolerance = tolerance;
    tally->units_per_metre = 1;
    tally->random.state = ~seed;
    return tally;
}

bool check_sample_is_ordinary(const check_sample *sample, double units_per_metre) {
    const check_ray ray = sample->ray;
    const check_medium *medium = &sample->medium;
    bool is_ordinary = ray.ray_length <= 1000 * units_per_metre &&
                       medium->fade.density * units_per_metre <= 0.1001;
    for (size_t i = 0; is_ordinary && i < medium->layer_count; i++) {
        const fog_layer_d layer = medium->layers[i];
        const double densest =
            fmax(fog_extinction_d(layer, ray.height),
                 fog_extinction_d(layer, ray.height + ray.slope * ray.ray_length));
        is_ordinary = densest * units_per_metre <= 0.1001 &&
                      fabs(ray.height - layer.base) <= 100 * units_per_metre;
    }
    return is_ordinary;
}

static void keep(check_reservoir *reservoir, check_random *random, const check_sample *sample) {
    const uint64_t place = reservoir->seen < CHECK_KEPT
                               ? reservoir->seen
                               : check_random_below(random, reservoir->seen + 1);
    if (place < CHECK_KEPT) {
        reservoir->samples[place] = *sample;
    }
    reservoir->seen++;
}

/* On a black surface in white fog. An error of colour is counted at mid-grey. */
static double code_error(const check_reading *reading) {
    const check_sample *sample = &reading->sample;
    const double of_color = reading->error - fmax(check_sample_error(sample), 0);
    return 255 * fmax(fabs(fog_srgb_encode_d(1 - sample->observed) -
                           fog_srgb_encode_d(1 - sample->exact)) *
                          isfinite(sample->observed),
                      fog_srgb_encode_d(0.5 + of_color) - fog_srgb_encode_d(0.5));
}

void check_tally_add(check_tally *tally, const check_probe *probe, const check_reading *reading,
                     bool is_searched) {
    const check_sample *sample = &reading->sample;
    const bool is_measured = isfinite(sample->observed);
    const double codes = code_error(reading);
    if (reading->has_nan && !tally->first_nan.exists) {
        tally->first_nan = (check_example){true, *probe, *sample};
    }
    if (is_measured && (!tally->worst.exists || reading->error > tally->max_error)) {
        tally->max_error = reading->error;
        tally->worst = (check_example){true, *probe, *sample};
    }
    tally->max_code_error = fmax(tally->max_code_error, codes);
    tally->tints |= reading->tints;
    if (check_sample_is_ordinary(sample, tally->units_per_metre)) {
        check_class *class = &tally->ordinary;
        *class = (check_class){
            class->count + !is_searched, class->nan_count + (reading->has_nan && !is_searched),
            fmax(class->max_error, reading->error), fmax(class->max_code_error, codes)};
    }
    /* The quotient's rounding can overshoot on a level ray, which is a fault of its own. */
    tally->leaves_range |=
        is_measured && fabs(sample->observed - 0.5) > 0.5 + fmax(tally->tolerance, 0.02) &&
        !(check_sample_is_level(sample) && sample->medium.layers[0].falloff != 0);
    if (is_searched) {
        return;
    }
    check_nan_share *share = check_sample_rise(sample) == 0 ? &tally->level : &tally->sloping;
    share->count++;
    share->nan_count += reading->has_nan;
    tally->count++;
    tally->nan_count += reading->has_nan;
    if (is_measured) {
        tally->measured_count++;
        tally->error_sum += reading->error;
        tally->code_error_sum += codes;
        tally->wrong_count += reading->error > tally->tolerance;
        keep(check_sample_error(sample) > tally->tolerance ? &tally->wrong : &tally->right,
             &tally->random, sample);
    }
}
