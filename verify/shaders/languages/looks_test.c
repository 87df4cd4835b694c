/* The rest of ../looks_test.c, which takes too long for `make test`. */
#include "shaders/looks.h"

#include <criterion/criterion.h>

#define LANGUAGE_TESTS(name, language)                                                             \
    Test(name, holds_the_example_scenes) {                                                         \
        looks_expect_scenes(language, "docs/examples/scenes/*.json", "");                          \
    }                                                                                              \
    Test(name, holds_scenes_as_uniforms) {                                                         \
        looks_expect_scenes(language, "verify/shaders/scenes/[cs]*.json", "--uniforms");           \
    }                                                                                              \
    Test(name, holds_planets_and_froxels) {                                                        \
        looks_expect_planets(language);                                                            \
        looks_expect_froxels(language);                                                            \
    }

LANGUAGE_TESTS(hlsl, PROBE_HLSL)
LANGUAGE_TESTS(godot, PROBE_GODOT)

Test(desktop_glsl, holds_hard_scenes_as_constants) {
    looks_expect_scenes(PROBE_GLSL, "verify/shaders/scenes/*.json", "");
}
