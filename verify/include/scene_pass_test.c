/* The passes that have a colour for each pixel: fog_batch_scene_pass, and any with a colour image.
 */
#include "accuracy/scene_backends.h"
#include "include/scenes.h"
#include "support/compiled.h"

#include <pthread.h>

/* Two spans and a tail. */
enum { WIDTH = 531, HEIGHT = 3, PIXELS = WIDTH * HEIGHT };

static float color[4 * PIXELS], depth[PIXELS], sky[3 * PIXELS], got[4 * PIXELS], wanted[4 * PIXELS];
static const fog_layer mist = {0.03f, 0.15f, 0, FOG_PROFILE_EXPONENTIAL};

static fog_pass noisy_pass(size_t channel_count) {
    check_random random = {1};
    for (size_t i = 0; i < 4 * (size_t)PIXELS; i++) {
        color[i] = (float)check_random_unit(&random);
        sky[i % (3 * (size_t)PIXELS)] = (float)check_random_unit(&random);
        depth[i / 4] = i / 4 % 13 == 0 ? INFINITY : (float)check_random_uniform(&random, 1, 40);
    }
    fog_pass pass;
    fog_pass_defaults(&pass);
    fog_camera_look_at(&pass.camera, (fog_vec3){1, 3, 2}, (fog_vec3){0, 1, -10},
                       (fog_vec3){0.2f, 1, 0}, 0.4f, 3, pass.camera.depth, FOG_ORIGIN_TOP_LEFT);
    pass.width = WIDTH;
    pass.height = HEIGHT;
    pass.input = fog_image_interleaved(color, FOG_FORMAT_FLOAT, channel_count, WIDTH);
    pass.depth = fog_image_interleaved(depth, FOG_FORMAT_FLOAT, 1, WIDTH);
    pass.output = fog_image_interleaved(got, FOG_FORMAT_FLOAT, channel_count, WIDTH);
    pass.color = (fog_rgb){0.2f, 0.5f, 0.9f};
    pass.layers = &mist;
    pass.layer_count = 1;
    return pass;
}

static fog_scene street(void) {
    static fog_volume clouds[2];
    static const fog_point_light lamp = {{-2, 4, -6}, {30, 20, 10}, 0.2f};
    clouds[0] = volume_at(FOG_SHAPE_ELLIPSOID, -10, 8, 0.3f);
    clouds[0].soft_edge = 1;
    clouds[1] = volume_at(FOG_SHAPE_BOX, -20, 12, 0.1f);
    clouds[1].material.albedo = (fog_rgb){1, 0.5f, 0.1f};
    fog_scene scene = scene_of(clouds, 2);
    scene.layers = &mist;
    scene.layer_count = 1;
    scene.layer_extinction = (fog_rgb){0.5f, 1, 2};
    scene.lights = &lamp;
    scene.light_count = 1;
    scene.sun.irradiance = grey(2);
    scene.up = (fog_vec3){0.1f, 1, 0.1f};
    scene.start = 0.5f;
    return scene;
}

/* `got` serves as the output of both, as floats or as bytes. */
static void assert_as_scalar_pass(const fog_pass *pass, const fog_scene *scene) {
    memset(got, 0, sizeof got);
    fog_scene_pass(pass, scene, 1, 99);
    memcpy(wanted, got, sizeof got);
    fog_scene_backend backend;
    for (size_t b = 0; scene_backend_at(&backend, b) != NULL; b++) {
        memset(got, 0, sizeof got);
        backend.pass(pass, scene, 2, 99);
        backend.pass(pass, scene, 1, 1);
        for (size_t i = 0; i < 4 * (size_t)PIXELS; i++) {
            if (pass->output.format == FOG_FORMAT_SRGB8) {
                ASSERT_ABSOLUTE(((uint8_t *)got)[i], ((uint8_t *)wanted)[i], 1);
            } else {
                ASSERT_ABSOLUTE(got[i], wanted[i], 1e-4);
            }
        }
    }
}

static void make_orthographic(fog_pass *pass, float height) {
    const float c = cosf(0.3f), s = sinf(0.3f);
    const float view[16] = {1, 0, 0, 0, 0, c, s, 0, 0, -s, c, 0, 0, -height * c, -height * s, 1};
    const float projection[16] = {0.1f, 0, 0, 0, 0, 0.5f, 0, 0, 0, 0, -0.01f, 0, 0, 0, 0, 1};
    const fog_depth_range linear = pass->camera.depth;
    cr_assert_null(fog_camera_from_matrices(&pass->camera, view, projection, FOG_CLIP_DIRECT3D,
                                            FOG_ORIGIN_TOP_LEFT));
    cr_assert_null(fog_camera_set_depth(&pass->camera, linear));
}

Test(batch_scene_pass, every_setting_of_the_pass_gives_the_scalar_picture) {
    for (int32_t setting = 0; setting < 12; setting++) {
        fog_pass pass = noisy_pass(setting % 2 == 0 ? 4 : 3);
        fog_scene scene = street();
        const size_t channel_count = setting % 2 == 0 ? 4 : 3;
        pass.sky = setting % 3;
        pass.distance = setting / 4;
        pass.blend_space = setting == 2 || setting == 7;
        pass.dither = setting == 4;
        if (setting == 4 || setting == 7) {
            pass.output = fog_image_interleaved(got, FOG_FORMAT_SRGB8, channel_count, WIDTH);
        }
        if (setting == 3 || setting == 6 || setting == 9) {
            pass.fade = fog_fade_linear(5, 60);
            pass.fade.max_opacity = 0.8f;
        }
        if (setting >= 8) {
            pass.color_image = fog_image_interleaved(sky, FOG_FORMAT_FLOAT, 3, WIDTH);
        }
        if (setting == 5 || setting == 10) {
            make_orthographic(&pass, 3);
        }
        scene.volume_count = setting == 1 || setting == 11 ? 0 : 2;
        scene.light_count = scene.volume_count / 2;
        scene.tolerance = setting == 8 ? 1e-5f : 1e-4f;
        assert_as_scalar_pass(&pass, &scene);
    }
}

Test(color_image, each_pixel_fades_toward_its_own_colour_in_every_pass) {
    for (size_t way = 0; way < 2 + fog_backend_count(); way++) {
        fog_pass pass = noisy_pass(4);
        pass.color_image = fog_image_interleaved(sky, FOG_FORMAT_FLOAT, 3, WIDTH);
        pass.fade = fog_fade_exp2(0.02f);
        fog_scene scene = scene_of(NULL, 0);
        scene.layers = &mist;
        scene.layer_count = 1;
        if (way < 2) {
            (way == 0 ? fog_scene_pass : kernel_batch_scenes.pass)(&pass, &scene, 0, HEIGHT);
        } else if (fog_backend_at(way - 2)->is_supported()) {
            fog_backend_at(way - 2)->pass(&pass, 0, HEIGHT);
        } else {
            continue;
        }
        for (size_t i = 0; i < PIXELS; i++) {
            const double through = fog_pass_transmittance(&pass, i % WIDTH, i / WIDTH, depth[i]);
            for (size_t c = 0; c < 3; c++) {
                ASSERT_ABSOLUTE(got[4 * i + c],
                                through * color[4 * i + c] + (1 - through) * sky[3 * i + c], 5e-6);
            }
            cr_assert(got[4 * i + 3] == color[4 * i + 3]);
        }
        memset(got, 0, sizeof got);
    }
}

Test(color_image, one_with_too_few_channels_is_refused) {
    fog_pass pass = noisy_pass(4);
    pass.color_image = fog_image_interleaved(sky, FOG_FORMAT_SRGB8, 3, WIDTH);
    cr_assert_null(fog_pass_validate(&pass));
    pass.color_image.channels[2] = NULL;
    cr_assert_not_null(strstr(fog_pass_validate(&pass), "colour image"));
}

/* The eye is between two floats, 5e-4 from either, in fog that this changes by 1e-3. */
Test(batch_scene_pass, a_high_camera_is_not_rounded) {
    const fog_layer high = {0.05f, 2, 9000, FOG_PROFILE_EXPONENTIAL},
                    low = {0.05f, 2, 0, FOG_PROFILE_EXPONENTIAL};
    fog_pass pass = noisy_pass(4);
    fog_scene scene = scene_of(NULL, 0);
    scene.layer_count = 1;
    scene.layers = &low;
    pass.camera.impl.origin.z.y = 0.3003;
    fog_scene_pass(&pass, &scene, 0, HEIGHT);
    memcpy(wanted, got, sizeof got);
    scene.layers = &high;
    pass.camera.impl.origin.z.y += 9000;
    for (size_t way = 0; way < 2; way++) {
        (way == 0 ? fog_scene_pass : kernel_batch_scenes.pass)(&pass, &scene, 0, HEIGHT);
        for (size_t i = 0; i < 4 * (size_t)PIXELS; i++) {
            ASSERT_ABSOLUTE(got[i], wanted[i], 5e-6);
        }
    }
}

/* A sanitizer pads every frame, and an unoptimised build keeps every temporary. */
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__) && !defined(__clang__)
enum { STACK = 1 << 20, UNTOUCHED = 0xa5 };

/* Its deepest route: a lamp's shadow within a panel, and then the scalar tracer. */
static void *run_deep(void *top) {
    const char here = 0;
    const fog_pass pass = noisy_pass(4);
    fog_scene scene = street();
    const fog_volume boxes[] = {volume_at(FOG_SHAPE_BOX, -8, 4, 0.3f),
                                volume_at(FOG_SHAPE_CONE, -12, 5, 500)};
    scene.volumes = boxes;
    scene.volume_shadows = true;
    *(uintptr_t *)top = (uintptr_t)&here;
    fog_scene_backend backend;
    for (size_t b = 0; scene_backend_at(&backend, b) != NULL; b++) {
        backend.pass(&pass, &scene, 1, 1);
    }
    return NULL;
}

Test(batch_scene_pass, a_stack_of_128_kib_is_enough) {
    static _Alignas(4096) unsigned char stack[STACK];
    memset(stack, UNTOUCHED, sizeof stack);
    pthread_attr_t attributes;
    pthread_t thread;
    uintptr_t top = 0;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack, sizeof stack);
    cr_assert_eq(pthread_create(&thread, &attributes, run_deep, &top), 0);
    pthread_join(thread, NULL);
    size_t lowest = 0;
    while (stack[lowest] == UNTOUCHED) {
        lowest++;
    }
    const size_t used = top - (uintptr_t)&stack[lowest];
    cr_assert(used > (size_t)64 * 1024 && used < (size_t)126 * 1024, "%zu bytes", used);
}
#endif
