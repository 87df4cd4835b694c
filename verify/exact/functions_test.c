/* The reference's other functions, against known values and their plain definitions. */
#include "base/parallel.h"
#include "exact/real.h"
#include "support/near.h"

Test(exact, transmittance_has_as_many_digits_as_are_asked_for) {
    real_pool p = real_open(400);
    mpfr_ptr result = real_new(&p);
    fog_exact_transmittance_mpfr(result, real_of(&p, 1));
    char digits[64];
    mpfr_snprintf(digits, sizeof digits, "%.50Rf", result);
    cr_assert_str_eq(digits, "0.36787944117144232159552377016146086744581113103177");
    real_close(&p);
}

Test(exact, laws_match_their_definitions) {
    const double d = 30 - 10, t = d / (90 - 10);
    const double wanted[] = {exp(-0.02 * d), exp(-0.02 * d * 0.02 * d), 1 - t,
                             1 - t * t * (3 - 2 * t)};
    for (fog_law law = FOG_LAW_EXP; law <= FOG_LAW_SMOOTHSTEP; law++) {
        const fog_fade_d fade = {0.02, 10, 90, 0.75, law};
        ASSERT_RELATIVE(fog_exact_fade_transmittance(fade, 30), wanted[law], 1e-15);
        ASSERT_RELATIVE(fog_exact_fade_opacity(fade, 30), 1 - wanted[law], 1e-15);
        cr_assert_eq(fog_exact_fade_transmittance(fade, 10), 1);
        cr_assert_eq(fog_exact_fade_transmittance(fade, INFINITY), 0.25);
    }
}

Test(exact, thin_fog_keeps_its_opacity) {
    cr_assert_eq(fog_exact_opacity(1e-200), 1e-200);
    ASSERT_RELATIVE(fog_exact_fade_opacity((fog_fade_d){0, 0, 1, 1, FOG_LAW_SMOOTHSTEP}, 1e-100),
                    3e-200, 1e-15);
}

Test(exact, start_clips_both_the_law_and_the_layers) {
    const fog_layer_d layers[] = {{0.01, 0, 0, FOG_PROFILE_EXPONENTIAL},
                                  {0.02, 1, 100, FOG_PROFILE_RAMP}};
    const fog_fade_d fade = {0, 10, 50, 1, FOG_LAW_LINEAR};
    ASSERT_RELATIVE(fog_exact_combined_transmittance(fade, layers, 2, 0, 0.5, 30),
                    0.5 * exp(-0.03 * 20), 1e-15);
}

Test(exact, depth_matches_each_encodings_definition_both_ways) {
    const double n = 0.5, f = 300, z = 17, standard = f * (z - n) / (z * (f - n));
    const double stored[] = {z,
                             z,
                             standard,
                             1 - standard,
                             2 * standard - 1,
                             (z - n) / (f - n),
                             (f - z) / (f - n),
                             log(1 + z) / log(1 + f),
                             log(z / n) / log(f / n),
                             log(1 + z - n) / log(1 + f - n)};
    for (fog_depth_encoding encoding = 0; encoding <= FOG_DEPTH_ENCODING_LOG_OFFSET; encoding++) {
        const fog_depth_range_d range = {n, f, encoding};
        ASSERT_RELATIVE(fog_exact_stored_depth(range, z), stored[encoding], 1e-14);
        ASSERT_RELATIVE(fog_exact_view_depth(range, stored[encoding]), z, 1e-14);
    }
}

Test(exact, infinite_far_plane_is_the_limit_of_a_distant_one) {
    for (fog_depth_encoding encoding = FOG_DEPTH_ENCODING_STANDARD;
         encoding <= FOG_DEPTH_ENCODING_NDC; encoding++) {
        const fog_depth_range_d endless = {0.5, INFINITY, encoding},
                                distant = {0.5, 1e100, encoding};
        cr_assert_eq(fog_exact_view_depth(endless, 0.3), fog_exact_view_depth(distant, 0.3));
        cr_assert_eq(fog_exact_stored_depth(endless, 7), fog_exact_stored_depth(distant, 7));
        cr_assert_eq(fog_exact_view_depth(endless, fog_exact_stored_depth(endless, INFINITY)),
                     INFINITY);
    }
}

Test(exact, srgb_matches_the_standard) {
    ASSERT_RELATIVE(fog_exact_srgb_encode(0.003), 12.92 * 0.003, 1e-15);
    ASSERT_RELATIVE(fog_exact_srgb_encode(0.18), 1.055 * pow(0.18, 1 / 2.4) - 0.055, 1e-15);
    ASSERT_RELATIVE(fog_exact_srgb_decode(0.04), 0.04 / 12.92, 1e-15);
    ASSERT_RELATIVE(fog_exact_srgb_decode(0.5), pow(0.555 / 1.055, 2.4), 1e-15);
    cr_assert(fog_exact_srgb_encode(1) == 1 && fog_exact_srgb_decode(2) == 1 &&
              fog_exact_srgb_encode(-1) == 0);
}

Test(exact, inverse_is_the_first_distance_that_reaches_the_depth) {
    const fog_layer_d uniform = {0.25, 0, 0, FOG_PROFILE_EXPONENTIAL},
                      thinning = {1, 1, 0, FOG_PROFILE_EXPONENTIAL};
    const fog_layer_d ramp = {1, 1, 1, FOG_PROFILE_RAMP};
    cr_assert_eq(fog_exact_distance_at_optical_depth(uniform, 0, 0, 2), 8);
    cr_assert_eq(fog_exact_layers_distance_at_optical_depth(&uniform, 1, 0, 0, 3, 2), 11);
    ASSERT_RELATIVE(fog_exact_distance_at_optical_depth(thinning, 0, 1, 1 - 0x1p-50), 50 * log(2),
                    1e-15);
    cr_assert_eq(fog_exact_distance_at_optical_depth(thinning, 0, 1, 1), INFINITY,
                 "it only nears its limit");
    cr_assert_eq(fog_exact_distance_at_optical_depth(ramp, 0, 1, 0.5), 1,
                 "it reaches its limit at the base");
    cr_assert_eq(fog_exact_distance_at_optical_depth(ramp, 0, 1, 0.51), INFINITY);
}

static double transmittance_of_ray(int32_t index) {
    return fog_exact_ray_transmittance((fog_layer_d){0.02, 0.1, 3, index % 3}, index * 1e-3, -0.3,
                                       40);
}

static void trace_rays(void *results, int32_t first, int32_t count) {
    for (int32_t i = first; i < first + count; i++) {
        ((double *)results)[i] = transmittance_of_ray(i);
    }
    mpfr_free_cache();
}

Test(exact, threads_get_the_same_results) {
    enum { RAYS = 4000 };
    double results[RAYS];
    parallel_rows("rays", RAYS, 4, trace_rays, results);
    for (int32_t i = 0; i < RAYS; i++) {
        ASSERT_RELATIVE(results[i], transmittance_of_ray(i), 0);
    }
}
