/* The distribution of sampled distances. */
#include "base/random.h"
#include "exact/fog_exact.h"
#include "support/near.h"

#include <fogmath/fogmath.h>
#include <gsl/gsl_cdf.h>

enum { DRAWS = 40000, BINS = 20 };

typedef struct {
    fog_layer layers[2];
    size_t count;
    float height, slope, start, ray_length;
} flight;

static const flight FLIGHTS[] = {
    {{{0.03F, 0, 0, FOG_PROFILE_EXPONENTIAL}}, 1, 0, 0, 0, 60},
    {{{0.05F, 0.1F, 0, FOG_PROFILE_EXPONENTIAL}}, 1, 2, 0.4F, 0, 60},
    {{{0.04F, 0.2F, 0, FOG_PROFILE_CAPPED}}, 1, 15, -0.5F, 0, 60},
    {{{0.06F, 0.1F, 8, FOG_PROFILE_RAMP}}, 1, -5, 0.2F, 0, 60},
    {{{0.02F, 0.1F, 0, FOG_PROFILE_EXPONENTIAL}, {0.05F, 0.25F, 1, FOG_PROFILE_RAMP}},
     2,
     10,
     -0.3F,
     7,
     60},
};
enum { FLIGHT_COUNT = sizeof FLIGHTS / sizeof FLIGHTS[0] };

static fog_distance_sample sample(const flight *f, float uniform) {
    return f->count == 1
               ? fog_sample_distance(f->layers[0], f->height, f->slope, f->ray_length, uniform)
               : fog_layers_sample_distance(f->layers, f->count, f->height, f->slope, f->start,
                                            f->ray_length, uniform);
}

typedef fog_distance_sample sampler(const flight *f, check_random *random);

static fog_distance_sample summed(const flight *f, check_random *random) {
    return sample(f, (float)check_random_unit(random));
}

static fog_distance_sample nearest(const flight *f, check_random *random) {
    const float first = (float)check_random_unit(random);
    const float uniforms[] = {first, (float)check_random_unit(random)};
    return fog_layers_sample_nearest(NULL, f->layers, f->count == 1 ? 1 : 2, f->height, f->slope,
                                     f->start, f->ray_length, uniforms);
}

static double exact_transmittance(const flight *f, double distance) {
    fog_layer_d layers[2];
    for (size_t i = 0; i < f->count; i++) {
        layers[i] = (fog_layer_d){f->layers[i].density, f->layers[i].falloff, f->layers[i].base,
                                  f->layers[i].profile};
    }
    return fog_exact_layers_transmittance(layers, f->count, f->height, f->slope, f->start,
                                          distance);
}

/* The chance of so poor a fit, if the samples did follow the fog of `model`. The last bin is
 * escape. */
static double goodness_of_fit(sampler *draw, const flight *f, const flight *model) {
    const double width = (f->ray_length - f->start) / BINS;
    double counts[BINS + 1] = {0}, chi_squared = 0;
    check_random random = {29};
    for (int32_t i = 0; i < DRAWS; i++) {
        const fog_distance_sample s = draw(f, &random);
        counts[s.escaped ? BINS : (size_t)fmin((s.distance - f->start) / width, BINS - 1)]++;
    }
    for (int32_t i = 0; i <= BINS; i++) {
        const double beyond = i < BINS ? exact_transmittance(model, f->start + (i + 1) * width) : 0;
        const double expected = DRAWS * (exact_transmittance(model, f->start + i * width) - beyond);
        chi_squared += pow(counts[i] - expected, 2) / expected;
    }
    return gsl_cdf_chisq_Q(chi_squared, BINS);
}

Test(sampling, distances_follow_the_fog_and_not_one_that_is_10_percent_denser) {
    for (const flight *f = FLIGHTS; f < FLIGHTS + FLIGHT_COUNT; f++) {
        flight denser = *f;
        denser.layers[0].density *= 1.1F;
        denser.layers[1].density *= 1.1F;
        cr_assert_gt(goodness_of_fit(summed, f, f), 1e-3);
        cr_assert_lt(goodness_of_fit(summed, f, &denser), 1e-9);
        cr_assert_gt(goodness_of_fit(nearest, f, f), 1e-3);
        cr_assert_lt(goodness_of_fit(nearest, f, &denser), 1e-9);
    }
}

Test(sampling, pdf_is_the_density_of_the_distances_or_the_chance_of_escape) {
    for (const flight *f = FLIGHTS; f < FLIGHTS + FLIGHT_COUNT; f++) {
        for (int32_t i = 1; i < 100; i++) {
            const fog_distance_sample s = sample(f, (float)i / 100);
            const double escape = exact_transmittance(f, f->ray_length);
            cr_assert_eq(s.escaped, i / 100.0 > 1 - escape);
            ASSERT_RELATIVE(s.transmittance, exact_transmittance(f, s.distance), 1e-6);
            const double slope = (exact_transmittance(f, s.distance - 1e-6) -
                                  exact_transmittance(f, s.distance + 1e-6)) /
                                 2e-6;
            ASSERT_RELATIVE(s.pdf, s.escaped ? escape : slope, 1e-6);
            cr_assert(s.escaped ? s.distance == f->ray_length : s.distance < f->ray_length);
        }
    }
}

Test(sampling, ends_of_the_random_range_give_a_usable_pdf) {
    const fog_layer below = {0.5F, 1, 0, FOG_PROFILE_RAMP};
    for (int32_t uniform = 0; uniform <= 1; uniform++) {
        const fog_distance_sample s = fog_sample_distance(below, 10, -1, INFINITY, (float)uniform);
        cr_assert(!s.escaped && s.distance >= 10 && s.pdf > 0, "%g %g", s.distance, s.pdf);
    }
}

/* On a level ray the distance is optical depth / extinction, which long double holds. */
Test(sampling, distances_in_double_keep_their_digits_to_both_ends_of_the_range) {
    for (int32_t step = 0; step <= 440; step++) {
        const double x = 3.5 * step - 765;
        const double density = x > 0 ? 1e-12 : 1e6, optical_depth = x > 0 ? 1e20 : 1e-20;
        const double exact = (double)((long double)optical_depth / density * expl(-x));
        const fog_layer_d layers[] = {
            {density, 1, x, FOG_PROFILE_EXPONENTIAL},
            {3 * density, 1, x, x < 0 ? FOG_PROFILE_CAPPED : FOG_PROFILE_EXPONENTIAL}};
        ASSERT_RELATIVE(fog_distance_at_optical_depth_d(layers[0], 0, 0, optical_depth), exact,
                        1e-15);
        ASSERT_RELATIVE(fog_distance_at_optical_depth_d(layers[1], 0, 0, optical_depth), exact / 3,
                        1e-15);
        ASSERT_RELATIVE(fog_layers_distance_at_optical_depth_d(layers, 2, 0, 0, 0, optical_depth),
                        exact / 4, 1e-15);
    }
}

Test(sampling, ray_through_clear_air_escapes) {
    const fog_distance_sample s = fog_sample_distance((fog_layer){0}, 0, 0, INFINITY, 0.5F);
    cr_assert(s.escaped && s.distance == INFINITY && s.pdf == 1 && s.transmittance == 1);
}

Test(sampling, nearest_is_the_least_of_the_layers_apart_with_the_pdf_of_their_sum) {
    const fog_layer layers[] = {{0.015625F, 0.125F, 1, FOG_PROFILE_EXPONENTIAL},
                                {0.0625F, 0.25F, 3, FOG_PROFILE_RAMP},
                                {0.03125F, -0.5F, 4, FOG_PROFILE_CAPPED}};
    fog_layer_d wide[3];
    for (size_t i = 0; i < 3; i++) {
        wide[i] =
            (fog_layer_d){layers[i].density, layers[i].falloff, layers[i].base, layers[i].profile};
    }
    check_random random = {31};
    size_t wins[4] = {0};
    for (int32_t n = 0; n < 2000; n++) {
        float uniforms[3];
        double doubles[3], least = 60;
        size_t expected = 3, layer, layer_d;
        for (size_t i = 0; i < 3; i++) {
            doubles[i] = uniforms[i] = (float)check_random_unit(&random);
            const double own = fog_exact_layers_distance_at_optical_depth(wide + i, 1, 10, -0.25, 7,
                                                                          -log1p(-doubles[i]));
            expected = own < least ? i : expected;
            least = fmin(least, own);
        }
        const fog_distance_sample s =
            fog_layers_sample_nearest(&layer, layers, 3, 10, -0.25F, 7, 60, uniforms);
        const fog_distance_sample_d d =
            fog_layers_sample_nearest_d(&layer_d, wide, 3, 10, -0.25, 7, 60, doubles);
        const double transmittance = fog_exact_layers_transmittance(wide, 3, 10, -0.25, 7, least);
        const double pdf =
            transmittance * (expected == 3 ? 1 : fog_layers_extinction_d(wide, 3, 10 - least / 4));
        cr_assert(layer == expected && layer_d == expected && s.escaped == (expected == 3) &&
                  d.escaped == s.escaped);
        ASSERT_RELATIVE(s.distance, least, 7e-8);
        ASSERT_RELATIVE(s.transmittance, transmittance, 7e-8);
        ASSERT_RELATIVE(s.pdf, pdf, 7e-8);
        ASSERT_RELATIVE(d.distance, least, 2e-15);
        ASSERT_RELATIVE(d.transmittance, transmittance, 4e-15);
        ASSERT_RELATIVE(d.pdf, pdf, 4e-15);
        wins[layer]++;
    }
    cr_assert(wins[0] > 0 && wins[1] > 0 && wins[2] > 0 && wins[3] > 0);
}

/* Floats near 1e5 are 1/128 apart, so many photons stop within a rounding of the ground. */
Test(sampling, photon_that_has_not_escaped_is_short_of_the_end) {
    const fog_layer layers[] = {{5, 5, 0, FOG_PROFILE_EXPONENTIAL}, {1, 9, 0, FOG_PROFILE_CAPPED}};
    size_t at_the_brink = 0;
    for (int32_t i = 0; i < 4000; i++) {
        const float u[] = {(float)i / 4000, 0.5F};
        const fog_distance_sample samples[] = {
            fog_sample_distance(layers[0], 1e5F, -1, 1e5F, u[0]),
            fog_layers_sample_distance(layers, 2, 1e5F, -1, 0, 1e5F, u[0]),
            fog_layers_sample_nearest(NULL, layers, 2, 1e5F, -1, 0, 1e5F, u)};
        for (const fog_distance_sample *s = samples; s < samples + 3; s++) {
            cr_assert_eq(s->escaped, s->distance >= 1e5F);
            at_the_brink += s->distance == nextafterf(1e5F, 0);
        }
    }
    cr_assert_gt(at_the_brink, 0);
}

Test(sampling, photon_that_outruns_every_float_escapes) {
    const fog_layer faint = {1e-42F, 0, 0, FOG_PROFILE_EXPONENTIAL};
    cr_assert(fog_sample_distance(faint, 0, 0, INFINITY, 0.5F).escaped);
}
