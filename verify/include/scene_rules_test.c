/* The scene tracer's rules of quadrature, and the constants in their error bounds. */
#include "include/scenes.h"
#include "support/compiled.h"

/* The light of white fog of density `flat` + `height` exp(-rate t) over a length of 1, in which
 * only the uniform part scatters (channel 0), or only the other (channel 1). By Simpson's rule. */
static double mixed_light(double flat, double height, double rate, size_t channel) {
    enum { STEPS = 400 };
    double sum = 0;
    for (int32_t i = 0; i <= STEPS; i++) {
        const double t = (double)i / STEPS, weight = i % STEPS == 0 ? 1 : i % 2 == 0 ? 2 : 4;
        sum += weight * (channel == 0 ? flat : height * exp(-rate * t)) *
               exp(-flat * t + height * expm1(-rate * t) / rate);
    }
    return sum / (3 * STEPS);
}

/* The bound is closest where one of its parts is most of it, just short of where a step is added.
 */
Test(scene_rules, the_fixed_rule_holds_a_quarter_of_the_tolerance_at_every_step_count) {
    const double shares[][3] = {{1, 0.001, 0.001}, {0.001, 1, 0.001}, {0.001, 1, -0.001},
                                {0.5, 0.1, 0.1},   {0.01, 0.5, 0.1},  {0.01, 0.001, -0.2},
                                {0.01, 0.01, 1},   {0.1, 0.3, -0.1}};
    for (size_t i = 0; i < sizeof shares / sizeof shares[0] * 80; i++) {
        const double *const share = shares[i / 80], size = 0.1 * (double)(1 + i % 80);
        fog_volume volume = volume_at(FOG_SHAPE_WORLD, 0, 1, (float)(size * share[0]));
        volume.material.albedo = (fog_rgb){1, 0, 0};
        const fog_layer layer = {(float)(size * share[1]), (float)(size * share[2]), 0,
                                 FOG_PROFILE_EXPONENTIAL};
        fog_scene scene = scene_of(&volume, 1);
        scene.layers = &layer;
        scene.layer_count = 1;
        scene.layer_albedo = (fog_rgb){0, 1, 0};
        scene.tolerance = 1e-6f;
        const fog_rgb got =
            fog_scene_segment(&scene, (fog_ray){{0, 0, 0}, {0, 1, 0}, 1, 1}).in_scatter;
        const double flat = volume.material.density;
        ASSERT_RELATIVE(got.r, mixed_light(flat, layer.density, layer.falloff, 0), 3.1e-7);
        ASSERT_RELATIVE(got.g, mixed_light(flat, layer.density, layer.falloff, 1), 3.1e-7);
    }
}

static void chebyshev(double *values, int32_t degree) {
    for (size_t j = 0; j < FOG_IMPL_NODES; j++) {
        values[j] = cos(degree * acos(2 * fog_impl_panel_nodes[j] - 1));
    }
}

Test(scene_rules, roughness_is_the_size_of_the_last_two_chebyshev_coefficients) {
    for (int32_t degree = 0; degree < FOG_IMPL_NODES; degree++) {
        double values[FOG_IMPL_NODES];
        chebyshev(values, degree);
        ASSERT_ABSOLUTE(fog_impl_panel_roughness(values), degree >= 7, 1e-14);
        ASSERT_ABSOLUTE(fog_impl_panel_kinked_roughness(values),
                        degree >= 7   ? 1
                        : degree >= 5 ? 0.25
                                      : 0,
                        1e-14);
    }
}

Test(scene_rules, the_crest_is_never_below_a_peak_between_two_nodes) {
    for (int32_t i = 0; i <= 100; i++) {
        double values[FOG_IMPL_NODES];
        for (size_t j = 0; j < FOG_IMPL_NODES; j++) {
            values[j] = -cos(2 * (fog_impl_panel_nodes[j] - 0.01 * i));
        }
        ASSERT_ABSOLUTE(fog_impl_panel_crest(values, -1), 1.01, 0.01 + 1e-9);
    }
}

Test(scene_rules, the_weights_integrate_polynomials_to_every_node) {
    for (int32_t degree = 0; degree < FOG_IMPL_NODES; degree++) {
        double values[FOG_IMPL_NODES];
        for (size_t j = 0; j < FOG_IMPL_NODES; j++) {
            values[j] = (degree + 1) * pow(fog_impl_panel_nodes[j], degree);
        }
        for (size_t j = 1; j < FOG_IMPL_NODES; j++) {
            ASSERT_ABSOLUTE(fog_impl_panel_integral(values, j),
                            pow(fog_impl_panel_nodes[j], degree + 1), 3e-15);
        }
    }
}
