/* Froxel grids and the scene's post pass. */
#include "include/scenes.h"
#include "support/compiled.h"

#include <fogmath/batch.h>

enum { WIDTH = 7, HEIGHT = 5, MOST_SLICES = 512, FLOATS = 3 * WIDTH * HEIGHT * MOST_SLICES };

typedef struct {
    fog_froxel_grid grid;
    float optical_depth[FLOATS], in_scatter[FLOATS];
} froxels;

static fog_camera wide_camera(void) {
    fog_pass pass;
    fog_pass_defaults(&pass);
    return pass.camera;
}

static void fill(froxels *f, const fog_scene *scene, size_t slices) {
    const fog_camera camera = wide_camera();
    fog_froxel_defaults(&f->grid);
    f->grid =
        (fog_froxel_grid){WIDTH, HEIGHT, slices, f->grid.slices, f->optical_depth, f->in_scatter};
    cr_assert_null(fog_froxel_validate(&f->grid));
    fog_froxel_fill(&f->grid, scene, &camera, 2, 99);
    fog_froxel_fill(&f->grid, scene, &camera, 0, 2);
}

static double worst_lookup(const fog_scene *scene, size_t slices) {
    static froxels f;
    const fog_camera camera = wide_camera();
    fill(&f, scene, slices);
    fog_batch_froxel_integrate(&f.grid);
    double worst = 0;
    for (int32_t i = 0; i < WIDTH * HEIGHT * 9; i++) {
        const int32_t row = i / WIDTH % HEIGHT;
        const float u = ((float)(i % WIDTH) + 0.5f) / WIDTH, v = ((float)row + 0.5f) / HEIGHT;
        const float depth = 0.2f * (float)(i + 1);
        worst = fmax(worst, segment_difference(
                                fog_froxel_lookup(&f.grid, u, v, depth),
                                fog_scene_segment(scene, fog_camera_ray(&camera, u, v, depth))));
    }
    return worst;
}

Test(froxels, uniform_fog_is_exact_at_every_depth_and_in_the_corners) {
    fog_volume world = volume_at(FOG_SHAPE_WORLD, 0, 1, 0.05f);
    world.material.extinction = world.material.emission = (fog_rgb){0.5f, 1, 2};
    const fog_scene scene = scene_of(&world, 1);
    ASSERT_ABSOLUTE(worst_lookup(&scene, 1), 0, 1e-6);
    ASSERT_ABSOLUTE(worst_lookup(&scene, 13), 0, 1e-6);
}

Test(froxels, error_falls_with_the_square_of_the_slice_count) {
    fog_volume cloud = volume_at(FOG_SHAPE_ELLIPSOID, -20, 30, 0.1f);
    cloud.transform[12] = cloud.transform[13] = 4;
    cloud.soft_edge = 10;
    const fog_point_light light = {{-3, 1, -15}, grey(200), 3};
    fog_scene scene = scene_of(&cloud, 1);
    scene.lights = &light;
    scene.light_count = 1;
    scene.tolerance = 1e-6f;
    const double coarse = worst_lookup(&scene, 64), fine = worst_lookup(&scene, MOST_SLICES);
    cr_assert(coarse < 0.01 && fine < coarse / 32, "%g, then %g", coarse, fine);
}

Test(froxels, lookup_blends_columns_and_stops_at_the_edges) {
    static float optical_depth[] = {1, 1, 1, 3, 3, 3}, in_scatter[] = {0, 0, 0, 8, 8, 8};
    fog_froxel_grid grid = {2, 1, 1, {1, 5, 1, FOG_SLICING_POWER}, optical_depth, in_scatter};
    ASSERT_RELATIVE(fog_froxel_lookup(&grid, 0.375f, 0, 5).in_scatter.r, 2, 1e-7);
    ASSERT_RELATIVE(fog_froxel_lookup(&grid, 9, -9, INFINITY).transmittance.r, exp(-3), 1e-7);
    cr_assert_eq(fog_froxel_lookup(&grid, 1, 0, 0.5f).transmittance.r, 1);
    grid.width = SIZE_MAX / 2;
    cr_assert_not_null(fog_froxel_validate(&grid));
    cr_assert_eq(fog_froxel_lookup(&grid, 1, 0, 5).transmittance.r, 1);
}

Test(froxels, vectors_integrate_as_scalars_do_even_through_a_wall) {
    static froxels scalar, vector;
    scenes_store store;
    scenes_make(&store, 9, SCENES_ALL);
    store.volumes[0] = volume_at(FOG_SHAPE_BOX, -30, 20, FLT_MAX);
    fill(&scalar, &store.scene, 9);
    fill(&vector, &store.scene, 9);
    fog_froxel_integrate(&scalar.grid);
    fog_batch_froxel_integrate(&vector.grid);
    for (size_t i = 0; i < FLOATS; i++) {
        ASSERT_RELATIVE(vector.optical_depth[i], scalar.optical_depth[i], 1e-6);
        ASSERT_RELATIVE(vector.in_scatter[i], scalar.in_scatter[i], 2e-6);
    }
}

static void integrate(const fog_froxel_grid *grid, size_t way) {
    if (way == fog_backend_count()) {
        fog_froxel_integrate(grid);
    } else {
        fog_backend_at(way)->froxel_integrate(grid);
    }
}

/* The grid is wider than the block of columns whose sums are kept at a time. */
Test(froxels, light_behind_many_slices_keeps_its_precision) {
    enum { STRIDE = 3 * 350, SLICES = 64, LAST = STRIDE * (SLICES - 1) };
    static float optical_depth[STRIDE * SLICES], in_scatter[STRIDE * SLICES];
    const fog_froxel_grid grid = {350, 1, SLICES, {0, 64, 2, 0}, optical_depth, in_scatter};
    for (size_t way = 0; way <= fog_backend_count(); way++) {
        if (way < fog_backend_count() && !fog_backend_at(way)->is_supported()) {
            continue;
        }
        check_random random = {1};
        double depths[STRIDE] = {0}, lights[STRIDE];
        for (size_t i = 0; i < (size_t)STRIDE * SLICES; i++) {
            const double own = optical_depth[i] = (float)check_random_uniform(&random, 0.1, 1);
            in_scatter[i] = i < LAST ? 0 : 1;
            lights[i % STRIDE] = exp(-depths[i % STRIDE]) * -expm1(-own) / own;
            depths[i % STRIDE] += own;
        }
        integrate(&grid, way);
        for (size_t i = 0; i < STRIDE; i++) {
            ASSERT_RELATIVE(in_scatter[LAST + i], lights[i], 5e-7);
            ASSERT_RELATIVE(optical_depth[LAST + i], depths[i], 6.1e-8);
        }
        in_scatter[0] = in_scatter[STRIDE] = -FLT_MAX;
        optical_depth[0] = optical_depth[STRIDE] = 1e-3f;
        integrate(&grid, way);
        cr_assert_eq(in_scatter[LAST], -3.4e38f);
    }
}

Test(froxels, a_lookup_deep_in_thick_fog_keeps_its_precision) {
    static froxels f;
    const fog_volume world = volume_at(FOG_SHAPE_WORLD, 0, 1, 0.7f);
    const fog_scene scene = scene_of(&world, 1);
    fill(&f, &scene, 64);
    fog_froxel_integrate(&f.grid);
    ASSERT_RELATIVE(fog_froxel_lookup(&f.grid, 0.5f, 0.5f, 39).transmittance.r, exp(-39.0 * 0.7f),
                    1e-6);
}

Test(froxels, a_column_may_pass_through_any_number_of_volumes) {
    enum { COUNT = 512 };
    static froxels f;
    static fog_volume volumes[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        volumes[i] =
            volume_at(FOG_SHAPE_BOX, -((float)i + 0.5f) / 8, 0.125f, 0.01f * (float)(1 + i % 7));
    }
    const fog_scene scene = scene_of(volumes, COUNT);
    fill(&f, &scene, 50);
    for (size_t slice = 0; slice < 50; slice++) {
        const double front = 64 * pow((double)slice / 50, 2),
                     back = 64 * pow((double)(slice + 1) / 50, 2);
        ASSERT_RELATIVE(f.optical_depth[3 * ((slice * HEIGHT + HEIGHT / 2) * WIDTH + WIDTH / 2)],
                        (back - front) * volumes[(size_t)(4 * (front + back))].material.density,
                        1e-7);
    }
}

Test(scene_pass, layers_alone_give_what_the_plain_pass_does) {
    enum { COLUMNS = 300, ROWS = 3, PIXELS = COLUMNS * ROWS };
    const fog_layer layer = {0.05f, 0.2f, 0, FOG_PROFILE_CAPPED};
    uint8_t input[4 * PIXELS], plain[4 * PIXELS], traced[4 * PIXELS];
    float depth[PIXELS];
    check_random random = {7};
    for (size_t i = 0; i < sizeof input; i++) {
        input[i] = (uint8_t)check_random_bits(&random);
        depth[i / 4] =
            check_random_chance(&random, 0.2) ? 1e10f : (float)check_random_log(&random, 1, 99);
    }
    for (int32_t options = 0; options < 24; options++) {
        fog_pass pass;
        fog_pass_defaults(&pass);
        pass.width = COLUMNS;
        pass.height = ROWS;
        pass.input = fog_image_interleaved(input, FOG_FORMAT_SRGB8, 4, COLUMNS);
        pass.depth = fog_image_interleaved(depth, FOG_FORMAT_FLOAT, 1, COLUMNS);
        pass.output = fog_image_interleaved(plain, FOG_FORMAT_SRGB8, 4, COLUMNS);
        pass.fade = options % 2 == 0 ? pass.fade : fog_fade_smoothstep(5, 80);
        pass.fade.max_opacity = options / 2 % 2 == 0 ? 1 : 0.7f;
        pass.blend_space = options / 4 % 2;
        pass.sky = pass.distance = options / 8;
        pass.dither = options % 3 == 0;
        pass.color = (fog_rgb){0.2f, 0.5f, 0.9f};
        fog_scene scene = scene_of(NULL, 0);
        scene.layers = pass.layers = &layer;
        scene.layer_count = pass.layer_count = 1;
        scene.ambient = pass.color;
        scene.start = pass.fade.start;
        fog_batch_pass(&pass, 0, ROWS);
        pass.output = fog_image_interleaved(traced, FOG_FORMAT_SRGB8, 4, COLUMNS);
        fog_scene_pass(&pass, &scene, 0, ROWS + 1);
        int32_t differences = 0;
        for (size_t i = 0; i < sizeof plain; i++) {
            differences += (plain[i] - traced[i]) * (plain[i] - traced[i]);
        }
        cr_assert_leq(differences, 3, "options %d", options);
    }
}
