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
    tally->random.state = ~seed;
    return tally;
}

check_sample check_sample_of(const check_medium *medium, const check_probe *probe,
                             double observed) {
    const check_ray ray = check_probe_ray(probe);
    return (check_sample){ray, observed, check_medium_transmittance(medium, ray), *medium};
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

/* On a black surface in white fog. */
static double code_error(const check_sample *sample) {
    return 255 *
           fabs(fog_srgb_encode_d(1 - sample->observed) - fog_srgb_encode_d(1 - sample->exact));
}

void check_tally_add_extreme(check_tally *tally, const check_probe *probe,
                             const check_sample *sample) {
    if (!isfinite(sample->observed)) {
        if (!tally->first_nan.exists) {
            tally->first_nan = (check_example){true, *probe, *sample};
        }
        return;
    }
    if (!tally->worst.exists || check_sample_error(sample) > tally->max_error) {
        tally->max_error = check_sample_error(sample);
        tally->worst = (check_example){true, *probe, *sample};
    }
    tally->max_code_error = fmax(tally->max_code_error, code_error(sample));
}

void check_tally_add(check_tally *tally, const check_probe *probe, const check_sample *sample) {
    check_tally_add_extreme(tally, probe, sample);
    check_nan_share *share = check_sample_rise(sample) == 0 ? &tally->level : &tally->sloping;
    share->count++;
    tally->count++;
    if (!isfinite(sample->observed)) {
        share->nan_count++;
        tally->nan_count++;
        return;
    }
    const bool is_wrong = check_sample_error(sample) > tally->tolerance;
    tally->error_sum += check_sample_error(sample);
    tally->code_error_sum += code_error(sample);
    tally->wrong_count += is_wrong;
    keep(is_wrong ? &tally->wrong : &tally->right, &tally->random, sample);
}
