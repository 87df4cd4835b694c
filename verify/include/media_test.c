/* What volumes are made of, and how they add up. */
#include "include/scenes.h"
#include "support/compiled.h"

Test(media, negative_density_is_clamped_at_each_point) {
    const fog_volume volumes[] = {volume_at(FOG_SHAPE_BOX, -5, 10, 1),
                                  volume_at(FOG_SHAPE_BOX, -5, 6, -1.5f)};
    const fog_scene scene = scene_of(volumes, 2), hole = scene_of(volumes + 1, 1);
    ASSERT_RELATIVE(fog_scene_segment(&scene, ray_ahead(10)).transmittance.r, 0.01831564, 1e-6);
    ASSERT_RELATIVE(fog_scene_segment(&scene, ray_ahead(10)).in_scatter.r, 0.98168436, 1e-6);
    cr_assert_eq(fog_scene_segment(&hole, ray_ahead(INFINITY)).transmittance.r, 1);
}

Test(media, carving_leaves_another_volumes_emission) {
    fog_volume volumes[] = {volume_at(FOG_SHAPE_BOX, -5, 4, 0.5f),
                            volume_at(FOG_SHAPE_WORLD, 0, 1, -3)};
    volumes[0].material.emission = grey(3);
    volumes[1].material.emission = grey(100);
    const fog_scene scene = scene_of(volumes, 2);
    const fog_segment fog = fog_scene_segment(&scene, ray_ahead(INFINITY));
    cr_assert_eq(fog.transmittance.g, 1);
    ASSERT_RELATIVE(fog.in_scatter.g, 0.5 * 3 * 4, 1e-7);
}

Test(media, a_huge_carver_does_not_disturb_the_fog_beyond_it) {
    const fog_volume volumes[] = {volume_at(FOG_SHAPE_BOX, -50, 100, 0.01f),
                                  volume_at(FOG_SHAPE_BOX, -10, 10, -1e30f)};
    const fog_scene scene = scene_of(volumes, 2);
    ASSERT_RELATIVE(fog_scene_segment(&scene, ray_ahead(100)).transmittance.r, exp(-0.9), 1e-6);
}

Test(media, a_hole_in_height_fog_has_a_closed_form) {
    const fog_volume hole = volume_at(FOG_SHAPE_WORLD, 0, 1, -0.25f);
    const fog_layer layer = {1, 1, 0, FOG_PROFILE_EXPONENTIAL};
    fog_scene scene = scene_of(&hole, 1);
    scene.layers = &layer;
    scene.layer_count = 1;
    scene.tolerance = 0.1f;
    ASSERT_RELATIVE(
        fog_scene_segment(&scene, (fog_ray){{0, 0, 0}, {0, 1, 0}, INFINITY, 0}).transmittance.r,
        exp(-(0.75 - 0.25 * log(4))), 1e-7);
}

Test(media, black_fog_only_absorbs_and_each_channel_has_its_extinction) {
    fog_volume smoke = volume_at(FOG_SHAPE_ELLIPSOID, -4, 4, 0.4f);
    smoke.material.albedo = grey(0);
    smoke.material.extinction = (fog_rgb){0, 1, 2};
    fog_scene scene = scene_of(&smoke, 1);
    scene.sun.irradiance = grey(9);
    const fog_segment expected = {{1, expf(-1.6f), expf(-3.2f)}, {0, 0, 0}};
    cr_assert_lt(segment_difference(fog_scene_segment(&scene, ray_ahead(10)), expected), 1e-7);
}

Test(media, a_white_world_volume_is_plain_fog_of_the_ambient_colour) {
    const fog_volume world = volume_at(FOG_SHAPE_WORLD, 7, 1, 0.02f);
    fog_scene scene = scene_of(&world, 1);
    scene.ambient = (fog_rgb){0.2f, 0.5f, 3};
    const float lengths[] = {0, 1e-3f, 100, INFINITY};
    for (size_t i = 0; i < 4; i++) {
        const fog_segment plain = fog_segment_from_color(expf(-0.02f * lengths[i]), scene.ambient);
        cr_assert_lt(segment_difference(fog_scene_segment(&scene, ray_ahead(lengths[i])), plain),
                     2e-7);
    }
}

Test(media, the_height_profile_follows_the_world_however_the_volume_turns) {
    fog_volume mist = volume_at(FOG_SHAPE_ELLIPSOID, 0, 20, 2);
    mist.profile = FOG_PROFILE_CAPPED;
    mist.falloff = 0.5f;
    mist.base = 1;
    fog_volume_place(&mist, (fog_vec3){0, 0, 10}, (fog_vec3){1, 2, 3});
    const fog_vec3 z_up = {0, 0, 5};
    ASSERT_RELATIVE(fog_volume_material(&mist, z_up, 0, (fog_vec3){3, 1, 13}).density, 2 / M_E,
                    1e-7);
    cr_assert_eq(fog_volume_material(&mist, z_up, 0, (fog_vec3){1, 4, 6}).density, 2);
    cr_assert_eq(fog_volume_material(&mist, z_up, 0, (fog_vec3){0, 0, -1}).density, 0);
}

Test(media, a_soft_edge_takes_half_its_width_from_each_side) {
    for (fog_shape shape = FOG_SHAPE_BOX; shape <= FOG_SHAPE_CYLINDER; shape++) {
        fog_volume soft = volume_at(shape, -600, 1000, 1e-3f);
        soft.soft_edge = 4;
        const fog_scene scene = scene_of(&soft, 1);
        ASSERT_RELATIVE(fog_scene_segment(&scene, ray_ahead(INFINITY)).transmittance.r, exp(-0.996),
                        1e-6);
    }
}

static void remember(fog_material *material, const fog_volume_point *point, void *user) {
    *(fog_volume_point *)user = *point;
    material->density *= point->time;
    material->emission.r = point->uvw.x;
}

Test(media, a_callback_is_told_where_and_when_and_may_change_the_material) {
    fog_volume_point told = {0};
    fog_volume box = volume_at(FOG_SHAPE_BOX, -5, 4, 0.5f);
    box.callback = remember;
    box.user = &told;
    const fog_material got =
        fog_volume_material(&box, (fog_vec3){0, 1, 0}, 3, (fog_vec3){1, 0, -5});
    const fog_volume_point expected = {{1, 0, -5}, {0.75f, 0.5f, 0.5f}, {4, 4, 4}, {0, 0, -5}, -1,
                                       3};
    cr_assert_arr_eq(&told, &expected, sizeof told);
    cr_assert(got.density == 1.5f && got.emission.r == 0.75f);
    fog_scene scene = scene_of(&box, 1);
    scene.time = 0.25f;
    ASSERT_RELATIVE(fog_scene_segment(&scene, ray_ahead(9)).in_scatter.r, 1.5 * -expm1(-0.5), 1e-6);
}

/* Bands of fog with sharp sides, that the integrator is told nothing about. */
static void stripe(fog_material *material, const fog_volume_point *point, void *user) {
    (void)user;
    if (point->position.z <= -10 || sinf(2 * (float)M_PI * point->position.z) <= 0) {
        material->density = 0;
    }
}

Test(media, a_callbacks_jumps_are_found_even_on_a_ray_to_the_sky) {
    for (int32_t i = 0; i < 2; i++) {
        fog_volume bands = volume_at(i == 0 ? FOG_SHAPE_BOX : FOG_SHAPE_WORLD, -5, 10, 0.2f);
        bands.callback = stripe;
        const fog_scene scene = scene_of(&bands, 1);
        ASSERT_ABSOLUTE(fog_scene_segment(&scene, ray_ahead(INFINITY)).transmittance.r, exp(-1),
                        1e-4);
    }
}

static void hiss(fog_material *material, const fog_volume_point *point, void *user) {
    check_random random = {fog_impl_float_bits(point->position.z)};
    material->density *= (float)(2 * check_random_unit(&random));
    ++*(size_t *)user;
}

Test(media, white_noise_ends_and_gives_its_mean) {
    size_t calls = 0;
    fog_volume noise = volume_at(FOG_SHAPE_BOX, -5, 10, 0.1f);
    noise.callback = hiss;
    noise.user = &calls;
    const fog_scene scene = scene_of(&noise, 1);
    ASSERT_ABSOLUTE(fog_scene_segment(&scene, ray_ahead(10)).transmittance.r, exp(-1), 0.1);
    cr_assert_lt(calls, 2000000);
}

Test(media, validators_name_what_is_wrong) {
    fog_volume volume = volume_at(FOG_SHAPE_BOX, 0, 2, -1);
    fog_scene scene = scene_of(&volume, 1);
    cr_assert_null(fog_scene_validate(&scene));
    const struct {
        float *setting, value;
        const char *word;
    } faults[] = {
        {&volume.size.y, 0, "size"},
        {&volume.transform[3], 1, "affine"},
        {&volume.transform[13], NAN, "transform"},
        {&volume.material.density, INFINITY, "density"},
        {&volume.material.albedo.b, 1.5f, "albedo"},
        {&volume.material.emission.r, -1, "emission"},
        {&volume.material.extinction.g, NAN, "extinction"},
        {&volume.base, NAN, "base"},
        {&volume.soft_edge, -1, "soft edge"},
        {&scene.up.y, 0, "up"},
        {&scene.ambient.r, -1, "ambient"},
        {&scene.sun.direction.y, 0, "direction"},
        {&scene.anisotropy, 1, "anisotropy"},
        {&scene.start, -1, "start"},
        {&scene.tolerance, 0, "tolerance"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof faults[0]; i++) {
        const float sound = *faults[i].setting;
        *faults[i].setting = faults[i].value;
        const char *problem = fog_scene_validate(&scene);
        cr_assert(problem != NULL && strstr(problem, faults[i].word) != NULL, "%s", faults[i].word);
        *faults[i].setting = sound;
    }
}
