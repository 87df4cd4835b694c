#include "support/run.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

#define HAZE "--density 0.02 --falloff 0.1 "

typedef struct {
    const char *flags;
    double expected;
} example;

static void expect_examples(const char *key, const example *examples, size_t count) {
    for (const example *each = examples; each < examples + count; each++) {
        const double got = run_number(run_json(run_ok("fogmath eval --json %s", each->flags)), key);
        cr_expect(got == each->expected || fabs(got / each->expected - 1.0) < 1e-6, "%s gave %.9g",
                  each->flags, got);
    }
}

Test(eval, rays_that_break_fog_code_get_the_right_optical_depth) {
    static const example examples[] = {
        {HAZE "--height 2 --length 100", 1.6374615},
        {HAZE "--height 2 --slope 1e-8 --length 100", 1.6374614},
        {HAZE "--height 2 --slope 0.001 --length 100", 1.6293014},
        {"--density 0.02 --height 50 --slope -0.5 --length 100", 2.0},
        {"--density 0.02 --falloff 0.55 --height 200 --slope -1 --length 200", 0.03636364},
        {"--density 0.02 --falloff -0.1 --height 2 --slope 0.5 --length 30", 1.7010179},
        {HAZE "--height 2 --slope 0.1 --length inf", 1.6374615},
        {HAZE "--height 2 --length inf", INFINITY},
        {"--density 0 --falloff 0.1 --length inf", 0.0},
        {HAZE "--slope 0.5 --length 100 --start 50", 0.03013882},
        {HAZE "--profile capped --height -20 --slope 1 --length 40", 0.5729329},
        {"--profile ramp --density 0.5 --falloff 1.11111111111 --base 0.9 --height 1.4 --slope "
         "-0.28 --length 5",
         0.8035714},
    };
    expect_examples("optical_depth", examples, sizeof examples / sizeof examples[0]);
}

Test(eval, a_ray_may_run_from_the_eye_to_a_target) {
    static const example examples[] = {
        {"--density 1 --target 30,-40,0", 50.0},
        {"--density 1 --target 30,-40,0 --distance horizontal", 30.0},
        {"--density 1 --target 30,-40,0 --length 7", 7.0},
        {"--density 1 --eye 1,2,3 --target 1,2,3", 0.0},
        {HAZE "--up 0,0,5 --eye 9,9,2 --target 109,9,2", 1.6374615},
        {HAZE "--eye 9,2,9 --length 100", 1.6374615},
        {"--density 1 --slope 1 --length inf --distance horizontal", 0.0},
    };
    expect_examples("optical_depth", examples, sizeof examples / sizeof examples[0]);
}

Test(eval, laws_layers_and_opacity_combine) {
    const example examples[] = {
        {"--law exp2 --density 0.1 --start 10 --length 30", exp(-4.0)},
        {"--law linear --start 10 --end 50 --length 20", 0.75},
        {"--law linear --start -10 --end 30 --length 0", 0.75},
        {"--law smoothstep --start 10 --end 50 --length 20", 0.84375},
        {"--law linear --start 0.1 --end 0.1 --length 0.1", 1.0},
        {"--law linear --start 0.1 --end 0.1 --length 0.11", 0.0},
        {"--law smoothstep --start 2 --end 2 --length 1", 1.0},
        {"--density 1 --max-opacity 0.7 --length inf", 0.3},
        {"--layer density=0.01 --layer base=3,density=0.02 --length 10", exp(-0.3)},
        {"--law linear --start 10 --end 50 --layer density=0.1 --length 20", 0.75 * exp(-1.0)},
    };
    expect_examples("transmittance", examples, sizeof examples / sizeof examples[0]);
}

/* The digits are those of 1/e. With the double nearest 0.1 they go wrong at the 17th. */
Test(eval, decimals_count_as_typed_in_flags_and_in_files) {
    const char *expected = "optical depth  1\n"
                           "transmittance  0.36787944117144232159552377016146086744581113103177\n"
                           "opacity        0.63212055882855767840447622983853913255418886896823\n";
    scratch_write(
        "a.json",
        "{\"layer\": [{\"density\": 0.1}], \"eye\": [0.1, 0, 0], \"target\": [10.1, 0, 0]}");
    cr_assert_str_eq(run_ok("fogmath eval --density 0.1 --length 10 --digits 50").out, expected);
    cr_assert_str_eq(run_ok("fogmath eval --scene a.json --digits 50").out, expected);
}

Test(eval, results_beyond_the_range_of_doubles_keep_their_digits) {
    cr_assert(
        strstr(run_ok("fogmath eval --density 1 --length 1000 --digits 6").out, " 5.07596e-435\n"));
    cr_assert(strstr(run_ok("fogmath eval --density 1e-300 --length 1e-300").out,
                     "opacity        1e-600\n"));
}

Test(eval, decimals_that_cancel_exactly_leave_no_noise) {
    static const example examples[] = {
        {"--profile ramp --density 1 --falloff 1 --base 0.1 --height 0.3 --slope -0.1 --length 2",
         0.0},
        {"--law linear --end 0.2 --eye 0.1,0,0 --target 0.3,0,0", INFINITY},
        {"--law linear --end 0.6 --eye 0.1,0,0 --target 0.7,0,0", INFINITY},
    };
    expect_examples("optical_depth", examples, sizeof examples / sizeof examples[0]);
}

Test(eval, an_incomplete_or_contradictory_request_is_refused) {
    run_refused("--density is required", "fogmath eval --length 1");
    run_refused("--length is required", "fogmath eval --density 1");
    run_refused("--end is required", "fogmath eval --law linear --length 1");
    run_refused("past --end", "fogmath eval --law linear --start 3 --end 2 --length 1");
    run_refused("--start may be negative only", "fogmath eval --density 1 --start -2 --length 1");
    run_refused("--falloff needs the exp law", "fogmath eval --law exp2 " HAZE "--length 1");
    run_refused("or by --eye and --target", "fogmath eval " HAZE "--slope 0 --target 1,0,0");
    run_refused("no direction", "fogmath eval " HAZE "--target 0,0,0 --length 1");
    run_refused("--up must not be zero", "fogmath eval " HAZE "--up 0,0,0 --length 1");
    run_refused("--digits", "fogmath eval " HAZE "--length 1 --digits 2.5");
}
