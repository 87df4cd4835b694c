/* Fog and light that lie between an integrator's nodes, and digits that are easily lost. */
#include "include/scenes.h"
#include "support/compiled.h"

static const float tolerances[] = {1e-6f, 1e-4f, 1e-2f};

static void assert_transmittance(fog_scene scene, fog_ray ray, double right) {
    for (size_t i = 0; i < 3; i++) {
        scene.tolerance = tolerances[i];
        ASSERT_ABSOLUTE(fog_scene_segment(&scene, ray).transmittance.g, right, tolerances[i]);
    }
}

Test(scene_cases, the_peak_of_an_edge_fade_is_found) {
    const struct {
        float density, edge_fade, carved;
        double right;
    } cases[] = {{100, 1, -95, 0.3678794}, {10, 4, -6.5f, 0.2585486}, {10, 100, 0, 0.4529021}};
    for (size_t i = 0; i < 3; i++) {
        fog_volume volumes[] = {volume_at(FOG_SHAPE_BOX, -10, 8, cases[i].density),
                                volume_at(FOG_SHAPE_BOX, -10, 8, cases[i].carved)};
        volumes[0].edge_fade = cases[i].edge_fade;
        assert_transmittance(scene_of(volumes, 2), ray_ahead(12.75f), cases[i].right);
    }
}

/* Parallel to the axis, the inset is straight between its ridges, so the loosest tolerance is
 * exact.
 */
Test(scene_cases, a_ray_is_cut_at_every_ridge) {
    const fog_shape shapes[] = {FOG_SHAPE_BOX, FOG_SHAPE_CYLINDER, FOG_SHAPE_CONE};
    const double areas[] = {3 * 5, 3 * 5, 18 / (1 + sqrt(5))};
    for (size_t i = 0; i < 3; i++) {
        fog_volume volume = volume_at(shapes[i], 0, 8, 0.2f);
        volume.edge_fade = 1;
        fog_scene scene = scene_of(&volume, 1);
        scene.tolerance = 0.1f;
        ASSERT_RELATIVE(
            fog_scene_segment(&scene, (fog_ray){{1, -9, 0}, {0, 1, 0}, 20, 20}).transmittance.r,
            exp(-0.05 * areas[i]), 2e-7);
    }
}

/* The top of a cone's inset is no ridge, so only the bound on what a panel hides can find it. */
Test(scene_cases, a_narrow_peak_is_found_in_every_shape_and_a_pocket_in_every_soft_edge) {
    for (int32_t i = 0; i < 8; i++) {
        fog_volume volumes[] = {volume_at(i % 4, 0, 8, 1), volume_at(FOG_SHAPE_WORLD, 0, 1, 0)};
        volumes[0].size.z = 12;
        *(i < 4 ? &volumes[0].edge_fade : &volumes[0].soft_edge) = i < 4 ? 60 : 9;
        const fog_ray ray = {{0.6f, -3.5f, 1.5f}, {0, 0.8f, -0.6f}, 20, 20};
        double peak = 0, optical_depth = 0, densities[4000];
        for (size_t j = 0; j < 4000; j++) {
            const float t = 0.002f * (float)j;
            const fog_vec3 p = {0.6f, -3.5f + 0.8f * t, 1.5f - 0.6f * t};
            densities[j] = fog_volume_material(volumes, (fog_vec3){0, 1, 0}, 0, p).density;
            peak = fmax(densities[j], peak);
        }
        volumes[0].material.density = (float)((i < 4 ? 3 : 100) / peak);
        volumes[1].material.density = i < 4 ? 0 : -97;
        for (size_t j = 0; j < 4000; j++) {
            optical_depth +=
                0.002 *
                fmax(densities[j] * volumes[0].material.density + volumes[1].material.density, 0);
        }
        fog_scene scene = scene_of(volumes, 2);
        scene.tolerance = 1e-3f;
        cr_assert_gt(optical_depth, 0.1);
        ASSERT_ABSOLUTE(fog_scene_segment(&scene, ray).transmittance.r, exp(-optical_depth), 1e-3);
    }
}

/* A profile that dies away at once, inside a soft edge that has only begun to rise. */
Test(scene_cases, a_product_that_is_zero_at_every_node_is_found) {
    fog_volume skin = volume_at(FOG_SHAPE_BOX, 0, 100, 1e9f);
    skin.soft_edge = 50;
    skin.falloff = 200;
    skin.base = -50;
    const double k = 200 * 50, optical_depth = 50e9 * (6 / pow(k, 3) - 12 / pow(k, 4));
    assert_transmittance(scene_of(&skin, 1), (fog_ray){{0, -60, 0}, {0, 1, 0}, 200, 200},
                         exp(-optical_depth));
}

Test(scene_cases, a_far_lamp_lights_the_skin_of_a_ramp) {
    const fog_layer ramp = {8.5f, 0.19f, 0, FOG_PROFILE_RAMP};
    const fog_point_light lamp = {{0, 0, -490}, grey(6962900), 0};
    fog_scene scene = scene_of(NULL, 0);
    scene.layers = &ramp;
    scene.lights = &lamp;
    scene.layer_count = scene.light_count = 1;
    scene.ambient = grey(0);
    scene.anisotropy = 0.5f;
    for (size_t i = 0; i < 2; i++) {
        scene.tolerance = tolerances[i];
        ASSERT_ABSOLUTE(
            fog_scene_segment(&scene, (fog_ray){{0, 2, 0}, {0, -0.21f, -1}, 100, 100}).in_scatter.r,
            6.6488e-4, tolerances[i]);
    }
}

/* Little light gets through the first volume, so at first its optical depth seems not to matter. */
Test(scene_cases, a_glare_behind_thick_fog_is_dimmed_to_the_tolerance) {
    for (int32_t i = 0; i < 20; i++) {
        fog_volume volumes[] = {volume_at(FOG_SHAPE_BOX, -2, 2, 6),
                                volume_at(FOG_SHAPE_BOX, -8, 8, 1.3f),
                                volume_at(FOG_SHAPE_BOX, -8, 8, -0.05f * (float)(i + 1)),
                                volume_at(FOG_SHAPE_BOX, -14, 2, 100)};
        volumes[1].edge_fade = 1;
        volumes[3].material.emission = grey(1e9f);
        fog_scene scene = scene_of(volumes, 4);
        scene.ambient = grey(0);
        const double peak = 1.3f, left = peak + volumes[2].material.density;
        ASSERT_RELATIVE(fog_scene_segment(&scene, ray_ahead(20)).in_scatter.r,
                        1e9 * exp(-12 - 4 * left * left / peak), 1e-4);
    }
}

Test(scene_cases, fog_too_dense_for_a_double_to_step_through_shows_its_color) {
    const fog_layer layers[] = {{1, 2, 0, 0}, {0.1f, 0.01f, 0, 0}};
    const fog_layer_material materials[] = {{grey(1), grey(0.25f), grey(0), 0, 0},
                                            {grey(1), grey(1), grey(0), 0, 0}};
    fog_scene scene = scene_of(NULL, 0);
    scene.layers = layers;
    scene.layer_materials = materials;
    scene.layer_count = 2;
    scene.start = 3;
    for (int32_t depth = 10; depth < 200; depth++) {
        const fog_ray ray = {
            {0, (float)-depth, 0}, {0, depth % 2 == 0 ? 0.6f : -0.6f, 0.8f}, 50, 50};
        ASSERT_ABSOLUTE(fog_scene_segment(&scene, ray).in_scatter.r, 0.25, 1e-4);
    }
}

Test(scene_cases, a_chord_that_grazes_from_far_away_keeps_its_length) {
    const fog_ray ray = {{-0x1.4adaf6p+17f, 0x1.e7d70ep+9f, 0x1.db7096p+15f},
                         {0x1.e1d778p-1f, -0x1.633d02p-8f, -0x1.5a352p-2f},
                         INFINITY,
                         0};
    fog_volume disc = volume_at(FOG_SHAPE_ELLIPSOID, 0, 2, 1);
    disc.size.y = 0.03f;
    ASSERT_RELATIVE(fog_shape_chord(disc.shape, disc.size, ray).chord_length, 3.07109e-4, 2e-6);
    ASSERT_RELATIVE(fog_volume_chord(&disc, ray).chord_length, 3.07109e-4, 2e-6);
}

Test(scene_cases, what_a_hole_leaves_of_height_fog_keeps_its_digits) {
    const fog_volume hole = volume_at(FOG_SHAPE_WORLD, 0, 1, -0.5f);
    const fog_layer layer = {0.5f, 0.001f, 0, FOG_PROFILE_EXPONENTIAL};
    fog_scene scene = scene_of(&hole, 1);
    scene.layers = &layer;
    scene.layer_count = 1;
    ASSERT_RELATIVE(fog_scene_segment(&scene, (fog_ray){{0, 0, 0}, {0, -1, 0}, 1, 1}).in_scatter.r,
                    2.5005210e-4, 1.5e-7);
    ASSERT_RELATIVE(fog_scene_medium(&scene, (fog_vec3){0, -0.3f, 0}).extinction.r,
                    0.5 * expm1((double)0.001f * 0.3f), 1e-7);
}
