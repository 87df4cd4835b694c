/* What the scalar tracer costs: in samples of the fog, which a callback counts, and in stack. */
#include "include/scenes.h"
#include "support/compiled.h"

#include <pthread.h>

static void ripple(fog_material *material, const fog_volume_point *point, void *user) {
    material->density *= 1 + 0.5f * sinf(point->position.z) * sinf(0.37f * point->position.z);
    ++*(size_t *)user;
}

static size_t samples(fog_scene scene, fog_volume volume, float ray_length) {
    size_t count = 0;
    volume.callback = ripple;
    volume.user = &count;
    scene.volumes = &volume;
    scene.volume_count = 1;
    fog_scene_segment(&scene, ray_ahead(ray_length));
    return count;
}

Test(scene_costs, a_looser_tolerance_asks_a_callback_less_often) {
    const fog_volume volumes[] = {volume_at(FOG_SHAPE_BOX, -20, 30, 0.05f),
                                  volume_at(FOG_SHAPE_WORLD, 0, 2, 0.02f)};
    for (size_t i = 0; i < 2; i++) {
        fog_scene loose = scene_of(NULL, 0);
        loose.tolerance = 4e-3f;
        const size_t few = samples(loose, volumes[i], INFINITY);
        const size_t many = samples(scene_of(NULL, 0), volumes[i], INFINITY);
        cr_assert_leq(3 * few, 2 * many, "%zu against %zu", few, many);
    }
}

Test(scene_costs, ten_times_the_lamps_take_at_most_twelve_times_the_samples) {
    static fog_point_light lamps[1000];
    check_random random = {1};
    for (size_t i = 0; i < 1000; i++) {
        lamps[i] = (fog_point_light){scenes_vec3(&random, -20, 20), grey(60), 0.2f};
    }
    fog_scene scene = scene_of(NULL, 0);
    scene.lights = lamps;
    size_t before = SIZE_MAX / 12;
    for (scene.light_count = 1; scene.light_count <= 1000; scene.light_count *= 10) {
        const size_t count = samples(scene, volume_at(FOG_SHAPE_BOX, 0, 100, 0.03f), 40);
        cr_assert_leq(count, 12 * before, "%zu lamps", scene.light_count);
        before = count;
    }
}

/* Everything at once, through the pass, which has buffers of its own. */
static void *fog_a_pixel(void *color) {
    const float depth = 20;
    scenes_store store;
    scenes_make(&store, 1, SCENES_EVERYTHING);
    store.volumes[0] = volume_at(FOG_SHAPE_CONE, -5, 4, 0.5f);
    store.volumes[0].soft_edge = 1;
    store.scene.sun.irradiance = grey(1);
    store.scene.tolerance = 0.01f;
    fog_pass pass;
    fog_pass_defaults(&pass);
    pass.width = pass.height = 1;
    pass.input = pass.output = fog_image_interleaved(color, FOG_FORMAT_FLOAT, 3, 1);
    pass.depth = fog_image_interleaved(&depth, FOG_FORMAT_FLOAT, 1, 1);
    fog_scene_pass(&pass, &store.scene, 0, 1);
    return NULL;
}

Test(scene_costs, a_thread_with_128_kib_of_stack_is_enough) {
#ifdef IS_SANITIZED
    const size_t size = (size_t)1024 * 1024; /* the sanitizer pads every frame */
#else
    const size_t size = (size_t)128 * 1024;
#endif
    float color[3] = {0}, right[3] = {0};
    pthread_attr_t small;
    pthread_t thread;
    cr_assert(pthread_attr_init(&small) == 0 && pthread_attr_setstacksize(&small, size) == 0 &&
              pthread_attr_setguardsize(&small, size) == 0);
    cr_assert(pthread_create(&thread, &small, fog_a_pixel, color) == 0 &&
              pthread_join(thread, NULL) == 0);
    pthread_attr_destroy(&small);
    fog_a_pixel(right);
    cr_assert(color[0] > 0 && color[0] == right[0]);
}
