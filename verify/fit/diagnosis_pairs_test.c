/* One renderer with a switch for each mistake: alone, in every pair, and in each law and profile.
 */
#include "fit/mistaken_fog.h"

#include <criterion/criterion.h>
#include <string.h>

/* In the order of their ids. */
enum { BASE_2, SCALE, OPACITY, ENDPOINT, FLIP, LEVEL, PLANAR, START, MISTAKES };
static const char *const ids[MISTAKES] = {"base-2",          "density-scale",    "depth-as-opacity",
                                          "endpoint-height", "flipped-y",        "level-ray",
                                          "planar-distance", "start-not-clipped"};

static struct {
    bool makes[MISTAKES];
    fog_law law;
    fog_profile profile;
} renderer;

static double profile_at(double x) {
    return renderer.profile == FOG_PROFILE_RAMP     ? fmax(0, fmin(x, 1))
           : renderer.profile == FOG_PROFILE_CAPPED ? exp(fmin(x, 0))
                                                    : exp(fmin(x, 500));
}

static double antiderivative(double x) {
    if (renderer.profile == FOG_PROFILE_RAMP) {
        return x < 0 ? 0 : x < 1 ? x * x / 2 : x - 0.5;
    }
    return x < 0 ? exp(x) : 1 + x;
}

static float height_depth(fog_input in) {
    const double span = fmaxf(in.length - in.start, 0);
    const double first =
        (double)in.falloff * ((double)in.base - in.height - (double)in.slope * in.start);
    const double last = first - (double)in.falloff * in.slope * span;
    if (renderer.makes[ENDPOINT] || fabs(last - first) < 1e-7) {
        return (float)(in.density * span * profile_at(last));
    }
    if (renderer.profile == FOG_PROFILE_EXPONENTIAL) {
        return stable_depth(in);
    }
    return (float)(in.density * span * (antiderivative(last) - antiderivative(first)) /
                   (last - first));
}

static float render(fog_input in) {
    const bool *makes = renderer.makes;
    in.length = makes[PLANAR] ? in.view_depth : in.length;
    in.slope = makes[FLIP] ? -in.slope : in.slope;
    in.slope = makes[LEVEL] && fabsf(in.slope) < 0.005f ? 0.005f : in.slope;
    in.density *= makes[SCALE] ? 2.5f : 1;
    if (renderer.law == FOG_LAW_LINEAR || renderer.law == FOG_LAW_SMOOTHSTEP) {
        const float t = fmaxf(0, fminf((in.length - in.start) / (in.end - in.start), 1));
        return 1 - (renderer.law == FOG_LAW_LINEAR ? t : t * t * (3 - 2 * t));
    }
    if (makes[START]) {
        in.length = fmaxf(in.length - in.start, 0);
        in.start = 0;
    }
    /* With a density scale, exp2 shows only in the falloff. */
    in.falloff *= makes[BASE_2] && makes[SCALE] ? 0.6931472f : 1;
    float depth = height_depth(in);
    depth *= renderer.law == FOG_LAW_EXP2 ? depth : 1;
    if (makes[OPACITY]) {
        return 1 - fminf(makes[BASE_2] ? 0.6931472f * depth : depth, 1);
    }
    return makes[BASE_2] ? exp2f(-depth) : expf(-depth);
}

/* Either mistake may be MISTAKES, for none. */
static void expect_named(int first, int second, const char *flags) {
    char expected[128] = "";
    for (int i = 0; i < MISTAKES; i++) {
        renderer.makes[i] = i == first || i == second;
        if (renderer.makes[i]) {
            const size_t used = strlen(expected);
            snprintf(expected + used, sizeof expected - used, "%s%s", used > 0 ? " " : "", ids[i]);
        }
    }
    expect_findings(render, flags, expected);
}

static void expect_every_pair_named(const char *flags) {
    expect_named(MISTAKES, MISTAKES, flags);
    for (int first = 0; first < MISTAKES; first++) {
        for (int second = first; second < MISTAKES; second++) {
            /* Fog that looks only at the end point has no ray to clip, and a ramp no exponent. */
            const bool is_hidden =
                (first == ENDPOINT && second == START) ||
                (first == BASE_2 && second == SCALE && renderer.profile == FOG_PROFILE_RAMP);
            if (!is_hidden) {
                expect_named(first, second, flags);
            }
        }
    }
}

Test(diagnosis, every_mistake_and_pair_is_named_in_exponential_fog) {
    expect_every_pair_named("start=15");
}

Test(diagnosis, every_mistake_and_pair_is_named_in_one_fixed_scene) {
    expect_every_pair_named("start=10 density=0.02 falloff=0.1 base=0 height=1:30 length=1:2000");
}

Test(diagnosis, every_mistake_and_pair_is_named_in_capped_fog) {
    renderer.profile = FOG_PROFILE_CAPPED;
    expect_every_pair_named("start=15 profile=capped");
}

Test(diagnosis, every_mistake_and_pair_is_named_in_a_ramp) {
    renderer.profile = FOG_PROFILE_RAMP;
    expect_every_pair_named("start=15 profile=ramp");
}

Test(diagnosis, mistakes_are_named_in_the_distance_laws) {
    renderer.law = FOG_LAW_EXP2;
    static const int possible[] = {MISTAKES, BASE_2, SCALE, OPACITY};
    for (size_t i = 0; i < sizeof possible / sizeof possible[0]; i++) {
        expect_named(possible[i], MISTAKES, "law=exp2");
        expect_named(possible[i], PLANAR, "law=exp2 start=5");
    }
    renderer.law = FOG_LAW_LINEAR;
    expect_named(MISTAKES, MISTAKES, "law=linear start=10 end=100");
    expect_named(PLANAR, MISTAKES, "law=linear start=10 end=100");
    renderer.law = FOG_LAW_SMOOTHSTEP;
    expect_named(PLANAR, MISTAKES, "law=smoothstep start=0:20 end=50:900");
    renderer.makes[PLANAR] = false;
    expect_findings(render, "law=linear start=10 end=100", "other-law");
}

Test(diagnosis, a_mistake_that_the_flags_hide_is_not_named) {
    renderer.makes[ENDPOINT] = renderer.makes[FLIP] = renderer.makes[START] = true;
    expect_findings(render, "falloff=0 start=20", "");
    expect_findings(render, "slope=0", "");
    renderer.makes[PLANAR] = true;
    expect_findings(render, "falloff=0", "planar-distance");
    expect_findings(render, "falloff=0 angle=0:0", "");
    expect_findings(render, "falloff=0 distance=planar", "");
}

Test(diagnosis, where_two_hypotheses_coincide_the_one_with_no_fitted_number_wins) {
    expect_named(BASE_2, MISTAKES, "falloff=0");
    expect_named(PLANAR, MISTAKES, "falloff=0 angle=45:45");
    expect_named(SCALE, MISTAKES, "falloff=0");
}

Test(diagnosis, the_density_factor_is_measured) {
    renderer.makes[SCALE] = true;
    cr_expect_float_eq(opinion_of(render, "").diagnosis.findings.items[0].factor, 2.5, 1e-4);
    renderer.law = FOG_LAW_EXP2;
    cr_expect_float_eq(opinion_of(render, "law=exp2").diagnosis.findings.items[0].factor, 2.5,
                       1e-4);
}
