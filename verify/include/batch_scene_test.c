/* fog_batch_scene_segments on every back end, beside the scalar tracer. */
#include "accuracy/scene_backends.h"
#include "include/scenes.h"
#include "include/wild_scenes.h"
#include "support/compiled.h"

#include <stdlib.h>

enum { RAYS = 19 };

/* Holds every back end to the scene's tolerance, on a fan of rays along -z. Returns whether the
 * widest did without the scalar tracer, whose bits it then does not have. */
static bool assert_as_scalar(const fog_scene *scene, fog_vec3 origin, float ray_length) {
    fog_ray rays[RAYS];
    fog_segment got[RAYS], scalar[RAYS], wanted[RAYS];
    for (size_t i = 0; i < RAYS; i++) {
        rays[i] = (fog_ray){origin, {1e-4f * (float)i, -2e-4f * (float)i, -1}, ray_length, 0};
    }
    fog_scene fine = *scene;
    fine.tolerance = 1e-6f;
    fog_scene_segments(wanted, &fine, rays, RAYS);
    fog_scene_segments(scalar, scene, rays, RAYS);
    bool is_on_lanes = true;
    fog_scene_backend backend;
    for (size_t b = 0; scene_backend_at(&backend, b) != NULL; b++) {
        backend.segments(got, scene, rays, RAYS);
        double apart = 0;
        for (size_t i = 0; i < RAYS; i++) {
            ASSERT_ABSOLUTE(segment_difference(got[i], wanted[i]), 0, scene->tolerance);
            apart += segment_difference(got[i], scalar[i]);
        }
        is_on_lanes = b == 0 ? apart > 0 : is_on_lanes;
    }
    return is_on_lanes;
}

static const fog_vec3 origin = {0, 0, 0};
static const fog_layer mist = {0.03f, 0.15f, 0, FOG_PROFILE_EXPONENTIAL};

Test(batch_scene, wild_scenes_hold_the_tolerance_mostly_on_lanes) {
    fog_scene_backend backend;
    const char *name;
    for (size_t b = 0; (name = scene_backend_at(&backend, b)) != NULL; b++) {
        for (size_t i = 0; i < 2 * (size_t)WILD_KINDS; i++) {
            const float tolerance = i < WILD_KINDS ? 1e-4f : 1e-2f;
            const wild_result result =
                wild_compare(backend.segments, wild_kinds[i % WILD_KINDS], tolerance, 100 * i, 20);
            cr_assert_leq(result.worst, 1, "%s, kind %zu, seed %d: %g", name, i, (int)result.seed,
                          result.worst);
            /* One lane is a double, which often rounds as the scalar tracer does. */
            cr_assert_gt(result.on_lanes, strcmp(name, "portable") == 0 ? 0.05 : 0.3,
                         "%s, kind %zu: %g", name, i, result.on_lanes);
        }
    }
}

/* Each of these once broke the tolerance. */
Test(batch_scene, faint_lamps_and_far_shadows_are_not_lost) {
    ASSERT_ABSOLUTE(
        wild_compare(kernel_batch_scenes.segments, WILD_SHADOWS - 1, 1e-4f, 265, 1).worst, 0, 0.5);
    ASSERT_ABSOLUTE(wild_compare(kernel_batch_scenes.segments, 369, 1e-3f, 1523, 1).worst, 0, 0.5);
}

static double transmittance_ahead(const fog_scene *scene, float ray_length) {
    const fog_ray ray = ray_ahead(ray_length);
    fog_segment segment;
    kernel_batch_scenes.segments(&segment, scene, &ray, 1);
    return segment.transmittance.g;
}

Test(batch_scene, fog_between_the_nodes_is_found) {
    static const struct {
        float density, edge_fade, carved, transmittance;
    } cases[] = {{100, 1, -95, 0.3678794f}, {10, 4, -6.5f, 0.2585486f}, {10, 100, 0, 0.4529021f}};
    for (size_t i = 0; i < 3; i++) {
        fog_volume boxes[] = {volume_at(FOG_SHAPE_BOX, -10, 8, cases[i].density),
                              volume_at(FOG_SHAPE_BOX, -10, 8, cases[i].carved)};
        boxes[0].edge_fade = cases[i].edge_fade;
        fog_scene scene = scene_of(boxes, 2);
        scene.tolerance = 3e-3f;
        ASSERT_ABSOLUTE(transmittance_ahead(&scene, 12.75f), cases[i].transmittance, 3e-3);
        cr_assert(assert_as_scalar(&scene, origin, 12.75f));
    }
}

Test(batch_scene, a_thousand_slabs_in_any_order_stay_on_lanes) {
    enum { COUNT = 1000 };
    static fog_volume slabs[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        slabs[i] = volume_at(FOG_SHAPE_BOX, -1 - 0.01f * (float)(i * 377 % COUNT), 30, 0.2f);
        slabs[i].size.z = 0.008f;
        slabs[i].material.albedo = (fog_rgb){(float)(i % 3) / 2, (float)(i % 7) / 6, 1};
    }
    fog_scene scene = scene_of(slabs, COUNT);
    scene.tolerance = 1e-3f;
    cr_assert(assert_as_scalar(&scene, origin, INFINITY));
}

Test(batch_scene, lamps_past_one_turn_add_their_light_and_nothing_else_twice) {
    enum { COUNT = 70 };
    fog_point_light lights[COUNT];
    check_random random = {1};
    for (size_t i = 0; i < COUNT; i++) {
        lights[i] = (fog_point_light){scenes_vec3(&random, -20, 20), {30, 60, 90}, 0.2f};
    }
    fog_volume cloud = volume_at(FOG_SHAPE_ELLIPSOID, -10, 8, 0.2f);
    cloud.material.emission = grey(0.5f);
    fog_scene scene = scene_of(&cloud, 1);
    scene.layers = &mist;
    scene.layer_count = 1;
    scene.sun.irradiance = grey(2);
    scene.lights = lights;
    scene.light_count = COUNT;
    cr_assert(assert_as_scalar(&scene, origin, 40));
}

/* With lamps past one turn, since the widest back end starts such a run again. */
Test(batch_scene, thirty_volumes_at_one_point_stay_on_lanes) {
    enum { COUNT = 30, LAMPS = 70 };
    fog_volume volumes[COUNT];
    fog_point_light lights[LAMPS];
    check_random random = {1};
    for (size_t i = 0; i < LAMPS; i++) {
        lights[i] = (fog_point_light){scenes_vec3(&random, -20, 20), {30, 60, 90}, 0.2f};
        volumes[i % COUNT] = volume_at(FOG_SHAPE_ELLIPSOID, -10, 8 + 0.01f * (float)i, 5e-3f);
    }
    fog_scene scene = scene_of(volumes, COUNT);
    scene.tolerance = 1e-3f;
    scene.lights = lights;
    scene.light_count = LAMPS;
    cr_assert(assert_as_scalar(&scene, origin, 40));
}

Test(batch_scene, a_thick_volume_in_a_thick_layer_of_another_colour_holds_the_tolerance) {
    const fog_layer layer = {3, 0.3f, 0, FOG_PROFILE_EXPONENTIAL};
    fog_volume box = volume_at(FOG_SHAPE_BOX, -3.9f, 8, 3);
    box.material.albedo = grey(0);
    fog_scene scene = scene_of(&box, 1);
    scene.layers = &layer;
    scene.layer_count = 1;
    scene.up = (fog_vec3){0, 0, 1};
    cr_assert(assert_as_scalar(&scene, origin, 20));
}

static void thicken(fog_material *material, const fog_volume_point *point, void *user) {
    (void)user;
    material->density *= 1 + point->uvw.z;
}

Test(batch_scene, what_lanes_cannot_hold_goes_to_the_scalar_tracer) {
    enum { CROWD = 200, LAYERS = 7 };
    static fog_volume volumes[CROWD];
    fog_layer layers[LAYERS];
    for (size_t i = 0; i < CROWD; i++) {
        volumes[i] = volume_at(FOG_SHAPE_ELLIPSOID, -10, 8 + 0.01f * (float)i, 1e-3f);
        layers[i % LAYERS] = mist;
    }
    fog_scene scene = scene_of(volumes, CROWD);
    cr_assert_not(assert_as_scalar(&scene, origin, 40), "too many volumes at a point");
    scene.volume_count = 1;
    scene.layers = layers;
    scene.layer_count = LAYERS;
    cr_assert_not(assert_as_scalar(&scene, origin, 4), "too many layers");
    scene.layer_count = 1;
    cr_assert(assert_as_scalar(&scene, origin, 40));
    scene.tolerance = 2e-5f;
    cr_assert_not(assert_as_scalar(&scene, origin, 40), "a tight tolerance");
    scene.tolerance = 1e-4f;
    volumes[0].callback = thicken;
    cr_assert_not(assert_as_scalar(&scene, origin, 40), "a callback");
    volumes[0] = volume_at(FOG_SHAPE_ELLIPSOID, -1e5f, 1, 1);
    scene.layer_count = 0;
    assert_as_scalar(&scene, (fog_vec3){0.49f, 0, 0}, INFINITY);
}

Test(batch_scene, a_level_ray_to_the_sky_is_opaque_however_high) {
    fog_scene scene = scene_of(NULL, 0);
    scene.layers = &mist;
    scene.layer_count = 1;
    assert_as_scalar(&scene, (fog_vec3){0, 400, 0}, INFINITY);
    const fog_point_light lamp = {{0, 390, -5}, grey(1), 0};
    scene.lights = &lamp;
    scene.light_count = 1;
    assert_as_scalar(&scene, (fog_vec3){0, 400, 0}, INFINITY);
}

Test(batch_scene, a_large_world_is_like_a_small_one) {
    const float far_off = 6378137;
    const fog_layer layer = {0.05f, 0.2f, far_off, FOG_PROFILE_EXPONENTIAL};
    const fog_point_light lamp = {{2, far_off + 3, -8}, grey(50), 0.1f};
    fog_volume cloud = volume_at(FOG_SHAPE_CONE, -10, 8, 0.2f);
    cloud.transform[13] = far_off;
    fog_scene scene = scene_of(&cloud, 1);
    scene.layers = &layer;
    scene.layer_count = 1;
    scene.lights = &lamp;
    scene.light_count = 1;
    cr_assert(assert_as_scalar(&scene, (fog_vec3){0, far_off + 1, 0}, 40));
}

/* Every setting in turn takes every extreme value. */
Test(batch_scene, extreme_settings_give_the_scalar_tracers_fog) {
    static const float extremes[] = {0, 1e-38f, 1e-20f, 1e-8f, 1e8f, 1e20f, 3e38f};
    enum { SETTINGS = 16 };
    for (size_t i = 0; i < SETTINGS * sizeof extremes / sizeof extremes[0]; i++) {
        fog_layer layer = mist;
        fog_point_light lamp = {{2, 3, -8}, grey(50), 0.1f};
        fog_volume cloud = volume_at(FOG_SHAPE_CYLINDER, -10, 8, 0.2f);
        fog_scene scene = scene_of(&cloud, 1);
        fog_vec3 from = origin;
        float ray_length = 40;
        float *const settings[SETTINGS] = {&layer.density,
                                           &layer.falloff,
                                           &layer.base,
                                           &lamp.position.x,
                                           &lamp.intensity.g,
                                           &lamp.radius,
                                           &cloud.material.density,
                                           &cloud.material.emission.r,
                                           &cloud.soft_edge,
                                           &cloud.size.x,
                                           &cloud.falloff,
                                           &scene.ambient.b,
                                           &scene.sun.irradiance.r,
                                           &scene.start,
                                           &from.y,
                                           &ray_length};
        *settings[i % SETTINGS] = extremes[i / SETTINGS];
        scene.layers = &layer;
        scene.layer_count = 1;
        scene.lights = &lamp;
        scene.light_count = 1;
        scene.tolerance = 1e-3f;
        assert_as_scalar(&scene, from, ray_length);
    }
}
