/* Layers with their own materials, spots, volumes' shadows, and textures that repeat. */
#include "include/scenes.h"
#include "support/compiled.h"

static fog_scene layered(const fog_layer *layers, const fog_layer_material *materials,
                         size_t count) {
    fog_scene scene = scene_of(NULL, 0);
    scene.layers = layers;
    scene.layer_materials = materials;
    scene.layer_count = count;
    scene.tolerance = 1e-6f;
    return scene;
}

static fog_layer_material material_of(fog_rgb albedo) {
    fog_layer_material material;
    fog_layer_material_defaults(&material);
    material.albedo = albedo;
    return material;
}

Test(scene_looks, colored_layers_mix_point_by_point) {
    const fog_layer layers[] = {{0.2f, 0.5f, 0, 0}, {0.01f, 0.01f, 0, 0}};
    const fog_layer_material materials[] = {material_of((fog_rgb){1, 0.5f, 0.1f}),
                                            material_of((fog_rgb){0.1f, 0.3f, 1})};
    const fog_scene scene = layered(layers, materials, 2);
    const fog_segment right = {grey(0.0546801f), {0.46182346f, 0.3652163f, 0.57802843f}};
    const fog_ray ray = {{0, 20, 0}, {0, -0.2f, -sqrtf(0.96f)}, 100, 100};
    ASSERT_ABSOLUTE(segment_difference(fog_scene_segment(&scene, ray), right), 0, 1e-6);
}

Test(scene_looks, each_layer_has_its_own_extinction_emission_and_phase) {
    const fog_layer layers[] = {{0.1f, 0, 0, 0}, {0.3f, 0, 0, 0}};
    const fog_layer_material materials[] = {
        {{1, 2, 3}, grey(1), grey(0), FOG_PHASE_RAYLEIGH, 0.9f},
        {grey(1), grey(0.5f), {0, 2, 0}, FOG_PHASE_HENYEY_GREENSTEIN, 0.6f}};
    fog_scene scene = layered(layers, materials, 2);
    const fog_medium medium = fog_scene_medium(&scene, (fog_vec3){1, 2, 3});
    ASSERT_RELATIVE(medium.extinction.b, 0.6, 1e-7);
    ASSERT_RELATIVE(medium.scattering.g, 0.35, 1e-7);
    ASSERT_RELATIVE(medium.emission.g, 0.6, 1e-7);
    scene.ambient = grey(0);
    scene.shadows = false;
    scene.sun = (fog_sun){{0, 0.6f, -0.8f}, grey(10)};
    ASSERT_RELATIVE(fog_rayleigh(0.8f), 3 * 1.64 / (16 * M_PI), 1e-7);
    const double source =
        0.6 + 10 * (0.2 * fog_rayleigh(0.8f) + 0.15 * fog_henyey_greenstein(0.6f, 0.8f));
    ASSERT_RELATIVE(fog_scene_segment(&scene, ray_ahead(4)).in_scatter.g, source / 0.5 * -expm1(-2),
                    1e-6);
}

Test(scene_looks, a_spot_lights_its_cone) {
    const fog_layer fog = {0.05f, 0, 0, 0};
    const float degree = (float)M_PI / 180;
    fog_spot_light spot = {{{0, 4, -10}, grey(100), 0}, {0, -2, 0}, 30 * degree, 30 * degree};
    fog_scene scene = layered(&fog, NULL, 1);
    scene.ambient = grey(0);
    scene.spots = &spot;
    scene.spot_count = 1;
    ASSERT_ABSOLUTE(fog_scene_segment(&scene, ray_ahead(20)).in_scatter.r, 0.051328626, 1e-6);
    spot.inner_angle = 15 * degree;
    ASSERT_ABSOLUTE(fog_scene_segment(&scene, ray_ahead(20)).in_scatter.r, 0.040221472, 1e-6);
    spot.angle = spot.inner_angle = (float)M_PI;
    cr_assert_null(fog_scene_validate(&scene));
    ASSERT_ABSOLUTE(fog_scene_segment(&scene, ray_ahead(20)).in_scatter.r,
                    fog_point_light_in_scatter(spot.light, grey(0.05f), 0, ray_ahead(20)).r, 1e-6);
}

Test(scene_looks, a_pencil_of_light_gives_what_its_lamp_does_between_its_edges) {
    const fog_layer fog = {0.05f, 0, 0, 0};
    const fog_spot_light spot = {{{0, 4, -10}, grey(1e4f), 0}, {0, -4, -3}, 0.01f, 0.01f};
    fog_scene scene = layered(&fog, NULL, 1);
    scene.ambient = grey(0);
    scene.spots = &spot;
    scene.spot_count = 1;
    double right = 0;
    for (int32_t side = -1; side <= 1; side += 2) {
        const fog_ray to_edge = ray_ahead((float)(10 + 4 * tan(atan(0.75) + 0.01 * side)));
        right += (double)side * fog_point_light_in_scatter(spot.light, grey(0.05f), 0, to_edge).r;
    }
    ASSERT_RELATIVE(fog_scene_segment(&scene, ray_ahead(50)).in_scatter.r, right, 1e-4);
}

static fog_scene sunlit(const fog_volume *volumes, size_t count) {
    fog_scene scene = scene_of(volumes, count);
    scene.ambient = grey(0);
    scene.sun.irradiance = grey(1);
    scene.volume_shadows = true;
    scene.tolerance = 1e-6f;
    return scene;
}

Test(scene_looks, a_volume_shadows_itself_when_asked) {
    const fog_volume box = volume_at(FOG_SHAPE_BOX, -10, 8, 0.5f);
    fog_scene scene = sunlit(&box, 1);
    ASSERT_ABSOLUTE(fog_scene_segment(&scene, ray_ahead(20)).in_scatter.r, 0.010572387, 1e-6);
    scene.start = 5; /* which is short of the box, and takes nothing from the way to the sun */
    ASSERT_ABSOLUTE(fog_scene_segment(&scene, ray_ahead(20)).in_scatter.r, 0.010572387, 1e-6);
    scene.volume_shadows = false;
    ASSERT_ABSOLUTE(fog_scene_segment(&scene, ray_ahead(20)).in_scatter.r, 0.078119959, 1e-6);
}

/* A thin opaque volume above the ray takes away its width of light, and a thin hole in a roof lets
 * as much in. */
Test(scene_looks, a_thin_shadow_and_a_thin_shaft_of_light_are_found) {
    const fog_layer fog = {0.01f, 0, 0, 0};
    for (int32_t i = 0; i < 8; i++) {
        fog_volume volumes[] = {volume_at(i % 4, -33.3f, 0.1f, i < 4 ? 1e9f : -1e9f),
                                volume_at(FOG_SHAPE_BOX, -50, 200, 1e8f)};
        volumes[0].transform[13] = volumes[1].transform[13] = 5;
        volumes[1].size.y = 1e-4f;
        fog_scene scene = sunlit(volumes, i < 4 ? 1 : 2);
        scene.layers = &fog;
        scene.layer_count = 1;
        scene.shadows = false;
        scene.sun.irradiance = grey(4 * (float)M_PI);
        scene.tolerance = 1e-5f;
        const double width = i == 7 ? 0.05 : 0.1, strip = exp(-0.333) * 0.01 * width;
        ASSERT_ABSOLUTE(fog_scene_segment(&scene, ray_ahead(100)).in_scatter.r,
                        i < 4 ? -expm1(-1) - strip : strip, 1e-5);
    }
}

/* Against the midpoint rule, along the ray and toward the lamp. */
Test(scene_looks, a_soft_and_textured_volume_shadows_a_lamp) {
    enum { STEPS = 200 };
    const float texels[] = {0.2f, 2, 1, 0.5f, 1.5f, 0, 1, 2};
    const fog_point_light lamp = {{1, 6, -4}, grey(500), 2};
    fog_volume cloud = volume_at(FOG_SHAPE_ELLIPSOID, -5, 8, 0.4f);
    cloud.soft_edge = 2;
    cloud.texture = (fog_texture){texels, 2, 2, 2};
    fog_scene scene = sunlit(&cloud, 1);
    scene.sun.irradiance = grey(0);
    scene.lights = &lamp;
    scene.light_count = 1;
    scene.tolerance = 1e-5f;
    double light = 0, passed = 0;
    for (int32_t i = 0; i < STEPS; i++) {
        const float z = -10 * ((float)i + 0.5f) / STEPS;
        const double distance2 = 41 + (z + 4) * (z + 4);
        const double own = fog_scene_medium(&scene, (fog_vec3){0, 0, z}).extinction.r * 10 / STEPS;
        double shadow = 0;
        for (int32_t j = 0; j < STEPS; j++) {
            const float s = ((float)j + 0.5f) / STEPS;
            shadow += fog_scene_medium(&scene, (fog_vec3){s, 6 * s, z - s * (z + 4)}).extinction.r *
                      sqrt(distance2) / STEPS;
        }
        light += own * exp(-passed - own / 2 - shadow) * 500 / (4 * M_PI * distance2);
        passed += own;
    }
    ASSERT_ABSOLUTE(fog_scene_segment(&scene, ray_ahead(10)).in_scatter.r, light, 3e-5);
}

static const float bands[] = {0, 1, 3, 0};

static fog_volume banded(fog_shape shape) {
    fog_volume volume = volume_at(shape, 0, 4, 1);
    volume.texture = (fog_texture){bands, 1, 1, 4};
    return volume;
}

static float density_at(const fog_volume *volume, float z) {
    return fog_volume_material(volume, (fog_vec3){0, 1, 0}, 0, (fog_vec3){0, 0, z}).density;
}

Test(scene_looks, a_texture_is_scaled_and_offset_and_wraps_when_it_repeats) {
    fog_volume box = banded(FOG_SHAPE_BOX), world = banded(FOG_SHAPE_WORLD);
    box.texture_scale.z = 2;
    box.texture_offset.z = 0.125f;
    ASSERT_ABSOLUTE(density_at(&box, -1), 3, 1e-7);
    ASSERT_ABSOLUTE(density_at(&box, 0.75f), 0, 0);
    box.texture_repeats = true;
    ASSERT_ABSOLUTE(density_at(&box, 0.75f), 2, 1e-7);
    world.texture_repeats = true;
    world.texture.values = bands + 1;
    world.texture.depth = 2;
    ASSERT_ABSOLUTE(density_at(&world, -402), 2, 1e-7);
    ASSERT_ABSOLUTE(density_at(&world, -402.5f), 2.5, 1e-7);
}

Test(scene_looks, a_repeating_texture_gives_its_mean_wherever_it_has_drifted) {
    fog_volume box = banded(FOG_SHAPE_BOX);
    box.texture_repeats = true;
    box.texture_scale.z = -25;
    box.material.density = 0.25f;
    const fog_scene scene = scene_of(&box, 1);
    for (int32_t i = 0; i < 5; i++) {
        box.texture_offset.z = -3.37f * (float)i;
        ASSERT_ABSOLUTE(
            fog_scene_segment(&scene, (fog_ray){{0, 0, 9}, {0, 0, -1}, 20, 20}).transmittance.r,
            exp(-1), 1e-7);
    }
}

Test(scene_looks, a_ray_to_the_sky_through_endless_noise_ends) {
    fog_volume world = banded(FOG_SHAPE_WORLD);
    world.texture_repeats = true;
    world.material.density = 0.02f;
    world.falloff = 0.1f;
    const fog_scene scene = scene_of(&world, 1);
    fog_ray ray = {{0, 0, 0}, {0, 0.1f, -1}, 3000, 0};
    const fog_segment finite = fog_scene_segment(&scene, ray);
    ray.ray_length = INFINITY;
    ASSERT_ABSOLUTE(finite.transmittance.r, exp(-2.01), 0.01);
    ASSERT_ABSOLUTE(segment_difference(fog_scene_segment(&scene, ray), finite), 0, 1e-4);
    ASSERT_ABSOLUTE(fog_scene_segment(&scene, ray_ahead(INFINITY)).in_scatter.r, 1, 1e-4);
}

Test(scene_looks, validation_names_what_is_wrong) {
    const fog_layer layer = {1, 0, 0, 0};
    fog_layer_material material = material_of(grey(1));
    fog_spot_light spot = {{{0, 0, 0}, grey(1), 0}, {0, 1, 0}, 1, 0.5f};
    fog_volume volume = banded(FOG_SHAPE_BOX);
    fog_scene scene = layered(&layer, &material, 1);
    volume.texture_repeats = true;
    scene.volumes = &volume;
    scene.volume_count = scene.spot_count = 1;
    cr_assert_not_null(strstr(fog_scene_validate(&scene), "NULL"));
    scene.spots = &spot;
    cr_assert_null(fog_scene_validate(&scene));
    const struct {
        float *setting, value;
        const char *word;
    } faults[] = {
        {&material.extinction.r, -1, "extinction"},
        {&material.albedo.g, 2, "albedo"},
        {&material.emission.b, NAN, "emission"},
        {&material.anisotropy, -1, "anisotropy"},
        {&spot.direction.y, 0, "direction"},
        {&spot.angle, 30, "radians"},
        {&spot.angle, 0, "above 0"},
        {&spot.inner_angle, 1.1f, "inner"},
        {&spot.light.radius, -1, "radius"},
        {&volume.texture_scale.x, NAN, "scale"},
        {&volume.texture_offset.z, INFINITY, "offset"},
        {&volume.texture_scale.z, -5000, "16384"},
    };
    for (size_t i = 0; i < sizeof faults / sizeof faults[0]; i++) {
        const float sound = *faults[i].setting;
        *faults[i].setting = faults[i].value;
        const char *problem = fog_scene_validate(&scene);
        cr_assert(problem != NULL && strstr(problem, faults[i].word) != NULL, "%s", faults[i].word);
        *faults[i].setting = sound;
    }
    material.phase = 2;
    cr_assert_not_null(strstr(fog_layer_material_validate(material), "phase"));
    cr_assert_null(fog_spot_light_validate(spot));
}
