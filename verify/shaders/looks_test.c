/* Every look as GLSL ES. `make test-shaders` and `make test-browser` run the other languages. */
#include "shaders/looks.h"

#include <criterion/criterion.h>

Test(shader_looks, glsl_holds_the_example_scenes) {
    looks_expect_scenes(PROBE_GLSL_ES, "docs/examples/scenes/*.json", "");
}

Test(shader_looks, glsl_holds_hard_scenes_as_uniforms) {
    looks_expect_scenes(PROBE_GLSL_ES, "verify/shaders/scenes/s*.json", "--uniforms");
}

Test(shader_looks, glsl_follows_its_uniforms) {
    looks_expect_moving_fog(PROBE_GLSL_ES);
}

Test(shader_looks, glsl_holds_planets_and_froxels) {
    looks_expect_planets(PROBE_GLSL_ES);
    looks_expect_froxels(PROBE_GLSL_ES);
}
