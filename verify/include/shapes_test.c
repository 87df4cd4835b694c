#include "include/scenes.h"

static const fog_vec3 two = {2, 2, 2};

static fog_chord chord(fog_shape shape, fog_vec3 origin, fog_vec3 direction) {
    return fog_shape_chord(shape, two, (fog_ray){origin, direction, INFINITY, INFINITY});
}

static float distance(fog_shape shape, float x, float y, float z) {
    return fog_shape_signed_distance(shape, (fog_vec3){6, 4, 6}, (fog_vec3){x, y, z});
}

Test(shapes, distances_are_those_of_geometry) {
    ASSERT_RELATIVE(distance(FOG_SHAPE_BOX, 6, 6, 0), 5, 1e-7);
    ASSERT_RELATIVE(distance(FOG_SHAPE_BOX, 2.5f, 1, 0), -0.5, 1e-7);
    ASSERT_RELATIVE(distance(FOG_SHAPE_CYLINDER, 3.6f, -6, 4.8f), 5, 1e-7);
    ASSERT_RELATIVE(distance(FOG_SHAPE_CYLINDER, 1.5f, 0, 2), -0.5, 1e-7);
    ASSERT_RELATIVE(distance(FOG_SHAPE_CONE, 0, 9, 0), 7, 1e-7);
    ASSERT_RELATIVE(distance(FOG_SHAPE_CONE, 6, -6, 0), 5, 1e-7);
    ASSERT_RELATIVE(distance(FOG_SHAPE_CONE, 0, 3, 5.5f), 5, 1e-7);
    ASSERT_RELATIVE(distance(FOG_SHAPE_CONE, 0, -1.5f, 0), -0.5, 1e-7);
    ASSERT_RELATIVE(fog_shape_signed_distance(FOG_SHAPE_ELLIPSOID, two, (fog_vec3){2, 3, 6}), 6,
                    1e-7);
}

Test(shapes, distance_is_defined_and_continuous_at_the_centre) {
    const double depths[] = {-2, -2, -2, -1.2};
    for (fog_shape shape = FOG_SHAPE_BOX; shape <= FOG_SHAPE_CONE; shape++) {
        ASSERT_RELATIVE(distance(shape, 0, 0, 0), depths[shape], 1e-7);
        ASSERT_RELATIVE(distance(shape, 1e-20f, 0, 0), depths[shape], 1e-7);
    }
    cr_assert_lt(distance(FOG_SHAPE_WORLD, 1e30f, 0, 0), 0);
}

Test(shapes, no_surface_is_nearer_than_the_depth_and_the_sign_agrees_with_the_chord) {
    check_random random = {1};
    for (int32_t i = 0; i < 40000; i++) {
        const fog_vec3 size = scenes_vec3(&random, 0.5, 6), point = scenes_vec3(&random, -1.5, 1.5);
        const fog_ray ray = {point, scenes_vec3(&random, -1, 1), INFINITY, INFINITY};
        const fog_chord part = fog_shape_chord(i % 4, size, ray);
        const float depth = -fog_shape_signed_distance(i % 4, size, point);
        const bool starts_inside = part.enter == 0 && part.leave > 0;
        if (starts_inside != (depth > 0) || (starts_inside && depth > part.leave * 1.000001f)) {
            cr_assert_fail("case %d: depth %g, chord %g to %g", i, depth, part.enter, part.leave);
        }
    }
}

Test(shapes, rays_that_start_inside_or_stop_short_are_clipped) {
    for (fog_shape shape = FOG_SHAPE_BOX; shape <= FOG_SHAPE_CONE; shape++) {
        const fog_chord inside = chord(shape, (fog_vec3){0, 0.5f, 0}, (fog_vec3){0, -1, 0});
        cr_assert(inside.enter == 0 && inside.leave == 1.5f && inside.chord_length == 1.5f);
        const fog_chord cut =
            fog_shape_chord(shape, two, (fog_ray){{0, -3, 0}, {0, 1, 0}, 2.5f, 0});
        cr_assert(cut.enter == 2 && cut.leave == 2.5f);
        cr_assert_eq(chord(shape, (fog_vec3){0, 3, 0}, (fog_vec3){0, 1, 0}).leave, 0);
    }
    cr_assert_eq(chord(FOG_SHAPE_WORLD, two, two).chord_length, INFINITY);
}

Test(shapes, a_ray_along_a_surface_is_inside_and_a_tangent_misses) {
    const fog_vec3 down = {0, -1, 0};
    cr_assert_eq(chord(FOG_SHAPE_BOX, (fog_vec3){1, 5, -1}, down).chord_length, 2);
    cr_assert_eq(chord(FOG_SHAPE_CYLINDER, (fog_vec3){1, 5, 0}, down).chord_length, 2);
    cr_assert_eq(chord(FOG_SHAPE_ELLIPSOID, (fog_vec3){1, 5, 0}, down).chord_length, 0);
    cr_assert_eq(chord(FOG_SHAPE_CONE, (fog_vec3){-5, 1, 0}, (fog_vec3){1, 0, 0}).chord_length, 0);
    ASSERT_RELATIVE(chord(FOG_SHAPE_ELLIPSOID, (fog_vec3){1 - 0x1p-24f, 5, 0}, down).chord_length,
                    2 * sqrt(0x1p-23 - 0x1p-48), 1e-6);
}

Test(shapes, a_ray_parallel_to_a_cones_slant_crosses_it_once) {
    ASSERT_RELATIVE(chord(FOG_SHAPE_CONE, (fog_vec3){-2, 3, 0}, (fog_vec3){1, -2, 0}).chord_length,
                    sqrt(5) / 2, 1e-6);
    ASSERT_RELATIVE(chord(FOG_SHAPE_CONE, (fog_vec3){1, -3, 0}, (fog_vec3){-1, 2, 0}).chord_length,
                    sqrt(5) / 2, 1e-6);
    cr_assert_eq(chord(FOG_SHAPE_CONE, (fog_vec3){0, 3, 0}, (fog_vec3){1, -2, 0}).chord_length, 0);
}

Test(shapes, a_far_origin_keeps_the_chords_length) {
    const fog_vec3 far_away = {0.6f, 0, 1e9f}, ahead = {0, 0, -1};
    ASSERT_RELATIVE(chord(FOG_SHAPE_ELLIPSOID, far_away, ahead).chord_length, 1.6, 1e-6);
    ASSERT_RELATIVE(chord(FOG_SHAPE_CONE, (fog_vec3){0.3f, 0, 1e9f}, ahead).chord_length, 0.8,
                    1e-6);
}

Test(shapes, a_flat_or_unknown_shape_is_empty) {
    fog_volume flat = volume_at(FOG_SHAPE_BOX, 0, 2, 1);
    flat.transform[0] = 0;
    cr_assert_eq(fog_volume_chord(&flat, ray_ahead(9)).chord_length, 0);
    cr_assert_str_eq(fog_volume_validate(&flat), "the transform must be invertible");
    cr_assert_eq(fog_shape_chord(FOG_SHAPE_BOX, (fog_vec3){2, 0, 2}, ray_ahead(9)).chord_length, 0);
    cr_assert_eq(fog_shape_chord(77, two, ray_ahead(9)).chord_length, 0);
}
