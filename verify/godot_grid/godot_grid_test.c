/* The parts of Godot's volumetric grid, against values that were worked out apart from them. */
#include "engines/setup.h"
#include "godot_grid/godot_grid.h"

#include <criterion/criterion.h>
#include <fogmath/fogmath.h>
#include <math.h>

static fog_scene scene;
static fog_volume volume;
static bool is_fog_material;
static godot_grid grid;

/* Godot's defaults, but for the filter, reprojection and 16-bit storage. `volume` is not in it yet.
 */
static void plain_grid(void) {
    fog_scene_defaults(&scene);
    fog_volume_defaults(&volume);
    scene.volumes = &volume;
    grid = (godot_grid){.settings = engine_defaults(&engine_godot_volumetric),
                        .scene = &scene,
                        .has_fog_material = &is_fog_material,
                        .keeps_precision = true};
    grid.settings.values[GODOT_USE_FILTER] = 0;
    grid.settings.values[GODOT_REPROJECTION] = 0;
    cr_assert_null(fog_camera_look_at(&grid.camera, (fog_vec3){0, 0, 0}, (fog_vec3){0, 0, -1},
                                      (fog_vec3){0, 1, 0}, 1.3F, 16.0F / 9,
                                      (fog_depth_range){0.05F, INFINITY, FOG_DEPTH_ENCODING_LINEAR},
                                      FOG_ORIGIN_TOP_LEFT));
    godot_grid_prepare(&grid);
}

TestSuite(godot_grid, .init = plain_grid);

static fog_segment look(double u, double v, double view_depth) {
    godot_grid_prepare(&grid);
    godot_pixel pixel;
    godot_grid_pixel(&grid, u, v, true, &pixel);
    return godot_grid_lookup(&grid, &pixel, view_depth);
}

static void show_volume_alone(fog_shape shape, float density) {
    grid.settings.values[GODOT_DENSITY] = 0;
    volume.shape = shape;
    volume.material.density = density;
    scene.volume_count = 1;
}

static float density_at(float x, float y, float z) {
    return godot_volume_density(&grid, 0, &(godot_point){.local = {x, y, z}, .height = y});
}

Test(godot_grid, uniform_fog_matches_its_check_values_all_over_the_screen) {
    cr_expect(grid.width == 81 && grid.height == 50 && grid.slices == 64);
    cr_expect_float_eq(look(0.5, 0.5, 16).transmittance.g, 0.4493816083, 1e-7);
    cr_expect_float_eq(look(0, 1, 16).transmittance.g, 0.4493816083, 1e-7);
    cr_expect_float_eq(look(0.5, 0.5, 100).transmittance.g, 0.04284375813, 1e-8);
    cr_expect_float_eq(look(0.5, 0.5, 0).transmittance.g, exp(-0.05 / 256), 1e-7);
    cr_expect_float_eq(look(0.5, 0.5, 16).in_scatter.r, 1 - 0.4493816083, 1e-7);
}

Test(godot_grid, the_environments_settings_place_the_slices_and_colour_the_fog) {
    engine_setup setup = {.engine = &engine_godot_volumetric, .settings = grid.settings};
    const char *const assignments[] = {
        "density=0.1",         "length=30",      "detail_spread=3",     "volume_depth=20",
        "viewport_width=1080", "albedo=0.5,0,1", "emission=1,0.5,0.25", "emission_energy=2"};
    for (size_t i = 0; i < ENGINE_COUNT(assignments); i++) {
        io_error error;
        cr_assert(engine_setup_set(&setup, assignments[i], &error), "%s", error.text);
    }
    grid.settings = setup.settings;
    const fog_segment fog = look(0.5, 0.5, 100);
    const double opacity = -expm1(-0.1 * 30 * pow(19.5 / 20, 3));
    cr_expect(grid.width == 64 && grid.height == 64 && grid.slices == 20);
    cr_expect_float_eq(fog.transmittance.g, 1 - opacity, 1e-7);
    cr_expect_float_eq(fog.in_scatter.r / opacity, 0.2140411 + 2, 1e-6);
    cr_expect_float_eq(fog.in_scatter.g / opacity, 2 * 0.2140411, 1e-6);
    cr_expect_float_eq(fog.in_scatter.b / opacity, 1 + 2 * 0.0508761, 1e-6);
}

/* The two settings that act outside the grid have their tests in volumetric_test.c. */
Test(godot_grid, every_setting_changes_a_pixel) {
    fog_volume_place(&volume, (fog_vec3){1, 0, -9}, (fog_vec3){0, 0, 30});
    scene.volume_count = 1;
    grid.settings.values[GODOT_EMISSION] = 0.5;
    const engine_settings usual = grid.settings;
    const fog_segment before = look(0.5, 0.48, 40);
    for (size_t i = 0; i < engine_godot_volumetric.parameter_count; i++) {
        const engine_parameter *parameter = &engine_godot_volumetric.parameters[i];
        grid.settings = usual;
        grid.settings.values[i] = parameter->choices != NULL ? 1 : parameter->high;
        const fog_rgb light = look(0.5, 0.48, 40).in_scatter;
        const bool is_same = light.r == before.in_scatter.r && light.g == before.in_scatter.g &&
                             light.b == before.in_scatter.b;
        cr_expect_eq(is_same, i == GODOT_ANISOTROPY || i == GODOT_REPROJECTION_AMOUNT, "%s",
                     parameter->name);
    }
}

Test(godot_grid, stored_values_have_11_bits) {
    grid.keeps_precision = false;
    cr_expect_eq(look(0.5, 0.5, 100).transmittance.g, 1405.0F / 32768);
}

Test(godot_grid, releases_up_to_4_5_apply_opacity_twice) {
    grid.settings.values[GODOT_LEGACY_BLENDING] = 1;
    cr_expect_float_eq(look(0.5, 0.5, 16).in_scatter.r, pow(1 - 0.4493816083, 2), 1e-7);
}

Test(godot_grid, lights_scatter_by_the_phase_function) {
    scene.ambient = (fog_rgb){0, 0, 0};
    scene.anisotropy = 0.5F;
    scene.sun = (fog_sun){{0, 0, -3}, {1, 0, 0}};
    const fog_point_light lamp = {{0, 0, 1e4F}, {0, 1e8F, 0}, 0};
    scene.lights = &lamp;
    scene.light_count = 1;
    const fog_segment fog = look(0.5, 0.5, 16);
    cr_expect_float_eq(fog.in_scatter.r / (1 - fog.transmittance.r), 6 / (4 * M_PI), 1e-3);
    cr_expect_float_eq(fog.in_scatter.g / (1 - fog.transmittance.g), 2 / (36 * M_PI), 1e-4);
}

Test(godot_grid, density_is_cut_toward_zero) {
    const float rows[][2] = {{0.01F, 10}, {0.0019F, 1}, {0.001F, 0}, {-0.0019F, -1}, {3, 3072}};
    for (size_t i = 0; i < ENGINE_COUNT(rows); i++) {
        godot_cell cell = {0};
        godot_cell_add(&cell, &volume.material, rows[i][0]);
        cr_expect_eq(cell.density, (int64_t)rows[i][1]);
    }
    show_volume_alone(FOG_SHAPE_WORLD, 0.0019F);
    cr_expect_float_eq(-logf(look(0.5, 0.5, 100).transmittance.g), 63.00390625 / 1024, 1e-6);
}

Test(godot_grid, packed_colours_clamp_and_carry) {
    const fog_material none = {0};
    const fog_material blue = {.albedo = {0, 0, 0.75F}, .emission = {9, 0, 0}};
    godot_cell cell = {0};
    godot_cell_add(&cell, &blue, 5);
    fog_medium fog = godot_cell_medium(cell, &none);
    cr_expect(fog.extinction.g == 5 && fog.scattering.b == 767.0F / 1023 && fog.emission.r == 4);
    godot_cell_add(&cell, &blue, 5);
    fog = godot_cell_medium(cell, &none);
    cr_expect(fog.scattering.b == 1 && fog.scattering.g == 1.0F / 2047 &&
              fog.emission.r == 2047.0F / 511);
    godot_cell_add(&cell, &blue, -11);
    fog = godot_cell_medium(cell, &none);
    cr_expect(fog.extinction.g == 0 && fog.scattering.b == 1);
}

Test(godot_grid, shapes_have_godots_distances) {
    const fog_vec3 size = {4, 2, 6};
    cr_expect_float_eq(godot_signed_distance(FOG_SHAPE_BOX, size, (fog_vec3){5, 5, 0}), 5, 1e-6);
    cr_expect_float_eq(godot_signed_distance(FOG_SHAPE_CYLINDER, size, (fog_vec3){0, 0, 2.5F}), 0.5,
                       1e-6);
    cr_expect_float_eq(godot_signed_distance(FOG_SHAPE_ELLIPSOID, size, (fog_vec3){0, 0, 1}), -2,
                       1e-6);
    cr_expect_float_eq(godot_signed_distance(FOG_SHAPE_ELLIPSOID, size, (fog_vec3){0, 0, 0}), -1,
                       1e-6);
    cr_expect_float_eq(godot_signed_distance(FOG_SHAPE_CONE, size, (fog_vec3){0, 0, 0}), -M_SQRT1_2,
                       1e-6);
    cr_expect_float_eq(godot_signed_distance(FOG_SHAPE_CONE, size, (fog_vec3){2, -1, 0}), 0, 1e-6);
}

Test(godot_grid, a_plain_volume_gets_the_mask_and_fog_material_its_own_edge) {
    cr_expect_eq(density_at(0.85F, 0, 0), 1);
    cr_expect_float_eq(density_at(0.975F, 0, 0), 0.15625, 1e-5);
    is_fog_material = true;
    cr_expect_eq(density_at(0.975F, 0, 0), 1);
    cr_expect_eq(density_at(1.01F, 0, 0), 0);
    volume.edge_fade = 0.1F;
    volume.profile = FOG_PROFILE_CAPPED;
    volume.falloff = 2 * (float)M_LN2;
    cr_expect_float_eq(density_at(0, 0.5F, 0), 0.5 * pow(0.5, 0.1), 1e-6);
    cr_expect_float_eq(density_at(0, -0.5F, 0), pow(0.5, 0.1), 1e-6);
    volume.shape = FOG_SHAPE_WORLD;
    cr_expect_float_eq(density_at(0, 0, 0), 0.676, 5e-4);
}

Test(godot_grid, a_world_volumes_texture_lies_on_the_screen) {
    static const float texels[] = {0, 1};
    show_volume_alone(FOG_SHAPE_WORLD, 0.125F);
    volume.texture = (fog_texture){texels, 2, 1, 1};
    cr_expect_eq(look(0.1, 0.5, 16).transmittance.g, 1);
    cr_expect_float_eq(look(0.9, 0.5, 16).transmittance.g, exp(-2), 1e-3);
}

/* The fog fills the lower 25 rows. A pixel is at the centre of a row. */
Test(godot_grid, the_filter_spreads_fog_three_cells_and_jitter_softens_an_edge) {
    show_volume_alone(FOG_SHAPE_WORLD, 0.125F);
    volume.profile = FOG_PROFILE_RAMP;
    volume.falloff = 1e9F;
    const double full = -logf(look(0.5, 25.5 / 50, 100).transmittance.g);
    cr_expect_float_eq(look(0.5, 24.5 / 50, 100).transmittance.g, 1, 1e-9);
    grid.settings.values[GODOT_USE_FILTER] = 1;
    cr_expect_float_eq(-logf(look(0.5, 22.5 / 50, 100).transmittance.g) / full, 0.071303, 1e-5);
    cr_expect_float_eq(look(0.5, 21.5 / 50, 100).transmittance.g, 1, 1e-9);
    cr_expect_float_eq(-logf(look(0.5, 1, 100).transmittance.g) / full, 1, 1e-5);

    /* The edge now halves the middle row of 51. Seven of the 16 Halton points in base 3 pass 1/2.
     */
    grid.settings.values[GODOT_USE_FILTER] = 0;
    grid.settings.values[GODOT_REPROJECTION] = 1;
    grid.settings.values[GODOT_VIEWPORT_HEIGHT] = 1920;
    grid.settings.values[GODOT_VOLUME_SIZE] = 51;
    cr_expect_float_eq(-logf(look(0.5, 0.5, 100).transmittance.g) / full, 7.0 / 16, 1e-5);
}
