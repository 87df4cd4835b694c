/* Laws that hold between results, with no reference to compare with. */
#include "accuracy/domains.h"
#include "accuracy/measure.h"
#include "accuracy/records.h"
#include "support/near.h"

#include <fogmath/fogmath.h>

enum { PAIRS = 1000 };

/* Raises one number of each input by a thousandth, which moves most results by far more than their
 * error. Where the true curve is flatter than that, `slack` of the result may be lost. */
static void assert_monotonic(const char *name, size_t raised, double direction, double slack) {
    static double inputs[2 * PAIRS * ACCURACY_MOST_INPUTS], results[2 * PAIRS];
    const accuracy_row *const row = accuracy_row_named(name);
    const size_t width = draw_width(row->domain);
    accuracy_draw draw = {.random = {13}, .variant = row->variant};
    for (double *low = inputs; low < inputs + width * 2 * PAIRS; low += 2 * width) {
        draw_input(&draw, row->domain, low);
        memcpy(low + width, low, width * sizeof *low);
        low[width + raised] = (float)(low[raised] * (low[raised] < 0 ? 0.999 : 1.001));
    }
    for (const accuracy_target *where = targets; where < targets + TARGET_COUNT; where++) {
        const bool ran =
            !where->build->has_fast_math && measure_bound(row, where) > 0 &&
            target_evaluate(where, row->call, results, inputs, width, (size_t)2 * PAIRS);
        for (size_t i = 0; ran && i < (size_t)2 * PAIRS; i += 2) {
            if (direction * (results[i] - results[i + 1]) > slack * fabs(results[i]) + FLT_MIN) {
                cr_assert_fail("%s on %s goes from %.9g to %.9g after %s", name,
                               target_name_of(where).text, results[i], results[i + 1],
                               input_text_of(row->domain, inputs + i * width, false).text);
            }
        }
    }
}

Test(properties, more_fog_never_lets_more_light_through) {
    assert_monotonic("transmittance", 0, -1, 0);
    assert_monotonic("opacity", 0, 1, 0);
    assert_monotonic("fade-transmittance-exp", FADE_WIDTH, -1, 0);
    assert_monotonic("fade-transmittance-exp2", FADE_WIDTH, -1, 0);
    assert_monotonic("fade-transmittance-linear", FADE_WIDTH, -1, 0);
    assert_monotonic("fade-transmittance-smoothstep", FADE_WIDTH, -1, 2 * FLT_EPSILON);
}

Test(properties, optical_depth_grows_with_length_and_density) {
    const char *const rows[] = {"optical-depth-exponential", "optical-depth-capped",
                                "optical-depth-ramp"};
    for (size_t i = 0; i < 3; i++) {
        assert_monotonic(rows[i], RAY_LENGTH, 1, 4 * FLT_EPSILON);
        assert_monotonic(rows[i], RAY_DENSITY, 1, 0);
    }
}

Test(properties, distance_grows_with_optical_depth_and_the_random_number) {
    assert_monotonic("inverse", RAY_LENGTH, 1, 0);
    assert_monotonic("sample-distance", RAY_WIDTH, 1, 0);
    assert_monotonic("sample-layers-distance", PAIR_UNIFORM, 1, 4 * DBL_EPSILON);
}

Test(properties, depth_and_srgb_keep_their_order) {
    assert_monotonic("view-depth-standard", DEPTH_VALUE, 1, FLT_EPSILON);
    assert_monotonic("view-depth-reversed", DEPTH_VALUE, -1, FLT_EPSILON);
    assert_monotonic("view-depth-log", DEPTH_VALUE, 1, 0);
    assert_monotonic("srgb-encode", 0, 1, 0);
    assert_monotonic("srgb-decode", 0, 1, 0);
    assert_monotonic("srgb8-encode", 0, 1, 0);
}

Test(properties, segments_compose) {
    accuracy_draw draw = {.random = {17}, .variant = RAY_ANY_PROFILE};
    for (int32_t i = 0; i < 20000; i++) {
        double in[ACCURACY_MOST_INPUTS];
        draw_input(&draw, &pair_domain, in);
        const fog_layer layers[] = {input_layer(in), input_layer(in + PAIR_SECOND)};
        const float h = (float)in[RAY_HEIGHT], c = (float)in[RAY_SLOPE],
                    end = (float)in[RAY_LENGTH];
        const float cut = fminf((float)in[PAIR_START], end);
        const double parts = (double)fog_layers_optical_depth(layers, 2, h, c, 0, cut) +
                             fog_layers_optical_depth(layers, 2, h, c, cut, end);
        const double whole = (double)fog_optical_depth(layers[0], h, c, end) +
                             fog_optical_depth(layers[1], h, c, end);
        ASSERT_RELATIVE(fmin(fmax(parts, 1e-20), 1e20), fmin(fmax(whole, 1e-20), 1e20),
                        2 * FLT_EPSILON);
    }
}

/* Numbers of few bits, so that the far end's height is exact. */
Test(properties, reversed_ray_agrees) {
    accuracy_draw draw = {.random = {19}};
    for (int32_t i = 0; i < 20000; i++) {
        const fog_layer_d wide = {draw_bits(&draw, 1e-3, 1), draw_signed(&draw, 1e-4, 0.2),
                                  draw_uniform(&draw, -50, 50), i % 3};
        const fog_layer layer = {(float)wide.density, (float)wide.falloff, (float)wide.base,
                                 wide.profile};
        const float h = (float)(draw_choice(&draw, 801) - 400) / 8,
                    c = (float)(draw_choice(&draw, 513) - 256) / 256;
        const float length = (float)draw_choice(&draw, 800) / 4, there = h + c * length;
        ASSERT_RELATIVE(fog_optical_depth(layer, there, -c, length),
                        fog_optical_depth(layer, h, c, length), FLT_EPSILON);
        ASSERT_RELATIVE(fog_optical_depth_d(wide, there, -c, length),
                        fog_optical_depth_d(wide, h, c, length), 16 * DBL_EPSILON);
    }
}

Test(properties, depth_srgb_and_visibility_survive_a_round_trip) {
    check_random random = {23};
    for (int32_t i = 0; i < 20000; i++) {
        const double x = check_random_unit(&random);
        const fog_depth_range range = {0.5F, 100, i % (FOG_DEPTH_ENCODING_LOG_OFFSET + 1)};
        const fog_depth_range_d wide = {0.5, 100, range.encoding};
        ASSERT_ABSOLUTE(fog_stored_depth(range, fog_view_depth(range, (float)x)), (float)x,
                        2 * FLT_EPSILON);
        ASSERT_ABSOLUTE(fog_stored_depth_d(wide, fog_view_depth_d(wide, x)), x, 8 * DBL_EPSILON);
        ASSERT_RELATIVE(fog_srgb_decode(fog_srgb_encode((float)x)), (float)x, 2 * FLT_EPSILON);
        ASSERT_RELATIVE(fog_srgb_decode_d(fog_srgb_encode_d(x)), x, 12 * DBL_EPSILON);
        const fog_fade_d fade = {fog_density_from_visibility_d(i % 2, 250, x), 0, 0, 1, i % 2};
        ASSERT_ABSOLUTE(fog_fade_transmittance_d(fade, 250), x, 4 * DBL_EPSILON);
        ASSERT_RELATIVE(fog_visibility_from_density_d(fade.law, fade.density, x), 250,
                        2 * DBL_EPSILON);
    }
}
