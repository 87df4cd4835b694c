#include "shaders/agreement.h"

#include "exact/fog_exact.h"

#include <criterion/criterion.h>
#include <math.h>

enum { SWEEP = 2001 };

static const float *transmittances(const probe_language language, const probe_input *const inputs,
                                   const size_t count) {
    static const char *const expression[] = {
        "fog_combined_transmittance(fade, layer, height, slope, ray_length)"};
    static float results[1 << 16];
    io_error error;
    cr_assert_leq(count, sizeof results / sizeof *results);
    cr_assert(probe_run(language, expression, 1, inputs, count, results, &error), "%s", error.text);
    return results;
}

static probe_input ray(const fog_layer layer, const float height, const float slope,
                       const float ray_length, const float start) {
    return (probe_input){.layer = layer,
                         .fade = {.start = start, .max_opacity = 1},
                         .height = height,
                         .slope = slope,
                         .ray_length = ray_length};
}

static void assert_known_values(const probe_language language) {
    const fog_layer mist = {0.02F, 0.1F, 0, FOG_PROFILE_EXPONENTIAL};
    const fog_layer none = {0, 0.1F, 0, FOG_PROFILE_EXPONENTIAL};
    const float sky = 1e19F; /* FOG_INFINITY */
    const struct {
        const char *name;
        probe_input input;
        double optical_depth;
    } cases[] = {
        {"level ray", ray(mist, 2, 0, 100, 0), 1.6374615},
        {"nearly level ray", ray(mist, 2, 1e-8F, 100, 0), 1.6374614},
        {"past a series threshold", ray(mist, 2, 0.001F, 100, 0), 1.6293014},
        {"zero falloff", ray((fog_layer){0.02F, 0, 0, 0}, 50, -0.5F, 100, 0), 2},
        {"camera far above", ray((fog_layer){0.02F, 0.55F, 0, 0}, 200, -1, 200, 0), 0.03636364},
        {"thickens upward", ray((fog_layer){0.02F, -0.1F, 0, 0}, 2, 0.5F, 30, 0), 1.7010179},
        {"sky", ray(mist, 2, 0.1F, sky, 0), 1.6374615},
        {"sky at a true infinity", ray(mist, 2, 0.1F, INFINITY, 0), 1.6374615},
        {"horizon", ray(mist, 2, 0, sky, 0), INFINITY},
        {"horizon from far above", ray(mist, 1e4F, 0, sky, 0), INFINITY},
        {"below the horizon", ray(mist, 2, -0.1F, sky, 0), INFINITY},
        {"sky with no fog", ray(none, 2, -0.1F, INFINITY, 0), 0},
        {"start distance", ray(mist, 0, 0.5F, 100, 50), 0.03013882},
        {"capped", ray((fog_layer){0.02F, 0.1F, 0, FOG_PROFILE_CAPPED}, -20, 1, 40, 0), 0.5729329},
        {"ramp", ray((fog_layer){0.5F, 1 / 0.9F, 0.9F, FOG_PROFILE_RAMP}, 1.4F, -0.28F, 5, 0),
         0.8035714},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const double result = *transmittances(language, &cases[i].input, 1);
        cr_expect(fabs(result - exp(-cases[i].optical_depth)) <= 1e-6, "%s: transmittance %.9g",
                  cases[i].name, result);
    }
}

/* Slopes from -0.1 through 0 to 0.1, closer and closer together toward level. The sweep crosses
 * every change of method, and a seam would be an error larger than rounding. */
static void assert_no_seam(const probe_language language, const fog_profile profile) {
    static probe_input inputs[SWEEP];
    const fog_layer layer = {0.02F, 0.1F, 5, profile};
    for (int32_t i = 0; i < SWEEP; i++) {
        const int32_t steps = i - (SWEEP - 1) / 2;
        const double slope = steps ? copysign(0.1 * pow(0.95, 1000 - abs(steps)), steps) : 0;
        inputs[i] = ray(layer, 5, (float)slope, 100, 0);
    }
    const float *const results = transmittances(language, inputs, SWEEP);
    double worst = 0;
    for (size_t i = 0; i < SWEEP; i++) {
        const double exact = fog_exact_ray_transmittance(
            (fog_layer_d){layer.density, layer.falloff, layer.base, profile}, 5, inputs[i].slope,
            100);
        worst = fmax(worst, isnan(results[i]) ? INFINITY : fabs(results[i] - exact));
    }
    cr_expect(worst <= 1e-6, "profile %d is off by %g near level", profile, worst);
}

static float pick(const float *const values, const size_t count, size_t *const index) {
    const float value = values[*index % count];
    *index /= count;
    return value;
}

static void assert_never_nan(const probe_language language) {
    static const float densities[] = {0, -1, 1e-12F, 1e6F},
                       falloffs[] = {0, 1e-12F, 1, 1e3F, -1e3F};
    static const float heights[] = {0, 1e7F, -1e7F}, slopes[] = {0, 1e-30F, -1e-12F, 1, -1};
    static const float lengths[] = {0, -1, 1e-5F, 1e9F, 1e19F, INFINITY};
    enum { COUNT = 4 * 5 * 3 * 5 * 6 * 3 };
    static probe_input inputs[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        size_t index = i;
        const float density = pick(densities, 4, &index), falloff = pick(falloffs, 5, &index);
        const float height = pick(heights, 3, &index), slope = pick(slopes, 5, &index);
        const float ray_length = pick(lengths, 6, &index);
        inputs[i] =
            ray((fog_layer){density, falloff, 0, (fog_profile)index}, height, slope, ray_length, 0);
        inputs[i].fade.density = i % 7 ? 0 : density;
        inputs[i].fade.law = (fog_law)(i % 11 % 4);
        inputs[i].fade.end = i % 13 ? 2e9F : 0;
    }
    const float *const results = transmittances(language, inputs, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        if (!(results[i] >= 0 && results[i] <= 1)) {
            cr_assert_fail("ray %zu has transmittance %g", i, (double)results[i]);
        }
    }
}

void agreement_assert_hard_rays(const probe_language language) {
    assert_known_values(language);
    for (fog_profile profile = FOG_PROFILE_EXPONENTIAL; profile <= FOG_PROFILE_RAMP; profile++) {
        assert_no_seam(language, profile);
    }
    assert_never_nan(language);
}
