/* docs/playground, opened from disk. */
#include "shaders/browser.h"
#include "shaders/driver.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

static io_error error;
static json_t *shown;

static void open_page(void) {
    cr_assert(browser_open("docs/playground/index.html", &error), "%s", error.text);
}

static void forget_page(void) {
    json_decref(shown);
}

TestSuite(playground, .init = open_page, .fini = forget_page);

static const char *shown_text(const char *const key) {
    return json_string_value(json_object_get(shown, key));
}

/* `controls` is a JSON object of values, by the controls' names. */
static void set_controls(const char *const controls) {
    json_t *const script = driver_read("verify/browser/playground.js", &error);
    json_decref(shown);
    shown = browser_call(json_string_value(script), json_loads(controls, 0, NULL), &error);
    json_decref(script);
    cr_assert_not_null(shown, "%s", error.text);
    cr_assert_str_empty(shown_text("problem"), "%s", shown_text("problem"));
}

static void save_screenshot(void) {
    json_t *const shot = browser_command("Page.captureScreenshot", NULL, &error);
    cr_assert_not_null(shot, "%s", error.text);
    scratch_write("shot", json_string_value(json_object_get(shot, "data")));
    json_decref(shot);
    run_ok("base64 -d shot >\"$FOGMATH_BUILD/playground.png\"");
}

Test(playground, shows_which_ways_are_wrong_as_the_camera_turns) {
    set_controls("{\"turning\": true}");
    cr_expect(json_is_true(json_object_get(shown, "moved")));
    cr_expect_gt(run_number(shown, "radial"), 0.1);
    cr_expect_gt(run_number(shown, "perFragment"), 0.1);
    save_screenshot();

    set_controls("{\"turning\": false, \"falloff\": 0}");
    cr_expect(json_is_false(json_object_get(shown, "moved")));
    cr_expect_gt(run_number(shown, "planar"), 0.1);
    cr_expect_eq(run_number(shown, "radial"), 0);
    cr_expect_eq(run_number(shown, "perFragment"), 0);
}

/* The top of the middle column is sky, whose colour the scene mixes by the slope. */
static const char sky_pixel[] =
    "#include <stdio.h>\n"
    "int main(void) {\n"
    "    const float rise = 0.76733f * 319 / 320, slope = rise / sqrtf(1 + rise * rise);\n"
    "    const fog_rgb sky = {0.42f + slope * (0.1f - 0.42f), 0, 0};\n"
    "    printf(\"%d\", fog_srgb8_encode(apply_fog(sky, slope, INFINITY).r));\n"
    "}\n";

Test(playground, c_text_compiles_and_gives_the_colour_on_screen) {
    set_controls("{\"turning\": false, \"density\": 0.15, \"start\": 3, \"falloff\": 0.12, "
                 "\"height\": 2.5, \"color\": \"#10ff80\"}");
    scratch_write("copied.c", shown_text("code"));
    scratch_write("main.c", sky_pixel);
    const run_result built = run_ok("cat copied.c main.c | cc -Wall -Wextra -Werror "
                                    "-I\"$ROOT/include\" -x c - -lm -o sky && ./sky");
    cr_expect(fabs(strtod(built.out, NULL) - run_number(shown, "skyRed")) <= 1,
              "C gives %s, and the page %g", built.out, run_number(shown, "skyRed"));
}
