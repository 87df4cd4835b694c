/* Properties of rays through seeded scenes. */
#include "include/scenes.h"
#include "support/compiled.h"

/* Each set of features in turn, and now and then the volumes' shadows, which are slow. */
static int32_t features_of(int32_t index) {
    return index % SCENES_SHADOWS + (index % 41 == 0 ? SCENES_SHADOWS : 0);
}

Test(volume_rays, quadrature_meets_each_tolerance) {
    check_random random = {2};
    for (int32_t i = 0; i < 4000; i++) {
        scenes_store store;
        scenes_make(&store, (uint64_t)i, features_of(i));
        const fog_ray ray = scenes_ray(&random);
        store.scene.tolerance = 1e-6f;
        const fog_segment fine = fog_scene_segment(&store.scene, ray);
        store.scene.tolerance = (float)check_random_log(&random, 2e-5, 1e-2);
        ASSERT_ABSOLUTE(segment_difference(fog_scene_segment(&store.scene, ray), fine), 0,
                        store.scene.tolerance);
    }
}

Test(volume_rays, the_finest_tolerance_holds_against_the_reference) {
    check_random random = {3};
    for (uint64_t seed = 0; seed < 30; seed++) {
        scenes_store store;
        scenes_make(&store, seed, SCENES_ALL | (seed % 2 == 0 ? 0 : SCENES_LOOKS));
        store.scene.tolerance = 1e-6f;
        const fog_ray ray = scenes_ray(&random);
        ASSERT_ABSOLUTE(scenes_worst_error(scenes_result_of(fog_scene_segment(&store.scene, ray)),
                                           scenes_exact(&store.scene, ray), 1),
                        0, 1e-6);
    }
}

/* Fog of every thickness and steepness, on both sides of where each count of steps gives way. */
Test(volume_rays, colored_volumes_in_height_fog_meet_the_tolerance_in_relative_terms) {
    check_random random = {7};
    for (int32_t i = 0; i < 150; i++) {
        fog_volume volume =
            volume_at(FOG_SHAPE_WORLD, 0, 1, (float)check_random_log(&random, 1e-3, 1));
        volume.material.albedo = (fog_rgb){1, 0, 0.3f};
        volume.material.emission = (fog_rgb){0, 0, 5};
        volume.material.extinction = i % 3 == 0 ? (fog_rgb){1, 0.5f, 0.1f} : grey(1);
        const float density = (float)check_random_log(&random, 1e-3, 0.3);
        const fog_layer layer = {density, (float)check_random_log(&random, 1e-3, 0.5), 0.5f,
                                 i % 2 == 0 ? FOG_PROFILE_EXPONENTIAL : FOG_PROFILE_CAPPED};
        fog_scene scene = scene_of(&volume, 1);
        scene.layers = &layer;
        scene.layer_count = 1;
        scene.layer_albedo = (fog_rgb){0, 1, 0.5f};
        scene.layer_extinction = i % 5 == 0 ? (fog_rgb){0.2f, 1, 1} : grey(1);
        scene.tolerance = (float)check_random_log(&random, 1e-6, 1e-2);
        const fog_ray ray = {{0, 0, 0}, {0, 0.6f * (float)check_random_sign(&random), -0.8f}, 4, 4};
        const scenes_result got = scenes_result_of(fog_scene_segment(&scene, ray));
        ASSERT_ABSOLUTE(scenes_worst_error(got, scenes_exact(&scene, ray), 1e-30), 0,
                        scene.tolerance / 4 + 1e-7);
    }
}

Test(volume_rays, solids_behind_a_thick_absorber_keep_their_precision) {
    fog_volume volumes[] = {volume_at(FOG_SHAPE_BOX, -3, 4, 12),
                            volume_at(FOG_SHAPE_BOX, -7, 2, 0.5f),
                            volume_at(FOG_SHAPE_BOX, -8, 2, -0.25f)};
    volumes[0].material.albedo = grey(0);
    volumes[1].material.emission = (fog_rgb){0, 1, 2};
    const fog_scene scene = scene_of(volumes, 3);
    const scenes_result got = scenes_result_of(fog_scene_segment(&scene, ray_ahead(10)));
    ASSERT_ABSOLUTE(scenes_worst_error(got, scenes_exact(&scene, ray_ahead(10)), 1e-30), 0, 1e-6);
}

/* Rounding must not leave any of a bright volume behind, as light or as negative light. */
Test(volume_rays, volumes_that_are_carved_away_scatter_nothing) {
    check_random random = {9};
    for (int32_t i = 0; i < 200; i++) {
        fog_volume volumes[] = {
            volume_at(FOG_SHAPE_BOX, -5, 6, -9), volume_at(FOG_SHAPE_BOX, -4, 2, 0.3f),
            volume_at(FOG_SHAPE_BOX, -5, 2, 0.7f), volume_at(FOG_SHAPE_BOX, -9, 4, 1)};
        for (size_t j = 1; j < 3; j++) {
            volumes[j].material.albedo = grey((float)check_random_uniform(&random, 0, 1));
            volumes[j].material.extinction = grey((float)check_random_uniform(&random, 0.5, 2));
        }
        volumes[3].material.albedo = grey(0);
        const fog_scene scene = scene_of(volumes, 4);
        ASSERT_ABSOLUTE(fog_scene_segment(&scene, ray_ahead(20)).in_scatter.r, 0, 0);
    }
}

Test(volume_rays, a_ray_does_not_depend_on_the_rays_before_it) {
    enum { RAYS = 40 };
    check_random random = {8};
    for (uint64_t seed = 0; seed < 200; seed++) {
        scenes_store store;
        scenes_make(&store, seed, SCENES_COLORS);
        fog_ray rays[RAYS];
        fog_segment fog[RAYS];
        for (size_t i = 0; i < RAYS; i++) {
            rays[i] = scenes_ray(&random);
        }
        fog_scene_segments(fog, &store.scene, rays, RAYS);
        for (size_t i = 0; i < RAYS; i++) {
            ASSERT_ABSOLUTE(segment_difference(fog[i], fog_scene_segment(&store.scene, rays[i])), 0,
                            0);
        }
    }
}

Test(volume_rays, segments_compose) {
    check_random random = {4};
    for (int32_t i = 0; i < 2000; i++) {
        scenes_store store;
        scenes_make(&store, (uint64_t)i, features_of(i));
        store.scene.tolerance = 1e-5f;
        const fog_ray ray = scenes_ray(&random);
        fog_ray front = ray;
        fog_scene back = store.scene;
        front.ray_length = back.start = (float)check_random_uniform(&random, back.start, 3);
        const fog_segment joined = fog_segment_compose(fog_scene_segment(&store.scene, front),
                                                       fog_scene_segment(&back, ray));
        ASSERT_ABSOLUTE(segment_difference(joined, fog_scene_segment(&store.scene, ray)), 0, 2e-5);
    }
}

/* Where only ambient light falls on white fog, in-scatter is the opacity, however dense it is. */
Test(volume_rays, a_dense_soft_volume_conserves_energy) {
    for (int32_t power = 0; power <= 125; power += 5) {
        fog_volume wall = volume_at(FOG_SHAPE_ELLIPSOID, -5, 4, ldexpf(1, power));
        wall.soft_edge = 1;
        const fog_scene scene = scene_of(&wall, 1);
        const fog_segment fog = fog_scene_segment(&scene, ray_ahead(10));
        ASSERT_ABSOLUTE(fog.transmittance.r + fog.in_scatter.r, 1, 1e-4);
    }
}

/* A soft hole all but cancels the fog, which survives in a pocket narrower than the nodes' gaps. */
Test(volume_rays, a_narrow_pocket_of_fog_is_not_missed) {
    for (int32_t i = 0; i < 20; i++) {
        fog_volume volumes[] = {volume_at(FOG_SHAPE_WORLD, 0, 1, -499.5f),
                                volume_at(FOG_SHAPE_ELLIPSOID, -5, 8, 1000)};
        volumes[1].transform[12] = 2;
        volumes[1].soft_edge = 4;
        const fog_scene scene = scene_of(volumes, 2);
        const fog_ray ray = ray_ahead(5.2f + 0.17f * (float)i);
        const double exact = scenes_exact(&scene, ray).at[0];
        cr_assert_lt(exact, 0.98);
        ASSERT_ABSOLUTE(fog_scene_segment(&scene, ray).transmittance.r, exact, 1e-4);
    }
}

static fog_volume colored_at(float z, float size, float density, size_t index) {
    fog_volume volume = volume_at(FOG_SHAPE_BOX, z, size, density);
    volume.material.albedo = (fog_rgb){(float)(index % 2), 1, 0};
    return volume;
}

Test(volume_rays, any_number_of_volumes_may_lie_along_a_ray) {
    enum { COUNT = 2000 };
    static fog_volume volumes[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        const size_t place = i * 7 % COUNT;
        volumes[i] = colored_at(-1 - 2 * (float)place, 1, 0x1p-10f, place);
    }
    const fog_scene scene = scene_of(volumes, COUNT);
    const fog_segment fog = fog_scene_segment(&scene, ray_ahead(INFINITY));
    ASSERT_RELATIVE(fog.transmittance.r, exp(-COUNT * 0x1p-10), 1e-6);
    ASSERT_RELATIVE(fog.in_scatter.r, -expm1(-COUNT * 0x1p-10) / (1 + exp(0x1p-10)), 1e-6);
}

Test(volume_rays, any_number_of_volumes_may_overlap) {
    enum { COUNT = 500 };
    static fog_volume volumes[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        volumes[i] = colored_at(-5, 4, 0x1p-10f, i);
        volumes[i].soft_edge = 1;
    }
    const fog_scene scene = scene_of(volumes, COUNT);
    const fog_segment fog = fog_scene_segment(&scene, ray_ahead(INFINITY));
    ASSERT_ABSOLUTE(fog.transmittance.r, exp(-3 * COUNT * 0x1p-10), 1e-4);
    ASSERT_ABSOLUTE(fog.in_scatter.r, -expm1(-3 * COUNT * 0x1p-10) / 2, 1e-4);
}

/* Wide, thin sheets have bounding balls that all overlap, and a fan of rays cannot share windows.
 */
Test(volume_rays, many_volumes_give_a_bundle_of_rays_what_they_give_each) {
    enum { COUNT = 700, RAYS = 5 };
    static fog_volume volumes[COUNT];
    for (int32_t round = 0; round < 3; round++) {
        for (size_t i = 0; i < COUNT; i++) {
            const size_t place = i * 11 % COUNT;
            const bool is_crowd = round == 2 && place >= 200 && place < 500;
            volumes[i] = colored_at(is_crowd ? -701 : -1 - 2 * (float)place, 1, 0x1p-9f, place);
            volumes[i].size.x = round == 0 ? 1 : 5000;
        }
        const fog_scene scene = scene_of(volumes, COUNT);
        fog_ray rays[RAYS];
        fog_segment fog[RAYS];
        for (size_t i = 0; i < RAYS; i++) {
            rays[i] = ray_ahead(400 * (float)i);
            rays[i].origin.x = 0.1f * (float)i;
        }
        fog_scene_segments(fog, &scene, rays, RAYS);
        for (size_t i = 0; i < RAYS; i++) {
            double optical_depth = 0;
            for (size_t j = 0; j < COUNT; j++) {
                optical_depth += 0x1p-9 * fog_volume_chord(&volumes[j], rays[i]).chord_length;
            }
            ASSERT_RELATIVE(fog[i].transmittance.r, exp(-optical_depth), 1e-6);
            ASSERT_ABSOLUTE(fog[i].in_scatter.g, -expm1(-optical_depth), 1e-6);
            ASSERT_ABSOLUTE(segment_difference(fog[i], fog_scene_segment(&scene, rays[i])), 0,
                            2e-7);
        }
    }
}

Test(volume_rays, culling_never_drops_a_volume_that_a_ray_meets) {
    enum { RAYS = 70 };
    check_random random = {5};
    for (int32_t i = 0; i < 1500; i++) {
        fog_volume volume = volume_at(i % 4, 0, 1, 0.1f);
        volume.size = scenes_vec3(&random, 0.2, 4);
        for (size_t j = 0; j < 11; j++) {
            volume.transform[j] = j % 4 == 3 ? 0 : (float)check_random_uniform(&random, -1, 1);
        }
        const fog_scene scene = scene_of(&volume, 1);
        const fog_vec3 aim = scenes_vec3(&random, -3, 3), sweep = scenes_vec3(&random, -0.03, 0.03);
        fog_ray rays[RAYS];
        fog_segment fog[RAYS];
        for (size_t j = 0; j < RAYS; j++) {
            const float k = (float)j, slide = i % 3 == 0 ? k * sweep.z : 0;
            rays[j] = (fog_ray){{slide, 0, 6},
                                {aim.x + k * sweep.x, aim.y + k * sweep.y, -6},
                                (float)check_random_uniform(&random, 3, 9),
                                0};
        }
        fog_scene_segments(fog, &scene, rays, RAYS);
        for (size_t j = 0; j < RAYS; j++) {
            ASSERT_RELATIVE(fog[j].transmittance.r,
                            exp(-0.1 * fog_volume_chord(&volume, rays[j]).chord_length), 1e-6);
        }
    }
}

static void spoil(check_random *random, void *floats, size_t size) {
    float *const values = floats;
    const float extremes[] = {0, 1e-45f, FLT_MIN, 1e-20f, 1, 1e10f, 1e20f, FLT_MAX};
    for (size_t i = 0; i < size / sizeof *values; i++) {
        if (check_random_chance(random, 0.06)) {
            values[i] = extremes[check_random_below(random, 8)] * (float)check_random_sign(random);
        }
    }
}

#define SPOIL(random, value) spoil(random, &(value), sizeof(value))

static void spoil_scene(check_random *random, scenes_store *store) {
    for (size_t i = 0; i < store->scene.volume_count; i++) {
        fog_volume *v = &store->volumes[i];
        SPOIL(random, v->transform);
        SPOIL(random, v->size);
        SPOIL(random, v->material);
        SPOIL(random, v->falloff);
        SPOIL(random, v->base);
        SPOIL(random, v->soft_edge);
        SPOIL(random, v->edge_fade);
        /* Endless texels take a while to give up on. */
        if (!v->texture_repeats ||
            (!store->scene.volume_shadows && check_random_chance(random, 0.1))) {
            SPOIL(random, v->texture_scale);
        }
        SPOIL(random, v->texture_offset);
    }
    for (size_t i = 0; i < store->scene.layer_count; i++) {
        SPOIL(random, store->layers[i].density);
        SPOIL(random, store->layers[i].falloff);
    }
    for (size_t i = 0; i < store->scene.light_count; i++) {
        SPOIL(random, store->lights[i]);
    }
    for (size_t i = 0; store->scene.layer_materials != NULL && i < 2; i++) {
        SPOIL(random, store->materials[i].extinction);
        SPOIL(random, store->materials[i].anisotropy);
    }
    if (store->scene.spot_count > 0) {
        SPOIL(random, store->spots);
    }
    SPOIL(random, store->texels);
    SPOIL(random, store->scene.layer_extinction);
    SPOIL(random, store->scene.up);
    SPOIL(random, store->scene.sun);
    SPOIL(random, store->scene.anisotropy);
}

Test(volume_rays, extreme_settings_give_no_nan) {
    check_random random = {6};
    for (int32_t i = 0; i < 4000; i++) {
        scenes_store store;
        scenes_make(&store, (uint64_t)i, features_of(i));
        store.scene.tolerance = 0.01f;
        spoil_scene(&random, &store);
        fog_ray ray = scenes_ray(&random);
        SPOIL(&random, ray);
        const scenes_result fog = scenes_result_of(fog_scene_segment(&store.scene, ray));
        const fog_chord chord = fog_volume_chord(store.volumes, ray);
        const fog_point_light light = {store.volumes->size, {1, 1, 1}, store.volumes->soft_edge};
        bool is_sound = chord.chord_length >= 0 && chord.enter <= chord.leave &&
                        isfinite(fog_volume_signed_distance(store.volumes, ray.origin)) &&
                        fog_point_light_in_scatter(light, store.scene.layer_extinction,
                                                   store.scene.anisotropy, ray)
                                .r >= 0;
        for (size_t c = 0; c < 3; c++) {
            is_sound = is_sound && fog.at[c] >= 0 && fog.at[c] <= 1 && isfinite(fog.at[3 + c]);
        }
        if (!is_sound) {
            cr_assert_fail("case %d", i);
        }
    }
}
