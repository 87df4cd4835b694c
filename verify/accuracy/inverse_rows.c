/* Rows for the distance at an optical depth, and for distance sampling. */
#include "accuracy/domains.h"
#include "accuracy/exact.h"
#include "support/ulp.h"

#include <string.h>

/* One layer from the eye, or two from a start. */
typedef struct {
    fog_layer_d layers[2];
    size_t count;
    const double *ray;
    double start, uniform;
} flight;

static flight single(const double *in) {
    return (flight){.layers = {input_layer_d(in)}, .count = 1, .ray = in};
}

static flight paired(const double *in) {
    return (flight){.layers = {input_layer_d(in), input_layer_d(in + PAIR_SECOND)},
                    .count = 2,
                    .ray = in,
                    .start = in[PAIR_START]};
}

static flight with_uniform(flight f) {
    f.uniform = f.ray[f.count == 1 ? (size_t)RAY_WIDTH : (size_t)PAIR_UNIFORM];
    return f;
}

static long double depth_at(flight f, double distance) {
    return exact_optical_depth(f.layers, f.count, f.ray, f.start, distance);
}

/* The least n for which a distance within n ULP of the result has an exact optical depth within
 * n ULP of the wanted one, interpolated between whole steps. Either error alone can be huge
 * for the best possible result. A result of `limit` says that the depth is not reached before it.
 */
static double round_trip(flight f, long double wanted, double distance, double limit,
                         bool is_double) {
    if (distance == 0 && depth_at(f, is_double ? DBL_MIN : FLT_MIN) > wanted) {
        return 0; /* flushed to zero, as any result may be */
    }
    const double from = fmin(distance, is_double ? DBL_MAX : FLT_MAX);
    const long double reached = depth_at(f, from), unit = ulp_size(wanted, is_double);
    const long double miss = fabsl(reached - wanted);
    if (miss == 0 || (distance == limit && reached <= wanted)) {
        return 0;
    }
    const double toward =
        (double)(reached < wanted ? ulp_size(from, is_double) : -ulp_size(from, is_double));
    long double gained = 0;
    for (int32_t steps = 1, last = 0; steps <= 1024; last = steps, steps += 1 + steps / 8) {
        const long double so_far =
            (depth_at(f, from + steps * toward) - reached) * copysign(1, toward) + steps * unit;
        if (so_far >= miss) {
            return (double)(last + (steps - last) * (miss - gained) / (so_far - gained));
        }
        gained = so_far;
    }
    return (double)(1024 * miss / gained);
}

static double inverse_error(const double *in, double result, bool is_double) {
    return round_trip(single(in), in[RAY_LENGTH], result, INFINITY, is_double);
}

static double pair_inverse_error(const double *in, double result, bool is_double) {
    return round_trip(paired(in), in[RAY_LENGTH], result, INFINITY, is_double);
}

static long double drawn_depth(flight f) {
    return -log1pl(-(long double)f.uniform);
}

static double sample_error(const double *in, double result, bool is_double) {
    const flight f = with_uniform(single(in));
    return round_trip(f, drawn_depth(f), result, in[RAY_LENGTH], is_double);
}

static double pair_sample_error(const double *in, double result, bool is_double) {
    const flight f = with_uniform(paired(in));
    return round_trip(f, drawn_depth(f), result, in[RAY_LENGTH], is_double);
}

static long double transmittance_of(flight f) {
    return expl(-fminl(drawn_depth(f), depth_at(f, f.ray[RAY_LENGTH])));
}

static long double exact_transmittance(const double *in) {
    return transmittance_of(with_uniform(single(in)));
}

static long double exact_pair_transmittance(const double *in) {
    return transmittance_of(with_uniform(paired(in)));
}

static long double extinction_at(flight f, long double distance) {
    long double sum = 0;
    for (size_t i = 0; i < f.count; i++) {
        exact_work w = exact_begin();
        mpfr_ptr height = real_new(&w.pool);
        mpfr_set_ld(height, f.ray[RAY_HEIGHT] + f.ray[RAY_SLOPE] * distance, MPFR_RNDN);
        fog_exact_extinction_mpfr(w.result, real_layer(&w.pool, f.layers[i]), height);
        sum += exact_end(&w);
    }
    return sum;
}

/* A Newton step takes the distance beyond double precision. */
static long double pdf_of(flight f) {
    const double near = fog_exact_layers_distance_at_optical_depth(
        f.layers, f.count, f.ray[RAY_HEIGHT], f.ray[RAY_SLOPE], f.start, (double)drawn_depth(f));
    const long double distance =
        near - (depth_at(f, near) - drawn_depth(f)) / extinction_at(f, near);
    return extinction_at(f, distance) * (1 - (long double)f.uniform);
}

static long double exact_pdf(const double *in) {
    return pdf_of(with_uniform(single(in)));
}

static long double exact_pair_pdf(const double *in) {
    return pdf_of(with_uniform(paired(in)));
}

/* The ray is tested as an infinite one, since the result may lie anywhere along it. */
static bool contains_inverse_of(const accuracy_domain *forward, const double *in) {
    double endless[ACCURACY_MOST_INPUTS];
    memcpy(endless, in, draw_width(forward) * sizeof *in);
    endless[RAY_LENGTH] = INFINITY;
    return forward->contains(endless) && domain_within(in[RAY_LENGTH], 1e-20, 1e20);
}

static bool contains_inverse(const double *in) {
    return contains_inverse_of(&rays_domain, in);
}

static bool contains_pair_inverse(const double *in) {
    return contains_inverse_of(&pair_domain, in);
}

/* Mostly the depth at the drawn ray's own end, which lies at a branch point or at the sky's limit.
 */
static double draw_depth(accuracy_draw *d, flight f) {
    return draw_chance(d, 0.8) ? draw_near(d, (double)depth_at(f, f.ray[RAY_LENGTH]))
                               : draw_bits(d, 1e-6, 100);
}

/* Now and then a layer's exponential leaves the range of double, while the distance does not. */
static void draw_far_out(accuracy_draw *d, double *in, double *layer) {
    if (draw_chance(d, 0.05) && layer[RAY_FALLOFF] != 0) {
        layer[RAY_BASE] = in[RAY_HEIGHT] + draw_signed(d, 680, 780) / layer[RAY_FALLOFF];
        in[RAY_SLOPE] = draw_chance(d, 0.5) ? 0 : in[RAY_SLOPE];
        in[RAY_LENGTH] = draw_bits(d, 1e-20, 1e20);
    }
}

static void draw_inverse(accuracy_draw *d, double *in) {
    draw_input(d, &rays_domain, in);
    in[RAY_LENGTH] = draw_depth(d, single(in));
    draw_far_out(d, in, in);
}

static void draw_pair_inverse(accuracy_draw *d, double *in) {
    draw_input(d, &pair_domain, in);
    in[RAY_LENGTH] = draw_depth(d, paired(in));
    draw_far_out(d, in, in);
    draw_far_out(d, in, in + PAIR_SECOND);
}

#define INVERSE_INPUTS "density falloff base #profile height slope optical_depth"

static const accuracy_domain inverses = {
    "the ray domain's infinite rays; optical depth 1e-20 to 1e20", INVERSE_INPUTS, draw_inverse,
    contains_inverse};
static const accuracy_domain pair_inverses = {"the same through two layers; start 0 or 1e-5 to 1e9",
                                              INVERSE_INPUTS PAIR_SECOND_INPUTS " start",
                                              draw_pair_inverse, contains_pair_inverse};

static bool is_uniform(double value) {
    return value >= 1e-20 && value < 1;
}

static double draw_uniform_number(accuracy_draw *d) {
    return draw_chance(d, 0.1)   ? draw_near(d, 1)
           : draw_chance(d, 0.2) ? draw_bits(d, 1e-20, 1)
                                 : draw_uniform(d, 0, 1);
}

static bool contains_sample(const double *in) {
    return rays_domain.contains(in) && is_uniform(in[RAY_WIDTH]);
}

static bool contains_pair_sample(const double *in) {
    return pair_domain.contains(in) && is_uniform(in[PAIR_UNIFORM]);
}

static void draw_sample(accuracy_draw *d, double *in) {
    draw_input(d, &rays_domain, in);
    in[RAY_WIDTH] = draw_uniform_number(d);
}

static void draw_pair_sample(accuracy_draw *d, double *in) {
    draw_input(d, &pair_domain, in);
    in[PAIR_UNIFORM] = draw_uniform_number(d);
}

#define PAIR_SAMPLE_INPUTS RAY_INPUTS PAIR_SECOND_INPUTS " start uniform"

static const accuracy_domain samples = {"the ray domain; random number 1e-20 to 1",
                                        RAY_INPUTS " uniform", draw_sample, contains_sample};
static const accuracy_domain pair_samples = {
    "two layers in the ray domain, with a start; random number 1e-20 to 1", PAIR_SAMPLE_INPUTS,
    draw_pair_sample, contains_pair_sample};

/* The pdf is as sensitive as the extinction is, at a distance that has been rounded. */
static bool has_steady_pdf(flight f) {
    const double height = f.ray[RAY_HEIGHT];
    for (size_t i = 0; i < f.count; i++) {
        const fog_layer_d layer = f.layers[i];
        if (!domain_within(layer.falloff, 1e-3, 1) ||
            !domain_within(layer.density / layer.falloff, 1e-3, 100) ||
            layer.falloff * (fabs(height) + fabs(layer.base) + f.start) > 10) {
            return false;
        }
    }
    return f.uniform >= 1e-3 && fabs(f.ray[RAY_SLOPE]) >= 1e-3 &&
           depth_at(f, f.ray[RAY_LENGTH]) > 2 * drawn_depth(f);
}

static bool contains_pdf(const double *in) {
    return contains_sample(in) && has_steady_pdf(with_uniform(single(in)));
}

static bool contains_pair_pdf(const double *in) {
    return contains_pair_sample(in) && has_steady_pdf(with_uniform(paired(in)));
}

static void draw_pair_pdf(accuracy_draw *d, double *in) {
    const double scale = draw_bits(d, 2, 500);
    for (double *layer = in; layer <= in + PAIR_SECOND; layer += PAIR_SECOND) {
        layer[RAY_FALLOFF] = draw_bits(d, 0.5, 2) / scale;
        layer[RAY_DENSITY] = layer[RAY_FALLOFF] * draw_bits(d, 1e-3, 100);
        layer[RAY_BASE] = draw_uniform(d, -2, 2) * scale;
        layer[RAY_PROFILE] = draw_choice(d, 3);
    }
    in[RAY_HEIGHT] = draw_uniform(d, -4, 4) * scale;
    in[RAY_SLOPE] = draw_signed(d, 1e-3, 1);
    in[RAY_LENGTH] = draw_bits(d, 1, 1e6) * scale;
    in[PAIR_START] = draw_uniform(d, 0, scale);
    in[PAIR_UNIFORM] = draw_chance(d, 0.5) ? draw_bits(d, 1e-3, 1e-2) : draw_uniform(d, 0, 1);
    if (draw_chance(d, 0.2)) {
        /* The ray comes from far above and stops just inside a dense ramp. */
        for (double *layer = in; layer <= in + PAIR_SECOND; layer += PAIR_SECOND) {
            layer[RAY_PROFILE] = FOG_PROFILE_RAMP;
            layer[RAY_DENSITY] = layer[RAY_FALLOFF] * draw_uniform(d, 90, 100);
        }
        in[RAY_HEIGHT] = draw_uniform(d, 6, 10) / in[RAY_FALLOFF];
        in[RAY_SLOPE] = -draw_bits(d, 1e-3, 2e-3);
        in[PAIR_UNIFORM] = draw_bits(d, 1e-3, 2e-3);
    }
}

static void draw_pdf(accuracy_draw *d, double *in) {
    double pair[PAIR_UNIFORM + 1];
    draw_pair_pdf(d, pair);
    memcpy(in, pair, RAY_WIDTH * sizeof *in);
    in[RAY_WIDTH] = pair[PAIR_UNIFORM];
}

static const accuracy_domain pdfs = {
    "falloff 1e-3 to 1; density 1e-3 to 100 times that; the sizes of height, base and start add up "
    "to at most 10 / falloff; random number and size of slope from 1e-3; the whole ray has twice "
    "the optical depth drawn",
    RAY_INPUTS " uniform", draw_pdf, contains_pdf};
static const accuracy_domain pair_pdfs = {"the same through two layers", PAIR_SAMPLE_INPUTS,
                                          draw_pair_pdf, contains_pair_pdf};

static const accuracy_row rows[] = {
    {.name = "inverse",
     .quantity = "`fog_distance_at_optical_depth`",
     .domain = &inverses,
     .variant = RAY_ANY_PROFILE,
     .bounds = {1, 0, 8},
     .error = inverse_error,
     .call = "distance_at_optical_depth",
     .slowness = 3},
    {.name = "inverse-layers",
     .quantity = "`fog_layers_distance_at_optical_depth`",
     .domain = &pair_inverses,
     .variant = RAY_ANY_PROFILE,
     .bounds = {1, 0, 8},
     .error = pair_inverse_error,
     .call = "layers_distance_at_optical_depth",
     .slowness = 6},
    {.name = "sample-distance",
     .quantity = "`fog_sample_distance`, distance",
     .domain = &samples,
     .variant = RAY_ANY_PROFILE,
     .bounds = {1, 0, 8},
     .error = sample_error,
     .call = "sample_distance",
     .slowness = 8},
    {.name = "sample-transmittance",
     .quantity = "`fog_sample_distance`, transmittance",
     .domain = &samples,
     .variant = RAY_ANY_PROFILE,
     .unit = ACCURACY_ABSOLUTE,
     .bounds = {1e-7, 0, 5e-16},
     .exact = exact_transmittance,
     .call = "sample_transmittance",
     .slowness = 8},
    {.name = "sample-pdf",
     .quantity = "`fog_sample_distance`, pdf",
     .domain = &pdfs,
     .unit = ACCURACY_RELATIVE,
     .bounds = {7e-8, 0, 5e-11},
     .exact = exact_pdf,
     .call = "sample_pdf",
     .slowness = 100},
    {.name = "sample-layers-distance",
     .quantity = "`fog_layers_sample_distance`, distance",
     .domain = &pair_samples,
     .variant = RAY_ANY_PROFILE,
     .bounds = {1, 0, 8},
     .error = pair_sample_error,
     .call = "layers_sample_distance",
     .slowness = 8},
    {.name = "sample-layers-transmittance",
     .quantity = "`fog_layers_sample_distance`, transmittance",
     .domain = &pair_samples,
     .variant = RAY_ANY_PROFILE,
     .unit = ACCURACY_ABSOLUTE,
     .bounds = {1e-7, 0, 5e-16},
     .exact = exact_pair_transmittance,
     .call = "layers_sample_transmittance",
     .slowness = 8},
    {.name = "sample-layers-pdf",
     .quantity = "`fog_layers_sample_distance`, pdf",
     .domain = &pair_pdfs,
     .unit = ACCURACY_RELATIVE,
     .bounds = {7e-8, 0, 5e-11},
     .exact = exact_pair_pdf,
     .call = "layers_sample_pdf",
     .slowness = 200},
};

const accuracy_group inverse_rows = {
    .title = "The inverse and sampling",
    .note = "A distance is measured as a round trip. An error of n ULP means that a distance "
            "within n ULP of the result has an exact optical depth within n ULP of the one asked "
            "for. The pdf is taken at a distance that has been rounded to double, which costs "
            "digits where a ray barely enters a ramp.",
    ACCURACY_ROWS(rows)};
