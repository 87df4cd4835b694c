/* The diagnosis of exponential height fog, right and wrong. */
#include "fit/mistaken_fog.h"

#include <criterion/criterion.h>
#include <string.h>

static float stable(fog_input in) {
    return expf(-stable_depth(in));
}

static float in_base_2_correctly(fog_input in) {
    const float k = in.falloff * 1.442695f;
    const float low = fminf(in.height, in.height + in.slope * in.length) - in.base;
    const float x = fabsf(k * in.slope * in.length);
    const float mean = x > 0.01f ? (1 - exp2f(-x)) / x : 0.693147f - 0.240227f * x;
    return exp2f(-in.density * exp2f(fminf(-k * low, 126)) * mean * in.length * 2.081369f);
}

static float with_two_heights(fog_input in) {
    const float surface = in.height + in.slope * in.length;
    const float x = in.falloff * fabsf(surface - in.height);
    const float densest = expf(fminf(in.falloff * (in.base - fminf(surface, in.height)), 80));
    return expf(-in.density * densest * (x < 1e-3f ? 1 : (1 - expf(-x)) / x) * in.length);
}

static float stored_in_8_bits(fog_input in) {
    return rintf(255 * stable(in)) / 255;
}

Test(diagnosis, correct_code_gets_no_finding) {
    static const char *const flags[] = {"",
                                        "seed=2",
                                        "falloff=0",
                                        "slope=0",
                                        "falloff=1 base=500",
                                        "height=1000:10000 slope=-1:-0.1",
                                        "density=1"};
    for (size_t i = 0; i < sizeof flags / sizeof flags[0]; i++) {
        expect_findings(stable, flags[i], "");
        expect_findings(in_base_2_correctly, flags[i], "");
        expect_findings(with_two_heights, flags[i], "");
        expect_findings(stored_in_8_bits, flags[i], "");
    }
    expect_findings(stable, "start=50", "");
    expect_findings(stable, "density=0", "");

    expect_findings(stable, "start=0:200 falloff=-0.5:0.5", "");
}

Test(diagnosis, a_tolerance_below_rounding_fails_without_blaming_the_formula) {
    const opinion got = opinion_of(stable, "tolerance=1e-9");
    cr_expect_gt(got.max_error, 1e-7);
    cr_expect_str_eq(got.ids, "");
    cr_expect_lt(got.diagnosis.split.model, 1e-12);
    cr_expect_float_eq(got.diagnosis.split.rounding, got.max_error, 1e-12);
}

static float at_eye(fog_input in) {
    return in.density * expf(-in.falloff * (in.height - in.base));
}

static float sky(fog_input in) {
    const float rate = in.falloff * in.slope;
    return rate > 0 ? expf(-at_eye(in) / rate) : 0;
}

static float sky_at_far_plane(fog_input in) {
    in.length = 1000;
    return stable(in);
}

Test(diagnosis, the_sky_can_be_checked_with_an_infinite_length) {
    expect_findings(sky, "length=inf height=0:50 base=0", "");
    expect_findings(stable, "length=inf falloff=0.1 slope=0.1:1", "nan");
    expect_findings(sky_at_far_plane, "length=inf falloff=0.001 height=0:50 base=0",
                    "sky-distance");
}

static float quotient(fog_input in, float rate) {
    return expf(-at_eye(in) * (1 - expf(-rate * in.length)) / rate);
}

static float textbook(fog_input in) {
    return quotient(in, in.falloff * in.slope);
}

static float textbook_with_epsilon(fog_input in) {
    const float rate = in.falloff * in.slope;
    return quotient(in, fabsf(rate) < 1e-4f ? 1e-4f : rate);
}

static float unguarded_expm1(fog_input in) {
    const float x = fabsf(in.falloff * in.slope * in.length);
    return stable(in) * (x / x); // NOLINT(misc-redundant-expression)
}

static float slope_floor(fog_input in) {
    in.slope = copysignf(fmaxf(fabsf(in.slope), 0.01f), in.slope);
    return stable(in);
}

static float slope_offset(fog_input in) {
    in.slope += 1e-4f;
    return stable(in);
}

static float falloff_floor(fog_input in) {
    in.falloff = fmaxf(in.falloff, 1e-4f);
    return stable(in);
}

static float level_below_a_slope(fog_input in) {
    in.slope = fabsf(in.slope) < 0.05f ? 0 : in.slope;
    return stable(in);
}

static float level_below_a_rise(fog_input in) {
    in.slope = fabsf(in.falloff * in.slope * in.length) < 0.1f ? 0 : in.slope;
    return stable(in);
}

static float cancelling(fog_input in) {
    const float x = fabsf(in.falloff * in.slope * in.length);
    return expf(-stable_depth(in) *
                (x == 0 ? 1 : fmaxf((1 - expf(-x)) / x, 1e-30f) / stable_mean(x)));
}

Test(diagnosis, trouble_near_level_is_level_ray) {
    expect_findings(textbook, "", "level-ray nan");
    expect_findings(textbook, "density=0.02 falloff=0.1 height=2", "level-ray nan");
    expect_findings(textbook, "slope=0", "level-ray nan");
    expect_findings(textbook, "slope=-1e-3:1e-3", "level-ray nan");
    expect_findings(textbook, "falloff=0", "nan");
    expect_findings(textbook_with_epsilon, "", "level-ray nan");
    expect_findings(unguarded_expm1, "", "level-ray nan");
    expect_findings(slope_floor, "", "level-ray");
    expect_findings(slope_floor, "slope=0", "level-ray");
    expect_findings(slope_offset, "", "level-ray");
    expect_findings(falloff_floor, "", "level-ray");
    expect_findings(level_below_a_slope, "", "level-ray");
    expect_findings(level_below_a_rise, "", "level-ray");
    expect_findings(cancelling, "", "level-ray");
}

Test(diagnosis, cancellation_is_rounding_and_a_clamp_is_the_model) {
    const check_error_split cancelled = opinion_of(cancelling, "").diagnosis.split;
    cr_expect(cancelled.rounding > 0.1 && cancelled.model < 1e-4, "%g, %g", cancelled.rounding,
              cancelled.model);
    const check_error_split clamped = opinion_of(level_below_a_slope, "").diagnosis.split;
    cr_expect(clamped.model > 0.1 && clamped.rounding < 2e-3, "%g, %g", clamped.model,
              clamped.rounding);
}

static float series_from_the_eye(fog_input in) {
    return expf(-at_eye(in) * in.length * stable_mean(in.falloff * in.slope * in.length));
}

static float hiding_its_nan(fog_input in) {
    return fminf(series_from_the_eye(in), 1);
}

Test(diagnosis, overflow_far_above_the_fog_is_not_blamed_on_level_rays) {
    expect_findings(series_from_the_eye, "", "nan");
    expect_findings(series_from_the_eye, "height=0:50 base=0 density=0.02", "");
    const opinion hidden = opinion_of(hiding_its_nan, "");
    cr_assert_str_eq(hidden.ids, "clamped-exponent");
    cr_expect_not_null(strstr(hidden.diagnosis.findings.items[0].cause, "exponent"));
}

static float exp2_everywhere(fog_input in) {
    const float x = fabsf(in.falloff * in.slope * in.length);
    const float low = fminf(in.height, in.height + in.slope * in.length) - in.base;
    const float mean = x > 0.01f ? (1 - exp2f(-x)) / x : 0.693147f - 0.240227f * x;
    return exp2f(-in.density * exp2f(fminf(-in.falloff * low, 126)) * mean * in.length);
}

static float density_at_surface(fog_input in) {
    in.height += in.slope * in.length;
    return in.density > 0 ? expf(-at_eye(in) * in.length) : 1;
}

static float faded_by_surface_height(fog_input in) {
    const float above = fmaxf(in.height + in.slope * in.length - in.base, 0);
    return 1 - (1 - expf(-in.density * in.length)) * expf(-in.falloff * above);
}

static float capped_at_surface(fog_input in) {
    const float above = fmaxf(in.height + in.slope * in.length - in.base, 0);
    return expf(-in.density * expf(-in.falloff * above) * in.length);
}

static float ported_from_godot(fog_input in) {
    const float above = in.height + in.slope * in.length - in.base;
    return 1 - fmaxf(1 - expf(-in.density * in.length), 1 - expf(fminf(above * in.falloff, 0)));
}

static float unclamped_weight(fog_input in) {
    return 1 - fminf(stable_depth(in), 1e30f);
}

static float start_as_mean(fog_input in) {
    const float share = fmaxf(1 - in.start / in.length, 0);
    in.start = 0;
    return share > 0 ? expf(-stable_depth(in) * share) : 1;
}

static float start_forgotten(fog_input in) {
    in.start = 0;
    return stable(in);
}

static float y_down(fog_input in) {
    in.falloff = -in.falloff;
    return stable(in);
}

Test(diagnosis, each_mistake_is_named_in_its_other_forms) {
    expect_findings(exp2_everywhere, "", "base-2");
    expect_findings(density_at_surface, "", "endpoint-height");
    expect_findings(faded_by_surface_height, "", "endpoint-height");
    expect_findings(capped_at_surface, "", "endpoint-height");
    expect_findings(ported_from_godot, "", "endpoint-height");
    expect_findings(unclamped_weight, "", "depth-as-opacity");
    expect_findings(start_as_mean, "start=50", "start-not-clipped");
    expect_findings(start_forgotten, "start=5:80", "start-not-clipped");
    expect_findings(y_down, "", "flipped-y");
}

static float all_in_half(fog_input in) {
    float (*const h)(float) = rounded_to_half;
    const float rise = h(h(in.slope) * h(in.length));
    const float low = h(h(h(in.height) + fminf(rise, 0)) - h(in.base));
    const float x = fabsf(h(h(in.falloff) * rise));
    const float extinction = h(h(in.density) * h(expf(h(-h(in.falloff) * low))));
    const float result = h(expf(-h(h(extinction * h(stable_mean(x))) * h(in.length))));
    return isnan(result) ? 0 : result;
}

static float length_from_half_square(fog_input in) {
    in.length = sqrtf(rounded_to_half(in.length * in.length));
    return expf(-in.density * in.length);
}

static float result_in_half(fog_input in) {
    return rounded_to_half(stable(in));
}

Test(diagnosis, sixteen_bit_arithmetic_is_half_precision) {
    expect_findings(all_in_half, "", "half-precision");
    expect_findings(length_from_half_square, "falloff=0 density=0.002", "half-precision");
    expect_findings(result_in_half, "", "");
    expect_findings(result_in_half, "tolerance=1e-5", "half-precision");
}

static float rippled(fog_input in) {
    return stable(in) * (1 - 0.02f * sinf(in.length) * sinf(in.length));
}

static float offset(fog_input in) {
    return 0.01f + 0.99f * stable(in);
}

static float rational(fog_input in) {
    return 1 / (1 + stable_depth(in));
}

static float squared(fog_input in) {
    return expf(-stable_depth(in) * stable_depth(in));
}

static float double_falloff(fog_input in) {
    in.falloff *= 2;
    return stable(in);
}

static float base_ignored(fog_input in) {
    in.base = 0;
    return stable(in);
}

static float length_clamped(fog_input in) {
    in.length = fminf(in.length, 1000);
    return stable(in);
}

static float solid_when_far(fog_input in) {
    return in.length > 1000 ? 0 : stable(in);
}

static float wrong_in_a_pocket(fog_input in) {
    return in.length > 40 && in.length < 45 && in.slope > 0.5f ? 0.5f : stable(in);
}

static float inverted(fog_input in) {
    return 1 - stable(in);
}

static float no_fog(fog_input in) {
    (void)in;
    return 1;
}

static float noisy(fog_input in) {
    return stable(in) + 0.006f * sinf(1e4f * in.view_depth);
}

Test(diagnosis, an_error_that_fits_nothing_is_unexplained) {
    static fog_function *const functions[] = {rippled, solid_when_far, wrong_in_a_pocket, noisy};
    for (size_t i = 0; i < sizeof functions / sizeof functions[0]; i++) {
        const opinion got = opinion_of(functions[i], "");
        cr_expect_str_eq(got.ids, "unexplained", "function %zu: found '%s'", i, got.ids);
    }
    expect_findings(rippled, "falloff=0", "unexplained");
    expect_findings(rippled, "slope=0", "unexplained");

    expect_findings(solid_when_far, "falloff=0", "unexplained");
}

static float solid(fog_input in) {
    return 1 - no_fog(in);
}

static float uniform(fog_input in) {
    return expf(-in.density * in.length);
}

static float planar_exp2(fog_input in) {
    return expf(-in.density * in.view_depth * in.density * in.view_depth);
}

static float starting_late(fog_input in) {
    in.start = 7;
    return stable(in);
}

static float never_solid(fog_input in) {
    return fmaxf(stable(in), 0.25f);
}

Test(diagnosis, other_fog_than_the_flags_describe_is_said_to_be_that) {
    static const char scene[] = "density=0.02 falloff=0.1 base=0 height=0:50 length=1:500";
    static const struct {
        fog_function *function;
        const char *flags, *ids, *cause;
    } cases[] = {
        {solid, scene, "solid-fog", "solid"},
        {no_fog, scene, "no-fog", "no fog"},
        {inverted, "", "inverted", "opacity"},
        {uniform, "", "height-ignored", "ignores height"},
        {uniform, scene, "height-ignored", "ignores height"},
        {uniform, "law=exp2", "other-law", "a square"},
        {squared, "", "other-law", "a square"},
        {squared, "falloff=0", "other-law", "a square"},
        {planar_exp2, "falloff=0", "other-law planar-distance", "View depth"},
        {base_ignored, "", "base-height", "base"},
        {double_falloff, scene, "falloff-scale", "multiplied by 2."},
        {starting_late, scene, "start-distance", "start distance of 7."},
        {never_solid, "", "max-opacity", "maximum opacity of 0.75."},
        {length_clamped, "", "sky-distance", "cut off at 1000"},
        {rational, "", "other-law", "follows the optical depth alone"},
        {rational, "law=exp2", "other-law", "follows the optical depth alone"},
        {offset, "", "other-law", "follows the optical depth alone"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const opinion got = opinion_of(cases[i].function, cases[i].flags);
        const check_findings *findings = &got.diagnosis.findings;
        cr_assert_str_eq(got.ids, cases[i].ids, "case %zu: found '%s'", i, got.ids);
        const char *cause = findings->items[findings->count - 1].cause;
        cr_expect_not_null(strstr(cause, cases[i].cause), "case %zu: %s", i, cause);
    }
}

Test(diagnosis, one_ray_is_not_enough_for_a_fitted_number) {
    expect_findings(rational, "density=0.02 falloff=0 length=100", "unexplained");
    expect_findings(textbook, "density=0.02 falloff=0.1 base=0 height=2 slope=1e-8 length=100",
                    "level-ray");
    expect_findings(slope_floor, "density=0.02 falloff=0.1 base=0 height=2 slope=0 length=100",
                    "level-ray");
}

static float with_tiny_numbers(fog_input in) {
    return expf(-stable_depth(in) * (in.height > 15 ? 1.5f : 1));
}

Test(diagnosis, settings_below_the_range_of_half_do_not_make_any_error_half_precision) {
    expect_findings(with_tiny_numbers, "density=1e-5 falloff=1e-4", "unexplained");
}

static float planar_with_a_pocket(fog_input in) {
    in.length = in.view_depth;
    return wrong_in_a_pocket(in);
}

static float planar_textbook(fog_input in) {
    in.length = in.view_depth;
    return textbook(in);
}

static float endpoint_of_a_shortened_ray(fog_input in) {
    const float span = fmaxf(in.length - in.start, 0);
    in.height += in.slope * span;
    return span > 0 ? expf(-at_eye(in) * span) : 1;
}

Test(diagnosis, a_start_taken_off_the_far_end_moves_the_end_point) {
    expect_findings(endpoint_of_a_shortened_ray, "start=20", "endpoint-height start-not-clipped");
}

Test(diagnosis, a_known_mistake_is_still_named_beside_other_trouble) {
    expect_findings(planar_with_a_pocket, "", "planar-distance unexplained");
    expect_findings(planar_textbook, "", "level-ray nan planar-distance");
}
