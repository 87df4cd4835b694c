/* The reference on fog and light that lie between its samples, at the 24 bits that tests ask for.
 */
#include "exact/typed_ray.h"
#include "support/near.h"
#include "support/run.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

typedef struct {
    double optical_depth, light;
} fog;

/* The red of a ray from the origin toward `target`, through a scene that is JSON with ' for ". */
static fog trace(fog_vec3 target, float length, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *c = strchr(text, '\''); c != NULL; c = strchr(c, '\'')) {
        *c = '"';
    }
    io_scene scene;
    io_error error;
    scene_init(&scene);
    cr_assert(scene_read(&scene, scratch_write("a.json", text), &error), "%s", error.text);
    real_pool p = real_open(DBL_MANT_DIG);
    const exact_scene exact = exact_typed_scene(&p, &scene);
    const exact_ray ray = exact_ray_of(&p, (fog_ray){{0, 0, 0}, target, length, length}, 0);
    exact_segment segment;
    cr_assert(exact_scene_segment(&p, &segment, &exact, ray, 24), "%s", text);
    const fog result = {mpfr_get_d(segment.optical_depth.at[0], MPFR_RNDN),
                        mpfr_get_d(segment.in_scatter.at[0], MPFR_RNDN)};
    real_close(&p);
    scene_free(&scene);
    return result;
}

static const fog_vec3 ahead = {0, 0, -1}, upward = {0, 1, 0};

#define BOX "'shape': 'box', 'size': [8, 8, 8], 'position': [0, 0, -10]"
/* Fog that is lit by nothing but the lights, and does not dim them. */
#define HAZE "'color': '#000000', 'density': 0.1, 'shadows': false, 'volume_shadows': true"
#define SUN "'sun': {'direction': [0, 1, 0], 'irradiance': 12.566370614359172}"

Test(exact_scene, fog_between_samples_is_found) {
    const char *carved =
        "{'volumes': [{" BOX ", 'density': %g, 'edge_fade': %g}, {" BOX ", 'density': %g}]}";
    ASSERT_RELATIVE(trace(ahead, 12.75f, carved, 100.0, 1.0, -95.0).optical_depth, 1, 2e-7);
    ASSERT_RELATIVE(trace(ahead, 12.75f, carved, 1e6, 1.0, -999000.0).optical_depth, 4, 2e-7);
    ASSERT_RELATIVE(trace(ahead, 12.75f, carved, 10.0, 4.0, -6.5).optical_depth, -log(0.2585486),
                    2e-7);
    const char *peaked =
        "{'density': 1, 'volumes': [{" BOX ", 'density': 1e4, 'edge_fade': 99999}]}";
    ASSERT_RELATIVE(trace(ahead, 12.75f, peaked).optical_depth, 12.75 + 0.8, 2e-7);
    const char *skin =
        "{'density': 1, 'volumes': [{'shape': 'box', 'size': [8, 8, 8], 'position': [0, 5, 0], "
        "'density': 4e10, 'edge_fade': 1, 'falloff': 1e5, 'base': -4}]}";
    ASSERT_RELATIVE(trace(upward, 3, skin).optical_depth, 3 + 1, 2e-7);
}

Test(exact_scene, light_between_samples_is_found) {
    const char *far_lamp =
        "{'color': '#000000', 'anisotropy': 0.5, 'layer': {'density': 8.5, 'falloff': 0.19, "
        "'base': -2, 'profile': 'ramp'}, 'lights': [{'position': [0, -2, -490], 'intensity': "
        "6962900}]}";
    ASSERT_RELATIVE(trace((fog_vec3){0, -21, -100}, 100, far_lamp).light, 6.6488200e-4, 2e-7);
    const char *needle =
        "{" HAZE ", 'lights': [{'position': [0, 3, -6], 'direction': [0, -3, -4], 'angle': 1e-4, "
        "'intensity': 12.566370614359172}]}";
    ASSERT_RELATIVE(trace(ahead, 30, needle).light, 0.1 * exp(-1) * 2e-4 * M_PI / 180 / 3, 2e-7);
    const char *slit =
        "{" HAZE ", " SUN ", 'volumes': [{'shape': 'box', 'size': [1, 1, 20], 'position': [0, 3, "
        "0], 'density': 999}, "
        "{'shape': 'box', 'size': [1, 1, 20], 'position': [0, 3, -20.0001], 'density': 999}]}";
    ASSERT_RELATIVE(trace(ahead, 27, slit).light, exp(-1) * -expm1(-1e-5), 2e-7);
}

/* Its shadow changes by millions along the ray, and none of its light arrives. */
Test(exact_scene, a_lamp_deep_in_a_dense_layer_adds_nothing) {
    const char *format = "{'color': '#000000', 'density': 0.1, 'shadows': true, "
                         "'layer': {'density': 1e6, 'falloff': 1, 'base': -1, 'profile': 'ramp'}, "
                         "'lights': [{'position': [0, 2, -6], 'intensity': 10}, "
                         "{'position': [0, -9, -12], 'intensity': %g}]}";
    const double alone = trace(ahead, 20, format, 0.0).light;
    cr_assert_gt(alone, 0);
    ASSERT_RELATIVE(trace(ahead, 20, format, 1e9).light, alone, 2e-7);
}

/* The layer adds nothing to the optical depth, and the spot is dark where it is densest. */
Test(exact_scene, light_at_the_edge_of_a_spot_in_a_thin_layer_is_found) {
    const char *format = "{'color': '#000000', 'shadows': false, 'layers': [{'density': 1, "
                         "'albedo': 1e-33}, {'density': %g, 'falloff': 1e5}], "
                         "'lights': [{'position': [1, 0, 0], 'direction': [0, 1, 0], 'angle': 90, "
                         "'inner_angle': 0, 'intensity': 12.566370614359172}]}";
    ASSERT_RELATIVE(trace(upward, 1, format, 1e-20).light - trace(upward, 1, format, 0.0).light,
                    6e-35, 1e-4);
}

Test(exact_scene, light_through_one_empty_texel_is_found) {
    const char *pinhole = "{" HAZE ", " SUN ", 'volumes': [{'shape': 'box', 'size': [1, 1, 12], "
                          "'position': [0, 3, -6], 'density': 4000, "
                          "'density_texture': {'size': [1, 1, 3], 'values': [1, 0, 1], 'scale': "
                          "[1, 1, 40], 'offset': [0, 0, -22]}}]}";
    /* The empty texel is 5.25 along the ray, and 0.1 from its neighbours. */
    ASSERT_RELATIVE(trace(ahead, 11, pinhole).light, 0.1 * exp(-0.525) * 2 / 4e4, 2e-7);
}

/* An opaque speck 0.01 across takes the light from that much of the ray, or under the lamp twice.
 */
Test(exact_scene, the_shadow_of_a_speck_is_found) {
    static const char *const shapes[] = {"box", "ellipsoid", "cylinder", "cone"};
    static const char *const lights[] = {
        SUN, "'lights': [{'position': [0, 20, -7], 'intensity': 5026.548245743669}]"};
    const char *format = "{" HAZE ", %s, 'volumes': [{'shape': '%s', 'size': [0.01, 0.01, 0.01], "
                         "'position': [%g, 10, -7], 'density': 1e12}]}";
    for (size_t i = 0; i < 8; i++) {
        const double clear = trace(ahead, 20, format, lights[i / 4], shapes[i % 4], 1.0).light;
        const double shaded = trace(ahead, 20, format, lights[i / 4], shapes[i % 4], 0.003).light;
        const double width = (i % 4 == 0 ? 0.01 : 0.008) * (i < 4 ? 1 : 2);
        ASSERT_RELATIVE(clear - shaded, 0.1 * exp(-0.7) * width, 1e-3);
    }
}

Test(exact_scene, soft_and_carved_volumes_cast_their_own_optical_depth) {
    const char *roof =
        "{" HAZE ", " SUN
        ", 'volumes': [{'shape': 'box', 'size': [99, 2, 99], 'position': [0, 3, 0], %s}]}";
    ASSERT_RELATIVE(trace(ahead, 10, roof, "'soft_edge': 0.5").light, -expm1(-1) * exp(-1.5), 2e-7);
    ASSERT_RELATIVE(
        trace(ahead, 10, roof, "'profile': 'ramp', 'falloff': 1, 'extinction': 3").light,
        -expm1(-1) * exp(-1.5), 2e-7);
    const char *hole = "'density': 2}, {'shape': 'box', 'size': [99, 1, 99], 'position': [0, 3.75, "
                       "0], 'density': -7";
    ASSERT_RELATIVE(trace(ahead, 10, roof, hole).light, -expm1(-1) * exp(-2.5), 2e-7);
}

Test(exact_scene, a_texture_may_tile_all_space) {
    const char *tiles =
        "{'volumes': [{'shape': 'world', 'density': 20, 'falloff': %g, 'density_texture': "
        "{'size': [1, 2, 1], 'values': [0, 1], 'repeat': true, 'offset': [0, -0.25, 0]}}]}";
    ASSERT_RELATIVE(trace(upward, 6, tiles, 0.0).optical_depth, 60, 2e-7);
    /* The Laplace transform of a triangle wave. */
    ASSERT_RELATIVE(trace(upward, INFINITY, tiles, 2.0).optical_depth, 20 * tanh(1) / 4, 2e-7);
    cr_assert_eq(trace(upward, INFINITY, tiles, 0.0).optical_depth, INFINITY);
}

Test(exact_scene, fog_too_thick_to_resolve_shows_its_colour) {
    ASSERT_RELATIVE(
        trace(ahead, 10, "{'density': 1, 'falloff': 1, 'base': 9999, 'albedo': 0.5}").light, 0.5,
        2e-7);
}
